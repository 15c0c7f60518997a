package group

import (
	"mlr/builtins/internal/frame"
	rt "mlr/runtime"
	"mlr/runtime/heap"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// scatter lays data out group after group, and returns each group's part.
func scatter[T any](g Groups, data []T) [][]T {
	sizes, total := g.Sizes(), 0
	next := make([]int32, g.Count)
	for id, size := range sizes {
		next[id] = int32(total)
		total += int(size)
	}
	all, parts := heap.Unset[T](total), value.Alloc[[]T](g.Count)
	for id, start := range next {
		parts[id] = all[start : start+sizes[id] : start+sizes[id]]
	}
	for row, id := range g.IDs {
		if id != None {
			all[next[id]] = data[row]
			next[id]++
		}
	}
	return parts
}

// Rows returns the rows of each group, in their original order.
func (g Groups) Rows() [][]int { return scatter(g, vec.Positions(len(g.IDs))) }

// Split returns each group's part of a column.
func (g Groups) Split(c *rt.Call, column value.Value) []value.Value {
	var parts []value.Value
	if frame.IsPlain(column) && column.Attr("names").IsNull() {
		parts = g.splitStorage(column)
	}
	if parts == nil {
		return value.Map(g.Rows(), func(rows []int) value.Value { return frame.Take(c, column, rows) })
	}
	for id, part := range parts {
		parts[id] = frame.LikeColumn(part, column)
	}
	return parts
}

// splitStorage splits the common kinds of vector in one pass, and gives nil for the others.
func (g Groups) splitStorage(column value.Value) []value.Value {
	switch column.Kind() {
	case value.Double:
		return value.Map(scatter(g, column.Floats()), value.Floats)
	case value.Integer:
		return value.Map(scatter(g, column.Ints()), value.Ints)
	case value.Logical:
		return value.Map(scatter(g, column.Ints()), value.Logicals)
	case value.Character:
		return value.Map(scatter(g, column.Strings()), value.Strings)
	default:
		return nil
	}
}

// Positions returns each row's group as a position, to spread one value for each group over the rows.
func (g Groups) Positions() []int { return value.Map(g.IDs, func(id int32) int { return int(id) }) }

// SplitFloats returns each group's part of some numbers.
func (g Groups) SplitFloats(x []float64) [][]float64 { return scatter(g, x) }
