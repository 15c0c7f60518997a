package printing

import (
	"fmt"
	"strconv"
	"strings"

	"mlr/builtins/internal/layout"
	"mlr/runtime/format"
	"mlr/runtime/value"
)

func (p *printer) array(x value.Value) {
	dim := x.Dim()
	switch {
	case len(dim) == 2 && dim[0] == 0 && dim[1] == 0:
		p.c.Print("<0 x 0 matrix>\n")
	case len(dim) == 2:
		p.wholeMatrix(x, dim[0], dim[1])
	case product(dim[2:]) == 0:
		p.c.Printf("<%s array of %s>\n", strings.Join(value.Map(dim, strconv.Itoa), " x "), x.Kind())
		var text strings.Builder
		p.c.PushSink(&text)
		p.c.Finally(func() { p.matrix(x, 0, dim[0], dim[1]) }, func() { p.c.PopSink() })
		for line := range strings.Lines(text.String()) {
			p.c.Print(strings.TrimRight(line, " \n") + "\n") // the labels, with no cells
		}
		p.c.Print("\n")
	default:
		p.slices(x, dim)
	}
}

func product(extents []int) int {
	n := 1
	for _, extent := range extents {
		n *= extent
	}
	return n
}

func (p *printer) wholeMatrix(x value.Value, rows, columns int) {
	shownRows, shownColumns := rows, min(columns, p.most)
	if columns > 0 && p.most/columns < rows {
		shownRows = max(1, p.most/columns)
	}
	p.matrix(x, 0, shownRows, shownColumns)
	var left []string
	if shownRows < rows {
		left = append(left, counted(rows-shownRows, "row"))
	}
	if shownColumns < columns {
		left = append(left, counted(columns-shownColumns, "column"))
	}
	if left != nil {
		p.omitted(strings.Join(left, " and "))
	}
}

func (p *printer) slices(x value.Value, dim []int) {
	size, count, titles := dim[0]*dim[1], product(dim[2:]), x.Attr("dimnames").Names()
	for slice := range count {
		rows := dim[0]
		if size > 0 {
			if rows = min(rows, (p.most-slice*size)/dim[1]); rows <= 0 {
				p.c.Printf(" [ reached 'max' / getOption(\"max.print\") -- omitted %s ] \n", counted(count-slice, "slice"))
				return
			}
		}
		p.c.Print(", ")
		for axis, rest := 2, slice; axis < len(dim); axis, rest = axis+1, rest/dim[axis] {
			switch names, i := x.DimNames(axis), rest%dim[axis]; {
			case names == nil:
				p.c.Printf(", %d", i+1)
			case titles == nil:
				p.c.Print(", " + format.ShowNA(names[i], "NA"))
			default:
				p.c.Print(", " + titles[axis] + " = " + format.ShowNA(names[i], "NA"))
			}
		}
		p.c.Print("\n\n")
		p.matrix(x, slice*size, rows, dim[1])
		p.c.Print("\n")
	}
}

// matrix prints the first rows and columns of the slice of x that starts at offset.
func (p *printer) matrix(x value.Value, offset, rows, columns int) {
	p.c.Poll()
	height := x.Dim()[0]
	table := layout.Table{ExtraGap: p.gap - 1, Columns: make([]layout.Column, columns)}
	if names := x.DimNames(0); names != nil {
		table.RowLabels = value.Map(names[:rows], layout.Label)
	} else if table.RowLabels = layout.RowIndexes(height)[:rows]; rows == 0 {
		table.MinMargin = len("[1,]")
	}
	if titles := x.Attr("dimnames").Names(); titles != nil {
		table.Titled, table.RowTitle, table.ColumnTitle = true, titles[0], titles[1]
	}
	heads := x.DimNames(1)
	for j := range table.Columns {
		column := layout.Column{Head: layout.ColumnIndex(j), Left: x.Kind() >= value.Character && !p.right}
		if heads != nil {
			column.Head = layout.Label(heads[j])
		}
		switch from := offset + j*height; {
		case x.Len() == 0:
			column.Cells = make([]string, rows)
		case x.IsList():
			column.Cells = value.Map(x.Elems()[from:from+height], p.summary)
		default:
			column.Cells = p.notation.Cells(x.Slice(from, from+height))
		}
		if heads == nil && p.right && x.Kind() >= value.Character { // an index stays on the left of text
			column.Head = format.PadRight(column.Head, format.MaxWidth(column.Cells))
		}
		table.Columns[j] = column
	}
	p.c.Print(table.Text(p.width))
}

// summary returns the text of one cell of a matrix of lists.
func (p *printer) summary(x value.Value) string {
	switch {
	case x.IsNull():
		return "NULL"
	case x.Inherits("formula"):
		return strings.Join(format.Deparse(value.CallOf("~", x.Call().Args...)), " ")
	case x.Kind() == value.Language || x.Kind() == value.Expression:
		return "expression"
	case !x.IsVector():
		return "?"
	case x.Inherits("data.frame"):
		return fmt.Sprintf("%s,%d", x.Class()[0], x.Len())
	case x.IsAtomic() && x.Len() == 1 && x.IsObject():
		return p.c.Do("format", x).Strings()[0]
	case x.IsAtomic() && x.Len() == 1 && x.Kind() != value.Raw:
		return p.notation.Cells(x)[0]
	case x.IsObject():
		return fmt.Sprintf("%s,%d", x.Class()[0], x.Len())
	}
	return fmt.Sprintf("%s,%d", x.Bare().Class()[0], x.Len())
}
