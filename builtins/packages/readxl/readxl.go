// Package readxl reads Excel workbooks, as R's package of that name does.
package readxl

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"mlr/builtins/internal/calendar"
	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/userfile"
	"mlr/builtins/internal/workbook"
	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// Module is package readxl.
var Module = rt.Module{Package: "readxl", Builtins: [][]rt.Builtin{{
	{
		Name: "read_excel", Aliases: "read_xlsx read_xls",
		Formals: `path, sheet = NULL, range = NULL, col_names = TRUE, col_types = NULL, na = "", trim_ws = TRUE, skip = 0, n_max = Inf, ` +
			`guess_max = min(1000, n_max), progress = readxl_progress(), .name_repair = "unique"`,
		Help:    "Reads a sheet of an Excel workbook as a tibble.",
		Example: `if (file.exists("survey.xlsx")) readxl::read_excel("survey.xlsx")`,
		Fn:      readSheet,
	},
	{
		Name: "excel_sheets", Formals: "path",
		Help: "Lists the sheets of a workbook.", Example: `if (file.exists("survey.xlsx")) readxl::excel_sheets("survey.xlsx")`,
		Fn: func(c *rt.Call) value.Value { return value.Strings(open(c).Sheets) },
	},
}}}

// maxCells bounds the rectangle that is read, which two far-apart cells could make huge.
const maxCells = 1 << 27

func open(c *rt.Call) *workbook.Book {
	const wanted = "an Excel workbook"
	name := c.Str("path")
	data := userfile.ReadRaw(c.Interp, name)
	book, err := workbook.Open(data)
	if err != nil && userfile.Identify(data).Name == wanted {
		panic(value.Errorf("cannot read '%s': %v", name, err))
	}
	if err != nil {
		panic(userfile.Mismatch(name, data, wanted))
	}
	return book
}

// area is a rectangle of cells, edges included.
type area struct{ top, left, bottom, right int }

func (a area) has(cell workbook.Cell) bool {
	return cell.Row >= a.top && cell.Row <= a.bottom && cell.Column >= a.left && cell.Column <= a.right
}

func chooseSheet(c *rt.Call, book *workbook.Book, sheet value.Value) int {
	if sheet.Kind() == value.Character && sheet.Len() == 1 {
		if i := slices.Index(book.Sheets, sheet.Strings()[0]); i >= 0 {
			return i
		}
		panic(value.Errorf("Sheet '%s' not found", sheet.Strings()[0]).WithHint("The sheets are: %s.", strings.Join(book.Sheets, ", ")))
	}
	position := 1
	if !sheet.IsNull() {
		position = c.Int("sheet")
	}
	if position < 1 || position > len(book.Sheets) {
		panic(value.Errorf("Can't retrieve sheet in position %d, only %d sheet(s) found.", position, len(book.Sheets)))
	}
	return position - 1
}

// askedArea returns the limits that range gives, with -1 for those that the cells decide.
func askedArea(c *rt.Call) (a area, sheet value.Value) {
	if sheet = c.Arg("sheet"); c.Arg("range").IsNull() {
		return area{-1, -1, -1, -1}, sheet
	}
	text := c.Str("range")
	if at := strings.LastIndexByte(text, '!'); at >= 0 {
		sheet, text = value.Str(strings.Trim(text[:at], "'")), text[at+1:]
	}
	corners := strings.Split(text, ":")
	top, left, first := workbook.Position(corners[0])
	bottom, right, last := workbook.Position(corners[len(corners)-1])
	if !first || !last || bottom < top || right < left {
		panic(rt.Invalid("range"))
	}
	return area{top, left, bottom, right}, sheet
}

// fitted drops the cells outside the asked area, and shrinks its open sides to those that remain.
func fitted(c *rt.Call, cells []workbook.Cell, asked area) ([]workbook.Cell, area) {
	outer := area{0, 0, workbook.MaxRows, workbook.MaxColumns}
	if asked.top >= 0 {
		outer.top, outer.bottom = asked.top, asked.bottom
	} else if c.Arg("range").IsNull() {
		outer.top = c.Count("skip")
	}
	if asked.left >= 0 {
		outer.left, outer.right = asked.left, asked.right
	}
	cells = slices.DeleteFunc(cells, func(cell workbook.Cell) bool { return !outer.has(cell) })
	used := area{workbook.MaxRows, workbook.MaxColumns, -1, -1}
	for _, cell := range cells {
		used = area{min(used.top, cell.Row), min(used.left, cell.Column), max(used.bottom, cell.Row), max(used.right, cell.Column)}
	}
	if asked.top >= 0 {
		used.top, used.bottom = asked.top, asked.bottom
	}
	if asked.left >= 0 {
		used.left, used.right = asked.left, asked.right
	}
	return cells, used
}

func readSheet(c *rt.Call) value.Value {
	book := open(c)
	asked, sheet := askedArea(c)
	cells, err := book.Cells(chooseSheet(c, book, sheet))
	if err != nil {
		panic(value.Errorf("cannot read '%s': %v", c.Str("path"), err))
	}
	cells, a := fitted(c, cells, asked)
	header := -1
	if c.Arg("col_names") == value.True {
		header, a.top = a.top, a.top+1
	}
	if limit := c.Float("n_max"); limit >= 0 && limit < workbook.MaxRows && c.Arg("range").IsNull() {
		a.bottom = min(a.bottom, a.top+int(limit)-1)
	}
	rows, width := max(a.bottom-a.top+1, 0), max(a.right-a.left+1, 0)
	if rows*width > maxCells {
		panic(value.Errorf("the sheet spans %d rows and %d columns, which is too many; give a range", rows, width))
	}
	names, columns := make([]string, width), make([][]workbook.Cell, width)
	na, trim := c.Strings("na"), c.Bool("trim_ws")
	for _, cell := range cells {
		if trim {
			cell.Text = strings.Trim(cell.Text, " \t")
		}
		switch j := cell.Column - a.left; {
		case cell.Row == header:
			names[j] = asText(cell)
		case a.has(cell) && (cell.Kind != workbook.Text || cell.Text != "") && !isMissing(cell, na):
			cell.Row -= a.top
			columns[j] = append(columns[j], cell)
		}
	}
	if header >= 0 && width > 2 && !slices.ContainsFunc(names[1:], func(name string) bool { return name != "" }) {
		c.Note("The first row of the sheet has one cell, so it may be a title. If so, skip = %d starts below it.", header+1)
	}
	return assemble(c, book, names, columns, rows)
}

func isMissing(cell workbook.Cell, na []string) bool {
	return slices.ContainsFunc(na, func(text string) bool { return text != "" && text == asText(cell) })
}

func assemble(c *rt.Call, book *workbook.Book, names []string, columns [][]workbook.Cell, rows int) value.Value {
	types := []string{"guess"}
	if !c.Arg("col_types").IsNull() {
		if types = c.Strings("col_types"); len(types) != 1 && len(types) != len(columns) {
			panic(value.Errorf("Sheet has %d columns, but `col_types` has length %d.", len(columns), len(types)))
		}
	}
	var kept []value.Value
	var keptNames []string
	given := c.Arg("col_names")
	if given.Kind() == value.Character && given.Len() == len(names) {
		names = given.Strings()
	}
	for j, cells := range columns {
		if kind := types[j%len(types)]; kind != "skip" {
			kept, keptNames = append(kept, convert(c, book, cells, rows, kindOf(c, kind, cells))), append(keptNames, names[j])
		}
	}
	if given.Kind() == value.Character && given.Len() != len(names) {
		if keptNames = given.Strings(); len(keptNames) != len(kept) {
			panic(value.Errorf("Sheet has %d columns (%d unskipped), but `col_names` has length %d.", len(columns), len(kept), given.Len()))
		}
	}
	return frame.Tibble(c, value.Items{Values: kept, Names: keptNames}, c.Arg(".name_repair"))
}

func kindOf(c *rt.Call, name string, cells []workbook.Cell) workbook.Kind {
	kind := slices.Index([]string{workbook.Blank: "guess", workbook.Logical: "logical", workbook.Date: "date", workbook.Number: "numeric", workbook.Text: "text"}, name)
	if kind < 0 {
		panic(c.Unsupported("col_types = " + strconv.Quote(name)))
	}
	if name == "guess" {
		for _, cell := range cells {
			kind = max(kind, int(cell.Kind))
		}
	}
	return workbook.Kind(kind)
}

func asText(cell workbook.Cell) string {
	switch cell.Kind {
	case workbook.Text:
		return cell.Text
	case workbook.Logical:
		return format.Logical(int32(cell.Number))
	default:
		return strconv.FormatFloat(cell.Number, 'f', -1, 64)
	}
}

func convert(c *rt.Call, book *workbook.Book, cells []workbook.Cell, rows int, kind workbook.Kind) value.Value {
	if kind == workbook.Text {
		texts := value.NewNA(value.Character, rows)
		for _, cell := range cells {
			value.Data[string](texts)[cell.Row] = asText(cell)
		}
		return texts
	}
	numbers := slices.Repeat([]float64{value.NAFloat}, rows)
	for _, cell := range cells {
		numbers[cell.Row] = cell.Number
		if cell.Kind == workbook.Text {
			if numbers[cell.Row] = fromText(cell.Text, kind); math.IsNaN(numbers[cell.Row]) {
				c.Warn("Expecting another type in row %d of the data: got '%s'", cell.Row+1, cell.Text)
			}
		}
	}
	switch kind {
	case workbook.Number:
		return value.Floats(numbers)
	case workbook.Date:
		seconds := value.Map(numbers, func(days float64) float64 {
			if days < 60 && book.Epoch == workbook.Epoch1900 {
				days++ // Excel counts a 29 February 1900, which never was
			}
			return math.Round((days+book.Epoch)*calendar.SecondsPerDay*1000) / 1000
		})
		return calendar.Moments{Seconds: seconds}.In(c, "UTC").Instants()
	default:
		return vec.As(c, value.Floats(numbers), value.Logical)
	}
}

func fromText(text string, kind workbook.Kind) float64 {
	if x, ok := vec.ParseFloat(text); ok && kind == workbook.Number {
		return x
	}
	if kind == workbook.Logical {
		return value.IntToFloat(vec.ParseLogical(text))
	}
	return value.NAFloat
}
