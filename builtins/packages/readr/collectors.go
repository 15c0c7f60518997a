package readr

import (
	"slices"
	"strings"

	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var collectors = []rt.Builtin{
	{
		Name: "col_guess", Aliases: "col_logical col_integer col_double col_number col_character col_skip",
		Help: "Names the type of a column, for col_types.", Example: "readr::cols(x = readr::col_integer())",
		Fn: collect,
	},
	{
		Name: "col_date", Aliases: "col_datetime col_time", Formals: `format = ""`,
		Help: "Says that a column holds dates or times.", Example: `readr::cols(x = readr::col_date("%d/%m/%Y"))`,
		Fn: collect,
	},
	{
		Name: "col_factor", Formals: "levels = NULL, ordered = FALSE, include_na = FALSE", Unsupported: "include_na",
		Help: "Says that a column is a factor.", Example: "readr::cols(x = readr::col_factor())",
		Fn: collect,
	},
	{
		Name: "cols", Formals: "..., .default = col_guess()",
		Help: "Gives the types of some columns.", Example: `readr::cols(x = "i")`,
		Fn: func(c *rt.Call) value.Value {
			if !c.Has(".default") {
				return newSpec(c.Dots().List(), value.Str("?"))
			}
			return newSpec(c.Dots().List(), c.Arg(".default"))
		},
	},
	{
		Name: "cols_only", Formals: "...", Help: "Gives the types of the only columns to read.", Example: `readr::cols_only(x = "i")`,
		Fn: func(c *rt.Call) value.Value { return newSpec(c.Dots().List(), value.Str("_")) },
	},
	{
		Name: "spec", Formals: "x", Help: "Returns the types that a table was read with.", Example: `readr::spec(readr::read_csv(I("x\n1")))`,
		Fn: func(c *rt.Call) value.Value { return c.Arg("x").Attr("spec") },
	},
	{
		Name: "print.col_spec", Formals: "x, ...", Flags: rt.Method | rt.Invisible, Help: "Prints the types of columns as code.",
		Fn: func(c *rt.Call) value.Value {
			c.Print(strings.Join(specLines(c.Arg("x")), "\n") + "\n")
			return c.Arg("x")
		},
	},
	{
		Name: "str.col_spec", Formals: `object, ..., indent.str = ""`, Flags: rt.Method | rt.Invisible, Help: "Shows the types of columns as code.",
		Fn: func(c *rt.Call) value.Value {
			c.Print("\n")
			for _, line := range specLines(c.Arg("object")) {
				c.Print(c.Str("indent.str") + " " + line + "\n")
			}
			return value.Null
		},
	},
	{
		Name: "[.spec_tbl_df", Formals: "x, ...", Flags: rt.Method | rt.Lazy, Help: "Takes part of a table, which no longer matches its file.",
		Fn: func(c *rt.Call) value.Value {
			part := c.Next()
			if !part.Inherits("spec_tbl_df") {
				return part
			}
			return part.WithClass(part.Class()[1:]...).WithoutAttrs("spec", "problems")
		},
	},
	{
		Name: "locale", Aliases: "default_locale", Unsupported: "date_names time_format asciify",
		Formals: `date_names = "en", date_format = "%AD", time_format = "%AT", decimal_mark = ".", grouping_mark = ",", tz = "UTC", encoding = "UTF-8", asciify = FALSE`,
		Help:    "Says how a file writes numbers, dates and text.", Example: `readr::parse_number("1.200,5", locale = readr::locale(decimal_mark = ","))`,
		Fn: func(c *rt.Call) value.Value {
			fields := argumentsOf(c, "date_format", "decimal_mark", "grouping_mark", "tz", "encoding").List()
			if c.Str("grouping_mark") == "." && !c.Has("decimal_mark") {
				fields = fields.WithField("decimal_mark", value.Str(","))
			}
			return fields.WithClass("locale")
		},
	},
}

// argumentsOf returns those of the named arguments that the builtin has.
func argumentsOf(c *rt.Call, names ...string) (args value.Items) {
	for _, name := range names {
		if c.HasFormal(name) {
			args.Add(name, c.Arg(name))
		}
	}
	return args
}

func collect(c *rt.Call) value.Value {
	_, kind, _ := strings.Cut(c.Name(), "_")
	return newCollector(kind, argumentsOf(c, "format", "levels", "ordered"))
}

func newCollector(kind string, settings value.Items) value.Value {
	if settings.Len() == 0 && (strings.HasPrefix(kind, "date") || kind == "time") {
		settings = value.Named("format", value.Str(""))
	}
	return settings.List().WithClass("collector_"+kind, "collector").Share()
}

func typeOf(collector value.Value) string {
	return strings.TrimPrefix(collector.Class()[0], "collector_")
}

// asCollector accepts a collector, or the letter or word that stands for one.
func asCollector(v value.Value) value.Value {
	if v.Inherits("collector") {
		return v
	}
	kinds := []string{"character", "integer", "number", "double", "logical", "factor", "date", "datetime", "time", "guess", "skip", "skip"}
	if v.Kind() == value.Character && v.Len() == 1 {
		word := strings.Replace(v.Strings()[0], "numeric", "double", 1)
		if i := strings.Index("cindlfDTt?_-", word); len(word) == 1 && i >= 0 {
			word = kinds[i]
		}
		if slices.Contains(kinds, word) {
			return newCollector(word, value.Items{})
		}
	}
	panic(value.Errorf("Unknown shortcut: %s", rt.Label(v)))
}

func newSpec(columns, usual value.Value) value.Value {
	listed := value.ListOf(value.Map(vec.Elements(columns), asCollector)...).WithNames(columns.Names())
	return value.Named("cols", listed).With("default", asCollector(usual)).List().WithClass("col_spec")
}

// columnTypes returns the collector that the argument col_types gives each column.
func columnTypes(c *rt.Call, names []string) []value.Value {
	spec := c.Arg("col_types")
	if spec.Kind() == value.Character && spec.Len() == 1 && spec.Names() == nil {
		spec = value.Strings(strings.Split(c.Str("col_types"), ""))
	}
	if !spec.Inherits("col_spec") {
		items, usual := vec.As(c, spec, value.List).Items(), value.Str("?")
		if given, ok := items.Get(".default"); ok {
			usual = given
		}
		spec = newSpec(items.Without(".default").List(), usual)
	}
	listed, types := spec.Field("cols").Items(), slices.Repeat([]value.Value{asCollector(spec.Field("default"))}, len(names))
	for i, collector := range listed.Values {
		j := i
		if listed.Name(i) != "" {
			j = slices.Index(names, listed.Name(i))
		}
		if j < 0 {
			c.Warn("The following named parsers don't match the column names: %s", listed.Name(i))
		} else if j < len(types) {
			types[j] = asCollector(collector)
		}
	}
	return types
}

func specLines(spec value.Value) []string {
	lines, columns := []string{"cols("}, spec.Field("cols").Items()
	for i, collector := range columns.Values {
		line := "  " + rt.Label(value.NewCall(value.Sym("col_"+typeOf(collector)), collector.Items()))
		if columns.Name(i) != "" {
			line = "  " + format.Name(columns.Name(i)) + " =" + line[1:]
		}
		if i+1 < columns.Len() {
			line += ","
		}
		lines = append(lines, line)
	}
	return append(lines, ")")
}
