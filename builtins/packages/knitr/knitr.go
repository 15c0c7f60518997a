// Package knitr has the parts of the knitr package that a document's own code calls: kable and the
// chunk options.
package knitr

import (
	"strings"

	rt "mlr/runtime"
	"mlr/runtime/value"
)

// Module is the knitr package.
var Module = rt.Module{Package: "knitr", Builtins: [][]rt.Builtin{tabling, documents}, Data: []rt.Datum{
	{
		Name: "opts_chunk", Help: "The default options of code chunks, with the functions set, get and restore.",
		Load: func(in *rt.Interp) value.Value { return optionStore(in, &rt.State[options](in).chunk, chunkDefaults()) },
	},
	{
		Name: "opts_current", Help: "The options of the chunk that is running, with the function get.",
		Load: func(in *rt.Interp) value.Value { return optionStore(in, &rt.State[options](in).current, value.Items{}) },
	},
	{
		Name: "opts_knit", Help: "The options of a whole document, with the functions set, get and restore.",
		Load: func(in *rt.Interp) value.Value {
			return optionStore(in, &rt.State[options](in).document, value.Items{})
		},
	},
	{
		Name: "knit_hooks", Help: "Keeps the hooks of a document, which mlr does not run.",
		Load: func(in *rt.Interp) value.Value {
			in.Note("mlr does not run knitr's hooks")
			return optionStore(in, &rt.State[options](in).hooks, value.Items{})
		},
	},
}}

// options is the session state that holds what a document has set.
type options struct {
	chunk, current, document, hooks value.Items
	labels                          []string
}

// SetLabels tells the session the labels of a document's chunks.
func SetLabels(in *rt.Interp, labels []string) { rt.State[options](in).labels = labels }

// SetCurrent tells the session the options of the chunk that is about to run.
func SetCurrent(in *rt.Interp, chunk value.Items) {
	rt.State[options](in).current = value.Items{Values: value.Map(chunk.Values, value.Value.Share), Names: chunk.Names}
}

var documents = []rt.Builtin{
	{
		Name: "include_graphics", Formals: "path, auto_pdf = FALSE, dpi = NULL, rel_path = TRUE, error = TRUE",
		Help: "Puts image files into a rendered document.", Example: `image <- include_graphics("figure.png", error = FALSE)`,
		Fn: func(c *rt.Call) value.Value {
			for _, path := range c.Strings("path") {
				if c.Bool("error") && !strings.Contains(path, "://") && !c.IsTrue(c.Do("file.exists", value.Str(path))) {
					panic(value.Errorf("Cannot find the file(s): %q", path))
				}
			}
			return c.Arg("path").WithClass("knit_image_paths", "knit_asis")
		},
	},
	{
		Name: "combine_words", Formals: `words, sep = ", ", and = " and ", before = "", after = before, oxford_comma = TRUE`,
		Help: "Joins words into a phrase such as a, b, and c.", Example: `combine_words(c("a", "b", "c"))`,
		Fn: func(c *rt.Call) value.Value {
			words := value.Map(c.Strings("words"), func(word string) string { return c.Str("before") + word + c.Str("after") })
			n, and := len(words), c.Str("and")
			if n > 2 && c.Bool("oxford_comma") {
				and = c.Str("sep") + strings.TrimLeft(and, " ")
			}
			if n > 1 {
				words = append(words[:n-2], words[n-2]+and+words[n-1])
			}
			return value.Str(strings.Join(words, c.Str("sep"))).WithClass("xfun_raw_string")
		},
	},
	{
		Name: "print.xfun_raw_string", Formals: "x, ...", Flags: rt.Method | rt.Invisible, Help: "Prints text as it is.",
		Fn: func(c *rt.Call) value.Value {
			c.Do("writeLines", c.Arg("x").Bare())
			return c.Arg("x")
		},
	},
	{
		Name: "all_labels", Help: "Gives the labels of a document's chunks.", Example: "all_labels()",
		Fn: func(c *rt.Call) value.Value { return value.StringsOrNull(rt.State[options](c.Interp).labels).Share() },
	},
	{
		Name: "is_latex_output", Help: "Is FALSE, as mlr renders only HTML.", Example: "is_latex_output()",
		Fn: func(*rt.Call) value.Value { return value.False },
	},
}

func chunkDefaults() value.Items {
	return value.Named("eval", value.True).With("echo", value.True).With("results", value.Str("markup")).With("comment", value.Str("##")).
		With("warning", value.True).With("error", value.False).With("message", value.True).With("include", value.True).
		With("fig.width", value.Float(7)).With("fig.height", value.Float(5))
}

// optionStore returns the list of functions that read and change some options.
func optionStore(in *rt.Interp, given *value.Items, defaults value.Items) value.Value {
	set := func(c *rt.Call) value.Value {
		changes := c.Dots()
		if changes.Len() == 1 && changes.Names == nil && changes.Values[0].IsList() {
			changes = changes.Values[0].Items()
		}
		for i, option := range changes.Values {
			*given = given.Without(changes.Name(i)).With(changes.Name(i), option.Share())
		}
		return value.Null
	}
	get := func(c *rt.Call) value.Value {
		all := defaults.Without(given.Names...).Join(*given).List()
		if !c.Has("name") {
			return all
		} else if c.Arg("name").Len() == 1 {
			return all.Field(c.Str("name"))
		}
		return c.Do("[", all, c.Arg("name"))
	}
	restore := func(*rt.Call) value.Value {
		*given = value.Items{}
		return value.Null
	}
	return value.Named("get", in.NewFunction(rt.Builtin{Name: "get", Formals: "name", Fn: get})).
		With("set", in.NewFunction(rt.Builtin{Name: "set", Formals: "...", Flags: rt.Invisible, Fn: set})).
		With("restore", in.NewFunction(rt.Builtin{Name: "restore", Flags: rt.Invisible, Fn: restore})).List()
}
