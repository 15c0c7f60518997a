package group

import (
	"slices"

	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/order"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// Common groups the rows of two tables by their key columns, so that equal keys have the same
// group. The groups are those of the right table; a left row that matches nothing is in None.
func Common(c *rt.Call, left, right []value.Value, leftRows, rightRows int) (l, r Groups) {
	l, r = Whole(leftRows), Whole(rightRows)
	for k := range left {
		x, table := matchable(c, left[k], right[k]), matchable(c, right[k], left[k])
		own := distinct(table)
		found := Groups{positionsIn(x, table.Take(own.Firsts())), own.Count}
		if k == 0 {
			l, r = found, own
		} else {
			l, r = refineBoth(l, r, found, own)
		}
	}
	return l, r
}

// matchable returns a key as a vector that can be matched against the other table's.
func matchable(c *rt.Call, key, other value.Value) value.Value {
	if key.IsFactor() || key.IsObject() && (other.Kind() == value.Character || other.IsFactor() || !frame.IsPlain(key)) {
		return value.StringsOrNull(c.AsStrings(key))
	}
	if other.IsFactor() {
		return vec.As(c, key, value.Character)
	}
	return vec.As(c, key, max(key.Kind(), min(other.Kind(), value.Character)))
}

func positionsIn(x, table value.Value) []int32 {
	found := order.Match(x, table)
	for i, position := range found {
		found[i] = max(position, 0) - 1
	}
	return found
}

// refineBoth refines the groups of both tables by one more key.
func refineBoth(l, r, leftKey, rightKey Groups) (Groups, Groups) {
	joined := func(right, left Groups) Groups {
		ids := append(append(make([]int32, 0, len(right.IDs)+len(left.IDs)), right.IDs...), left.IDs...)
		for i, id := range ids {
			ids[i] = id + 1
		}
		return Groups{ids, right.Count + 1}
	}
	all, count := joined(r, l).Refine(joined(rightKey, leftKey)).IDs, int32(0)
	rightIDs, leftIDs := all[:len(r.IDs)], all[len(r.IDs):]
	for _, id := range rightIDs {
		count = max(count, id+1)
	}
	for i, id := range leftIDs {
		if id >= count {
			leftIDs[i] = None
		}
	}
	return Groups{leftIDs, int(count)}, Groups{rightIDs, int(count)}
}

// Pairs returns each left row with each right row of its group, in the order of the left rows.
// With keepLeft, a left row that matches nothing is paired with -1.
func Pairs(l, r Groups, keepLeft bool) (leftRows, rightRows []int) {
	if keepLeft && r.Count == len(r.IDs) && slices.IsSorted(r.IDs) && !slices.Contains(r.Sizes(), 0) {
		return vec.Positions(len(l.IDs)), l.Positions() // group k is just right row k
	}
	members, total := append([][]int{nil}, r.Rows()...), 0
	if keepLeft {
		for id, rows := range members {
			if len(rows) == 0 {
				members[id] = []int{-1}
			}
		}
	}
	for _, id := range l.IDs {
		total += len(members[id+1])
	}
	leftRows, rightRows = value.Alloc[int](total), value.Alloc[int](total)
	at := 0
	for row, id := range l.IDs {
		for _, match := range members[id+1] {
			leftRows[at], rightRows[at] = row, match
			at++
		}
	}
	return leftRows, rightRows
}

// Matched reports for each row of g whether other has a row in the same group.
func (g Groups) Matched(other Groups) []bool {
	sizes := other.Sizes()
	return value.Map(g.IDs, func(id int32) bool { return id != None && sizes[id] > 0 })
}

// Where returns the positions at which flags has the wanted value.
func Where(flags []bool, wanted bool) []int {
	count := 0
	for _, flag := range flags {
		count += int(value.BoolToInt(flag == wanted))
	}
	// Every position is written and only the wanted ones are passed, which avoids a branch.
	positions, next := make([]int, count+1), 0
	for i, flag := range flags {
		positions[next] = i
		next += int(value.BoolToInt(flag == wanted))
	}
	return positions[:count:count]
}

// OnlyFirsts returns the same groups with just the first row of each.
func (g Groups) OnlyFirsts() Groups {
	ids := slices.Repeat([]int32{None}, len(g.IDs))
	for id, row := range g.Firsts() {
		if row >= 0 {
			ids[row] = int32(id)
		}
	}
	return Groups{ids, g.Count}
}
