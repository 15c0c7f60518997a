package matrix

import (
	"slices"

	"mlr/builtins/internal/linalg"
	rt "mlr/runtime"
	"mlr/runtime/heap"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var shapes = []rt.Builtin{
	extentGetter("nrow", 0, "Gives the number of rows.", func(value.Value) value.Value { return value.Null }),
	extentGetter("ncol", 1, "Gives the number of columns.", func(value.Value) value.Value { return value.Null }),
	extentGetter("NROW", 0, "Gives the number of rows, or a vector's length.", func(x value.Value) value.Value { return value.Int(x.Len()) }),
	extentGetter("NCOL", 1, "Gives the number of columns, or 1 for a vector.", func(x value.Value) value.Value { return value.Int32(value.BoolToInt(!x.IsNull())) }),
	namesGetter("row", 0),
	namesGetter("col", 1),
	namesSetter("row", 0, "row.names<-"),
	namesSetter("col", 1, "names<-"),
	{
		Name: "t", Formals: "x", Flags: rt.Generic | rt.Pure,
		Help: "Transposes a matrix.", Example: "t(matrix(1:6, 2))",
		Fn: transpose,
	},
	{
		Name: "aperm", Formals: "a, perm = NULL, resize = TRUE, ..., keep.class = TRUE", Flags: rt.Generic, Unsupported: "resize keep.class",
		Help: "Reorders the axes of an array.", Example: "aperm(array(1:8, c(2, 2, 2)), c(2, 1, 3))",
		Fn: aperm,
	},
	{
		Name: "drop", Formals: "x", Flags: rt.Pure,
		Help: "Removes the axes of extent one.", Example: "drop(matrix(1:3, 1))",
		Fn: func(c *rt.Call) value.Value { return vec.Drop(c.At(0)).Unbox() },
	},
	{
		Name: "isSymmetric", Aliases: "isSymmetric.matrix", Formals: "object, tol = 100 * .Machine$double.eps, ...", Flags: rt.Generic,
		Help: "Tells whether a matrix equals its transpose, names included.", Example: "isSymmetric(diag(2))",
		Fn: equalsTranspose,
	},
}

func equalsTranspose(c *rt.Call) value.Value {
	x := c.At(0)
	if !x.IsMatrix() || x.Dim()[0] != x.Dim()[1] {
		return value.False
	}
	agree := func(a, b value.Value, slack float64) bool {
		return c.DoWith("all.equal", value.Of(a, b).With("tolerance", value.Float(slack*c.Float("tol"))).Join(c.Dots())) == value.True
	}
	// As R documents, an outer row that is far from its column settles the matter.
	if n := x.Dim()[0]; n > 16 && x.IsNumber() {
		if cells := x.Bare(); !agree(cells.Take(value.Map(vec.Positions(n), func(j int) int { return j * n })), cells.Slice(0, n), 8) {
			return value.False
		}
	}
	return value.Bool(agree(x, c.Do("t", x), 1))
}

func extentGetter(name string, axis int, help string, otherwise func(value.Value) value.Value) rt.Builtin {
	return rt.Builtin{
		Name: name, Formals: "x", Help: help, Example: name + "(matrix(1:6, 2))",
		Fn: func(c *rt.Call) value.Value {
			switch dim := dimOf(c, c.At(0)); {
			case axis < len(dim):
				return value.Int(dim[axis])
			case len(dim) > 0 && name == "ncol":
				return value.Int32(value.NAInt)
			}
			return otherwise(c.At(0))
		},
		Measure: func(x value.Value) (int, bool) {
			if dim := x.Attr("dim"); axis < dim.Len() {
				return int(dim.IntAt(axis)), true
			}
			return 0, false
		},
	}
}

func namesGetter(side string, axis int) rt.Builtin {
	return rt.Builtin{
		Name: side + "names", Formals: `x, do.NULL = TRUE, prefix = "` + side + `"`,
		Help: "Gives the " + side + " names.", Example: side + "names(table(1:2, 3:4))",
		Fn: func(c *rt.Call) value.Value {
			x := c.At(0)
			if axis == 1 && x.Inherits("data.frame") {
				return x.NamesValue()
			}
			if dimnames := c.Do("dimnames", x); axis < dimnames.Len() && !dimnames.At(axis).IsNull() {
				return dimnames.At(axis)
			} else if dimnames.Len() == 1 && axis == 1 {
				panic(vec.OutOfBounds())
			}
			if c.Bool("do.NULL") {
				return value.Null
			}
			return value.Strings(numbered(c.Str("prefix"), append(shapeOf(x), 1)[axis]))
		},
	}
}

func namesSetter(side string, axis int, frameSetter string) rt.Builtin {
	return rt.Builtin{
		Name: side + "names<-", Formals: "x, value",
		Help: "Sets the " + side + " names.", Example: "m <- diag(2); " + side + `names(m) <- c("a", "b")`,
		Fn: func(c *rt.Call) value.Value {
			x, names := c.At(0), c.At(1)
			if x.Inherits("data.frame") {
				return c.DoWith(frameSetter, value.Of(x).With("value", names))
			}
			rank, dimnames := len(x.Dim()), x.Attr("dimnames").Clone()
			switch {
			case dimnames.IsNull() && names.IsNull():
				return x
			case rank <= axis:
				problem := [...]string{"no dimensions", "less than two dimensions"}[axis]
				panic(value.Errorf("attempt to set '%snames' on an object with %s", side, problem))
			case dimnames.IsNull():
				dimnames = value.New(value.List, rank)
			}
			dimnames.SetElem(axis, names)
			return vec.SetAttr(c, x, "dimnames", dimnames)
		},
	}
}

// transposed returns the bare elements of a rows by cols matrix, row by row.
func transposed(x value.Value, rows, cols int) value.Value {
	switch x.Kind() {
	case value.Double:
		return value.Floats(linalg.Transpose(x.Floats(), rows, cols))
	case value.Integer:
		return value.Ints(linalg.Transpose(x.Ints(), rows, cols))
	default:
		return x.Take(linalg.Transpose(vec.Positions(x.Len()), rows, cols))
	}
}

// withOtherAttrs gives out the attributes of x that do not describe its shape.
func withOtherAttrs(out, x value.Value) value.Value {
	for _, attr := range x.Attrs() {
		if !slices.Contains([]string{"names", "dim", "dimnames", "tsp"}, attr.Name) && (attr.Name != "class" || !x.Inherits("ts")) {
			out = out.WithAttr(attr.Name, attr.Value)
		}
	}
	return out
}

func transpose(c *rt.Call) value.Value {
	x := unframed(c, c.At(0))
	if x.IsAtomic() && !x.HasAttrs() {
		row := c.NewUnset(x.Kind(), x.Len())
		row.CopyFrom(0, x, 0, x.Len())
		return row.WithDim(1, x.Len())
	}
	dim, dimnames := shapeOf(x), x.Attr("dimnames")
	if !x.IsVector() || len(dim) > 2 {
		panic(value.Errorf("argument is not a matrix"))
	}
	if len(dim) == 1 {
		if dim = append(dim, 1); x.Names() != nil {
			dimnames = value.Items{Values: []value.Value{x.NamesValue()}, Names: slices.Clip(dimnames.Names())}.With("", value.Null).List()
		}
	}
	out := transposed(x, dim[0], dim[1]).WithDim(dim[1], dim[0])
	return withOtherAttrs(out.WithAttr("dimnames", vec.Select(dimnames, []int{1, 0})), x)
}

// axesNamed turns axis numbers or names into 0-based axes of x.
func axesNamed(x, axes value.Value, argument string) []int {
	rank := len(shapeOf(x))
	positions := vec.Resolve(axes, rank, x.Attr("dimnames").Names())
	if slices.ContainsFunc(positions, func(axis int) bool { return axis < 0 || axis >= rank }) {
		panic(value.Errorf("'%s' does not match dim(X)", argument))
	}
	return positions
}

// permutedPositions returns, for each cell of an array with its axes in the given order, the
// position of that cell in the original.
func permutedPositions(dim, order []int) []int {
	positions := heap.Unset[int](cells(value.Map(order, func(axis int) int { return dim[axis] })))
	if len(positions) == 0 {
		return positions
	}
	done := positions[:1]
	done[0] = 0
	for _, axis := range order {
		stride := cells(dim[:axis])
		for step := 1; step < dim[axis]; step++ {
			next := positions[step*len(done):][:len(done)]
			for i, p := range done {
				next[i] = p + step*stride
			}
		}
		done = positions[:len(done)*dim[axis]]
	}
	return positions
}

func permuted(x value.Value, order []int) value.Value {
	return x.Take(permutedPositions(x.Dim(), order)).
		WithAttr("dim", vec.Select(x.Attr("dim"), order)).WithAttr("dimnames", vec.Select(x.Attr("dimnames"), order))
}

func aperm(c *rt.Call) value.Value {
	x := c.At(0)
	if x.Dim() == nil {
		panic(value.Errorf("invalid first argument, must be an array"))
	}
	order := vec.Positions(len(x.Dim()))
	if slices.Reverse(order); !c.Arg("perm").IsNull() {
		order = axesNamed(x, c.Arg("perm"), "perm")
	}
	if len(order) != len(x.Dim()) {
		panic(value.Errorf("'perm' is of wrong length %d (!= %d)", len(order), len(x.Dim())))
	} else if !slices.Equal(slices.Sorted(slices.Values(order)), vec.Positions(len(order))) {
		panic(rt.Invalid("perm"))
	}
	if x.Inherits("table") {
		return permuted(x, order).WithAttr("class", x.Attr("class"))
	}
	return permuted(x, order)
}
