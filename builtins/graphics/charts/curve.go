package charts

import (
	"math"
	"slices"
	"strings"

	"mlr/builtins/graphics/canvas"
	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/ticks"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var curves = []rt.Builtin{
	{
		Name: "curve", Flags: drawing,
		Formals: `expr, from = NULL, to = NULL, n = 101, add = FALSE, type = "l", xname = "x", xlab = xname, ylab = NULL, log = NULL, xlim = NULL, ...`,
		Help:    "Draws a function, or an expression in x.", Example: "curve(dnorm(x, 1), -3, 5)",
		Fn: func(c *rt.Call) value.Value {
			expr, name, env := c.Expr("expr"), c.Str("xname"), c.ArgEnv("expr")
			if expr.Kind() == value.Symbol {
				expr = value.NewCall(expr, value.Of(value.Sym(name)))
			} else if expr.Call() == nil || !slices.Contains(c.Do("all.vars", expr).Strings(), name) {
				panic(value.Errorf("'expr' must be a function, or a call or an expression containing '%s'", name))
			}
			return curve(canvas.NewPen(c).OrStr("xlab", name).OrStr("ylab", rt.Label(expr)), func(x value.Value) value.Value {
				return c.Eval(expr, rt.NewEnvOf(value.Named(name, x), env))
			})
		},
	},
	{
		Name: "plot.function", Formals: "x, y = 0, to = 1, from = y, xlim = NULL, ylab = NULL, ...", Flags: drawingMethod,
		Help: "Draws a function of one number.",
		Fn: func(c *rt.Call) value.Value {
			p := canvas.OpenPen(c, c.Dot)
			p = p.Or("from", p.Arg("y")).OrStr("xlab", "x").OrStr("ylab", c.Label("x"))
			return curve(p, func(x value.Value) value.Value { return c.Invoke(c.Arg("x"), x) })
		},
	},
	{
		Name: "matplot", Formals: `x, y, type = "p", lty = 1:5, lwd = 1, lend = par("lend"), pch = NULL, col = 1:6, cex = NULL, bg = NA, ` +
			`xlab = NULL, ylab = NULL, xlim = NULL, ylim = NULL, log = "", ..., add = FALSE`, Flags: drawing,
		Help: "Plots the columns of one matrix against those of another.", Example: `matplot(1:10, outer(1:10, 1:3), type = "l")`,
		Fn: canvas.Draws(matplot),
	},
	{
		Name: "matpoints", Formals: `x, y, type = "p", lty = 1:5, lwd = 1, pch = NULL, col = 1:6, ...`, Flags: drawing,
		Help: "Adds the columns of a matrix to the current plot as points.", Example: "plot(1:6); matpoints(1:3, cbind(2:4, 4:6))",
		Fn: canvas.Draws(func(p canvas.Pen) { matplot(p.With("add", value.True)) }),
	},
	{
		Name: "matlines", Formals: `x, y, type = "l", lty = 1:5, lwd = 1, pch = NULL, col = 1:6, ...`, Flags: drawing,
		Help: "Adds the columns of a matrix to the current plot as lines.", Example: "plot(1:6); matlines(1:3, cbind(2:4, 4:6))",
		Fn: canvas.Draws(func(p canvas.Pen) { matplot(p.With("add", value.True).OrStr("type", "l")) }),
	},
}

// curveSpan returns the interval over which to draw when from or to is not given.
func curveSpan(p canvas.Pen, adds bool) (from, to float64) {
	if limits := p.Floats("xlim"); len(limits) == 2 {
		return limits[0], limits[1]
	} else if !adds {
		return 0, 1
	}
	scale, margin := p.Canvas().X, 1.0/27
	if p.Letter("xaxs") == 'i' {
		margin = 0
	}
	return scale.At(margin), scale.At(1 - margin)
}

func curve(p canvas.Pen, f func(x value.Value) value.Value) value.Value {
	adds := p.Bool("add", false)
	if adds && !canvas.HasPlot(p.C.Interp) {
		p.C.Warn("'add' will be ignored as there is no existing plot")
		adds = false
	}
	from, to := curveSpan(p, adds)
	from, to = p.Float("from", from), p.Float("to", to)
	n := int(min(p.Float("n", 101), 100*mostIntervals)) - 1
	x := ticks.Even(from, to, n)
	if p.IsLog("x") || adds && p.Canvas().X.IsLog {
		if min(from, to) <= 0 {
			panic(value.Errorf("'from' and 'to' must be > 0 with log=\"x\""))
		}
		x = value.Map(ticks.Even(math.Log(from), math.Log(to), n), math.Exp)
	}
	xs := value.Floats(x).Share()
	ys := f(xs).Share()
	if ys.Len() != len(x) {
		panic(value.Errorf("'expr' did not evaluate to an object of length 'n'").WithHint("it must give one value for each x; Vectorize(f) makes a function that does"))
	}
	if p = p.OrStr("type", "l"); adds {
		p.Trace(x, vec.Floats(p.C, ys))
	} else {
		p.Plot(canvas.XY{X: x, Y: vec.Floats(p.C, ys)})
	}
	return value.Named("x", xs).With("y", ys).List()
}

// letters splits a single string, such as "plb", into its characters.
func letters(v value.Value) value.Value {
	if v.Kind() == value.Character && v.Len() == 1 {
		return value.Strings(strings.Split(v.Strings()[0], ""))
	}
	return v
}

func matplot(p canvas.Pen) {
	c := p.C
	x, y, xLabel, yLabel := c.Opt("x"), c.Opt("y"), c.Label("x"), c.Label("y")
	if y.IsNull() {
		y, yLabel, x = x, xLabel, value.Null
	}
	if x.IsNull() {
		x, xLabel = vec.Sequence(frame.Height(y)), ""
	}
	numbers := func(v value.Value) []float64 { return canvas.Numbers(c, v) }
	xs, ys := canvas.Cycle[[]float64](value.Map(canvas.Columns(x).Values, numbers)), canvas.Cycle[[]float64](value.Map(canvas.Columns(y).Values, numbers))
	if len(xs.At(0)) != len(ys.At(0)) {
		panic(value.Errorf("'x' and 'y' must have same number of rows"))
	} else if len(xs) > 1 && len(ys) > 1 && len(xs) != len(ys) {
		panic(value.Errorf("'x' and 'y' must have only 1 or the same number of columns"))
	}
	if !p.Bool("add", false) {
		p.Spanning("x", xs...).Spanning("y", ys...).WithStr("type", "n").Plot(canvas.XY{XLabel: xLabel, YLabel: yLabel, XSource: x})
	}
	p = p.OrNum("lty", 1, 2, 3, 4, 5).OrNum("col", 1, 2, 3, 4, 5, 6).OrStr("pch", "1234567890abcdefghijklmnopqrstuvwxyz")
	p = p.With("pch", letters(p.Arg("pch"))).With("type", letters(p.Arg("type")))
	for j := range max(len(xs), len(ys)) {
		p.Nth(j, "type", "lty", "lwd", "pch", "col", "cex", "bg").Trace(xs.At(j), ys.At(j))
	}
}
