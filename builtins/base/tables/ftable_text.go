package tables

import (
	"slices"
	"strings"

	"mlr/builtins/internal/conn"
	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

const flatFormals = `method = c("non.compact", "row.compact", "col.compact", "compact"), lsep = " | ", ...`

var flatText = []rt.Builtin{
	{
		Name: "print.ftable", Formals: `x, digits = getOption("digits"), ` + flatFormals, Flags: rt.Method | rt.Invisible, Help: "Prints a flat table.",
		Fn: func(c *rt.Call) value.Value {
			c.Print(joinedRows(flatColumns(c, false), " "))
			return c.Arg("x")
		},
	},
	{
		Name: "write.ftable", Formals: `x, file = "", quote = TRUE, append = FALSE, digits = getOption("digits"), sep = " ", ` + flatFormals, Flags: rt.Invisible,
		Help: "Writes a flat table as text.", Example: "write.ftable(ftable(Titanic, row.vars = 1:2))",
		Fn: func(c *rt.Call) value.Value {
			conn.Write(c.Interp, c.Arg("file"), c.Bool("append"), joinedRows(flatColumns(c, c.Bool("quote")), c.Str("sep")))
			return c.Arg("x")
		},
	},
	{
		Name: "format.ftable", Formals: `x, quote = TRUE, digits = getOption("digits"), ` + flatFormals + `, justify = c("left", "right")`, Flags: rt.Method, Unsupported: "justify",
		Help: "Gives the text of a flat table as a matrix.",
		Fn: func(c *rt.Call) value.Value {
			columns := flatColumns(c, c.Bool("quote"))
			return value.Strings(slices.Concat(columns...)).WithDim(len(columns[0]), len(columns))
		},
	},
}

// flatLabel returns the label of variable k at place i of a flat axis, or "" where it repeats.
func flatLabel(variables []value.Value, k, i int) string {
	run := combinations(variables[k+1:])
	if i%run != 0 {
		return ""
	}
	return format.ShowNA(variables[k].Strings()[i/run%variables[k].Len()], "NA")
}

// flatColumns returns the text of a flat table, padded, by columns. The names of the row variables have
// a row of their own, and those of the column variables a column, unless the method is compact that way.
func flatColumns(c *rt.Call, quote bool) [][]string {
	x, method := c.Arg("x"), c.Choice("method")
	if !x.Inherits("ftable") {
		panic(value.Errorf("'x' must be an \"ftable\" object"))
	}
	down, across, dim := x.Attr("row.vars").Items(), x.Attr("col.vars").Items(), x.Dim()
	quoted := func(label string) string {
		if quote && label != "" {
			return `"` + label + `"`
		}
		return label
	}
	labelsOf := func(n int, label func(int) string) []string {
		return value.Map(value.Map(vec.Positions(n), label), quoted)
	}
	var columns [][]string
	for k := range down.Len() {
		labels := labelsOf(dim[0], func(i int) string { return flatLabel(down.Values, k, i) })
		columns = append(columns, slices.Concat(make([]string, across.Len()), []string{quoted(down.Name(k))}, labels))
	}
	columns = append(columns, append(labelsOf(across.Len(), across.Name), make([]string, 1+dim[0])...))
	cells := c.DoWith("format", value.Of(x.Bare()).With("digits", c.Opt("digits")).Join(c.Dots())).Strings()
	for j := range dim[1] {
		heads := labelsOf(across.Len(), func(k int) string { return flatLabel(across.Values, k, j) })
		columns = append(columns, slices.Concat(heads, []string{""}, cells[j*dim[0]:][:dim[0]]))
	}
	if down.Len() > 0 && across.Len() > 0 {
		columns = compacted(columns, down.Len(), across.Len(), method, c.Str("lsep"))
	}
	for j, column := range columns {
		pad, width := format.PadLeft, format.MaxWidth(column)
		if j < len(columns)-dim[1] {
			pad = format.PadRight
		}
		columns[j] = value.Map(column, func(text string) string { return pad(text, width) })
	}
	return columns
}

// compacted merges the column or the row of names into the one before it, or both.
func compacted(columns [][]string, nameColumn, nameRow int, method, sep string) [][]string {
	if method == "col.compact" || method == "compact" {
		copy(columns[nameColumn-1], columns[nameColumn][:nameRow])
		columns = slices.Delete(columns, nameColumn, nameColumn+1)
	}
	if method == "row.compact" || method == "compact" {
		for j, column := range columns {
			if column[nameRow] != "" && column[nameRow-1] != "" {
				column[nameRow] += sep
			}
			columns[j] = slices.Replace(column, nameRow-1, nameRow+1, column[nameRow]+column[nameRow-1])
		}
	}
	return columns
}

func joinedRows(columns [][]string, sep string) string {
	var text strings.Builder
	for i := range columns[0] {
		text.WriteString(strings.Join(value.Map(columns, func(column []string) string { return column[i] }), sep) + "\n")
	}
	return text.String()
}
