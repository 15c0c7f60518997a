// Package tibble has the tidyverse's data frames: making, indexing and printing them.
package tibble

import (
	"slices"
	"strings"

	"mlr/builtins/base/frames"
	"mlr/builtins/internal/frame"
	"mlr/builtins/packages/magrittr"
	"mlr/builtins/packages/rlang"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// Module is the tibble package.
var Module = rt.Module{
	Package: "tibble", Builtins: [][]rt.Builtin{Constructors, Viewing, AddRow, editing, methods, listOfMethods, magrittr.Pipe},
	Dormant: []string{"tbl_df", "tbl"},
	WokenBy: []string{"tibble", "dplyr", "tidyr", "tidyverse", "readr", "readxl", "haven", "broom", "ggplot2", "purrr", "forcats", "modelr"},
}

const repairFormal = `.name_repair = c("check_unique", "unique", "universal", "minimal")`

// Constructors has the functions that make tibbles, which dplyr and tidyr provide too.
var Constructors = []rt.Builtin{
	{
		Name: "tibble", Aliases: "data_frame", Formals: "..., .rows = NULL, " + repairFormal, Flags: rt.Lazy,
		Help: "Makes a data frame whose columns can use those before them.", Example: "tibble(x = 1:3, y = x^2)",
		Fn: func(c *rt.Call) value.Value { return finish(c, inSequence(c)) },
	},
	{
		Name: "as_tibble", Aliases: "as.tibble as_data_frame", Flags: rt.Generic,
		Formals: "x, ..., .rows = NULL, " + repairFormal + ", rownames = NULL",
		Help:    "Turns a data frame, list, matrix or table into a tibble.", Example: `as_tibble(mtcars, rownames = "car")`,
		Fn: asTibble,
	},
	{
		Name: "tribble", Formals: "...",
		Help: "Makes a tibble row by row, under headings written as ~name.", Example: `tribble(~x, ~y, "a", 1, "b", 2)`,
		Flags: rt.Lazy, Fn: byRows,
	},
	{
		Name: "lst", Formals: "...", Flags: rt.Lazy,
		Help: "Makes a list whose elements are named for their code and can use those before them.", Example: "lst(n = 2, n + 1)",
		Fn: func(c *rt.Call) value.Value {
			var items value.Items
			for _, q := range rlang.Dots(c) {
				items.Add(q.Label(), c.Eval(q.Expr, rt.NewEnvOf(items, q.Scope())).Share())
			}
			return items.List()
		},
	},
}

// New returns a tibble of equally tall columns.
func New(columns value.Items) value.Value { return Of(frame.New(columns)) }

// Of returns a data frame as a plain tibble.
func Of(data value.Value) value.Value {
	return value.ListOf(slices.Clone(data.Elems())...).WithNames(data.Names()).
		WithAttr("row.names", vec.CompactRowNames(frame.Rows(data))).WithClass("tbl_df", "tbl", frame.Class)
}

// Is reports whether v is a tibble.
func Is(v value.Value) bool { return v.Inherits("tbl_df") }

// Recycled returns columns of one height; only those of one row are repeated to reach it.
func Recycled(c *rt.Call, columns value.Items) value.Items {
	n := 1
	for j, column := range columns.Values {
		if height := frame.Height(column); n == 1 {
			n = height
		} else if height != 1 && height != n {
			panic(value.Errorf("Tibble columns must have compatible sizes.\n• Size %d: Existing data.\n• Size %d: Column `%s`.\n"+
				"ℹ Only values of size one are recycled.", n, height, columns.Name(j)))
		}
	}
	return value.Items{Names: columns.Names, Values: value.Map(columns.Values, func(column value.Value) value.Value { return frame.Repeat(c, column, n) })}
}

func inSequence(c *rt.Call) value.Items {
	var columns value.Items
	for _, q := range rlang.Dots(c) {
		switch column := c.Eval(q.Expr, rt.NewEnvOf(columns, q.Scope())); {
		case q.Name == "" && frame.Is(column):
			columns = columns.Join(column.Items())
		case !column.IsVector() && !column.IsNull():
			panic(value.Errorf("All columns in a tibble must be vectors.\n✖ Column `%s` is not.", q.Label()))
		case !column.IsNull():
			columns.Add(q.Label(), column)
		}
		columns = Recycled(c, columns)
	}
	return columns
}

// finish applies the arguments .rows and .name_repair.
func finish(c *rt.Call, columns value.Items) value.Value {
	names := make([]string, columns.Len())
	copy(names, columns.Names)
	switch repair := c.Opt(".name_repair"); {
	case repair.IsFunction() || repair.Inherits("formula"):
		names = c.AsStrings(c.Invoke(rlang.AsFunction(c, repair), value.Strings(names)))
	case c.Choice(".name_repair") == "check_unique":
		CheckNames(names)
	case c.Choice(".name_repair") == "unique":
		names = UniqueNames(c, names)
	case c.Choice(".name_repair") == "universal":
		names = frames.SyntacticNames(c, UniqueNames(c, names), true)
	}
	columns = Recycled(c, value.Items{Values: columns.Values, Names: names})
	if c.Arg(".rows").IsNull() {
		return New(columns)
	}
	n := c.Count(".rows")
	columns.Values = value.Map(columns.Values, func(column value.Value) value.Value { return frames.FitColumn(c, column, n) })
	return Of(frame.NewWith(columns, vec.CompactRowNames(n)))
}

// CheckNames stops unless each column has a name of its own.
func CheckNames(names []string) {
	seen := make(map[string]bool, len(names))
	for j, name := range names {
		if name == "" {
			panic(value.Errorf("Column %d must be named.", j+1))
		} else if seen[name] {
			panic(value.Errorf("Column name `%s` must not be duplicated.", name))
		}
		seen[name] = true
	}
}

// UniqueNames is Numbered with a message that lists the changes.
func UniqueNames(c *rt.Call, names []string) []string {
	unique := Numbered(names)
	var changes []string
	for j, name := range names {
		if unique[j] != name {
			changes = append(changes, "• `"+name+"` -> `"+unique[j]+"`\n")
		}
	}
	if changes != nil {
		c.Message("New names:\n" + strings.Join(changes, ""))
	}
	return unique
}

func asTibble(c *rt.Call) value.Value {
	x := c.Arg("x")
	switch {
	case x.Inherits("table"):
		count, _ := c.Dots().With("n", value.Str("n")).Get("n")
		x = c.DoWith("as.data.frame.table", value.Of(x).With("responseName", count).With("stringsAsFactors", value.False))
	case x.IsMatrix():
		unnamed := x.DimNames(1) == nil && c.Has(".name_repair")
		if x = c.Do("as.data.frame.matrix", x); unnamed {
			x = x.WithNames(make([]string, x.Len()))
		}
	case x.IsAtomic():
		return New(value.Named("value", x.WithoutAttrs("names")))
	case !x.IsList() && !x.IsNull():
		x = frames.AsFrame(c, x)
	}
	columns := x.Items()
	if frame.Is(x) && c.Arg("rownames").Kind() == value.Character {
		columns = value.Named(c.Str("rownames"), value.Strs(frame.RowNames(x)...)).Join(columns)
	}
	out := finish(c, columns)
	if keep := c.Arg("rownames"); frame.Is(x) && (x.Len() == 0 || keep.Kind() == value.Logical && keep.Len() == 1 && keep.IsNAAt(0)) {
		return out.WithAttr("row.names", x.Attr("row.names"))
	}
	return out
}

func byRows(c *rt.Call) value.Value {
	var names []string
	cells := rlang.DotValues(c).Values
	for len(cells) > 0 && cells[0].Inherits("formula") && cells[0].Len() == 2 {
		names, cells = append(names, strings.Trim(rt.Label(cells[0].Call().Args[0]), `"`)), cells[1:]
	}
	if len(names) == 0 || len(cells)%len(names) != 0 {
		panic(value.Errorf("Data must be rectangular.\n• Found %d columns.\n• Found %d cells.", len(names), len(cells)))
	}
	var columns value.Items
	for j, name := range names {
		parts := value.Map(vec.Positions(len(cells)/len(names)), func(i int) value.Value { return cells[i*len(names)+j] })
		if slices.ContainsFunc(parts, func(part value.Value) bool { return !part.IsAtomic() || part.Len() != 1 }) {
			columns.Add(name, value.ListOf(parts...))
		} else {
			columns.Add(name, Stack(c, name, append(parts, value.Logicals(nil))))
		}
	}
	return New(columns)
}
