package minimize

import (
	"math"

	"mlr/runtime/rmath"
)

// Brent finds a local minimum of f in [a, b] to within tol, by golden-section search and parabolic
// interpolation (Brent 1973, chapter 5).
func Brent(f func(float64) float64, a, b, tol float64) float64 {
	golden := (3 - math.Sqrt(5)) / 2
	x := a + float64(golden*(b-a))
	fx := f(x)
	w, v, fw, fv := x, x, fx, fx // the second and third best points
	var move, earlier float64
	for {
		middle, least := (a+b)/2, float64(rootEpsilon*math.Abs(x))+tol/3
		if !(math.Abs(x-middle) > 2*least-(b-a)/2) {
			return x
		}
		var p, q, limit float64
		if math.Abs(earlier) > least {
			r, s := float64((x-w)*(fx-fv)), float64((x-v)*(fx-fw))
			if p, q = float64((x-v)*s)-float64((x-w)*r), 2*(s-r); q > 0 {
				p = -p
			}
			q, limit, earlier = math.Abs(q), earlier, move
		}
		// A parabola that overflows to NaN, beside an infinite value, gives the least step downwards, as in R.
		if !(math.Abs(p) >= math.Abs(q/2*limit) || p <= q*(a-x) || p >= q*(b-x)) {
			if move = p / q; x+move-a < 2*least || b-(x+move) < 2*least {
				move = rmath.Choose(x < middle, least, -least)
			}
		} else {
			earlier = rmath.Choose(x < middle, b, a) - x
			move = golden * earlier
		}
		u := x + rmath.Choose(math.Abs(move) >= least, move, rmath.Choose(move > 0, least, -least))
		fu := f(u)
		if fu <= fx {
			a, b = rmath.Choose(u < x, a, x), rmath.Choose(u < x, x, b)
			v, fv, w, fw, x, fx = w, fw, x, fx, u, fu
			continue
		}
		a, b = rmath.Choose(u < x, u, a), rmath.Choose(u < x, b, u)
		if fu <= fw || w == x {
			v, fv, w, fw = w, fw, u, fu
		} else if fu <= fv || v == x || v == w {
			v, fv = u, fu
		}
	}
}

// Zero is where Root stopped.
type Zero struct {
	X, Precision float64
	Iterations   int
	Converged    bool
}

// Root finds a zero of f between a and b, where it has the values fa and fb of opposite signs, by
// bisection, secant steps and inverse quadratic interpolation (Brent 1973, chapter 4).
func Root(f func(float64) float64, a, b, fa, fb, tol float64, maxIterations int) Zero {
	if fa == 0 || fb == 0 {
		return Zero{X: rmath.Choose(fa == 0, a, b), Converged: true}
	}
	c, fc := a, fa // b is the best point, a the one before, and c is across the root from b
	for i := 0; i <= maxIterations; i++ {
		previous := b - a
		if math.Abs(fc) < math.Abs(fb) {
			a, b, c, fa, fb, fc = b, c, b, fb, fc, fb
		}
		least, move := 2*epsilon*math.Abs(b)+tol/2, (c-b)/2
		if math.Abs(move) <= least || fb == 0 {
			return Zero{b, math.Abs(c - b), i, true}
		}
		if math.Abs(previous) >= least && math.Abs(fa) > math.Abs(fb) {
			s := fb / fa
			p, q := (c-b)*s, 1-s
			if a != c {
				t, r := fa/fc, fb/fc
				p, q = s*(float64((c-b)*t*(t-r))-float64((b-a)*(r-1))), (t-1)*(r-1)*(s-1)
			}
			p, q = math.Abs(p), rmath.Choose(p > 0, -q, q)
			if p < 0.75*(c-b)*q-math.Abs(least*q)/2 && p < math.Abs(previous*q/2) {
				move = p / q
			}
		}
		a, fa = b, fb
		b += rmath.Choose(math.Abs(move) >= least, move, rmath.Choose(move > 0, least, -least))
		if fb = f(b); fb > 0 && fc > 0 || fb < 0 && fc < 0 {
			c, fc = a, fa
		}
	}
	return Zero{X: b, Precision: math.Abs(c - b), Iterations: maxIterations}
}
