package system

import (
	"runtime"

	rt "mlr/runtime"
	"mlr/runtime/value"
)

var debugging = []rt.Builtin{
	{
		Name: "traceback", Formals: "x = NULL, ...", Flags: rt.Invisible,
		Help: "Says that no calls are kept, since mlr shows them with each error.", Example: "traceback()",
		Fn: func(c *rt.Call) value.Value {
			c.Print("No traceback available \n")
			return value.Null
		},
	},
	{
		Name: "browser", Aliases: "debug debugonce undebug", Formals: "...", Flags: rt.Lazy | rt.Invisible,
		Help: "Does nothing, since mlr has no debugger.", Example: "browser()",
		Fn: lacking("debugger"),
	},
}

var profiling = []rt.Builtin{
	{
		Name: "Rprof", Formals: "...", Flags: rt.Lazy | rt.Invisible,
		Help: "Does nothing, since mlr has no profiler.", Example: "Rprof(NULL)",
		Fn: lacking("profiler"),
	},
}

var compiling = []rt.Builtin{
	{
		Name: "cmpfun", Formals: "f, options = NULL",
		Help: "Gives a function back, since mlr compiles every one.", Example: "cmpfun(function(x) x + 1)(1)",
		Fn: func(c *rt.Call) value.Value {
			if !c.Arg("f").IsFunction() {
				panic(value.Errorf("cannot compile a non-function"))
			}
			return c.Arg("f")
		},
	},
}

const multicoreFormals = "mc.preschedule = TRUE, mc.set.seed = TRUE, mc.silent = FALSE, mc.cores = 1L, mc.cleanup = TRUE"

var multicore = []rt.Builtin{
	{
		Name: "detectCores", Formals: "all.tests = FALSE, logical = TRUE",
		Help: "Counts the logical processors.", Example: "detectCores() > 0",
		Fn: func(*rt.Call) value.Value { return value.Int(runtime.NumCPU()) },
	},
	{
		Name: "mclapply", Formals: "X, FUN, ..., " + multicoreFormals,
		Help: "Is lapply: mlr runs the calls in turn, as R does on one core.", Example: "mclapply(1:2, sqrt, mc.cores = 2)",
		Fn: func(c *rt.Call) value.Value {
			return c.DoWith("lapply", value.Of(c.Arg("X"), c.Function("FUN")).Join(c.Dots()))
		},
	},
}

// lacking returns a builtin that only notes that mlr is without some tool.
func lacking(tool string) func(*rt.Call) value.Value {
	return func(c *rt.Call) value.Value {
		c.Note("mlr has no %s, so %s() does nothing", tool, c.Name())
		return value.Null
	}
}
