package frames

import (
	"slices"

	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/layout"
	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var printing = []rt.Builtin{
	{
		Name: "print.data.frame", Formals: "x, ..., digits = NULL, quote = FALSE, right = TRUE, row.names = TRUE, max = NULL",
		Flags: rt.Method | rt.Invisible, Help: "Prints a data frame as a table.", Fn: printFrame,
	},
	{
		Name: "format.data.frame", Formals: "x, ...", Flags: rt.Method, Help: "Formats each column as text.",
		Fn: func(c *rt.Call) value.Value {
			x := c.Arg("x")
			columns := formatColumns(c, x, c.Dots())
			for j, column := range columns.Values {
				texts := slices.Clone(column.Strings())
				if x.Len() != columns.Len() || !x.At(j).Inherits("Date") && !x.At(j).Inherits("POSIXt") {
					texts = value.Map(texts, func(text string) string { return format.ShowNA(text, "NA") })
				}
				columns.Values[j] = value.Strings(texts).WithClass("AsIs")
			}
			return frame.NewWith(columns, value.Strings(frame.RowNames(x)).Share())
		},
	},
}

// formatColumns returns each column as text, with matrices taken apart. Missing text stays NA.
func formatColumns(c *rt.Call, x value.Value, options value.Items) value.Items {
	_, justified := options.Get("justify")
	if !justified {
		options = options.With("justify", value.Str("none"))
	}
	var columns value.Items
	for j, column := range x.Elems() {
		name := x.Items().Name(j)
		switch {
		case frame.Is(column):
			if column = frame.New(formatColumns(c, column, options)); column.Len() == 1 {
				name = column.Names()[0]
			}
		case !justified && (column.Kind() == value.Character || column.IsFactor()):
			column = vec.KeepShape(value.Strings(vec.Strings(c, column.Share())).Share(), column)
		default:
			column = c.DoWith("format", value.Of(column).Join(options))
		}
		if column.IsMatrix() && column.Dim()[1] == 1 && column.DimNames(1) != nil {
			name = column.DimNames(1)[0]
		}
		if frame.Height(column) != frame.Rows(x) {
			c.Warn("corrupt data frame: columns will be truncated or padded with NAs")
			column = column.Take(vec.Positions(frame.Rows(x)))
		}
		columns.Add(name, column)
	}
	return Flatten(c, columns)
}

func printFrame(c *rt.Call) value.Value {
	x := c.Arg("x")
	switch n := frame.Rows(x); {
	case x.Len() == 0:
		c.Printf("data frame with 0 columns and %d row%s\n", n, format.Plural(n))
	case n == 0:
		c.DoWith("print.default", value.Of(x.Attr("names")).With("quote", value.False))
		c.Print("<0 rows> (or 0-length row.names)\n")
	default:
		shown, limit := x, c.Option("max.print")
		if !c.Opt("max").IsNull() {
			limit = c.Arg("max")
		}
		if limit.Len() == 1 && limit.FloatAt(0) < float64(n*x.Len()) {
			shown = frame.TakeRows(c, x, vec.Positions(max(0, int(limit.FloatAt(0))/x.Len())))
		}
		c.Print(frameTable(c, shown).Text(printWidth(c)))
		if omitted := n - frame.Rows(shown); omitted > 0 {
			c.Printf(" [ reached 'max' / getOption(\"max.print\") -- omitted %d rows ]\n", omitted)
		}
	}
	return x
}

func printWidth(c *rt.Call) int {
	if width, given := c.Dots().Get("width"); given && width.Len() == 1 {
		return int(width.IntAt(0))
	}
	return c.Width()
}

func frameTable(c *rt.Call, x value.Value) layout.Table {
	table := layout.Table{RowLabels: value.Map(printedRowNames(c, x), layout.Label)}
	if gap, given := c.Dots().Get("print.gap"); given && gap.Len() == 1 {
		table.ExtraGap = int(gap.IntAt(0)) - 1
	}
	notation := layout.Notation{Quote: c.Bool("quote")}
	if missing, given := c.Dots().Get("na.print"); given && missing.Len() == 1 {
		notation.NA = &missing.Strings()[0]
	}
	columns := formatColumns(c, x, value.Named("digits", c.Arg("digits")))
	for j, column := range columns.Values {
		table.Columns = append(table.Columns, layout.Column{Head: layout.Label(columns.Name(j)), Cells: notation.Cells(column), Left: !c.Bool("right")})
	}
	return table
}

func printedRowNames(c *rt.Call, x value.Value) []string {
	switch names := c.Arg("row.names"); {
	case names.Kind() == value.Character && names.Len() == frame.Rows(x):
		return names.Strings()
	case c.Bool("row.names"):
		return frame.RowNames(x)
	}
	return slices.Repeat([]string{""}, frame.Rows(x))
}
