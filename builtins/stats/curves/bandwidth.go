package curves

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"mlr/builtins/internal/minimize"
	"mlr/builtins/internal/moments"
	rt "mlr/runtime"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
)

const searchFormals = "x, nb = 1000L, lower = 0.1 * hmax, upper = hmax, "

var bandwidths = []rt.Builtin{
	bandwidthRule("nrd0", "x", "", "Silverman's rule of thumb"),
	bandwidthRule("nrd", "x", "", "Scott's rule of thumb"),
	bandwidthRule("ucv", searchFormals+"tol = 0.1 * lower", "nb lower upper tol", "unbiased cross-validation"),
	bandwidthRule("bcv", searchFormals+"tol = 0.1 * lower", "nb lower upper tol", "biased cross-validation"),
	bandwidthRule("SJ", searchFormals+`method = c("ste", "dpi"), tol = 0.1 * lower`, "nb lower upper tol", "the method of Sheather and Jones"),
}

func bandwidthRule(rule, formals, unsupported, title string) rt.Builtin {
	return rt.Builtin{
		Name: "bw." + rule, Formals: formals, Unsupported: unsupported,
		Help:    "Chooses the bandwidth of a density estimate by " + title + ".",
		Example: "bw." + rule + "(qnorm(ppoints(30))^3)",
		Fn: func(c *rt.Call) value.Value {
			if rmath.HasNaN(c.Floats("x")) {
				panic(value.Errorf("missing values and NaN's not allowed if 'na.rm' is FALSE"))
			}
			if c.HasFormal("method") {
				return value.Float(chooseBandwidth(c, "sj-"+c.Choice("method"), c.Floats("x")))
			}
			return value.Float(chooseBandwidth(c, rule, c.Floats("x")))
		},
	}
}

func readBandwidth(c *rt.Call, x []float64) float64 {
	if c.Arg("bw").Kind() != value.Character {
		return c.Float("bw")
	}
	if len(x) < 2 {
		panic(value.Errorf("need at least 2 points to select a bandwidth automatically"))
	}
	return chooseBandwidth(c, strings.ToLower(c.Str("bw")), x)
}

func chooseBandwidth(c *rt.Call, rule string, x []float64) float64 {
	if len(x) < 2 {
		panic(value.Errorf("need at least 2 data points"))
	}
	quartiles := moments.Quantiles(slices.Clone(x), []float64{0.25, 0.75}, moments.DefaultType)
	sd, iqr, rate := math.Sqrt(moments.Variance(x)), quartiles[1]-quartiles[0], rmath.Pow(float64(len(x)), -0.2)
	switch rule {
	case "nrd0":
		return 0.9 * cmp.Or(min(sd, iqr/1.34), sd, math.Abs(x[0]), 1) * rate
	case "nrd":
		return 1.06 * min(sd, iqr/1.34) * rate
	case "ucv", "bcv":
		return newPairCounts(x).crossValidate(c, rule == "bcv", 1.144*sd*rate)
	case "sj", "sj-ste", "sj-dpi":
		return newPairCounts(x).sheatherJones(min(sd, iqr/1.349), rule == "sj-dpi")
	}
	panic(value.Errorf("unknown bandwidth rule"))
}

// pairCounts holds how many pairs of observations are each number of bins apart.
type pairCounts struct {
	n, width float64
	counts   []float64
}

func newPairCounts(x []float64) pairCounts {
	const bins = 1000
	p := pairCounts{float64(len(x)), (slices.Max(x) - slices.Min(x)) * 1.01 / bins, make([]float64, bins)}
	if !(p.width > 0 && value.IsFinite(p.width)) {
		panic(value.Errorf("the data must be finite, and not all equal"))
	}
	occupancy, first := make([]float64, bins), math.Trunc(slices.Min(x)/p.width)
	for _, xi := range x {
		occupancy[min(bins-1, int(math.Trunc(xi/p.width)-first))]++
	}
	for k := range p.counts {
		p.counts[k] = rmath.Dot(occupancy[k:], occupancy[:bins-k])
	}
	p.counts[0] = (p.counts[0] - p.n) / 2
	return p
}

// sum adds a function of the squared distance, in bandwidths, over all pairs.
func (p pairCounts) sum(h float64, term func(d float64) float64) (sum float64) {
	for k, count := range p.counts {
		if z := float64(k) * p.width / h; z*z < 1000 {
			sum += count * term(z*z)
		}
	}
	return sum
}

// crossValidate minimises one of the criteria of Scott and Terrell (1987).
func (p pairCounts) crossValidate(c *rt.Call, biased bool, widest float64) float64 {
	h := minimize.Brent(func(h float64) float64 {
		if biased {
			return (1 + p.sum(h, func(d float64) float64 { return rmath.Exp(-d/4) * (d*d - 12*d + 12) })/(32*p.n)) / h
		}
		return (0.5 + p.sum(h, func(d float64) float64 { return rmath.Exp(-d/4) - math.Sqrt(8)*rmath.Exp(-d/2) })/p.n) / h
	}, widest/10, widest, widest/100)
	if h < 0.11*widest || h > 0.99*widest {
		c.Warn("minimum occurred at one end of the range")
	}
	return h
}

// sheatherJones is the selector of Sheather and Jones (1991), solved for or plugged in directly.
func (p pairCounts) sheatherJones(scale float64, direct bool) float64 {
	roughness := func(h, power float64, hermite func(d float64) float64) float64 {
		sum := 2*p.sum(h, func(d float64) float64 { return rmath.Exp(-d/2) * hermite(d) }) + p.n*hermite(0)
		return sum / (p.n * (p.n - 1) * rmath.Pow(h, power) * math.Sqrt(2*math.Pi))
	}
	second := func(h float64) float64 { return roughness(h, 5, func(d float64) float64 { return d*d - 6*d + 3 }) }
	third := -roughness(1.23*scale*rmath.Pow(p.n, -1./9), 7, func(d float64) float64 { return d*d*d - 15*d*d + 45*d - 15 })
	if !(third > 0 && value.IsFinite(third)) {
		panic(value.Errorf("sample is too sparse to find TD"))
	}
	optimal := func(pilot float64) float64 { return rmath.Pow(1/(2*math.SqrtPi*p.n*second(pilot)), 0.2) }
	if direct {
		return optimal(rmath.Pow(2.394/(p.n*third), 1./7))
	}
	factor, widest := 1.357*rmath.Pow(second(1.24*scale*rmath.Pow(p.n, -1./7))/third, 1./7), 1.144*scale*rmath.Pow(p.n, -0.2)
	miss := func(h float64) float64 { return optimal(factor*rmath.Pow(h, 5./7)) - h }
	lower, upper := widest/10, widest
	for try := 0; !(miss(lower)*miss(upper) <= 0); try++ {
		switch {
		case try == 99:
			panic(value.Errorf("no solution in the specified range of bandwidths"))
		case try%2 == 0:
			upper *= 1.2
		default:
			lower /= 1.2
		}
	}
	return minimize.Root(miss, lower, upper, miss(lower), miss(upper), lower/10, 1000).X
}
