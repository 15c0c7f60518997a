package smooth

import (
	"math"
	"slices"
	"strings"

	"mlr/builtins/internal/fit"
	"mlr/builtins/internal/linalg"
	"mlr/builtins/internal/moments"
	"mlr/builtins/internal/order"
	"mlr/builtins/stats/model"
	rt "mlr/runtime"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
)

var resistant = []rt.Builtin{
	{
		Name: "runmed", Formals: `x, k, endrule = c("median", "keep", "constant"), algorithm = NULL, na.action, print.level = 0`,
		Unsupported: "na.action print.level",
		Help:        "Smooths by running medians.",
		Example:     "runmed(c(1, 9, 2, 3, 8, 4), 3)",
		Fn:          runningMedians,
	},
	{
		Name: "medpolish", Formals: "x, eps = 0.01, maxiter = 10L, trace.iter = TRUE, na.rm = FALSE",
		Help:    "Fits row and column effects to a table by sweeping out medians.",
		Example: "medpolish(VADeaths)",
		Fn:      medianPolish,
	},
	model.Printer("medpolish", "digits", func(c *rt.Call, m model.Fit) {
		c.Printf("\nMedian Polish Results (Dataset: \"%s\")\n\nOverall: %s\n", m.Text("name"), model.Cat(c, m.Number("overall")))
		for _, part := range [][2]string{{"Row Effects", "row"}, {"Column Effects", "col"}, {"Residuals", "residuals"}} {
			c.Print("\n" + part[0] + ":\n")
			digits := model.Digits(c, 0)
			if part[1] == "residuals" {
				digits = max(2, digits-2)
			}
			model.Print(c, m.Field(part[1]), digits)
		}
		c.Print("\n")
	}),
	{
		Name: "line", First: "y", Formals: "x, y = NULL, iter = 1",
		Help:    "Fits Tukey's resistant line.",
		Example: "line(cars)",
		Fn:      resistantLine,
	},
	model.Printer("tukeyline", "digits", func(c *rt.Call, m model.Fit) {
		c.Print("\nCall:\n" + m.Call() + "\n\nCoefficients:\n")
		model.PrintEstimates(c, m.Field("coefficients"), model.Digits(c, 3))
		c.Print("\n")
	}),
	{
		Name: "isoreg", First: "y", Formals: "x, y = NULL",
		Help:    "Fits the closest non-decreasing step function.",
		Example: "isoreg(c(1, 3, 2, 4))$yf",
		Fn:      isotonic,
	},
	model.Method("fitted.isoreg", "object, ...", "Returns the monotone fit in the order of the data.", isotonicFit),
	model.Method("residuals.isoreg", "object, ...", "Returns the residuals of a monotone fit.",
		func(c *rt.Call) value.Value { return c.Do("-", c.Arg("object").Field("y"), isotonicFit(c)) }),
	model.Method("plot.isoreg", "x, ...", "Plots the data with its monotone fit.", func(c *rt.Call) value.Value {
		m := c.Arg("x")
		c.DoWith("plot", value.Of(m.Field("x"), m.Field("y")).With("xlab", value.Str("x")).With("ylab", value.Str("y")).Join(c.Dots()))
		return c.Invisible(c.DoWith("lines", value.Of(m).With("col", value.Str("red"))))
	}),
	model.Method("lines.isoreg", "x, ...", "Draws the steps of a monotone fit.", func(c *rt.Call) value.Value {
		steps := value.Of(c.Do("sort", c.Arg("x").Field("x")), c.Arg("x").Field("yf")).With("type", value.Str("S"))
		return c.Invisible(c.DoWith("lines", steps.Join(c.Dots())))
	}),
	model.Printer("isoreg", "", func(c *rt.Call, m model.Fit) {
		knots := c.AsStrings(m.Field("iKnots"))
		c.Printf("Isotonic regression from %s,\n  with %d knots / breaks at obs.nr. %s ;\n", m.Call(), len(knots), strings.Join(knots, " "))
		if m.Number("isOrd") == 1 {
			c.Print("  initially ordered 'x'\n")
		} else {
			c.Print("  (x,y) ordering:")
			c.Do("str", m.Field("ord"))
		}
		c.Print("  and further components ")
		c.Do("str", m.Pick("x", "y", "yf", "yc").List())
	}),
}

func median(x ...float64) float64 { return fit.Median(slices.Clone(x)) }

// smoothStart gives the first values medians of ever fewer, and the very first Tukey's (1977) end-point rule.
func smoothStart(out, y []float64, half int) {
	sorted := []float64{y[0]}
	for i := 1; i < half; i++ {
		for _, v := range y[2*i-1 : 2*i+1] {
			sorted = slices.Insert(sorted, order.CountBelow(sorted, v, true), v)
		}
		out[i] = sorted[i]
	}
	out[0] = median(y[0], out[1], 3*out[1]-2*out[2])
}

// exchange replaces one of some sorted numbers, and keeps them sorted.
func exchange(sorted []float64, leaving, entering float64) {
	if len(sorted) < 12 { // one pass, with no branch on the numbers
		before := math.Inf(-1)
		for i, next := range sorted[1:] {
			kept := rmath.Choose(sorted[i] < leaving, sorted[i], next)
			sorted[i], before = rmath.Choose(entering < before, before, rmath.Choose(entering < kept, entering, kept)), kept
		}
		sorted[len(sorted)-1] = rmath.Choose(entering < before, before, entering)
		return
	}
	from, to := order.CountBelow(sorted, leaving, false), order.CountBelow(sorted, entering, false)
	down := rmath.Bit(to > from) // a branch on this could not be predicted
	to -= down
	low, high := min(from, to), max(from, to)
	copy(sorted[low+1-down:], sorted[low+down:high+down])
	sorted[to] = entering
}

func runningMedians(c *rt.Call) value.Value {
	x, rule := c.Floats("x"), c.Choice("endrule")
	if rmath.HasNaN(x) {
		panic(c.Unsupported("missing values"))
	}
	half := min(c.Count("k")/2, max(len(x)-1, 0)/2)
	if 2*half+1 != c.Count("k") {
		c.Warn("'k' must be odd and no bigger than 'n'!  Changing 'k' to %d", 2*half+1)
	}
	out := slices.Clone(x)
	rmath.Parallel(len(x)-2*half, func(from, to int) {
		window := moments.Sorted(x[from:min(from+2*half+1, len(x))])
		for i := from + half; i < to+half; i++ {
			if i > from+half {
				exchange(window, x[i-half-1], x[i+half])
			}
			out[i] = window[half]
		}
	})
	inner := slices.Clone(out)
	for range 2 {
		if rule == "constant" && half > 0 {
			copy(out, fit.Repeat(out[half], half))
		} else if rule == "median" && half > 0 {
			smoothStart(out, inner, half)
		}
		slices.Reverse(out)
		slices.Reverse(inner)
	}
	return value.Floats(out).WithAttr("k", value.Int(2*half+1))
}

// medianPolish follows Tukey (1977, chapter 11).
func medianPolish(c *rt.Call) value.Value {
	x := c.Do("as.matrix", c.Arg("x")).Share()
	if !x.IsNumber() || x.Len() == 0 || !c.Bool("na.rm") && rmath.HasNaN(x.Floats()) {
		panic(value.Errorf("'x' must be a numeric table, without missing values unless na.rm = TRUE"))
	}
	z, overall, before, total, done := linalg.Of(x).Clone(), 0.0, 0.0, 0.0, false
	rows, cols := make([]float64, z.Rows), make([]float64, z.Cols)
	centre := func(x []float64) float64 {
		known := moments.Known(x)
		if len(known) == 0 {
			return value.NAFloat
		}
		middle := fit.Median(known)
		copy(x, moments.Shifted(x, middle))
		return middle
	}
	sweep := func(own, other []float64) {
		z = z.T()
		for j := range own {
			own[j] += centre(z.Col(j))
		}
		overall += centre(other)
	}
	for round := 1; round <= c.Count("maxiter") && !done; round++ {
		c.Poll()
		sweep(rows, cols)
		sweep(cols, rows)
		before, total = total, rmath.Sum(fit.Magnitudes(moments.Known(z.Data)))
		if done = !(total > 0) || math.Abs(total-before) < c.Float("eps")*total; c.Bool("trace.iter") && done {
			c.Print("Final: " + model.Cat(c, total) + "\n")
		} else if c.Bool("trace.iter") {
			c.Printf("%d: %s\n", round, model.Cat(c, total))
		}
	}
	if !done {
		c.Warn("medpolish() did not converge in %d iterations", c.Count("maxiter"))
	}
	return value.Named("overall", value.Float(overall)).With("row", value.Floats(rows).WithNames(x.DimNames(0))).
		With("col", value.Floats(cols).WithNames(x.DimNames(1))).With("residuals", value.Floats(z.Data).WithAttrsOf(x)).
		With("name", value.Str(c.Label("x"))).List().WithClass("medpolish")
}

// resistantLine joins the medians of the outer thirds (Velleman and Hoaglin 1981, chapter 5).
func resistantLine(c *rt.Call) value.Value {
	x, y := moments.CompletePairs(pairs(c))
	n, sorted, slope := len(x), moments.Sorted(x), 0.0
	if n < 2 {
		panic(value.Errorf("insufficient observations"))
	}
	third := func(k int) float64 { return (sorted[k*(n-1)/3] + sorted[(k*(n-1)+2)/3]) / 2 }
	left, right := fit.Where(n, func(i int) bool { return x[i] <= third(1) }), fit.Where(n, func(i int) bool { return x[i] >= third(2) })
	rise := func(v []float64) float64 { return fit.Median(fit.Take(v, right)) - fit.Median(fit.Take(v, left)) }
	for range min(c.Count("iter"), 1000) {
		slope += rise(fit.Difference(y, model.Scaled(x, slope))) / rise(x)
	}
	intercept := fit.Median(fit.Difference(y, model.Scaled(x, slope)))
	fitted := moments.Shifted(model.Scaled(x, slope), -intercept)
	return value.Named("call", c.Syntax()).With("coefficients", value.Nums(intercept, slope)).
		With("residuals", value.Floats(fit.Difference(y, fitted))).With("fitted.values", value.Floats(fitted)).List().WithClass("tukeyline")
}

// isotonic takes the slopes of the greatest convex minorant of the cumulative sums (Barlow et al. 1972).
func isotonicFit(c *rt.Call) value.Value {
	m := c.Arg("object")
	if m.Field("ord").IsNull() {
		return m.Field("yf")
	}
	return c.Do("[", m.Field("yf"), c.Do("order", m.Field("ord")))
}

func isotonic(c *rt.Call) value.Value {
	x, y := pairs(c)
	if !fit.AllFinite(x) || !fit.AllFinite(y) {
		panic(value.Errorf("missing values not allowed"))
	}
	order := c.Do("order", value.Nums(x...), value.Floats(model.Scaled(y, -1))).Share()
	sorted := fit.Take(y, value.Map(order.Ints(), func(i int32) int { return int(i) - 1 }))
	if slices.IsSorted(x) && len(slices.Compact(slices.Clone(x))) == len(x) { // tied points must share a value
		order, sorted = value.Null, y
	}
	fitted, sums, ends := fit.Isotonic(sorted)
	return value.Named("x", value.Nums(x...)).With("y", value.Nums(y...)).With("yf", value.Floats(fitted)).With("yc", value.Floats(sums)).
		With("iKnots", value.FromInts(ends, 0)).With("isOrd", value.Bool(order.IsNull())).With("ord", order).
		With("call", c.MatchedCall()).List().WithClass("isoreg")
}
