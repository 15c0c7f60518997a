package plyr

import (
	"slices"
	"strconv"

	"mlr/builtins/base/apply"
	"mlr/builtins/base/frames"
	"mlr/builtins/internal/frame"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var quoting = []rt.Builtin{
	{
		Name: ".", Formals: "..., .env = parent.frame()", Flags: rt.Lazy,
		Help: "Quotes the variables to split by.", Example: "ddply(warpbreaks, .(wool, tension), nrow)",
		Fn: func(c *rt.Call) value.Value {
			return c.DotExprs().List().WithAttr("env", c.Arg(".env")).WithClass("quoted")
		},
	},
	{
		Name: "as.quoted", Formals: "x, env = parent.frame()",
		Help: "Turns names or a formula into quoted variables.", Example: `ddply(warpbreaks, as.quoted("wool"), nrow)`,
		Fn: func(c *rt.Call) value.Value {
			return quoted(c, c.Arg("x"), nil).List().WithAttr("env", c.Arg("env")).WithClass("quoted")
		},
	},
}

// quoted returns the expressions that variables stand for: quoted ones, a formula, names or positions.
func quoted(c *rt.Call, variables value.Value, columns []string) value.Items {
	switch {
	case variables.IsList() || variables.IsNull():
		return variables.Items()
	case variables.IsNumber():
		return value.Of(value.Map(vec.Subset(value.Strs(columns...), []value.Value{variables}, true).Strings(), value.Sym)...)
	case variables.Kind() == value.Character:
		return value.Of(value.Map(variables.Strings(), func(text string) value.Value {
			if slices.Contains(columns, text) {
				return value.Sym(text)
			}
			return c.Do("str2lang", value.Str(text))
		})...)
	}
	return value.Of(frames.Summands(variables)...)
}

// evaluated returns the values of some variables in a data frame, each with a name.
func evaluated(c *rt.Call, variables, data value.Value) value.Items {
	parent := rt.AsEnv(variables.Attr("env"))
	if parent == nil {
		parent = c.Env()
	}
	var keys value.Items
	exprs, env := quoted(c, variables, data.Names()), frames.DataEnv(data, parent)
	for k, expr := range exprs.Values {
		name, key := exprs.Name(k), c.Eval(expr, env)
		if name == "" {
			name = rt.Label(expr)
		}
		if key.Len() != frame.Rows(data) {
			panic(value.Errorf("'%s' has %d values, but the data have %d rows", name, key.Len(), frame.Rows(data)))
		}
		keys.Add(name, key.WithoutAttrs("names"))
	}
	return keys
}

func splitList(c *rt.Call) pieces {
	data := c.Arg(".data")
	list := apply.Parts(c, data)
	p := pieces{parts: vec.Elements(list), names: list.Names()}
	if labels := data.Attr("split_labels"); !labels.IsNull() {
		p.labels, p.origin = labels.Items(), "data.frame"
	}
	return p
}

func splitFrame(c *rt.Call) pieces {
	data := c.Arg(".data")
	if !frame.Is(data) {
		panic(value.Errorf("'.data' must be a data frame"))
	}
	keys := evaluated(c, c.Arg(".variables"), data)
	drop := ".drop"
	if c.Name() == "daply" {
		drop = ".drop_i"
	}
	g, labels := frames.SortedGroups(c, keys, frame.Rows(data), c.Bool(drop))
	p := pieces{labels: labels, origin: "data.frame"}
	if keys.Len() == 0 {
		p.labels = value.Named(".id", value.NewNA(value.Character, g.Count))
	} else {
		p.names = c.DoWith("paste", value.Of(p.labels.Values...).With("sep", value.Str("."))).Strings()
	}
	p.parts = value.Map(g.Rows(), func(rows []int) value.Value { return frame.Renumber(frame.TakeRows(c, data, rows)) })
	return p
}

// splitArguments returns the arguments of each call: a row of a table, or an element of a vector or list.
func splitArguments(c *rt.Call, table value.Value) pieces {
	if !frame.Is(table) && !table.IsMatrix() {
		p := splitArray(c, table, value.Int(1))
		if table.IsList() {
			p.parts = slices.Clone(table.Elems())
		}
		return p
	}
	data, names := frames.AsFrame(c, table).Share(), table.Names()
	if table.IsMatrix() {
		names = table.DimNames(1)
	}
	p := splitArray(c, data.WithNames(names), value.Int(1))
	if names == nil && c.Name() == "mdply" && c.Bool(".expand") {
		p.labels.Names = value.Map(vec.Positions(data.Len()), func(j int) string { return "X" + strconv.Itoa(j+1) })
	}
	for i, row := range p.parts {
		p.parts[i] = value.Items{Values: row.Elems(), Names: names}.List()
	}
	return p
}

func splitArray(c *rt.Call, data, margins value.Value) pieces {
	dim, names := data.Dim(), data.Attr("dimnames")
	if frame.Is(data) {
		dim, names = []int{frame.Rows(data), data.Len()}, c.Do("dimnames", data)
	} else if dim == nil {
		dim, names = []int{data.Len()}, value.ListOf(data.NamesValue())
	}
	axes := vec.ResolveAxis(margins, len(dim), names.Names())
	if len(axes) == 0 || slices.Contains(axes, vec.NAPosition) {
		panic(value.Errorf("Invalid margin"))
	}
	places := frames.Grid(c, value.Map(axes, func(axis int) value.Value { return vec.Sequence(dim[axis]) }))

	p := pieces{origin: "array"}
	for k, axis := range axes {
		name, levels := names.Items().Name(axis), vec.Strings(c, vec.Sequence(dim[axis]))
		if name == "" {
			name = "X" + strconv.Itoa(k+1)
		}
		if !names.IsNull() && !names.At(axis).IsNull() {
			levels = names.At(axis).Strings()
		}
		p.labels.Add(name, frame.NewFactor(slices.Clone(places[k].Ints()), levels))
	}
	if frame.Is(data) && slices.Equal(axes, []int{0}) && c.Bool(".expand") {
		p.labels = data.Items()
	}
	for i := range places[0].Len() {
		indices := slices.Repeat([]value.Value{value.Missing}, len(dim))
		for k, axis := range axes {
			indices[axis] = places[k].At(i)
		}
		p.parts = append(p.parts, c.DoWith("[", value.Of(data).Join(value.Of(indices...)).With("drop", value.Bool(!frame.Is(data)))))
	}
	p.names = vec.Strings(c, vec.Sequence(len(p.parts)))
	return p
}

func runs(c *rt.Call) pieces {
	once := c.Compile(c.Expr(".expr"), rt.NewEnv(c.ArgEnv(".expr")))
	p := pieces{parts: value.Alloc[value.Value](c.Count(".n"))}
	for i := range p.parts {
		if p.parts[i] = once().Share(); p.parts[i].IsFunction() {
			p.parts[i] = c.Invoke(p.parts[i]).Share()
		}
	}
	if c.Name() == "rdply" {
		p.labels = value.Named(".n", vec.Sequence(len(p.parts)))
	}
	return p
}
