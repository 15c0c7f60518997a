// Package grammar builds and draws ggplot2 plots, after Wickham (2010), "A layered grammar of
// graphics". A plot and its parts are plain R lists, which package ggplot2 makes.
package grammar

import (
	"math"

	"mlr/builtins/packages/rlang"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// options reads the named parts of a layer, scale, facet, coordinate system or theme element.
type options struct {
	c     *rt.Call
	items value.Items
}

func optionsOf(c *rt.Call, list value.Value) options { return options{c, list.Items()} }

func (o options) get(name string) value.Value {
	v, _ := o.items.Get(name)
	return v
}

func (o options) has(name string) bool { return !o.get(name).IsNull() }

// isOff reports whether an option was given as NULL, which removes what it controls.
func (o options) isOff(name string) bool {
	v, given := o.items.Get(name)
	return given && v.IsNull()
}

func (o options) part(name string) options { return optionsOf(o.c, o.get(name)) }

func (o options) floats(name string) []float64 { return vec.Floats(o.c, o.get(name)) }

func (o options) float(name string, fallback float64) float64 {
	if x := o.floats(name); len(x) > 0 && !math.IsNaN(x[0]) {
		return x[0]
	}
	return fallback
}

// count is float for a number of steps, kept within reason.
func (o options) count(name string, fallback int) int {
	return int(min(max(o.float(name, float64(fallback)), 1), 1e6))
}

func (o options) flag(name string, fallback bool) bool {
	if v := o.get(name); v.IsAtomic() && v.Len() > 0 {
		if set := vec.As(o.c, v, value.Logical).IntAt(0); set != value.NAInt {
			return set != 0
		}
	}
	return fallback
}

func (o options) str(name, fallback string) string {
	if v := o.get(name); v.Kind() == value.Character && v.Len() > 0 {
		return v.Strings()[0]
	}
	return fallback
}

// function returns an option that is a function, names one, or is a formula in .x.
func (o options) function(name string) value.Value {
	fn := o.get(name)
	if fn.Inherits("formula") {
		return rlang.AsFunction(o.c, fn)
	} else if fn.Kind() != value.Character {
		return fn
	}
	if found, ok := o.c.Env().LookupFunction(o.str(name, "")); ok {
		return found
	}
	return o.c.Provided(o.str(name, ""))
}

func isCallable(v value.Value) bool { return v.IsFunction() || v.Inherits("formula") }

// Merge returns the named items of base with those of changes in their place.
func Merge(base, changes value.Items) value.Items {
	return value.Items{}.Join(base.Without(changes.Names...)).Join(changes)
}
