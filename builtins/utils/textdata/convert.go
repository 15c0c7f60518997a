package textdata

import (
	"math"
	"slices"
	"strings"

	"mlr/builtins/internal/delimited"
	"mlr/builtins/internal/frame"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var converters = []rt.Builtin{
	{
		Name: "type.convert", Flags: rt.Generic,
		Formals: `x, na.strings = "NA", as.is, dec = ".", numerals = c("allow.loss", "warn.loss", "no.loss"), tryLogical = TRUE, ...`,
		Help:    "Turns text into logicals, numbers or a factor, whichever fits.", Example: `type.convert(c("1", "2"), as.is = TRUE)`,
		Fn: func(c *rt.Call) value.Value {
			if !c.Has("as.is") {
				c.Warn("'as.is' should be specified by the caller; using TRUE")
			}
			return guesserOf(c).convert(c.Arg("x"), !c.Has("as.is") || c.Bool("as.is"))
		},
	},
}

// guesser picks the simplest type that holds every cell of a column.
type guesser struct {
	c          *rt.Call
	dec        byte
	numerals   string
	tryLogical bool
}

func guesserOf(c *rt.Call) guesser {
	return guesser{c: c, dec: oneByte(c, "dec"), numerals: c.Choice("numerals"), tryLogical: c.Bool("tryLogical")}
}

func (g guesser) convert(x value.Value, asText bool) value.Value {
	if x.IsList() {
		return value.ListOf(value.Map(x.Elems(), func(elem value.Value) value.Value { return g.convert(elem, asText) })...).WithAttrsOf(x)
	}
	out := g.column(delimited.TextColumn(g.c.AsStrings(x), g.c.Strings("na.strings")), asText)
	if out.IsFactor() {
		return out
	}
	return vec.KeepShape(out, x)
}

func (g guesser) column(column *delimited.Column, asText bool) value.Value {
	if !column.IsText {
		return numberVector(column.Numbers, column.HasFraction)
	}
	for _, try := range []func([]string) value.Value{g.logicals, g.numbers, g.complexes} {
		if converted := try(column.Distinct); !converted.IsNull() {
			return column.Spread(converted)
		}
	}
	if asText {
		return column.Spread(value.Strings(column.Distinct))
	}
	return column.Spread(frame.AsFactor(g.c, value.Strings(column.Distinct)))
}

func numberVector(numbers []float64, hasFraction bool) value.Value {
	switch {
	case hasFraction:
		return value.Floats(numbers)
	case slices.ContainsFunc(numbers, value.IsFinite):
		return value.Ints(value.Map(numbers, value.FloatToInt))
	}
	return value.NewNA(value.Logical, len(numbers))
}

// all returns parse of every text, unless one fails.
func all[T any](texts []string, parse func(string) (T, bool)) (out []T, ok bool) {
	for _, text := range texts {
		parsed, ok := parse(text)
		if !ok {
			return nil, false
		}
		out = append(out, parsed)
	}
	return out, true
}

func (g guesser) logicals(texts []string) value.Value {
	data, ok := all(texts, func(text string) (int32, bool) {
		parsed := vec.ParseLogical(text)
		return parsed, parsed != value.NAInt && g.tryLogical && text == strings.ToUpper(text) || strings.TrimSpace(text) == ""
	})
	if !ok {
		return value.Null
	}
	return value.Logicals(data)
}

func (g guesser) numbers(texts []string) value.Value {
	hasFraction := false
	data, ok := all(texts, func(text string) (float64, bool) {
		x, isInteger, ok := delimited.ParseNumber(text, g.dec)
		hasFraction = hasFraction || !isInteger
		return x, ok && (g.numerals == "allow.loss" || !g.refuses(text))
	})
	if !ok {
		return value.Null
	}
	return numberVector(data, hasFraction)
}

// refuses reports whether a number has more digits than a double keeps, and must stay text.
func (g guesser) refuses(text string) bool {
	mantissa, _, _ := strings.Cut(strings.ToLower(text), "e")
	if digits, _ := vec.ParseFloat(strings.Replace(mantissa, string(g.dec), "", 1)); !(math.Abs(digits) > 1<<53) {
		return false
	}
	if g.numerals == "warn.loss" {
		g.c.Warn(`accuracy loss in conversion from "%s" to numeric`, text)
	}
	return g.numerals == "no.loss"
}

func (g guesser) complexes(texts []string) value.Value {
	_, ok := all(texts, func(text string) (bool, bool) {
		if _, _, ok := delimited.ParseNumber(text, '.'); ok {
			return true, g.dec == '.'
		}
		return true, strings.HasSuffix(text, "i") && !vec.As(vec.Quiet{}, value.Str(text), value.Complex).IsNAAt(0)
	})
	if !ok || !slices.ContainsFunc(texts, func(text string) bool { return strings.HasSuffix(text, "i") }) {
		return value.Null
	}
	return vec.As(vec.Quiet{}, value.Strs(texts...), value.Complex)
}

// convertColumn returns a column as the class that colClasses names.
func convertColumn(c *rt.Call, column *delimited.Column, class string, dec byte) value.Value {
	kinds := map[string]value.Kind{"numeric": value.Double, "double": value.Double, "integer": value.Integer, "logical": value.Logical, "complex": value.Complex}
	kind, isBasic := kinds[class]
	switch {
	case !column.IsText && kind == value.Double:
		return value.Floats(column.Numbers)
	case !column.IsText && !column.HasFraction:
		return value.Ints(value.Map(column.Numbers, value.FloatToInt))
	case !column.IsText:
		bad := slices.IndexFunc(column.Numbers, func(x float64) bool { return !value.IsNA(x) && float64(value.FloatToInt(x)) != x })
		if bad < 0 {
			return value.Ints(value.Map(column.Numbers, value.FloatToInt))
		}
		panic(unexpected(value.Integer, c.Style().WithDigits(15).Float(column.Numbers[bad])))
	case isBasic:
		return column.Spread(strictly(column.Distinct, kind, dec))
	case class == "character" || class == "factor" || class == "Date" || class == "POSIXct":
		return column.Spread(c.Do("as."+class, value.Strings(column.Distinct)))
	}
	panic(value.Errorf("no method or default for coercing “character” to “%s”", class))
}

func unexpected(kind value.Kind, text string) *value.Fault {
	wanted := map[value.Kind]string{value.Logical: "a logical", value.Integer: "an integer", value.Double: "a real", value.Complex: "a complex"}
	return value.Errorf("scan() expected '%s', got '%s'", wanted[kind], text)
}

// strictly converts fields to a kind, or raises R's error for the first that does not fit.
func strictly(texts []string, kind value.Kind, dec byte) value.Value {
	if kind == value.Character {
		return value.Strings(value.Map(texts, strings.Clone))
	}
	out := value.NewNA(kind, len(texts))
	for i, text := range texts {
		if text = strings.TrimSpace(text); text == "" || text == value.NAString || text == "NA" {
			continue
		}
		x, isInteger, ok := delimited.ParseNumber(text, dec)
		switch {
		case kind == value.Double && ok:
			value.Data[float64](out)[i] = x
		case kind == value.Integer && ok && isInteger:
			value.Data[int32](out)[i] = int32(x)
		default:
			cell := vec.As(vec.Quiet{}, value.Str(text), kind)
			if kind == value.Double || kind == value.Integer || cell.IsNAAt(0) {
				panic(unexpected(kind, text))
			}
			out.CopyFrom(i, cell, 0, 1)
		}
	}
	return out
}
