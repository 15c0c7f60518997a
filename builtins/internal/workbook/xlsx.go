package workbook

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

// archived is a workbook in the .xlsx format of ECMA-376.
type archived struct {
	Book
	archive *zip.Reader
	parts   []string // of each sheet
}

type richText struct {
	Plain string   `xml:"t"`
	Runs  []string `xml:"r>t"`
}

func openArchive(data []byte) (*Book, error) {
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
	b := &archived{archive: archive, Book: Book{Epoch: Epoch1900}}
	if err := errors.Join(b.unmarshal("xl/workbook.xml", &workbook), b.unmarshal("xl/_rels/workbook.xml.rels", &links)); err != nil {
		return nil, err
	}
	if workbook.Properties.Date1904 {
		b.Epoch = Epoch1904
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
	b.Cells = b.cells
	return &b.Book, nil
}

func (b *archived) read(part string) ([]byte, error) {
	file, err := b.archive.Open(part)
	if err != nil {
		return nil, err
	}
	defer file.Close() //nolint:errcheck // it was only read
	return userfile.ReadAll(file, 0)
}

func (b *archived) unmarshal(part string, into any) error {
	data, err := b.read(part)
	if err != nil {
		return err
	}
	return xml.Unmarshal(data, into)
}

// loadShared reads the strings and styles that all sheets share. A workbook may have neither.
func (b *archived) loadShared() error {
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

func (b *archived) cells(sheet int) ([]Cell, error) {
	data, err := b.read(b.parts[sheet])
	if err = errors.Join(err, b.loadShared()); err != nil {
		return nil, err
	}
	r, decoder := sheetReader{Book: &b.Book, row: -1}, xml.NewDecoder(bytes.NewReader(data))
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
	cell := Cell{Row: max(r.row, 0), Column: max(r.column, 0), Kind: r.numberKind(r.style)}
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
	}
	r.cells = append(r.cells, cell)
	return nil
}
