// Package nonlinear has nonlinear least squares and its self-starting curves.
package nonlinear

import (
	"math"
	"slices"
	"strings"

	"mlr/builtins/internal/fit"
	"mlr/builtins/stats/formula"
	"mlr/builtins/stats/linear"
	"mlr/builtins/stats/model"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// Module is this part of R's stats package.
var Module = rt.Module{Package: "stats", Builtins: [][]rt.Builtin{fitting, methods, selfStarting}}

var fitting = []rt.Builtin{
	{
		Name: "nls", Flags: rt.Lazy,
		Formals: `formula, data, start, control = nls.control(), algorithm = c("default", "plinear", "port"), trace = FALSE, subset, weights, ` +
			`na.action, model = FALSE, lower = -Inf, upper = Inf, ...`,
		Help:    "Fits a nonlinear curve by least squares.",
		Example: "nls(mpg ~ a + b / wt, mtcars, start = list(a = 1, b = 10))",
		Fn:      nls,
	},
	{
		Name: "nls.control", Formals: "maxiter = 50, tol = 1e-05, minFactor = 1/1024, printEval = FALSE, warnOnly = FALSE, scaleOffset = 0, nDcentral = FALSE",
		Unsupported: "printEval nDcentral",
		Help:        "Sets when nls stops.",
		Example:     "nls.control(maxiter = 200)",
		Fn: func(c *rt.Call) value.Value {
			names := []string{"maxiter", "tol", "minFactor", "printEval", "warnOnly", "scaleOffset", "nDcentral"}
			return value.ListOf(value.Map(names, c.Arg)...).WithNames(names)
		},
	},
}

func startingValues(c *rt.Call, spec formula.Spec, scope *rt.Env) value.Items {
	if start := c.Opt("start"); !start.IsNull() {
		if start.Names() == nil {
			panic(value.Errorf("'start' must be a named list or a named numeric vector"))
		}
		return value.Items{Values: vec.Elements(start), Names: start.Names()}
	}
	if guess := selfStart(c, spec, scope); guess.Len() > 0 {
		return guess
	}
	var ones value.Items
	for _, name := range formula.Variables(spec.Formula) {
		if _, known := scope.Lookup(name); !known {
			ones.Add(name, value.Float(1))
		}
	}
	if ones.Len() == 0 {
		panic(value.Errorf("no parameters to fit"))
	}
	c.Warn("No starting values specified for some parameters.\nInitializing ‘%s’ to '1.'.\nConsider specifying 'start' or using a selfStart model", strings.Join(ones.Names, "’, ‘"))
	return ones
}

// dataFrame returns the frame of the variables that have a value for each observation.
func dataFrame(c *rt.Call, spec formula.Spec, scope *rt.Env, parameters []string) *formula.Frame {
	left, _ := formula.Sides(spec.Formula)
	n, columns := c.Eval(left, scope).Len(), []value.Value{value.Float(1)}
	if n == 1 { // the formula gives the residuals themselves
		n = longest(spec.Formula, scope, parameters)
	}
	var unknown []string
	for _, name := range formula.Variables(spec.Formula) {
		if v, known := scope.Lookup(name); slices.Contains(parameters, name) {
			continue
		} else if !known && !strings.Contains(rt.Label(spec.Formula), "$"+name) {
			unknown = append(unknown, name)
		} else if v.IsAtomic() && v.Len() == n {
			columns = append(columns, value.Sym(name))
		}
	}
	if unknown != nil {
		panic(value.Errorf("parameters without starting value in 'data': %s", strings.Join(unknown, ", ")))
	}
	spec.Formula = formula.Join(value.Null, formula.Chain("+", columns), spec.Formula.Attr(".Environment"))
	return formula.Build(c, spec)
}

func longest(f value.Value, scope *rt.Env, parameters []string) (n int) {
	for _, name := range formula.Variables(f) {
		if v, known := scope.Lookup(name); known && v.IsAtomic() && !slices.Contains(parameters, name) {
			n = max(n, v.Len())
		}
	}
	return n
}

func newCurve(c *rt.Call, f value.Value, env *rt.Env, start value.Items, weights []float64, control model.Fit) *curve {
	left, right := formula.Sides(f)
	compiled := c.Compile(right, env)
	m := &curve{c: c, env: env, shapes: start, y: vec.Floats(c, c.Eval(left, env).Share()), control: control}
	m.right = func(coef []float64) value.Value {
		m.set(coef)
		return compiled()
	}
	if len(m.y) == 1 {
		m.y = fit.Repeat(m.y[0], m.right(vec.Floats(c, vec.Combine(c, start, true, false))).Len())
	}
	m.roots, m.free = fit.Repeat(1, len(m.y)), vec.Positions(vec.Combine(c, start, true, false).Len())
	copy(m.roots, value.Map(weights, math.Sqrt))
	if !fit.AllFinite(m.roots) {
		panic(value.Errorf("missing or negative weights not allowed"))
	}
	return m
}

func nls(c *rt.Call) value.Value {
	spec, algorithm := formula.SpecOf(c, "weights"), c.Choice("algorithm")
	f := formula.As(c, spec.Formula)
	if left, right := formula.Sides(f); left.IsNull() {
		f = formula.Join(value.Float(0), right, f.Attr(".Environment"))
	}
	spec.Formula = f
	scope := formula.Scope(formula.AsData(c, spec.Data), formula.Env(c, f))
	start := startingValues(c, spec, scope)
	data, control := dataFrame(c, spec, scope, start.Names), controlOf(c)
	m := newCurve(c, f, rt.NewEnvOf(data.Columns, scope), start, data.Weights(), control)
	first := vec.Combine(c, start, true, true).Share()
	m.separable = algorithm == "plinear"
	result := m.solve(vec.Floats(c, first), algorithm == "port")
	m.set(m.accept(result).coef)
	info := value.Named("isConv", value.Bool(result.code == 0)).With("finIter", value.Int(result.iterations)).
		With("finTol", value.Float(result.tolerance)).
		With("stopCode", value.Int(result.code)).With("stopMessage", value.Str(result.message))
	written := value.CallOf("parent.frame")
	if c.Has("data") {
		written = c.Expr("data")
	}
	call := formula.WithArgument(formula.WithArgument(c.MatchedCall(), "algorithm", value.Str(algorithm)), "control", control.Value)
	out := value.Named("m", m.object(f, result.point, first.Names())).With("convInfo", info.List()).With("data", written).With("call", call)
	linear.AddKnown(&out, "na.action", data.Omitted)
	linear.AddKnown(&out, "weights", data.Extra("weights"))
	if c.Bool("model") {
		out.Add("model", data.Value())
	}
	return out.With("control", control.Value).List().WithClass("nls")
}

func (m *curve) solve(start []float64, bounded bool) outcome {
	c, p := m.c, m.at(start)
	lower, upper := vec.Floats(c, vec.Recycle(c.Arg("lower"), len(start))), vec.Floats(c, vec.Recycle(c.Arg("upper"), len(start)))
	if !bounded && (c.Has("lower") || c.Has("upper")) {
		c.Warn("upper and lower bounds ignored unless algorithm = \"port\"")
	}
	if p.qr.Rank < len(start) {
		panic(value.Errorf("singular gradient matrix at initial parameter estimates").
			WithHint("at the starting values some parameters have the same effect, or none"))
	}
	if m.trace = c.Bool("trace"); !bounded {
		return m.gaussNewton(p)
	}
	if len(fit.Where(len(start), func(j int) bool { return start[j] < lower[j] || start[j] > upper[j] })) > 0 {
		panic(value.Errorf("Convergence failure: initial par violates constraints"))
	}
	return m.damped(p, lower, upper)
}

// object returns the functions through which R's nls objects give out their parts.
func (m *curve) object(f value.Value, p *point, names []string) value.Value {
	coef, all, q := value.Nums(p.coef...).WithNames(names), names, p.qr
	if m.separable {
		columns := value.Nums(p.linear...)
		if given := m.right(p.coef); given.IsMatrix() {
			columns = columns.WithNames(given.DimNames(1))
		}
		all, q = slices.Concat(names, m.c.DoWith("c", value.Named(".lin", columns)).Names()), fit.Decompose(p.gradient.Clone(), fit.Tolerance)
	}
	fitted, heads := value.Floats(p.fitted), []string(nil)
	if p.own.IsMatrix() && p.own.Len() == len(p.gradient.Data) {
		fitted, heads = fitted.WithAttr("gradient", p.own), p.own.DimNames(1)
	}
	parts := value.Named("resid", value.Floats(p.residuals)).With("fitted", fitted).With("formula", f).
		With("deviance", value.Float(p.deviance)).With("lhs", value.Nums(m.y...)).With("gradient", p.gradient.Value(nil, heads)).
		With("getPars", coef).With("getAllPars", value.Nums(p.all()...).WithNames(all)).
		With("getEnv", m.env.Value()).With("Rmat", q.R(min(q.Rows, q.Cols)).Value(nil, nil)).
		With("parameters", value.Strs(m.shapes.Names...))
	return value.ListOf(value.Map(parts.Values,
		func(v value.Value) value.Value { return rt.NewClosure(value.Items{}, v.Share(), m.env) })...).
		WithNames(parts.Names).WithClass("nlsModel")
}
