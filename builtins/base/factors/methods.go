package factors

import (
	"slices"
	"strconv"
	"strings"

	"mlr/builtins/internal/frame"
	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var methods = []rt.Builtin{
	{
		Name: "print.factor", Formals: `x, quote = FALSE, max.levels = NULL, width = getOption("width"), ...`, Flags: rt.Method | rt.Invisible,
		Help: "Prints a factor and its levels.", Fn: printFactor,
	},
	{
		Name: "as.character.factor", Formals: "x, ...", Flags: rt.Method, Help: "Gives the label of each element.",
		Fn: func(c *rt.Call) value.Value { return vec.Labels(c.Arg("x")) },
	},
	{
		Name: "as.logical.factor", Formals: "x, ...", Flags: rt.Method, Help: "Reads the labels as TRUE or FALSE.",
		Fn: func(c *rt.Call) value.Value { return vec.As(c, vec.Labels(c.Arg("x")), value.Logical) },
	},
	{
		Name: "as.vector.factor", Formals: `x, mode = "any"`, Flags: rt.Method, Help: "Gives the labels of a factor, or its codes as numbers.",
		Fn: func(c *rt.Call) value.Value {
			switch x := c.Arg("x"); c.Str("mode") {
			case "list":
				return asList(c)
			case "any", "character", "logical":
				return c.Do("as.vector", vec.Labels(x), c.Arg("mode"))
			default:
				return c.Do("as.vector", x.Bare(), c.Arg("mode"))
			}
		},
	},
	{Name: "as.list.factor", Formals: "x, ...", Flags: rt.Method, Help: "Gives each element as a factor of its own.", Fn: asList},
	{
		Name: "[.factor", Formals: "x, ..., drop = FALSE", Flags: rt.Method, Help: "Picks elements of a factor, and can drop unused levels.",
		Fn: func(c *rt.Call) value.Value {
			x := c.Arg("x")
			out := vec.Subset(x, c.Subscripts(), true)
			if c.Bool("drop") {
				return frame.DropLevels(out)
			}
			return out.WithAttr("contrasts", x.Attr("contrasts"))
		},
	},
	{Name: "[<-.factor", Formals: "x, ..., value", Flags: rt.Method, Help: "Replaces elements of a factor by label.", Fn: replace},
	{Name: "[[<-.factor", Formals: "x, ..., value", Flags: rt.Method, Help: "Replaces one element of a factor by label.", Fn: replace},
	{Name: "c.factor", Formals: "..., recursive = TRUE", Flags: rt.Method, Help: "Joins factors, with the union of their levels.", Fn: combine},
	{
		Name: "rep.factor", Formals: "x, ...", Flags: rt.Method, Help: "Repeats the elements of a factor.",
		Fn: func(c *rt.Call) value.Value { return onCodes(c, "rep", c.Dots()) },
	},
	{
		Name: "length<-.factor", Formals: "x, value", Flags: rt.Method, Help: "Shortens or pads a factor.",
		Fn: func(c *rt.Call) value.Value { return onCodes(c, "length<-", value.Of(c.Arg("value"))) },
	},
}

// onCodes calls a function on the codes of the factor x, and makes the result a factor again.
func onCodes(c *rt.Call, name string, args value.Items) value.Value {
	x := c.Arg("x")
	out := c.DoWith(name, value.Of(x.Bare().WithNames(x.Names())).Join(args))
	return frame.LikeColumn(out, x.WithoutAttrs("contrasts"))
}

func asList(c *rt.Call) value.Value {
	x := c.Arg("x")
	return value.ListOf(value.Map(x.Ints(), func(code int32) value.Value {
		return frame.LikeColumn(value.Int32(code), x)
	})...).WithNames(x.Names())
}

func printFactor(c *rt.Call) value.Value {
	x, quote := c.Arg("x"), c.Bool("quote")
	if x.Len() == 0 {
		c.Print(map[bool]string{true: "ordered()\n", false: "factor()\n"}[x.Inherits("ordered")])
	} else {
		c.DoWith("print.default", value.Of(vec.Labels(x).WithAttrsOf(x).WithoutAttrs("levels", "class")).With("quote", value.Bool(quote)))
	}
	if c.Opt("max.levels").IsNull() || c.Int("max.levels") > 0 {
		c.Print(levelsLine(c, x, quote) + "\n")
	}
	return x
}

// levelsLine lists the levels, leaving out those before the last that do not fit the line.
func levelsLine(c *rt.Call, x value.Value, quote bool) string {
	sep := " "
	if x.Inherits("ordered") {
		sep = " < "
	}
	levels := value.Map(vec.Strings(c, x.Attr("levels")), func(level string) string {
		if quote {
			return format.Quote(level)
		}
		return format.Escape(format.ShowNA(level, "<NA>"), 0)
	})
	room, shown := c.Width(), 0
	if c.Has("width") {
		room = c.Int("width")
	}
	for room -= len("Levels: ") + len(" ...") + 3; shown < len(levels); shown++ {
		if room -= format.Width(levels[shown]) + len(sep); room < 0 {
			break
		}
	}
	if shown = max(shown, 1); !c.Opt("max.levels").IsNull() && c.Arg("max.levels").Kind() != value.Logical {
		shown = c.Int("max.levels")
	}
	if shown >= len(levels) {
		return "Levels: " + strings.Join(levels, sep)
	}
	parts := append(slices.Clone(levels[:max(1, shown-1)]), "...")
	if shown > 1 {
		parts = append(parts, levels[len(levels)-1])
	}
	return strconv.Itoa(len(levels)) + " Levels: " + strings.Join(parts, sep)
}

// CodesFor returns the codes that stand for some labels in the factor f, with R's warning if one is unknown.
func CodesFor(c *rt.Call, f, labels value.Value) value.Value {
	texts := c.AsStrings(labels)
	codes := Match(texts, frame.Levels(f))
	for i, code := range codes {
		if code == value.NAInt && texts[i] != value.NAString {
			c.Warn("invalid factor level, NA generated")
			c.Note("%s is not a level of this factor; add it to levels() first, or work with as.character()", format.Quote(texts[i]))
			break
		}
	}
	return value.Ints(codes)
}

func replace(c *rt.Call) value.Value {
	indices, labels := frame.ReplacementArgs(c)
	codes := CodesFor(c, c.Arg("x"), labels)
	if strings.HasPrefix(c.Name(), "[[") {
		return vec.ReplaceElement(c, c.Target(), indices, codes)
	}
	return vec.Replace(c, c.Target(), indices, codes)
}

func combine(c *rt.Call) value.Value {
	parts := c.Dots()
	given := slices.DeleteFunc(slices.Clone(parts.Values), value.Value.IsNull)
	flat := vec.Combine(c, parts, c.Bool("recursive"), true)
	if len(given) == 0 || slices.ContainsFunc(given, func(v value.Value) bool { return !v.IsFactor() }) {
		return flat
	}
	return frame.JoinFactors(given).WithNames(flat.Names())
}
