package glm

import (
	"math"
	"slices"
	"strings"

	"mlr/builtins/internal/dist"
	"mlr/builtins/internal/fit"
	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/linalg"
	"mlr/builtins/stats/model"
	rt "mlr/runtime"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// response is a response as a family understands it. None of its slices may be changed.
type response struct {
	y, weights []float64
	trials     []float64 // of a binomial response in two columns; otherwise ones
	start      []float64 // means to start from
	isInteger  bool      // whether the fit keeps y as the integers that it was given
}

const negativeBinomial = "negative binomial"

func distributionName(of value.Value) string {
	if of.IsNumber() {
		return negativeBinomial
	}
	return strings.Join(of.Strings(), "")
}

// prepare checks a response against a distribution, and chooses starting means.
func prepare(c *rt.Call, of, y value.Value, weights []float64) *response {
	name := distributionName(of)
	if strings.HasSuffix(name, "binomial") && name != negativeBinomial {
		return prepareBinomial(c, name, y, weights)
	}
	if y.IsFactor() || !y.IsNumber() || y.Len() != len(weights) {
		panic(value.Errorf("NA/NaN/Inf in 'y'").
			WithHint("this family needs one column of numbers; for two categories use family = binomial"))
	}
	r := &response{y: y.Floats(), weights: weights, trials: fit.Repeat(1, len(weights))}
	require := func(ok func(float64) bool, message string) {
		if slices.ContainsFunc(r.y, func(y float64) bool { return !ok(y) }) {
			panic(value.Errorf("%s", message))
		}
	}
	notNegative, positive := func(y float64) bool { return y >= 0 }, func(y float64) bool { return y > 0 }
	start := func(y float64) float64 { return y }
	lift := func(by float64) func(float64) float64 {
		return func(y float64) float64 { return y + by*float64(value.BoolToInt(y == 0)) }
	}
	switch name {
	case "poisson", "quasipoisson":
		require(notNegative, "negative values not allowed for the '"+strings.Replace(name, "poisson", "Poisson", 1)+"' family")
		start = func(y float64) float64 { return y + 0.1 }
	case negativeBinomial:
		require(notNegative, "negative values not allowed for the negative binomial family")
		start = lift(1.0 / 6)
	case "Gamma":
		require(positive, "non-positive values not allowed for the 'Gamma' family")
	case "inverse.gaussian":
		require(positive, "positive values only are allowed for the 'inverse.gaussian' family")
	case "mu(1-mu)":
		start = func(y float64) float64 { return max(0.001, min(0.999, y)) }
	case "mu", "mu^2", "mu^3":
		start = lift(0.1)
	}
	r.start = value.Map(r.y, start)
	return r
}

func prepareBinomial(c *rt.Call, name string, y value.Value, weights []float64) *response {
	if !y.IsNumber() {
		panic(value.Errorf("y values must be 0 <= y <= 1").
			WithHint("the response is text; make it a factor, whose first level counts as failure"))
	}
	m, n := linalg.Of(y), len(weights)
	r := &response{y: make([]float64, n), weights: weights, trials: fit.Repeat(1, n), start: make([]float64, n)}
	fractional := func(x float64) bool { return math.Abs(x-math.RoundToEven(x)) > 0.001 }
	var warning string
	switch m.Cols {
	case 1:
		isFactor := y.IsFactor()
		for i, share := range m.Data {
			if isFactor {
				share = min(share-1, 1)
			}
			if weights[i] == 0 {
				share = 0
			}
			if !(share >= 0 && share <= 1) {
				panic(value.Errorf("y values must be 0 <= y <= 1").
					WithHint("code the outcome as 0 and 1 or as a factor; counts go in cbind(successes, failures)"))
			}
			if r.y[i], r.start[i] = share, (weights[i]*share+0.5)/(weights[i]+1); fractional(weights[i] * share) {
				warning = "non-integer #successes in a binomial glm!"
			}
		}
	case 2:
		if slices.ContainsFunc(m.Data, fractional) {
			warning = "non-integer counts in a binomial glm!"
		}
		r.weights = slices.Clone(weights)
		for i := range n {
			if r.trials[i] = m.At(i, 0) + m.At(i, 1); r.trials[i] != 0 {
				r.y[i] = m.At(i, 0) / r.trials[i]
			}
			r.weights[i] *= r.trials[i]
			r.start[i] = (r.trials[i]*r.y[i] + 0.5) / (r.trials[i] + 1)
		}
	default:
		panic(value.Errorf("for the '%s' family, y must be a vector of 0 and 1's\nor a 2 column matrix where col 1 is no. successes and col 2 is no. failures", name))
	}
	if warning != "" && name == "binomial" {
		c.Warn("%s", warning)
	}
	return r
}

// prepare runs the family's initialize expression.
func (f *Family) prepare(y value.Value, weights []float64) *response {
	code := f.Field("initialize")
	if code.Kind() == value.Expression && code.Len() == 1 {
		if code = code.At(0); !own(code, "initialize").IsNull() {
			return prepare(f.c, own(code, "initialize"), y, weights)
		}
	}
	env := rt.NewEnvOf(value.Named("y", y).With("weights", value.Nums(weights...)).With("nobs", value.Int(len(weights))).
		With("family", f.Value).
		With("etastart", value.Null).With("mustart", value.Null).With("start", value.Null).With("n", value.Float(1)), f.c.Env())
	f.c.Do("eval", code, env.Value())
	get := func(name string) []float64 {
		v, _ := env.Get(name)
		return vec.Floats(f.c, vec.Recycle(v, len(weights)))
	}
	return &response{y: get("y"), weights: get("weights"), trials: get("n"), start: get("mustart")}
}

// aic returns the AIC without the penalty for the coefficients.
func (f *Family) aic(r *response, mu []float64, deviance float64) float64 {
	if of := f.own("aic"); !of.IsNull() {
		return minusTwiceLogLik(f.c, of, r, mu, deviance)
	}
	return f.invoke("aic", r.y, r.trials, mu, r.weights, []float64{deviance})[0]
}

// minusTwiceLogLik includes the penalty for a dispersion that is estimated. It is NA for a
// quasi-likelihood.
func minusTwiceLogLik(c *rt.Call, of value.Value, r *response, mu []float64, deviance float64) float64 {
	y, w := r.y, r.weights
	total := func(logDensity func(i int) float64) float64 {
		return -2 * fit.Total(len(y), func(i int) float64 {
			if w[i] == 0 {
				return 0
			}
			return w[i] * logDensity(i)
		})
	}
	switch distributionName(of) {
	case "gaussian":
		n := float64(len(y))
		return n*(rmath.Log(deviance/n*2*math.Pi)+1) + 2 - fit.Total(len(y), func(i int) float64 { return rmath.Log(w[i]) })
	case "binomial":
		return binomialAIC(r, deviance, mu, total)
	case "poisson":
		return total(func(i int) float64 {
			if dist.IsFractional(y[i]) {
				c.Warn("non-integer x = %f", y[i])
			}
			return dist.DPois(y[i], mu[i], true)
		})
	case negativeBinomial:
		return total(func(i int) float64 { return LogNegativeBinomial(y[i], mu[i], model.Number(of)) })
	case "Gamma":
		dispersion := deviance / rmath.Sum(w)
		return total(func(i int) float64 { return dist.DGamma(y[i], 1/dispersion, mu[i]*dispersion, true) }) + 2
	case "inverse.gaussian":
		n := rmath.Sum(w)
		return n*(1+rmath.Log(deviance/n*2*math.Pi)) + total(func(i int) float64 { return -1.5 * rmath.Log(y[i]) }) + 2
	}
	return value.NAFloat
}

func binomialAIC(r *response, deviance float64, mu []float64, total func(func(int) float64) float64) float64 {
	trials := r.weights
	if slices.ContainsFunc(r.trials, func(n float64) bool { return n > 1 }) {
		trials = r.trials
	}
	binary := !slices.ContainsFunc(r.y, func(y float64) bool { return y*(1-y) != 0 })
	if binary && !slices.ContainsFunc(trials, func(n float64) bool { return n != math.Floor(n) }) {
		return deviance // the saturated model has likelihood 1
	}
	return total(func(i int) float64 {
		return dist.DBinom(math.RoundToEven(trials[i]*r.y[i]), math.RoundToEven(trials[i]), mu[i], true) / trials[i]
	})
}

// LogNegativeBinomial is the log probability of y, which need not be whole.
func LogNegativeBinomial(y, mu, theta float64) float64 {
	out := rmath.LogGamma(theta+y) - rmath.LogGamma(theta) - rmath.LogGamma(y+1) + theta*rmath.Log(theta) - (theta+y)*rmath.Log(theta+mu)
	if y > 0 {
		out += y * rmath.Log(mu)
	}
	return out
}

// draw returns new responses for a fitted model, one set after another.
func draw(c *rt.Call, of value.Value, m model.Fit, times int) value.Value {
	mu, weights := m.Field("fitted.values").Bare().Share(), m.Field("prior.weights").Bare().Share()
	n := value.Int(mu.Len() * times)
	switch name := distributionName(of); name {
	case "poisson":
		return c.Do("rpois", n, mu)
	case negativeBinomial:
		return c.Do("MASS::rnegbin", n, mu, of)
	case "Gamma":
		shape := vec.Binary(c, vec.Mul, c.Do("MASS::gamma.shape", m.Value).Field("alpha"), weights).Share()
		return c.Do("rgamma", n, shape, vec.Binary(c, vec.Div, shape, mu))
	case "binomial":
		return drawBinomial(c, m.Frame(c).Response(), m.Field("fitted.values").Names(), c.Do("rbinom", n, weights, mu).Floats(),
			weights.Floats())
	default:
		panic(value.Errorf("mlr does not support simulating from the %s family", name))
	}
}

// drawBinomial gives counts of successes the form of the fitted response.
func drawBinomial(c *rt.Call, original value.Value, rows []string, successes, trials []float64) value.Value {
	n := len(trials)
	return value.ListOf(fit.Fill(len(successes)/n, func(k int) value.Value {
		own := successes[k*n : (k+1)*n]
		switch {
		case original.IsFactor():
			return frame.NewFactor(value.Map(own, func(x float64) int32 { return int32(min(x, 1)) + 1 }), frame.Levels(original))
		case original.IsMatrix():
			return linalg.Column(own).Beside(linalg.Column(fit.Difference(trials, own))).Value(rows, original.DimNames(1))
		}
		return vec.Binary(c, vec.Div, value.Nums(own...), value.Nums(trials...))
	})...)
}
