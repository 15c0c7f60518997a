package text

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	rt "mlr/runtime"
	"mlr/runtime/value"
)

var distances = []rt.Builtin{
	{
		Name: "adist", Formals: "x, y = NULL, costs = NULL, counts = FALSE, fixed = TRUE, partial = !fixed, ignore.case = FALSE, useBytes = FALSE",
		Unsupported: "costs counts fixed partial useBytes",
		Help:        "Counts the edits that turn each string into each other.", Example: `adist("kitten", "sitting")`,
		Fn: func(c *rt.Call) value.Value {
			x, y := c.Arg("x"), c.Arg("y")
			if y.IsNull() {
				y = x
			}
			rows, columns, fold := c.AsStrings(x), c.AsStrings(y), c.Bool("ignore.case")
			out := value.Alloc[float64](len(rows) * len(columns))
			for at := range out {
				switch a, b := rows[at%len(rows)], columns[at/len(rows)]; {
				case a == value.NAString || b == value.NAString:
					out[at] = value.NAFloat
				case fold:
					out[at] = editDistance(c, strings.ToLower(a), strings.ToLower(b), false)
				default:
					out[at] = editDistance(c, a, b, false)
				}
			}
			return value.Floats(out).WithDim(len(rows), len(columns)).WithDimNames(x.Names(), y.Names())
		},
	},
	{
		Name: "agrep", Formals: "pattern, x, max.distance = 0.1, costs = NULL, ignore.case = FALSE, value = FALSE, fixed = TRUE", Unsupported: "costs fixed",
		Help: "Finds the strings that hold some text, give or take a few edits.", Example: `agrep("lasy", c("a lazy dog", "a cat"))`,
		Fn: func(c *rt.Call) value.Value {
			found := c.Do("which", nearMatches(c))
			if c.Bool("value") {
				return c.Do("[", value.Strs(c.Strings("x")...), found)
			}
			return found
		},
	},
	{
		Name: "agrepl", Formals: "pattern, x, max.distance = 0.1, costs = NULL, ignore.case = FALSE, fixed = TRUE", Unsupported: "costs fixed",
		Help: "Tells whether each string holds some text, give or take a few edits.", Example: `agrepl("lasy", "a lazy dog")`,
		Fn: nearMatches,
	},
}

// editDistance is Levenshtein's, by the recurrence of Wagner and Fischer (1974) on one row. If
// partial, it is from a to the nearest part of b (Sellers 1980).
func editDistance(c *rt.Call, a, b string, partial bool) float64 {
	letters := []rune(b)
	row := make([]int32, len(letters)+1)
	for j := range row {
		row[j] = int32(j) * value.BoolToInt(!partial)
	}
	for _, r := range a {
		c.Poll()
		diagonal := row[0]
		row[0]++
		for j, letter := range letters {
			diagonal, row[j+1] = row[j+1], min(row[j]+1, row[j+1]+1, diagonal+value.BoolToInt(r != letter))
		}
	}
	if partial {
		return float64(slices.Min(row))
	}
	return float64(row[len(letters)])
}

func nearMatches(c *rt.Call) value.Value {
	text, limit, fold := c.Str("pattern"), c.Float("max.distance"), func(s string) string { return s }
	if limit < 1 {
		limit = math.Ceil(limit * float64(utf8.RuneCountInString(text)))
	}
	if c.Bool("ignore.case") {
		fold = strings.ToLower
	}
	return value.FromBools(value.Map(c.Strings("x"), func(s string) bool {
		return s != value.NAString && editDistance(c, fold(text), fold(s), true) <= limit
	}))
}
