package printing

import (
	"slices"
	"strings"

	"mlr/builtins/internal/conn"
	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/value"
)

var dumping = []rt.Builtin{
	{
		Name: "dput", Formals: `x, file = "", control = c("keepNA", "keepInteger", "niceNames", "showAttributes")`, Flags: rt.Invisible,
		Help: "Writes code that makes a value again.", Example: "dput(c(a = 1, b = 2))",
		Fn: func(c *rt.Call) value.Value {
			conn.Write(c.Interp, c.Arg("file"), false, asCode(c, c.Arg("x")))
			return c.Arg("x")
		},
	},
	{
		Name: "dump", Formals: `list, file = "dumpdata.R", append = FALSE, control = "all", envir = parent.frame(), evaluate = TRUE`,
		Flags: rt.Invisible, Unsupported: "evaluate",
		Help: "Writes code that makes variables again.", Example: `x <- 1:3; dump("x", "")`,
		Fn: func(c *rt.Call) value.Value {
			var text strings.Builder
			var found []string
			for _, name := range c.Strings("list") {
				if v, ok := c.Environment("envir").Lookup(name); ok {
					text.WriteString(format.Name(name) + " <-\n" + asCode(c, v))
					found = append(found, name)
				}
			}
			if found != nil {
				conn.Write(c.Interp, c.Arg("file"), c.Bool("append"), text.String())
			}
			return value.Strings(found)
		},
	},
	{
		Name: "dget", Formals: "file, keep.source = FALSE",
		Help: "Reads a value that dput wrote.", Example: "path <- tempfile(); dput(1:3, path); dget(path)",
		Fn: func(c *rt.Call) value.Value {
			lines := c.DoWith("readLines", value.Of(c.Arg("file")).With("warn", value.False))
			return c.Do("eval", c.Do("str2expression", lines), rt.NewEnv(c.Global).Value())
		},
	},
}

func asCode(c *rt.Call, x value.Value) string {
	control := c.Strings("control")
	d := format.Deparser{Cutoff: format.DefaultCutoff, Scipen: c.Style().Scipen, Plain: len(control) == 0}
	if slices.ContainsFunc(control, func(option string) bool { return option == "all" || option == "exact" || option == "digits17" }) {
		d.Digits = 17
	}
	if slices.Contains(control, "all") && (x.Kind() == value.Symbol || x.Kind() == value.Language && x.Callee() != "~") {
		x = value.CallOf("quote", x)
	}
	return strings.Join(d.Lines(x), "\n") + "\n"
}
