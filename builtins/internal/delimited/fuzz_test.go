package delimited_test

import (
	"math/rand/v2"
	"strconv"
	"testing"

	"mlr/builtins/internal/delimited"
	"mlr/runtime/value"
)

// FuzzTable checks that any text gives equally long columns or an R error.
func FuzzTable(f *testing.F) {
	for _, seed := range []string{
		"a,b\n1,\"x\"\"y\"\n2.5,NA\n", "Title\n\na;b;c\n1,5;2;3\n;;\n", "sep=|\na|b\n1|2|3", "a b\n'x y' \"z\\\"\" # note\n", "a,b\n\"open\n5\" x,\\t\x00",
	} {
		for options := range uint8(4) {
			f.Add(seed, options*85)
		}
	}
	f.Fuzz(func(t *testing.T, text string, options uint8) {
		defer func() {
			if cause := recover(); cause != nil {
				if _, isFault := cause.(*value.Fault); !isFault {
					panic(cause)
				}
			}
		}()
		has := func(bit int) bool { return options>>bit&1 == 1 }
		dialect := delimited.Dialect{Quotes: `"'`, Comment: '#', Strip: has(1), KeepBlank: has(2), Escapes: has(3), Lenient: has(4)}
		if !has(0) {
			dialect.Sep = ','
		}
		s, dec, _ := delimited.Survey(delimited.Open("fuzz", text, dialect), '.', delimited.Liberties{Sep: true, Dec: true, Skip: true})
		if !s.Next() || len(s.Fields) == 0 {
			return
		}
		table := delimited.Table{Columns: make([]delimited.Column, len(s.Fields)), NA: []string{"NA"}, Dec: dec, Limit: -1, Fill: !has(5), Wrap: has(6), TrimRows: !has(7)}
		table.Read(s)
		for j, column := range table.Columns {
			if n := len(column.Numbers) + len(column.Codes); n != table.Rows {
				t.Fatalf("column %d has %d of %d rows", j, n, table.Rows)
			}
		}
	})
}

func TestParseNumberRoundsCorrectly(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 10000 {
		text := strconv.FormatFloat(random.NormFloat64()*1000, 'f', random.IntN(14), 64)
		want, _ := strconv.ParseFloat(text, 64)
		if got, _, ok := delimited.ParseNumber(text, '.'); !ok || got != want {
			t.Fatalf("ParseNumber(%q) = %v, want %v", text, got, want)
		}
	}
}
