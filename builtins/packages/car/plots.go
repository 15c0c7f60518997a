package car

import (
	"math"
	"slices"
	"strings"

	"mlr/builtins/internal/fit"
	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/rng"
	"mlr/builtins/stats/formula"
	"mlr/builtins/stats/glm"
	"mlr/builtins/stats/linear"
	"mlr/builtins/stats/model"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var plots = []rt.Builtin{
	{
		Name: "qqPlot", Aliases: "qqp", Formals: `x, distribution = "norm", xlab, ylab, main = NULL, id = TRUE, simulate = TRUE, reps = 100, ..., groups`,
		Unsupported: "groups",
		Help:        "Draws a quantile plot with a confidence band, and returns the two most extreme points.",
		Example:     "car::qqPlot(precip)",
		Fn:          quantilePlot,
	},
	modelPlot("residualPlot", `variable = "fitted", type = "pearson"`, "Plots residuals against the fitted values or a predictor.",
		func(c *rt.Call, m model.Fit) value.Value {
			residualPanel(c, m, c.Str("variable"))
			return value.Null
		}),
	modelPlot("residualPlots", `type = "pearson", tests = TRUE`, "Plots residuals against each predictor, and tests for curvature.",
		residualPlots),
	modelPlot("avPlots", "id = TRUE", "Draws an added-variable plot for each coefficient.", addedVariables),
	modelPlot("avPlot", "variable, id = TRUE", "Draws the added-variable plot of a coefficient.", addedVariables),
	modelPlot("crPlots", "id = FALSE", "Draws a component-plus-residual plot for each predictor.", componentResiduals),
	modelPlot("crPlot", "variable, id = FALSE", "Draws the component-plus-residual plot of a predictor.", componentResiduals),
	plotOf("marginalModelPlots", "model, ...", "Compares smooths of the response and of the fit along each predictor.", marginalModels),
	plotOf("mmps", "model, ...", "Is marginalModelPlots by a shorter name.", marginalModels),
	modelPlot("influenceIndexPlot", "id = TRUE", "Plots measures of influence against the number of the row.", influenceByRow),
	modelPlot("infIndexPlot", "id = TRUE", "Is influenceIndexPlot by a shorter name.", influenceByRow),
	plotOf("spreadLevelPlot", "x, ...", "Plots the size of the residuals against the fit, and suggests a power.", spreadAndLevel),
	model.Printer("spreadLevelPlot", "", func(c *rt.Call, x model.Fit) {
		c.Printf("\nSuggested power transformation:  %s \n", model.Cat(c, x.Number("PowerTransformation")))
	}),
	modelPlot("influencePlot", "id = TRUE", "Plots studentised residuals against leverage, and returns the notable points.", influencePlot),
	{
		Name: "scatterplot", Aliases: "sp", Formals: "x, y, data, xlab, ylab, smooth = TRUE, ...", Flags: rt.Invisible,
		Help:    "Draws a scatter plot with a least-squares line and a smooth.",
		Example: "car::scatterplot(dist ~ speed, data = cars)",
		Fn:      scatterplot,
	},
	{
		Name: "scatterplotMatrix", Aliases: "spm", Formals: "x, data, main = NULL, ...", Flags: rt.Invisible,
		Help:    "Draws a scatter plot of each pair of variables.",
		Example: "car::scatterplotMatrix(trees)",
		Fn: func(c *rt.Call) value.Value {
			x := c.Arg("x")
			if x.Inherits("formula") {
				x = formula.Build(c, formula.Spec{Formula: ungrouped(c, x), Data: c.Opt("data")}).Value()
			}
			c.DoWith("pairs", value.Of(x).With("main", c.Arg("main")).With("panel", c.Provided("panel.smooth")))
			return value.Null
		},
	},
}

func modelPlot(name, formals, help string, draw func(*rt.Call, model.Fit) value.Value) rt.Builtin {
	return plotOf(name, "model, "+formals+", ...", help, draw)
}

// plotOf returns the record of a plot whose first argument is a linear or generalised linear model.
func plotOf(name, formals, help string, draw func(*rt.Call, model.Fit) value.Value) rt.Builtin {
	return rt.Builtin{
		Name: name, Formals: formals, Help: help, Example: "car::" + name + "(lm(mpg ~ wt + hp, mtcars))",
		Fn: func(c *rt.Call) value.Value {
			if m := model.Of(c); !m.Inherits("lm") || m.Inherits("mlm") {
				panic(c.Unsupported("models other than those of lm and glm"))
			}
			result := draw(c, model.Of(c))
			if !result.IsObject() {
				return c.Invisible(result)
			}
			return result
		},
	}
}

func mainEffects(t *formula.Terms) []int {
	return fit.Where(len(t.List), func(j int) bool { return len(t.List[j]) == 1 })
}

// positions returns where a variable's values go along an axis.
func positions(c *rt.Call, v value.Value) []float64 {
	return fit.MatrixOf(formula.AsFactor(c, v)).Col(0)
}

func panels(c *rt.Call, which []int, draw func(int)) value.Value {
	across := max(1, min(3, int(math.Ceil(math.Sqrt(float64(len(which)))))))
	old := c.DoWith("par", value.Named("mfrow", value.FromInts([]int{max(1, min(3, (len(which)+across-1)/across)), across}, 0))).Share()
	for _, j := range which {
		draw(j)
	}
	c.Do("par", old)
	return value.Null
}

func line(c *rt.Call, x, y []float64, kind int) {
	c.DoWith("lines", value.Of(value.Nums(x...), value.Nums(y...)).With("col", value.Str("blue")).With("lty", value.Int(kind)))
}

func points(c *rt.Call, x, y []float64, xlab, ylab string, more value.Items) {
	c.DoWith("plot", value.Of(value.Nums(x...), value.Nums(y...)).With("xlab", value.Str(xlab)).With("ylab", value.Str(ylab)).Join(more))
}

func scatter(c *rt.Call, x, y []float64, xlab, ylab string, smooth bool) {
	points(c, x, y, xlab, ylab, value.Items{})
	line(c, x, fit.Decompose(fit.Column(fit.Repeat(1, len(x))).Beside(fit.Column(x)), fit.Tolerance).Fitted(y), 1)
	if smooth {
		curve := c.Do("lowess", value.Nums(x...), value.Nums(y...))
		line(c, curve.Field("x").Floats(), curve.Field("y").Floats(), 2)
	}
}

// ungrouped drops the groups after a bar in a formula.
func ungrouped(c *rt.Call, f value.Value) value.Value {
	left, right := formula.Sides(f)
	if right.Callee() == "|" {
		c.Note("mlr draws all the groups of %s() alike", c.Name())
		right = right.Call().Args[0]
	}
	return formula.Join(left, right, f.Attr(".Environment"))
}

func scatterplot(c *rt.Call) value.Value {
	spec := formula.Spec{Formula: value.Str("y ~ x"), Data: value.Named("x", c.Arg("x")).With("y", c.Opt("y")).List()}
	if c.Arg("x").Inherits("formula") {
		if spec.Formula, spec.Data = ungrouped(c, c.Arg("x")), c.Opt("data"); !c.Has("data") {
			spec.Data = c.Opt("y")
		}
	}
	f := formula.Build(c, spec)
	if f.Columns.Len() != 2 {
		panic(value.Errorf("the formula must have one variable on each side"))
	}
	scatter(c, positions(c, f.Columns.Values[1]), positions(c, f.Response()), labelOr(c, "xlab", f.Columns.Name(1)),
		labelOr(c, "ylab", f.Columns.Name(0)), c.Arg("smooth") != value.False)
	return value.Null
}

func labelOr(c *rt.Call, name, usual string) string {
	if c.Has(name) {
		return strings.Join(c.Strings(name), " ")
	}
	return usual
}

func residualPanel(c *rt.Call, m model.Fit, variable string) {
	x, label := rt.Dollar(m.Value, "linear.predictors"), "Linear Predictor"
	if variable != "fitted" {
		x, _ = m.Frame(c).Columns.Get(variable)
		label = variable
	} else if x.IsNull() {
		x, label = m.Field("fitted.values"), "Fitted values"
	}
	unpadded, kind := m.WithField("na.action", value.Null), c.Str("type")
	var y value.Value
	if kind == "rstudent" || kind == "rstandard" {
		y = c.Do(kind, unpadded)
	} else {
		y = c.Do("residuals", unpadded, value.Str(kind))
	}
	if x.IsNull() || frame.Height(x) != y.Len() {
		panic(value.Errorf("%s is not a regressor in the mean function", variable))
	}
	scatter(c, positions(c, x), y.Floats(), label, kind+" residuals", true)
}

// curvature tests the square of x as a further predictor: by t, or for a generalised linear model
// by likelihood ratio.
func curvature(c *rt.Call, m model.Fit, x []float64) (statistic, p float64) {
	square := fit.Column(x).ScaledRows(x)
	if m.Inherits("glm") {
		problem := glm.ProblemOf(c, m)
		problem.X.Matrix = problem.X.Beside(square)
		statistic = m.Number("deviance") - problem.Solve(nil, nil, nil).Deviance
		return statistic, model.ChisqTails([]float64{statistic}, []float64{1})[0]
	}
	r := fit.NewRegression(m.Design(c).Beside(square), m.Numbers("weights"), fit.Tolerance)
	s, df := r.Solve(m.Numbers("residuals")), m.Number("df.residual")-1
	if r.Rank == m.Rank() {
		return value.NAFloat, value.NAFloat
	}
	statistic = math.Copysign(s.Effects[r.Rank-1], s.Coef[r.Cols-1]) / math.Sqrt(fit.SumSquares(s.Residuals, m.Numbers("weights"))/df)
	return statistic, model.TwoSided(statistic, df)
}

func residualPlots(c *rt.Call, m model.Fit) value.Value {
	t, f := m.Terms(), m.Frame(c)
	var names []string
	var table fit.Matrix
	panels(c, append(mainEffects(t), -1), func(j int) {
		if j < 0 {
			residualPanel(c, m, "fitted")
			return
		}
		statistic, p := value.NAFloat, value.NAFloat
		if x := f.Columns.Values[t.List[j][0]]; formula.DataClass(x) == "numeric" {
			statistic, p = curvature(c, m, x.Floats())
		}
		residualPanel(c, m, t.ColumnName(t.List[j][0]))
		names, table = append(names, t.Labels[j]), table.Beside(fit.Column([]float64{statistic, p}))
	})
	if !m.Inherits("glm") { // Tukey's (1949) test, referred to the normal distribution
		statistic, _ := curvature(c, m, m.Numbers("fitted.values"))
		names, table = append(names, "Tukey test"), table.Beside(fit.Column([]float64{statistic, model.TwoSided(statistic, math.Inf(1))}))
	}
	result := table.T().Value(names, []string{"Test stat", "Pr(>|Test stat|)"}).Share()
	if c.Bool("tests") && table.Cols > 0 {
		layout := model.NewCoefmat(c, result, model.Digits(c, 2))
		layout.SetP(true)
		layout.NA = ""
		layout.Print(c)
	}
	return result
}

func influencePlot(c *rt.Call, m model.Fit) value.Value {
	d := linear.NewDeletion(c, m)
	t, cook := d.Studentised(), d.Cook()
	sizes := value.Map(cook, func(x float64) float64 { return 10 * math.Sqrt(x/cook[largest(cook)[0]]) })
	points(c, d.Hat, t, "Hat-Values", "Studentized Residuals", value.Named("cex", value.Floats(sizes)))
	c.DoWith("abline", value.Named("h", value.Nums(-2, 0, 2)).
		With("v", value.Floats(model.Scaled([]float64{2, 3}, m.Number("rank")/float64(len(t))))).With("lty", value.Int(2)))
	if c.Arg("id") == value.False || len(t) < 2 {
		return value.Null
	}
	notable := slices.Concat(largest(t)[:2], largest(d.Hat)[:2], largest(cook)[:2])
	slices.Sort(notable)
	notable = slices.Compact(notable)
	table := (&model.Table{}).Add("StudRes", fit.Take(t, notable)).Add("Hat", fit.Take(d.Hat, notable)).
		Add("CookD", fit.Take(cook, notable))
	names := value.Strings(fit.Take(d.Names, notable)).Share()
	c.Do("text", table.Columns.Values[1].Share(), table.Columns.Values[0].Share(), names)
	return frame.NewWith(table.Columns, names)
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
	x, label := c.Arg("x"), c.Label("x")
	isModel := x.Inherits("lm")
	if isModel {
		if c.Bool("simulate") { // R draws its band by simulation, so later random numbers depend on these
			rng.Of(c.Interp).Normals(value.Alloc[float64](c.Count("reps") * x.Field("residuals").Len()))
		}
		x, label = c.Do("rstudent", x), "Studentized Residuals("+label+")"
	}
	if !x.IsNumber() {
		panic(c.Unsupported("anything but numbers or a linear model"))
	}
	known := fit.Where(x.Len(), func(i int) bool { return !x.IsNAAt(i) })
	y := fit.Take(x.Floats(), known)
	sorted, shares := slices.Sorted(slices.Values(y)), c.Do("ppoints", value.Int(len(y))).Share()
	z, quartiles := ofDistribution(c, "q", shares), c.Do("quantile", value.Nums(y...), value.Nums(0.25, 0.75)).Floats()
	points(c, z, sorted, labelOr(c, "xlab", c.Str("distribution")+" quantiles"), labelOr(c, "ylab", label), value.Named("main", c.Arg("main")))
	expected, density := ofDistribution(c, "q", value.Nums(0.25, 0.75)), ofDistribution(c, "d", value.Nums(z...))
	slope := (quartiles[1] - quartiles[0]) / (expected[1] - expected[0])
	centre := quartiles[0] - slope*expected[0]
	for _, side := range []float64{0, -1.96, 1.96} {
		line(c, z, fit.Fill(len(z), func(i int) float64 {
			p := shares.FloatAt(i)
			return centre + slope*(z[i]+side*math.Sqrt(p*(1-p)/float64(len(z)))/density[i])
		}), 1+int(math.Abs(side)))
	}
	if c.Arg("id") == value.False || len(y) < 2 {
		return c.Invisible(value.Null)
	}
	extreme := fit.Take(known, largest(fit.Difference(y, fit.Repeat(fit.WeightedMean(y, nil), len(y))))[:2])
	if isModel {
		slices.Sort(extreme)
	}
	names := vec.Select(x, extreme).Names()
	if slices.Equal(names, vec.Strings(c, value.FromInts(extreme, 1))) {
		names = nil
	}
	return value.FromInts(extreme, 1).WithNames(names)
}

// chosen returns the positions to draw: all, or that of the builtin's variable among the names.
func chosen(c *rt.Call, all []int, names []string) []int {
	if !c.HasFormal("variable") || !c.Has("variable") {
		return all
	}
	name := c.Expr("variable").Symbol()
	if !slices.Contains(names, name) {
		name = c.Str("variable")
	}
	if j := slices.Index(names, name); slices.Contains(all, j) {
		return []int{j}
	}
	panic(value.Errorf("%s is not in the model.", name))
}

func addedVariables(c *rt.Call, m model.Fit) value.Value {
	x := m.Design(c)
	return panels(c, chosen(c, x.ColumnsWhere(func(term int) bool { return term > 0 }), x.Names), func(j int) {
		own := fit.NewRegression(x.Columns(slices.Delete(vec.Positions(x.Cols), j, j+1)), m.Numbers("weights"),
			fit.Tolerance).Solve(x.Col(j)).Residuals
		y := fit.Difference(m.Numbers("residuals"), model.Scaled(own, -m.Numbers("coefficients")[j]))
		scatter(c, own, y, x.Names[j]+" | others", m.Response()+" | others", false)
	})
}

func componentResiduals(c *rt.Call, m model.Fit) value.Value {
	partial, t, f := fit.MatrixOf(c.Do("residuals", m.WithField("na.action", value.Null), value.Str("partial"))), m.Terms(), m.Frame(c)
	return panels(c, chosen(c, mainEffects(t), t.Labels), func(j int) {
		scatter(c, positions(c, f.Columns.Values[t.List[j][0]]), partial.Col(j), t.Labels[j], "Component+Residual("+m.Response()+")", true)
	})
}

func marginalModels(c *rt.Call, m model.Fit) value.Value {
	t, f, y := m.Terms(), m.Frame(c), m.Numbers("y")
	if y == nil {
		y = f.Response().Floats()
	}
	return panels(c, mainEffects(t), func(j int) {
		x := positions(c, f.Columns.Values[t.List[j][0]])
		points(c, x, y, t.Labels[j], m.Response(), value.Items{})
		for k, v := range [][]float64{y, m.Numbers("fitted.values")} {
			curve := c.Do("lowess", value.Nums(x...), value.Nums(v...))
			line(c, curve.Field("x").Floats(), curve.Field("y").Floats(), k+1)
		}
	})
}

func influenceByRow(c *rt.Call, m model.Fit) value.Value {
	d := linear.NewDeletion(c, m)
	measures, names := [][]float64{d.Cook(), d.Studentised(), d.Hat}, []string{"Cook's distance", "Studentized residuals", "hat-values"}
	return panels(c, vec.Positions(len(names)), func(k int) {
		points(c, vec.Sequence(len(d.Hat)).Floats(), measures[k], "Index", names[k], value.Named("type", value.Str("h")))
	})
}

func spreadAndLevel(c *rt.Call, m model.Fit) value.Value {
	size, level := fit.Magnitudes(linear.NewDeletion(c, m).Studentised()), m.Numbers("fitted.values")
	kept := fit.Where(min(len(size), len(level)), func(i int) bool { return level[i] > 0 && size[i] > 0 })
	x, y := value.Map(fit.Take(level, kept), math.Log), value.Map(fit.Take(size, kept), math.Log)
	scatter(c, x, y, "log(Fitted Values)", "log(Absolute Studentized Residuals)", true)
	robust := c.Invoke(fromMASS(c, "rlm"), formula.As(c, value.Str("y ~ x")), value.Named("x", value.Floats(x)).With("y", value.Floats(y)).List())
	return value.Named("PowerTransformation", value.Float(1-robust.Field("coefficients").FloatAt(1))).List().WithClass("spreadLevelPlot")
}

func fromMASS(c *rt.Call, name string) value.Value {
	return c.Eval(value.CallOf("::", value.Sym("MASS"), value.Sym(name)), c.Global)
}
