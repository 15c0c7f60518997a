package charts

import (
	"math"
	"slices"
	"strconv"

	"mlr/builtins/graphics/canvas"
	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/plotmath"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var matrices = []rt.Builtin{
	{
		Name: "pairs", Flags: rt.Generic | drawing, Unsupported: "horInd verInd",
		Formals: "x, labels, panel = points, ..., horInd, verInd, lower.panel = panel, upper.panel = panel, diag.panel = NULL, text.panel, " +
			`label.pos = 0.5, line.main = 3, cex.labels = NULL, font.labels = 1, row1attop = TRUE, gap = 1, log = ""`,
		Help: "Draws a scatter plot of each pair of variables.", Example: "pairs(trees)",
		Fn: func(c *rt.Call) value.Value {
			pairs(canvas.OpenPen(c, c.Dot), canvas.Columns(c.Arg("x")))
			return value.Null
		},
	},
	{
		Name: "pairs.formula", Formals: "formula, data = NULL, ..., subset, na.action", Flags: drawingMethod,
		Help: "Draws a scatter plot of each pair of variables in a formula.",
		Fn: func(c *rt.Call) value.Value {
			model, p := canvas.ReadFormula(c, "formula")
			pairs(p, model.Items)
			return value.Null
		},
	},
	{
		Name: "coplot", Flags: drawing, Unsupported: "given.values subscripts",
		Formals: `formula, data, given.values, panel = points, rows, columns, show.given = TRUE, col = par("fg"), pch = par("pch"), bar.bg, ` +
			"xlab, ylab, subscripts = FALSE, axlabels, number = 6, overlap = 0.5, xlim, ylim, ...",
		Help: "Draws y against x for each level or range of one or two other variables.", Example: "coplot(mpg ~ wt | factor(cyl), data = mtcars)",
		Fn: canvas.Draws(coplot),
	},
	{
		Name: "co.intervals", Formals: "x, number = 6, overlap = 0.5",
		Help: "Returns overlapping ranges that hold equally many values.", Example: "co.intervals(precip, 3)",
		Fn: func(c *rt.Call) value.Value {
			lows, highs := overlappingRanges(c.Floats("x"), c.Count("number"), c.Float("overlap"))
			return value.Floats(slices.Concat(lows, highs)).WithDim(len(lows), 2)
		},
	},
}

// panelArguments are those of a page of panels, which a panel function is not given.
var panelArguments = [...]string{"main", "oma", "font.main", "cex.main", "panel", "lower.panel", "upper.panel", "diag.panel", "labels", "gap", "cex.labels", "row1attop", "text.panel"}

// drawPanel calls the user's panel function of this name, or else draws points.
func drawPanel(p canvas.Pen, name string, x, y []float64, more value.Items) {
	fn := p.Or(name, p.Arg("panel")).Arg(name)
	if fn.IsNull() {
		p.WithAll(more).Trace(x, y)
		return
	}
	args := value.Of(value.Nums(x...), value.Nums(y...)).Join(more).Join(p.Dots().Without(panelArguments[:]...))
	p.C.InvokeWith(p.C.Do("match.fun", fn), args)
}

// isSwitchedOff reports whether an argument was given as NULL.
func isSwitchedOff(p canvas.Pen, name string) bool {
	_, inDots := p.Dots().Get(name)
	return !p.Has(name) && (inDots || p.C.HasFormal(name) && p.C.Has(name))
}

// edgeAxes draws the axes of a panel that is on the edge of a grid, on alternate sides.
func edgeAxes(p canvas.Pen, row, column, rows, columns int, alternates bool) {
	for side, isDue := range []bool{
		row == rows-1 && (column%2 == 0 || !alternates), column == 0 && (row%2 == 1 || !alternates),
		row == 0 && column%2 == 1 && alternates, column == columns-1 && row%2 == 0 && alternates,
	} {
		if isDue {
			p.Frame().Axis(side + 1)
		}
	}
}

func pairs(p canvas.Pen, columns value.Items) {
	k, cv := columns.Len(), p.Canvas()
	if k < 2 {
		panic(value.Errorf("only one column in the argument to 'pairs'"))
	}
	data, names := value.Map(columns.Values, func(v value.Value) []float64 { return codes(p.C, v) }), slices.Clone(columns.Names)
	for i := len(names); i < k; i++ {
		names = append(names, "var "+strconv.Itoa(i+1))
	}
	labels := canvas.Cycle[value.Value](plotmath.Elements(p.C, p.OrStr("labels", names...).Arg("labels")))
	half, outer := p.Float("gap", 1)/2, [4]float64{4, 4, 4 + 2*float64(min(p.Arg("main").Len(), 1)), 4}
	copy(outer[:], p.Floats("oma"))
	cv.WholePage(canvas.Grid(k, k, true), [4]float64{half, half, half, half}, outer, func() {
		for cell := range k * k {
			i, j, panel := cell/k, cell%k, "lower.panel"
			if !p.Bool("row1attop", true) {
				i = k - 1 - i
			}
			if i < j {
				panel = "upper.panel"
			}
			if p.Spanning("x", data[j]).Spanning("y", data[i]).Open(); i != j && isSwitchedOff(p, panel) {
				continue
			}
			p.Frame().Box()
			edgeAxes(p, cell/k, j, k, k, true)
			if i != j {
				drawPanel(p, panel, data[j], data[i], value.Items{})
				continue
			}
			if p.Has("diag.panel") {
				p.C.Invoke(p.Arg("diag.panel"), value.Nums(data[i]...))
			}
			if p.Has("text.panel") {
				cv.Set(p.C, "usr", value.Nums(0, 1, 0, 1))
				p.C.Invoke(p.Arg("text.panel"), value.Float(0.5), value.Float(p.Float("label.pos", 0.5)), labels.At(i),
					value.Float(p.Float("cex.labels", 1)), value.Float(p.Float("font.labels", 1)))
			} else if !isSwitchedOff(p, "text.panel") {
				nameDiagonal(p, labels, i)
			}
		}
		p.Frame().Without("xlab", "ylab").With("outer", value.True).WithNum("line", p.Float("line.main", 3)).
			WithNum("cex.main", p.Number("cex.main")/cv.Number("cex")).Titles()
	})
}

func nameDiagonal(p canvas.Pen, labels canvas.Cycle[value.Value], i int) {
	cv, widest, height := p.Canvas(), 0.0, 0.5
	for _, label := range labels {
		widest = max(widest, plotmath.Set(label, p.Plain().Fonts()(0), 0).Width)
	}
	if p.Has("diag.panel") {
		height += 1.0 / 3
	}
	cex := p.Float("cex.labels", max(0.6, min(2, 0.9*cv.Plot.Width()/widest)))
	p.Plain().WithNum("cex", cex).With("font", p.Arg("font.labels")).
		Text([]float64{cv.X.At(0.5)}, []float64{cv.Y.At(p.Float("label.pos", height))}, value.ListOf(labels.At(i)))
}

// overlappingRanges is the equal-count algorithm of Cleveland (1993).
func overlappingRanges(x []float64, number int, overlap float64) (lows, highs []float64) {
	x = slices.Sorted(slices.Values(finite(x)))
	size, gap := float64(len(x))/(float64(number)*(1-overlap)+overlap), math.Inf(1)
	for i := 1; i < len(x); i++ {
		if x[i] > x[i-1] {
			gap = min(gap, x[i]-x[i-1])
		}
	}
	at := func(rank float64) float64 { return x[min(max(int(math.RoundToEven(rank)), 1), len(x))-1] }
	for i := range min(number, len(x)) {
		skipped := float64(i) * (1 - overlap) * size
		if low, high := at(1+skipped)-gap/2, at(size+skipped)+gap/2; i == 0 || low > lows[len(lows)-1] || high > highs[len(highs)-1] {
			lows, highs = append(lows, low), append(highs, high)
		}
	}
	return lows, highs
}

// condition is a level or range of a conditioning variable.
type condition struct {
	name  string
	holds func(row int) bool
}

func conditions(p canvas.Pen, expr value.Value, env *rt.Env) (all []condition) {
	v, name := p.C.Eval(expr, env), rt.Label(expr)
	x := codes(p.C, v.Share())
	if isCategorical(v) || v.Kind() == value.Logical {
		factor := frame.AsFactor(p.C, v)
		for i, level := range frame.Levels(factor) {
			all = append(all, condition{name + " = " + level, func(row int) bool { return row < len(x) && factor.IntAt(row) == int32(i+1) }})
		}
		return all
	}
	lows, highs := overlappingRanges(x, int(p.Float("number", 6)), p.Float("overlap", 0.5))
	for i, low := range lows {
		style := p.C.Style().WithDigits(3)
		all = append(all, condition{name + ": " + style.Float(low) + " to " + style.Float(highs[i]), func(row int) bool { return row < len(x) && x[row] >= low && x[row] <= highs[i] }})
	}
	return all
}

// crossed returns a condition for each panel, and the shape of their grid.
func crossed(p canvas.Pen, given value.Value, env *rt.Env) (panels []condition, rows, columns int) {
	if given.Callee() != "*" && given.Callee() != "+" {
		panels = conditions(p, given, env)
		n := float64(max(len(panels), 1))
		rows = int(max(1, p.Float("rows", math.Ceil(n/max(1, p.Float("columns", math.Ceil(math.Sqrt(n))))))))
		return panels, rows, int(math.Ceil(n / float64(rows)))
	}
	across, down := conditions(p, given.Call().Args[0], env), conditions(p, given.Call().Args[1], env)
	for _, b := range down {
		for _, a := range across {
			panels = append(panels, condition{a.name + ", " + b.name, func(row int) bool { return a.holds(row) && b.holds(row) }})
		}
	}
	return panels, max(len(down), 1), max(len(across), 1)
}

func coplot(p canvas.Pen) {
	c, formula := p.C, p.C.Arg("formula")
	if !formula.Inherits("formula") || formula.Len() != 3 || formula.Call().Args[1].Callee() != "|" {
		panic(value.Errorf("invalid conditioning formula").WithHint("write it as y ~ x | a, or y ~ x | a * b"))
	}
	env, response, right := canvas.FormulaEnv(c, formula, c.Opt("data")), formula.Call().Args[0], formula.Call().Args[1].Call().Args
	data := canvas.Pair(c, c.Eval(right[0], env), c.Eval(response, env), rt.Label(right[0]), rt.Label(response))
	panels, rows, columns := crossed(p, right[1], env)
	p.Canvas().WholePage(canvas.Grid(rows, columns, true), [4]float64{0.5, 0.5, 1.8, 0.5}, [4]float64{4.5, 4.5, 2, 1}, func() {
		for i, panel := range panels {
			kept := slices.DeleteFunc(vec.Positions(len(data.X)), func(row int) bool { return !panel.holds(row) })
			p.Spanning("x", data.X).Spanning("y", data.Y).Open()
			c.Do("grid")
			p.Plain().Box()
			edgeAxes(p, int(value.BoolToInt(i+columns >= len(panels))), i%columns, 2, columns, false)
			p.Plain().WithStr("main", panel.name).WithNum("font.main", 1).WithNum("cex.main", 1).Titles()
			styles := value.Named("col", vec.Recycle(p.Par("col"), len(data.X)).Take(kept)).With("pch", vec.Recycle(p.Par("pch"), len(data.X)).Take(kept))
			pick := func(x []float64) []float64 { return value.Map(kept, func(row int) float64 { return x[row] }) }
			if len(kept) > 0 {
				drawPanel(p, "panel", pick(data.X), pick(data.Y), styles)
			}
		}
		p.Frame().OrStr("xlab", data.XLabel).OrStr("ylab", data.YLabel).Nth(0, "xlab", "ylab").With("outer", value.True).WithNum("line", 2.5).Without("main").Titles()
	})
}
