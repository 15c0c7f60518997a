package formula

import (
	"slices"

	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var frameFunctions = []rt.Builtin{
	{
		Name: "model.frame", Flags: rt.Generic | rt.Lazy,
		Formals: "formula, data = NULL, subset = NULL, na.action, drop.unused.levels = FALSE, xlev = NULL, ...",
		Help:    "Collects the variables of a formula in a data frame.",
		Example: "head(model.frame(mpg ~ log(wt), mtcars))",
		Fn:      modelFrame,
	},
	{
		Name: "get_all_vars", Formals: "formula, data = NULL",
		Help:    "Collects the untransformed variables that a formula mentions.",
		Example: "head(get_all_vars(mpg ~ log(wt), mtcars))",
		Fn: func(c *rt.Call) value.Value {
			f := Expand(c, As(c, c.Arg("formula")), Options{Data: c.Arg("data")}).Formula
			all := Join(value.Null, Chain("+", append(value.Map(Variables(f), value.Sym), value.Float(1))), f.Attr(".Environment"))
			return Build(c, Spec{Formula: all, Data: c.Arg("data"), NAAction: value.Str("na.pass")}).Value().WithoutAttrs("terms")
		},
	},
	{
		Name: "model.response", Formals: `data, type = "any"`,
		Help:    "Returns the response in a model frame.",
		Example: "model.response(model.frame(dist ~ speed, cars))",
		Fn: func(c *rt.Call) value.Value {
			f := FrameOf(c.Arg("data"))
			y := f.Response()
			if y.IsNull() {
				return y
			}
			if c.Str("type") != "any" && !y.IsFactor() {
				y = vec.As(c, y, value.Double)
			}
			if y.IsMatrix() && y.Dim()[1] > 1 {
				return y.WithDimNames(f.Names(c), y.DimNames(1))
			}
			return y.WithoutAttrs("dim", "dimnames").WithNames(f.Names(c))
		},
	},
	{
		Name: "expand.model.frame", Formals: "model, extras, envir, na.expand = FALSE", Unsupported: "envir na.expand",
		Help:    "Returns a fit's model frame with further variables.",
		Example: "head(expand.model.frame(lm(mpg ~ wt, mtcars), ~hp))",
		Fn: func(c *rt.Call) value.Value {
			spec, extras := SpecOfFit(c, c.Arg("model")), c.Arg("extras")
			if extras.Kind() == value.Character {
				extras = c.Do("reformulate", extras)
			}
			left, right := Sides(spec.Formula)
			_, more := Sides(As(c, extras))
			spec.Formula, spec.Extras = Join(left, value.CallOf("+", right, more), spec.Formula.Attr(".Environment")), value.Items{}
			return Build(c, spec).Value()
		},
	},
	{
		Name: "model.weights", Formals: "x",
		Help:    "Returns the weights in a model frame.",
		Example: "model.weights(model.frame(dist ~ 1, cars, weights = speed))",
		Fn:      func(c *rt.Call) value.Value { return c.Arg("x").Field("(weights)") },
	},
	{
		Name: "model.offset", Formals: "x",
		Help:    "Returns the sum of the offsets in a model frame.",
		Example: "model.offset(model.frame(dist ~ offset(speed), cars))",
		Fn:      func(c *rt.Call) value.Value { return FloatsOrNull(FrameOf(c.Arg("x")).Offset()) },
	},
	{
		Name: "offset", Formals: "object",
		Help:    "Marks a term of a formula whose coefficient is fixed at 1.",
		Example: "lm(dist ~ offset(4 * speed), cars)",
		Fn:      func(c *rt.Call) value.Value { return c.Arg("object") },
	},
	{
		Name: "makepredictcall", Formals: "var, call", Flags: rt.Generic,
		Help:    "Rewrites a term so that it uses the fitted data's centre and scale on new data.",
		Example: "makepredictcall(scale(1:3), quote(scale(x)))",
		Fn: func(c *rt.Call) value.Value {
			call := c.Arg("call")
			for _, name := range []string{"center", "scale"} {
				if used := c.Arg("var").Attr("scaled:" + name); !used.IsNull() && call.Callee() == "scale" {
					call = WithArgument(rt.MatchCall(c.Provided("scale"), call, c.Peek(), true), name, used)
				}
			}
			return call
		},
	},
	{
		Name: "naresid", Aliases: "napredict", Formals: "omit, x, ...",
		Help:    "Puts NA in the rows that na.exclude left out.",
		Example: "naresid(NULL, 1:3)",
		Fn:      func(c *rt.Call) value.Value { return Pad(c.Arg("x"), c.Arg("omit")) },
	},
	{
		Name: "naprint", Formals: "x, ...",
		Help:    "Says how many rows were left out for missing values.",
		Example: "naprint(lm(Ozone ~ Wind, airquality)$na.action)",
		Fn:      func(c *rt.Call) value.Value { return value.Str(DescribeOmitted(c.Arg("x"))) },
	},
}

func modelFrame(c *rt.Call) value.Value {
	if !c.Has("formula") && c.Has("data") {
		return Build(c, Spec{Formula: c.Arg("data")}).Value()
	}
	spec := SpecOf(c)
	if stored := spec.Formula.Field("model"); stored.Inherits("data.frame") && spec.Data.IsNull() {
		return stored
	}
	if terms := spec.Formula.Field("terms"); terms.Inherits("terms") {
		if spec.Data.IsNull() {
			return Build(c, SpecOfFit(c, spec.Formula)).Value()
		}
		spec.Formula = terms
	}
	spec.Extras, spec.DropLevels, spec.Levels = c.DotExprs(), c.Bool("drop.unused.levels"), c.Arg("xlev")
	return Build(c, spec).Value()
}

// SpecOfFit reads from the call of a fitted model how its frame was built.
func SpecOfFit(c *rt.Call, model value.Value) Spec {
	spec := Spec{Formula: model.Field("terms"), DropLevels: true}
	call := model.Field("call").Call()
	if call == nil {
		panic(value.Errorf("need an object with call component"))
	}
	for i, name := range call.Names {
		switch expr := call.Args[i]; name {
		case "data":
			spec.Data = c.Eval(expr, Env(c, spec.Formula))
		case "na.action":
			spec.NAAction = c.Eval(expr, Env(c, spec.Formula))
		case "subset":
			spec.Subset = expr
		case "weights", "offset":
			spec.Extras.Add(name, expr)
		}
	}
	return spec
}

// WithArgument returns a call with a named argument replaced or added, or removed if arg is NULL.
func WithArgument(call value.Value, name string, arg value.Value) value.Value {
	old := call.Call()
	args := value.Items{Values: slices.Clone(old.Args), Names: slices.Clone(old.Names)}
	switch i := slices.Index(args.Names, name); {
	case arg.IsNull():
		args = args.Without(name)
	case i >= 0 && name != "":
		args.Values[i] = arg
	default:
		args.Add(name, arg)
	}
	return value.NewCall(old.Fn, args)
}

// FloatsOrNull returns a double vector that takes over x, or NULL if x is nil.
func FloatsOrNull(x []float64) value.Value {
	if x == nil {
		return value.Null
	}
	return value.Floats(x)
}
