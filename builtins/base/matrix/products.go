package matrix

import (
	"slices"

	"mlr/builtins/internal/linalg"
	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var products = []rt.Builtin{
	{
		Name: "%*%", Formals: "x, y", Flags: rt.Primitive | rt.Generic | rt.Pure,
		Help: "Multiplies matrices.", Example: "matrix(1:4, 2) %*% c(1, 1)",
		Fn:   func(c *rt.Call) value.Value { return matrixProduct(c, c.At(0), c.At(1), 1, 0, linalg.Multiply) },
		Rows: linalg.CombineColumns, Quick: tinyProduct,
	},
	{
		Name: "crossprod", Formals: "x, y = NULL, ...", Flags: rt.Primitive | rt.Pure,
		Help: "Gives t(x) %*% y.", Example: "crossprod(matrix(1:4, 2))",
		Fn: func(c *rt.Call) value.Value {
			return matrixProduct(c, c.At(0), secondFactor(c), 0, 0, linalg.CrossProduct)
		},
	},
	{
		Name: "tcrossprod", Formals: "x, y = NULL, ...", Flags: rt.Primitive | rt.Pure,
		Help: "Gives x %*% t(y).", Example: "tcrossprod(1:2)",
		Fn: func(c *rt.Call) value.Value {
			return matrixProduct(c, c.At(0), secondFactor(c), 1, 1, linalg.TCrossProduct)
		},
	},
	{
		Name: "outer", Formals: `X, Y, FUN = "*", ...`,
		Help: "Applies a function to every pair of elements.", Example: "outer(1:3, 1:3)",
		Fn: func(c *rt.Call) value.Value {
			if !c.Has("FUN") {
				c.RefuseNamedDots()
			}
			return outer(c, c.At(0), c.At(1), c.Function("FUN"))
		},
	},
	{
		Name: "%o%", Formals: "X, Y",
		Help: "Multiplies every pair of elements.", Example: "1:2 %o% 1:3",
		Fn: func(c *rt.Call) value.Value { return c.Do("outer", c.At(0), c.At(1)) },
	},
	{
		Name: "kronecker", Formals: `X, Y, FUN = "*", make.dimnames = FALSE, ...`,
		Help: "Gives the Kronecker product.", Example: "kronecker(diag(2), matrix(1, 2, 2))",
		Fn: kronecker,
	},
	{
		Name: "%x%", Formals: "X, Y",
		Help: "Gives the Kronecker product.", Example: "diag(2) %x% matrix(1, 2, 2)",
		Fn: func(c *rt.Call) value.Value { return c.Do("kronecker", c.At(0), c.At(1)) },
	},
}

func secondFactor(c *rt.Call) value.Value {
	if c.At(1).IsNull() {
		return c.At(0)
	}
	return c.At(1)
}

// shapesToTry returns a matrix's extents, or a vector's as a column and then as a row.
func shapesToTry(x value.Value) [2][2]int {
	if dim := x.Attr("dim"); dim.Len() == 2 {
		shape := [2]int{int(dim.IntAt(0)), int(dim.IntAt(1))}
		return [2][2]int{shape, shape}
	}
	return [2][2]int{{x.Len(), 1}, {1, x.Len()}}
}

// conform finds the shapes in which axis xInner of x meets axis yInner of y.
func conform(x, y value.Value, xInner, yInner int) (xShape, yShape [2]int) {
	xShapes := shapesToTry(x)
	isInnerOnly := yInner == 0 && !x.IsMatrix() && !y.IsMatrix() && x.Len() > 1 // only tcrossprod makes an outer product of two vectors
	if xInner != yInner || xInner == 1 && y.IsMatrix() {
		xShapes[0], xShapes[1] = xShapes[1], xShapes[0]
	}
	for _, xShape = range xShapes {
		for _, yShape = range shapesToTry(y) {
			if xShape[xInner] == yShape[yInner] && (xShape[xInner] != 1 || !isInnerOnly) {
				return xShape, yShape
			}
		}
	}
	panic(value.Errorf("non-conformable arguments").WithHint("the left side is %s and the right side is %s", vec.Shape(x), vec.Shape(y)))
}

func matrixProduct(c *rt.Call, x, y value.Value, xInner, yInner int, multiply func(a, b linalg.Matrix) linalg.Matrix) value.Value {
	for _, factor := range [...]value.Value{x, y} {
		if !factor.IsNumber() && factor.Kind() != value.Complex || factor.IsFactor() {
			panic(value.Errorf("requires numeric/complex matrix/vector arguments"))
		}
	}
	xShape, yShape := conform(x, y, xInner, yInner)
	shaped := func(v []float64, shape [2]int) linalg.Matrix {
		return linalg.Matrix{Rows: shape[0], Cols: shape[1], Data: v}
	}
	product := func(a, b []float64) linalg.Matrix {
		return awaitProduct(c, multiply, shaped(a, xShape), shaped(b, yShape), yShape[1-yInner])
	}
	var out value.Value
	if max(x.Kind(), y.Kind()) == value.Complex {
		out = complexProduct(x.Complexes(), y.Complexes(), product).WithDim(xShape[1-xInner], yShape[1-yInner])
	} else {
		out = product(x.Floats(), y.Floats()).Value(nil, nil)
	}
	if x.Attr("dimnames").IsNull() && y.Attr("dimnames").IsNull() {
		return out
	}
	return withAxes(out, joinAxes(axisOf(x, xShape, 1-xInner), axisOf(y, yShape, 1-yInner)))
}

// tinyProduct is a row or a matrix times a matrix, without names, where setting up is most of the work.
func tinyProduct(in *rt.Interp, args []value.Value) (value.Value, bool) {
	isTiny := func(v value.Value) bool {
		return v.Kind() == value.Double && v.Len() > 1 && v.Len() <= 64 && (!v.HasAttrs() || len(v.Attrs()) == 1 && v.IsMatrix())
	}
	if len(args) != 2 || !isTiny(args[0]) || !isTiny(args[1]) || !args[0].HasAttrs() && !args[1].HasAttrs() {
		return value.Null, false
	}
	a, b := linalg.Of(args[0]), linalg.Of(args[1])
	if !args[0].HasAttrs() {
		a.Rows, a.Cols = 1, a.Rows
	}
	if a.Cols != b.Rows {
		return value.Null, false
	}
	out := in.NewUnset(value.Double, a.Rows*b.Cols)
	clear(out.Floats())
	linalg.AddSmallProduct(out.Floats(), &a, &b)
	return out.WithDim(a.Rows, b.Cols), true
}

// awaitProduct multiplies a by a matrix that gives the result this many columns.
func awaitProduct(c *rt.Call, multiply func(a, b linalg.Matrix) linalg.Matrix, a, b linalg.Matrix, cols int) linalg.Matrix {
	if len(a.Data)*cols < 1<<16 { // spares a small one the allocations of Await
		return multiply(a, b)
	}
	result := new(linalg.Matrix)
	c.Await(float64(len(a.Data))*float64(cols), func() { *result = multiply(a, b) })
	return *result
}

// axisOf returns the names along one axis of x, taken as a matrix of this shape, with that axis's label.
func axisOf(x value.Value, shape [2]int, axis int) value.Items {
	dimnames := x.Attr("dimnames")
	if dimnames.Len() == 1 && shape[axis] == x.Len() && (x.Len() > 1 || axis == 0) {
		axis = 0
	} else if dimnames.Len() != 2 {
		return value.Of(value.Null)
	}
	return vec.Select(dimnames, []int{axis}).Items()
}

// joinAxes joins two lists of dimnames. If either has labels, even empty ones, the result has.
func joinAxes(first, second value.Items) value.Items {
	axes := first.Join(second)
	if axes.Names == nil && (first.Names != nil || second.Names != nil) {
		axes.Names = make([]string, axes.Len())
	}
	return axes
}

func withAxes(out value.Value, axes value.Items) value.Value {
	if slices.ContainsFunc(axes.Values, value.Value.IsVector) {
		return out.WithAttr("dimnames", axes.List())
	}
	return out
}

func complexProduct(x, y []complex128, product func(a, b []float64) linalg.Matrix) value.Value {
	re := func(z []complex128) []float64 { return value.Map(z, func(v complex128) float64 { return real(v) }) }
	im := func(z []complex128) []float64 { return value.Map(z, func(v complex128) float64 { return imag(v) }) }
	rr, ii, ri, ir := product(re(x), re(y)).Data, product(im(x), im(y)).Data, product(re(x), im(y)).Data, product(im(x), re(y)).Data
	return value.Complexes(value.Map(vec.Positions(len(rr)), func(i int) complex128 { return complex(rr[i]-ii[i], ri[i]+ir[i]) }))
}

// allAxes returns the dimnames of an array, or a vector's names as its one axis.
func allAxes(x value.Value) value.Items {
	if dimnames := x.Attr("dimnames"); !dimnames.IsNull() {
		return dimnames.Items()
	}
	if x.Dim() == nil {
		return value.Of(x.NamesValue())
	}
	return value.Of(make([]value.Value, len(x.Dim()))...)
}

func outer(c *rt.Call, x, y, fun value.Value) value.Value {
	x, y = unframed(c, x), unframed(c, y)
	dim := slices.Concat(shapeOf(x), shapeOf(y))
	var out value.Value
	if rt.NameOf(c.Arg("FUN")) == "*" {
		if x.IsFactor() || y.IsFactor() {
			panic(value.Errorf("requires numeric/complex matrix/vector arguments"))
		}
		out = matrixProduct(c, x.Bare(), y.Bare(), 1, 1, linalg.TCrossProduct)
	} else {
		left := c.DoWith("rep", value.Of(x).With("length.out", value.Int(cells(dim))))
		out = c.Callback(fun, "FUN(X, Y, ...)").Call(left, c.DoWith("rep", value.Of(y).With("each", value.Int(x.Len()))))
	}
	out = vec.SetAttr(c, out.WithoutAttrs("names"), "dim", value.FromInts(dim, 0))
	return withAxes(out, allAxes(x).Join(allAxes(y)))
}

func kronecker(c *rt.Call) value.Value {
	x, y := unframed(c, c.At(0)), unframed(c, c.At(1))
	rank := max(len(shapeOf(x)), len(shapeOf(y)))
	padded := func(v value.Value) value.Value {
		return v.Bare().WithDim(append(shapeOf(v), slices.Repeat([]int{1}, rank)...)[:rank]...)
	}
	pairs := outer(c, padded(x), padded(y), c.Function("FUN"))
	var order, dim []int
	for axis := range rank {
		order, dim = append(order, rank+axis, axis), append(dim, pairs.Dim()[axis]*pairs.Dim()[rank+axis])
	}
	out := permuted(pairs, order).WithDim(dim...)
	if !c.Bool("make.dimnames") {
		return out
	}
	return out.WithDimNames(value.Map(vec.Positions(rank), func(axis int) []string {
		return pairedNames(axisNames(x, axis, pairs.Dim()[axis]), axisNames(y, axis, pairs.Dim()[rank+axis]))
	})...)
}

// axisNames returns the names along an axis of length n, which are empty if it has none.
func axisNames(x value.Value, axis, n int) []string {
	if axis < len(x.Dim()) && x.DimNames(axis) != nil {
		return x.DimNames(axis)
	}
	return make([]string, n)
}

func pairedNames(slow, fast []string) (names []string) {
	for _, a := range slow {
		for _, b := range fast {
			names = append(names, format.ShowNA(a, "NA")+":"+format.ShowNA(b, "NA"))
		}
	}
	return names
}
