package boot

import (
	"math"
	"slices"

	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/rng"
	"mlr/builtins/stats/formula"
	rt "mlr/runtime"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var validation = []rt.Builtin{
	{
		Name: "cv.glm", Formals: "data, glmfit, cost = function(y, yhat) mean((y - yhat)^2), K = n",
		Help:    "Estimates the prediction error of a generalised linear model by cross-validation.",
		Example: "d <- data.frame(x = 1:6, y = c(1, 3, 2, 5, 4, 7)); cv.glm(d, glm(y ~ x, data = d))$delta",
		Fn:      crossValidate,
	},
	{
		Name: "logit", Formals: "p", Help: "Gives the log odds.", Example: "logit(0.75)",
		Fn: func(c *rt.Call) value.Value { return c.Do("qlogis", c.Arg("p")) },
	},
	{
		Name: "inv.logit", Formals: "x", Help: "Turns log odds into probabilities.", Example: "inv.logit(1)",
		Fn: func(c *rt.Call) value.Value { return c.Do("plogis", c.Arg("x")) },
	},
}

// foldCount returns the number nearest to K that divides n observations into groups of about one size.
func foldCount(c *rt.Call, n int) int {
	wanted, best := float64(n), float64(n)
	if c.Has("K") {
		wanted = c.Float("K")
	}
	if !(wanted > 1 && wanted <= float64(n)) {
		panic(value.Errorf("'K' outside allowable range"))
	}
	for size := 2; size <= n/2; size++ {
		if k := math.RoundToEven(float64(n) / float64(size)); math.Abs(k-math.RoundToEven(wanted)) < math.Abs(best-math.RoundToEven(wanted)) {
			best = k
		}
	}
	if best != wanted {
		c.Warn("'K' has been set to %f", best)
	}
	return int(best)
}

// crossValidate gives the raw estimate, and the one adjusted for not leaving out one at a time
// (Davison and Hinkley 1997, algorithm 6.5).
func crossValidate(c *rt.Call) value.Value {
	data, fit := c.Arg("data"), c.Arg("glmfit")
	n, y := frame.Height(data), rt.Dollar(fit, "y")
	if rt.Dollar(fit, "call").Call() == nil {
		panic(value.Errorf("'glmfit' must be a fitted model"))
	}
	if y.Len() != n {
		panic(value.Errorf("the model has %d responses and the data has %d rows", y.Len(), n).
			WithHint("cv.glm needs a fit from glm, on data without missing values."))
	}
	seed, k, costFunction := value.Ints(slices.Clone(rng.Of(c.Interp)[:])), foldCount(c, n), c.Arg("cost").Share()
	folds := rng.Of(c.Interp).Sample((n+k-1)/k*k, n, false)
	cost := func(y, predicted value.Value) float64 {
		return rmath.Sum(vec.Floats(c, c.Invoke(costFunction, y, predicted)))
	}
	raw, adjustment := 0.0, cost(y, c.Do("fitted", fit))
	scope := rt.NewEnv(c.Env())
	refit := formula.WithArgument(rt.Dollar(fit, "call"), "data", value.Sym(".training"))
	for fold := range k {
		var training, held []int
		for i, drawn := range folds {
			if int(drawn-1)%k == fold {
				held = append(held, i)
			} else {
				training = append(training, i)
			}
		}
		if held == nil {
			continue
		}
		scope.Set(".training", frame.Take(c, data, training))
		partial, share := c.Eval(refit, scope), float64(len(held))/float64(n)
		predict := func(rows value.Value) value.Value {
			return c.DoWith("predict", value.Of(partial.Share(), rows).With("type", value.Str("response")))
		}
		raw += share * cost(vec.Select(y, held), predict(frame.Take(c, data, held)))
		adjustment -= share * cost(y, predict(data))
	}
	return value.Named("call", c.MatchedCall()).With("K", value.Float(float64(k))).With("delta", value.Nums(raw, raw+adjustment)).With("seed", seed).List()
}
