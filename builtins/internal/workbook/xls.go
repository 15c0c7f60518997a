package workbook

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"io"
	"math"
	"unicode/utf16"

	"github.com/richardlehane/mscfb"
)

// The records of the .xls format (BIFF8) that hold data, as Microsoft's [MS-XLS] numbers them.
const (
	recordFormula       = 0x06
	recordEnd           = 0x0a
	recordDate1904      = 0x22
	recordPassword      = 0x2f
	recordContinue      = 0x3c
	recordSheet         = 0x85
	recordPackedNumbers = 0xbd
	recordStyle         = 0xe0
	recordStrings       = 0xfc
	recordSharedText    = 0xfd
	recordNumber        = 0x203
	recordText          = 0x204
	recordLogical       = 0x205
	recordFormulaText   = 0x207
	recordPackedNumber  = 0x27e
	recordNumberFormat  = 0x41e
)

var errDamaged = errors.New("the workbook is damaged or incomplete")

// record is the content of a record and of those that continue it.
type record struct {
	kind      int
	parts     [][]byte
	isDamaged bool // a read went past the end
}

// eachRecord visits the records from the start of stream to the first end record.
func eachRecord(stream []byte, visit func(*record)) error {
	var r record
	for len(stream) >= 4 {
		kind, end := int(binary.LittleEndian.Uint16(stream)), 4+int(binary.LittleEndian.Uint16(stream[2:]))
		if end > len(stream) {
			break
		}
		if kind != recordContinue {
			if visit(&r); r.isDamaged {
				break
			}
			r = record{kind: kind, parts: r.parts[:0]}
		}
		if kind == recordEnd {
			return nil
		}
		r.parts, stream = append(r.parts, stream[4:end]), stream[end:]
	}
	return errDamaged
}

// unsigned reads a little-endian number of the given size.
func (r *record) unsigned(size int) (n uint64) {
	for i := 0; i < size && !r.isDamaged; {
		switch {
		case len(r.parts) == 0:
			r.isDamaged = true
		case len(r.parts[0]) == 0:
			r.parts = r.parts[1:]
		default:
			n, r.parts[0], i = n|uint64(r.parts[0][0])<<(8*i), r.parts[0][1:], i+1
		}
	}
	return n
}

func (r *record) int(size int) int { return int(r.unsigned(size)) }

// text reads a string whose length has the given size. Where one is continued in another record,
// the size of its characters is stated again.
func (r *record) text(lengthSize int) string {
	const isWide, hasPhonetics, hasRuns = 1, 4, 8
	length, flags, trailer := r.int(lengthSize), r.int(1), 0
	if flags&hasRuns != 0 {
		trailer += 4 * r.int(2)
	}
	if flags&hasPhonetics != 0 {
		trailer += r.int(4)
	}
	var units []uint16
	for len(units) < length && !r.isDamaged {
		if len(r.parts[0]) == 0 {
			flags = r.int(1)
		}
		if unit := uint16(r.unsigned(1 + flags&isWide)); unit != 0 {
			units = append(units, unit)
		} else {
			length--
		}
	}
	r.unsigned(trailer)
	return string(utf16.Decode(units))
}

// packed reads a number in the four-byte form that the format calls RK.
func (r *record) packed() float64 {
	bits := uint32(r.unsigned(4))
	x := math.Float64frombits(uint64(bits&^3) << 32)
	if bits&2 != 0 {
		x = float64(int32(bits) >> 2)
	}
	if bits&1 != 0 {
		x /= 100
	}
	return x
}

func openCompound(data []byte) (*Book, error) {
	container, err := mscfb.New(bytes.NewReader(data))
	if err != nil {
		return nil, errDamaged
	}
	for _, file := range container.File {
		if file.Name == "Workbook" {
			stream, err := io.ReadAll(io.LimitReader(file, int64(len(data))))
			if err != nil {
				return nil, errDamaged
			}
			return openStream(stream)
		}
	}
	return nil, errors.New("it has a password or is older than Excel 97; save it again as .xlsx")
}

func openStream(stream []byte) (*Book, error) {
	b, codes := &Book{Epoch: Epoch1900}, map[int]string{}
	var offsets []int
	var refusal error
	err := eachRecord(stream, func(r *record) {
		switch r.kind {
		case recordPassword:
			refusal, r.isDamaged = errors.New("it has a password"), true
		case recordDate1904:
			if r.int(2) == 1 {
				b.Epoch = Epoch1904
			}
		case recordNumberFormat:
			id := r.int(2)
			codes[id] = r.text(2)
		case recordStyle:
			id := r.int(4) >> 16
			b.isDate = append(b.isDate, showsDate(id, codes[id]))
		case recordSheet:
			offsets = append(offsets, min(r.int(6)&math.MaxInt32, len(stream)))
			b.Sheets = append(b.Sheets, r.text(1))
		case recordStrings:
			for n := r.unsigned(8) >> 32; n > 0 && !r.isDamaged; n-- {
				b.strings = append(b.strings, r.text(2))
			}
		}
	})
	b.Cells = func(sheet int) (cells []Cell, err error) {
		err = eachRecord(stream[offsets[sheet]:], func(r *record) { cells = b.appendCells(cells, r) })
		return cells, err
	}
	return b, cmp.Or(refusal, err)
}

func (b *Book) appendCells(cells []Cell, r *record) []Cell {
	switch r.kind {
	case recordFormulaText:
		if len(cells) > 0 {
			cells[len(cells)-1].Text = r.text(2)
		}
	case recordPackedNumber, recordPackedNumbers:
		for row, column := r.int(2), r.int(2); len(r.parts) > 0 && len(r.parts[0]) >= 6; column++ {
			cells = append(cells, Cell{Row: row, Column: column, Kind: b.numberKind(r.int(2)), Number: r.packed()})
		}
	case recordNumber, recordFormula, recordSharedText, recordText, recordLogical:
		if cell := b.readCell(r); cell.Kind != Blank {
			return append(cells, cell)
		}
	}
	return cells
}

func (b *Book) readCell(r *record) Cell {
	cell := Cell{Row: r.int(2), Column: r.int(2), Kind: b.numberKind(r.int(2))}
	switch r.kind {
	case recordText:
		cell.Kind, cell.Text = Text, r.text(2)
	case recordSharedText:
		if i := r.int(4); i < len(b.strings) {
			cell.Kind, cell.Text = Text, b.strings[i]
		} else {
			r.isDamaged = true
		}
	case recordLogical:
		if cell.Kind, cell.Number = Logical, float64(r.int(1)); r.int(1) != 0 {
			cell.Kind = Blank // an error such as #N/A
		}
	default:
		bits := r.unsigned(8)
		if cell.Number = math.Float64frombits(bits); bits>>48 == 0xffff {
			// A formula's result that is not a number: text, a logical, an error or nothing.
			cell.Kind, cell.Number = [...]Kind{Text, Logical, Blank, Blank}[bits&3], float64(bits>>16&1)
		}
	}
	return cell
}
