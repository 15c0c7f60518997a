package vec

import (
	"slices"

	"mlr/runtime/value"
)

// Matrices are indexed in every inner loop, so the usual subscripts have a path that makes no list
// of cells. It declines whatever could be an error or give NA.

// blockOf finds the cells of x[i, j].
func blockOf(b *value.Block, x value.Value, indices []value.Value) bool {
	dim := x.Attr("dim")
	if len(indices) != 2 || dim.Len() != 2 || !x.HasBlocks() || x.IsObject() {
		return false
	}
	extents := value.Data[int32](dim)
	b.Height = int(extents[0])
	return axisOf(&b.Rows, x, 0, b.Height, indices[0]) && axisOf(&b.Cols, x, 1, int(extents[1]), indices[1]) && b.Len() > 0
}

func axisOf(a *value.Axis, x value.Value, which, extent int, index value.Value) bool {
	a.Len = 1
	switch {
	case index.IsUnboxed() && ScalarPosition(index) >= 0:
		a.Start = ScalarPosition(index)
	case index.IsMissing():
		a.Len = extent
	case isLoneString(index):
		a.Start = NamedPosition(x.DimNames(which), index.Strings()[0])
	case index.Kind() == value.Integer && isRun(index.Ints()):
		a.Start, a.Len = int(index.IntAt(0))-1, index.Len()
	default:
		a.Positions = resolveAxisOf(x, which, index, extent)
		a.Len = len(a.Positions)
		return !slices.Contains(a.Positions, NAPosition)
	}
	return a.Start >= 0 && a.Start+a.Len <= extent
}

// NamedPosition returns the position of a name, or NAPosition. Empty and missing names match nothing.
func NamedPosition(names []string, name string) int {
	if name == "" || name == value.NAString {
		return NAPosition
	}
	return slices.Index(names, name)
}

// CellKeepsName reports whether one cell of an array has a name, as it does if just one axis has any.
func CellKeepsName(x value.Value) bool {
	named := 0
	for _, names := range x.Attr("dimnames").Elems() {
		named += int(value.BoolToInt(!names.IsNull()))
	}
	return named == 1
}

// subsetBlock returns those cells with their names. allocate gives the vector to fill.
func subsetBlock(x value.Value, b *value.Block, drop bool, allocate func(value.Kind, int) value.Value) value.Value {
	dimnames := x.Attr("dimnames")
	if drop && b.Len() == 1 && !CellKeepsName(x) {
		return x.At(b.Rows.At(0) + b.Cols.At(0)*b.Height)
	}
	out := allocate(x.Kind(), b.Len())
	x.TakeBlock(b, out)
	isLine := drop && (b.Rows.Len == 1 || b.Cols.Len == 1)
	switch {
	case isLine && dimnames.IsNull():
		return out
	case isLine && b.Cols.Len == 1 && (b.Rows.Len > 1 || dimnames.At(1).IsNull()):
		return out.WithAttr("names", namesAlong(dimnames.At(0), &b.Rows))
	case isLine:
		return out.WithAttr("names", namesAlong(dimnames.At(1), &b.Cols))
	}
	if out = out.WithDim(b.Rows.Len, b.Cols.Len); dimnames.IsNull() {
		return out
	}
	return out.WithAttr("dimnames", value.ListOf(namesAlong(dimnames.At(0), &b.Rows), namesAlong(dimnames.At(1), &b.Cols)).WithAttrsOf(dimnames))
}

func namesAlong(names value.Value, a *value.Axis) value.Value {
	switch {
	case a.Positions != nil:
		return names.Take(a.Positions)
	case a.Len == names.Len() && !names.HasAttrs():
		return names
	}
	return names.Slice(a.Start, a.Start+a.Len)
}
