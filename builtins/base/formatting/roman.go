package formatting

import (
	"strconv"
	"strings"

	rt "mlr/runtime"
	"mlr/runtime/value"
)

// Utils is this part of R's utils package.
var Utils = rt.Module{Package: "utils", Builtins: [][]rt.Builtin{numerals}}

const largestRoman = 4999

var numerals = []rt.Builtin{
	{
		Name: "as.roman", Formals: "x", Help: "Marks whole numbers to be shown as Roman numerals, or reads those.", Example: "as.roman(1990)",
		Fn: func(c *rt.Call) value.Value { return asRoman(c.At(0)) },
	},
	{
		Name: "as.character.roman", Formals: "x, ...", Flags: rt.Method, Help: "Writes Roman numerals.",
		Fn: func(c *rt.Call) value.Value { return value.Strings(value.Map(asRoman(c.At(0)).Ints(), romanText)) },
	},
	{
		Name: "format.roman", Formals: "x, ...", Flags: rt.Method, Help: "Writes Roman numerals at one width.",
		Fn: func(c *rt.Call) value.Value {
			return c.DoWith("format", value.Of(c.Do("as.character", c.At(0))).Join(c.Dots()))
		},
	},
	{
		Name: "print.roman", Formals: "x, quote = FALSE, ...", Flags: rt.Method | rt.Invisible, Unsupported: "quote",
		Help: "Prints Roman numerals.",
		Fn: func(c *rt.Call) value.Value {
			c.Do("print", c.Do("noquote", c.Do("as.character", c.At(0))))
			return c.At(0)
		},
	},
	{
		Name: "[.roman", Aliases: "rep.roman", Formals: "x, ...", Flags: rt.Method, Help: "Selects or repeats Roman numerals.",
		Fn: func(c *rt.Call) value.Value { return c.Next().WithClass("roman") },
	},
	{
		Name: "Ops.roman", Formals: "e1, e2", Flags: rt.Method, Help: "Does arithmetic on Roman numerals, or compares them.",
		Fn: func(c *rt.Call) value.Value {
			out := c.Do(c.Generic(), asRoman(c.At(0)).Bare(), asRoman(c.At(1)).Bare())
			if out.Kind() == value.Logical {
				return out
			}
			return asRoman(out)
		},
	},
}

func asRoman(x value.Value) value.Value {
	var numbers []int32
	switch {
	case x.Kind() == value.Character:
		numbers = value.Map(x.Strings(), romanValue)
	case x.IsNumber():
		numbers = x.Ints()
	default:
		panic(value.Errorf("cannot coerce 'x' to roman"))
	}
	return value.Ints(value.Map(numbers, func(n int32) int32 {
		if n < 1 || n > largestRoman {
			return value.NAInt
		}
		return n
	})).WithClass("roman")
}

var romanSymbols = [...]struct {
	text  string
	worth int32
}{{"M", 1000}, {"CM", 900}, {"D", 500}, {"CD", 400}, {"C", 100}, {"XC", 90}, {"L", 50}, {"XL", 40}, {"X", 10}, {"IX", 9}, {"V", 5}, {"IV", 4}, {"I", 1}}

func romanText(n int32) string {
	if n == value.NAInt {
		return value.NAString
	}
	var text strings.Builder
	for _, symbol := range romanSymbols {
		text.WriteString(strings.Repeat(symbol.text, int(n/symbol.worth)))
		n %= symbol.worth
	}
	return text.String()
}

func romanValue(text string) (total int32) {
	if n, err := strconv.ParseInt(text, 10, 32); err == nil {
		return int32(n)
	}
	text = strings.ToUpper(text)
	for _, symbol := range romanSymbols {
		for strings.HasPrefix(text, symbol.text) {
			text, total = text[len(symbol.text):], total+symbol.worth
		}
	}
	if text != "" {
		return value.NAInt
	}
	return total
}
