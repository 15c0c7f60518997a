package series

import (
	"math"
	"math/cmplx"
	"slices"

	rt "mlr/runtime"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var simulation = []rt.Builtin{{
	Name:    "arima.sim",
	Formals: "model, n, rand.gen = rnorm, innov = rand.gen(n, ...), n.start = NA, start.innov = rand.gen(n.start, ...), ...",
	Help:    "Simulates an autoregressive moving-average series.",
	Example: "arima.sim(list(ar = 0.7), 10)",
	Fn:      simulateARIMA,
}}

// burnIn returns how many early values to drop so that the start has died away.
func burnIn(c *rt.Call, ar, ma []float64) int {
	least, decay := len(ar)+len(ma), 0
	if slices.ContainsFunc(ar, func(a float64) bool { return a != 0 }) {
		polynomial := append([]float64{1}, value.Map(ar, func(a float64) float64 { return -a })...)
		nearest := slices.Min(value.Map(c.Do("polyroot", value.Floats(polynomial)).Complexes(), cmplx.Abs))
		if !(nearest > 1) {
			panic(value.Errorf("'ar' part of model is not stationary"))
		}
		decay = int(math.Ceil(6 / rmath.Log(nearest)))
	}
	switch {
	case math.IsNaN(c.Float("n.start")):
		return least + decay
	case c.Int("n.start") < least:
		panic(value.Errorf("burn-in 'n.start' must be as long as 'ar + ma'"))
	}
	return c.Int("n.start")
}

// innovations returns the first count values of an argument, or else draws them.
func innovations(c *rt.Call, formal string, count int) []float64 {
	given := c.Opt(formal)
	if !c.Has(formal) {
		given = c.Callback(c.Function("rand.gen"), "rand.gen(n, ...)").Call(value.Int(count))
	}
	if given.Len() < count {
		panic(value.Errorf("'%s' is too short: need %d points", formal, count))
	}
	return vec.Floats(c, given)[:count]
}

func simulateARIMA(c *rt.Call) value.Value {
	model, n := c.Arg("model"), c.Int("n")
	switch {
	case !model.IsList():
		panic(value.Errorf("'model' must be list"))
	case n < 1:
		panic(value.Errorf("'n' must be strictly positive"))
	}
	ar, ma, order := vec.Floats(c, model.Field("ar")), vec.Floats(c, model.Field("ma")), vec.Floats(c, model.Field("order"))
	if len(order) == 0 {
		order = []float64{float64(len(ar)), 0, float64(len(ma))}
	}
	if len(order) != 3 || order[0] != float64(len(ar)) || order[2] != float64(len(ma)) || !(order[1] >= 0 && order[1] <= float64(n)) {
		panic(value.Errorf("inconsistent specification of 'order'"))
	}
	dropped := burnIn(c, ar, ma)
	x := convolve(slices.Concat(innovations(c, "start.innov", dropped), innovations(c, "innov", n)), append([]float64{1}, ma...), 0, false)
	clear(x[:len(ma)])
	x = recur(x, ar, make([]float64, len(ar)))[dropped:]
	for range int(order[1]) {
		x = recur(append([]float64{0}, x...), []float64{1}, []float64{0})
	}
	return clock{1, 1}.series(value.Floats(x))
}
