package system

import (
	"math"
	"time"

	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var started = time.Now()

var timing = []rt.Builtin{
	{
		Name: "proc.time", Formals: "", Flags: rt.Primitive,
		Help: "Gives the processor and clock time used so far.", Example: `proc.time()[["elapsed"]] >= 0`,
		Fn: func(*rt.Call) value.Value { return processTime() },
	},
	{
		Name: "system.time", Formals: "expr, gcFirst = TRUE", Flags: rt.Lazy,
		Help: "Times an expression.", Example: "system.time(sum(1:1000))",
		Fn: func(c *rt.Call) value.Value {
			before := processTime()
			c.Arg("expr")
			return vec.Binary(c, vec.Sub, processTime(), before)
		},
	},
	{
		Name: "print.proc_time", Formals: "x, ...", Flags: rt.Method | rt.Invisible, Help: "Prints times.",
		Fn: func(c *rt.Call) value.Value {
			c.Do("print", c.Do("round", c.At(0).Take([]int{0, 1, 2}), value.Int(3)).WithNames([]string{"user", "system", "elapsed"}))
			return c.At(0)
		},
	},
}

func processTime() value.Value {
	user, system := processorTime()
	seconds := func(d time.Duration) float64 { return math.Round(d.Seconds()*1000) / 1000 }
	return value.Nums(seconds(user), seconds(system), seconds(time.Since(started)), 0, 0).
		WithNames([]string{"user.self", "sys.self", "elapsed", "user.child", "sys.child"}).WithClass("proc_time")
}
