package text

import (
	"strings"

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
					out[at] = editDistance(c, strings.ToLower(a), strings.ToLower(b))
				default:
					out[at] = editDistance(c, a, b)
				}
			}
			return value.Floats(out).WithDim(len(rows), len(columns)).WithDimNames(x.Names(), y.Names())
		},
	},
}

// editDistance is Levenshtein's, by the recurrence of Wagner and Fischer (1974) on one row.
func editDistance(c *rt.Call, a, b string) float64 {
	letters := []rune(b)
	row := make([]int32, len(letters)+1)
	for j := range row {
		row[j] = int32(j)
	}
	for _, r := range a {
		c.Poll()
		diagonal := row[0]
		row[0]++
		for j, letter := range letters {
			diagonal, row[j+1] = row[j+1], min(row[j]+1, row[j+1]+1, diagonal+value.BoolToInt(r != letter))
		}
	}
	return float64(row[len(letters)])
}
