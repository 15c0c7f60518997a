// Package readr reads and writes tables of text, as R's package of that name does.
package readr

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"mlr/builtins/internal/conn"
	"mlr/builtins/internal/delimited"
	"mlr/builtins/internal/frame"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// Module is package readr.
var Module = rt.Module{Package: "readr", Builtins: [][]rt.Builtin{readers, reports, collectors, parsers, writers}}

const (
	columnFormals = `col_names = TRUE, col_types = NULL, col_select = NULL, id = NULL, locale = default_locale(), na = c("", "NA"), quoted_na = deprecated(), `
	rowFormals    = `skip = 0, n_max = Inf, guess_max = min(1000, n_max), `
	repairFirst   = rowFormals + `name_repair = "unique", num_threads = readr_threads(), progress = show_progress(), `
	progressFirst = rowFormals + `progress = show_progress(), name_repair = "unique", num_threads = readr_threads(), `
	lastFormals   = `show_col_types = should_show_types(), skip_empty_rows = TRUE, lazy = should_read_lazy()`
	presetFormals = "file, " + columnFormals + `quote = "\"", comment = "", trim_ws = TRUE, `
)

var readers = []rt.Builtin{
	{
		Name: "read_csv", Formals: presetFormals + repairFirst + lastFormals, Flags: rt.Lazy, Unsupported: "quoted_na",
		Help: "Reads a file of comma-separated values as a tibble.", Example: `readr::read_csv(I("x,y\n1,2"))`,
		Fn: func(c *rt.Call) value.Value { return readTable(c, ',', localeOf(c).decimal) },
	},
	{
		Name: "read_csv2", Formals: presetFormals + progressFirst + lastFormals, Flags: rt.Lazy, Unsupported: "quoted_na",
		Help: "Reads a table with semicolons and decimal commas.", Example: `readr::read_csv2(I("x;y\n1,5;2"))`,
		Fn: func(c *rt.Call) value.Value { return readTable(c, ';', ',') },
	},
	{
		Name: "read_tsv", Formals: presetFormals + progressFirst + lastFormals, Flags: rt.Lazy, Unsupported: "quoted_na",
		Help: "Reads a table whose fields are separated by tabs.", Example: `readr::read_tsv(I("x\ty\n1\t2"))`,
		Fn: func(c *rt.Call) value.Value { return readTable(c, '\t', localeOf(c).decimal) },
	},
	{
		Name: "read_delim", Flags: rt.Lazy, Unsupported: "quoted_na",
		Formals: `file, delim = NULL, quote = "\"", escape_backslash = FALSE, escape_double = TRUE, ` + columnFormals + `comment = "", trim_ws = FALSE, ` + repairFirst + lastFormals,
		Help:    "Reads a table with any separator.", Example: `readr::read_delim(I("x|y\n1|2"), "|")`,
		Fn: func(c *rt.Call) value.Value {
			if c.Arg("delim").IsNull() {
				return readTable(c, ',', localeOf(c).decimal)
			}
			return readTable(c, oneByte(c, "delim"), localeOf(c).decimal)
		},
	},
	{
		Name: "read_table", Aliases: "read_table2",
		Formals: `file, col_names = TRUE, col_types = NULL, locale = default_locale(), na = "NA", skip = 0, n_max = Inf, guess_max = min(n_max, 1000), ` +
			`progress = show_progress(), comment = "", show_col_types = should_show_types(), skip_empty_rows = TRUE`,
		Help: "Reads a table whose fields are separated by spaces.", Example: `readr::read_table(I("x y\n1 2"))`,
		Fn: func(c *rt.Call) value.Value { return readTable(c, 0, localeOf(c).decimal) },
	},
	{
		Name: "read_lines", Unsupported: "skip_empty_rows na",
		Formals: `file, skip = 0, skip_empty_rows = FALSE, n_max = Inf, locale = default_locale(), na = character(), lazy = should_read_lazy(), ` +
			`num_threads = readr_threads(), progress = show_progress()`,
		Help: "Reads lines of text.", Example: `readr::read_lines(I("a\nb"))`,
		Fn: func(c *rt.Call) value.Value {
			_, text := content(c, c.Arg("file"), 0)
			lines := value.Map(slices.Collect(strings.Lines(text)), func(line string) string { return strings.TrimSuffix(line, "\n") })
			lines = lines[min(c.Count("skip"), len(lines)):]
			if limit := rowLimit(c); limit >= 0 {
				lines = lines[:min(limit, len(lines))]
			}
			return value.Strings(lines)
		},
	},
	{
		Name: "read_rds", Formals: "file, refhook = NULL", Unsupported: "refhook",
		Help: "Reads one value from an .rds file.", Example: "path <- tempfile(); saveRDS(1, path); readr::read_rds(path)",
		Fn: func(c *rt.Call) value.Value { return c.Do("readRDS", c.Arg("file")) },
	},
	{
		Name: "read_file", Formals: "file, locale = default_locale()", Help: "Reads a whole file as one string.", Example: `readr::read_file(I("a\nb"))`,
		Fn: func(c *rt.Call) value.Value {
			_, text := content(c, c.Arg("file"), 0)
			return value.Str(text)
		},
	},
}

func oneByte(c *rt.Call, name string) byte {
	switch text := c.Str(name); len(text) {
	case 0:
		return 0
	case 1:
		return text[0]
	}
	panic(c.Unsupported("a " + name + " of several characters"))
}

func rowLimit(c *rt.Call) int {
	if limit := c.Float("n_max"); limit >= 0 && limit < value.MaxLength {
		return int(limit)
	}
	return -1
}

func isLiteral(file value.Value) bool {
	return file.Kind() == value.Character && (file.Inherits("AsIs") || file.Len() > 0 && strings.Contains(file.Strings()[0], "\n"))
}

// content returns the name and text of a file, which may be the text itself.
func content(c *rt.Call, file value.Value, quote byte) (name, text string) {
	if isLiteral(file) {
		return "text", conn.DecodeQuoted([]byte(strings.Join(file.Strings(), "\n")), "", quote)
	}
	con := conn.For(c.Interp, file, conn.Stdin)
	return con.Description, conn.DecodeQuoted(con.Content(), localeOf(c).encoding, quote)
}

func openTable(c *rt.Call, file value.Value, sep, dec byte) (*delimited.Scanner, byte, []string) {
	d := delimited.Dialect{Sep: sep, Quotes: `"`, Comment: oneByte(c, "comment"), KeepBlank: !c.Bool("skip_empty_rows"), EdgeQuotes: true}
	if sep != 0 {
		d.Quotes, d.Strip = c.Str("quote"), c.Bool("trim_ws")
		d.Escapes = c.HasFormal("escape_backslash") && c.Bool("escape_backslash")
	}
	name, text := content(c, file, '"')
	s := delimited.Open(name, text, d)
	if s.SkipLines(c.Count("skip")); sep == 0 {
		return s, dec, nil
	}
	return delimited.Survey(s, dec, delimited.Liberties{
		Sep: !c.HasFormal("delim") || c.Arg("delim").IsNull(), Dec: !c.Has("locale"), Skip: !c.Has("skip") && c.Arg("col_names") == value.True,
	})
}

func columnNames(c *rt.Call, s *delimited.Scanner) (names []string) {
	given := c.Arg("col_names")
	if given == value.True {
		if s.Next() {
			names = value.Map(s.Fields, strings.Clone)
		}
		s.CheckEncoding(names)
		return names
	}
	if given.Kind() == value.Character {
		names = slices.Clone(given.Strings())
	}
	for _, first := range s.Peek(1) {
		for len(names) < len(first.Fields) {
			names = append(names, "X"+strconv.Itoa(len(names)+1))
		}
	}
	return names
}

// readTable reads the argument file, or stacks several that have the same columns.
func readTable(c *rt.Call, sep, dec byte) value.Value {
	files := []value.Value{c.Arg("file")}
	if files[0].Kind() == value.Character && files[0].Len() > 1 && !isLiteral(files[0]) {
		files = vec.Elements(files[0])
	}
	var tables []value.Value
	var types value.Value
	issues := new(problems)
	for _, file := range files {
		var data value.Value
		if data, types = readOne(c, file, sep, dec, issues); len(tables) > 0 && !slices.Equal(data.Names(), tables[0].Names()[tables[0].Len()-min(data.Len(), tables[0].Len()):]) {
			panic(value.Errorf("Files must have consistent column names: '%s' differs from '%s'.", file.Strings()[0], files[0].Strings()[0]))
		}
		if c.HasFormal("id") && !c.Arg("id").IsNull() {
			data = frame.WithColumns(data, value.Named(c.Str("id"), vec.Recycle(file, frame.Rows(data))).Join(data.Items()))
		}
		tables = append(tables, data.Share())
	}
	if len(tables) > 1 {
		tables[0] = c.Do("dplyr::bind_rows", tables...)
	}
	return finish(c, tables[0], newSpec(types, newCollector("guess", value.Items{})), issues)
}

var remedies = delimited.Remedies{Decimal: "locale = locale(decimal_mark = %s)", Missing: "na = %s", Symbols: "parse_number(x)"}

// readOne returns the table in a file, and the collectors that its columns turned out to need.
func readOne(c *rt.Call, file value.Value, sep, dec byte, issues *problems) (data, collectors value.Value) {
	s, dec, notes := openTable(c, file, sep, dec)
	names, repair := columnNames(c, s), value.Str("unique")
	if c.HasFormal("name_repair") {
		repair = c.Arg("name_repair")
	}
	names = frame.Tibble(c, value.Items{Values: value.Map(names, func(string) value.Value { return value.NA }), Names: names}, repair).Names()
	types := columnTypes(c, names)
	t := delimited.Table{NA: c.Strings("na"), Dec: dec, Limit: rowLimit(c), Fill: true, TrimRows: !s.KeepBlank, ZerosAreText: true, Poll: c.Poll}
	t.Columns = value.Map(types, func(collector value.Value) delimited.Column {
		return delimited.Column{IsText: typeOf(collector) != "guess" && typeOf(collector) != "double", Skipped: typeOf(collector) == "skip"}
	})
	t.Read(s)
	p := parser{c: c, locale: localeOf(c)}
	p.setDecimal(dec)
	var columns value.Items
	for j := range t.Columns {
		if column := &t.Columns[j]; !column.Skipped {
			var parsed value.Value
			p.place = j + 1
			isGuess := typeOf(types[j]) == "guess"
			if parsed, types[j] = p.column(column, types[j]); isGuess && parsed.Kind() == value.Character {
				notes = append(notes, column.WhyText(names[j], dec, remedies)...)
			}
			columns.Add(names[j], parsed)
		}
	}
	delimited.Report(c.Interp, s.Name, append(notes, t.Notes...))
	if p.failures != nil {
		c.Warn("One or more parsing issues: %d values, such as '%s', do not fit their column's type and are NA", len(p.failures), p.failures[0].actual)
	}
	issues.add(p.failures, s.Name, c.Arg("col_names") == value.True)
	data = frame.NewWith(columns, vec.CompactRowNames(t.Rows)).WithClass("tbl_df", "tbl", frame.Class)
	return data, value.ListOf(types...).WithNames(slices.Clone(names))
}

// finish applies col_select, and records and reports the columns' types.
func finish(c *rt.Call, data, spec value.Value, issues *problems) value.Value {
	if c.HasFormal("col_select") && c.Has("col_select") && !c.Expr("col_select").IsNull() {
		data = c.Eval(value.NewCall(c.Provided("dplyr::select"), value.Of(data, c.Expr("col_select"))), c.ArgEnv("col_select"))
	}
	if c.Opt("show_col_types") != value.False && c.Option("readr.show_col_types") != value.False && c.Arg("col_types").IsNull() {
		c.Message(fmt.Sprintf("Rows: %d Columns: %d\n", frame.Rows(data), data.Len()))
	}
	return data.WithAttr("spec", spec).WithAttr("problems", value.Wrap(issues)).WithClass("spec_tbl_df", "tbl_df", "tbl", frame.Class)
}
