// Package nnet has multinom, the multinomial logistic regression of R's nnet package.
package nnet

import (
	"math"
	"slices"

	"mlr/builtins/internal/fit"
	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/linalg"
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
	x, shares linalg.Matrix // shares has a column for each category
	weights   []float64
	decay     float64
}

// The optimiser stops short of the maximum, at a point that depends on rounding, so the sums here
// run in plain order over the columns and then the observations, as R's are seen to.

func probabilities(x linalg.Matrix, coef []float64) linalg.Matrix {
	scores, term := linalg.New(x.Rows, len(coef)/x.Cols+1), make([]float64, x.Rows)
	for j := range coef {
		rmath.Mul.To(term, x.Col(j%x.Cols), coef[j:j+1])
		rmath.Add.To(scores.Col(1+j/x.Cols), scores.Col(1+j/x.Cols), term)
	}
	if scores.Cols == 2 { // like R, treat odds beyond this as certainty
		const limit = 15
		for i, score := range scores.Data {
			if math.Abs(score) > limit {
				scores.Data[i] = math.Copysign(1000, score)
			}
		}
	}
	return fit.Softmax(scores)
}

func (p *problem) loss(coef []float64) float64 {
	total, logs := 0.0, probabilities(p.x, coef)
	rmath.LogTo(logs.Data, logs.Data)
	for i, weight := range p.weights {
		own := 0.0
		for k := range logs.Cols {
			if share := p.shares.At(i, k); share > 0 {
				own -= float64(share * max(logs.At(i, k), logFloor))
			}
		}
		total += float64(weight * own)
	}
	return total + p.decay*rmath.Dot(coef, coef)
}

// logFloor keeps the loss finite when an observed category has probability 0.
const logFloor = -80 * math.Ln10

func (p *problem) gradient(g, coef []float64) {
	errors := probabilities(p.x, coef)
	rmath.Sub.To(errors.Data, errors.Data, p.shares.Data)
	errors = errors.ScaledRows(p.weights)
	for j := range g {
		sum, x := 2*p.decay*coef[j], p.x.Col(j%p.x.Cols)
		for i, e := range errors.Col(1 + j/p.x.Cols) {
			sum += float64(e * x[i])
		}
		g[j] = sum
	}
}

func hessian(x linalg.Matrix, coef, weights []float64) linalg.Matrix {
	fitted, h := probabilities(x, coef), linalg.New(len(coef), len(coef))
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
		counts := linalg.Of(y)
		totals := counts.Apply(fit.Repeat(1, counts.Cols))
		if slices.Contains(totals, 0) {
			panic(value.Errorf("some case has no observations"))
		}
		p.shares, p.weights = counts.ScaledRows(model.Ratio(fit.Repeat(1, len(totals)),
			totals)), linalg.Column(p.weights).ScaledRows(totals).Data
		if y.DimNames(1) == nil {
			return formula.Numbers(c, counts.Cols)
		}
		return y.DimNames(1)
	}
	used := model.Occupied(c, y, "‘%s’")
	p.shares = linalg.New(p.x.Rows, len(frame.Levels(used)))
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
			return linalg.Column(x[f.Rows:]).Value(rows, nil)
		}
		return linalg.Matrix{Rows: f.Rows, Cols: outputs, Data: x}.Value(rows, levels)
	}
	rank := fit.Decompose(d.Clone(), fit.Tolerance).Rank
	edf := float64((len(levels) - 1) * rank)
	out := value.Named("value", value.Float(r.F)).With("wts", value.Floats(r.X)).
		With("convergence", value.Int32(value.BoolToInt(r.Status != minimize.Converged))).
		With("fitted.values", perRow(fitted.Data)).With("residuals", perRow(residuals)).With("lev", value.Strs(levels...)).
		With("call", c.MatchedCall()).
		With("terms", f.Terms.Value).With("weights", linalg.Column(p.weights).Value(rows, nil)).With("deviance", value.Float(2*r.F)).
		With("rank", value.Int(rank)).
		With("coefnames", value.Strs(d.Names...)).With("contrasts", d.Contrasts).With("xlevels", f.XLevels(c)).
		With("edf", value.Float(edf)).
		With("AIC", value.Float(2*r.F+2*edf)).With("model", f.Value())
	linear.AddKnown(&out, "na.action", f.Omitted)
	if c.Bool("Hess") {
		names := jointNames(model.Fit{Value: out.List()})
		out.Add("Hessian", hessian(p.x, r.X, p.weights).Value(names, names))
	}
	return out.List().WithClass("multinom", "nnet")
}
