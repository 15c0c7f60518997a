package tidyr

import (
	"slices"
	"strings"

	"mlr/builtins/base/frames"
	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/group"
	"mlr/builtins/packages/rlang"
	"mlr/builtins/packages/tibble"
	"mlr/builtins/packages/tidyselect"
	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var widening = []rt.Builtin{
	{
		Name: "pivot_wider", Flags: rt.Lazy, Unsupported: "names_repair unused_fn",
		Formals: `data, ..., id_cols = NULL, id_expand = FALSE, names_from = name, names_prefix = "", names_sep = "_", names_glue = NULL, ` +
			`names_sort = FALSE, names_vary = "fastest", names_expand = FALSE, names_repair = "check_unique", values_from = value, ` +
			`values_fill = NULL, values_fn = NULL, unused_fn = NULL`,
		Help:    "Turns rows into columns, named by one variable and filled from another.",
		Example: "pivot_wider(sleep, names_from = group, values_from = extra)",
		Fn:      pivotWider,
	},
	{
		Name: "spread", Formals: "data, key, value, fill = NA, convert = FALSE, drop = TRUE, sep = NULL", Flags: rt.Lazy,
		Help: "Spreads pairs of a key and a value over columns.", Example: "spread(sleep, group, extra)",
		Fn: spread,
	},
}

// cellColumns cuts a value for each cell of a grid into its columns. Cells with source -1 get the fill.
func cellColumns(c *rt.Call, values value.Value, sources []int, width int, fill value.Value) []value.Value {
	if !fill.IsNull() {
		sources = slices.Clone(sources)
		for cell, source := range sources {
			if source < 0 {
				sources[cell] = frame.Height(values)
			}
		}
		values = tibble.Stack(c, "fill", []value.Value{values, frame.Cast(c, values, fill)})
	}
	return value.Map(vec.Positions(width), func(j int) value.Value {
		height := len(sources) / width
		return frame.Take(c, values, sources[j*height:][:height])
	})
}

func pivotWider(c *rt.Call) value.Value {
	data := wholeData(c)
	all, n := data.Items(), frame.Rows(data)
	keys, measures := tidyselect.Arg(c, all, "names_from").From(all), tidyselect.Arg(c, all, "values_from").From(all)
	ids := all.Without(slices.Concat(keys.Names, measures.Names)...)
	if c.DotCount() > 0 {
		ids = tidyselect.Select(c, ids, rlang.Dots(c)...).From(ids)
	} else if !c.Expr("id_cols").IsNull() {
		ids = tidyselect.Arg(c, ids, "id_cols").From(ids)
	}
	down, across := group.By(ids.Values, n), group.By(keys.Values, n)
	if c.Bool("names_sort") {
		across = group.SortedBytewise(keys.Values, n)
	}
	heads := frame.TakeColumns(c, keys, across.Firsts())
	if c.Bool("names_expand") {
		across, heads = frames.AllCombinations(c, keys)
	}
	columns := frame.TakeColumns(c, ids, down.Firsts())
	if c.Bool("id_expand") && ids.Len() > 0 {
		down, columns = frames.AllCombinations(c, ids)
	}
	for m, name := range measures.Names {
		values, sources := cellValues(c, name, measures.Values[m], group.Cross(down, across))
		wide := cellColumns(c, values, sources, across.Count, forColumn(c.Arg("values_fill"), name))
		columns = columns.Join(value.Items{Values: wide, Names: wideNames(c, heads, name, measures.Len() > 1)})
	}
	if c.Choice("names_vary", "fastest", "slowest") == "slowest" {
		positions := vec.Positions(ids.Len())
		for k := range across.Count * measures.Len() {
			positions = append(positions, ids.Len()+k%measures.Len()*across.Count+k/measures.Len())
		}
		columns = vec.Select(columns.List(), positions).Items()
	}
	return asTibble(data, columns, down.Count)
}

// cellValues returns some values, and which of them each cell has. Cells with several rows are summarised.
func cellValues(c *rt.Call, name string, column value.Value, cells group.Groups) (value.Value, []int) {
	fn := forColumn(c.Arg("values_fn"), name)
	if fn.IsNull() && !slices.ContainsFunc(cells.Sizes(), func(size int32) bool { return size > 1 }) {
		return column, cells.Firsts()
	}
	occupied, sources := cells.Compact()
	parts := occupied.Split(c, column)
	if fn.IsNull() {
		c.Warn("Values from `%s` are not uniquely identified; output will contain list-cols.", name)
		return value.ListOf(parts...), sources
	}
	summary := c.Callback(rlang.AsFunction(c, fn), "values_fn(x)")
	return tibble.Stack(c, name, value.Map(parts, func(part value.Value) value.Value {
		if part = summary.Call(part); part.Len() != 1 {
			panic(value.Errorf("Applying `values_fn` to `%s` must result in a single summary value per key.", name))
		}
		return part.Share()
	})), sources
}

func wideNames(c *rt.Call, heads value.Items, measure string, several bool) []string {
	texts, sep := value.Map(heads.Values, c.AsStrings), c.Str("names_sep")
	if len(texts) == 0 {
		panic(value.Errorf("`names_from` must select at least one column."))
	}
	return value.Map(vec.Positions(len(texts[0])), func(j int) string {
		if !c.Arg("names_glue").IsNull() {
			return rlang.Fill(c, c.Str("names_glue"), frame.TakeColumns(c, heads, []int{j}).With(".value", value.Str(measure)))
		}
		name := c.Str("names_prefix") + strings.Join(value.Map(texts, func(column []string) string { return format.ShowNA(column[j], "NA") }), sep)
		if several {
			return measure + sep + name
		}
		return name
	})
}

func spread(c *rt.Call) value.Value {
	data := wholeData(c)
	key, measure := tidyselect.One(c, data.Items(), "key"), tidyselect.One(c, data.Items(), "value")
	down, columns := frames.SortedGroups(c, data.Items().Without(key.Name, measure.Name), frame.Rows(data), c.Bool("drop"))
	across, heads := frames.SortedGroups(c, value.Of(data.At(key.At)), frame.Rows(data), c.Bool("drop"))
	cells, values := group.Cross(down, across), data.At(measure.At)
	if slices.ContainsFunc(cells.Sizes(), func(size int32) bool { return size > 1 }) {
		panic(value.Errorf("Each row of output must be identified by a unique combination of keys."))
	}
	sources, fill := cells.Firsts(), c.Arg("fill")
	for cell, row := range sources {
		if row >= 0 && values.IsNAAt(row) {
			sources[cell] = -1
		}
	}
	if values.Kind() == value.Character {
		fill = vec.As(c, fill, value.Character)
	} else if fill.Kind() == value.Double && !values.IsObject() {
		values = vec.As(c, values, max(values.Kind(), value.Double))
	}
	names := c.AsStrings(heads.Values[0])
	for j, column := range cellColumns(c, values, sources, across.Count, fill) {
		name := format.ShowNA(names[j], "<NA>")
		if !c.Arg("sep").IsNull() {
			name = key.Name + c.Str("sep") + format.ShowNA(names[j], "NA")
		}
		columns.Add(name, converted(c, column))
	}
	return tibble.Like(data, columns, down.Count)
}
