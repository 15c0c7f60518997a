// Package quadrature integrates functions of one variable by adaptive bisection with extrapolation:
// the algorithms QAGS and QAGI of Piessens, de Doncker-Kapenga, Überhuber and Kahaner (1983).
package quadrature

import (
	"math"
	"slices"
	"sort"
)

const (
	epsilon = 0x1p-52
	tiny    = 0x1p-1022
)

// Integrand returns a function's value at each of x, and may keep x.
type Integrand func(x []float64) []float64

// Trouble is what kept an integral from the accuracy that was asked for.
type Trouble int

// The kinds of trouble.
const (
	None Trouble = iota
	TooManyPanels
	Roundoff
	BadIntegrand
	ExtrapolationRoundoff
	Divergent
)

// Request is the accuracy that is wanted, and the most panels to spend on it.
type Request struct {
	AbsTol, RelTol float64
	MaxPanels      int
}

func (r Request) bound(area float64) float64 { return max(r.AbsTol, r.RelTol*math.Abs(area)) }

// Result is an integral and an estimate of its absolute error.
type Result struct {
	Value, Error float64
	Panels       int
	Trouble      Trouble
}

// Integrate integrates f between two limits, which may be infinite.
func Integrate(f Integrand, from, to float64, request Request) Result {
	if !math.IsInf(from, 0) && !math.IsInf(to, 0) {
		return (&search{Request: request, f: f, rule: &kronrod21}).run(from, to)
	}
	if from == to {
		return Result{Panels: 1}
	}
	r := (&search{Request: request, f: onUnitInterval(f, min(from, to), max(from, to)), rule: &kronrod15}).run(0, 1)
	if from > to {
		r.Value = -r.Value
	}
	return r
}

// onUnitInterval changes the variable of an infinite range to t, with distance (1-t)/t from its end.
func onUnitInterval(f Integrand, from, to float64) Integrand {
	side := func(t []float64, end, sign float64) []float64 {
		x := make([]float64, len(t))
		for i := range t {
			x[i] = end + sign*(1-t[i])/t[i]
		}
		return slices.Clone(f(x))
	}
	return func(t []float64) (y []float64) {
		switch {
		case !math.IsInf(from, 0):
			y = side(t, from, 1)
		case !math.IsInf(to, 0):
			y = side(t, to, -1)
		default:
			y = side(t, 0, 1)
			for i, mirrored := range side(t, 0, -1) {
				y[i] += mirrored
			}
		}
		for i := range y {
			y[i] = y[i] / t[i] / t[i]
		}
		return y
	}
}

type search struct {
	Request
	f       Integrand
	rule    *rule
	panels  []panel // by decreasing error
	next    int     // the one to split
	area    float64
	err     float64
	trouble Trouble

	// Splits that gained nothing, in and out of extrapolation, and splits that raised the error.
	idle, idleExtrapolating, worse int

	table         epsilonTable
	best          Result  // the best extrapolation
	small         float64 // the width under which a panel counts as small
	largeErr      float64 // the error in the other panels
	correction    float64 // largeErr at the best extrapolation
	target        float64
	failures      int // extrapolations since the best
	extrapolating bool
}

func (s *search) run(from, to float64) Result {
	whole := s.rule.apply(s.f, from, to)
	s.panels, s.area, s.err = []panel{whole}, whole.area, whole.err
	switch {
	case s.MaxPanels == 1:
		return s.plainSum(TooManyPanels)
	case s.err <= 100*epsilon*whole.magnitude && s.err > s.bound(s.area):
		return s.plainSum(Roundoff)
	case s.err <= s.bound(s.area) && s.err != whole.variation || s.err == 0:
		return s.plainSum(None)
	}
	s.table.add(s.area)
	s.best.Error, s.small = math.MaxFloat64, math.Abs(to-from)*0.375
	for done := false; !done; {
		s.split()
		switch {
		case s.err <= s.bound(s.area):
			return s.plainSum(s.trouble)
		case s.trouble != None:
			done = true
		case len(s.panels) == 2:
			s.largeErr, s.target = s.err, s.bound(s.area)
			s.table.add(s.area)
		case s.table.n > 1 && s.isTimeToExtrapolate():
			done = s.extrapolate()
		}
	}
	return s.conclude(whole)
}

func (s *search) plainSum(trouble Trouble) Result {
	return Result{s.area, s.err, len(s.panels), trouble}
}

func (s *search) split() {
	old := s.panels[s.next]
	middle := (old.from + old.to) / 2
	left, right := s.rule.apply(s.f, old.from, middle), s.rule.apply(s.f, middle, old.to)
	area, err := left.area+right.area, left.err+right.err
	s.area, s.err, s.largeErr = s.area+area-old.area, s.err+err-old.err, s.largeErr-old.err
	if math.Abs(middle-old.from) > s.small {
		s.largeErr += err
	}
	s.panels = slices.Delete(s.panels, s.next, s.next+1)
	for _, p := range []panel{right, left} {
		at := sort.Search(len(s.panels), func(i int) bool { return s.panels[i].err <= p.err })
		s.panels, s.next = slices.Insert(s.panels, at, p), min(s.next, at)
	}
	if left.variation != left.err && right.variation != right.err {
		s.countRoundoff(math.Abs(old.area-area) <= 1e-5*math.Abs(area) && err >= 0.99*old.err, len(s.panels) > 10 && err > old.err)
	}
	switch {
	case max(math.Abs(old.from), math.Abs(old.to)) <= (1+100*epsilon)*(math.Abs(middle)+1000*tiny):
		s.trouble = BadIntegrand
	case len(s.panels) == s.MaxPanels:
		s.trouble = TooManyPanels
	case s.idle+s.idleExtrapolating >= 10 || s.worse >= 20:
		s.trouble = Roundoff
	}
}

func (s *search) countRoundoff(idle, worse bool) {
	if idle && s.extrapolating {
		s.idleExtrapolating++
	} else if idle {
		s.idle++
	}
	if worse {
		s.worse++
	}
}

func (s *search) tableIsNoisy() bool { return s.idleExtrapolating >= 5 }

// isTimeToExtrapolate reports whether the error is now in the small panels. If not, it picks a large
// one to split.
func (s *search) isTimeToExtrapolate() bool {
	isLarge := func(p panel) bool { return math.Abs(p.to-p.from) > s.small }
	if !s.extrapolating {
		if isLarge(s.panels[s.next]) {
			return false
		}
		s.extrapolating, s.next = true, 1
	}
	if s.tableIsNoisy() || s.largeErr <= s.target {
		return true
	}
	for ; s.next < min(len(s.panels), s.MaxPanels+3-len(s.panels)); s.next++ {
		if isLarge(s.panels[s.next]) {
			return false
		}
	}
	return true
}

// extrapolate reports whether the search is over.
func (s *search) extrapolate() bool {
	s.table.add(s.area)
	limit, err := s.table.limit()
	if s.failures++; s.failures > 5 && s.best.Error < 1e-3*s.err {
		s.trouble = ExtrapolationRoundoff
	}
	if err < s.best.Error {
		s.best.Value, s.best.Error, s.failures, s.correction, s.target = limit, err, 0, s.largeErr, s.bound(limit)
		if err <= s.target {
			return true
		}
	}
	s.next, s.extrapolating, s.small, s.largeErr = 0, false, s.small/2, s.err
	return s.trouble != None
}

// conclude chooses between the extrapolated and the plain sum, and tests for divergence.
func (s *search) conclude(whole panel) Result {
	r := Result{s.best.Value, s.best.Error, len(s.panels), s.trouble}
	if r.Error == math.MaxFloat64 {
		return s.plainSum(r.Trouble)
	}
	if s.tableIsNoisy() {
		if r.Error += s.correction; r.Trouble == None {
			r.Trouble = Roundoff
		}
	}
	if r.Trouble != None && r.Error*math.Abs(s.area) > s.err*math.Abs(r.Value) {
		return s.plainSum(r.Trouble)
	}
	changesSign := math.Abs(whole.area) < (1-50*epsilon)*whole.magnitude
	if changesSign && max(math.Abs(r.Value), math.Abs(s.area)) <= 0.01*whole.magnitude {
		return r
	}
	if ratio := r.Value / s.area; ratio < 0.01 || ratio > 100 || s.err > math.Abs(s.area) {
		r.Trouble = Divergent
	}
	return r
}
