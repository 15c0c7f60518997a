// Package summary has R's summary generic and its methods for vectors, matrices and data frames.
package summary

import (
	"slices"
	"strconv"

	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/group"
	"mlr/builtins/internal/moments"
	"mlr/builtins/internal/order"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// Module is this part of R's base package.
var Module = rt.Module{Package: "base", Builtins: [][]rt.Builtin{vectors, printing, columns}}

const missingLabel = "NA's"

var vectors = []rt.Builtin{
	{
		Name: "summary", Formals: "object, ..., digits, quantile.type = 7", Flags: rt.Generic,
		Help: "Describes data or a fitted model in brief.", Example: "summary(cars)",
		Fn: summarise,
	},
	{
		Name: "summary.factor", Formals: "object, maxsum = 100L, ...", Flags: rt.Method, Help: "Counts each level of a factor.",
		Fn: func(c *rt.Call) value.Value { return countLevels(frame.AsFactor(c, c.Arg("object")), c.Int("maxsum")) },
	},
	{Name: "summary.Date", Formals: "object, digits = 12L, ...", Flags: rt.Method, Help: "Gives the quartiles and mean of dates.", Fn: summariseTimes},
	{
		Name: "summary.POSIXct", Aliases: "summary.POSIXlt", Formals: "object, digits = 15L, ...", Flags: rt.Method,
		Help: "Gives the quartiles and mean of date-times.", Fn: summariseTimes,
	},
	{Name: "summary.difftime", Formals: "object, digits = 15L, ...", Flags: rt.Method, Help: "Gives the quartiles and mean of time differences.", Fn: summariseTimes},
}

func summarise(c *rt.Call) value.Value {
	var out value.Value
	switch x := c.Arg("object"); {
	case x.IsFactor():
		return c.DoWith("summary.factor", value.Of(x).Join(c.Dots()))
	case x.IsMatrix():
		return c.DoWith("summary.matrix", value.Of(x).Join(c.Dots()))
	case x.Kind() == value.Logical:
		out = countLogicals(x)
	case x.IsNumber():
		numbers, missing := sixNumbers(c, x, c.Arg("quantile.type"))
		if c.Has("digits") {
			numbers = c.Do("signif", numbers, c.Arg("digits"))
		}
		if out = numbers; missing > 0 {
			out = vec.Combine(c, value.Of(numbers).With(missingLabel, value.Int(missing)), false, true)
		}
	case x.IsList() && x.Len() > 0:
		out = describeElements(c, x)
	default:
		out = value.Strs(strconv.Itoa(x.Len()), x.Class()[0], x.Mode()).WithNames([]string{"Length", "Class", "Mode"})
	}
	return out.WithClass("summaryDefault", "table")
}

func sixNumbers(c *rt.Call, x, quantileType value.Value) (numbers value.Value, missing int) {
	known := value.Floats(moments.Known(x.Floats())).Share()
	q := c.DoWith("quantile", value.Of(known).With("names", value.False).With("type", quantileType)).Floats()
	numbers = value.Nums(q[0], q[1], q[2], c.Do("mean", known).FloatAt(0), q[3], q[4])
	return numbers.WithNames([]string{"Min.", "1st Qu.", "Median", "Mean", "3rd Qu.", "Max."}), x.Len() - known.Len()
}

func countLogicals(x value.Value) value.Value {
	codes := value.Map(x.Ints(), func(truth int32) int32 { return int32(min(uint32(truth), 2)) })
	texts, names := []string{"logical"}, []string{"Mode"}
	for k, count := range (group.Groups{IDs: codes, Count: 3}).Sizes() {
		if count > 0 {
			texts, names = append(texts, strconv.Itoa(int(count))), append(names, []string{"FALSE", "TRUE", missingLabel}[k])
		}
	}
	return value.Strings(texts).WithNames(names)
}

func describeElements(c *rt.Call, x value.Value) value.Value {
	lengths := value.Map(x.Elems(), func(elem value.Value) int { return int(c.Do("length", elem).IntAt(0)) })
	classes := value.Map(x.Elems(), func(elem value.Value) string {
		if elem.IsObject() {
			return elem.Class()[0]
		}
		return "-none-"
	})
	cells := slices.Concat(c.Do("format", value.FromInts(lengths, 0)).Strings(), classes, value.Map(x.Elems(), value.Value.Mode))
	return value.Strings(cells).WithDim(x.Len(), 3).WithDimNames(x.Names(), []string{"Length", "Class", "Mode"})
}

// countLevels counts a factor in at most the given number of entries, lumping the rarest levels.
func countLevels(f value.Value, most int) value.Value {
	counts, names := group.Cells(f).Sizes(), slices.Clone(frame.Levels(f))
	missing := int32(f.Len())
	for _, count := range counts {
		missing -= count
	}
	if missing > 0 {
		most--
	}
	if most = max(most, 1); len(counts) > most {
		ranked := order.By(order.Key{Value: value.Ints(counts), Decreasing: true})[:most-1]
		counts, names = value.Ints(counts).Take(ranked).Ints(), append(value.Strings(names).Take(ranked).Strings(), "(Other)")
		others := int32(f.Len()) - missing
		for _, count := range counts {
			others -= count
		}
		counts = append(counts, others)
	}
	if missing > 0 {
		counts, names = append(counts, missing), append(names, missingLabel)
	}
	return value.Ints(counts).WithNames(names)
}

func summariseTimes(c *rt.Call) value.Value {
	x := c.Arg("object")
	if x.Inherits("POSIXlt") {
		x = c.Do("as.POSIXct", x)
	}
	numbers, missing := sixNumbers(c, x, value.Int(7))
	if c.Has("digits") {
		numbers = c.Do("signif", numbers, c.Arg("digits"))
	}
	out := numbers.WithClass(append([]string{"summaryDefault"}, x.Class()...)...).WithAttr("tzone", x.Attr("tzone")).WithAttr("units", x.Attr("units"))
	if missing > 0 {
		return out.WithAttr("NAs", value.Int(missing))
	}
	return out
}
