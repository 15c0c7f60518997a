package model

import (
	"cmp"
	"math"
	"slices"

	"mlr/builtins/internal/fit"
	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/linalg"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// ProfilePoint is the best fit with one parameter held fixed.
type ProfilePoint struct {
	Root float64 // the signed root of the rise in scaled deviance
	Coef []float64
}

// Tracer returns the points of parameter j's profile, or nil if it has none.
type Tracer func(j int) []ProfilePoint

// SignedRoot returns the root of a rise in scaled deviance, which must not be a real fall.
func SignedRoot(sign, rise float64) float64 {
	if !(rise > -1e-3) {
		panic(value.Errorf("profiling has found a better solution, so original fit had not converged"))
	}
	return sign * math.Sqrt(max(rise, 0))
}

func sorted(points []ProfilePoint, j int) (roots, values []float64) {
	slices.SortStableFunc(points, func(a, b ProfilePoint) int { return cmp.Compare(a.Coef[j], b.Coef[j]) })
	return value.Map(points, func(p ProfilePoint) float64 { return p.Root }), value.Map(points, func(p ProfilePoint) float64 { return p.Coef[j] })
}

// ProfileIntervals returns, for the builtin's parm and level, where a spline through each profile
// crosses the quantiles of t on df degrees of freedom.
func ProfileIntervals(c *rt.Call, names []string, df float64, trace Tracer) value.Value {
	chosen := Chosen(c, names)
	tails, labels := Limits(c.Float("level"))
	cutoffs := value.Nums(TQuantile(tails[0], df), TQuantile(tails[1], df)).Share()
	out := linalg.Matrix{Rows: 2, Cols: len(chosen), Data: fit.Repeat(value.NAFloat, 2*len(chosen))}
	for k, j := range vec.MatchNames(chosen, names) {
		if j < 0 {
			panic(vec.OutOfBounds())
		}
		if roots, values := sorted(trace(j), j); len(roots) > 1 {
			curve := c.Do("spline", value.Floats(values), value.Floats(roots))
			copy(out.Col(k), c.Do("approx", curve.Field("y"), curve.Field("x"), cutoffs).Field("y").Floats())
		}
	}
	return vec.Drop(out.T().Value(chosen, labels))
}

// ProfileValue returns R's list of profiles for the builtin's fitted and which.
func ProfileValue(c *rt.Call, names []string, head string, trace Tracer) value.Value {
	which := vec.Positions(len(names))
	if c.Has("which") {
		which = vec.ResolveAxis(c.Arg("which"), len(names), names)
	}
	var out value.Items
	for _, j := range which {
		if points := trace(j); points != nil {
			out.Add(names[j], ProfileFrame(points, j, head, names))
		}
	}
	return out.List().WithAttr("original.fit", c.Arg("fitted"))
}

// ProfileFrame returns the profile of parameter j as a data frame of the roots and a matrix of coefficients.
func ProfileFrame(points []ProfilePoint, j int, head string, names []string) value.Value {
	roots, _ := sorted(points, j)
	var all linalg.Matrix
	for _, point := range points {
		all = all.Beside(linalg.Column(point.Coef))
	}
	return frame.New(value.Named(head, value.Floats(roots)).With("par.vals", all.T().Value(nil, names)))
}

// PlotProfiles draws a panel for each parameter in a result of ProfileValue.
func PlotProfiles(c *rt.Call) value.Value {
	traces := c.Arg("x").Items()
	old := c.DoWith("par", value.Named("mfrow", c.Do("n2mfrow", value.Int(max(1, traces.Len()))))).Share()
	for j, trace := range traces.Values {
		name := value.Str(traces.Name(j))
		c.DoWith("plot", value.Of(c.Do("[", trace.Field("par.vals"), value.True, name), c.Do("[[", trace, value.Int(1))).
			With("type", value.Str("o")).With("xlab", name).With("ylab", value.Str("tau")))
	}
	c.Do("par", old)
	return c.Invisible(value.Null)
}

// IntervalsOfProfile is ProfileIntervals for the builtin's object, a result of ProfileValue.
func IntervalsOfProfile(c *rt.Call, df float64) value.Value {
	traces := c.Arg("object")
	return IntervalsOfTraces(c, traces, c.Do("coef", traces.Attr("original.fit")).Names(), df)
}

// IntervalsOfTraces is ProfileIntervals for a named list of results of ProfileFrame.
func IntervalsOfTraces(c *rt.Call, traces value.Value, names []string, df float64) value.Value {
	return ProfileIntervals(c, names, df, func(j int) []ProfilePoint {
		trace := traces.Field(names[j])
		if trace.IsNull() {
			return nil
		}
		roots, coef := trace.At(0).Floats(), linalg.Of(trace.Field("par.vals"))
		return fit.Fill(min(len(roots), coef.Rows), func(i int) ProfilePoint { return ProfilePoint{roots[i], coef.Row(i)} })
	})
}
