package tidyr

import (
	"cmp"
	"slices"
	"strconv"

	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/group"
	"mlr/builtins/packages/rlang"
	"mlr/builtins/packages/tibble"
	"mlr/builtins/packages/tidyselect"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var nesting = []rt.Builtin{
	{
		Name: "nest", Formals: `.data, ..., .by = NULL, .key = "data", .names_sep = NULL`, Flags: rt.Lazy, Unsupported: ".names_sep",
		Help: "Makes a row for each group, with its other columns as a tibble in a list.", Example: "nest(mtcars, .by = cyl)",
		Fn: nest,
	},
	{
		Name: "unnest", Formals: `data, cols, ..., keep_empty = FALSE, ptype = NULL, names_sep = NULL, names_repair = "check_unique", .drop = NULL, .id = NULL`,
		Flags: rt.Lazy, Unsupported: "ptype names_repair .drop .id",
		Help: "Spreads a list column of vectors or data frames back over rows.", Example: "unnest(tibble(k = 1:2, v = list(1:2, 3)), v)",
		Fn: func(c *rt.Call) value.Value {
			data, args := tibble.Data(c, "data"), rlang.Dots(c)
			if c.Has("cols") {
				args = slices.Insert(args, 0, rlang.Arg(c, "cols"))
			} else {
				args = append(args, rlang.Of(c, c.Provided("is.list")))
			}
			return unnest(c, data, tidyselect.Select(c, data.Items(), args...), c.Bool("keep_empty"))
		},
	},
	{
		Name: "unnest_wider", Formals: "data, col, names_sep = NULL", Flags: rt.Lazy,
		Help: "Makes a column of each element of a list column.", Example: "unnest_wider(tibble(v = list(c(a = 1, b = 2))), v)",
		Fn: unnestWider,
	},
	{
		Name: "unnest_longer", Formals: "data, col, values_to = NULL, indices_to = NULL, indices_include = NULL, keep_empty = FALSE", Flags: rt.Lazy,
		Help: "Makes a row of each element of a list column.", Example: "unnest_longer(tibble(v = list(1:2, 3)), v)",
		Fn: unnestLonger,
	},
}

func unnestLonger(c *rt.Call) value.Value {
	data := tibble.Data(c, "data").Clone()
	chosen := tidyselect.Arg(c, data.Items(), "col")
	for _, p := range chosen {
		elems := vec.Elements(data.At(p.At))
		valueName, indexName := p.Name, p.Name+"_id"
		indexed := slices.ContainsFunc(elems, func(v value.Value) bool { return v.Names() != nil })
		if !c.Arg("values_to").IsNull() {
			valueName = c.Str("values_to")
		}
		if !c.Arg("indices_to").IsNull() {
			indexName, indexed = c.Str("indices_to"), true
		}
		if !c.Arg("indices_include").IsNull() {
			indexed = c.Bool("indices_include")
		}
		data.SetElem(p.At, value.ListOf(value.Map(elems, func(elem value.Value) value.Value {
			if elem.IsNull() {
				return elem
			}
			columns := value.Named(valueName, simplest(c, elem))
			if indexed {
				columns = value.Named(indexName, cmp.Or(elem.NamesValue(), vec.Sequence(elem.Len()))).Join(columns)
			}
			return frame.New(columns)
		})...))
	}
	return unnest(c, data, chosen, c.Bool("keep_empty"))
}

// simplest returns a list of single values as a vector, and anything else as it is.
func simplest(c *rt.Call, v value.Value) value.Value {
	if !v.IsList() || v.IsObject() || slices.ContainsFunc(v.Elems(), func(elem value.Value) bool { return !elem.IsAtomic() || elem.Len() != 1 }) {
		return v
	}
	return tibble.Stack(c, "col", v.Elems()).WithNames(v.Names())
}

func unnestWider(c *rt.Call) value.Value {
	data := tibble.Data(c, "data")
	chosen := tidyselect.Arg(c, data.Items(), "col")
	var columns value.Items
	for j, name := range data.Names() {
		if !chosen.Has(j) {
			columns.Add(name, data.At(j))
			continue
		}
		rows := value.Map(vec.Elements(data.At(j)), func(v value.Value) value.Value { return asRow(c, name, v) })
		columns = columns.Join(frame.StackByName(c, rows, func(name string, parts []value.Value) value.Value {
			if slices.ContainsFunc(parts, value.Value.IsList) {
				parts = value.Map(parts, inList)
			}
			return tibble.Stack(c, name, parts)
		}))
	}
	return asTibble(data, columns, frame.Rows(data))
}

// inList makes a cell fit a list column, where a missing one is NULL.
func inList(cell value.Value) value.Value {
	if frame.IsBlank(cell) {
		return value.ListOf(value.Null)
	} else if cell.IsList() {
		return cell
	}
	return value.ListOf(cell)
}

// asRow returns a table of one row with a column for each part of an element of a list column.
func asRow(c *rt.Call, column string, element value.Value) value.Value {
	var row value.Items
	parts := c.Do("as.list", element).Items()
	for i, part := range parts.Values {
		name := parts.Name(i)
		if !c.Arg("names_sep").IsNull() {
			name = column + c.Str("names_sep") + cmp.Or(name, strconv.Itoa(i+1))
		} else if name == "" {
			panic(value.Errorf("Can't unnest elements with missing names.").WithHint("give names_sep to number them"))
		}
		if part.IsNull() {
			part = value.NA
		} else if !part.IsAtomic() || part.Len() != 1 {
			part = value.ListOf(part)
		}
		row.Add(name, part)
	}
	return frame.NewWith(row, vec.CompactRowNames(1))
}

func nest(c *rt.Call) value.Value {
	data, args := tibble.Data(c, ".data"), rlang.Dots(c)
	all, outer := data.Items(), append(tibble.GroupNames(data), tidyselect.Arg(c, data.Items(), ".by").Names()...)
	names, inner := []string{c.Str(".key")}, []value.Items{all.Without(outer...)}
	if len(args) > 0 && args[0].Name == "" {
		inner[0] = tidyselect.Select(c, all, args...).From(all)
	} else if len(args) > 0 {
		names = value.Map(args, rlang.Quosure.Label)
		inner = value.Map(args, func(q rlang.Quosure) value.Items {
			q.Name = ""
			return tidyselect.Select(c, all, q).From(all)
		})
	}
	for _, columns := range inner {
		all = all.Without(columns.Names...)
	}
	if by := tidyselect.Arg(c, data.Items(), ".by"); len(by.Names()) > 0 {
		all = by.From(data.Items())
	}
	g := group.By(all.Values, frame.Rows(data))
	out := frame.TakeColumns(c, all, g.Firsts())
	for k, columns := range inner {
		out.Add(names[k], value.ListOf(value.Map(g.Rows(), func(rows []int) value.Value { return tibble.New(frame.TakeColumns(c, columns, rows)) })...))
	}
	return asTibble(data, out, g.Count)
}

func unnest(c *rt.Call, data value.Value, chosen tidyselect.Selection, keepEmpty bool) value.Value {
	chosen = slices.DeleteFunc(slices.Clone(chosen), func(p tidyselect.Pick) bool { return !data.At(p.At).IsList() || frame.Is(data.At(p.At)) })
	heights, rows := slices.Repeat([]int{1}, frame.Rows(data)), []int{}
	for row := range heights {
		for _, p := range chosen {
			if height := frame.Height(data.At(p.At).At(row)); heights[row] == 1 && (height > 0 || !keepEmpty) {
				heights[row] = height
			} else if height > 1 && height != heights[row] {
				panic(value.Errorf("In row %d, can't recycle input of size %d to size %d.", row+1, height, heights[row]))
			}
		}
		rows = append(rows, slices.Repeat([]int{row}, heights[row])...)
	}
	var columns value.Items
	for j, name := range data.Names() {
		if chosen.Has(j) {
			columns = columns.Join(unnested(c, name, data.At(j).Elems(), heights))
		} else {
			columns.Add(name, frame.Take(c, data.At(j), rows))
		}
	}
	return asTibble(data, columns, len(rows))
}

// unnested returns the columns that the elements of one list column make.
func unnested(c *rt.Call, name string, elems []value.Value, heights []int) value.Items {
	columns := tibble.BindRows(c, value.Map(vec.Positions(len(elems)), func(row int) value.Value {
		inner := value.Named(name, elems[row])
		if frame.Is(elems[row]) || elems[row].IsNull() {
			inner = elems[row].Items()
		}
		inner.Values = value.Map(inner.Values, func(column value.Value) value.Value { return frame.Repeat(c, column, heights[row]) })
		return frame.NewWith(inner, vec.CompactRowNames(heights[row]))
	}))
	if c.HasFormal("names_sep") && !c.Arg("names_sep").IsNull() && slices.ContainsFunc(elems, frame.Is) {
		columns.Names = value.Map(columns.Names, func(inner string) string { return name + c.Str("names_sep") + inner })
	}
	return columns
}
