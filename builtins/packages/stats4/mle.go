// Package stats4 has maximum likelihood estimation as in R's stats4 package. A fit keeps its slots as
// attributes, and its methods are S3 methods.
package stats4

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"mlr/builtins/internal/moments"
	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// Module is the stats4 package. Its generics, as in stats4::confint, are those of base and stats.
var Module = rt.Module{Package: "stats4", Attaches: []string{"base", "stats", "graphics"}, Builtins: [][]rt.Builtin{{
	{
		Name: "mle", Unsupported: "optim",
		Formals: `minuslogl, start, optim = stats::optim, method = if (!useLim) "BFGS" else "L-BFGS-B", fixed = list(), nobs, lower, upper, ...`,
		Help:    "Estimates the arguments of a negative log-likelihood by minimising it.",
		Example: "mle(function(rate = 1) -sum(dpois(c(2, 4, 3), rate, log = TRUE)))",
		Fn:      mle,
	},
	method("coef", "object, exclude.fixed = FALSE, ...", func(c *rt.Call, fit value.Value) value.Value {
		if c.Bool("exclude.fixed") {
			return fit.Attr("coef")
		}
		return fit.Attr("fullcoef")
	}),
	method("vcov", "object, ...", func(_ *rt.Call, fit value.Value) value.Value { return fit.Attr("vcov") }),
	method("getCall", "x, ...", func(_ *rt.Call, fit value.Value) value.Value { return fit.Attr("call") }),
	method("nobs", "object, ...", func(_ *rt.Call, fit value.Value) value.Value { return fit.Attr("nobs") }),
	method("logLik", "object, ...", func(_ *rt.Call, fit value.Value) value.Value {
		out := value.Float(-fit.Attr("min").FloatAt(0))
		if !fit.Attr("nobs").IsNAAt(0) {
			out = out.WithAttr("nobs", fit.Attr("nobs"))
		}
		return out.WithAttr("df", value.Int(fit.Attr("coef").Len())).WithClass("logLik")
	}),
	method("summary", "object, ...", func(c *rt.Call, fit value.Value) value.Value {
		table := c.DoWith("cbind", value.Named("Estimate", fit.Attr("coef")).With("Std. Error", standardErrors(c, fit)))
		return object("summary.mle", value.Named("call", fit.Attr("call")).With("coef", table).With("m2logL", value.Float(2*fit.Attr("min").FloatAt(0))))
	}),
	method("confint", "object, parm, level = 0.95, ...", func(c *rt.Call, fit value.Value) value.Value {
		c.Print("Profiling...\n")
		return confint(c, profile(c, fit, c.Opt("parm"), 0.01))
	}),
	method("profile", "fitted, which = NULL, alpha = 0.01, ...", func(c *rt.Call, fit value.Value) value.Value {
		return profile(c, fit, c.Arg("which"), c.Float("alpha"))
	}),
	method("confint.profile", "object, parm, level = 0.95, ...", confint),
	method("plot.profile", "x, conf = c(99, 95, 90, 80, 50)/100, absVal = TRUE, ...", plotProfiles),
	method("print", "x, ...", func(c *rt.Call, fit value.Value) value.Value { return printFit(c, fit, "fullcoef") }),
	{
		Name: "coef.summary.mle", Formals: "object, ...", Flags: rt.Method,
		Help: "Gives the table of estimates and standard errors.",
		Fn:   func(c *rt.Call) value.Value { return c.Arg("object").Attr("coef") },
	},
	{
		Name: "print.summary.mle", Formals: "x, ...", Flags: rt.Method | rt.Invisible,
		Help: "Prints the summary of a maximum likelihood fit.",
		Fn: func(c *rt.Call) value.Value {
			c.Print("Maximum likelihood estimation\n")
			x := printFit(c, c.Arg("x"), "coef")
			c.Printf("\n-2 log L: %s \n", c.Style().Float(x.Attr("m2logL").FloatAt(0)))
			return x
		},
	},
}}}

func method(generic, formals string, fn func(c *rt.Call, fit value.Value) value.Value) rt.Builtin {
	return rt.Builtin{
		Name: generic + ".mle", Formals: formals, Flags: rt.Method, Help: "Applies " + generic + " to a maximum likelihood fit.",
		Fn: func(c *rt.Call) value.Value { return fn(c, c.At(0)) },
	}
}

func object(class string, slots value.Items) value.Value {
	out := value.ListOf()
	for i, slot := range slots.Values {
		out = out.WithAttr(slots.Names[i], slot)
	}
	return out.WithAttr("class", value.Str(class).WithAttr("package", value.Str("stats4")))
}

func standardErrors(c *rt.Call, fit value.Value) value.Value {
	return c.Do("sqrt", c.Do("diag", fit.Attr("vcov")))
}

func printFit(c *rt.Call, x value.Value, slot string) value.Value {
	c.Printf("\nCall:\n%s\n\nCoefficients:\n", strings.Join(format.Deparse(x.Attr("call")), "\n"))
	c.Do("print", x.Attr(slot))
	return c.Invisible(x)
}

// A likelihood is a function whose arguments, laid end to end, make one vector of parameters.
type likelihood struct {
	fn        value.Value
	arguments []string
	sizes     []int
	names     []string // of the parameters
	labels    []string // the same, with any names that the starting values brought
	values    []float64
	free      []int // the parameters that are not fixed

	method       value.Value
	lower, upper []float64
	options      value.Items // for optim
}

func (l *likelihood) at(c *rt.Call, estimates []float64) value.Value {
	all, args := slices.Clone(l.values), value.Items{}
	for k, i := range l.free {
		all[i] = estimates[k]
	}
	for i, name := range l.arguments {
		args.Add(name, value.Nums(all[:l.sizes[i]]...).Unbox())
		all = all[l.sizes[i]:]
	}
	return c.Apply(l.fn, value.CallOf("minuslogl", value.Sym("...")), args, c.Global)
}

func pick[T any](from []T, positions []int) []T {
	return value.Map(positions, func(i int) T { return from[i] })
}

// minimise returns optim's result over the free parameters.
func (l *likelihood) minimise(c *rt.Call, hessian bool) value.Value {
	if len(l.free) == 0 {
		return value.Named("par", value.Nums()).With("value", l.at(c, nil)).List()
	}
	f := c.NewFunction(rt.Builtin{Name: "f", Formals: "p", Fn: func(c *rt.Call) value.Value { return l.at(c, c.Floats("p")) }})
	return c.DoWith("optim", value.Of(value.Floats(pick(l.values, l.free)).WithNames(pick(l.labels, l.free)), f).
		With("method", l.method).With("hessian", value.Bool(hessian)).
		With("lower", value.Floats(pick(l.lower, l.free))).With("upper", value.Floats(pick(l.upper, l.free))).Join(l.options))
}

// spread returns a list or vector by argument, or a plain vector by position, as one number for each parameter.
func (l *likelihood) spread(c *rt.Call, given value.Value, otherwise float64) (out []float64) {
	if given.Len() > 0 && !given.IsList() && !slices.ContainsFunc(given.Names(), func(name string) bool { return slices.Contains(l.arguments, name) }) {
		if given.Len() != len(l.names) && given.Len() > 1 {
			panic(value.Errorf("Mismatch in length of values"))
		}
		return vec.Floats(c, vec.Recycle(given, len(l.names)))
	}
	for i, name := range l.arguments {
		part := vec.As(c, given, value.List).Field(name)
		if part.IsNull() {
			part = value.Float(otherwise)
		}
		out = append(out, vec.Floats(c, vec.Recycle(part, l.sizes[i]))...)
	}
	return out
}

// readLayout finds the arguments and their sizes, and returns their defaults.
func (l *likelihood) readLayout(c *rt.Call) (defaults value.Items) {
	if l.fn.Kind() != value.Closure {
		panic(value.Errorf("'minuslogl' must be a function of the parameters, written in R"))
	}
	formals := l.fn.Function().Formals()
	l.arguments = formals.Names
	start, fixed := vec.As(c, c.Opt("start"), value.List), vec.As(c, c.Opt("fixed"), value.List)
	if c.Opt("start").IsList() && slices.ContainsFunc(start.Names(), func(name string) bool { return !slices.Contains(l.arguments, name) }) {
		panic(value.Errorf("some named values are not arguments to the supplied log-likelihood function"))
	}
	for i, name := range l.arguments {
		initial := value.Null
		if !formals.Values[i].IsMissing() {
			initial = c.Eval(formals.Values[i], rt.AsEnv(l.fn.Function().Env))
			defaults.Add(name, initial)
		}
		size := max(1, initial.Len(), start.Field(name).Len(), fixed.Field(name).Len())
		if l.sizes = append(l.sizes, size); size == 1 {
			l.names = append(l.names, name)
			continue
		}
		l.names = append(l.names, value.Map(vec.Positions(size), func(k int) string { return name + strconv.Itoa(k+1) })...)
	}
	return defaults
}

func readLikelihood(c *rt.Call) *likelihood {
	l := &likelihood{fn: c.Function("minuslogl").Share(), method: value.Str("BFGS").Share(), options: c.Dots()}
	l.options.Values = value.Map(l.options.Values, value.Value.Share)
	if c.Has("method") {
		l.method = c.Arg("method").Share()
	} else if c.Has("lower") || c.Has("upper") {
		l.method = value.Str("L-BFGS-B").Share()
	}
	defaults := l.spread(c, l.readLayout(c).List(), value.NAFloat)
	l.labels = value.Map(l.names, func(name string) string {
		if start := c.Opt("start"); start.IsList() && len(start.Field(name).Names()) == 1 {
			return name + "." + start.Field(name).Names()[0]
		}
		return name
	})
	start, fixed := l.spread(c, c.Opt("start"), value.NAFloat), l.spread(c, c.Opt("fixed"), value.NAFloat)
	l.lower, l.upper = l.spread(c, c.Opt("lower"), math.Inf(-1)), l.spread(c, c.Opt("upper"), math.Inf(1))
	for i, name := range l.names {
		known := moments.Known([]float64{fixed[i], start[i], defaults[i]})
		if len(known) == 0 {
			panic(value.Errorf("Mismatch in length of start values").WithHint("'%s' needs a starting value, in start or as its default.", name))
		}
		if l.values = append(l.values, known[0]); math.IsNaN(fixed[i]) {
			l.free = append(l.free, i)
		}
	}
	return l
}

func mle(c *rt.Call) value.Value {
	l := readLikelihood(c)
	details, covariance, count := l.minimise(c, true).Share(), value.Nums().WithDim(0, 0), value.Int32(value.NAInt)
	fixed := slices.Clone(l.values)
	for k, i := range l.free {
		l.values[i], fixed[i] = details.Field("par").FloatAt(k), value.NAFloat
	}
	if len(l.free) > 0 {
		covariance = c.Do("solve", details.Field("hessian"))
	}
	if c.Has("nobs") {
		count = c.Arg("nobs")
	}
	return object("mle", value.Named("call", c.MatchedCall()).With("coef", value.Floats(pick(l.values, l.free)).WithNames(pick(l.labels, l.free))).
		With("fullcoef", value.Nums(l.values...).WithNames(l.names)).With("fixed", value.Floats(fixed).WithNames(l.names)).
		With("vcov", covariance).With("min", details.Field("value")).With("details", details).With("minuslogl", l.fn).
		With("nobs", count).With("method", l.method).With(".likelihood", value.Wrap(l)))
}
