package textdata

import (
	"fmt"
	"slices"

	"mlr/builtins/internal/delimited"
	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/value"
)

var scanning = []rt.Builtin{
	{
		Name: "scan",
		Formals: `file = "", what = double(), nmax = -1L, n = -1L, sep = "", quote = if (identical(sep, "\n")) "" else "'\"", dec = ".", ` +
			`skip = 0L, nlines = 0L, na.strings = "NA", flush = FALSE, fill = FALSE, strip.white = FALSE, quiet = FALSE, ` +
			`blank.lines.skip = TRUE, multi.line = TRUE, comment.char = "", allowEscapes = FALSE, fileEncoding = "", encoding = "unknown", text, skipNul = FALSE`,
		Help: "Reads numbers or words from a file or text into a vector or list.", Example: `scan(text = "1 2 3", quiet = TRUE)`,
		Fn: scan,
	},
}

func scan(c *rt.Call) value.Value {
	what, dec := c.Arg("what"), oneByte(c, "dec")
	if !what.IsVector() || what.IsList() && (what.Len() == 0 || slices.ContainsFunc(what.Elems(), isNotTemplate)) {
		panic(value.Errorf("invalid 'what' specified"))
	}
	report := func(n int, noun string) {
		if !c.Bool("quiet") {
			c.PrintErr(fmt.Sprintf("Read %d %s%s\n", n, noun, format.Plural(n)))
		}
	}
	if !what.IsList() {
		out := strictly(scanFields(c, 1), what.Kind(), dec)
		report(out.Len(), "item")
		return out
	}
	width := what.Len()
	fields := scanFields(c, width)
	if len(fields)%width != 0 {
		c.Warn("number of items read is not a multiple of the number of columns")
		fields = append(fields, value.NewNA(value.Character, width-len(fields)%width).Strings()...)
	}
	columns := make([]value.Value, width)
	for j, template := range what.Elems() {
		if !template.IsNull() {
			cells := value.Map(slices.Collect(slices.Chunk(fields, width)), func(record []string) string { return record[j] })
			columns[j] = strictly(cells, template.Kind(), dec)
		}
	}
	report(len(fields)/width, "record")
	return value.ListOf(columns...).WithNames(what.Names())
}

func isNotTemplate(v value.Value) bool { return !v.IsAtomic() && !v.IsNull() }

// scanFields reads the fields for records of the given width, within the limits that were asked for.
func scanFields(c *rt.Call, width int) (fields []string) {
	limit, lines, con, na := value.MaxLength, c.Int("nlines"), input(c), c.Strings("na.strings")
	if c.Int("n") > 0 {
		limit = c.Int("n")
	} else if c.Int("nmax") > 0 {
		limit = c.Int("nmax") * width
	}
	isConsole, seen, more := con.Class == "terminal", 0, true
	read := func(text string) int {
		s := delimited.NewScanner(con.Description, text, dialectOf(c))
		if more = false; !isConsole {
			s.SkipLines(c.Int("skip"))
		}
		for len(fields) < limit && (lines <= 0 || seen < lines) && s.Next() {
			seen, more = seen+1, isConsole
			fields = append(fields, fitRecord(c, s.Fields, width, seen)...)
		}
		return s.Offset
	}
	for more && len(fields) < limit && (lines <= 0 || seen < lines) {
		if isConsole {
			con.Text(1, read) // an empty line ends the input
		} else {
			con.Text(-1, read)
		}
	}
	for i, field := range fields {
		if slices.Contains(na, field) {
			fields[i] = value.NAString
		}
	}
	return fields[:min(len(fields), limit)]
}

// fitRecord returns the fields of one line, as the arguments flush, fill and multi.line shape them.
func fitRecord(c *rt.Call, fields []string, width, line int) []string {
	switch {
	case len(fields) == 0:
		return make([]string, width)
	case len(fields) > width && c.Bool("flush"):
		return fields[:width]
	case len(fields)%width == 0:
	case c.Bool("fill"):
		return append(fields, make([]string, width-len(fields)%width)...)
	case !c.Bool("multi.line"):
		panic(value.Errorf("line %d did not have %d elements", line, width))
	}
	return fields
}
