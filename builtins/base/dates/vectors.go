package dates

import (
	"slices"

	"mlr/builtins/internal/calendar"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var vectors = []rt.Builtin{
	{
		Name: "[.Date", Aliases: "[.POSIXct [.difftime [[.Date [[.POSIXct [[.hms", Formals: "x, ..., drop = TRUE", Flags: rt.Method | rt.Lazy,
		Help: "Takes some of a vector of dates, times or intervals.",
		Fn:   func(c *rt.Call) value.Value { return like(c.Next(), c.Arg("x")) },
	},
	{
		Name: "rep.Date", Aliases: "rep.POSIXct rep.POSIXlt rep.difftime", Formals: "x, ...", Flags: rt.Method,
		Help: "Repeats dates, times or intervals.", Fn: throughNumbers,
	},
	{
		Name: "unique.POSIXlt", Aliases: "sort.POSIXlt rev.POSIXlt", Formals: "x, ...", Flags: rt.Method,
		Help: "Reorders times that are held as their parts.", Fn: throughNumbers,
	},
	{
		Name: "median.POSIXlt", Aliases: "quantile.POSIXlt", Formals: "x, ...", Flags: rt.Method, Help: "Summarises times that are held as their parts.",
		Fn: func(c *rt.Call) value.Value {
			return c.DoWith(c.Generic(), value.Of(calendar.AsVector(c, c.Arg("x"))).Join(c.Dots()))
		},
	},
	{
		Name: "[.POSIXlt", Aliases: "[[.POSIXlt", Formals: "x, i, j, drop = TRUE", Flags: rt.Method,
		Help: "Takes some of a vector of times, or one of their parts.",
		Fn: func(c *rt.Call) value.Value {
			x := c.Arg("x")
			if c.Has("i") && c.Arg("i").Kind() == value.Character && c.Generic() == "[[" {
				return x.Field(c.Str("i"))
			}
			if c.Has("i") {
				x = calendar.Of(c, c.Do(c.Generic(), calendar.AsVector(c, x), c.Arg("i"))).Fields()
			}
			if c.Has("j") {
				return x.Field(c.Str("j"))
			}
			return x
		},
	},
	{
		Name: "[<-.Date", Aliases: "[<-.POSIXct [<-.POSIXlt [<-.difftime [[<-.Date [[<-.POSIXct [[<-.POSIXlt", Formals: "x, ..., value", Flags: rt.Method | rt.Lazy,
		Help: "Replaces some of a vector of dates, times or intervals.",
		Fn: func(c *rt.Call) value.Value {
			x, target := c.Arg("x"), c.Target()
			if x.Inherits("POSIXlt") {
				target = vec.Target{Value: calendar.AsVector(c, x)}
			}
			replace := vec.Replace
			if c.Generic() == "[[<-" {
				replace = vec.ReplaceElement
			} else if c.Arg("value").Len() == 0 {
				return x
			}
			return sameForm(c, replace(c, target, c.Subscripts(), conform(c, c.Arg("value"), target.Value)), x)
		},
	},
	{
		Name: "c.Date", Aliases: "c.POSIXct c.POSIXlt c.difftime", Formals: "..., recursive = FALSE", Flags: rt.Method,
		Help: "Joins dates, times or intervals.",
		Fn:   func(c *rt.Call) value.Value { return sameForm(c, join(c, c.Dots()), c.Dot(0)) },
	},
	{
		Name: "as.list.Date", Aliases: "as.list.POSIXct as.list.POSIXlt as.list.difftime", Formals: "x, ...", Flags: rt.Method,
		Help: "Puts each date, time or interval in an element of a list.",
		Fn: func(c *rt.Call) value.Value {
			x := calendar.AsVector(c, c.Arg("x"))
			return value.ListOf(value.Map(vec.Elements(x), func(elem value.Value) value.Value {
				return sameForm(c, like(elem, x), c.Arg("x"))
			})...).WithNames(x.Names())
		},
	},
	{
		Name: "length.POSIXlt", Aliases: "is.na.POSIXlt anyNA.POSIXlt xtfrm.POSIXlt names.POSIXlt duplicated.POSIXlt", Formals: "x, ...", Flags: rt.Method,
		Help: "Treats times that are held as their parts as one vector.",
		Fn: func(c *rt.Call) value.Value {
			return c.DoWith(c.Generic(), value.Of(plain(calendar.AsVector(c, c.Arg("x")))).Join(c.Dots()))
		},
	},
}

// sameForm turns a POSIXct back into a POSIXlt if the original was one.
func sameForm(c *rt.Call, x, original value.Value) value.Value {
	if original.Inherits("POSIXlt") {
		return calendar.Of(c, x).Fields()
	}
	return x
}

// throughNumbers calls the generic on x as numbers, and restores its class.
func throughNumbers(c *rt.Call) value.Value {
	x := calendar.AsVector(c, c.Arg("x")).Share()
	return sameForm(c, like(c.DoWith(c.Generic(), value.Of(plain(x)).Join(c.Dots())), x), c.Arg("x"))
}

// join combines values on the scale of the first, keeping a zone or units only if all share them.
func join(c *rt.Call, items value.Items) value.Value {
	parts := value.Map(items.Values, func(x value.Value) value.Value { return calendar.AsVector(c, x).Share() })
	differ := func(name string) bool {
		return slices.ContainsFunc(parts, func(x value.Value) bool { return x.IsObject() && !vec.Identical(x.Attr(name), parts[0].Attr(name)) })
	}
	model := parts[0]
	if differ("tzone") {
		model = model.WithoutAttrs("tzone").Share()
	}
	if model.Inherits("difftime") && differ("units") {
		model = interval(value.Float(0), "secs").Share()
	}
	items.Values = value.Map(parts, func(x value.Value) value.Value { return conform(c, x, model) })
	return like(vec.Combine(c, items, false, true), model)
}
