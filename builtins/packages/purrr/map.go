// Package purrr has the commonest functions of the purrr package, which map over lists.
package purrr

import (
	"slices"
	"strings"

	"mlr/builtins/base/apply"
	"mlr/builtins/internal/frame"
	"mlr/builtins/packages/dplyr"
	"mlr/builtins/packages/magrittr"
	"mlr/builtins/packages/rlang"
	"mlr/builtins/packages/tibble"
	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// Module is the purrr package.
var Module = rt.Module{Package: "purrr", Builtins: [][]rt.Builtin{mappers(), lists, folding, modifying, reshaping, adverbs, simulating, magrittr.Pipe}}

// mappers returns a record for each way of taking inputs with each kind of result.
func mappers() []rt.Builtin {
	inputs := []struct{ name, walker, formals, help, example string }{
		{"map", "walk", ".x", "each element", "(c(a = 1, b = 2), ~ "},
		{"map2", "walk2", ".x, .y", "each pair of elements", "(c(a = 1, b = 2), 3:4, ~ "},
		{"pmap", "pwalk", ".l", "the parallel elements of a list of vectors", "(list(c(a = 1, b = 2), 3:4), ~ "},
		{"imap", "iwalk", ".x", "each element and its name", "(c(a = 1, b = 2), ~ "},
	}
	results := []struct{ suffix, help, example string }{
		{"", "a list", ".x)"}, {"_dbl", "numbers", ".x)"}, {"_int", "whole numbers", ".x)"}, {"_lgl", "logicals", ".x > 1)"},
		{"_chr", "text", "letters[.x])"}, {"_vec", "a vector", ".x)"}, {"_dfc", "the results side by side", ".x)"},
		{"_dfr", "the results as stacked rows", "c(n = .x))"}, {"_df", "the results as stacked rows", "c(n = .x))"},
	}
	records := make([]rt.Builtin, 0, len(inputs)*(len(results)+1))
	for _, in := range inputs {
		formals, help := in.formals+", .f, ..., .progress = FALSE", "Calls a function on "+in.help
		for _, out := range results {
			record := rt.Builtin{Name: in.name + out.suffix, Formals: formals, Flags: rt.LazyDots, Help: help + " and returns " + out.help + ".", Fn: mapOver}
			switch record.Example = record.Name + in.example + out.example; out.suffix {
			case "_dfr", "_df":
				record.Formals += ", .id = NULL"
			case "_vec":
				record.Formals, record.Unsupported = formals+", .ptype = NULL", ".ptype"
			}
			records = append(records, record)
		}
		records = append(records, rt.Builtin{
			Name: in.walker, Formals: formals, Flags: rt.LazyDots | rt.Invisible, Help: help + " for its effect.", Example: in.walker + in.example + "print(.x))", Fn: mapOver,
		})
	}
	return records
}

// mapper returns an argument as a function. Names or positions give one that picks that part.
func mapper(c *rt.Call, argument string) value.Value {
	given := c.Arg(argument).Share()
	if !given.IsVector() {
		return rlang.AsFunction(c, given)
	}
	return c.NewFunction(rt.Builtin{Name: "pluck", Formals: "x, ..., .default = NULL", Fn: func(c *rt.Call) value.Value {
		return pluck(c, c.Arg("x"), vec.Elements(given))
	}})
}

// inputsOf returns the vectors whose elements are the arguments of each call.
func inputsOf(c *rt.Call) value.Items {
	var inputs value.Items
	switch {
	case c.HasFormal(".l"):
		inputs = vec.As(c, c.Arg(".l"), value.List).Items()
	case c.HasFormal(".y"):
		inputs = value.Of(c.Arg(".x"), c.Arg(".y"))
	case c.Name()[0] != 'i':
		inputs = value.Of(c.Arg(".x"))
	case c.Arg(".x").Names() != nil:
		inputs = value.Of(c.Arg(".x"), c.Arg(".x").NamesValue())
	default:
		inputs = value.Of(c.Arg(".x"), vec.Sequence(c.Arg(".x").Len()))
	}
	inputs.Values = value.Map(inputs.Values, func(v value.Value) value.Value {
		parts := apply.Parts(c, v)
		return vec.As(c, parts, value.List).Bare().WithNames(parts.Names())
	})
	return tibble.Recycled(c, inputs)
}

func mapOver(c *rt.Call) value.Value {
	inputs, fn := inputsOf(c), mapper(c, ".f")
	var results value.Items
	if inputs.Len() > 0 {
		results = value.Items{Values: make([]value.Value, inputs.Values[0].Len()), Names: inputs.Values[0].Names()}
	}
	call, args := caller(c, fn, inputs), make([]value.Value, inputs.Len())
	for i := range results.Values {
		for k, input := range inputs.Values {
			args[k] = input.At(i)
		}
		results.Values[i] = call(args...)
		results.Values[i].Hold()
	}
	switch _, suffix, _ := strings.Cut(c.Name(), "_"); {
	case strings.Contains(c.Name(), "walk"):
		return c.At(0)
	case suffix == "":
		return results.List()
	case suffix == "dfc":
		return dplyr.BindColumns(c, results)
	case suffix == "dfr" || suffix == "df":
		return dplyr.BindRows(c, results, c.Arg(".id"))
	default:
		return simplified(c, results, suffix)
	}
}

// simplified returns single results as a vector of the type that a suffix such as dbl names.
func simplified(c *rt.Call, results value.Items, suffix string) value.Value {
	for i, result := range results.Values {
		if result.Len() != 1 {
			panic(value.Errorf("In index: %d.\nResult must be length 1, not %d.", i+1, result.Len()))
		}
	}
	out := tibble.Stack(c, ".f", append(results.Values, value.Logicals(nil)))
	if at := slices.Index([]string{"lgl", "int", "dbl", "chr"}, suffix); at >= 0 {
		kind := []value.Kind{value.Logical, value.Integer, value.Double, value.Character}[at]
		typed := vec.As(vec.Quiet{}, out.Share().Bare(), kind)
		if !frame.IsBlank(out) && (out.IsList() || typed.IsNumber() != out.IsNumber() || !vec.Identical(vec.As(c, typed, out.Kind()), out.Bare()) && kind < out.Kind()) {
			panic(value.Errorf("Can't coerce from a %s vector to a %s.", out.Kind(), kind))
		}
		out = typed
	}
	return out.WithNames(results.Names)
}

// caller returns the function that calls fn with one element of each input. The dots stay
// unevaluated, as in map(frames, filter, x > 1).
func caller(c *rt.Call, fn value.Value, inputs value.Items) func(args ...value.Value) value.Value {
	var shape value.Items
	for k := range inputs.Len() {
		input := value.Sym([]string{".x", ".y"}[min(k, 1)])
		if c.HasFormal(".l") {
			input = value.CallOf("[[", value.Sym(".l"), value.Int(k+1))
		}
		shape.Add(inputs.Name(k), value.CallOf("[[", input, value.Sym("i")))
	}
	return c.Callback(fn, format.Code(value.NewCall(value.Sym(".f"), shape.With("", value.Sym("..."))))).Call
}
