package series

import (
	"math"
	"slices"

	"mlr/builtins/internal/fit"
	"mlr/builtins/internal/linalg"
	"mlr/builtins/stats/model"
	rt "mlr/runtime"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var seasonalLoess = []rt.Builtin{
	{
		Name: "stl", Unsupported: "na.action",
		Formals: "x, s.window, s.degree = 0, t.window = NULL, t.degree = 1, l.window = NULL, l.degree = t.degree, s.jump, t.jump, l.jump, robust = FALSE, inner = if (robust) 1 else 2, outer = if (robust) 15 else 0, na.action",
		Help:    "Splits a series into season, trend and remainder by loess.",
		Example: `plot(stl(nottem, "periodic"))`,
		Fn:      stl,
	},
	model.Printer("stl", "", func(c *rt.Call, m model.Fit) {
		c.Print(" Call:\n " + m.Call() + "\n\nComponents\n")
		c.Do("print", m.Field("time.series"))
	}),
	{Name: "summary.stl", Formals: "object, ...", Flags: rt.Method | rt.Invisible, Help: "Describes the parts of a series.", Fn: summariseSTL},
	model.Method("plot.stl", `x, ..., main = ""`, "Plots a series above its three parts.", func(c *rt.Call) value.Value {
		parts := c.Arg("x").Field("time.series")
		all := linalg.Column(c.Do("rowSums", parts).Floats()).Beside(linalg.Of(parts)).Value(nil, append([]string{"data"}, parts.DimNames(1)...))
		return c.Invisible(c.DoWith("plot", value.Of(clockOf(parts).series(all)).With("main", c.Arg("main"))))
	}),
}

// A localFit is a loess of equally spaced values over span of them.
type localFit struct {
	window, span, jump int // the span is the window made odd
	linear             bool
	weights            []float64 // room for one window
}

func oddSpan(x float64) int { return max(3, int(math.RoundToEven(min(x, 1e9)))|1) }

// at fits the window of y that is centred nearest to the position centre, and evaluates it at the position x.
func (l localFit) at(y, robust []float64, x, centre int) float64 {
	n := len(y)
	first := max(0, min(centre-l.span/2, n-l.span))
	last := min(n, first+l.span)
	reach := float64(max(x-first, last-1-x) + max(0, l.span-n)/2)
	w, total, mean := l.weights[:last-first], 0.0, 0.0
	for j, weight := range robust[first:last] {
		offset := float64(first + j - x)
		if u := math.Abs(offset); u > 0.999*reach {
			weight = 0
		} else if u > 0.001*reach {
			near := 1 - u*u*u/(reach*reach*reach)
			weight *= near * near * near
		}
		w[j], total, mean = weight, total+weight, mean+float64(weight*offset)
	}
	if total <= 0 {
		return y[max(0, min(x, n-1))]
	}
	mean /= total
	level, spread, tilt := 0.0, 0.0, 0.0
	for j, v := range y[first:last] {
		offset := float64(first+j-x) - mean
		level, spread, tilt = level+float64(w[j]*v), spread+float64(w[j]*offset*offset), tilt+float64(w[j]*offset*(v-y[first]))
	}
	if l.linear && math.Sqrt(spread/total) > 0.001*float64(n-1) {
		return level/total - mean*tilt/spread
	}
	return level / total
}

// smooth fits at every jump-th value, and interpolates between.
func (l localFit) smooth(y, robust []float64) []float64 {
	out := make([]float64, len(y))
	out[0] = l.at(y, robust, 0, 0)
	for from, jump := 0, min(l.jump, len(y)-1); from < len(y)-1; from += jump {
		to, centre := from+jump, from+jump
		if to >= len(y) {
			to, centre = len(y)-1, from
		}
		out[to] = l.at(y, robust, to, centre)
		for i := from + 1; i < to; i++ {
			out[i] = out[from] + (out[to]-out[from])*float64(i-from)/float64(to-from)
		}
	}
	return out
}

// season smooths each place in the cycle over time, and removes what is left of low frequencies.
func (l localFit) season(y, robust []float64, period int, lowPass localFit) []float64 {
	cycles := make([]float64, len(y)+2*period)
	for place := range period {
		rows := fit.Fill((len(y)-place-1)/period+1, func(k int) int { return place + k*period })
		own, w := fit.Take(y, rows), fit.Take(robust, rows)
		for k, v := range slices.Concat([]float64{l.at(own, w, -1, 0)}, l.smooth(own, w), []float64{l.at(own, w, len(own), len(own))}) {
			cycles[place+k*period] = v
		}
	}
	low := cycles
	for _, width := range []int{period, period, 3} {
		means := make([]float64, len(low)-width+1)
		for lag := range width {
			rmath.Add.To(means, means, low[lag:][:len(means)])
		}
		rmath.Div.To(means, means, []float64{float64(width)})
		low = means
	}
	return fit.Difference(cycles[period:period+len(y)], lowPass.smooth(low, fit.Repeat(1, len(y))))
}

// stl is the procedure of Cleveland, Cleveland, McRae and Terpenning (1990).
func stl(c *rt.Call) value.Value {
	x, k := readSeries(c), clockOf(c.Arg("x"))
	period, periodic, window := int(k.frequency), c.Arg("s.window").Kind() == value.Character, float64(10*len(x)+1)
	if period < 2 || len(x) <= 2*period || !fit.AllFinite(x) {
		panic(value.Errorf("series is not periodic or has less than two periods"))
	}
	if periodic {
		c.Choice("s.window", "periodic")
	} else {
		window = float64(c.Count("s.window"))
	}
	trendWindow := float64(oddSpan(math.Ceil(1.5 * k.frequency / (1 - 1.5/window))))
	bySeason, byTrend, lowPass := readLocalFit(c, "s", window), readLocalFit(c, "t", trendWindow), readLocalFit(c, "l", float64(oddSpan(k.frequency)))
	bySeason.linear = bySeason.linear && !periodic
	weights, trend, season := fit.Repeat(1, len(x)), make([]float64, len(x)), make([]float64, len(x))
	for round := range c.Count("outer") + 1 {
		if round > 0 {
			if next := fit.Bisquares(fit.Difference(fit.Difference(x, trend), season)); next != nil {
				weights = next
			}
		}
		for range c.Count("inner") {
			c.Poll()
			season = bySeason.season(fit.Difference(x, trend), weights, period, lowPass)
			trend = byTrend.smooth(fit.Difference(x, season), weights)
		}
	}
	each := func(f func(localFit) int) value.Value {
		return value.FromInts(value.Map([]localFit{bySeason, byTrend, lowPass}, f), 0).WithNames([]string{"s", "t", "l"})
	}
	if periodic {
		season = c.Do("ave", value.Floats(season), value.FromInts(fit.Fill(len(x), func(i int) int { return i % period }), 0)).Floats()
	}
	parts := value.Floats(slices.Concat(season, trend, fit.Difference(fit.Difference(x, season), trend))).WithDim(len(x), 3).
		WithDimNames(nil, []string{"seasonal", "trend", "remainder"})
	return value.Named("time.series", k.series(parts)).With("weights", value.Floats(weights)).With("call", c.MatchedCall()).
		With("win", vec.As(c, each(func(l localFit) int { return l.window }), value.Double)).
		With("deg", each(func(l localFit) int { return int(value.BoolToInt(l.linear)) })).
		With("jump", vec.As(c, each(func(l localFit) int { return l.jump }), value.Double)).
		With("inner", value.Int(c.Count("inner"))).With("outer", value.Int(c.Count("outer"))).List().WithClass("stl")
}

// readLocalFit reads the settings of the seasonal, trend or low-pass smoother.
func readLocalFit(c *rt.Call, which string, window float64) localFit {
	if given := c.Arg(which + ".window"); given.IsNumber() {
		window = float64(c.Count(which + ".window"))
	}
	l := localFit{window: int(window), span: oddSpan(window), jump: int(math.Ceil(window / 10)), linear: c.Bool(which + ".degree")}
	if c.Has(which + ".jump") {
		l.jump = c.Count(which + ".jump")
	}
	l.jump, l.weights = max(1, l.jump), make([]float64, min(l.span, c.Arg("x").Len()))
	return l
}

func summariseSTL(c *rt.Call) value.Value {
	m := model.Of(c)
	parts := m.Field("time.series")
	c.Print(" Call:\n " + m.Call() + "\n\n Time.series components:\n")
	c.Do("print", c.Do("summary", parts))
	columns := linalg.Of(parts).Beside(linalg.Column(c.Do("rowSums", parts).Floats()))
	ranges := fit.Fill(columns.Cols, func(j int) float64 { return model.Number(c.Do("IQR", value.Nums(columns.Col(j)...))) })
	text := slices.Concat(model.Format(c, max(2, c.Style().Digits-3), ranges...), model.Format(c, c.Style().Digits, model.Round(c, model.Scaled(ranges, 100/ranges[len(ranges)-1]), 1)...))
	table := c.Do("t", value.Strs(text...).WithDim(len(ranges), 2)).WithDimNames([]string{" ", "   %"}, []string{"STL.seasonal", "STL.trend", "STL.remainder", "data"})
	c.Print(" IQR:\n")
	c.DoWith("print", value.Of(table).With("quote", value.False))
	if c.Print("\n Weights:"); slices.ContainsFunc(m.Numbers("weights"), func(w float64) bool { return w != 1 }) {
		c.Print("\n")
		c.Do("print", c.DoWith("summary", value.Of(m.Field("weights")).With("digits", value.Int(max(3, c.Style().Digits-3)))))
	} else {
		c.Print(" all == 1\n")
	}
	c.Print("\n Other components: ")
	c.DoWith("str", value.Of(m.Pick("win", "deg", "jump", "inner", "outer").List()).With("give.attr", value.False))
	return m.Value
}
