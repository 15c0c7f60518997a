// Package glm has generalised linear models: families, fitting, summaries, analysis of deviance
// and profile intervals.
package glm

import (
	"math"
	"slices"
	"strings"

	"mlr/builtins/internal/fit"
	"mlr/builtins/internal/linalg"
	"mlr/builtins/stats/formula"
	"mlr/builtins/stats/linear"
	"mlr/builtins/stats/model"
	rt "mlr/runtime"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// Module is this part of R's stats package.
var Module = rt.Module{Package: "stats", Builtins: [][]rt.Builtin{fitting, families, methods, summaries, deviances, profiles}}

var fitting = []rt.Builtin{
	{
		Name: "glm", Flags: rt.Lazy,
		Formals: `formula, family = gaussian, data, weights, subset, na.action, start = NULL, etastart, mustart, offset, control = list(...), ` +
			`model = TRUE, method = "glm.fit", x = FALSE, y = TRUE, singular.ok = TRUE, contrasts = NULL, ...`,
		Help:    "Fits a generalised linear model, such as a logistic or Poisson regression.",
		Example: "summary(glm(am ~ wt, family = binomial, data = mtcars))",
		Fn:      glm,
	},
	{
		Name:    "glm.fit",
		Formals: "x, y, weights = NULL, start = NULL, etastart = NULL, mustart = NULL, offset = NULL, family = gaussian(), control = list(), intercept = TRUE, singular.ok = TRUE",
		Help:    "Fits a generalised linear model to the columns of a matrix.",
		Example: "glm.fit(cbind(1, mtcars$wt), mtcars$am, family = binomial())$coefficients",
		Fn: func(c *rt.Call) value.Value {
			x := c.Do("as.matrix", c.Arg("x"))
			p := &Problem{
				Family: FamilyOf(c, c.Arg("family")), X: &formula.Design{Matrix: linalg.Of(x), Names: x.DimNames(1)},
				Rows:   c.Arg("y").Names(),
				Offset: c.Floats("offset"), Intercept: c.Bool("intercept"), Control: ControlOf(c, c.Arg("control").Items()),
			}
			p.SetResponse(c.Arg("y"), c.Floats("weights"))
			out := p.Components(p.Solve(c.Floats("start"), c.Floats("etastart"), c.Floats("mustart")))
			linear.RequireFullRank(c, out)
			return out.List()
		},
	},
	{
		Name: "glm.control", Formals: "epsilon = 1e-08, maxit = 25, trace = FALSE",
		Help:    "Sets when the fitting of a generalised linear model stops.",
		Example: "glm.control(maxit = 50)",
		Fn: func(c *rt.Call) value.Value {
			if !(model.Number(c.Arg("epsilon")) > 0) {
				panic(value.Errorf("value of 'epsilon' must be > 0"))
			}
			if !(model.Number(c.Arg("maxit")) > 0) {
				panic(value.Errorf("maximum number of iterations must be > 0"))
			}
			return value.Named("epsilon", c.Arg("epsilon")).With("maxit", c.Arg("maxit")).With("trace", c.Arg("trace")).List()
		},
	},
}

// ControlOf returns the complete settings for some that were given.
func ControlOf(c *rt.Call, given value.Items) model.Fit {
	return model.Fit{Value: c.DoWith("glm.control", given).Share()}
}

// Problem is a generalised linear model with its data.
type Problem struct {
	Family    *Family
	X         *formula.Design
	Rows      []string
	Offset    []float64 // or nil
	Intercept bool
	Control   model.Fit
	*response
}

// NewProblem returns the problem that a model frame poses.
func NewProblem(c *rt.Call, f *formula.Frame, family *Family, contrasts value.Value, control model.Fit) *Problem {
	p := &Problem{Family: family, X: f.Design(c, contrasts), Rows: f.Names(c), Offset: f.Offset(), Intercept: f.Terms.Intercept,
		Control: control}
	p.SetResponse(f.Response(), f.Weights())
	return p
}

// ProblemOf returns the problem that a fitted model solved.
func ProblemOf(c *rt.Call, m model.Fit) *Problem {
	var p *Problem
	c.Quietly(func() { p = RefitProblem(c, m, m.Frame(c)) })
	return p
}

// RefitProblem returns the problem of a fitted model on a frame that may have more terms. As in R, it
// starts from the stored response and weights, which matters if counts were also given weights.
func RefitProblem(c *rt.Call, m model.Fit, f *formula.Frame) *Problem {
	p := NewProblem(c, f, FamilyOf(c, m.Field("family")), m.Field("contrasts"), ControlOf(c, m.Field("control").Items()))
	if slices.ContainsFunc(p.trials, func(n float64) bool { return n > 1 }) {
		p.start = p.Family.prepare(value.Nums(p.y...), p.weights).start
	}
	return p
}

// SetResponse checks the data, and lets the family read the response. The weights may be nil.
func (p *Problem) SetResponse(y value.Value, weights []float64) {
	n := p.X.Rows
	if weights == nil {
		weights = fit.Repeat(1, n)
	}
	switch {
	case n == 0:
		panic(value.Errorf("no observations to fit").WithHint("every row has a missing value, or the subset is empty"))
	case y.IsNull() || y.Len()%n != 0 || len(weights) != n || p.Offset != nil && len(p.Offset) != n:
		panic(value.Errorf("incompatible dimensions"))
	case slices.ContainsFunc(weights, func(w float64) bool { return w < 0 }):
		panic(value.Errorf("negative weights not allowed"))
	case !p.X.IsFinite():
		panic(linear.NotFinite("x"))
	}
	if p.response = p.Family.prepare(y, weights); !fit.AllFinite(p.y) || !fit.AllFinite(p.Offset) {
		panic(linear.NotFinite("y"))
	}
	p.isInteger = y.Kind() == value.Integer && y.Len() == n && !strings.HasSuffix(p.Family.Name(), "binomial")
}

// Response returns the response and prior weights as the family reads them.
func (p *Problem) Response() (y, weights []float64) { return p.y, p.weights }

// WithColumns returns the problem with only some columns of the model matrix.
func (p *Problem) WithColumns(columns []int) *Problem {
	smaller := *p
	smaller.X = &formula.Design{Matrix: p.X.Columns(columns), Names: fit.Take(p.X.Names, columns), Assign: fit.Take(p.X.Assign, columns)}
	return &smaller
}

// Solve fits the model. It starts from the first that is not nil of eta, coef, mu and the family's choice.
func (p *Problem) Solve(coef, eta, mu []float64) *fit.GLMFit {
	c, family := p.Family.c, p.Family
	if coef != nil && len(coef) != p.X.Cols {
		panic(value.Errorf("length of 'start' should equal %d and correspond to initial coefs for %s", p.X.Cols,
			rt.Label(value.Strs(p.X.Names...))))
	}
	if mu == nil {
		mu = p.start
	}
	if eta == nil && coef == nil {
		if eta = family.Link.Forward.Of(mu); !fit.AllFinite(eta) && p.X.Cols > 0 {
			panic(value.Errorf("cannot find valid starting values: please specify some"))
		}
	}
	control := fit.Control{Epsilon: p.Control.Number("epsilon"), MaxIter: int(math.Ceil(min(p.Control.Number("maxit"), 1e9))), Warner: c}
	if control.Poll = c.Poll; p.Control.Number("trace") > 0 {
		control.Trace = func(iteration int, deviance float64) {
			c.Printf("Deviance = %s Iterations - %d\n", model.Cat(c, deviance), iteration)
		}
	}
	f := (&fit.GLM{Family: family.Family, Control: control, X: p.X.Matrix, Y: p.y, Weights: p.weights, Offset: p.Offset, Eta: eta,
		Start: coef}).Fit()
	if f.Coef == nil {
		panic(value.Errorf("no valid set of coefficients has been found: please supply starting values"))
	}
	if p.X.Cols > 0 {
		p.warn(f)
	}
	return f
}

func (p *Problem) warn(f *fit.GLMFit) {
	c := p.Family.c
	if !f.Converged {
		warnOfFit(c, "algorithm did not converge")
	}
	if f.Boundary {
		warnOfFit(c, "algorithm stopped at boundary value")
	}
	const edge = 10 * fit.Epsilon
	if p.Family.Name() == "binomial" && slices.ContainsFunc(f.Mu, func(mu float64) bool { return mu < edge || mu > 1-edge }) {
		warnOfFit(c, "fitted probabilities numerically 0 or 1 occurred")
	}
	if p.Family.Name() == "poisson" && slices.Min(f.Mu) < edge {
		warnOfFit(c, "fitted rates numerically 0 occurred")
	}
}

// Observations counts the rows that have weight.
func (p *Problem) Observations() int {
	n := 0
	for _, w := range p.weights {
		n += int(value.BoolToInt(w != 0))
	}
	return n
}

// AIC returns Akaike's criterion of a fit.
func (p *Problem) AIC(f *fit.GLMFit) float64 {
	return p.Family.aic(p.response, f.Mu, f.Deviance) + 2*float64(f.Rank())
}

// WorkingResiduals returns the residuals of a fit on the scale of the linear predictor.
func (p *Problem) WorkingResiduals(f *fit.GLMFit) []float64 {
	out := p.Family.Link.Slope.Of(f.Eta)
	for i, slope := range out {
		out[i] = (p.y[i] - f.Mu[i]) / slope
	}
	return out
}

// WorkingWeights returns the weights of a fit's last regression.
func WorkingWeights(f *fit.GLMFit) []float64 {
	return value.Map(f.RootWeights, func(root float64) float64 { return root * root })
}

func (p *Problem) nullDeviance() float64 {
	n := len(p.y)
	mu := fit.Repeat(fit.WeightedMean(p.y, p.weights), n)
	if !p.Intercept {
		eta := make([]float64, n)
		copy(eta, p.Offset)
		mu = p.Family.Link.Inverse.Of(eta)
	}
	return rmath.Sum(p.Family.Deviances(p.y, mu, p.weights))
}

// Components returns a fit as glm.fit does.
func (p *Problem) Components(f *fit.GLMFit) value.Items {
	perRow := func(x []float64) value.Value { return value.Floats(x).WithNames(p.Rows) }
	q, effects := f.Decomposition()
	var effectsValue, r, qr value.Value
	if q.Cols > 0 {
		rows, names := p.Rows, p.X.Names
		if f.Used != nil && rows != nil {
			rows = fit.Take(rows, f.Used)
		}
		effectsValue, qr = value.Floats(effects).WithNames(linear.EffectNames(q, names)), q.Value(rows, names)
		pivoted := qr.Field("qr").DimNames(1)
		r, qr = q.R(q.Cols).Value(pivoted, pivoted), qr.WithField("tol", value.Float(min(fit.Tolerance, p.Control.Number("epsilon")/1000)))
	}
	n, residuals, y := p.Observations(), p.WorkingResiduals(f), perRow(slices.Clone(p.y))
	if p.isInteger {
		y = value.Ints(value.Map(p.y, func(count float64) int32 { return int32(count) })).WithNames(p.Rows)
	}
	return value.Named("coefficients", value.Floats(q.Unpivot(fit.Take(f.Coef, q.Kept()), value.NAFloat)).WithNames(p.X.Names)).
		With("residuals", perRow(residuals)).With("fitted.values", perRow(f.Mu)).With("effects", effectsValue).With("R", r).
		With("rank", value.Int(q.Rank)).With("qr", qr).With("family", p.Family.Value).With("linear.predictors", perRow(f.Eta)).
		With("deviance", value.Float(f.Deviance)).With("aic", value.Float(p.AIC(f))).With("null.deviance", value.Float(p.nullDeviance())).
		With("iter", value.Int(f.Iterations)).With("weights", perRow(WorkingWeights(f))).
		With("prior.weights", perRow(slices.Clone(p.weights))).
		With("df.residual", value.Int(n-q.Rank)).With("df.null", value.Int(n-int(value.BoolToInt(p.Intercept)))).
		With("y", y).
		With("converged", value.Bool(f.Converged)).With("boundary", value.Bool(f.Boundary))
}

// ModelComponents is Components with a null deviance that allows for any offset.
func (p *Problem) ModelComponents(f *fit.GLMFit) value.Items {
	out := p.Components(f)
	if p.Offset != nil && p.Intercept {
		out.Values[slices.Index(out.Names, "null.deviance")] = value.Float(p.WithColumns([]int{0}).Solve(nil, nil, f.Mu).Deviance)
	}
	return out
}

func glm(c *rt.Call) value.Value {
	family := FamilyOf(c, c.Arg("family"))
	f := linear.FrameOfCall(c, "weights", "etastart", "mustart", "offset")
	if method := c.Arg("method"); vec.Identical(method, value.Str("model.frame")) {
		return f.Value()
	} else if !vec.Identical(method, value.Str("glm.fit")) {
		panic(c.Unsupported("another 'method'"))
	}
	settings := c.Opt("control").Items()
	if !c.Has("control") {
		settings = c.Dots()
	}
	p := NewProblem(c, f, family, c.Arg("contrasts"), ControlOf(c, settings))
	solved := p.Solve(c.Floats("start"), f.Extra("etastart").Floats(), f.Extra("mustart").Floats())
	p.noteSeparation(solved, f.Terms.Labels)
	out := p.ModelComponents(solved)
	linear.RequireFullRank(c, out)
	if c.Bool("model") {
		out.Add("model", f.Value())
	}
	linear.AddKnown(&out, "na.action", f.Omitted)
	if c.Bool("x") {
		out.Add("x", p.X.Value(p.Rows))
	}
	if !c.Bool("y") {
		out = out.Without("y")
	}
	data := c.Opt("data")
	if data.IsNull() {
		data = formula.Env(c, f.Terms.Value).Value()
	}
	return out.With("call", c.MatchedCall()).With("formula", c.Arg("formula")).With("terms", f.Terms.Value).With("data", data).
		With("offset", formula.FloatsOrNull(p.Offset)).With("control", p.Control.Value).With("method", c.Arg("method")).
		With("contrasts", p.X.Contrasts).With("xlevels", f.XLevels(c)).List().WithClass("glm", "lm")
}

// noteSeparation names the terms whose coefficients were still growing when the deviance stopped
// changing, which happens only when some outcomes are predicted perfectly (Albert and Anderson 1984).
func (p *Problem) noteSeparation(f *fit.GLMFit, labels []string) {
	if !strings.HasSuffix(p.Family.Name(), "binomial") || f.Boundary || f.Iterations < 10 {
		return
	}
	var terms []string
	for j, step := range f.LastStep {
		if column := p.X.Col(j); math.Abs(step) > 0.01*math.Abs(f.Coef[j]) && math.Abs(step)*(slices.Max(column)-slices.Min(column)) > 0.1 {
			terms = append(terms, labels[p.X.Assign[j]-1])
		}
	}
	if terms != nil && slices.ContainsFunc(f.Mu, func(mu float64) bool { return min(mu, 1-mu) < 1e-3 }) {
		p.Family.c.Note("separation: %s predicts some outcomes perfectly, so no finite estimate exists; "+
			"its coefficient, standard error and z test mean nothing, though a likelihood-ratio test still holds", strings.Join(slices.Compact(terms), " with "))
	}
}

// warnOfFit raises a warning that, like R's, names no call.
func warnOfFit(c *rt.Call, text string) {
	c.WarnWith(rt.NewCondition("glm.fit: "+text, value.Null, "simpleWarning", "warning"))
}
