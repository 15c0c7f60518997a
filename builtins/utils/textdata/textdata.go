// Package textdata has the functions that read and write tables as text.
package textdata

import (
	rt "mlr/runtime"
	"mlr/runtime/value"
)

// Module is this part of R's utils package.
var Module = rt.Module{Package: "utils", Builtins: [][]rt.Builtin{readers, converters, writers}}

// Base is this part of R's base package.
var Base = rt.Module{Package: "base", Builtins: [][]rt.Builtin{scanning}}

const (
	commaFormals = `, fill = TRUE, comment.char = "", ...`
	tableFormals = `file, header = FALSE, sep = "", quote = "\"'", dec = ".", numerals = c("allow.loss", "warn.loss", "no.loss"), ` +
		`row.names, col.names, as.is = !stringsAsFactors, tryLogical = TRUE, na.strings = "NA", colClasses = NA, nrows = -1, skip = 0, ` +
		`check.names = TRUE, fill = !blank.lines.skip, strip.white = FALSE, blank.lines.skip = TRUE, comment.char = "#", ` +
		`allowEscapes = FALSE, flush = FALSE, stringsAsFactors = FALSE, fileEncoding = "", encoding = "unknown", text, skipNul = FALSE`
)

var readers = []rt.Builtin{
	{
		Name: "read.table", Formals: tableFormals,
		Help: "Reads a table of text, whose fields are separated by spaces unless sep is given.", Example: `read.table(text = "x y\n1 2", header = TRUE)`,
		Fn: func(c *rt.Call) value.Value { return readTable(c, settings{given: c.Has}) },
	},
	{
		Name: "read.csv", Formals: `file, header = TRUE, sep = ",", quote = "\"", dec = "."` + commaFormals,
		Help: "Reads a file of comma-separated values as a data frame.", Example: `read.csv(text = "x,y\n1,2")`,
		Fn: readPreset,
	},
	{
		Name: "read.csv2", Formals: `file, header = TRUE, sep = ";", quote = "\"", dec = ","` + commaFormals,
		Help: "Reads a table with semicolons and decimal commas.", Example: `read.csv2(text = "x;y\n1,5;2")`,
		Fn: readPreset,
	},
	{
		Name: "read.delim", Formals: `file, header = TRUE, sep = "\t", quote = "\"", dec = "."` + commaFormals,
		Help: "Reads a table whose fields are separated by tabs.", Example: `read.delim(text = "x\ty\n1\t2")`,
		Fn: readPreset,
	},
	{
		Name: "read.delim2", Formals: `file, header = TRUE, sep = "\t", quote = "\"", dec = ","` + commaFormals,
		Help: "Reads a table with tabs and decimal commas.", Example: `read.delim2(text = "x\ty\n1,5\t2")`,
		Fn: readPreset,
	},
	{
		Name:    "read.fwf",
		Formals: `file, widths, header = FALSE, sep = "\t", skip = 0L, row.names, col.names, n = -1L, buffersize = 2000, fileEncoding = "", ...`,
		Help:    "Reads a table whose fields have fixed widths.", Example: `read.fwf(textConnection("12345"), c(2, 3))`,
		Fn: readFixedWidths,
	},
	{
		Name: "count.fields", Formals: `file, sep = "", quote = "\"'", skip = 0, blank.lines.skip = TRUE, comment.char = "#"`,
		Help: "Counts the fields in each line of a file.", Example: `count.fields(textConnection("a b\nc"))`,
		Fn: countFields,
	},
}

// givenArguments returns those of the named arguments that the caller gave.
func givenArguments(c *rt.Call, names ...string) (args value.Items) {
	for _, name := range names {
		if c.Has(name) {
			args.Add(name, c.Arg(name))
		}
	}
	return args
}

// readPreset is read.table with another function's defaults, which unlike the caller's own choices
// may give way to what the file shows.
func readPreset(c *rt.Call) value.Value {
	args, chosen := givenArguments(c, "file"), map[string]bool{}
	for _, name := range []string{"header", "sep", "quote", "dec", "fill", "comment.char"} {
		args.Add(name, c.Arg(name))
		chosen[name] = c.Has(name)
	}
	read := c.NewFunction(rt.Builtin{Name: "read.table", Formals: tableFormals, Fn: func(inner *rt.Call) value.Value {
		return readTable(inner, settings{isPreset: true, given: func(name string) bool {
			if given, isPreset := chosen[name]; isPreset {
				return given
			}
			return inner.Has(name)
		}})
	}})
	return c.Apply(read, value.CallOf("read.table", value.Sym("...")), args.Join(c.Dots()), c.Peek())
}
