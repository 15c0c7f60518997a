package stringr

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"mlr/builtins/internal/pattern"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var matching = []rt.Builtin{
	{
		Name: "fixed", Formals: "pattern, ignore_case = FALSE", Help: "Marks a pattern as plain text.", Example: `stringr::str_detect("a.b", stringr::fixed("."))`,
		Fn: func(c *rt.Call) value.Value { return modified(c, c.Arg("pattern")) },
	},
	{
		Name: "regex", Formals: "pattern, ignore_case = FALSE, multiline = FALSE, comments = FALSE, dotall = FALSE, ...", Unsupported: "multiline comments dotall",
		Help: "Gives options to a regular expression.", Example: `stringr::str_detect("A", stringr::regex("a", ignore_case = TRUE))`,
		Fn: func(c *rt.Call) value.Value { return modified(c, c.Arg("pattern")) },
	},
	{
		Name: "str_detect", Aliases: "str_starts str_ends", Formals: "string, pattern, negate = FALSE",
		Help: "Tells whether each string has, starts with or ends with a pattern.", Example: `stringr::str_detect(month.name, "ber")`,
		Fn: detect,
	},
	{
		Name: "str_subset", Formals: "string, pattern, negate = FALSE", Help: "Keeps the strings that have a pattern.", Example: `stringr::str_subset(month.name, "ber")`,
		Fn: func(c *rt.Call) value.Value {
			return c.Do("[", named(c, value.Strs(c.Strings("string")...)), c.Do("which", detect(c)))
		},
	},
	{
		Name: "str_which", Formals: "string, pattern, negate = FALSE", Help: "Finds the strings that have a pattern.", Example: `stringr::str_which(month.name, "ber")`,
		Fn: func(c *rt.Call) value.Value { return c.Do("which", detect(c)) },
	},
	{
		Name: "str_count", Formals: `string, pattern = ""`, Help: "Counts the matches in each string.", Example: `stringr::str_count("banana", "a")`,
		Fn: func(c *rt.Call) value.Value {
			return named(c, value.Ints(search(c, -1, value.NAInt, func(m matches) int32 { return int32(len(m.spans) / m.Stride()) })))
		},
	},
	{
		Name: "str_extract", Formals: "string, pattern, group = NULL", Help: "Takes out the first match in each string.", Example: `stringr::str_extract("a12", "[0-9]+")`,
		Fn: func(c *rt.Call) value.Value {
			group := 0
			if !c.Arg("group").IsNull() {
				group = c.Count("group")
			}
			return named(c, value.Strings(search(c, 1, value.NAString, func(m matches) string { return at(m.group(group), 0) })))
		},
	},
	{
		Name: "str_extract_all", Formals: "string, pattern, simplify = FALSE", Help: "Takes out every match.", Example: `stringr::str_extract_all("a1b22", "[0-9]+")`,
		Fn: func(c *rt.Call) value.Value {
			return listOrMatrix(c, search(c, -1, []string{value.NAString}, func(m matches) []string { return m.group(0) }), 0)
		},
	},
	{
		Name: "str_match", Formals: "string, pattern", Help: "Gives the first match and its groups, as a matrix.", Example: `stringr::str_match("k=v", "(.)=(.)")`,
		Fn: func(c *rt.Call) value.Value {
			rows := search(c, 1, nil, func(m matches) []string {
				return value.Map(vec.Positions(m.Stride()/2), func(group int) string { return at(m.group(group), 0) })
			})
			return matrix(rows, 1, value.NAString)
		},
	},
	{
		Name: "str_locate", Formals: "string, pattern", Help: "Gives the start and end of the first match.", Example: `stringr::str_locate("banana", "an")`,
		Fn: func(c *rt.Call) value.Value {
			edge := func(side int) []int32 {
				return search(c, 1, value.NAInt, func(m matches) int32 {
					if len(m.spans) == 0 {
						return value.NAInt
					}
					return int32(utf8.RuneCountInString(m.text[:m.spans[side]]) + 1 - side)
				})
			}
			starts := edge(0)
			return value.Ints(append(starts, edge(1)...)).WithDim(len(starts), 2).WithDimNames(nil, []string{"start", "end"})
		},
	},
	{
		Name: "str_replace", Aliases: "str_replace_all", Formals: "string, pattern, replacement",
		Help: "Replaces the first match, or every match.", Example: `stringr::str_replace_all("banana", "a", "o")`,
		Fn: replace,
	},
	{
		Name: "str_remove", Aliases: "str_remove_all", Formals: "string, pattern",
		Help: "Removes the first match, or every match.", Example: `stringr::str_remove_all("banana", "a")`,
		Fn: func(c *rt.Call) value.Value { return substitute(c, []string{""}) },
	},
	{
		Name: "str_split", Formals: "string, pattern, n = Inf, simplify = FALSE", Help: "Splits each string at a pattern.", Example: `stringr::str_split("a,b", ",")`,
		Fn: func(c *rt.Call) value.Value {
			if n := c.Float("n"); n > 0 && n < math.MaxInt32 {
				return listOrMatrix(c, search(c, int(n)-1, []string{value.NAString}, matches.pieces), int(n))
			}
			return listOrMatrix(c, search(c, -1, []string{value.NAString}, matches.pieces), 0)
		},
	},
	{
		Name: "str_split_fixed", Formals: "string, pattern, n", Help: "Splits each string into a row of a matrix.", Example: `stringr::str_split_fixed("a,b,c", ",", 2)`,
		Fn: func(c *rt.Call) value.Value {
			return matrix(search(c, c.Count("n")-1, []string{value.NAString}, matches.pieces), c.Count("n"), "")
		},
	},
	{
		Name: "str_split_i", Formals: "string, pattern, i", Help: "Splits each string and keeps one piece.", Example: `stringr::str_split_i("a,b", ",", 2)`,
		Fn: func(c *rt.Call) value.Value {
			return named(c, value.Strings(search(c, -1, value.NAString, func(m matches) string {
				if pieces := m.pieces(); c.Int("i") < 0 {
					return at(pieces, len(pieces)+c.Int("i"))
				}
				return at(m.pieces(), c.Int("i")-1)
			})))
		},
	},
	{
		Name: "str_split_1", Formals: "string, pattern", Help: "Splits one string into a vector.", Example: `stringr::str_split_1("a,b", ",")`,
		Fn: func(c *rt.Call) value.Value {
			return value.Strings(slices.Concat(search(c, -1, nil, matches.pieces)...))
		},
	},
}

func modified(c *rt.Call, text value.Value) value.Value {
	return text.WithAttr("options", value.Named("case_insensitive", c.Arg("ignore_case")).List()).
		WithClass("stringr_"+c.Name(), "stringr_pattern", "character")
}

// matches are the places where a pattern occurs in one string.
type matches struct {
	*pattern.Pattern
	text  string
	spans []int
	index int // of the string among the results
}

func at(texts []string, i int) string {
	if i < 0 || i >= len(texts) {
		return value.NAString
	}
	return texts[i]
}

// group returns what a group, or with 0 the whole pattern, matched each time.
func (m matches) group(number int) (texts []string) {
	if number > len(m.Names) {
		panic(value.Errorf("the pattern has no group %d", number))
	}
	for spans := range slices.Chunk(m.spans, m.Stride()) {
		if spans[2*number] < 0 {
			texts = append(texts, value.NAString)
		} else {
			texts = append(texts, m.text[spans[2*number]:spans[2*number+1]])
		}
	}
	return texts
}

func (m matches) pieces() (pieces []string) {
	done := 0
	for spans := range slices.Chunk(m.spans, m.Stride()) {
		pieces, done = append(pieces, m.text[done:spans[0]]), spans[1]
	}
	return append(pieces, m.text[done:])
}

func compile(c *rt.Call, text string) *pattern.Pattern {
	given := c.Arg("pattern")
	spec := pattern.Spec{Text: text, Dialect: pattern.ICU, IgnoreCase: given.Attr("options").Field("case_insensitive") == value.True}
	if given.Inherits("stringr_fixed") {
		spec.Text = `\Q` + text + `\E`
	}
	switch name := c.Name(); {
	case name == "str_starts":
		spec.Text = "^(?:" + spec.Text + ")"
	case name == "str_ends":
		spec.Text = "(?:" + spec.Text + ")$"
	case text == "" && strings.HasPrefix(name, "str_split"):
		spec.Text = "(?s)(?<=.)(?=.)" // an empty pattern stands for the characters
	case text == "":
		spec.Text = "(?s)."
	}
	return pattern.Compile(c.Interp, spec)
}

// search returns f of up to limit matches of each pattern in each string, or missing.
func search[T any](c *rt.Call, limit int, missing T, f func(matches) T) []T {
	texts, patterns := c.Strings("string"), c.Strings("pattern")
	compiled := value.Map(patterns, func(text string) *pattern.Pattern {
		if isNA(text) {
			return nil
		}
		return compile(c, text)
	})
	out := make([]T, commonLength(len(texts), len(patterns)))
	var m matches
	for i := range out {
		if m.Pattern, m.text, m.index, out[i] = compiled[i%len(compiled)], texts[i%len(texts)], i, missing; m.Pattern != nil && !isNA(m.text) {
			if m.spans = m.spans[:0]; limit != 0 {
				m.spans = m.Find(m.spans, m.text, limit)
			}
			out[i] = f(m)
		}
	}
	return out
}

func detect(c *rt.Call) value.Value {
	negate := c.Bool("negate")
	return named(c, value.Logicals(search(c, 1, value.NAInt, func(m matches) int32 { return value.BoolToInt(len(m.spans) > 0 != negate) })))
}

func listOrMatrix(c *rt.Call, rows [][]string, columns int) value.Value {
	if c.Bool("simplify") {
		return matrix(rows, columns, "")
	}
	return named(c, value.ListOf(value.Map(rows, func(row []string) value.Value { return value.Strs(row...) })...))
}

func matrix(rows [][]string, columns int, filler string) value.Value {
	for _, row := range rows {
		columns = max(columns, len(row))
	}
	cells := value.Alloc[string](len(rows) * columns)
	for i, row := range rows {
		for j := range columns {
			if cells[i+j*len(rows)] = filler; j < len(row) {
				cells[i+j*len(rows)] = row[j]
			}
		}
	}
	return value.Strings(cells).WithDim(len(rows), columns)
}

func replace(c *rt.Call) value.Value {
	if pairs := c.Arg("pattern"); pairs.Names() != nil && !c.Has("replacement") {
		out := c.Arg("string")
		for i, replacement := range c.Strings("pattern") {
			out = c.Do("stringr::str_replace_all", out, value.Str(pairs.Names()[i]).WithAttrsOf(pairs.WithNames(nil)), value.Str(replacement))
		}
		return out
	}
	if c.Arg("replacement").IsFunction() {
		panic(c.Unsupported("a function as the replacement"))
	}
	return substitute(c, c.Strings("replacement"))
}

func substitute(c *rt.Call, replacements []string) value.Value {
	limit, dialect := 1, pattern.ICU
	if strings.HasSuffix(c.Name(), "_all") {
		limit = -1
	}
	if c.Arg("pattern").Inherits("stringr_fixed") {
		dialect = pattern.Fixed
	}
	if n := commonLength(c.Arg("string").Len(), c.Arg("pattern").Len()); len(replacements) != 1 && len(replacements) != n {
		panic(value.Errorf("Can't recycle `replacement` (size %d) to size %d.", len(replacements), n))
	}
	templates := value.Map(replacements, func(text string) pattern.Template { return pattern.NewTemplate(text, dialect) })
	return named(c, value.Strings(search(c, limit, value.NAString, func(m matches) string {
		if i := m.index % len(templates); !isNA(replacements[i]) || len(m.spans) == 0 {
			return string(m.Replace(nil, m.text, m.spans, templates[i]))
		}
		return value.NAString
	})))
}
