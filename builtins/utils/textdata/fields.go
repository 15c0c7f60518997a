package textdata

import (
	"math"
	"slices"
	"strings"

	"mlr/builtins/internal/delimited"
	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/value"
)

func readFixedWidths(c *rt.Call) value.Value {
	if c.Arg("widths").IsList() {
		panic(c.Unsupported("records of several lines"))
	}
	var lines []string
	input(c).Text(-1, func(text string) int {
		lines = slices.Collect(strings.Lines(text))
		return len(text)
	})
	lines = lines[min(c.Count("skip"), len(lines)):]
	for i, line := range lines {
		if lines[i] = strings.TrimSuffix(line, "\n"); i > 0 || !c.Bool("header") {
			lines[i] = strings.Join(cutFields(lines[i], c.Floats("widths")), c.Str("sep"))
		}
	}
	args := value.Named("text", value.Strings(lines)).With("header", c.Arg("header")).With("sep", c.Arg("sep")).
		With("quote", value.Str("")).With("nrows", c.Arg("n"))
	return c.DoWith("read.table", args.Join(givenArguments(c, "row.names", "col.names")).Join(c.Dots()))
}

// cutFields divides a line by widths, of which a negative one is skipped.
func cutFields(line string, widths []float64) (fields []string) {
	for _, width := range widths {
		field := format.Prefix(line, int(math.Abs(width)))
		if line = line[len(field):]; width >= 0 && field == "" {
			fields = append(fields, "NA")
		} else if width >= 0 {
			fields = append(fields, field)
		}
	}
	return fields
}

func countFields(c *rt.Call) value.Value {
	con := input(c)
	var counts []int
	con.Text(-1, func(text string) int {
		s := delimited.NewScanner(con.Description, text, dialectOf(c))
		for s.SkipLines(c.Int("skip")); s.Next(); {
			counts = append(counts, len(s.Fields))
		}
		return len(text)
	})
	return value.FromInts(counts, 0)
}
