package tidyr

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/pattern"
	"mlr/builtins/packages/rlang"
	"mlr/builtins/packages/tibble"
	"mlr/builtins/packages/tidyselect"
	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var textColumns = []rt.Builtin{
	{
		Name: "separate", Flags: rt.Lazy,
		Formals: `data, col, into, sep = "[^[:alnum:]]+", remove = TRUE, convert = FALSE, extra = "warn", fill = "warn", ...`,
		Help:    "Splits a column of text into several.", Example: `separate(tibble(x = "a-1"), x, c("letter", "number"))`,
		Fn: func(c *rt.Call) value.Value {
			return splitColumn(c, func(texts value.Value, count int) []value.Value {
				return pieces(c, texts, c.Arg("sep"), count, c.Choice("extra", "warn", "drop", "merge"), c.Choice("fill", "warn", "right", "left"))
			})
		},
	},
	{
		Name: "extract", Formals: `data, col, into, regex = "([[:alnum:]]+)", remove = TRUE, convert = FALSE, ...`, Flags: rt.Lazy,
		Help: "Makes a column of each group of a regular expression.", Example: `extract(tibble(x = "a1"), x, c("letter", "number"), "(.)(.)")`,
		Fn: func(c *rt.Call) value.Value {
			return splitColumn(c, func(texts value.Value, count int) []value.Value { return captured(c, texts, c.Arg("regex"), count) })
		},
	},
	{
		Name: "separate_wider_delim", Flags: rt.Lazy, Unsupported: "names_repair",
		Formals: `data, cols, delim, ..., names = NULL, names_sep = NULL, names_repair = "check_unique", too_few = "error", too_many = "error", cols_remove = TRUE`,
		Help:    "Splits a column of text into several, at a fixed delimiter.", Example: `separate_wider_delim(tibble(x = "a-1"), x, "-", names = c("l", "n"))`,
		Fn: separateWider,
	},
	{
		Name: "separate_wider_position", Flags: rt.Lazy, Unsupported: "names_sep names_repair too_few",
		Formals: `data, cols, widths, ..., names_sep = NULL, names_repair = "check_unique", too_few = "error", too_many = "error", cols_remove = TRUE`,
		Help:    "Splits a column of text into several, of fixed widths.", Example: `separate_wider_position(tibble(x = "a1"), x, c(l = 1, n = 1))`,
		Fn: func(c *rt.Call) value.Value {
			patterns := value.Map(c.Floats("widths"), func(width float64) string { return fmt.Sprintf(".{%.0f}", width) })
			if c.Choice("too_many", "error", "drop") == "drop" {
				patterns = append(patterns, ".*")
			}
			return separateByPatterns(c, patterns, c.Arg("widths").Names())
		},
	},
	{
		Name: "separate_wider_regex", Formals: `data, cols, patterns, ..., names_sep = NULL, names_repair = "check_unique", too_few = "error", cols_remove = TRUE`, Flags: rt.Lazy, Unsupported: "names_sep names_repair too_few",
		Help: "Splits a column of text by a series of patterns, and keeps the named ones.", Example: `separate_wider_regex(tibble(x = "a-1"), x, c(l = ".", "-", n = "."))`,
		Fn: func(c *rt.Call) value.Value {
			return separateByPatterns(c, c.Strings("patterns"), c.Arg("patterns").Names())
		},
	},
	{
		Name: "separate_rows", Formals: `data, ..., sep = "[^[:alnum:].]+", convert = FALSE`, Flags: rt.Lazy,
		Help: "Splits a column of text into several rows.", Example: `separate_rows(tibble(x = "a,b"), x)`,
		Fn: func(c *rt.Call) value.Value {
			data := wholeData(c)
			chosen := tidyselect.Select(c, data.Items(), rlang.Dots(c)...)
			out := separateRows(c, data, chosen, c.Arg("sep"))
			for _, p := range chosen {
				if name := data.Names()[p.At]; !out.Field(name).IsNull() {
					out = out.WithField(name, converted(c, out.Field(name)))
				}
			}
			return out
		},
	},
	{
		Name: "separate_longer_delim", Formals: "data, cols, delim, ...", Flags: rt.Lazy,
		Help: "Splits a column of text into several rows, at a fixed delimiter.", Example: `separate_longer_delim(tibble(x = "a,b"), x, ",")`,
		Fn: func(c *rt.Call) value.Value {
			data := wholeData(c)
			out := separateRows(c, data, tidyselect.Arg(c, data.Items(), "cols"), delimiter(c))
			return tibble.Like(data, out.Items(), frame.Rows(out))
		},
	},
	{
		Name: "unite", Formals: `data, col, ..., sep = "_", remove = TRUE, na.rm = FALSE`, Flags: rt.Lazy,
		Help: "Pastes several columns into one.", Example: "unite(head(cars), both, speed, dist)",
		Fn: unite,
	},
}

func perlPattern(c *rt.Call, text value.Value) *pattern.Pattern {
	if text.Len() == 0 || text.IsNAAt(0) {
		panic(rt.Invalid("pattern"))
	}
	return pattern.Compile(c.Interp, pattern.Spec{Text: c.AsStrings(text)[0], Dialect: pattern.Perl})
}

// splitAll cuts each text at the matches of a regular expression, into at most so many pieces.
func splitAll(c *rt.Call, texts, sep value.Value, most int) [][]string {
	p := perlPattern(c, sep)
	var spans []int
	return value.Map(texts.Strings(), func(text string) []string {
		if text == value.NAString {
			return []string{text}
		}
		spans = p.Find(spans[:0], text, -1)
		parts, from := make([]string, 0, len(spans)/p.Stride()+1), 0
		for i := 0; i < len(spans) && len(parts) != most-1 && (i == 0 || spans[i] < len(text)); i += p.Stride() {
			parts, from = append(parts, text[from:spans[i]]), spans[i+1]
		}
		return append(parts, text[from:])
	})
}

// cutAt cuts a text after some characters; a negative position counts from the right.
func cutAt(text string, positions []float64) []string {
	if text == value.NAString {
		return []string{text}
	}
	var parts []string
	runes, from := []rune(text), 0
	for _, position := range positions {
		if position < 0 {
			position += float64(len(runes))
		}
		to := min(max(int(position), from), len(runes))
		parts, from = append(parts, string(runes[from:to])), to
	}
	return append(parts, string(runes[from:]))
}

// pieces splits texts into count columns. extra and fill say what to do with too many or too few pieces.
func pieces(c *rt.Call, texts, sep value.Value, count int, extra, fill string) []value.Value {
	var rows [][]string
	switch {
	case sep.IsNumber():
		rows = value.Map(texts.Strings(), func(text string) []string { return cutAt(text, sep.Floats()) })
	case extra == "merge":
		rows = splitAll(c, texts, sep, count)
	default:
		rows = splitAll(c, texts, sep, -1)
	}
	long, short := 0, 0
	for i, row := range rows {
		if len(row) > count {
			long++
		} else if len(row) < count && !texts.IsNAAt(i) {
			if short++; fill == "left" {
				rows[i] = append(slices.Repeat([]string{value.NAString}, count-len(row)), row...)
			}
		}
	}
	if long > 0 && extra == "warn" {
		c.Warn("Expected %d pieces. Additional pieces discarded in %d rows.", count, long)
	}
	if short > 0 && fill == "warn" {
		c.Warn("Expected %d pieces. Missing pieces filled with `NA` in %d rows.", count, short)
	}
	return transposed(rows, count)
}

func transposed(rows [][]string, count int) []value.Value {
	return value.Map(vec.Positions(count), func(k int) value.Value {
		return value.Strings(value.Map(rows, func(row []string) string {
			if k < len(row) {
				return row[k]
			}
			return value.NAString
		}))
	})
}

// captured returns a column for each group of a regular expression, with NA where it does not match.
func captured(c *rt.Call, texts, regex value.Value, count int) []value.Value {
	p := perlPattern(c, regex)
	if len(p.Names) != count {
		panic(value.Errorf("`regex` should define %d groups; %d found.", count, len(p.Names)))
	}
	var spans []int
	return transposed(value.Map(texts.Strings(), func(text string) []string {
		if spans = p.Find(spans[:0], text, 1); len(spans) == 0 || text == value.NAString {
			return nil
		}
		groups := make([]string, count)
		for k := range groups {
			groups[k] = text[max(0, spans[2*k+2]):max(0, spans[2*k+3])]
		}
		return groups
	}), count)
}

// replacing returns columns with others inserted at a position, less some old ones.
func replacing(columns value.Items, at int, added value.Items, removed []string) value.Items {
	part := func(from, to int) value.Items {
		return value.Items{Values: columns.Values[from:to], Names: columns.Names[from:to]}.Without(slices.Concat(removed, added.Names)...)
	}
	return part(0, at).Join(added).Join(part(at, columns.Len()))
}

func separateWider(c *rt.Call) value.Value {
	data, names := wholeData(c), c.Strings("names")
	column := tidyselect.One(c, data.Items(), "cols")
	few, many := c.Choice("too_few", "error", "align_start", "align_end"), c.Choice("too_many", "error", "drop", "merge")
	texts, sep := value.Strs(c.AsStrings(data.At(column.At))...).Share(), delimiter(c)
	rows := splitAll(c, texts, sep, -1)
	if !c.Arg("names_sep").IsNull() {
		if len(names) == 0 {
			names = c.AsStrings(vec.Sequence(slices.Max(append(value.Map(rows, func(row []string) int { return len(row) }), 1))))
		}
		names = value.Map(names, func(name string) string { return column.Name + c.Str("names_sep") + name })
	} else if len(names) == 0 {
		panic(value.Errorf("Must specify at least one of `names` or `names_sep`."))
	}
	for i, row := range rows {
		if !texts.IsNAAt(i) && (len(row) < len(names) && few == "error" || len(row) > len(names) && many == "error") {
			panic(value.Errorf("Expected %d pieces in each element of `%s`.", len(names), column.Name).WithHint("say what to do with too_few or too_many"))
		}
	}
	fill := map[string]string{"align_end": "left"}[few]
	return widened(c, data, column, value.Items{Values: pieces(c, texts, sep, len(names), many, fill), Names: names}.Without(value.NAString))
}

// delimiter returns the argument delim as a regular expression.
func delimiter(c *rt.Call) value.Value {
	if c.Arg("delim").Inherits("stringr_regex") {
		return value.Str(c.Str("delim")).Share()
	}
	return value.Str(regexp.QuoteMeta(c.Str("delim"))).Share()
}

func separateRows(c *rt.Call, data value.Value, chosen tidyselect.Selection, sep value.Value) value.Value {
	data = data.Clone()
	for _, p := range chosen {
		parts := splitAll(c, value.Strs(c.AsStrings(data.At(p.At))...), sep, -1)
		data.SetElem(p.At, value.ListOf(value.Map(parts, value.Strings)...))
	}
	return unnest(c, data, chosen, false)
}

// separateByPatterns makes a column of what each named pattern matches. Together they must match each whole text.
func separateByPatterns(c *rt.Call, patterns, names []string) value.Value {
	data := wholeData(c)
	column := tidyselect.One(c, data.Items(), "cols")
	texts := value.Strs(c.AsStrings(data.At(column.At))...).Share()
	parts := captured(c, texts, value.Str("^("+strings.Join(patterns, ")(")+")$"), len(patterns))
	for i := range texts.Len() {
		if len(names) == 0 || parts[0].IsNAAt(i) && !texts.IsNAAt(i) {
			panic(value.Errorf("Expected each value of `%s` to match the named pieces, from start to end.", column.Name))
		}
	}
	return widened(c, data, column, value.Items{Values: parts[:len(names)], Names: names}.Without(""))
}

// widened returns the data with new columns in place of, or before, the one that they were cut from.
func widened(c *rt.Call, data value.Value, column tidyselect.Pick, added value.Items) value.Value {
	var removed []string
	if c.Bool("cols_remove") {
		removed = []string{column.Name}
	}
	return asTibble(data, replacing(data.Items(), column.At, added, removed), frame.Rows(data))
}

func splitColumn(c *rt.Call, split func(texts value.Value, count int) []value.Value) value.Value {
	data, into := wholeData(c), c.Strings("into")
	column := tidyselect.One(c, data.Items(), "col")
	parts := split(value.Strs(c.AsStrings(data.At(column.At))...).Share(), len(into))
	added := value.Items{Values: value.Map(parts, func(part value.Value) value.Value { return converted(c, part) }), Names: into}
	var removed []string
	if c.Bool("remove") {
		removed = []string{column.Name}
	}
	return tibble.WithColumns(data, replacing(data.Items(), column.At+1, added.Without(value.NAString), removed))
}

func unite(c *rt.Call) value.Value {
	data := wholeData(c)
	chosen := tidyselect.Select(c, data.Items(), rlang.Dots(c)...)
	if len(chosen) == 0 {
		chosen = chosen.Others(data.Items())
	}
	texts, skip, sep := value.Map(chosen.From(data.Items()).Values, c.AsStrings), c.Bool("na.rm"), c.Str("sep")
	room := make([]string, len(texts))
	joined := value.Map(vec.Positions(frame.Rows(data)), func(row int) string {
		parts := room[:0]
		for _, column := range texts {
			if !skip || column[row] != value.NAString {
				parts = append(parts, format.ShowNA(column[row], "NA"))
			}
		}
		return strings.Join(parts, sep)
	})
	var removed []string
	if c.Bool("remove") {
		removed = chosen.Names()
	}
	at := slices.Min(append(chosen.Positions(), data.Len()))
	return tibble.WithColumns(data, replacing(data.Items(), at, value.Named(nameArg(c, "col"), value.Strings(joined)), removed))
}
