package exact

import "mlr/builtins/internal/tape"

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
	if t.c.Has(location) {
		x = t.Sub(x, t.arg(location))
	}
	if t.c.Has(scale) {
		x = t.Div(x, t.arg(scale))
	}
	return x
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

func addDistributionRules(all map[string]rule) {
	isCentral := func(t *tracer) bool { return !t.c.HasFormal("ncp") || !t.c.Has("ncp") }
	for name, density := range logDensities {
		all["d"+name] = func(t *tracer, _ []float64) *tape.Node {
			n := density(t, t.arg("x"))
			if n == nil || !isCentral(t) {
				return nil
			}
			return t.fromLog(n)
		}
	}
	for name, standardise := range distributionFunctions {
		all["p"+name] = func(t *tracer, _ []float64) *tape.Node {
			if !isCentral(t) {
				return nil
			}
			return t.probability(standardise(t, t.arg("q")))
		}
	}
	all["dmultinom"] = func(t *tracer, _ []float64) *tape.Node {
		x, prob := t.arg("x"), t.arg("prob")
		if !x.IsConstant() {
			return nil
		}
		return t.fromLog(t.Sum(t.Mul(x, t.log(t.Div(prob, t.Sum(prob))))))
	}
	all["qlogis"] = func(t *tracer, _ []float64) *tape.Node {
		if t.c.Has("lower.tail") || t.c.Has("log.p") {
			return nil
		}
		return t.Add(t.arg("location"), t.Mul(t.arg("scale"), t.trials(number(1), number(-1), t.arg("p"))))
	}
}

// fromLog returns the density whose logarithm is n up to a constant, as the argument log asks.
func (t *tracer) fromLog(n *tape.Node) *tape.Node {
	if t.c.Bool("log") {
		return n
	}
	return t.apply("exp", n)
}
