package linalg

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/lapack/gonum"

	"mlr/runtime/rmath"
)

// The method of multiple relatively robust representations (Dhillon, Parlett and Vömel 2006).

// A representation is a tridiagonal matrix, less shift times the identity, as L D L'.
type representation struct {
	d, l  []float64
	shift float64
}

type eigenpair struct {
	estimate
	vector []float64
}

// A spectrum is the work on one unreduced block. Each estimate is of an eigenvalue of the latest
// representation that was made for it.
type spectrum struct {
	pairs  []eigenpair
	gaps   []float64 // between each eigenvalue and the next
	spread float64
}

// leastGap is the relative distance below which eigenvalues form a cluster.
const leastGap = 1e-3

// eigenpairs solves an unreduced block of a matrix of the given order, smallest eigenvalue first.
func (t part) eigenpairs(order int) ([]eigenpair, bool) {
	n := len(t.diagonal)
	if n == 1 {
		return []eigenpair{{estimate{t.diagonal[0], 0}, []float64{1}}}, true
	}
	r, ok := t.root(order)
	if !ok {
		return nil, false
	}
	r.perturb()
	values, ok := r.eigenvalues()
	s := spectrum{make([]eigenpair, n), make([]float64, n), t.highest - t.lowest}
	for k, x := range values {
		s.pairs[k].estimate = estimate{x, s.accuracy() * math.Abs(x)}
	}
	s.measureGaps(0, n)
	s.gaps[n-1] = max(0, t.highest-r.shift-s.pairs[n-1].high())
	return s.pairs, ok && s.resolve(r, 0, n, 0)
}

func (s spectrum) accuracy() float64 { return 4 * math.Log(float64(len(s.pairs))) * epsilon }

func (s spectrum) measureGaps(from, to int) {
	for k := from; k < to-1; k++ {
		s.gaps[k] = max(0, s.pairs[k+1].low()-s.pairs[k].high())
	}
}

// resolve finds the vectors of the eigenvalues that stand alone in r, and gives each cluster a
// representation of its own.
func (s spectrum) resolve(r representation, from, to, depth int) bool {
	for k := from; k < to; k++ {
		if k < to-1 && s.gaps[k] < leastGap*math.Abs(s.pairs[k].value) {
			continue
		}
		if k == from {
			s.pairs[k] = s.eigenpair(r, k)
		} else if child, ok := s.zoom(r, from, k+1); !ok || depth > len(s.pairs) || !s.resolve(child, from, k+1, depth+1) {
			return false
		}
		from = k + 1
	}
	return true
}

// zoom shifts r to one end of a cluster, and finds the cluster's eigenvalues again from there.
func (s spectrum) zoom(r representation, from, to int) (representation, bool) {
	first, last := &s.pairs[from].estimate, &s.pairs[to-1].estimate
	*first = first.bisect(from, r.countBelow, 2*epsilon*s.gaps[from], 2*epsilon)
	*last = last.bisect(to-1, r.countBelow, 2*epsilon*s.gaps[to-1], 2*epsilon)
	low, high := min(first.value, last.value)-first.slack, max(first.value, last.value)+last.slack
	for _, shift := range [...]float64{low - 4*epsilon*math.Abs(low), high + 4*epsilon*math.Abs(high)} {
		child := r.shifted(shift)
		if slices.ContainsFunc(child.d, func(d float64) bool { return !(math.Abs(d) <= 8*s.spread && math.Abs(d) > leastPivot) }) {
			continue
		}
		for k := from; k < to; k++ {
			e := s.pairs[k].estimate
			e = estimate{e.value - shift, e.slack + (3*epsilon*math.Abs(e.value) + 4*epsilon*math.Abs(e.value-shift))}
			s.pairs[k].estimate = e.bisect(k, child.countBelow, 0x1p-26*min(s.gaps[max(k-1, 0)], s.gaps[k]), 5e-3*0x1p-26)
		}
		s.measureGaps(from, to)
		return child, true
	}
	return r, false
}

// root shifts the matrix to just outside the more crowded end of its spectrum, where it is definite.
func (t part) root(order int) (representation, bool) {
	n := len(t.diagonal)
	low, _ := t.bracket(0)
	_, high := t.bracket(n - 1)
	low, high = max(t.lowest, low-100*epsilon*math.Abs(low)), min(t.highest, high+100*epsilon*math.Abs(high))
	width := high - low
	r, sign := representation{make([]float64, n), make([]float64, n-1), low}, 1.0
	if t.countUpTo(low+width/4)-1 < n-t.countUpTo(high-width/4) {
		r.shift, sign = high, -1
	}
	retreat := max(width*epsilon*float64(order), 2*epsilon*math.Abs(r.shift))
	for range 5 {
		r.d[0] = t.diagonal[0] - r.shift
		for i, e := range t.off {
			r.l[i] = e * (1 / r.d[i])
			r.d[i+1] = (t.diagonal[i+1] - r.shift) - float64(r.l[i]*e)
		}
		if !slices.ContainsFunc(r.d, func(d float64) bool { return !(sign*d >= 0 && sign*d <= 64*width) }) {
			return r, true
		}
		r.shift, retreat = r.shift-sign*retreat, 2*retreat
	}
	return r, false
}

// perturb changes the last places of each entry, which parts eigenvalues that agree to all of them.
// The changes are fixed draws from Fishman's (1990) multiplicative generator modulo 2^48.
func (r representation) perturb() {
	state := uint64(1<<36 | 1<<24 | 1<<12 | 1)
	for i := range len(r.d) + len(r.l) {
		state = state * 33952834046453 & (1<<48 - 1)
		change := (2*float64(state)*0x1p-48 - 1) * 8 * epsilon
		switch last := len(r.d) - 1; {
		case i < last:
			r.d[i] *= 1 + change
		case i == last:
			r.d[i] *= 1 + change/2
		default:
			r.l[i-len(r.d)] *= 1 + change
		}
	}
}

// eigenvalues returns those of the representation, smallest first, by dqds.
func (r representation) eigenvalues() ([]float64, bool) {
	n := len(r.d)
	qd := make([]float64, 4*n)
	for i, d := range r.d {
		if qd[2*i] = math.Abs(d); i < n-1 {
			qd[2*i+1] = r.l[i] * r.l[i] * qd[2*i]
		}
	}
	ok := true
	if n == 2 && qd[1] > 1e4*epsilon*epsilon*min(qd[0], qd[2]) {
		qd[0], qd[1] = coupledPair(max(qd[0], qd[2]), qd[1], min(qd[0], qd[2]))
	} else {
		ok = gonum.Implementation{}.Dlasq2(n, qd) == 0
	}
	if r.d[0] > 0 {
		slices.Reverse(qd[:n])
		return qd[:n], ok
	}
	for i := range n {
		qd[i] = -qd[i]
	}
	return qd[:n], ok
}

// coupledPair returns the eigenvalues of a qd array of order 2, by the formula of gonum's Dlasq2. It adds the two
// small terms first, which gives R's last bit, and so R's signs for a matrix of equal correlations.
func coupledPair(large, e, small float64) (first, second float64) {
	t := (large - small + e) / 2
	s := small * (e / t)
	first = large + (float64(small*(e/rmath.Choose(s <= t, t*(1+math.Sqrt(1+s/t)), t+float64(math.Sqrt(t)*math.Sqrt(t+s))))) + e)
	return first, small * (large / first)
}
