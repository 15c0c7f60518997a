package newton

import (
	"math"
	"slices"

	"mlr/runtime/value"
)

// diagnose judges the final point by its own curvature.
func (s *search) diagnose() {
	free := s.free()
	for i := range s.X {
		if s.Lower[i] < s.Upper[i] && !slices.Contains(free, i) {
			s.OnBound = append(s.OnBound, i)
		}
	}
	m := newModel(s.Point, free, func(i int) float64 { return max(math.Sqrt(math.Abs(s.Hessian.At(i, i))), 1e-150) })
	step, fall := m.step(0, len(s.X))
	size, tolerance := math.Abs(s.F)+math.Abs(s.start-s.F)*1e-6, max(1e3*s.Noise, 1e-12)
	s.Stationary = fall <= max(s.Noise, 1e-10)*size
	for k, curve := range m.curves {
		s.Stationary = s.Stationary && curve > -tolerance && (curve > tolerance || math.Abs(m.slope[k]) <= 1e-4*math.Sqrt(size))
		for a, i := range free {
			if math.Abs(curve) <= tolerance && math.Abs(m.axes.At(a, k)) > 0.01 && !slices.Contains(s.Unidentified, i) {
				s.Unidentified = append(s.Unidentified, i)
			}
		}
	}
	if !s.Stationary || s.Unidentified != nil {
		step = s.lastStep
	}
	if s.findDiverging(step); s.Diverging != nil {
		s.Unidentified = nil
	}
	slices.Sort(s.Unidentified)
}

// findDiverging names the parameters that are still taking long steps away from zero, if the
// function is no worse much further along the same line.
func (s *search) findDiverging(step []float64) {
	const huge = 1e30
	var moving []int
	for i, x := range s.X {
		if s.F < -huge*(1+math.Abs(s.start)) && math.Abs(x) > math.Sqrt(huge) {
			s.Diverging = append(s.Diverging, i) // the search ended only because the numbers overflow
		}
	}
	for i, change := range step {
		if change*s.X[i] > 0 && math.Abs(change) > 1e-3*math.Abs(s.X[i]) &&
			(s.scale[i] == 0 || math.Abs(change)*s.scale[i] > 1e-5*math.Sqrt(math.Abs(s.start-s.F))) {
			moving = append(moving, i)
		}
	}
	if moving != nil && !(s.Value(s.trial(value.Map(step, func(x float64) float64 { return 8 * x }))) > s.F+1e-9*(1+math.Abs(s.F))) {
		s.Diverging = moving
	}
}
