package distributions

import (
	"mlr/builtins/internal/dist"
	"mlr/builtins/internal/rng"
	"mlr/runtime/rmath"
)

var families = []family{
	{
		name: "norm", title: "normal", formals: "mean = 0, sd = 1", example: "10, 2",
		arity: 2,
		law: law{
			density:  func(x float64, v params, log bool) float64 { return dist.DNorm(x, v.a, v.b, log) },
			cdf:      func(x float64, v params, t dist.Tail) float64 { return dist.PNorm(x, v.a, v.b, t) },
			quantile: func(p float64, v params, t dist.Tail) float64 { return dist.QNorm(p, v.a, v.b, t) },
			draw:     drawNormal,
			fill:     fillNormal, fillEach: fillNormals, block: normalBlock,
		},
	},
	{
		name: "unif", title: "uniform", formals: "min = 0, max = 1", example: "0, 10",
		arity: 2,
		law: law{
			density:  func(x float64, v params, log bool) float64 { return dist.DUnif(x, v.a, v.b, log) },
			cdf:      func(x float64, v params, t dist.Tail) float64 { return dist.PUnif(x, v.a, v.b, t) },
			quantile: func(p float64, v params, t dist.Tail) float64 { return dist.QUnif(p, v.a, v.b, t) },
			draw:     drawUniform,
			fill:     fillUniform, fillEach: fillUniforms,
		},
	},
	{
		name: "lnorm", title: "log-normal", formals: "meanlog = 0, sdlog = 1", example: "0, 0.5",
		arity: 2,
		law: law{
			density:  func(x float64, v params, log bool) float64 { return dist.DLogNormal(x, v.a, v.b, log) },
			cdf:      func(x float64, v params, t dist.Tail) float64 { return dist.PLogNormal(x, v.a, v.b, t) },
			quantile: func(p float64, v params, t dist.Tail) float64 { return dist.QLogNormal(p, v.a, v.b, t) },
			draw:     func(s *rng.Stream, v params) float64 { return rmath.Exp(drawNormal(s, v)) },
			fill:     fillLogNormal,
			block:    densities(func(out []float64, in operands, log bool) { dist.LogNormalDensities(out, in[0], in[1], in[2], log) }),
		},
	},
	{
		name: "exp", title: "exponential", formals: "rate = 1", example: "rate = 2",
		arity: 1,
		law: law{
			density:  func(x float64, v params, log bool) float64 { return dist.DExp(x, 1/v.a, log) },
			cdf:      func(x float64, v params, t dist.Tail) float64 { return dist.PExp(x, 1/v.a, t) },
			quantile: func(p float64, v params, t dist.Tail) float64 { return dist.QExp(p, 1/v.a, t) },
			draw:     drawExponential,
			fill:     fillExponential, fillEach: fillExponentials,
			block: densities(func(out []float64, in operands, log bool) { dist.ExponentialDensities(out, in[0], in[1], log) }),
		},
	},
	{
		name: "gamma", title: "gamma", formals: "shape, rate = 1, scale = 1/rate", example: "shape = 2, rate = 3",
		arity: 2, option: "scale", replaces: "rate",
		law: law{
			density:  func(x float64, v params, log bool) float64 { return dist.DGamma(x, v.a, 1/v.b, log) },
			cdf:      func(x float64, v params, t dist.Tail) float64 { return dist.PGamma(x, v.a, 1/v.b, t) },
			quantile: func(p float64, v params, t dist.Tail) float64 { return dist.QGamma(p, v.a, 1/v.b, t) },
			draw:     func(s *rng.Stream, v params) float64 { return s.Gamma(v.a, 1/v.b) },
			fill:     func(s *rng.Stream, out []float64, v params) { s.Gammas(out, []float64{v.a}, []float64{1 / v.b}) },
			fillEach: func(s *rng.Stream, out []float64, in operands) bool {
				return fillGammas(s, out, in[1], dividedEach([]float64{1}, in[2]))
			},
			block: gammaBlock(true),
		},
		alternative: &law{
			density:  func(x float64, v params, log bool) float64 { return dist.DGamma(x, v.a, v.b, log) },
			cdf:      func(x float64, v params, t dist.Tail) float64 { return dist.PGamma(x, v.a, v.b, t) },
			quantile: func(p float64, v params, t dist.Tail) float64 { return dist.QGamma(p, v.a, v.b, t) },
			draw:     func(s *rng.Stream, v params) float64 { return s.Gamma(v.a, v.b) },
			fill:     func(s *rng.Stream, out []float64, v params) { s.Gammas(out, []float64{v.a}, []float64{v.b}) },
			fillEach: func(s *rng.Stream, out []float64, in operands) bool { return fillGammas(s, out, in[1], in[2]) },
			block:    gammaBlock(false),
		},
	},
	{
		name: "beta", title: "beta", formals: "shape1, shape2, ncp = 0", example: "2, 1",
		arity: 2, option: "ncp",
		law: law{
			density:  func(x float64, v params, log bool) float64 { return dist.DBeta(x, v.a, v.b, log) },
			cdf:      func(x float64, v params, t dist.Tail) float64 { return dist.PBeta(x, v.a, v.b, t) },
			quantile: func(p float64, v params, t dist.Tail) float64 { return dist.QBeta(p, v.a, v.b, t) },
			draw:     func(s *rng.Stream, v params) float64 { return s.Beta(v.a, v.b) },
			fill:     func(s *rng.Stream, out []float64, v params) { s.Betas(out, v.a, v.b) },
			block:    betaBlock,
		},
		alternative: &law{
			density:  func(x float64, v params, log bool) float64 { return dist.DNoncentralBeta(x, v.a, v.b, v.c, log) },
			cdf:      func(x float64, v params, t dist.Tail) float64 { return dist.PNoncentralBeta(x, v.a, v.b, v.c, t) },
			quantile: func(p float64, v params, t dist.Tail) float64 { return dist.QNoncentralBeta(p, v.a, v.b, v.c, t) },
			compose:  composeBeta,
		},
	},
	{
		name: "chisq", title: "chi-squared", formals: "df, ncp = 0", example: "df = 3",
		arity: 1, option: "ncp",
		law: law{
			density:  func(x float64, v params, log bool) float64 { return dist.DChisq(x, v.a, log) },
			cdf:      func(x float64, v params, t dist.Tail) float64 { return dist.PChisq(x, v.a, t) },
			quantile: func(p float64, v params, t dist.Tail) float64 { return dist.QChisq(p, v.a, t) },
			draw:     func(s *rng.Stream, v params) float64 { return s.Chisq(v.a) },
			fill:     fillChisq,
			block:    chisqBlock,
			fillEach: func(s *rng.Stream, out []float64, in operands) bool {
				return fillGammas(s, out, dividedEach(in[1], []float64{2}), []float64{2})
			},
		},
		alternative: &law{
			density:  func(x float64, v params, log bool) float64 { return dist.DNoncentralChisq(x, v.a, v.b, log) },
			cdf:      func(x float64, v params, t dist.Tail) float64 { return dist.PNoncentralChisq(x, v.a, v.b, t) },
			quantile: func(p float64, v params, t dist.Tail) float64 { return dist.QNoncentralChisq(p, v.a, v.b, t) },
			draw:     drawNoncentralChisq,
		},
	},
	{
		name: "t", title: "Student t", formals: "df, ncp", example: "df = 10",
		arity: 1, option: "ncp",
		law: law{
			density:  func(x float64, v params, log bool) float64 { return dist.DT(x, v.a, log) },
			cdf:      func(x float64, v params, t dist.Tail) float64 { return dist.PT(x, v.a, t) },
			quantile: func(p float64, v params, t dist.Tail) float64 { return dist.QT(p, v.a, t) },
			draw:     drawT,
			fill:     fillT,
			block:    studentBlock,
		},
		alternative: &law{
			density:  func(x float64, v params, log bool) float64 { return dist.DNoncentralT(x, v.a, v.b, log) },
			cdf:      func(x float64, v params, t dist.Tail) float64 { return dist.PNoncentralT(x, v.a, v.b, t) },
			quantile: func(p float64, v params, t dist.Tail) float64 { return dist.QNoncentralT(p, v.a, v.b, t) },
			compose:  composeT,
		},
	},
	{
		name: "f", title: "F", formals: "df1, df2, ncp", example: "3, 20",
		arity: 2, option: "ncp",
		law: law{
			density:  func(x float64, v params, log bool) float64 { return dist.DF(x, v.a, v.b, log) },
			cdf:      func(x float64, v params, t dist.Tail) float64 { return dist.PF(x, v.a, v.b, t) },
			quantile: func(p float64, v params, t dist.Tail) float64 { return dist.QF(p, v.a, v.b, t) },
			draw:     drawF,
		},
		alternative: &law{
			density:  func(x float64, v params, log bool) float64 { return dist.DNoncentralF(x, v.a, v.b, v.c, log) },
			cdf:      func(x float64, v params, t dist.Tail) float64 { return dist.PNoncentralF(x, v.a, v.b, v.c, t) },
			quantile: func(p float64, v params, t dist.Tail) float64 { return dist.QNoncentralF(p, v.a, v.b, v.c, t) },
			compose:  composeF,
		},
	},
	{
		name: "logis", title: "logistic", formals: "location = 0, scale = 1", example: "0, 2",
		arity: 2,
		law: law{
			density:  func(x float64, v params, log bool) float64 { return dist.DLogis(x, v.a, v.b, log) },
			cdf:      func(x float64, v params, t dist.Tail) float64 { return dist.PLogis(x, v.a, v.b, t) },
			quantile: func(p float64, v params, t dist.Tail) float64 { return dist.QLogis(p, v.a, v.b, t) },
			draw:     drawLogistic,
			fill:     fillLogistic,
			block:    logisticBlock,
		},
	},
	{
		name: "cauchy", title: "Cauchy", formals: "location = 0, scale = 1", example: "0, 2",
		arity: 2,
		law: law{
			density:  func(x float64, v params, log bool) float64 { return dist.DCauchy(x, v.a, v.b, log) },
			cdf:      func(x float64, v params, t dist.Tail) float64 { return dist.PCauchy(x, v.a, v.b, t) },
			quantile: func(p float64, v params, t dist.Tail) float64 { return dist.QCauchy(p, v.a, v.b, t) },
			draw:     drawCauchy,
		},
	},
	{
		name: "weibull", title: "Weibull", formals: "shape, scale = 1", example: "shape = 2",
		arity: 2,
		law: law{
			density:  func(x float64, v params, log bool) float64 { return dist.DWeibull(x, v.a, v.b, log) },
			cdf:      func(x float64, v params, t dist.Tail) float64 { return dist.PWeibull(x, v.a, v.b, t) },
			quantile: func(p float64, v params, t dist.Tail) float64 { return dist.QWeibull(p, v.a, v.b, t) },
			draw:     drawWeibull,
			fill:     fillWeibull,
			block:    weibullBlock,
		},
	},
	{
		name: "binom", title: "binomial", formals: "size, prob", example: "10, 0.3",
		arity: 2, counts: true,
		law: law{
			density:  func(x float64, v params, log bool) float64 { return dist.DBinom(x, v.a, v.b, log) },
			cdf:      func(x float64, v params, t dist.Tail) float64 { return dist.PBinom(x, v.a, v.b, t) },
			quantile: func(p float64, v params, t dist.Tail) float64 { return dist.QBinom(p, v.a, v.b, t) },
			draw:     func(s *rng.Stream, v params) float64 { return s.Binomial(v.a, v.b) },
			fill:     func(s *rng.Stream, out []float64, v params) { s.Binomials(out, v.a, v.b) },
			fillEach: fillBernoullis,
			block:    densities(func(out []float64, in operands, log bool) { dist.BinomialChances(out, in[0], in[1], in[2], log) }),
		},
	},
	{
		name: "pois", title: "Poisson", formals: "lambda", example: "lambda = 3",
		arity: 1, counts: true,
		law: law{
			density:  func(x float64, v params, log bool) float64 { return dist.DPois(x, v.a, log) },
			cdf:      func(x float64, v params, t dist.Tail) float64 { return dist.PPois(x, v.a, t) },
			quantile: func(p float64, v params, t dist.Tail) float64 { return dist.QPois(p, v.a, t) },
			draw:     func(s *rng.Stream, v params) float64 { return s.Poisson(v.a) },
			fill:     func(s *rng.Stream, out []float64, v params) { s.Poissons(out, v.a) },
			fillEach: fillPoissons,
			block:    densities(func(out []float64, in operands, log bool) { dist.PoissonChances(out, in[0], in[1], log) }),
		},
	},
	{
		name: "geom", title: "geometric", formals: "prob", example: "prob = 0.2",
		arity: 1, counts: true,
		law: law{
			density:  func(x float64, v params, log bool) float64 { return dist.DGeom(x, v.a, log) },
			cdf:      func(x float64, v params, t dist.Tail) float64 { return dist.PGeom(x, v.a, t) },
			quantile: func(p float64, v params, t dist.Tail) float64 { return dist.QGeom(p, v.a, t) },
			draw:     drawGeometric,
		},
	},
	{
		name: "nbinom", title: "negative binomial", formals: "size, prob, mu", example: "size = 3, mu = 4",
		arity: 2, counts: true, option: "mu", replaces: "prob",
		law: law{
			density:  func(x float64, v params, log bool) float64 { return dist.DNegBinom(x, v.a, v.b, log) },
			cdf:      func(x float64, v params, t dist.Tail) float64 { return dist.PNegBinom(x, v.a, v.b, t) },
			quantile: func(p float64, v params, t dist.Tail) float64 { return dist.QNegBinom(p, v.a, v.b, t) },
			draw:     func(s *rng.Stream, v params) float64 { return drawGammaPoisson(s, v.a, (1-v.b)/v.b) },
			block:    shapeLogs(negBinomLogs),
		},
		alternative: &law{
			density:  func(x float64, v params, log bool) float64 { return dist.DNegBinomMean(x, v.a, v.b, log) },
			cdf:      func(x float64, v params, t dist.Tail) float64 { return dist.PNegBinomMean(x, v.a, v.b, t) },
			quantile: func(p float64, v params, t dist.Tail) float64 { return dist.QNegBinomMean(p, v.a, v.b, t) },
			draw:     func(s *rng.Stream, v params) float64 { return drawGammaPoisson(s, v.a, v.b/min(v.a, largestSize)) },
			block:    shapeLogs(dist.NegBinomMeanLogs),
		},
	},
	{
		name: "hyper", title: "hypergeometric", formals: "m, n, k", example: "10, 7, 8",
		arity: 3, counts: true, size: "nn",
		law: law{
			density:  func(x float64, v params, log bool) float64 { return dist.DHyper(x, v.a, v.b, v.c, log) },
			cdf:      func(x float64, v params, t dist.Tail) float64 { return dist.PHyper(x, v.a, v.b, v.c, t) },
			quantile: func(p float64, v params, t dist.Tail) float64 { return dist.QHyper(p, v.a, v.b, v.c, t) },
			draw:     func(s *rng.Stream, v params) float64 { return s.Hypergeometric(v.a, v.b, v.c) },
			fill:     func(s *rng.Stream, out []float64, v params) { s.Hypergeometrics(out, v.a, v.b, v.c) },
		},
	},
	{
		name: "tukey", title: "studentized range", formals: "nmeans, df, nranges = 1", example: "nmeans = 3, df = 12",
		arity: 3, noDensity: true,
		law: law{
			cdf:      func(x float64, v params, t dist.Tail) float64 { return dist.PTukey(x, v.a, v.b, v.c, t) },
			quantile: func(p float64, v params, t dist.Tail) float64 { return dist.QTukey(p, v.a, v.b, v.c, t) },
		},
	},
}
