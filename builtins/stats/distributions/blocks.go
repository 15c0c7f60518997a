package distributions

import (
	"mlr/builtins/internal/dist"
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
	default:
		return false
	}
	return true
}

func exponentialBlock(q query, out []float64, in operands) bool {
	if q.kind == density {
		dist.ExponentialDensities(out, in[0], in[1], q.Log)
	}
	return q.kind == density
}

// logDensities is for log densities with any parameters.
func logDensities(logs func(out []float64, in operands)) func(query, []float64, operands) bool {
	return func(q query, out []float64, in operands) bool {
		applies := q.kind == density && q.Log
		if applies {
			logs(out, in)
		}
		return applies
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

// constantLogs is for log densities whose parameters are single numbers.
func constantLogs(logs func(out, x []float64, v params)) func(query, []float64, operands) bool {
	return func(q query, out []float64, in operands) bool {
		applies := q.kind == density && q.Log && len(in[1]) == 1 && len(in[2]) == 1
		if applies {
			logs(out, in[0], in.params(0))
		}
		return applies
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
