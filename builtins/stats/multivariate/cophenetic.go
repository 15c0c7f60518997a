package multivariate

import (
	"slices"

	"mlr/builtins/internal/linalg"
	"mlr/builtins/stats/model"
	rt "mlr/runtime"
	"mlr/runtime/value"
)

var trees = []rt.Builtin{
	{
		Name: "cophenetic", Formals: "x", Flags: rt.Generic,
		Help:    "Gives the height at which a clustering joins each pair of observations.",
		Example: "cophenetic(hclust(dist(c(1, 2, 5))))",
		Fn:      cophenetic,
	},
}

func cophenetic(c *rt.Call) value.Value {
	tree := model.Of(c)
	if n := tree.Field("height").Len(); n == 0 || tree.Field("merge").Len() != 2*n {
		panic(c.Unsupported("anything but a tree that hclust made"))
	}
	heights, merges := tree.Numbers("height"), linalg.Of(tree.Field("merge"))
	n, groups := len(heights)+1, [][]int{}
	members := func(k float64) []int {
		if k < 0 {
			return []int{int(-k) - 1}
		}
		return groups[int(k)-1]
	}
	out := value.Alloc[float64](n * (n - 1) / 2)
	for step, height := range heights {
		left, right := members(merges.At(step, 0)), members(merges.At(step, 1))
		for _, a := range left {
			for _, b := range right {
				i, j := min(a, b), max(a, b)
				out[i*n-i*(i+1)/2+j-i-1] = height
			}
		}
		groups = append(groups, slices.Concat(left, right))
	}
	return value.Floats(out).WithAttr("Labels", tree.Field("labels")).WithAttr("Size", value.Int(n)).WithClass("dist").
		WithAttr("Diag", value.False).WithAttr("Upper", value.False)
}
