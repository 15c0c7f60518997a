package rdata_test

import (
	"io"
	"os"
	"strings"
	"testing"

	"mlr/builtins/internal/rdata"
	"mlr/builtins/internal/userfile"
	rt "mlr/runtime"
	"mlr/runtime/value"
)

func decode(data []byte) (*rt.Interp, value.Value, error) {
	in := rt.New(rt.Config{Stdout: io.Discard, Stderr: io.Discard}, nil)
	v, err := (&rdata.Decoder{In: in, Expansion: 1 << 16}).Decode(data)
	return in, v, err
}

// FuzzDecode checks that any bytes give a value or an error.
func FuzzDecode(f *testing.F) {
	packed, err := os.ReadFile("../../testdata/data/files/every-type.rds")
	if err != nil {
		f.Fatal(err)
	}
	data, err := userfile.Unpack(packed)
	if err != nil {
		f.Fatal(err)
	}
	in, every, err := decode(data)
	if err != nil {
		f.Fatal(err)
	}
	f.Add(data)
	for _, v := range every.Elems() {
		f.Add(rdata.Encode(in, v, 2, false))
		f.Add(rdata.Encode(in, v, 3, true))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if _, v, err := decode(data); err == nil && v.Kind() > value.Environment {
			t.Fatalf("decoded a value of kind %v", v.Kind())
		}
	})
}

// ascii returns a stream of version 2 with the given words.
func ascii(words string) []byte {
	return []byte(strings.ReplaceAll("A 2 0 0 "+words+" ", " ", "\n"))
}

func TestDamagedStreams(t *testing.T) {
	for words, want := range map[string]string{
		"14 2000000000 1":                      "ends early",
		"511":                                  "not there",
		"4 0 511 254 254 254":                  "encloses itself",
		"525 1 7 1026 1 9 3 dim 13 1 5 254":    "damaged",
		strings.Repeat("19 1 ", 30000) + "254": "too deeply",
		"238 2 1 9 14 compact_intseq 254 14 3 1e9 1 1 254": "too long",
	} {
		if _, _, err := decode(ascii(words)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40s: got %v, want an error with %q", words, err, want)
		}
	}
}

func TestUnevaluatedCodeNeverRuns(t *testing.T) {
	// An environment whose variable x is a promise to call f().
	in, v, err := decode(ascii("4 0 253 1026 1 9 1 x 1029 253 252 6 1 9 1 f 254 254 254 254"))
	if err != nil {
		t.Fatal(err)
	}
	ran := false
	in.Global.Set("f", in.NewFunction(rt.Builtin{Name: "f", Fn: func(*rt.Call) value.Value { ran = true; return value.Null }}))
	if err := in.Guard(func() { rt.AsEnv(v).Get("x") }); err == nil || ran {
		t.Errorf("reading x gave the error %v; the code ran: %v", err, ran)
	}
}
