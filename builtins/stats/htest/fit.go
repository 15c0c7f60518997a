package htest

import (
	"math"
	"slices"

	"mlr/builtins/internal/dist"
	"mlr/builtins/internal/moments"
	rt "mlr/runtime"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
)

var fitTests = []rt.Builtin{
	{
		Name: "shapiro.test", Formals: "x",
		Help:    "Tests whether a sample comes from a normal distribution.",
		Example: "shapiro.test(c(2.1, 3.4, 1.9, 5.6, 2.8, 3.1))",
		Fn:      shapiroWilk,
	},
	{
		Name: "ks.test", Formals: "x, y, ..., " + alternativeFormal + ", exact = NULL, simulate.p.value = FALSE, B = 2000",
		Flags: rt.Generic, Unsupported: "simulate.p.value",
		Help:    "Compares a sample with a distribution function, or with another sample.",
		Example: `ks.test(c(0.1, 0.4, 0.45, 0.9), "punif")`,
		Fn:      kolmogorovSmirnov,
	},
}

// series evaluates a polynomial whose coefficients start with the constant.
func series(x float64, coefficients ...float64) (sum float64) {
	for _, c := range slices.Backward(coefficients) {
		sum = sum*x + c
	}
	return sum
}

// shapiroWilk uses Royston's (1995) approximations, AS R94.
func shapiroWilk(c *rt.Call) value.Value {
	if !isNumeric(c.Arg("x")) {
		panic(value.Errorf("is.numeric(x) is not TRUE"))
	}
	x := moments.Sorted(moments.Known(c.Floats("x")))
	switch {
	case len(x) < 3 || len(x) > 5000:
		panic(value.Errorf("sample size must be between 3 and 5000"))
	case x[0] == x[len(x)-1]:
		panic(value.Errorf("all 'x' values are identical"))
	}
	r := moments.Correlation(x, shapiroWeights(len(x)))
	return finish(value.Named("statistic", named("W", r*r)).With("p.value", value.Float(shapiroP(r*r, float64(len(x))))),
		"Shapiro-Wilk normality test", dataName(c, "x"))
}

func shapiroWeights(n int) []float64 {
	scores := make([]float64, n)
	for i := range scores {
		scores[i] = dist.StandardQuantile((float64(i+1) - 0.375) / (float64(n) + 0.25))
	}
	if n == 3 {
		return scores
	}
	total, u := rmath.Dot(scores, scores), 1/math.Sqrt(float64(n))
	ends := []float64{
		scores[n-1]/math.Sqrt(total) + series(u, 0, 0.221157, -0.147981, -2.07119, 4.434685, -2.706056),
		scores[n-2]/math.Sqrt(total) + series(u, 0, 0.042981, -0.293762, -1.752461, 5.682633, -3.582633),
	}[:pick(n > 5, 2, 1)]
	outer := scores[:len(ends)]
	scale := math.Sqrt((total - 2*rmath.Dot(outer, outer)) / (1 - 2*rmath.Dot(ends, ends)))
	for i, weight := range ends {
		scores[i], scores[n-1-i] = -weight*scale, weight*scale
	}
	return scores
}

func shapiroP(w, n float64) float64 {
	y := math.Log1p(-w)
	switch {
	case n == 3:
		return max(0, 6/math.Pi*(math.Asin(math.Sqrt(w))-math.Pi/3))
	case n > 11:
		u := rmath.Log(n)
		return dist.PNorm(y, series(u, -1.5861, -0.31082, -0.083751, 0.0038915), rmath.Exp(series(u, -0.4803, -0.082676, 0.0030302)), dist.Upper)
	}
	return dist.PNorm(-rmath.Log(max(0, -2.273+0.459*n-y)), series(n, 0.544, -0.39978, 0.025054, -6.714e-4),
		rmath.Exp(series(n, 1.3822, -0.77857, 0.062767, -0.0020322)), dist.Upper)
}

// distance returns the part of a gap between two distribution functions that the alternative looks for.
func (a alternative) distance(gap float64) float64 {
	return pick(a == twoSided, math.Abs(gap), pick(a == greater, gap, -gap))
}

func kolmogorovSmirnov(c *rt.Call) value.Value {
	x, direction := moments.Sorted(moments.Known(numbers(c, "x"))), readAlternative(c)
	if len(x) == 0 {
		panic(value.Errorf("not enough 'x' data"))
	}
	test, kind, rival, name := kolmogorov, "one", "the null hypothesis", dataName(c, "x")
	if c.Arg("y").IsNumber() {
		test, kind, rival, name = smirnov, "two", "that of y", dataName(c, "x", "y")
	}
	d, p, exact := test(c, x, direction)
	symbol, claim := "D", "two-sided"
	if direction != twoSided {
		symbol, claim = pick(direction == less, "D^-", "D^+"), "the CDF of x lies "+pick(direction == less, "below ", "above ")+rival
	}
	return result(value.Named("statistic", named(symbol, d)).With("p.value", value.Float(min(max(p, 0), 1))).With("alternative", value.Str(claim)).
		With("method", value.Str(pick(exact, "Exact ", "Asymptotic ")+kind+"-sample Kolmogorov-Smirnov test")).
		With("data.name", name).With("exact", value.Bool(exact))).WithClass("ks.test", "htest")
}

func kolmogorov(c *rt.Call, x []float64, direction alternative) (d, p float64, exact bool) {
	tied, n := len(slices.Compact(slices.Clone(x))) < len(x), float64(len(x))
	if tied {
		c.Warn("ties should not be present for the one-sample Kolmogorov-Smirnov test")
	}
	cdf := c.Callback(c.Function("y"), "y(sort(x), ...)").Call(value.Floats(x))
	if !cdf.IsNumber() || cdf.Len() != len(x) {
		panic(value.Errorf("'y' must be numeric or a function or a string naming a valid function"))
	}
	for i, f := range cdf.Floats() {
		d = max(d, direction.distance(float64(i+1)/n-f), direction.distance(float64(i)/n-f))
	}
	switch exact = readExact(c, n < 100 && !tied); {
	case math.IsNaN(d):
		return d, d, exact
	case !exact:
		return d, dist.KolmogorovLimit(math.Sqrt(n)*d, direction == twoSided), false
	case direction == twoSided:
		return d, dist.KolmogorovTwoSided(d, len(x)), true
	}
	return d, dist.KolmogorovOneSided(d, len(x)), true
}

func smirnov(c *rt.Call, x []float64, direction alternative) (statistic, p float64, exact bool) {
	y := moments.Sorted(moments.Known(numbers(c, "y")))
	if len(y) == 0 {
		panic(value.Errorf("not enough 'y' data"))
	}
	m, n, pooled := len(x), len(y), moments.Sorted(slices.Concat(x, y))
	// gap is the distance, times m n, after i of x and j of y. It cannot be seen within a run of ties.
	gap := func(i, j int) float64 {
		if i+j == 0 || i+j < m+n && pooled[i+j-1] == pooled[i+j] {
			return 0
		}
		return direction.distance(float64(i*n - j*m))
	}
	d := 0.0
	for i, j := 0, 0; i+j < m+n; d = max(d, gap(i, j)) {
		if j == n || i < m && x[i] <= y[j] {
			i++
		} else {
			j++
		}
		if gap(i, j) >= max(d, 1) { // R's adds up rounded steps, which settles ties in a permutation test
			statistic = max(statistic, direction.distance(steps(i, 1/float64(m), j, 1/float64(n))))
		}
	}
	size := float64(m * n)
	if readExact(c, size < 10000) {
		return statistic, chanceOfCrossing(m, n, func(i, j int) bool { return gap(i, j) >= d }), true
	}
	if len(slices.Compact(pooled)) < m+n {
		c.Warn("p-value will be approximate in the presence of ties")
	}
	return statistic, dist.KolmogorovLimit(math.Sqrt(size/float64(m+n))*d/size, direction == twoSided), false
}

// steps returns i steps up less j steps down, with one rounding.
func steps(i int, up float64, j int, down float64) float64 {
	fall := float64(float64(j) * down)
	rise := float64(float64(i) * up)
	return rmath.Sum([]float64{rise, -fall, math.FMA(float64(i), up, -rise), -math.FMA(float64(j), down, -fall)})
}

// chanceOfCrossing returns the share of the lattice paths to (m, n) that touch a boundary (Viehmann 2021).
func chanceOfCrossing(m, n int, touches func(i, j int) bool) float64 {
	row := make([]float64, n+1)
	for i := range m + 1 {
		for j := range row {
			if touches(i, j) {
				row[j] = 1
			} else if j > 0 {
				row[j] = (float64(i)*row[j] + float64(j)*row[j-1]) / float64(i+j)
			}
		}
	}
	return row[n]
}
