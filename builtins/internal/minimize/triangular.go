package minimize

import (
	"math"
	"slices"

	"mlr/builtins/internal/linalg"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
)

// factor is an upper triangular matrix R, by column, that stands for the Hessian R'R.
type factor [][]float64

func newFactor(n int) factor {
	r, cells := make(factor, n), value.Alloc[float64](n*n)
	for j := range r {
		r[j] = cells[j*n:][:n]
	}
	return r
}

func diagonalFactor(diagonal []float64) factor {
	r := newFactor(len(diagonal))
	for j, d := range diagonal {
		r[j][j] = d
	}
	return r
}

// cholesky turns the upper triangle of a symmetric matrix into its factor, and reports whether the
// matrix is positive definite. Only the rows and columns from first on take part.
func (r factor) cholesky(first int) bool {
	for j := first; j < len(r); j++ {
		column := r[j][first:]
		for k := first; k < j; k++ {
			r[j][k] = (r[j][k] - rmath.Dot(r[k][first:k], column)) / r[k][k]
		}
		square := r[j][j] - dot(r[j][first:j], column)
		if !(square > 0) {
			return false
		}
		r[j][j] = math.Sqrt(square)
	}
	return true
}

// solveLower overwrites x with the solution of R'x = x, over the leading rows that x has.
func (r factor) solveLower(x []float64) {
	for j := range x {
		x[j] = (x[j] - rmath.Dot(r[j][:j], x)) / r[j][j]
	}
}

// solveUpper overwrites x with the solution of Rx = x.
func (r factor) solveUpper(x []float64) {
	for j := len(x) - 1; j >= 0; j-- {
		x[j] /= r[j][j]
		rmath.Axpy(-x[j], r[j][:j], x)
	}
}

// times returns Rx.
func (r factor) times(x []float64) []float64 {
	out := make([]float64, len(x))
	for j, column := range r {
		step(out, out, x[j], column[:j+1])
	}
	return out
}

// lowerTimes returns R'x.
func (r factor) lowerTimes(x []float64) []float64 {
	out := make([]float64, len(x))
	for j, column := range r {
		out[j] = dot(column[:j+1], x)
	}
	return out
}

// secant applies the BFGS formula for a step s, given image = Rs, predicted = R'Rs, observed = s'change,
// and the root of the ratio of that to s'predicted. It overwrites image and change.
func (r factor) secant(image, change, predicted []float64, ratio, observed float64) {
	step(change, change, -ratio, predicted)
	rmath.Scale(image, ratio/observed)
	r.addOuter(image, change)
}

// addOuter makes r the triangular factor of R + uv', by plane rotations (Dennis and Schnabel 1983,
// algorithm A3.4.1). It overwrites u.
func (r factor) addOuter(u, v []float64) {
	last := len(u) - 1
	for last > 0 && u[last] == 0 {
		last--
	}
	for i := last - 1; i >= 0; i-- {
		u[i] = r.rotate(i, u[i], u[i+1])
	}
	for j, column := range r {
		column[0] += float64(u[0] * v[j])
	}
	for i := range last {
		r.rotate(i, r[i][i], r[i][i+1])
		r[i][i+1] = 0
	}
}

// rotate turns rows i and i+1 by the angle that clears b against a, and returns what a becomes.
func (r factor) rotate(i int, a, b float64) float64 {
	length := linalg.Norm([]float64{a, b})
	if length == 0 {
		return 0
	}
	cos, sin := a/length, b/length
	for _, column := range r[i:] {
		upper, lower := column[i], column[i+1]
		column[i], column[i+1] = float64(cos*upper)+float64(sin*lower), float64(cos*lower)-float64(sin*upper)
	}
	return length
}

// without returns the factor of the Hessian that lacks row and column k.
func (r factor) without(k int) factor {
	out := value.Map(slices.Delete(slices.Clone(r), k, k+1), slices.Clone)
	rest := factor(out)
	for i := k; i < len(rest); i++ {
		rest.rotate(i, rest[i][i], rest[i][i+1])
		rest[i][i+1] = 0
	}
	return rest
}

// definiteFactor factors a symmetric matrix of order n, after adding enough to its diagonal to make it
// positive definite (Nocedal and Wright 2006, algorithm 3.3).
func definiteFactor(h []float64, n int) factor {
	r := newFactor(n)
	for shift := 0.0; shift <= math.MaxFloat64; shift = max(2*shift, 1e-3*norm(h), 1e-8) {
		for j := range r {
			copy(r[j], h[j*n:][:j+1])
			r[j][j] += shift
		}
		if r.cholesky(0) {
			break
		}
	}
	return r
}
