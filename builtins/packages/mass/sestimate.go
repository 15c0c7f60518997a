package mass

import (
	"math"
	"slices"

	"mlr/builtins/internal/fit"
	"mlr/builtins/internal/linalg"
	rt "mlr/runtime"
	"mlr/runtime/value"
)

// An sEstimate seeks the coefficients whose residuals have the least biweight scale (Rousseeuw and Yohai 1984).
type sEstimate struct {
	x linalg.Matrix
	y []float64
}

// halfBreakdown is the biweight's constant at which half the points may be wild.
const halfBreakdown = 1.548

// reach returns the square of a residual's share of the way to where the biweight is flat.
func reach(residual, scale float64) float64 {
	u := residual / (halfBreakdown * scale)
	return min(1, u*u)
}

// excess returns the residuals' total loss as a multiple of what it is at their own scale.
func (s sEstimate) excess(residuals []float64, scale float64) float64 {
	return fit.Total(len(residuals), func(i int) float64 {
		u := reach(residuals[i], scale)
		return u * (3 + u*(u-3))
	}) / (0.5 * float64(s.x.Rows-s.x.Cols))
}

// search returns the best of the exact fits to subsets of the rows, and its scale.
func (s sEstimate) search(c *rt.Call, samples value.Value) (best []float64, least float64) {
	return bestSubset(c, s.x, s.y, samples, func(coef []float64, least float64) float64 {
		residuals, scale := fit.Difference(s.y, s.x.Apply(coef)), least
		if math.IsInf(least, 1) {
			scale = slices.Sorted(slices.Values(fit.Magnitudes(residuals)))[len(residuals)/2] / 0.6745
		} else if s.excess(residuals, least) > 1 {
			return least
		}
		for range 30 {
			excess := s.excess(residuals, scale)
			if !(excess > 0) {
				return 0
			}
			if scale *= math.Sqrt(excess); math.Abs(excess-1) < 1e-4 {
				break
			}
		}
		return scale
	})
}

// refine reweights from a start until the scale settles.
func (s sEstimate) refine(coef []float64, scale float64) ([]float64, float64) {
	for round := 0; round < 30 && scale > 0; round++ {
		weights := value.Map(fit.Difference(s.y, s.x.Apply(coef)), func(r float64) float64 {
			rest := 1 - reach(r, scale)
			return rest * rest
		})
		coef = fit.NewRegression(s.x.Clone(), weights, fit.Tolerance).Solve(s.y).Coef
		change := math.Sqrt(s.excess(fit.Difference(s.y, s.x.Apply(coef)), scale))
		if math.Abs(change-1) < 1e-5 {
			break
		}
		scale *= change
	}
	return coef, scale
}
