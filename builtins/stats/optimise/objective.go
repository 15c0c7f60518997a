package optimise

import (
	"math"
	"slices"

	"mlr/builtins/internal/minimize"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// An objective is a user's function on the scale that optim's methods see: fn(x * parScale) / fnScale.
type objective struct {
	c        *rt.Call
	fn, gr   func(par value.Value) value.Value // gr may be nil
	names    value.Value
	fnScale  float64
	parScale []float64
	steps    []float64     // of the finite differences
	box      *minimize.Box // that they stay within, if any
	history
}

// scaledObjective returns an objective that has its scales, and as yet no functions.
func scaledObjective(c *rt.Call, par value.Value, settings control) *objective {
	return &objective{
		c: c, names: par.NamesValue(), fnScale: settings.number("fnscale", 1),
		parScale: settings.perParameter("parscale", par.Len(), 1), steps: settings.perParameter("ndeps", par.Len(), 1e-3),
	}
}

func newObjective(c *rt.Call, par value.Value, settings control) *objective {
	o := scaledObjective(c, par, settings)
	o.fn = caller(c, "fn", "fn(par, ...)")
	if !c.Arg("gr").IsNull() {
		o.gr = caller(c, "gr", "gr(par, ...)")
	}
	return o
}

// caller returns a Go function that calls the user's function in an argument.
func caller(c *rt.Call, formal, shape string) func(value.Value) value.Value {
	callback := c.Callback(c.Function(formal), shape)
	return func(x value.Value) value.Value { return callback.Call(x) }
}

func (o *objective) problem() minimize.Problem {
	return minimize.Problem{F: o.value, Gradient: o.gradient}
}

// scaled converts the user's parameters to the methods'.
func (o *objective) scaled(par []float64) []float64 {
	return vec.Zip(make([]float64, len(par)), par, o.parScale, func(x, s float64) float64 { return x / s })
}

func (o *objective) unscaled(x []float64) []float64 {
	par := make([]float64, len(x))
	for i := range x {
		par[i] = x[i] * o.parScale[i]
	}
	return par
}

func (o *objective) parameters(x []float64) value.Value {
	if slices.ContainsFunc(x, func(v float64) bool { return !value.IsFinite(v) }) {
		panic(value.Errorf("non-finite value supplied by optim").WithHint("%s", o.runawayHint()))
	}
	return named(o.unscaled(x), o.names)
}

func named(x []float64, names value.Value) value.Value {
	if names.IsNull() {
		return value.Floats(x).Unbox()
	}
	return value.Floats(x).WithAttr("names", names)
}

func (o *objective) value(x []float64) float64 {
	result := o.fn(o.parameters(x))
	if result.Len() != 1 {
		panic(value.Errorf("objective function in optim evaluates to length %d not 1", result.Len()).
			WithHint("The objective must return one number, such as the sum of the log densities."))
	}
	if !result.IsNumber() {
		result = vec.As(o.c, result, value.Double)
	}
	return o.record(result.FloatAt(0) / o.fnScale)
}

// notFinite adds to an error the point at which the objective had the scaled value f.
func (o *objective) notFinite(fault *value.Fault, x []float64, f float64) *value.Fault {
	return fault.WithHint("%s", notFiniteHint(named(o.unscaled(x), o.names), f*o.fnScale))
}

func (o *objective) gradient(g, x []float64) {
	if o.gr == nil {
		o.differences(g, x)
		return
	}
	result := vec.Floats(o.c, o.gr(o.parameters(x)))
	if len(result) != len(x) {
		panic(value.Errorf("gradient in optim evaluated to length %d not %d", len(result), len(x)))
	}
	for i := range g {
		g[i] = result[i] * o.parScale[i] / o.fnScale
	}
}

func (o *objective) differences(g, x []float64) {
	near := slices.Clone(x)
	for i, h := range o.steps {
		ends, up, down := [2]float64{x[i] + h, x[i] - h}, h, h
		if o.box != nil && ends[0] > o.box.Upper[i] {
			ends[0], up = o.box.Upper[i], o.box.Upper[i]-x[i]
		}
		if o.box != nil && ends[1] < o.box.Lower[i] {
			ends[1], down = o.box.Lower[i], x[i]-o.box.Lower[i]
		}
		var values [2]float64
		for side, end := range ends {
			near[i] = end
			values[side] = o.value(near)
		}
		if g[i] = (values[0] - values[1]) / (up + down); !value.IsFinite(g[i]) {
			side := 0
			if value.IsFinite(values[0]) {
				side = 1
			}
			near[i] = ends[side]
			panic(o.notFinite(value.Errorf("non-finite finite-difference value [%d]", i+1), near, values[side]))
		}
		near[i] = x[i]
	}
}

// hessian returns central differences of the gradient at the user's parameters, on the user's scale.
func (o *objective) hessian(par []float64) value.Value {
	n, x := len(par), o.scaled(par)
	h, above, below := value.Alloc[float64](n*n), make([]float64, n), make([]float64, n)
	o.box = nil
	for i := range x {
		step := o.steps[i] / o.parScale[i]
		x[i] += step
		o.gradient(above, x)
		x[i] -= 2 * step
		o.gradient(below, x)
		x[i] += step
		for j := range x {
			h[i*n+j] = o.fnScale * (above[j] - below[j]) / (2 * step * o.parScale[i] * o.parScale[j])
		}
	}
	for i := range n {
		for j := range i {
			h[i*n+j] = (h[i*n+j] + h[j*n+i]) / 2
			h[j*n+i] = h[i*n+j]
		}
	}
	return value.Floats(h).WithDim(n, n).WithDimNames(o.names.Strings(), o.names.Strings())
}

// control is a list of settings.
type control struct {
	c    *rt.Call
	list value.Value
}

func readControl(c *rt.Call) control { return control{c, vec.As(c, c.Opt("control"), value.List)} }

func (s control) number(name string, otherwise float64) float64 {
	given := s.list.Field(name)
	if given.IsNull() {
		return otherwise
	}
	x := vec.Floats(s.c, given)
	if len(x) == 0 || math.IsNaN(x[0]) {
		panic(value.Errorf("'%s' is not a number", name))
	}
	return x[0]
}

func (s control) whole(name string, otherwise int) int {
	return int(max(min(s.number(name, float64(otherwise)), math.MaxInt32), math.MinInt32))
}

func (s control) perParameter(name string, n int, otherwise float64) []float64 {
	given := s.list.Field(name)
	if given.IsNull() {
		return slices.Repeat([]float64{otherwise}, n)
	}
	if given.Len() != n {
		panic(value.Errorf("'%s' is of the wrong length", name))
	}
	return vec.Floats(s.c, given)
}

// unknown returns the names of the settings that are not among the known ones.
func (s control) unknown(known ...string) []string {
	return slices.DeleteFunc(slices.Clone(s.list.Names()), func(name string) bool { return slices.Contains(known, name) })
}

// bounds reads the arguments lower and upper, recycled to n.
func bounds(c *rt.Call, n int) minimize.Box {
	read := func(name string, otherwise float64) []float64 {
		return value.Map(vec.Floats(c, vec.Recycle(c.Opt(name), n)), func(x float64) float64 {
			if math.IsNaN(x) {
				return otherwise
			}
			return x
		})
	}
	return minimize.Box{Lower: read("lower", math.Inf(-1)), Upper: read("upper", math.Inf(1))}
}

func isInfeasible(box minimize.Box) bool {
	return !slices.EqualFunc(box.Lower, box.Upper, func(lower, upper float64) bool { return lower <= upper })
}
