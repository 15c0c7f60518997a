package smooth

import (
	"math"
	"slices"

	"mlr/builtins/internal/fit"
	"mlr/builtins/internal/minimize"
	"mlr/builtins/stats/model"
	rt "mlr/runtime"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var splines = []rt.Builtin{
	{
		Name: "smooth.spline", First: "y", Unsupported: "control.spar",
		Formals: "x, y = NULL, w = NULL, df, spar = NULL, lambda = NULL, cv = FALSE, all.knots = FALSE, nknots, keep.data = TRUE, " +
			"df.offset = 0, penalty = 1, control.spar = list(), tol",
		Help:    "Fits a cubic smoothing spline, choosing its smoothness by cross-validation unless told.",
		Example: "smooth.spline(cars$speed, cars$dist, df = 5)",
		Fn:      smoothSpline,
	},
	model.Method("predict.smooth.spline", "object, x, deriv = 0, ...", "Evaluates a smoothing spline or a derivative.",
		func(c *rt.Call) value.Value {
			x := c.Opt("x")
			if x.IsNull() {
				x = c.Arg("object").Field("x")
			}
			points := vec.Floats(c, vec.Combine(c, value.Of(x), true, false))
			return value.Named("x", x).With("y", value.Floats(splineAt(model.Of(c), points, c.Count("deriv")))).List()
		}),
	model.Method("fitted.smooth.spline", "object, ...", "Returns the spline at each observation.", func(c *rt.Call) value.Value {
		return value.Floats(splineAt(model.Of(c), c.Arg("object").Field("data").Field("x").Floats(), 0))
	}),
	model.Method("residuals.smooth.spline", "object", "Returns the observations less the spline.", func(c *rt.Call) value.Value {
		return vec.Binary(c, vec.Sub, c.Arg("object").Field("data").Field("y"), c.Do("fitted", c.Arg("object")))
	}),
	model.Printer("smooth.spline", "digits", func(c *rt.Call, m model.Fit) {
		show := func(name string) string { return model.Show(c, model.Digits(c, 0), m.Number(name)) }
		c.Printf("Call:\n%s\n\nSmoothing Parameter  spar= %s  lambda= %s", m.Call(), show("spar"), show("lambda"))
		if steps := m.Numbers("iparms"); len(steps) > 2 && steps[2] > 0 {
			c.Printf(" (%d iterations)", int(steps[2]))
		}
		criterion := "GCV"
		if m.Number("cv") == 1 {
			criterion = "PRESS(l.o.o. CV)"
		}
		c.Printf("\nEquivalent Degrees of Freedom (Df): %s\nPenalized Criterion (RSS): %s\n%s: %s\n", show("df"), show("pen.crit"),
			criterion, show("cv.crit"))
	}),
}

// splineAt continues the spline as a straight line beyond the data.
func splineAt(m model.Fit, x []float64, derivative int) []float64 {
	parts := model.Fit{Value: m.Field("fit")}
	b, coef, width := fit.BSplines{Knots: parts.Numbers("knot"), Degree: 3}, parts.Numbers("coef"), parts.Number("range")
	if len(coef) < 4 || b.Count() != len(coef) {
		panic(value.Errorf("not a valid \"smooth.spline\" object"))
	}
	at := func(u float64, derivative int) float64 {
		first, values := b.At(u, derivative)
		return rmath.Dot(values, coef[first:])
	}
	least := parts.Number("min")
	return value.Map(x, func(a float64) float64 {
		u := (a - least) / width
		switch inside := max(0, min(u, 1)); {
		case derivative == 0 && u == inside:
			return at(u, 0)
		case derivative == 0:
			return at(inside, 0) + (u-inside)*at(inside, 1)
		case derivative == 1 || u == inside:
			return at(inside, derivative) / math.Pow(width, float64(derivative))
		}
		return 0
	})
}

// grouped is the data with one weighted mean for each distinct x.
type grouped struct {
	x, y, weights []float64
	within        float64 // the sum of squares about those means
	group         []int
}

func groupPoints(x, y, weights []float64, tol float64) *grouped {
	g, centre := &grouped{}, rmath.Mean(x)
	for i, a := range x {
		if i == 0 || math.RoundToEven((a-centre)/tol) != math.RoundToEven((x[i-1]-centre)/tol) {
			g.x, g.y, g.weights = append(g.x, a), append(g.y, 0), append(g.weights, 0)
		}
		last := len(g.x) - 1
		g.group = append(g.group, last)
		g.y[last] += weights[i] * y[i]
		g.weights[last] += weights[i]
	}
	for k, w := range g.weights {
		if w > 0 {
			g.y[k] /= w
		}
	}
	g.within = fit.SumSquares(fit.Difference(y, fit.Take(g.y, g.group)), weights)
	return g
}

// knotCount grows ever more slowly with the number of points, as R's help page describes.
func knotCount(n int) int {
	sizes, counts := []float64{50, 200, 800, 3200}, []float64{50, 100, 140, 200}
	for k := 1; k < len(sizes) && n >= 50; k++ {
		if share := (float64(n) - sizes[k-1]) / (sizes[k] - sizes[k-1]); share < 1 {
			return int(math.Exp2(math.Log2(counts[k-1]) + (math.Log2(counts[k])-math.Log2(counts[k-1]))*share))
		}
	}
	if n < 50 {
		return n
	}
	return int(200 + math.Pow(float64(n-3200), 0.2))
}

func (g *grouped) spline(c *rt.Call) *fit.SmoothingSpline {
	n := len(g.x)
	if n < 4 {
		panic(value.Errorf("need at least four unique 'x' values"))
	}
	count := knotCount(n)
	if c.Bool("all.knots") {
		count = n
	} else if c.Has("nknots") {
		count = max(2, min(n, c.Int("nknots")))
	}
	unit := value.Map(g.x, func(a float64) float64 { return (a - g.x[0]) / (g.x[n-1] - g.x[0]) })
	inner := fit.Fill(count-2, func(k int) float64 { return unit[int(1+float64(k+1)*(float64(n-1)/float64(count-1)))-1] })
	return fit.NewSmoothingSpline(unit, g.y, g.weights, inner)
}

func square(x float64) float64 { return x * x }

func splineWeights(c *rt.Call, order []int) []float64 {
	w := c.Floats("w")
	if w == nil {
		return fit.Repeat(1, len(order))
	}
	if len(w) != len(order) || !(slices.Min(w) >= 0 && slices.Max(w) > 0) {
		panic(value.Errorf("'w' must have one weight for each point, none negative and some positive"))
	}
	return model.Scaled(fit.Take(w, order), float64(len(fit.Where(len(w), func(i int) bool { return w[i] > 0 })))/rmath.Sum(w))
}

func smoothSpline(c *rt.Call) value.Value {
	x, y, order := sortedPairs(c)
	weights, tol, leaveOneOut := splineWeights(c, order), model.Number(c.Opt("tol")), c.Bool("cv")
	if !c.Has("tol") {
		tol = 1e-6 * model.Number(c.Do("IQR", value.Nums(x...)))
	}
	if !(tol > 0) {
		panic(value.Errorf("'tol' must be strictly positive and finite"))
	}
	g := groupPoints(x, y, weights, tol)
	if leaveOneOut && len(g.x) < len(x) {
		c.Warn("cross-validation with non-unique 'x' values seems doubtful")
	}
	s, total := g.spline(c), rmath.Sum(weights)
	var coef, fitted, leverages []float64
	var lambda, df, rss, gcv float64
	solve := func(weight float64) {
		coef, fitted, leverages = s.Solve(weight)
		lambda, df, rss = weight, rmath.Sum(leverages), fit.SumSquares(fit.Difference(g.y, fitted), g.weights)
		gcv = (g.within + rss) / total / square(1-(c.Float("df.offset")+c.Float("penalty")*df)/total)
	}
	evaluations, spar := 0, model.Number(c.Arg("spar"))
	criterion := func(spar float64) float64 {
		evaluations++
		switch solve(s.Ratio * math.Pow(256, 3*spar-1)); {
		case c.Has("df"):
			return 3 + square(c.Float("df")-df)
		case leaveOneOut:
			return (g.within + fit.Total(len(g.x),
				func(k int) float64 { return g.weights[k] * square((g.y[k]-fitted[k])/(1-leverages[k])) })) / float64(len(g.x))
		}
		return gcv
	}
	switch {
	case !c.Arg("lambda").IsNull():
		solve(c.Float("lambda"))
	case c.Arg("spar").IsNull():
		spar = minimize.Brent(criterion, -1.5, 1.5, 1e-4) // like R, keep the fit of the last point tried
	default:
		criterion(spar)
		evaluations = 0
	}
	if leaveOneOut {
		gcv = fit.Total(len(x), func(i int) float64 {
			k := g.group[i]
			return weights[i] * square((y[i]-fitted[k])/(1-leverages[k]*weights[i]/g.weights[k]))
		}) / total
	}
	rawX, rawY := pairs(c)
	return value.Named("x", value.Floats(g.x)).With("y", value.Floats(fitted)).With("w", value.Floats(g.weights)).
		With("yin", value.Floats(g.y)).
		With("tol", value.Float(tol)).With("data", curve(slices.Clone(rawX), slices.Clone(rawY))).With("n", value.Int(len(x))).
		With("lev", value.Floats(leverages)).
		With("cv", value.Bool(leaveOneOut)).With("cv.crit", value.Float(gcv)).With("pen.crit", value.Float(rss)).
		With("df", value.Float(df)).
		With("spar", value.Float(spar)).With("ratio", value.Float(s.Ratio)).With("lambda", value.Float(lambda)).
		With("iparms", value.Nums(0, 0, float64(evaluations))).
		With("fit", value.Named("knot", value.Floats(s.Knots)).With("nk", value.Int(len(coef))).With("min", value.Float(g.x[0])).
			With("range", value.Float(g.x[len(g.x)-1]-g.x[0])).With("coef", value.Floats(coef)).List().WithClass("smooth.spline.fit")).
		With("call", c.MatchedCall()).List().WithClass("smooth.spline")
}
