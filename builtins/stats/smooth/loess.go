// Package smooth has the scatter-plot smoothers: loess, lowess, kernels and smoothing splines.
package smooth

import (
	"math"
	"slices"

	"mlr/builtins/internal/dist"
	"mlr/builtins/internal/fit"
	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/linalg"
	"mlr/builtins/stats/formula"
	"mlr/builtins/stats/linear"
	"mlr/builtins/stats/model"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// Module is this part of R's stats package.
var Module = rt.Module{Package: "stats", Builtins: [][]rt.Builtin{local, curves, splines, resistant}}

var local = []rt.Builtin{
	{
		Name: "loess", Flags: rt.Lazy, Unsupported: "method",
		Formals: `formula, data, weights, subset, na.action, model = FALSE, span = 0.75, enp.target, degree = 2L, parametric = FALSE, ` +
			`drop.square = FALSE, normalize = TRUE, family = c("gaussian", "symmetric"), method = "loess", control = loess.control(...), ...`,
		Help:    "Fits a smooth curve or surface by local regression.",
		Example: "predict(loess(dist ~ speed, cars), data.frame(speed = 15))",
		Fn:      loess,
	},
	{
		Name: "loess.control", Formals: `surface = c("interpolate", "direct"), statistics = c("approximate", "exact"), trace.hat = "exact", cell = 0.2, iterations = 4L, ...`,
		Unsupported: "trace.hat",
		Help:        "Sets how loess computes its surface.",
		Example:     `loess.control(surface = "direct")`,
		Fn: func(c *rt.Call) value.Value {
			return value.Named("surface", value.Str(c.Choice("surface"))).With("statistics", value.Str(c.Choice("statistics"))).
				With("trace.hat", c.Arg("trace.hat")).
				With("cell", value.Float(c.Float("cell"))).With("iterations", value.Int(c.Count("iterations"))).List()
		},
	},
	model.Method("predict.loess", "object, newdata = NULL, se = FALSE, na.action = na.pass, ...", "Predicts from a local regression.",
		predictLoess),
	model.Method("anova.loess", "object, ...", "Compares local regressions by approximate F tests.", compareLoess),
	model.Method("summary.loess", "object, ...", "Describes a local regression.",
		func(c *rt.Call) value.Value { return c.Arg("object").WithClass("summary.loess") }),
	model.Printer("loess", "digits", printLoess),
	model.Printer("summary.loess", "digits", func(c *rt.Call, m model.Fit) {
		printLoess(c, m)
		pars := model.Fit{Value: m.Field("pars")}
		c.Printf("Trace of smoother matrix: %s  (exact)\n\nControl settings:\n", twoDecimals(c, m.Number("trace.hat")))
		c.Printf("  span     :  %s \n  degree   :  %s \n  family   :  %s", model.Cat(c, pars.Number("span")),
			model.Cat(c, pars.Number("degree")), pars.Text("family"))
		if pars.Text("family") != "gaussian" {
			c.Print("\t    iterations = " + model.Cat(c, pars.Number("iterations")))
		}
		if c.Print("\n  surface  :  " + pars.Text("surface")); pars.Text("surface") == "interpolate" {
			c.Print("\t  cell = " + model.Cat(c, pars.Number("cell")))
		}
		c.Do("cat", value.Str("\n  normalize: "), pars.Field("normalize"))
		c.Do("cat", value.Str("\n parametric: "), pars.Field("parametric"))
		c.Do("cat", value.Str("\ndrop.square: "), pars.Field("drop.square"), value.Str("\n"))
	}),
}

func twoDecimals(c *rt.Call, x float64) string {
	return model.Cat(c, model.Round(c, []float64{x}, 2)[0])
}

func printLoess(c *rt.Call, m model.Fit) {
	scale := "Standard Error"
	if (model.Fit{Value: m.Field("pars")}).Text("family") != "gaussian" {
		scale = "Scale Estimate"
	}
	c.Printf("Call:\n%s\n\nNumber of Observations: %s \nEquivalent Number of Parameters: %s \nResidual %s: %s \n",
		m.Call(), model.Cat(c, m.Number("n")), twoDecimals(c, m.Number("enp")), scale, model.Signif(c, model.Digits(c, 3), m.Number("s")))
}

func predictors(f *formula.Frame) (x linalg.Matrix, names []string) {
	for v := int(value.BoolToInt(f.Terms.Response)); v < len(f.Terms.Variables); v++ {
		column := f.Columns.Values[v]
		if !column.IsNumber() || column.IsFactor() {
			panic(value.Errorf("predictors must all be numeric"))
		}
		x = x.Beside(linalg.Of(column))
		names = append(names, slices.Repeat([]string{f.Columns.Name(v)}, x.Cols-len(names))...)
	}
	if x.Cols < 1 || x.Cols > 4 {
		panic(value.Errorf("only 1-4 predictors are allowed"))
	}
	return x, names
}

// trimmedSpreads returns the standard deviation of the middle 80% of each column.
func trimmedSpreads(x linalg.Matrix) []float64 {
	trim := int(math.Ceil(0.1 * float64(x.Rows)))
	return fit.Fill(x.Cols, func(j int) float64 {
		middle := slices.Sorted(slices.Values(x.Col(j)))[trim:max(trim, x.Rows-trim)]
		return math.Sqrt(fit.SumSquares(fit.Difference(middle, fit.Repeat(fit.WeightedMean(middle, nil), len(middle))),
			nil) / float64(len(middle)-1))
	})
}

// flagged returns the positions of the predictors for which a setting in pars is as wanted.
func flagged(pars model.Fit, setting string, wanted bool) []int {
	flags := pars.Numbers(setting)
	return fit.Where(len(flags), func(j int) bool { return (flags[j] == 1) == wanted })
}

// engineOrder puts the parametric predictors last.
func engineOrder(pars model.Fit) []int {
	return append(flagged(pars, "parametric", false), flagged(pars, "parametric", true)...)
}

// standardised returns predictors as the engine takes them.
func standardised(pars model.Fit, x linalg.Matrix, divisors []float64) linalg.Matrix {
	if x.Cols > 4 || x.Cols != len(divisors) || x.Cols != pars.Field("parametric").Len() || x.Cols != pars.Field("drop.square").Len() {
		panic(rt.Invalid("newdata"))
	}
	return linalg.Matrix{Rows: x.Rows, Cols: x.Cols,
		Data: fit.Fill(len(x.Data), func(i int) float64 { return x.Data[i] / divisors[i/x.Rows] })}.Columns(engineOrder(pars))
}

// smoother returns the engine for the settings in pars.
func smoother(pars model.Fit, x linalg.Matrix, weights []float64) *fit.Loess {
	l := &fit.Loess{X: x, Weights: weights, Span: pars.Number("span"), Degree: int(pars.Number("degree")),
		Parametric: len(flagged(pars, "parametric", true))}
	for k, j := range engineOrder(pars) {
		l.NoSquare[k] = pars.Numbers("drop.square")[j] == 1
	}
	switch {
	case l.Degree < 0 || l.Degree > 2:
		panic(value.Errorf("'degree' must be 0, 1 or 2"))
	case l.Degree < 2 && slices.Contains(l.NoSquare[:], true):
		panic(value.Errorf("specified the square of a factor predictor to be dropped when degree = 1"))
	case x.Cols == 1 && l.NoSquare[0]:
		panic(value.Errorf("specified the square of a predictor to be dropped with only one numeric predictor"))
	case l.Parametric == x.Cols:
		panic(value.Errorf("specified parametric for all predictors"))
	case x.Rows == 0 || len(weights) != x.Rows:
		panic(value.Errorf("invalid 'x'"))
	case !x.IsFinite():
		panic(linear.NotFinite("x"))
	case pars.Text("surface") == "interpolate":
		l.Interpolate(pars.Number("cell"))
	}
	return l
}

func product(a, b []float64) []float64 { return linalg.Column(a).ScaledRows(b).Data }

// robustFit returns the fitted values, and the weights for robustness that gave them.
func robustFit(pars model.Fit, plain *fit.Loess, y []float64) (fitted, robust []float64) {
	fitted, robust = plain.Predict(plain.X, y), fit.Repeat(1, len(y))
	for range int(pars.Number("iterations")) - 1 {
		next := fit.Bisquares(fit.Difference(y, fitted))
		if next == nil {
			break
		}
		fitted, robust = smoother(pars, plain.X, product(plain.Weights, next)).Predict(plain.X, y), next
	}
	return fitted, robust
}

// chosen flags the predictors that an argument picks by name, number or flag.
func chosen(c *rt.Call, formal string, names []string) value.Value {
	if !c.HasFormal(formal) || !c.Has(formal) {
		return value.New(value.Logical, len(names)).Share()
	}
	picked := c.Do("[", value.Strs(names...).WithNames(names), c.Arg(formal))
	return c.Do("%in%", value.Strs(names...), picked).Share()
}

func settings(c *rt.Call, control model.Fit, names []string) model.Fit {
	family, iterations := c.Choice("family"), control.Field("iterations")
	if family == "gaussian" {
		iterations = value.Int(1)
	}
	return model.Fit{Value: value.Named("span", value.Float(c.Float("span"))).With("degree", value.Int(c.Int("degree"))).
		With("normalize", value.Bool(!c.HasFormal("normalize") || c.Bool("normalize"))).
		With("parametric", chosen(c, "parametric", names)).With("drop.square", chosen(c, "drop.square", names)).
		Join(control.Pick("surface", "cell")).With("family", value.Str(family)).
		Join(control.Pick("trace.hat")).With("iterations", iterations).List()}
}

func loess(c *rt.Call) value.Value {
	f, given := formula.Build(c, formula.SpecOf(c, "weights")), c.Opt("control").Items()
	if !c.Has("control") {
		given = c.Dots()
	}
	raw, names := predictors(f)
	control := model.Fit{Value: c.DoWith("loess.control", given)}
	pars := settings(c, control, names)
	y, weights, divisors := vec.Floats(c, f.Response()), fit.Repeat(1, f.Rows), fit.Repeat(1, raw.Cols)
	if copy(weights, f.Weights()); len(y) != f.Rows || !fit.AllFinite(y) {
		panic(value.Errorf("invalid 'y'"))
	}
	if raw.Cols > 1 && c.Bool("normalize") {
		divisors = trimmedSpreads(raw)
	}
	x := standardised(pars, raw, divisors)
	if c.Has("enp.target") && !c.Has("span") {
		pars.Value = pars.WithField("span", value.Float(1.2*float64(smoother(pars, x, weights).Terms())/c.Float("enp.target")))
	}
	l, rows := smoother(pars, x, weights), f.Names(c)
	fitted, robust := robustFit(pars, l, y)
	residuals, trace := fit.Difference(y, fitted), l.Trace()
	one, two := l.Deltas(trace)
	if control.Text("statistics") == "exact" {
		one, two = l.ExactDeltas()
	}
	errors := residuals
	if pars.Number("iterations") > 1 {
		errors = pseudoResiduals(l, fitted, residuals, robust)
	}
	out := value.Named("n", value.Int(f.Rows)).With("fitted", value.Floats(fitted)).
		With("residuals", value.Floats(residuals).WithNames(rows)).
		With("enp", value.Float(one+2*trace-float64(f.Rows))).With("s", value.Float(math.Sqrt(fit.SumSquares(errors, weights)/one))).
		With("one.delta", value.Float(one)).With("two.delta", value.Float(two)).With("trace.hat", value.Float(trace)).
		With("divisor", value.Floats(divisors)).With("robust", value.Floats(robust)).With("pars", pars.Value).With("call", c.MatchedCall()).
		With("terms", f.Terms.Value).With("xnames", value.Strs(names...).WithNames(names)).With("x", raw.Value(rows, names)).
		With("y", value.Nums(y...).WithNames(rows)).With("weights", value.Floats(weights))
	if c.Bool("model") {
		out.Add("model", f.Value())
	}
	linear.AddKnown(&out, "na.action", f.Omitted)
	return out.List().WithClass("loess")
}

// pseudoResiduals returns the residuals of the pseudo-values that stand in for the response in a
// robust fit's inference (Cleveland, Grosse and Shyu 1992, section 8.4).
func pseudoResiduals(l *fit.Loess, fitted, residuals, robust []float64) []float64 {
	n := len(fitted)
	limit := 6 * fit.Median(product(fit.Magnitudes(residuals), value.Map(l.Weights, math.Sqrt)))
	slope := fit.Total(n, func(i int) float64 {
		return math.Sqrt(robust[i]) * (1 - 5*residuals[i]*residuals[i]*l.Weights[i]/(limit*limit))
	}) / float64(n)
	pseudo := fit.Fill(n, func(i int) float64 { return fitted[i] + robust[i]*residuals[i]/slope })
	return fit.Difference(pseudo, l.Predict(l.X, pseudo))
}

func predictLoess(c *rt.Call) value.Value {
	m, data := model.Of(c), c.Arg("newdata")
	if data.IsNull() && !c.Bool("se") {
		return m.Pad(m.Field("fitted"))
	}
	own, divisors, pars := linalg.Of(m.Field("x")), m.Numbers("divisor"), model.Fit{Value: m.Field("pars")}
	points, names := own, m.Field("x").DimNames(0)
	if data.IsNumber() {
		points, names = linalg.Of(data), data.Names()
	} else if !data.IsNull() {
		f := m.Rows(c)
		points, _ = predictors(f)
		if names = f.Names(c); f.Rows == 2 && c.Do("as.matrix", data).DimNames(0) == nil { // R leaves exactly two rows unnumbered
			names = nil
		}
	}
	own, points = standardised(pars, own, divisors), standardised(pars, points, divisors)
	weights := m.Numbers("weights")
	shaped := func(x []float64) value.Value {
		if grid := data.Attr("out.attrs"); !grid.IsNull() { // from expand.grid
			return c.Do("array", value.Floats(x), grid.Field("dim"), grid.Field("dimnames"))
		}
		return value.Floats(x).WithNames(names)
	}
	fitted := shaped(smoother(pars, own, product(weights, m.Numbers("robust"))).Predict(points, m.Numbers("y")))
	if !c.Bool("se") {
		return fitted
	}
	l, inverse := smoother(pars, own, weights), value.Map(weights, func(w float64) float64 { return 1 / w })
	errors := fit.Fill(points.Rows, func(i int) float64 {
		if row := l.Operator(points.Row(i)); row != nil {
			return m.Number("s") * math.Sqrt(fit.SumSquares(row, inverse))
		}
		return value.NAFloat
	})
	return value.Named("fit", fitted).With("se.fit", shaped(errors)).With("residual.scale", m.Field("s")).
		With("df", value.Float(m.Number("one.delta")*m.Number("one.delta")/m.Number("two.delta"))).List()
}

// compareLoess tests each fit against the one before (Cleveland, Grosse and Shyu 1992, section 8.4).
func compareLoess(c *rt.Call) value.Value {
	models := value.Map(model.Models(c), func(v value.Value) model.Fit { return model.Fit{Value: v} })
	if len(models) < 2 || slices.ContainsFunc(models, func(m model.Fit) bool { return !m.Inherits("loess") }) {
		panic(value.Errorf("no models to compare").WithHint("give two or more fits by loess()"))
	}
	enp, s, one, two := model.Each(models, "enp"), model.Each(models, "s"), model.Each(models, "one.delta"), model.Each(models, "two.delta")
	largest, rss := max(0, slices.Index(enp, slices.Max(enp))), product(product(s, s), one)
	df, f, p := one[largest]*one[largest]/two[largest], fit.Repeat(value.NAFloat, len(s)), fit.Repeat(value.NAFloat, len(s))
	for i := 1; i < len(s); i++ {
		change := math.Abs(one[i] - one[i-1])
		f[i] = math.Abs(rss[i]-rss[i-1]) / change / (s[largest] * s[largest])
		p[i] = dist.PF(f[i], change*change/math.Abs(two[i]-two[i-1]), df, dist.Upper)
	}
	heading := model.ListModels(value.Map(models, func(m model.Fit) string { return rt.Label(m.Field("call")) })) +
		"\n\nAnalysis of Variance:   denominator df " + twoDecimals(c, df) + "\n"
	table := model.Numbered(c, len(s)).Add("ENP", model.Round(c, enp, 2)).Add("RSS", rss).Add("F-value", f).Add("Pr(>F)", p)
	return frame.New(table.Columns).WithClass("anova", frame.Class).WithAttr("heading", value.Str(heading))
}
