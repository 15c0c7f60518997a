package statplots

import (
	"math"
	"slices"
	"strings"

	"mlr/builtins/graphics/canvas"
	"mlr/builtins/internal/ticks"
	rt "mlr/runtime"
	"mlr/runtime/value"
)

var series = []rt.Builtin{
	{
		Name: "plot.ts", Formals: `x, y = NULL, plot.type = c("multiple", "single"), xy.labels, xy.lines, panel, nc, yax.flip, mar.multi, oma.multi, axes = TRUE, ...`, Flags: drawing,
		Help: "Draws one or more series against time.", Example: "plot.ts(cumsum(rnorm(50)))",
		Fn: canvas.Draws(func(p canvas.Pen) {
			switch x := p.Arg("x"); {
			case p.Has("y"):
				p.Plot(canvas.CallCoordinates(p.C))
			case canvas.Columns(x).Len() > 1 && p.C.Choice("plot.type") == "multiple":
				stacked(p.OrStr("main", p.C.Label("x")), canvas.Times(x), canvas.Columns(x))
			default:
				together(p.OrStr("ylab", p.C.Label("x")), x)
			}
		}),
	},
	{
		Name: "ts.plot", Formals: "..., gpars = list()", Flags: drawing,
		Help: "Draws several series in one plot.", Example: "ts.plot(ts(1:9), ts(9:1), lty = 1:2)",
		Fn: func(c *rt.Call) value.Value {
			var all []value.Value
			for i := range c.DotCount() {
				if c.DotExprs().Name(i) == "" {
					all = append(all, c.Dot(i))
				}
			}
			together(canvas.NewPen(c).WithAll(c.Arg("gpars").Items()), all...)
			return value.Null
		},
	},
	{
		Name: "lag.plot", Flags: drawing, Unsupported: "layout",
		Formals: `x, lags = 1, layout = NULL, set.lags = 1:lags, main = NULL, asp = 1, diag = TRUE, diag.col = "gray", type = "p", oma = NULL, ask = NULL, ` +
			"do.lines, labels, ...",
		Help: "Draws a series against earlier values of itself.", Example: "lag.plot(cumsum(rnorm(50)), 4)",
		Fn: canvas.Draws(plotLags),
	},
	{
		Name: "monthplot", Formals: `x, labels = NULL, ylab, ..., choice = "seasonal"`, Flags: drawing,
		Help: "Draws the values of each season of a series, with their mean.", Example: "monthplot(ts(rnorm(24), frequency = 4))",
		Fn: canvas.Draws(plotSeasons),
	},
	{
		Name: "plot.decomposed.ts", Formals: "x, ...", Flags: drawingMethod, Help: "Draws a series above its trend, season and remainder.",
		Fn: canvas.Draws(func(p canvas.Pen) {
			x := p.Arg("x")
			parts := value.Named("observed", x.Field("x")).With("trend", x.Field("trend")).With("seasonal", x.Field("seasonal")).With("random", x.Field("random"))
			stacked(p.OrStr("main", "Decomposition of "+strings.Join(x.Field("type").Strings(), "")+" time series"), canvas.Times(x.Field("x")), parts)
		}),
	},
	{
		Name: "plot.acf", Flags: drawingMethod,
		Formals: `x, ci = 0.95, type = "h", xlab = "Lag", ylab = NULL, ylim = NULL, main = NULL, ci.col = "blue", ci.type = "white", ...`,
		Help:    "Draws autocorrelations with the bounds for white noise.",
		Fn:      canvas.Draws(plotCorrelations),
	},
}

func together(p canvas.Pen, all ...value.Value) {
	var times, values [][]float64
	for _, x := range all {
		for _, column := range canvas.Columns(x).Values {
			times, values = append(times, canvas.Times(x)), append(values, canvas.Numbers(p.C, column))
		}
	}
	p.Spanning("x", times...).Spanning("y", values...).WithStr("type", "n").Plot(canvas.XY{XLabel: "Time"})
	if p = p.OrStr("type", "l"); len(values) == 1 {
		p.Trace(times[0], values[0])
		return
	}
	for i := range values {
		p.Nth(i, "col", "lty", "lwd", "pch", "bg").Trace(times[i], values[i])
	}
}

func stacked(p canvas.Pen, times []float64, columns value.Items) {
	n := columns.Len()
	if n > 10 {
		panic(value.Errorf("cannot plot more than 10 series as \"multiple\""))
	}
	across := int(min(max(p.Float("nc", float64(1+min(n/5, 1))), 1), 10))
	down := (n + across - 1) / across
	p.Canvas().WholePage(canvas.Grid(down, across, false), [4]float64{0, 5.1, 0, 2.1}, [4]float64{6, 0, 5, 0}, func() {
		for i, column := range columns.Values {
			panel := p.OrStr("type", "l").Without("main", "ylim").WithStr("ylab", columns.Name(i)).OrStr("xlab", "Time")
			if i%down != down-1 && i != n-1 {
				panel = panel.WithStr("xaxt", "n").WithStr("xlab", "")
			}
			data := canvas.XY{X: times, Y: canvas.Numbers(p.C, column)}
			if !p.Has("panel") {
				panel.Plot(data)
				continue
			}
			panel.WithStr("type", "n").Plot(data)
			p.C.InvokeWith(p.C.Function("panel"), value.Of(p.C.Do("ts", value.Nums(data.Y...), value.Float(times[0]), value.Float(times[len(times)-1]),
				p.C.Do("frequency", p.Arg("x")))).Join(p.Dots().Without("main")))
		}
		p.Frame().Without("xlab", "ylab").With("outer", value.True).WithNum("cex.main", p.Number("cex.main")/p.Canvas().Number("cex")).Titles()
	})
}

func plotLags(p canvas.Pen) {
	c, columns := p.C, canvas.Columns(p.Arg("x"))
	if columns.Len() != 1 {
		panic(c.Unsupported("several series"))
	}
	x := canvas.Numbers(c, columns.Values[0])
	if c.Float("lags") >= float64(len(x)) {
		panic(rt.Invalid("lags"))
	}
	lags, shape := c.Floats("set.lags"), c.Do("n2mfrow", value.Int(max(c.Arg("set.lags").Len(), 1))).Ints()
	isJoined := p.Bool("do.lines", len(x) <= 150)
	p.Canvas().WholePage(canvas.Grid(int(shape[0]), int(shape[1]), true), [4]float64{4, 4, 1, 1}, [4]float64{0, 0, 3, 0}, func() {
		for _, lag := range lags {
			if !(lag >= 0 && lag < float64(len(x))) {
				panic(rt.Invalid("set.lags"))
			}
			data, panel := canvas.XY{X: x[int(lag):], Y: x[:len(x)-int(lag)], XLabel: "lag " + c.Style().Float(lag), YLabel: c.Label("x")}, p.Without("main").OrNum("asp", 1)
			if isJoined {
				panel = panel.WithStr("type", "c")
			}
			if panel.Plot(data); p.Bool("labels", isJoined) {
				p.Text(data.X, data.Y, value.Floats(canvas.Index(len(data.X))))
			}
			if c.Bool("diag") {
				p.Plain().With("col", c.Arg("diag.col")).WithNum("lty", 2).Slope(0, 1)
			}
		}
		p.Plain().With("main", p.Arg("main")).With("outer", value.True).Titles()
	})
}

func plotSeasons(p canvas.Pen) {
	c, x := p.C, p.Arg("x")
	if x.Inherits("stl") {
		x, p = c.Do("[", x.Field("time.series"), value.Missing, c.Arg("choice")).Share(), p.OrStr("ylab", c.Str("choice"))
	} else if x.IsList() {
		panic(rt.Invalid("x"))
	} else if !x.Inherits("ts") {
		x = c.DoWith("ts", value.Of(x).With("frequency", value.Int(12))).Share()
	}
	seasons := c.Do("split", value.Nums(canvas.Numbers(c, x)...), c.Do("cycle", x)).Elems()
	at := canvas.Index(len(seasons))
	if p = p.OrStr("ylab", c.Label("x")); len(seasons) == 12 {
		p = p.OrStr("labels", strings.Split("JFMAMJJASOND", "")...)
	}
	p.WithNum("xlim", 0.55, float64(len(at))+0.45).Spanning("y", canvas.Numbers(c, x)).WithStr("xaxt", "n").WithStr("type", "n").Plot(canvas.XY{})
	p.NamedAxis(1, at, p.OrNum("labels", at...).Arg("labels"))
	for i, season := range seasons {
		along, mean := ticks.Even(at[i]-0.45, at[i]+0.45, season.Len()-1), c.Do("mean", season).FloatAt(0)
		p.Lines(along, season.Floats())
		p.Lines([]float64{at[i] - 0.45, at[i] + 0.45}, []float64{mean, mean})
	}
}

func plotCorrelations(p canvas.Pen) {
	x := p.Arg("x")
	values, lags, kind, names := x.Field("acf"), x.Field("lag").Floats(), strings.Join(x.Field("type").Strings(), ""), x.Field("snames").Strings()
	if len(values.Dim()) != 3 || len(lags) != values.Len() {
		panic(rt.Invalid("x"))
	}
	n, k, bounds := values.Dim()[0], values.Dim()[1], []float64(nil)
	if level := p.Float("ci", 0.95); level > 0 && kind != "covariance" {
		bound := p.C.Do("qnorm", value.Float((1+level)/2)).FloatAt(0) / math.Sqrt(x.Field("n.used").FloatAt(0))
		bounds = []float64{-bound, bound}
	}
	widens, reach := p.C.Choice("ci.type", "white", "ma") == "ma" && k == 1 && n > 1 && lags[0] == 0, bounds
	if widens && bounds != nil {
		reach = slices.Concat(bartlettBounds(values.Floats(), bounds[0]), bartlettBounds(values.Floats(), bounds[1]))
	}
	p = p.OrStr("type", "h").Spanning("y", values.Floats(), reach)
	panel := func(cell int, title string) {
		label := map[string]string{"correlation": "ACF", "covariance": "ACF (cov)", "partial": "Partial ACF"}[kind]
		p.OrStr("main", title).Plot(canvas.XY{X: lags[cell*n:][:n], Y: values.Floats()[cell*n:][:n], XLabel: "Lag", YLabel: label})
		p.Plain().Rules(2, 0)
		dashed := p.Plain().With("col", p.C.Arg("ci.col")).WithNum("lty", 2)
		if !widens {
			dashed.Rules(2, bounds...)
			return
		}
		for _, bound := range bounds {
			dashed.Lines(lags[1:], bartlettBounds(values.Floats(), bound))
		}
	}
	if k == 1 && len(names) == 0 {
		names = []string{"Series  " + strings.Join(x.Field("series").Strings(), "")}
	}
	if k == 1 {
		panel(0, names[0])
		return
	}
	p.Canvas().WholePage(canvas.Grid(k, k, false), [4]float64{4, 4, 3, 1}, [4]float64{}, func() {
		for cell, all := 0, canvas.Cycle[string](names); cell < k*k; cell++ {
			panel(cell, strings.Join(slices.Compact([]string{all.At(cell % k), all.At(cell / k)}), " & "))
		}
	})
}

// bartlettBounds widens the bound for white noise at each lag k from 1, for a moving average of order k - 1.
func bartlettBounds(correlations []float64, bound float64) []float64 {
	variance := 1.0
	return value.Map(correlations[1:], func(r float64) float64 {
		widened := bound * math.Sqrt(variance)
		variance += 2 * r * r
		return widened
	})
}
