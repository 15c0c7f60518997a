package dplyr

import (
	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/group"
	"mlr/builtins/packages/tibble"
	rt "mlr/runtime"
	"mlr/runtime/value"
)

var setOperations = []rt.Builtin{
	{
		Name: "intersect", Formals: "x, y, ...", Fn: operateOnSets,
		Help: "Gives the distinct rows or values that are in both.", Example: "intersect(head(cars, 3), cars[2:5, ])",
	},
	{
		Name: "setdiff", Formals: "x, y, ...", Fn: operateOnSets,
		Help: "Gives the distinct rows or values of x that are not in y.", Example: "setdiff(head(cars, 3), cars[2:5, ])",
	},
	{
		Name: "union", Formals: "x, y, ...", Fn: operateOnSets,
		Help: "Gives the distinct rows or values that are in either.", Example: "union(head(cars, 3), cars[2:5, ])",
	},
	{
		Name: "union_all", Formals: "x, y, ...",
		Help: "Gives all the rows or values of both.", Example: "union_all(head(cars, 3), cars[2:5, ])",
		Fn: func(c *rt.Call) value.Value {
			if !frame.Is(c.Arg("x")) {
				return c.Do("c", c.Arg("x"), c.Arg("y"))
			}
			return BindRows(c, value.Of(c.Arg("x"), c.Arg("y")), value.Null)
		},
	},
	{
		Name: "symdiff", Formals: "x, y, ...", Help: "Gives the distinct rows or values that are in just one.", Example: "symdiff(1:3, 2:4)",
		Fn: func(c *rt.Call) value.Value {
			return c.Do("dplyr::union", c.Do("dplyr::setdiff", c.At(0), c.At(1)), c.Do("dplyr::setdiff", c.At(1), c.At(0)))
		},
	},
	{
		Name: "setequal", Formals: "x, y, ...",
		Help: "Tells whether both have the same distinct rows or values.", Example: "setequal(cars, cars[50:1, ])",
		Fn: func(c *rt.Call) value.Value {
			lacks := func(a, b string) bool { return frame.Height(c.Do("dplyr::setdiff", c.Arg(a), c.Arg(b))) > 0 }
			return value.Bool(!lacks("x", "y") && !lacks("y", "x"))
		},
	},
}

func operateOnSets(c *rt.Call) value.Value {
	x, y := c.Arg("x"), c.Arg("y")
	if !frame.Is(x) {
		return c.Do("base::"+c.Name(), x, y)
	}
	if !frame.Is(y) || y.Len() != x.Len() {
		panic(value.Errorf("`x` and `y` are not compatible.").WithHint("both must be data frames with the same columns"))
	}
	own, both := frame.Rows(x), tibble.BindRows(c, []value.Value{x, frame.New(named(y.Items(), x.Names()))})
	g := group.By(both.Values, own+frame.Rows(y))
	if c.Name() == "union" {
		return tibble.Like(x, frame.TakeColumns(c, both, g.Firsts()), g.Count)
	}
	inY := group.Groups{IDs: g.IDs[own:], Count: g.Count}.Sizes()
	var rows []int
	for id, row := range g.Firsts() {
		if row < own && (inY[id] > 0) == (c.Name() == "intersect") {
			rows = append(rows, row)
		}
	}
	return tibble.TakeRows(c, x, rows)
}
