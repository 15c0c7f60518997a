// Package tidyr has the functions of the tidyr package, which reshape and mend tables.
package tidyr

import (
	"slices"

	"mlr/builtins/base/frames"
	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/group"
	"mlr/builtins/packages/magrittr"
	"mlr/builtins/packages/rlang"
	"mlr/builtins/packages/tibble"
	"mlr/builtins/packages/tidyselect"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// Module is the tidyr package.
var Module = rt.Module{Package: "tidyr", Builtins: [][]rt.Builtin{
	lengthening, widening, missingValues, textColumns, grids, nesting, magrittr.Pipe, tibble.Constructors, tidyselect.Patterns,
}}

var lengthening = []rt.Builtin{
	{
		Name: "pivot_longer", Flags: rt.Lazy, Unsupported: "names_ptypes names_repair values_ptypes",
		Formals: `data, cols, ..., cols_vary = "fastest", names_to = "name", names_prefix = NULL, names_sep = NULL, names_pattern = NULL, ` +
			`names_ptypes = NULL, names_transform = NULL, names_repair = "check_unique", values_to = "value", values_drop_na = FALSE, ` +
			`values_ptypes = NULL, values_transform = NULL`,
		Help:    "Turns several columns into rows, with one column for their names and one for their values.",
		Example: "pivot_longer(head(cars, 2), everything())",
		Fn:      pivotLonger,
	},
	{
		Name: "gather", Formals: `data, key = "key", value = "value", ..., na.rm = FALSE, convert = FALSE, factor_key = FALSE`, Flags: rt.Lazy,
		Help: "Stacks several columns as pairs of a key and a value.", Example: "gather(head(cars, 2), measure, amount)",
		Fn: gather,
	},
}

// nameArg returns a new column's name, given bare or as text.
func nameArg(c *rt.Call, argument string) string {
	expr := rlang.Arg(c, argument).Expr
	if expr.Kind() == value.Character && expr.Len() == 1 {
		return expr.Strings()[0]
	}
	return rt.Label(expr)
}

// asTibble returns n rows of columns as a tibble with what is left of the grouping of data.
func asTibble(data value.Value, columns value.Items, n int) value.Value {
	tibble.CheckNames(columns.Names)
	if !data.Inherits("grouped_df") {
		data = tibble.Of(data)
	}
	return tibble.Like(data, columns, n)
}

// forColumn returns what an argument gives for one column: its element if it is a list, or else itself.
func forColumn(given value.Value, name string) value.Value {
	if given.IsList() {
		return given.Field(name)
	}
	return given
}

func transformed(c *rt.Call, argument, name string, column value.Value) value.Value {
	if fn := forColumn(c.Arg(argument), name); !fn.IsNull() {
		return c.Invoke(rlang.AsFunction(c, fn), column)
	}
	return column
}

// nameParts takes the names of the pivoted columns apart, into a vector for each of names_to.
func nameParts(c *rt.Call, names []string) value.Items {
	texts, targets := value.Strs(names...), c.Strings("names_to")
	if !c.Arg("names_prefix").IsNull() {
		texts = c.Do("sub", value.Str("^"+c.Str("names_prefix")), value.Str(""), texts)
	}
	parts := []value.Value{texts}
	switch {
	case !c.Arg("names_pattern").IsNull():
		parts = captured(c, texts, c.Arg("names_pattern"), len(targets))
	case !c.Arg("names_sep").IsNull():
		parts = pieces(c, texts, c.Arg("names_sep"), len(targets), "warn", "warn")
	case len(targets) > 1:
		panic(value.Errorf("If you supply multiple names in `names_to` you must also supply one of `names_sep` or `names_pattern`."))
	}
	return value.Items{Values: parts[:len(targets)], Names: targets}.Without(value.NAString)
}

func pivotLonger(c *rt.Call) value.Value {
	data := wholeData(c)
	if c.DotCount() > 0 {
		panic(value.Errorf("Arguments in `...` must be used.").WithHint("put several columns together with c()"))
	}
	chosen := tidyselect.Arg(c, data.Items(), "cols")
	if len(chosen) == 0 {
		panic(value.Errorf("`cols` must select at least one column."))
	}
	keys := nameParts(c, chosen.Names())
	measures, splitsValues := keys.Get(".value")
	if keys = keys.Without(".value"); !splitsValues {
		measures = vec.Recycle(c.Arg("values_to"), len(chosen))
	}
	slots := group.By(append(slices.Clone(keys.Values), repeatNumbers(keys.With("", measures).Values, len(chosen))), len(chosen))
	n := frame.Rows(data)
	rows, places, cells := longRows(n, slots.Count, c.Choice("cols_vary", "fastest", "slowest") == "fastest")
	columns := frame.TakeColumns(c, chosen.Others(data.Items()).From(data.Items()), rows)
	for k, key := range frame.TakeColumns(c, keys, slots.Firsts()).Values {
		columns.Add(keys.Name(k), frame.Take(c, transformed(c, "names_transform", keys.Name(k), key), places))
	}
	present := make([]bool, len(rows))
	for _, members := range group.By([]value.Value{measures}, len(chosen)).Rows() {
		name, parts := measures.Strings()[members[0]], slices.Repeat([]value.Value{value.NewNA(value.Logical, n)}, slots.Count)
		for _, k := range members {
			parts[slots.IDs[k]] = transformed(c, "values_transform", name, data.At(chosen[k].At))
		}
		column := frame.Take(c, tibble.Stack(c, name, parts), cells)
		for row, known := range frame.Complete([]value.Value{column}, len(rows)) {
			present[row] = present[row] || known
		}
		columns.Add(name, column)
	}
	out := asTibble(data, columns, len(rows))
	if c.Bool("values_drop_na") {
		return tibble.TakeRows(c, out, group.Where(present, true))
	}
	return out
}

// repeatNumbers counts how often each of n rows has come before. Columns whose names come to the
// same parts each need a row of their own.
func repeatNumbers(columns []value.Value, n int) value.Value {
	numbers := make([]int, n)
	for _, rows := range group.By(columns, n).Rows() {
		for k, row := range rows {
			numbers[row] = k
		}
	}
	return value.FromInts(numbers, 0)
}

// longRows returns, for each row of the long form of n rows and some columns, the old row, the old
// column and the position among those columns end to end.
func longRows(n, width int, rowByRow bool) (rows, places, cells []int) {
	rows, places, cells = value.Alloc[int](n*width), make([]int, n*width), make([]int, n*width)
	for i := range rows {
		if rows[i], places[i] = i%n, i/n; rowByRow {
			rows[i], places[i] = i/width, i%width
		}
		cells[i] = places[i]*n + rows[i]
	}
	return rows, places, cells
}

func gather(c *rt.Call) value.Value {
	data := wholeData(c)
	chosen := tidyselect.Selection{}.Others(data.Items())
	if c.DotCount() > 0 {
		chosen = tidyselect.Select(c, data.Items(), rlang.Dots(c)...)
	}
	if len(chosen) == 0 {
		return data
	}
	kept, measures := chosen.Others(data.Items()).From(data.Items()), chosen.From(data.Items())
	columns, keys, values := frames.Melt(c, kept, measures, frame.Rows(data))
	if !c.Bool("factor_key") {
		keys = converted(c, vec.Labels(keys))
	}
	out := tibble.Like(data, columns.With(nameArg(c, "key"), keys).With(nameArg(c, "value"), values), keys.Len())
	if !c.Bool("na.rm") {
		return out
	}
	known := group.Where(frame.Complete([]value.Value{values}, keys.Len()), true)
	if tibble.Is(out) {
		return tibble.TakeRows(c, out, known)
	}
	return frame.TakeRows(c, out, known) // with their old numbers
}

// converted returns text as numbers or logicals, if the argument convert asks and it can be.
func converted(c *rt.Call, texts value.Value) value.Value {
	if !c.Bool("convert") || texts.Kind() != value.Character {
		return texts
	}
	return c.DoWith("type.convert", value.Of(texts).With("as.is", value.True))
}
