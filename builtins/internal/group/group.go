// Package group divides rows into groups. It is the one engine under table, tapply, split,
// aggregate, merge and the plyr and dplyr verbs.
package group

import (
	"slices"

	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/order"
	"mlr/runtime/heap"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
)

// None is the group of a row that belongs to no group.
const None = -1

// Groups is a division of rows.
type Groups struct {
	IDs   []int32 // each row's group, from 0, or None
	Count int     // some groups may be empty
}

// Whole returns n rows as one group.
func Whole(n int) Groups { return Groups{heap.Make[int32](n), 1} }

// By groups n rows by the distinct combinations in the columns, in order of first appearance. NA is
// a value like any other.
func By(columns []value.Value, n int) Groups {
	columns = vectorsOf(columns)
	if len(columns) == 0 {
		return Groups{heap.Make[int32](n), min(n, 1)}
	}
	g := distinct(columns[0])
	for _, column := range columns[1:] {
		if g.Count < n {
			g = g.Refine(distinct(column))
		}
	}
	return g
}

// vectorsOf takes matrices and data frames apart into their columns.
func vectorsOf(columns []value.Value) []value.Value {
	var vectors []value.Value
	for _, column := range columns {
		switch {
		case frame.Is(column):
			vectors = append(vectors, vectorsOf(column.Elems())...)
		case column.Inherits("POSIXlt"):
			vectors = append(vectors, column.Elems()[5], column.Elems()[4], column.Elems()[3], column.Elems()[2], column.Elems()[1], column.Elems()[0])
		case column.Inherits("lubridate_span") && column.Inherits("Interval"):
			vectors = append(vectors, column.Attr("start"), column)
		case column.IsMatrix():
			dim := column.Dim()
			for j := range dim[1] {
				vectors = append(vectors, column.Slice(j*dim[0], (j+1)*dim[0]))
			}
		default:
			vectors = append(vectors, column)
		}
	}
	return vectors
}

func distinct(column value.Value) Groups {
	ids, firsts := order.Distinct(column)
	return Groups{ids, len(firsts)}
}

// Refine returns the pairs of a group of g and a group of other that occur, in order of first
// appearance. Every row must be in a group of each.
func (g Groups) Refine(other Groups) Groups {
	if g.Count*other.Count <= value.MaxLength {
		pairs, width := heap.Unset[int32](len(g.IDs)), int32(other.Count)
		for i, id := range g.IDs {
			pairs[i] = id*width + other.IDs[i]
		}
		return distinct(value.Ints(pairs))
	}
	ids, firsts := order.DistinctRows([]value.Value{value.Ints(g.IDs), value.Ints(other.IDs)})
	return Groups{ids, len(firsts)}
}

// Sorted is By with the groups in the order of their values, first column slowest and NA last.
func Sorted(columns []value.Value, n int) Groups { return sorted(columns, n, false) }

// SortedBytewise is Sorted with text in the order of its bytes and NaN before NA, as dplyr has it.
func SortedBytewise(columns []value.Value, n int) Groups { return sorted(columns, n, true) }

func sorted(columns []value.Value, n int, bytewise bool) Groups {
	g := By(columns, n)
	if len(columns) == 0 {
		return g
	}
	firsts := g.Firsts()
	var keys []order.Key
	for _, column := range vectorsOf(columns) {
		values := column.Take(firsts)
		keys = append(keys, order.Key{Value: values, Bytewise: bytewise})
		if bytewise && values.Kind() == value.Double && rmath.HasNaN(values.Floats()) {
			keys = append(keys, order.Key{Value: value.FromBools(value.Map(values.Floats(), value.IsNA))})
		}
	}
	return g.Reorder(order.By(keys...))
}

// Order returns the rows in increasing order of the columns, with NA last.
func Order(columns ...value.Value) []int {
	return order.By(value.Map(vectorsOf(columns), func(column value.Value) order.Key { return order.Key{Value: column} })...)
}

// Reorder renumbers the groups in place so that they come as listed. Any that is left out is dropped.
func (g Groups) Reorder(listed []int) Groups {
	numbers := make([]int32, g.Count+1) // of each old group, after that of None
	for i := range numbers {
		numbers[i] = None
	}
	for number, old := range listed {
		numbers[old+1] = int32(number)
	}
	for i, id := range g.IDs {
		g.IDs[i] = numbers[id+1]
	}
	return Groups{g.IDs, len(listed)}
}

// Occupied returns the groups that are not empty.
func (g Groups) Occupied() []int {
	var occupied []int
	for id, size := range g.Sizes() {
		if size > 0 {
			occupied = append(occupied, id)
		}
	}
	return occupied
}

// Cells groups rows by the cells of the table of some equally long factors, first factor fastest.
// A row with a missing code is in no cell.
func Cells(factors ...value.Value) Groups {
	g := Whole(factors[0].Len())
	for _, factor := range factors {
		extent, stride := factor.Attr("levels").Len(), int32(g.Count)
		if g.Count *= extent; g.Count > value.MaxLength {
			panic(value.Errorf("attempt to make a table with >= 2^31 elements"))
		}
		for i, code := range factor.Ints() {
			if uint32(code-1) < uint32(extent) && g.IDs[i] != None {
				g.IDs[i] += (code - 1) * stride
			} else {
				g.IDs[i] = None
			}
		}
	}
	return g
}

// Sizes returns the number of rows in each group.
func (g Groups) Sizes() []int32 {
	sizes := value.Alloc[int32](g.Count)
	for _, id := range g.IDs {
		if id != None {
			sizes[id]++
		}
	}
	return sizes
}

// Firsts returns the first row of each group, or -1 for an empty one.
func (g Groups) Firsts() []int {
	firsts, found := value.Alloc[int](g.Count), 0
	for id := range firsts {
		firsts[id] = -1
	}
	for row, id := range g.IDs {
		if id != None && firsts[id] < 0 {
			firsts[id] = row
			if found++; found == g.Count {
				break
			}
		}
	}
	return firsts
}

// Cross groups rows by the cell that two groupings put them in, with the groups of down running fastest.
func Cross(down, across Groups) Groups {
	factorOf := func(g Groups) value.Value {
		return frame.NewFactor(value.Map(g.IDs, func(id int32) int32 { return id + 1 }), make([]string, g.Count))
	}
	return Cells(factorOf(down), factorOf(across))
}

// Compact drops the empty groups, in place. It also returns each old group's new number, or -1.
func (g Groups) Compact() (Groups, []int) {
	occupied, numbers := g.Occupied(), slices.Repeat([]int{-1}, g.Count)
	for number, id := range occupied {
		numbers[id] = number
	}
	return g.Reorder(occupied), numbers
}
