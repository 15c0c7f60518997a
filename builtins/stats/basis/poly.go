// Package basis has the polynomial and spline bases that formulas use to bend a predictor.
package basis

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"mlr/builtins/internal/fit"
	"mlr/builtins/internal/linalg"
	"mlr/builtins/stats/formula"
	"mlr/builtins/stats/model"
	rt "mlr/runtime"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// Module is this part of R's stats package.
var Module = rt.Module{Package: "stats", Builtins: [][]rt.Builtin{polynomials}}

var polynomials = []rt.Builtin{
	{
		Name: "poly", First: "...", Formals: "x, ..., degree = 1, coefs = NULL, raw = FALSE, simple = FALSE",
		Help:    "Returns orthogonal or raw polynomials of a predictor.",
		Example: "lm(dist ~ poly(speed, 2), cars)",
		Fn:      poly,
	},
	{
		Name: "polym", Formals: "..., degree = 1, coefs = NULL, raw = FALSE",
		Help:    "Returns the polynomials of several predictors up to a total degree.",
		Example: "polym(1:5, c(2, 4, 3, 7, 1), degree = 2)",
		Fn:      func(c *rt.Call) value.Value { return joint(c, c.Dots().Values, c.Int("degree")) },
	},
	model.Method("predict.poly", "object, newdata, ...", "Evaluates polynomials at new points.", func(c *rt.Call) value.Value {
		basis := c.Arg("object")
		if !c.Has("newdata") {
			return basis
		}
		return c.DoWith("poly", value.Of(c.Arg("newdata")).With("degree", c.Do("max", basis.Attr("degree"))).
			With("coefs", basis.Attr("coefs")).
			With("raw", value.Bool(basis.Attr("coefs").IsNull())).With("simple", value.True))
	}),
	model.Method("makepredictcall.poly", "var, call", "Makes a polynomial term use the fitted basis on new data.",
		func(c *rt.Call) value.Value {
			if call := c.Arg("call"); calls(call, "poly") || calls(call, "polym") {
				return formula.WithArgument(call, "coefs", c.Arg("var").Attr("coefs"))
			}
			return c.Arg("call")
		}),
}

// calls reports whether expr calls the named function, with or without its package.
func calls(expr value.Value, name string) bool {
	return expr.Call() != nil && (expr.Callee() == name || strings.HasSuffix(rt.Label(expr.Call().Fn), "::"+name))
}

func poly(c *rt.Call) value.Value {
	x, others, degree := c.Arg("x"), c.Dots().Values, c.Int("degree")
	if len(others) == 1 && others[0].Len() == 1 {
		degree, others = int(model.Number(others[0])), nil
	}
	if m := x; x.IsMatrix() && x.IsNumber() {
		return joint(c, append(fit.Fill(m.Dim()[1],
			func(j int) value.Value { return value.Nums(linalg.Of(m).Col(j)...) }), others...), degree)
	}
	if len(others) > 0 {
		return joint(c, append([]value.Value{x}, others...), degree)
	}
	m, coefs := powers(c, x, degree, c.Arg("coefs"))
	var rows []string
	if c.Bool("raw") || c.Arg("coefs").IsNull() {
		rows = x.Names()
	}
	out := m.Value(rows, formula.Numbers(c, degree))
	if c.Bool("simple") {
		return out
	}
	return out.WithAttr("coefs", coefs).WithAttr("degree", vec.Sequence(degree)).WithClass("poly", "matrix")
}

// powers returns the polynomials of degree 1 and up, and the recurrence that gives them.
func powers(c *rt.Call, v value.Value, degree int, coefs value.Value) (linalg.Matrix, value.Value) {
	if degree < 1 {
		panic(value.Errorf("'degree' must be at least 1"))
	}
	if !v.IsNumber() || v.IsFactor() {
		panic(value.Errorf("non-numeric argument to binary operator").WithHint("poly() needs numbers"))
	}
	x := v.Floats()
	switch {
	case c.Bool("raw"):
		m := linalg.New(len(x), degree)
		for i := range m.Data {
			m.Data[i] = rmath.Pow(x[i%len(x)], float64(i/len(x)+1))
		}
		return m, value.Null
	case !coefs.IsNull():
		return recur(x, degree, coefs.Field("alpha").Floats(), coefs.Field("norm2").Floats()), coefs
	case slices.ContainsFunc(x, math.IsNaN):
		panic(value.Errorf("missing values are not allowed in 'poly'"))
	case !hasDistinct(x, degree+1):
		panic(value.Errorf("'degree' must be less than number of unique points"))
	}
	mean := rmath.Mean(x)
	x = value.Map(x, func(a float64) float64 { return a - mean })
	m, rank := formula.Orthogonalise(x, degree)
	if rank < degree {
		panic(value.Errorf("'degree' must be less than number of unique points"))
	}
	alpha, norms := make([]float64, m.Cols), make([]float64, m.Cols)
	for j := range m.Cols {
		norms[j] = fit.SumSquares(m.Col(j), nil)
		alpha[j] = fit.SumSquares(m.Col(j), x)/norms[j] + mean
	}
	return normalised(m, norms), value.Named("alpha", value.Floats(alpha[:degree])).
		With("norm2", value.Floats(append([]float64{1}, norms...))).List()
}

func hasDistinct(x []float64, count int) bool {
	seen := map[float64]bool{}
	return slices.ContainsFunc(x, func(a float64) bool {
		seen[a] = true
		return len(seen) >= count
	})
}

// normalised drops the constant column, and divides the others by their lengths.
func normalised(m linalg.Matrix, squares []float64) linalg.Matrix {
	for j := range m.Cols {
		rmath.Div.To(m.Col(j), m.Col(j), []float64{math.Sqrt(squares[j])})
	}
	return linalg.Matrix{Rows: m.Rows, Cols: m.Cols - 1, Data: m.Data[m.Rows:]}
}

// recur evaluates the three-term recurrence of Kennedy and Gentle (1980, section 8.5).
func recur(x []float64, degree int, alpha, norms []float64) linalg.Matrix {
	if len(alpha) < degree || len(norms) < degree+2 {
		panic(rt.Invalid("coefs"))
	}
	m := linalg.New(len(x), degree+1)
	for i, a := range x {
		before, current := 0.0, 1.0
		for j := range degree {
			before, current = current, float64((a-alpha[j])*current)-float64(norms[j+1]/norms[j]*before)
			m.Set(i, j+1, current)
		}
	}
	return normalised(m, norms[1:])
}

// joint returns the products of each variable's polynomials whose degrees sum to at most degree.
func joint(c *rt.Call, variables []value.Value, degree int) value.Value {
	if len(variables) == 0 {
		panic(value.Errorf("must supply one or more vectors"))
	}
	n := variables[0].Len()
	columns, names, degrees := [][]float64{fit.Repeat(1, n)}, []string{""}, []int{0}
	var all []value.Value
	for k, x := range variables {
		if x.Len() != n {
			panic(value.Errorf("arguments must have the same length"))
		}
		var known value.Value
		if given := c.Arg("coefs"); k < given.Len() {
			known = given.At(k)
		}
		m, coefs := powers(c, x, degree, known)
		all = append(all, coefs)
		earlier, stems := len(columns), slices.Clone(names)
		for power := range degree + 1 {
			for j := range earlier {
				if name := strings.TrimPrefix(stems[j]+"."+strconv.Itoa(power), "."); power == 0 {
					names[j] = name
				} else if degrees[j]+power <= degree {
					columns = append(columns, linalg.Column(columns[j]).ScaledRows(m.Col(power-1)).Data)
					names, degrees = append(names, name), append(degrees, degrees[j]+power)
				}
			}
		}
	}
	out := linalg.Matrix{Rows: n, Cols: len(columns) - 1, Data: slices.Concat(columns[1:]...)}.Value(nil, names[1:]).
		WithAttr("degree", value.FromInts(degrees[1:], 0))
	if !c.Bool("raw") {
		out = out.WithAttr("coefs", value.ListOf(all...))
	}
	return out.WithClass("poly", "matrix")
}
