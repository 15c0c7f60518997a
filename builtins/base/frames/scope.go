package frames

import (
	"slices"
	"strings"

	"mlr/builtins/internal/frame"
	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var scoping = []rt.Builtin{
	{
		Name: "with", Formals: "data, expr, ...", Flags: rt.Generic | rt.Lazy,
		Help: "Evaluates an expression among the columns of a data frame.", Example: "with(cars, mean(dist / speed))",
		Fn: func(c *rt.Call) value.Value {
			return c.AsLast(c.EvalAsCall(c.Expr("expr"), DataEnv(c.Arg("data"), c.ArgEnv("expr"))))
		},
	},
	{
		Name: "within", Aliases: "within.data.frame", Formals: "data, expr, ...", Flags: rt.Generic | rt.Lazy,
		Help: "Changes a data frame or list by assignments among its columns.", Example: "within(head(cars), ratio <- dist / speed)",
		Fn: within,
	},
	{
		Name: "subset", Formals: "x, subset, ...", Flags: rt.Generic,
		Help: "Keeps the rows or elements that meet a condition.", Example: "subset(cars, speed > 23, select = dist)",
		Fn: func(c *rt.Call) value.Value { return c.Do("[", c.Arg("x"), holding(c.Arg("subset"))) },
	},
	{
		Name: "subset.data.frame", Formals: "x, subset, select, drop = FALSE, ...", Flags: rt.Method | rt.Lazy,
		Help: "Keeps the rows that meet a condition, and some columns.",
		Fn: func(c *rt.Call) value.Value {
			x := c.Arg("x")
			rows := vec.Recycle(value.True, frame.Rows(x))
			if c.Has("subset") {
				rows = holding(c.Eval(c.Expr("subset"), DataEnv(x, c.ArgEnv("subset"))))
			}
			if names := c.DotExprs().Names; len(names) > 0 {
				c.Warn("In %s :\n extra argument%s ‘%s’ will be disregarded",
					rt.Label(value.NewCall(value.Sym(c.Name()), c.Syntax().Call().Arguments())), format.Plural(len(names)), strings.Join(names, "’, ‘"))
				if slices.Contains(x.Names(), names[0]) {
					c.Note("'%s =' names an argument, which subset() ignores; a test for equality is written ==", names[0])
				}
			}
			return subsetOf(c, rows, x.Names())
		},
	},
	{
		Name: "subset.matrix", Formals: "x, subset, select, drop = FALSE, ...", Flags: rt.Method | rt.Lazy,
		Help: "Keeps the rows of a matrix that meet a condition, and some columns.",
		Fn: func(c *rt.Call) value.Value {
			rows := value.True
			if c.Has("subset") {
				rows = holding(c.Arg("subset"))
			}
			return subsetOf(c, rows, c.Arg("x").DimNames(1))
		},
	},
	{
		Name: "transform", Aliases: "transform.data.frame", Formals: "`_data`, ..., check.names = TRUE", Flags: rt.Generic | rt.Lazy, Unsupported: "check.names",
		Help: "Adds or changes columns of a data frame.", Example: "transform(head(cars), kmh = speed * 1.609)",
		Fn: transform,
	},
}

// DataEnv returns an environment inside parent in which the elements of data are variables.
func DataEnv(data value.Value, parent *rt.Env) *rt.Env {
	if env := rt.AsEnv(data); env != nil {
		return env
	}
	if data.IsNumber() {
		panic(value.Errorf("numeric 'envir' arg not of length one").WithHint("this needs a data frame or list; as.data.frame() makes one of a matrix"))
	} else if !data.IsList() && !data.IsNull() {
		panic(value.Errorf("invalid 'envir' argument of type '%s'", data.Kind()))
	}
	return rt.NewEnvOf(data.Items(), parent)
}

// holding returns a condition with FALSE for NA.
func holding(test value.Value) value.Value {
	if test.Kind() != value.Logical {
		panic(value.Errorf("'subset' must be logical"))
	}
	if _, hasNA := rmath.Tally(test.Ints()); !hasNA {
		return test.Bare()
	}
	return value.Logicals(value.Map(test.Ints(), func(x int32) int32 { return max(x, 0) }))
}

// PositionEnv returns an environment inside parent in which each name stands for its position.
func PositionEnv(names []string, parent *rt.Env) *rt.Env {
	return rt.NewEnvOf(value.Items{Values: vec.Elements(vec.Sequence(len(names))), Names: names}, parent)
}

func subsetOf(c *rt.Call, rows value.Value, names []string) value.Value {
	columns := value.True
	if c.Has("select") {
		columns = c.Eval(c.Expr("select"), PositionEnv(names, c.ArgEnv("select")))
	}
	return c.DoWith("[", value.Of(c.Arg("x"), rows, columns).With("drop", c.Arg("drop")))
}

func within(c *rt.Call) value.Value {
	data := c.Arg("data")
	env := DataEnv(data, c.ArgEnv("expr"))
	c.Eval(c.Expr("expr"), env)
	// New variables come last first, as in R.
	added := slices.DeleteFunc(assignedNames(c.Expr("expr"), nil), func(name string) bool { return slices.Contains(data.Names(), name) })
	slices.Reverse(added)
	for _, name := range slices.Concat(data.Names(), added, env.Names()) {
		column, _ := env.Get(name)
		if column == data.Field(name) {
			continue
		}
		if frame.Is(data) {
			column = FitColumn(c, column, frame.Rows(data))
		}
		data = vec.ReplaceField(c, vec.Target{Value: data}, name, column)
	}
	return data
}

// assignedNames appends the variables that an expression assigns, in the order written.
func assignedNames(expr value.Value, names []string) []string {
	call := expr.Call()
	if call == nil || expr.Callee() == "function" {
		return names
	}
	for i, arg := range call.Args {
		if i > 0 || expr.Callee() != "<-" && expr.Callee() != "=" && expr.Callee() != "for" {
			names = assignedNames(arg, names)
		}
	}
	if callee := expr.Callee(); callee == "<-" || callee == "=" {
		if name := call.Args[0].Symbol(); name != "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

func transform(c *rt.Call) value.Value {
	data := c.Arg("_data")
	if !frame.Is(data) {
		data = builder{checkNames: true, label: func(int) string { return "X_data" }}.build(c, value.Of(data), false, value.Null)
	}
	exprs, out := c.DotExprs(), data.Share()
	var added value.Items
	for i, expr := range exprs.Values {
		column := c.Eval(expr, DataEnv(data, c.DotEnv(i)))
		if name := exprs.Name(i); slices.Contains(data.Names(), name) {
			out = vec.ReplaceField(c, vec.Target{Value: out}, name, FitColumn(c, column, frame.Rows(data)))
		} else if name != "" && !column.IsNull() {
			added.Add(name, column)
		}
	}
	if added.Len() == 0 {
		return out
	}
	return Combine(c, value.Of(out).Join(added), true)
}
