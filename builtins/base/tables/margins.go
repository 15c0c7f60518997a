package tables

import (
	"slices"
	"strconv"

	"mlr/builtins/internal/group"
	rt "mlr/runtime"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var shares = []rt.Builtin{
	{
		Name: "proportions", Aliases: "prop.table", First: "margin", Formals: "x, margin = NULL",
		Help: "Divides counts by their total, or by the total of their row or column.", Example: "proportions(table(mtcars$cyl, mtcars$am), 1)",
		Fn: func(c *rt.Call) value.Value {
			x := c.Arg("x")
			if c.Arg("margin").Len() == 0 {
				return c.Do("/", x, c.Do("sum", x))
			}
			cells := marginCells(x, axesOf(x, c.Arg("margin")))
			return vec.Binary(c, vec.Div, x, sums(x, cells).Take(cells.Positions()))
		},
	},
	{
		Name: "marginSums", Aliases: "margin.table", Formals: "x, margin = NULL",
		Help: "Sums a table over all but some of its dimensions.", Example: `marginSums(Titanic, c("Sex", "Survived"))`,
		Fn: marginSums,
	},
}

var margins = []rt.Builtin{
	{
		Name: "addmargins", Formals: "A, margin = seq_along(dim(A)), FUN = sum, quiet = FALSE",
		Help: "Adds totals, or other summaries, to the edges of a table.", Example: "addmargins(table(mtcars$cyl, mtcars$am))",
		Fn: addMargins,
	},
}

// axesOf returns the axes of an array that a margin argument names, from 0.
func axesOf(x, margin value.Value) []int {
	rank := len(x.Dim())
	if rank == 0 {
		panic(value.Errorf("'x' is not an array"))
	}
	axes := vec.Resolve(margin, rank, x.Attr("dimnames").Names())
	if slices.ContainsFunc(axes, func(axis int) bool { return axis < 0 || axis >= rank }) {
		if margin.Kind() == value.Character {
			panic(value.Errorf("not all elements of 'MARGIN' are names of dimensions"))
		}
		panic(value.Errorf("'MARGIN' does not match dim(X)"))
	}
	return axes
}

// otherAxes returns the axes of an array that are not listed.
func otherAxes(x value.Value, listed ...int) []int {
	return slices.DeleteFunc(vec.Positions(len(x.Dim())), func(axis int) bool { return slices.Contains(listed, axis) })
}

// marginCells groups the cells of an array by their place along some axes, first axis fastest.
func marginCells(x value.Value, axes []int) group.Groups {
	dim, cells := x.Dim(), group.Whole(x.Len())
	for _, axis := range axes {
		stride := 1
		for _, extent := range dim[:axis] {
			stride *= extent
		}
		for i, left, place := 0, stride, 0; i < len(cells.IDs); i++ {
			cells.IDs[i] += int32(place * cells.Count)
			if left--; left == 0 {
				if left, place = stride, place+1; place == dim[axis] {
					place = 0
				}
			}
		}
		cells.Count *= dim[axis]
	}
	return cells
}

// sums returns the total of x in each group: whole numbers if x has them.
func sums(x value.Value, g group.Groups) value.Value {
	if !x.IsNumber() {
		panic(value.Errorf("invalid 'type' (%s) of argument", x.Kind()))
	}
	totals := value.Floats(value.Map(g.SplitFloats(x.Floats()), rmath.Sum))
	if x.Kind() == value.Double {
		return totals
	}
	return value.Ints(totals.Ints())
}

func marginSums(c *rt.Call) value.Value {
	x := c.Arg("x")
	if x.Dim() == nil && x.IsNumber() {
		x = x.WithDim(x.Len())
	}
	axes := axesOf(x, c.Arg("margin"))
	if len(axes) == 0 {
		return c.Do("sum", x)
	}
	out := sums(x, marginCells(x, axes)).WithAttr("dim", x.Attr("dim").Take(axes))
	return out.WithAttr("dimnames", vec.Select(x.Attr("dimnames"), axes)).WithAttr("class", x.Attr("class"))
}

func addMargins(c *rt.Call) value.Value {
	x := c.Arg("A")
	if x.Dim() == nil {
		panic(value.Errorf("'A' must be an array or table"))
	}
	axes := axesOf(x, c.Arg("margin"))
	plans := marginFunctions(c, len(axes))
	if c.Has("FUN") && len(axes) > 1 && !c.Bool("quiet") {
		c.Print("Margins computed over dimensions\nin the following order:\n")
		for k, axis := range axes {
			c.Printf("%d: %s\n", k+1, x.Attr("dimnames").Items().Name(axis))
		}
	}
	out := x.Share()
	for k, axis := range axes {
		out = withMargin(c, out, axis, plans[k])
	}
	if x.Inherits("table") {
		return out.WithClass(append([]string{"table"}, out.Class()...)...)
	}
	return out
}

// marginFunctions returns, for each margin, the functions that make it, named as they were written.
func marginFunctions(c *rt.Call, count int) []value.Items {
	if !c.Has("FUN") {
		return slices.Repeat([]value.Items{value.Named("Sum", c.Provided("sum"))}, count)
	}
	given := namedAsWritten(c.Arg("FUN"), c.Expr("FUN"))
	if given.Len() == 1 || count == 1 {
		return slices.Repeat([]value.Items{flattened(given)}, count)
	}
	if given.Len() != count {
		panic(value.Errorf("length of FUN, %d,\n does not match the length of the margins, %d", given.Len(), count))
	}
	return value.Map(vec.Positions(count), func(k int) value.Items { return flattened(value.Named(given.Name(k), given.Values[k])) })
}

func namedAsWritten(fun, expr value.Value) value.Items {
	if !fun.IsList() {
		return value.Named(rt.Label(expr), fun)
	}
	var items value.Items
	for k, part := range fun.Elems() {
		written := value.Sym("Margin " + strconv.Itoa(k+1))
		if expr.Len() == fun.Len()+1 {
			written = expr.Call().Args[k]
		}
		name := fun.Items().Name(k)
		if name == "" {
			name = rt.Label(written)
		}
		if part.IsList() {
			part = namedAsWritten(part, written).List()
		}
		items.Add(name, part)
	}
	return items
}

func flattened(items value.Items) value.Items {
	var flat value.Items
	for k, part := range items.Values {
		if part.IsList() {
			flat = flat.Join(flattened(part.Items()))
		} else {
			flat.Add(items.Name(k), part)
		}
	}
	return flat
}

// withMargin lengthens one axis of an array by a slice for each function.
func withMargin(c *rt.Call, x value.Value, axis int, functions value.Items) value.Value {
	dim, lines := x.Dim(), marginCells(x, otherAxes(x, axis)).SplitFloats(x.Floats())
	old := dim[axis]
	dim[axis] += functions.Len()
	out := value.New(value.Double, len(lines)*dim[axis]).WithDim(dim...)
	for k, positions := range marginCells(out, otherAxes(out, axis)).Rows() {
		line := value.Floats(lines[k]).Share()
		out.Put(positions[:old], line)
		for f, fn := range functions.Values {
			out.Floats()[positions[old+f]] = c.Invoke(fn, line).FloatAt(0)
		}
	}
	labels := make([]value.Value, len(dim))
	copy(labels, x.Attr("dimnames").Elems())
	names := make([]string, old, dim[axis])
	copy(names, x.DimNames(axis))
	labels[axis] = value.Strings(append(names, functions.Names...))
	return out.WithAttr("dimnames", value.ListOf(labels...).WithAttrsOf(x.Attr("dimnames")))
}
