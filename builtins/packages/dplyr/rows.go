package dplyr

import (
	"slices"

	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/group"
	"mlr/builtins/internal/order"
	"mlr/builtins/packages/rlang"
	"mlr/builtins/packages/tibble"
	rt "mlr/runtime"
	"mlr/runtime/value"
)

var rowVerbs = []rt.Builtin{
	{
		Name: "filter", Aliases: "filter_out", Formals: ".data, ..., .by = NULL, .preserve = FALSE", Flags: rt.Lazy, Unsupported: ".preserve",
		Help: "Keeps, or drops, the rows for which every condition is TRUE.", Example: "filter(cars, speed > 23)",
		Fn: filter,
	},
	{
		Name: "filter_all", Formals: ".tbl, .vars_predicate",
		Help: "Keeps the rows that meet a condition on all columns, or any.", Example: "filter_all(cars, all_vars(. < 5))",
		Fn: filterScoped,
	},
	{
		Name: "filter_at", Formals: ".tbl, .vars, .vars_predicate",
		Help: "Is filter_all for the columns that are listed.", Example: "filter_at(cars, vars(dist), all_vars(. < 5))",
		Fn: filterScoped,
	},
	{
		Name: "filter_if", Formals: ".tbl, .predicate, .vars_predicate",
		Help: "Is filter_all for the columns that pass a test.", Example: "filter_if(iris, is.numeric, any_vars(. > 7.7))",
		Fn: filterScoped,
	},
	{
		Name: "all_vars", Aliases: "any_vars", Formals: "expr", Flags: rt.Lazy,
		Help: "Quotes a condition on a dot that all, or any, of some columns must meet.", Example: "filter_all(cars, any_vars(. > 100))",
		Fn: func(c *rt.Call) value.Value {
			return rlang.Arg(c, "expr").Value().WithClass(c.Name(), "quosure", "formula")
		},
	},
	{
		Name: "arrange", Formals: ".data, ..., .by_group = FALSE, .locale = NULL", Flags: rt.Lazy,
		Help: "Sorts the rows.", Example: "head(arrange(cars, desc(dist)))",
		Fn: arrange,
	},
	{
		Name: "desc", Formals: "x",
		Help: "Makes a variable sort from high to low.", Example: "head(arrange(cars, desc(dist)))",
		Fn: func(c *rt.Call) value.Value { return c.Do("-", c.Do("xtfrm", c.Arg("x"))) },
	},
	{
		Name: "distinct", Formals: ".data, ..., .keep_all = FALSE", Flags: rt.Lazy,
		Help: "Keeps the first row of each combination of values.", Example: "distinct(mtcars, cyl, am)",
		Fn: distinct,
	},
	{
		Name: "collect", Aliases: "compute", Formals: "x, ...",
		Help: "Gives a data frame back, as it is already in memory.", Example: "collect(head(cars))",
		Fn: func(c *rt.Call) value.Value { return tibble.Data(c, "x") },
	},
}

func filter(c *rt.Call) value.Value {
	return maskOf(c, ".by").filter(rlang.Dots(c))
}

func filterScoped(c *rt.Call) value.Value {
	m, test, op := newMask(c, tibble.Data(c, ".tbl")), c.Arg(".vars_predicate"), "&"
	if test.Inherits("any_vars") {
		op = "|"
	}
	fn, condition := rlang.AsFunction(c, test), value.Bool(op == "&")
	for _, name := range scopeOf(c, m.columns).Names() {
		condition = value.CallOf(op, condition, value.NewCall(fn, value.Of(value.Sym(name))))
	}
	return m.filter([]rlang.Quosure{{Expr: condition, Env: c.Env()}})
}

func (m *mask) filter(conditions []rlang.Quosure) value.Value {
	kept := slices.Repeat([]bool{true}, m.rows)
	for _, q := range conditions {
		if q.Name != "" {
			panic(value.Errorf("We detected a named input.\nℹ This usually means that you've used `=` instead of `==`.\nℹ Did you mean `%s == %s`?",
				q.Name, rt.Label(q.Expr)))
		}
	}
	for k, parts := range m.inEachGroup(value.Map(conditions, m.step)...) {
		q := conditions[k]
		test := m.spread(q.Label(), parts)
		if test.Kind() != value.Logical || test.Len() != m.rows {
			panic(value.Errorf("`%s` must be a logical vector, not <%s>.", q.Label(), test.Class()[0]))
		}
		for row, truth := range test.Ints() {
			kept[row] = value.BoolToInt(kept[row])&truth == 1
		}
	}
	return tibble.TakeRows(m.c, m.data, group.Where(kept, m.c.Name() != "filter_out"))
}

// sortKeys returns the keys of a column, or of each column of a data frame.
func sortKeys(c *rt.Call, column value.Value, decreasing, bytewise bool) []order.Key {
	if frame.Is(column) {
		return slices.Concat(value.Map(column.Elems(), func(inner value.Value) []order.Key { return sortKeys(c, inner, decreasing, bytewise) })...)
	}
	if column.IsMatrix() {
		return sortKeys(c, c.Do("as.data.frame.matrix", column), decreasing, bytewise)
	}
	if !column.IsAtomic() {
		column = c.Do("xtfrm", column)
	}
	return []order.Key{{Value: column, Decreasing: decreasing, Bytewise: bytewise}}
}

func arrange(c *rt.Call) value.Value {
	data := tibble.Data(c, ".data")
	m, bytewise := newMask(c, tibble.WithGroups(data, nil, false)), c.Arg(".locale").IsNull() || c.Str(".locale") == "C"
	var keys []order.Key
	if c.Bool(".by_group") {
		keys = sortKeys(c, frame.New(named(data.Items(), tibble.GroupNames(data))), false, bytewise)
	}
	for _, q := range rlang.Dots(c) {
		decreasing := q.Expr.Callee() == "desc" && q.Expr.Len() == 2
		if decreasing {
			q = q.With(q.Expr.Call().Args[0])
		}
		if !q.Expr.IsNull() {
			keys = append(keys, sortKeys(c, m.columnOf(q), decreasing, bytewise)...)
		}
	}
	if len(keys) == 0 {
		return data
	}
	return tibble.TakeRows(c, data, order.By(keys...))
}

// union returns the names in a, then those of b that it lacks.
func union(a, b []string) []string {
	all := slices.Clone(a)
	for _, name := range b {
		if !slices.Contains(all, name) {
			all = append(all, name)
		}
	}
	return all
}

func distinct(c *rt.Call) value.Value {
	data := tibble.Data(c, ".data")
	m, names := newMask(c, tibble.WithGroups(data, nil, false)), data.Names()
	if args := rlang.Dots(c); len(args) > 0 {
		names = m.mutate(args)
		names = append(named(m.columns, tibble.GroupNames(data)).Without(names...).Names, names...)
	}
	keys := named(m.columns, names)
	firsts := group.By(keys.Values, m.rows).Firsts()
	if c.Bool(".keep_all") {
		keys = m.columns
	}
	return tibble.TakeRows(c, tibble.WithColumns(data, keys), firsts)
}
