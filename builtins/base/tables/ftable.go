package tables

import (
	"slices"
	"strings"

	"mlr/builtins/base/frames"
	"mlr/builtins/internal/group"
	"mlr/builtins/stats/formula"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var flat = []rt.Builtin{
	{
		Name: "ftable", Formals: "..., exclude = c(NA, NaN), row.vars = NULL, col.vars = NULL", Flags: rt.Generic,
		Help: "Lays a table of many dimensions out flat.", Example: `ftable(Titanic, row.vars = c("Class", "Sex"))`,
		Fn: func(c *rt.Call) value.Value {
			return flatten(tableOf(c, variablesOf(c, 1), c.Arg("exclude")), c.Arg("row.vars"), c.Arg("col.vars"))
		},
	},
	{
		Name: "ftable.formula", Formals: "formula, data = NULL, subset, na.action, ...", Flags: rt.Method | rt.Lazy,
		Help: "Makes a flat table with the left side across and the right side down.", Fn: flatByFormula,
	},
	{
		Name: "as.table.ftable", Formals: "x, ...", Flags: rt.Method, Help: "Turns a flat table back into a table.",
		Fn: func(c *rt.Call) value.Value { return unflatten(c.Arg("x")) },
	},
	{
		Name: "as.matrix.ftable", Formals: `x, sep = "_", ...`, Flags: rt.Method, Help: "Turns a flat table into a matrix with joined labels.",
		Fn: func(c *rt.Call) value.Value {
			x, axes := c.Arg("x"), value.Items{}
			for _, variables := range []value.Items{x.Attr("row.vars").Items(), x.Attr("col.vars").Items()} {
				labels := value.Of(frames.CrossedRows(c, variables).Values...).With("sep", c.Arg("sep"))
				axes.Add(strings.Join(variables.Names, c.Str("sep")), c.DoWith("paste", labels))
			}
			return vec.SetAttr(c, x.Bare().WithDim(x.Dim()...), "dimnames", axes.List())
		},
	},
	{
		Name: "as.data.frame.ftable", Formals: "x, row.names = NULL, optional = FALSE, ...", Flags: rt.Method, Help: "Gives a row for each cell.",
		Fn: func(c *rt.Call) value.Value { return c.Do("as.data.frame", unflatten(c.Arg("x")), c.Arg("row.names")) },
	},
}

// tableOf returns the table that a first argument is, or else that of the variables.
func tableOf(c *rt.Call, variables value.Items, exclude value.Value) value.Value {
	switch {
	case variables.Len() == 0:
		panic(value.Errorf("nothing to tabulate"))
	case variables.Values[0].Inherits("ftable"):
		return unflatten(variables.Values[0])
	case variables.Values[0].Inherits("table") || len(variables.Values[0].Dim()) > 1:
		return c.Do("as.table", variables.Values[0])
	}
	return c.DoWith("table", value.Of(variables.List()).With("exclude", exclude))
}

func flatByFormula(c *rt.Call) value.Value {
	left, right := formula.Sides(c.Arg("formula"))
	if left.IsNull() {
		panic(value.Errorf("'formula' must have both left and right hand sides"))
	}
	names := func(side value.Value) value.Value {
		if side.Symbol() == "." {
			return value.Null
		}
		return value.Strings(formula.Variables(side))
	}
	variables := value.Of(c.Arg("data"))
	if data := c.Arg("data"); data.Dim() == nil {
		both := formula.Join(value.Null, value.CallOf("+", right, left), c.Env().Value())
		variables = Variables(c, both, data, "na.omit")
	}
	return flatten(tableOf(c, variables, value.NA), names(right), names(left))
}

// flatOrder returns the position in a flat table's cells that each cell of a table adds to.
func flatOrder(x value.Value, down, across []int) group.Groups {
	axes := slices.Concat(across, down)
	slices.Reverse(axes)
	return marginCells(x, axes)
}

func flatten(x, rowVars, colVars value.Value) value.Value {
	down, across := axesOf(x, rowVars), axesOf(x, colVars)
	switch {
	case rowVars.IsNull() && colVars.IsNull():
		across = []int{len(x.Dim()) - 1}
		down = otherAxes(x, across...)
	case rowVars.IsNull():
		down = otherAxes(x, across...)
	case colVars.IsNull():
		across = otherAxes(x, down...)
	}
	axes := labelledAxes(x).List().Share()
	rows, columns := vec.Select(axes, down), vec.Select(axes, across)
	return sums(x, flatOrder(x, down, across)).WithDim(combinations(rows.Elems()), combinations(columns.Elems())).
		WithClass("ftable").WithAttr("row.vars", rows).WithAttr("col.vars", columns)
}

func combinations(variables []value.Value) int {
	count := 1
	for _, levels := range variables {
		count *= levels.Len()
	}
	return count
}

func unflatten(x value.Value) value.Value {
	rows := x.Attr("row.vars").Items()
	axes := rows.Join(x.Attr("col.vars").Items())
	shape := x.Bare().WithDim(value.Map(axes.Values, value.Value.Len)...)
	all := vec.Positions(axes.Len())
	cells := x.Take(flatOrder(shape, all[:rows.Len()], all[rows.Len():]).Positions())
	return cells.WithAttrsOf(shape).WithAttr("dimnames", axes.List()).WithClass("table")
}
