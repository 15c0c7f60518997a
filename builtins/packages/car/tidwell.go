package car

import (
	"math"

	"mlr/builtins/internal/fit"
	"mlr/builtins/internal/linalg"
	"mlr/builtins/stats/formula"
	"mlr/builtins/stats/model"
	rt "mlr/runtime"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
)

var predictorPowers = []rt.Builtin{
	{
		Name: "boxTidwell", Formals: "y, other.x = NULL, data = NULL, tol = 0.001, max.iter = 25",
		Help:    "Estimates the powers of predictors that make a regression linear.",
		Example: "car::boxTidwell(mpg ~ wt, ~hp, data = mtcars)",
		Fn:      boxTidwell,
	},
	model.Printer("boxTidwell", "digits", func(c *rt.Call, x model.Fit) {
		digits := model.Digits(c, 2)
		table := model.NewCoefmat(c, x.Field("result"), digits)
		table.SetP(true)
		table.Print(c)
		c.Printf("\niterations =  %.0f \n", x.Number("iterations"))
		if f := x.Numbers("test"); len(f) == 4 && f[1] > 1 {
			c.Printf("\nScore test for null hypothesis that all lambdas = 1:\nF = %s, df = %.0f and %.0f, Pr(>F) = %s\n\n",
				model.Show(c, digits, f[0]), f[1], f[2], model.FormatP(c, max(1, digits-1), fit.Epsilon, f[3])[0])
		}
	}),
}

// A powerModel is a regression on some columns that are raised to powers, and some that are not.
type powerModel struct {
	y             []float64
	fixed, raised linalg.Matrix
}

// regress fits the model at the given powers, and then with x log x added for each raised column.
func (m powerModel) regress(powers []float64) (plain, extended *fit.QR) {
	var x, constructed linalg.Matrix
	for j, power := range powers {
		column := value.Map(m.raised.Col(j), func(v float64) float64 { return rmath.Pow(v, power) })
		x, constructed = x.Beside(linalg.Column(column)), constructed.Beside(linalg.Column(column).ScaledRows(value.Map(column, rmath.Log)))
	}
	if !constructed.IsFinite() {
		panic(value.Errorf("the variables to be transformed must have only positive values, and their powers must stay finite"))
	}
	return fit.Decompose(x.Beside(m.fixed), fit.Tolerance), fit.Decompose(constructed.Beside(x).Beside(m.fixed), fit.Tolerance)
}

func readPowerModel(c *rt.Call) (m powerModel, names []string) {
	whole := c.Arg("y")
	if !whole.Inherits("formula") {
		panic(c.Unsupported("anything but a formula"))
	}
	raised := len(formula.Expand(c, whole, formula.Options{}).Labels)
	if other := c.Arg("other.x"); !other.IsNull() {
		left, right := formula.Sides(whole)
		_, more := formula.Sides(formula.As(c, other))
		whole = formula.Join(left, value.CallOf("+", right, more), whole.Attr(".Environment"))
	}
	f := formula.Build(c, formula.Spec{Formula: whole, Data: c.Arg("data")})
	x := f.Design(c, value.Null)
	own := x.ColumnsWhere(func(term int) bool { return term > 0 && term <= raised })
	others := x.ColumnsWhere(func(term int) bool { return term == 0 || term > raised })
	if len(own) == 0 || !f.Response().IsNumber() || f.Response().Len() != x.Rows {
		panic(value.Errorf("the formula needs a numeric response and a variable to transform"))
	}
	return powerModel{f.Response().Floats(), x.Columns(others), x.Columns(own)}, fit.Take(x.Names, own)
}

// boxTidwell is the iteration of Box and Tidwell (1962).
func boxTidwell(c *rt.Call) value.Value {
	m, names := readPowerModel(c)
	k, tolerance := len(names), c.Float("tol")
	powers, iterations := fit.Repeat(1, k), -1
	for moving := true; moving && iterations <= c.Count("max.iter"); iterations++ {
		plain, extended := m.regress(powers)
		slopes, curves := plain.Coef(m.y), extended.Coef(m.y)
		moving = iterations < 0
		for j, old := range powers {
			powers[j] *= 1 + curves[j]/slopes[j]
			moving = moving || math.Abs(old-powers[j]) > tolerance*math.Abs(powers[j]+tolerance)
		}
	}
	plain, extended := m.regress(fit.Repeat(1, k))
	df, rss := float64(len(m.y)-extended.Rank), fit.SumSquares(extended.Resid(m.y), nil)
	errors := extended.Unpivot(model.StandardErrors(extended.Unscaled().Scaled(rss/df)), value.NAFloat)
	t := model.Ratio(extended.Coef(m.y)[:k], errors[:k])
	table := linalg.Column(powers).Beside(linalg.Column(t)).Beside(linalg.Column(value.Map(t, func(x float64) float64 { return model.TwoSided(x, df) })))
	if k == 1 {
		names = []string{""}
	}
	f := (fit.SumSquares(plain.Resid(m.y), nil) - rss) / float64(k) / (rss / df)
	return value.Named("result", table.Value(names, []string{"MLE of lambda", "Score Statistic (t)", "Pr(>|t|)"})).With("iterations", value.Int(iterations)).
		With("test", value.Nums(f, float64(k), df, model.FTails([]float64{f}, []float64{float64(k)}, df)[0])).List().WithClass("boxTidwell")
}
