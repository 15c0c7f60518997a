package dta

import (
	"cmp"
	"math"
	"slices"

	"mlr/builtins/internal/frame"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

const labelledClass = "haven_labelled"

// Haven is package haven.
var Haven = rt.Module{Package: "haven", Builtins: [][]rt.Builtin{{
	{
		Name: "read_dta", Aliases: "read_stata", Unsupported: "encoding col_select",
		Formals: `file, encoding = NULL, col_select = NULL, skip = 0, n_max = Inf, .name_repair = "unique"`,
		Help:    "Reads a Stata file as a tibble, with its labels.", Example: `if (file.exists("survey.dta")) haven::read_dta("survey.dta")`,
		Fn: readTibble,
	},
	{
		Name: "labelled", Formals: "x = double(), labels = NULL, label = NULL",
		Help: "Gives labels to some values of a vector.", Example: "haven::labelled(c(1, 2), c(no = 1, yes = 2))",
		Fn: func(c *rt.Call) value.Value {
			return withLabels(c.Arg("x").WithAttr("label", c.Arg("label")), c.Arg("labels"))
		},
	},
	{
		Name: "as_factor", Formals: "x, ...", Flags: rt.Generic,
		Help: "Turns a labelled vector into a factor.", Example: "haven::as_factor(haven::labelled(c(1, 2), c(no = 1, yes = 2)))",
		Fn: func(c *rt.Call) value.Value {
			if x := c.Arg("x"); x.Kind() == value.Character {
				return c.Do("factor", x, c.Do("unique", x))
			}
			return frame.AsFactor(c, c.Arg("x"))
		},
	},
	{
		Name: "as_factor.haven_labelled", Formals: `x, levels = c("default", "labels", "values", "both"), ordered = FALSE, ...`, Flags: rt.Method,
		Help: "Turns a labelled vector into a factor.", Fn: labelsAsFactor,
	},
	{
		Name: "as_factor.data.frame", Formals: "x, ..., only_labelled = TRUE", Flags: rt.Method, Unsupported: "only_labelled",
		Help: "Turns the labelled columns of a data frame into factors.",
		Fn: func(c *rt.Call) value.Value {
			return mapLabelled(c.Arg("x"), func(x value.Value) value.Value { return c.DoWith("haven::as_factor", value.Of(x).Join(c.Dots())) })
		},
	},
	{
		Name: "zap_labels", Formals: "x, ...",
		Help: "Removes value labels.", Example: "haven::zap_labels(haven::labelled(1, c(no = 1)))",
		Fn: func(c *rt.Call) value.Value {
			return mapLabelled(c.Arg("x"), func(x value.Value) value.Value { return x.WithoutAttrs("class", "labels") })
		},
	},
	{
		Name: "print.haven_labelled", Formals: "x, ...", Flags: rt.Method | rt.Invisible, Help: "Prints a vector and its labels.",
		Fn: printLabelled,
	},
	{
		Name: "[.haven_labelled", Formals: "x, ...", Flags: rt.Method | rt.Lazy, Help: "Takes part of a vector, with its labels.",
		Fn: func(c *rt.Call) value.Value { return c.Next().Bare().WithAttrsOf(c.Arg("x").WithoutAttrs("names")) },
	},
	{
		Name: "Ops.haven_labelled", Formals: "e1, e2", Flags: rt.Method, Help: "Computes with the values, and drops the labels.",
		Fn: func(c *rt.Call) value.Value {
			if !c.Has("e2") {
				return c.Do(c.Generic(), c.Arg("e1").Bare())
			}
			return c.Do(c.Generic(), mapLabelled(c.Arg("e1"), value.Value.Bare), mapLabelled(c.Arg("e2"), value.Value.Bare))
		},
	},
	{
		Name: "Math.haven_labelled", Aliases: "summary.haven_labelled median.haven_labelled quantile.haven_labelled", Formals: "x, ...", Flags: rt.Method,
		Help: "Computes with the values, and drops the labels.",
		Fn:   func(c *rt.Call) value.Value { return c.DoWith(c.Generic(), value.Of(c.Arg("x").Bare()).Join(c.Dots())) },
	},
}}}

func withLabels(x, labels value.Value) value.Value {
	kind := x.Kind().String()
	return x.WithClass(labelledClass, "vctrs_vctr", kind).WithAttr("labels", labels)
}

// mapLabelled applies f to a labelled vector, or to the labelled columns of a data frame.
func mapLabelled(x value.Value, f func(value.Value) value.Value) value.Value {
	switch {
	case frame.Is(x):
		return value.ListOf(value.Map(x.Elems(), func(column value.Value) value.Value { return mapLabelled(column, f) })...).WithAttrsOf(x)
	case x.Inherits(labelledClass):
		return f(x)
	}
	return x
}

func withText(x value.Value, name, text string) value.Value {
	if text == "" {
		return x
	}
	return x.WithAttr(name, value.Str(text))
}

func readTibble(c *rt.Call) value.Value {
	file := read(c)
	from, to := min(c.Count("skip"), file.Rows), file.Rows
	if limit := c.Float("n_max"); limit >= 0 {
		to = from + int(min(limit, float64(to-from)))
	}
	var columns value.Items
	for _, v := range file.Variables {
		var column value.Value
		if v.IsText {
			column = value.Strings(v.Texts[from:to:to])
		} else {
			v.Numbers = v.Numbers[from:to:to]
			column = cmp.Or(asMoments(v), value.Floats(v.Numbers))
		}
		column = withText(withText(column, "label", v.Label), "format.stata", v.Display)
		if table := tableOf(file, v); table != nil && !column.IsObject() {
			column = withLabels(column, value.Floats(value.Map(table.Values, labelledValue)).WithNames(slices.Clone(table.Labels)))
		}
		columns.Add(v.Name, column)
	}
	return withText(frame.Tibble(c, columns, c.Arg(".name_repair")), "label", file.Label)
}

// labelledValue returns NA for the codes of Stata's missing values, which may have labels too.
func labelledValue(code int32) float64 {
	if code > math.MaxInt32-27 {
		return value.NAFloat
	}
	return value.IntToFloat(code)
}

func labelsAsFactor(c *rt.Call) value.Value {
	x, labels, style := c.Arg("x"), c.Arg("x").Attr("labels"), c.Choice("levels")
	known := labels.Bare().Share()
	values := known
	if style != "labels" {
		values = c.Do("sort", c.Do("unique", vec.Concat(c, []value.Value{known, x.Bare()}))).Share()
	}
	names := slices.Clone(c.AsStrings(values))
	for i, at := range c.Do("match", values, known).Ints() {
		switch {
		case at == value.NAInt || style == "values" || labels.Names() == nil:
		case style == "both":
			names[i] = "[" + names[i] + "] " + labels.Names()[at-1]
		default:
			names[i] = labels.Names()[at-1]
		}
	}
	factor := c.DoWith("factor", value.Of(x.Bare(), values, value.Strings(names)).With("ordered", c.Arg("ordered")).With("exclude", value.Null))
	return factor.WithAttr("label", x.Attr("label"))
}

func printLabelled(c *rt.Call) value.Value {
	x, title := c.Arg("x"), ""
	if label := x.Attr("label"); label.Len() == 1 {
		title = ": " + c.AsStrings(label)[0]
	}
	if c.Printf("<labelled<%s>[%d]>%s\n", x.Kind(), x.Len(), title); x.Len() > 0 {
		c.DoWith("print", value.Of(x.Bare()).With("quote", value.False))
	}
	if labels := x.Attr("labels"); labels.Names() != nil {
		c.Print("\nLabels:\n")
		table := frame.New(value.Named("value", labels.Bare()).With("label", value.Strs(labels.Names()...)))
		c.DoWith("print", value.Of(table).With("row.names", value.False))
	}
	return x
}
