// Package layout arranges text as R prints vectors and matrices. Table is under every printed
// matrix, data frame and table of coefficients.
package layout

import (
	"strconv"
	"strings"

	"mlr/runtime/format"
	"mlr/runtime/value"
)

// Column is one column of a Table.
type Column struct {
	Head  string
	Cells []string
	Left  bool // align the head and cells on the left
}

// Table is a matrix of text. Columns that do not fit the line continue in a further block.
type Table struct {
	RowLabels []string // one for each row
	Columns   []Column

	// With Titled, the axes have names: RowTitle stands over the row labels, which are indented,
	// and ColumnTitle has a line of its own.
	Titled                bool
	RowTitle, ColumnTitle string

	ExtraGap  int // spaces between columns beyond the usual one; -1 for none
	MinMargin int // the least width of the row labels
}

// RowIndexes returns the labels [1,] to [n,], of one width.
func RowIndexes(n int) []string {
	labels, width := value.Alloc[string](n), len(strconv.Itoa(n+1))+3
	for i := range labels {
		labels[i] = format.PadLeft("["+strconv.Itoa(i+1)+",]", width)
	}
	return labels
}

// ColumnIndex returns the head of an unnamed column, counted from 0.
func ColumnIndex(j int) string { return "[," + strconv.Itoa(j+1) + "]" }

// Text returns the table's lines, each ended by a newline, for a line width.
func (t Table) Text(lineWidth int) string {
	margin, indent := max(t.MinMargin, format.MaxWidth(t.RowLabels)), 0
	if t.Titled {
		indent = max(2, format.Width(t.RowTitle)-margin)
		margin += indent
	}
	widths := make([]int, len(t.Columns))
	for j, column := range t.Columns {
		widths[j] = max(format.Width(column.Head), format.MaxWidth(column.Cells))
	}
	var out strings.Builder
	for from, to := 0, 0; ; from = to {
		for used := margin; to < len(widths); to++ {
			if used += widths[to] + 1 + t.ExtraGap; used >= lineWidth && to > from {
				break
			}
		}
		t.writeBlock(&out, t.Columns[from:to], widths[from:to], margin, indent)
		if to == len(widths) {
			return out.String()
		}
	}
}

func (t Table) writeBlock(out *strings.Builder, columns []Column, widths []int, margin, indent int) {
	if t.Titled {
		out.WriteString(format.Spaces(margin) + t.ColumnTitle + "\n")
	}
	out.WriteString(t.RowTitle + format.Spaces(margin-len(t.RowTitle))) // R pads this one by bytes
	for j, column := range columns {
		writeCell(out, column.Head, 1+t.ExtraGap, widths[j], column.Left)
	}
	for i, label := range t.RowLabels {
		out.WriteByte('\n')
		writeCell(out, label, indent, margin-indent, true)
		for j, column := range columns {
			writeCell(out, column.Cells[i], 1+t.ExtraGap, widths[j], column.Left)
		}
	}
	out.WriteByte('\n')
}

func writeCell(out *strings.Builder, text string, gap, width int, left bool) {
	padding := max(width-format.Width(text), 0)
	if !left {
		gap, padding = gap+padding, 0
	}
	out.WriteString(format.Spaces(gap))
	out.WriteString(text)
	out.WriteString(format.Spaces(padding))
}

// Vector returns cells in lines that each start with the index of their first cell.
func Vector(cells []string, left bool, gap, lineWidth int) string {
	var out strings.Builder
	width, margin := format.MaxWidth(cells), len(strconv.Itoa(len(cells)))+2
	perLine := max(1, (lineWidth-margin)/max(1, width+gap))
	for from := 0; from < len(cells); from += perLine {
		writeCell(&out, "["+strconv.Itoa(from+1)+"]", 0, margin, false)
		for _, cell := range cells[from:min(from+perLine, len(cells))] {
			writeCell(&out, cell, gap, width, left)
		}
		out.WriteByte('\n')
	}
	return out.String()
}

// Named returns cells in lines that each stand under a line of names.
func Named(names, cells []string, gap, lineWidth int) string {
	var out strings.Builder
	width := max(format.MaxWidth(cells), format.MaxWidth(names))
	perLine := max(1, lineWidth/max(1, width+gap))
	for from := 0; from < len(cells); from += perLine {
		for _, row := range [][]string{names, cells} {
			for _, cell := range row[from:min(from+perLine, len(cells))] {
				writeCell(&out, cell, 0, width, false)
				out.WriteString(format.Spaces(gap))
			}
			out.WriteByte('\n')
		}
	}
	return out.String()
}
