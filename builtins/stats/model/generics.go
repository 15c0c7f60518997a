// Package model has what all fitted models share: the generics and their default methods, tables
// of coefficients and of analysis of variance, and a reader for the lists that fits are.
package model

import (
	"math"
	"slices"
	"strings"

	"mlr/builtins/internal/fit"
	"mlr/builtins/stats/formula"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// Module is this part of R's stats package.
var Module = rt.Module{Package: "stats", Builtins: [][]rt.Builtin{generics, likelihood, intervals, printers}}

// Method returns the record of an S3 method.
func Method(name, formals, help string, fn func(*rt.Call) value.Value) rt.Builtin {
	return rt.Builtin{Name: name, Formals: formals, Help: help, Flags: rt.Method, Fn: fn}
}

// Printer returns the record of a print method for a class. The formals are those between x and
// the dots.
func Printer(class, formals string, show func(c *rt.Call, x Fit)) rt.Builtin {
	return rt.Builtin{
		Name: "print." + class, Formals: strings.Replace("x, "+formals+", ...", ", ,", ",", 1), Flags: rt.Method | rt.Invisible,
		Help: "Prints an object of class " + class + ".",
		Fn: func(c *rt.Call) value.Value {
			show(c, Fit{c.Arg("x")})
			return c.Arg("x")
		},
	}
}

// Refusing returns a record with some of its formals marked as not implemented.
func Refusing(formals string, b rt.Builtin) rt.Builtin {
	b.Unsupported = formals
	return b
}

// Generic returns the record of a generic that applies to a linear model; fn, its default
// method, may be nil.
func Generic(name, formals, help string, fn func(*rt.Call) value.Value) rt.Builtin {
	return rt.Builtin{Name: name, Formals: formals, Help: help, Example: name + "(lm(mpg ~ wt + hp, mtcars))", Flags: rt.Generic, Fn: fn}
}

var generics = []rt.Builtin{
	Generic("predict", "object, ...", "Predicts from a fitted model.", nil),
	Generic("vcov", "object, ...", "Returns the covariance matrix of a model's estimates.", nil),
	Generic("anova", "object, ...", "Tests the terms of a model in turn, or compares nested models.", nil),
	Generic("simulate", "object, nsim = 1, seed = NULL, ...", "Draws new responses from a fitted model.", nil),
	Generic("family", "object, ...", "Returns the error distribution and link of a model.", nil),
	Generic("effects", "object, ...", "Returns the orthogonal effects of a linear model.", nil),
	Generic("variable.names", "object, ...", "Returns the names of a model's coefficients.",
		func(c *rt.Call) value.Value { return c.Do("colnames", c.Arg("object")) }),
	Generic("case.names", "object, ...", "Returns the names of a model's observations.",
		func(c *rt.Call) value.Value { return c.Do("rownames", c.Arg("object")) }),
	{
		Name: "profile", Formals: "fitted, ...", Flags: rt.Generic,
		Help:    "Traces the likelihood of a model as each parameter moves from its estimate.",
		Example: "profile(glm(am ~ wt, binomial, mtcars))$wt",
	},
	Generic("coef", "object, complete = TRUE, ...", "Returns the coefficients of a model.", func(c *rt.Call) value.Value {
		coef := part(c, "coefficients")
		if c.Bool("complete") {
			return coef
		}
		return WithoutNA(coef)
	}),
	Generic("fitted", "object, ...", "Returns the fitted values of a model.", func(c *rt.Call) value.Value { return padded(c, "fitted") }),
	Generic("residuals", "object, ...", "Returns the residuals of a model.",
		func(c *rt.Call) value.Value { return padded(c, "residuals") }),
	Generic("weights", "object, ...", "Returns the weights of a model.", func(c *rt.Call) value.Value { return padded(c, "weights") }),
	synonym("coefficients", "coef"), synonym("fitted.values", "fitted"), synonym("resid", "residuals"),
	Generic("deviance", "object, ...", "Returns the deviance of a model.", func(c *rt.Call) value.Value { return part(c, "deviance") }),
	Generic("df.residual", "object, ...", "Returns the residual degrees of freedom of a model.",
		func(c *rt.Call) value.Value { return part(c, "df.residual") }),
	Generic("na.action", "object, ...", "Returns the rows that were left out for missing values.", func(c *rt.Call) value.Value {
		if own := c.Arg("object").Field("na.action"); !own.IsNull() {
			return own
		}
		return c.Arg("object").Attr("na.action")
	}),
	Generic("nobs", "object, use.fallback = FALSE, ...", "Returns the number of observations in a fit.", func(c *rt.Call) value.Value {
		for _, n := range []value.Value{c.Arg("object").Field("nobs"), c.Arg("object").Field("n.obs"), c.Arg("object").Attr("nobs")} {
			if !n.IsNull() {
				return n
			}
		}
		panic(value.Errorf("no 'nobs' method is available"))
	}),
	Generic("sigma", "object, use.fallback = TRUE, ...", "Returns the residual standard deviation of a model.",
		func(c *rt.Call) value.Value {
			object := c.Arg("object")
			deviance := c.Do("deviance", object)
			df := Number(c.Do("nobs", object)) - float64(WithoutNA(c.Do("coef", object)).Len()/max(1, deviance.Len()))
			return value.Floats(value.Map(deviance.Floats(), func(d float64) float64 { return math.Sqrt(d / df) })).WithNames(deviance.Names())
		}),
	Generic("getCall", "x, ...", "Returns the call that made a model.", func(c *rt.Call) value.Value { return c.Arg("x").Field("call") }),
	{
		Name: "update", Formals: "object, formula., ..., evaluate = TRUE", Flags: rt.Generic | rt.Lazy,
		Help:    "Fits a model again with a changed formula or arguments.",
		Example: "update(lm(mpg ~ wt, mtcars), . ~ . + hp)",
		Fn: func(c *rt.Call) value.Value {
			call := Updated(c, c.Arg("object"), c.Opt("formula."), c.DotExprs())
			if !c.Bool("evaluate") {
				return call
			}
			return c.Eval(call, c.Env())
		},
	},
}

// synonym returns another name for a generic, which dispatches under the generic's own name.
func synonym(name, generic string) rt.Builtin {
	return rt.Builtin{
		Name: name, Formals: "object, ...", Help: "Is another name for " + generic + ".", Example: name + "(lm(mpg ~ wt, mtcars))",
		Fn: func(c *rt.Call) value.Value { return c.Forward(c.Provided(generic)) },
	}
}

func part(c *rt.Call, name string) value.Value { return rt.Dollar(c.Arg("object"), name) }

func padded(c *rt.Call, name string) value.Value { return Fit{c.Arg("object")}.Pad(part(c, name)) }

// WithoutNA returns the elements of a vector that are not missing, with their names.
func WithoutNA(x value.Value) value.Value {
	return vec.Select(x, fit.Where(x.Len(), func(i int) bool { return !x.IsNAAt(i) }))
}

// Updated returns a model's call with its formula changed, unless change is NULL, and with other
// arguments replaced, added or, if NULL, removed.
func Updated(c *rt.Call, object, change value.Value, args value.Items) value.Value {
	call := c.Do("getCall", object)
	if call.Call() == nil {
		panic(value.Errorf("need an object with call component"))
	}
	if !change.IsNull() {
		call = formula.WithArgument(call, "formula", formula.Update(c, c.Do("formula", object), formula.As(c, change)))
	}
	for i, expr := range args.Values {
		if name := args.Name(i); expr.IsNull() && !slices.Contains(call.Call().Names, name) {
			call = value.NewCall(call.Call().Fn, call.Call().Arguments().Without().With(name, expr))
		} else {
			call = formula.WithArgument(call, name, expr)
		}
	}
	return call
}
