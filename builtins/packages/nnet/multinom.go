// Package nnet has multinom, the multinomial logistic regression of R's nnet package.
package nnet

import (
	"math"
	"slices"

	"mlr/builtins/internal/fit"
	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/minimize"
	"mlr/builtins/stats/formula"
	"mlr/builtins/stats/linear"
	"mlr/builtins/stats/model"
	rt "mlr/runtime"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
)

// Module is R's nnet package.
var Module = rt.Module{Package: "nnet", Builtins: [][]rt.Builtin{methods, {{
	Name: "multinom", Flags: rt.Lazy, Unsupported: "summ censored",
	Formals: "formula, data, weights, subset, na.action, contrasts = NULL, Hess = FALSE, summ = 0, censored = FALSE, model = FALSE, " +
		"trace = TRUE, maxit = 100, MaxNWts = 1000, abstol = 1e-04, reltol = 1e-08, decay = 0",
	Help:    "Fits a multinomial logistic regression, with the first level as the baseline.",
	Example: "nnet::multinom(factor(gear) ~ wt, mtcars, trace = FALSE)",
	Fn:      multinom,
}}}}

// problem is a baseline-category logit. The coefficients of each other category follow one another.
type problem struct {
	x, shares fit.Matrix // shares has a column for each category
	weights   []float64
	decay     float64
}

func probabilities(x fit.Matrix, coef []float64) fit.Matrix {
	scores := x.Times(fit.Matrix{Rows: x.Cols, Cols: len(coef) / x.Cols, Data: coef})
	if scores.Cols == 1 { // like R, treat odds beyond this as certainty
		const limit = 15
		for i, score := range scores.Data {
			if math.Abs(score) > limit {
				scores.Data[i] = math.Copysign(1000, score)
			}
		}
	}
	return fit.Softmax(fit.NewMatrix(x.Rows, 1).Beside(scores))
}

func (p *problem) loss(coef []float64) float64 {
	total := p.decay * rmath.Dot(coef, coef)
	fitted := probabilities(p.x, coef)
	for k := range fitted.Cols {
		for i, share := range p.shares.Col(k) {
			if share > 0 {
				total -= p.weights[i] * share * rmath.Log(max(fitted.At(i, k), 1e-80))
			}
		}
	}
	return total
}

func (p *problem) gradient(g, coef []float64) {
	errors := probabilities(p.x, coef)
	rmath.Axpy(-1, p.shares.Data, errors.Data)
	copy(g, p.x.Cross(errors.ScaledRows(p.weights)).Data[p.x.Cols:])
	rmath.Axpy(2*p.decay, coef, g)
}

func hessian(x fit.Matrix, coef, weights []float64) fit.Matrix {
	fitted, h := probabilities(x, coef), fit.NewMatrix(len(coef), len(coef))
	for a := 1; a < fitted.Cols; a++ {
		for b := 1; b < fitted.Cols; b++ {
			block := x.Cross(x.ScaledRows(fit.Fill(x.Rows, func(i int) float64 {
				return weights[i] * fitted.At(i, a) * (float64(value.BoolToInt(a == b)) - fitted.At(i, b))
			})))
			for j := range x.Cols {
				copy(h.Col((b-1)*x.Cols + j)[(a-1)*x.Cols:], block.Col(j))
			}
		}
	}
	return h
}

// setResponse reads a factor or a matrix of counts, and returns the categories.
func (p *problem) setResponse(c *rt.Call, y value.Value) []string {
	if y.IsMatrix() {
		counts := fit.MatrixOf(y)
		totals := counts.Apply(fit.Repeat(1, counts.Cols))
		if slices.Contains(totals, 0) {
			panic(value.Errorf("some case has no observations"))
		}
		p.shares, p.weights = counts.ScaledRows(model.Ratio(fit.Repeat(1, len(totals)), totals)), fit.Column(p.weights).ScaledRows(totals).Data
		if y.DimNames(1) == nil {
			return formula.Numbers(c, counts.Cols)
		}
		return y.DimNames(1)
	}
	all := frame.AsFactor(c, y)
	used := frame.DropLevels(all)
	for _, level := range frame.Levels(all) {
		if !slices.Contains(frame.Levels(used), level) {
			c.Warn("group ‘%s’ is empty", level)
		}
	}
	p.shares = fit.NewMatrix(p.x.Rows, len(frame.Levels(used)))
	for i, code := range used.Ints() {
		p.shares.Set(i, int(code)-1, 1)
	}
	return frame.Levels(used)
}

func multinom(c *rt.Call) value.Value {
	f := formula.Build(c, formula.SpecOf(c, "weights"))
	d := f.Design(c, c.Arg("contrasts"))
	if f.Offset() != nil {
		panic(c.Unsupported("offsets"))
	}
	p := &problem{x: d.Matrix, weights: fit.Repeat(1, f.Rows), decay: c.Float("decay")}
	copy(p.weights, f.Weights())
	levels := p.setResponse(c, f.Response())
	if len(levels) < 2 || d.Cols == 0 {
		panic(value.Errorf("need two or more classes to fit a multinom model"))
	}
	if !d.IsFinite() {
		panic(linear.NotFinite("x"))
	}
	settings := minimize.Settings{MaxIterations: c.Count("maxit"), AbsTol: c.Float("abstol"), RelTol: c.Float("reltol"), Report: 10}
	outputs, isBinary := len(levels), len(levels) == 2 && !f.Response().IsMatrix()
	if isBinary {
		outputs = 1
	}
	if c.Bool("trace") {
		c.Printf("# weights:  %d (%d variable)\n", outputs*(d.Cols+1), (len(levels)-1)*d.Cols)
		settings.Trace = c.Printf
	}
	r := minimize.BFGS(minimize.Problem{F: p.loss, Gradient: p.gradient}, make([]float64, (len(levels)-1)*d.Cols), settings)
	fitted, rows := probabilities(p.x, r.X), f.Names(c)
	residuals := fit.Difference(p.shares.Data, fitted.Data)
	perRow := func(x []float64) value.Value {
		if isBinary {
			return fit.Column(x[f.Rows:]).Value(rows, nil)
		}
		return fit.Matrix{Rows: f.Rows, Cols: outputs, Data: x}.Value(rows, levels)
	}
	rank := fit.Decompose(d.Clone(), fit.Tolerance).Rank
	edf := float64((len(levels) - 1) * rank)
	out := value.Named("value", value.Float(r.F)).With("wts", value.Floats(r.X)).With("convergence", value.Int32(value.BoolToInt(r.Status != minimize.Converged))).
		With("fitted.values", perRow(fitted.Data)).With("residuals", perRow(residuals)).With("lev", value.Strs(levels...)).With("call", c.MatchedCall()).
		With("terms", f.Terms.Value).With("weights", fit.Column(p.weights).Value(rows, nil)).With("deviance", value.Float(2*r.F)).With("rank", value.Int(rank)).
		With("coefnames", value.Strs(d.Names...)).With("contrasts", d.Contrasts).With("xlevels", f.XLevels(c)).With("edf", value.Float(edf)).
		With("AIC", value.Float(2*r.F+2*edf)).With("model", f.Value())
	linear.AddKnown(&out, "na.action", f.Omitted)
	if c.Bool("Hess") {
		names := jointNames(model.Fit{Value: out.List()})
		out.Add("Hessian", hessian(p.x, r.X, p.weights).Value(names, names))
	}
	return out.List().WithClass("multinom", "nnet")
}
