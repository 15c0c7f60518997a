package minimize

import (
	"math"
	"math/cmplx"
	"slices"
)

// A polynomial has its coefficients from the highest power down.
type polynomial []complex128

// divided returns the quotient of p by z - s, with the remainder p(s) as its last element.
func (p polynomial) divided(s complex128) polynomial {
	q := slices.Clone(p)
	for i := 1; i < len(q); i++ {
		q[i] += q[i-1] * s
	}
	return q
}

func (p polynomial) last() complex128 { return p[len(p)-1] }

// innerRadius returns Cauchy's lower bound on the size of the roots, to half a percent.
func (p polynomial) innerRadius() float64 {
	n := len(p) - 1
	sizes := make(polynomial, n+1)
	for i, a := range p {
		sizes[i] = complex(cmplx.Abs(a), 0)
	}
	x := min(math.Pow(real(sizes[n]/sizes[0]), 1/float64(n)), real(sizes[n])/real(sizes[n-1]))
	sizes[n] = -sizes[n]
	for isFinite(x) && real(sizes.divided(complex(x/10, 0)).last()) > 0 {
		x /= 10
	}
	for move, steps := x, 0; math.Abs(move/x) > 0.005 && steps < 1000; x, steps = x-move, steps+1 {
		q := sizes.divided(complex(x, 0))
		move = real(q.last()) / real(q[:n].divided(complex(x, 0)).last())
	}
	return x
}

// A rootSearch holds the auxiliary polynomial h, which tends to p with its smallest root removed.
type rootSearch struct {
	p, h     polynomial
	s, t     complex128 // the shift, and the estimated way from it to a root
	qp, qh   polynomial // p and h divided at the shift
	vanishes bool       // h is zero at the shift
}

func (r *rootSearch) shiftTo(s complex128) {
	r.s, r.qp = s, r.p.divided(s)
	r.estimate()
}

func (r *rootSearch) estimate() {
	r.qh, r.t = r.h.divided(r.s), 0
	if r.vanishes = cmplx.Abs(r.qh.last()) <= 10*epsilon*cmplx.Abs(r.h.last()); !r.vanishes {
		r.t = -r.qp.last() / r.qh.last()
	}
}

func (r *rootSearch) advance() {
	next := slices.Concat(polynomial{0}, r.qh[:len(r.qh)-1])
	for i := 0; i < len(next) && !r.vanishes; i++ {
		next[i] = r.t*next[i] + r.qp[i]
	}
	r.h = next
	r.estimate()
}

// noise bounds the rounding error in p at the shift.
func (r *rootSearch) noise() float64 {
	const adding, multiplying = epsilon, 2 * math.Sqrt2 * epsilon
	size := cmplx.Abs(r.qp[0]) * multiplying / (adding + multiplying)
	for _, q := range r.qp {
		size = size*cmplx.Abs(r.s) + cmplx.Abs(q)
	}
	return size*(adding+multiplying) - cmplx.Abs(r.qp.last())*multiplying
}

// converge is the third stage, in which the shift follows the estimate. It works on a copy.
func (r rootSearch) converge(z complex128) (complex128, bool) {
	previous, nudged, move := math.Inf(1), false, math.Inf(1)
	for range 10 {
		r.shiftTo(z)
		size := cmplx.Abs(r.qp.last())
		switch {
		case size <= 20*r.noise():
			return z, true
		case !nudged && size >= previous && move < 0.05: // a cluster has stalled it: step aside
			by := math.Sqrt(max(epsilon, move))
			r.shiftTo(z * complex(1+by, by))
			for range 5 {
				r.advance()
			}
			nudged, size = true, math.Inf(1)
		case size/10 > previous:
			return 0, false
		}
		r.advance()
		previous, move, z = size, cmplx.Abs(r.t)/cmplx.Abs(r.s), r.s+r.t
	}
	return 0, false
}

// settle is the second stage, at a fixed shift, which hands over once the estimate is steady twice.
func (r rootSearch) settle(s complex128, steps int) (complex128, bool) {
	r.shiftTo(s)
	for step, steady, tried := 1, 0, false; step <= steps; step++ {
		before := r.t
		if r.advance(); r.vanishes || tried || step == steps {
			continue
		}
		if steady++; cmplx.Abs(r.t-before) >= cmplx.Abs(s+r.t)/2 {
			steady = 0
		}
		if tried = steady == 2; tried {
			if root, ok := r.converge(s + r.t); ok {
				return root, true
			}
		}
	}
	return r.converge(s + r.t)
}

// PolynomialRoots finds the roots of a polynomial, roughly from the smallest up, by the three-stage
// method of Jenkins and Traub (1970). The coefficients start with the highest power's, which is not 0.
func PolynomialRoots(coefficients []complex128, poll func()) (roots []complex128, ok bool) {
	p, bearing := polynomial(coefficients), complex(math.Sqrt2/2, -math.Sqrt2/2)
	for len(p) > 1 {
		poll()
		root, found := -p[1]/p[0], len(p) == 2
		if p.last() == 0 {
			root, found = 0, true
		}
		r := rootSearch{p: p, h: make(polynomial, len(p)-1)}
		for i := range r.h {
			r.h[i] = p[i] * complex(float64(len(r.h)-i), 0) / complex(float64(len(r.h)), 0)
		}
		for attempt := 0; attempt < 18 && !found; attempt++ {
			if attempt%9 == 0 {
				r.shiftTo(0)
				for range 5 {
					r.advance()
				}
			}
			bearing *= cmplx.Rect(1, 94*math.Pi/180)
			root, found = r.settle(bearing*complex(p.innerRadius(), 0), 10*(attempt%9+1))
		}
		if !found {
			return nil, false
		}
		roots, p = append(roots, root), p.divided(root)[:len(p)-1]
	}
	return roots, true
}
