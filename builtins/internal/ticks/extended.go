package ticks

import "math"

// Extended returns about m labels for data from lo to hi. It is the search of Talbot, Lin and
// Hanrahan (2010), which weighs simplicity, coverage of the data and density.
func Extended(lo, hi float64, m int) []float64 {
	if span := hi - lo; !(span > 1e-13*max(math.Abs(lo), math.Abs(hi)) && span > 1e-150 && span < 1e150) {
		return []float64{lo}
	}
	s := search{lo: lo, hi: hi, target: float64(max(m, 2)), score: -2}
	for skip := 1.0; ; skip++ {
		for rank, nice := range []float64{1, 5, 2, 2.5, 4, 3} {
			simplicity := 1 - float64(rank)/5 - skip
			if weigh(simplicity+1, 1, 1) < s.score {
				return Even(s.first, s.last, s.count-1)
			}
			s.tryCounts(skip, nice, simplicity)
		}
	}
}

// search holds the best labelling so far.
type search struct {
	lo, hi, target     float64
	score, first, last float64
	count              int
}

func weigh(simplicity, coverage, density float64) float64 {
	return float64(0.25*simplicity) + float64(0.2*coverage) + float64(0.5*density) + 0.05
}

// coverage penalises the distances between the ends of the labels and those of the data.
func (s *search) coverage(below, above float64) float64 {
	tenth := 0.1 * (s.hi - s.lo)
	return 1 - 0.5*(float64(above*above)+float64(below*below))/(tenth*tenth)
}

func (s *search) tryCounts(skip, nice, simplicity float64) {
	for k := 2.0; ; k++ {
		bestDensity := min(1, 2-(k-1)/(s.target-1))
		if weigh(simplicity+1, 1, bestDensity) < s.score {
			return
		}
		for power := int(math.Ceil(math.Log10((s.hi - s.lo) / (k + 1) / skip / nice))); ; power++ {
			step := skip * nice * math.Pow10(power)
			excess := max(0, step*(k-1)-(s.hi-s.lo)) / 2
			if weigh(simplicity+1, s.coverage(excess, excess), bestDensity) < s.score {
				break
			}
			s.tryStarts(skip, step, k, simplicity)
		}
	}
}

func (s *search) tryStarts(skip, step, k, simplicity float64) {
	for start := (math.Floor(s.hi/step) - k + 1) * skip; start <= math.Ceil(s.lo/step)*skip; start++ {
		first := start * (step / skip)
		last, zero := first+float64(step*(k-1)), 0.0
		if first <= 0 && last >= 0 && math.Mod(start, skip) == 0 {
			zero = 1
		}
		ratio := (k - 1) / (last - first) / ((s.target - 1) / (max(last, s.hi) - min(first, s.lo)))
		if score := weigh(simplicity+zero, s.coverage(s.lo-first, s.hi-last), 2-max(ratio, 1/ratio)); score > s.score {
			s.score, s.first, s.last, s.count = score, first, last, int(k)
		}
	}
}

// Decades returns at least about m-2 labels for a logarithmic scale from lo to hi.
func Decades(lo, hi float64, m int) []float64 {
	first, last := int(math.Floor(math.Log10(lo))), int(math.Ceil(math.Log10(hi)))
	try := func(step int, multiples ...float64) (inside []float64) {
		for power := first; power <= last; power += step {
			for _, multiple := range multiples {
				if x := multiple * math.Pow10(power); x >= lo && x <= hi {
					inside = append(inside, x)
				}
			}
		}
		return inside
	}
	for step := (last-first)/m + 1; step >= 1; step-- {
		if labels := try(step, 1); len(labels) >= m-2 {
			return labels
		}
	}
	for _, multiples := range [][]float64{{1, 3}, {1, 3, 5}, {1, 2, 3, 5, 7}} {
		if labels := try(1, multiples...); len(labels) >= m-2 {
			return labels
		}
	}
	return Extended(lo, hi, m)
}
