package fit

import (
	"math"
	"slices"

	"mlr/builtins/internal/linalg"
	"mlr/runtime/heap"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
)

// Family is what IRLS needs to know about a distribution.
type Family struct {
	Link     Link
	Variance Variance
	CallsR   bool // some function is the user's, so it must get whole vectors, on one core
}

// Control says when IRLS stops, and how it reports.
type Control struct {
	Epsilon float64
	MaxIter int
	Warner  value.Warner
	Poll    func()                                // called after each iteration
	Trace   func(iteration int, deviance float64) // the same, unless nil
}

// GLM is a generalised linear model to be fitted.
type GLM struct {
	Family
	Control
	X          linalg.Matrix
	Y, Weights []float64
	Offset     []float64 // or nil
	Eta        []float64 // where to start, if there is no Start
	Start      []float64 // coefficients, or nil
}

// GLMFit is the result of IRLS. The weights are those of the last iteration's regression.
type GLMFit struct {
	Coef, LastStep      []float64 // 0 for an aliased column
	Eta, Mu             []float64
	RootWeights         []float64
	Working             []float64 // the response of the last regression, times RootWeights
	Used                []int     // the rows of that regression, or nil if it had all
	Deviance            float64
	Iterations          int
	Converged, Boundary bool

	model   *GLM
	qr      *QR
	effects []float64
	scaled  linalg.Matrix
}

// manyRows is the size from which a fit is first tried in haste, with only its last regression decomposed.
const manyRows = 400

// Fit runs iteratively reweighted least squares (Nelder and Wedderburn 1972), halving a step that
// leaves the valid region.
func (g *GLM) Fit() *GLMFit {
	if g.X.Rows >= manyRows && g.X.Rows > 4*g.X.Cols && g.Trace == nil {
		if f := g.iterate(true); f != nil {
			return f
		}
	}
	return g.iterate(false)
}

// iterate in haste takes steps from the normal equations, and gives up at one that does not descend.
// From there rounding can decide the course of a fit, and only the decomposition rounds as R does.
func (g *GLM) iterate(isHasty bool) *GLMFit {
	n := len(g.Y)
	f := &GLMFit{model: g, Eta: make([]float64, n), Mu: make([]float64, n), RootWeights: make([]float64, n), Working: make([]float64, n)}
	previous := g.Start
	if copy(f.Eta, g.Eta); g.Eta == nil || g.X.Cols == 0 {
		f.Coef = append([]float64{}, g.Start...)
	}
	if valid := f.evaluate(); !valid && g.X.Cols == 0 && !g.Link.Valid(f.Eta) {
		panic(value.Errorf("invalid linear predictor values in empty model"))
	} else if !valid && g.X.Cols == 0 {
		panic(value.Errorf("invalid fitted means in empty model"))
	} else if !valid {
		panic(value.Errorf("cannot find valid starting values: please specify some"))
	}
	if g.X.Cols == 0 {
		f.reweight()
		f.Converged, f.Boundary = true, true
	}
	for !f.Converged && f.Iterations < g.MaxIter {
		f.Iterations++
		before := f.Deviance
		if !f.regress(isHasty) {
			break
		}
		valid := f.evaluate()
		if isHasty && (!valid || previous != nil && !(f.Deviance < before+g.Epsilon*(0.1+math.Abs(before)))) {
			return nil
		}
		if g.Poll(); g.Trace != nil {
			g.Trace(f.Iterations, f.Deviance)
		}
		if f.Boundary = !valid || !value.IsFinite(f.Deviance); f.Boundary {
			f.retreat(previous, valid)
		}
		f.Converged = math.Abs(f.Deviance-before)/(0.1+math.Abs(f.Deviance)) < g.Epsilon
		if f.LastStep = slices.Clone(f.Coef); previous != nil {
			rmath.Axpy(-1, previous, f.LastStep)
		}
		previous = f.Coef
	}
	return f
}

// byBlock calls work on parts of the rows, or on all at once if the family calls R.
func (g *GLM) byBlock(work func(block, from, to int)) {
	if g.CallsR {
		work(0, 0, len(g.Y))
		return
	}
	eachBlock(len(g.Y), g.X.Cols+8, work)
}

// evaluate updates the means and the deviance, and reports whether the means are valid.
func (f *GLMFit) evaluate() bool {
	g := f.model
	sums := make([]float64, blockCount(len(g.Y))+1)
	invalid := make([]bool, len(sums))
	g.byBlock(func(block, from, to int) {
		eta, mu := f.Eta[from:to], f.Mu[from:to]
		if f.Coef != nil {
			linalg.CombineColumns(eta, g.X.Data[min(from, len(g.X.Data)):], g.X.Rows, f.Coef)
			if g.Offset != nil {
				rmath.Axpy(1, g.Offset[from:to], eta)
			}
		}
		g.Link.Inverse(mu, eta)
		invalid[block] = !g.Link.Valid(eta) || !g.Variance.Valid(mu)
		parts := heap.Borrow(to - from)
		defer heap.Return(parts)
		g.Variance.Deviance(*parts, g.Y[from:to], mu, g.Weights[from:to])
		sums[block] = rmath.Sum(*parts)
	})
	f.Deviance = rmath.Sum(sums)
	return !slices.Contains(invalid, true)
}

// reweight works out the weights and response of the next regression.
func (f *GLMFit) reweight() {
	g := f.model
	idle := make([]bool, blockCount(len(g.Y))+1)
	g.byBlock(func(block, from, to int) {
		root, z, borrowed := f.RootWeights[from:to], f.Working[from:to], heap.Borrow(to-from)
		defer heap.Return(borrowed)
		eta, mu, prior, slope := f.Eta[from:to], f.Mu[from:to], g.Weights[from:to], *borrowed
		g.Link.Slope(slope, eta)
		g.Variance.Of(z, mu)
		rmath.Mul.To(root, slope, slope)
		rmath.Mul.To(root, prior, root)
		rmath.Div.To(root, root, z)
		rmath.SqrtTo(root, root)
		rmath.Sub.To(z, g.Y[from:to], mu)
		rmath.Div.To(z, z, slope)
		if g.Offset != nil {
			rmath.Sub.To(slope, eta, g.Offset[from:to])
			eta = slope
		}
		rmath.Add.To(z, eta, z)
		rmath.Mul.To(z, z, root)
		for i, r := range root {
			if !(r > 0) && (r == 0 || prior[i] == 0) {
				root[i], z[i], idle[block] = 0, 0, true
			}
		}
	})
	if f.Used = nil; slices.Contains(idle, true) {
		f.Used = Where(len(g.Y), func(i int) bool { return f.RootWeights[i] != 0 })
	}
}

// regress takes one step, and reports whether it could.
func (f *GLMFit) regress(isHasty bool) bool {
	g := f.model
	f.reweight()
	if !AllFinite(f.Working) {
		panic(value.Errorf("NA/NaN/Inf in 'x'").
			WithHint("the fit reached means at which the variance is zero or undefined; try other starting values"))
	}
	if f.Used != nil && len(f.Used) == 0 {
		g.Warner.Warn("no observations informative at iteration %d", f.Iterations)
		return false
	}
	f.qr = nil
	var coef []float64
	if isHasty {
		coef = solveNormal(g.X, f.RootWeights, f.Working)
	}
	if coef == nil {
		q, effects := f.Decomposition()
		coef = q.Unpivot(q.BackSolve(effects), 0)
	}
	if !AllFinite(coef) {
		g.Warner.Warn("non-finite coefficients at iteration %d", f.Iterations)
		return false
	}
	f.Coef = coef
	return true
}

// Decomposition returns the QR of the last regression, and its effects.
func (f *GLMFit) Decomposition() (*QR, []float64) {
	if f.qr != nil {
		return f.qr, f.effects
	}
	x, z := f.model.X, f.Working
	if f.scaled.Data == nil {
		f.scaled = linalg.New(x.Rows, x.Cols)
	}
	rmath.Each(x.Cols, x.Rows, func(j int) { rmath.Mul.To(f.scaled.Col(j), x.Col(j), f.RootWeights) })
	if x = f.scaled; f.Used != nil {
		x, z = x.TakeRows(f.Used), Take(z, f.Used)
	}
	f.qr = Decompose(x, min(Tolerance, f.model.Epsilon/1000))
	f.effects = f.qr.Qty(z)
	return f.qr, f.effects
}

// Rank returns the number of coefficients that are not aliased.
func (f *GLMFit) Rank() int {
	if f.qr == nil { // only a tall matrix of full rank is solved without a QR
		return f.model.X.Cols
	}
	return f.qr.Rank
}

func (f *GLMFit) retreat(previous []float64, valid bool) {
	if previous == nil {
		panic(value.Errorf("no valid set of coefficients has been found: please supply starting values"))
	}
	halveWhile := func(loop int, warning string, bad func() bool) {
		if bad() {
			f.model.Warner.Warn(warning)
		}
		for tries := 0; bad(); tries++ {
			if tries >= f.model.MaxIter {
				panic(value.Errorf("inner loop %d; cannot correct step size", loop))
			}
			f.Coef = Fill(len(previous), func(j int) float64 { return (f.Coef[j] + previous[j]) / 2 })
			valid = f.evaluate()
		}
	}
	halveWhile(1, "step size truncated due to divergence", func() bool { return !value.IsFinite(f.Deviance) })
	halveWhile(2, "step size truncated: out of bounds", func() bool { return !valid })
}
