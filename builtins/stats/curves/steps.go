package curves

import (
	"slices"
	"strings"

	"mlr/builtins/internal/moments"
	"mlr/builtins/internal/order"
	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/heap"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var stepFunctions = []rt.Builtin{
	{
		Name: "ecdf", Formals: "x",
		Help:    "Returns the empirical distribution function of a sample.",
		Example: "ecdf(c(3, 1, 4, 1, 5))(3)",
		Fn:      ecdf,
	},
	{
		Name: "stepfun", Formals: `x, y, f = as.numeric(right), ties = "ordered", right = FALSE`, Unsupported: "ties",
		Help:    "Returns the step function that jumps at x between the heights y.",
		Example: "stepfun(1:2, c(0, 5, 7))(1.5)",
		Fn:      stepfun,
	},
	{
		Name: "knots", Formals: "Fn, ...", Flags: rt.Generic,
		Help:    "Gives the places where a step function jumps.",
		Example: "knots(ecdf(c(3, 1, 4)))",
	},
	{
		Name: "knots.stepfun", Formals: "Fn, ...", Flags: rt.Method,
		Help: "Gives the places where a step function jumps.",
		Fn:   func(c *rt.Call) value.Value { return enclosed(c.Arg("Fn"), "x") },
	},
	{
		Name: "print.ecdf", Formals: `x, digits = getOption("digits") - 2L, ...`, Flags: rt.Method | rt.Invisible,
		Help: "Prints an empirical distribution function.",
		Fn:   func(c *rt.Call) value.Value { return printKnots(c, "Empirical CDF ") },
	},
	{
		Name: "print.stepfun", Formals: `x, digits = getOption("digits") - 2L, ...`, Flags: rt.Method | rt.Invisible,
		Help: "Prints a step function.",
		Fn: func(c *rt.Call) value.Value {
			fn := printKnots(c, "Step function")
			heights := slices.Concat(enclosed(fn, "yleft").Floats(), enclosed(fn, "y").Floats())
			c.Printf("%d plateau levels = %s\n", len(heights), abridged(c, heights))
			return fn
		},
	},
	{
		Name: "summary.stepfun", Formals: "object, ...", Flags: rt.Method | rt.Invisible,
		Help: "Prints where a step function jumps, and its heights.",
		Fn:   summariseSteps,
	},
	{
		Name: "summary.ecdf", Formals: "object, ...", Flags: rt.Method,
		Help: "Summarises the distinct values of an empirical distribution function.",
		Fn: func(c *rt.Call) value.Value {
			x := enclosed(c.Arg("object"), "x")
			header := "Empirical CDF:\t  " + format.Int(int32(x.Len())) + " unique values with summary\n"
			return c.DoWith("summary", value.Of(x).Join(c.Dots())).WithAttr("header", value.Str(header)).WithClass("summary.ecdf")
		},
	},
	{
		Name: "print.summary.ecdf", Formals: "x, ...", Flags: rt.Method | rt.Invisible,
		Help: "Prints the summary of an empirical distribution function.",
		Fn: func(c *rt.Call) value.Value {
			c.Print(strings.Join(c.AsStrings(c.Arg("x").Attr("header")), ""))
			c.Do("print", c.Arg("x").WithoutAttrs("header").WithClass("summaryDefault", "table"))
			return c.Arg("x")
		},
	},
	{
		Name: "quantile.ecdf", Formals: "x, ...", Flags: rt.Method,
		Help: "Gives quantiles of the sample behind an empirical distribution function.",
		Fn: func(c *rt.Call) value.Value {
			fn, sample := c.Arg("x"), []float64(nil)
			for i, x := range enclosed(fn, "x").Floats() {
				count := int(enclosed(fn, "y").FloatAt(i)*enclosed(fn, "nobs").FloatAt(0) + 0.5)
				sample = append(sample, slices.Repeat([]float64{x}, count-len(sample))...)
			}
			return c.DoWith("quantile", value.Of(value.Floats(sample)).Join(c.Dots()))
		},
	},
}

func ecdf(c *rt.Call) value.Value {
	sample := moments.Known(vec.Floats(c, c.Arg("x")))
	order.SortFloats(sample)
	if len(sample) == 0 {
		panic(value.Errorf("'x' must have 1 or more non-missing values"))
	}
	line := polyline{points: points{sample[:0], heap.Unset[float64](len(sample))[:0]}, steps: true, right: 1}
	for i, x := range sample {
		if i+1 == len(sample) || sample[i+1] != x {
			line.x, line.y = append(line.x, x), append(line.y, float64(i+1)/float64(len(sample)))
		}
	}
	return line.function(c, value.Named("nobs", value.Int(len(sample)))).WithClass("ecdf", "stepfun", "function").WithAttr("call", c.Syntax())
}

func stepfun(c *rt.Call) value.Value {
	x, y := c.Floats("x"), c.Floats("y")
	switch {
	case !slices.IsSorted(x):
		panic(value.Errorf("stepfun: 'x' must be ordered increasingly"))
	case len(x) == 0:
		panic(value.Errorf("'x' must have length >= 1"))
	case len(y) != len(x)+1:
		panic(value.Errorf("'y' must be one longer than 'x'"))
	}
	line := polyline{points{x, y[1:]}, true, y[0], y[len(x)], c.Float("f")}
	if c.Bool("right") {
		line.y = y[:len(x)]
	}
	return line.function(c, value.Items{}).WithClass("stepfun", "function").WithAttr("call", c.Syntax())
}

// enclosed returns a variable of a step function.
func enclosed(fn value.Value, name string) value.Value {
	if fn.Kind() == value.Closure {
		if v, ok := rt.AsEnv(fn.Function().Env).Get(name); ok {
			return v
		}
	}
	panic(value.Errorf("not a valid step function"))
}

func printKnots(c *rt.Call, title string) value.Value {
	fn := c.Arg("x")
	x := enclosed(fn, "x").Floats()
	c.Printf("%s\nCall: %s\n x[1:%d] = %s\n", title, strings.Join(format.Deparse(fn.Attr("call")), "\n"), len(x), abridged(c, x))
	return fn
}

// abridged lists the first three numbers and the last two.
func abridged(c *rt.Call, x []float64) string {
	shown := x
	if len(x) > 5 {
		shown = slices.Concat(x[:3], x[len(x)-2:])
	}
	texts := slices.Clone(c.DoWith("formatC", value.Of(value.Nums(shown...)).With("digits", c.Arg("digits"))).Strings())
	if len(x) > 5 {
		texts = slices.Insert(texts, 3, " ...")
	}
	return strings.Join(texts, ", ")
}

func summariseSteps(c *rt.Call) value.Value {
	fn := c.Arg("object")
	x := enclosed(fn, "x")
	show := func(what string, numbers value.Value, gap string) {
		if x.Len() <= 6 {
			c.Printf("%d %s at\n", numbers.Len(), what)
			c.Do("print", numbers)
			return
		}
		c.Printf("%d %s with summary\n", numbers.Len(), what)
		c.Do("print", c.Do("summary", numbers))
		c.Print(gap)
	}
	c.Print("Step function with continuity 'f'= " + c.Style().Float(enclosed(fn, "f").FloatAt(0)) + " ,  ")
	show("knots", x, "\n")
	if x.Len() <= 6 {
		c.Print("  ")
	}
	c.Print("and\t")
	show("plateau levels (y)", c.Do("c", enclosed(fn, "yleft"), enclosed(fn, "y")), "")
	return value.Null
}
