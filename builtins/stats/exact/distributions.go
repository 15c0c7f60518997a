package exact

import (
	"math"

	"mlr/builtins/internal/tape"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
)

// logDensity records a log-density at x, up to terms that no parameter can enter. It returns nil
// for arguments that it cannot differentiate.
type logDensity func(t *tracer, x *tape.Node) *tape.Node

var logDensities = map[string]logDensity{
	"norm": func(t *tracer, x *tape.Node) *tape.Node { return t.normal(x, "mean", "sd") },
	"lnorm": func(t *tracer, x *tape.Node) *tape.Node {
		return t.Sub(t.normal(t.log(x), "meanlog", "sdlog"), t.log(x))
	},
	"logis": func(t *tracer, x *tape.Node) *tape.Node {
		z := t.apply("abs", t.standard(x, "location", "scale"))
		tail := t.apply("log1p", t.apply("exp", t.times(-1, z)))
		return t.times(-1, t.Add(t.Add(z, t.times(2, tail)), t.log(t.arg("scale"))))
	},
	"cauchy": func(t *tracer, x *tape.Node) *tape.Node {
		z := t.standard(x, "location", "scale")
		return t.times(-1, t.Add(t.apply("log1p", t.Mul(z, z)), t.log(t.arg("scale"))))
	},
	"t": func(t *tracer, x *tape.Node) *tape.Node {
		df := t.arg("df")
		kernel := t.Mul(t.times(-0.5, t.Add(df, number(1))), t.apply("log1p", t.Div(t.Mul(x, x), df)))
		return t.Sub(kernel, t.Add(t.times(0.5, t.log(df)), t.logBeta(t.times(0.5, df), number(0.5))))
	},
	"unif": func(t *tracer, x *tape.Node) *tape.Node {
		return t.Sub(t.times(0, x), t.log(t.Sub(t.arg("max"), t.arg("min"))))
	},
	"exp":   func(t *tracer, x *tape.Node) *tape.Node { return t.Sub(t.log(t.arg("rate")), t.Mul(t.arg("rate"), x)) },
	"gamma": func(t *tracer, x *tape.Node) *tape.Node { return t.gamma(x, t.arg("shape"), t.gammaRate()) },
	"chisq": func(t *tracer, x *tape.Node) *tape.Node { return t.gamma(x, t.times(0.5, t.arg("df")), number(0.5)) },
	"weibull": func(t *tracer, x *tape.Node) *tape.Node {
		logHazard := t.Mul(t.arg("shape"), t.log(t.Div(x, t.arg("scale"))))
		return t.Sub(t.Add(t.log(t.Div(t.arg("shape"), x)), logHazard), t.apply("exp", logHazard))
	},
	"beta": func(t *tracer, x *tape.Node) *tape.Node {
		a, b := t.arg("shape1"), t.arg("shape2")
		return t.Sub(t.trials(t.Sub(a, number(1)), t.Sub(b, number(1)), x), t.logBeta(a, b))
	},
	"binom": func(t *tracer, x *tape.Node) *tape.Node {
		return t.wholeOnly(t.trials(x, t.Sub(t.arg("size"), x), t.arg("prob")), x, t.arg("size"))
	},
	"geom": func(t *tracer, x *tape.Node) *tape.Node { return t.wholeOnly(t.trials(number(1), x, t.arg("prob")), x) },
	"pois": func(t *tracer, x *tape.Node) *tape.Node {
		return t.wholeOnly(t.Sub(t.Mul(x, t.log(t.arg("lambda"))), t.arg("lambda")), x)
	},
	"nbinom": func(t *tracer, x *tape.Node) *tape.Node {
		size, prob := t.arg("size"), t.node(t.c.Opt("prob"))
		if t.c.Has("mu") {
			prob = t.Div(size, t.Add(size, t.arg("mu")))
		}
		return t.wholeOnly(t.Add(t.Sub(t.apply("lgamma", t.Add(x, size)), t.apply("lgamma", size)), t.trials(size, x, prob)), x)
	},
}

func (t *tracer) times(factor float64, x *tape.Node) *tape.Node { return t.Mul(number(factor), x) }

func (t *tracer) standard(x *tape.Node, location, scale string) *tape.Node {
	return t.Div(t.Sub(x, t.arg(location)), t.arg(scale))
}

func (t *tracer) normal(x *tape.Node, mean, sd string) *tape.Node {
	z := t.standard(x, mean, sd)
	return t.Sub(t.times(-0.5, t.Mul(z, z)), t.log(t.arg(sd)))
}

func (t *tracer) gammaRate() *tape.Node {
	if t.c.Has("scale") {
		return t.Div(number(1), t.arg("scale"))
	}
	return t.arg("rate")
}

func (t *tracer) gamma(x, shape, rate *tape.Node) *tape.Node {
	kernel := t.Sub(t.Mul(t.Sub(shape, number(1)), t.log(x)), t.Mul(rate, x))
	return t.Add(kernel, t.Sub(t.Mul(shape, t.log(rate)), t.apply("lgamma", shape)))
}

// trials is the log of p^successes (1 - p)^failures.
func (t *tracer) trials(successes, failures, p *tape.Node) *tape.Node {
	return t.Add(t.Mul(successes, t.log(p)), t.Mul(failures, t.apply("log1p", t.times(-1, p))))
}

// wholeOnly returns result unless a parameter flows into one of the counts.
func (t *tracer) wholeOnly(result *tape.Node, counts ...*tape.Node) *tape.Node {
	for _, count := range counts {
		if !count.IsConstant() {
			return nil
		}
	}
	return result
}

// standardised is a distribution function as that of a standard law at z.
type standardised struct {
	z     *tape.Node
	law   string                         // its name after d or p
	fixed []*tape.Node                   // the law's own parameters, which must be constant
	score func(z float64, i int) float64 // the derivative of the log-density
	flip  bool                           // the lower tail is the law's upper one
}

func (s standardised) with(fixed ...*tape.Node) standardised {
	s.fixed = fixed
	return s
}

func elementOf(n *tape.Node, i int) float64 { return n.Value[i%len(n.Value)] }

func standardNormal(z *tape.Node) standardised {
	return standardised{z: z, law: "norm", score: func(z float64, _ int) float64 { return -z }}
}

func standardGamma(z, shape *tape.Node) standardised {
	score := func(z float64, i int) float64 { return (elementOf(shape, i)-1)/z - 1 }
	return standardised{z: z, law: "gamma", score: score}.with(shape)
}

func standardBeta(z, a, b *tape.Node) standardised {
	score := func(z float64, i int) float64 { return (elementOf(a, i)-1)/z - (elementOf(b, i)-1)/(1-z) }
	return standardised{z: z, law: "beta", score: score}.with(a, b)
}

func flipped(s standardised) standardised {
	s.flip = true
	return s
}

var distributionFunctions = map[string]func(t *tracer, q *tape.Node) standardised{
	"norm": func(t *tracer, q *tape.Node) standardised { return standardNormal(t.standard(q, "mean", "sd")) },
	"lnorm": func(t *tracer, q *tape.Node) standardised {
		return standardNormal(t.standard(t.log(q), "meanlog", "sdlog"))
	},
	"logis": func(t *tracer, q *tape.Node) standardised {
		return standardised{z: t.standard(q, "location", "scale"), law: "logis", score: func(z float64, _ int) float64 { return -math.Tanh(z / 2) }}
	},
	"cauchy": func(t *tracer, q *tape.Node) standardised {
		return standardised{z: t.standard(q, "location", "scale"), law: "cauchy", score: func(z float64, _ int) float64 { return -2 * z / (1 + z*z) }}
	},
	"t": func(t *tracer, q *tape.Node) standardised {
		df := t.arg("df")
		score := func(z float64, i int) float64 { return -(elementOf(df, i) + 1) * z / (elementOf(df, i) + z*z) }
		return standardised{z: q, law: "t", score: score}.with(df)
	},
	"exp": func(t *tracer, q *tape.Node) standardised { return standardGamma(t.Mul(q, t.arg("rate")), number(1)) },
	"weibull": func(t *tracer, q *tape.Node) standardised {
		return standardGamma(t.apply("exp", t.Mul(t.arg("shape"), t.log(t.Div(q, t.arg("scale"))))), number(1))
	},
	"gamma": func(t *tracer, q *tape.Node) standardised {
		return standardGamma(t.Mul(q, t.gammaRate()), t.arg("shape"))
	},
	"chisq": func(t *tracer, q *tape.Node) standardised {
		return standardGamma(t.times(0.5, q), t.times(0.5, t.arg("df")))
	},
	"beta": func(t *tracer, q *tape.Node) standardised { return standardBeta(q, t.arg("shape1"), t.arg("shape2")) },
	"pois": func(t *tracer, q *tape.Node) standardised {
		return flipped(standardGamma(t.arg("lambda"), t.countAbove(q)))
	},
	"binom": func(t *tracer, q *tape.Node) standardised {
		return flipped(standardBeta(t.arg("prob"), t.countAbove(q), t.Sub(t.Add(t.arg("size"), number(1)), t.countAbove(q))))
	},
}

func (t *tracer) countAbove(q *tape.Node) *tape.Node {
	return tape.Constant(value.Map(q.Value, func(x float64) float64 { return math.Floor(x) + 1 })...)
}

// probability differentiates a tail P from the law's density f: P' is f or -f, and the slope of
// log P is that over P, found on the log scale so that it holds far out.
func (t *tracer) probability(s standardised, result []float64) *tape.Node {
	z := t.Add(s.z, tape.Constant(make([]float64, len(result))...))
	args := value.Of(value.Floats(z.Value).Share())
	for _, parameter := range s.fixed {
		if args.Add("", value.Floats(parameter.Value).Share()); !parameter.IsConstant() {
			return nil
		}
	}
	sign, onLogScale := 1.0, t.c.Bool("log.p")
	if t.c.Bool("lower.tail") == s.flip {
		sign = -1
	}
	var logF []float64
	t.c.Quietly(func() { logF = t.c.DoWith("d"+s.law, args.With("log", value.True)).Floats() })
	first, second := make([]float64, len(result)), make([]float64, len(result))
	for i, y := range result {
		if !(logF[i] > math.Inf(-1)) {
			continue
		}
		if first[i] = sign * rmath.Exp(logF[i]); onLogScale {
			first[i] = sign * rmath.Exp(logF[i]-y)
			second[i] = -first[i] * first[i]
		}
		second[i] += first[i] * s.score(z.Value[i], i)
	}
	return t.Unary(z, result, first, second)
}

func addDistributionRules(all map[string]rule) {
	isCentral := func(t *tracer) bool { return !t.c.HasFormal("ncp") || !t.c.Has("ncp") }
	for name, density := range logDensities {
		all["d"+name] = func(t *tracer, result []float64) *tape.Node {
			n := density(t, t.arg("x"))
			if n == nil || !isCentral(t) {
				return nil
			}
			return t.fromLog(n, result)
		}
	}
	for name, standardise := range distributionFunctions {
		all["p"+name] = func(t *tracer, result []float64) *tape.Node {
			if !isCentral(t) {
				return nil
			}
			return t.probability(standardise(t, t.arg("q")), result)
		}
	}
	all["dmultinom"] = func(t *tracer, result []float64) *tape.Node {
		x, prob := t.arg("x"), t.arg("prob")
		if !x.IsConstant() {
			return nil
		}
		return t.fromLog(t.Sum(t.Mul(x, t.log(t.Div(prob, t.Sum(prob))))), result)
	}
	all["qlogis"] = func(t *tracer, _ []float64) *tape.Node {
		if t.c.Has("lower.tail") || t.c.Has("log.p") {
			return nil
		}
		return t.Add(t.arg("location"), t.Mul(t.arg("scale"), t.trials(number(1), number(-1), t.arg("p"))))
	}
}

// fromLog returns the density whose logarithm is n up to a constant, as the argument log asks.
func (t *tracer) fromLog(n *tape.Node, result []float64) *tape.Node {
	if t.c.Bool("log") {
		return t.Unary(n, result, []float64{1}, nil)
	}
	return t.Unary(n, result, result, result)
}
