package stringr

import (
	"slices"
	"strings"

	"mlr/builtins/base/frames"
	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/value"
)

// Glue is package glue, whose templates stringr offers too.
var Glue = rt.Module{Package: "glue", Builtins: [][]rt.Builtin{templateRecords("glue"), {{
	Name: "print.glue", Formals: "x, ...", Flags: rt.Method | rt.Invisible, Help: "Prints filled templates, one to a line.",
	Fn: func(c *rt.Call) value.Value {
		c.Do("writeLines", c.Arg("x").Bare())
		return c.Arg("x")
	},
}, {
	Name: "glue_collapse", Formals: `x, sep = "", width = Inf, last = ""`, Unsupported: "width",
	Help: "Joins strings into one.", Example: `glue_collapse(1:3, ", ", last = " and ")`,
	Fn: func(c *rt.Call) value.Value {
		args := value.Of(c.Do("as.character", c.At(0)), c.Arg("sep"))
		if c.Str("last") != "" {
			args.Add("last", c.Arg("last"))
		}
		return c.DoWith("stringr::str_flatten", args).WithClass("glue", "character")
	},
}, {
	Name: "[.glue", Aliases: "[[.glue", Formals: "x, ...", Flags: rt.Method | rt.Lazy, Help: "Takes some filled templates.",
	Fn: func(c *rt.Call) value.Value { return c.Next().WithClass("glue", "character") },
}}}}

var templates = templateRecords("str_glue")

func templateRecords(name string) []rt.Builtin {
	const formals = `..., .sep = "", .envir = parent.frame(), .trim = TRUE, .open = "{", .close = "}", .na = "NA"`
	const lacking = ".open .close .na"
	return []rt.Builtin{
		{Name: name, Formals: formals, Unsupported: lacking, Help: "Fills each {expression} in a template with its value.", Example: name + `("two is {1 + 1}")`, Fn: glue},
		{Name: name + "_data", Formals: ".x, " + formals, Unsupported: lacking, Help: "Fills a template from the columns of a data frame.", Example: name + `_data(head(cars), "{speed} mph")`, Fn: glue},
	}
}

func glue(c *rt.Call) value.Value {
	env := c.Env()
	if c.Has(".envir") {
		env = c.Environment(".envir")
	}
	if c.HasFormal(".x") {
		env = frames.DataEnv(c.Arg(".x"), env)
	}
	env, given := rt.NewEnv(env), c.Dots()
	var parts []string
	for i, v := range given.Values {
		if given.Name(i) != "" {
			env.Set(given.Name(i), v)
		} else if texts := c.AsStrings(v); len(texts) == 1 {
			parts = append(parts, format.ShowNA(texts[0], "NA"))
		} else {
			panic(value.Errorf("All unnamed arguments must be length 1"))
		}
	}
	template := strings.Join(parts, c.Str(".sep"))
	if c.Bool(".trim") {
		template = unindented(template)
	}
	pieces := fillIn(template, func(code string) value.Value {
		return value.Strs(c.AsStrings(c.Do("eval", c.Do("str2expression", value.Str(code)), env.Value()))...)
	})
	commonLength(value.Map(pieces, value.Value.Len)...)
	return c.DoWith("paste0", value.Of(pieces...).With("recycle0", value.True)).WithClass("glue", "character")
}

// fillIn cuts a template into its text and the values of its expressions. A doubled brace is a brace.
func fillIn(template string, evaluate func(code string) value.Value) (pieces []value.Value) {
	for {
		text, rest, found := strings.Cut(template, "{")
		if pieces = append(pieces, value.Str(strings.ReplaceAll(text, "}}", "}"))); !found {
			return pieces
		}
		if after, doubled := strings.CutPrefix(rest, "{"); doubled {
			pieces, template = append(pieces, value.Str("{")), after
			continue
		}
		end := closingBrace(rest)
		pieces, template = append(pieces, evaluate(rest[:end])), rest[end+1:]
	}
}

func closingBrace(code string) int {
	depth, quote := 1, byte(0)
	for i := 0; i < len(code); i++ {
		switch b := code[i]; {
		case quote != 0 && b == '\\':
			i++
		case quote != 0:
			if b == quote {
				quote = 0
			}
		case b == '"' || b == '\'' || b == '`':
			quote = b
		case b == '{':
			depth++
		case b == '}':
			if depth--; depth == 0 {
				return i
			}
		}
	}
	panic(value.Errorf("Expecting '}'"))
}

// unindented drops a blank first and last line, and the indent that the lines after the first share.
func unindented(template string) string {
	lines := strings.Split(template, "\n")
	if len(lines) == 1 {
		return template
	}
	indentOf := func(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }
	isBlank := func(line string) bool { return indentOf(line) == len(line) }
	common := len(template)
	for _, line := range slices.DeleteFunc(slices.Clone(lines[1:]), isBlank) {
		common = min(common, indentOf(line))
	}
	for i, line := range lines[1:] {
		lines[i+1] = line[min(common, len(line)):]
	}
	if lines[0] = lines[0][indentOf(lines[0]):]; lines[0] == "" {
		lines = lines[1:]
	}
	if last := len(lines) - 1; isBlank(lines[last]) {
		lines = lines[:last]
	}
	return strings.ReplaceAll(strings.Join(lines, "\n"), "\\\n", "")
}
