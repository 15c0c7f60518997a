package charts

import (
	"math"
	"slices"

	"mlr/builtins/graphics/canvas"
	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/ticks"
	rt "mlr/runtime"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
)

var associations = []rt.Builtin{
	{
		Name: "assocplot", Formals: `x, col = c("black", "red"), space = 0.3, main = NULL, xlab = NULL, ylab = NULL`, Flags: drawing,
		Help: "Draws the Pearson residuals of a two-way table as bars.", Example: "assocplot(table(mtcars$cyl, mtcars$am))",
		Fn: canvas.Draws(associationPlot),
	},
	{
		Name: "fourfoldplot", Flags: drawing, Unsupported: "std mfrow mfcol",
		Formals: `x, color = c("#99CCFF", "#6699CC"), conf.level = 0.95, std = "margins", margin = c(1, 2), space = 0.2, main = NULL, mfrow = NULL, mfcol = NULL`,
		Help:    "Draws the odds ratio of each 2 by 2 table as quarter circles.", Example: "fourfoldplot(table(mtcars$vs, mtcars$am))",
		Fn: canvas.Draws(fourfoldPlot),
	},
	{
		Name: "cdplot", Formals: "x, y, ...", Flags: rt.Generic | drawing,
		Help: "Draws how the shares of a factor's levels change with a number.", Example: "cdplot(factor(am) ~ wt, data = mtcars)",
		Fn: func(c *rt.Call) value.Value {
			return conditionalDensities(canvas.OpenPen(c, c.Dot).OrStr("xlab", c.Label("x")).OrStr("ylab", c.Label("y")), c.Arg("x"), c.Arg("y"))
		},
	},
	{
		Name: "cdplot.formula", Formals: "formula, data = list(), ..., subset", Flags: drawingMethod,
		Help: "Draws the shares of the levels of a response against one variable.",
		Fn: func(c *rt.Call) value.Value {
			model, p := readPair(c)
			return conditionalDensities(p.OrStr("xlab", model.Names[1]).OrStr("ylab", model.Names[0]), model.Values[1], model.Values[0])
		},
	},
}

// readPair reads a formula of the form y ~ x.
func readPair(c *rt.Call) (canvas.Model, canvas.Pen) {
	model, p := canvas.ReadFormula(c, "formula")
	if model.Len() != 2 {
		panic(value.Errorf("'formula' should specify exactly two variables"))
	}
	return model, p
}

// dimensionName returns the title of one dimension of a table, or "".
func dimensionName(x value.Value, k int) string { return x.Attr("dimnames").Items().Name(k) }

// associationPlot follows Cohen (1980): the area of a bar is the observed less the expected count.
func associationPlot(p canvas.Pen) {
	c, x := p.C, p.Arg("x")
	if !x.IsMatrix() || x.Len() == 0 {
		panic(value.Errorf("'x' must be a 2-d contingency table"))
	}
	counts, across, down := c.Floats("x"), c.Do("rowSums", x).Floats(), c.Do("colSums", x).Floats()
	total, widths, heights := rmath.Sum(counts), make([]float64, len(counts)), make([]float64, len(counts))
	for k, count := range counts {
		expected := across[k%len(across)] * down[k/len(across)] / total
		widths[k], heights[k] = math.Sqrt(expected), (count-expected)/math.Sqrt(expected)
	}
	_, widest := canvas.Range(widths)
	lo, hi := canvas.Range(heights, []float64{-0.1, 0.1})
	gap, baselines := 1+c.Float("space"), value.Map(canvas.Index(len(down)), func(j float64) float64 { return -j })
	p.WithNum("xlim", 0.5, float64(len(across))+0.5).WithNum("ylim", lo/(hi-lo)-float64(len(down)), hi/(hi-lo)-1).Open()
	p.Plain().WithNum("lty", 2).Rules(2, baselines...)
	for k, height := range heights {
		middle, half, base := float64(k%len(across)+1), widths[k]/widest/gap/2, baselines[k/len(across)]
		p.With("col", c.Arg("col")).Nth(int(value.BoolToInt(height < 0)), "col").
			Rects([]float64{middle - half}, []float64{base}, []float64{middle + half}, []float64{base + height/(hi-lo)/gap})
	}
	p.With("tick", value.False).NamedAxis(1, canvas.Index(len(across)), value.StringsOrNull(x.DimNames(0)))
	p.With("tick", value.False).NamedAxis(2, baselines, value.StringsOrNull(x.DimNames(1)))
	p.Frame().OrStr("xlab", dimensionName(x, 0)).OrStr("ylab", dimensionName(x, 1)).Titles()
}

func fourfoldPlot(p canvas.Pen) {
	c, x := p.C, p.Arg("x")
	if dim := x.Dim(); len(dim) < 2 || len(dim) > 3 || dim[0] != 2 || dim[1] != 2 || x.Len() == 0 {
		panic(value.Errorf("table for each stratum must be 2 by 2"))
	} else if c.Arg("margin").Len() != 2 {
		panic(c.Unsupported("standardising one margin"))
	}
	shape := c.Do("n2mfrow", value.Int(x.Len()/4)).Ints()
	p.Canvas().WholePage(canvas.Grid(int(shape[0]), int(shape[1]), true), [4]float64{1, 1, 2, 1}, [4]float64{0, 0, 2, 0}, func() {
		for k := range x.Len() / 4 {
			if quarters(p.Plain(), x, c.Floats("x")[4*k:][:4]); len(x.Dim()) == 3 {
				p.Plain().WithStr("main", levelName(x, 2, k)).Titles()
			}
		}
		p.Plain().With("main", p.Arg("main")).With("outer", value.True).Titles()
	})
}

func levelName(x value.Value, dimension, level int) string {
	return dimensionName(x, dimension) + ": " + canvas.Cycle[string](x.DimNames(dimension)).At(level)
}

// quarters is Friendly's (1994) display of a table scaled to equal margins, with Woolf's interval as rings.
func quarters(p canvas.Pen, x value.Value, counts []float64) {
	c, n := p.C, slices.Clone(counts)
	if slices.Min(n) == 0 {
		n = value.Map(n, func(count float64) float64 { return count + 0.5 })
	}
	logOdds := math.Log(n[0] * n[3] / (n[1] * n[2]))
	reach := c.Do("qnorm", value.Float((1+c.Float("conf.level"))/2)).FloatAt(0) * math.Sqrt(1/n[0]+1/n[1]+1/n[2]+1/n[3])
	p.WithNum("xlim", -1.15, 1.15).WithNum("ylim", -1.15, 1.15).WithNum("asp", 1).Open()
	for cell, start := range []float64{1, 2, 0, 3} {
		sign, angles := []float64{1, -1, -1, 1}[cell], ticks.Even(start*math.Pi/2, (start+1)*math.Pi/2, 30)
		arc := func(logOdds float64) (x, y []float64) {
			radius := math.Sqrt(1 / (1 + math.Exp(-sign*logOdds/2)))
			return value.Map(angles, func(a float64) float64 { return radius * math.Cos(a) }), value.Map(angles, func(a float64) float64 { return radius * math.Sin(a) })
		}
		across, up := arc(logOdds)
		p.With("col", c.Arg("color")).Nth(int(value.BoolToInt(sign*logOdds > 0)), "col").Polygons(append(across, 0), append(up, 0))
		p.Lines(arc(logOdds - reach))
		p.Lines(arc(logOdds + reach))
	}
	p.Rects([]float64{-1}, []float64{-1}, []float64{1}, []float64{1})
	p.Text([]float64{-0.85, -0.85, 0.85, 0.85}, []float64{0.9, -0.9, 0.9, -0.9}, value.Nums(counts...))
	p.Text([]float64{0}, []float64{1.1, -1.1}, value.Strs(levelName(x, 0, 0), levelName(x, 0, 1)))
	p.WithNum("srt", 90).Text([]float64{-1.1, 1.1}, []float64{0}, value.Strs(levelName(x, 1, 0), levelName(x, 1, 1)))
}

// conditionalDensities stacks the levels of y from the last upwards, and returns their boundaries as functions.
func conditionalDensities(p canvas.Pen, x, y value.Value) value.Value {
	c := p.C
	if !y.IsFactor() {
		panic(value.Errorf("dependent variable should be a factor"))
	} else if p.Has("ylevels") || p.Has("weights") {
		panic(c.Unsupported("the arguments 'ylevels' and 'weights'"))
	}
	numbers, groups := canvas.Complete(canvas.Pair(c, x, y, "", "").X, y.Floats())
	whole := c.DoWith("density", value.Of(value.Nums(numbers...)).With("bw", p.OrStr("bw", "nrd0").Arg("bw"))).Share()
	grid, levels, boundaries := whole.Field("x").Floats(), frame.Levels(y), value.Items{}
	shades := p.Or("col", c.Do("gray.colors", value.Int(len(levels))))
	p.Spanning("x", numbers).OrNum("ylim", 0, 1).WithStr("xaxs", "i").WithStr("yaxs", "i").Open()
	lo, hi := canvas.Range(numbers)
	middles, below := make([]float64, len(levels)), make([]float64, len(grid))
	for k := range levels {
		var members []float64
		for i, group := range groups {
			if int(group) >= len(levels)-k {
				members = append(members, numbers[i])
			}
		}
		above := make([]float64, len(grid))
		if len(members) > 0 {
			part := c.DoWith("density", value.Of(value.Nums(members...)).With("bw", whole.Field("bw")).With("from", value.Float(grid[0])).With("to", value.Float(grid[len(grid)-1])))
			for i, height := range part.Field("y").Floats() {
				above[i] = height / whole.Field("y").FloatAt(i) * float64(len(members)) / float64(len(numbers))
			}
		}
		edge, _ := slices.BinarySearch(grid, lo+(hi-lo)/100)
		outlineX, outlineY := slices.Concat(grid, grid), slices.Concat(above, below)
		slices.Reverse(outlineX[len(grid):])
		slices.Reverse(outlineY[len(grid):])
		shades.Nth(k, "col").Polygons(outlineX, outlineY)
		if middles[len(levels)-1-k], below = (below[edge]+above[edge])/2, above; k < len(levels)-1 {
			boundaries.Add(levels[len(levels)-1-k], c.DoWith("approxfun", value.Of(whole.Field("x"), value.Nums(above...)).With("rule", value.Int(2))))
		}
	}
	p.With("tick", value.False).NamedAxis(2, middles, value.Strs(levels...))
	p.Frame().Axis(4)
	p.WithStr("yaxt", "n").Decorate(x, value.Null)
	return boundaries.List()
}
