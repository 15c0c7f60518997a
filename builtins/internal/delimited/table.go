package delimited

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"mlr/runtime/format"
	"mlr/runtime/value"
)

// Column collects one field of each record: as numbers while they all are, and otherwise as text.
type Column struct {
	IsText  bool // set beforehand to keep the text, whatever it is
	Skipped bool

	Numbers     []float64
	HasFraction bool   // some number is not written as an integer
	ZeroPadded  string // an integer that is written with a leading zero, if any

	Codes    []int32 // positions in Distinct, or -1 for NA
	Distinct []string

	index map[string]int32
	stale bool // it turned out to be text, and must be read again
}

// Table reads records into columns.
type Table struct {
	Columns []Column
	NA      []string
	Dec     byte
	Limit   int // the most rows to read, or -1

	Fill     bool // pad short records
	Wrap     bool // go on with a long record in a new row, as R does
	Flush    bool // drop the rest of a long record
	TrimRows bool // drop records at the end that have only separators

	ZerosAreText bool // a number with a leading zero is a code
	Poll         func()

	Rows  int
	Notes []string
}

// Read reads the rest of a scanner's records, or raises an R error that names the line at fault.
func (t *Table) Read(s *Scanner) {
	start, expected := s.Offset, strings.Count(s.text[s.Offset:], "\n")+1
	if t.Limit >= 0 {
		expected = min(expected, t.Limit)
	}
	if !t.Fill {
		expected = min(expected, len(s.text)/max(len(t.Columns), 1)+1)
	} else if expected*len(t.Columns) > max(64*len(s.text), 1<<22) {
		panic(s.Faultf(start, "a line has %d fields, far more than the others", len(t.Columns)))
	}
	active := make([]*Column, len(t.Columns))
	for j := range t.Columns {
		if column := &t.Columns[j]; !column.Skipped {
			active[j] = column
			column.reset(expected)
		}
	}
	t.pass(s, active)
	again := false
	for j, column := range active {
		if active[j] = nil; column != nil && column.stale {
			active[j], again = column, true
			column.reset(t.Rows)
		}
	}
	if again {
		s.Offset = start
		t.pass(s, active)
	}
	for j := range t.Columns {
		column := &t.Columns[j]
		column.Numbers, column.Codes, column.index = column.Numbers[:min(t.Rows, len(column.Numbers))], column.Codes[:min(t.Rows, len(column.Codes))], nil
		s.CheckEncoding(column.Distinct)
	}
}

func (c *Column) reset(rows int) {
	if c.stale = false; c.IsText {
		c.Numbers, c.Codes, c.index = nil, make([]int32, 0, rows), map[string]int32{}
	} else {
		c.Numbers = make([]float64, 0, min(rows, 1024)) // it may yet be text
	}
}

func (t *Table) pass(s *Scanner, columns []*Column) {
	t.Rows, t.Notes = 0, nil
	width, filledRows, short, empty := len(columns), 0, -1, -1
	room := strings.Count(s.text[s.Offset:], "\n") + 1
	for t.Rows != t.Limit && s.Next() {
		fields := s.Fields
		isEmpty := width > 1 && (len(fields) == 0 || len(fields[0]) == 0 || fields[0][0] <= ' ') && Filled(fields) == 0
		if isEmpty && len(fields) == 1 && !s.KeepBlank {
			continue // a line of spaces
		}
		if len(fields) != width {
			if fields = t.fit(s, fields, width); len(fields) < width && short < 0 && !isEmpty {
				short = s.Start
			}
		}
		for t.addRow(columns, fields, room); len(fields) > width && t.Rows != t.Limit; t.addRow(columns, fields, room) {
			fields = fields[width:]
		}
		if !isEmpty {
			filledRows = t.Rows
		} else if empty < 0 {
			empty = s.Start
		}
	}
	if short >= 0 && !t.Wrap {
		t.Notes = append(t.Notes, fmt.Sprintf("line %d has fewer than %d fields, so the rest of that row is missing", s.LineAt(short), width))
	}
	if dropped := t.Rows - filledRows; t.TrimRows && dropped > 0 {
		t.Rows, t.Notes = filledRows, append(t.Notes, fmt.Sprintf("mlr left out %d empty row%s at the end", dropped, format.Plural(dropped)))
	} else if t.TrimRows && empty >= 0 {
		t.Notes = append(t.Notes, fmt.Sprintf("line %d has only separators, and gives a row of missing values", s.LineAt(empty)))
	}
}

// fit returns the fields to keep of a record that is too long or too short.
func (t *Table) fit(s *Scanner, fields []string, width int) []string {
	switch {
	case len(fields) < width && t.Fill, len(fields) > width && t.Wrap && !t.Flush && Filled(fields) > width:
		return fields
	case len(fields) < width:
		panic(value.Errorf("line %d did not have %d elements", t.Rows+1, width).
			WithHint("In '%s' that is line %d, which has %d. Is sep right? fill = TRUE pads short lines.", s.Name, s.LineAt(s.Start), len(fields)))
	case t.Flush || Filled(fields) <= width:
		return fields[:width]
	}
	panic(s.TooLong(Record{fields, s.Start}, width))
}

// TooLong returns the error for a record with more fields than the table has columns.
func (s *Scanner) TooLong(r Record, width int) *value.Fault {
	return s.Faultf(r.Start, "it has %d fields, but the table has %d column%s", len(r.Fields), width, format.Plural(width)).
		WithHint("A value that holds the separator, such as 1,200, must be in quotes.")
}

func (t *Table) addRow(columns []*Column, fields []string, room int) {
	if t.Rows++; t.Rows&0xffff == 0 && t.Poll != nil {
		t.Poll()
	}
	for j, column := range columns {
		if column == nil || column.stale {
			continue
		}
		field := ""
		if j < len(fields) {
			field = fields[j]
		}
		if isNA := slices.Contains(t.NA, field); column.IsText {
			column.addText(field, isNA)
		} else {
			column.addNumber(field, isNA, t, room)
		}
	}
}

func (c *Column) addText(field string, isNA bool) {
	code, known := int32(-1), isNA
	if !isNA {
		code, known = c.index[field]
	}
	if !known {
		field, code = strings.Clone(field), int32(len(c.Distinct)) // a piece would keep the whole text alive
		c.index[field], c.Distinct = code, append(c.Distinct, field)
	}
	c.Codes = append(c.Codes, code)
}

func (c *Column) addNumber(field string, isNA bool, t *Table, room int) {
	x, isInteger, ok := value.NAFloat, true, true
	if !isNA {
		x, isInteger, ok = ParseNumber(field, t.Dec)
	}
	switch {
	case !ok || t.ZerosAreText && HasLeadingZero(field):
		if c.IsText, c.stale = true, true; len(c.Numbers) == 0 {
			c.reset(room)
			c.addText(field, false)
		}
		return
	case !isInteger:
		c.HasFraction = true
	case HasLeadingZero(field) && c.ZeroPadded == "":
		c.ZeroPadded = strings.Clone(field)
	}
	if len(c.Numbers) == cap(c.Numbers) {
		c.Numbers = slices.Grow(c.Numbers, max(room-len(c.Numbers), 1))
	}
	c.Numbers = append(c.Numbers, x)
}

// TextColumn returns a column of the given strings, less those that mean NA.
func TextColumn(texts, na []string) *Column {
	c := &Column{IsText: true}
	c.reset(len(texts))
	for _, s := range texts {
		c.addText(s, s == value.NAString || slices.Contains(na, s))
	}
	return c
}

// Spread returns, for each row of a text column, the element of converted that stands for its
// distinct string. Attributes are kept.
func (c *Column) Spread(converted value.Value) value.Value {
	switch converted.Kind() {
	case value.Character:
		return value.Strings(spread(c.Codes, converted.Strings(), value.NAString)).WithAttrsOf(converted)
	case value.Integer:
		return value.Ints(spread(c.Codes, converted.Ints(), value.NAInt)).WithAttrsOf(converted)
	}
	return converted.Take(value.Map(c.Codes, func(code int32) int { return int(code) })).WithAttrsOf(converted)
}

func spread[T any](codes []int32, distinct []T, na T) []T {
	return value.Map(codes, func(code int32) T {
		if code < 0 {
			return na
		}
		return distinct[code]
	})
}

// CheckEncoding raises an R error if any of these fields of the scanner's text is not UTF-8.
func (s *Scanner) CheckEncoding(fields []string) {
	if !slices.ContainsFunc(fields, func(field string) bool { return !utf8.ValidString(field) }) {
		return
	}
	offset := 0
	for line := range strings.Lines(s.text) {
		if !utf8.ValidString(line) {
			break
		}
		offset += len(line)
	}
	panic(s.Faultf(offset, `the text is not UTF-8; give its encoding, such as fileEncoding = "windows-1252"`).
		WithHint(`With readr, that is locale = locale(encoding = "windows-1252").`))
}
