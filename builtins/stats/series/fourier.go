package series

import (
	"math"
	"math/bits"
	"math/cmplx"
	"slices"

	"mlr/runtime/heap"
)

// A fourierPlan transforms sequences of one length.
type fourierPlan struct {
	length  int
	roots   []complex128 // exp(-2 pi i k / length)
	radices []int
	finer   []complex128 // the roots for twice the length, once they are needed
	spare   []complex128

	// A length with a large prime factor is done as a convolution with a chirp (Bluestein 1970).
	longer          *fourierPlan
	chirp, response []complex128
}

const largestRadix = 100

func newFourierPlan(n int) *fourierPlan {
	p, rest := &fourierPlan{length: n}, n
	for ; rest%4 == 0; rest /= 4 {
		p.radices = append(p.radices, 4)
	}
	for radix := 2; radix <= largestRadix && rest > 1; radix++ {
		for ; rest%radix == 0; rest /= radix {
			p.radices = append(p.radices, radix)
		}
	}
	if rest == 1 {
		p.roots, p.spare = rootsOfUnity(n), heap.Unset[complex128](n)
		return p
	}
	size, roots := 1<<bits.Len(uint(2*n-2)), rootsOfUnity(2*n)
	p.longer, p.chirp, p.response = newFourierPlan(size), heap.Make[complex128](n), heap.Make[complex128](size)
	for k := range n {
		p.chirp[k] = roots[k*k%(2*n)]
		p.response[k] = scaled(cmplx.Conj(p.chirp[k]), 1/float64(size))
		p.response[(size-k)%size] = p.response[k]
	}
	p.response = p.longer.forward(p.response)
	return p
}

// rootsOfUnity reflects what it can of the circle, which is quicker and keeps its symmetries exact.
func rootsOfUnity(n int) []complex128 {
	roots := heap.Make[complex128](n)
	for k := range roots {
		switch {
		case 2*k > n:
			roots[k] = cmplx.Conj(roots[n-k])
		case 4*k > n && n%2 == 0:
			roots[k] = -cmplx.Conj(roots[n/2-k])
		case 8*k > n && n%4 == 0:
			roots[k] = turned(cmplx.Conj(roots[n/4-k]))
		case 3*k == n || 6*k == n:
			roots[k] = complex(math.Copysign(0.5, float64(n-4*k)), -math.Sqrt(0.75))
		default:
			sin, cos := math.Sincos(2 * math.Pi * float64(k) / float64(n))
			roots[k] = complex(cos, -sin)
		}
	}
	return roots
}

// These round each product, so that the bits are the same on every processor.

func scaled(z complex128, by float64) complex128 {
	return complex(float64(real(z)*by), float64(imag(z)*by))
}

func times(z, w complex128) complex128 {
	return complex(float64(real(z)*real(w))-float64(imag(z)*imag(w)), float64(real(z)*imag(w))+float64(imag(z)*real(w)))
}

// turned returns -i z.
func turned(z complex128) complex128 { return complex(imag(z), -real(z)) }

// inverted turns a transform into the inverse one, which is not normalised.
func inverted(z []complex128) []complex128 {
	slices.Reverse(z[1:])
	return z
}

// ofReals transforms twice the plan's length of real numbers, taken in pairs as complex ones.
func (p *fourierPlan) ofReals(x []float64) []complex128 {
	m := p.length
	if p.finer == nil {
		p.finer = rootsOfUnity(2 * m)
	}
	out := heap.Unset[complex128](2 * m)
	z := heap.Unset[complex128](m)
	for k := range z {
		z[k] = complex(x[2*k], x[2*k+1])
	}
	z = p.forward(z)
	out[0], out[m] = complex(real(z[0])+imag(z[0]), 0), complex(real(z[0])-imag(z[0]), 0)
	for k := 1; 2*k <= m; k++ {
		mirror := cmplx.Conj(z[m-k])
		even, odd := scaled(z[k]+mirror, 0.5), times(scaled(turned(z[k]-mirror), 0.5), p.finer[k])
		out[m-k], out[m+k] = cmplx.Conj(even-odd)+0, even-odd
		out[k], out[2*m-k] = even+odd, cmplx.Conj(even+odd)+0 // adding 0 clears the sign of a zero, which Arg would show
	}
	return out
}

// forward is Stockham's self-sorting form of the fast transform (Temperton 1983). It takes x over.
func (p *fourierPlan) forward(x []complex128) []complex128 {
	if p.longer != nil {
		return p.byChirp(x)
	}
	s := fourierStage{x, p.spare, p.roots, 1}
	for _, radix := range p.radices {
		switch radix {
		case 2:
			s.halve()
		case 4:
			s.quarter()
		case 5:
			s.divideByFive()
		default:
			s.divideByOdd(radix)
		}
		s.from, s.to, s.run = s.to, s.from, s.run*radix
	}
	p.spare = s.to
	return s.from
}

func (p *fourierPlan) byChirp(x []complex128) []complex128 {
	padded := heap.Make[complex128](p.longer.length)
	for k, w := range p.chirp {
		padded[k] = times(x[k], w)
	}
	padded = p.longer.forward(padded)
	for k, w := range p.response {
		padded[k] = times(padded[k], w)
	}
	padded = inverted(p.longer.forward(padded))
	for k, w := range p.chirp {
		x[k] = times(padded[k], w)
	}
	return x
}

// A fourierStage splits each of run interleaved sequences into shorter ones.
type fourierStage struct {
	from, to, roots []complex128
	run             int
}

func (s *fourierStage) halve() {
	x, y, run, m := s.from, s.to, s.run, len(s.from)/2
	for j := 0; j < m; j += run {
		for i, o := j, 2*j; i < j+run; i, o = i+1, o+1 {
			y[o], y[o+run] = x[i]+x[i+m], times(x[i]-x[i+m], s.roots[j])
		}
	}
}

func (s *fourierStage) quarter() {
	x, y, run, m := s.from, s.to, s.run, len(s.from)/4
	for j := 0; j < m; j += run {
		w1, w2, w3 := &s.roots[j], &s.roots[2*j], &s.roots[3*j]
		for i, o := j, 4*j; i < j+run; i, o = i+1, o+1 {
			even, odd, evenGap, oddGap := x[i]+x[i+2*m], x[i+m]+x[i+3*m], x[i]-x[i+2*m], turned(x[i+m]-x[i+3*m])
			y[o] = even + odd
			y[o+2*run] = times(even-odd, *w2)
			y[o+run] = times(evenGap+oddGap, *w1)
			y[o+3*run] = times(evenGap-oddGap, *w3)
		}
	}
}

func (s *fourierStage) divideByFive() {
	const spread, sin1, sin2 = 0.5590169943749475, 0.9510565162951535, 0.5877852522924731 // sqrt(5)/4, and of fifths of a turn
	x, y, run, m := s.from, s.to, s.run, len(s.from)/5
	for j := 0; j < m; j += run {
		w1, w2, w3, w4 := &s.roots[j], &s.roots[2*j], &s.roots[3*j], &s.roots[4*j]
		for i, o := j, 5*j; i < j+run; i, o = i+1, o+1 {
			outer, inner := x[i+m]+x[i+4*m], x[i+2*m]+x[i+3*m]
			y[o] = x[i] + (outer + inner)
			centre, apart := x[i]-scaled(outer+inner, 0.25), scaled(outer-inner, spread)
			outer, inner = turned(x[i+m]-x[i+4*m]), turned(x[i+2*m]-x[i+3*m])
			first := scaled(outer, sin1) + scaled(inner, sin2)
			y[o+run] = times(centre+apart+first, *w1)
			y[o+4*run] = times(centre+apart-first, *w4)
			second := scaled(outer, sin2) - scaled(inner, sin1)
			y[o+2*run] = times(centre-apart+second, *w2)
			y[o+3*run] = times(centre-apart-second, *w3)
		}
	}
}

// divideByOdd pairs the terms whose roots are conjugate.
func (s *fourierStage) divideByOdd(radix int) {
	var sums, gaps [largestRadix/2 + 1]complex128
	x, y, run, m := s.from, s.to, s.run, len(s.from)/radix
	for j := 0; j < m; j += run {
		for i, o := j, radix*j; i < j+run; i, o = i+1, o+1 {
			total := x[i]
			for r := 1; 2*r < radix; r++ {
				a, b := x[i+r*m], x[i+(radix-r)*m]
				sums[r], gaps[r], total = a+b, turned(a-b), total+(a+b)
			}
			y[o] = total
			for k := 1; 2*k < radix; k++ {
				even, odd := x[i], complex128(0)
				for r, at := 1, k*m; 2*r < radix; r++ {
					even, odd = even+scaled(sums[r], real(s.roots[at])), odd+scaled(gaps[r], imag(s.roots[at]))
					if at += k * m; at >= len(x) {
						at -= len(x)
					}
				}
				y[o+k*run], y[o+(radix-k)*run] = times(even-odd, s.roots[k*j]), times(even+odd, s.roots[(radix-k)*j])
			}
		}
	}
}
