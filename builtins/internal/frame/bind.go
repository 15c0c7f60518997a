package frame

import (
	"math"
	"slices"

	"mlr/builtins/internal/order"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// JoinFactors returns factors end to end, with the union of their levels. The result is ordered if
// all are, in the same way.
func JoinFactors(parts []value.Value) value.Value {
	levels := Levels(parts[0])
	if !slices.ContainsFunc(parts, func(part value.Value) bool { return !slices.Equal(Levels(part), levels) }) {
		joined := NewFactor(vec.Concat(vec.Quiet{}, parts).Ints(), levels)
		if slices.ContainsFunc(parts, func(part value.Value) bool { return !part.Inherits("ordered") }) {
			return joined
		}
		return joined.WithClass("ordered", "factor")
	}
	all := value.Strings(slices.Concat(value.Map(parts, Levels)...))
	ids, firsts := order.Distinct(all)
	var codes []int32
	for _, part := range parts {
		n := len(Levels(part))
		codes = append(codes, RecodeCodes(part.Ints(), value.Map(ids[:n], func(id int32) int32 { return id + 1 }))...)
		ids = ids[n:]
	}
	return NewFactor(codes, all.Take(firsts).Strings())
}

// IsBlank reports whether a column is logical and wholly NA, so that it suits any other.
func IsBlank(column value.Value) bool {
	return column.Kind() == value.Logical && !slices.ContainsFunc(column.Ints(), func(x int32) bool { return x != value.NAInt })
}

// Blank returns n missing values of a column's type.
func Blank(c *rt.Call, column value.Value, n int) value.Value {
	blank := Take(c, column, slices.Repeat([]int{-1}, n))
	if IsPlain(blank) {
		return blank.WithoutAttrs("names")
	}
	return blank
}

// Repeat returns the rows of a column, recycled to n.
func Repeat(c *rt.Call, column value.Value, n int) value.Value {
	height := Height(column)
	switch {
	case height == n:
		return column
	case height == 0:
		return Blank(c, column, n)
	case !column.IsVector():
		panic(value.Errorf("attempt to replicate an object of type '%s'", column.Kind()))
	case IsPlain(column):
		return LikeColumn(vec.Recycle(column, n), column)
	}
	rows := value.Alloc[int](n)
	for i := range rows {
		rows[i] = i % height
	}
	return Take(c, column, rows)
}

// Stack returns columns end to end. Factors stay factors if all are, and otherwise give their
// labels; a blank part takes the type of the others.
func Stack(c *rt.Call, parts []value.Value) value.Value {
	if !slices.ContainsFunc(parts, value.Value.HasAttrs) {
		return vec.Concat(c, parts)
	}
	parts = slices.DeleteFunc(slices.Clone(parts), value.Value.IsNull)
	model := parts[max(0, slices.IndexFunc(parts, func(part value.Value) bool { return !IsBlank(part) }))]
	alike := true
	for i, part := range parts {
		if IsBlank(part) && (model.IsObject() || model.IsMatrix()) && !part.IsMatrix() {
			parts[i] = Blank(c, model, part.Len())
		}
		alike = alike && parts[i].IsFactor() == model.IsFactor()
	}
	switch {
	case !alike:
		return vec.Concat(c, value.Map(parts, Unfactor))
	case model.IsFactor():
		return JoinFactors(parts)
	case Is(model):
		return Renumber(c.Do("rbind", parts...))
	case model.IsMatrix():
		return c.Do("rbind", parts...)
	case slices.Equal(model.Class(), []string{"difftime"}):
		return c.DoWith("units<-", value.Of(c.Do("c", parts...)).With("value", model.Attr("units"))).WithoutAttrs("names")
	case !slices.ContainsFunc(parts, func(part value.Value) bool { return !part.Inherits("glue") }):
		return vec.Concat(c, parts).WithAttr("class", model.Attr("class"))
	case model.IsObject() && !model.Inherits("AsIs") && !model.Inherits("table"):
		return c.Do("c", parts...).WithoutAttrs("names")
	}
	return vec.Concat(c, parts)
}

// Unfactor returns the labels of a factor, and any other value as it is.
func Unfactor(column value.Value) value.Value {
	if column.IsFactor() {
		return vec.Labels(column)
	}
	return column
}

// StackByName returns the rows of several data frames, with NA where one lacks a column. Columns
// are joined by stack.
func StackByName(c *rt.Call, frames []value.Value, stack func(name string, parts []value.Value) value.Value) value.Items {
	var names []string
	parts := map[string][]value.Value{}
	for i, data := range frames {
		for j, name := range data.Names() {
			if parts[name] == nil {
				names, parts[name] = append(names, name), make([]value.Value, len(frames))
			}
			parts[name][i] = data.At(j)
		}
	}
	var columns value.Items
	for _, name := range names {
		for i, part := range parts[name] {
			if part.IsNull() {
				parts[name][i] = value.NewNA(value.Logical, Rows(frames[i]))
			}
		}
		c.Poll()
		columns.Add(name, stack(name, parts[name]))
	}
	return columns
}

// Complete reports for each of n rows whether it has no missing value in any of the columns.
func Complete(columns []value.Value, n int) []bool {
	complete := slices.Repeat([]bool{true}, n)
	for _, column := range columns {
		markMissing(complete, column)
	}
	return complete
}

func markMissing(complete []bool, column value.Value) {
	if Is(column) {
		for _, inner := range column.Elems() {
			markMissing(complete, inner)
		}
		return
	}
	if column.Inherits("POSIXlt") {
		column = column.At(0)
	}
	if column.IsAtomic() && !column.HasNA() {
		return
	}
	for start := 0; start < column.Len() && len(complete) > 0; start += len(complete) {
		switch column.Kind() {
		case value.Double:
			for i, x := range column.Floats()[start:][:len(complete)] {
				complete[i] = complete[i] && !math.IsNaN(x)
			}
		case value.Integer, value.Logical:
			for i, x := range column.Ints()[start:][:len(complete)] {
				complete[i] = complete[i] && x != value.NAInt
			}
		default:
			for i := range complete {
				complete[i] = complete[i] && !column.IsNAAt(start+i)
			}
		}
	}
}
