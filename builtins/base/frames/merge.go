package frames

import (
	"slices"
	"strings"

	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/group"
	"mlr/builtins/internal/order"
	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var merging = []rt.Builtin{
	{
		Name: "merge", Flags: rt.Generic, Aliases: "merge.data.frame", Unsupported: "no.dups",
		Formals: `x, y, by = intersect(names(x), names(y)), by.x = by, by.y = by, all = FALSE, all.x = all, all.y = all, ` +
			`sort = TRUE, suffixes = c(".x", ".y"), no.dups = TRUE, incomparables = NULL, ...`,
		Help:    "Joins two data frames on the columns they share.",
		Example: "merge(data.frame(id = 1:2, a = 3:4), data.frame(id = 2:3, b = 5:6), all = TRUE)",
		Fn:      merge,
	},
}

// side is one of the two tables of a merge.
type side struct {
	keys, others value.Items
	rows         int
}

func sideOf(x, by value.Value) side {
	columns := x.Items()
	positions := vec.Resolve(by, x.Len(), x.Names())
	if by.Len() == 1 && (by.Kind() == value.Character && by.Strings()[0] == "row.names" || by.IsNumber() && by.FloatAt(0) == 0) {
		positions = []int{x.Len()}
		columns.Add("Row.names", value.Strings(frame.RowNames(x)).Share().WithClass("AsIs"))
	}
	s := side{rows: frame.Rows(x)}
	for _, j := range positions {
		if j < 0 || j >= columns.Len() {
			panic(value.Errorf("'by' must specify %s", map[bool]string{true: "a uniquely valid column", false: "uniquely valid columns"}[len(positions) == 1]))
		}
		s.keys.Add(columns.Name(j), columns.Values[j])
	}
	for j, column := range columns.Values {
		if !slices.Contains(positions, j) {
			s.others.Add(columns.Name(j), column)
		}
	}
	return s
}

func merge(c *rt.Call) value.Value {
	x, y := AsFrame(c, c.Arg("x")), asFrameNamed(c, c.Arg("y"), "y")
	by := func(name string) value.Value {
		if c.Has(name) || c.Has("by") {
			return c.Arg(name)
		}
		return value.Strings(SharedNames(x, y))
	}
	left, right := sideOf(x, by("by.x")), sideOf(y, by("by.y"))
	if left.keys.Len() != right.keys.Len() {
		panic(value.Errorf("'by.x' and 'by.y' specify different numbers of columns"))
	}
	xRows, yRows := mergedRows(c, left, right)
	keys := mergedKeys(c, left, right, xRows, yRows)
	if c.Bool("sort") && keys.Len() > 0 && (c.Bool("all.x") && slices.Contains(yRows, -1) || slices.Contains(xRows, -1)) {
		sorted := group.Order(keys.Values...)
		keys, xRows, yRows = frame.TakeColumns(c, keys, sorted), permuted(xRows, sorted), permuted(yRows, sorted)
	}
	suffixes := c.Strings("suffixes")
	if len(suffixes) != 2 {
		panic(rt.Invalid("suffixes"))
	}
	fromX, fromY := frame.TakeColumns(c, left.others, xRows), frame.TakeColumns(c, right.others, yRows)
	fromX.Names = Suffixed(left.others.Names, right.others.Names, suffixes[0])
	fromY.Names = Suffixed(right.others.Names, slices.Concat(left.others.Names, keys.Names), suffixes[1])
	return frame.NewWith(keys.Join(fromX).Join(fromY), vec.CompactRowNames(len(xRows)))
}

func permuted(rows, sorted []int) []int { return value.Map(sorted, func(i int) int { return rows[i] }) }

// Suffixed returns names with a suffix on each that is among the taken ones.
func Suffixed(names, taken []string, suffix string) []string {
	out := slices.Clone(names)
	for i, at := range order.Match(value.Strings(names).Share(), value.Strings(taken).Share()) {
		if at != value.NAInt {
			out[i] += suffix
		}
	}
	return out
}

// mergedRows returns the rows of each table that make the result, with -1 for no partner.
func mergedRows(c *rt.Call, left, right side) (xRows, yRows []int) {
	if left.keys.Len() == 0 {
		yRows, xRows = group.Pairs(group.Whole(right.rows), group.Whole(left.rows), false)
		return xRows, yRows
	}
	l, r := group.Common(c, left.keys.Values, right.keys.Values, left.rows, right.rows)
	if banned := c.Arg("incomparables"); !banned.IsNull() {
		if left.keys.Len() > 1 {
			panic(value.Errorf("'incomparables' is supported only for merging on a single column"))
		}
		for row, isBanned := range c.Do("%in%", left.keys.Values[0], banned).Ints() {
			if isBanned != 0 {
				l.IDs[row] = group.None
			}
		}
	}
	// The keys that both tables have are numbered as they first appear in x.
	firsts := l.Firsts()
	shared := l.Occupied()
	slices.SortFunc(shared, func(a, b int) int { return firsts[a] - firsts[b] })
	xRuns, yRuns := runsByKey(l.Reorder(shared)), runsByKey(r.Reorder(shared))

	ranked := vec.Positions(len(shared))
	if c.Bool("sort") {
		ranked = group.Order(sortKey(c, left, permuted(firsts, shared)))
	}
	total := 0
	for _, key := range ranked {
		total += len(xRuns[key+1]) * len(yRuns[key+1])
	}
	xRows, yRows = value.Alloc[int](total)[:0], value.Alloc[int](total)[:0]
	for _, key := range ranked {
		for _, x := range xRuns[key+1] {
			for _, y := range yRuns[key+1] {
				xRows, yRows = append(xRows, x), append(yRows, y)
			}
		}
	}
	if c.Bool("all.x") {
		xRows, yRows = append(xRows, xRuns[0]...), append(yRows, slices.Repeat([]int{-1}, len(xRuns[0]))...)
	}
	if c.Bool("all.y") {
		xRows, yRows = append(xRows, slices.Repeat([]int{-1}, len(yRuns[0]))...), append(yRows, yRuns[0]...)
	}
	return xRows, yRows
}

// sortKey returns what R orders the matched keys by: a single key as it is, and several as one text.
func sortKey(c *rt.Call, left side, rows []int) value.Value {
	keys := frame.TakeColumns(c, left.keys, rows).Values
	if len(keys) == 1 {
		return frame.Unfactor(keys[0])
	}
	texts := value.Map(keys, c.AsStrings)
	return value.Strings(value.Map(vec.Positions(len(rows)), func(i int) string {
		return strings.Join(value.Map(texts, func(column []string) string { return format.ShowNA(column[i], "NA") }), "\r")
	}))
}

// runsByKey returns the rows of no group and then those of each group. Labs print merged tables,
// so the rows of one key come in the order that R shows. That is the order in which Shell's sort
// leaves them, with the gaps 1, 4, 13, ... (Knuth 1998, section 5.2.1).
func runsByKey(g group.Groups) [][]int {
	const rowBits = 1<<32 - 1
	entries, gap := make([]uint64, len(g.IDs)), 1
	for row, id := range g.IDs {
		entries[row] = uint64(id+1)<<32 | uint64(row)
	}
	for gap <= len(entries)/9 {
		gap = 3*gap + 1
	}
	for ; gap > 0; gap /= 3 {
		for i := gap; i < len(entries); i++ {
			entry, at := entries[i], i
			for ; at >= gap && entries[at-gap] > entry|rowBits; at -= gap {
				entries[at] = entries[at-gap]
			}
			entries[at] = entry
		}
	}
	rows := value.Map(entries, func(entry uint64) int { return int(entry & rowBits) })
	runs := make([][]int, g.Count+1)
	for id, size := range slices.Backward(g.Sizes()) {
		rows, runs[id+1] = rows[:len(rows)-int(size)], rows[len(rows)-int(size):]
	}
	runs[0] = rows
	return runs
}

// mergedKeys takes the keys from x, and from y for the rows at the end that only y has.
func mergedKeys(c *rt.Call, left, right side, xRows, yRows []int) value.Items {
	split := slices.Index(xRows, -1)
	if split < 0 {
		return frame.TakeColumns(c, left.keys, xRows)
	}
	top, bottom := frame.TakeColumns(c, left.keys, xRows[:split]), frame.TakeColumns(c, right.keys, yRows[split:])
	slabs := []slab{{block: block{columns: top}}, {block: block{columns: bottom}}}
	for j, column := range top.Values {
		top.Values[j] = stackColumn(c, slabs, j, column)
	}
	return top
}
