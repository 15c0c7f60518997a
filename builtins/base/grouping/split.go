// Package grouping has the functions of base R that split data into groups and work on each.
package grouping

import (
	"math"
	"slices"

	"mlr/builtins/base/factors"
	"mlr/builtins/base/frames"
	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/group"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// Module is this part of R's base package.
var Module = rt.Module{Package: "base", Builtins: [][]rt.Builtin{splitting, tabulating}}

// StatsModule is this part of R's stats package.
var StatsModule = rt.Module{Package: "stats", Builtins: [][]rt.Builtin{aggregating}}

var splitting = []rt.Builtin{
	{
		Name: "split", Formals: "x, f, drop = FALSE, ...", Flags: rt.Generic,
		Help: "Divides a vector or data frame into a list of groups.", Example: "split(mtcars$mpg, mtcars$cyl)",
	},
	{
		Name: "split.default", Formals: `x, f, drop = FALSE, sep = ".", lex.order = FALSE, ...`, Flags: rt.Method,
		Help: "Divides a vector, or the columns of a data frame, into groups.",
		Fn: func(c *rt.Call) value.Value {
			x := c.Arg("x")
			if frame.Is(x) {
				columns := split(c, vec.Sequence(x.Len()))
				return value.ListOf(value.Map(columns.Elems(), func(j value.Value) value.Value { return c.Do("[", x, j) })...).WithNames(columns.Names())
			}
			if x.Attr("dim").Len() > 0 {
				x = x.WithoutAttrs("dim", "dimnames").WithNames(x.Names())
			}
			return split(c, x)
		},
	},
	{
		Name: "split.data.frame", Formals: `x, f, drop = FALSE, sep = ".", lex.order = FALSE, ...`, Flags: rt.Method,
		Help: "Divides the rows of a data frame or matrix into groups.",
		Fn:   func(c *rt.Call) value.Value { return split(c, c.Arg("x")) },
	},
	{
		Name: "split<-", Formals: "x, f, drop = FALSE, ..., value", Flags: rt.Generic,
		Help: "Replaces each group of a vector or data frame.", Example: "x <- 1:4; split(x, c(1, 2)) <- list(0, 9)",
		Fn: func(c *rt.Call) value.Value {
			x := c.Arg("x")
			return putBack(c, x, groupsOf(c, splitter(c, c.Arg("f"), ".", false), frame.Height(x)), c.Arg("value").Elems())
		},
	},
	{
		Name: "unsplit", First: "f", Formals: "value, f, drop = FALSE",
		Help: "Puts the groups made by split back together.", Example: "unsplit(split(1:4, c(1, 2, 1, 2)), c(1, 2, 1, 2))",
		Fn: unsplit,
	},
	{
		Name: "rowsum", Formals: "x, group, reorder = TRUE, na.rm = FALSE, ...", Flags: rt.Generic,
		Help: "Sums the rows of a matrix or data frame within groups.", Example: "rowsum(mtcars$mpg, mtcars$cyl)",
		Fn: rowSums,
	},
}

// splitter returns the factor that a vector, or a list of them, stands for.
func splitter(c *rt.Call, f value.Value, sep string, lexical bool) value.Value {
	drop := c.Bool("drop")
	if f.IsList() {
		return factors.Interaction(c, f.Elems(), sep, drop, lexical)
	}
	if f = frame.AsFactor(c, f); drop {
		return frame.DropLevels(f)
	}
	return f
}

// groupsOf returns the groups that a factor, recycled, makes of n rows.
func groupsOf(c *rt.Call, f value.Value, n int) group.Groups {
	if f.Len() == 0 && n > 0 {
		panic(value.Errorf("group length is 0 but data length > 0"))
	} else if f.Len() > 0 && n%f.Len() != 0 {
		c.Warn("data length is not a multiple of split variable")
	}
	return group.Cells(frame.Repeat(c, f.WithoutAttrs("dim"), n))
}

// formulaFactors evaluates the variables of a one-sided formula in data; other values stay as they are.
func formulaFactors(c *rt.Call, f, data value.Value) value.Value {
	if !f.Inherits("formula") {
		return f
	}
	return c.DoWith("model.frame", value.Of(f, data).With("na.action", c.Provided("na.pass"))).Items().List()
}

func split(c *rt.Call, x value.Value) value.Value {
	if !x.IsVector() {
		panic(value.Errorf("first argument must be a vector"))
	}
	f := splitter(c, formulaFactors(c, c.Arg("f"), x), c.Str("sep"), c.Bool("lex.order"))
	return value.ListOf(Parts(c, x, groupsOf(c, f, frame.Height(x)))...).WithNames(frame.Levels(f))
}

// Parts returns each group's part of a vector, matrix or data frame.
func Parts(c *rt.Call, x value.Value, g group.Groups) []value.Value {
	if !frame.Is(x) {
		return g.Split(c, x)
	}
	return value.Map(g.Rows(), func(rows []int) value.Value { return frames.KeepRows(c, x, rows) })
}

// putBack returns x with each group's rows replaced by its part.
func putBack(c *rt.Call, x value.Value, g group.Groups, parts []value.Value) value.Value {
	target := vec.Target{Value: x}
	for id, rows := range g.Rows() {
		if len(rows) == 0 || len(parts) == 0 {
			continue
		}
		index, part := frame.Index(rows), parts[id%len(parts)]
		switch x = target.Value; {
		case frame.Is(x):
			x = c.DoWith("[<-", value.Of(x, index, value.Missing).With("value", part))
		case x.IsObject():
			x = c.DoWith("[<-", value.Of(x, index).With("value", part))
		default:
			x = vec.Replace(c, target, []value.Value{index}, part)
		}
		target = vec.Target{Value: x, Owned: true}
	}
	return target.Value
}

func unsplit(c *rt.Call) value.Value {
	parts, f := c.Arg("value").Elems(), splitter(c, c.Arg("f"), ".", false)
	if len(parts) == 0 {
		panic(vec.OutOfBounds())
	}
	g := group.Cells(f)
	model := parts[0]
	if model.IsMatrix() { // as scale gives
		model = model.Bare()
	}
	out := putBack(c, frame.Blank(c, model, f.Len()), g, parts)
	if !frame.Is(out) && model.Names() != nil {
		return out.WithNames(slices.Repeat([]string{value.NAString}, out.Len()))
	} else if !frame.Is(out) {
		return out
	}
	names := value.Map(parts, func(part value.Value) value.Value { return vec.GetAttr(part, "row.names") })
	return frames.SetRowNames(c, out, putBack(c, value.NewNA(value.Integer, f.Len()), g, names))
}

func rowSums(c *rt.Call) value.Value {
	x, by := c.Arg("x"), c.Arg("group")
	if by.Len() != frame.Height(x) || frame.Is(by) {
		panic(value.Errorf("incorrect length for 'group'"))
	}
	by = by.WithoutAttrs("dim", "dimnames").Share()
	divide := group.By
	if c.Bool("reorder") {
		divide = group.Sorted
	}
	g := divide([]value.Value{by}, by.Len())
	labels, columns := c.AsStrings(frame.Take(c, by, g.Firsts())), frames.Flatten(c, value.Of(x))
	if slices.ContainsFunc(columns.Values, func(column value.Value) bool { return !frames.IsNumeric(column) }) {
		panic(value.Errorf("'x' must be numeric"))
	}
	skip := c.Bool("na.rm")
	totals := value.Map(columns.Values, func(column value.Value) value.Value {
		sums := make([]float64, g.Count)
		for i, number := range column.Floats() {
			if !skip || !math.IsNaN(number) {
				sums[g.IDs[i]] += number
			}
		}
		return vec.As(c, value.Floats(sums), max(column.Kind(), value.Integer))
	})
	if frame.Is(x) {
		return frame.NewWith(value.Items{Values: totals, Names: x.Names()}, value.Strs(labels...))
	}
	return vec.Concat(c, totals).WithDim(g.Count, len(totals)).WithDimNames(labels, x.DimNames(1))
}
