// Package statplots has the plots of R's stats package: of distributions, series, fitted models and clusters.
package statplots

import (
	"math"
	"slices"
	"strings"

	"mlr/builtins/graphics/canvas"
	"mlr/builtins/internal/order"
	"mlr/builtins/internal/ticks"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// Module is this part of R's stats package.
var Module = rt.Module{Package: "stats", Builtins: [][]rt.Builtin{distributions, series, diagnostics, designs, multivariate, trees}}

const (
	drawing       = rt.Lazy | rt.Invisible
	drawingMethod = drawing | rt.Method
)

var distributions = []rt.Builtin{
	{
		Name: "plot.density", Formals: `x, main = NULL, xlab = NULL, ylab = "Density", type = "l", zero.line = TRUE, ...`, Flags: drawingMethod,
		Help: "Draws a kernel density estimate.",
		Fn: canvas.Draws(func(p canvas.Pen) {
			d := p.Arg("x")
			size := "N = " + rt.Label(value.Float(d.Field("n").FloatAt(0))) + "   Bandwidth = " + p.C.Style().WithDigits(4).Float(d.Field("bw").FloatAt(0))
			p.OrStr("main", strings.Replace(rt.Label(d.Field("call")), "density.default", "density", 1)).OrStr("type", "l").
				Plot(canvas.Pair(p.C, d.Field("x"), d.Field("y"), size, "Density"))
			if p.Bool("zero.line", true) {
				p.Plain().WithStr("col", "gray").WithNum("lwd", 0.25).Rules(2, 0)
			}
		}),
	},
	{
		Name: "plot.stepfun", Aliases: "plot.ecdf lines.stepfun", Flags: drawingMethod, Unsupported: "xval",
		Formals: `x, xval, xlim, ylim, xlab = "x", ylab, main = NULL, add = FALSE, verticals, do.points, pch, col = par("col"), col.points = col, ` +
			`cex.points = par("cex"), col.hor = col, col.vert = col, lty = par("lty"), lwd = par("lwd"), ..., col.01line = "gray70"`,
		Help: "Draws a step function or an empirical distribution function.",
		Fn:   canvas.Draws(plotSteps),
	},
	{
		Name: "plot.boot", Formals: `x, index = 1, t0 = NULL, t = NULL, jack = FALSE, qdist = "norm", nclass = NULL, ...`, Flags: drawingMethod,
		Help: "Draws a histogram and a normal quantile plot of bootstrap replicates.", Unsupported: "qdist",
		Fn: plotReplicates,
	},
	{
		Name: "qqnorm", Flags: rt.Generic | drawing,
		Formals: `y, ylim, main = "Normal Q-Q Plot", xlab = "Theoretical Quantiles", ylab = "Sample Quantiles", plot.it = TRUE, datax = FALSE, ...`,
		Help:    "Plots a sample against the quantiles of the normal distribution.", Example: "qqnorm(precip); qqline(precip)",
		Fn: qqnorm,
	},
	{
		Name: "qqline", Formals: "y, datax = FALSE, distribution = qnorm, probs = c(0.25, 0.75), qtype = 7, ...", Flags: drawing,
		Help: "Adds the line through the quartiles to a quantile plot.", Example: "qqnorm(precip); qqline(precip)",
		Fn: canvas.Draws(func(p canvas.Pen) {
			c := p.C
			y := c.DoWith("quantile", value.Of(c.Arg("y"), c.Arg("probs")).With("type", c.Arg("qtype")).With("na.rm", value.True)).Floats()
			x := c.Invoke(c.Function("distribution"), c.Arg("probs")).Floats()
			if len(x) != 2 || len(y) != 2 {
				panic(value.Errorf("length(probs) == 2 is not TRUE"))
			} else if c.Bool("datax") {
				x, y = y, x
			}
			through(p, x, y)
		}),
	},
	{
		Name: "qqplot", Formals: "x, y, plot.it = TRUE, xlab = deparse1(substitute(x)), ylab = deparse1(substitute(y)), ..., conf.level = NULL",
		Flags: drawing, Unsupported: "conf.level",
		Help: "Plots the quantiles of one sample against those of another.", Example: "qqplot(qexp(ppoints(70)), precip)",
		Fn: func(c *rt.Call) value.Value {
			x, y := c.Do("sort", c.Arg("x")).Share(), c.Do("sort", c.Arg("y")).Share()
			thinned := func(v value.Value, n int) value.Value {
				if v.Len() <= n {
					return v
				}
				return c.Do("approx", vec.Sequence(v.Len()), v, value.Floats(ticks.Even(1, float64(v.Len()), n-1))).Field("y").Share()
			}
			if x, y = thinned(x, y.Len()), thinned(y, x.Len()); c.Bool("plot.it") {
				canvas.NewPen(c).Plot(canvas.Pair(c, x, y, c.Label("x"), c.Label("y")))
			}
			return value.Named("x", x).With("y", y).List()
		},
	},
}

// through draws the line through two points.
func through(p canvas.Pen, x, y []float64) {
	slope := (y[1] - y[0]) / (x[1] - x[0])
	p.Slope(y[0]-slope*x[0], slope)
}

// scores returns, for each value, the quantile that goes with its rank. Missing values stay so.
func scores(c *rt.Call, y []float64, quantile func(p value.Value) value.Value) []float64 {
	sorted := slices.DeleteFunc(order.OfFloats(y), func(i int) bool { return math.IsNaN(y[i]) })
	x := slices.Clone(y)
	for rank, score := range quantile(c.Do("ppoints", value.Int(len(sorted)))).Floats() {
		x[sorted[rank]] = score
	}
	return x
}

func normalScores(c *rt.Call, y []float64) []float64 {
	return scores(c, y, func(p value.Value) value.Value { return c.Do("qnorm", p) })
}

func qqnorm(c *rt.Call) value.Value {
	y := c.Arg("y")
	sample := canvas.Numbers(c, y)
	if !slices.ContainsFunc(sample, func(x float64) bool { return !math.IsNaN(x) }) {
		panic(value.Errorf("y is empty or has only NAs"))
	}
	p, x, xLabel, yLabel := canvas.NewPen(c), value.Floats(normalScores(c, sample)).Share(), c.Arg("xlab"), c.Arg("ylab")
	if c.Bool("datax") {
		p, x, y, xLabel, yLabel = p.Using("xlim", "ylim").Without("ylim"), y, x, yLabel, xLabel
	}
	if c.Bool("plot.it") {
		p.With("main", c.Arg("main")).With("xlab", xLabel).With("ylab", yLabel).Plot(canvas.Pair(c, x, y, "", ""))
	}
	return value.Named("x", x).With("y", y).List()
}

func plotReplicates(c *rt.Call) value.Value {
	p, x := canvas.NewPen(c), c.Arg("x")
	if !p.Has("t") {
		index := value.Int(c.Int("index"))
		p = p.With("t", c.Do("[[", value.ListOf(canvas.Columns(x.Field("t")).Values...), index)).Or("t0", c.Do("[", x.Field("t0"), index))
	}
	t, _ := canvas.Complete(p.Floats("t"), p.Floats("t"))
	replicates, bins := value.Floats(t).Share(), p.Float("nclass", min(max(math.Ceil(float64(len(t))/25), 10), 100))
	p.Canvas().WholePage(canvas.Grid(1, 2, true), [4]float64(p.Canvas().Get("mar").Floats()), [4]float64{}, func() {
		c.DoWith("hist", value.Of(replicates, value.Float(bins)).With("freq", value.False).With("main", value.Str("Histogram of t")).With("xlab", value.Str("t*")))
		dashed := p.Plain().WithNum("lty", 2)
		dashed.Rules(1, p.Floats("t0")...)
		p.Plot(canvas.XY{X: normalScores(c, t), Y: t, XLabel: "Quantiles of Standard Normal", YLabel: "t*"})
		dashed.Slope(c.Do("mean", replicates).FloatAt(0), c.Do("sd", replicates).FloatAt(0))
	})
	if c.Bool("jack") {
		c.Do("boot::jack.after.boot", x, c.Arg("index"))
	}
	return x
}

func plotSteps(p canvas.Pen) {
	c, f, isDistribution := p.C, p.Arg("x"), p.C.Name() == "plot.ecdf"
	if f.IsNumber() {
		f = c.Do("ecdf", f)
	}
	knots := c.Do("knots", f).Floats()
	lo, hi := canvas.Range(knots)
	room := math.Max(0.08*(hi-lo), (hi-lo)/float64(max(len(knots)-1, 1)))
	if room == 0 {
		room = max(1, math.Abs(lo)/16)
	}
	from, to := canvas.Range(p.OrNum("xlim", lo-room, hi+room).Floats("xlim"))
	ends := slices.Concat([]float64{min(from, lo) - (to - from)}, knots, []float64{max(to, hi) + (to - from)})
	starts, stops := ends[:len(ends)-1], ends[1:]
	heights := c.Invoke(f, value.Floats(vec.Zip(make([]float64, len(starts)), starts, stops, func(a, b float64) float64 { return (a + b) / 2 }))).Floats()
	if isDistribution {
		p = p.OrStr("ylab", "Fn(x)").OrNum("pch", 19).Or("verticals", value.False)
	}
	if !p.Bool("add", c.Name() == "lines.stepfun") {
		title := c.Label("x")
		if call := f.Attr("call"); !call.IsNull() {
			title = rt.Label(call)
		}
		p.OrNum("xlim", from, to).Spanning("y", heights).OrStr("main", title).WithStr("type", "n").Plot(canvas.XY{XLabel: "x", YLabel: "f(x)"})
	}
	part := func(name string) canvas.Pen { return p.Or(name, p.Arg("col")).Using("col", name) }
	part("col.hor").Segments(starts, heights, stops, heights)
	if p.Bool("do.points", len(knots) < 1000) {
		part("col.points").Or("cex", p.Arg("cex.points")).Points(knots, c.Invoke(f, value.Nums(knots...)).Floats())
	}
	if p.Bool("verticals", true) {
		part("col.vert").Segments(knots, heights[:len(knots)], knots, heights[1:])
	}
	if isDistribution {
		p.Plain().With("col", c.Arg("col.01line")).WithNum("lty", 2).Rules(2, 0, 1)
	}
}
