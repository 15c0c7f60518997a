package boot

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"mlr/builtins/internal/dist"
	"mlr/builtins/internal/linalg"
	"mlr/builtins/internal/moments"
	rt "mlr/runtime"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var intervals = []rt.Builtin{
	{
		Name: "boot.ci",
		Formals: `boot.out, conf = 0.95, type = "all", index = 1L:min(2L, length(boot.out$t0)), var.t0 = NULL, var.t = NULL, t0 = NULL, ` +
			"t = NULL, L = NULL, h = function(t) t, hdot = function(t) rep(1, length(t)), hinv = function(t) t, ...",
		Help:    "Gives normal, basic, studentised, percentile and BCa bootstrap confidence intervals.",
		Example: `boot.ci(boot(c(3, 5, 7, 18, 43), function(x, i) mean(x[i]), R = 199), type = "perc")`,
		Fn:      bootCI,
	},
	{
		Name: "print.bootci", Formals: "x, hinv = NULL, ...", Flags: rt.Method | rt.Invisible, Unsupported: "hinv",
		Help: "Prints bootstrap confidence intervals.",
		Fn:   printIntervals,
	},
}

// kinds lists the intervals (Davison and Hinkley 1997, chapter 5). Each gives a row without its level.
var kinds = []struct {
	option, field, title, heading string
	row                           func(e *estimate, level float64) []float64
}{
	{"norm", "normal", "Normal", "      Normal        ", (*estimate).normal},
	{"basic", "basic", "Basic", "      Basic         ", (*estimate).basic},
	{"stud", "student", "Studentized", "    Studentized     ", (*estimate).studentised},
	{"perc", "percent", "Percentile", "     Percentile     ", (*estimate).percentile},
	{"bca", "bca", "BCa", "       BCa          ", (*estimate).adjusted},
}

// An estimate is a statistic and its finite replicates, on the scale of the calculations.
type estimate struct {
	c                 *rt.Call
	index             int // of the statistic
	t0, variance0     float64
	t, variances, all []float64
	name              []string // of the statistic, if it has one
}

func readEstimate(c *rt.Call) *estimate {
	result, e := c.Arg("boot.out"), &estimate{c: c, variance0: math.NaN()}
	if !result.Inherits("boot") {
		panic(value.Errorf("'boot.out' must be a result of boot"))
	}
	table := linalg.Of(result.Field("t"))
	index := vec.ResolveAxis(c.Arg("index"), table.Cols, nil)
	if len(index) == 0 || slices.Min(index) < 0 {
		panic(rt.Invalid("index"))
	}
	e.index, e.t0, e.all = index[0], result.Field("t0").FloatAt(index[0]), table.Col(index[0])
	e.name = vec.Select(result.Field("t0"), index[:1]).Names()
	if c.Arg("t").IsNull() != c.Arg("t0").IsNull() {
		panic(value.Errorf("'t' and 't0' must be supplied together"))
	}
	if !c.Arg("t").IsNull() {
		e.t0, e.all, e.name = c.Float("t0"), c.Floats("t"), nil
	} else if len(index) > 1 {
		e.variance0, e.variances = result.Field("t0").FloatAt(index[1]), table.Col(index[1])
	}
	if !c.Arg("var.t0").IsNull() {
		e.variance0 = c.Float("var.t0")
	}
	if !c.Arg("var.t").IsNull() {
		e.variances = c.Floats("var.t")
	}
	if len(e.all) != table.Rows || e.variances != nil && len(e.variances) != table.Rows {
		panic(value.Errorf("'t' must of length %d", table.Rows))
	}
	e.transform()
	return e
}

// apply returns x through the user's function in an argument, if there is one.
func apply(c *rt.Call, formal string, x ...float64) []float64 {
	if !c.Has(formal) {
		return x
	}
	return vec.Floats(c, vec.Recycle(c.Invoke(c.Function(formal), value.Nums(x...)), len(x)))
}

// transform drops the replicates that are not finite, and moves the rest to the scale of h.
func (e *estimate) transform() {
	var variances []float64
	for i, t := range e.all {
		if value.IsFinite(t) {
			if e.t = append(e.t, t); e.variances != nil {
				variances = append(variances, e.variances[i])
			}
		}
	}
	if e.variances = variances; e.c.Has("hdot") && variances != nil {
		scale := func(variance, slope float64) float64 { return variance * slope * slope }
		vec.Zip(variances, variances, apply(e.c, "hdot", e.t...), scale)
		e.variance0 = scale(e.variance0, apply(e.c, "hdot", e.t0)[0])
	}
	e.t0, e.t = apply(e.c, "h", e.t0)[0], apply(e.c, "h", e.t...)
}

// orderStatistics returns the ranks and values of two quantiles, interpolated on the normal scale.
func (e *estimate) orderStatistics(t []float64, first, second float64) []float64 {
	t = moments.Sorted(slices.DeleteFunc(slices.Clone(t), func(x float64) bool { return !value.IsFinite(x) }))
	size, row, extreme := float64(len(t)+1), make([]float64, 4), false
	for i, p := range []float64{first, second} {
		rank := size * p
		if math.IsNaN(rank) || len(t) == 0 {
			panic(value.Errorf("the bootstrap replicates give no interval"))
		}
		k := int(rank)
		row[i], row[i+2], extreme = rmath.Round(rank, 2), t[min(max(k, 1), len(t))-1], extreme || rank <= 1 || rank >= size-1
		if k > 0 && k < len(t) && float64(k) != rank {
			below, above := dist.StandardQuantile(float64(k)/size), dist.StandardQuantile(float64(k+1)/size)
			row[i+2] += (dist.StandardQuantile(p) - below) / (above - below) * (t[k] - t[k-1])
		}
	}
	if extreme {
		e.c.Warn("extreme order statistics used as endpoints")
	}
	return row
}

func (e *estimate) normal(level float64) []float64 {
	mean, variance := moments.MeanAndVariance(e.t)
	if !e.c.Arg("var.t0").IsNull() {
		variance = e.variance0
	}
	centre, margin := e.t0-(mean-e.t0), math.Sqrt(variance)*dist.StandardQuantile((1+level)/2)
	return []float64{centre - margin, centre + margin}
}

func (e *estimate) basic(level float64) []float64 {
	row := e.orderStatistics(e.t, (1+level)/2, (1-level)/2)
	return append(row[:2], 2*e.t0-row[2], 2*e.t0-row[3])
}

func (e *estimate) studentised(level float64) []float64 {
	z := vec.Zip(make([]float64, len(e.t)), e.t, e.variances, func(t, variance float64) float64 { return (t - e.t0) / math.Sqrt(variance) })
	row, se := e.orderStatistics(z, (1+level)/2, (1-level)/2), math.Sqrt(e.variance0)
	return append(row[:2], e.t0-se*row[2], e.t0-se*row[3])
}

func (e *estimate) percentile(level float64) []float64 {
	return e.orderStatistics(e.t, (1-level)/2, (1+level)/2)
}

// adjusted is Efron's (1987) bias-corrected and accelerated interval.
func (e *estimate) adjusted(level float64) []float64 {
	under, _ := slices.BinarySearch(moments.Sorted(e.t), e.t0)
	if under == 0 || under == len(e.t) {
		panic(value.Errorf("estimated adjustment 'w' is infinite"))
	}
	values := e.c.Floats("L")
	result, isOwn := e.c.Arg("boot.out"), e.c.Arg("t").IsNull()
	switch w := weighingOf(e.c, result, e.index); {
	case len(values) > 0:
	case isOwn && text(e.c, result.Field("stype")) == "w":
		values = w.infinitesimal()
	case isOwn && w.isUnderdetermined(result):
		values = w.jackknife()
	default:
		values = influence(e.c, result, e.all)
	}
	squares := value.Map(values, func(l float64) float64 { return l * l })
	bias, acceleration := dist.StandardQuantile(float64(under)/float64(len(e.t))), rmath.Dot(squares, values)/(6*rmath.Pow(rmath.Sum(squares), 1.5))
	if !value.IsFinite(acceleration) {
		panic(value.Errorf("estimated adjustment 'a' is NA").WithHint("A BCa interval needs more replicates R than there are observations."))
	}
	adjust := func(p float64) float64 {
		z := bias + dist.StandardQuantile(p)
		return dist.PNorm(bias+z/(1-acceleration*z), 0, 1, dist.Lower)
	}
	return e.orderStatistics(e.t, adjust((1-level)/2), adjust((1+level)/2))
}

func bootCI(c *rt.Call) value.Value {
	e, wanted, levels := readEstimate(c), c.Strings("type"), c.Floats("conf")
	if len(levels) == 0 {
		panic(rt.Invalid("conf"))
	}
	if len(e.t) == 0 {
		panic(value.Errorf("missing value where TRUE/FALSE needed").WithHint("The statistic is not finite in any resample."))
	}
	if slices.Max(e.t)-slices.Min(e.t) <= 1e-12*math.Abs(e.t[0]) {
		c.Do("print", value.Str(fmt.Sprintf("All values of t are equal to  %s \n Cannot calculate confidence intervals", c.Style().WithDigits(15).Float(rmath.Mean(e.t)))))
		return value.Null
	}
	original := value.Float(apply(c, "hinv", e.t0)[0]).WithNames(e.name)
	out := value.Named("R", value.Int(len(e.t))).With("t0", original).With("call", c.MatchedCall())
	for _, kind := range kinds {
		switch {
		case !slices.Contains(wanted, "all") && !slices.Contains(wanted, kind.option):
		case kind.option == "stud" && (e.variances == nil || math.IsNaN(e.variance0)):
			c.Warn("bootstrap variances needed for studentized intervals")
		default:
			var cells []float64
			for _, level := range levels {
				row := kind.row(e, level)
				cells = slices.Concat(cells, []float64{level}, row[:len(row)-2], apply(c, "hinv", row[len(row)-2:]...))
			}
			table := linalg.Matrix{Rows: len(cells) / len(levels), Cols: len(levels), Data: cells}.T()
			var labels []string
			if kind.option == "norm" && len(levels) == 1 {
				labels = e.name
			}
			out.Add(kind.field, table.Value(nil, nil).WithDimNames(labels, append([]string{"conf"}, make([]string, table.Cols-1)...)))
		}
	}
	return out.List().WithClass("bootci")
}

// A printedInterval is one kind of interval in a result.
type printedInterval struct {
	title, heading string
	linalg.Matrix
}

func (p printedInterval) limits() []float64 { return p.Data[len(p.Data)-2*p.Rows:] }

func printIntervals(c *rt.Call) value.Value {
	x := c.Arg("x")
	var shown []printedInterval
	for _, kind := range kinds {
		if table := x.Field(kind.field); table.IsMatrix() {
			shown = append(shown, printedInterval{kind.title, kind.heading, linalg.Of(table)})
		}
	}
	replicates := x.Field("R").FloatAt(0)
	c.Printf("BOOTSTRAP CONFIDENCE INTERVAL CALCULATIONS\nBased on %.0f bootstrap replicates\n\nCALL : \n%s\n\nIntervals : ", replicates, callText(x))
	decimals := int(min(max(4-math.Ceil(math.Log10(math.Abs(x.Field("t0").FloatAt(0)))), 0), 4))
	perLine := 3
	if len(shown) == 4 {
		perLine = 2
	}
	for line := range slices.Chunk(shown, perLine) {
		printLine(c, line, decimals)
	}
	c.Print(scaleNote(x.Field("call")))
	for _, p := range shown {
		if p.Cols < 5 {
			continue
		}
		ranks := p.Data[p.Rows : 3*p.Rows]
		if slices.Min(ranks) <= 1 || slices.Max(ranks) >= replicates {
			c.Printf("Warning : %s Intervals used Extreme Quantiles\n", p.title)
		}
		if slices.Min(ranks) <= 10 || slices.Max(ranks) >= replicates-9 {
			c.Printf("Some %s intervals may be unstable\n", strings.Replace(strings.ToLower(p.title), "bca", "BCa", 1))
		}
	}
	return x
}

// printLine gives its numbers the format that suits all those of the line.
func printLine(c *rt.Call, line []printedInterval, decimals int) {
	var all []float64
	for _, p := range line {
		all = slices.Concat(all, p.limits(), value.Map(p.Col(0), func(level float64) float64 { return 100 * level }))
	}
	c.Print("\nLevel" + strings.Join(value.Map(line, func(p printedInterval) string { return p.heading }), "") + "\n")
	for row, level := range line[0].Col(0) {
		c.Printf("%s%%", c.Style().WithDigits(15).Float(100*level))
		for _, p := range line {
			limits := slices.Concat(p.limits(), all)
			texts := c.Style().Floats(value.Map(limits, func(x float64) float64 { return rmath.Round(x, float64(decimals)) }))
			c.Printf("   (%s, %s )", texts[row], texts[row+p.Rows])
		}
		if row < line[0].Rows-1 {
			c.Print(" ")
		}
		c.Print("  \n")
	}
}

func scaleNote(call value.Value) string {
	switch names := call.Names(); {
	case !slices.Contains(names, "h") && !slices.Contains(names, "hinv"):
		return "Calculations and Intervals on Original Scale\n"
	case !slices.Contains(names, "hinv"):
		return "Calculations and Intervals on  Transformed Scale\n"
	}
	return "Calculations on Transformed Scale;  Intervals on Original Scale\n"
}
