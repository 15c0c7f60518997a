package grouping

import (
	"slices"
	"strings"

	"mlr/builtins/base/frames"
	"mlr/builtins/base/tables"
	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/group"
	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var tabulating = []rt.Builtin{
	{
		Name: "tapply", First: "FUN INDEX", Formals: "X, INDEX, FUN = NULL, ..., default = NA, simplify = TRUE", Flags: rt.LazyDots,
		Help: "Calls a function on each group of a vector and returns a table of the results.", Example: "tapply(mtcars$mpg, mtcars$cyl, mean)",
		Fn: func(c *rt.Call) value.Value {
			x := c.Arg("X")
			if !frame.Is(x) && x.Attr("dim").Len() > 1 {
				x = x.WithoutAttrs("dim", "dimnames")
			}
			by := indexFactors(c, formulaFactors(c, c.Arg("INDEX"), x), x, "")
			if c.Arg("FUN").IsNull() {
				return frame.Index(group.Cells(by.Values...).Positions())
			}
			return applyByCell(c, usualShape, x, by, c.Arg("default"))
		},
	},
	{
		Name: "by", Formals: "data, INDICES, FUN, ..., simplify = TRUE", Flags: rt.Generic | rt.LazyDots,
		Help: "Calls a function on each group of the rows of a data frame.", Example: "by(warpbreaks, warpbreaks$wool, nrow)",
		Fn: func(c *rt.Call) value.Value {
			data, call := c.Arg("data"), c.MatchedCall().Call().Arguments()
			method, label := "by.default", c.Label("INDICES")
			if frame.Is(data) {
				method = "by.data.frame"
			} else if data.IsMatrix() {
				data, label = frames.AsFrame(c, data), "INDICES"
			}
			by := indexFactors(c, formulaFactors(c, c.Arg("INDICES"), data), data, label)
			shape := "FUN(dd[x, ], ...)"
			if frame.Is(data) {
				shape = "FUN(data[x, , drop = FALSE], ...)"
			}
			return applyByCell(c, shape, data, by, value.NA).WithAttr("call", value.NewCall(value.Sym(method), call)).WithClass("by")
		},
	},
	{Name: "print.by", Formals: "x, ..., vsep", Flags: rt.Method | rt.Invisible, Help: "Prints each group's result under its levels.", Fn: printBy},
}

// indexFactors returns an index as a list of factors. A single one gets the given name.
func indexFactors(c *rt.Call, index, x value.Value, name string) value.Items {
	by := value.Named(name, index)
	if index.IsList() {
		by = index.Items()
	}
	if by.Len() == 0 {
		panic(value.Errorf("'INDEX' is of length zero"))
	}
	by.Values = value.Map(by.Values, func(f value.Value) value.Value {
		if f = frame.AsFactor(c, f); f.Len() != frame.Height(x) {
			panic(value.Errorf("arguments must have same length"))
		}
		return f
	})
	return by
}

// usualShape is the call that FUN sees, which a test prints as the name of its data.
const usualShape = "FUN(X[[i]], ...)"

// eachPart returns the result of the argument FUN for each part.
func eachPart(c *rt.Call, shape string, parts []value.Value) []value.Value {
	fun := c.Callback(c.Function("FUN"), shape)
	return value.Map(parts, func(part value.Value) value.Value {
		result := fun.Call(part)
		result.Hold()
		return result
	})
}

func applyByCell(c *rt.Call, shape string, x value.Value, by value.Items, blank value.Value) value.Value {
	cells := group.Cells(by.Values...)
	size, occupied := cells.Count, cells.Occupied()
	if len(occupied) < size {
		cells = cells.Reorder(occupied)
	}
	results := eachPart(c, shape, Parts(c, x, cells))
	values, out := value.ListOf(results...), value.New(value.List, size)
	if c.Bool("simplify") && !slices.ContainsFunc(results, func(result value.Value) bool { return result.Len() != 1 }) {
		values = vec.Concat(c, append(results, blank.Slice(0, 0)))
		if !values.IsList() {
			out = vec.Recycle(vec.As(c, blank, values.Kind()), size)
		}
	}
	out.Put(occupied, values)
	return tables.Shape(out, by)
}

func printBy(c *rt.Call) value.Value {
	x, rule := c.Arg("x"), strings.Repeat("-", c.Width()*3/4)
	if c.Has("vsep") {
		rule = c.Str("vsep")
	}
	for i := range x.Len() {
		if i > 0 {
			c.Print(rule + " \n")
		}
		rest := i
		for axis, extent := range x.Dim() {
			if labels := x.DimNames(axis); labels != nil {
				c.Printf("%s: %s\n", x.Attr("dimnames").Items().Name(axis), format.ShowNA(labels[rest%extent], "NA"))
			}
			rest /= extent
		}
		c.DoWith("print", value.Of(x.At(i)).Join(c.Dots()))
	}
	return x
}
