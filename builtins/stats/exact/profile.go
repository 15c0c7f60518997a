package exact

import (
	"math"
	"slices"

	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// profiler refits with one parameter held at a time.
type profiler struct {
	fit
	c         *rt.Call
	objective *objective
	chosen    []int
	level     float64
	quantile  float64 // of the normal distribution
}

func newProfiler(c *rt.Call) *profiler {
	f := asFit(c.At(0))
	if code := f.Field("convergence"); code != value.Int(converged) && code != value.Int(onBound) {
		panic(value.Errorf("cannot profile a fit that has not converged: %s", rt.NameOf(f.Field("message"))))
	}
	p := &profiler{fit: f, c: c, objective: newObjective(c, f.Field("fn"), f.Field("par"), f.Field("args").Items()), level: c.Float("level")}
	if !(p.level > 0 && p.level < 1) {
		panic(rt.Invalid("level"))
	}
	p.objective.sign, p.chosen = f.sign(), vec.Positions(len(f.estimates()))
	if c.Has("parm") {
		p.chosen = vec.ResolveAxis(c.Arg("parm"), len(p.chosen), f.labels())
	}
	if slices.Contains(p.chosen, vec.NAPosition) {
		panic(rt.Invalid("parm"))
	}
	p.quantile = c.Do("qnorm", value.Float((1+p.level)/2)).FloatAt(0)
	return p
}

// logLikAt returns the highest log-likelihood with parameter i held at x. The other parameters
// start from from, which it leaves where they end.
func (p *profiler) logLikAt(i int, x float64, from []float64) float64 {
	lower, upper := slices.Clone(p.Field("lower").Floats()), slices.Clone(p.Field("upper").Floats())
	lower[i], upper[i] = x, x
	result, ok := p.objective.minimise(p.objective.problem(lower, upper), slices.Clone(from))
	if !ok {
		return math.Inf(-1)
	}
	copy(from, result.X)
	return -result.F
}

// end finds where the signed root of the deviance, which is nearly linear, reaches the quantile.
// It returns the bound if that comes first, and NA if the likelihood never falls so far.
func (p *profiler) end(i int, side float64, bound float64) float64 {
	estimate, from := p.estimates()[i], slices.Clone(p.estimates())
	room, distance := math.Abs(bound-estimate), p.quantile*p.error(i)
	if math.IsNaN(distance) {
		distance = 0.1 * max(math.Abs(estimate), 1e-3)
	}
	inside, insideRoot, outside := 0.0, 0.0, math.Inf(1)
	for range 100 {
		distance = min(distance, room)
		root := math.Sqrt(max(0, 2*(p.logLik()-p.logLikAt(i, estimate+side*distance, from))))
		if math.Abs(root-p.quantile) < 1e-9 || root < p.quantile && distance == room || outside-inside < 1e-12*distance {
			return estimate + side*distance
		}
		next := distance + (p.quantile-root)*(distance-inside)/(root-insideRoot)
		if root < p.quantile {
			inside, insideRoot = distance, root
		} else {
			outside = distance
		}
		switch {
		case next > inside && next < min(outside, 4*distance):
			distance = next
		case math.IsInf(outside, 1):
			distance *= 4
		default:
			distance = (inside + outside) / 2
		}
	}
	return value.NAFloat
}

func (p *profiler) interval(i int) (low, high float64) {
	return p.end(i, -1, p.Field("lower").FloatAt(i)), p.end(i, 1, p.Field("upper").FloatAt(i))
}

func intervals(c *rt.Call) value.Value {
	p := newProfiler(c)
	n := len(p.chosen)
	ends := make([]float64, 2*n)
	for row, i := range p.chosen {
		ends[row], ends[n+row] = p.interval(i)
	}
	percent := c.Style().WithDigits(3).Layout(50-50*p.level, 50+50*p.level)
	headings := []string{percent.Format(50-50*p.level) + " %", percent.Format(50+50*p.level) + " %"}
	return value.Floats(ends).WithDim(n, 2).WithDimNames(value.Map(p.chosen, func(i int) string { return p.labels()[i] }), headings)
}

func plotProfiles(c *rt.Call) value.Value {
	p := newProfiler(c)
	across := int(math.Ceil(math.Sqrt(float64(len(p.chosen)))))
	if across > 1 {
		old := c.DoWith("par", value.Named("mfrow", value.FromInts([]int{(len(p.chosen) + across - 1) / across, across}, 0)))
		defer c.Do("par", old)
	}
	for _, i := range p.chosen {
		p.plot(i)
	}
	return c.At(0)
}

func (p *profiler) plot(i int) {
	const points = 20 // on each side
	low, high := p.interval(i)
	estimate, xs, ys := p.estimates()[i], make([]float64, 2*points+1), make([]float64, 2*points+1)
	for which, end := range []float64{low, high} {
		side := 2*which - 1
		if math.IsNaN(end) {
			end = estimate + float64(side)*3*p.error(i)
		}
		from := slices.Clone(p.estimates())
		for k := range points + 1 {
			x := estimate + 1.3*(end-estimate)*float64(k)/points
			x = min(max(x, p.Field("lower").FloatAt(i)), p.Field("upper").FloatAt(i))
			xs[points+side*k], ys[points+side*k] = x, p.logLikAt(i, x, from)
		}
	}
	settings := value.Named("type", value.Str("l")).With("xlab", value.Str(p.labels()[i])).With("ylab", value.Str("profile log-likelihood"))
	p.c.DoWith("plot", value.Of(value.Floats(xs), value.Floats(ys)).Join(settings.Without(p.c.Dots().Names...)).Join(p.c.Dots()))
	p.c.DoWith("abline", value.Named("h", value.Float(p.logLik()-p.quantile*p.quantile/2)).With("v", value.Nums(low, high)).With("lty", value.Int(3)))
}
