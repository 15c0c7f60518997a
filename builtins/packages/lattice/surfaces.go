package lattice

import (
	"slices"

	"mlr/builtins/graphics/canvas"
	"mlr/builtins/internal/frame"
	rt "mlr/runtime"
	"mlr/runtime/value"
)

var surfaces = []rt.Builtin{
	{
		Name: "splom", Formals: "x, data = NULL, ..., groups = NULL", Flags: rt.Lazy, Help: "Draws a scatter plot of each pair of variables.", Example: "splom(~ trees)",
		Fn: func(c *rt.Call) value.Value {
			x, ink := c.Arg("x"), value.Str(groupColours[0])
			if x.Inherits("formula") {
				v := readFormula(c, x, c.Arg("data"))
				if x = v.get(v.right); len(v.given) > 0 {
					panic(c.Unsupported("a formula with conditions"))
				}
			}
			if groups := inData(c, "groups", c.Arg("data")); !groups.IsNull() {
				ink = value.Strings(value.Map(frame.AsFactor(c, groups).Ints(), func(code int32) string { return groupColours.At(max(int(code)-1, 0)) }))
			}
			return baseTrellis(c, "pairs", value.Of(x).With("col", ink).With("row1attop", value.False).With("gap", value.Float(0)), "main", "pch", "cex")
		},
	},
	{
		Name: "levelplot", Aliases: "contourplot wireframe", Formals: "x, data = NULL, ...",
		Help: "Draws a matrix, or z ~ x * y on a grid, as colours, contours or a surface.", Example: "levelplot(volcano)",
		Fn: func(c *rt.Call) value.Value {
			args := heights(c)
			if c.Name() == "wireframe" {
				args = args.With("zlab", value.Str("")).With("theta", value.Float(-40)).With("phi", value.Float(30))
			}
			name := map[string]string{"levelplot": "filled.contour", "contourplot": "contour", "wireframe": "persp"}[c.Name()]
			return baseTrellis(c, name, args, "main", "xlab", "ylab", "zlab")
		},
	},
}

// heights returns the arguments x, y and z of a base plot of a surface, and its labels.
func heights(c *rt.Call) value.Items {
	x := c.Arg("x")
	if !x.Inherits("formula") {
		return value.Named("z", x)
	}
	v := readFormula(c, x, c.Arg("data"))
	axes := terms(v.right, "*", "+")
	if len(axes) != 2 || len(v.given) > 0 {
		panic(c.Unsupported("a formula other than z ~ x * y"))
	}
	at := value.Map(axes, func(expr value.Value) value.Value { return value.Nums(canvas.Numbers(c, v.get(expr))...).Share() })
	return value.Named("x", c.Do("sort", c.Do("unique", at[0]))).With("y", c.Do("sort", c.Do("unique", at[1]))).
		With("z", c.Do("tapply", v.get(v.left), value.ListOf(at...), c.Provided("mean"))).
		With("xlab", value.Str(rt.Label(axes[0]))).With("ylab", value.Str(rt.Label(axes[1])))
}

// baseTrellis returns a plot that a base function draws, with those of the dots that it understands.
func baseTrellis(c *rt.Call, function string, args value.Items, understood ...string) value.Value {
	for i, name := range c.DotExprs().Names {
		if slices.Contains(understood, name) {
			args = args.Without(name).With(name, c.Dot(i))
		} else {
			c.Note("the lattice setting '%s' is passed over", name)
		}
	}
	return value.Named("call", value.NewCall(c.Provided("graphics::"+function), args)).List().WithClass("trellis")
}
