package distributions

import (
	"math"
	"slices"

	"mlr/builtins/internal/dist"
	rt "mlr/runtime"
	"mlr/runtime/value"
)

// lawOf picks the law of a call, and the formals of its first argument and its parameters.
func (f *family) lawOf(p *rt.Pattern) (*law, []string) {
	formals := slices.Clone(p.Formals()[:f.arity+1])
	switch {
	case f.alternative == nil || !p.Has(f.option):
		return &f.law, formals
	case f.replaces != "":
		formals = formals[:f.arity]
	}
	return f.alternative, append(formals, f.option)
}

// kernel lets the evaluator run a d, p or q function inside a larger expression.
func (f *family) kernel(p *rt.Pattern, kind kind) *rt.Kernel {
	l, formals := f.lawOf(p)
	q, needsWhole := query{kind: kind, ofCounts: f.counts}, f.counts && kind == density
	if kind == density {
		q.Log = p.Flag("log")
	} else {
		q.Tail = dist.Tail{Upper: !p.Flag("lower.tail"), Log: p.Flag("log.p")}
	}
	return &rt.Kernel{
		Formals: formals,
		Scalar: func(x, a, b, c float64) float64 {
			if needsWhole && isFraction(x) {
				return math.NaN()
			}
			return l.at(q, x, params{a, b, c})
		},
		Block: func(dst []float64, x rt.Operands) {
			for i := len(formals); i < len(x); i++ {
				x[i] = unused
			}
			started, finished := l.startBlock(q, dst, operands(x))
			if finished {
				return
			}
			if l.finishBlock(q, dst, operands(x), started); needsWhole {
				for i := range dst {
					if isFraction(x[0][min(i, len(x[0])-1)]) {
						dst[i] = math.NaN()
					}
				}
			}
		},
	}
}

func isFraction(x float64) bool { return x != math.Floor(x) }

// drawKernel does the same for one draw.
func (f *family) drawKernel(p *rt.Pattern) *rt.Kernel {
	l, formals := f.lawOf(p)
	if l.draw == nil {
		return nil
	}
	return &rt.Kernel{Formals: formals, Draw: func(in *rt.Interp, n, a, b, c float64) (value.Value, bool) {
		if n != 1 {
			return value.Null, false
		}
		return f.drawOne(in, l, params{a, b, c})
	}}
}
