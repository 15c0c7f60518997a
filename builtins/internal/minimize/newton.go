package minimize

import (
	"math"
	"slices"

	"mlr/runtime/rmath"
	"mlr/runtime/value"
)

// Newton is the line-search method of Dennis and Schnabel (1983). Without a Hessian it makes secant
// updates, and without a Gradient it takes differences.
type Newton struct {
	Problem
	Hessian                       func(h, x []float64)
	Typical                       []float64 // the size of each variable
	TypicalF                      float64
	Noise                         float64 // the relative error in F
	GradientTol, StepTol, MaxStep float64
	MaxIterations                 int
	Report                        func(r Result, moved, g []float64) // before each iteration

	central bool
}

func (m *Newton) size(x []float64, i int) float64 { return max(math.Abs(x[i]), m.Typical[i]) }

func (m *Newton) gradient(x []float64, f float64) []float64 {
	g, near := make([]float64, len(x)), slices.Clone(x)
	if m.Gradient != nil {
		m.Gradient(g, x)
		return g
	}
	for i := range x {
		h := rmath.Choose(m.central, math.Cbrt(m.Noise), math.Sqrt(m.Noise)) * m.size(x, i)
		near[i] = x[i] + h
		if above := m.F(near); m.central {
			near[i] = x[i] - h
			g[i] = (above - m.F(near)) / (2 * h)
		} else {
			g[i] = (above - f) / h
		}
		near[i] = x[i]
	}
	return g
}

// Minimise returns where the method stopped, and the gradient there.
func (m *Newton) Minimise(start []float64) (Result, []float64) {
	r := startAt(m.Problem, start)
	g, hessian := m.gradient(r.X, r.F), diagonalFactor(value.Map(m.Typical, func(size float64) float64 { return 1 / size }))
	var moved []float64
	for longSteps := 0; ; {
		if r.Status = m.stopping(r, moved, g, longSteps); r.Status != Converged {
			return r, g
		}
		m.Report(r, moved, g)
		if r.Iterations++; m.Hessian != nil {
			hessian = m.factorAt(r.X)
		}
		before := r.X
		length, ok := m.search(&r, g, descentByRows(hessian, g))
		if !ok && m.Gradient == nil && !m.central {
			m.central = true
			g = m.gradient(r.X, r.F)
			length, ok = m.search(&r, g, descentByRows(hessian, g))
		}
		if !ok {
			r.Status = Stalled
			return r, g
		}
		if longSteps++; length <= 0.99*m.MaxStep {
			longSteps = 0
		}
		next := m.gradient(r.X, r.F)
		moved = difference(r.X, before)
		if m.Hessian == nil {
			m.secantUpdate(hessian, moved, g, next, r.Iterations == 1)
		}
		g = next
	}
}

// stopping returns the reason to stop, or Converged if there is none.
func (m *Newton) stopping(r Result, moved, g []float64, longSteps int) Status {
	steepest, furthest := 0.0, 0.0
	for i := range g {
		steepest = max(steepest, math.Abs(g[i])*m.size(r.X, i)/max(math.Abs(r.F), m.TypicalF))
	}
	for i := range moved {
		furthest = max(furthest, math.Abs(moved[i])/m.size(r.X, i))
	}
	switch {
	case steepest <= m.GradientTol:
		return SmallGradient
	case moved != nil && furthest <= m.StepTol:
		return SmallStep
	case r.Iterations >= m.MaxIterations:
		return IterationLimit
	case longSteps >= 5:
		return Diverging
	}
	return Converged
}

// factorAt factorises the Hessian, adding to the diagonal until it is positive definite.
func (m *Newton) factorAt(x []float64) factor {
	n := len(x)
	hessian, r := value.Alloc[float64](n*n), newFactor(n)
	m.Hessian(hessian, x)
	for shift := 0.0; isFinite(shift); shift = max(4*shift, rootEpsilon*(1+norm(hessian))) {
		for j, column := range r {
			copy(column, hessian[j*n:][:j+1])
			column[j] += shift
		}
		if r.cholesky(0) {
			return r
		}
	}
	return diagonalFactor(slices.Repeat([]float64{1}, n))
}

// descent returns the Newton direction.
func descent(hessian factor, g []float64) []float64 {
	direction := slices.Clone(g)
	rmath.Scale(direction, -1)
	hessian.solveLower(direction)
	hessian.solveUpper(direction)
	return direction
}

// descentByRows is descent with the sums in the order of R's nlm, which prints their rounding.
func descentByRows(hessian factor, g []float64) []float64 {
	direction := slices.Clone(g)
	rmath.Scale(direction, -1)
	for j, column := range hessian {
		for i, cell := range column[:j] {
			direction[j] -= float64(cell * direction[i])
		}
		direction[j] /= column[j]
	}
	for i := range slices.Backward(direction) {
		sum := 0.0
		for j := i + 1; j < len(direction); j++ {
			sum += float64(hessian[j][i] * direction[j])
		}
		direction[i] = (direction[i] - sum) / hessian[i][i]
	}
	return direction
}

// search backtracks by quadratic and cubic interpolation (algorithm A6.3.1), and returns the scaled
// length of the step that it took.
func (m *Newton) search(r *Result, g, direction []float64) (float64, bool) {
	full, relative := 0.0, 0.0
	for i, d := range direction {
		full += float64(d / m.Typical[i] * (d / m.Typical[i]))
	}
	if full = math.Sqrt(full); full > m.MaxStep {
		rmath.Scale(direction, m.MaxStep/full)
		full = m.MaxStep
	}
	for i, d := range direction {
		relative = max(relative, math.Abs(d)/m.size(r.X, i))
	}
	x, slope := make([]float64, len(g)), dot(g, direction)
	var last probe
	for length := 1.0; length > 0; {
		step(x, r.X, length, direction)
		f := m.F(x)
		if f <= r.F+slope*1e-4*length {
			r.X, r.F = x, f
			return full * length, true
		}
		if !(length >= m.StepTol/relative) {
			break
		}
		if f >= math.MaxFloat64 {
			length, last = length*0.1, probe{}
			continue
		}
		next := -length * slope / ((f - r.F - slope) * 2) // the parabola of a whole step, as R takes it
		if last.at > 0 {
			u, v, perGap := f-r.F-length*slope, last.f-r.F-last.at*slope, 1/(length-last.at)
			now, before := length*length, last.at*last.at
			a, b := 3*perGap*(u/now-v/before), perGap*(v*length/before-u*last.at/now)
			discriminant := float64(b*b) - float64(a*slope)
			root := math.Sqrt(discriminant)
			next = min((-b+rmath.Choose((a < 0) == (discriminant > b*b), -root, root))/a, length/2)
		}
		last, length = probe{at: length, f: f}, rmath.Choose(next > length*0.1, next, length*0.1)
	}
	return 0, false
}

// secantUpdate applies the BFGS formula to the factor (algorithm A9.4.2), after scaling it if this is
// the first iteration. Without enough curvature it does nothing.
func (m *Newton) secantUpdate(hessian factor, moved, g, next []float64, first bool) {
	change := difference(next, g)
	observed := dot(moved, change)
	if !(observed >= rootEpsilon*norm(moved)*norm(change) && observed > 0) {
		return
	}
	image := hessian.times(moved)
	expected := dot(image, image)
	ratio := math.Sqrt(observed / expected)
	if first {
		for _, column := range hessian {
			rmath.Scale(column, ratio)
		}
		rmath.Scale(image, ratio)
		ratio = 1
	}
	predicted, noise := hessian.lowerTimes(image), rmath.Choose(m.Gradient == nil, math.Sqrt(m.Noise), m.Noise)
	for i := range change {
		if math.Abs(change[i]-predicted[i]) >= noise*max(math.Abs(g[i]), math.Abs(next[i])) {
			hessian.secant(image, change, predicted, ratio, observed)
			break
		}
	}
}

// DifferenceHessian returns the Hessian at a result from forward differences of values (algorithm A5.6.2).
func (m *Newton) DifferenceHessian(r Result) []float64 {
	n := len(r.X)
	hessian, steps, values := value.Alloc[float64](n*n), make([]float64, n), make([]float64, n)
	at := func(axes ...int) float64 {
		x := slices.Clone(r.X)
		for _, i := range axes {
			x[i] += steps[i]
		}
		return m.F(x)
	}
	for i, x := range r.X {
		steps[i] = x + max(x, m.Typical[i])*math.Cbrt(m.Noise) - x
		values[i] = at(i)
	}
	for i := range n {
		for j := i; j < n; j++ {
			hessian[i*n+j] = ((r.F - values[i]) + (at(i, j) - values[j])) / (steps[i] * steps[j])
			hessian[j*n+i] = hessian[i*n+j]
		}
	}
	return hessian
}
