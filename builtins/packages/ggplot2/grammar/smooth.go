package grammar

import (
	"math"
	"slices"

	"mlr/builtins/graphics/canvas"
	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/minimize"
	"mlr/builtins/internal/ticks"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// chooseSmoother settles the method and the formula, and says what they are as ggplot2 does.
func chooseSmoother(l *layer, all *table) {
	largest := 0
	for _, panel := range all.split("PANEL") {
		for _, rows := range panel.rowsBy("group") {
			largest = max(largest, len(rows))
		}
	}
	isAutomatic := !l.has("method") || l.str("method", "") == "auto"
	formula := func(right value.Value) value.Value {
		return l.c.Eval(value.CallOf("~", value.Sym("y"), right), l.c.Global)
	}
	switch {
	case l.str("method", "") == "gam" || isAutomatic && largest >= 1000:
		l.c.Note("mlr has no gam: the smooth is a natural cubic spline with 6 degrees of freedom")
		spline := value.NewCall(value.CallOf("::", value.Sym("splines"), value.Sym("ns")), value.Of(value.Sym("x"), value.Int(6)))
		l.items = Merge(l.items, value.Named("method", value.Str("glm")).With("formula", formula(spline).Share()))
	case isAutomatic:
		l.c.Message("`geom_smooth()` using method = 'loess' and formula = 'y ~ x'\n")
		l.items = Merge(l.items, value.Named("method", value.Str("loess")))
	case !l.has("formula"):
		l.c.Message("`geom_smooth()` using formula = 'y ~ x'\n")
	}
	if l.get("formula").Kind() == value.Character {
		l.items = Merge(l.items, value.Named("formula", l.c.Do("as.formula", l.get("formula")).Share()))
	}
	l.fallBack("formula", formula(value.Sym("x")))
}

func smooth(l *layer, t *table) (out *table) {
	lo, hi := canvas.Range(t.nums("x"))
	if lo == hi {
		return nil
	} else if l.flag("fullrange", false) {
		lo, hi = l.scaleFor(t, 0).limits()
	}
	x, method := ticks.Even(lo, hi, l.count("n", 80)-1), l.function("method")
	if l.scaleFor(t, 0).isDiscrete {
		x = slices.Compact(slices.Sorted(slices.Values(t.nums("x"))))
	}
	failure := l.c.Try(func() { out = l.predict(l.fit(method, t), x) })
	if failure.Inherits(rt.InternalError) {
		l.c.Stop(failure)
	} else if !failure.IsNull() { // one awkward group does not stop ggplot2 either
		l.c.Warn("Failed to fit group %d: %s", t.get("group").IntAt(0), rt.ConditionMessage(failure))
	}
	return out
}

func (l *layer) fit(method value.Value, t *table) value.Value {
	data, args := value.Named("x", t.whole("x")).With("y", t.whole("y")), value.Of(l.get("formula")).With("data", value.Sym("data"))
	if t.has("weight") {
		data, args = data.With("weight", t.whole("weight")), args.With("weights", value.Sym("weight"))
	}
	if own := rt.BuiltinOf(method); own != nil && own.Name == "loess" && l.has("span") {
		args.Add("span", l.get("span"))
	}
	env := rt.NewEnvOf(value.Named("data", frame.New(data)).With("method", method), l.c.Global)
	return l.c.Eval(value.NewCall(value.Sym("method"), args.Join(l.get("method.args").Items())), env).Share()
}

// predict returns the fitted curve with its confidence band, which for a glm is made on the link scale.
func (l *layer) predict(model value.Value, x []float64) *table {
	out := newTable(l.c, len(x)).put("x", x...)
	args, hasBand, inverse := value.Of(model, out.asFrame().Share()), l.flag("se", true), func(v value.Value) value.Value { return v.Bare() }
	if model.Inherits("glm") {
		inverse = func(v value.Value) value.Value { return l.c.Invoke(model.Field("family").Field("linkinv"), v.Bare()) }
	}
	if hasBand && model.Inherits("loess") {
		args.Add("se", value.True)
	} else if hasBand {
		args.Add("se.fit", value.True)
	}
	result := l.c.DoWith("predict", args)
	if !result.IsList() {
		return out.set("y", l.checked("y", inverse(result), len(x)))
	}
	tail := value.Float((1 + l.float("level", 0.95)) / 2)
	quantile := l.c.Do("qnorm", tail)
	if df := result.Field("df"); !df.IsNull() {
		quantile = l.c.Do("qt", tail, df)
	}
	fit, se := result.Field("fit").Floats(), result.Field("se.fit")
	bound := func(sign float64) value.Value {
		return inverse(value.Floats(vec.Zip(make([]float64, len(x)), fit, se.Floats(), func(y, se float64) float64 { return y + sign*quantile.FloatAt(0)*se })))
	}
	return out.set("y", inverse(result.Field("fit"))).set("ymin", bound(-1)).set("ymax", bound(1)).set("se", se.Bare())
}

// quantileLines fits a straight line for each quantile, each as a group of its own.
func quantileLines(l *layer, t *table) *table {
	if given := l.get("formula"); !given.IsNull() && rt.Label(given.Bare()) != "y ~ x" || l.str("method", "rq") != "rq" {
		panic(l.c.Unsupported("anything but straight lines"))
	}
	l.fallBack("quantiles", value.Nums(0.25, 0.5, 0.75))
	x, quantiles := t.nums("x"), l.floats("quantiles")
	lo, hi := canvas.Range(x)
	return bind(l.c, value.Map(vec.Positions(len(quantiles)), func(k int) *table {
		a, b := quantileLine(x, t.nums("y"), min(max(quantiles[k], 0), 1))
		return newTable(l.c, 2).put("x", lo, hi).put("y", a+b*lo, a+b*hi).put("quantile", quantiles[k]).
			put("group", t.get("group").FloatAt(0)*float64(len(quantiles))+float64(k))
	}))
}

// quantileLine minimises the check loss of Koenker and Bassett (1978). The best intercept for a slope
// is a quantile of the residuals, and what is then left is a convex function of the slope.
func quantileLine(x, y []float64, share float64) (intercept, slope float64) {
	residuals := make([]float64, len(x))
	loss := func(slope float64) (total float64) {
		slices.Sort(vec.Zip(residuals, x, y, func(x, y float64) float64 { return y - slope*x }))
		intercept = residuals[max(int(math.Ceil(share*float64(len(x))))-1, 0)]
		for _, r := range residuals {
			total += max(share*(r-intercept), (share-1)*(r-intercept))
		}
		return total
	}
	lo, hi := canvas.Range(y)
	steepest := (hi-lo)/resolution(x) + 1
	slope = minimize.Brent(loss, -steepest, steepest, 1e-10)
	loss(slope)
	return intercept, slope
}
