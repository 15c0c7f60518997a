package minimize

import (
	"cmp"
	"math"
	"slices"

	"mlr/runtime/rmath"
)

// curvature is the limited-memory Hessian in the compact form of Byrd, Nocedal and Schnabel (1994):
// theta I - W M W', where W holds the changes in the gradient, Y, and theta times the steps, S.
// Equation numbers are those of Byrd, Lu, Nocedal and Zhu (1995).
type curvature struct {
	theta  float64
	pairs  []correction
	middle factor // of theta S'S + L D^-1 L', where D is the diagonal of S'Y and L lies below it
	// R keeps the products for the free variables up to date only while there are some. If it misses
	// a pair it cannot factorise them, and starts afresh.
	isStale bool
}

type correction struct {
	s, y   []float64
	ss, sy []float64 // the products of s with each earlier pair, and lastly with its own
}

func (m *curvature) forget() { *m = curvature{theta: 1} }

// remember adds a step s and its change y, given s's and s'y, and keeps at most limit pairs.
func (m *curvature) remember(s, y []float64, ss, sy float64, limit int) {
	if len(m.pairs) >= limit {
		m.pairs = m.pairs[1:]
		for i := range m.pairs {
			m.pairs[i].ss, m.pairs[i].sy = m.pairs[i].ss[1:], m.pairs[i].sy[1:]
		}
	}
	next := correction{s: s, y: y}
	for _, pair := range m.pairs {
		next.ss, next.sy = append(next.ss, rmath.Dot(s, pair.s)), append(next.sy, rmath.Dot(s, pair.y))
	}
	next.ss, next.sy = append(next.ss, ss), append(next.sy, sy)
	m.pairs, m.theta = append(m.pairs, next), rmath.Dot(y, y)/sy
	m.middle = newFactor(len(m.pairs))
	for j, later := range m.pairs {
		for i, earlier := range m.pairs[:j+1] {
			sum := 0.0
			for k := range i {
				sum += earlier.sy[k] * later.sy[k] / m.diagonal(k)
			}
			m.middle[j][i] = sum + float64(m.theta*later.ss[i])
		}
	}
	if !m.middle.cholesky(0) {
		m.forget()
	}
}

func (m *curvature) diagonal(k int) float64 { return m.pairs[k].sy[k] }

// project returns W'v.
func (m *curvature) project(v []float64) []float64 {
	out := make([]float64, 2*len(m.pairs))
	for k, pair := range m.pairs {
		out[k], out[len(m.pairs)+k] = dot(pair.y, v), m.theta*dot(pair.s, v)
	}
	return out
}

// row returns row i of W.
func (m *curvature) row(i int) []float64 {
	out := make([]float64, 2*len(m.pairs))
	for k, pair := range m.pairs {
		out[k], out[len(m.pairs)+k] = pair.y[i], m.theta*pair.s[i]
	}
	return out
}

// timesMiddle returns Mv, by solving with the block triangular factors of M's inverse.
func (m *curvature) timesMiddle(v []float64) []float64 {
	out := slices.Clone(v)
	first, second := out[:len(m.pairs)], out[len(m.pairs):]
	for i, pair := range m.pairs {
		sum := 0.0
		for k := range i {
			sum += pair.sy[k] * v[k] / m.diagonal(k)
		}
		second[i] += sum
	}
	m.middle.solveLower(second)
	m.middle.solveUpper(second)
	for i := range first {
		sum, root := 0.0, math.Sqrt(m.diagonal(i))
		for k := i + 1; k < len(first); k++ {
			sum += m.pairs[k].sy[i] * second[k] / m.diagonal(i)
		}
		first[i] = sum - v[i]/root/root
	}
	return out
}

// A corner is a point on the projected path of steepest descent.
type corner struct {
	point []float64
	free  []bool    // the variables that have not reached a bound
	moved []float64 // W' times the way there
}

// descentPath returns the direction of steepest descent, the time at which each variable reaches a
// bound, and those that do, in order.
func (b Box) descentPath(x, g []float64, free []bool) (direction, arrival []float64, breaks []int) {
	direction, arrival = make([]float64, len(x)), make([]float64, len(x))
	for i := range x {
		arrival[i] = b.reach(i, x[i], -g[i])
		if free[i] = arrival[i] > 0 && (g[i] != 0 || x[i] > b.Lower[i] && x[i] < b.Upper[i]); free[i] {
			direction[i] = -g[i]
		}
		if free[i] && isFinite(arrival[i]) {
			breaks = append(breaks, i)
		}
	}
	slices.SortStableFunc(breaks, func(i, j int) int { return cmp.Compare(arrival[i], arrival[j]) })
	return direction, arrival, breaks
}

// cauchyPoint returns the first minimum of the model along the projected steepest descent
// (algorithm CP).
func (m *curvature) cauchyPoint(x, g []float64, box Box) corner {
	c := corner{slices.Clone(x), make([]bool, len(x)), make([]float64, 2*len(m.pairs))}
	direction, arrival, breaks := box.descentPath(x, g, c.free)
	along, slope := m.project(direction), -dot(direction, direction)
	bend := float64(-m.theta*slope) - rmath.Dot(m.timesMiddle(along), along)
	var time, reached float64
	for _, i := range breaks {
		interval, d := arrival[i]-reached, direction[i]
		if -slope/bend < interval {
			break
		}
		time, reached = time+interval, arrival[i]
		c.point[i], c.free[i], direction[i] = rmath.Choose(d < 0, box.Lower[i], box.Upper[i]), false, 0
		rmath.Axpy(interval, along, c.moved)
		w := m.row(i)
		weighted, square := m.timesMiddle(w), float64(d*d)
		slope += float64(interval*bend) + square - float64(m.theta*d*(c.point[i]-x[i]))
		slope += float64(d * rmath.Dot(c.moved, weighted))
		bend -= float64(m.theta * square)
		bend += float64(2*d*rmath.Dot(along, weighted)) - float64(square*rmath.Dot(w, weighted))
		rmath.Axpy(-d, w, along)
	}
	if rest := -slope / bend; rest > 0 && isFinite(rest) && norm(direction) > 0 {
		time += rest
		rmath.Axpy(rest, along, c.moved)
	}
	rmath.Axpy(time, direction, c.point)
	return c
}

func masked(v []float64, mask []bool, keep bool) []float64 {
	out := slices.Clone(v)
	for i := range out {
		out[i] = rmath.Choose(mask[i] == keep, v[i], 0)
	}
	return out
}

// reducedFactor factorises the indefinite matrix that the Sherman-Morrison-Woodbury formula leaves to
// be inverted, as R'ER, where E negates the first half (Zhu, Byrd, Lu and Nocedal 1997).
func (m *curvature) reducedFactor(free []bool) (factor, bool) {
	n := len(m.pairs)
	k := newFactor(2 * n)
	for j, pair := range m.pairs {
		freeY, freeS, boundS := pair.y, pair.s, []float64(nil)
		if slices.Contains(free, false) {
			freeY, freeS, boundS = masked(pair.y, free, true), masked(pair.s, free, true), masked(pair.s, free, false)
		}
		for i, other := range m.pairs {
			if i <= j {
				k[j][i], k[n+j][n+i] = dot(freeY, other.y)/m.theta, dot(boundS, other.s)*m.theta
			}
			if i < j {
				k[n+j][i] = -dot(boundS, other.y)
			} else {
				k[n+j][i] = dot(freeS, other.y)
			}
		}
		k[j][j] += m.diagonal(j)
	}
	if !k[:n].cholesky(0) {
		return nil, false
	}
	for j := n; j < 2*n; j++ {
		k.solveLower(k[j][:n])
		for i := n; i <= j; i++ {
			k[j][i] += rmath.Dot(k[i][:n], k[j])
		}
	}
	return k, k.cholesky(n)
}

// minimiseFree moves the free variables of a corner towards the model's minimum, as far as the box
// allows (section 5.1). It reports whether the model was fit for that.
func (m *curvature) minimiseFree(c corner, x, g []float64, box Box) bool {
	n := len(m.pairs)
	if n == 0 || !slices.Contains(c.free, true) {
		m.isStale = n > 0
		return true
	}
	k, ok := m.reducedFactor(c.free)
	if !ok || m.isStale {
		return false
	}
	direction, weights := make([]float64, len(x)), m.timesMiddle(c.moved)
	for i := range direction {
		direction[i] = float64(-m.theta*(c.point[i]-x[i])) - g[i]
		for j, pair := range m.pairs {
			direction[i] += float64(pair.y[i]*weights[j]) + float64(pair.s[i]*(m.theta*weights[n+j]))
		}
	}
	weights = m.project(masked(direction, c.free, true))
	k.solveLower(weights)
	rmath.Scale(weights[:n], -1)
	k.solveUpper(weights)
	for i := range direction {
		for j, pair := range m.pairs {
			direction[i] += pair.y[i]*weights[j]/m.theta + float64(pair.s[i]*weights[n+j])
		}
		direction[i] = rmath.Choose(c.free[i], direction[i]/m.theta, 0)
	}
	box.advance(c.point, direction)
	return true
}
