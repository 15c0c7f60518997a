package dates

import (
	"slices"

	"mlr/builtins/internal/calendar"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var arithmetic = []rt.Builtin{
	{
		Name: "Ops.Date", Aliases: "Ops.POSIXt Ops.difftime", Formals: "e1, e2", Flags: rt.Method,
		Help: "Adds, subtracts and compares dates, times and the intervals between them.",
		Fn:   operate,
	},
	{
		Name: "Summary.Date", Aliases: "Summary.POSIXct Summary.POSIXlt Summary.difftime", Formals: "..., na.rm = FALSE", Flags: rt.Method,
		Help: "Finds the extremes of dates, times or intervals.",
		Fn: func(c *rt.Call) value.Value {
			all := join(c, c.Dots().Without("finite")).Share()
			if generic := c.Generic(); generic != "min" && generic != "max" && generic != "range" && (generic != "sum" || isMoment(all)) {
				panic(notDefined(generic, all))
			}
			args := value.Of(all.Bare()).With("na.rm", c.Arg("na.rm"))
			if finite, given := c.Dots().Get("finite"); given {
				args.Add("finite", finite)
			}
			return like(c.DoWith(c.Generic(), args), computable(all))
		},
	},
	{
		Name: "Math.Date", Aliases: "Math.POSIXt Math.difftime", Formals: "x, ...", Flags: rt.Method,
		Help: "Rounds intervals.",
		Fn: func(c *rt.Call) value.Value {
			x, generic := c.Arg("x"), c.Generic()
			if isMoment(x) || !slices.Contains([]string{"abs", "sign", "floor", "ceiling", "trunc", "round", "signif"}, generic) {
				panic(notDefined(generic, x))
			}
			return like(c.DoWith(generic, value.Of(plain(x)).Join(c.Dots())), computable(x))
		},
	},
	{
		Name: "mean.Date", Aliases: "mean.POSIXct mean.POSIXlt mean.difftime", Formals: "x, ...", Flags: rt.Method,
		Help: "Returns the mean of dates, times or intervals.",
		Fn: func(c *rt.Call) value.Value {
			x := calendar.AsVector(c, c.Arg("x")).Share()
			return like(c.DoWith("mean", value.Of(x.Bare()).Join(c.Dots())), computable(x))
		},
	},
	{
		Name: "diff.Date", Aliases: "diff.POSIXt diff.difftime", Formals: "x, lag = 1L, differences = 1L, ...", Flags: rt.Method,
		Help: "Returns the intervals between successive dates or times.",
		Fn: func(c *rt.Call) value.Value {
			x := calendar.AsVector(c, c.Arg("x")).Share()
			steps := c.Do("diff", plain(x), c.Arg("lag"), c.Arg("differences"))
			switch {
			case x.Inherits("Date"):
				return interval(steps, "days")
			case isMoment(x):
				return inUnits(c, interval(steps, "secs"), "auto")
			}
			return like(steps, x)
		},
	},
}

// plain returns dates, times or intervals as numbers, with their names and shape.
func plain(x value.Value) value.Value { return x.WithoutAttrs("class", "tzone", "units") }

// computable makes times of day the plain intervals that arithmetic on them gives.
func computable(x value.Value) value.Value {
	if x.Inherits("hms") {
		return x.Share().WithClass("difftime").Share()
	}
	return x
}

// like gives numbers the class, zone and units of model.
func like(numbers, model value.Value) value.Value {
	for _, name := range []string{"class", "tzone", "units"} {
		numbers = numbers.WithAttr(name, model.Attr(name))
	}
	return numbers
}

// conform returns x as numbers on the scale of model, which is a Date, POSIXct or difftime.
func conform(c *rt.Call, x, model value.Value) value.Value {
	isText := x.Kind() == value.Character || x.IsFactor()
	switch {
	case model.Inherits("Date") && (isText || x.Inherits("POSIXt")):
		x = c.Do("as.Date", x)
	case model.Inherits("POSIXct") && (isText || isMoment(x)):
		x = c.Do("as.POSIXct", x)
	case model.Inherits("difftime") && x.Inherits("difftime"):
		x = inUnits(c, x, unitsOf(model))
	}
	return plain(x)
}

func notDefined(generic string, x value.Value) *value.Fault {
	switch {
	case x.Inherits("Date"):
		return value.Errorf(`%s not defined for "Date" objects`, generic)
	case isMoment(x):
		return value.Errorf(`'%s' not defined for "POSIXt" objects`, generic)
	}
	return value.Errorf(`'%s' not defined for "difftime" objects`, generic)
}

func operate(c *rt.Call) value.Value {
	// lubridate's spans of time are difftimes with arithmetic of their own.
	if c.At(0).Inherits("lubridate_span") || c.Opt("e2").Inherits("lubridate_span") {
		return c.Do("lubridate::Arith.lubridate_span", c.At(0), c.Opt("e2"), value.Str(c.Generic()))
	}
	generic, a := c.Generic(), computable(calendar.AsVector(c, c.Arg("e1")).Share())
	if !c.Has("e2") {
		if generic == "+" || generic == "-" && !isMoment(a) {
			return like(c.Do(generic, plain(a)), a)
		}
		panic(value.Errorf(`unary %s is not defined for "%s" objects`, generic, a.Class()[len(a.Class())-1]))
	}
	b := computable(calendar.AsVector(c, c.Arg("e2")).Share())
	op, model := vec.Op(slices.Index(vec.OpNames[:], generic)), a
	if !isMoment(a) && (isMoment(b) || !a.Inherits("difftime")) || a.Inherits("Date") && b.Inherits("POSIXct") {
		model = b
	}
	switch {
	case op.IsComparison():
		return vec.Binary(c, op, conform(c, a, model), conform(c, b, model))
	case !isMoment(model):
		return operateOnIntervals(c, op, a, b, model)
	case op == vec.Sub && isMoment(a) && isMoment(b):
		if model.Inherits("Date") {
			return difference(c, a, b, "days")
		}
		return difference(c, a, b, "auto")
	case op == vec.Sub && isMoment(b):
		panic(value.Errorf(`can only subtract from "%s" objects`, b.Class()[len(b.Class())-1]))
	case op == vec.Add && isMoment(a) && isMoment(b):
		if b.Inherits("Date") {
			panic(value.Errorf(`binary + is not defined for "Date" objects`))
		}
		panic(value.Errorf(`binary '+' is not defined for "POSIXt" objects`))
	case op != vec.Add && op != vec.Sub:
		panic(notDefined(generic, model))
	}
	return like(vec.Binary(c, op, asStep(c, a, model), asStep(c, b, model)), model)
}

// asStep returns an operand of + or - as numbers in the units of a Date or POSIXct.
func asStep(c *rt.Call, x, model value.Value) value.Value {
	switch {
	case !x.Inherits("difftime"):
		return plain(x)
	case model.Inherits("Date"):
		return c.Do("round", plain(inUnits(c, x, "days")))
	}
	return plain(inUnits(c, x, "secs"))
}

func operateOnIntervals(c *rt.Call, op vec.Op, a, b, model value.Value) value.Value {
	both := a.Inherits("difftime") && b.Inherits("difftime")
	if both && unitsOf(a) != unitsOf(b) {
		model = interval(value.Float(0), "secs").Share()
	}
	switch {
	case op == vec.Mul && both:
		panic(value.Errorf(`both arguments of * cannot be "difftime" objects`))
	case op == vec.Div && !a.Inherits("difftime"):
		panic(value.Errorf(`second argument of / cannot be a "difftime" object`))
	case op > vec.Div:
		panic(notDefined(op.String(), model))
	}
	result := vec.Binary(c, op, conform(c, a, model), conform(c, b, model))
	if op == vec.Div && both {
		return result
	}
	return like(result, model)
}
