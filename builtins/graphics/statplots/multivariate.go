package statplots

import (
	"math"
	"slices"
	"strings"

	"mlr/builtins/graphics/canvas"
	"mlr/builtins/internal/ticks"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var multivariate = []rt.Builtin{
	{
		Name: "plot.hclust", Flags: drawingMethod,
		Formals: `x, labels = NULL, hang = 0.1, check = TRUE, axes = TRUE, frame.plot = FALSE, ann = TRUE, main = "Cluster Dendrogram", sub = NULL, xlab = NULL, ylab = "Height", ...`,
		Help:    "Draws the tree of a hierarchical clustering.",
		Fn:      canvas.Draws(dendrogram),
	},
	{
		Name: "rect.hclust", Formals: "tree, k = NULL, which = NULL, x = NULL, h = NULL, border = 2, cluster = NULL", Flags: rt.Invisible, Unsupported: "x cluster",
		Help: "Outlines the clusters of a tree that has been drawn.", Example: "tree <- hclust(dist(women)); plot(tree); rect.hclust(tree, k = 3)",
		Fn: outlineClusters,
	},
	{
		Name: "screeplot", Aliases: "plot.prcomp plot.princomp", Formals: `x, npcs = 10, type = c("barplot", "lines"), main = deparse1(substitute(x)), ...`, Flags: drawing,
		Help: "Draws the variance of each principal component.", Example: "screeplot(prcomp(trees))",
		Fn: canvas.Draws(func(p canvas.Pen) {
			c, spreads := p.C, p.Arg("x").Field("sdev")
			n := min(c.Count("npcs"), spreads.Len())
			variances := value.Map(spreads.Floats()[:n], func(s float64) float64 { return s * s })
			if p = p.OrStr("main", c.Label("x")).OrStr("ylab", "Variances"); c.Choice("type") == "lines" {
				p.WithStr("type", "b").Plot(canvas.XY{X: canvas.Index(n), Y: variances})
				return
			}
			heights := value.Floats(variances).WithNames(spreads.Names()[:min(n, len(spreads.Names()))])
			c.DoWith("barplot", value.Of(heights).With("main", p.Arg("main")).With("ylab", p.Arg("ylab")).Join(p.Dots().Without("ylab")))
		}),
	},
	{
		Name: "biplot", Flags: rt.Generic | drawing,
		Formals: "x, y, choices = 1:2, scale = 1, pc.biplot = FALSE, var.axes = TRUE, col, cex = 1, xlabs = NULL, ylabs = NULL, expand = 1, xlim = NULL, " +
			"ylim = NULL, arrow.len = 0.1, ...",
		Help: "Draws observations and variables together on two principal components.", Example: "biplot(prcomp(trees, scale. = TRUE))",
		Fn: canvas.Draws(biplot),
	},
}

func dendrogram(p canvas.Pen) {
	c, tree := p.C, p.Arg("x")
	merges, heights, order := tree.Field("merge").Ints(), tree.Field("height").Floats(), tree.Field("order").Ints()
	n := len(order)
	if n < 2 || len(heights) != n-1 || len(merges) != 2*(n-1) {
		panic(value.Errorf("invalid dendrogram"))
	}
	labels := p.Or("labels", tree.Field("labels")).Or("labels", vec.Sequence(n)).Arg("labels")
	if labels.Kind() == value.Logical {
		labels = value.Str("")
	}
	lo, hi := canvas.Range(heights)
	drop := c.Float("hang") * (hi - lo)
	if lo -= drop; drop < 0 {
		lo = 0
	}
	cv, font, longest := p.Canvas(), p.Fonts()(0), 0.0
	for _, label := range c.AsStrings(labels) {
		longest = max(longest, font.Set(label, 0).Width)
	}
	cv.NewPlot(c)
	share := min(longest/cv.Plot.Height(), 0.6)
	p.WithNum("xlim", 1, float64(n)).WithNum("ylim", lo-(hi-lo)*share/(1-share), hi).Window()
	leafX, leafY, nodeX := make([]float64, n), make([]float64, n), make([]float64, n-1)
	for place, leaf := range order {
		leafX[leaf-1] = float64(place + 1)
	}
	for k, height := range heights {
		end := func(child int32) (x, y float64) {
			if child > 0 {
				return nodeX[child-1], heights[child-1]
			} else if drop >= 0 {
				leafY[-child-1] = height - drop
			}
			return leafX[-child-1], leafY[-child-1]
		}
		x0, y0 := end(merges[k])
		x1, y1 := end(merges[n-1+k])
		nodeX[k] = (x0 + x1) / 2
		p.Lines([]float64{x0, x0, x1, x1}, []float64{y0, height, height, y1})
	}
	gap := (cv.Y.To - cv.Y.From) * 4 / cv.Plot.Height()
	p.Unclipped().WithNum("srt", 90).WithNum("adj", 1, 0.5).Text(leafX, value.Map(leafY, func(y float64) float64 { return y - gap }), labels)
	if p.Bool("axes", true) {
		at := ticks.Pretty(min(lo+max(drop, 0), hi), hi, 5)
		p.NamedAxis(2, at, value.True)
	}
	if call := tree.Field("call").Call(); call != nil && len(call.Args) > 0 {
		p = p.OrStr("xlab", rt.Label(call.Args[0])).OrStr("sub", `hclust (*, "`+strings.Join(tree.Field("method").Strings(), "")+`")`)
	}
	p.With("main", c.Arg("main")).With("ylab", c.Arg("ylab")).With("axes", value.False).Decorate(value.Null, value.Null)
}

func outlineClusters(c *rt.Call) value.Value {
	p, tree := canvas.NewPen(c), c.Arg("tree")
	clusters := c.DoWith("cutree", value.Of(tree).With("k", c.Arg("k")).With("h", c.Arg("h"))).Share()
	heights, order, ids := tree.Field("height").Floats(), tree.Field("order").Ints(), clusters.Ints()
	k := int(slices.Max(ids))
	if k < 2 || k > len(heights) {
		panic(value.Errorf("k must be between 2 and %d", len(heights)))
	}
	top, members := (heights[len(heights)-k]+heights[len(heights)-k+1])/2, []value.Value{}
	for start, end, number := 0, 0, 1.0; start < len(order); start, number = end, number+1 {
		id := ids[order[start]-1]
		for end < len(order) && ids[order[end]-1] == id {
			end++
		}
		if !p.Has("which") || slices.Contains(p.Floats("which"), number) {
			p.With("border", c.Arg("border")).Nth(len(members), "border").
				Rects([]float64{float64(start) + 0.66}, []float64{p.Canvas().Y.From}, []float64{float64(end) + 0.33}, []float64{top})
			members = append(members, c.Do("which", vec.Binary(c, vec.Eq, clusters, value.Int32(id))))
		}
	}
	return value.ListOf(members...)
}

// cloud is the rows of two columns of a matrix.
type cloud struct {
	xy     [2][]float64
	labels value.Value
}

func cloudOf(matrix value.Value, choices []float64, stretch func(choice int) float64) (out cloud, axes [2]string) {
	columns := canvas.Columns(matrix)
	for k := range out.xy {
		if len(choices) != 2 || !(choices[k] >= 1 && choices[k] <= float64(columns.Len())) {
			panic(value.Errorf("length of choices must be 2"))
		}
		j := int(choices[k]) - 1
		out.xy[k], axes[k] = value.Map(columns.Values[j].Floats(), func(x float64) float64 { return x * stretch(j) }), columns.Name(j)
	}
	if out.labels = value.StringsOrNull(matrix.DimNames(0)); out.labels.IsNull() {
		out.labels = vec.Sequence(len(out.xy[0]))
	}
	return out, axes
}

// biplot is Gabriel's (1971), with the singular values shared out between the rows and the columns by scale.
func biplot(p canvas.Pen) {
	c, x, y := p.C, p.Arg("x"), p.Arg("y")
	share := func(int) float64 { return 1 }
	if x.IsList() {
		rows, columns, deviations := x.Field("x"), x.Field("rotation"), x.Field("sdev").Floats()
		if x.Inherits("princomp") {
			rows, columns = x.Field("scores"), x.Field("loadings")
		}
		if !y.IsNull() {
			p = p.Or("choices", y)
		}
		x, y = rows, columns
		share = func(j int) float64 {
			root := math.Sqrt(float64(rows.Dim()[0]))
			stretch := math.Pow(deviations[j]*root, c.Float("scale"))
			if c.Bool("pc.biplot") {
				return stretch / root
			}
			return stretch
		}
	}
	if !x.IsMatrix() || !y.IsMatrix() {
		panic(value.Errorf("object '%s' has no scores", c.Label("x")))
	}
	choices := p.OrNum("choices", 1, 2).Floats("choices")
	points, axes := cloudOf(x, choices, func(j int) float64 { return 1 / share(j) })
	arrows, _ := cloudOf(y, choices, share)
	lo, hi := canvas.Range(points.xy[:]...)
	tail, tip := canvas.Range(arrows.xy[:]...)
	ratio := max(tail/lo, tip/hi) / c.Float("expand")
	p = p.OrNum("xlim", lo, hi).OrNum("ylim", lo, hi).OrNum("col", 1, 2)
	p.Canvas().Borrow(func() {
		p.Canvas().Set(c, "pty", value.Str("s"))
		p.WithStr("type", "n").Plot(canvas.XY{XLabel: axes[0], YLabel: axes[1]})
		p.Nth(0, "col", "cex").Text(points.xy[0], points.xy[1], p.Or("xlabs", points.labels).Arg("xlabs"))
		times := func(x []float64, by float64) []float64 {
			return value.Map(x, func(x float64) float64 { return x * by })
		}
		p.WithNum("xlim", times(p.Floats("xlim"), ratio)...).WithNum("ylim", times(p.Floats("ylim"), ratio)...).Window()
		second := p.Nth(1, "col", "cex")
		second.Frame().Axis(3)
		second.Frame().Axis(4)
		second.With("xpd", value.True).Text(arrows.xy[0], arrows.xy[1], p.Or("ylabs", arrows.labels).Arg("ylabs"))
		if c.Bool("var.axes") {
			second.With("length", c.Arg("arrow.len")).Arrows([]float64{0}, []float64{0}, times(arrows.xy[0], 0.8), times(arrows.xy[1], 0.8))
		}
	})
}
