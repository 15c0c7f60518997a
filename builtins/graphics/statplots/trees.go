package statplots

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"mlr/builtins/graphics/canvas"
	"mlr/builtins/internal/ticks"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var trees = []rt.Builtin{
	{
		Name: "as.dendrogram", Formals: "object, hang = -1, check = TRUE, ...", Flags: rt.Generic,
		Help: "Turns a hierarchical clustering into nested lists.", Example: "as.dendrogram(hclust(dist(women)))",
		Fn: func(c *rt.Call) value.Value {
			if c.Arg("object").Inherits("dendrogram") {
				return c.Arg("object")
			}
			return nest(c.Arg("object"), c.Float("hang"), nil).WithClass("dendrogram")
		},
	},
	{
		Name: "order.dendrogram", Formals: "x", Help: "Returns the numbers of the leaves of a tree, from left to right.",
		Example: "order.dendrogram(as.dendrogram(hclust(dist(women))))",
		Fn: func(c *rt.Call) value.Value {
			if !c.Arg("x").Inherits("dendrogram") {
				panic(value.Errorf("'order.dendrogram' requires a dendrogram"))
			}
			return value.FromInts(leafOrder(c.Arg("x")), 1)
		},
	},
	{
		Name: "labels.dendrogram", Formals: "object, ...", Flags: rt.Method, Help: "Returns the labels of the leaves of a tree, from left to right.",
		Fn: func(c *rt.Call) value.Value { return leafLabels(c, c.Arg("object")) },
	},
	{
		Name: "print.dendrogram", Formals: "x, digits = NULL, ...", Flags: rt.Method | rt.Invisible, Help: "Prints the size and height of a tree.",
		Fn: func(c *rt.Call) value.Value {
			x := c.Arg("x")
			if !x.IsList() {
				c.Printf("'dendrogram' leaf '%s', at height %s \n", strings.Join(c.AsStrings(x.Attr("label")), ""), c.Digits("digits").Float(attribute(x, "height")))
				return x
			}
			c.Printf("'dendrogram' with %d branches and %d members total, at height %s \n", x.Len(), len(leavesOf(x)), c.Digits("digits").Float(attribute(x, "height")))
			return x
		},
	},
	{
		Name: "plot.dendrogram", Flags: drawingMethod,
		Formals: `x, type = c("rectangle", "triangle"), center = FALSE, edge.root = FALSE, nodePar = NULL, edgePar = list(), ` +
			`leaflab = c("perpendicular", "textlike", "none"), dLeaf = NULL, xlab = "", ylab = "", xaxt = "n", yaxt = "s", horiz = FALSE, frame.plot = FALSE, xlim, ylim, ...`,
		Help: "Draws a tree upright or on its side.",
		Fn: canvas.Draws(func(p canvas.Pen) {
			tree, side := p.Arg("x"), 2-int(value.BoolToInt(p.C.Bool("horiz")))
			p.PassOver("center", "nodePar", "edgePar")
			drawTree(p, tree, p.C.Bool("horiz"), p.C.Choice("type") == "triangle")
			if labels := leafLabels(p.C, tree); p.C.Choice("leaflab") != "none" {
				p.WithNum("las", 2).WithNum("line", -1).With("tick", value.False).Without("xaxt", "yaxt").NamedAxis([2]int{4, 1}[side-1], canvas.Index(labels.Len()), labels)
			}
			if p.Bool("axes", true) {
				p.NamedAxis(side, ticks.Pretty(0, attribute(tree, "height"), 5), value.True)
			}
			p.Annotate()
		}),
	},
	{
		Name: "heatmap", Flags: drawing, Unsupported: "reorderfun revC keep.dendro",
		Formals: `x, Rowv = NULL, Colv = if (symm) "Rowv" else NULL, distfun = dist, hclustfun = hclust, reorderfun, add.expr, symm = FALSE, revC, ` +
			`scale = c("row", "column", "none"), na.rm = TRUE, margins = c(5, 5), ColSideColors, RowSideColors, cexRow, cexCol, labRow = NULL, labCol = NULL, ` +
			"main = NULL, xlab = NULL, ylab = NULL, keep.dendro = FALSE, verbose = FALSE, ...",
		Help: "Shades the cells of a matrix whose rows and columns are ordered by clustering.", Example: `heatmap(as.matrix(mtcars), scale = "column")`,
		Fn: heatmap,
	},
}

func attribute(node value.Value, name string) float64 {
	return canvas.Cycle[float64](node.Attr(name).Floats()).At(0)
}

// nest returns a clustering as nested lists. If the leaves have weights, the lighter branch comes first.
func nest(tree value.Value, hang float64, weights []float64) value.Value {
	merges, heights, labels := tree.Field("merge").Ints(), tree.Field("height").Floats(), tree.Field("labels")
	n := len(heights)
	if n == 0 || len(merges) != 2*n {
		panic(value.Errorf("invalid dendrogram").WithHint("hclust() makes the tree"))
	}
	type branch struct {
		node   value.Value
		weight float64
	}
	built := make([]branch, n)
	for k, height := range heights {
		pair := value.Map([]int32{merges[k], merges[n+k]}, func(child int32) branch {
			if child == 0 || int(child) > k || int(child) < -n-1 {
				panic(value.Errorf("'merge' matrix has invalid contents"))
			} else if child > 0 {
				return built[child-1]
			}
			label, foot := value.Int32(-child), 0.0
			if labels.Len() > n {
				label = labels.At(int(-child) - 1)
			}
			if hang >= 0 {
				foot = max(0, height-hang*heights[n-1])
			}
			leaf := value.Int32(-child).WithAttr("label", label).WithAttr("members", value.Int(1)).WithAttr("height", value.Float(foot)).WithAttr("leaf", value.True)
			return branch{leaf, canvas.Cycle[float64](weights).At(int(-child) - 1)}
		})
		slices.SortStableFunc(pair, func(a, b branch) int { return cmp.Compare(a.weight, b.weight) })
		left, right := pair[0].node, pair[1].node
		members, middle := attribute(left, "members")+attribute(right, "members"), (attribute(left, "members")+attribute(left, "midpoint")+attribute(right, "midpoint"))/2
		node := value.ListOf(left, right).WithAttr("members", value.Int(int(members))).WithAttr("midpoint", value.Float(middle)).WithAttr("height", value.Float(height))
		built[k] = branch{node, pair[0].weight + pair[1].weight}
	}
	return built[n-1].node
}

func leavesOf(node value.Value) []value.Value {
	if !node.IsList() {
		return []value.Value{node}
	}
	return slices.Concat(value.Map(node.Elems(), leavesOf)...)
}

// leafOrder returns the number of each leaf, from 0.
func leafOrder(tree value.Value) []int {
	return value.Map(leavesOf(tree), func(leaf value.Value) int { return int(canvas.Cycle[int32](leaf.Ints()).At(0)) - 1 })
}

func leafLabels(c *rt.Call, tree value.Value) value.Value {
	return vec.Concat(c, value.Map(leavesOf(tree), func(leaf value.Value) value.Value { return leaf.Attr("label") }))
}

// drawTree starts a plot with the branches of a tree, whose root is above or on the left.
func drawTree(p canvas.Pen, tree value.Value, isOnSide, isSlanted bool) {
	n, top := float64(len(leavesOf(tree))), attribute(tree, "height")
	if isOnSide {
		p.OrNum("xlim", top, 0).OrNum("ylim", 0.5, n+0.5).Open()
	} else {
		p.OrNum("xlim", 0.5, n+0.5).OrNum("ylim", 0, top).Open()
	}
	var draw func(node value.Value, first float64)
	draw = func(node value.Value, first float64) {
		if !node.IsList() {
			return
		}
		from, height := first+attribute(node, "midpoint"), attribute(node, "height")
		for _, child := range node.Elems() {
			to := first + attribute(child, "midpoint")
			along, up := []float64{from, to, to}, []float64{height, height, attribute(child, "height")}
			if isSlanted {
				up[1] = up[2]
			}
			if isOnSide {
				along, up = up, along
			}
			p.Plain().Lines(along, up)
			draw(child, first)
			first += attribute(child, "members")
		}
	}
	draw(tree, 1)
}

// rowTree clusters the rows of x as an argument of heatmap asks. It returns NULL for no tree.
func rowTree(c *rt.Call, x, given value.Value) value.Value {
	if given.Inherits("dendrogram") {
		return given
	} else if given.IsAtomic() && given.Len() == 1 && given.IsNAAt(0) {
		return value.Null
	}
	weights := canvas.Numbers(c, given)
	if len(weights) < 2 {
		weights = c.DoWith("rowMeans", value.Of(x).With("na.rm", value.True)).Floats()
	}
	return nest(c.Invoke(c.Function("hclustfun"), c.Invoke(c.Function("distfun"), x)), -1, weights).Share()
}

func heatmap(c *rt.Call) value.Value {
	x, isMirrored := c.Arg("x"), c.Arg("Colv").Kind() == value.Character
	if !x.IsMatrix() || !x.IsNumber() {
		panic(value.Errorf("'x' must be a numeric matrix"))
	} else if min(x.Dim()[0], x.Dim()[1]) < 2 {
		panic(value.Errorf("'x' must have at least 2 rows and 2 columns"))
	}
	found := [2]value.Value{rowTree(c, x, c.Arg("Rowv"))}
	if found[1] = found[0]; !isMirrored {
		found[1] = rowTree(c, c.Do("t", x).Share(), c.Arg("Colv"))
	}
	var orders, labels [2]value.Value
	for k, name := range []string{"Row", "Col"} {
		order := vec.Positions(x.Dim()[k])
		if !found[k].IsNull() {
			order = leafOrder(found[k])
		}
		if len(order) != x.Dim()[k] {
			panic(value.Errorf("dendrogram ordering gave index of wrong length"))
		}
		orders[k] = value.FromInts(order, 1).Share()
		labels[k] = c.Do("[", cmp.Or(c.Arg("lab"+name), value.StringsOrNull(x.DimNames(k)), vec.Sequence(len(order))), orders[k])
	}
	cells := c.Do("[", x, orders[0], orders[1])
	switch scale := c.Choice("scale"); {
	case scale == "column":
		cells = c.Do("t", c.Do("scale", cells))
	case scale == "row" && (c.Has("scale") || !c.Bool("symm")):
		cells = c.Do("scale", c.Do("t", cells))
	default:
		cells = c.Do("t", cells)
	}
	drawHeatmap(canvas.OpenPen(c, c.Dot), cells, found, labels, isMirrored)
	return value.Named("rowInd", orders[0]).With("colInd", orders[1]).With("Rowv", value.Null).With("Colv", value.Null).List()
}

// drawHeatmap shades cells, which has a row for each column of the picture, beside the trees.
func drawHeatmap(p canvas.Pen, cells value.Value, trees, labels [2]value.Value, isTopDown bool) {
	p.PassOver("ColSideColors", "RowSideColors")
	c, cv, margins := p.C, p.Canvas(), canvas.Cycle[float64](p.C.Floats("margins"))
	across, up := canvas.Index(cells.Dim()[0]), canvas.Index(cells.Dim()[1])
	rows := value.Nums(0.5, float64(len(up))+0.5).Share()
	if isTopDown {
		rows = c.Do("rev", rows).Share()
	}
	room := func(tree value.Value) float64 { return 0.05 + float64(value.BoolToInt(!tree.IsNull())) }
	layout := canvas.Layout{Cells: []int{0, 2, 3, 1}, Widths: []float64{room(trees[0]), 4}, Heights: []float64{room(trees[1]), 4}, Respect: true}
	cv.WholePage(layout, [4]float64{margins.At(0), 0, 0, margins.At(1)}, [4]float64{0, 0, 3, 0}, func() {
		c.DoWith("image", value.Of(value.Nums(across...), value.Nums(up...), cells).With("axes", value.False).With("ylim", rows).
			With("xlab", value.Str("")).With("ylab", value.Str("")).Join(p.Dots()))
		for k, at := range [][]float64{up, across} {
			size := p.Float([2]string{"cexRow", "cexCol"}[k], 0.2+1/math.Log10(float64(len(at))))
			p.Plain().WithNum("las", 2).WithNum("line", -0.5).With("tick", value.False).WithNum("cex.axis", min(size, 1.5)).NamedAxis(4-3*k, at, labels[k])
			if title := p.Arg([2]string{"ylab", "xlab"}[k]); !title.IsNull() {
				c.Do("mtext", title, value.Int(4-3*k), value.Float(margins.At(1-k)-1.25))
			}
		}
		p.Run("add.expr")
		if cv.Set(c, "mar", value.Nums(margins.At(0), 0, 0, 0)); trees[0].IsNull() {
			cv.NewPlot(c)
		} else {
			drawTree(p.Plain().WithStr("yaxs", "i").With("ylim", rows), trees[0], true, false)
		}
		if cv.Set(c, "mar", value.Nums(0, 0, 0, margins.At(1))); !trees[1].IsNull() {
			drawTree(p.Plain().WithStr("xaxs", "i"), trees[1], false, false)
		}
		p.Plain().With("main", p.Arg("main")).With("outer", value.True).Titles()
	})
}
