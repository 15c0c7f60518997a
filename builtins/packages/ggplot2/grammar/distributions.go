package grammar

import (
	"math"
	"slices"

	"mlr/builtins/graphics/canvas"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// kernelDensity estimates the density of a column from lo to hi, widened by some bandwidths.
func (l *layer) kernelDensity(t *table, name string, lo, hi, cut float64) *table {
	if t.rows < 2 {
		l.c.Warn("Groups with fewer than two data points have been dropped.")
		return nil
	}
	args, total := value.Of(t.whole(name)), rmath.Sum(t.weights())
	for _, option := range []string{"bw", "adjust", "kernel", "n"} {
		if l.has(option) {
			args.Add(option, l.get(option))
		}
	}
	if t.has("weight") {
		args.Add("weights", value.Floats(over(t.weights(), total)))
	}
	if cut == 0 {
		args = args.With("from", value.Float(lo)).With("to", value.Float(hi))
	}
	estimate := l.c.DoWith("density", args)
	y := estimate.Field("y").Floats()
	if len(y) == 0 {
		return nil
	}
	return newTable(l.c, len(y)).set(name, estimate.Field("x")).set("density", estimate.Field("y")).put("scaled", over(y, slices.Max(y))...).
		put("ndensity", over(y, slices.Max(y))...).put("count", over(y, 1/total)...).put("n", float64(t.rows))
}

func density(l *layer, t *table) *table {
	lo, hi := l.scaleFor(t, 0).limits()
	if l.flag("trim", false) {
		lo, hi = canvas.Range(t.nums("x"))
	}
	return l.kernelDensity(t, "x", lo, hi, 0)
}

func ecdf(l *layer, t *table) *table {
	steps := counts(l, t)
	x, heights, sum := slices.Clone(steps.nums("x")), []float64{}, 0.0
	for _, share := range steps.nums("prop") {
		sum += share
		heights = append(heights, sum)
	}
	if l.flag("pad", true) {
		x, heights = slices.Concat([]float64{math.Inf(-1)}, x, []float64{math.Inf(1)}), slices.Concat([]float64{0}, heights, []float64{1})
	}
	return newTable(l.c, len(x)).put("x", x...).put("ecdf", heights...)
}

func setBoxWidth(l *layer, all *table) {
	all.ensure("x", value.Float(0))
	share := map[string]float64{"boxplot": 0.75, "ydensity": 0.9}[l.spec.str("stat", "")]
	l.fallBack("width", value.Float(share*l.spacing(all, 0)))
}

// centred gives a group's summary the middle and the width of the group.
func (l *layer) centred(out, group *table) *table {
	lo, hi := canvas.Range(group.nums("x"))
	if out.put("x", (lo+hi)/2).put("width", l.float("width", 1)); hi > lo {
		out.put("width", 0.9*(hi-lo))
	}
	return out
}

func boxSummary(l *layer, t *table) *table {
	y, q := t.nums("y"), l.c.Do("quantile", t.whole("y"), value.Nums(0.25, 0.5, 0.75)).Floats()
	reach, notch := l.float("coef", 1.5)*(q[2]-q[0]), 1.58*(q[2]-q[0])/math.Sqrt(float64(t.rows))
	isOutlier := func(y float64) bool { return y < q[0]-reach || y > q[2]+reach }
	lo, hi := canvas.Range(slices.DeleteFunc(slices.Clone(y), isOutlier), q)
	outliers := slices.DeleteFunc(slices.Clone(y), func(y float64) bool { return !isOutlier(y) || !l.flag("outliers", true) })
	least, most := canvas.Range(outliers, []float64{lo, hi})
	out := newTable(l.c, 1).put("ymin", lo).put("lower", q[0]).put("middle", q[1]).put("upper", q[2]).put("ymax", hi).
		set("outliers", value.ListOf(value.Floats(outliers))).put("notchupper", q[1]+notch).put("notchlower", q[1]-notch)
	return l.centred(out, t).put("ymin_final", least).put("ymax_final", most).put("relvarwidth", math.Sqrt(float64(t.rows)))
}

func violinDensity(l *layer, t *table) *table {
	lo, hi := canvas.Range(t.nums("y"))
	if out := l.kernelDensity(t, "y", lo, hi, float64(value.BoolToInt(!l.flag("trim", true)))); out != nil {
		if l.has("quantile.linetype") {
			l.fallBack("quantiles", value.Nums(0.25, 0.5, 0.75))
			l.fallBack("draw_quantiles", l.get("quantiles"))
		}
		if l.has("draw_quantiles") {
			out.set("quantiles", value.ListOf(l.c.Do("quantile", t.whole("y"), l.get("draw_quantiles"))))
		}
		return l.centred(out, t)
	}
	return nil
}

func (l *layer) theoretical(probabilities value.Value) value.Value {
	l.fallBack("distribution", l.c.Provided("qnorm"))
	return l.c.InvokeWith(l.function("distribution"), value.Of(probabilities).Join(vec.As(l.c, l.get("dparams"), value.List).Items()))
}

func quantilePairs(l *layer, t *table) *table {
	l.plot.titles = Merge(l.plot.titles, value.Named("x", value.Str("theoretical")).With("y", value.Str("sample")))
	return newTable(l.c, t.rows).put("sample", slices.Sorted(slices.Values(t.nums("sample")))...).
		set("theoretical", l.theoretical(l.c.Do("ppoints", value.Int(t.rows))))
}

func quartileLine(l *layer, t *table) *table {
	l.fallBack("line.p", value.Nums(0.25, 0.75))
	x, y := canvas.Cycle[float64](l.theoretical(l.get("line.p")).Floats()), canvas.Cycle[float64](l.c.Do("quantile", t.whole("sample"), l.get("line.p")).Floats())
	lo, hi := canvas.Range(quantilePairs(l, t).nums("theoretical"))
	on := func(at float64) float64 { return y.At(0) + (at-x.At(0))*(y.At(1)-y.At(0))/(x.At(1)-x.At(0)) }
	return newTable(l.c, 2).put("x", lo, hi).put("y", on(lo), on(hi))
}
