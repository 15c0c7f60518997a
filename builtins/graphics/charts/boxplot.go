package charts

import (
	"math"
	"slices"

	"mlr/builtins/graphics/canvas"
	"mlr/builtins/internal/moments"
	"mlr/builtins/internal/order"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var boxplots = []rt.Builtin{
	{
		Name: "boxplot", Aliases: "boxplot.matrix", Flags: rt.Generic | rt.Lazy,
		Formals: `x, ..., range = 1.5, width = NULL, varwidth = FALSE, notch = FALSE, outline = TRUE, names, plot = TRUE, border = par("fg"), ` +
			`col = "lightgray", log = "", pars = NULL, ann = !add, horizontal = FALSE, add = FALSE, at = NULL, use.cols = TRUE`,
		Unsupported: "use.cols",
		Help:        "Draws a box and whiskers for each sample or group.", Example: "boxplot(count ~ spray, data = InsectSprays)",
		Fn: func(c *rt.Call) value.Value {
			groups := groupsOf(c.Arg("x"))
			for i := range c.DotCount() {
				if c.DotExprs().Name(i) == "" && !c.Arg("x").IsList() && !c.Dot(i).IsMissing() {
					groups = groups.With("", c.Dot(i))
				}
			}
			return boxplot(canvas.OpenPen(c, c.Dot), groups)
		},
	},
	{
		Name: "boxplot.formula", Flags: rt.Method | rt.Lazy,
		Formals: `formula, data = NULL, ..., subset, na.action = NULL, xlab, ylab, add = FALSE, ann = !add, horizontal = FALSE, drop = FALSE, sep = ".", lex.order = FALSE`,
		Help:    "Draws boxes of a response for each combination of factors.",
		Fn: func(c *rt.Call) value.Value {
			model, p := canvas.ReadFormula(c, "formula")
			groups, response, factors := splitResponse(p, model)
			across, along := orientation{p.Bool("horizontal", false)}.axes()
			return boxplot(defaultUnlessGiven(defaultUnlessGiven(p, across+"lab", factors), along+"lab", response), groups)
		},
	},
	{
		Name: "bxp", Formals: "z, ...", Flags: drawing,
		Help: "Draws boxes from the summaries that boxplot returns.", Example: "bxp(boxplot(len ~ dose, ToothGrowth, plot = FALSE))",
		Fn: func(c *rt.Call) value.Value { return value.Nums(drawBoxes(canvas.OpenPen(c, c.Dot), c.Arg("z"))...) },
	},
}

var boxStatistics = []rt.Builtin{{
	Name: "boxplot.stats", Formals: "x, coef = 1.5, do.conf = TRUE, do.out = TRUE",
	Help: "Returns the whiskers, hinges, median and outliers of a sample.", Example: "boxplot.stats(precip)",
	Fn: func(c *rt.Call) value.Value {
		box, conf, out := summarise(c, c.Arg("x"), c.Float("coef")), value.Null, value.Nums()
		if c.Bool("do.conf") {
			conf = value.Nums(box.notch()...)
		}
		if c.Bool("do.out") {
			out = vec.Select(c.Arg("x"), box.outliers)
		}
		return value.Named("stats", value.Nums(box.five[:]...).WithNames(hingeNames(c, c.Arg("x")))).With("n", value.Int(box.n)).With("conf", conf).With("out", out).List()
	},
}}

// hingeNames returns the names of the extremes, hinges and median of a named sample.
func hingeNames(c *rt.Call, sample value.Value) []string {
	if sample.Names() == nil {
		return nil
	}
	return c.Do("fivenum", sample).Names()
}

// boxSummary is Tukey's summary of a sample.
type boxSummary struct {
	five     [5]float64
	n        int
	outliers []int // positions in the sample
}

// notch returns the interval for the median of McGill, Tukey and Larsen (1978).
func (b boxSummary) notch() []float64 {
	half := 1.58 * (b.five[3] - b.five[1]) / math.Sqrt(float64(b.n))
	return []float64{b.five[2] - half, b.five[2] + half}
}

func summarise(c *rt.Call, sample value.Value, reach float64) boxSummary {
	if !sample.IsNumber() && !sample.IsNull() {
		panic(value.Errorf("non-numeric argument to binary operator").WithHint("a box plot needs numbers, not %s", sample.Class()[0]))
	} else if reach < 0 {
		panic(value.Errorf("'coef' must not be negative"))
	}
	x := vec.Floats(c, sample)
	sorted := moments.Known(x)
	order.SortFloats(sorted)
	box, n := boxSummary{n: len(sorted)}, float64(len(sorted))
	hinge := math.Floor((n+3)/2) / 2
	for i, depth := range []float64{1, hinge, (n + 1) / 2, n + 1 - hinge, n} {
		if box.five[i] = value.NAFloat; n > 0 {
			box.five[i] = 0.5 * (sorted[int(depth)-1] + sorted[int(math.Ceil(depth))-1])
		}
	}
	if step := reach * (box.five[3] - box.five[1]); reach > 0 && n > 0 {
		box.five[0], box.five[4] = math.Inf(1), math.Inf(-1)
		for i, each := range x {
			if each < box.five[1]-step || each > box.five[3]+step {
				box.outliers = append(box.outliers, i)
			} else if !math.IsNaN(each) {
				box.five[0], box.five[4] = min(box.five[0], each), max(box.five[4], each)
			}
		}
	}
	return box
}

func boxplot(p canvas.Pen, groups value.Items) value.Value {
	c, k := p.C, groups.Len()
	if k == 0 {
		panic(value.Errorf("invalid first argument"))
	}
	var stats, sizes, notches, owners []float64
	outliers := []value.Value{value.Nums()}
	for i, sample := range groups.Values {
		box := summarise(c, sample, p.Float("range", 1.5))
		stats, sizes, notches = append(stats, box.five[:]...), append(sizes, float64(box.n)), append(notches, box.notch()...)
		if len(box.outliers) > 0 {
			outliers, owners = append(outliers, vec.Select(sample, box.outliers)), append(owners, slices.Repeat([]float64{float64(i + 1)}, len(box.outliers))...)
		}
	}
	names := p.Or("names", value.StringsOrNull(groups.Names)).Or("names", vec.As(c, vec.Sequence(k), value.Character)).Arg("names")
	result := value.Named("stats", value.Floats(stats).WithDim(5, k)).With("n", value.Floats(sizes)).With("conf", value.Floats(notches).WithDim(2, k)).
		With("out", vec.Combine(c, value.Of(outliers...), false, true)).With("group", value.Floats(owners)).With("names", names).List()
	if !p.Bool("plot", true) {
		return result
	}
	drawBoxes(p.Or("boxfill", defaultUnlessGiven(p, "col", "lightgray").Arg("col")), result)
	return c.Invisible(result)
}

func boxWidths(p canvas.Pen, sizes []float64) []float64 {
	widths, scale := p.Floats("width"), canvas.Cycle[float64](p.OrNum("boxwex", 0.8).Floats("boxwex"))
	if len(widths) != len(sizes) {
		widths = slices.Repeat([]float64{1}, len(sizes))
		if p.Bool("varwidth", false) {
			widths = value.Map(sizes, math.Sqrt)
		} else if len(sizes) == 1 {
			return []float64{scale.At(0) / 2}
		}
	}
	out, widest := make([]float64, len(widths)), slices.Max(widths)
	for i := range out {
		out[i] = scale.At(i) * widths[i] / widest
	}
	return out
}

func drawBoxes(p canvas.Pen, z value.Value) []float64 {
	p = p.WithAll(p.Arg("pars").Items())
	stats, sizes, notches := z.Field("stats").Floats(), z.Field("n").Floats(), z.Field("conf").Floats()
	outliers, owners, k := z.Field("out").Floats(), z.Field("group").Floats(), len(sizes)
	if k == 0 || len(stats) != 5*k || len(owners) != len(outliers) {
		panic(value.Errorf("invalid first argument"))
	}
	at, o := p.OrNum("at", canvas.Index(k)...).Floats("at"), orientation{p.Bool("horizontal", false)}
	if len(at) != k {
		panic(value.Errorf("'at' must have same length as 'z$n', i.e. %d", k))
	}
	if !p.Bool("outline", true) {
		outliers, owners = nil, nil
	}
	if !p.Bool("notch", false) || len(notches) != 2*k {
		notches = nil
	}
	if !p.Bool("add", false) {
		// Here xlim and ylim follow the boxes round when they are level.
		across, along := o.axes()
		lo, hi := canvas.Range(at)
		p.Without("xlim", "ylim").With(across+"lim", p.OrNum("xlim", lo-0.5, hi+0.5).Arg("xlim")).With(along+"lim", p.Arg("ylim")).
			Spanning(along, stats, outliers, notches).Open()
	}
	for i, width := range boxWidths(p, sizes) {
		box := boxDrawing{p, o, i, at[i], width / 2}
		box.draw(stats[5*i:][:5], notches[min(2*i, len(notches)):])
		var own []float64
		for j, owner := range owners {
			if int(owner) == i+1 {
				own = append(own, outliers[j])
			}
		}
		box.part("out", 1, 1).Points(o.swap(at[i:i+1], own))
	}
	labelBoxes(p, o, at, z.Field("names"))
	return at
}

func labelBoxes(p canvas.Pen, o orientation, at []float64, names value.Value) {
	groupSide, valueSide := o.sides()
	if p.Bool("axes", true) {
		if p.Bool("show.names", len(at) > 1) {
			p.NamedAxis(groupSide, at, names)
		}
		p.Frame().Axis(valueSide)
	}
	if p.Bool("frame.plot", p.Bool("axes", true)) {
		p.Frame().Box()
	}
	if p.Bool("ann", !p.Bool("add", false)) {
		p.Annotate()
	}
}

type boxDrawing struct {
	pen canvas.Pen
	orientation
	index    int
	at, half float64
}

// part returns the pen for one part of the box, which has its own arguments: medcol, whisklty and so on.
func (b boxDrawing) part(name string, lty, weight float64) canvas.Pen {
	p := b.pen.Or("border", b.pen.Par("fg")).OrNum("lty", lty).WithNum("lwd", weight*b.pen.Number("lwd")).Using("col", "border")
	for _, setting := range []string{"col", "lty", "lwd", "pch", "cex", "bg"} {
		p = p.Or(name+setting, p.Arg(setting)).Using(setting, name+setting).Nth(b.index, setting)
	}
	return p
}

func (b boxDrawing) draw(five, notch []float64) {
	across := func(shares ...float64) []float64 {
		return value.Map(shares, func(s float64) float64 { return b.at + s*b.half })
	}
	x, y, waist := across(-1, 1, 1, -1), []float64{five[1], five[1], five[3], five[3]}, 1.0
	if len(notch) > 0 {
		x, waist = across(-1, 1, 1, 0.5, 1, 1, -1, -1, -0.5, -1), 0.5
		y = []float64{five[1], five[1], notch[0], five[2], notch[1], five[3], five[3], notch[1], five[2], notch[0]}
	}
	b.part("box", 1, 1).Using("border", "col").Using("col", "boxfill").Nth(b.index, "col").Polygons(b.swap(x, y))
	b.part("med", 1, 3).WithStr("lend", "butt").Lines(b.swap(across(-waist, waist), five[2:3]))
	staple := b.pen.Float("staplewex", 0.5)
	for _, ends := range [][]float64{five[:2], {five[4], five[3]}} {
		b.part("whisk", 2, 1).Lines(b.swap(across(0), ends))
		b.part("staple", 1, 1).Lines(b.swap(across(-staple, staple), ends[:1]))
	}
}
