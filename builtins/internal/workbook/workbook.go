// Package workbook reads the cells of Excel workbooks. It stands in for a full library because
// those slow the start of every script.
package workbook

import (
	"bytes"
	"strconv"
	"strings"
)

// Kind is the type of a cell. A column takes the greatest kind among its cells.
type Kind uint8

// The kinds of cell.
const (
	Blank Kind = iota
	Logical
	Date
	Number
	Text
)

// Cell is a cell that holds something. Rows and columns count from 0.
type Cell struct {
	Row, Column int
	Kind        Kind
	Number      float64 // for a date, days since Book.Epoch
	Text        string
}

// The size of a worksheet.
const (
	MaxRows    = 1 << 20
	MaxColumns = 1 << 14
)

// The days from which Excel counts dates, in days since 1970.
const (
	Epoch1900 = -25569
	Epoch1904 = -24107
)

// Book is a workbook.
type Book struct {
	Sheets []string
	Epoch  float64

	// Cells returns the cells of a sheet that are not blank. Formulas give their stored results.
	Cells func(sheet int) ([]Cell, error)

	strings []string
	isDate  []bool // for each style
}

// Open reads the index of a workbook in either of Excel's formats.
func Open(data []byte) (*Book, error) {
	if bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")) {
		return openCompound(data)
	}
	return openArchive(data)
}

// numberKind returns what a number in the given style stands for.
func (b *Book) numberKind(style int) Kind {
	if style >= 0 && style < len(b.isDate) && b.isDate[style] {
		return Date
	}
	return Number
}

// showsDate reports whether a number format, built in or given by its code, is a date or time.
func showsDate(id int, code string) bool {
	if code == "" {
		return id >= 14 && id <= 22 || id >= 27 && id <= 36 || id >= 45 && id <= 47 || id >= 50 && id <= 58
	}
	for i := 0; i < len(code); i++ {
		switch code[i] {
		case '\\', '_', '*':
			i++
		case '"':
			i += 1 + strings.IndexByte(code[i+1:]+`"`, '"')
		case '[':
			i += strings.IndexByte(code[i:]+"]", ']')
		case 'd', 'm', 'y', 'h', 's', 'D', 'M', 'Y', 'H', 'S':
			return true
		}
	}
	return false
}

// Position reads a reference such as B7. A part that is absent gives -1.
func Position(reference string) (row, column int, ok bool) {
	reference = strings.ToUpper(strings.ReplaceAll(reference, "$", ""))
	digits := strings.TrimLeft(reference, "ABCDEFGHIJKLMNOPQRSTUVWXYZ")
	letters := reference[:len(reference)-len(digits)]
	for _, letter := range letters {
		column = 26*column + int(letter-'A') + 1
	}
	row, err := strconv.Atoi("0" + digits)
	return row - 1, column - 1, err == nil && reference != "" && len(letters) <= 3 && row <= MaxRows && column <= MaxColumns
}
