package language

import (
	"slices"
	"strings"

	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var frames = []rt.Builtin{
	{
		Name: "missing", Formals: "x, ...", Flags: rt.Primitive | rt.Lazy,
		Help: "Tells whether an argument was left out.", Example: "(function(a) missing(a))()",
		Fn: func(c *rt.Call) value.Value {
			if written := c.Syntax().Call().Args; len(written) > 1 {
				panic(value.Errorf("%d arguments passed to 'missing' which requires 1", len(written)))
			} else if len(written) == 1 && written[0].Symbol() == "..." {
				return value.Bool(c.Peek().IsMissing("..."))
			}
			return value.Bool(c.Peek().IsMissing(nameIn(c, "x")))
		},
	},
	{
		Name: "on.exit", Formals: "expr = NULL, add = FALSE, after = TRUE", Flags: rt.Primitive | rt.Lazy | rt.Invisible,
		Help: "Sets code to run when the function ends.", Example: `(function() on.exit(cat("done\n")))()`,
		Fn: func(c *rt.Call) value.Value {
			c.Peek().OnExit(c.Expr("expr"), c.Bool("add"), c.Bool("after"))
			return value.Null
		},
	},
	{
		Name: "nargs", Formals: "", Flags: rt.Primitive,
		Help: "Counts the arguments that the function was given.", Example: "(function(...) nargs())(1, 2)",
		Fn: func(c *rt.Call) value.Value { return value.Int(c.Peek().ArgCount()) },
	},
	{
		Name: "...length", Formals: "", Flags: rt.Primitive,
		Help: "Counts the arguments in the dots.", Example: "(function(...) ...length())(1, 2)",
		Fn: func(c *rt.Call) value.Value { return value.Int(c.Peek().DotExprs().Len()) },
	},
	{
		Name: "...names", Formals: "", Flags: rt.Primitive,
		Help: "Gives the names of the arguments in the dots.", Example: "(function(...) ...names())(a = 1)",
		Fn: func(c *rt.Call) value.Value { return value.StringsOrNull(c.Peek().DotExprs().Names) },
	},
	{
		Name: "...elt", Formals: "n", Flags: rt.Primitive,
		Help: "Gives one of the arguments in the dots.", Example: "(function(...) ...elt(2))(5, 6)",
		Fn: func(c *rt.Call) value.Value { return c.Peek().Dot(c.Int("n") - 1) },
	},
	{
		Name: "parent.frame", Formals: "n = 1",
		Help: "Gives the environment that the function was called from.", Example: "(function() parent.frame())()",
		Fn: func(c *rt.Call) value.Value { return ancestor(c).Value() },
	},
	{
		Name: "sys.call", Formals: "which = 0L",
		Help: "Gives a running call.", Example: "(function(x) sys.call())(1 + 2)",
		Fn: func(c *rt.Call) value.Value { return relativeFrame(c).Call() },
	},
	{
		Name: "sys.function", Formals: "which = 0L",
		Help: "Gives a running function.", Example: "(function(x) sys.function())(1)",
		Fn: func(c *rt.Call) value.Value { return relativeFrame(c).Function },
	},
	{
		Name: "sys.frame", Formals: "which = 0L",
		Help: "Gives the environment of a running call.", Example: "sys.frame(0)",
		Fn: func(c *rt.Call) value.Value { return frameAt(c, c.Int("which")).Env.Value() },
	},
	{
		Name: "sys.nframe", Formals: "",
		Help: "Gives the depth of the running call.", Example: "(function() sys.nframe())()",
		Fn: func(c *rt.Call) value.Value { return value.Int(frameNumber(c, c.Peek())) },
	},
	{
		Name: "sys.parent", Formals: "n = 1",
		Help: "Gives the depth of the calling function.", Example: "(function() sys.parent())()",
		Fn: func(c *rt.Call) value.Value { return value.Int(frameNumber(c, ancestor(c))) },
	},
	{
		Name: "sys.calls", Formals: "",
		Help: "Lists the running calls.", Example: "(function() sys.calls())()",
		Fn: func(c *rt.Call) value.Value {
			return value.Of(value.Map(c.Frames(), rt.Frame.Call)...).Pairlist()
		},
	},
	{
		Name: "sys.frames", Formals: "",
		Help: "Lists the environments of the running calls.", Example: "(function() length(sys.frames()))()",
		Fn: func(c *rt.Call) value.Value {
			return value.Of(value.Map(c.Frames(), func(f rt.Frame) value.Value { return f.Env.Value() })...).Pairlist()
		},
	},
	{
		Name: "match.call", Formals: "definition = sys.function(sys.parent()), call = sys.call(sys.parent()), expand.dots = TRUE, envir = parent.frame(2L)",
		Help: "Gives the running call with its arguments named in full.", Example: "(function(first, second) match.call())(1, sec = 2)",
		Fn: matchCall,
	},
	{
		Name: "match.arg", Formals: "arg, choices, several.ok = FALSE",
		Help: "Completes an abbreviated choice, from the argument's default or a list.", Example: `(function(side = c("left", "right")) match.arg(side))("r")`,
		Fn: matchArg,
	},
}

// nameIn returns the name that an unevaluated argument spells, bare or in quotes.
func nameIn(c *rt.Call, argument string) string {
	name := rt.NameOf(c.Expr(argument))
	if name == "" {
		panic(value.Errorf("invalid use of '%s'", c.Name()))
	}
	return name
}

// ancestor follows the argument n steps from callee to caller.
func ancestor(c *rt.Call) *rt.Env {
	env, n := c.Peek(), c.Int("n")
	if n < 1 {
		panic(value.Errorf("invalid 'n' value"))
	}
	for ; n > 0 && env != c.Global; n-- {
		env = env.Caller()
	}
	return env
}

func frameNumber(c *rt.Call, env *rt.Env) int {
	if env == c.Global {
		return 0
	}
	return 1 + slices.IndexFunc(c.Frames(), func(f rt.Frame) bool { return f.Env == env })
}

// frameAt returns the frame of a number, which counts back from the running one if negative.
// Frame 0 is the top level.
func frameAt(c *rt.Call, which int) rt.Frame {
	if which < 0 {
		which += frameNumber(c, c.Peek())
	}
	switch all := c.Frames(); {
	case which == 0:
		return rt.Frame{Env: c.Global}
	case which > 0 && which <= len(all):
		return all[which-1]
	}
	panic(value.Errorf("not that many frames on the stack"))
}

func relativeFrame(c *rt.Call) rt.Frame {
	if which := c.Int("which"); which != 0 {
		return frameAt(c, which)
	}
	frame, _ := c.Peek().Frame()
	return frame
}

func matchCall(c *rt.Call) value.Value {
	if !c.Has("definition") && !c.Has("call") {
		return c.Peek().MatchedCall(c.Bool("expand.dots"))
	}
	frame, _ := c.Peek().Frame()
	if c.Has("definition") {
		frame.Function = c.Arg("definition")
	}
	call := frame.Call()
	if c.Has("call") {
		call = c.Arg("call")
	}
	if !frame.Function.IsFunction() {
		panic(rt.Invalid("definition"))
	}
	if call.Kind() != value.Language {
		panic(rt.Invalid("call"))
	}
	return rt.MatchCall(frame.Function, call, c.Peek().Caller(), c.Bool("expand.dots"))
}

func matchArg(c *rt.Call) value.Value {
	choices := c.Opt("choices")
	if frame, ok := c.Peek().Frame(); ok && !c.Has("choices") && frame.Function.IsFunction() {
		listed, _ := frame.Function.Function().Formals().Get(c.Expr("arg").Symbol())
		choices = c.Eval(listed, frame.Env)
	}
	texts := vec.Strings(c, choices)
	if len(texts) == 0 {
		panic(rt.Invalid("choices"))
	}
	if !c.Bool("several.ok") || c.Arg("arg").Kind() != value.Character {
		return value.Str(rt.MatchChoice(c.Arg("arg"), texts))
	}
	positions := value.Map(c.Strings("arg"), func(s string) int { return vec.PartialMatch(s, texts) })
	if positions = slices.DeleteFunc(positions, func(p int) bool { return p < 0 }); len(positions) == 0 {
		panic(value.Errorf("'arg' should be one of “%s”", strings.Join(texts, "”, “")))
	}
	return choices.Take(positions)
}
