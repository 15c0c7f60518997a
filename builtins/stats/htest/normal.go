package htest

import (
	"math"

	"mlr/builtins/internal/dist"
	"mlr/builtins/internal/moments"
	rt "mlr/runtime"
	"mlr/runtime/value"
)

var normalTests = []rt.Builtin{
	{
		Name: "t.test", Flags: rt.Generic,
		Formals: "x, y = NULL, " + alternativeFormal + ", mu = 0, paired = FALSE, var.equal = FALSE, conf.level = 0.95, ...",
		Help:    "Tests one mean, or compares two, and gives a confidence interval.",
		Example: "t.test(c(5.1, 4.9, 5.6, 5.8, 6.0), mu = 5)",
		Fn:      tTest,
	},
	{
		Name: "var.test", Formals: "x, y, ratio = 1, " + alternativeFormal + ", conf.level = 0.95, ...", Flags: rt.Generic,
		Help:    "Compares the variances of two normal samples.",
		Example: "var.test(c(5.1, 4.9, 5.6, 5.8), c(3, 7, 5, 9))",
		Fn:      varianceTest,
	},
}

// A contrast is a mean or a difference of means, with its standard error.
type contrast struct {
	method, subject string
	estimate        value.Value
	size, se, df    float64
}

func oneMean(x []float64, paired bool) contrast {
	if len(x) < 2 {
		panic(value.Errorf("not enough 'x' observations"))
	}
	n := float64(len(x))
	mean, variance := moments.MeanAndVariance(x)
	if paired {
		return contrast{"Paired t-test", "mean difference", named("mean difference", mean), mean, math.Sqrt(variance / n), n - 1}
	}
	return contrast{"One Sample t-test", "mean", named("mean of x", mean), mean, math.Sqrt(variance / n), n - 1}
}

func twoMeans(x, y []float64, pooled bool) contrast {
	switch least := pick(pooled, 1, 2); {
	case len(x) < least:
		panic(value.Errorf("not enough 'x' observations"))
	case len(y) < least:
		panic(value.Errorf("not enough 'y' observations"))
	case len(x)+len(y) < 3:
		panic(value.Errorf("not enough observations"))
	}
	m, n := float64(len(x)), float64(len(y))
	xMean, xVariance := moments.MeanAndVariance(x)
	yMean, yVariance := moments.MeanAndVariance(y)
	k := contrast{subject: "difference in means", size: xMean - yMean, estimate: value.Nums(xMean, yMean).WithNames([]string{"mean of x", "mean of y"})}
	if pooled {
		k.method, k.df = " Two Sample t-test", m+n-2
		k.se = math.Sqrt((pick(m > 1, (m-1)*xVariance, 0) + pick(n > 1, (n-1)*yVariance, 0)) / k.df * (1/m + 1/n))
		return k
	}
	u, v := squaredError(xVariance, m), squaredError(yVariance, n)
	k.method, k.se, k.df = "Welch Two Sample t-test", math.Sqrt(u+v), (u+v)*(u+v)/(u*u/(m-1)+v*v/(n-1))
	return k
}

// squaredError goes by way of the standard error, for R's last bit.
func squaredError(variance, n float64) float64 {
	se := math.Sqrt(variance / n)
	return float64(se * se)
}

func tTest(c *rt.Call) value.Value {
	direction, mu, level := readAlternative(c), readNumber(c, "mu"), readLevel(c)
	var k contrast
	switch paired, single := c.Bool("paired"), c.Arg("y").IsNull(); {
	case paired && single:
		panic(value.Errorf("'y' is missing for paired test"))
	case paired && c.Arg("x").Len() != c.Arg("y").Len():
		panic(value.Errorf("not all arguments have the same length"))
	case paired:
		k = oneMean(differences(pairs(c)), true)
	case single:
		k = oneMean(moments.Known(numbers(c, "x")), false)
	default:
		k = twoMeans(moments.Known(numbers(c, "x")), moments.Known(numbers(c, "y")), c.Bool("var.equal"))
	}
	for _, mean := range k.estimate.Floats() {
		if k.se < 10*0x1p-52*math.Abs(mean) {
			panic(value.Errorf("data are essentially constant"))
		}
	}
	t, critical := (k.size-mu)/k.se, math.NaN()
	limits := interval{math.Inf(-1), math.Inf(1), func(alpha, side float64) float64 {
		if math.IsNaN(critical) {
			critical = dist.QT(alpha, k.df, dist.Upper)
		}
		return mu + (t+side*critical)*k.se
	}}
	return finish(outcome(named("t", t), named("df", k.df), direction.symmetricP(t, studentCDF(k.df))).
		With("conf.int", limits.at(level, direction)).With("estimate", k.estimate).With("null.value", named(k.subject, mu)).
		With("stderr", value.Float(k.se)).With("alternative", direction.value()), k.method, dataName(c, "x", "y"))
}

// sampleVariance reads a sample, or the residual variance of a linear model.
func sampleVariance(c *rt.Call, formal string) (variance float64, df int) {
	if fit := c.Arg(formal); fit.Inherits("lm") {
		df = int(c.Do("df.residual", fit).IntAt(0))
		return c.Do("deviance", fit).FloatAt(0) / float64(df), df
	}
	x := finiteOnly(numbers(c, formal))
	if len(x) < 2 {
		panic(value.Errorf("not enough '%s' observations", formal))
	}
	return moments.Variance(x), len(x) - 1
}

func varianceTest(c *rt.Call) value.Value {
	direction, null := readAlternative(c), readNumber(c, "ratio")
	if null <= 0 {
		panic(value.Errorf("'ratio' must be a single positive number"))
	}
	top, topDF := sampleVariance(c, "x")
	bottom, bottomDF := sampleVariance(c, "y")
	ratio, df1, df2 := top/bottom, float64(topDF), float64(bottomDF)
	p := direction.pValue(dist.PF(ratio/null, df1, df2, dist.Lower), dist.PF(ratio/null, df1, df2, dist.Upper))
	limits := interval{0, math.Inf(1), func(alpha, side float64) float64 { return ratio / dist.QF(alpha, df1, df2, dist.Tail{Upper: side < 0}) }}
	return finish(outcome(named("F", ratio/null), value.FromInts([]int{topDF, bottomDF}, 0).WithNames([]string{"num df", "denom df"}), p).
		With("conf.int", limits.at(readLevel(c), direction)).With("estimate", named("ratio of variances", ratio)).
		With("null.value", named("ratio of variances", null)).With("alternative", direction.value()),
		"F test to compare two variances", dataName(c, "x", "y"))
}
