package runtime

import (
	"slices"
	"strings"

	"mlr/runtime/format"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// Invalid returns R's usual error for an unusable argument.
func Invalid(name string) *value.Fault { return value.Errorf("invalid '%s' argument", name) }

func (c *Call) first(name string, kind value.Kind) value.Value {
	v := c.Arg(name)
	if v.IsUnboxed() && kind == value.Double {
		return v
	}
	if !v.IsAtomic() || v.Len() == 0 {
		panic(Invalid(name))
	}
	return vec.As(c, v.At(0), kind)
}

// Float returns the first element of an argument as a double, which may be NA.
func (c *Call) Float(name string) float64 { return c.first(name, value.Double).FloatAt(0) }

// Int returns the first element of an argument as a whole number. NA is an error.
func (c *Call) Int(name string) int {
	x := c.Float(name)
	if !(x > -1<<62 && x < 1<<62) {
		panic(Invalid(name))
	}
	return int(x)
}

// Count is Int for an argument that cannot be negative.
func (c *Call) Count(name string) int {
	n := c.Int(name)
	if n < 0 {
		panic(Invalid(name))
	}
	return n
}

// Bool returns the first element of an argument as a logical. NA is an error.
func (c *Call) Bool(name string) bool {
	v := c.Arg(name)
	if v != value.True && v != value.False {
		if name == "na.rm" && v.Len() > 1 { // data in the place of a setting, as in sd(x, y)
			panic(value.Errorf("the condition has length > 1").WithHint("the data go in one vector, c(x, y); the argument after it is na.rm"))
		} else if v = c.first(name, value.Logical); v.IsNAAt(0) {
			panic(Invalid(name))
		}
	}
	return v.IntAt(0) != 0
}

// Str returns the first element of a character argument.
func (c *Call) Str(name string) string {
	v := c.Arg(name)
	if v.Kind() != value.Character || v.Len() == 0 {
		panic(Invalid(name))
	}
	return v.Strings()[0]
}

// Floats returns a logical, integer or double argument (or NULL) as doubles.
func (c *Call) Floats(name string) []float64 {
	v := c.Arg(name)
	if !v.IsNumber() && !v.IsNull() {
		panic(value.Errorf("'%s' must be numeric", name))
	}
	return v.Floats()
}

// Strings returns an argument as text, as as.character would.
func (c *Call) Strings(name string) []string { return c.AsStrings(c.Arg(name)) }

// AsStrings returns v as text, as as.character would, methods included.
func (c *Call) AsStrings(v value.Value) []string {
	if v.IsObject() && !v.IsFactor() {
		v = c.Do("as.character", v)
	}
	return vec.Strings(c, v)
}

// Function returns an argument that is a function or names one, as match.fun does.
func (c *Call) Function(name string) value.Value {
	v := c.Arg(name)
	wanted := c.Expr(name).Symbol()
	switch {
	case v.IsFunction():
		return v
	case v.Kind() == value.Character && v.Len() == 1:
		wanted = v.Strings()[0]
	case v.Kind() == value.Symbol:
		wanted = v.Symbol()
	case wanted == "":
		panic(value.Errorf("'%s' is not a function, character or symbol", c.Label(name)))
	}
	fn, ok := c.env.LookupFunction(wanted)
	if !ok {
		panic(value.Errorf("object '%s' of mode 'function' was not found", wanted))
	}
	return fn
}

// Environment returns an argument that must be an environment.
func (c *Call) Environment(name string) *Env {
	env := AsEnv(c.Arg(name))
	if env == nil {
		panic(Invalid(name))
	}
	return env
}

// Choice returns the one of the choices that an argument abbreviates, as match.arg does. Without
// choices, they are those in the formal's default, c("a", "b").
func (c *Call) Choice(name string, choices ...string) string {
	if len(choices) == 0 {
		listed := c.builtin.defaultExpr(c.formal(name)).Call().Args
		if !c.Has(name) {
			return listed[0].Strings()[0]
		}
		choices = value.Map(listed, func(v value.Value) string { return v.Strings()[0] })
	}
	return MatchChoice(c.Arg(name), choices)
}

// MatchChoice is match.arg for one choice.
func MatchChoice(arg value.Value, choices []string) string {
	switch {
	case arg.IsNull():
		return choices[0]
	case arg.Kind() != value.Character:
		panic(value.Errorf("'arg' must be NULL or a character vector"))
	case slices.Equal(arg.Strings(), choices):
		return choices[0]
	case arg.Len() != 1:
		panic(value.Errorf("'arg' must be of length 1"))
	}
	if i := vec.PartialMatch(arg.Strings()[0], choices); i >= 0 {
		return choices[i]
	}
	quoted := value.Map(choices, func(s string) string { return "“" + s + "”" })
	if len(choices) == 1 {
		panic(value.Errorf("'arg' should be %s", quoted[0]))
	}
	panic(value.Errorf("'arg' should be one of %s", strings.Join(quoted, ", ")))
}

// Digits returns the number style for a digits argument, which may be absent or NULL.
func (c *Call) Digits(name string) format.Style {
	if c.Opt(name).IsNull() {
		return c.style
	}
	digits := c.Int(name)
	if digits < 0 || digits > 22 {
		panic(Invalid(name))
	}
	return c.style.WithDigits(digits)
}

// IsTrue reads a value as if does its condition.
func (c *Call) IsTrue(test value.Value) bool { return c.isTrue(test, c.call) }

// DotNames returns the variables that the dots name, as symbols or as text, without evaluating them.
func (c *Call) DotNames() (names []string) {
	for _, expr := range c.DotExprs().Values {
		if expr.Kind() == value.Character {
			names = append(names, expr.Strings()...)
		} else {
			names = append(names, Label(expr))
		}
	}
	return names
}

// RefuseNamedDots stops if the dots hold a named argument, other than the start of one of those
// allowed. It is most likely a misspelt setting.
func (c *Call) RefuseNamedDots(allowed ...string) {
	for i, name := range c.plan.dotNames {
		if name != "" && vec.PartialMatch(name, allowed) < 0 {
			fault := value.Errorf("unused argument (%s = %s)", name, Label(c.DotExprs().Values[i]))
			fault.Unknown, fault.Known = name, slices.DeleteFunc(slices.Concat(c.builtin.names, allowed), func(name string) bool { return name == "..." })
			panic(fault)
		}
	}
}
