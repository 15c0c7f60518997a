package nonlinear

import (
	"slices"
	"strings"

	"mlr/builtins/internal/fit"
	"mlr/builtins/internal/linalg"
	"mlr/builtins/stats/formula"
	"mlr/builtins/stats/model"
	rt "mlr/runtime"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// shape is a curve that finds its own starting values.
type shape struct {
	name, formals, help string
	start               func(profile) []float64
	at                  func(x float64, p []float64) (height float64, slopes []float64)
}

func fade(x, logRate float64) float64       { return rmath.Exp(-rmath.Exp(logRate) * x) }
func rise(x, centre, scale float64) float64 { return 1 / (1 + rmath.Exp((centre-x)/scale)) }

// fading returns fade, and its slope in logRate.
func fading(x, logRate float64) (left, slope float64) {
	left = fade(x, logRate)
	return left, -left * rmath.Exp(logRate) * x
}

var shapes = []shape{
	{"SSlogis", "input, Asym, xmid, scal", "a logistic curve", profile.logistic, func(x float64, p []float64) (float64, []float64) {
		r := rise(x, p[1], p[2])
		steep := p[0] * r * (1 - r) / p[2]
		return p[0] / (1 + rmath.Exp((p[1]-x)/p[2])), []float64{r, -steep, steep * (p[1] - x) / p[2]}
	}},
	{"SSfpl", "input, A, B, xmid, scal", "a logistic curve between two levels", profile.fourParameter, func(x float64, p []float64) (float64, []float64) {
		r := rise(x, p[2], p[3])
		steep := (p[1] - p[0]) * r * (1 - r) / p[3]
		return p[0] + (p[1]-p[0])/(1+rmath.Exp((p[2]-x)/p[3])), []float64{1 - r, r, -steep, steep * (p[2] - x) / p[3]}
	}},
	{"SSmicmen", "input, Vm, K", "the Michaelis-Menten curve", profile.michaelis, func(x float64, p []float64) (float64, []float64) {
		y := p[0] * x / (p[1] + x)
		return y, []float64{x / (p[1] + x), -y / (p[1] + x)}
	}},
	{"SSasymp", "input, Asym, R0, lrc", "an exponential approach to a level", profile.asymptotic, func(x float64, p []float64) (float64, []float64) {
		left, slope := fading(x, p[2])
		return p[0] + (p[1]-p[0])*left, []float64{1 - left, left, (p[1] - p[0]) * slope}
	}},
	{"SSasympOff", "input, Asym, lrc, c0", "an exponential approach to a level after a delay", profile.delayed,
		func(x float64, p []float64) (float64, []float64) {
			left, slope := fading(x-p[2], p[1])
			return p[0] * (1 - left), []float64{1 - left, -p[0] * slope, -p[0] * left * rmath.Exp(p[1])}
		}},
	{"SSasympOrig", "input, Asym, lrc", "an exponential approach to a level from the origin", profile.fromOrigin,
		func(x float64, p []float64) (float64, []float64) {
			left, slope := fading(x, p[1])
			return p[0] * (1 - left), []float64{1 - left, -p[0] * slope}
		}},
	{"SSbiexp", "input, A1, lrc1, A2, lrc2", "a sum of two exponential decays", profile.peeled, func(x float64, p []float64) (float64, []float64) {
		fast, fastSlope := fading(x, p[1])
		slow, slowSlope := fading(x, p[3])
		return p[0]*fast + p[2]*slow, []float64{fast, p[0] * fastSlope, slow, p[2] * slowSlope}
	}},
	{"SSgompertz", "x, Asym, b2, b3", "the Gompertz growth curve", profile.gompertz, func(x float64, p []float64) (float64, []float64) {
		power := rmath.Pow(p[2], x)
		share := rmath.Exp(-p[1] * power)
		return p[0] * share, []float64{share, -p[0] * share * power, -p[0] * share * p[1] * x * power / p[2]}
	}},
	{"SSweibull", "x, Asym, Drop, lrc, pwr", "the Weibull growth curve", profile.weibull, func(x float64, p []float64) (float64, []float64) {
		left, slope := fading(rmath.Pow(x, p[3]), p[2])
		return p[0] - p[1]*left, []float64{1, -left, -p[1] * slope, -p[1] * slope * rmath.Log(x)}
	}},
}

var selfStarting = []rt.Builtin{
	shapes[0].builtin(), shapes[1].builtin(), shapes[2].builtin(), shapes[3].builtin(), shapes[4].builtin(),
	shapes[5].builtin(), shapes[6].builtin(), shapes[7].builtin(), shapes[8].builtin(),
	{
		Name: "getInitial", Formals: "object, data, ..., control = list(), trace = FALSE",
		Help:    "Returns the starting values that a self-starting curve finds.",
		Example: "getInitial(rate ~ SSmicmen(conc, Vm, K), Puromycin)",
		Fn: func(c *rt.Call) value.Value {
			f := formula.As(c, c.Arg("object"))
			start := selfStart(c, formula.Spec{Formula: f, Data: c.Opt("data")}, formula.Scope(formula.AsData(c, c.Opt("data")), formula.Env(c, f)))
			if start.Len() == 0 {
				panic(value.Errorf("no 'getInitial' method found for \"function\" objects"))
			}
			return vec.Combine(c, start, true, true)
		},
	},
}

func (s shape) parameters() []string { return strings.Split(s.formals, ", ")[1:] }

func (s shape) builtin() rt.Builtin {
	return rt.Builtin{
		Name: s.name, Formals: s.formals, Help: "Evaluates " + s.help + ", for which nls needs no starting values.",
		Example: s.name + "(1:3" + strings.Repeat(", 0.5", strings.Count(s.formals, ",")) + ")",
		Fn:      s.evaluate,
	}
}

// evaluate attaches the gradient if every parameter is given as a variable.
func (s shape) evaluate(c *rt.Call) value.Value {
	x, names := vec.Floats(c, c.At(0)), value.Map(s.parameters(), func(formal string) string { return c.Expr(formal).Symbol() })
	columns := fit.Fill(len(names), func(j int) []float64 { return vec.Floats(c, vec.Recycle(c.At(j+1), len(x))) })
	gradient := linalg.New(len(x), len(names))
	out := value.Floats(fit.Fill(len(x), func(i int) float64 {
		height, slopes := s.at(x[i], value.Map(columns, func(column []float64) float64 { return column[i] }))
		for j, slope := range slopes {
			gradient.Set(i, j, slope)
		}
		return height
	})).WithNames(c.At(0).Names())
	if slices.Contains(names, "") {
		return out
	}
	return out.WithAttr("gradient", gradient.Value(nil, names))
}

// selfStart returns the parameters if the right side of a formula is a self-starting curve.
func selfStart(c *rt.Call, spec formula.Spec, scope *rt.Env) (start value.Items) {
	left, right := formula.Sides(spec.Formula)
	k := slices.IndexFunc(shapes, func(s shape) bool { return s.name == right.Callee() })
	if k < 0 || right.Len() != len(shapes[k].parameters())+2 {
		return start
	}
	args := rt.MatchCall(c.Provided(right.Callee()), right, scope, true).Call().Args
	names := value.Map(args[1:], rt.Label)
	scope = rt.NewEnvOf(dataFrame(c, spec, scope, names).Columns, scope)
	d := profile{c: c, control: controlOf(c), trace: c.Bool("trace")}
	if d.average(vec.Floats(c, c.Eval(args[0], scope)), vec.Floats(c, c.Eval(left, scope))); len(d.x) < len(args) {
		panic(value.Errorf("too few distinct input values to fit %s", shapes[k].help))
	}
	for j, guess := range shapes[k].start(d) {
		start.Add(names[j], value.Float(guess))
	}
	return start
}

func controlOf(c *rt.Call) model.Fit {
	return model.Fit{Value: c.DoWith("nls.control", c.Opt("control").Items())}
}
