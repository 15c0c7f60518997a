package lmtest

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"mlr/builtins/internal/dist"
	"mlr/builtins/internal/fit"
	"mlr/builtins/internal/linalg"
	"mlr/builtins/stats/formula"
	"mlr/builtins/stats/model"
	rt "mlr/runtime"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

const alternatives = `alternative = c("greater", "two.sided", "less")`

var diagnostics = []rt.Builtin{
	diagnostic("bptest", "varformula = NULL, studentize = TRUE", "Tests for unequal variances by the method of Breusch and Pagan.",
		breuschPagan),
	diagnostic("dwtest", "order.by = NULL, "+alternatives+", iterations = 15, exact = NULL, tol = 1e-10",
		"Tests for serial correlation by the method of Durbin and Watson.", durbinWatson),
	diagnostic("bgtest", `order = 1, order.by = NULL, type = c("Chisq", "F")`,
		"Tests for serial correlation by the method of Breusch and Godfrey.", breuschGodfrey),
	diagnostic("gqtest", "point = 0.5, fraction = 0, "+alternatives+", order.by = NULL",
		"Compares the variances of two parts of the data, after Goldfeld and Quandt.", goldfeldQuandt),
	diagnostic("resettest", `power = 2:3, type = c("fitted", "regressor")`, "Tests the functional form by Ramsey's method.", reset),
	diagnostic("reset", `power = 2:3, type = c("fitted", "regressor")`, "Is resettest by its older name.", reset),
	diagnostic("harvtest", "order.by = NULL", "Tests linearity by the mean of the recursive residuals.", harveyCollier),
	model.Refusing("center", diagnostic("raintest", "fraction = 0.5, order.by = NULL, center = NULL",
		"Tests linearity by comparing the middle of the data with the whole, after Utts.", rainbow)),
}

// regression is the data of a test, in the order asked for.
type regression struct {
	x linalg.Matrix
	y []float64
}

func diagnostic(name, formals, help string, test func(*rt.Call, regression) value.Items) rt.Builtin {
	return rt.Builtin{
		Name: name, Formals: "formula, " + formals + ", data = list()", Help: help, Example: "lmtest::" + name + "(lm(mpg ~ wt, mtcars))",
		Fn: func(c *rt.Call) value.Value {
			return test(c, readRegression(c)).With("data.name", value.Str(c.Label("formula"))).List().WithClass("htest")
		},
	}
}

func designOf(c *rt.Call, f value.Value) (linalg.Matrix, *formula.Frame) {
	data := formula.Build(c, formula.Spec{Formula: f, Data: c.Opt("data")})
	return data.Design(c, value.Null).Matrix, data
}

func readRegression(c *rt.Call) (r regression) {
	var f *formula.Frame
	if m := model.Of(c); m.Inherits("formula") {
		r.x, f = designOf(c, m.Value)
	} else {
		r.x, f = m.Design(c).Matrix, m.Frame(c)
	}
	if w := f.Weights(); c.Name() == "dwtest" && len(w) > 0 && (slices.Min(w) != 1 || slices.Max(w) != 1) {
		panic(value.Errorf("weighted regressions are not supported"))
	}
	if r.y = vec.Floats(c, f.Response()); len(r.y) != r.x.Rows || r.x.Rows <= r.x.Cols {
		panic(value.Errorf("the test needs one response and more observations than coefficients"))
	}
	if !c.HasFormal("order.by") || c.Arg("order.by").IsNull() {
		return r
	}
	key, order := c.Arg("order.by"), vec.Positions(len(r.y))
	if key.Inherits("formula") {
		z, _ := designOf(c, key)
		key = value.Nums(z.Col(z.Cols - 1)...)
	}
	if key.Len() != len(order) {
		panic(rt.Invalid("order.by"))
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(key.FloatAt(a), key.FloatAt(b)) })
	return r.rows(order)
}

func (r regression) rows(rows []int) regression {
	return regression{r.x.TakeRows(rows), fit.Take(r.y, rows)}
}

func (r regression) qr() *fit.QR { return fit.Decompose(r.x.Clone(), fit.Tolerance) }

func (r regression) residuals() []float64 { return r.qr().Resid(r.y) }

func (r regression) rss() float64 { return fit.SumSquares(r.residuals(), nil) }

func named(name string, x float64) value.Value { return value.Float(x).WithNames([]string{name}) }

func chisqResult(method, name string, statistic, df float64) value.Items {
	return value.Named("statistic", named(name, statistic)).With("parameter", named("df", df)).With("method", value.Str(method)).
		With("p.value", named(name, dist.PChisq(statistic, df, dist.Upper)))
}

func fResult(method, name string, statistic float64, df1, df2 int) value.Items {
	return value.Named("statistic", named(name, statistic)).
		With("parameter", value.FromInts([]int{df1, df2}, 0).WithNames([]string{"df1", "df2"})).
		With("method", value.Str(method)).With("p.value", value.Float(dist.PF(statistic, float64(df1), float64(df2), dist.Upper)))
}

// extended tests whether more columns improve the fit.
func (r regression) extended(method, name string, more linalg.Matrix) value.Items {
	rss, df := regression{r.x.Beside(more), r.y}.rss(), r.x.Rows-r.x.Cols-more.Cols
	return fResult(method, name, (r.rss()-rss)/float64(more.Cols)/(rss/float64(df)), more.Cols, df)
}

// sided returns the p-value for the builtin's alternative, given the one for "greater".
func sided(c *rt.Call, greater, less float64) (value.Value, int) {
	side := slices.Index([]string{"greater", "two.sided", "less"}, c.Choice("alternative"))
	return value.Float([]float64{greater, 2 * min(greater, less), less}[side]), side
}

// breuschPagan is the one test here that heeds a model's weights, in the way that gives R's statistics.
func breuschPagan(c *rt.Call, r regression) value.Items {
	z, n, weights := r.x, float64(r.x.Rows), []float64(nil)
	m := model.Of(c)
	if !m.Inherits("formula") {
		weights = m.Frame(c).Weights()
	}
	if f := c.Arg("varformula"); !f.IsNull() {
		if z, _ = designOf(c, f); z.Rows > r.x.Rows && !m.Inherits("formula") {
			z = m.DesignOnRows(c, formula.Spec{Formula: f, Data: c.Opt("data")})
		}
		if z.Rows != r.x.Rows {
			panic(value.Errorf("incompatible dimensions"))
		}
	}
	residuals := fit.NewRegression(r.x.Clone(), weights, fit.Tolerance).Solve(r.y).Residuals
	variance, auxiliary := fit.SumSquares(residuals, weights)/n, fit.NewRegression(z.Clone(), weights, fit.Tolerance)
	excess := value.Map(residuals, func(e float64) float64 { return e*e - variance })
	explained, df := fit.SumSquares(fit.Difference(excess, auxiliary.Solve(excess).Residuals), weights), float64(auxiliary.Rank-1)
	if c.Bool("studentize") {
		return chisqResult("studentized Breusch-Pagan test", "BP", n*explained/fit.SumSquares(excess, nil), df)
	}
	return chisqResult("Breusch-Pagan test", "BP", explained/(2*variance*variance), df)
}

func breuschGodfrey(c *rt.Call, r regression) value.Items {
	order, e := c.Count("order"), r.residuals()
	if order < 1 || order >= r.x.Rows {
		panic(rt.Invalid("order"))
	}
	lags, method := linalg.New(len(e), order), fmt.Sprint("Breusch-Godfrey test for serial correlation of order up to ", order)
	for j := range order {
		copy(lags.Col(j)[j+1:], e)
	}
	if c.Choice("type") == "F" {
		return r.extended(method, "LM test", lags)
	}
	return chisqResult(method, "LM test", float64(len(e))*(1-regression{r.x.Beside(lags), e}.rss()/r.rss()), float64(order))
}

func goldfeldQuandt(c *rt.Call, r regression) value.Items {
	n, point, gap := float64(r.x.Rows), c.Float("point"), c.Float("fraction")
	if gap >= 1 {
		gap /= n
	}
	end, start := math.Floor((point-gap/2)*n), math.Ceil((point+gap/2)*n+0.01)
	if point > 1 {
		end, start = point-math.Ceil(math.Floor(gap*n+1e-9)/2), point+math.Ceil(math.Floor(gap*n+1e-9)/2+0.01)
	}
	if k := float64(r.x.Cols); !(end > k && start <= n-k) {
		panic(value.Errorf("inadmissable breakpoint/too many central observations omitted"))
	}
	all := vec.Positions(r.x.Rows)
	first, second := r.rows(all[:int(end)]), r.rows(all[int(start)-1:])
	df1, df2 := second.x.Rows-r.x.Cols, first.x.Rows-r.x.Cols
	ratio := second.rss() / float64(df1) / (first.rss() / float64(df2))
	p, side := sided(c, dist.PF(ratio, float64(df1), float64(df2), dist.Upper), dist.PF(ratio, float64(df1), float64(df2), dist.Lower))
	return fResult("Goldfeld-Quandt test", "GQ", ratio, df1, df2).Without("p.value").
		With("alternative", value.Str("variance "+[]string{"increases", "changes", "decreases"}[side]+" from segment 1 to 2")).
		With("p.value", p)
}

func reset(c *rt.Call, r regression) value.Items {
	base := linalg.Column(r.qr().Fitted(r.y))
	if c.Choice("type") == "regressor" { // an intercept or an indicator is its own power
		base = r.x.Columns(fit.Where(r.x.Cols, func(j int) bool {
			return slices.ContainsFunc(r.x.Col(j), func(x float64) bool { return x != 0 && x != 1 })
		}))
	}
	var powers linalg.Matrix
	for _, power := range c.Floats("power") {
		powers = powers.Beside(linalg.Matrix{Rows: base.Rows, Cols: base.Cols,
			Data: value.Map(base.Data, func(x float64) float64 { return rmath.Pow(x, power) })})
	}
	if powers.Cols == 0 {
		panic(rt.Invalid("power"))
	}
	return r.extended("RESET test", "RESET", powers)
}

func rainbow(c *rt.Call, r regression) value.Items {
	n, share := r.x.Rows, c.Float("fraction")
	from := int(math.Ceil(1+float64(n-1)*(0.5-share/2))) - 1
	size := int(share * float64(n))
	if from < 0 || size <= r.x.Cols || from+size > n {
		panic(value.Errorf("not enough observations in subsample"))
	}
	middle := r.rows(vec.Positions(n)[from : from+size]).rss()
	return fResult("Rainbow test", "Rain", (r.rss()-middle)/float64(n-size)/(middle/float64(size-r.x.Cols)), n-size, size-r.x.Cols)
}

// harveyCollier is the t test of Harvey and Collier (1977).
func harveyCollier(c *rt.Call, r regression) value.Items {
	k := r.x.Cols
	if r.x.Rows < k+2 {
		panic(value.Errorf("there are too few observations"))
	}
	first := r.rows(vec.Positions(k))
	q := first.qr()
	if q.Rank < k {
		panic(value.Errorf("system is computationally singular").WithHint("The first %d rows must be enough to fit the model.", k))
	}
	coef, inverse := q.Coef(first.y), q.Unscaled()
	recursive := fit.Fill(r.x.Rows-k, func(i int) float64 {
		row := r.x.Row(k + i)
		gain := inverse.Apply(row)
		miss, variance := r.y[k+i]-rmath.Dot(row, coef), 1+rmath.Dot(row, gain)
		rmath.Axpy(miss/variance, gain, coef)
		for j, g := range gain {
			rmath.Axpy(-g/variance, gain, inverse.Col(j))
		}
		return miss / math.Sqrt(variance)
	})
	t := c.Do("t.test", value.Floats(recursive)).Share()
	return value.Named("statistic", named("HC", math.Abs(t.Field("statistic").FloatAt(0)))).With("parameter", t.Field("parameter")).
		With("method", value.Str("Harvey-Collier test")).With("p.value", t.Field("p.value"))
}
