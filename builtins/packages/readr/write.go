package readr

import (
	"math"
	"strconv"
	"strings"

	"mlr/builtins/internal/conn"
	"mlr/builtins/internal/frame"
	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/value"
)

const (
	headFormals = `na = "NA", append = FALSE, col_names = !append, `
	tailFormals = `, escape = c("double", "backslash", "none"), eol = "\n", num_threads = readr_threads(), progress = show_progress()`
	quoteFormal = `quote = c("needed", "all", "none")`
)

var writers = []rt.Builtin{
	{
		Name: "write_csv", Formals: "x, file, " + headFormals + quoteFormal + tailFormals, Flags: rt.Invisible,
		Help: "Writes a data frame as comma-separated values.", Example: "readr::write_csv(data.frame(x = 1:2), tempfile())",
		Fn: func(c *rt.Call) value.Value { return writeTable(c, ",") },
	},
	{
		Name: "write_excel_csv", Formals: `x, file, na = "NA", append = FALSE, col_names = !append, delim = ",", quote = "all"` + tailFormals, Flags: rt.Invisible,
		Help: "Writes comma-separated values with the mark by which Excel knows UTF-8.", Example: "readr::write_excel_csv(data.frame(x = 1:2), tempfile())",
		Fn: func(c *rt.Call) value.Value {
			text := tableText(c, c.Str("delim"))
			if !c.Bool("append") {
				text = "\ufeff" + text
			}
			conn.Write(c.Interp, c.Arg("file"), c.Bool("append"), text)
			return c.Arg("x")
		},
	},
	{
		Name: "write_tsv", Formals: "x, file, " + headFormals + `quote = "none"` + tailFormals, Flags: rt.Invisible,
		Help: "Writes a data frame with tabs between the fields.", Example: "readr::write_tsv(data.frame(x = 1:2), tempfile())",
		Fn: func(c *rt.Call) value.Value { return writeTable(c, "\t") },
	},
	{
		Name: "write_delim", Formals: `x, file, delim = " ", ` + headFormals + quoteFormal + tailFormals, Flags: rt.Invisible,
		Help: "Writes a data frame with any separator.", Example: `readr::write_delim(data.frame(x = 1:2), tempfile(), "|")`,
		Fn: func(c *rt.Call) value.Value { return writeTable(c, c.Str("delim")) },
	},
	{
		Name: "write_rds", Formals: `x, file, compress = c("none", "gz", "bz2", "xz"), version = 2, refhook = NULL, text = FALSE, ...`,
		Flags: rt.Invisible, Unsupported: "refhook",
		Help: "Saves one value in an .rds file.", Example: "readr::write_rds(1:3, tempfile())",
		Fn: func(c *rt.Call) value.Value {
			c.Do("saveRDS", c.Arg("x"), c.Arg("file"), c.Arg("text"), c.Arg("version"), value.Bool(c.Choice("compress") != "none"))
			return c.Arg("x")
		},
	},
	{
		Name: "write_csv2", Formals: "x, file, " + headFormals + quoteFormal + tailFormals, Flags: rt.Invisible,
		Help: "Writes a data frame with semicolons and decimal commas.", Example: "readr::write_csv2(data.frame(x = 1.5), tempfile())",
		Fn: func(c *rt.Call) value.Value { return writeTable(c, ";") },
	},
	{
		Name: "format_csv", Formals: "x, " + headFormals + quoteFormal + tailFormals,
		Help: "Gives a data frame as comma-separated text.", Example: "readr::format_csv(data.frame(x = 1:2))",
		Fn: func(c *rt.Call) value.Value { return value.Str(tableText(c, ",")) },
	},
	{
		Name: "format_tsv", Formals: "x, " + headFormals + quoteFormal + tailFormals,
		Help: "Gives a data frame as text with tabs between the fields.", Example: "readr::format_tsv(data.frame(x = 1:2))",
		Fn: func(c *rt.Call) value.Value { return value.Str(tableText(c, "\t")) },
	},
	{
		Name: "write_lines", Formals: `x, file, sep = "\n", na = "NA", append = FALSE`, Flags: rt.Invisible,
		Help: "Writes lines of text.", Example: `readr::write_lines("a", tempfile())`,
		Fn: func(c *rt.Call) value.Value {
			lines := value.Map(c.Strings("x"), func(line string) string { return format.ShowNA(line, c.Str("na")) + c.Str("sep") })
			conn.Write(c.Interp, c.Arg("file"), c.Bool("append"), strings.Join(lines, ""))
			return c.Arg("x")
		},
	},
	{
		Name: "write_file", Formals: "x, file, append = FALSE", Flags: rt.Invisible,
		Help: "Writes one string as a file.", Example: `readr::write_file("a", tempfile())`,
		Fn: func(c *rt.Call) value.Value {
			conn.Write(c.Interp, c.Arg("file"), c.Bool("append"), c.Str("x"))
			return c.Arg("x")
		},
	},
}

func writeTable(c *rt.Call, sep string) value.Value {
	conn.Write(c.Interp, c.Arg("file"), c.Bool("append"), tableText(c, sep))
	return c.Arg("x")
}

func tableText(c *rt.Call, sep string) string {
	x := c.Arg("x")
	if !frame.Is(x) {
		panic(value.Errorf("is.data.frame(x) is not TRUE"))
	}
	na, eol, quoting := c.Str("na"), c.Str("eol"), c.Choice("quote", "needed", "all", "none")
	escaped := map[string]string{"double": `""`, "backslash": `\"`, "none": `"`}[c.Choice("escape")]
	quote := func(s string) string {
		if quoting == "none" {
			return strings.ReplaceAll(s, `"`, escaped)
		}
		if s == value.NAString || quoting == "needed" && !strings.ContainsAny(s, sep+"\"\r\n") {
			return s
		}
		return `"` + strings.ReplaceAll(s, `"`, escaped) + `"`
	}
	var text strings.Builder
	if c.Bool("col_names") {
		text.WriteString(strings.Join(value.Map(x.Names(), func(name string) string { return quote(format.ShowNA(name, "NA")) }), sep) + eol)
	}
	columns := value.Map(x.Elems(), func(column value.Value) []string { return cells(c, column, frame.Rows(x), quote) })
	for row := range frame.Rows(x) {
		for j, column := range columns {
			if j > 0 {
				text.WriteString(sep)
			}
			text.WriteString(format.ShowNA(column[row], na))
		}
		text.WriteString(eol)
	}
	return text.String()
}

func cells(c *rt.Call, column value.Value, rows int, quote func(string) string) []string {
	switch {
	case column.Inherits("POSIXt"):
		return c.Do("format", c.Do("as.POSIXct", column), value.Str("%Y-%m-%dT%H:%M:%SZ"), value.Str("UTC")).Strings()
	case !column.IsAtomic() || column.Len() != rows:
		panic(value.Errorf("`x` must not contain list or matrix columns"))
	case column.Kind() == value.Character || column.IsFactor():
		return value.Map(c.AsStrings(column), quote)
	case column.Kind() != value.Double || column.Inherits("Date") || column.Inherits("difftime"):
		return c.AsStrings(column)
	case c.Name() == "write_csv2":
		return value.Map(column.Floats(), func(x float64) string { return strings.Replace(shortest(x), ".", ",", 1) })
	}
	return value.Map(column.Floats(), shortest)
}

// shortest returns the fewest digits that read back as the same number.
func shortest(x float64) string {
	switch {
	case math.IsNaN(x):
		return value.NAString
	case !value.IsFinite(x):
		return format.NonFinite(x)
	}
	fixed := strconv.FormatFloat(x, 'f', -1, 64)
	if size := max(x, -x); size == 0 || size >= 1e-3 && size < 1e15 {
		return fixed
	}
	return strings.NewReplacer("e+0", "e", "e+", "e", "e-0", "e-").Replace(strconv.FormatFloat(x, 'e', -1, 64))
}
