package exact

import (
	"math"
	"slices"

	"mlr/builtins/internal/dist"
	"mlr/builtins/internal/tape"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
)

// A standardLaw gives the log-density at z for the shapes a and b, and its derivative.
type standardLaw func(z, a, b float64) (logDensity, score float64)

var logNormalPeak = dist.DNorm(0, 0, 1, true)

func normalLaw(z, _, _ float64) (float64, float64) { return logNormalPeak - 0.5*z*z, -z }

func logisticLaw(z, _, _ float64) (float64, float64) {
	e := rmath.Exp(-math.Abs(z))
	return -math.Abs(z) - 2*rmath.Log(1+e), math.Copysign((1-e)/(1+e), -z)
}

func cauchyLaw(z, _, _ float64) (float64, float64) {
	return dist.DCauchy(z, 0, 1, true), -2 * z / (1 + z*z)
}

func studentLaw(z, df, _ float64) (float64, float64) {
	return dist.DT(z, df, true), -(1 + 1/df) * z / (1 + z*z/df)
}

func exponentialLaw(z, _, _ float64) (float64, float64) { return dist.DExp(z, 1, true), -1 }

func gammaLaw(z, shape, _ float64) (float64, float64) {
	return dist.DGamma(z, shape, 1, true), (shape-1)/z - 1
}

func betaLaw(z, a, b float64) (float64, float64) {
	return dist.DBeta(z, a, b, true), (a-1)/z - (b-1)/(1-z)
}

// standardised is a distribution function as that of a standard law at z.
type standardised struct {
	law    standardLaw
	z      *tape.Node
	shapes []*tape.Node // which must be constant
	flip   bool         // the lower tail is the law's upper one
}

func lawAt(law standardLaw, z *tape.Node, shapes ...*tape.Node) standardised {
	return standardised{law: law, z: z, shapes: shapes}
}

func flipped(s standardised) standardised {
	s.flip = true
	return s
}

var distributionFunctions = map[string]func(t *tracer, q *tape.Node) standardised{
	"norm": func(t *tracer, q *tape.Node) standardised { return lawAt(normalLaw, t.standard(q, "mean", "sd")) },
	"lnorm": func(t *tracer, q *tape.Node) standardised {
		return lawAt(normalLaw, t.standard(t.log(q), "meanlog", "sdlog"))
	},
	"logis": func(t *tracer, q *tape.Node) standardised {
		return lawAt(logisticLaw, t.standard(q, "location", "scale"))
	},
	"cauchy": func(t *tracer, q *tape.Node) standardised {
		return lawAt(cauchyLaw, t.standard(q, "location", "scale"))
	},
	"t":   func(t *tracer, q *tape.Node) standardised { return lawAt(studentLaw, q, t.arg("df")) },
	"exp": func(t *tracer, q *tape.Node) standardised { return lawAt(exponentialLaw, t.Mul(q, t.arg("rate"))) },
	"weibull": func(t *tracer, q *tape.Node) standardised {
		return lawAt(exponentialLaw, t.apply("exp", t.Mul(t.arg("shape"), t.log(t.Div(q, t.arg("scale"))))))
	},
	"gamma": func(t *tracer, q *tape.Node) standardised {
		return lawAt(gammaLaw, t.Mul(q, t.gammaRate()), t.arg("shape"))
	},
	"chisq": func(t *tracer, q *tape.Node) standardised {
		return lawAt(gammaLaw, t.times(0.5, q), t.times(0.5, t.arg("df")))
	},
	"beta": func(t *tracer, q *tape.Node) standardised { return lawAt(betaLaw, q, t.arg("shape1"), t.arg("shape2")) },
	"pois": func(t *tracer, q *tape.Node) standardised {
		return flipped(lawAt(gammaLaw, t.arg("lambda"), countAbove(q)))
	},
	"binom": func(t *tracer, q *tape.Node) standardised {
		above := countAbove(q)
		return flipped(lawAt(betaLaw, t.arg("prob"), above, t.Sub(t.Add(t.arg("size"), number(1)), above)))
	},
}

func countAbove(q *tape.Node) *tape.Node {
	return tape.Constant(value.Map(q.Values(), func(x float64) float64 { return math.Floor(x) + 1 })...)
}

func (t *tracer) probability(s standardised) *tape.Node {
	if slices.ContainsFunc(s.shapes, func(shape *tape.Node) bool { return !shape.IsConstant() }) {
		return nil
	}
	sign := 1.0
	if t.c.Bool("lower.tail") == s.flip {
		sign = -1
	}
	shapes := slices.Concat(s.shapes, []*tape.Node{number(0), number(0)})
	return t.Apply(&tape.Function{Slopes: tailSlope(s.law, sign, t.c.Bool("log.p"))}, s.z, shapes[:2]...)
}

// tailSlope differentiates a tail P from the law's density f: P' is f or -f, and the slope of log P
// is that over P, found on the log scale so that it holds far out.
func tailSlope(law standardLaw, sign float64, onLogScale bool) slope {
	return func(r tape.Rows) (first, second []float64) {
		first, second = r.Vector(), r.Vector()
		z, a, b := r.Input(0), r.Input(1), r.Input(2)
		for i := range first {
			first[i], second[i] = law(z[min(i, len(z)-1)], a[min(i, len(a)-1)], b[min(i, len(b)-1)])
		}
		if onLogScale {
			rmath.Sub.To(first, first, r.Values())
		}
		rmath.ExpTo(first, first)
		for i, size := range first {
			if first[i] = sign * size; !(size > 0) {
				first[i], second[i] = 0, 0
			} else if second[i] *= first[i]; onLogScale {
				second[i] -= size * size
			}
		}
		return first, second
	}
}
