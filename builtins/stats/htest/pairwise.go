package htest

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/moments"
	"mlr/builtins/internal/order"
	rt "mlr/runtime"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var adjustments = []string{"holm", "hochberg", "hommel", "bonferroni", "BH", "BY", "fdr", "none"}

var adjustmentNames = rt.Datum{
	Name: "p.adjust.methods", Help: "The methods that p.adjust knows.",
	Load: func(*rt.Interp) value.Value { return value.Strs(adjustments...) },
}

var pairwiseTests = []rt.Builtin{
	{
		Name: "p.adjust", Formals: "p, method = p.adjust.methods, n = length(p)",
		Help:    "Adjusts p-values for multiple comparisons.",
		Example: `p.adjust(c(0.01, 0.02, 0.04), "BH")`,
		Fn: func(c *rt.Call) value.Value {
			p := vec.Floats(c, c.Arg("p"))
			n := len(moments.Known(p))
			if c.Has("n") && c.Int("n") < n {
				panic(value.Errorf("n >= lp is not TRUE"))
			} else if c.Has("n") {
				n = c.Int("n")
			}
			return value.Floats(adjust(p, c.Choice("method", adjustments...), n)).WithNames(c.Arg("p").Names())
		},
	},
	{
		Name: "pairwise.t.test", First: "g",
		Formals: "x, g, p.adjust.method = p.adjust.methods, pool.sd = !paired, paired = FALSE, " + alternativeFormal + ", ...",
		Help:    "Compares the means of each pair of groups, adjusting for multiple tests.",
		Example: "pairwise.t.test(c(1, 2, 3, 4, 6, 5, 9, 8, 7), gl(3, 3))",
		Fn:      pairwiseT,
	},
	{
		Name: "pairwise.wilcox.test", Formals: "x, g, p.adjust.method = p.adjust.methods, paired = FALSE, ...",
		Help:    "Compares each pair of groups by ranks, adjusting for multiple tests.",
		Example: "pairwise.wilcox.test(c(1, 2, 3, 4, 6, 5, 9, 8, 7), gl(3, 3))",
		Fn: func(c *rt.Call) value.Value {
			groups, levels := pairwiseGroups(c)
			method := ""
			p := compareAll(c, levels, func(i, j int) float64 {
				test := testPair(c, "wilcox.test", groups[i], groups[j], value.Named("paired", c.Arg("paired")))
				method = cmp.Or(method, text(c, test.Field("method")))
				return test.Field("p.value").FloatAt(0)
			})
			return pairwiseResult(c, method, dataName(c, "x", "g"), p)
		},
	},
	{
		Name: "pairwise.prop.test", Formals: "x, n, p.adjust.method = p.adjust.methods, ...",
		Help:    "Compares each pair of proportions, adjusting for multiple tests.",
		Example: "pairwise.prop.test(c(20, 30, 45), c(100, 100, 100))",
		Fn:      pairwiseProportions,
	},
}

// adjust applies a correction for n tests to the p-values that are not missing.
func adjust(p []float64, method string, n int) []float64 {
	out := slices.Clone(p)
	if n <= 1 || method == "none" {
		return out
	}
	sorted := order.By(order.Key{Value: value.Nums(p...)})[:len(moments.Known(p))]
	for i, q := range adjustSorted(value.Map(sorted, func(i int) float64 { return p[i] }), method, n) {
		out[sorted[i]] = min(q, 1)
	}
	return out
}

// adjustSorted has the methods of Holm (1979), Hochberg (1988), Benjamini and Hochberg (1995), and
// Benjamini and Yekutieli (2001).
func adjustSorted(p []float64, method string, n int) []float64 {
	if method == "hommel" {
		return hommel(append(p, slices.Repeat([]float64{1}, n-len(p))...))[:len(p)]
	}
	harmonic := 1.0
	for k := 2; k <= n && method == "BY"; k++ {
		harmonic += 1 / float64(k)
	}
	for i := range p {
		switch method {
		case "bonferroni":
			p[i] *= float64(n)
		case "holm":
			p[i] = max(p[i]*float64(n-i), p[max(i-1, 0)])
		case "hochberg":
			p[i] *= float64(n - i)
		default:
			p[i] *= harmonic * float64(n) / float64(i+1)
		}
	}
	for i := len(p) - 2; i >= 0; i-- {
		p[i] = min(p[i], p[i+1])
	}
	return p
}

// hommel is Hommel's (1988) procedure, by the algorithm of Wright (1992).
func hommel(p []float64) []float64 {
	out := slices.Clone(p)
	for m := len(p); m > 1; m-- {
		simes := math.Inf(1)
		for k, pk := range p[len(p)-m:] {
			simes = min(simes, float64(m)*pk/float64(k+1))
		}
		for i := range out {
			out[i] = max(out[i], min(simes, float64(m)*p[i]))
		}
	}
	return out
}

// compareAll returns the lower triangle of adjusted p-values.
func compareAll(c *rt.Call, levels []string, compare func(i, j int) float64) value.Value {
	k := len(levels) - 1
	if k < 1 {
		panic(value.Errorf("too few groups"))
	}
	p := slices.Repeat([]float64{value.NAFloat}, k*k)
	for j := range k {
		for i := j; i < k; i++ {
			p[i+j*k] = compare(i+1, j)
		}
	}
	adjusted := adjust(p, c.Choice("p.adjust.method", adjustments...), len(moments.Known(p)))
	return value.Floats(adjusted).WithDim(k, k).WithDimNames(slices.Clone(levels[1:]), slices.Clone(levels[:k]))
}

func pairwiseResult(c *rt.Call, method string, name, p value.Value) value.Value {
	return value.Named("method", value.Str(method)).With("data.name", name).With("p.value", p).
		With("p.adjust.method", value.Str(c.Choice("p.adjust.method", adjustments...))).List().WithClass("pairwise.htest")
}

func pairwiseGroups(c *rt.Call) ([][]float64, []string) {
	x, groups := numbers(c, "x"), asGroups(c, c.Arg("g"))
	if len(x) != groups.Len() {
		panic(value.Errorf("arguments must have same length"))
	}
	return splitBy(x, groups), frame.Levels(groups)
}

func testPair(c *rt.Call, test string, x, y []float64, options value.Items) value.Value {
	return c.DoWith(test, value.Of(value.Nums(x...), value.Nums(y...)).Join(options).Join(c.Dots()))
}

func pairwiseT(c *rt.Call) value.Value {
	groups, levels := pairwiseGroups(c)
	direction, method := readAlternative(c), pick(c.Bool("paired"), "paired t tests", "t tests with non-pooled SD")
	compare := func(i, j int) float64 {
		options := value.Named("paired", c.Arg("paired")).With("alternative", direction.value())
		return testPair(c, "t.test", groups[i], groups[j], options).Field("p.value").FloatAt(0)
	}
	if c.Bool("pool.sd") {
		if c.Bool("paired") {
			panic(value.Errorf("pooling of SD is incompatible with paired tests"))
		}
		groups, method = value.Map(groups, moments.Known), "t tests with pooled SD"
		variance, df := pooledVariance(groups)
		compare = func(i, j int) float64 {
			se := math.Sqrt(variance * (1/float64(len(groups[i])) + 1/float64(len(groups[j]))))
			return direction.symmetricP((rmath.Mean(groups[i])-rmath.Mean(groups[j]))/se, studentCDF(df))
		}
	}
	return pairwiseResult(c, method, dataName(c, "x", "g"), compareAll(c, levels, compare))
}

func pairwiseProportions(c *rt.Call) value.Value {
	x, n, name := readTrials(c)
	levels := pick(c.Arg("x").IsMatrix(), c.Arg("x").DimNames(0), c.Arg("x").Names())
	if len(levels) != len(x) {
		levels = value.Map(vec.Positions(len(x)), func(i int) string { return strconv.Itoa(i + 1) })
	}
	p := compareAll(c, levels, func(i, j int) float64 {
		return testPair(c, "prop.test", []float64{x[i], x[j]}, []float64{n[i], n[j]}, value.Items{}).Field("p.value").FloatAt(0)
	})
	return pairwiseResult(c, "Pairwise comparison of proportions", value.Str(name), p)
}
