package textdata

import (
	"bytes"
	"io"
	"slices"
	"strconv"
	"strings"

	"mlr/builtins/internal/conn"
	"mlr/builtins/internal/frame"
	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

const writeFormals = `x, file = "", append = FALSE, quote = TRUE, sep = " ", eol = "\n", na = "NA", dec = ".", ` +
	`row.names = TRUE, col.names = TRUE, qmethod = c("escape", "double"), fileEncoding = ""`

var writers = []rt.Builtin{
	{
		Name: "write.table", Formals: writeFormals, Flags: rt.Invisible,
		Help: "Writes a data frame or matrix as text.", Example: `write.table(data.frame(x = 1:2), sep = "\t")`,
		Fn: func(c *rt.Call) value.Value {
			return writeTable(c, tableWriter{
				sep: c.Str("sep"), dec: c.Str("dec"), doublesQuotes: c.Choice("qmethod") == "double",
				heads: c.Arg("col.names"), appending: c.Bool("append"),
			})
		},
	},
	{
		Name: "write.csv", Formals: "...", Flags: rt.Invisible,
		Help: "Writes a data frame as comma-separated values.", Example: "write.csv(data.frame(x = 1:2), row.names = FALSE)",
		Fn: func(c *rt.Call) value.Value { return writePreset(c, ",", ".") },
	},
	{
		Name: "write.csv2", Formals: "...", Flags: rt.Invisible,
		Help: "Writes a data frame with semicolons and decimal commas.", Example: "write.csv2(data.frame(x = 1.5))",
		Fn: func(c *rt.Call) value.Value { return writePreset(c, ";", ",") },
	},
}

func writePreset(c *rt.Call, sep, dec string) value.Value {
	return c.Forward(c.NewFunction(rt.Builtin{Name: "write.table", Formals: writeFormals, Flags: rt.Invisible, Fn: func(c *rt.Call) value.Value {
		for _, name := range []string{"append", "col.names", "sep", "dec", "qmethod"} {
			if c.Has(name) {
				c.Warn("attempt to set '%s' ignored", name)
			}
		}
		heads := value.NA
		if c.Arg("row.names") == value.False {
			heads = value.True
		}
		return writeTable(c, tableWriter{sep: sep, dec: dec, doublesQuotes: true, heads: heads})
	}}))
}

type tableWriter struct {
	sep, dec, na  string
	doublesQuotes bool
	appending     bool
	heads         value.Value // the argument col.names
	style         format.Style
}

// cellWriter appends one row's field of a column.
type cellWriter func(line []byte, row int) []byte

// flatTable is a data frame or matrix as plain columns.
type flatTable struct {
	value.Items
	rows     int
	rowNames func() []string
	texts    []string // of all the cells, if R would write them by way of a character matrix
}

func flatten(c *rt.Call, x value.Value) flatTable {
	if !frame.Is(x) && !x.IsMatrix() {
		x = c.DoWith("data.frame", value.Of(x))
		if x.Len() == 1 && (c.Arg("x").IsAtomic() || c.Arg("x").IsNull()) {
			x = x.WithNames([]string{"x"})
		}
	}
	var t flatTable
	if x.IsMatrix() {
		t.rows = x.Dim()[0]
		t.rowNames = func() []string { return orNumbered(x.DimNames(0), "", t.rows) }
		t.addMatrix(x, "", "V")
		return t
	}
	t.rows, t.rowNames = frame.Rows(x), func() []string { return frame.RowNames(x) }
	for j, column := range x.Elems() {
		switch name := x.Items().Name(j); {
		case column.IsMatrix() && column.Dim()[1] > 1:
			t.addMatrix(column, name+".", "")
		case column.Kind() == value.List && !column.IsObject():
			panic(value.Errorf("unimplemented type 'list' in 'EncodeElement'"))
		default:
			t.Values, t.Names = append(t.Values, column), append(t.Names, name)
		}
	}
	if t.Len() > x.Len() {
		if whole := c.Do("as.matrix", x); whole.Kind() == value.Character {
			t.texts = whole.Strings()
		}
	}
	return t
}

func orNumbered(names []string, prefix string, n int) []string {
	if names != nil {
		return names
	}
	return value.Map(vec.Positions(n), func(i int) string { return prefix + strconv.Itoa(i+1) })
}

func (t *flatTable) addMatrix(x value.Value, prefix, unnamed string) {
	for j, name := range orNumbered(x.DimNames(1), unnamed, x.Dim()[1]) {
		t.Values, t.Names = append(t.Values, x.Slice(j*t.rows, (j+1)*t.rows)), append(t.Names, prefix+name)
	}
}

func writeTable(c *rt.Call, w tableWriter) value.Value {
	t, quote, eol := flatten(c, c.Arg("x")), c.Arg("quote"), c.Str("eol")
	w.na, w.style = c.Str("na"), c.Style().WithDigits(15).WithFullStop()
	quoting := quote.Kind() != value.Logical || c.Bool("quote")
	var cells []cellWriter
	if names := rowNamesToWrite(c, t); names != nil {
		cells = append(cells, w.texts(names, quoting))
	}
	text := w.header(c, t, cells != nil, quoting, eol)
	for j, column := range t.Values {
		quoted := quoting && (column.Kind() == value.Character || column.IsFactor())
		if quote.Kind() != value.Logical {
			quoted = slices.Contains(c.Floats("quote"), float64(j+1))
		}
		if frame.Height(column) != t.rows {
			panic(value.Errorf("corrupt data frame -- length of column %d does not match nrows", j+1))
		}
		if t.texts != nil {
			column = value.Strings(t.texts[j*t.rows:][:t.rows])
		}
		cells = append(cells, w.column(c, column, quoted))
	}
	con := conn.For(c.Interp, c.Arg("file"), conn.Stdout)
	if c.Arg("file").Kind() == value.Character {
		con.Encoding = c.Str("fileEncoding")
	}
	con.Send(w.appending, func(out io.Writer) (err error) {
		for row := 0; row < t.rows && err == nil; row++ {
			for j, cell := range cells {
				if j > 0 {
					text = append(text, w.sep...)
				}
				text = cell(text, row)
			}
			if text = append(text, eol...); len(text) > 1<<16 {
				c.Poll()
				_, err = out.Write(text)
				text = text[:0]
			}
		}
		if err == nil {
			_, err = out.Write(text)
		}
		return err
	})
	return value.Null
}

func rowNamesToWrite(c *rt.Call, t flatTable) []string {
	switch given := c.Arg("row.names"); {
	case given.Kind() != value.Logical && given.Len() == t.rows:
		return c.Strings("row.names")
	case given.Kind() != value.Logical:
		panic(value.Errorf("invalid 'row.names' specification"))
	case c.Bool("row.names"):
		return value.Map(t.rowNames(), func(name string) string { return format.ShowNA(name, "NA") })
	}
	return nil
}

func (w tableWriter) header(c *rt.Call, t flatTable, hasRowNames, quoting bool, eol string) (line []byte) {
	names := t.Names
	switch {
	case w.heads == value.False:
		return nil
	case w.heads == value.NA && !hasRowNames:
		panic(value.Errorf("'col.names = NA' makes no sense when 'row.names = FALSE'"))
	case w.heads == value.NA:
		names = append([]string{""}, names...)
	case w.heads.Kind() != value.Logical:
		if names = c.AsStrings(w.heads); len(names) != t.Len() {
			panic(value.Errorf("invalid 'col.names' specification"))
		}
	}
	if w.appending {
		c.Warn("appending column names to file")
	}
	cell := w.texts(value.Map(names, func(name string) string { return format.ShowNA(name, "NA") }), quoting)
	for j := range names {
		if j > 0 {
			line = append(line, w.sep...)
		}
		line = cell(line, j)
	}
	return append(line, eol...)
}

func (w tableWriter) texts(texts []string, quoted bool) cellWriter {
	escaped := `\"`
	if w.doublesQuotes {
		escaped = `""`
	}
	return func(line []byte, row int) []byte {
		if s := texts[row]; s == value.NAString || !quoted {
			return append(line, format.ShowNA(s, w.na)...)
		}
		return append(append(append(line, '"'), strings.ReplaceAll(texts[row], `"`, escaped)...), '"')
	}
}

func (w tableWriter) column(c *rt.Call, column value.Value, quoted bool) cellWriter {
	if column.IsObject() || column.Kind() != value.Integer && column.Kind() != value.Double {
		return w.texts(c.AsStrings(column), quoted)
	}
	isInteger := column.Kind() == value.Integer
	return func(line []byte, row int) []byte {
		switch start := len(line); {
		case column.IsNAAt(row):
			return append(line, w.na...)
		case isInteger:
			return strconv.AppendInt(line, int64(column.IntAt(row)), 10)
		case w.dec != ".":
			line = w.style.AppendFloat(line, column.FloatAt(row))
			return append(line[:start], bytes.Replace(line[start:], []byte("."), []byte(w.dec), 1)...)
		}
		return w.style.AppendFloat(line, column.FloatAt(row))
	}
}
