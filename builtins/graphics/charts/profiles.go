package charts

import (
	"math"

	"mlr/builtins/graphics/canvas"
	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/ticks"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var profiles = []rt.Builtin{
	{
		Name: "stars", Flags: drawing, Unsupported: "locations key.labels",
		Formals: "x, full = TRUE, scale = TRUE, radius = TRUE, labels = dimnames(x)[[1L]], locations = NULL, nrow = NULL, ncol = NULL, len = 1, key.loc = NULL, " +
			"key.labels, key.xpd = TRUE, xlim = NULL, ylim = NULL, flip.labels = NULL, draw.segments = FALSE, col.segments, col.stars = NA, col.lines = NA, ...",
		Help: "Draws each row as a star with a ray for each column.", Example: "stars(mtcars[1:4, 1:6])",
		Fn: stars,
	},
	{
		Name: "plot.design", Formals: "x, y = NULL, fun = mean, data = NULL, ...", Flags: drawing, Unsupported: "y",
		Help: "Draws the mean response at each level of each factor.", Example: "plot.design(breaks ~ wool + tension, data = warpbreaks)",
		Fn: canvas.Draws(plotDesign),
	},
}

func stars(c *rt.Call) value.Value {
	p, x := canvas.NewPen(c), c.Arg("x")
	if !x.IsMatrix() && !frame.Is(x) || x.Len() == 0 || frame.Height(x) == 0 {
		panic(value.Errorf("'x' must be a matrix or a data frame"))
	}
	columns, n := canvas.Columns(x), frame.Height(x)
	rays := value.Map(columns.Values, func(column value.Value) []float64 {
		lengths := codes(c, column)
		if lo, hi := canvas.Range(lengths); c.Bool("scale") {
			return value.Map(lengths, func(x float64) float64 { return (x - lo) / max(hi-lo, math.SmallestNonzeroFloat64) })
		}
		return lengths
	})
	const spacing = 2.3
	across := max(p.Float("ncol", math.Ceil(float64(n)/p.Float("nrow", math.Ceil(math.Sqrt(float64(n)))))), 1)
	xs := value.Map(canvas.Index(n), func(i float64) float64 { return spacing * (math.Mod(i-1, across) + 1) })
	ys := value.Map(canvas.Index(n), func(i float64) float64 { return spacing * (math.Ceil(float64(n)/across) - math.Floor((i-1)/across)) })
	p.Spanning("x", []float64{1, spacing*across + 1.3}).Spanning("y", []float64{0.8, ys[0] + 1}).WithNum("asp", 1).Open()
	for i := range n {
		star(p.Nth(i, "col.stars"), xs[i], ys[i], value.Map(rays, func(ray []float64) float64 { return ray[i] }))
	}
	p = p.Unclipped().OrNum("cex", 0.8)
	if !c.Arg("labels").IsNull() {
		p.Text(xs, value.Map(ys, func(y float64) float64 { return y - 1.15 }), c.Arg("labels"))
	}
	if key := p.Floats("key.loc"); len(key) == 2 {
		tipsX, tipsY := star(p.Without("col.stars"), key[0], key[1], value.Map(rays, func([]float64) float64 { return 1 }))
		p.Text(tipsX, tipsY, value.StringsOrNull(columns.Names))
	}
	p.Frame().Titles()
	return frame.New(value.Named("Var1", value.Floats(xs)).With("Var2", value.Floats(ys)))
}

// star draws rays or sectors round a centre, and returns the tips of the rays.
func star(p canvas.Pen, x, y float64, lengths []float64) (tipsX, tipsY []float64) {
	c := p.C
	step := math.Pi * float64(1+value.BoolToInt(c.Bool("full"))) / float64(len(lengths))
	for k, length := range lengths {
		length *= c.Float("len")
		angles := ticks.Even(float64(k)*step, float64(k+1)*step, 12)
		arcX, arcY := value.Map(angles, func(a float64) float64 { return x + length*math.Cos(a) }), value.Map(angles, func(a float64) float64 { return y + length*math.Sin(a) })
		if tipsX, tipsY = append(tipsX, arcX[0]), append(tipsY, arcY[0]); c.Bool("draw.segments") {
			p.Or("col.segments", vec.Sequence(len(lengths))).Using("col", "col.segments").Nth(k, "col").Polygons(append(arcX, x), append(arcY, y))
		}
	}
	if !c.Bool("draw.segments") {
		if p.Using("col", "col.stars").Polygons(tipsX, tipsY); c.Bool("radius") {
			p.Segments([]float64{x}, []float64{y}, tipsX, tipsY)
		}
	}
	return tipsX, tipsY
}

func plotDesign(p canvas.Pen) {
	c, data := p.C, p.Arg("x")
	if data.Inherits("formula") {
		data = c.Do("model.frame", data, c.Arg("data"))
	}
	var factors, responses value.Items
	for i, column := range data.Elems() {
		if isCategorical(column) {
			factors.Add(data.Items().Name(i), column)
		} else {
			responses.Add(data.Items().Name(i), column)
		}
	}
	if factors.Len() == 0 || responses.Len() == 0 {
		panic(value.Errorf("'x' must have a numeric response and at least one factor"))
	}
	at, summary := canvas.Index(factors.Len()), "mean"
	if c.Has("fun") {
		summary = c.Label("fun")
	}
	for j, y := range responses.Values {
		effects := value.Map(factors.Values, func(factor value.Value) value.Value { return c.Do("tapply", y, factor, c.Function("fun")) })
		p.WithNum("xlim", 0.5, float64(len(at))+0.5).Spanning("y", value.Map(effects, value.Value.Floats)...).WithStr("xaxt", "n").WithStr("type", "n").
			Plot(canvas.XY{XLabel: "Factors", YLabel: summary + " of " + responses.Name(j)})
		p.With("tick", value.False).NamedAxis(1, at, value.StringsOrNull(factors.Names))
		p.Rules(2, canvas.Numbers(c, c.Invoke(c.Function("fun"), y))...)
		for k, effect := range effects {
			lo, hi := canvas.Range(effect.Floats())
			p.Lines([]float64{at[k], at[k]}, []float64{lo, hi})
			p.Segments([]float64{at[k] - 0.03}, effect.Floats(), []float64{at[k] + 0.03}, effect.Floats())
			p.WithNum("pos", 2).Text(at[k:k+1], effect.Floats(), c.Do("names", effect))
		}
	}
}
