package minimize

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"
)

// Box is a lower and an upper bound, perhaps infinite, for each variable.
type Box struct{ Lower, Upper []float64 }

func (b Box) clamp(i int, x float64) float64 { return min(max(x, b.Lower[i]), b.Upper[i]) }

// reach returns the multiple of d that takes variable i from x to a bound.
func (b Box) reach(i int, x, d float64) float64 {
	if d == 0 {
		return math.Inf(1)
	}
	return max(0, (either(d < 0, b.Lower[i], b.Upper[i])-x)/d)
}

func (b Box) longestStep(x, direction []float64, limit float64) float64 {
	for i, d := range direction {
		limit = min(limit, b.reach(i, x[i], d))
	}
	return limit
}

func (b Box) projectedGradient(x, g []float64) float64 {
	largest := 0.0
	for i, gi := range g {
		largest = max(largest, min(math.Abs(gi), math.Abs(x[i]-either(gi > 0, b.Lower[i], b.Upper[i]))))
	}
	return largest
}

// finiteBounds counts the bounds that are in force.
func (b Box) finiteBounds() (count int) {
	for _, bound := range slices.Concat(b.Lower, b.Upper) {
		if isFinite(bound) {
			count++
		}
	}
	return count
}

// Bounded is the limited-memory method L-BFGS-B of Byrd, Lu, Nocedal and Zhu (1995). It keeps the
// given number of updates, and stops when the value falls by less than the fraction RelTol or the
// projected gradient is within gradientTol.
func Bounded(p Problem, start []float64, box Box, updates int, gradientTol float64, s Settings) Result {
	x, g := slices.Clone(start), make([]float64, len(start))
	for i := range x {
		x[i] = box.clamp(i, x[i])
	}
	r, model := startAt(p, x), curvature{theta: 1}
	if r.Status == BadStart {
		return r
	}
	p.Gradient(g, x)
	for r.Gradients = 1; r.Status == Converged; {
		if box.projectedGradient(r.X, g) <= gradientTol {
			r.Status = SmallGradient
			break
		}
		target, free := model.cauchyPoint(r.X, g, box)
		model.minimiseFree(target, free, r.X, g, box)
		before, oldGradient := r, slices.Clone(g)
		if !r.searchTowards(p, target, g, box) {
			r.X, r.F, g = before.X, before.F, oldGradient
			if math.Abs(dot(g, difference(target, r.X))) <= s.RelTol*max(math.Abs(r.F), 1) {
				break // there was nothing to gain
			}
			if len(model.steps) == 0 {
				r.Status = Stalled
			}
			model = curvature{theta: 1}
			continue
		}
		if r.Iterations++; r.Iterations%s.Report == 0 {
			s.trace("iter %4d value %f\n", r.Iterations, r.F)
		}
		if r.Iterations > s.MaxIterations {
			r.Status = IterationLimit
		} else if box.projectedGradient(r.X, g) > gradientTol && before.F-r.F <= s.RelTol*max(math.Abs(before.F), math.Abs(r.F), 1) {
			break
		}
		if moved, change := difference(r.X, before.X), difference(g, oldGradient); dot(moved, change) > -epsilon*dot(moved, oldGradient) {
			model.remember(moved, change, updates)
		}
	}
	s.traceEnd(r, r.Iterations)
	return r
}

// searchTowards moves r along the line through target, and leaves the gradient there in g.
func (r *Result) searchTowards(p Problem, target, g []float64, box Box) bool {
	origin, direction, bounds := r.X, difference(target, r.X), box.finiteBounds()
	first, longest := 1.0, box.longestStep(origin, direction, 1e10)
	if r.Iterations == 0 && bounds > 0 {
		longest = 1
	}
	if r.Iterations == 0 && bounds < 2*len(g) {
		first = min(1/norm(direction), longest)
	}
	r.X = make([]float64, len(g))
	return wolfeSearch(probe{0, r.F, dot(g, direction)}, first, longest, func(length float64) probe {
		for i, d := range direction {
			r.X[i] = either(length == 1, target[i], box.clamp(i, origin[i]+float64(length*d)))
		}
		r.Evaluations++
		if r.F = p.F(r.X); isFinite(r.F) {
			p.Gradient(g, r.X)
			r.Gradients++
		}
		return probe{length, r.F, dot(g, direction)}
	})
}

// curvature is the limited-memory Hessian, unrolled (Nocedal and Wright 2006, procedure 7.6): theta
// times the identity, less the outer products of the even columns, plus those of the odd ones.
type curvature struct {
	theta          float64
	steps, changes [][]float64
	columns        [][]float64
}

func columnSign(k int) float64 { return float64(k%2*2 - 1) }

func (m *curvature) times(v []float64) []float64 {
	out := slices.Clone(v)
	scale(out, m.theta)
	for k, column := range m.columns {
		step(out, out, columnSign(k)*dot(column, v), column)
	}
	return out
}

func (m *curvature) remember(moved, change []float64, limit int) {
	forget := max(0, len(m.steps)+1-limit)
	m.steps, m.changes = append(m.steps[forget:], moved), append(m.changes[forget:], change)
	m.theta, m.columns = dot(change, change)/dot(moved, change), nil
	for i, s := range m.steps {
		removed, added := m.times(s), slices.Clone(m.changes[i])
		size := dot(s, removed)
		if !(size > 0) {
			*m = curvature{theta: 1}
			return
		}
		scale(removed, 1/math.Sqrt(size))
		scale(added, 1/math.Sqrt(dot(s, added)))
		m.columns = append(m.columns, removed, added)
	}
}

// cauchyPoint returns the first minimum of the model along the projected steepest descent, and
// which variables have not reached a bound there.
func (m *curvature) cauchyPoint(x, g []float64, box Box) (point []float64, free []bool) {
	point, free = slices.Clone(x), make([]bool, len(x))
	direction, arrival, breaks := make([]float64, len(x)), make([]float64, len(x)), []int(nil)
	for i := range x {
		arrival[i] = box.reach(i, x[i], -g[i])
		if free[i] = arrival[i] > 0 && (g[i] != 0 || x[i] > box.Lower[i] && x[i] < box.Upper[i]); free[i] {
			direction[i] = -g[i]
		}
		if free[i] && isFinite(arrival[i]) {
			breaks = append(breaks, i)
		}
	}
	slices.SortStableFunc(breaks, func(i, j int) int { return cmp.Compare(arrival[i], arrival[j]) })
	along := make([]float64, len(m.columns)) // each column's product with the direction
	fixed := make([]float64, len(m.columns)) // and with the moves of the variables that have arrived
	for k, column := range m.columns {
		along[k] = dot(column, direction)
	}
	for time, square := 0.0, dot(direction, direction); ; breaks = breaks[1:] {
		slope, bend := -square, m.theta*square
		for k := range along {
			slope, bend = slope+columnSign(k)*along[k]*fixed[k], bend+columnSign(k)*along[k]*along[k]
		}
		if best := -slope / bend; best > time && bend > 0 {
			time = best
		}
		if len(breaks) == 0 || time < arrival[breaks[0]] {
			step(point, point, time, direction)
			return point, free
		}
		i := breaks[0]
		point[i] = either(g[i] > 0, box.Lower[i], box.Upper[i])
		time, direction[i], free[i] = arrival[i], 0, false
		square = dot(direction, direction)
		for k, column := range m.columns {
			along[k], fixed[k] = along[k]+column[i]*g[i], fixed[k]+column[i]*(point[i]-x[i])
		}
	}
}

// minimiseFree moves the free variables of point towards the model's minimum, as far as the box
// allows. The reduced Hessian is inverted by the Sherman-Morrison-Woodbury formula.
func (m *curvature) minimiseFree(point []float64, free []bool, x, g []float64, box Box) {
	size := len(m.columns)
	if size == 0 {
		return
	}
	masked := func(v []float64) []float64 {
		out := slices.Clone(v)
		for i := range out {
			out[i] = either(free[i], v[i], 0)
		}
		return out
	}
	direction := m.times(difference(point, x))
	step(direction, direction, 1, g)
	direction = masked(direction)
	inner, weights := mat.NewDense(size, size, nil), mat.NewVecDense(size, nil)
	for k, column := range m.columns {
		reduced := masked(column)
		weights.SetVec(k, dot(reduced, direction))
		for j, other := range m.columns {
			inner.Set(k, j, dot(reduced, other)+either(j == k, columnSign(k)*m.theta, 0))
		}
	}
	_ = weights.SolveVec(inner, weights) // a poor direction fails the line search, which resets the model
	for k, column := range m.columns {
		step(direction, direction, -weights.AtVec(k), masked(column))
	}
	scale(direction, -1/m.theta)
	length := box.longestStep(point, direction, 1)
	for i, d := range direction {
		point[i] = either(box.reach(i, point[i], d) <= length, either(d < 0, box.Lower[i], box.Upper[i]), point[i]+length*d)
	}
}

// Differences returns a gradient of f by central differences that stay in the box, and avoid a side
// where f is not finite.
func (b Box) Differences(f func([]float64) float64) func(g, x []float64) {
	return func(g, x []float64) {
		near := slices.Clone(x)
		side := func(i int, h float64) (at, value float64) {
			near[i] = b.clamp(i, x[i]+h)
			if at, value = near[i], f(near); !isFinite(value) {
				at, value = x[i], f(x)
			}
			near[i] = x[i]
			return at, value
		}
		for i := range x {
			h := 6e-6 * max(math.Abs(x[i]), 0.01)
			right, above := side(i, h)
			left, below := side(i, -h)
			g[i] = either(right > left, (above-below)/(right-left), 0)
		}
	}
}

// IsStationary reports whether the projected gradient at a result is negligible beside its value.
func (b Box) IsStationary(p Problem, r Result) bool {
	g := make([]float64, len(r.X))
	p.Gradient(g, r.X)
	return b.projectedGradient(r.X, g) <= 1e-4*max(1, math.Abs(r.F))
}
