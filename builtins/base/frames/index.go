package frames

import (
	"slices"

	"mlr/builtins/internal/frame"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var indexing = []rt.Builtin{
	{
		Name: "[.data.frame", Formals: "x, ..., drop", Flags: rt.Method, Help: "Picks columns, or rows and columns.",
		Fn: func(c *rt.Call) value.Value { return Subset(c, c.At(0), c.Subscripts(), c.Opt("drop")) },
	},
	{
		Name: "[[.data.frame", Formals: "x, ..., exact = TRUE", Flags: rt.Method, Help: "Picks one column or one cell.",
		Fn: func(c *rt.Call) value.Value {
			x, indices, exact := c.At(0), c.Subscripts(), c.Bool("exact")
			if len(indices) != 2 {
				return vec.Extract(x, indices, exact)
			}
			column, row := vec.Extract(x, indices[1:], exact), indices[0]
			if row.Kind() == value.Character {
				row = frame.Index(resolveRows(x, row))
			}
			cell := c.Do("[[", column, row)
			if x.Inherits("tbl_df") && column.IsAtomic() && column.IsObject() { // a tibble's cell keeps any class
				return c.Do("[", column, row)
			}
			return cell
		},
	},
}

// Subset returns x[indices] for a data frame. With drop NULL, a single column is given as a vector.
func Subset(c *rt.Call, x value.Value, indices []value.Value, drop value.Value) value.Value {
	switch len(indices) {
	case 0:
		return x
	case 1:
		if !drop.IsNull() {
			c.Warn("'drop' argument will be ignored")
		}
		if indices[0].IsMatrix() {
			return vec.Subset(AsMatrix(c, x), indices, true)
		}
		return pickColumns(x, indices[0])
	case 3:
		if !indices[2].IsMissing() {
			drop = indices[2]
		}
	}
	i, j, mayDrop := indices[0], indices[1], drop.IsNull() || c.IsTrue(drop)
	if mayDrop && (x.Len() == 1 || j.Len() == 1 && !j.IsMissing()) {
		if column, isOne := oneColumn(x, j, i.IsMissing()); isOne {
			return pickRows(c, x, column, i)
		}
	}
	if x = pickColumns(x, j); mayDrop && x.Len() == 1 {
		return pickRows(c, x, x.At(0), i)
	}
	if !i.IsMissing() {
		x = frame.TakeRows(c, x, resolveRows(x, i))
	}
	if !drop.IsNull() && mayDrop && frame.Rows(x) == 1 {
		return x.Items().List()
	}
	return x
}

// oneColumn returns the column that j picks, if it picks just one. R gives NULL for some rows of
// an unknown column.
func oneColumn(x, j value.Value, wholeColumn bool) (value.Value, bool) {
	found := vec.Resolve(j, x.Len(), x.Names())
	if len(found) != 1 {
		return value.Null, false
	}
	if found[0] >= 0 && found[0] < x.Len() {
		return x.At(found[0]), true
	}
	return value.Null, !wholeColumn
}

func pickRows(c *rt.Call, x, column, i value.Value) value.Value {
	if i.IsMissing() || column.IsNull() {
		return column
	}
	if row, isNumber := i.UnboxedNumber(); isNumber && i.Kind() != value.Logical &&
		row >= 1 && row <= float64(column.Len()) && column.IsAtomic() && !column.HasAttrs() {
		return column.At(int(row) - 1)
	}
	return frame.Take(c, column, resolveRows(x, i)).Unbox()
}

func pickColumns(x, j value.Value) value.Value {
	if j.IsMissing() {
		return x
	}
	found := vec.Resolve(j, x.Len(), x.Names())
	if k := slices.IndexFunc(found, func(p int) bool { return p < 0 || p >= x.Len() }); k >= 0 {
		fault := value.Errorf("undefined columns selected")
		if j.Kind() == value.Character {
			fault.Unknown, fault.Known = j.Strings()[k], x.Names()
		} else if j.Len() == frame.Rows(x) {
			fault = fault.WithHint("to pick rows, put a comma after the condition: d[condition, ]")
		}
		panic(fault)
	}
	return x.Take(found).WithAttrs([]value.Attr{
		{Name: "names", Value: value.Strings(frame.MakeUnique(x.Attr("names").Take(found).Strings(), "."))},
		{Name: "class", Value: x.Attr("class")},
		{Name: "row.names", Value: x.Attr("row.names")},
	})
}

// resolveRows turns a row subscript into positions. A row name may be abbreviated.
func resolveRows(x, i value.Value) []int {
	if i.Kind() != value.Character {
		return vec.Resolve(i, frame.Rows(x), nil)
	}
	names := frame.RowNames(x)
	rows := vec.MatchNames(i.Strings(), names)
	for k, row := range rows {
		if row < 0 {
			rows[k] = vec.PartialMatch(i.Strings()[k], names)
		}
	}
	return rows
}
