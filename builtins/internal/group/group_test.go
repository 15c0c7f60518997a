package group

import (
	"slices"
	"testing"

	"mlr/runtime/value"
)

func TestSortedPutsTheFirstColumnSlowestAndNALast(t *testing.T) {
	g := Sorted([]value.Value{value.Strs("b", "a", value.NAString, "a", "b"), value.Nums(1, 2, 1, 1, 1)}, 5)
	if want := []int32{2, 1, 3, 0, 2}; !slices.Equal(g.IDs, want) || g.Count != 4 {
		t.Errorf("got %v in %d groups, want %v in 4", g.IDs, g.Count, want)
	}
}

func TestRefineBeyondTheRangeOfAnInteger(t *testing.T) {
	const many = 1 << 20
	g := Groups{[]int32{many - 1, 0, many - 1, many - 1}, many}.Refine(Groups{[]int32{5, 5, 5, many - 1}, many})
	if want := []int32{0, 1, 0, 2}; !slices.Equal(g.IDs, want) {
		t.Errorf("got %v, want %v", g.IDs, want)
	}
}

func TestPairsKeepUnmatchedLeftRows(t *testing.T) {
	left, right := Pairs(Groups{[]int32{1, None, 0}, 2}, Groups{[]int32{0, 1, 1}, 2}, true)
	if !slices.Equal(left, []int{0, 0, 1, 2}) || !slices.Equal(right, []int{1, 2, -1, 0}) {
		t.Errorf("got rows %v and %v", left, right)
	}
}
