// Package matrix has matrices and arrays: building, reshaping, margins and linear algebra.
package matrix

import (
	"math"
	"slices"
	"strconv"

	rt "mlr/runtime"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// Module is this part of R's base package.
var Module = rt.Module{Package: "base", Builtins: [][]rt.Builtin{building, shapes, binding, margins, products, solving, spectral}}

var building = []rt.Builtin{
	{
		Name: "matrix", Formals: "data = NA, nrow = 1, ncol = 1, byrow = FALSE, dimnames = NULL", Flags: rt.Pure,
		Help: "Makes a matrix, filling it column by column.", Example: "matrix(1:6, nrow = 2)",
		Fn: newMatrix,
	},
	{
		Name: "array", Formals: "data = NA, dim = length(data), dimnames = NULL",
		Help: "Makes an array with any number of axes.", Example: "array(1:8, c(2, 2, 2))",
		Fn: newArray,
	},
	{
		Name: "as.matrix", Formals: "x, ...", Flags: rt.Generic | rt.Pure,
		Help: "Turns a vector or data frame into a matrix.", Example: "as.matrix(1:3)",
		Fn: func(c *rt.Call) value.Value {
			x := c.At(0)
			if x.IsMatrix() {
				return x
			}
			return plainData(x).WithDim(x.Len(), 1).WithDimNames(x.Names(), nil)
		},
	},
	{
		Name: "as.array", Formals: "x, ...", Flags: rt.Generic,
		Help: "Turns a vector into an array with one axis.", Example: "as.array(1:3)",
		Fn: func(c *rt.Call) value.Value {
			x := c.At(0)
			if x.Dim() != nil {
				return x
			}
			return x.WithoutAttrs("names").WithDim(x.Len()).WithDimNames(x.Names())
		},
	},
	{
		Name: "diag", Formals: "x = 1, nrow, ncol, names = TRUE", Flags: rt.Pure,
		Help: "Gives the diagonal of a matrix, or makes a diagonal matrix.", Example: "diag(3)",
		Fn: diagonal,
	},
	{
		Name: "diag<-", Formals: "x, value",
		Help: "Replaces the diagonal of a matrix.", Example: "m <- diag(2); diag(m) <- 3:4",
		Fn: func(c *rt.Call) value.Value {
			dim := dimOf(c, c.At(0))
			if len(dim) != 2 {
				panic(value.Errorf("only matrix diagonals can be replaced"))
			}
			n := min(dim[0], dim[1])
			if c.At(1).Len() != 1 && c.At(1).Len() != n {
				panic(value.Errorf("replacement diagonal has wrong length"))
			}
			return c.DoWith("[<-", value.Of(c.At(0), vec.Recycle(vec.Sequence(n), 2*n).WithDim(n, 2)).With("value", c.At(1)))
		},
	},
	{
		Name: "mat.or.vec", Formals: "nr, nc",
		Help: "Makes a matrix of zeros, or a vector if it would have one column.", Example: "mat.or.vec(2, 3)",
		Fn: func(c *rt.Call) value.Value {
			if c.Count("nc") == 1 {
				return value.New(value.Double, c.Count("nr"))
			}
			return c.Do("matrix", value.Float(0), c.Arg("nr"), c.Arg("nc"))
		},
	},
	cellGrid("row", "x, as.factor = FALSE", "Gives each cell's row number.", value.Integer,
		func(column []int32, _ int, _ bool) { vec.FillCycles(column, len(column), 1, 1) }),
	cellGrid("col", "x, as.factor = FALSE", "Gives each cell's column number.", value.Integer,
		func(column []int32, j int, _ bool) { fillWith(column, j+1) }),
	cellGrid("lower.tri", "x, diag = FALSE", "Tells which cells are below the diagonal.", value.Logical,
		func(column []int32, j int, diag bool) { fillWith(column[min(j+1-rmath.Bit(diag), len(column)):], 1) }),
	cellGrid("upper.tri", "x, diag = FALSE", "Tells which cells are above the diagonal.", value.Logical,
		func(column []int32, j int, diag bool) { fillWith(column[:min(j+rmath.Bit(diag), len(column))], 1) }),
	{
		Name: "slice.index", Formals: "x, MARGIN",
		Help: "Gives each cell's position along one axis.", Example: "slice.index(diag(2), 2)",
		Fn: func(c *rt.Call) value.Value {
			dim := shapeOf(c.At(0))
			margin := axesNamed(c.At(0).Bare().WithDim(dim...).WithAttr("dimnames", c.At(0).Attr("dimnames")), c.Arg("MARGIN"), "MARGIN")
			if len(margin)+len(otherAxes(len(dim), margin)) != len(dim) { // an axis is named twice
				panic(rt.Invalid("MARGIN"))
			}
			slice, out := vec.Sequence(cells(value.Map(margin, func(axis int) int { return dim[axis] }))), value.New(value.Integer, cells(dim))
			out.Put(permutedPositions(dim, append(margin, otherAxes(len(dim), margin)...)), slice)
			return out.WithDim(dim...)
		},
	},
}

// dimOf returns dim(x), methods included.
func dimOf(c *rt.Call, x value.Value) []int {
	if x.IsObject() {
		return value.Map(c.Do("dim", x).Ints(), func(n int32) int { return int(n) })
	}
	return x.Dim()
}

// shapeOf returns the extents of an array, or the length of a vector.
func shapeOf(x value.Value) []int {
	if dim := x.Dim(); dim != nil {
		return dim
	}
	return []int{x.Len()}
}

// cells returns the product of the extents, or a number too large to allocate.
func cells(dim []int) int {
	product := 1.0
	for _, extent := range dim {
		product *= float64(extent)
	}
	return int(min(product, 1<<60))
}

// unframed returns a data frame as a matrix, and anything else as it is.
func unframed(c *rt.Call, x value.Value) value.Value {
	if x.Inherits("data.frame") {
		return c.Do("as.matrix", x)
	}
	return x
}

// plainData returns the elements of x with no attributes, as as.vector does.
func plainData(x value.Value) value.Value {
	if !x.IsVector() {
		panic(value.Errorf("'data' must be of a vector type, was '%s'", x.Kind()))
	}
	if x.IsFactor() {
		return vec.Labels(x)
	}
	return x.Bare()
}

func extent(c *rt.Call, name string) int {
	if !c.Arg(name).IsNumber() || c.Arg(name).Len() == 0 {
		panic(value.Errorf("non-numeric matrix extent"))
	}
	n := c.Float(name)
	if n < 0 {
		panic(value.Errorf("invalid '%s' value (< 0)", name))
	} else if !(n <= value.MaxLength) {
		panic(value.Errorf("invalid '%s' value (too large or NA)", name))
	}
	return int(n)
}

func newMatrix(c *rt.Call) value.Value {
	data := c.At(0)
	if !data.IsVector() || data.IsFactor() {
		data = plainData(data)
	}
	n, rows, cols := data.Len(), extent(c, "nrow"), extent(c, "ncol")
	filling := func(other int) int { return int(math.Ceil(float64(n) / float64(max(other, 1)))) }
	if !c.Has("nrow") {
		rows = filling(cols)
	} else if !c.Has("ncol") {
		cols = filling(rows)
	}
	warnOfMisfit(c, n, rows, cols)
	out := data
	if size := cells([]int{rows, cols}); size == n && n >= rmath.LongSweep && data.IsAtomic() {
		out = data.Bare() // shares the storage until one of the two is changed
	} else {
		out = vec.Recycle(data, size)
	}
	if c.Bool("byrow") {
		out = transposed(out, cols, rows)
	}
	return vec.SetAttr(c, out.WithDim(rows, cols), "dimnames", c.Arg("dimnames"))
}

func warnOfMisfit(c *rt.Call, n, rows, cols int) {
	misfits := func(extent int) bool { return extent > 0 && n%extent != 0 && extent%n != 0 }
	switch size := rows * cols; {
	case n <= 1 || size > 0 && size%n == 0:
	case size == 0:
		c.Warn("non-empty data for zero-extent matrix")
	case misfits(rows):
		c.Warn("data length [%d] is not a sub-multiple or multiple of the number of rows [%d]", n, rows)
	case misfits(cols):
		c.Warn("data length [%d] is not a sub-multiple or multiple of the number of columns [%d]", n, cols)
	default:
		c.Warn("data length differs from size of matrix: [%d != %d x %d]", n, rows, cols)
	}
}

func newArray(c *rt.Call) value.Value {
	dim := vec.As(c, c.Arg("dim"), value.Integer)
	if dim.Len() == 0 {
		panic(value.Errorf("'dim' cannot be of length 0"))
	}
	if slices.Min(dim.Ints()) < 0 {
		panic(value.Errorf("negative length vectors are not allowed"))
	}
	out := vec.Recycle(plainData(c.At(0)), cells(value.Map(dim.Ints(), func(n int32) int { return int(n) })))
	return vec.SetAttr(c, out.WithAttr("dim", vec.KeepShape(dim.Slice(0, dim.Len()), dim)), "dimnames", c.Arg("dimnames"))
}

func diagonalPositions(rows, cols int) []int {
	return value.Map(vec.Positions(min(rows, cols)), func(i int) int { return i * (rows + 1) })
}

func diagonal(c *rt.Call) value.Value {
	x := c.At(0)
	if x.IsMatrix() {
		return extractDiagonal(c, x)
	}
	if len(x.Dim()) > 2 {
		panic(value.Errorf("'x' is an array, but not one-dimensional."))
	}
	rows := x.Len()
	if c.Has("nrow") {
		rows = extent(c, "nrow")
	} else if x.Len() == 1 && !c.Has("ncol") && c.Has("x") {
		rows, x = extent(c, "x"), value.Float(1)
	}
	cols := rows
	if c.Has("ncol") {
		cols = extent(c, "ncol")
	}
	if x.Kind() > value.Complex {
		x = vec.As(c, x, value.Double)
	}
	out := value.New(max(x.Kind(), value.Logical), cells([]int{rows, cols}))
	if x.Len() > 0 {
		out.Put(diagonalPositions(rows, cols), x)
	}
	return out.WithDim(rows, cols)
}

func extractDiagonal(c *rt.Call, x value.Value) value.Value {
	if c.Has("nrow") || c.Has("ncol") {
		panic(value.Errorf("'nrow' or 'ncol' cannot be specified when 'x' is a matrix"))
	}
	out, rows, cols := x.Take(diagonalPositions(x.Dim()[0], x.Dim()[1])), x.DimNames(0), x.DimNames(1)
	if n := out.Len(); rows != nil && cols != nil && slices.Equal(rows[:n], cols[:n]) && c.Bool("names") {
		return out.WithNames(slices.Clone(rows[:n]))
	}
	return out
}

func cellGrid(name, formals, help string, kind value.Kind, fillColumn func(column []int32, j int, diag bool)) rt.Builtin {
	b := rt.Builtin{Name: name, Formals: formals, Help: help, Example: name + "(diag(3))"}
	b.Fn = func(c *rt.Call) value.Value {
		dim := dimOf(c, c.At(0))
		if len(dim) != 2 && kind == value.Integer {
			panic(value.Errorf("a matrix-like object is required as argument to '%s'", name))
		} else if len(dim) != 2 {
			dim = []int{c.At(0).Len(), 1}
		}
		out, diag := value.New(kind, cells(dim)), kind == value.Logical && c.Bool("diag")
		for j := range dim[1] {
			column := out.Ints()[j*dim[0]:][:dim[0]]
			fillColumn(column, j, diag)
		}
		if kind == value.Integer && c.Has("as.factor") && c.Bool("as.factor") {
			labels := c.Do(name+"names", c.At(0), value.False, value.Str(""))
			out = c.DoWith("factor", value.Of(out).With("labels", labels))
		}
		return out.WithDim(dim...)
	}
	return b
}

func numbered(prefix string, n int) []string {
	return value.Map(vec.Positions(n), func(i int) string { return prefix + strconv.Itoa(i+1) })
}

func fillWith(cells []int32, n int) { vec.FillCycles(cells, 1, 16, int32(n)) }
