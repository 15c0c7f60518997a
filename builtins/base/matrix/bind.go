package matrix

import (
	"slices"

	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var binding = []rt.Builtin{
	{
		Name: "cbind", Formals: "..., deparse.level = 1", Flags: rt.Pure,
		Help: "Joins vectors, matrices or data frames side by side.", Example: "cbind(a = 1:2, b = 3:4)",
		Fn: func(c *rt.Call) value.Value { return bind(c, 1) },
	},
	{
		Name: "rbind", Formals: "..., deparse.level = 1", Flags: rt.Pure,
		Help: "Stacks vectors, matrices or data frames as rows.", Example: "rbind(a = 1:2, b = 3:4)",
		Fn: func(c *rt.Call) value.Value { return bind(c, 0) },
	},
}

var axisWords = [...]string{"rows", "columns"}

// binder joins parts along one axis. Each part must have the same breadth across the other.
type binder struct {
	*rt.Call
	parts          []value.Value
	along, across  int
	breadth, total int
}

func bind(c *rt.Call, along int) value.Value {
	b := binder{Call: c, parts: c.Dots().Values, along: along, across: 1 - along}
	for _, part := range b.parts {
		if method := c.FindMethod(c.Name(), part.Attr("class").Strings()); !method.IsNull() {
			return c.Forward(method)
		}
	}
	kind := vec.CommonKind(b.parts)
	if kind == value.Nil {
		return value.Null
	}
	b.measure()
	dim := make([]int, 2)
	dim[b.along], dim[b.across] = b.total, b.breadth
	out, at := value.NewUnset(kind, cells(dim)), 0
	for i, part := range b.parts {
		if count := b.count(part); count > 0 {
			b.place(out, b.fitted(i, vec.As(c, part, kind)), at, count)
			at += count
		}
	}
	if b.breadth == 0 && b.partNames() == nil {
		return out.WithDim(dim...).WithAttr("dimnames", value.New(value.List, 2))
	}
	dimnames := make([][]string, 2)
	dimnames[b.along], dimnames[b.across] = b.partNames(), b.sharedNames()
	return out.WithDim(dim...).WithDimNames(dimnames...)
}

// count returns how many rows or columns a part brings. An empty vector counts only if all are.
func (b *binder) count(part value.Value) int {
	if dim := part.Attr("dim"); dim.Len() == 2 {
		return int(dim.IntAt(b.along))
	}
	return int(value.BoolToInt(part.Len() > 0 || b.breadth == 0))
}

func (b *binder) measure() {
	fixed := false
	for i, part := range b.parts {
		switch {
		case part.IsMatrix() && fixed && part.Dim()[b.across] != b.breadth:
			panic(value.Errorf("number of %s of matrices must match (see arg %d)", axisWords[b.across], i+1))
		case part.IsMatrix():
			b.breadth, fixed = part.Dim()[b.across], true
		case !fixed && part.IsVector():
			b.breadth = max(b.breadth, part.Len())
		case !fixed && !part.IsNull():
			b.breadth = max(b.breadth, 1)
		}
	}
	for _, part := range b.parts {
		b.total += b.count(part)
	}
}

// fitted recycles a vector to the common breadth.
func (b *binder) fitted(i int, part value.Value) value.Value {
	if part.IsMatrix() || part.Len() == b.breadth {
		return part
	}
	if part.Len() > b.breadth || b.breadth%part.Len() != 0 {
		b.Warn("number of %s of result is not a multiple of vector length (arg %d)", axisWords[b.across], i+1)
	}
	return vec.Recycle(part, b.breadth)
}

func (b *binder) place(out, part value.Value, at, count int) {
	if b.along == 1 {
		out.CopyFrom(at*b.breadth, part, 0, count*b.breadth)
		return
	}
	if part = part.Box(); part.HasBlocks() && part.Len() > 0 {
		out.PutBlock(&value.Block{Rows: value.Axis{Start: at, Len: count}, Cols: value.Axis{Len: b.breadth}, Height: b.total}, part)
		return
	}
	for j := range b.breadth {
		out.CopyFrom(at+j*b.total, part, j*count, count)
	}
}

// sharedNames returns the names across, from the first matrix or full-length vector that has any.
func (b *binder) sharedNames() []string {
	for _, part := range b.parts {
		if part.IsMatrix() && part.DimNames(b.across) != nil {
			return part.DimNames(b.across)
		}
		if names := part.NamesValue(); !part.IsMatrix() && names.Len() == b.breadth && b.breadth > 0 {
			return names.Strings()
		}
	}
	return nil
}

func (b *binder) partNames() []string {
	var names []string
	exprs, level, at := b.DotExprs(), b.Int("deparse.level"), 0
	for i, part := range b.parts {
		own := []string{exprs.Name(i)}
		switch expr := exprs.Values[i]; {
		case part.IsMatrix():
			own = part.DimNames(b.along)
		case b.count(part) == 0:
			own = nil
		case own[0] == "" && (level == 2 || level == 1 && expr.Kind() == value.Symbol):
			own[0] = rt.Label(expr)
		}
		if slices.ContainsFunc(own, func(name string) bool { return name != "" }) || part.IsMatrix() && own != nil {
			if names == nil {
				names = make([]string, b.total)
			}
			copy(names[at:], own)
		}
		at += b.count(part)
	}
	return names
}
