package newton

import (
	"math"
	"slices"

	"mlr/builtins/internal/linalg"
	"mlr/runtime/value"
)

// DifferenceNoise is about the relative error of Differences.
const DifferenceNoise = 1e-8

// Differences estimates derivatives by central differences, with two rounds of Richardson
// extrapolation.
func Differences(f func([]float64) float64, x []float64) Point {
	p := Point{X: x, F: f(x), Gradient: make([]float64, len(x)), Hessian: linalg.New(len(x), len(x))}
	at := func(i int, by float64, j int, andBy float64) float64 {
		moved := slices.Clone(x)
		moved[i] += by
		moved[j] += andBy
		return f(moved)
	}
	steps := make([]float64, len(x))
	for i := range x {
		steps[i] = stepFor(x[i], p.F, func(h float64) float64 { return at(i, h, i, 0) + at(i, -h, i, 0) - 2*p.F })
		h := steps[i]
		p.Gradient[i] = extrapolate(func(k float64) float64 { return (at(i, k*h, i, 0) - at(i, -k*h, i, 0)) / (2 * k * h) })
		for j, g := range steps[:i+1] {
			p.Hessian.Col(i)[j] = extrapolate(func(k float64) float64 {
				a, b := k*h/2, k*g/2
				return (at(i, a, j, b) - at(i, a, j, -b) - at(i, -a, j, b) + at(i, -a, j, -b)) / (4 * a * b)
			})
			p.Hessian.Col(j)[i] = p.Hessian.Col(i)[j]
		}
	}
	return p
}

// stepFor finds a step over which the function bends by a small part of its size, whatever the
// parameter's scale.
func stepFor(x, size float64, bend func(h float64) float64) float64 {
	h, wanted := 1e-2*max(math.Abs(x), 1e-3), 1e-5*max(math.Abs(size), 1e-8)
	for range 12 {
		switch change := math.Abs(bend(h)); {
		case !value.IsFinite(change) || change > 30*wanted:
			h /= 5
		case change < wanted/30 && h < 0.1*max(math.Abs(x), 1):
			h *= 4
		default:
			return h
		}
	}
	return h
}

func extrapolate(estimate func(fraction float64) float64) float64 {
	whole, half, quarter := estimate(1), estimate(0.5), estimate(0.25)
	return (64*quarter - 20*half + whole) / 45
}
