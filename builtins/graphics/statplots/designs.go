package statplots

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"mlr/builtins/graphics/canvas"
	"mlr/builtins/internal/frame"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var designs = []rt.Builtin{
	{
		Name: "interaction.plot", Flags: drawing,
		Formals: `x.factor, trace.factor, response, fun = mean, type = c("l", "p", "b", "o", "c"), legend = TRUE, trace.label, fixed = FALSE, xlab, ylab, ` +
			`ylim, lty, col = 1, pch, xpd = NULL, leg.bg = par("bg"), leg.bty = "n", xtick = FALSE, xaxt = par("xaxt"), axes = TRUE, ...`,
		Help: "Draws the mean response against one factor, with a line for each level of another.", Example: "with(ToothGrowth, interaction.plot(dose, supp, len))",
		Fn: canvas.Draws(interaction),
	},
	{
		Name: "plot.TukeyHSD", Formals: "x, ...", Flags: drawingMethod, Help: "Draws the interval for each difference of means.",
		Fn: canvas.Draws(func(p canvas.Pen) {
			x := p.Arg("x")
			for i, table := range x.Elems() {
				columns, rows := canvas.Columns(table).Values, canvas.Index(frame.Height(table))
				slices.Reverse(rows)
				title := p.C.Style().Float(100*x.Attr("conf.level").FloatAt(0)) + "% family-wise confidence level"
				p.Spanning("x", columns[1].Floats(), columns[2].Floats()).WithNum("ylim", 0.5, rows[0]+0.5).OrStr("main", title).WithStr("yaxt", "n").OrNum("pch", 3).
					Plot(canvas.XY{X: columns[0].Floats(), Y: rows, XLabel: "Differences in mean levels of " + x.Names()[i]})
				p.NamedAxis(2, rows, value.StringsOrNull(table.DimNames(0)))
				p.Plain().WithNum("lty", 2).WithNum("lwd", 0.5).Rules(1, 0)
				p.WithNum("angle", 90).WithNum("code", 3).WithNum("length", 0.05).Arrows(columns[1].Floats(), rows, columns[2].Floats(), rows)
			}
		}),
	},
	{
		Name: "termplot", Flags: drawing &^ rt.Invisible, Unsupported: "envir transform.x",
		Formals: `model, data = NULL, envir, partial.resid = FALSE, rug = FALSE, terms = NULL, se = FALSE, xlabs = NULL, ylabs = NULL, main = NULL, col.term = 2, ` +
			`lwd.term = 1.5, col.se = "orange", lty.se = 2, lwd.se = 1, col.res = "gray", cex = 1, pch = par("pch"), col.smth, lty.smth, span.smth, ask = FALSE, ` +
			`use.factor.levels = TRUE, smooth = NULL, ylim = "common", plot = TRUE, transform.x = FALSE, ...`,
		Help: "Draws the contribution of each term of a model against its variable.", Example: "termplot(lm(mpg ~ wt + factor(cyl), mtcars), se = TRUE)",
		Fn: termplot,
	},
}

func interaction(p canvas.Pen) {
	c, fun := p.C, "mean"
	if c.Has("fun") {
		fun = c.Label("fun")
	}
	cells := c.Do("tapply", c.Arg("response"), value.ListOf(c.Arg("x.factor"), c.Arg("trace.factor")), c.Function("fun")).Share()
	n, k, traces := cells.Dim()[0], cells.Dim()[1], value.Map(canvas.Columns(cells).Values, value.Value.Floats)
	at, types, right := canvas.Index(n), canvas.Index(k), float64(n)
	slices.Reverse(types)
	if c.Bool("legend") {
		right += 0.25 * float64(n)
	}
	p = p.OrNum("lty", types...).OrStr("pch", strings.Split("1234567890abcdefghijklmnopqrstuvwxyz", "")...).WithStr("type", c.Choice("type")).OrNum("col", 1)
	p.OrNum("xlim", 1-0.02*float64(n), right).Spanning("y", traces...).WithStr("xaxt", "n").WithStr("type", "n").
		Plot(canvas.XY{XLabel: c.Label("x.factor"), YLabel: fun + " of " + c.Label("response")})
	if p.Bool("axes", true) {
		p.With("tick", c.Arg("xtick")).NamedAxis(1, at, value.StringsOrNull(cells.DimNames(0)))
	}
	for j, trace := range traces {
		p.Nth(j, "lty", "col", "pch", "lwd").Trace(at, trace)
	}
	if !c.Bool("legend") {
		return
	}
	order := vec.Positions(k)
	if !c.Bool("fixed") {
		slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(traces[j][n-1], traces[i][n-1]) })
	}
	key := p.Plain().WithStr("x", "topright").With("legend", value.Strs(cells.DimNames(1)...).Take(order)).With("bty", c.Arg("leg.bty")).
		With("title", p.OrStr("trace.label", c.Label("trace.factor")).Arg("trace.label")).With("bg", p.Arg("leg.bg")).WithNum("inset", 0.01)
	for name := range strings.FieldsSeq(map[string]string{"l": "col lty", "c": "col lty", "p": "col pch", "b": "col lty pch", "o": "col lty pch"}[c.Choice("type")]) {
		key = key.With(name, vec.Recycle(p.Arg(name), k).Take(order))
	}
	key.Legend()
}

func termplot(c *rt.Call) value.Value {
	p, model := canvas.NewPen(c), c.Arg("model").WithField("na.action", value.Null).Share()
	fit := c.DoWith("predict", value.Of(model).With("type", value.Str("terms")).With("se.fit", value.True).With("terms", c.Arg("terms")))
	effects, errors, variables := canvas.Columns(fit.Field("fit")), canvas.Columns(fit.Field("se.fit")), c.Do("model.frame", model)
	if p.Arg("ylim").Kind() == value.Character {
		p = p.Without("ylim")
	}
	residuals, drawn := model.Field("residuals").Floats(), 0
	var tables value.Items
	for j, name := range effects.Names {
		x := variables.Field(name)
		if x.IsMatrix() { // a basis, such as poly(x, 2), is drawn against x
			x = c.Do("[[", c.Do("expand.model.frame", model, value.Str(carrier(c, name))), value.Str(carrier(c, name)))
		}
		if x.IsNull() {
			c.Warn("'model' appears to involve interactions: see the help page")
			continue
		}
		if !c.Bool("plot") {
			tables.Add(carrier(c, name), termTable(c, x.Share(), effects.Values[j], errors.Values[j]))
			continue
		}
		term := p.Nth(j, "xlabs", "ylabs", "main")
		term = term.OrStr("xlabs", name).OrStr("ylabs", "Partial for "+name)
		drawTerm(term.Using("xlab", "xlabs").Using("ylab", "ylabs"), x, effects.Values[j].Floats(), errors.Values[j].Floats(), residuals)
		drawn++
	}
	if !c.Bool("plot") {
		return tables.List().WithAttr("constant", fit.Field("fit").Attr("constant"))
	}
	return c.Invisible(value.Int(drawn))
}

// carrier returns the first variable in a term.
func carrier(c *rt.Call, term string) string {
	return rt.NameOf(c.Do("[", c.Do("all.vars", c.Do("str2lang", value.Str(term))), value.Int(1)))
}

// termTable returns a term's contribution at each distinct value of its variable.
func termTable(c *rt.Call, x, effect, se value.Value) value.Value {
	distinct := c.Do("sort", c.Do("unique", x)).Share()
	rows := c.Do("match", distinct, x).Share()
	columns := value.Named("x", distinct).With("y", c.Do("[", effect.Bare(), rows))
	if c.Bool("se") {
		columns.Add("se", c.Do("[", se.Bare(), rows))
	}
	return frame.New(columns)
}

func drawTerm(p canvas.Pen, variable value.Value, effect, se, residuals []float64) {
	c, isFactor := p.C, !variable.IsNumber() || variable.IsFactor()
	if isFactor {
		variable = frame.AsFactor(c, variable).Share()
		p = p.WithStr("xaxt", "n").WithNum("xlim", 0.5, float64(len(frame.Levels(variable)))+0.5)
	}
	x, order := variable.Floats(), vec.Positions(len(effect))
	slices.SortFunc(order, func(i, j int) int { return cmp.Compare(x[i], x[j]) })
	plus := func(other []float64, times float64, isWanted bool) []float64 {
		return vec.Zip(make([]float64, len(effect)), effect, other, func(a, b float64) float64 {
			if !isWanted {
				return math.NaN()
			}
			return a + times*b
		})
	}
	lower, upper, partial := plus(se, -2, c.Bool("se")), plus(se, 2, c.Bool("se")), plus(residuals, 1, c.Bool("partial.resid"))
	p.Spanning("y", effect, lower, upper, partial).With("col", c.Arg("col.res")).Plot(canvas.XY{X: x, Y: partial})
	if p.Has("smooth") && c.Bool("partial.resid") && !isFactor {
		c.InvokeWith(c.Function("smooth"), value.Of(value.Nums(x...), value.Nums(partial...)).With("col", c.Arg("col.res")))
	}
	curve := func(p canvas.Pen, y []float64) {
		pick := func(from []float64, shift float64) []float64 {
			return value.Map(order, func(i int) float64 { return from[i] + shift })
		}
		if isFactor {
			p.Segments(pick(x, -0.4), pick(y, 0), pick(x, 0.4), pick(y, 0))
		} else {
			p.Lines(pick(x, 0), pick(y, 0))
		}
	}
	curve(p.With("col", c.Arg("col.term")).With("lwd", c.Arg("lwd.term")), effect)
	for _, bound := range [][]float64{lower, upper} {
		curve(p.With("col", c.Arg("col.se")).With("lty", c.Arg("lty.se")).With("lwd", c.Arg("lwd.se")), bound)
	}
	if levels := variable.Attr("levels"); isFactor {
		p.Without("xaxt").NamedAxis(1, canvas.Index(levels.Len()), levels)
	} else if c.Bool("rug") {
		c.Do("rug", variable)
	}
}
