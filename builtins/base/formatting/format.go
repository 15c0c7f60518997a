// Package formatting has the functions that turn values into text of a chosen shape.
package formatting

import (
	"strings"

	"mlr/builtins/internal/layout"
	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// Module is this part of R's base package.
var Module = rt.Module{Package: "base", Builtins: [][]rt.Builtin{formats, templates, numbers, codes}}

const markFormals = `big.mark = "", big.interval = 3L, small.mark = "", small.interval = 5L, decimal.mark = getOption("OutDec")`

var formats = []rt.Builtin{
	{
		Name: "format", Flags: rt.Generic,
		Formals: `x, trim = FALSE, digits = NULL, nsmall = 0L, justify = c("left", "right", "centre", "none"), width = NULL, na.encode = TRUE, scientific = NA, ` +
			markFormals + `, zero.print = NULL, drop0trailing = FALSE, ...`,
		Help: "Turns values into text with a common width and notation.", Example: "format(c(1, 10.5), nsmall = 2)",
		Fn: formatDefault,
	},
	{
		Name: "format.factor", Formals: "x, ...", Flags: rt.Method,
		Help: "Formats the labels of a factor.",
		Fn: func(c *rt.Call) value.Value {
			return c.DoWith("format.default", value.Of(vec.KeepShape(vec.Labels(c.Arg("x")), c.Arg("x"))).Join(c.Dots()))
		},
	},
}

func formatDefault(c *rt.Call) value.Value {
	x := c.Arg("x")
	if !x.IsVector() || x.Kind() == value.Expression {
		return value.Strings(formatOne(c, x))
	}
	var texts []string
	switch {
	case x.IsFactor():
		texts = justify(c, vec.Labels(x).Strings())
	case x.IsList():
		texts = value.Map(x.Elems(), func(elem value.Value) string { return formatElement(c, elem) })
	case x.Kind() == value.Character:
		texts = justify(c, x.Strings())
	default:
		texts = formatNumbers(c, x, c.Bool("trim"))
	}
	return vec.KeepShape(value.Strings(texts), x)
}

// formatOne formats what is not a vector.
func formatOne(c *rt.Call, x value.Value) []string {
	switch x.Kind() {
	case value.Environment:
		return []string{rt.AsEnv(x).String()}
	case value.Symbol:
		return []string{x.Symbol()}
	}
	return format.Deparse(x)
}

func formatElement(c *rt.Call, x value.Value) string {
	if x.Kind() == value.List {
		x = vec.Combine(c, x.Items(), true, false)
	}
	switch {
	case x.Kind() == value.Character:
		return strings.Join(value.Map(justify(c, x.Strings()), func(s string) string { return format.ShowNA(s, "NA") }), ", ")
	case x.IsAtomic():
		return strings.Join(formatNumbers(c, x, c.Bool("trim") || !c.Has("trim")), ", ")
	}
	return strings.Join(formatOne(c, x), ", ")
}

func minWidth(c *rt.Call) int {
	if c.Opt("width").IsNull() {
		return 0
	}
	return checkedWidth(c.Int("width"))
}

// checkedWidth refuses a width beyond format.MaxField.
func checkedWidth(width int) int {
	if max(width, -width) > format.MaxField {
		panic(rt.Invalid("width"))
	}
	return width
}

func justify(c *rt.Call, texts []string) []string {
	encodeNA, width := c.Bool("na.encode"), minWidth(c)
	out := value.Map(texts, func(s string) string {
		if encodeNA {
			s = format.ShowNA(s, "NA")
		}
		if s != value.NAString {
			width = max(width, printedWidth(s))
		}
		return s
	})
	side := c.Choice("justify")
	for i, s := range out {
		pad(out[i:i+1], width-printedWidth(s)+format.Width(s), side)
	}
	return out
}

// printedWidth counts an escape as print will show it.
func printedWidth(s string) int {
	return format.Width(format.Escape(s, 0))
}

// pad pads, in place, the texts that are not missing.
func pad(texts []string, width int, side string) []string {
	for i, s := range texts {
		switch {
		case s == value.NAString:
		case side == "left":
			texts[i] = format.PadRight(s, width)
		case side == "right":
			texts[i] = format.PadLeft(s, width)
		case side == "centre":
			texts[i] = format.PadBoth(s, width)
		}
	}
	return texts
}

func formatNumbers(c *rt.Call, x value.Value, trim bool) []string {
	notation := layout.Notation{Style: c.Digits("digits").WithFullStop(), MinDecimals: c.Int("nsmall")}
	if notation.MinDecimals < 0 || notation.MinDecimals > 20 {
		panic(rt.Invalid("nsmall"))
	}
	switch scientific := c.Arg("scientific"); {
	case scientific.Len() != 1 || !scientific.IsNumber():
		panic(rt.Invalid("scientific"))
	case scientific.IsNAAt(0):
	case scientific.Kind() != value.Logical:
		notation.Scipen = c.Int("scientific")
	case c.Bool("scientific"):
		notation.Scipen = -100
	default:
		notation.Scipen = 310
	}
	texts := notation.Cells(x)
	if trim {
		texts = value.Map(texts, strings.TrimSpace)
	}
	pad(texts, minWidth(c), "right")
	if marks := marksOf(c); marks.changeText() {
		return marks.applyAll(texts, "common")
	}
	return texts
}
