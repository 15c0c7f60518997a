package workbook

import (
	"encoding/binary"
	"math"
	"reflect"
	"slices"
	"testing"
)

// encode returns a record whose fields are numbers of fixed size or bytes.
func encode(kind uint16, fields ...any) []byte {
	var body []byte
	for _, field := range fields {
		body, _ = binary.Append(body, binary.LittleEndian, field)
	}
	head, _ := binary.Append(nil, binary.LittleEndian, []uint16{kind, uint16(len(body))})
	return append(head, body...)
}

func sampleStream() []byte {
	globals := func(sheetOffset int) []byte {
		return slices.Concat(
			encode(recordDate1904, uint16(1)),
			encode(recordNumberFormat, []uint16{164, 4}, []byte("\x00yyyy")),
			encode(recordStyle, []uint16{0, 0}), encode(recordStyle, []uint16{0, 164}),
			encode(recordSheet, uint32(sheetOffset), []byte("\x00\x00\x01\x00s")),
			encode(recordStrings, []uint32{1, 1}, uint16(3), []byte("\x00ab")), encode(recordContinue, byte(1), uint16('統')),
			encode(recordEnd))
	}
	return slices.Concat(globals(len(globals(0))),
		encode(recordSharedText, []uint16{0, 0, 0}, uint32(0)),
		encode(recordNumber, []uint16{0, 1, 1}, 1.5),
		encode(recordPackedNumbers, []uint16{1, 0, 0}, uint32(250<<2|3), uint16(0), uint32(math.Float64bits(-2)>>32), uint16(1)),
		encode(recordLogical, []uint16{2, 0, 0}, []byte{1, 0}), encode(recordLogical, []uint16{2, 1, 0}, []byte{42, 1}),
		encode(recordFormula, []uint16{3, 0, 0}, uint64(0xffff<<48)), encode(recordFormulaText, uint16(1), []byte("\x00f")),
		encode(recordEnd))
}

func TestBinaryCells(t *testing.T) {
	book, err := openStream(sampleStream())
	if err != nil || !slices.Equal(book.Sheets, []string{"s"}) || book.Epoch != Epoch1904 {
		t.Fatalf("opened %+v, %v", book, err)
	}
	want := []Cell{{0, 0, Text, 0, "ab統"}, {0, 1, Date, 1.5, ""}, {1, 0, Number, 2.5, ""}, {1, 1, Number, -2, ""}, {2, 0, Logical, 1, ""}, {3, 0, Text, 0, "f"}}
	if cells, err := book.Cells(0); err != nil || !reflect.DeepEqual(cells, want) {
		t.Errorf("got %v, %v\nwant %v", cells, err, want)
	}
}

func TestTruncatedStreamIsAnError(t *testing.T) {
	stream := sampleStream()
	for n := range stream {
		book, err := openStream(stream[:n])
		if err == nil {
			_, err = book.Cells(0)
		}
		if err == nil {
			t.Errorf("the first %d bytes were accepted", n)
		}
	}
}
