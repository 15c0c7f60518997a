package series

import (
	"slices"

	"mlr/builtins/internal/frame"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var stretches = []rt.Builtin{
	{
		Name: "window<-", Formals: "x, ..., value", Flags: rt.Generic,
		Help:    "Replaces the observations between two times.",
		Example: "x <- lh; window(x, 1, 3) <- 0",
		Fn:      replaceWindow,
	},
	{
		Name: "na.contiguous", Formals: "object, ...", Flags: rt.Generic,
		Help:    "Gives the longest stretch of a series that has no missing values.",
		Example: "na.contiguous(presidents)",
		Fn:      longestKnown,
	},
	{
		Name: "is.mts", Formals: "x",
		Help:    "Tells whether a time series has several columns.",
		Example: "is.mts(EuStockMarkets)",
		Fn:      func(c *rt.Call) value.Value { return value.Bool(c.Arg("x").Inherits("mts") && c.Arg("x").IsMatrix()) },
	},
}

func replaceWindow(c *rt.Call) value.Value {
	x := c.Arg("x")
	positions := clockOf(x).series(vec.Sequence(frame.Height(x)))
	rows := c.DoWith("window", value.Of(positions).Join(c.Dots()).With("extend", value.True)).Bare()
	if slices.Contains(rows.Ints(), value.NAInt) {
		panic(c.Unsupported("times outside the series"))
	}
	if x.IsMatrix() {
		return c.DoWith("[<-", value.Of(x, rows, value.True).With("value", c.Arg("value")))
	}
	return c.DoWith("[<-", value.Of(x, rows).With("value", c.Arg("value")))
}

func longestKnown(c *rt.Call) value.Value {
	x := c.Arg("object")
	known := c.Do("complete.cases", x).Ints()
	first, count, run := 0, 0, 0
	for i, isKnown := range known {
		if run = (run + 1) * int(isKnown); run > count {
			first, count = i+1-run, run
		}
	}
	if count == 0 {
		panic(value.Errorf("all times contain an NA"))
	}
	if count == len(known) {
		return x
	}
	omitted := value.FromInts(slices.Delete(vec.Positions(len(known)), first, first+count), 1).WithClass("omit")
	return clockOf(x).advanced(first).series(rowsOf(x, first, count, 1).WithAttr("na.action", omitted))
}
