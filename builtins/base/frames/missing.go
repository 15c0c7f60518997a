package frames

import (
	"slices"

	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/group"
	"mlr/builtins/internal/order"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var missingRows = []rt.Builtin{
	{
		Name: "complete.cases", Formals: "...",
		Help: "Marks the rows that have no missing value.", Example: "sum(complete.cases(airquality))",
		Fn: func(c *rt.Call) value.Value { return value.FromBools(completeRows(c.Dots().Values)) },
	},
	{
		Name: "na.omit", Formals: "object, ...", Flags: rt.Generic,
		Help: "Drops the rows or elements that have a missing value.", Example: "nrow(na.omit(airquality))",
		Fn: func(c *rt.Call) value.Value { return omitMissing(c, "omit") },
	},
	{
		Name: "na.exclude", Formals: "object, ...", Flags: rt.Generic,
		Help: "Drops incomplete rows so that a model's residuals can be padded back.", Example: "nrow(na.exclude(airquality))",
		Fn: func(c *rt.Call) value.Value { return omitMissing(c, "exclude") },
	},
	{
		Name: "na.fail", Formals: "object, ...", Flags: rt.Generic,
		Help: "Stops if there is a missing value.", Example: "na.fail(1:3)",
		Fn: func(c *rt.Call) value.Value {
			if slices.Contains(completeRows([]value.Value{c.Arg("object")}), false) {
				panic(value.Errorf("missing values in object"))
			}
			return c.Arg("object")
		},
	},
	{
		Name: "na.pass", Formals: "object, ...",
		Help: "Leaves missing values as they are.", Example: "na.pass(c(1, NA))",
		Fn: func(c *rt.Call) value.Value { return c.Arg("object") },
	},
}

func completeRows(args []value.Value) []bool {
	var columns []value.Value
	for _, arg := range args {
		if arg.IsList() && !arg.IsObject() {
			columns = append(columns, arg.Elems()...)
		} else if !arg.IsNull() {
			columns = append(columns, arg)
		}
	}
	if len(columns) == 0 {
		panic(value.Errorf("no input has determined the number of cases"))
	}
	n := frame.Height(columns[0])
	if slices.ContainsFunc(columns, func(column value.Value) bool { return frame.Height(column) != n }) {
		panic(value.Errorf("not all arguments have the same length"))
	}
	return frame.Complete(columns, n)
}

func omitMissing(c *rt.Call, class string) value.Value {
	x := c.Arg("object")
	if !x.IsAtomic() && !frame.Is(x) || x.Attr("dim").Len() > 2 {
		return x
	}
	complete := completeRows([]value.Value{x})
	dropped := group.Where(complete, false)
	if len(dropped) == 0 {
		return x
	}
	if x.IsMatrix() { // listed as they are met, column by column
		firstGap := func(row int) int {
			return slices.IndexFunc(vec.Positions(x.Dim()[1]), func(j int) bool { return x.IsNAAt(j*len(complete) + row) })
		}
		dropped = value.Map(order.By(order.Key{Value: value.FromInts(value.Map(dropped, firstGap), 0)}), func(k int) int { return dropped[k] })
	}
	names := x.NamesValue().Take(dropped)
	if frame.Is(x) {
		names = vec.As(c, vec.GetAttr(x, "row.names").Take(dropped), value.Character)
	} else if x.IsMatrix() {
		names = value.StringsOrNull(x.DimNames(0)).Take(dropped)
	}
	record := value.FromInts(dropped, 1).WithAttr("names", names).WithClass(class)
	if frame.Is(x) {
		return KeepRows(c, x, group.Where(complete, true)).WithAttr("na.action", record)
	}
	return frame.Take(c, x, group.Where(complete, true)).WithAttr("na.action", record)
}
