package boot

import (
	"cmp"
	"slices"

	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/linalg"
	"mlr/builtins/internal/moments"
	rt "mlr/runtime"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// influence estimates the empirical influence values by regressing the statistic on the resampled
// frequencies (Davison and Hinkley 1997, section 2.7.4). One observation of each stratum is the baseline.
func influence(c *rt.Call, result value.Value, t []float64) []float64 {
	p := replay(c, result)
	counts, shares, design := p.frequencies(), p.shares(), slices.Repeat([]float64{1}, p.replicates)
	for _, members := range p.strata {
		for _, i := range members[1:] {
			design = append(design, value.Map(counts.Col(i), func(count float64) float64 { return count * shares[i] })...)
		}
	}
	finite := c.Do("is.finite", value.Nums(t...)).Share()
	x := vec.Subset(value.Floats(design).WithDim(p.replicates, len(design)/p.replicates), []value.Value{finite, value.Missing}, false)
	slopes := c.Do("lm.fit", x, vec.Subset(value.Nums(t...), []value.Value{finite}, true)).Field("coefficients").Floats()[1:]
	values := make([]float64, p.n)
	for _, members := range p.strata {
		own := append([]float64{0}, slopes[:len(members)-1]...)
		for k, x := range moments.Shifted(own, rmath.Mean(own)) {
			values[members[k]] = x
		}
		slopes = slopes[len(members)-1:]
	}
	return values
}

// A weighing is a statistic of data, with what it needs to weigh the observations differently.
type weighing struct {
	c               *rt.Call
	data, statistic value.Value
	form            string
	index           int
	plan            // of no replicates: only its strata count
}

// weighingOf reads a result of boot, or else the builtin's arguments.
func weighingOf(c *rt.Call, result value.Value, index int) weighing {
	get := result.Field
	if result.IsNull() {
		get = c.Arg
	}
	strata := result.Field("strata")
	if strata.IsNull() {
		strata = vec.Recycle(value.Float(1), frame.Height(get("data")))
	}
	return weighing{c, get("data"), get("statistic"), cmp.Or(text(c, get("stype")), "w"), index, newPlan(c, nil, "ordinary", strata, 0)}
}

func (w weighing) at(resample value.Value) float64 {
	all := w.c.InvokeWith(w.statistic, value.Of(w.data, resample).Join(w.c.Dots()))
	return w.c.Do("[[", all, value.Int(w.index+1)).FloatAt(0)
}

// infinitesimal differentiates a statistic of weights (Davison and Hinkley 1997, section 2.7).
func (w weighing) infinitesimal() []float64 {
	values, whole, step := make([]float64, w.n), w.at(value.Floats(w.shares())), 0.001/float64(w.n)
	for _, members := range w.strata {
		for _, i := range members {
			weights := w.shares()
			for _, j := range members {
				weights[j] *= 1 - step
			}
			weights[i] += step
			values[i] = (w.at(value.Floats(weights)) - whole) / step
		}
	}
	return values
}

// isUnderdetermined reports whether a bootstrap has too few replicates for the regression.
func (w weighing) isUnderdetermined(result value.Value) bool {
	return linalg.Of(result.Field("t")).Rows < w.n && text(w.c, result.Field("sim")) != "parametric"
}

// jackknife leaves out each observation in turn.
func (w weighing) jackknife() []float64 {
	without := func(from, to int) float64 {
		rows := slices.Delete(slices.Clone(vec.Sequence(w.n).Ints()), from, to)
		if w.form != "w" {
			return w.at(w.describe(w.c, rows, w.form))
		}
		return w.at(vec.Binary(w.c, vec.Div, w.describe(w.c, rows, "f"), value.Int(len(rows))))
	}
	values, whole := make([]float64, w.n), without(0, 0)
	for _, members := range w.strata {
		for _, i := range members {
			values[i] = float64(len(members)-1) * (whole - without(i, i+1))
		}
	}
	return values
}

func empiricalInfluence(c *rt.Call) value.Value {
	result, kind := c.Arg("boot.out"), text(c, c.Arg("type"))
	w, table := weighingOf(c, result, c.Count("index")-1), linalg.Of(result.Field("t"))
	switch {
	case w.form == "w" && (kind == "" || kind == "inf"):
		return value.Floats(w.infinitesimal())
	case kind == "inf":
		panic(value.Errorf(`'stype' must be "w" for type="inf"`))
	case !result.IsNull() && (kind == "" && !w.isUnderdetermined(result) || kind == "reg") && w.index >= 0 && w.index < table.Cols:
		return value.Floats(influence(c, result, table.Col(w.index))).WithNames(c.AsStrings(c.Do("as.integer", frame.DropLevels(frame.AsFactor(c, result.Field("strata"))))))
	case kind != "" && kind != "jack" || len(w.strata) > 1 && w.form == "w":
		panic(c.Unsupported(`type "pos", or the jackknife of weights within strata`))
	}
	return value.Floats(w.jackknife())
}
