// Package reshape2 has melt, dcast and acast from the reshape2 package (Wickham 2007).
package reshape2

import (
	"slices"
	"strconv"
	"strings"

	"mlr/builtins/base/frames"
	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/group"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// Module is the reshape2 package.
var Module = rt.Module{Package: "reshape2", Builtins: [][]rt.Builtin{melting, casting}}

var melting = []rt.Builtin{
	{
		Name: "melt", Formals: `data, ..., na.rm = FALSE, value.name = "value", level = 1`, Flags: rt.Generic, Unsupported: "level",
		Help: "Turns a data frame, array or list into long form, with one value to a row.", Example: `head(melt(iris, id.vars = "Species"))`,
		Fn: func(c *rt.Call) value.Value {
			data := c.Arg("data")
			if data.IsList() {
				return meltList(c, data, 1)
			}
			return withoutMissing(c, frames.Combine(c, value.Named(c.Str("value.name"), data), false))
		},
	},
	{
		Name: "melt.data.frame", Flags: rt.Method, Help: "Stacks the measured columns of a data frame.", Unsupported: "factorsAsStrings",
		Formals: `data, id.vars, measure.vars, variable.name = "variable", ..., na.rm = FALSE, value.name = "value", factorsAsStrings = TRUE`,
		Fn:      meltFrame,
	},
	{
		Name: "melt.array", Aliases: "melt.table", Flags: rt.Method, Help: "Gives a row for each cell of a matrix, array or table.",
		Formals: `data, varnames = names(dimnames(data)), ..., na.rm = FALSE, as.is = FALSE, value.name = "value"`,
		Fn:      meltArray,
	},
}

func withoutMissing(c *rt.Call, long value.Value) value.Value {
	if !c.Bool("na.rm") || long.Len() == 0 {
		return long
	}
	return frame.TakeRows(c, long, group.Where(frame.Complete(long.Elems()[long.Len()-1:], frame.Rows(long)), true))
}

// columnNames returns the names that an argument lists or numbers.
func columnNames(c *rt.Call, data value.Value, argument, role string) []string {
	given := c.Opt(argument)
	if given.IsNumber() && !given.IsFactor() {
		given = vec.Subset(data.Attr("names"), []value.Value{given}, true)
	}
	names := c.AsStrings(given)
	if unknown := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return slices.Contains(data.Names(), name) }); len(unknown) > 0 {
		panic(value.Errorf("%s variables not found in data: %s", role, strings.Join(unknown, ", ")))
	}
	return names
}

func meltFrame(c *rt.Call) value.Value {
	data := c.Arg("data")
	ids, measures := columnNames(c, data, "id.vars", "id"), columnNames(c, data, "measure.vars", "measure")
	if !c.Has("id.vars") && c.Has("measure.vars") {
		ids = data.Items().Without(measures...).Names
	} else if !c.Has("id.vars") {
		for j, column := range data.Elems() {
			if column.IsFactor() || column.Kind() == value.Character || column.Kind() == value.Logical {
				ids = append(ids, data.Names()[j])
			}
		}
		if len(ids) == 0 {
			c.Message("No id variables; using all as measure variables\n")
		} else {
			c.Message("Using " + strings.Join(ids, ", ") + " as id variables\n")
		}
	}
	if !c.Has("measure.vars") {
		measures = data.Items().Without(ids...).Names
	}
	kept := value.Items{Values: frames.ColumnsNamed(data, ids), Names: ids}
	if len(measures) == 0 {
		return frame.New(kept)
	}
	columns, keys, values := frames.Melt(c, kept, value.Items{Values: frames.ColumnsNamed(data, measures), Names: measures}, frame.Rows(data))
	return withoutMissing(c, frame.New(columns.With(c.Str("variable.name"), keys).With(c.Str("value.name"), frame.Unfactor(values))))
}

func meltArray(c *rt.Call) value.Value {
	data, titles := c.Arg("data"), value.Items{Names: c.Arg("varnames").Strings()}
	var axes value.Items
	for axis, extent := range data.Dim() {
		name, labels := "Var"+strconv.Itoa(axis+1), vec.Sequence(extent)
		if axis < len(titles.Names) && titles.Name(axis) != "" {
			name = titles.Name(axis)
		}
		if own := data.DimNames(axis); own != nil {
			labels = value.Strs(own...).Share()
		}
		if labels.Kind() == value.Character && !c.Bool("as.is") {
			if labels = c.DoWith("type.convert", value.Of(labels).With("as.is", value.True)).Share(); labels.Kind() == value.Character {
				labels = c.Do("factor", labels, c.Do("unique", labels))
			}
		}
		axes.Add(name, labels)
	}
	axes.Values = frames.Grid(c, axes.Values)
	return withoutMissing(c, frame.New(axes.With(c.Str("value.name"), data.Bare())))
}

// meltList melts each element, and says in a column L1, L2 and so on where each row came from.
func meltList(c *rt.Call, list value.Value, level int) value.Value {
	var sources []int
	parts := value.Map(vec.Positions(list.Len()), func(i int) value.Value {
		part := list.At(i)
		if part.IsList() && !part.IsObject() {
			part = meltList(c, part, level+1)
		} else {
			part = c.DoWith("reshape2::melt", value.Of(part).Join(c.Dots()).With("na.rm", c.Arg("na.rm")).With("value.name", c.Arg("value.name")))
		}
		sources = append(sources, slices.Repeat([]int{i}, frame.Rows(part))...)
		return part
	})
	labels := list.NamesValue()
	if labels.IsNull() {
		labels = vec.Sequence(list.Len())
	}
	return frame.New(c.Do("plyr::rbind.fill", parts...).Items().With("L"+strconv.Itoa(level), labels.Take(sources)))
}
