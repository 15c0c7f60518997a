// Package tables has R's contingency tables: counting, margins, flat tables and their printing.
package tables

import (
	"slices"
	"strconv"
	"strings"

	"mlr/builtins/base/factors"
	"mlr/builtins/base/frames"
	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/group"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// Module is this part of R's base package.
var Module = rt.Module{Package: "base", Builtins: [][]rt.Builtin{counting, shares, independence}}

// StatsModule is this part of R's stats package.
var StatsModule = rt.Module{Package: "stats", Builtins: [][]rt.Builtin{margins, crossing, flat, flatText, flatReading}}

var counting = []rt.Builtin{
	{
		Name:    "table",
		Formals: `..., exclude = if (useNA == "no") c(NA, NaN), useNA = c("no", "ifany", "always"), dnn = list.names(...), deparse.level = 1`,
		Help:    "Counts each combination of the values of some variables.",
		Example: "table(mtcars$cyl, mtcars$am)",
		Fn:      table,
	},
	{
		Name: "is.table", Formals: "x",
		Help: "Tests for a table.", Example: "is.table(Titanic)",
		Fn: func(c *rt.Call) value.Value { return value.Bool(c.Arg("x").Inherits("table")) },
	},
	{
		Name: "as.table", Formals: "x, ...", Flags: rt.Generic,
		Help: "Turns a vector, matrix or array of counts into a table.", Example: "as.table(matrix(1:4, 2))",
		Fn: asTable,
	},
	{
		Name: "[.table", Formals: "x, ..., drop = TRUE", Flags: rt.Method | rt.PlainCells, Help: "Picks cells; a result with dimensions is still a table.",
		Fn: func(c *rt.Call) value.Value {
			out := vec.Subset(c.At(0), c.Subscripts(), c.Bool("drop"))
			if !out.Attr("dim").IsNull() || out.Len() > 1 && c.At(0).Attr("dim").IsNull() {
				return out.WithClass("table")
			}
			return out
		},
	},
	{
		Name: "print.table", Flags: rt.Method | rt.Invisible, Help: "Prints a table, with all cells in one notation.",
		Formals: `x, digits = getOption("digits"), quote = FALSE, na.print = "", zero.print = "0", right = is.numeric(x) || is.complex(x), justify = "none", ...`,
		Fn:      printTable,
	},
	{
		Name: "as.data.frame.table", Flags: rt.Method, Help: "Gives a row for each cell of a table.", Unsupported: "sep base",
		Formals: `x, row.names = NULL, ..., responseName = "Freq", stringsAsFactors = TRUE, sep = "", base = list(LETTERS)`,
		Fn:      tableAsFrame,
	},
}

// Shape gives cells the extents and dimnames of the table of some factors.
func Shape(cells value.Value, by value.Items) value.Value {
	levels := value.Map(by.Values, func(f value.Value) value.Value {
		if len(frame.Levels(f)) == 0 {
			return value.Null
		}
		return f.Attr("levels")
	})
	return cells.WithDim(value.Map(levels, value.Value.Len)...).WithAttr("dimnames", value.ListOf(levels...).WithNames(by.Names))
}

// Count returns the table of some equally long factors.
func Count(by value.Items) value.Value {
	return Shape(value.Ints(group.Cells(by.Values...).Sizes()), by).WithClass("table")
}

// variablesOf returns the arguments in ..., named as table names them, or the elements of a single list.
func variablesOf(c *rt.Call, deparseLevel int) value.Items {
	args := c.Dots()
	if args.Len() == 1 && args.Values[0].IsList() && !args.Values[0].Inherits("POSIXlt") {
		inner := args.Values[0].Items()
		if prefix := c.DotExprs().Values[0].Symbol(); inner.Names == nil && inner.Len() == 1 {
			inner.Names = []string{prefix}
		} else if inner.Names == nil {
			inner.Names = value.Map(vec.Positions(inner.Len()), func(i int) string { return prefix + "." + strconv.Itoa(i+1) })
		}
		return inner
	}
	names := make([]string, args.Len())
	for i, expr := range c.DotExprs().Values {
		switch names[i] = args.Name(i); {
		case names[i] != "" || deparseLevel == 0:
		case deparseLevel == 1:
			names[i] = expr.Symbol()
		default:
			names[i] = rt.Label(expr)
		}
	}
	return value.Items{Values: args.Values, Names: names}
}

func table(c *rt.Call) value.Value {
	by, useNA := variablesOf(c, c.Int("deparse.level")), c.Choice("useNA")
	if by.Len() == 0 {
		panic(value.Errorf("nothing to tabulate"))
	}
	if c.Has("dnn") {
		by.Names = nil
		if names := c.Arg("dnn"); !names.IsNull() {
			by.Names = value.Strs(c.AsStrings(names)...).Take(vec.Positions(by.Len())).Strings()
		}
	}
	var excluded []string
	if c.Has("exclude") {
		if excluded = c.Strings("exclude"); !c.Has("useNA") && !slices.Contains(excluded, value.NAString) {
			useNA = "ifany"
		}
	} else if useNA == "no" {
		excluded = []string{value.NAString, "NaN"}
	}
	n := frame.Height(by.Values[0].WithoutAttrs("dim"))
	by.Values = value.Map(by.Values, func(x value.Value) value.Value {
		if frame.Height(x.WithoutAttrs("dim")) != n {
			panic(value.Errorf("all arguments must have the same length"))
		}
		return categories(c, x, excluded, useNA)
	})
	return Count(by)
}

// categories returns a variable as the factor that table counts.
func categories(c *rt.Call, x value.Value, excluded []string, useNA string) value.Value {
	f := x
	if !x.IsFactor() {
		f = factors.Encode(c, x, []string{value.NAString})
	}
	if useNA != "no" {
		f = factors.AddNA(f, useNA == "ifany")
	}
	if x.IsFactor() && !c.Has("exclude") {
		return f
	}
	if useNA == "always" {
		excluded = factors.Without(excluded, []string{value.NAString})
	}
	if kept := factors.Without(frame.Levels(f), excluded); len(kept) < len(frame.Levels(f)) {
		return frame.Recode(f, factors.Match(frame.Levels(f), kept), kept)
	}
	return f
}

func asTable(c *rt.Call) value.Value {
	x := c.Arg("x")
	switch {
	case x.Inherits("table"):
		return x
	case x.Dim() != nil:
	case x.IsNumber() && !x.IsFactor():
		x = x.Bare().WithDim(x.Len()).WithDimNames(x.Names())
	default:
		panic(value.Errorf("cannot coerce to a table"))
	}
	x = x.WithAttr("dimnames", labelledAxes(x).List())
	if x.IsObject() {
		return x.WithClass(append([]string{"table"}, x.Class()...)...)
	}
	return x.WithClass("table")
}

// labelledAxes returns the dimnames of an array, with letters for any that are lacking.
func labelledAxes(x value.Value) value.Items {
	axes := value.Items{Names: x.Attr("dimnames").Names()}
	for axis, extent := range x.Dim() {
		labels := x.DimNames(axis)
		if labels == nil {
			labels = frame.MakeUnique(value.Map(vec.Positions(extent), func(i int) string { return string(rune('A' + i%26)) }), "")
		}
		axes.Values = append(axes.Values, value.StringsOrNull(slices.Clone(labels)))
	}
	return axes
}

func printTable(c *rt.Call) value.Value {
	x := c.Arg("x")
	if dim := x.Dim(); slices.Contains(dim, 0) {
		c.Print("< table of extent " + strings.Join(value.Map(dim, strconv.Itoa), " x ") + " >\n")
		return x
	}
	cells := x.Bare()
	texts := slices.Clone(c.DoWith("format", value.Of(cells).With("digits", c.Opt("digits")).With("justify", c.Arg("justify"))).Strings())
	for i := range texts {
		if cells.IsNAAt(i) {
			texts[i] = c.Str("na.print")
		} else if c.Has("zero.print") && cells.IsNumber() && cells.FloatAt(i) == 0 && c.Str("zero.print") != "0" {
			texts[i] = c.Str("zero.print")
		}
	}
	right := cells.Kind() == value.Integer || cells.Kind() == value.Double
	if c.Has("right") {
		right = c.Bool("right")
	}
	shown := vec.KeepShape(value.Strings(texts), x)
	c.DoWith("print.default", value.Of(shown).With("quote", c.Arg("quote")).With("right", value.Bool(right)).Join(c.Dots()))
	return x
}

func tableAsFrame(c *rt.Call) value.Value {
	x := c.Arg("x")
	if x.Dim() == nil {
		x = x.Bare().WithDim(x.Len()).WithDimNames(x.Names())
	}
	axes := labelledAxes(x)
	names := make([]string, axes.Len())
	for axis, labels := range axes.Values {
		if names[axis] = axes.Name(axis); names[axis] == "" {
			names[axis] = "Var" + strconv.Itoa(axis+1)
		}
		if labels.IsNull() {
			labels = value.Strs()
		}
		if axes.Values[axis] = labels; c.Bool("stringsAsFactors") {
			axes.Values[axis] = c.Do("factor", labels, c.Do("unique", labels))
		}
	}
	columns := value.Items{Values: frames.Grid(c, axes.Values), Names: names}.With(c.Str("responseName"), x.Bare())
	return frames.SetRowNames(c, frames.Combine(c, columns, true), c.Arg("row.names"))
}
