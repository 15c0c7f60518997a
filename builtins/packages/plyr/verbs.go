package plyr

import (
	"slices"
	"strconv"
	"strings"

	"mlr/builtins/base/frames"
	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/group"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var verbs = []rt.Builtin{
	{
		Name: "summarise", Aliases: "summarize", Formals: ".data, ...", Flags: rt.Lazy,
		Help: "Makes a data frame of summaries, each of which can use those before it.", Example: "summarise(cars, n = length(dist), mean = mean(dist))",
		Fn: func(c *rt.Call) value.Value {
			columns, n := inSequence(c), 0
			for _, column := range columns.Values {
				n = max(n, frame.Height(column))
			}
			for j, column := range columns.Values {
				if height := frame.Height(column); height != n && (height == 0 || n%height != 0) {
					panic(value.Errorf("'%s' has %d values, where another summary has %d", columns.Name(j), column.Len(), n))
				}
				columns.Values[j] = frame.Repeat(c, column, n)
			}
			return frame.New(columns)
		},
	},
	{
		Name: "mutate", Formals: ".data, ...", Flags: rt.Lazy,
		Help: "Adds columns, each of which can use those before it.", Example: "mutate(head(cars), kmh = speed * 1.609, per = dist / kmh)",
		Fn: func(c *rt.Call) value.Value {
			data, columns := c.Arg(".data"), inSequence(c)
			for j, column := range columns.Values {
				if c.DotExprs().Name(j) != "" {
					data = c.Do("$<-", data, value.Str(columns.Name(j)), column)
				}
			}
			return data
		},
	},
	{
		Name: "arrange", Formals: "df, ...", Flags: rt.Lazy,
		Help: "Sorts the rows of a data frame.", Example: "head(arrange(cars, desc(dist)))",
		Fn: func(c *rt.Call) value.Value {
			data, keys := c.Arg("df"), value.Items{}
			for i, expr := range c.DotExprs().Values {
				keys.Add(c.DotExprs().Name(i), c.Eval(expr, frames.DataEnv(data, c.DotEnv(i))))
			}
			rows := vec.Resolve(c.DoWith("order", keys), 0, nil)
			if len(rows) != frame.Rows(data) {
				panic(value.Errorf("Length of ordering vectors don't match data frame size"))
			}
			return frame.Renumber(frames.KeepRows(c, data, rows))
		},
	},
	{
		Name: "count", Formals: "df, vars = NULL, wt_var = NULL",
		Help: "Counts the rows with each combination of some variables.", Example: `count(mtcars, c("cyl", "am"))`,
		Fn: count,
	},
	{
		Name: "join", Formals: `x, y, by = NULL, type = "left", match = "all"`,
		Help: "Joins two data frames and keeps the order of the rows.", Example: `join(data.frame(k = 2:1), data.frame(k = 1:2, v = 3:4), by = "k")`,
		Fn: join,
	},
	{
		Name: "join_all", Formals: `dfs, by = NULL, type = "left", match = "all"`,
		Help: "Joins a list of data frames in turn.", Example: `join_all(list(data.frame(k = 1), data.frame(k = 1, v = 2)), by = "k")`,
		Fn: func(c *rt.Call) value.Value {
			var out value.Value
			for i, next := range c.Arg("dfs").Elems() {
				if i > 0 {
					next = c.Do("plyr::join", out, next, c.Arg("by"), c.Arg("type"), c.Arg("match"))
				}
				out = next
			}
			return out
		},
	},
	{
		Name: "rbind.fill", Formals: "...",
		Help: "Stacks data frames, with NA where one lacks a column.", Example: "rbind.fill(data.frame(a = 1), data.frame(b = 2))",
		Fn: func(c *rt.Call) value.Value {
			parts := c.Dots().Values
			if len(parts) > 0 && parts[0].IsList() && !frame.Is(parts[0]) {
				parts = slices.Clone(parts[0].Elems())
			}
			if parts = slices.DeleteFunc(parts, value.Value.IsNull); len(parts) == 0 {
				return value.Null
			} else if slices.ContainsFunc(parts, func(part value.Value) bool { return !frame.Is(part) }) {
				panic(value.Errorf("All inputs to rbind.fill must be data.frames"))
			}
			return frame.New(fill(c, parts))
		},
	},
	{
		Name: "colwise", Formals: ".fun, .cols = true, ...",
		Help: "Turns a function of a vector into one of each column of a data frame.", Example: "colwise(mean)(cars)",
		Fn: func(c *rt.Call) value.Value { return columnwise(c, c.Opt(".cols")) },
	},
	{
		Name: "numcolwise", Formals: ".fun, ...",
		Help: "Turns a function of a vector into one of each numeric column.", Example: "numcolwise(mean)(iris)",
		Fn: func(c *rt.Call) value.Value { return columnwise(c, c.Provided("is.numeric")) },
	},
	{
		Name: "catcolwise", Formals: ".fun, ...",
		Help: "Turns a function of a vector into one of each categorical column.", Example: "catcolwise(nlevels)(iris)",
		Fn: func(c *rt.Call) value.Value { return columnwise(c, c.Provided("plyr::is.discrete")) },
	},
}

// inSequence evaluates the arguments in ... among the columns of .data and those before them.
func inSequence(c *rt.Call) value.Items {
	exprs := c.DotExprs()
	if exprs.Len() == 0 {
		return exprs
	}
	var columns value.Items
	env := frames.DataEnv(c.Arg(".data"), c.DotEnv(0))
	for i, expr := range exprs.Values {
		name, column := exprs.Name(i), c.Eval(expr, env)
		if name == "" && rt.State[splitting](c.Interp).keys != nil {
			name = ".." + strconv.Itoa(i+1) // as plyr names it under ddply
		} else if name == "" {
			name = rt.Label(expr)
		}
		env.Set(name, column)
		columns.Add(name, column)
	}
	return columns
}

func count(c *rt.Call) value.Value {
	data := frames.AsFrame(c, c.Arg("df"))
	keys := data.Items()
	if !c.Arg("vars").IsNull() {
		keys = evaluated(c, c.Arg("vars"), data)
		keys.Names = frames.SyntacticNames(c, keys.Names, true)
	}
	var weights value.Value
	if given := evaluated(c, c.Arg("wt_var"), data); given.Len() > 0 {
		weights = given.Values[0]
		keys = keys.Without(c.Strings("wt_var")...)
	} else if c.Arg("vars").IsNull() && slices.Contains(keys.Names, "freq") {
		weights, keys = data.Field("freq"), keys.Without("freq")
	}
	g := group.Sorted(keys.Values, frame.Rows(data))
	counts := value.Ints(g.Sizes())
	if !weights.IsNull() {
		counts = vec.Concat(c, value.Map(g.Split(c, weights), func(part value.Value) value.Value { return c.Do("sum", part) }))
	}
	return frame.New(frame.TakeColumns(c, keys, g.Firsts()).With("freq", counts))
}

func join(c *rt.Call) value.Value {
	x, y, by := c.Arg("x"), c.Arg("y"), c.Strings("by")
	kind := c.Choice("type", "left", "right", "inner", "full")
	if len(by) == 0 {
		by = frames.SharedNames(x, y)
		c.Message("Joining by: " + strings.Join(by, ", ") + "\n")
	}
	xKeys, yKeys := frames.ColumnsNamed(x, by), frames.ColumnsNamed(y, by)
	l, r := group.Common(c, xKeys, yKeys, frame.Rows(x), frame.Rows(y))
	unmatched := group.Where(r.Matched(l), false)
	if c.Choice("match", "all", "first") == "first" {
		r = r.OnlyFirsts()
	}
	xRows, yRows := group.Pairs(l, r, kind != "inner")
	keys := frame.TakeColumns(c, value.Items{Values: xKeys, Names: by}, xRows)
	if kind == "right" {
		yRows, xRows = group.Pairs(r, l, true)
		keys = frame.TakeColumns(c, value.Items{Values: yKeys, Names: by}, yRows)
	}
	own := keys.Join(frame.TakeColumns(c, x.Items().Without(by...), xRows))
	if kind == "inner" {
		own = frame.TakeColumns(c, x.Items(), xRows)
	}
	out := frame.New(own.Join(frame.TakeColumns(c, y.Items().Without(by...), yRows)))
	if kind == "full" {
		return frame.New(fill(c, []value.Value{out, frame.TakeRows(c, y, unmatched)}))
	}
	return out
}

func columnwise(c *rt.Call, which value.Value) value.Value {
	fn, fixed := c.Function(".fun").Share(), c.Dots().List().Share()
	which.Share()
	return c.NewFunction(rt.Builtin{Name: "colwise", Formals: "df, ...", Fn: func(c *rt.Call) value.Value {
		columns := c.Arg("df").Items()
		if !which.IsNull() && !which.IsFunction() {
			columns = evaluated(c, which, c.Arg("df"))
		}
		var results value.Items
		for j, column := range columns.Values {
			if slices.Contains(rt.State[splitting](c.Interp).keys, columns.Name(j)) || which.IsFunction() && !c.IsTrue(c.Invoke(which, column)) {
				continue
			}
			results.Add(columns.Name(j), c.InvokeWith(fn, value.Of(column).Join(c.Dots()).Join(fixed.Items())))
		}
		return frame.Renumber(frames.Combine(c, results, false))
	}})
}
