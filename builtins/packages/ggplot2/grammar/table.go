package grammar

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"mlr/builtins/graphics/canvas"
	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/order"
	"mlr/builtins/internal/ticks"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// table is a layer's data. A column of one element stands for that value in every row.
type table struct {
	c       *rt.Call
	rows    int
	columns value.Items
}

func newTable(c *rt.Call, rows int) *table { return &table{c: c, rows: rows} }

func (t *table) get(name string) value.Value {
	v, _ := t.columns.Get(name)
	return v
}

func (t *table) has(name string) bool { return slices.Contains(t.columns.Names, name) }

func (t *table) set(name string, v value.Value) *table {
	if at := slices.Index(t.columns.Names, name); at >= 0 {
		t.columns.Values[at] = v.Share()
	} else {
		t.columns.Add(name, v.Share())
	}
	return t
}

// put stores numbers, which the table takes over.
func (t *table) put(name string, x ...float64) *table { return t.set(name, value.Floats(x)) }

// ensure sets a column that is not there yet.
func (t *table) ensure(name string, v value.Value) {
	if !t.has(name) {
		t.set(name, v)
	}
}

// compute stores f of each row.
func (t *table) compute(name string, f func(i int) float64) *table {
	x := make([]float64, t.rows)
	for i := range x {
		x[i] = f(i)
	}
	return t.put(name, x...)
}

// whole returns a column with an element for each row.
func (t *table) whole(name string) value.Value {
	v := t.get(name)
	if v.Len() != 1 || t.rows == 1 {
		return v
	}
	return frame.Take(t.c, v, make([]int, t.rows)).Share()
}

// nums returns a number for each row, missing if there is no such column. The slice is read-only.
func (t *table) nums(name string) []float64 {
	if !t.has(name) {
		return slices.Repeat([]float64{value.NAFloat}, t.rows)
	}
	return vec.Floats(t.c, t.whole(name))
}

// cycle is nums without repeating a constant, and empty if there is no such column.
func (t *table) cycle(name string) canvas.Cycle[float64] { return vec.Floats(t.c, t.get(name)) }

func (t *table) weights() []float64 {
	if t.has("weight") {
		return t.nums("weight")
	}
	return slices.Repeat([]float64{1}, t.rows)
}

func (t *table) take(rows []int) *table {
	out := newTable(t.c, len(rows))
	for i, column := range t.columns.Values {
		if column.Len() != 1 {
			column = frame.Take(t.c, column, rows)
		}
		out.set(t.columns.Names[i], column)
	}
	return out
}

func (t *table) filter(keep func(i int) bool) *table {
	rows := slices.DeleteFunc(vec.Positions(t.rows), func(i int) bool { return !keep(i) })
	if len(rows) == t.rows {
		return t
	}
	return t.take(rows)
}

func (t *table) sortedBy(name string) *table {
	x, rows := t.nums(name), vec.Positions(t.rows)
	if slices.IsSorted(x) {
		return t
	}
	slices.SortStableFunc(rows, func(i, j int) int { return cmp.Compare(x[i], x[j]) })
	return t.take(rows)
}

// rowsBy returns the rows that share each value of a numeric column, in increasing order of it.
func (t *table) rowsBy(name string) [][]int {
	if t.rows == 0 {
		return nil
	} else if t.get(name).Len() <= 1 {
		return [][]int{vec.Positions(t.rows)}
	}
	x := t.nums(name)
	ids, firsts := order.Distinct(t.get(name))
	sets := make([][]int, len(firsts))
	for row, id := range ids {
		sets[id] = append(sets[id], row)
	}
	slices.SortFunc(sets, func(a, b []int) int { return cmp.Compare(x[a[0]], x[b[0]]) })
	return sets
}

func (t *table) split(name string) []*table {
	if t.rows > 0 && t.get(name).Len() <= 1 {
		return []*table{t}
	}
	return value.Map(t.rowsBy(name), t.take)
}

// each applies f to the part for each value of a column, and stacks the results that are not nil.
func (t *table) each(name string, f func(*table) *table) *table {
	return bind(t.c, value.Map(t.split(name), f))
}

func bind(c *rt.Call, parts []*table) *table {
	if parts = slices.DeleteFunc(parts, func(t *table) bool { return t == nil || t.rows == 0 }); len(parts) == 1 {
		return parts[0]
	}
	out := newTable(c, 0)
	for _, part := range parts {
		out.rows += part.rows
	}
	for _, model := range parts {
		for _, name := range model.columns.Names {
			if out.has(name) {
				continue
			}
			pieces := value.Map(parts, func(part *table) value.Value {
				if !part.has(name) {
					return value.NewNA(value.Logical, part.rows)
				}
				return part.whole(name).Bare()
			})
			out.set(name, frame.LikeColumn(vec.Concat(c, pieces), model.get(name)))
		}
	}
	return out
}

// inherit adds the columns that are constant in source.
func (t *table) inherit(source *table) *table {
	for i, column := range source.columns.Values {
		if name := source.columns.Names[i]; !t.has(name) && column.IsAtomic() {
			if _, firsts := order.Distinct(column); len(firsts) == 1 {
				t.set(name, frame.Take(t.c, column, firsts))
			}
		}
	}
	return t
}

// axisOf returns 0 for an aesthetic that is a horizontal position, 1 for a vertical one, and else -1.
func axisOf(name string) int {
	switch name {
	case "x", "xmin", "xmax", "xend", "xintercept", "xmin_final", "xmax_final", "xlower", "xmiddle", "xupper":
		return 0
	case "y", "ymin", "ymax", "yend", "yintercept", "ymin_final", "ymax_final", "lower", "middle", "upper":
		return 1
	}
	return -1
}

// mirrored returns the same aesthetic on the other axis.
func mirrored(name string) string {
	switch rest := strings.TrimLeft(name, "xy"); {
	case axisOf(name) < 0:
		return name
	case rest == name:
		return "x" + name
	case rest == "lower" || rest == "middle" || rest == "upper":
		return rest
	default:
		return "yx"[axisOf(name):][:1] + rest
	}
}

// flipIf exchanges the horizontal and vertical columns.
func (t *table) flipIf(flip bool) *table {
	if !flip {
		return t
	}
	return &table{t.c, t.rows, value.Items{Values: slices.Clone(t.columns.Values), Names: value.Map(t.columns.Names, mirrored)}}
}

// resolution returns the smallest gap between distinct values, or 1.
func resolution(x []float64) float64 {
	if gap := ticks.SmallestGap(x); !math.IsInf(gap, 1) {
		return gap
	}
	return 1
}

func isDiscrete(v value.Value) bool {
	return v.IsFactor() || v.Kind() == value.Character || v.Kind() == value.Logical
}
