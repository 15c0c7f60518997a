// Package exact has derivatives and mlfit, which differentiate an ordinary R function exactly.
// They are mlr's own.
package exact

import (
	"math"
	"slices"

	"mlr/builtins/internal/newton"
	"mlr/builtins/internal/tape"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// Module is this part of the stats package.
var Module = rt.Module{Package: "stats", Builtins: [][]rt.Builtin{differentiating, fitting, fitMethods}}

var differentiating = []rt.Builtin{{
	Name: "derivatives", Formals: "fn, at, ...",
	Help:    "Gives a function's value, gradient and Hessian at a point, exact to rounding. R does not have it.",
	Example: "derivatives(function(p) dbinom(7, 10, p, log = TRUE), 0.5)",
	Fn: func(c *rt.Call) value.Value {
		o := newObjective(c, c.Function("fn"), c.Arg("at"), c.Dots())
		p, obstacle := o.exactly(o.start())
		if obstacle != "" {
			panic(value.Errorf("cannot differentiate through %s", obstacle))
		}
		names := o.model.Names()
		return value.Named("value", value.Float(p.F)).With("gradient", value.Nums(p.Gradient...).WithNames(names)).
			With("hessian", p.Hessian.Value(nil, nil).WithDimNames(names, names)).List()
	},
}}

// objective is a user's function of a parameter vector.
type objective struct {
	c        *rt.Call
	fn, call value.Value
	model    value.Value // the parameters as given, for their names
	args     value.Items
	sign     float64 // -1 turns a function to maximise into one to minimise
	obstacle string  // what makes differences necessary
	checked  bool
	started  bool   // the function has given a value, so an error now is the fault of a trial point
	failure  string // the last such error
	workspace
}

func newObjective(c *rt.Call, fn, parameters value.Value, args value.Items) *objective {
	if parameters.IsList() {
		parameters = c.Do("unlist", parameters).Share()
	}
	if !parameters.IsNumber() || parameters.Len() == 0 || slices.ContainsFunc(parameters.Floats(), math.IsNaN) {
		panic(value.Errorf("the parameters must be a numeric vector with no missing value"))
	}
	return &objective{c: c, fn: fn, call: rt.Parse("fn(par, ...)"), model: parameters, args: args, sign: 1, workspace: newWorkspace()}
}

func (o *objective) start() []float64 { return slices.Clone(o.model.Floats()) }

func (o *objective) invoke(parameters value.Value) value.Value {
	result := o.c.Apply(o.fn, o.call, value.Of(parameters).Join(o.args), o.c.Peek())
	if result.Len() != 1 || !result.IsNumber() {
		panic(value.Errorf("the function must return one number, not %s of type '%s'", vec.Shape(result), result.Kind()))
	}
	return result
}

func (o *objective) shaped(x []float64) value.Value { return vec.KeepShape(value.Nums(x...), o.model) }

// value returns the function's value. Warnings at trial points would only mislead, and an error
// there, as from chol, says only that the step was too long.
func (o *objective) value(x []float64) float64 {
	y := math.NaN()
	evaluate := func() { o.c.Quietly(func() { y = o.sign * o.invoke(o.shaped(x)).FloatAt(0) }) }
	if !o.started {
		evaluate()
	} else if failure := o.c.Try(evaluate); !failure.IsNull() {
		o.failure = rt.NameOf(failure.Field("message"))
	}
	o.started = true
	return y
}

// exactly differentiates the function, or names the call that stands in the way.
func (o *objective) exactly(x []float64) (p newton.Point, obstacle string) {
	recording, parameters := tape.New(x)
	t := &tracer{Tape: recording, workspace: &o.workspace, assigned: map[*value.Value]bool{}}
	var result *tape.Node
	failure := o.c.Try(func() {
		o.c.Trace(t, func() {
			o.c.Quietly(func() { result = t.node(o.invoke(t.traced(parameters, o.shaped(x), value.Null))) })
		})
	})
	t.restoreAssigned()
	t.keepTokens()
	if t.blocked != "" {
		return p, t.blocked
	}
	if !failure.IsNull() {
		// At the start an error of the function's own is raised from here.
		if p.F = o.value(x); o.checked && !value.IsFinite(p.F) {
			return p, ""
		}
		return p, rt.Label(failure.Field("call"))
	}
	p.X, p.F = x, o.sign*result.Values()[0]
	if !o.checked && !agree(p.F, o.value(x)) {
		return p, "this function, whose value is not the same twice, or which uses a parameter as an index or a count"
	}
	o.checked = true
	p.Gradient, p.Hessian = t.Derivatives(t.times(o.sign, result), o.c.Poll)
	return p, ""
}

func agree(a, b float64) bool { return vec.SameFloat(a, b) || math.Abs(a-b) <= 1e-9*math.Abs(a) }

// derivatives are exact until something stands in the way, and by differences from then on.
func (o *objective) derivatives(x []float64) newton.Point {
	if o.obstacle == "" {
		var p newton.Point
		if p, o.obstacle = o.exactly(x); o.obstacle == "" {
			return p
		}
	}
	return newton.Differences(o.value, x)
}
