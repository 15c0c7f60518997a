package knitr

import (
	"slices"
	"strings"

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

func pipeLines(columns []column) []string {
	escapes := strings.NewReplacer("|", "&#124;")
	return rowsOf(value.Map(columns, func(col column) []string {
		return col.escaped(escapes).padded(1, 3, func(width int) string {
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

func ruledLines(columns []column, dash string) []string {
	margin := int(value.BoolToInt(dash == "-"))
	return rowsOf(value.Map(columns, func(col column) []string {
		return col.padded(margin, 3, func(width int) string { return strings.Repeat(dash, width) })
	}), "", "  ", "")
}

func htmlText(columns []column, caption string, escape bool) string {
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
	return "<table>\n" + caption + " <thead>\n" + rows[0] + " </thead>\n<tbody>\n" + strings.Join(rows[1:], "") + "</tbody>\n</table>"
}

// latexBody returns the alignments of the columns, and the ruled rows.
func latexBody(columns []column, escape, booktabs bool) (spec, body string) {
	escapes := strings.NewReplacer()
	if escape {
		escapes = strings.NewReplacer(`\`, `\textbackslash{}`, "#", `\#`, "$", `\$`, "%", `\%`, "&", `\&`, "_", `\_`, "{", `\{`, "}", `\}`,
			"~", `\textasciitilde{}`, "^", `\textasciicircum{}`)
	}
	rows := rowsOf(value.Map(columns, func(col column) []string { return col.escaped(escapes).cells }), "", " & ", "\\\\\n")
	if strings.HasPrefix(rows[0], " &") {
		rows[0] = " " + rows[0]
	}
	aligns := value.Map(columns, func(col column) string { return string(col.align) })
	if !booktabs {
		return strings.Join(aligns, "|"), "\\hline\n" + strings.Join(rows, "\\hline\n") + "\\hline\n"
	}
	for i := 6; i < len(rows); i += 5 {
		rows[i] = "\\addlinespace\n" + rows[i]
	}
	return strings.Join(aligns, ""), "\\toprule\n" + rows[0] + "\\midrule\n" + strings.Join(rows[1:], "") + "\\bottomrule\n"
}

func latexTable(spec, body, caption string, isLong bool) string {
	spec = "{" + spec + "}\n"
	switch {
	case isLong && caption == "":
		return "\n\\begin{longtable}" + spec + body + "\\end{longtable}"
	case isLong:
		return "\n\\begin{longtable}[t]" + spec + "\\caption{" + caption + "}\\\\\n" + body + "\\end{longtable}"
	case caption == "":
		return "\n\\begin{tabular}" + spec + body + "\\end{tabular}"
	}
	return "\\begin{table}\n\n\\caption{" + caption + "}\n\\centering\n\\begin{tabular}[t]" + spec + body + "\\end{tabular}\n\\end{table}"
}
