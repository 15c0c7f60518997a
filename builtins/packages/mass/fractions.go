package mass

import (
	"fmt"
	"math"

	"mlr/builtins/stats/model"
	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var rationals = []rt.Builtin{
	{
		Name: "fractions", Aliases: "as.fractions", Formals: "x, cycles = 10, max.denominator = 2000, ...",
		Help:    "Shows numbers as the simple fractions that they are near.",
		Example: "MASS::fractions(c(0.5, 1 / 3))",
		Fn: func(c *rt.Call) value.Value {
			x, cycles, most := c.Arg("x"), c.Count("cycles"), c.Float("max.denominator")
			text := value.Map(c.Floats("x"), func(a float64) string { return fraction(a, cycles, most) })
			return x.WithAttr("fracs", value.Strings(text)).WithClass("fractions")
		},
	},
	model.Printer("fractions", "", func(c *rt.Call, x model.Fit) {
		text := c.Do("as.character", x.Value).Strings()
		width := format.MaxWidth(text)
		model.PrintText(c, value.Map(text, func(s string) string { return format.PadLeft(s, width) }), x.Value, 1)
	}),
	model.Method("as.character.fractions", "x, ...", "Returns fractions as text.", func(c *rt.Call) value.Value {
		return vec.KeepShape(c.Arg("x").Attr("fracs"), c.Arg("x"))
	}),
	{
		Name: "Ops.fractions", Aliases: "Math.fractions Summary.fractions [.fractions [<-.fractions t.fractions", Formals: "...",
		Flags: rt.Method,
		Help:  "Computes with fractions.",
		Fn: func(c *rt.Call) value.Value {
			result := c.Next()
			if result.Kind() != value.Double {
				return result
			}
			return c.Do("MASS::fractions", result)
		},
	},
}

// fraction returns the last convergent of x's continued fraction that is within the limits.
func fraction(x float64, cycles int, most float64) string {
	if !value.IsFinite(x) {
		return format.NonFinite(x)
	}
	top, bottom, lastTop, lastBottom := math.Floor(x), 1.0, 1.0, 0.0
	for rest := x - top; cycles > 0 && rest > 1/most; cycles-- {
		whole := math.Floor(1 / rest)
		rest = 1/rest - whole
		top, bottom, lastTop, lastBottom = whole*top+lastTop, whole*bottom+lastBottom, top, bottom
	}
	if bottom == 1 {
		return fmt.Sprintf("%.0f", top+0)
	}
	return fmt.Sprintf("%.0f/%.0f", top, bottom)
}
