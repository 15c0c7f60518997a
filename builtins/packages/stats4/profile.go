package stats4

import (
	"math"
	"slices"

	"mlr/builtins/internal/dist"
	"mlr/builtins/stats/model"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// profile traces the signed root of the deviance along the chosen parameters, or along all.
func profile(c *rt.Call, fit, chosen value.Value, alpha float64) value.Value {
	stored := value.Unwrap[likelihood](fit.Attr(".likelihood"))
	if stored == nil {
		panic(value.Errorf("not a fit that mle made"))
	}
	names, errors := fit.Attr("coef").Names(), standardErrors(c, fit).Floats()
	wanted := vec.Positions(len(names))
	if !chosen.IsNull() {
		wanted = vec.ResolveAxis(chosen, len(names), names)
	}
	var traces value.Items
	for _, k := range wanted {
		points := stored.profile(c, k, errors[k], fit.Attr("min").FloatAt(0), dist.StandardQuantile(1-alpha/2))
		traces.Add(names[k], model.ProfileFrame(points, k, "z", names))
	}
	return object("profile.mle", value.Named("profile", traces.List()).With("summary", c.Do("summary", fit)))
}

// confint interpolates the profiles (Bates and Watts 1988, section 6.1).
func confint(c *rt.Call, profiles value.Value) value.Value {
	return model.IntervalsOfTraces(c, profiles.Attr("profile"), profiles.Attr("summary").Attr("coef").DimNames(0), math.Inf(1))
}

func plotProfiles(c *rt.Call, profiles value.Value) value.Value {
	traces := profiles.Attr("profile").Items()
	cutoffs := value.Floats(value.Map(c.Floats("conf"), func(level float64) float64 { return dist.StandardQuantile((1 + level) / 2) })).Share()
	for j, trace := range traces.Values {
		name := value.Str(traces.Name(j))
		curve := c.Do("spline", c.Do("[", trace.Field("par.vals"), value.True, name), trace.Field("z"), value.Int(200)).Share()
		roots, heights := curve.Field("y"), c.Do("c", c.Do("-", cutoffs), cutoffs)
		if c.Bool("absVal") {
			roots, heights = c.Do("abs", roots), cutoffs
		}
		c.DoWith("plot", value.Of(curve.Field("x"), roots).With("type", value.Str("l")).With("xlab", name).With("ylab", value.Str("z")))
		c.DoWith("abline", value.Named("h", heights).With("lty", value.Int(2)).With("col", value.Int(6)))
	}
	return c.Invisible(value.Null)
}

// profile steps free parameter k to either side of its estimate until the root deviance reaches a
// limit, refitting the others.
func (l *likelihood) profile(c *rt.Call, k int, se, least, limit float64) []model.ProfilePoint {
	const stepsToLimit, mostSteps = 5, 100
	i, held := l.free[k], *l
	held.values, held.free = slices.Clone(l.values), slices.Delete(slices.Clone(l.free), k, k+1)
	points := []model.ProfilePoint{{Coef: pick(l.values, l.free)}}
	record := func(steps float64) float64 {
		if held.values[i] = l.values[i] + steps*limit/stepsToLimit*se; held.values[i] < l.lower[i] || held.values[i] > l.upper[i] {
			return math.NaN()
		}
		var best value.Value
		c.Try(func() { best = held.minimise(c, false) })
		rise := 2 * (model.Number(best.Field("value")) - least)
		if !value.IsFinite(rise) {
			return rise
		}
		root := model.SignedRoot(math.Copysign(1, steps), rise)
		points = append(points, model.ProfilePoint{Root: root, Coef: slices.Insert(slices.Clone(best.Field("par").Floats()), k, held.values[i])})
		return math.Abs(root)
	}
	for _, side := range []float64{-1, 1} {
		step, root := 1.0, 0.0
		for ; step < mostSteps && root < limit; step++ {
			root = record(side * step)
		}
		if value.IsFinite(root) {
			for half, sparse := 1.5, len(points) < stepsToLimit; sparse && half < step-1; half++ { // a steep side gets more points
				record(side * half)
			}
			continue
		}
		for _, part := range []float64{0.2, 0.4, 0.6, 0.8, 0.9} { // the last step left the parameter's range
			if !(record(side*(step-2+part)) <= limit) {
				break
			}
		}
	}
	return points
}
