package delimited

import (
	"fmt"
	"slices"
	"strings"

	rt "mlr/runtime"
)

// sampleSize is how many records show the layout of a file.
const sampleSize = 60

// Liberties are the settings that the caller left open, so that the file may decide them.
type Liberties struct{ Sep, Dec, Skip bool }

// Survey finds the separator, the decimal mark and the header of a table as a person saved it. It
// returns a scanner at the start of the table, the decimal mark, and a note on each liberty taken.
func Survey(s *Scanner, dec byte, free Liberties) (*Scanner, byte, []string) {
	var notes []string
	dialect := s.Dialect
	if line := strings.Trim(s.text[s.Offset:s.lineEnd(s.Offset)], `"`); free.Skip && len(line) == 5 && strings.HasPrefix(line, "sep=") {
		if s.SkipLines(1); free.Sep {
			dialect.Sep = line[4] // Excel's declaration
		}
	} else if free.Sep {
		dialect.Sep = bestSeparator(s, free.Skip)
	}
	changed := dialect.Sep != s.Sep
	s = s.Fork(dialect)
	records := s.Peek(sampleSize)
	if titles := titleCount(records); free.Skip && titles > 0 {
		s.Offset = records[titles].Start
		notes = append(notes, fmt.Sprintf("its table starts at line %d, so mlr passed over the lines above (skip = %d)", s.LineAt(s.Offset), s.LineAt(s.Offset)-1))
	}
	if changed {
		note := fmt.Sprintf("its fields are separated by %q, so mlr read it with sep = %[1]q", string(dialect.Sep))
		if free.Dec {
			if dec = decimalMark(s, dialect.Sep); dec == ',' {
				note += ` and dec = ","`
			}
		}
		notes = append(notes, note)
	}
	return s, dec, notes
}

// bestSeparator keeps the scanner's own unless another makes an even table where it does not, or
// a wider one.
func bestSeparator(s *Scanner, allowTitles bool) byte {
	best, widest := s.Sep, evenWidth(s.Peek(sampleSize), allowTitles)
	for _, sep := range []byte(",;\t|") {
		dialect := s.Dialect
		dialect.Sep = sep
		records := s.Fork(dialect).Peek(sampleSize)
		// One column with a mark in each cell would pass for a title over two columns.
		if width := evenWidth(records, allowTitles && usualWidth(records) > 2); width > max(widest, 1) {
			best, widest = sep, width
		}
	}
	return best
}

// evenWidth returns the number of fields in the header if nearly all records have as many, or one
// more for a row name, and otherwise 0.
func evenWidth(records []Record, allowTitles bool) int {
	if allowTitles {
		records = records[titleCount(records):]
	}
	if len(records) == 0 {
		return 0
	}
	width, uneven := len(records[0].Fields), 0
	for _, r := range records {
		if n := len(r.Fields); n != width && n != width+1 && Filled(r.Fields) > 0 {
			uneven++
		}
	}
	if uneven*4 > len(records) {
		return 0
	}
	return width
}

// usualWidth returns the commonest number of fields in the later half of the records.
func usualWidth(records []Record) int {
	counts, usual := map[int]int{}, 0
	for _, r := range records[len(records)/2:] {
		n := len(r.Fields)
		if counts[n]++; counts[n] > counts[usual] || counts[n] == counts[usual] && n > usual {
			usual = n
		}
	}
	return usual
}

// titleCount returns how many records stand above the header.
func titleCount(records []Record) int {
	width := usualWidth(records)
	n := slices.IndexFunc(records, func(r Record) bool {
		filled := Filled(r.Fields)
		return filled > 1 && (2*filled > width || len(r.Fields) >= width && filled > 2)
	})
	if n <= 0 || n == len(records)-1 && width < 3 || len(records[n].Fields) < width-1 {
		return 0
	}
	// A short first line may be a real header, over row names or with unnamed columns.
	if len(records[0].Fields) < width-1 || Filled(records[0].Fields) == 0 || looksLikeHeader(records[n], records[n+1:]) {
		if !isAnyNumber(records[n].Fields[0]) {
			return n
		}
	}
	return 0
}

func isAnyNumber(field string) bool { return isNumber(field, '.') || isNumber(field, ',') }

// looksLikeHeader reports whether a record is all names, over records that have numbers.
func looksLikeHeader(r Record, below []Record) bool {
	isValue := func(field string) bool { return isAnyNumber(field) || field == "NA" }
	return !slices.ContainsFunc(r.Fields, isValue) && !slices.Contains(r.Fields[1:Filled(r.Fields)], "") && Filled(r.Fields) == len(r.Fields) &&
		slices.ContainsFunc(below, func(r Record) bool { return slices.ContainsFunc(r.Fields, isAnyNumber) })
}

// decimalMark returns a comma if numbers have commas, and any points could mark thousands. Outside
// files with semicolons, commas that could all mark thousands decide nothing.
func decimalMark(s *Scanner, sep byte) byte {
	mark := byte('.')
	for _, r := range s.Peek(100 * sampleSize) {
		for _, field := range r.Fields {
			if point := strings.IndexByte(field, '.'); point >= 0 && len(field)-point != 4 && isNumber(field, '.') {
				return '.'
			}
			if comma := strings.IndexByte(field, ','); comma >= 0 && sep != ',' && isNumber(field, ',') && (sep == ';' || len(field)-comma != 4) {
				mark = ','
			}
		}
	}
	return mark
}

// Report tells the user what was unusual about a file.
func Report(in *rt.Interp, name string, notes []string) {
	if len(notes) > 0 {
		in.Note("In '%s', %s.", name, strings.Join(notes, ".\n  Also, "))
	}
}
