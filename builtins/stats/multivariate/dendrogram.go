package multivariate

import (
	"slices"

	"mlr/builtins/internal/fit"
	"mlr/builtins/stats/model"
	rt "mlr/runtime"
	"mlr/runtime/value"
)

// A dendrogram here has the attributes of R's root, and keeps its clustering in place of nested branches.
var trees = []rt.Builtin{
	{
		Name: "as.dendrogram", Formals: "object, ...", Flags: rt.Generic,
		Help:    "Makes a hierarchical clustering into a dendrogram, which can be printed and plotted.",
		Example: "as.dendrogram(hclust(dist(1:4)))",
		Fn: func(c *rt.Call) value.Value {
			tree := clusteringOf(c.Arg("object"))
			return value.Wrap(&dendrogram{tree.Share()}).WithAttr("members", value.Int(tree.Field("order").Len())).
				WithAttr("height", tree.Field("height").At(tree.Field("height").Len()-1)).WithClass("dendrogram")
		},
	},
	model.Printer("dendrogram", "", func(c *rt.Call, x model.Fit) {
		c.Printf("'dendrogram' with 2 branches and %s members total, at height %s \n",
			model.Cat(c, model.Number(x.Attr("members"))), model.Cat(c, model.Number(x.Attr("height"))))
	}),
	model.Method("plot.dendrogram", `x, ..., main = "", ylab = ""`, "Plots a dendrogram.", func(c *rt.Call) value.Value {
		return c.Invisible(c.DoWith("plot", value.Of(clusteringOf(c.Arg("x"))).With("hang", value.Int(-1)).
			With("main", c.Arg("main")).With("ylab", c.Arg("ylab")).Join(c.Dots().Without("hang", "horiz", "nodePar", "edgePar", "leaflab"))))
	}),
	{
		Name: "cophenetic", Formals: "x", Flags: rt.Generic,
		Help:    "Gives the height at which a clustering joins each pair of observations.",
		Example: "cophenetic(hclust(dist(c(1, 2, 5))))",
		Fn:      cophenetic,
	},
}

type dendrogram struct{ clustering value.Value }

func clusteringOf(x value.Value) value.Value {
	if d := value.Unwrap[dendrogram](x); d != nil {
		return d.clustering
	}
	if n := x.Field("height").Len(); n == 0 || x.Field("merge").Len() != 2*n {
		panic(value.Errorf("not a tree that hclust made"))
	}
	return x
}

func cophenetic(c *rt.Call) value.Value {
	tree := model.Fit{Value: clusteringOf(c.Arg("x"))}
	heights, merges := tree.Numbers("height"), fit.MatrixOf(tree.Field("merge"))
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
