// Package distributions has the d, p, q and r functions of every family, sample, and the functions
// that control the random stream.
package distributions

import (
	"cmp"

	"mlr/builtins/internal/dist"
	"mlr/builtins/internal/rng"
	rt "mlr/runtime"
	"mlr/runtime/value"
)

// Module is this part of R's stats package.
var Module = rt.Module{Package: "stats", Builtins: [][]rt.Builtin{records(families), rankStatistics, multivariate, birthdays}}

// BaseModule is the part of R's base package that concerns random numbers.
var BaseModule = rt.Module{Package: "base", Builtins: [][]rt.Builtin{seeding, sampling}}

// params holds a family's parameters, in the order of its formals.
type params struct{ a, b, c float64 }

// A law is a family under one parameterisation. Its functions never see NaN.
type law struct {
	density  func(x float64, v params, log bool) float64
	cdf      func(x float64, v params, t dist.Tail) float64
	quantile func(p float64, v params, t dist.Tail) float64
	draw     func(s *rng.Stream, v params) float64

	// fill, if set, makes many draws from one set of parameters at less cost than draw.
	fill func(s *rng.Stream, out []float64, v params)
	// fillEach, if set, may do so from parameters that vary. It declines before it draws.
	fillEach func(s *rng.Stream, out []float64, in operands) bool
	// block, if set, may evaluate a slice at less cost. It leaves NaN where it cannot.
	block func(q query, out []float64, in operands) bool
	// compose, if set, replaces draw for a law that R builds from whole vectors of other draws.
	compose func(c *rt.Call, n int, in operands) []float64
}

// A family is one row of the table from which the four functions are made.
type family struct {
	name, title string
	formals     string // those between x and log
	example     string // parameters for the examples
	law
	arity     int // how many of the formals law takes
	noDensity bool
	counts    bool   // the values are whole numbers
	size      string // the name of the r function's first formal, if it is not n

	// If the formal after those of law is given, alternative applies. Either that formal replaces the
	// one before it, or it is one more parameter.
	alternative *law
	option      string
	replaces    string
}

func records(table []family) []rt.Builtin {
	var list []rt.Builtin
	for i := range table {
		f := &table[i]
		for _, role := range roles {
			if role.kind == density && f.noDensity {
				continue
			}
			kind := role.kind
			list = append(list, rt.Builtin{
				Name: role.prefix + f.name, Formals: role.first + f.formals + role.last,
				Help:    role.help + f.title + " distribution.",
				Example: role.prefix + f.name + role.example + f.example + ")",
				Fn:      func(c *rt.Call) value.Value { return f.evaluate(c, kind) },
				Kernel:  func(p *rt.Pattern) *rt.Kernel { return f.kernel(p, kind) },
			})
		}
		if f.draw != nil {
			list = append(list, rt.Builtin{
				Name: "r" + f.name, Formals: cmp.Or(f.size, "n") + ", " + f.formals,
				Help:    "Draws random numbers from the " + f.title + " distribution.",
				Example: "r" + f.name + "(5, " + f.example + ")",
				Fn:      f.generate, Kernel: f.drawKernel,
			})
		}
	}
	return list
}

const tailFormals = ", lower.tail = TRUE, log.p = FALSE"

var roles = [...]struct {
	kind                               kind
	prefix, first, last, help, example string
}{
	{density, "d", "x, ", ", log = FALSE", "Gives the density or probability of the ", "(1, "},
	{probability, "p", "q, ", tailFormals, "Gives the cumulative probability of the ", "(1, "},
	{quantile, "q", "p, ", tailFormals, "Gives quantiles of the ", "(0.95, "},
}

// operands holds the first argument and then the parameters. Those that a law lacks are unused.
type operands [4][]float64

var unused = []float64{0}

// parameters reads the parameters of a call, and picks the law that they belong to.
func (f *family) parameters(c *rt.Call) (*law, [4]value.Value) {
	var args [4]value.Value
	chosen, count := &f.law, f.arity
	if f.alternative != nil && c.Has(f.option) {
		chosen = f.alternative
		if f.replaces != "" {
			f.checkOneOf(c)
			count--
		}
		args[count+1] = c.Arg(f.option)
	}
	for i := 1; i <= count; i++ {
		args[i] = c.At(i)
	}
	return chosen, args
}

// checkOneOf refuses two formals that say the same thing, unless they are a rate and a scale that agree.
func (f *family) checkOneOf(c *rt.Call) {
	switch {
	case !c.Has(f.replaces):
	case f.option != "scale":
		panic(value.Errorf("'%s' and '%s' both specified", f.replaces, f.option))
	case c.Float("rate")*c.Float("scale") > 1-1e-15 && c.Float("rate")*c.Float("scale") < 1+1e-15:
		c.Warn("specify 'rate' or 'scale' but not both")
	default:
		panic(value.Errorf("specify 'rate' or 'scale' but not both"))
	}
}
