package mass

import (
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat/combin"

	"mlr/builtins/internal/dist"
	"mlr/builtins/internal/fit"
	"mlr/builtins/internal/linalg"
	"mlr/builtins/internal/rng"
	"mlr/builtins/stats/linear"
	"mlr/builtins/stats/model"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var resistant = []rt.Builtin{
	{
		Name: "lqs", Formals: "x, ...", Flags: rt.Generic,
		Help:    "Fits a regression to the best part of the data, ignoring the rest.",
		Example: "MASS::lqs(dist ~ speed, cars)",
	},
	{
		Name: "lqs.formula", Formals: `formula, data, ..., method = c("lts", "lqs", "lms", "S"), ` + resistantFormals, Flags: rt.Lazy | rt.Method,
		Help: "Fits a resistant regression given by a formula.",
		Fn:   fitResistant,
	},
	resistantFit("ltsreg", "Fits a regression by least trimmed squares."),
	resistantFit("lmsreg", "Fits a regression by least median of squares."),
	model.Printer("lqs", "digits", func(c *rt.Call, m model.Fit) {
		digits := model.Digits(c, 3)
		c.Print("Call:\n" + m.Call() + "\n\nCoefficients:\n")
		model.PrintEstimates(c, m.Field("coefficients"), digits)
		c.Print("\nScale estimates " + strings.Join(model.Format(c, digits, m.Numbers("scale")...), " ") + " \n\n")
	}),
	model.Method("predict.lqs", "object, newdata, na.action = na.pass, ...", "Predicts from a resistant fit.", func(c *rt.Call) value.Value {
		m := model.Of(c)
		f := m.Rows(c)
		if f == nil {
			return m.Pad(m.Field("fitted.values"))
		}
		return value.Floats(f.Design(c, m.Field("contrasts")).Apply(m.Numbers("coefficients"))).WithNames(f.Names(c))
	}),
}

const resistantFormals = `subset, na.action, quantile, nsamp = "best"`

func resistantFit(name, help string) rt.Builtin {
	return rt.Builtin{
		Name: name, Formals: "formula, data, " + resistantFormals, Flags: rt.Lazy,
		Help: help, Example: "MASS::" + name + "(dist ~ speed, cars)", Fn: fitResistant,
	}
}

// A trimmedFit judges a line by the closest of its residuals (Rousseeuw and Leroy 1987).
type trimmedFit struct {
	x         linalg.Matrix
	y         []float64
	kept      int
	sums      bool // the criterion is the sum of the kept squares, and not the largest
	intercept bool
}

// judge returns the criterion of coef, whose intercept it first moves to the best place.
func (t trimmedFit) judge(coef []float64) float64 {
	residuals := fit.Difference(t.y, t.x.Apply(coef))
	if !t.intercept {
		sizes := slices.Sorted(slices.Values(fit.Magnitudes(residuals)))[:t.kept]
		if !t.sums {
			sizes = sizes[t.kept-1:]
		}
		return fit.SumSquares(sizes, nil)
	}
	slices.Sort(residuals)
	least, shift, sum, squares := math.Inf(1), 0.0, 0.0, 0.0
	for i, r := range residuals {
		if sum, squares = sum+r, squares+r*r; i < t.kept-1 {
			continue
		}
		first := residuals[i+1-t.kept]
		centre, spread := (first+r)/2, (r-first)*(r-first)/4
		if t.sums {
			centre, spread = sum/float64(t.kept), squares-sum*sum/float64(t.kept)
		}
		if sum, squares = sum-first, squares-first*first; spread < least {
			least, shift = spread, centre
		}
	}
	coef[0] += shift
	return least
}

// subsets calls try with every set of p rows if there are few, or else with a sample of them.
func subsets(c *rt.Call, n, p int, samples value.Value, try func(rows []int)) {
	all, count := combin.GeneralizedBinomial(float64(n), float64(p)), min(500*p, 3000)
	switch {
	case samples.IsNumber():
		count = int(min(model.Number(samples), 1e9))
	case rt.NameOf(samples) == "exact" || rt.NameOf(samples) == "best" && all < 5000:
		if all > 1e9 {
			panic(value.Errorf("there are too many subsets to try them all"))
		}
		for each := combin.NewCombinationGenerator(n, p); each.Next(); {
			try(each.Combination(nil))
		}
		return
	}
	for range count {
		left := vec.Positions(n)
		try(fit.Fill(p, func(k int) int { // R draws these by rounding, whatever the kind of sampling
			at := int(float64(n-k) * rng.Of(c.Interp).Uniform())
			row := left[at]
			left[at] = left[n-k-1]
			return row
		}))
	}
}

// bestSubset returns the exact fit to a subset that judge, which is told the least so far, puts lowest.
func bestSubset(c *rt.Call, x linalg.Matrix, y []float64, samples value.Value, judge func(coef []float64, least float64) float64) (best []float64, least float64) {
	if least = math.Inf(1); x.Cols == 0 || x.Cols >= x.Rows || len(y) != x.Rows || !x.IsFinite() || !fit.AllFinite(y) {
		panic(value.Errorf("a resistant fit needs finite numbers, and more rows than coefficients"))
	}
	subsets(c, x.Rows, x.Cols, samples, func(rows []int) {
		c.Poll()
		if q := fit.Decompose(x.TakeRows(rows), fit.Tolerance); q.Rank == x.Cols {
			coef := q.Coef(fit.Take(y, rows))
			if criterion := judge(coef, least); criterion < least {
				least, best = criterion, coef
			}
		}
	})
	if best == nil {
		panic(value.Errorf("'lqs' failed: all the samples were singular"))
	}
	return best, least
}

func (t trimmedFit) search(c *rt.Call, samples value.Value) (best []float64, least float64) {
	if t.kept < 1 || t.kept >= t.x.Rows {
		panic(value.Errorf("'quantile' must be at most %d", t.x.Rows-1))
	}
	return bestSubset(c, t.x, t.y, samples, func(coef []float64, _ float64) float64 { return t.judge(coef) })
}

// scales returns a first estimate of the errors' standard deviation, and one from the points within
// 2.5 of that.
func (t trimmedFit) scales(criterion float64, residuals []float64) []float64 {
	n, kept := float64(len(t.y)), float64(t.kept)
	edge := dist.StandardQuantile((n + kept) / (2 * n))
	first := math.Sqrt(criterion) / edge
	if t.sums {
		first = math.Sqrt(criterion / kept / (1 - 2*n*edge*dist.DNorm(edge, 0, 1, false)/kept))
	}
	near := slices.DeleteFunc(slices.Clone(residuals), func(r float64) bool { return math.Abs(r) > 2.5*first })
	return []float64{first, math.Sqrt(fit.SumSquares(near, nil) / float64(len(near)-t.x.Cols))}
}

func fitResistant(c *rt.Call) value.Value {
	f, method, call := linear.FrameOfCall(c), c.Name()[:3], c.MatchedCall().Call().Arguments()
	if c.DotCount() > 0 {
		panic(c.Unsupported("any further argument"))
	}
	if c.HasFormal("method") {
		method = c.Choice("method")
	} else {
		call = call.With("method", value.Str(method))
	}
	d := f.Design(c, value.Null)
	n, p := d.Rows, d.Cols
	t := trimmedFit{d.Matrix, f.Response().Floats(), map[string]int{"lts": n/2 + (p+1)/2, "lqs": (n + p + 1) / 2, "lms": (n + 1) / 2}[method],
		method == "lts", f.Terms.Intercept}
	if c.Has("quantile") {
		t.kept = c.Count("quantile")
	}
	samples := c.Arg("nsamp")
	if !samples.IsNumber() {
		samples = value.Str(c.Choice("nsamp", "best", "exact", "sample"))
	}
	var best, refined, scales []float64
	var least float64
	if s := (sEstimate{t.x, t.y}); method == "S" {
		best, least = s.search(c, samples)
		scales = []float64{0}
		refined, scales[0] = s.refine(best, least) // R reports the coefficients from before this
	} else {
		best, least = t.search(c, samples)
		refined, scales = best, t.scales(least, fit.Difference(t.y, d.Apply(best)))
	}
	fitted := d.Apply(refined)
	residuals := fit.Difference(t.y, fitted)
	out := value.Named("crit", value.Float(least)).With("coefficients", value.Floats(best).WithNames(d.Names)).
		With("fitted.values", value.Floats(fitted).WithNames(f.Names(c))).With("residuals", value.Floats(residuals).WithNames(f.Names(c))).
		With("scale", value.Floats(scales)).With("terms", f.Terms.Value).
		With("call", value.NewCall(value.Sym("lqs.formula"), call)).With("contrasts", d.Contrasts).With("xlevels", f.XLevels(c)).With("model", f.Value())
	linear.AddKnown(&out, "na.action", f.Omitted)
	return out.List().WithClass("lqs")
}
