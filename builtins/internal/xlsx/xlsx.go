// Package xlsx reads the cells of an Excel workbook in the format of ECMA-376. It stands in for a
// full library because those slow the start of every script.
package xlsx

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"

	"mlr/builtins/internal/userfile"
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

// Book is a workbook.
type Book struct {
	Sheets []string
	Epoch  float64 // the day that dates count from, in days since 1970

	archive *zip.Reader
	parts   []string // of each sheet
	strings []string
	isDate  []bool // for each style
}

type richText struct {
	Plain string   `xml:"t"`
	Runs  []string `xml:"r>t"`
}

// Open reads the index of a workbook.
func Open(data []byte) (*Book, error) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, err
	}
	var workbook struct {
		Properties struct {
			Date1904 bool `xml:"date1904,attr"`
		} `xml:"workbookPr"`
		Sheets []struct {
			Name string `xml:"name,attr"`
			ID   string `xml:"id,attr"`
		} `xml:"sheets>sheet"`
	}
	var links struct {
		All []struct {
			ID     string `xml:"Id,attr"`
			Target string `xml:"Target,attr"`
		} `xml:"Relationship"`
	}
	b := &Book{archive: archive, Epoch: -25569}
	if err := errors.Join(b.unmarshal("xl/workbook.xml", &workbook), b.unmarshal("xl/_rels/workbook.xml.rels", &links)); err != nil {
		return nil, err
	}
	if workbook.Properties.Date1904 {
		b.Epoch = -24107
	}
	targets := map[string]string{}
	for _, link := range links.All {
		if targets[link.ID] = path.Join("xl", link.Target); path.IsAbs(link.Target) {
			targets[link.ID] = link.Target[1:]
		}
	}
	for _, sheet := range workbook.Sheets {
		b.Sheets, b.parts = append(b.Sheets, sheet.Name), append(b.parts, targets[sheet.ID])
	}
	return b, nil
}

func (b *Book) read(part string) ([]byte, error) {
	file, err := b.archive.Open(part)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return userfile.ReadAll(file, 0)
}

func (b *Book) unmarshal(part string, into any) error {
	data, err := b.read(part)
	if err != nil {
		return err
	}
	return xml.Unmarshal(data, into)
}

// loadShared reads the strings and styles that all sheets share. A workbook may have neither.
func (b *Book) loadShared() error {
	var shared struct {
		Items []richText `xml:"si"`
	}
	type numberFormat struct {
		ID   int    `xml:"numFmtId,attr"`
		Code string `xml:"formatCode,attr"`
	}
	var styles struct {
		Formats []numberFormat `xml:"numFmts>numFmt"`
		Cells   []numberFormat `xml:"cellXfs>xf"`
	}
	for _, err := range []error{b.unmarshal("xl/sharedStrings.xml", &shared), b.unmarshal("xl/styles.xml", &styles)} {
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	for _, item := range shared.Items {
		b.strings = append(b.strings, item.Plain+strings.Join(item.Runs, ""))
	}
	for _, style := range styles.Cells {
		code := ""
		if i := slices.IndexFunc(styles.Formats, func(f numberFormat) bool { return f.ID == style.ID }); i >= 0 {
			code = styles.Formats[i].Code
		}
		b.isDate = append(b.isDate, showsDate(style.ID, code))
	}
	return nil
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

// sheetReader follows the elements of a worksheet.
type sheetReader struct {
	*Book
	cells       []Cell
	row, column int
	kind        string
	style       int
	text        []byte
	collecting  bool
}

// Cells returns the cells of a sheet that are not blank. Formulas give their stored results.
func (b *Book) Cells(sheet int) ([]Cell, error) {
	data, err := b.read(b.parts[sheet])
	if err = errors.Join(err, b.loadShared()); err != nil {
		return nil, err
	}
	r, decoder := sheetReader{Book: b, row: -1}, xml.NewDecoder(bytes.NewReader(data))
	for err == nil {
		var token xml.Token
		switch token, err = decoder.RawToken(); token := token.(type) {
		case xml.StartElement:
			err = r.start(token)
		case xml.CharData:
			if r.collecting {
				r.text = append(r.text, token...)
			}
		case xml.EndElement:
			if r.collecting = false; token.Name.Local == "c" && len(r.text) > 0 {
				err = r.addCell(string(r.text))
			}
		}
	}
	if errors.Is(err, io.EOF) {
		return r.cells, nil
	}
	return nil, err
}

func (r *sheetReader) start(element xml.StartElement) error {
	switch element.Name.Local {
	case "row":
		r.row, r.column = r.row+1, -1
	case "c":
		r.column, r.kind, r.style, r.text = r.column+1, "", 0, r.text[:0]
	default:
		r.collecting = element.Name.Local == "v" || element.Name.Local == "t"
		return nil
	}
	for _, attr := range element.Attr {
		switch attr.Name.Local {
		case "r":
			var ok bool
			if r.row, r.column, ok = Position(attr.Value); !ok {
				return fmt.Errorf("there is no cell %q", attr.Value)
			}
		case "t":
			r.kind = attr.Value
		case "s":
			r.style, _ = strconv.Atoi(attr.Value)
		}
	}
	return nil
}

func (r *sheetReader) addCell(text string) error {
	cell := Cell{Row: max(r.row, 0), Column: max(r.column, 0), Kind: Number}
	number, err := strconv.ParseFloat(text, 64)
	switch cell.Number = number; {
	case r.kind == "e":
		return nil // an error such as #N/A is a missing value
	case r.kind == "str" || r.kind == "inlineStr" || r.kind == "d":
		cell.Kind, cell.Text = Text, text
	case err != nil || r.kind == "s" && !(number >= 0 && number < float64(len(r.strings))):
		return fmt.Errorf("a cell in row %d is damaged", r.row+1)
	case r.kind == "s":
		cell.Kind, cell.Text = Text, r.strings[int(number)]
	case r.kind == "b":
		cell.Kind = Logical
	case r.style >= 0 && r.style < len(r.isDate) && r.isDate[r.style]:
		cell.Kind = Date
	}
	r.cells = append(r.cells, cell)
	return nil
}
