// Package stata reads Stata's .dta files, formats 108 to 119, as Stata's "help dta" describes them.
package stata

import (
	"bytes"
	"encoding/binary"
	"errors"
	"math"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"mlr/runtime/value"
)

// The ways in which reading fails.
var (
	ErrFormat  = errors.New("not a Stata file")
	ErrShort   = errors.New("the file ends early; it may not have been copied or downloaded in full")
	ErrDamaged = errors.New("the file is damaged")
)

// File is a data set.
type File struct {
	Format           int
	Label, Timestamp string
	Rows             int
	Variables        []Variable
	Tables           []Table
}

// Variable is one column. It has Texts or else Numbers, in which every kind of missing value is NA.
type Variable struct {
	Name, Label string
	Display     string // such as %9.0g
	Table       string // the name of its value labels
	Type        int    // as the file codes it
	IsText      bool
	IsInteger   bool
	Numbers     []float64
	Texts       []string

	storage storage
	size    int
}

// Table gives labels to values.
type Table struct {
	Name   string
	Values []int32
	Labels []string
}

type storage uint8

const (
	fixedText storage = iota
	longText
	integer
	floating
)

// failure is the panic that ends the reading.
type failure struct{ error }

type reader struct {
	File
	data  []byte
	order binary.ByteOrder
}

// Read returns the data set in data. Formats before 118 do not record their encoding, so text
// there that is not UTF-8 is taken to be Windows-1252.
func Read(data []byte) (file *File, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			failed, ok := cause.(failure)
			if !ok {
				panic(cause)
			}
			file, err = nil, failed.error
		}
	}()
	r := &reader{data: data}
	switch {
	case bytes.HasPrefix(data, []byte("<stata_dta>")):
		r.readTagged()
	case len(data) > 3 && data[0] >= 108 && data[0] <= 115 && (data[1] == 1 || data[1] == 2) && data[2] == 1:
		r.readPlain()
	default:
		return nil, ErrFormat
	}
	return &r.File, nil
}

func (r *reader) take(n int) []byte {
	if n < 0 || n > len(r.data) {
		panic(failure{ErrShort})
	}
	taken := r.data[:n]
	r.data = r.data[n:]
	return taken
}

func (r *reader) unsigned(field []byte) (n uint64) {
	for i := range field {
		if r.order == binary.LittleEndian {
			i = len(field) - 1 - i
		}
		n = n<<8 | uint64(field[i])
	}
	return n
}

func (r *reader) count(size int) int { return int(min(r.unsigned(r.take(size)), math.MaxInt32)) }

func (r *reader) decode(field []byte) string {
	field, _, _ = bytes.Cut(field, []byte{0})
	if r.Format < 118 && !utf8.Valid(field) {
		field, _ = charmap.Windows1252.NewDecoder().Bytes(field) // every byte has a meaning
	}
	return string(field)
}

func (r *reader) text(size int) string { return r.decode(r.take(size)) }

// since returns one size for formats before the given one, and another from it on.
func (r *reader) since(format, before, after int) int {
	if r.Format < format {
		return before
	}
	return after
}

func (r *reader) nameSize() int { return r.since(110, 9, r.since(118, 33, 129)) }

func (r *reader) setOrder(isLittle bool) {
	if r.order = binary.BigEndian; isLittle {
		r.order = binary.LittleEndian
	}
}

func (r *reader) readPlain() {
	head := r.take(4)
	r.Format = int(head[0])
	r.setOrder(head[1] == 2)
	columns := r.count(2)
	r.Rows, r.Label, r.Timestamp = r.count(4), r.text(81), r.text(18)
	r.readDescriptors(columns, func(string) {})
	for {
		kind, size := r.count(1), r.count(r.since(110, 2, 4))
		if r.take(size); kind == 0 {
			break
		}
	}
	r.readRows(r.take(r.Rows*r.rowSize()), nil)
	for len(r.data) > 0 {
		r.readTable()
	}
}

// skip passes over text if it is next.
func (r *reader) skip(text string) (found bool) {
	r.data, found = bytes.CutPrefix(r.data, []byte(text))
	return found
}

func (r *reader) expect(text string) {
	if string(r.take(len(text))) != text {
		panic(failure{ErrDamaged})
	}
}

func (r *reader) readTagged() {
	r.expect("<stata_dta><header><release>11")
	if r.Format = 110 + r.count(1) - '0'; r.Format < 117 || r.Format > 119 {
		panic(failure{ErrFormat})
	}
	r.expect("</release><byteorder>")
	r.setOrder(string(r.take(3)) == "LSF")
	r.expect("</byteorder><K>")
	columns := r.count(r.since(119, 2, 4))
	r.expect("</K><N>")
	r.Rows = r.count(r.since(118, 4, 8))
	r.expect("</N><label>")
	r.Label = r.text(r.count(r.since(118, 1, 2)))
	r.expect("</label><timestamp>")
	r.Timestamp = r.text(r.count(1))
	r.expect("</timestamp></header><map>")
	r.take(14 * 8)
	open := "map"
	section := func(name string) {
		r.expect("</" + open + "><" + name + ">")
		open = name
	}
	r.readDescriptors(columns, section)
	for section("characteristics"); r.skip("<ch>"); r.expect("</ch>") {
		r.take(r.count(4))
	}
	section("data")
	rows := r.take(r.Rows * r.rowSize())
	section("strls")
	r.readRows(rows, r.readLongTexts())
	for section("value_labels"); r.skip("<lbl>"); r.expect("</lbl>") {
		r.readTable()
	}
	r.expect("</value_labels>")
}

func (r *reader) readDescriptors(columns int, section func(name string)) {
	if columns > len(r.data)/r.nameSize() {
		panic(failure{ErrShort})
	}
	r.Variables = make([]Variable, columns)
	each := func(name string, read func(v *Variable)) {
		section(name)
		for j := range r.Variables {
			read(&r.Variables[j])
		}
	}
	each("variable_types", func(v *Variable) { r.setType(v, r.count(r.since(117, 1, 2))) })
	each("varnames", func(v *Variable) { v.Name = r.text(r.nameSize()) })
	section("sortlist")
	r.take((columns + 1) * r.since(119, 2, 4))
	each("formats", func(v *Variable) { v.Display = r.text(r.since(114, 12, r.since(118, 49, 57))) })
	each("value_label_names", func(v *Variable) { v.Table = r.text(r.nameSize()) })
	each("variable_labels", func(v *Variable) { v.Label = r.text(r.since(118, 81, 321)) })
}

func (r *reader) setType(v *Variable, code int) {
	// The numeric types, in this order: byte, int, long, float and double.
	numeric, length := 65530-code, code
	switch {
	case r.Format <= 110:
		numeric, length = bytes.IndexByte([]byte("bilfd"), byte(code)), code-0x7f
	case r.Format < 117:
		numeric = code - 251
	}
	switch v.Type = code; {
	case numeric >= 0 && numeric < 3:
		v.storage, v.size, v.IsInteger = integer, 1<<numeric, true
	case numeric == 3 || numeric == 4:
		v.storage, v.size = floating, 1<<(numeric-1)
	case code == 32768:
		v.storage, v.size, v.IsText = longText, 8, true
	case length > 0 && length <= 2045:
		v.storage, v.size, v.IsText = fixedText, length, true
	default:
		panic(failure{ErrDamaged})
	}
}

func (r *reader) rowSize() (size int) {
	for _, v := range r.Variables {
		size += v.size
	}
	if size == 0 {
		r.Rows = 0
	}
	return size
}

// cell identifies a long text by the column and row where it first occurs.
type cell struct{ column, row uint64 }

func (r *reader) readLongTexts() map[cell]string {
	texts := map[cell]string{}
	for r.skip("GSO") {
		key := cell{r.unsigned(r.take(4)), r.unsigned(r.take(r.since(118, 4, 8)))}
		r.take(1)
		texts[key] = r.text(r.count(4))
	}
	return texts
}

func (r *reader) readRows(rows []byte, longTexts map[cell]string) {
	offset, stride, split := 0, r.rowSize(), r.since(118, 4, r.since(119, 2, 3))
	for j := range r.Variables {
		v := &r.Variables[j]
		if v.IsText {
			v.Texts = make([]string, r.Rows)
		} else {
			v.Numbers = make([]float64, r.Rows)
		}
		for i := range r.Rows {
			switch field := rows[i*stride+offset:][:v.size]; v.storage {
			case fixedText:
				v.Texts[i] = r.decode(field)
			case longText:
				v.Texts[i] = longTexts[cell{r.unsigned(field[:split]), r.unsigned(field[split:])}]
			case integer:
				v.Numbers[i] = r.integer(field)
			case floating:
				v.Numbers[i] = r.float(field)
			}
		}
		offset += v.size
	}
}

// integer reads a signed number. The largest values of each size mean missing: one, or from
// format 113 on 27.
func (r *reader) integer(field []byte) float64 {
	bits := 8 * len(field)
	n := int64(r.unsigned(field)<<(64-bits)) >> (64 - bits)
	if n >= 1<<(bits-1)-int64(r.since(113, 1, 27)) {
		return value.NAFloat
	}
	return float64(n)
}

func (r *reader) float(field []byte) float64 {
	x, missing := math.Float64frombits(r.unsigned(field)), 0x1p1023
	if len(field) == 4 {
		x, missing = float64(math.Float32frombits(r.order.Uint32(field))), 0x1p127
	}
	if x < missing {
		return x
	}
	return value.NAFloat
}

func (r *reader) readTable() {
	r.take(4)
	table := Table{Name: r.text(r.nameSize())}
	r.take(3)
	n, size := r.count(4), r.count(4)
	offsets, values, texts := r.take(4*n), r.take(4*n), string(r.take(size))
	const longestLabel = 32000
	budget := 4*size + n // labels that overlap could otherwise be copied without end
	for i := range n {
		start := int(r.order.Uint32(offsets[4*i:]))
		if start > size || budget < 0 {
			panic(failure{ErrDamaged})
		}
		label := texts[start:min(start+longestLabel, size)]
		label, _, _ = strings.Cut(label, "\x00")
		budget -= len(label)
		table.Values, table.Labels = append(table.Values, int32(r.order.Uint32(values[4*i:]))), append(table.Labels, r.decode([]byte(label)))
	}
	r.Tables = append(r.Tables, table)
}
