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
