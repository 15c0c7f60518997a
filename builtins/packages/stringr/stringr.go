// Package stringr has the common functions of R's package of that name.
package stringr

import (
	"math"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"mlr/builtins/internal/pattern"
	"mlr/builtins/packages/magrittr"
	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// Module is package stringr.
var Module = rt.Module{Package: "stringr", Builtins: [][]rt.Builtin{editing, matching, wrapping, templates, magrittr.Pipe}}

var editing = []rt.Builtin{
	{
		Name: "str_length", Formals: "string", Help: "Counts the characters in each string.", Example: `stringr::str_length("abc")`,
		Fn: func(c *rt.Call) value.Value { return named(c, c.Do("nchar", value.Strs(c.Strings("string")...))) },
	},
	{
		Name: "str_c", Formals: `..., sep = "", collapse = NULL`, Help: "Joins strings; a missing one makes the result missing.", Example: `stringr::str_c("x", 1:2)`,
		Fn: join,
	},
	{
		Name: "str_flatten", Formals: `string, collapse = "", last = NULL, na.rm = FALSE`,
		Help: "Joins a vector into one string.", Example: `stringr::str_flatten(c("a", "b", "c"), ", ", " and ")`,
		Fn: func(c *rt.Call) value.Value { return flatten(c, c.Str("collapse")) },
	},
	{
		Name: "str_flatten_comma", Formals: "string, last = NULL, na.rm = FALSE",
		Help: "Joins a vector into one string, with commas.", Example: `stringr::str_flatten_comma(c("a", "b", "c"), ", and ")`,
		Fn: func(c *rt.Call) value.Value { return flatten(c, ", ") },
	},
	{
		Name: "str_equal", Formals: `x, y, locale = "en", ignore_case = FALSE, ...`, Unsupported: "locale",
		Help: "Tests whether strings are the same.", Example: `stringr::str_equal("a", "A", ignore_case = TRUE)`,
		Fn: func(c *rt.Call) value.Value {
			if c.Bool("ignore_case") {
				return c.Do("==", c.Do("tolower", c.Arg("x")), c.Do("tolower", c.Arg("y")))
			}
			return c.Do("==", c.Arg("x"), c.Arg("y"))
		},
	},
	{
		Name: "str_escape", Formals: "string", Help: "Makes text a pattern that matches only itself.", Example: `stringr::str_escape("a.b")`,
		Fn: func(c *rt.Call) value.Value { return each(c, regexp.QuoteMeta) },
	},
	{
		Name: "str_sub", Formals: "string, start = 1L, end = -1L",
		Help: "Takes the characters between two positions, which count from the end if negative.", Example: `stringr::str_sub("statistics", -4)`,
		Fn: func(c *rt.Call) value.Value {
			if start := c.Arg("start"); start.IsMatrix() && start.Dim()[1] == 2 { // as str_locate gives
				n := start.Dim()[0]
				return c.Do("stringr::str_sub", c.Arg("string"), start.Slice(0, n), start.Slice(n, 2*n))
			}
			return withNumbers(c, []string{"start", "end"}, func(s string, bounds []int) string {
				if pattern.IsASCII(s) {
					from, to := span(bounds[0], bounds[1], len(s))
					return s[from:to]
				}
				runes := []rune(s)
				from, to := span(bounds[0], bounds[1], len(runes))
				return string(runes[from:to])
			})
		},
	},
	{
		Name: "str_sub<-", Formals: "string, start = 1L, end = -1L, omit_na = FALSE, value", Unsupported: "omit_na",
		Help: "Replaces the characters between two positions.", Example: "stringr::`str_sub<-`(\"cat\", 1, 1, value = \"b\")",
		Fn: func(c *rt.Call) value.Value {
			side := func(before bool) value.Value {
				return withNumbers(c, []string{"start", "end"}, func(s string, bounds []int) string {
					runes := []rune(s)
					from, to := span(bounds[0], bounds[1], len(runes))
					if before {
						return string(runes[:from])
					}
					return string(runes[to:])
				})
			}
			return c.Do("stringr::str_c", side(true), c.Arg("value"), side(false))
		},
	},
	{
		Name: "str_unique", Formals: `string, locale = "en", ignore_case = FALSE, ...`, Unsupported: "locale ignore_case",
		Help: "Drops repeated strings.", Example: `stringr::str_unique(c("a", "a"))`,
		Fn: func(c *rt.Call) value.Value { return c.Do("unique", value.Strs(c.Strings("string")...)) },
	},
	{
		Name: "word", Formals: `string, start = 1L, end = start, sep = fixed(" ")`,
		Help: "Takes words from each string.", Example: `stringr::word("one two three", 2)`,
		Fn: word,
	},
	{
		Name: "str_trim", Formals: `string, side = c("both", "left", "right")`, Help: "Removes spaces from the ends of each string.", Example: `stringr::str_trim(" a ")`,
		Fn: func(c *rt.Call) value.Value {
			side := c.Choice("side")
			return each(c, func(s string) string {
				if side != "right" {
					s = strings.TrimLeftFunc(s, unicode.IsSpace)
				}
				if side != "left" {
					s = strings.TrimRightFunc(s, unicode.IsSpace)
				}
				return s
			})
		},
	},
	{
		Name: "str_squish", Formals: "string", Help: "Trims each string and leaves one space between words.", Example: `stringr::str_squish(" a  b ")`,
		Fn: func(c *rt.Call) value.Value {
			return each(c, func(s string) string { return strings.Join(strings.Fields(s), " ") })
		},
	},
	{
		Name: "str_pad", Formals: `string, width, side = c("left", "right", "both"), pad = " ", use_width = TRUE`, Unsupported: "use_width",
		Help: "Pads each string to a width.", Example: `stringr::str_pad(7, 3, pad = "0")`,
		Fn: func(c *rt.Call) value.Value {
			side, filler := c.Choice("side"), c.Strings("pad")
			if len(filler) != 1 || utf8.RuneCountInString(filler[0]) != 1 {
				panic(value.Errorf("`pad` must be a single character."))
			}
			return withNumbers(c, []string{"width"}, func(s string, width []int) string {
				total := max(width[0]-format.Width(s), 0)
				if total > format.MaxField {
					panic(rt.Invalid("width"))
				}
				left := map[string]int{"left": total, "both": total / 2}[side]
				return strings.Repeat(filler[0], left) + s + strings.Repeat(filler[0], total-left)
			})
		},
	},
	{
		Name: "str_trunc", Formals: `string, width, side = c("right", "left", "center"), ellipsis = "..."`,
		Help: "Shortens long strings, and marks that it did.", Example: `stringr::str_trunc("statistics", 7)`,
		Fn: func(c *rt.Call) value.Value {
			return withNumbers(c, []string{"width"}, func(s string, width []int) string {
				if utf8.RuneCountInString(s) <= width[0] {
					return s
				}
				runes, kept := []rune(s), max(width[0]-utf8.RuneCountInString(c.Str("ellipsis")), 0)
				tail := map[string]int{"left": kept, "center": kept / 2}[c.Choice("side")]
				return string(runes[:kept-tail]) + c.Str("ellipsis") + string(runes[len(runes)-tail:])
			})
		},
	},
	{
		Name: "str_dup", Formals: "string, times, sep = NULL", Unsupported: "sep", Help: "Repeats each string.", Example: `stringr::str_dup("ab", 2)`,
		Fn: func(c *rt.Call) value.Value { return c.Do("strrep", c.Arg("string"), c.Arg("times")) },
	},
	{
		Name: "str_to_upper", Aliases: "str_to_lower str_to_title str_to_sentence", Formals: `string, locale = "en"`, Unsupported: "locale",
		Help: "Changes the case of letters.", Example: `stringr::str_to_title("the normal law")`,
		Fn: changeCase,
	},
	{
		Name: "str_sort", Aliases: "str_order", Formals: `x, decreasing = FALSE, na_last = TRUE, locale = "en", numeric = FALSE, ...`, Unsupported: "locale",
		Help: "Sorts strings, or gives their order.", Example: `stringr::str_sort(c("b", "A"))`,
		Fn: func(c *rt.Call) value.Value {
			keys := c.Strings("x")
			if c.Bool("numeric") {
				keys = withEvenNumbers(keys)
			}
			order := c.DoWith("order", value.Of(value.Strs(keys...)).With("decreasing", c.Arg("decreasing")).With("na.last", c.Arg("na_last")))
			if c.Name() == "str_order" {
				return order
			}
			return c.Do("[", named(c, value.Strs(c.Strings("x")...)), order)
		},
	},
	{
		Name: "str_replace_na", Formals: `string, replacement = "NA"`, Help: "Replaces missing strings.", Example: `stringr::str_replace_na(c("a", NA))`,
		Fn: func(c *rt.Call) value.Value {
			return value.Strings(value.Map(c.Strings("string"), func(s string) string { return format.ShowNA(s, c.Str("replacement")) }))
		},
	},
}

func isNA(s string) bool { return s == value.NAString }

// named gives a result the names of the first argument, if it is as long.
func named(c *rt.Call, out value.Value) value.Value {
	if c.At(0).Len() != out.Len() || c.At(0).IsList() {
		return out
	}
	return out.WithNames(c.At(0).Names())
}

func each(c *rt.Call, f func(string) string) value.Value {
	return withNumbers(c, nil, func(s string, _ []int) string { return f(s) })
}

// commonLength returns the length that vectors are recycled to; each must have that length or one.
func commonLength(lengths ...int) int {
	n := 1
	for _, length := range lengths {
		if length != 1 && n != 1 && length != n {
			panic(value.Errorf("Can't recycle arguments of sizes %d and %d.", n, length))
		}
		if length != 1 {
			n = length
		}
	}
	return n
}

// withNumbers returns f of each string and the matching elements of some numeric arguments.
func withNumbers(c *rt.Call, names []string, f func(s string, numbers []int) string) value.Value {
	texts, columns := c.Strings("string"), value.Map(names, c.Floats)
	out := make([]string, commonLength(append(value.Map(columns, func(column []float64) int { return len(column) }), len(texts))...))
	numbers := make([]int, len(columns))
	for i := range out {
		out[i] = texts[i%len(texts)]
		for j, column := range columns {
			x := column[i%len(column)]
			if numbers[j] = int(max(min(x, math.MaxInt32), math.MinInt32)); math.IsNaN(x) {
				out[i] = value.NAString
			}
		}
		if !isNA(out[i]) {
			out[i] = f(out[i], numbers)
		}
	}
	return named(c, value.Strings(out))
}

// span turns positions from 1, or from the end if negative, into bounds for a slice of n.
func span(start, end, n int) (from, to int) {
	if start < 0 {
		start += n + 1
	}
	if end < 0 {
		end += n + 1
	}
	from = min(max(start-1, 0), n)
	return from, min(max(end, from), n)
}

func word(c *rt.Call) value.Value {
	sep := " "
	if c.Has("sep") {
		if sep = c.Str("sep"); !c.Arg("sep").Inherits("stringr_fixed") && strings.ContainsAny(sep, `\.[(|*+?^$`) {
			panic(c.Unsupported("a regular expression as sep"))
		}
	}
	return withNumbers(c, []string{"start", "end"}, func(s string, bounds []int) string {
		words := strings.Split(s, sep)
		if max(bounds[0], -bounds[0], bounds[1]) > len(words) {
			return value.NAString
		}
		from, to := span(bounds[0], bounds[1], len(words))
		return strings.Join(words[from:to], sep)
	})
}

func joined(texts []string, sep string) string {
	if slices.ContainsFunc(texts, isNA) {
		return value.NAString
	}
	return strings.Join(texts, sep)
}

func join(c *rt.Call) value.Value {
	parts := value.Map(slices.DeleteFunc(slices.Clone(c.Dots().Values), value.Value.IsNull), c.AsStrings)
	var out []string
	if sep := c.Str("sep"); len(parts) > 0 {
		out = value.Map(vec.Positions(commonLength(value.Map(parts, func(part []string) int { return len(part) })...)), func(i int) string {
			return joined(value.Map(parts, func(part []string) string { return part[i%len(part)] }), sep)
		})
	}
	if c.Arg("collapse").IsNull() {
		return value.Strings(out)
	}
	return value.Str(joined(out, c.Str("collapse")))
}

func changeCase(c *rt.Call) value.Value {
	style := strings.TrimPrefix(c.Name(), "str_to_")
	return each(c, func(s string) string {
		capital := style != "lower"
		return strings.Map(func(r rune) rune {
			changed := unicode.ToLower(r)
			if capital {
				changed = unicode.ToUpper(r)
			}
			switch {
			case style == "upper" || style == "lower":
			case unicode.IsLetter(r) || unicode.IsDigit(r):
				capital = false
			case style == "title":
				capital = capital || !strings.ContainsRune("'’_.", r)
			default:
				capital = capital || r == '?' || r == '!'
			}
			return changed
		}, s)
	})
}

func flatten(c *rt.Call, sep string) value.Value {
	texts := slices.Clone(c.Strings("string"))
	if c.Bool("na.rm") {
		texts = slices.DeleteFunc(texts, isNA)
	}
	if n := len(texts); n > 1 && !c.Arg("last").IsNull() {
		last := c.Str("last")
		if n == 2 && c.Name() == "str_flatten_comma" {
			last = strings.TrimPrefix(last, ",") // two things need no serial comma
		}
		texts = append(texts[:n-2], joined(texts[n-2:], last))
	}
	return value.Str(joined(texts, sep))
}

var digitRuns = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("[0-9]+") })

// withEvenNumbers pads the numbers within some texts with zeros, so that they sort by value.
func withEvenNumbers(texts []string) []string {
	width := format.MaxWidth(texts)
	return value.Map(texts, func(text string) string {
		return digitRuns().ReplaceAllStringFunc(text, func(run string) string { return strings.Repeat("0", width-len(run)) + run })
	})
}
