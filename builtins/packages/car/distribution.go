package car

import (
	"math"
	"slices"

	"mlr/builtins/internal/fit"
	"mlr/builtins/internal/linalg"
	"mlr/builtins/internal/order"
	"mlr/builtins/internal/rng"
	"mlr/builtins/stats/formula"
	"mlr/builtins/stats/linear"
	"mlr/builtins/stats/model"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var distributionPlots = []rt.Builtin{
	{
		Name: "qqPlot", Aliases: "qqp",
		Formals: `x, distribution = "norm", xlab, ylab, main = NULL, id = TRUE, simulate = TRUE, reps = 100, ..., groups, data`,
		Help:    "Draws a quantile plot with a confidence band, and returns the most extreme points.",
		Example: "car::qqPlot(precip)",
		Fn:      quantilePlot,
	},
	{
		Name: "densityPlot", Formals: "x, data, ..., g, xlab", Flags: rt.Invisible,
		Help:    "Draws the density of a variable, or of each of its groups.",
		Example: "car::densityPlot(len ~ supp, data = ToothGrowth)",
		Fn:      densityPlot,
	},
	{
		Name: "symbox", Formals: "x, data, powers = c(-1, -0.5, 0, 0.5, 1), ...", Flags: rt.Invisible,
		Help:    "Draws a box plot of each of several powers of a variable.",
		Example: "car::symbox(rivers)",
		Fn: func(c *rt.Call) value.Value {
			x, _ := readGrouped(c, "")
			boxes := value.Map(c.Floats("powers"), func(power float64) value.Value {
				return c.Do("scale", value.Floats(boxCoxAll(x.Floats(), power))).Bare()
			})
			return c.DoWith("boxplot", value.Of(value.ListOf(boxes...).WithNames(c.Strings("powers"))).With("xlab", value.Str("Powers")).Join(c.Dots()))
		},
	},
	{
		Name: "spreadLevelPlot", Aliases: "slp", Formals: "x, data, ..., by",
		Help:    "Plots the spread of residuals or groups against their level, and suggests a power.",
		Example: "car::spreadLevelPlot(lm(mpg ~ wt + hp, mtcars))",
		Fn:      spreadAndLevel,
	},
	model.Printer("spreadLevelPlot", "", func(c *rt.Call, x model.Fit) {
		if table := x.Field("Statistics"); !table.IsNull() {
			c.Do("print", table)
		}
		c.Printf("\nSuggested power transformation:  %s \n", model.Cat(c, x.Number("PowerTransformation")))
	}),
}

// readGrouped returns the numbers in the argument x, and their parts if they have groups. These come
// from a formula, or from the named argument.
func readGrouped(c *rt.Call, by string) (x, parts value.Value) {
	x, groups := c.Arg("x"), value.Null
	if x.Inherits("formula") {
		f := formula.Build(c, formula.Spec{Formula: x, Data: c.Opt("data")})
		if f.Columns.Len() == 0 {
			panic(rt.Invalid("x"))
		}
		if x = f.Columns.Values[0].Bare().WithNames(f.Names(c)); f.Columns.Len() > 1 {
			groups = value.ListOf(f.Columns.Values[1:]...)
		}
	} else if c.HasFormal(by) {
		groups = c.Opt(by)
	}
	if !x.IsNumber() || x.IsFactor() {
		panic(value.Errorf("'x' must be numeric, a formula or a linear model"))
	}
	if groups.IsNull() {
		return x.Share(), value.Null
	}
	return x.Share(), c.Do("split", x, groups).Share()
}

// ofDistribution calls the q or d function of the distribution, with those dots that are its parameters.
func ofDistribution(c *rt.Call, prefix string, at value.Value) []float64 {
	fn, args := c.Do("match.fun", value.Str(prefix+c.Str("distribution"))), value.Of(at)
	for _, name := range c.Do("formals", fn).Names() {
		if parameter, given := c.Dots().Get(name); given {
			args.Add(name, parameter)
		}
	}
	return c.InvokeWith(fn, args).Floats()
}

func quantilePlot(c *rt.Call) value.Value {
	m, label := c.Arg("x"), c.Label("x")
	if m.Inherits("glm") {
		panic(value.Errorf("QQ plot for studentized residuals not available for glm"))
	}
	if m.Inherits("lm") {
		if c.Bool("simulate") { // R draws its band by simulation, so later random numbers depend on these
			rng.Of(c.Interp).Normals(value.Alloc[float64](c.Count("reps") * m.Field("residuals").Len()))
		}
		if omitted := m.Field("na.action"); !omitted.IsNull() { // the points are numbered as in the data
			m = m.WithField("na.action", omitted.WithClass("exclude"))
		}
		t := c.Do("rstudent", m).Share()
		return extremes(c, t, slices.Sorted(slices.Values(quantilePanel(c, t, "Studentized Residuals("+label+")", c.Arg("main")))))
	}
	x, parts := readGrouped(c, "groups")
	if parts.IsNull() {
		return extremes(c, x, quantilePanel(c, x, label, c.Arg("main")))
	}
	return c.Invisible(panels(c, vec.Positions(parts.Len()), func(k int) { quantilePanel(c, parts.At(k), label, value.Str(parts.Names()[k])) }))
}

func extremes(c *rt.Call, x value.Value, positions []int) value.Value {
	if len(positions) == 0 {
		return c.Invisible(value.Null)
	}
	return labelled(c, positions, x.Names())
}

// quantilePanel draws one sample, and returns the positions of the points furthest from its mean.
func quantilePanel(c *rt.Call, x value.Value, label string, title value.Value) []int {
	known := fit.Where(x.Len(), func(i int) bool { return !x.IsNAAt(i) })
	y := fit.Take(x.Floats(), known)
	sorted, shares := slices.Sorted(slices.Values(y)), c.Do("ppoints", value.Int(len(y))).Share()
	z, quartiles := ofDistribution(c, "q", shares), c.Do("quantile", value.Nums(y...), value.Nums(0.25, 0.75)).Floats()
	points(c, z, sorted, labelOr(c, "xlab", c.Str("distribution")+" quantiles"), labelOr(c, "ylab", label), value.Named("main", title))
	expected, density := ofDistribution(c, "q", value.Nums(0.25, 0.75)), ofDistribution(c, "d", value.Nums(z...))
	slope := (quartiles[1] - quartiles[0]) / (expected[1] - expected[0])
	centre := quartiles[0] - slope*expected[0]
	for _, side := range []float64{0, -1.96, 1.96} {
		line(c, z, fit.Fill(len(z), func(i int) float64 {
			p := shares.FloatAt(i)
			return centre + slope*(z[i]+side*math.Sqrt(p*(1-p)/float64(len(z)))/density[i])
		}), 1+int(math.Abs(side)))
	}
	return fit.Take(known, largest(fit.Difference(y, fit.Repeat(fit.WeightedMean(y, nil), len(y))))[:labelCount(c, len(y))])
}

func densityPlot(c *rt.Call) value.Value {
	x, parts := readGrouped(c, "g")
	if parts.IsNull() {
		parts = value.ListOf(x).Share()
	}
	var across, up []value.Value
	for _, part := range parts.Elems() {
		curve := c.DoWith("density", value.Of(part).With("na.rm", value.True)).Share()
		across, up = append(across, curve.Field("x")), append(up, curve.Field("y"))
	}
	styles := vec.Sequence(parts.Len()).Share()
	c.DoWith("matplot", value.Of(c.Do("cbind", across...), c.Do("cbind", up...)).With("type", value.Str("l")).With("lty", styles).With("col", styles).
		With("xlab", value.Str(labelOr(c, "xlab", c.Label("x")))).With("ylab", value.Str("Density")))
	if parts.Len() > 1 {
		c.DoWith("legend", value.Of(value.Str("topright")).With("legend", parts.NamesValue()).With("lty", styles).With("col", styles))
	}
	return value.Null
}

// suggestedPower plots spread against level on log scales, and returns one less the slope of a line.
func suggestedPower(c *rt.Call, level, spread []float64, xlab, ylab string) value.Items {
	kept := fit.Where(min(len(spread), len(level)), func(i int) bool { return level[i] > 0 && spread[i] > 0 })
	x, y := value.Map(fit.Take(level, kept), math.Log), value.Map(fit.Take(spread, kept), math.Log)
	scatter(c, x, y, xlab, ylab, len(x) > 10)
	m := c.Invoke(fromPackage(c, "MASS", "rlm"), formula.As(c, value.Str("y ~ x")), value.Named("x", value.Floats(x)).With("y", value.Floats(y)).List())
	return value.Named("PowerTransformation", value.Float(1-m.Field("coefficients").FloatAt(1)))
}

// spreadAndLevel is Tukey's (1977) plot.
func spreadAndLevel(c *rt.Call) value.Value {
	if m := model.Of(c); m.Inherits("lm") {
		return suggestedPower(c, m.Numbers("fitted.values"), fit.Magnitudes(linear.NewDeletion(c, m).Studentised()),
			"log(Fitted Values)", "log(Absolute Studentized Residuals)").List().WithClass("spreadLevelPlot")
	}
	_, parts := readGrouped(c, "by")
	if parts.Len() < 2 {
		panic(value.Errorf("a spread-level plot needs a linear model or several groups"))
	}
	var table linalg.Matrix
	for _, part := range parts.Elems() {
		five := c.Do("fivenum", part).Floats()
		table = table.Beside(linalg.Column([]float64{five[1], five[2], five[3], five[3] - five[1]}))
	}
	byMedian := order.OfFloats(table.Row(1))
	statistics := table.Columns(byMedian).T().Value(fit.Take(parts.Names(), byMedian), []string{"LowerHinge", "Median", "UpperHinge", "Hinge-Spread"})
	return value.Named("Statistics", statistics).
		Join(suggestedPower(c, table.Row(1), table.Row(3), "log(Median)", "log(Hinge-Spread)")).List().WithClass("spreadLevelPlot")
}
