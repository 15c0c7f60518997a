package fit

import (
	"math"
	"slices"
)

// SuperSmoother is Friedman's (1984) smoother by running lines of variable span.
type SuperSmoother struct {
	X, Weights []float64 // X is in order
	Periodic   bool      // with period 1
}

// runningLine has the weighted moments of a moving window.
type runningLine struct{ weight, x, y, xx, xy float64 }

// add takes a point into the window or, with a negative weight, out of it.
func (r *runningLine) add(x, y, w float64) {
	before := r.weight
	if r.weight += w; r.weight <= 0 {
		*r = runningLine{}
		return
	}
	dx, dy := x-r.x, y-r.y
	r.xx, r.xy = r.xx+w*before/r.weight*dx*dx, r.xy+w*before/r.weight*dx*dy
	r.x, r.y = r.x+w*dx/r.weight, r.y+w*dy/r.weight
}

// flatness returns the spread of x under which a window is fitted by a constant.
func (s SuperSmoother) flatness() float64 {
	n := len(s.X)
	low, high := max(0, n/4-1), max(0, 3*(n/4)-1)
	for s.X[high] == s.X[low] && high-low < n-1 {
		low, high = max(0, low-1), min(n-1, high+1)
	}
	return square(1e-3 * (s.X[high] - s.X[low]))
}

// Lines returns the running lines over a share of the points, and the size of each leave-one-out residual.
func (s SuperSmoother) Lines(y []float64, span float64) (smooth, errors []float64) {
	n, flat := len(y), s.flatness()
	half := max(2, int(0.5*span*float64(n)+0.5))
	var window runningLine
	move := func(i int, sign float64) {
		periods := 0.0
		for ; i < 0; i += n {
			periods--
		}
		for ; i >= n; i -= n {
			periods++
		}
		window.add(s.X[i]+periods, y[i], sign*s.Weights[i])
	}
	for i := range min(2*half+1, n) {
		if s.Periodic {
			i -= half + 1
		}
		move(i, 1)
	}
	smooth, errors = make([]float64, n), make([]float64, n)
	for i, x := range s.X {
		if s.Periodic || i > half && i+half < n {
			move(i-half-1, -1)
			move(i+half, 1)
		}
		leverage := 1 / window.weight
		if smooth[i] = window.y; window.xx > flat {
			smooth[i] += window.xy / window.xx * (x - window.x)
			leverage += square(x-window.x) / window.xx
		}
		if rest := 1 - s.Weights[i]*leverage; rest > 0 {
			errors[i] = math.Abs(y[i]-smooth[i]) / rest
		} else if i > 0 {
			errors[i] = errors[i-1]
		}
	}
	for first, end := 0, 1; end <= n; end++ {
		if end == n || s.X[end] != s.X[first] {
			if end > first+1 || s.Weights[first] == 0 {
				copy(smooth[first:end], Repeat(WeightedMean(smooth[first:end], s.Weights[first:end]), end-first))
			}
			first = end
		}
	}
	return smooth, errors
}

// Smooth mixes three spans by their local errors. A bass from 0 to 10 favours the widest.
func (s SuperSmoother) Smooth(y []float64, bass float64) []float64 {
	spans := [3]float64{0.05, 0.2, 0.5}
	var fits, errors [3][]float64
	for k, span := range spans {
		fits[k], errors[k] = s.Lines(y, span)
		errors[k], _ = s.Lines(errors[k], spans[1])
	}
	best, _ := s.Lines(Fill(len(y), func(i int) float64 {
		local := []float64{errors[0][i], errors[1][i], errors[2][i]}
		least := slices.Min(local)
		span := spans[max(0, slices.Index(local, least))]
		if bass > 0 && bass <= 10 && least > 0 && least < local[2] {
			span += (spans[2] - span) * math.Pow(max(1e-7, least/local[2]), 10-bass)
		}
		return span
	}), spans[1])
	smooth, _ := s.Lines(Fill(len(y), func(i int) float64 {
		span, other := max(spans[0], min(best[i], spans[2])), 0
		if span >= spans[1] {
			other = 2
		}
		share := (span - spans[1]) / (spans[other] - spans[1])
		return (1-share)*fits[1][i] + share*fits[other][i]
	}), spans[0])
	return smooth
}
