package statplots

import (
	"cmp"
	"math"
	"slices"

	"mlr/builtins/graphics/canvas"
	"mlr/builtins/internal/ticks"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var diagnostics = []rt.Builtin{{
	Name: "plot.lm", Flags: drawingMethod,
	Formals: `x, which = c(1, 2, 3, 5), caption, panel, sub.caption = NULL, main = "", ask = FALSE, ..., id.n = 3, labels.id, cex.id = 0.75, ` +
		"qqline = TRUE, cook.levels = c(0.5, 1), add.smooth = TRUE, cex.caption = 1",
	Help: "Draws the residual, quantile, scale and leverage plots of a linear or generalised linear model.",
	Fn:   canvas.Draws(plotModel),
}}

// diagnosis is what the plots of a fitted model show.
type diagnosis struct {
	pen   canvas.Pen
	model value.Value
	isGLM bool
	names []string
}

func plotModel(p canvas.Pen) {
	d := diagnosis{pen: p, model: p.Arg("x").WithField("na.action", value.Null).Share(), isGLM: p.Arg("x").Inherits("glm")}
	if d.model.Inherits("mlm") {
		panic(value.Errorf("'plot.mlm' is not implemented yet"))
	}
	d.names = p.C.AsStrings(d.weighted(p.Or("labels.id", p.C.Do("residuals", d.model).NamesValue()).Arg("labels.id")))
	which := slices.Compact(slices.Sorted(slices.Values(p.C.Floats("which"))))
	if len(which) > 0 && !(which[0] >= 1 && which[len(which)-1] <= 6) {
		panic(value.Errorf("'which' must be in 1:6"))
	}
	captions := canvas.Cycle[value.Value](vec.Elements(p.OrStr("caption", "Residuals vs Fitted", "Q-Q Residuals", "Scale-Location", "Cook's distance",
		"Residuals vs Leverage", "Cook's distance vs Leverage").Arg("caption")))
	for _, number := range which {
		[]func(){d.residuals, d.quantiles, d.spread, d.distances, d.leverage, d.distanceByLeverage}[int(number)-1]()
		p.Plain().With("main", captions.At(int(number)-1)).WithNum("font.main", 1).WithNum("line", 0.25).
			WithNum("cex.main", p.Float("cex.caption", 1)/p.Canvas().Number("cex")).Titles()
		if shape := p.Canvas().Get("mfrow").Ints(); shape[0]*shape[1] == 1 {
			p.Plain().With("sub", p.OrStr("sub.caption", d.callText()).Arg("sub.caption")).Titles()
		}
	}
}

func (d diagnosis) callText() string {
	call := d.model.Field("call").Call()
	if call == nil || len(call.Args) == 0 {
		return ""
	}
	text := []rune(rt.Label(value.NewCall(call.Fn, value.Of(call.Args[0]))))
	if len(text) > 75 {
		return string(text[:75]) + " ..."
	}
	return string(text)
}

// weighted leaves out the rows of weight 0, which the measures of influence lack already.
func (d diagnosis) weighted(x value.Value) value.Value {
	w := d.pen.C.Do("weights", d.model).Floats()
	if x.Len() != len(w) {
		return x
	}
	return x.Take(slices.DeleteFunc(vec.Positions(len(w)), func(i int) bool { return w[i] == 0 }))
}

func (d diagnosis) get(name string) []float64 { return d.weighted(d.pen.C.Do(name, d.model)).Floats() }

// pearson is get for residuals, which for a glm are Pearson's.
func (d diagnosis) pearson(name string) []float64 {
	if !d.isGLM {
		return d.get(name)
	}
	return d.weighted(d.pen.C.DoWith(name, value.Of(d.model).With("type", value.Str("pearson")))).Floats()
}

func (d diagnosis) either(linear, generalised string) string {
	if d.isGLM {
		return generalised
	}
	return linear
}

func (d diagnosis) guide() canvas.Pen {
	return d.pen.Plain().WithStr("col", "gray50").WithNum("lty", 3)
}

// scatter draws the points with room above and below, and names those with the largest size.
func (d diagnosis) scatter(p canvas.Pen, x, y, size []float64, xLabel, yLabel string) {
	lo, hi := canvas.Range(y)
	p.OrNum("ylim", lo-0.08*(hi-lo), hi+0.08*(hi-lo)).Plot(canvas.XY{X: x, Y: y, XLabel: xLabel, YLabel: yLabel})
	order := vec.Positions(len(size))
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(math.Abs(size[j]), math.Abs(size[i])) })
	for _, i := range order[:min(len(order), int(max(p.Float("id.n", 3), 0)))] {
		side := 4.0
		if p.Canvas().X.Fraction(x[i]) > 0.5 {
			side = 2
		}
		p.Plain().WithNum("pos", side).WithNum("offset", 0.25).WithNum("cex", p.Float("cex.id", 0.75)).With("xpd", value.True).
			Text(x[i:i+1], y[i:i+1], value.Str(canvas.Cycle[string](d.names).At(i)))
	}
}

func (d diagnosis) smooth(x, y []float64) {
	if d.pen.Has("panel") {
		d.pen.C.Invoke(d.pen.C.Function("panel"), value.Nums(x...), value.Nums(y...))
	} else if d.pen.Bool("add.smooth", true) {
		d.pen.Extras().WithNum("col", 2).Lowess(x, y, 2.0/3, 3*int(value.BoolToInt(!d.isGLM)))
	}
}

func (d diagnosis) residuals() {
	x, y := d.get("predict"), d.pearson("residuals")
	d.scatter(d.pen, x, y, y, d.either("Fitted values", "Predicted values"), d.either("Residuals", "Pearson Residuals"))
	d.smooth(x, y)
	d.guide().Rules(2, 0)
}

// quantiles compares a glm's absolute deviance residuals with the half-normal distribution.
func (d diagnosis) quantiles() {
	c, y := d.pen.C, d.get("rstandard")
	quantile := func(p value.Value) value.Value { return c.Do("qnorm", p) }
	if d.isGLM {
		y = value.Map(y, math.Abs)
		quantile = func(p value.Value) value.Value {
			return c.Do("qnorm", value.Floats(value.Map(p.Floats(), func(p float64) float64 { return (1 + p) / 2 })))
		}
	}
	d.scatter(d.pen, scores(c, y, quantile), y, y, "Theoretical Quantiles", d.either("Standardized residuals", "|Std. Deviance resid.|"))
	if quartiles := value.Nums(0.25, 0.75).Share(); d.pen.Bool("qqline", true) {
		through(d.guide(), quantile(quartiles).Floats(), c.DoWith("quantile", value.Of(value.Nums(y...), quartiles).With("na.rm", value.True)).Floats())
	}
}

func fromZero(p canvas.Pen, axis string, x []float64) canvas.Pen {
	_, hi := canvas.Range(x)
	return p.OrNum(axis+"lim", 0, 1.04*hi)
}

func (d diagnosis) spread() {
	x, y := d.get("predict"), value.Map(d.pearson("rstandard"), func(r float64) float64 { return math.Sqrt(math.Abs(r)) })
	label := value.CallOf("sqrt", value.CallOf("abs", value.Str(d.either("Standardized residuals", "Std. Pearson resid."))))
	d.scatter(fromZero(d.pen, "y", y).Or("ylab", label), x, y, y, d.either("Fitted values", "Predicted values"), "")
	d.smooth(x, y)
}

func (d diagnosis) distances() {
	y := d.get("cooks.distance")
	d.scatter(fromZero(d.pen, "y", y).WithStr("type", "h"), canvas.Index(len(y)), y, y, "Obs. number", "Cook's distance")
}

func (d diagnosis) leverage() {
	x, y := d.get("hatvalues"), d.pearson("rstandard")
	d.scatter(fromZero(d.pen, "x", x), x, y, d.get("cooks.distance"), "Leverage", d.either("Standardized residuals", "Std. Pearson resid."))
	d.smooth(x, y)
	d.guide().Rules(1, 0)
	d.guide().Rules(2, 0)
	contour, rank := d.pen.Plain().WithNum("col", 8).WithNum("lty", 2), d.model.Field("rank").FloatAt(0)
	edge := min(d.pen.Canvas().X.To, 0.9999)
	hats := ticks.Even(edge/100, edge, 100)
	for _, level := range d.pen.C.Floats("cook.levels") {
		for _, sign := range []float64{-1, 1} {
			curve := value.Map(hats, func(h float64) float64 { return sign * math.Sqrt(level*rank*(1-h)/h) })
			contour.Lines(hats, curve)
			d.pen.Plain().WithNum("las", 2).With("tick", value.False).WithNum("mgp", 3, 0.25, 0).WithNum("cex.axis", 0.75).WithNum("col.axis", 8).
				NamedAxis(4, curve[100:], value.Float(level))
		}
	}
	contour.WithStr("x", "bottomleft").WithStr("legend", "Cook's distance").WithStr("bty", "n").WithNum("text.col", 8).Legend()
}

func (d diagnosis) distanceByLeverage() {
	x, y := value.Map(d.get("hatvalues"), func(h float64) float64 { return h / (1 - h) }), d.get("cooks.distance")
	d.scatter(fromZero(fromZero(d.pen, "x", x), "y", y), x, y, y, "Leverage h / (1 - h)", "Cook's distance")
	d.smooth(x, y)
	for residual := 1.0; residual <= 4; residual++ {
		d.guide().Slope(0, residual*residual/d.model.Field("rank").FloatAt(0))
	}
}
