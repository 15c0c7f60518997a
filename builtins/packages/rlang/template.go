package rlang

import (
	"strings"

	rt "mlr/runtime"
	"mlr/runtime/value"
)

// interpolate replaces each part of a template that stands in braces.
func interpolate(template string, replace func(code string) string) string {
	var out strings.Builder
	depth, start := 0, 0
	for i, r := range template {
		switch {
		case r == '{':
			if depth++; depth == 1 {
				start = i + 1
			}
		case r == '}' && depth > 0:
			if depth--; depth == 0 {
				out.WriteString(replace(template[start:i]))
			}
		case depth == 0:
			out.WriteRune(r)
		}
	}
	return out.String()
}

// Fill returns a name made from a template such as "{.col}_{.fn}", whose code sees some variables.
func Fill(c *rt.Call, template string, variables value.Items) string {
	return interpolate(template, func(code string) string {
		v, isVariable := variables.Get(code)
		if !isVariable {
			v = c.Eval(c.Do("str2lang", value.Str(code)), rt.NewEnvOf(variables, c.Env()))
		}
		return strings.Join(c.AsStrings(v), "")
	})
}
