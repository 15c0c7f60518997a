package dist

import (
	"math"
	"slices"

	"mlr/runtime/heap"
	"mlr/runtime/rmath"
)

// The functions here evaluate the commonest likelihoods over a slice with vector kernels, and give
// the same bits as the scalar functions. A parameter has one element or as many as x. Where the plain
// formula does not apply they store NaN, and the caller asks the scalar function.

// NormalDensities is DNorm over a slice.
func NormalDensities(out, x, mean, sd []float64, log bool) {
	rmath.Sub.To(out, x, mean)
	rmath.Div.To(out, out, sd)
	rmath.Mul.To(out, out, out)
	rmath.Scale(out, -0.5)
	switch {
	case !(slices.Min(sd) > 0):
		rmath.Scale(out, nan)
	case !log:
		rmath.ExpTo(out, out)
		rmath.Scale(out, invRoot2Pi)
		rmath.Div.To(out, out, sd)
	default:
		rmath.Sub.To(out, out, []float64{logRoot2Pi})
		if len(sd) == 1 {
			rmath.Sub.To(out, out, []float64{rmath.Log(sd[0])})
		} else {
			rmath.Sub.To(out, out, logs(sd))
		}
	}
}

// NormalQuantiles is QNorm over a slice, for the lower tail.
func NormalQuantiles(out, p, mean, sd []float64) {
	for i, chance := range p {
		out[i] = rmath.Choose(chance > 1e-300 && chance < 1, chance, nan)
	}
	if StandardQuantiles(out); slices.Min(sd) < 0 {
		abandon(out)
	}
	rmath.Mul.To(out, sd, out)
	rmath.Add.To(out, mean, out)
}

// poissonLogs is the log of DPois over a slice.
func poissonLogs(out, x, mean []float64) {
	rmath.LogTo(out[:len(mean)], mean)
	if len(mean) == 1 {
		rmath.Mul.To(out, x, []float64{out[0]})
	} else {
		rmath.Mul.To(out, x, out)
	}
	rmath.Sub.To(out, out, mean)
	table := logFactorials()
	for i, count := range x {
		if k, ok := tabled(count); ok {
			out[i] -= table[k]
		} else {
			out[i] = nan
		}
	}
}

// bernoulliLogs takes each logarithm from the smaller chance, as onlyLog does.
func bernoulliLogs(out, x, p []float64) {
	room := heap.Borrow(len(x))
	defer heap.Return(room)
	bernoulliChances(out, x, p)
	// The likely outcomes gather at the start and the others at the end, so each takes one kernel.
	parts, m, likely := *room, rmath.StepMask(p), 0
	place := func(i, isLikely int) int { return likely + (len(parts)-1-i)&(isLikely-1) }
	for i, chance := range out {
		isLikely := rmath.Bit(chance > 0.5)
		parts[place(i, isLikely)] = rmath.Choose(chance > 0.5, -rmath.Choose(x[i] == 0, p[i&m], 1-chance), chance)
		likely += isLikely
	}
	rmath.Log1pTo(parts[:likely], parts[:likely])
	rmath.LogTo(parts[likely:], parts[likely:])
	likely = 0
	for i, chance := range out {
		isLikely := rmath.Bit(chance > 0.5)
		out[i] = parts[place(i, isLikely)]
		likely += isLikely
	}
}

func bernoulliChances(out, x, p []float64) {
	m := rmath.StepMask(p)
	for i, count := range x {
		chance := p[i&m]
		out[i] = float64(count*chance) + float64((1-count)*(1-chance))
		if count*(1-count) != 0 || !(chance > 0 && chance < 1) {
			out[i] = nan
		}
	}
}

// ExponentialDensities is DExp over a slice, in terms of the rate.
func ExponentialDensities(out, x, rate []float64, log bool) {
	scale := make([]float64, len(rate))
	rmath.Div.To(scale, []float64{1}, rate)
	rmath.Div.To(out, x, scale)
	m := rmath.StepMask(rate)
	for i, xi := range x {
		if out[i] = -out[i]; xi < 0 || scale[i&m] <= 0 {
			out[i] = nan
		}
	}
	if log {
		rmath.Sub.To(out, out, logs(scale))
		return
	}
	rmath.ExpTo(out, out)
	rmath.Div.To(out, out, scale)
}

// WeibullSurvivals is the upper tail of PWeibull over a slice.
func WeibullSurvivals(out, x []float64, shape float64, scale []float64, log bool) {
	rmath.Div.To(out, x, scale)
	rmath.PowTo(out, out, []float64{shape})
	if rmath.Scale(out, -1); !log {
		rmath.ExpTo(out, out)
	}
	if dropUnder(out, x); !(shape > 0 && slices.Min(scale) > 0) {
		abandon(out)
	}
}

// LogNormalDensities is DLogNormal over a slice.
func LogNormalDensities(out, x, meanLog, sdLog []float64, log bool) {
	room := heap.Borrow(len(x))
	defer heap.Return(room)
	spread := *room
	rmath.LogTo(out, x)
	rmath.Sub.To(out, out, meanLog)
	rmath.Div.To(out, out, sdLog)
	if rmath.Mul.To(spread, x, sdLog); !log {
		dropUnder(out, spread)
		NormalDensities(out, out, []float64{0}, []float64{1}, false)
		rmath.Div.To(out, out, spread)
		return
	}
	rmath.LogTo(spread, spread)
	for i, z := range out {
		out[i] = logNormalDensity(z, spread[i])
	}
}

// LogisticLogs is the log of DLogis over a slice.
func LogisticLogs(out, x, location, scale []float64) {
	z, m := make([]float64, len(x)), rmath.StepMask(scale)
	rmath.Sub.To(z, x, location)
	rmath.Div.To(z, z, scale)
	for i := range z {
		z[i] = -math.Abs(z[i])
	}
	rmath.ExpTo(out, z)
	for i, e := range out {
		out[i] = scale[i&m] * (1 + e) * (1 + e)
	}
	rmath.LogTo(out, out)
	rmath.Sub.To(out, z, out)
}

// Logistics is PLogis over a slice, for the standard distribution and the lower tail.
func Logistics(out, x []float64) {
	rmath.Mul.To(out, x, []float64{-1})
	rmath.ExpTo(out, out)
	rmath.Add.To(out, out, []float64{1})
	rmath.Div.To(out, []float64{1}, out)
}

// Logits is QLogis over a slice, for the same.
func Logits(out, p []float64) {
	rmath.Sub.To(out, []float64{1}, p)
	rmath.Div.To(out, p, out)
	rmath.LogTo(out, out)
	dropUnder(out, p)
}
