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

// startingValues returns the parameters, and whether they are only a rough guess of mlr's own.
func startingValues(c *rt.Call, f value.Value, scope *rt.Env) (value.Items, bool) {
	if start := c.Opt("start"); !start.IsNull() {
		if start.Names() == nil {
			panic(value.Errorf("'start' must be a named list or a named numeric vector"))
		}
		return value.Items{Values: vec.Elements(start), Names: start.Names()}, false
	}
	if guess := selfStart(c, f, scope); guess.Len() > 0 {
		return guess, true
	}
	var ones value.Items
	for _, name := range formula.Variables(f) {
		if _, known := scope.Lookup(name); !known {
			ones.Add(name, value.Float(1))
		}
	}
	if ones.Len() == 0 {
		panic(value.Errorf("no parameters to fit"))
	}
	c.Warn("No starting values specified for some parameters.\nInitializing ‘%s’ to '1.'.\nConsider specifying 'start' or using a selfStart model", strings.Join(ones.Names, "’, ‘"))
	return ones, false
}

// dataFrame returns the frame of the variables that have a value for each observation.
func dataFrame(c *rt.Call, spec formula.Spec, scope *rt.Env, parameters []string) *formula.Frame {
	left, _ := formula.Sides(spec.Formula)
	n, columns := c.Eval(left, scope).Len(), []value.Value{value.Float(1)}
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

func newCurve(c *rt.Call, f value.Value, env *rt.Env, start value.Items, weights []float64, control model.Fit) *curve {
	left, right := formula.Sides(f)
	m := &curve{c: c, env: env, shapes: start, right: c.Compile(right, env), y: vec.Floats(c, c.Eval(left, env).Share()), control: control}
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
	if spec.Formula = f; algorithm == "plinear" || f.Len() != 3 {
		panic(c.Unsupported("the plinear algorithm or a one-sided formula"))
	}
	scope := formula.Scope(formula.AsData(c, spec.Data), formula.Env(c, f))
	start, isRough := startingValues(c, f, scope)
	data, control := dataFrame(c, spec, scope, start.Names), model.Fit{Value: c.DoWith("nls.control", c.Opt("control").Items())}
	m := newCurve(c, f, rt.NewEnvOf(data.Columns, scope), start, data.Weights(), control)
	first := vec.Combine(c, start, true, true).Share()
	result := m.solve(vec.Floats(c, first), algorithm == "port", isRough)
	if result.code != 0 {
		if control.Number("warnOnly") != 1 {
			panic(value.Errorf("%s", result.message).WithHint("try starting values nearer to the answer"))
		}
		c.Warn("%s", result.message)
	}
	m.set(result.coef)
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

func (m *curve) solve(start []float64, bounded, isRough bool) outcome {
	c, p := m.c, m.at(start)
	lower, upper := vec.Floats(c, vec.Recycle(c.Arg("lower"), len(start))), vec.Floats(c, vec.Recycle(c.Arg("upper"), len(start)))
	if !bounded && (c.Has("lower") || c.Has("upper")) {
		c.Warn("upper and lower bounds ignored unless algorithm = \"port\"")
	}
	if isRough && !bounded {
		p = m.damped(p, fit.Repeat(math.Inf(-1), len(start)), fit.Repeat(math.Inf(1), len(start))).point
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
	coef := value.Nums(p.coef...).WithNames(names)
	parts := value.Named("resid", value.Floats(p.residuals)).With("fitted", value.Floats(p.fitted)).With("formula", f).
		With("deviance", value.Float(p.deviance)).
		With("lhs", value.Nums(m.y...)).With("gradient", p.gradient.Value(nil, nil)).With("getPars", coef).With("getAllPars", coef).
		With("getEnv", m.env.Value()).With("Rmat", p.qr.R(min(p.qr.Rows, p.qr.Cols)).Value(nil, nil)).
		With("parameters", value.Strs(m.shapes.Names...))
	return value.ListOf(value.Map(parts.Values,
		func(v value.Value) value.Value { return rt.NewClosure(value.Items{}, v.Share(), m.env) })...).
		WithNames(parts.Names).WithClass("nlsModel")
}
