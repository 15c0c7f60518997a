package lattice

import (
	"strings"

	"mlr/builtins/graphics/canvas"
	"mlr/builtins/internal/ticks"
	rt "mlr/runtime"
	"mlr/runtime/value"
)

var additions = []rt.Builtin{
	{
		Name: "panel.abline", Aliases: "panel.points panel.lines panel.text panel.segments panel.arrows panel.rect panel.polygon lpoints llines ltext lsegments",
		Formals: "...", Flags: rt.Invisible, Help: "Adds to a panel as the base function of that name adds to a plot.",
		Example: "xyplot(dist ~ speed, cars, panel = function(...) panel.abline(h = 50))",
		Fn: func(c *rt.Call) value.Value {
			name := c.Name()[1:]
			if own, ok := strings.CutPrefix(c.Name(), "panel."); ok {
				name = own
			}
			return c.DoWith("graphics::"+name, c.Dots().Without("groups", "subscripts", "horizontal"))
		},
	},
	{
		Name: "panel.grid", Formals: `h = 3, v = 3, col = "grey90", ...`, Flags: rt.Invisible, Help: "Rules a panel at the ticks of its axes.",
		Example: "xyplot(dist ~ speed, cars, panel = function(...) panel.grid())",
		Fn: func(c *rt.Call) value.Value {
			lines := func(name string) value.Value { return map[bool]value.Value{true: value.NA}[c.Float(name) == 0] }
			return c.Do("graphics::grid", lines("v"), lines("h"), c.Arg("col"), value.Int(1))
		},
	},
	{
		Name: "panel.rug", Formals: "x = NULL, y = NULL, ...", Flags: rt.Invisible, Help: "Marks each value along the edges of a panel.",
		Example: "xyplot(dist ~ speed, cars, panel = panel.rug)",
		Fn: func(c *rt.Call) value.Value {
			for axis, name := range []string{"x", "y"} {
				if !c.Arg(name).IsNull() {
					c.DoWith("rug", value.Of(c.Arg(name)).With("side", value.Int(axis+1)))
				}
			}
			return value.Null
		},
	},
	{
		Name: "panel.curve", Formals: "expr, from, to, n = 101, ...", Flags: rt.Lazy | rt.Invisible, Help: "Draws an expression in x across a panel.",
		Example: "xyplot(dist ~ speed, cars, panel = function(...) panel.curve(x^2 / 6))",
		Fn: func(c *rt.Call) value.Value {
			args := value.Of(c.Expr("expr"), c.Opt("from"), c.Opt("to"), c.Arg("n"), value.True).Join(c.Dots())
			return c.Eval(value.NewCall(c.Provided("curve"), args), c.ArgEnv("expr"))
		},
	},
	{
		Name: "panel.mathdensity", Formals: `dmath = dnorm, args = list(mean = 0, sd = 1), n = 50, col = "black", ...`, Flags: rt.Invisible,
		Help: "Draws a density function across a panel.", Example: `histogram(~ speed, cars, panel = function(...) panel.mathdensity(dnorm, list(15, 5)))`,
		Fn: canvas.Draws(func(p canvas.Pen) {
			c, scale := p.C, p.Canvas().X
			x := value.Floats(ticks.Even(scale.From, scale.To, min(max(c.Count("n"), 1), 1e4))).Share()
			c.DoWith("lines", value.Of(x, c.InvokeWith(c.Function("dmath"), value.Of(x).Join(c.Arg("args").Items()))).With("col", c.Arg("col")))
		}),
	},
}
