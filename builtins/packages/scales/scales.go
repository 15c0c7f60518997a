// Package scales has the label and break functions of R's scales package that labs give to ggplot2.
package scales

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"mlr/builtins/graphics/canvas"
	"mlr/builtins/internal/ticks"
	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/value"
)

// Module is R's scales package.
var Module = rt.Module{Package: "scales", Builtins: [][]rt.Builtin{Alpha, palettes, formatting, axes, ranges}}

const numberFormals = "accuracy = NULL, scale, prefix, suffix, big.mark, decimal.mark, trim = TRUE, scale_cut = NULL"

var formatting = []rt.Builtin{
	{
		Name: "percent", Aliases: "comma dollar number", Formals: "x, " + numberFormals, Unsupported: "trim",
		Help: "Formats numbers as percentages, with commas, as dollars or plainly.", Example: "scales::percent(c(0.1, 0.255))",
		Fn: func(c *rt.Call) value.Value { return styleOf(c, c.Name()).format(c.Arg("x")) },
	},
	{
		Name: "label_percent", Aliases: "label_comma label_dollar label_currency label_number percent_format comma_format dollar_format number_format", Formals: numberFormals, Unsupported: "trim",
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
		Name: "unit_format", Formals: `accuracy = NULL, scale, prefix, unit = "m", sep = " ", suffix, big.mark, decimal.mark, trim = TRUE, scale_cut = NULL`, Unsupported: "trim",
		Help: "Returns a function that labels numbers with a unit.", Example: `scales::unit_format(unit = "k", scale = 0.001)(5000)`,
		Fn: func(c *rt.Call) value.Value {
			style := styleOf(c, "unit")
			return functionOfX(c, func(_ *rt.Call, x value.Value) value.Value { return style.format(x) })
		},
	},
	{
		Name: "cut_short_scale", Help: "Gives the units K, M, B and T, for scale_cut.", Example: "scales::number(2e6, scale_cut = scales::cut_short_scale())",
		Fn: func(*rt.Call) value.Value {
			return value.Nums(0, 1e3, 1e6, 1e9, 1e12).WithNames([]string{"", "K", "M", "B", "T"})
		},
	},
	{
		Name: "pvalue", Formals: `x, accuracy = 0.001, decimal.mark = ".", prefix = NULL, add_p = FALSE`, Unsupported: "prefix",
		Help: "Formats p-values.", Example: "scales::pvalue(c(1e-5, 0.2))",
		Fn: func(c *rt.Call) value.Value {
			style, signs := numberStyle{accuracy: c.Float("accuracy"), point: c.Str("decimal.mark")}, []string{"<", "", ">"}
			if c.Bool("add_p") {
				signs = []string{"p<", "p=", "p>"}
			}
			return value.Strings(value.Map(c.Floats("x"), func(p float64) string {
				shown := min(max(p, style.accuracy), 1-style.accuracy)
				style.prefix = signs[1+cmp.Compare(p, shown)]
				return style.texts([]float64{shown})[0]
			})).WithNames(c.Arg("x").Names())
		},
	},
	{
		Name: "label_wrap", Aliases: "wrap_format", Formals: "width", Help: "Returns a function that breaks labels into lines.", Example: `scales::label_wrap(5)("aa bb cc")`,
		Fn: func(c *rt.Call) value.Value {
			width := value.Float(c.Float("width"))
			return functionOfX(c, func(c *rt.Call, _ value.Value) value.Value {
				return value.Strings(value.Map(c.Strings("x"), func(text string) string {
					return strings.Join(c.Do("strwrap", value.Str(text), width).Strings(), "\n")
				}))
			})
		},
	},
}

type numberStyle struct {
	accuracy, scale      float64 // an accuracy of 0 is chosen to tell the numbers apart
	prefix, suffix, mark string
	point                string
	cuts                 value.Value // the sizes from which numbers are written in larger units, named for those
}

func styleOf(c *rt.Call, kind string) numberStyle {
	s := numberStyle{scale: 1, mark: " ", point: ".", cuts: c.Opt("scale_cut").Share()}
	switch kind {
	case "percent":
		s.scale, s.suffix = 100, "%"
	case "comma":
		s.mark = ","
	case "dollar", "currency":
		s.prefix, s.mark = "$", ","
	case "unit":
		s.suffix = c.Str("sep") + c.Str("unit")
	}
	for name, field := range map[string]*float64{"accuracy": &s.accuracy, "scale": &s.scale} {
		if !c.Opt(name).IsNull() {
			*field = c.Float(name)
		}
	}
	for name, field := range map[string]*string{"prefix": &s.prefix, "suffix": &s.suffix, "big.mark": &s.mark, "decimal.mark": &s.point} {
		if c.Has(name) {
			*field = c.Str(name)
		}
	}
	return s
}

// accuracyFor returns the power of ten, at most 1, that keeps the numbers apart.
func (s numberStyle) accuracyFor(x []float64) float64 {
	if _, largest := canvas.Range(x); s.prefix == "$" {
		if largest <= 1e5 && slices.ContainsFunc(x, func(x float64) bool { return x-math.Floor(x) > 0 }) {
			return 0.01
		}
		return 1
	}
	gap := ticks.SmallestGap(x)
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
	if s.cuts.Names() == nil {
		return value.Strings(s.texts(x)).WithNames(v.Names())
	}
	texts := s.texts(x)
	for k, size := range s.cuts.Floats() {
		var at []int
		for i := range x {
			if math.Abs(x[i]) >= size && (k+1 == s.cuts.Len() || math.Abs(x[i]) < s.cuts.FloatAt(k+1)) {
				at = append(at, i)
			}
		}
		unit := s
		unit.suffix = s.cuts.Names()[k] + s.suffix
		for j, text := range unit.texts(value.Map(at, func(i int) float64 { return x[i] / cmp.Or(size, 1) })) {
			texts[at[j]] = text
		}
	}
	return value.Strings(texts).WithNames(v.Names())
}

func (s numberStyle) texts(x []float64) []string {
	if !(s.accuracy > 0) {
		s.accuracy = s.accuracyFor(x)
	}
	return value.Map(x, func(x float64) string {
		if math.IsNaN(x) {
			return value.NAString
		} else if math.IsInf(x, 0) {
			return format.NonFinite(x)
		}
		x = math.RoundToEven(x/s.accuracy) * s.accuracy
		text, fraction, hasFraction := strings.Cut(strconv.FormatFloat(math.Abs(x), 'f', max(0, -int(math.Floor(math.Log10(s.accuracy)+1e-9))), 64), ".")
		if text = format.GroupDigits(text, s.mark, 3, true); hasFraction {
			text += s.point + fraction
		}
		if x < 0 {
			return "-" + s.prefix + text + s.suffix
		}
		return s.prefix + text + s.suffix
	})
}
