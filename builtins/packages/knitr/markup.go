package knitr

import (
	"slices"
	"strings"

	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

func captioned(caption string, lines []string) []string {
	if caption == "" {
		return lines
	}
	return append([]string{"Table: " + caption, ""}, lines...)
}

// rowsOf joins the cells of each row, heading first.
func rowsOf(columns [][]string, before, between, after string) []string {
	return value.Map(vec.Positions(len(columns[0])), func(i int) string {
		return before + strings.Join(value.Map(columns, func(cells []string) string { return cells[i] }), between) + after
	})
}

// padded returns the cells at one width, with a rule of that width after the heading.
func (col column) padded(margin, least int, rule func(width int) string) []string {
	pad := format.PadRight
	switch col.align {
	case 'r':
		pad = format.PadLeft
	case 'c':
		pad, margin = format.PadBoth, 2*margin
	}
	width := max(format.MaxWidth(col.cells)+margin, least)
	return slices.Insert(value.Map(col.cells, func(cell string) string { return pad(cell, width) }), 1, rule(width))
}

func (col column) escaped(escapes *strings.Replacer) column {
	return column{value.Map(col.cells, escapes.Replace), col.align}
}

func pipeLines(columns []column, margin int) []string {
	escapes := strings.NewReplacer("|", "&#124;")
	return rowsOf(value.Map(columns, func(col column) []string {
		return col.escaped(escapes).padded(margin, 3, func(width int) string {
			rule := []byte(strings.Repeat("-", width))
			if col.align != 'r' {
				rule[0] = ':'
			}
			if col.align != 'l' {
				rule[width-1] = ':'
			}
			return string(rule)
		})
	}), "|", "|", "|")
}

func ruledLines(columns []column, dash string, margin int) []string {
	return rowsOf(value.Map(columns, func(col column) []string {
		return col.padded(margin, 3, func(width int) string { return strings.Repeat(dash, width) })
	}), "", "  ", "")
}

func htmlText(columns []column, caption, attributes string, escape bool) string {
	escapes := strings.NewReplacer()
	if escape {
		escapes = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;")
	}
	rows := rowsOf(value.Map(columns, func(col column) []string {
		side := [...]string{"left", "center", "right"}[strings.IndexByte("lcr", col.align)]
		cells, tag := col.escaped(escapes).cells, "th"
		for i, cell := range cells {
			if i == 0 && cell == "" {
				cell = " "
			}
			cells[i], tag = "   <"+tag+` style="text-align:`+side+`;"> `+cell+" </"+tag+">\n", "td"
		}
		return cells
	}), "  <tr>\n", "", "  </tr>\n")
	if caption != "" {
		caption = "<caption>" + escapes.Replace(caption) + "</caption>\n"
	}
	return strings.TrimSpace("<table "+attributes) + ">\n" + caption + " <thead>\n" + rows[0] + " </thead>\n<tbody>\n" + strings.Join(rows[1:], "") + "</tbody>\n</table>"
}

// latexBody returns the alignments of the columns, and the ruled rows.
func latexBody(c *rt.Call, columns []column) string {
	escapes := strings.NewReplacer()
	if c.Bool("escape") {
		escapes = strings.NewReplacer(`\`, `\textbackslash{}`, "#", `\#`, "$", `\$`, "%", `\%`, "&", `\&`, "_", `\_`, "{", `\{`, "}", `\}`,
			"~", `\textasciitilde{}`, "^", `\textasciicircum{}`)
	}
	rows := rowsOf(value.Map(columns, func(col column) []string { return col.escaped(escapes).cells }), "", " & ", "\\\\\n")
	if strings.HasPrefix(rows[0], " &") {
		rows[0] = " " + rows[0]
	}
	aligns := value.Map(columns, func(col column) string { return string(col.align) })
	between := c.Strings("linesep")
	for i := 2; i < len(rows) && len(between) > 0; i++ {
		rows[i] = ownLine(between[(i-2)%len(between)]) + rows[i]
	}
	return "{" + strings.Join(aligns, textOf(c, "vline")) + "}\n" + ownLine(textOf(c, "toprule")) + rows[0] + ownLine(textOf(c, "midrule")) +
		strings.Join(rows[1:], "") + ownLine(textOf(c, "bottomrule"))
}

func ownLine(command string) string {
	if command == "" {
		return ""
	}
	return command + "\n"
}

// optional returns an optional argument of a LaTeX command.
func optional(text string) string {
	if text == "" || text[0] == '[' {
		return text
	}
	return "[" + text + "]"
}

func latexTable(c *rt.Call, columns []column, caption string) string {
	kind, place, body := "{tabular}", "", latexBody(c, columns)
	if c.Bool("longtable") {
		kind = "{longtable}"
	}
	if caption != "" || c.Has("valign") {
		place = optional(textOf(c, "valign"))
	}
	begin, end := "\n\\begin"+kind+place, "\\end"+kind
	if caption == "" {
		return begin + body + end
	}
	if label := c.Strings("label"); len(label) > 0 && label[0] != value.NAString {
		caption = "\\label{tab:" + label[0] + "}" + caption
	}
	caption = "\\caption" + optional(textOf(c, "caption.short")) + "{" + caption + "}"
	if c.Bool("longtable") {
		return begin + strings.Replace(body, "\n", "\n"+caption+"\\\\\n", 1) + end
	} else if c.Bool("centering") {
		caption += "\n\\centering"
	}
	float := "{" + c.Str("table.envir") + "}"
	return "\\begin" + float + optional(textOf(c, "position")) + "\n\n" + caption + begin + body + end + "\n\\end" + float
}

// textOf returns a setting, which NULL leaves empty.
func textOf(c *rt.Call, name string) string { return strings.Join(c.Strings(name), "") }
