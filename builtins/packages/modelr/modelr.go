// Package modelr has the functions of R's package of that name that apply a model to a data frame, or resample one.
package modelr

import (
	"mlr/builtins/packages/magrittr"
	"mlr/builtins/packages/tibble"
	rt "mlr/runtime"
	"mlr/runtime/value"
)

const fitted = "lm(dist ~ speed, cars)"

// Module is package modelr.
var Module = rt.Module{Package: "modelr", Builtins: [][]rt.Builtin{functions, resampling, magrittr.Pipe}}

var functions = []rt.Builtin{
	{
		Name: "add_predictions", Formals: `data, model, var = "pred", type = NULL`,
		Help: "Adds a column of a model's predictions.", Example: "add_predictions(head(cars), " + fitted + ")",
		Fn: func(c *rt.Call) value.Value {
			args := value.Of(c.Arg("model"), tibble.Data(c, "data"))
			if !c.Arg("type").IsNull() {
				args.Add("type", c.Arg("type"))
			}
			return withColumn(c, c.DoWith("predict", args))
		},
	},
	{
		Name: "add_residuals", Formals: `data, model, var = "resid"`,
		Help: "Adds a column of the response less a model's predictions.", Example: "add_residuals(head(cars), " + fitted + ")",
		Fn: func(c *rt.Call) value.Value { return withColumn(c, residuals(c)) },
	},
	{
		Name: "mse", Formals: "model, data", Help: "Gives a model's mean squared error on some data.", Example: "mse(" + fitted + ", cars)",
		Fn: meanSquare,
	},
	{
		Name: "rmse", Formals: "model, data", Help: "Gives a model's root mean squared error on some data.", Example: "rmse(" + fitted + ", cars)",
		Fn: func(c *rt.Call) value.Value { return c.Do("sqrt", meanSquare(c)) },
	},
	{
		Name: "mae", Formals: "model, data", Help: "Gives a model's mean absolute error on some data.", Example: "mae(" + fitted + ", cars)",
		Fn: func(c *rt.Call) value.Value { return ofKnown(c, "mean", c.Do("abs", residuals(c))) },
	},
	{
		Name: "rsquare", Formals: "model, data", Help: "Gives the share of the response's variance that a model explains.", Example: "rsquare(" + fitted + ", cars)",
		Fn: func(c *rt.Call) value.Value {
			return c.Do("-", value.Float(1), c.Do("/", ofKnown(c, "var", residuals(c)), ofKnown(c, "var", response(c))))
		},
	},
	{
		Name: "data_grid", Formals: "data, ..., .model = NULL", Flags: rt.Lazy, Unsupported: ".model",
		Help: "Crosses the distinct values of some variables.", Example: "data_grid(mtcars, cyl, am)",
		Fn: func(c *rt.Call) value.Value { return c.Forward(c.Provided("tidyr::expand")) },
	},
	{
		Name: "model_matrix", Formals: "data, formula, ...", Help: "Gives a design matrix as a tibble.", Example: "model_matrix(head(cars), ~speed)",
		Fn: func(c *rt.Call) value.Value {
			return c.Do("tibble::as_tibble", c.DoWith("model.matrix", value.Of(c.Arg("formula"), c.Arg("data")).Join(c.Dots())))
		},
	},
	{
		Name: "seq_range", Formals: "x, n, by, trim = NULL, expand = NULL, pretty = FALSE", Unsupported: "trim expand",
		Help: "Spaces values evenly over the range of a variable.", Example: "seq_range(cars$speed, 4)",
		Fn: func(c *rt.Call) value.Value {
			ends := value.Of(ofKnown(c, "min", c.Arg("x")), ofKnown(c, "max", c.Arg("x")))
			if c.Has("by") {
				return c.DoWith("seq", ends.With("by", c.Arg("by")))
			}
			if c.Bool("pretty") {
				return c.Do("pretty", c.DoWith("c", ends), c.Arg("n"))
			}
			return c.DoWith("seq", ends.With("length.out", c.Arg("n")))
		},
	},
}

func withColumn(c *rt.Call, column value.Value) value.Value {
	return c.DoWith("[[<-", value.Of(c.Arg("data"), c.Arg("var")).With("value", column))
}

func ofKnown(c *rt.Call, statistic string, x value.Value) value.Value {
	return c.DoWith(statistic, value.Of(x).With("na.rm", value.True))
}

func response(c *rt.Call) value.Value {
	return c.Do("eval", c.Do("[[", c.Do("formula", c.Arg("model")), value.Int(2)), c.Do("as.data.frame", c.Arg("data")))
}

func residuals(c *rt.Call) value.Value {
	return c.Do("-", response(c), c.Do("predict", c.Arg("model"), c.Do("as.data.frame", c.Arg("data"))))
}

func meanSquare(c *rt.Call) value.Value {
	return ofKnown(c, "mean", c.Do("^", residuals(c), value.Float(2)))
}
