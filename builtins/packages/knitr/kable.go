package knitr

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"mlr/builtins/base/frames"
	"mlr/builtins/internal/frame"
	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var tabling = []rt.Builtin{
	{
		Name: "kable",
		Formals: `x, format, digits = getOption("digits"), row.names = NA, col.names = NA, align, caption = NULL, label = NULL, ` +
			`format.args = list(), escape = TRUE, ..., padding = 1, newline = NULL, table.attr = "", booktabs = FALSE, longtable = FALSE, ` +
			`valign = "t", position = "", centering = TRUE, vline = if (booktabs) "" else "|", toprule = if (booktabs) "\\toprule" else "\\hline", ` +
			`midrule = if (booktabs) "\\midrule" else "\\hline", bottomrule = if (booktabs) "\\bottomrule" else "\\hline", ` +
			`linesep = if (booktabs) c("", "", "", "", "\\addlinespace") else "\\hline", caption.short = "", table.envir = "table"`,
		Unsupported: "newline",
		Help:        "Writes a data frame or matrix as a table in Markdown, HTML or LaTeX.", Example: "kable(head(cars))",
		Fn: kable,
	},
	{
		Name: "print.knitr_kable", Formals: "x, ...", Flags: rt.Method | rt.Invisible, Help: "Prints the text of a table.",
		Fn: func(c *rt.Call) value.Value {
			x := c.Arg("x")
			if markup := c.AsStrings(x.Attr("format")); !slices.Contains(markup, "html") && !slices.Contains(markup, "latex") {
				c.Print("\n\n")
			}
			c.Print(strings.Join(x.Strings(), "\n") + "\n")
			return x
		},
	},
}

// column is one column of a table as text, with its heading first.
type column struct {
	cells []string
	align byte // l, c or r
}

func kable(c *rt.Call) value.Value {
	markup := "pipe"
	if given := c.Opt("format"); !given.IsNull() {
		markup = c.Str("format")
	} else if option := c.Option("knitr.table.format"); option.Kind() == value.Character {
		markup = option.Strings()[0]
	}
	markup = cmp.Or(map[string]string{"markdown": "pipe", "pandoc": "simple"}[markup], markup)
	tables, caption := []value.Value{c.Arg("x")}, strings.Join(c.Strings("caption"), " ")
	if x := tables[0]; x.IsList() && !frame.Is(x) && !x.IsMatrix() {
		if tables = x.Elems(); markup != "pipe" && markup != "simple" {
			panic(c.Unsupported("a list of tables in this format as an argument"))
		}
	}
	var lines []string
	for i, table := range tables {
		if i > 0 {
			lines, caption = append(lines, ""), ""
		}
		lines = append(lines, tableLines(c, columnsOf(c, table), markup, caption)...)
	}
	return value.Strings(lines).WithAttr("format", value.Str(markup)).WithClass("knitr_kable")
}

func tableLines(c *rt.Call, columns []column, markup, caption string) []string {
	if len(columns) == 0 {
		panic(value.Errorf("the table must have at least one column"))
	}
	switch markup {
	case "pipe":
		return captioned(caption, pipeLines(columns, c.Count("padding")))
	case "simple":
		return captioned(caption, ruledLines(columns, "-", c.Count("padding")))
	case "rst":
		lines := ruledLines(columns, "=", 0)
		return slices.Concat(lines[1:2], lines, lines[1:2])
	case "html":
		return []string{htmlText(columns, caption, textOf(c, "table.attr"), c.Bool("escape"))}
	case "latex":
		return []string{latexTable(c, columns, caption)}
	}
	panic(c.Unsupported("the format '" + markup + "'"))
}

func columnsOf(c *rt.Call, x value.Value) []column {
	var data value.Value
	var rowNames, heads []string
	if x.IsMatrix() {
		data, rowNames, heads = c.Do("as.data.frame.matrix", x), x.DimNames(0), x.DimNames(1)
	} else {
		data = frames.AsFrame(c, x)
		rowNames, heads = frame.RowNames(data), frames.Flatten(c, data.Items()).Names
	}
	var columns []column
	digits := c.Arg("digits")
	if !digits.IsNumber() || digits.Len() == 0 {
		panic(rt.Invalid("digits"))
	}
	for j, whole := range data.Elems() {
		places := digits.At(j % digits.Len())
		if whole.IsMatrix() { // which R leaves unrounded
			places = value.Float(math.Inf(1))
		}
		for _, values := range frames.Flatten(c, value.Of(whole)).Values {
			columns = append(columns, columnOf(c, values, places))
		}
	}
	if aligns := strings.Join(c.AsStrings(c.Opt("align")), ""); aligns != "" {
		if strings.Trim(aligns, "lcr") != "" {
			panic(value.Errorf("'align' must be a character vector of possible values 'l', 'r', and 'c'"))
		}
		for j := range columns {
			columns[j].align = aligns[j%len(aligns)]
		}
	}
	if showsRowNames(c, rowNames) {
		columns = slices.Insert(columns, 0, column{append([]string{""}, value.Map(rowNames, func(name string) string { return strings.TrimSpace(format.ShowNA(name, "NA")) })...), 'l'})
	}
	return withHeads(c, columns, heads)
}

func showsRowNames(c *rt.Call, names []string) bool {
	if given := c.Arg("row.names"); given.Len() == 1 && given.IsNAAt(0) {
		return !slices.Equal(names, vec.Strings(c, vec.Sequence(len(names))))
	}
	return c.Bool("row.names") && names != nil
}

// withHeads gives the last columns their headings; that of the row names may be left out.
func withHeads(c *rt.Call, columns []column, heads []string) []column {
	if given := c.Arg("col.names"); given.Kind() != value.Logical {
		heads = c.Strings("col.names")
	}
	if extra := len(columns) - len(heads); len(heads) > 0 && (extra < 0 || extra > 1) {
		panic(value.Errorf("length of 'dimnames' [2] not equal to array extent"))
	}
	for j, head := range heads {
		columns[len(columns)-len(heads)+j].cells[0] = format.ShowNA(head, "NA")
	}
	return columns
}

func columnOf(c *rt.Call, values, digits value.Value) column {
	out, missing := column{cells: []string{""}, align: 'l'}, "NA"
	if option := c.Option("knitr.kable.NA"); option.Kind() == value.Character {
		missing = option.Strings()[0]
	}
	texts := values.Share()
	if frames.IsNumeric(values) && values.Kind() != value.Logical {
		out.align, texts = 'r', c.Do("round", values.Bare(), digits)
	} else if values.Class()[0] == "difftime" {
		texts = c.Do("round", values, digits)
	}
	if texts.Kind() != value.Character && !texts.IsFactor() {
		texts = c.DoWith("format", value.Of(texts).Join(c.Arg("format.args").Items()))
	}
	for i, text := range vec.Strings(c, texts) {
		if values.IsAtomic() && values.IsNAAt(i) && (missing != "NA" || text == value.NAString) {
			text = missing
		}
		out.cells = append(out.cells, strings.TrimSpace(format.ShowNA(text, missing)))
	}
	return out
}
