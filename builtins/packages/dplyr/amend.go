package dplyr

import (
	"slices"

	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/group"
	"mlr/builtins/packages/tibble"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

const amendExample = "(tibble(k = 1:2, v = c(5, NA)), tibble(k = 2L, v = 9), by = \"k\")"

var amending = []rt.Builtin{
	{
		Name: "rows_update", Aliases: "rows_patch rows_delete", Formals: `x, y, by = NULL, ..., unmatched = c("error", "ignore")`,
		Help: "Overwrites, fills the gaps in, or deletes the rows of x whose keys are in y.", Example: "rows_update" + amendExample, Fn: amend,
	},
	{
		Name: "rows_upsert", Formals: "x, y, by = NULL, ...",
		Help: "Overwrites the rows of x whose keys are in y, and adds the other rows of y.", Example: "rows_upsert" + amendExample, Fn: amend,
	},
	{
		Name: "rows_insert", Formals: `x, y, by = NULL, ..., conflict = c("error", "ignore")`,
		Help: "Adds rows whose keys are new.", Example: `rows_insert(tibble(k = 1), tibble(k = 2), by = "k")`, Fn: amend,
	},
}

func amend(c *rt.Call) value.Value {
	x, y, by := tibble.Data(c, "x"), tibble.Data(c, "y"), c.Strings("by")
	if len(by) == 0 {
		by = y.Names()[:min(1, y.Len())]
	}
	left, right := group.Common(c, named(x.Items(), by).Values, named(y.Items(), by).Values, frame.Rows(x), frame.Rows(y))
	fresh := group.Where(right.Matched(left), false)
	switch {
	case c.HasFormal("unmatched") && c.Choice("unmatched") == "error" && len(fresh) > 0:
		panic(value.Errorf("`y` must contain keys that already exist in `x`."))
	case c.HasFormal("conflict") && c.Choice("conflict") == "error" && len(fresh) < frame.Rows(y):
		panic(value.Errorf("`y` can't contain keys that already exist in `x`."))
	case c.Name() == "rows_delete":
		return tibble.TakeRows(c, x, group.Where(left.Matched(right), false))
	case c.Name() != "rows_insert":
		x = overwritten(c, x, y, left, right)
	}
	added := frame.TakeColumns(c, y.Items(), fresh)
	for j, column := range named(x.Items(), y.Names()).Values {
		added.Values[j] = frame.Cast(c, column, added.Values[j])
	}
	if c.HasFormal("unmatched") {
		return x
	}
	return BindRows(c, value.Of(x, frame.New(added)), value.Null)
}

// overwritten gives the rows of x the values of their matches in y. rows_patch changes only missing values.
func overwritten(c *rt.Call, x, y value.Value, left, right group.Groups) value.Value {
	if slices.ContainsFunc(right.Sizes(), func(size int32) bool { return size > 1 }) {
		panic(value.Errorf("`y` key values must be unique."))
	}
	n, matches, columns := frame.Rows(x), right.Firsts(), value.Items{}.Join(x.Items())
	for j, old := range named(columns, y.Names()).Values {
		name, sources, known := y.Names()[j], vec.Positions(n), frame.Complete([]value.Value{old}, n)
		for row, id := range left.IDs {
			if id != group.None && (c.Name() != "rows_patch" || !known[row]) {
				sources[row] = n + matches[id]
			}
		}
		both := tibble.Stack(c, name, []value.Value{old, frame.Cast(c, old, y.At(j))})
		columns.Values[slices.Index(columns.Names, name)] = frame.Take(c, both, sources)
	}
	return tibble.WithColumns(x, columns)
}
