package tidyselect

import (
	"fmt"
	"slices"
	"strings"

	"mlr/builtins/packages/rlang"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// Module is the tidyselect package.
var Module = rt.Module{Package: "tidyselect", Builtins: [][]rt.Builtin{Patterns}}

const patternFormals = "match, ignore.case = TRUE, vars = NULL"

// Patterns has the functions that choose columns within a selection, which dplyr and tidyr provide too.
var Patterns = []rt.Builtin{
	{
		Name: "starts_with", Formals: patternFormals,
		Help: "Selects the columns whose names start with some text.", Example: `dplyr::select(head(iris), starts_with("Petal"))`,
		Fn: func(c *rt.Call) value.Value { return byText(c, strings.HasPrefix) },
	},
	{
		Name: "ends_with", Formals: patternFormals,
		Help: "Selects the columns whose names end with some text.", Example: `dplyr::select(head(iris), ends_with("Width"))`,
		Fn: func(c *rt.Call) value.Value { return byText(c, strings.HasSuffix) },
	},
	{
		Name: "contains", Formals: patternFormals,
		Help: "Selects the columns whose names contain some text.", Example: `dplyr::select(head(iris), contains("."))`,
		Fn: func(c *rt.Call) value.Value { return byText(c, strings.Contains) },
	},
	{
		Name: "matches", Formals: "match, ignore.case = TRUE, perl = FALSE, vars = NULL",
		Help: "Selects the columns whose names match a regular expression.", Example: `dplyr::select(head(iris), matches("^S.*h$"))`,
		Fn: func(c *rt.Call) value.Value {
			return vec.Concat(c, value.Map(c.Strings("match"), func(pattern string) value.Value {
				return c.Do("grep", value.Str(pattern), value.Strs(candidates(c)...), c.Arg("ignore.case"), c.Arg("perl"))
			}))
		},
	},
	{
		Name: "num_range", Formals: `prefix, range, suffix = "", width = NULL, vars = NULL`,
		Help: "Selects numbered columns such as x1, x2 and x3.", Example: `dplyr::select(anscombe, num_range("x", 1:2))`,
		Fn: func(c *rt.Call) value.Value {
			width := 0
			if !c.Arg("width").IsNull() {
				width = c.Count("width")
			}
			return present(c, value.Strings(value.Map(c.Floats("range"), func(number float64) string {
				return fmt.Sprintf("%s%0*.0f%s", c.Str("prefix"), width, number, c.Str("suffix"))
			})))
		},
	},
	{
		Name: "everything", Formals: "vars = NULL",
		Help: "Selects all columns.", Example: "dplyr::select(head(iris), Species, everything())",
		Fn: func(c *rt.Call) value.Value { return vec.Sequence(len(candidates(c))) },
	},
	{
		Name: "last_col", Formals: "offset = 0L, vars = NULL",
		Help: "Selects the last column.", Example: "dplyr::select(head(iris), last_col())",
		Fn: func(c *rt.Call) value.Value { return value.Int(max(0, len(candidates(c))-c.Count("offset"))) },
	},
	{
		Name: "all_of", Formals: "x",
		Help: "Selects the columns named in a vector, all of which must exist.", Example: `dplyr::select(head(cars), all_of("dist"))`,
		Fn: func(c *rt.Call) value.Value { return c.Arg("x") },
	},
	{
		Name: "any_of", Formals: "x, ..., vars = NULL",
		Help: "Selects those columns named in a vector that exist.", Example: `dplyr::select(head(cars), any_of(c("dist", "age")))`,
		Fn: func(c *rt.Call) value.Value { return present(c, c.Arg("x")) },
	},
	{
		Name: "one_of", Formals: "..., vars = NULL",
		Help: "Selects those of the named columns that exist.", Example: `dplyr::select(head(cars), one_of("dist"))`,
		Fn: func(c *rt.Call) value.Value { return present(c, vec.Concat(c, c.Dots().Values)) },
	},
	{
		Name: "where", Formals: "fn",
		Help: "Selects the columns for which a function is TRUE.", Example: "dplyr::select(head(iris), where(is.factor))",
		Fn: func(c *rt.Call) value.Value { return rlang.AsFunction(c, c.Arg("fn")) },
	},
}

func candidates(c *rt.Call) []string {
	if !c.Arg("vars").IsNull() {
		return c.Strings("vars")
	}
	columns := rt.State[choosing](c.Interp).columns
	if columns == nil {
		panic(value.Errorf("`%s()` must be used within a *selecting* function.", c.Name()))
	}
	return columns.Names
}

func byText(c *rt.Call, test func(name, text string) bool) value.Value {
	fold := func(text string) string { return text }
	if c.Bool("ignore.case") {
		fold = strings.ToLower
	}
	var found []int
	for _, text := range c.Strings("match") {
		for j, name := range candidates(c) {
			if test(fold(name), fold(text)) && !slices.Contains(found, j) {
				found = append(found, j)
			}
		}
	}
	return value.FromInts(found, 1)
}

// present returns those of some names or positions that are columns.
func present(c *rt.Call, wanted value.Value) value.Value {
	names := candidates(c)
	var kept []int
	for k, at := range vec.Resolve(wanted, len(names), names) {
		if at >= 0 && at < len(names) {
			kept = append(kept, k)
		}
	}
	return vec.Select(wanted, kept)
}
