package rng

import (
	"math"

	"mlr/builtins/internal/dist"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
)

// Hypergeometric returns the number of white balls among those drawn from an urn.
func (s *Stream) Hypergeometric(white, black, drawn float64) float64 {
	var out [1]float64
	s.Hypergeometrics(out[:], white, black, drawn)
	return out[0]
}

// Hypergeometrics fills out by algorithms HIN and H2PE of Kachitvichyanukul and Schmeiser (1985).
func (s *Stream) Hypergeometrics(out []float64, white, black, drawn float64) {
	white, black, drawn = math.RoundToEven(white), math.RoundToEven(black), math.RoundToEven(drawn)
	total := white + black
	switch {
	case !(white >= 0 && black >= 0 && drawn >= 0 && drawn <= total && total < inf):
		fill(out, nan)
		return
	case max(white, black, drawn) < math.MaxInt32:
	case drawn == 1:
		s.Binomials(out, 1, white/total)
		return
	default:
		for i := range out {
			out[i] = dist.QHyper(s.Uniform(), white, black, drawn, dist.Upper)
		}
		return
	}
	// The algorithms count the rarer colour, in the smaller of the drawn and the remaining balls.
	small := urn{min(white, black), max(white, black), min(drawn, total-drawn)}
	switch {
	case small.rare == 0 || small.drawn == 0:
		clear(out)
	case small.mode() < 10:
		small.invert(s, out)
	default:
		small.reject(s, out)
	}
	for i := range out {
		if 2*drawn >= total {
			out[i] = small.rare - out[i]
		}
		if white > black {
			out[i] = drawn - out[i]
		}
	}
}

type urn struct{ rare, common, drawn float64 }

func (u urn) mode() float64 {
	return math.Floor((u.drawn + 1) * (u.rare + 1) / (u.rare + u.common + 2))
}

// ratio is the probability of x over that of the mode, whose four log factorials add up to peak.
func (u urn) ratio(x, peak float64) float64 {
	return rmath.Exp(peak - logFactorial(x) - logFactorial(u.rare-x) - logFactorial(u.drawn-x) - logFactorial(u.common-u.drawn+x))
}

// Under this mode the paper finds a ratio step by step, which a large urn does not blur.
const fewSteps = 100

func (u urn) ratioBySteps(x, mode float64) float64 {
	product := 1.0
	for i := min(x, mode); i < max(x, mode); i++ {
		product *= u.step(i)
	}
	return rmath.Choose(x < mode, 1/product, product)
}

// step is the probability of x + 1 over that of x.
func (u urn) step(x float64) float64 {
	return (u.rare - x) * (u.drawn - x) / ((x + 1) * (u.common - u.drawn + x + 1))
}

// logFactorial is the paper's. In an urn of billions its rounding moves some draws, as it does in R.
func logFactorial(x float64) float64 {
	if x = math.Trunc(x); x < 1000 {
		return rmath.LogGamma(x + 1)
	}
	return rmath.LogRoot2Pi + float64((x+0.5)*rmath.Log(x)) - x + (1./12-1./360/(x*x))/x
}

func (u urn) invert(s *Stream, out []float64) {
	total := u.rare + u.common
	none := rmath.Exp(logFactorial(u.common) + logFactorial(total-u.drawn) - logFactorial(u.common-u.drawn) - logFactorial(total))
	for len(out) > 0 {
		for x, mass, left := 0.0, none, s.Uniform(); mass > 0; x++ {
			if left <= mass {
				out[0], out = x, out[1:]
				break
			}
			left -= mass
			mass *= u.step(x)
		}
	}
}

func (u urn) reject(s *Stream, out []float64) {
	total, mode := u.rare+u.common, u.mode()
	half := math.Trunc(1.5*math.Sqrt((total-u.drawn)*u.drawn*u.rare*u.common/(total-1)/total/total)) + 0.5
	left, right := mode-half+0.5, mode+half+0.5
	peak := logFactorial(mode) + logFactorial(u.rare-mode) + logFactorial(u.drawn-mode) + logFactorial(u.common-u.drawn+mode)
	leftDecay := -rmath.Log(left * (u.common - u.drawn + left) / (u.rare - left + 1) / (u.drawn - left + 1))
	rightDecay := -rmath.Log((u.rare - right + 1) * (u.drawn - right + 1) / right / (u.common - u.drawn + right))
	p1 := 2 * half
	p2 := p1 + u.ratio(left, peak)/leftDecay
	p3 := p2 + u.ratio(right-1, peak)/rightDecay
	var recent [128]struct{ x, ratio float64 } // probabilities relative to the mode's
	for len(out) > 0 {
		area, v := s.Uniform()*p3, s.Uniform()
		x := left + area
		if area > p2 {
			x, v = right-rmath.Log(v)/rightDecay, v*(area-p2)*rightDecay
		} else if area >= p1 {
			x, v = left+rmath.Log(v)/leftDecay, v*(area-p1)*leftDecay
		}
		if x = math.Trunc(x); x < 0 || x > min(u.rare, u.drawn) {
			continue
		}
		known := &recent[int(x)%len(recent)]
		switch {
		case known.x == x && known.ratio != 0:
		case mode < fewSteps:
			known.x, known.ratio = x, u.ratioBySteps(x, mode)
		default:
			known.x, known.ratio = x, u.ratio(x, peak)
		}
		if v <= known.ratio {
			out[0], out = math.Abs(x), out[1:]
		}
	}
}

// Tables draws two-way tables with fixed margins, by Patefield's (1981) algorithm AS 159.
type Tables struct {
	rows, columns, left []int
	total               int
	logFactorials       []float64
}

// NewTables prepares for margins that have the same sum.
func NewTables(rows, columns []int) *Tables {
	t := &Tables{rows: rows, columns: columns, left: make([]int, len(columns))}
	for _, n := range rows {
		t.total += n
	}
	t.logFactorials = value.Alloc[float64](t.total + 1)
	for i := 2; i <= t.total; i++ {
		t.logFactorials[i] = t.logFactorials[i-1] + rmath.Log(float64(i))
	}
	return t
}

// Draw fills out with a table, column by column.
func (t *Tables) Draw(s *Stream, out []int32) {
	copy(t.left, t.columns)
	below := t.total
	for i, inRow := range t.rows {
		remaining := below // in this and later rows and columns
		below -= inRow
		for j, inColumn := range t.left {
			x := min(inRow, inColumn)
			if i < len(t.rows)-1 && j < len(t.left)-1 && remaining > 0 {
				x = t.cell(s, inRow, inColumn, remaining)
			}
			out[i+j*len(t.rows)] = int32(x)
			inRow, remaining, t.left[j] = inRow-x, remaining-inColumn, inColumn-x
		}
	}
}

// cell inverts a hypergeometric distribution, stepping to either side of its mean in turn.
func (t *Tables) cell(s *Stream, row, column, total int) int {
	f, rest := t.logFactorials, total-row-column
	for u := s.Uniform(); ; {
		up := int(float64(row)*(float64(column)/float64(total)) + 0.5)
		sum := rmath.Exp(f[row] + f[total-row] + f[total-column] + f[column] - f[total] - f[up] - f[column-up] - f[row-up] - f[rest+up])
		if sum >= u {
			return up
		}
		for down, upMass, downMass := up, sum, sum; up < min(row, column) || down > max(0, -rest); {
			if up < min(row, column) {
				upMass *= float64(column-up) * float64(row-up) / (float64(up+1) * float64(rest+up+1))
				if up, sum = up+1, sum+upMass; sum >= u {
					return up
				}
			}
			if down > max(0, -rest) {
				downMass *= float64(down) * float64(rest+down) / (float64(column-down+1) * float64(row-down+1))
				if down, sum = down-1, sum+downMass; sum >= u {
					return down
				}
			}
		}
		u = sum * s.Uniform()
	}
}

func fill(out []float64, x float64) {
	for i := range out {
		out[i] = x
	}
}
