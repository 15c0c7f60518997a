// Package scales has the label and break functions of R's scales package that labs give to ggplot2.
package scales

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"mlr/builtins/graphics/canvas"
	"mlr/builtins/graphics/colours"
	"mlr/builtins/internal/colour"
	rt "mlr/runtime"
	"mlr/runtime/value"
)

// Module is R's scales package.
var Module = rt.Module{Package: "scales", Builtins: [][]rt.Builtin{Alpha, formatting, axes, ranges}}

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

const numberFormals = "accuracy = NULL, scale, prefix, suffix, big.mark"

var formatting = []rt.Builtin{
	{
		Name: "percent", Aliases: "comma dollar number", Formals: "x, " + numberFormals,
		Help: "Formats numbers as percentages, with commas, as dollars or plainly.", Example: "scales::percent(c(0.1, 0.255))",
		Fn: func(c *rt.Call) value.Value { return styleOf(c, c.Name()).format(c.Arg("x")) },
	},
	{
		Name: "label_percent", Aliases: "label_comma label_dollar label_number percent_format comma_format dollar_format number_format", Formals: numberFormals,
		Help: "Returns a function that formats the labels of a scale.", Example: "scales::label_percent(accuracy = 1)(0.256)",
		Fn: func(c *rt.Call) value.Value {
			style := styleOf(c, strings.TrimSuffix(strings.TrimPrefix(c.Name(), "label_"), "_format"))
			return functionOfX(c, func(_ *rt.Call, x value.Value) value.Value { return style.format(x) })
		},
	},
	{
		Name: "breaks_pretty", Aliases: "pretty_breaks", Formals: "n = 5",
		Help: "Returns a function that chooses about n round breaks.", Example: "scales::breaks_pretty(3)(c(0, 10))",
		Fn: func(c *rt.Call) value.Value {
			n := value.Int(c.Count("n"))
			return functionOfX(c, func(c *rt.Call, x value.Value) value.Value { return c.Do("pretty", x, n) })
		},
	},
	{
		Name: "hue_pal", Aliases: "pal_hue", Help: "Returns the function that gives ggplot2's default colours.", Example: "scales::hue_pal()(3)",
		Fn: func(c *rt.Call) value.Value {
			return c.NewFunction(rt.Builtin{Name: "palette", Formals: "n", Fn: func(c *rt.Call) value.Value {
				return value.Strings(value.Map(colour.Hues(min(c.Count("n"), 1e6), 100, 65), colour.Hex))
			}})
		},
	},
}

type numberStyle struct {
	accuracy, scale      float64 // an accuracy of 0 is chosen to tell the numbers apart
	prefix, suffix, mark string
}

func styleOf(c *rt.Call, kind string) numberStyle {
	s := map[string]numberStyle{"percent": {0, 100, "", "%", " "}, "comma": {0, 1, "", "", ","}, "dollar": {0, 1, "$", "", ","}, "number": {0, 1, "", "", " "}}[kind]
	for name, field := range map[string]*float64{"accuracy": &s.accuracy, "scale": &s.scale} {
		if !c.Opt(name).IsNull() {
			*field = c.Float(name)
		}
	}
	for name, field := range map[string]*string{"prefix": &s.prefix, "suffix": &s.suffix, "big.mark": &s.mark} {
		if c.Has(name) {
			*field = c.Str(name)
		}
	}
	return s
}

// accuracyFor returns the power of ten, at most 1, that keeps the numbers apart.
func (s numberStyle) accuracyFor(x []float64) float64 {
	if _, largest := canvas.Range(x); s.prefix == "$" {
		if largest < 1e5 && slices.ContainsFunc(x, func(x float64) bool { return x-math.Trunc(x) > 0 }) {
			return 0.01
		}
		return 1
	}
	sorted, gap := slices.Sorted(slices.Values(x)), math.Inf(1)
	for i := 1; i < len(sorted); i++ {
		if step := sorted[i] - sorted[i-1]; step > 1e-8 {
			gap = min(gap, step)
		}
	}
	if math.IsInf(gap, 1) {
		return 1
	}
	accuracy := math.Pow10(int(math.Floor(math.Log10(gap))) - 1)
	if !slices.ContainsFunc(x, func(x float64) bool { return math.Abs(math.Mod(math.Round(x/accuracy), 10)) > 0 }) {
		accuracy *= 10
	}
	return min(accuracy, 1)
}

func (s numberStyle) format(v value.Value) value.Value {
	x := value.Map(v.Floats(), func(x float64) float64 { return x * s.scale })
	if !(s.accuracy > 0) {
		s.accuracy = s.accuracyFor(x)
	}
	return value.Strings(value.Map(x, func(x float64) string {
		if math.IsNaN(x) {
			return value.NAString
		}
		x = math.RoundToEven(x/s.accuracy) * s.accuracy
		text := strconv.FormatFloat(math.Abs(x), 'f', max(0, -int(math.Floor(math.Log10(s.accuracy)+1e-9))), 64)
		for at := strings.Index(text+".", ".") - 3; at > 0; at -= 3 {
			text = text[:at] + s.mark + text[at:]
		}
		if x < 0 {
			return "-" + s.prefix + text + s.suffix
		}
		return s.prefix + text + s.suffix
	})).WithNames(v.Names())
}
