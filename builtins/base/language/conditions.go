package language

import (
	"fmt"
	"slices"
	"strings"

	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var conditions = []rt.Builtin{
	{
		Name: "stop", Formals: "..., call. = TRUE, domain = NULL",
		Help: "Raises an error.", Example: `try(stop("the sample is empty"))`,
		Fn: func(c *rt.Call) value.Value {
			c.Stop(conditionFromDots(c, "simpleError", "error"))
			return value.Null
		},
	},
	{
		Name: "warning", Formals: "..., call. = TRUE, immediate. = FALSE, noBreaks. = FALSE, domain = NULL", Flags: rt.Invisible,
		Help: "Raises a warning.", Example: `warning("few observations")`,
		Fn: func(c *rt.Call) value.Value {
			condition := conditionFromDots(c, "simpleWarning", "warning")
			c.WarnWith(condition)
			return condition.Field("message")
		},
	},
	{
		Name: "message", Aliases: "packageStartupMessage", Formals: "..., domain = NULL, appendLF = TRUE", Flags: rt.Invisible,
		Help: "Writes a message to standard error.", Example: `message("fitting model ", 1)`,
		Fn: message,
	},
	{
		Name: "tryCatch", Formals: "expr, ..., finally", Flags: rt.Lazy,
		Help: "Evaluates an expression, and hands over to a handler if a condition is signalled.", Example: `tryCatch(stop("no"), error = function(e) conditionMessage(e))`,
		Fn: tryCatch,
	},
	{
		Name: "withCallingHandlers", Formals: "expr, ...", Flags: rt.Lazy,
		Help: "Evaluates an expression with handlers that run where a condition is signalled.", Example: `withCallingHandlers(warning("w"), warning = function(w) invokeRestart("muffleWarning"))`,
		Fn: withCallingHandlers,
	},
	{
		Name: "try", Formals: `expr, silent = FALSE, outFile = getOption("try.outFile", default = stderr())`, Flags: rt.Lazy,
		Help: "Evaluates an expression and carries on if it fails.", Example: `inherits(try(stop("no"), silent = TRUE), "try-error")`,
		Fn: try,
	},
	{
		Name: "suppressWarnings", Formals: `expr, classes = "warning"`, Flags: rt.Lazy,
		Help: "Evaluates an expression without its warnings.", Example: `suppressWarnings(warning("w"))`,
		Fn: func(c *rt.Call) value.Value { return suppress(c, c.Strings("classes"), "muffleWarning") },
	},
	{
		Name: "suppressMessages", Formals: `expr, classes = "message"`, Flags: rt.Lazy,
		Help: "Evaluates an expression without its messages.", Example: `suppressMessages(message("m"))`,
		Fn: func(c *rt.Call) value.Value { return suppress(c, c.Strings("classes"), "muffleMessage") },
	},
	{
		Name: "suppressPackageStartupMessages", Formals: "expr", Flags: rt.Lazy,
		Help: "Attaches packages without their messages.", Example: `suppressPackageStartupMessages(message("m"))`,
		Fn: func(c *rt.Call) value.Value { return suppress(c, []string{"message"}, "muffleMessage") },
	},
	{
		Name: "signalCondition", Formals: "cond",
		Help: "Offers a condition to the handlers in force.", Example: `signalCondition(simpleCondition("note"))`,
		Fn: func(c *rt.Call) value.Value {
			c.Signal(c.Arg("cond"))
			return value.Null
		},
	},
	{
		Name: "stopifnot", Formals: "..., exprs, exprObject, local = TRUE", Unsupported: "exprObject local", Flags: rt.Lazy | rt.Invisible,
		Help: "Raises an error unless every condition is true.", Example: "stopifnot(1 < 2, TRUE)",
		Fn: stopIfNot,
	},
	simpleCondition("simpleError", "error"),
	simpleCondition("simpleWarning", "warning"),
	simpleCondition("simpleMessage", "message"),
	simpleCondition("simpleCondition"),
	customCondition("errorCondition", "error"),
	customCondition("warningCondition", "warning"),
	{
		Name: "conditionMessage", Formals: "c", Flags: rt.Generic,
		Help: "Gives a condition's message.", Example: `conditionMessage(simpleError("no"))`,
		Fn: func(c *rt.Call) value.Value { return c.Arg("c").Field("message") },
	},
	{
		Name: "conditionCall", Formals: "c", Flags: rt.Generic,
		Help: "Gives the call that a condition is about.", Example: `conditionCall(simpleError("no"))`,
		Fn: func(c *rt.Call) value.Value { return c.Arg("c").Field("call") },
	},
	{
		Name: "print.condition", Formals: "x, ...", Flags: rt.Method | rt.Invisible, Help: "Prints a condition.",
		Fn: func(c *rt.Call) value.Value {
			c.Printf("<%s>\n", describe(c, c.Arg("x").Class()[0]))
			return c.Arg("x")
		},
	},
	{
		Name: "as.character.condition", Formals: "x, ...", Flags: rt.Method, Help: "Describes a condition.",
		Fn: func(c *rt.Call) value.Value { return value.Str(describe(c, c.Arg("x").Class()[0]) + "\n") },
	},
	{
		Name: "as.character.error", Formals: "x, ...", Flags: rt.Method, Help: "Describes an error.",
		Fn: func(c *rt.Call) value.Value { return value.Str(describe(c, "Error") + "\n") },
	},
	{
		Name: "geterrmessage", Formals: "",
		Help: "Gives the text of the latest error that try caught.", Example: "geterrmessage()",
		Fn: func(c *rt.Call) value.Value { return value.Str(rt.State[lastError](c.Interp).text) },
	},
	{
		Name: "warnings", Formals: "...", Flags: rt.Invisible,
		Help: "Shows the latest warnings again.", Example: "warnings()",
		Fn: func(c *rt.Call) value.Value {
			c.RepeatWarnings()
			return value.Null
		},
	},
}

func simpleCondition(classes ...string) rt.Builtin {
	return rt.Builtin{
		Name: classes[0], Formals: "message, call = NULL",
		Help: "Makes a condition object of class " + classes[0] + ".", Example: classes[0] + `("something happened")`,
		Fn: func(c *rt.Call) value.Value {
			return rt.NewCondition(c.Str("message"), c.Arg("call"), slices.Clone(classes)...)
		},
	}
}

func customCondition(name, class string) rt.Builtin {
	return rt.Builtin{
		Name: name, Formals: "message, ..., class = character(), call = NULL",
		Help: "Makes a condition of class " + class + " with further classes and fields.", Example: name + `("bad input", class = "inputProblem")`,
		Fn: func(c *rt.Call) value.Value {
			fields := value.Named("message", c.Arg("message")).With("call", c.Arg("call")).Join(c.Dots())
			return fields.List().WithClass(slices.Concat(c.Opt("class").Strings(), []string{class, "condition"})...)
		},
	}
}

func describe(c *rt.Call, label string) string {
	x := c.Arg("x")
	if call := c.Do("conditionCall", x); !call.IsNull() {
		label += " in " + format.FirstLine(call)
	}
	return label + ": " + strings.Join(c.AsStrings(c.Do("conditionMessage", x)), "")
}

func pasteDots(c *rt.Call) string {
	var text strings.Builder
	for _, part := range c.Dots().Values {
		for _, s := range c.AsStrings(part) {
			text.WriteString(format.ShowNA(s, "NA"))
		}
	}
	return text.String()
}

func isGivenCondition(c *rt.Call) bool { return c.DotCount() == 1 && c.Dot(0).Inherits("condition") }

func conditionFromDots(c *rt.Call, classes ...string) value.Value {
	if isGivenCondition(c) {
		return c.Dot(0)
	}
	call := value.Null
	if c.Bool("call.") {
		call = c.CallersCall()
	}
	return rt.NewCondition(pasteDots(c), call, classes...)
}

func message(c *rt.Call) value.Value {
	switch {
	case isGivenCondition(c):
		if !c.SignalWithRestart(c.Dot(0), "muffleMessage") {
			c.PrintErr(rt.ConditionMessage(c.Dot(0)))
		}
	case c.Bool("appendLF"):
		c.Message(pasteDots(c) + "\n")
	default:
		c.Message(pasteDots(c))
	}
	return value.Null
}

// body returns a function that evaluates the argument expr into result.
func body(c *rt.Call, result *value.Value) func() {
	return func() {
		if c.Has("expr") {
			*result = c.Through("expr")
		}
	}
}

func tryCatch(c *rt.Call) (result value.Value) {
	handlers := c.Dots()
	c.Finally(func() {
		// The handlers are nested, the first innermost, so those after one still guard it while it runs.
		for step, first := body(c, &result), 0; ; {
			caught, condition := c.Catch(handlers.Names[first:], step)
			if caught < 0 {
				return
			}
			handler := handlers.Values[first+caught]
			step, first = func() { result = c.AsLast(c.Callback(handler, "handler(cond)").Call(condition)) }, first+caught+1
		}
	}, func() { c.Opt("finally") })
	return result
}

func withCallingHandlers(c *rt.Call) (result value.Value) {
	handlers := c.Dots()
	if handlers.Len() != len(handlers.Names) {
		panic(value.Errorf("condition handlers must be specified with a condition class"))
	}
	c.WithHandlers(handlers.Names, func(i int, condition value.Value) {
		c.Callback(handlers.Values[i], "handler(cond)").Call(condition)
	}, body(c, &result))
	return result
}

func suppress(c *rt.Call, classes []string, restart string) (result value.Value) {
	c.Muffle(classes, restart, body(c, &result))
	return result
}

type lastError struct{ text string }

func try(c *rt.Call) (result value.Value) {
	condition := c.Try(body(c, &result))
	if condition.IsNull() {
		return result
	}
	report := rt.Report{Message: rt.ConditionMessage(condition), Call: condition.Field("call")}
	text := strings.Replace(report.Error(), " :\n", " : \n", 1) + "\n"
	if report.Call.IsNull() {
		text = "Error : " + report.Message + "\n"
	}
	rt.State[lastError](c.Interp).text = text
	switch {
	case c.Bool("silent"):
	case c.Has("outFile"):
		c.DoWith("cat", value.Of(value.Str(text)).With("file", c.Arg("outFile")))
	default:
		c.PrintErr(text)
	}
	return c.Invisible(value.Str(text).WithClass("try-error").WithAttr("condition", condition))
}

func stopIfNot(c *rt.Call) value.Value {
	tests := c.DotExprs()
	for i, expr := range tests.Values {
		requireTrue(c, c.Dot(i), expr, tests.Name(i))
	}
	if block := c.Expr("exprs"); block.Callee() == "{" {
		for _, expr := range block.Call().Args {
			requireTrue(c, c.Eval(expr, c.ArgEnv("exprs")), expr, "")
		}
	} else if c.Has("exprs") {
		requireTrue(c, c.Arg("exprs"), block, "")
	}
	return value.Null
}

func requireTrue(c *rt.Call, result, expr value.Value, message string) {
	if result.Kind() == value.Logical && !slices.ContainsFunc(result.Ints(), func(flag int32) bool { return flag != 1 }) {
		return
	}
	lines := format.Deparse(expr)
	text := lines[0]
	if len(lines) > 1 {
		text += " ..."
	}
	switch {
	case message != "":
	case expr.Callee() == "all.equal" && expr.Len() > 2:
		args := expr.Call().Args
		message = fmt.Sprintf("%s and %s are not equal:\n  %s", rt.Label(args[0]), rt.Label(args[1]), strings.Join(vec.Strings(c, result), "\n  "))
	case result.Kind() == value.Logical && result.Len() > 1:
		message = text + " are not all TRUE"
	default:
		message = text + " is not TRUE"
	}
	c.Stop(rt.NewCondition(message, c.CallersCall(), "simpleError", "error"))
}
