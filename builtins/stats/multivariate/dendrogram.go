package multivariate

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"mlr/builtins/stats/model"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var dendrograms = []rt.Builtin{
	{
		Name: "is.leaf", Formals: "object",
		Help:    "Says whether a node of a dendrogram is a leaf.",
		Example: "is.leaf(as.dendrogram(hclust(dist(women))))",
		Fn:      func(c *rt.Call) value.Value { return value.Bool(isLeaf(c.Arg("object"))) },
	},
	{
		Name: "dendrapply", Formals: "X, FUN, ...",
		Help:    "Applies a function to each node of a dendrogram.",
		Example: "dendrapply(as.dendrogram(hclust(dist(women))), identity)",
		Fn:      func(c *rt.Call) value.Value { return applyToNodes(c, c.Arg("X")) },
	},
	model.Method("[[.dendrogram", "x, ..., drop = TRUE", "Returns a branch of a tree.",
		func(c *rt.Call) value.Value { return asTree(c.Next()) }),
	model.Method("rev.dendrogram", "x", "Reverses the order of a tree's leaves.",
		func(c *rt.Call) value.Value { return asTree(reversed(c.Arg("x"))) }),
	model.Method("reorder.dendrogram", "x, wts, agglo.FUN = sum, ...", "Puts the lighter branch of each pair first.",
		func(c *rt.Call) value.Value { return asTree(byWeight(c, c.Arg("x"))) }),
	model.Method("cut.dendrogram", "x, h, ...", "Splits a tree at a height into its top and its branches.", cutDendrogram),
	{
		Name: "str.dendrogram", Formals: "object, max.level = NA, digits.d = 3L, ...", Flags: rt.Method | rt.Invisible,
		Help: "Outlines a tree in text.",
		Fn: func(c *rt.Call) value.Value {
			outline(c, c.Arg("object"), "", "", 0)
			return value.Null
		},
	},
}

func isLeaf(node value.Value) bool { return !node.IsList() || model.Number(node.Attr("leaf")) == 1 }

func asTree(node value.Value) value.Value { return node.WithClass("dendrogram") }

func midpointOf(node value.Value) float64 {
	if isLeaf(node) {
		return 0
	}
	return model.Number(node.Attr("midpoint"))
}

// withBranches returns a node with new branches, and its count and midpoint brought up to date.
func withBranches(node value.Value, branches []value.Value) value.Value {
	members, middle := 0.0, 0.0
	for i, branch := range branches {
		if i == 0 || i == len(branches)-1 {
			middle += (members + midpointOf(branch)) / 2
		}
		members += model.Number(branch.Attr("members"))
	}
	return value.ListOf(branches...).WithAttrsOf(node).WithAttr("members", value.Int(int(members))).WithAttr("midpoint", value.Float(middle))
}

func applyToNodes(c *rt.Call, node value.Value) value.Value {
	out := c.InvokeWith(c.Function("FUN"), value.Of(asTree(node)).Join(c.Dots())).Share()
	if isLeaf(node) {
		return out
	}
	return value.ListOf(value.Map(node.Elems(), func(branch value.Value) value.Value { return applyToNodes(c, branch) })...).WithAttrsOf(out)
}

func reversed(node value.Value) value.Value {
	if isLeaf(node) {
		return node
	}
	branches := value.Map(node.Elems(), reversed)
	slices.Reverse(branches)
	return withBranches(node, branches)
}

func byWeight(c *rt.Call, node value.Value) value.Value {
	if isLeaf(node) {
		return node.WithAttr("value", c.Do("[", c.Arg("wts"), node.Bare()))
	}
	weight := func(branch value.Value) value.Value { return branch.Attr("value") }
	branches := value.Map(node.Elems(), func(branch value.Value) value.Value { return byWeight(c, branch) })
	slices.SortStableFunc(branches, func(a, b value.Value) int { return cmp.Compare(model.Number(weight(a)), model.Number(weight(b))) })
	total := c.Invoke(c.Function("agglo.FUN"), vec.As(c, vec.Concat(c, value.Map(branches, weight)), value.Double))
	return withBranches(node, branches).WithAttr("value", total)
}

func cutDendrogram(c *rt.Call) value.Value {
	var lower []value.Value
	var top func(node value.Value) value.Value
	top = func(node value.Value) value.Value {
		members := node.Attr("members")
		if !isLeaf(node) && model.Number(node.Attr("height")) > c.Float("h") {
			return withBranches(node, value.Map(node.Elems(), top)).WithAttr("x.member", members)
		}
		lower = append(lower, asTree(node))
		return value.Float(float64(len(lower))).WithAttr("members", value.Int(1)).
			WithAttr("height", node.Attr("height")).WithAttr("leaf", value.True).WithAttr("x.member", members).
			WithAttr("label", value.Str("Branch "+strconv.Itoa(len(lower))))
	}
	return value.Named("upper", asTree(top(c.Arg("x")))).With("lower", value.ListOf(lower...)).List()
}

// outline prints a node after the text lead, and its branches after indent.
func outline(c *rt.Call, node value.Value, lead, indent string, level int) {
	show := func(name string) string { return model.Show(c, c.Count("digits.d"), model.Number(node.Attr(name))) }
	if c.Print(lead + "--"); !isLeaf(node) {
		c.Printf("[dendrogram w/ %d branches and %s members at h = %s]", node.Len(), show("members"), show("height"))
		if float64(level) >= model.Number(c.Arg("max.level")) {
			c.Print(" ..\n")
			return
		}
		c.Print("\n")
		for i, branch := range node.Elems() {
			if i < node.Len()-1 {
				outline(c, branch, indent+"  |", indent+"  |", level+1)
			} else {
				outline(c, branch, indent+"  `", indent+"   ", level+1)
			}
		}
		return
	}
	label, height := strings.Join(c.AsStrings(node.Attr("label")), ""), ""
	if node.Attr("label").Kind() == value.Character {
		label = `"` + label + `"`
	}
	if model.Number(node.Attr("height")) != 0 {
		height = "(h= " + show("height") + "  )"
	}
	c.Print("leaf " + label + " " + height + "\n")
}
