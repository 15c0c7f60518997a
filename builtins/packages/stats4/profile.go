package stats4

import (
	"math"
	"slices"

	"mlr/builtins/internal/dist"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// confint interpolates the signed root of the profile deviance (Bates and Watts 1988, section 6.1).
func confint(c *rt.Call, fit value.Value) value.Value {
	stored := value.Unwrap[likelihood](fit.Attr(".likelihood"))
	if stored == nil {
		panic(value.Errorf("not a fit that mle made"))
	}
	names, tails := fit.Attr("coef").Names(), []float64{(1 - c.Float("level")) / 2, (1 + c.Float("level")) / 2}
	wanted := vec.Positions(len(names))
	if c.Has("parm") {
		wanted = vec.ResolveAxis(c.Arg("parm"), len(names), names)
	}
	c.Print("Profiling...\n")
	errors, limits := standardErrors(c, fit).Floats(), make([]float64, 2*len(wanted))
	for row, k := range wanted {
		at, roots := stored.profile(c, k, errors[k], fit.Attr("min").FloatAt(0))
		curve := c.Do("spline", value.Floats(at), value.Floats(roots))
		found := c.Do("approx", curve.Field("y"), curve.Field("x"), value.Floats(value.Map(tails, dist.StandardQuantile))).Field("y")
		limits[row], limits[row+len(wanted)] = found.FloatAt(0), found.FloatAt(1)
	}
	labels := value.Map(tails, func(p float64) string { return c.Style().Float(math.Round(1000*p)/10) + " %" })
	return vec.Drop(value.Floats(limits).WithDim(len(wanted), 2).WithDimNames(pick(names, wanted), labels))
}

// profile steps free parameter k to either side of its estimate until the root deviance is significant
// at the 1% level, refitting the others.
func (l *likelihood) profile(c *rt.Call, k int, se, least float64) (at, roots []float64) {
	const stepsToLimit, mostSteps = 5, 100
	i, limit := l.free[k], dist.StandardQuantile(0.995)
	held := *l
	held.values, held.free = slices.Clone(l.values), slices.Delete(slices.Clone(l.free), k, k+1)
	at, roots = []float64{l.values[i]}, []float64{0}
	record := func(steps float64) (root float64) {
		held.values[i], root = l.values[i]+steps*limit/stepsToLimit*se, math.NaN()
		c.Try(func() { root = 2 * (held.minimise(c, false).Field("value").FloatAt(0) - least) })
		if root < -0.001 {
			panic(value.Errorf("profiling has found a better solution, so original fit had not converged"))
		}
		if root = math.Sqrt(max(root, 0)); value.IsFinite(root) {
			at, roots = append(at, held.values[i]), append(roots, math.Copysign(root, steps))
		}
		return root
	}
	for _, side := range []float64{-1, 1} {
		step, root := 1.0, 0.0
		for ; step < mostSteps && root < limit; step++ {
			root = record(side * step)
		}
		if value.IsFinite(root) {
			continue
		}
		for _, part := range []float64{0.2, 0.4, 0.6, 0.8, 0.9} { // the last step left the parameter's range
			if !(record(side*(step-2+part)) <= limit) {
				break
			}
		}
	}
	return at, roots
}
