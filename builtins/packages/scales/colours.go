package scales

import (
	"math"

	"mlr/builtins/graphics/canvas"
	"mlr/builtins/graphics/colours"
	"mlr/builtins/internal/colour"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// Alpha is the function that ggplot2 exports too.
var Alpha = []rt.Builtin{{
	Name: "alpha", Formals: "colour, alpha = NA", Help: "Sets the opacity of colours.", Example: `scales::alpha("red", 0.3)`,
	Fn: func(c *rt.Call) value.Value {
		all, alphas := canvas.Cycle[colour.Colour](colours.Of(c, c.Arg("colour"))), canvas.Cycle[float64](c.Floats("alpha"))
		codes := make([]string, canvas.CommonLength(len(all), len(alphas)))
		for i := range codes {
			codes[i] = colour.HexAlpha(colour.WithAlpha(all.At(i), alphas.At(i)))
		}
		return value.Strings(codes)
	},
}}

var palettes = []rt.Builtin{
	{
		Name: "hue_pal", Aliases: "pal_hue", Help: "Returns the function that gives ggplot2's default colours.", Example: "scales::hue_pal()(3)",
		Fn: func(c *rt.Call) value.Value {
			return c.NewFunction(rt.Builtin{Name: "palette", Formals: "n", Fn: func(c *rt.Call) value.Value {
				return value.Strings(value.Map(colour.Hues(min(c.Count("n"), 1e6), 100, 65), colour.Hex))
			}})
		},
	},
	{
		Name: "muted", Formals: "colour, l = 30, c = 70", Help: "Gives colours of the same hues, but darker and greyer.", Example: `scales::muted("red")`,
		Fn: func(c *rt.Call) value.Value {
			hues := value.Map(colours.Of(c, c.Arg("colour")), colour.Hue)
			return c.Do("hcl", value.Floats(hues), c.Arg("c"), c.Arg("l"))
		},
	},
	{
		Name: "show_col", Formals: "colours, labels = TRUE, ...", Flags: rt.Invisible, Help: "Draws a swatch of each colour.", Example: `scales::show_col("red")`,
		Fn: func(c *rt.Call) value.Value {
			names := c.Strings("colours")
			columns := int(math.Ceil(math.Sqrt(float64(len(names)))))
			at := func(dx, dy float64) value.Items {
				return value.Of(value.Floats(value.Map(vec.Positions(len(names)), func(i int) float64 { return float64(i%columns) + dx })),
					value.Floats(value.Map(vec.Positions(len(names)), func(i int) float64 { return float64(columns-i/columns) - dy })))
			}
			c.Do("plot.new")
			c.DoWith("plot.window", value.Of(value.Nums(0, float64(columns)), value.Nums(0, float64(columns))).With("asp", value.Float(1)))
			c.DoWith("rect", at(0, 0).Join(at(1, 1)).With("col", c.Arg("colours")))
			if c.Bool("labels") {
				c.DoWith("text", at(0.5, 0.5).With("labels", c.Arg("colours")))
			}
			return value.Null
		},
	},
}
