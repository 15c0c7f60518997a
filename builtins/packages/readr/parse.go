package readr

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"mlr/builtins/internal/calendar"
	"mlr/builtins/internal/delimited"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

const parseFormals = `na = c("", "NA"), locale = default_locale(), trim_ws = TRUE`

var parsers = []rt.Builtin{
	{
		Name: "parse_number", Aliases: "parse_double parse_integer parse_logical parse_character", Formals: "x, " + parseFormals,
		Help: "Reads values from text; parse_number passes over what is around the number.", Example: `readr::parse_number("$1,200")`,
		Fn: parseVector,
	},
	{
		Name: "parse_date", Aliases: "parse_datetime parse_time", Formals: `x, format = "", ` + parseFormals,
		Help: "Reads dates or times from text.", Example: `readr::parse_date("01/03/2024", "%d/%m/%Y")`,
		Fn: parseVector,
	},
	{
		Name: "parse_factor", Unsupported: "include_na",
		Formals: `x, levels = NULL, ordered = FALSE, na = c("", "NA"), locale = default_locale(), include_na = TRUE, trim_ws = TRUE`,
		Help:    "Reads a factor from text, with levels in the order in which they occur.", Example: `readr::parse_factor(c("b", "a"))`,
		Fn: parseVector,
	},
	{
		Name: "format.hms", Aliases: "as.character.hms", Formals: "x, ...", Flags: rt.Method, Help: "Writes times of day.",
		Fn: func(c *rt.Call) value.Value { return value.Strings(value.Map(c.Floats("x"), clockText)) },
	},
	{
		Name: "print.hms", Formals: "x, ...", Flags: rt.Method | rt.Invisible, Help: "Prints times of day.",
		Fn: func(c *rt.Call) value.Value {
			c.Do("writeLines", c.DoWith("format", value.Of(c.Do("format", c.Arg("x"))).With("justify", value.Str("right"))))
			return c.Arg("x")
		},
	},
	{
		Name: "parse_guess", Aliases: "guess_parser", Formals: "x, " + parseFormals,
		Help: "Reads text in the type that it seems to be, or names that type.", Example: `readr::parse_guess(c("1", "2"))`,
		Fn: func(c *rt.Call) value.Value {
			parsed, collector := guessed(c, c.Strings("x"))
			if c.Name() == "guess_parser" {
				return value.Str(typeOf(collector))
			}
			return parsed
		},
	},
	{
		Name: "type_convert", Formals: "df, col_types = NULL, " + `na = c("", "NA"), trim_ws = TRUE, locale = default_locale()`, Unsupported: "col_types",
		Help: "Reads each text column of a data frame in the type that it seems to be.", Example: `readr::type_convert(data.frame(x = "1"))`,
		Fn: func(c *rt.Call) value.Value {
			data := c.Arg("df").Clone()
			for j, column := range data.Elems() {
				if column.Kind() == value.Character {
					parsed, _ := guessed(c, column.Strings())
					data.SetElem(j, parsed)
				}
			}
			return data
		},
	},
}

func clockText(seconds float64) string {
	if !value.IsFinite(seconds) {
		return value.NAString
	}
	whole, sign := int(math.Abs(seconds)), ""
	if seconds < 0 {
		sign = "-"
	}
	return fmt.Sprintf("%s%02d:%02d:%02d", sign, whole/3600, whole/60%60, whole%60)
}

type locale struct {
	decimal, grouping        byte
	dateFormat, tz, encoding string
}

func localeOf(c *rt.Call) locale {
	field := func(name, usual string) string {
		if given := c.Opt("locale").Field(name); given.Kind() == value.Character && given.Len() == 1 {
			return cmp.Or(given.Strings()[0], usual)
		}
		return usual
	}
	l := locale{grouping: field("grouping_mark", ",")[0], dateFormat: field("date_format", "%AD"), tz: field("tz", "UTC"), encoding: field("encoding", "")}
	l.setDecimal(field("decimal_mark", ".")[0])
	return l
}

func (l *locale) setDecimal(mark byte) {
	if l.decimal = mark; l.grouping == mark {
		l.grouping = ',' + '.' - mark
	}
}

// parser turns text into the types of collectors, and counts the cells that do not fit.
type parser struct {
	locale
	c        *rt.Call
	failures []failure
	place    int // the number of the column being read
}

// failure is a cell that does not fit its column's type.
type failure struct {
	row, column      int
	expected, actual string
}

func parseVector(c *rt.Call) value.Value {
	if c.Arg("x").Kind() != value.Character {
		panic(value.Errorf("is.character(x) is not TRUE"))
	}
	p := parser{c: c, locale: localeOf(c)}
	out, _ := p.column(textColumn(c, c.Strings("x")), collect(c))
	if p.failures != nil {
		c.Warn("%d parsing failure(s), such as '%s'", len(p.failures), p.failures[0].actual)
		if !out.Inherits("Date") && !out.Inherits("POSIXt") && !out.Inherits("hms") {
			return out.WithAttr("problems", vectorProblems(c, p.failures))
		}
	}
	return out
}

func textColumn(c *rt.Call, texts []string) *delimited.Column {
	if c.Bool("trim_ws") {
		texts = value.Map(texts, strings.TrimSpace)
	}
	return delimited.TextColumn(texts, c.Strings("na"))
}

// guessed returns texts in the type that they seem to be, and its collector.
func guessed(c *rt.Call, texts []string) (parsed, collector value.Value) {
	p, column := parser{c: c, locale: localeOf(c)}, textColumn(c, texts)
	kind, read := "double", p.reader("double", "")
	if len(column.Distinct) == 0 || slices.ContainsFunc(column.Distinct, func(text string) bool { return value.IsNA(read(text)) || delimited.HasLeadingZero(text) }) {
		kind = "guess"
	}
	return p.column(column, newCollector(kind, value.Items{}))
}

// column returns a column in the collector's type, and the collector, which it guesses if asked to.
func (p *parser) column(column *delimited.Column, collector value.Value) (parsed, used value.Value) {
	if !column.IsText {
		if typeOf(collector) == "guess" && len(column.Numbers) == 0 {
			return value.Strs(), newCollector("character", value.Items{})
		}
		if typeOf(collector) == "guess" && !slices.ContainsFunc(column.Numbers, func(x float64) bool { return !value.IsNA(x) }) {
			return value.NewNA(value.Logical, len(column.Numbers)), newCollector("logical", value.Items{})
		}
		return value.Floats(column.Numbers), newCollector("double", value.Items{})
	}
	if typeOf(collector) == "guess" {
		collector = p.guess(column.Distinct)
	}
	converted := p.convert(column.Distinct, collector)
	if converted.HasNA() {
		p.noteFailures(column.Spread(value.Strs(column.Distinct...)).Strings(), column.Spread(converted), typeOf(collector))
	}
	return column.Spread(converted), collector
}

func (p *parser) guess(texts []string) value.Value {
	texts = slices.DeleteFunc(slices.Clone(texts), func(text string) bool { return text == "" })
	for _, kind := range []string{"logical", "number", "time", "date", "datetime"} {
		read := p.reader(kind, "")
		if !slices.ContainsFunc(texts, func(text string) bool {
			isBare := kind != "number" || strings.Trim(text, "-0123456789,.") == "" && !delimited.HasLeadingZero(text) && strings.LastIndexByte(text, '-') <= 0
			return value.IsNA(read(text)) || !isBare || kind == "logical" && text <= "1" || kind == "number" && !p.hasEvenGroups(text)
		}) {
			return newCollector(kind, value.Items{})
		}
	}
	return newCollector("character", value.Items{})
}

// hasEvenGroups reports whether each grouping mark is followed by three digits, so that a decimal
// comma is never taken for one.
func (p *parser) hasEvenGroups(text string) bool {
	whole, fraction, _ := strings.Cut(text, string(p.decimal))
	return !strings.ContainsAny(fraction, ",.") &&
		!slices.ContainsFunc(strings.Split(whole, string(p.grouping))[1:], func(group string) bool { return len(group) != 3 })
}

func (p *parser) convert(texts []string, collector value.Value) value.Value {
	kind, layout := typeOf(collector), strings.Join(p.c.AsStrings(collector.Field("format")), "")
	switch kind {
	case "character":
		return value.Strings(texts)
	case "factor":
		levels := cmp.Or(collector.Field("levels"), value.Strs(texts...))
		return p.c.DoWith("factor", value.Of(value.Strs(texts...), levels).With("ordered", cmp.Or(collector.Field("ordered"), value.False)))
	}
	numbers := value.Floats(value.Map(texts, p.reader(kind, layout)))
	switch kind {
	case "logical":
		return vec.As(p.c, numbers, value.Logical)
	case "integer":
		return vec.As(p.c, numbers, value.Integer)
	case "date":
		return calendar.Moments{Seconds: numbers.Floats(), Zone: time.UTC}.Dates()
	case "datetime":
		return calendar.Moments{Seconds: numbers.Floats()}.In(p.c, p.tz).Instants()
	case "time":
		return numbers.WithClass("hms", "difftime").WithAttr("units", value.Str("secs"))
	}
	return numbers
}

func (p *parser) noteFailures(texts []string, parsed value.Value, kind string) {
	expected := cmp.Or(map[string]string{"integer": "an integer", "logical": "1/0/T/F/TRUE/FALSE", "date": "date in ISO8601", "factor": "value in level set"}[kind], "a "+kind)
	for i, text := range texts {
		if parsed.IsNAAt(i) && text != "NaN" && text != "" && text != value.NAString {
			p.failures = append(p.failures, failure{i + 1, p.place, expected, text})
		}
	}
}

// reader returns the function that reads one cell of a kind as a number, or gives NA.
func (p *parser) reader(kind, layout string) func(string) float64 {
	switch kind {
	case "logical":
		return func(text string) float64 {
			if text == "0" || text == "1" {
				return float64(text[0] - '0')
			}
			return value.IntToFloat(vec.ParseLogical(text))
		}
	case "number":
		return p.number
	case "date":
		return momentReader(cmp.Or(layout, strings.TrimSuffix(p.dateFormat, "%AD")), time.UTC, "%F", "%Y/%m/%d")
	case "datetime":
		return momentReader(layout, calendar.Zone(p.c, p.tz), "%F %H:%M:%OS", "%FT%H:%M:%OS%z", "%FT%H:%M:%OS", "%F %H:%M:%OS%z", "%F %R", "%FT%R", "%F")
	case "time":
		read := momentReader(layout, time.UTC, "%H:%M:%OS", "%R", "%I:%M %p", "%I:%M:%OS %p")
		return func(text string) float64 {
			if seconds := read(text); !value.IsNA(seconds) {
				return math.Mod(seconds, calendar.SecondsPerDay)
			}
			return value.NAFloat
		}
	}
	return func(text string) float64 {
		if x, isInteger, ok := delimited.ParseNumber(text, p.decimal); ok && (isInteger || kind != "integer") {
			return x
		}
		return value.NAFloat
	}
}

// momentReader reads whole cells in the given layout, or if that is empty in any of the usual ones.
func momentReader(layout string, zone *time.Location, usual ...string) func(string) float64 {
	if layout != "" {
		usual = []string{layout}
	}
	return func(text string) float64 {
		for _, candidate := range usual {
			needsYear := layout == "" && (candidate[1] == 'F' || candidate[1] == 'Y')
			if seconds, rest, ok := calendar.Parse(text, candidate, zone); ok && rest == "" && (!needsYear || strings.IndexAny(text, "-/") == 4) {
				return seconds
			}
		}
		return value.NAFloat
	}
}

// number reads from the first digit, sign or point in text, passing over grouping marks.
func (p *parser) number(text string) float64 {
	start := strings.IndexAny(text, "0123456789-"+string(p.decimal))
	if start < 0 {
		return value.NAFloat
	}
	text = strings.ReplaceAll(text[start:], string(p.grouping), "")
	for end := len(text) - len(strings.TrimLeft(text, "+-0123456789eE"+string(p.decimal))); end > 0; end-- {
		if x, _, ok := delimited.ParseNumber(text[:end], p.decimal); ok {
			return x
		}
	}
	return value.NAFloat
}
