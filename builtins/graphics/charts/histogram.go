package charts

import (
	"math"
	"slices"
	"strings"

	"mlr/builtins/graphics/canvas"
	"mlr/builtins/internal/order"
	"mlr/builtins/internal/ticks"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var histograms = []rt.Builtin{
	{
		Name: "hist", Flags: rt.Generic | rt.Lazy,
		Formals: `x, breaks = "Sturges", freq = NULL, probability = !freq, include.lowest = TRUE, right = TRUE, fuzz = 1e-07, density = NULL, angle = 45, ` +
			`col = "lightgray", border = NULL, main = paste("Histogram of", xname), xlim = range(breaks), ylim = NULL, xlab = xname, ylab, ` +
			"axes = TRUE, plot = TRUE, labels = FALSE, nclass = NULL, warn.unused = TRUE, ...",
		Help: "Counts values in bins and draws a histogram.", Example: "hist(faithful$waiting)$counts",
		Fn: hist,
	},
	{
		Name: "hist.Date", Aliases: "hist.POSIXt", Formals: "x, breaks, ..., xlab = deparse1(substitute(x)), plot = TRUE, freq = FALSE, start.on.monday = TRUE, format, right = TRUE",
		Flags: rt.Method | rt.Lazy, Unsupported: "start.on.monday",
		Help: "Counts dates by day, week, month, quarter or year.",
		Fn:   histOfTimes,
	},
	{
		Name: "plot.histogram", Aliases: "lines.histogram", Flags: drawingMethod,
		Formals: `x, freq = equidist, density = NULL, angle = 45, col = "lightgray", border = NULL, lty = NULL, main, sub = NULL, xlab, ylab, ` +
			`xlim, ylim = NULL, log = "", axes = TRUE, labels = FALSE, add = FALSE, ann = TRUE, ...`, Unsupported: "log",
		Help: "Draws the result of hist.",
		Fn: canvas.Draws(func(p canvas.Pen) {
			drawHistogram(p.Or("add", value.Bool(p.C.Name() == "lines.histogram")), p.Arg("x"))
		}),
	},
}

var binCounts = []rt.Builtin{{
	Name: "nclass.Sturges", Aliases: "nclass.scott nclass.FD", Formals: "x",
	Help: "Suggests a number of bins by the rule of Sturges, Scott, or Freedman and Diaconis.", Example: "nclass.Sturges(precip)",
	Fn: func(c *rt.Call) value.Value {
		return value.Float(binCount(c, strings.TrimPrefix(c.Name(), "nclass."), c.Arg("x")))
	},
}}

func binCount(c *rt.Call, rule string, x value.Value) float64 {
	n, width := float64(x.Len()), 0.0
	switch rt.MatchChoice(value.Str(strings.ToLower(rule)), []string{"sturges", "freedman-diaconis", "fd", "scott"}) {
	case "sturges":
		return math.Ceil(math.Log2(n) + 1)
	case "scott":
		width = 3.5 * c.Do("sd", x).FloatAt(0)
	default:
		rounded := c.Do("signif", x, value.Int(5)).Share()
		width = 2 * c.Do("IQR", rounded).FloatAt(0)
		for tail := 1.0 / 8; width == 0 && tail >= 1.0/512; tail /= 2 {
			q := c.Do("quantile", rounded, value.Nums(tail, 1-tail)).Floats()
			width = (q[1] - q[0]) / (1 - 2*tail)
		}
		if width == 0 {
			return binCount(c, "scott", x)
		}
	}
	if lo, hi := canvas.Range(x.Floats()); width > 0 {
		return max(1, math.Ceil((hi-lo)/(width*math.Pow(n, -1.0/3))))
	}
	return 1
}

func histogramBreaks(c *rt.Call, x value.Value) value.Value {
	breaks := c.Arg("breaks")
	if !c.Has("breaks") && c.Arg("nclass").Len() == 1 {
		breaks = c.Arg("nclass")
	}
	if breaks.IsFunction() {
		breaks = c.Invoke(breaks, x)
	} else if breaks.Kind() == value.Character && breaks.Len() == 1 {
		breaks = value.Float(binCount(c, breaks.Strings()[0], x))
	}
	if !breaks.IsNumber() {
		panic(value.Errorf("'x' must be numeric"))
	} else if breaks.Len() > 1 {
		return c.Do("sort", breaks)
	}
	lo, hi := canvas.Range(x.Floats())
	if breaks.Len() == 0 || !(breaks.FloatAt(0) >= 1) || lo > hi {
		panic(value.Errorf("invalid number of 'breaks'"))
	}
	rule := ticks.Usual(1)
	rule.Least = 1
	return wholeIfPossible(rule.Numbers(lo, hi, int(min(breaks.FloatAt(0), mostIntervals))))
}

// countBins counts x between breaks, which move by a whisker so that rounding cannot misplace a value.
func countBins(c *rt.Call, x, breaks, widths []float64) []int32 {
	sorted := slices.Sorted(slices.Values(widths))
	scale, edges, right := sorted[0], slices.Clone(breaks), c.Bool("right")
	if lo, hi := canvas.Range(x); len(breaks) <= 3 && lo <= hi {
		scale = hi - lo
	} else if len(breaks) > 5 {
		scale = (sorted[len(sorted)/2] + sorted[(len(sorted)-1)/2]) / 2
	}
	whisker, end := c.Float("fuzz")*scale, 0
	if !right {
		whisker, end = -whisker, len(edges)-1
	}
	for i := range edges {
		if edges[i] += whisker; i == end && c.Bool("include.lowest") {
			edges[i] = breaks[i] - whisker
		}
	}
	counts := make([]int32, len(widths))
	for _, each := range x {
		bin := order.CountBelow(edges, each, false)
		if bin < len(edges) && edges[bin] == each && (bin == 0 || !right && bin < len(counts)) {
			bin++
		}
		if bin == 0 || bin > len(counts) {
			panic(value.Errorf("some 'x' not counted; maybe 'breaks' do not span range of 'x'").
				WithHint("the value %.5g is outside the breaks, which go from %.5g to %.5g", each, edges[0], edges[len(edges)-1]))
		}
		counts[bin-1]++
	}
	return counts
}

func hist(c *rt.Call) value.Value {
	given := c.Arg("x")
	if !given.IsNumber() || given.IsFactor() || given.Kind() == value.Logical {
		panic(value.Errorf("'x' must be numeric"))
	}
	x := finite(given.Floats())
	breaks := histogramBreaks(c, value.Floats(x).Share())
	edges := breaks.Floats()
	if len(edges) < 2 {
		panic(value.Errorf("invalid number of 'breaks'"))
	}
	widths, mids, density := make([]float64, len(edges)-1), make([]float64, len(edges)-1), make([]float64, len(edges)-1)
	for i := range widths {
		widths[i], mids[i] = edges[i+1]-edges[i], 0.5*(edges[i+1]+edges[i])
	}
	counts := countBins(c, x, edges, widths)
	for i, count := range counts {
		density[i] = float64(count) / (float64(len(x)) * widths[i])
	}
	isEven := slices.Max(widths)-slices.Min(widths) < 1e-7*(edges[len(widths)]-edges[0])
	result := value.Named("breaks", breaks).With("counts", value.Ints(counts)).With("density", value.Floats(density)).With("mids", value.Floats(mids)).
		With("xname", value.Str(c.Label("x"))).With("equidist", value.Bool(isEven)).List().WithClass("histogram")
	if !c.Bool("plot") {
		return result
	}
	p := canvas.NewPen(c)
	if p.Has("probability") {
		p = p.Or("freq", value.Bool(!p.Bool("probability", false)))
	}
	drawHistogram(p, result)
	return c.Invisible(result)
}

// calendarBreaks returns the ends of the days, weeks or months that cover some times.
func calendarBreaks(c *rt.Call, times value.Value, x []float64) []float64 {
	period, ok := ticks.ParsePeriod(c.Str("breaks"))
	lo, hi := canvas.Range(x)
	if !ok || lo > hi {
		panic(value.Errorf("invalid specification of 'breaks'"))
	}
	unit, shift := canvas.SecondsPerUnit(times), 0.0
	if c.Bool("right") && period.Months > 0 { // a month ends on the day before the next begins
		shift = ticks.Day
	}
	return value.Map(period.Covering(lo*unit, hi*unit), func(t float64) float64 { return (t - shift) / unit })
}

func histOfTimes(c *rt.Call) value.Value {
	times, p := c.Arg("x"), canvas.OpenPen(c, c.Dot)
	x, breaks := canvas.Numbers(c, times), []float64(nil)
	if c.Arg("breaks").Kind() == value.Character {
		breaks = calendarBreaks(c, times, x)
	} else {
		breaks = canvas.Numbers(c, c.Arg("breaks"))
	}
	result := c.DoWith("hist", value.Of(value.Nums(x...), value.Nums(breaks...)).With("right", c.Arg("right")).With("plot", value.False)).
		WithField("xname", value.Str(c.Label("x"))).WithField("equidist", value.True)
	if c.Bool("plot") {
		drawHistogram(p.With("freq", c.Arg("freq")).WithStr("xaxt", "n"), result)
		p.Frame().AxisFor(1, times)
	}
	return c.Invisible(result)
}

// defaultUnlessGiven is Or for the arguments whose NULL means none.
func defaultUnlessGiven(p canvas.Pen, name, text string) canvas.Pen {
	if p.C.HasFormal(name) && p.C.Has(name) {
		return p
	}
	return p.OrStr(name, text)
}

func drawHistogram(p canvas.Pen, h value.Value) {
	edges, name := h.Field("breaks").Floats(), strings.Join(vec.Strings(p.C, h.Field("xname")), "\n")
	heights, measure, isEven := h.Field("density"), "Density", h.Field("equidist").Unbox() == value.True
	if p.Bool("freq", isEven) {
		if heights, measure = h.Field("counts"), "Frequency"; !isEven {
			p.C.Warn("the AREAS in the plot are wrong -- rather use 'freq = FALSE'")
		}
	}
	if len(edges) != heights.Len()+1 {
		panic(value.Errorf("'x' is wrongly structured"))
	}
	for _, pair := range [][2]string{{"main", "Histogram of " + name}, {"xlab", name}, {"ylab", measure}} {
		p = defaultUnlessGiven(p, pair[0], pair[1])
	}
	if !p.Has("density") {
		p = defaultUnlessGiven(p, "col", "lightgray")
	}
	if !p.Bool("add", false) {
		p.Spanning("x", edges).Spanning("y", heights.Floats(), []float64{0}).Open()
		p.With("frame.plot", value.False).Decorate(value.Null, value.Null)
	}
	p.Without("lwd").Rects(edges[:len(edges)-1], []float64{0}, edges[1:], heights.Floats())
	labels := p.Arg("labels")
	if labels.Kind() != value.Character {
		if labels = value.Null; p.Bool("labels", false) {
			labels = p.C.Do("round", heights, value.Int(3))
		}
	}
	p.Plain().WithNum("adj", 0.5, -0.5).With("xpd", value.True).Text(h.Field("mids").Floats(), heights.Floats(), labels)
}
