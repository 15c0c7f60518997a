package scales

import (
	"math"
	"strings"

	"mlr/builtins/graphics/canvas"
	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/ticks"
	rt "mlr/runtime"
	"mlr/runtime/value"
)

var axes = []rt.Builtin{
	{
		Name: "log10_trans",
		Aliases: "log2_trans log1p_trans exp_trans sqrt_trans reverse_trans logit_trans probit_trans reciprocal_trans pseudo_log_trans identity_trans transform_log10 transform_log2 " +
			"transform_log1p transform_exp transform_sqrt transform_reverse transform_logit transform_probit transform_reciprocal transform_pseudo_log transform_identity",
		Help: "Names a transformation for a scale of ggplot2.", Example: "transformation <- scales::log10_trans()",
		Fn: func(c *rt.Call) value.Value {
			return transform(strings.TrimPrefix(strings.TrimSuffix(c.Name(), "_trans"), "transform_"), value.Items{})
		},
	},
	{
		Name: "log_trans", Aliases: "transform_log", Formals: "base = exp(1)", Help: "Names a logarithmic transformation.", Example: "transformation <- scales::log_trans(10)",
		Fn: func(c *rt.Call) value.Value {
			base := value.Float(c.Float("base"))
			return transform("log", value.Named("transform", functionOfX(c, func(c *rt.Call, x value.Value) value.Value { return c.Do("log", x, base) })).
				With("inverse", functionOfX(c, func(c *rt.Call, x value.Value) value.Value { return c.Do("^", base, x) })))
		},
	},
	{
		Name: "new_transform", Aliases: "trans_new", Formals: "name, transform, inverse, ...",
		Help: "Makes a transformation from a function and its inverse.", Example: `squared <- scales::new_transform("square", function(x) x^2, sqrt)`,
		Fn: func(c *rt.Call) value.Value {
			return transform(c.Str("name"), value.Named("transform", c.Function("transform")).With("inverse", c.Function("inverse")))
		},
	},
	{
		Name: "breaks_log", Aliases: "log_breaks", Formals: "n = 5, base = 10", Unsupported: "base",
		Help: "Returns a function that chooses breaks for a logarithmic axis.", Example: "scales::breaks_log()(c(1, 1e4))",
		Fn: func(c *rt.Call) value.Value {
			n := min(c.Count("n"), 100)
			return functionOfX(c, func(c *rt.Call, _ value.Value) value.Value {
				if lo, hi := canvas.Range(c.Floats("x")); lo > 0 && lo <= hi {
					return value.Floats(ticks.Decades(lo, hi, n))
				}
				return value.Nums()
			})
		},
	},
	{
		Name: "breaks_width", Aliases: "date_breaks", Formals: "width",
		Help: "Returns a function that chooses breaks a fixed distance or period apart.", Example: "scales::breaks_width(5)(c(1, 12))",
		Fn: func(c *rt.Call) value.Value {
			width := c.Arg("width").Share()
			return functionOfX(c, func(c *rt.Call, x value.Value) value.Value { return evenBreaks(c, x, width) })
		},
	},
	{
		Name: "trans_breaks", Formals: "trans, inv, n = 5",
		Help: "Returns a function that chooses breaks that are round once transformed.", Example: `scales::trans_breaks("log10", function(x) 10^x)(c(1, 1e4))`,
		Fn: func(c *rt.Call) value.Value {
			forward, inverse, n := c.Function("trans").Share(), c.Function("inv").Share(), value.Int(c.Count("n"))
			return functionOfX(c, func(c *rt.Call, x value.Value) value.Value {
				return c.Invoke(inverse, c.Do("pretty", c.Invoke(forward, x), n))
			})
		},
	},
	{
		Name: "trans_format", Formals: "trans, format",
		Help: "Returns a function that labels breaks with their transformed values.", Example: `scales::trans_format("log10", scales::math_format(10^.x))(100)`,
		Fn: func(c *rt.Call) value.Value {
			forward, format := c.Function("trans").Share(), c.Function("format").Share()
			return functionOfX(c, func(c *rt.Call, x value.Value) value.Value { return c.Invoke(format, c.Invoke(forward, x)) })
		},
	},
	{
		Name: "label_math", Aliases: "math_format", Formals: "expr = 10^.x", Flags: rt.Lazy,
		Help: "Returns a function that puts each break into a formula, in place of .x.", Example: "scales::label_math(10^.x)(1:2)",
		Fn: func(c *rt.Call) value.Value {
			formula := powerOf(10)
			if c.Has("expr") {
				formula = c.Expr("expr").Share()
			}
			return functionOfX(c, func(c *rt.Call, _ value.Value) value.Value { return formulas(c, formula, c.Floats("x")) })
		},
	},
	{
		Name: "label_log", Formals: "base = 10, digits = 3",
		Help: "Returns a function that labels breaks as powers.", Example: "scales::label_log()(c(10, 100))",
		Fn: func(c *rt.Call) value.Value {
			base, digits := c.Float("base"), value.Int(c.Count("digits"))
			return functionOfX(c, func(c *rt.Call, x value.Value) value.Value {
				return formulas(c, powerOf(base), c.Do("signif", c.Do("log", x, value.Float(base)), digits).Floats())
			})
		},
	},
	{
		Name: "label_date", Aliases: "date_format", Formals: `format = "%Y-%m-%d", tz = "UTC"`,
		Help: "Returns a function that formats dates.", Example: `scales::label_date("%b")(as.Date("2020-03-01"))`,
		Fn: func(c *rt.Call) value.Value {
			settings := value.Named("format", c.Arg("format").Share()).With("tz", c.Arg("tz").Share())
			return functionOfX(c, func(c *rt.Call, x value.Value) value.Value { return c.DoWith("format", value.Of(x).Join(settings)) })
		},
	},
	{
		Name: "scientific", Formals: "x, digits = 3", Help: "Formats numbers with powers of ten.", Example: "scales::scientific(12345)",
		Fn: func(c *rt.Call) value.Value { return scientific(c, c.Arg("x"), c.Count("digits")) },
	},
	{
		Name: "label_scientific", Aliases: "scientific_format", Formals: "digits = 3",
		Help: "Returns a function that formats numbers with powers of ten.", Example: "scales::label_scientific()(12345)",
		Fn: func(c *rt.Call) value.Value {
			digits := c.Count("digits")
			return functionOfX(c, func(c *rt.Call, x value.Value) value.Value { return scientific(c, x, digits) })
		},
	},
}

var ranges = []rt.Builtin{
	{
		Name: "rescale", Formals: "x, to = c(0, 1), from = range(x, na.rm = TRUE, finite = TRUE)",
		Help: "Moves numbers linearly from one range to another.", Example: "scales::rescale(1:5)",
		Fn: func(c *rt.Call) value.Value {
			to, from := canvas.Cycle[float64](c.Floats("to")), canvas.Cycle[float64](c.Floats("from"))
			return mapped(c, func(x float64) float64 {
				if from.At(0) == from.At(1) && !math.IsNaN(x) {
					return (to.At(0) + to.At(1)) / 2
				}
				return float64((x-from.At(0))/(from.At(1)-from.At(0))*(to.At(1)-to.At(0))) + to.At(0)
			})
		},
	},
	{
		Name: "squish", Aliases: "oob_squish oob_keep rescale_none", Formals: "x, range = c(0, 1)",
		Help: "Moves numbers beyond a range to its ends; oob_keep and rescale_none leave them.", Example: "scales::squish(c(-1, 0.5, 2))",
		Fn: func(c *rt.Call) value.Value {
			ends := canvas.Cycle[float64](c.Floats("range"))
			return mapped(c, func(x float64) float64 {
				if !value.IsFinite(x) || !strings.HasSuffix(c.Name(), "squish") {
					return x
				}
				return min(max(x, ends.At(0)), ends.At(1))
			})
		},
	},
}

func mapped(c *rt.Call, f func(float64) float64) value.Value {
	x := c.Arg("x")
	return value.Floats(value.Map(c.Floats("x"), f)).WithNames(x.Names()).WithAttr("dim", x.Attr("dim")).WithAttr("dimnames", x.Attr("dimnames"))
}

func functionOfX(c *rt.Call, f func(c *rt.Call, x value.Value) value.Value) value.Value {
	return c.NewFunction(rt.Builtin{Name: "scale", Formals: "x", Fn: func(c *rt.Call) value.Value { return f(c, c.Arg("x")) }})
}

func powerOf(base float64) value.Value {
	return value.CallOf("^", value.Float(base), value.Sym(".x")).Share()
}

// formulas returns an expression with a copy of formula for each number, which takes the place of .x.
func formulas(c *rt.Call, formula value.Value, x []float64) value.Value {
	return value.ListOfKind(value.Expression, value.Map(x, func(x float64) value.Value {
		return rt.NewEnvOf(value.Named(".x", value.Float(x)), c.Base).Substitute(formula)
	}))
}

func scientific(c *rt.Call, x value.Value, digits int) value.Value {
	return c.DoWith("format", value.Of(c.Do("signif", x, value.Int(digits))).With("scientific", value.True).With("trim", value.True))
}

func evenBreaks(c *rt.Call, x, width value.Value) value.Value {
	lo, hi := canvas.Range(canvas.Numbers(c, x))
	if width.Kind() != value.Character {
		step := canvas.Cycle[float64](canvas.Numbers(c, width)).At(0)
		return c.Do("seq", value.Float(math.Floor(lo/step)*step), value.Float(math.Ceil(hi/step)*step), value.Float(step))
	}
	period, ok := ticks.ParsePeriod(strings.Join(width.Strings(), ""))
	if !ok || !canvas.IsTime(x) {
		panic(rt.Invalid("width"))
	}
	unit := canvas.SecondsPerUnit(x)
	return frame.LikeColumn(value.Floats(value.Map(period.Between(lo*unit, hi*unit), func(t float64) float64 { return t / unit })), x)
}

func transform(name string, functions value.Items) value.Value {
	return value.Named("name", value.Str(name)).Join(functions).List().WithClass("transform")
}
