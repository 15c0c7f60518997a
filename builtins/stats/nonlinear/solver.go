package nonlinear

import (
	"fmt"
	"math"
	"slices"

	"mlr/builtins/internal/fit"
	"mlr/builtins/internal/linalg"
	"mlr/builtins/stats/model"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// curve is a nonlinear model with its data.
type curve struct {
	c         *rt.Call
	env       *rt.Env     // holds the data and the parameters
	shapes    value.Items // each parameter as it was first given
	right     func(coef []float64) value.Value
	separable bool      // right gives columns, and not the fit
	y, roots  []float64 // roots of the weights
	free      []int     // the parameters that vary
	control   model.Fit
	trace     bool
}

// point is the model at one set of parameters.
type point struct {
	coef, fitted, residuals []float64 // the residuals are weighted
	deviance                float64
	gradient                linalg.Matrix // of the free parameters, weighted
	qr                      *fit.QR       // a step is the least-squares fit of this to target
	target                  []float64
	linear                  []float64 // the coefficients of a separable model's columns
	basis                   *fit.QR
	own                     value.Value // the gradient that the model gave, if any
}

// outcome says how a search ended.
type outcome struct {
	*point
	iterations int
	tolerance  float64
	code       int
	message    string
}

func (m *curve) set(coef []float64) {
	for k, shape := range m.shapes.Values {
		m.env.Set(m.shapes.Name(k), value.Nums(coef[:shape.Len()]...).WithAttrsOf(shape))
		coef = coef[shape.Len():]
	}
}

// evaluate returns the model as a matrix with a row for each observation, and its own gradient if it has one.
func (m *curve) evaluate(coef []float64) (linalg.Matrix, value.Value) {
	result, columns := m.right(coef), 1
	if !result.IsNumber() || result.Len() == 0 {
		panic(value.Errorf("the right side of the formula must give numbers"))
	}
	if m.separable {
		columns = max(1, result.Len()/max(1, len(m.y)))
	}
	return linalg.Matrix{Rows: len(m.y), Cols: columns, Data: slices.Clone(vec.Recycle(result, len(m.y)*columns).Floats())}, result.Attr("gradient")
}

func (m *curve) weighted(x []float64) []float64 { return linalg.Column(x).ScaledRows(m.roots).Data }

func notFinite() *value.Fault {
	return value.Errorf("Missing value or an infinity produced when evaluating the model").
		WithHint("try starting values nearer to the answer")
}

// misfit returns the point without its gradient.
func (m *curve) misfit(coef, fitted []float64) *point {
	p := &point{coef: coef, fitted: fitted, residuals: m.weighted(fit.Difference(m.y, fitted))}
	p.deviance = fit.SumSquares(p.residuals, nil)
	return p
}

// slopes returns the model's slope in each free parameter, from its own gradient or else by forward differences.
func (m *curve) slopes(coef, here []float64, own value.Value) linalg.Matrix {
	out := linalg.New(len(here), len(m.free))
	for k, j := range m.free {
		if own.Len() == len(here)*len(coef) {
			copy(out.Col(k), own.Floats()[j*len(here):])
			continue
		}
		moved, delta := slices.Clone(coef), math.Sqrt(fit.Epsilon)
		if coef[j] != 0 {
			delta *= math.Abs(coef[j])
		}
		moved[j] += delta
		beside, _ := m.evaluate(moved)
		for i, y := range beside.Data[:min(len(here), len(beside.Data))] {
			out.Set(i, k, (y-here[i])/delta)
		}
	}
	return out
}

func (m *curve) at(coef []float64) *point {
	here, own := m.evaluate(coef)
	slopes := m.slopes(coef, here.Data, own)
	if !here.IsFinite() || !slopes.IsFinite() {
		panic(notFinite())
	}
	if m.separable {
		return m.separableAt(coef, here, slopes)
	}
	p := m.misfit(coef, here.Data)
	p.gradient, p.target, p.own = slopes.ScaledRows(m.roots), p.residuals, own
	p.qr = fit.Decompose(p.gradient.Clone(), fit.Tolerance)
	return p
}

// accept returns the point at which a search ended, if that will do.
func (m *curve) accept(result outcome) *point {
	if result.code != 0 {
		if m.control.Number("warnOnly") != 1 {
			panic(value.Errorf("%s", result.message).WithHint("try starting values nearer to the answer"))
		}
		m.c.Warn("%s", result.message)
	}
	return result.point
}

// offset is the relative-offset criterion of Bates and Watts (1981).
func (m *curve) offset(p *point) float64 {
	if m.separable {
		return m.separableOffset(p)
	}
	effects, k := p.qr.Qty(p.target), min(len(m.free), len(m.y))
	floor := float64(len(m.y)-k) * math.Pow(m.control.Number("scaleOffset"), 2)
	return math.Sqrt(fit.SumSquares(effects[:k], nil) / (floor + fit.SumSquares(effects[k:], nil)))
}

func (m *curve) moved(coef, step []float64, factor float64) []float64 {
	out := slices.Clone(coef)
	for k, j := range m.free {
		out[j] += float64(factor * step[k])
	}
	return out
}

func (m *curve) report(p *point) {
	if m.trace {
		text := ""
		for _, b := range append(fit.Take(p.coef, m.free), p.linear...) {
			text += " " + model.Cat(m.c, b)
		}
		m.c.Printf("%-#11.7g (%.2e): par = (%s)\n", p.deviance, m.offset(p), text[1:])
	}
}

// gaussNewton halves each step until the sum of squares does not rise (Bates and Watts 1988, section 2.2).
func (m *curve) gaussNewton(p *point) outcome {
	factor, least, most := 1.0, m.control.Number("minFactor"), int(m.control.Number("maxiter"))
	m.report(p)
	var tested float64 // the last offset that was tested
	for iteration := range most {
		if tested = m.offset(p); tested <= m.control.Number("tol") || len(m.free) == 0 {
			return outcome{p, iteration, m.offset(p), 0, "converged"}
		}
		if p.qr.Rank < len(m.free) {
			return outcome{p, iteration, m.offset(p), 1, "singular gradient"}
		}
		for step := p.qr.Coef(p.target); ; factor /= 2 {
			if !(factor >= least && factor > 0) {
				return outcome{p, iteration, m.offset(p), 2,
					fmt.Sprintf("step factor %.6g reduced below 'minFactor' of %.6g", factor, least)}
			}
			if next := m.at(m.moved(p.coef, step, factor)); next.deviance <= p.deviance {
				p, factor = next, min(2*factor, 1)
				break
			}
		}
		m.report(p)
	}
	return outcome{p, most, tested, 3, fmt.Sprintf("number of iterations exceeded maximum of %d", most)}
}

// damped is the method of Levenberg and Marquardt (1963), which copes with poor starts, with
// the parameters held within bounds.
func (m *curve) damped(p *point, lower, upper []float64) outcome {
	n, damping := len(p.coef), 1e-3
	for iteration := range 1000 {
		descent, system := p.gradient.Cross(linalg.Column(p.residuals)), p.gradient.Cross(p.gradient)
		for j, b := range p.coef {
			system.Set(j, j, system.At(j, j)*(1+damping)+1e-300)
			if b <= lower[j] && descent.Data[j] < 0 || b >= upper[j] && descent.Data[j] > 0 {
				system.Set(j, j, system.At(j, j)*1e30)
			}
		}
		scales := value.Map(system.Diagonal(), func(d float64) float64 { return 1 / math.Sqrt(d) })
		step, _ := fit.Solve(model.Correlations(system), descent.ScaledRows(scales))
		coef := fit.Fill(n, func(j int) float64 { return max(lower[j], min(p.coef[j]+step.Data[j]*scales[j], upper[j])) })
		var next linalg.Matrix
		if m.c.Quietly(func() { next, _ = m.evaluate(coef) }); m.misfit(coef, next.Data).deviance < p.deviance {
			p, damping = m.at(coef), damping/10
		} else if damping *= 10; damping > 1e10 {
			return outcome{p, iteration, m.offset(p), 0, "relative convergence (4)"}
		}
	}
	return outcome{p, 1000, m.offset(p), 3, "Convergence failure: iteration limit reached without convergence (10)"}
}
