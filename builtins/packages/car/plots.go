package car

import (
	"math"
	"slices"
	"strings"

	"mlr/builtins/internal/fit"
	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/linalg"
	"mlr/builtins/stats/formula"
	"mlr/builtins/stats/glm"
	"mlr/builtins/stats/linear"
	"mlr/builtins/stats/model"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var plots = []rt.Builtin{
	modelPlot("residualPlot", `variable = "fitted", type = "pearson"`, "Plots residuals against the fitted values or a predictor.",
		func(c *rt.Call, m model.Fit) value.Value {
			residualPanel(c, m, c.Str("variable"))
			return value.Null
		}),
	modelPlot("residualPlots", `terms = ~., fitted = TRUE, type = "pearson", tests = TRUE`, "Plots residuals against each predictor, and tests for curvature.",
		residualPlots),
	modelPlot("avPlots", "terms = ~., id = TRUE", "Draws an added-variable plot for each coefficient.", addedVariables),
	modelPlot("avPlot", "variable, id = TRUE", "Draws the added-variable plot of a coefficient.", addedVariables),
	modelPlot("crPlots", "terms = ~., id = FALSE", "Draws a component-plus-residual plot for each predictor.", componentResiduals),
	modelPlot("crPlot", "variable, id = FALSE", "Draws the component-plus-residual plot of a predictor.", componentResiduals),
	modelPlot("leveragePlots", "terms = ~.", "Draws an added-variable plot for each whole term.", leverages),
	modelPlot("dfbetaPlots", "terms = ~.", "Plots each row's effect on each coefficient.", deletionsByRow("dfbeta")),
	modelPlot("dfbetasPlots", "terms = ~.", "Plots each row's scaled effect on each coefficient.", deletionsByRow("dfbetas")),
	plotOf("marginalModelPlots", "model, ...", "Compares smooths of the response and of the fit along each predictor.", marginalModels),
	plotOf("mmps", "model, ...", "Is marginalModelPlots by a shorter name.", marginalModels),
	modelPlot("influenceIndexPlot", "id = TRUE", "Plots measures of influence against the number of the row.", influenceByRow),
	modelPlot("infIndexPlot", "id = TRUE", "Is influenceIndexPlot by a shorter name.", influenceByRow),
	modelPlot("influencePlot", "id = TRUE", "Plots studentised residuals against leverage, and returns the notable points.", influencePlot),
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
	return linalg.Of(formula.AsFactor(c, v)).Col(0)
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
	line(c, x, fit.Decompose(linalg.Column(fit.Repeat(1, len(x))).Beside(linalg.Column(x)), fit.Tolerance).Fitted(y), 1)
	if smooth {
		curve := c.Do("lowess", value.Nums(x...), value.Nums(y...))
		line(c, curve.Field("x").Floats(), curve.Field("y").Floats(), 2)
	}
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
	square := linalg.Column(x).ScaledRows(x)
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
	var table linalg.Matrix
	which := chosenTerms(c, m, mainEffects(t))
	if c.Bool("fitted") {
		which = append(which, -1)
	}
	panels(c, which, func(j int) {
		if j < 0 {
			residualPanel(c, m, "fitted")
			return
		}
		statistic, p := value.NAFloat, value.NAFloat
		if x := f.Columns.Values[t.List[j][0]]; formula.DataClass(x) == "numeric" {
			statistic, p = curvature(c, m, x.Floats())
		}
		residualPanel(c, m, t.ColumnName(t.List[j][0]))
		names, table = append(names, t.Labels[j]), table.Beside(linalg.Column([]float64{statistic, p}))
	})
	if !m.Inherits("glm") && c.Bool("fitted") { // Tukey's (1949) test, referred to the normal distribution
		statistic, _ := curvature(c, m, m.Numbers("fitted.values"))
		names, table = append(names, "Tukey test"), table.Beside(linalg.Column([]float64{statistic, model.TwoSided(statistic, math.Inf(1))}))
	}
	result := table.T().Value(names, []string{"Test stat", "Pr(>|Test stat|)"}).Share()
	if c.Bool("tests") && slices.ContainsFunc(table.Data, value.IsFinite) {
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
	n := labelCount(c, len(t))
	if n == 0 {
		return value.Null
	}
	notable := slices.Concat(largest(t)[:n], largest(d.Hat)[:n], largest(cook)[:n])
	slices.Sort(notable)
	notable = slices.Compact(notable)
	table := (&model.Table{}).Add("StudRes", fit.Take(t, notable)).Add("Hat", fit.Take(d.Hat, notable)).
		Add("CookD", fit.Take(cook, notable))
	names := value.Strings(fit.Take(d.Names, notable)).Share()
	c.Do("text", table.Columns.Values[1].Share(), table.Columns.Values[0].Share(), names)
	return frame.NewWith(table.Columns, names)
}

// labelCount returns how many of n points the argument id asks to have named.
func labelCount(c *rt.Call, n int) int {
	id := model.Fit{Value: c.Arg("id")}
	switch {
	case id.Value == value.False || id.Text("method") == "identify":
		return 0
	case id.IsList() && id.Number("n") >= 0:
		return int(min(id.Number("n"), float64(n)))
	}
	return min(2, n)
}

// labelled returns positions from 1, named unless their names say the same.
func labelled(c *rt.Call, positions []int, names []string) value.Value {
	out := value.FromInts(positions, 1).Share()
	if names == nil || slices.Equal(fit.Take(names, positions), vec.Strings(c, out)) {
		return out
	}
	return out.WithNames(fit.Take(names, positions))
}

// chosenTerms keeps those of a model's terms that are in the builtin's formula terms.
func chosenTerms(c *rt.Call, m model.Fit, all []int) []int {
	if !c.HasFormal("terms") || !c.Has("terms") {
		return all
	}
	wanted := formula.Expand(c, formula.Update(c, m.Field("terms"), formula.As(c, c.Arg("terms"))), formula.Options{}).Labels
	return slices.DeleteFunc(all, func(j int) bool { return !slices.Contains(wanted, m.Terms().Labels[j]) })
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
	x, terms := m.Design(c), chosenTerms(c, m, vec.Positions(len(m.Terms().Labels)))
	columns := slices.DeleteFunc(x.ColumnsWhere(func(term int) bool { return slices.Contains(terms, term-1) }), m.Field("coefficients").IsNAAt)
	return panels(c, chosen(c, columns, x.Names), func(j int) {
		own := fit.NewRegression(x.Columns(slices.Delete(vec.Positions(x.Cols), j, j+1)), m.Numbers("weights"),
			fit.Tolerance).Solve(x.Col(j)).Residuals
		y := fit.Difference(m.Numbers("residuals"), model.Scaled(own, -m.Numbers("coefficients")[j]))
		scatter(c, own, y, x.Names[j]+" | others", m.Response()+" | others", false)
	})
}

func componentResiduals(c *rt.Call, m model.Fit) value.Value {
	partial, t, f := linalg.Of(c.Do("residuals", m.WithField("na.action", value.Null), value.Str("partial"))), m.Terms(), m.Frame(c)
	return panels(c, chosen(c, chosenTerms(c, m, mainEffects(t)), t.Labels), func(j int) {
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

// leverages draws Sall's (1990) plots, of each term's contribution as far as the other terms lack it.
func leverages(c *rt.Call, m model.Fit) value.Value {
	x, t := m.Design(c), m.Terms()
	return panels(c, chosenTerms(c, m, vec.Positions(len(t.Labels))), func(j int) {
		others := x.Columns(x.ColumnsWhere(func(term int) bool { return term != j+1 }))
		own := fit.NewRegression(others, m.Numbers("weights"), fit.Tolerance).Solve(m.Numbers("fitted.values")).Residuals
		scatter(c, own, fit.Difference(m.Numbers("residuals"), model.Scaled(own, -1)), t.Labels[j]+" | others", m.Response()+" | others", false)
	})
}

func deletionsByRow(measure string) func(*rt.Call, model.Fit) value.Value {
	return func(c *rt.Call, m model.Fit) value.Value {
		x, changes, terms := m.Design(c), c.Do(measure, m.Value), chosenTerms(c, m, vec.Positions(len(m.Terms().Labels)))
		shown := vec.MatchNames(fit.Take(x.Names, x.ColumnsWhere(func(term int) bool { return slices.Contains(terms, term-1) })), changes.DimNames(1))
		table, names := linalg.Of(changes.Share()), changes.DimNames(1)
		return panels(c, slices.DeleteFunc(shown, func(j int) bool { return j < 0 }), func(j int) {
			points(c, vec.Sequence(table.Rows).Floats(), table.Col(j), "Index", names[j], value.Items{})
			c.DoWith("abline", value.Named("h", value.Float(0)).With("lty", value.Int(2)))
		})
	}
}

func fromPackage(c *rt.Call, home, name string) value.Value {
	return c.Eval(value.CallOf("::", value.Sym(home), value.Sym(name)), c.Global)
}
