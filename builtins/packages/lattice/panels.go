package lattice

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"mlr/builtins/graphics/canvas"
	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/group"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// groupColours are the colours of Okabe and Ito (2008), blue first.
var groupColours = canvas.Cycle[string]{"#0072B2", "#E69F00", "#009E73", "#D55E00", "#56B4E9", "#F0E442", "#CC79A7"}

const paleFill = "#94C6FF"

func panel(name, help, example string, draw func(args value.Value, p canvas.Pen)) rt.Builtin {
	formals := "x, y = NULL, ..."
	if strings.Contains(example, withSample) {
		formals = "x, ..., y = NULL"
	}
	return rt.Builtin{
		Name: name, Formals: formals, Flags: rt.Invisible, Help: help, Example: strings.Replace(example, "PANEL", "panel = function(...) "+name+"(...)", 1),
		Fn: func(c *rt.Call) value.Value {
			draw(value.Named("x", c.Arg("x")).With("y", c.Arg("y")).Join(c.Dots()).List(), canvas.PlainPen(c))
			return value.Null
		},
	}
}

const (
	withPoints = "xyplot(dist ~ speed, cars, PANEL)"
	withSample = "(~ speed, cars, PANEL)"
	withLevels = "(feed ~ weight, chickwts, PANEL)"
)

var panels = []rt.Builtin{
	panel("panel.xyplot", "Draws points, lines, a regression line or a smooth, as type says.", withPoints, byGroup(scatter)),
	panel("panel.lmline", "Draws the least-squares line.", withPoints, withType("r")),
	panel("panel.loess", "Draws a smooth curve.", withPoints, withType("smooth")),
	panel("panel.average", "Joins the means of y at each x.", withPoints, withType("a")),
	panel("panel.superpose", "Calls panel.groups for each group.", "xyplot(len ~ dose, ToothGrowth, groups = supp, PANEL)", byGroup(superpose)),
	panel("panel.stripplot", "Draws points, which jitter.data spreads out.", "stripplot"+withLevels, byGroup(strips)),
	panel("panel.dotplot", "Draws dots on a line for each category.", "dotplot"+withLevels, dots),
	panel("panel.bwplot", "Draws a box and whiskers for each category.", "bwplot"+withLevels, boxes),
	panel("panel.barchart", "Draws bars, side by side for groups.", "barchart"+withLevels, bars),
	panel("panel.histogram", "Draws a histogram.", "histogram"+withSample, histogram),
	panel("panel.densityplot", "Draws a density estimate over the values.", "densityplot"+withSample, byGroup(density)),
	panel("panel.qqmath", "Draws a sample against quantiles.", "qqmath"+withSample, byGroup(func(args value.Value, p canvas.Pen) {
		p.Points(quantilePairs(p.C, args))
	})),
	panel("panel.qqmathline", "Draws the line through the quartiles.", "qqmath"+withSample, byGroup(func(args value.Value, p canvas.Pen) {
		p.C.DoWith("qqline", value.Of(args.Field("x")).With("distribution", distribution(p.C, args)).With("col", p.Arg("col")))
	})),
}

// byGroup draws the rows of each group in turn, with a pen in that group's style.
func byGroup(draw func(args value.Value, p canvas.Pen)) func(value.Value, canvas.Pen) {
	return func(args value.Value, p canvas.Pen) {
		p = p.WithStr("col", groupColours...)
		for _, name := range []string{"col", "pch", "cex", "lty", "lwd"} {
			p = p.With(name, cmp.Or(args.Field(name), p.Arg(name)))
		}
		if args.Field("groups").IsNull() {
			draw(args, p.With("col", cmp.Or(args.Field("col"), value.Str(groupColours[0]))))
			return
		}
		for k, part := range groupsOf(p.C, args) {
			if part.Field("x").Len() > 0 {
				draw(part, p.Nth(k, "col", "pch", "cex", "lty", "lwd"))
			}
		}
	}
}

// groupsOf returns a panel's arguments once for each group, with only that group's rows.
func groupsOf(c *rt.Call, args value.Value) []value.Value {
	if args.Field("groups").IsNull() {
		return []value.Value{args}
	}
	groups := c.Do("[", frame.AsFactor(c, args.Field("groups")), cmp.Or(args.Field("subscripts"), value.True))
	return value.Map(group.Cells(groups).Rows(), func(rows []int) value.Value {
		own := args.Items().Without("x", "y", "groups", "subscripts")
		return value.Named("x", frame.Take(c, args.Field("x"), rows)).With("y", frame.Take(c, args.Field("y"), rows)).Join(own).List()
	})
}

func coordinates(c *rt.Call, args value.Value) (x, y []float64) {
	if x, y = canvas.Numbers(c, args.Field("x")), canvas.Numbers(c, args.Field("y")); len(x) != len(y) {
		panic(value.Errorf("'x' and 'y' lengths differ"))
	}
	return x, y
}

func withType(kind string) func(value.Value, canvas.Pen) {
	return func(args value.Value, p canvas.Pen) {
		byGroup(scatter)(value.Named("type", value.Str(kind)).Join(args.Items().Without("groups")).List(), p)
	}
}

func scatter(args value.Value, p canvas.Pen) {
	c := p.C
	x, y := coordinates(c, args)
	if args.Field("grid") == value.True {
		c.Do("lattice::panel.grid")
	}
	for _, kind := range c.AsStrings(cmp.Or(args.Field("type"), value.Str("p"))) {
		line := p.With("col", cmp.Or(args.Field("col.line"), p.Arg("col")))
		switch x, y := canvas.Complete(x, y); kind {
		case "g":
			c.Do("lattice::panel.grid")
		case "r":
			if lo, hi := canvas.Range(x); lo < hi {
				fit := c.Do("lm.fit", c.Do("cbind", value.Float(1), value.Nums(x...)), value.Nums(y...)).Field("coefficients")
				line.Slope(fit.FloatAt(0), fit.FloatAt(1))
			}
		case "smooth", "spline":
			line.Lowess(x, y, canvas.Cycle[float64](append(slices.Clip(args.Field("span").Floats()), 2.0/3)).At(0), 3)
		case "a":
			line.Lines(slices.Compact(slices.Sorted(slices.Values(x))), c.Do("tapply", value.Nums(y...), value.Nums(x...), c.Provided("mean")).Floats())
		default:
			p.WithStr("type", kind).Trace(coordinates(c, args))
		}
	}
}

func superpose(args value.Value, p canvas.Pen) {
	if own := args.Field("panel.groups"); !own.IsNull() {
		invokeWithKnown(p.C, p.C.Do("match.fun", own), args.Items().Without("panel.groups", "col").With("col", p.Arg("col")))
		return
	}
	scatter(args, p)
}

// across returns the names of the categories and of the values of a panel.
func across(args value.Value) (categories, values string) {
	if args.Field("horizontal") == value.False {
		return "x", "y"
	}
	return "y", "x"
}

func strips(args value.Value, p canvas.Pen) {
	if name, _ := across(args); args.Field("jitter.data") == value.True || args.Field("jitter") == value.True {
		args = args.WithField(name, p.C.Do("jitter", value.Nums(canvas.Numbers(p.C, args.Field(name))...), value.Float(0.5)))
	}
	scatter(args, p)
}

func dots(args value.Value, p canvas.Pen) {
	name, _ := across(args)
	p.C.DoWith("abline", value.Named(map[string]string{"x": "v", "y": "h"}[name], value.Nums(canvas.Numbers(p.C, args.Field(name))...)).With("col", value.Str("grey90")))
	byGroup(scatter)(args, p.WithNum("pch", 16))
}

func boxes(args value.Value, p canvas.Pen) {
	categories, values := across(args)
	p.C.DoWith("boxplot", value.Of(p.C.Do("split", args.Field(values), args.Field(categories))).With("add", value.True).With("axes", value.False).
		With("horizontal", value.Bool(values == "x")).With("col", args.Field("fill")).With("border", value.Str(groupColours[0])).With("boxwex", value.Float(0.5)))
}

func bars(args value.Value, p canvas.Pen) {
	categories, values := across(args)
	parts := groupsOf(p.C, args)
	width, fills := 2.0/3/float64(len(parts)), cmp.Or(args.Field("col"), value.Strs(groupColours...))
	for k, part := range parts {
		from := value.Map(canvas.Numbers(p.C, part.Field(categories)), func(at float64) float64 { return at - 1.0/3 + float64(k)*width })
		to, heights := value.Map(from, func(at float64) float64 { return at + width }), canvas.Numbers(p.C, part.Field(values))
		if pen, zero := p.With("col", fills).Nth(k, "col"), make([]float64, len(from)); values == "x" {
			pen.Rects(zero, from, heights, to)
		} else {
			pen.Rects(from, zero, to, heights)
		}
	}
}

func histogramType(kind value.Value) string {
	return rt.MatchChoice(kind, []string{"percent", "count", "density"})
}

// commonBreaks returns the edges of the bins that all panels of a histogram share.
func commonBreaks(c *rt.Call, x, settings value.Value) value.Value {
	given := settings.Field("breaks")
	if given.Len() > 1 {
		return given
	} else if x.IsFactor() {
		return c.Do("seq", value.Float(0.5), value.Float(float64(len(frame.Levels(x)))+0.5))
	}
	count := cmp.Or(settings.Field("nint"), value.Float(math.Round(math.Log2(float64(x.Len()))+1)))
	if given.IsNumber() {
		count = given
	}
	lo, hi := canvas.Range(canvas.Numbers(c, x))
	room := cmp.Or(0.04*(hi-lo), 0.5)
	return c.DoWith("seq", value.Of(value.Float(lo-room), value.Float(hi+room)).With("length.out", c.Do("+", count, value.Int(1))))
}

func bins(c *rt.Call, args value.Value) (edges, heights []float64) {
	x := value.Nums(canvas.Numbers(c, args.Field("x"))...).Share()
	counted := c.DoWith("hist", value.Of(x, commonBreaks(c, x, args)).With("plot", value.False))
	switch histogramType(args.Field("type")) {
	case "count":
		heights = counted.Field("counts").Floats()
	case "density":
		heights = counted.Field("density").Floats()
	default:
		heights = value.Map(counted.Field("counts").Floats(), func(count float64) float64 { return 100 * count / float64(x.Len()) })
	}
	return counted.Field("breaks").Floats(), heights
}

func histogram(args value.Value, p canvas.Pen) {
	edges, heights := bins(p.C, args)
	p.With("col", cmp.Or(args.Field("col"), value.Str(paleFill))).Rects(edges[:len(heights)], make([]float64, len(heights)), edges[1:], heights)
}

func densityCurve(c *rt.Call, args value.Value) (x, y []float64) {
	if args.Field("x").Len() < 2 {
		return nil, nil
	}
	given := value.Of(value.Nums(canvas.Numbers(c, args.Field("x"))...)).With("na.rm", value.True)
	for _, name := range []string{"bw", "adjust", "kernel", "from", "to"} {
		if !args.Field(name).IsNull() {
			given.Add(name, args.Field(name))
		}
	}
	return coordinates(c, c.DoWith("density", given))
}

func density(args value.Value, p canvas.Pen) {
	p.Lines(densityCurve(p.C, args))
	if x := canvas.Numbers(p.C, args.Field("x")); args.Field("plot.points") != value.False {
		p.Points(x, make([]float64, len(x)))
	}
}

func distribution(c *rt.Call, args value.Value) value.Value {
	return c.Do("match.fun", cmp.Or(args.Field("distribution"), c.Provided("qnorm")))
}

func quantilePairs(c *rt.Call, args value.Value) (x, y []float64) {
	y = canvas.Numbers(c, c.Do("sort", args.Field("x")))
	return vec.Floats(c, vec.Recycle(c.Invoke(distribution(c, args), c.Do("ppoints", value.Int(len(y)))), len(y))), y
}

// extent returns the numbers that each axis of a panel must show.
func extent(c *rt.Call, kind string, args value.Value) (all [2][]float64) {
	for _, part := range groupsOf(c, args) {
		var x, y []float64
		switch kind {
		case "histogram":
			x, y = bins(c, args)
		case "densityplot":
			x, y = densityCurve(c, part)
		case "qqmath":
			x, y = quantilePairs(c, part)
		default:
			x, y = coordinates(c, part)
		}
		all[0], all[1] = append(all[0], x...), append(all[1], y...)
	}
	if _, values := across(args); kind == "barchart" && values == "x" {
		all[0] = append(all[0], 0)
	} else if kind == "barchart" || kind == "histogram" || kind == "densityplot" {
		all[1] = append(all[1], 0)
	}
	return all
}
