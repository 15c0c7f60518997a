package stringr

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"mlr/builtins/internal/pattern"
	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var matching = []rt.Builtin{
	{
		Name: "fixed", Formals: "pattern, ignore_case = FALSE", Help: "Marks a pattern as plain text.", Example: `stringr::str_detect("a.b", stringr::fixed("."))`,
		Fn: func(c *rt.Call) value.Value { return modified(c, c.Arg("pattern")) },
	},
	{
		Name: "regex", Formals: "pattern, ignore_case = FALSE, multiline = FALSE, comments = FALSE, dotall = FALSE, ...",
		Help: "Gives options to a regular expression.", Example: `stringr::str_detect("A", stringr::regex("a", ignore_case = TRUE))`,
		Fn: func(c *rt.Call) value.Value {
			text := c.Arg("pattern")
			for _, option := range [][2]string{{"multiline", "(?m)"}, {"comments", "(?x)"}, {"dotall", "(?s)"}} {
				if c.Bool(option[0]) {
					text = c.Do("stringr::str_c", value.Str(option[1]), text)
				}
			}
			return modified(c, text)
		},
	},
	{
		Name: "boundary", Formals: `type = c("character", "line_break", "sentence", "word"), skip_word_none = NA, ...`, Unsupported: "skip_word_none",
		Help: "Makes a pattern that stands for each word or character.", Example: `stringr::str_count("one two", stringr::boundary("word"))`,
		Fn: func(c *rt.Call) value.Value {
			text, known := map[string]string{"character": "(?s).", "word": `\w+(?:(?:(?<=\p{L})['’.](?=\p{L})|(?<=\d)[.,](?=\d))\w+)*`}[c.Choice("type")]
			if !known {
				panic(c.Unsupported("this type"))
			}
			return value.Str(text).WithClass("stringr_boundary", "stringr_pattern", "character")
		},
	},
	{
		Name: "str_match_all", Formals: "string, pattern", Help: "Gives every match and its groups, as a matrix for each string.", Example: `stringr::str_match_all("a1b2", "(.)([0-9])")`,
		Fn: func(c *rt.Call) value.Value {
			width := 1
			if patterns := c.Strings("pattern"); len(patterns) == 1 && !isNA(patterns[0]) {
				width = compile(c, patterns[0]).Stride() / 2
			}
			return named(c, value.ListOf(search(c, -1, value.NewNA(value.Character, width).WithDim(1, width).Share(), func(m matches) value.Value {
				columns := value.Map(vec.Positions(m.Stride()/2), m.group)
				return value.Strings(slices.Concat(columns...)).WithDim(len(columns[0]), len(columns))
			})...))
		},
	},
	{
		Name: "str_locate_all", Formals: "string, pattern", Help: "Gives the start and end of every match.", Example: `stringr::str_locate_all("banana", "an")`,
		Fn: func(c *rt.Call) value.Value {
			return named(c, value.ListOf(search(c, -1, locations([]int32{value.NAInt}, []int32{value.NAInt}).Share(), func(m matches) value.Value {
				return locations(m.edges(0), m.edges(1))
			})...))
		},
	},
	{
		Name: "str_view", Aliases: "str_view_all", Formals: "string, pattern = NULL, match = TRUE", Flags: rt.Invisible,
		Help: "Prints strings with their matches marked.", Example: `stringr::str_view("banana", "an")`,
		Fn: view,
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
			out := matrix(rows, 1, value.NAString)
			if names := compile(c, c.Str("pattern")).Names; strings.Join(names, "") != "" && len(names)+1 == out.Dim()[1] {
				return out.WithDimNames(nil, append([]string{""}, names...))
			}
			return out
		},
	},
	{
		Name: "str_locate", Formals: "string, pattern", Help: "Gives the start and end of the first match.", Example: `stringr::str_locate("banana", "an")`,
		Fn: func(c *rt.Call) value.Value {
			edge := func(side int) []int32 {
				return search(c, 1, value.NAInt, func(m matches) int32 {
					return append(m.edges(side), value.NAInt)[0]
				})
			}
			return locations(edge(0), edge(1))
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
			if c.Count("n") > value.MaxLength {
				panic(rt.Invalid("n"))
			}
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

func locations(starts, ends []int32) value.Value {
	return value.Ints(slices.Concat(starts, ends)).WithDim(len(starts), 2).WithDimNames(nil, []string{"start", "end"})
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
		return named(c, value.Strings(search(c, replaceLimit(c), value.NAString, func(m matches) string {
			if len(m.spans) == 0 {
				return m.text
			}
			replacements := c.AsStrings(c.Invoke(c.Arg("replacement"), value.Strings(m.group(0))))
			if len(replacements) != len(m.spans)/m.Stride() {
				panic(value.Errorf("`replacement` function must return a vector the same length as the input."))
			} else if slices.ContainsFunc(replacements, isNA) {
				return value.NAString
			}
			return m.rewritten(replacements)
		})))
	}
	return substitute(c, c.Strings("replacement"))
}

func replaceLimit(c *rt.Call) int {
	if strings.HasSuffix(c.Name(), "_all") {
		return -1
	}
	return 1
}

func view(c *rt.Call) value.Value {
	lines, shown := c.Strings("string"), vec.Positions(len(c.Strings("string")))
	if !c.Arg("pattern").IsNull() {
		shown = nil
		lines = search(c, -1, value.NAString, func(m matches) string {
			if wanted := c.Arg("match"); wanted.Len() == 1 && wanted.IsNAAt(0) || len(m.spans) > 0 == c.Bool("match") || c.Name() == "str_view_all" && !c.Has("match") {
				shown = append(shown, m.index)
			}
			return m.rewritten(value.Map(m.group(0), func(match string) string { return "<" + match + ">" }))
		})
	}
	const most = 20
	head := shown[:min(len(shown), most)]
	labels := value.Map(head, func(i int) string { return "[" + strconv.Itoa(i+1) + "]" })
	for k, i := range head {
		label := format.PadLeft(labels[k], format.MaxWidth(labels)) + " │ "
		c.Print(label + strings.ReplaceAll(format.ShowNA(lines[i], "NA"), "\n", "\n"+format.PadLeft("│ ", format.Width(label))) + "\n")
	}
	if len(shown) > most {
		c.Printf("... and %d more\n", len(shown)-most)
	}
	return value.Strs(lines...).Take(shown)
}

func substitute(c *rt.Call, replacements []string) value.Value {
	limit, dialect := replaceLimit(c), pattern.ICU
	if c.Arg("pattern").Inherits("stringr_fixed") {
		dialect = pattern.Fixed
	}
	if n := commonLength(c.Arg("string").Len(), c.Arg("pattern").Len()); len(replacements) != 1 && len(replacements) != n {
		panic(value.Errorf("Can't recycle `replacement` (size %d) to size %d.", len(replacements), n))
	}
	templates := value.Map(replacements, func(text string) pattern.Template { return pattern.NewTemplate(text, dialect) })
	var text []byte
	return named(c, value.Strings(search(c, limit, value.NAString, func(m matches) string {
		if i := m.index % len(templates); !isNA(replacements[i]) || len(m.spans) == 0 {
			text = m.Replace(text[:0], m.text, m.spans, templates[i])
			return string(text)
		}
		return value.NAString
	})))
}
