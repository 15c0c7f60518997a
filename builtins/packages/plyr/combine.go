package plyr

import (
	"slices"
	"strconv"

	"mlr/builtins/base/factors"
	"mlr/builtins/base/tables"
	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/group"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

func (p pieces) list(c *rt.Call) value.Value {
	out := value.ListOf(slices.Clone(p.parts)...)
	if p.origin != "" {
		out = out.WithAttr("split_type", value.Str(p.origin)).WithAttr("split_labels", frame.New(p.labels))
	}
	if c.HasFormal(".dims") && c.Bool(".dims") {
		return tables.Shape(out, p.labels)
	}
	return out.WithNames(p.names)
}

// frameLabels returns the labels as the argument .id asks.
func (p pieces) frameLabels(c *rt.Call) value.Items {
	labels := p.labels
	if labels.Len() == 0 && p.names != nil {
		labels = value.Named(".id", value.Strs(p.names...))
	}
	switch {
	case !c.HasFormal(".id") || !c.Has(".id") || labels.Len() == 0:
	case c.Arg(".id").IsNull():
		return value.Items{}
	case c.Arg(".id").Kind() == value.Character && c.Arg(".id").Len() == labels.Len():
		if labels.Names = c.Strings(".id"); p.labels.Len() == 0 {
			labels.Values[0] = c.Do("factor", labels.Values[0], c.Do("unique", labels.Values[0]))
		}
	}
	return labels
}

func (p pieces) frame(c *rt.Call) value.Value {
	var results []value.Value
	var sources []int
	for i, part := range p.parts {
		height := 1
		if part.IsNull() {
			continue
		} else if frame.Is(part) || part.IsMatrix() {
			height = frame.Height(part)
		}
		results, sources = append(results, part), append(sources, slices.Repeat([]int{i}, height)...)
	}
	if len(results) == 0 {
		return frame.New(value.Items{})
	}
	columns := stackResults(c, results)
	return frame.New(frame.TakeColumns(c, p.frameLabels(c).Without(columns.Names...), sources).Join(columns))
}

func stackResults(c *rt.Call, results []value.Value) value.Items {
	all := func(test func(value.Value) bool) bool {
		return !slices.ContainsFunc(results, func(result value.Value) bool { return !test(result) })
	}
	first := results[0]
	switch {
	case all(frame.Is):
		return fill(c, results)
	case all(value.Value.IsMatrix):
		return fill(c, value.Map(results, func(matrix value.Value) value.Value {
			columns := c.Do("as.data.frame.matrix", matrix)
			if matrix.DimNames(1) == nil {
				return columns.WithNames(vec.Strings(c, vec.Sequence(columns.Len())))
			}
			return columns
		}))
	case !all(value.Value.IsAtomic):
		panic(value.Errorf("Results must be all atomic, or all data frames"))
	case !all(func(result value.Value) bool { return result.Len() == first.Len() }):
		panic(value.Errorf("Results do not have equal lengths"))
	}
	var columns value.Items
	for j := range first.Len() {
		name := value.Items{Names: first.Names()}.Name(j)
		if name == "" {
			name = "V" + strconv.Itoa(j+1)
		}
		columns.Add(name, frame.Stack(c, value.Map(results, func(result value.Value) value.Value {
			if frame.IsPlain(result) {
				return frame.LikeColumn(result.At(j), result)
			}
			return result.At(j)
		})))
	}
	return columns
}

// fill stacks data frames, with NA where one lacks a column.
func fill(c *rt.Call, tables []value.Value) value.Items {
	return frame.StackByName(c, tables, func(_ string, parts []value.Value) value.Value { return frame.Stack(c, parts) })
}

// array returns the results with an axis for each label, followed by their own axes.
func (p pieces) array(c *rt.Call) value.Value {
	if len(p.parts) == 0 {
		return value.New(value.Logical, 0)
	}
	axes, first := p.axes(c), p.parts[0]
	if slices.ContainsFunc(p.parts, func(part value.Value) bool { return part.Len() != first.Len() }) {
		panic(value.Errorf("Results must have the same dimensions."))
	}
	cells, flat := group.Cells(axes.Values...), vec.Concat(c, p.parts)
	sources := slices.Repeat([]int{-1}, cells.Count*first.Len())
	for i, cell := range cells.IDs {
		for k := 0; k < first.Len() && cell != group.None; k++ {
			sources[int(cell)+k*cells.Count] = i*first.Len() + k
		}
	}
	dim, labels := value.Map(axes.Values, func(f value.Value) int { return len(frame.Levels(f)) }), value.Map(axes.Values, frame.Levels)
	if p.labels.Len() == 0 {
		labels[0] = nil
	}
	titles := slices.Clone(axes.Names)
	if first.Dim() == nil {
		first = first.Bare().WithDim(first.Len()).WithDimNames(first.Names())
	}
	for axis, extent := range first.Dim() {
		own := first.DimNames(axis)
		if own == nil {
			own = vec.Strings(c, vec.Sequence(extent))
		}
		dim, labels = append(dim, extent), append(labels, own)
		titles = append(titles, first.Attr("dimnames").Items().Name(axis))
	}
	out := flat.Take(sources).WithDim(dim...).WithDimNames(labels...)
	if p.labels.Len() > 0 {
		out = out.WithAttr("dimnames", out.Attr("dimnames").WithNames(titles))
	}
	switch {
	case c.Name() == "daply" && !c.Bool(".drop_o"), c.Name() != "daply" && !c.Bool(".drop"):
		return out
	case out.Len() == 1:
		return out.Bare()
	}
	return vec.Drop(out)
}

// axes returns the labels as factors, or the number of each piece if there are none.
func (p pieces) axes(c *rt.Call) value.Items {
	if p.labels.Len() == 0 {
		return value.Named("X1", frame.AsFactor(c, vec.Sequence(len(p.parts))))
	}
	return value.Items{Names: value.Map(vec.Positions(p.labels.Len()), p.labels.Name), Values: value.Map(p.labels.Values, func(label value.Value) value.Value {
		return factors.AddNA(frame.AsFactor(c, label), true)
	})}
}
