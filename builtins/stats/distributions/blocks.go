package distributions

import (
	"math"
	"slices"

	"mlr/builtins/internal/dist"
	"mlr/builtins/internal/order"
	"mlr/builtins/internal/rng"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
)

// Each function here says when one of package dist's slice functions applies, and calls it if so.

func normalBlock(q query, out []float64, in operands) bool {
	switch sd := in[2]; {
	case q.kind == density:
		dist.NormalDensities(out, in[0], in[1], sd, q.Log)
	case q.kind == probability && len(sd) == 1 && sd[0] > 0:
		dist.NormalTails(out, in[0], in[1], sd[0], q.Tail)
	case q == query{kind: quantile}:
		dist.NormalQuantiles(out, in[0], in[1], sd)
	default:
		return false
	}
	return true
}

func logisticBlock(q query, out []float64, in operands) bool {
	switch {
	case q.kind == density && q.Log:
		dist.LogisticLogs(out, in[0], in[1], in[2])
	case q == query{kind: probability} && isScalar(in[1], 0) && isScalar(in[2], 1):
		dist.Logistics(out, in[0])
	case q == query{kind: quantile} && isScalar(in[1], 0) && isScalar(in[2], 1):
		dist.Logits(out, in[0])
	default:
		return false
	}
	return true
}

// densities is for densities with any parameters.
func densities(f func(out []float64, in operands, log bool)) func(query, []float64, operands) bool {
	return func(q query, out []float64, in operands) bool {
		if q.kind == density {
			f(out, in, q.Log)
		}
		return q.kind == density
	}
}

// shapeLogs is for log densities whose first parameter is a single number.
func shapeLogs(logs func(out, x []float64, shape float64, second []float64)) func(query, []float64, operands) bool {
	return func(q query, out []float64, in operands) bool {
		applies := q.kind == density && q.Log && len(in[1]) == 1
		if applies {
			logs(out, in[0], in[1][0], in[2])
		}
		return applies
	}
}

func negBinomLogs(out, x []float64, size float64, p []float64) {
	dist.NegBinomLogs(out, x, size, p, value.Map(p, func(chance float64) float64 { return 1 - chance }))
}

func isScalar(operand []float64, x float64) bool { return len(operand) == 1 && operand[0] == x }

// gammaBlock takes the second parameter to be a scale, or else a rate.
func gammaBlock(isRate bool) func(query, []float64, operands) bool {
	return func(q query, out []float64, in operands) bool {
		if q.kind != density || !q.Log && !in.areFixed() {
			return false
		}
		scale := in[2]
		if isRate {
			scale = dividedEach([]float64{1}, scale)
		}
		if in.areFixed() {
			dist.GammaDensities(out, in[0], in[1][0], scale[0], q.Log)
		} else {
			dist.VaryingGammaLogs(out, in[0], in[1], scale)
		}
		return true
	}
}

func chisqBlock(q query, out []float64, in operands) bool {
	return q.kind == density && gammaBlock(false)(q, out, operands{in[0], dividedEach(in[1], []float64{2}), {2}, unused})
}

func betaBlock(q query, out []float64, in operands) bool {
	switch {
	case q.kind == density && in.areFixed():
		dist.BetaDensities(out, in[0], in[1][0], in[2][0], q.Log)
	case q.kind == density && q.Log:
		dist.VaryingBetaLogs(out, in[0], in[1], in[2])
	default:
		return false
	}
	return true
}

// areFixed reports whether every parameter is a single number.
func (in *operands) areFixed() bool { return max(len(in[1]), len(in[2]), len(in[3])) == 1 }

func weibullBlock(q query, out []float64, in operands) bool {
	switch shape := in[1]; {
	case len(shape) == 1 && q.kind == density:
		dist.WeibullDensities(out, in[0], shape[0], in[2], q.Log)
	case len(shape) == 1 && q.kind == probability && q.Upper:
		dist.WeibullSurvivals(out, in[0], shape[0], in[2], q.Log)
	default:
		return false
	}
	return true
}

// byCount evaluates a law with fixed parameters once for each small count that occurs.
func (l *law) byCount(q query, out []float64, in operands) {
	var known [128]float64
	v := in.params(0)
	for i, x := range in[0] {
		k := int(x)
		if out[i] = math.NaN(); uint(k) < uint(len(known)) && float64(k) == x {
			if known[k] == 0 {
				known[k] = l.at(q, x, v)
			}
			out[i] = known[k]
		}
	}
}

func studentBlock(q query, out []float64, in operands) bool {
	applies := q.kind == density && len(in[1]) == 1
	if applies {
		if dist.StudentLogs(out, in[0], in[1][0]); !q.Log {
			rmath.ExpTo(out, out)
		}
	}
	return applies
}

// countQuantiles reads many quantiles of one distribution from a table of its lower tail. It leaves
// those whose probability is on a step, where rounding decides.
func (l *law) countQuantiles(q query, out []float64, in operands) bool {
	p, v := in[0], in.params(0)
	if q.Tail != dist.Lower || len(p) < 32 || !in.areFixed() || !v.isKnown() || !rng.AreWithin(p, 0, 1) {
		return false
	}
	first, last := l.at(q, slices.Min(p), v), l.at(q, slices.Max(p), v)
	if !(last-first < float64(len(p)) && last < 1<<52) {
		return false
	}
	tails := make([]float64, int(last-first)+1)
	for k := range tails {
		tails[k] = l.cdf(first+float64(k), v, dist.Lower)
	}
	for i, x := range p {
		k := order.CountBelow(tails, x, false)
		if out[i] = first + float64(k); k > 0 && x < tails[k-1]*(1+1e-10) {
			out[i] = math.NaN()
		}
	}
	return true
}
