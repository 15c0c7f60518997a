package distributions

import (
	"math"

	"mlr/builtins/internal/rng"
	rt "mlr/runtime"
	"mlr/runtime/heap"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
)

// These generators transform draws from the basic ones. A degenerate law draws nothing.

// isFixed returns the value of a location-scale family that has no need to draw.
func isFixed(v params) (float64, bool) {
	if v.b < 0 || math.IsInf(v.b, 0) {
		return math.NaN(), true
	}
	return v.a, v.b == 0 || math.IsInf(v.a, 0)
}

func drawNormal(s *rng.Stream, v params) float64 {
	if x, fixed := isFixed(v); fixed {
		return x
	}
	return v.a + float64(v.b*s.Normal())
}

func fillNormal(s *rng.Stream, out []float64, v params) {
	x, fixed := isFixed(v)
	if !fixed {
		s.Normals(out)
	}
	finishDraws(out, x, v.b, fixed)
}

func fillNormals(s *rng.Stream, out []float64, in operands) bool {
	applies := rng.AreWithin(in[1], math.Inf(-1), math.Inf(1)) && rng.AreWithin(in[2], 0, math.Inf(1))
	if applies {
		s.Normals(out)
		rmath.Mul.To(out, out, in[2])
		rmath.Add.To(out, out, in[1])
	}
	return applies
}

func fillBernoullis(s *rng.Stream, out []float64, in operands) bool {
	applies := isScalar(in[1], 1) && len(in[2]) == len(out) && rng.AreWithin(in[2], 0, 1)
	if applies {
		s.Bernoullis(out, in[2])
	}
	return applies
}

func fillPoissons(s *rng.Stream, out []float64, in operands) bool {
	applies := len(in[1]) == len(out) && rng.AreWithin(in[1], 0, 1e9)
	if applies {
		s.PoissonsOf(out, in[1])
	}
	return applies
}

func fillGammas(s *rng.Stream, out, shapes, scales []float64) bool {
	applies := rng.AreWithin(shapes, 0, math.Inf(1)) && rng.AreWithin(scales, 0, math.Inf(1))
	if applies {
		s.Gammas(out, shapes, scales)
	}
	return applies
}

// dividedEach returns the quotients of two operands.
func dividedEach(x, y []float64) []float64 {
	out := heap.Unset[float64](max(len(x), len(y)))
	rmath.Div.To(out, x, y)
	return out
}

func fillUniforms(s *rng.Stream, out []float64, in operands) bool {
	widths := heap.Unset[float64](len(out))
	rmath.Sub.To(widths, in[2], in[1])
	applies := rng.AreWithin(widths, 0, math.Inf(1))
	if applies {
		s.Uniforms(out)
		rmath.Mul.To(out, out, widths)
		rmath.Add.To(out, out, in[1])
	}
	return applies
}

// finishDraws rescales standard draws, or stores the location if the law is fixed and none were made.
func finishDraws(x []float64, location, scale float64, fixed bool) {
	if fixed {
		for i := range x {
			x[i] = location
		}
	} else if location != 0 || scale != 1 {
		rmath.Scale(x, scale)
		rmath.Add.To(x, x, []float64{location})
	}
}

func fillLogNormal(s *rng.Stream, out []float64, v params) {
	fillNormal(s, out, v)
	rmath.ExpTo(out, out)
}

func drawUniform(s *rng.Stream, v params) float64 {
	if x, fixed := isFixed(params{a: v.a, b: v.b - v.a}); fixed {
		return x
	}
	return v.a + float64((v.b-v.a)*s.Uniform())
}

func fillUniform(s *rng.Stream, out []float64, v params) {
	x, fixed := isFixed(params{a: v.a, b: v.b - v.a})
	if !fixed {
		s.Uniforms(out)
	}
	finishDraws(out, x, v.b-v.a, fixed)
}

func drawExponential(s *rng.Stream, v params) float64 {
	if x, fixed := isFixed(params{b: 1 / v.a}); fixed {
		return x
	}
	return 1 / v.a * s.Exponential()
}

func fillExponential(s *rng.Stream, out []float64, v params) {
	x, fixed := isFixed(params{b: 1 / v.a})
	if !fixed {
		s.Exponentials(out)
	}
	finishDraws(out, x, 1/v.a, fixed)
}

func fillExponentials(s *rng.Stream, out []float64, in operands) bool {
	applies := len(in[1]) == len(out) && rng.AreWithin(in[1], 0x1p-1000, math.Inf(1))
	if applies {
		s.Exponentials(out)
		for i, rate := range in[1] {
			out[i] *= 1 / rate
		}
	}
	return applies
}

func drawLogistic(s *rng.Stream, v params) float64 {
	if x, fixed := isFixed(params{a: v.a, b: math.Abs(v.b)}); fixed {
		return x
	}
	u := s.Uniform()
	return v.a + float64(v.b*rmath.Log(u/(1-u)))
}

func fillLogistic(s *rng.Stream, out []float64, v params) {
	x, fixed := isFixed(params{a: v.a, b: math.Abs(v.b)})
	if !fixed {
		s.Uniforms(out)
		for i, u := range out {
			out[i] = u / (1 - u)
		}
		rmath.LogTo(out, out)
	}
	finishDraws(out, x, v.b, fixed)
}

func drawCauchy(s *rng.Stream, v params) float64 {
	if x, fixed := isFixed(v); fixed {
		return x
	}
	return v.a + float64(v.b*rmath.Tan(math.Pi*s.Uniform()))
}

func drawWeibull(s *rng.Stream, v params) float64 {
	if x, fixed := isFixed(params{b: v.b}); fixed {
		return x
	}
	if v.a <= 0 || math.IsInf(v.a, 0) {
		return math.NaN()
	}
	return v.b * rmath.Pow(-rmath.Log(s.Uniform()), 1/v.a)
}

func fillWeibull(s *rng.Stream, out []float64, v params) {
	if !rng.AreWithin([]float64{v.a, v.b}, 0, math.Inf(1)) {
		finishDraws(out, drawWeibull(s, v), 0, true)
		return
	}
	s.Uniforms(out)
	rmath.LogTo(out, out)
	finishDraws(out, 0, -1, false)
	rmath.PowTo(out, out, []float64{1 / v.a})
	finishDraws(out, 0, v.b, false)
}

func fillChisq(s *rng.Stream, out []float64, v params) {
	if math.IsInf(v.a, 0) {
		v.a = math.NaN()
	}
	s.Gammas(out, []float64{v.a / 2}, []float64{2})
}

func drawT(s *rng.Stream, v params) float64 {
	if v.a <= 0 {
		return math.NaN()
	}
	z := s.Normal()
	return z / math.Sqrt(s.MeanSquare(v.a))
}

func fillT(s *rng.Stream, out []float64, v params) {
	if v.a > 0 && !math.IsInf(v.a, 0) {
		s.Students(out, v.a)
		return
	}
	for i := range out {
		out[i] = drawT(s, v)
	}
}

func drawF(s *rng.Stream, v params) float64 {
	if v.a <= 0 || v.b <= 0 {
		return math.NaN()
	}
	top := s.MeanSquare(v.a)
	return top / s.MeanSquare(v.b)
}

func drawGeometric(s *rng.Stream, v params) float64 {
	if v.a <= 0 || v.a > 1 {
		return math.NaN()
	}
	return s.Poisson(s.Exponential() * ((1 - v.a) / v.a))
}

// largestSize stands in for an infinite negative binomial size.
const largestSize = math.MaxFloat64 / 2

func drawGammaPoisson(s *rng.Stream, size, scale float64) float64 {
	if size <= 0 || scale < 0 {
		return math.NaN()
	}
	return s.Poisson(s.Gamma(min(size, largestSize), scale))
}

func drawNoncentralChisq(s *rng.Stream, v params) float64 { return s.NoncentralChisq(v.a, v.b) }

// chisqDraws returns n draws with the given degrees of freedom and non-centralities.
func chisqDraws(c *rt.Call, n int, df, ncp []float64) []float64 {
	return (&law{draw: drawNoncentralChisq}).generate(c, n, operands{unused, df, ncp, unused}).Floats()
}

func composeT(c *rt.Call, n int, in operands) []float64 {
	out := (&law{draw: drawNormal}).generate(c, n, operands{unused, in[2], {1}, unused}).Floats()
	for i, chisq := range chisqDraws(c, n, in[1], unused) {
		out[i] /= math.Sqrt(chisq / in[1][i%len(in[1])])
	}
	return out
}

func composeF(c *rt.Call, n int, in operands) []float64 {
	out := chisqDraws(c, n, in[1], in[3])
	for i, chisq := range chisqDraws(c, n, in[2], unused) {
		out[i] = out[i] / in[1][i%len(in[1])] / (chisq / in[2][i%len(in[2])])
	}
	return out
}

func composeBeta(c *rt.Call, n int, in operands) []float64 {
	twice := func(x float64) float64 { return 2 * x }
	out := chisqDraws(c, n, value.Map(in[1], twice), in[3])
	for i, chisq := range chisqDraws(c, n, value.Map(in[2], twice), unused) {
		out[i] /= out[i] + chisq
	}
	return out
}
