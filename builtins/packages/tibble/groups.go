package tibble

import (
	"slices"

	"mlr/builtins/base/frames"
	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/group"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// GroupNames returns the variables that a data frame is grouped by.
func GroupNames(data value.Value) []string {
	groups := data.Attr("groups")
	if !data.Inherits("grouped_df") && !data.Inherits("rowwise_df") {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(groups.Names()), func(name string) bool { return !slices.Contains(data.Names(), name) })
}

// KeepsEmptyGroups reports whether unused levels of the grouping factors make groups too.
func KeepsEmptyGroups(data value.Value) bool {
	return data.Attr("groups").Attr(".drop").Unbox() == value.False
}

// WithGroups returns data grouped by some of its variables, or not grouped if there are none. Only
// their names are kept, so the groups cannot go stale when the data changes.
func WithGroups(data value.Value, names []string, keepEmpty bool) value.Value {
	if len(names) == 0 {
		if data.Inherits("grouped_df") || data.Inherits("rowwise_df") {
			return Of(data)
		}
		return data
	}
	record := value.New(value.List, len(names)).WithNames(slices.Clone(names)).WithAttr(".drop", value.Bool(!keepEmpty))
	return Of(data).WithClass("grouped_df", "tbl_df", "tbl", frame.Class).WithAttr("groups", record)
}

// Groups returns the groups that some variables make, in order, and the keys of each.
func Groups(c *rt.Call, data value.Value, names []string) (group.Groups, value.Items) {
	keys := value.Items{Values: frames.ColumnsNamed(data, names), Names: slices.Clip(names)}
	if KeepsEmptyGroups(data) && slices.ContainsFunc(keys.Values, value.Value.IsFactor) {
		return withEmptyGroups(c, keys, frame.Rows(data))
	}
	g := group.SortedBytewise(keys.Values, frame.Rows(data))
	return g, frame.TakeColumns(c, keys, g.Firsts())
}

// withEmptyGroups divides the rows by each key in turn: by every level of a factor, and by those values
// of another variable that occur, or NA if none does.
func withEmptyGroups(c *rt.Call, keys value.Items, n int) (group.Groups, value.Items) {
	sets, heads := [][]int{vec.Positions(n)}, value.Items{}
	for k, key := range keys.Values {
		var finer [][]int
		var parents []int
		values := []value.Value{frame.Take(c, key, nil)}
		for parent, rows := range sets {
			own := frame.Take(c, key, rows)
			distinct := groupValues(c, own)
			parts, _ := group.Common(c, []value.Value{own}, []value.Value{distinct}, len(rows), distinct.Len())
			for _, members := range parts.Rows() {
				finer, parents = append(finer, value.Map(members, func(i int) int { return rows[i] })), append(parents, parent)
			}
			values = append(values, distinct)
		}
		sets, heads = finer, frame.TakeColumns(c, heads, parents).With(keys.Name(k), frame.Stack(c, values))
	}
	g := group.Groups{IDs: make([]int32, n), Count: len(sets)}
	for id, rows := range sets {
		for _, row := range rows {
			g.IDs[row] = int32(id)
		}
	}
	return g, heads
}

func groupValues(c *rt.Call, key value.Value) value.Value {
	switch {
	case key.IsFactor():
		return frames.SortedValues(c, key)
	case key.Len() == 0:
		return frame.Blank(c, key, 1)
	}
	return frame.Take(c, key, group.SortedBytewise([]value.Value{key}, key.Len()).Firsts())
}
