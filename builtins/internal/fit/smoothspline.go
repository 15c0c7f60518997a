package fit

import (
	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/lapack/gonum"

	"mlr/builtins/internal/linalg"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
)

// band is the number of cubic B-splines that overlap at a point.
const band = 4

// SmoothingSpline is a cubic spline on [0, 1] whose curvature is penalised (O'Sullivan 1985; Green
// and Silverman 1994, chapters 2 and 3).
type SmoothingSpline struct {
	BSplines
	Ratio float64 // of the sizes of the fit and the penalty, which puts lambda on a common scale

	weights       []float64
	firsts        []int
	rows          [][band]float64
	gram, penalty []float64 // upper bands, by row
	moments       []float64
}

// NewSmoothingSpline prepares to smooth y at sorted, distinct x with the given inner knots.
func NewSmoothingSpline(x, y, weights, inner []float64) *SmoothingSpline {
	s := &SmoothingSpline{BSplines: NewBSplines(0, 1, inner, 3), weights: weights}
	n := s.Count()
	s.gram, s.penalty, s.moments = make([]float64, n*band), make([]float64, n*band), make([]float64, n)
	for i, at := range x {
		var row [band]float64
		first := s.Store(row[:], at, 0)
		s.firsts, s.rows = append(s.firsts, first), append(s.rows, row)
		rmath.Axpy(weights[i]*y[i], row[:], s.moments[first:])
		addToBand(s.gram, first, func(a, b int) float64 { return weights[i] * row[a] * row[b] })
	}
	for piece := 3; piece < n; piece++ {
		width := s.Knots[piece+1] - s.Knots[piece]
		first, start := s.At(s.Knots[piece], 2)
		_, rate := s.At(s.Knots[piece], 3)
		// The integral has a third where 0.333 stands; R's results show that it rounds it so.
		addToBand(s.penalty, first, func(a, b int) float64 {
			return width * (start[a]*start[b] + (start[a]*rate[b]+start[b]*rate[a])*width/2 + rate[a]*rate[b]*width*width*0.333)
		})
	}
	inside := func(m []float64) float64 { return Total(max(n-5, 0), func(i int) float64 { return m[(i+2)*band] }) }
	s.Ratio = inside(s.gram) / inside(s.penalty)
	return s
}

func addToBand(m []float64, first int, element func(a, b int) float64) {
	for a := range band {
		for b := a; b < band; b++ {
			m[(first+a)*band+b-a] += element(a, b)
		}
	}
}

// Solve returns the coefficients, fitted values and leverages for a weight on the penalty.
func (s *SmoothingSpline) Solve(lambda float64) (coef, fitted, leverages []float64) {
	n, factor, coef := s.Count(), Difference(s.gram, linalg.Column(s.penalty).Scaled(-lambda).Data), append([]float64{}, s.moments...)
	if !(gonum.Implementation{}).Dpbtrf(blas.Upper, n, band-1, factor, band) {
		panic(value.Errorf("smoothing parameter value too small or too large"))
	}
	gonum.Implementation{}.Dpbtrs(blas.Upper, n, band-1, 1, factor, band, coef, 1)
	// Only the band of the inverse is needed (Hutchinson and de Hoog 1985).
	inverse := make([]float64, n*band)
	at := func(i, j int) float64 { return inverse[min(i, j)*band+max(i-j, j-i)] }
	for i := n - 1; i >= 0; i-- {
		for j := min(n-1, i+band-1); j >= i; j-- {
			sum := float64(value.BoolToInt(i == j)) / factor[i*band]
			for k := i + 1; k < min(n, i+band); k++ {
				sum -= factor[i*band+k-i] * at(k, j)
			}
			inverse[i*band+j-i] = sum / factor[i*band]
		}
	}
	fitted, leverages = make([]float64, len(s.rows)), make([]float64, len(s.rows))
	for i := range s.rows {
		r, c, v := &s.rows[i], coef[s.firsts[i]:][:band], inverse[s.firsts[i]*band:][:band*band]
		fitted[i] = r[0]*c[0] + r[1]*c[1] + r[2]*c[2] + r[3]*c[3]
		leverages[i] = s.weights[i] * (r[0]*(r[0]*v[0]+2*(r[1]*v[1]+r[2]*v[2]+r[3]*v[3])) + r[1]*(r[1]*v[4]+2*(r[2]*v[5]+r[3]*v[6])) +
			r[2]*(r[2]*v[8]+2*r[3]*v[9]) + r[3]*r[3]*v[12])
	}
	return coef, fitted, leverages
}
