package vec

import (
	"slices"
	"strings"

	"mlr/runtime/format"
	"mlr/runtime/value"
)

func notSubsettable(x value.Value) *value.Fault {
	if x.IsFunction() {
		return value.Errorf("object of type 'closure' is not subsettable").
			WithHint("this is a function, not data: call it with ( ), or check that your own variable of this name exists")
	}
	return value.Errorf("object of type '%s' is not subsettable", x.Kind())
}

// Indexable returns x as a vector: a call is indexed as the list of its parts.
func Indexable(x value.Value) value.Value {
	switch {
	case x.Kind() == value.Language:
		return x.Call().Items().List()
	case !x.IsVector() && !x.IsNull():
		panic(notSubsettable(x))
	}
	return x
}

// AsCall returns the call whose function and arguments are the elements of a list.
func AsCall(list value.Value) value.Value {
	if list.Len() == 0 {
		return value.Null
	}
	args := value.Items{Values: list.Elems()[1:]}
	if names := list.Names(); names != nil {
		args.Names = names[1:]
	}
	return value.NewCall(list.At(0), args)
}

// Subset returns x[indices]. An empty subscript is value.Missing.
func Subset(x value.Value, indices []value.Value, drop bool) value.Value {
	return SubsetIn(x, indices, drop, value.NewUnset)
}

// SubsetIn is Subset with its own source of vectors for the blocks of a matrix.
func SubsetIn(x value.Value, indices []value.Value, drop bool, allocate func(value.Kind, int) value.Value) value.Value {
	if b := new(value.Block); len(indices) == 2 && blockOf(b, x, indices) {
		return subsetBlock(x, b, drop, allocate)
	}
	if s, ok := slabOf(x, indices); ok && drop {
		return s.take(x)
	}
	switch {
	case x.Kind() == value.Language:
		return AsCall(Subset(Indexable(x), indices, drop))
	case Indexable(x).IsNull() || len(indices) == 0 || len(indices) == 1 && indices[0].IsMissing():
		return x
	case len(indices) == 1:
		if i := ScalarPosition(indices[0]); i >= 0 && i < x.Len() && x.IsAtomic() && !x.HasAttrs() {
			return x.At(i) // as in sapply(pieces, `[`, 1)
		}
		return keepFactor(subsetFlat(x, indices[0], drop), x).Unbox()
	case len(indices) != x.Attr("dim").Len():
		panic(value.Errorf("incorrect number of dimensions"))
	}
	out := SubsetArray(x, resolveAxes(x, x.Dim(), indices))
	if drop {
		out = Drop(out)
	}
	return keepFactor(out, x).Unbox()
}

// ScalarPosition returns the 0-based position that an unboxed positive number picks, or -1.
func ScalarPosition(index value.Value) int {
	if i, ok := index.UnboxedInt(); ok {
		return max(int(i)-1, -1)
	}
	if x, ok := index.UnboxedFloat(); ok && x >= 1 && x <= value.MaxLength {
		return int(x) - 1
	}
	return -1
}

func keepFactor(out, x value.Value) value.Value {
	if !x.IsFactor() {
		return out
	}
	return out.WithAttr("levels", x.Attr("levels")).WithAttr("class", x.Attr("class"))
}

func subsetFlat(x, index value.Value, drop bool) value.Value {
	if out, ok := subsetPlain(x, index); ok {
		return out
	}
	positions := resolveFlat(x, index)
	if x.Attr("dim").Len() == 1 && (len(positions) > 1 || !drop) {
		return SubsetArray(x, [][]int{positions})
	}
	return Select(x, positions)
}

// subsetPlain picks from an atomic vector without names, if that needs no list of positions.
func subsetPlain(x, index value.Value) (out value.Value, ok bool) {
	if !x.IsAtomic() || x.HasAttrs() && (!x.Attr("names").IsNull() || x.Attr("dim").Len() == 1 || index.Kind() != value.Logical && index.IsMatrix()) {
		return out, false
	}
	n := x.Len()
	if i, ok := index.UnboxedNumber(); ok && i <= -1 && -i <= float64(n) {
		out, skipped := value.NewUnset(x.Kind(), n-1), int(-i)
		out.CopyFrom(0, x, 0, skipped-1)
		out.CopyFrom(skipped-1, x, skipped, n-skipped)
		return out, true
	}
	if start, ok := runWithin(index, n); ok {
		return x.Slice(start, start+index.Len()), true
	}
	switch {
	case index.Kind() == value.Logical && index.Len() == n:
		return x.TakeWhere(index.Ints())
	case index.Kind() == value.Integer && arePositive(index.Ints()):
		return x.TakeNumbered(index.Ints()), true
	case index.Kind() == value.Integer && index.FloatAt(0) < 0:
		return x.TakeWhere(allBut(index.Ints(), n))
	case index.Kind() == value.Double && index.Len() > 1 && index.FloatAt(0) <= -1 && value.IsFinite(index.FloatAt(0)):
		return x.TakeWhere(allBut(value.Map(index.Floats(), wholeSubscript), n))
	}
	return out, false
}

func arePositive(numbers []int32) bool {
	signs := int32(0)
	for _, n := range numbers {
		signs |= n | (n - 1)
	}
	return signs >= 0
}

// Select returns the elements of x at 0-based positions, with their names.
func Select(x value.Value, positions []int) value.Value {
	out := x.Take(positions)
	if out.Kind() == value.Pairlist {
		out = out.Relabel(value.List)
	}
	return out.WithAttr("names", x.NamesValue().Take(positions))
}

// SubsetArray returns the block of an array at the given positions along each axis.
func SubsetArray(x value.Value, axes [][]int) value.Value {
	extents := value.Map(axes, func(positions []int) int { return len(positions) })
	starts := GridPositions(x.Dim(), append([][]int{{0}}, axes[1:]...))
	out := x.TakeGrid(axes[0], starts).WithDim(extents...)
	dimnames := x.Attr("dimnames")
	if dimnames.IsNull() {
		return out
	}
	kept := make([]value.Value, len(axes))
	for axis, positions := range axes {
		if len(positions) > 0 {
			kept[axis] = dimnames.At(axis).Take(positions)
		}
	}
	return out.WithAttr("dimnames", value.ListOf(kept...).WithAttrsOf(dimnames))
}

// Drop removes the axes of extent one from an array.
func Drop(x value.Value) value.Value {
	dim, dimnames := x.Dim(), x.Attr("dimnames")
	var kept []int
	for axis, extent := range dim {
		if extent != 1 {
			kept = append(kept, axis)
		}
	}
	switch {
	case len(kept) == len(dim):
		return x
	case len(kept) <= 1:
		return x.WithoutAttrs("dim", "dimnames").WithAttr("names", survivingNames(dimnames, kept))
	}
	if dimnames = Select(dimnames, kept); !slices.ContainsFunc(dimnames.Elems(), value.Value.IsVector) {
		dimnames = value.Null
	}
	return x.WithAttr("dim", x.Attr("dim").Take(kept)).WithAttr("dimnames", dimnames)
}

// survivingNames returns the names of an array reduced to a vector. A single cell keeps a name
// only if just one axis has any.
func survivingNames(dimnames value.Value, kept []int) value.Value {
	if len(kept) == 1 && !dimnames.IsNull() {
		return dimnames.At(kept[0])
	}
	if named := slices.DeleteFunc(slices.Clone(dimnames.Elems()), value.Value.IsNull); len(named) == 1 {
		return named[0]
	}
	return value.Null
}

// Extract returns x[[indices]].
func Extract(x value.Value, indices []value.Value, exact bool) value.Value {
	switch x = Indexable(x); {
	case x.IsNull():
		return x
	case len(indices) == 1 && indices[0].Len() > 1 && indices[0].IsAtomic() && x.IsList():
		return extractNested(x, indices[0], exact)
	case len(indices) == 1:
		return extractOne(x, indices[0], exact)
	case len(indices) != x.Attr("dim").Len() || len(indices) == 0:
		panic(value.Errorf("incorrect number of subscripts"))
	}
	return keepFactor(x.At(resolveCell(x, indices)), x)
}

func extractOne(x, index value.Value, exact bool) value.Value {
	switch p := resolveOne(index, x.Len(), x.Names(), exact); {
	case p < 0 && x.IsList():
		return value.Null
	case p < 0 || p >= x.Len():
		panic(OutOfBounds())
	default:
		return keepFactor(x.At(p), x)
	}
}

func extractNested(x, path value.Value, exact bool) value.Value {
	for level := range path.Len() {
		if level < path.Len()-1 && !x.IsList() && x.Kind() != value.Language {
			panic(value.Errorf("recursive indexing failed at level %d\n", level))
		}
		if x = Extract(x, []value.Value{path.At(level)}, exact); x.IsNull() && level < path.Len()-1 {
			panic(value.Errorf("no such index at level %d", level+1))
		}
	}
	return x
}

// Dollar returns x$name.
func Dollar(x value.Value, name string) value.Value {
	if x.IsAtomic() {
		panic(value.Errorf("$ operator is invalid for atomic vectors"))
	}
	x = Indexable(x)
	if p := PartialMatch(name, x.Names()); p >= 0 {
		return x.At(p)
	}
	return value.Null
}

// Shape describes the extents of v for a hint, as "3 x 2".
func Shape(v value.Value) string {
	if dim := v.Attr("dim"); !dim.IsNull() {
		return strings.Join(value.Map(dim.Ints(), format.Int), " x ")
	}
	return "a vector of length " + format.Int(int32(v.Len()))
}
