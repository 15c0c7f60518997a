package tibble

import (
	"slices"

	"mlr/builtins/base/frames"
	"mlr/builtins/internal/frame"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var editing = []rt.Builtin{
	{
		Name: "is_tibble", Aliases: "is.tibble", Formals: "x",
		Help: "Tests for a tibble.", Example: "is_tibble(cars)",
		Fn: func(c *rt.Call) value.Value { return value.Bool(Is(c.Arg("x"))) },
	},
	{
		Name: "view", Formals: "x, title = NULL, ..., n = NULL", Flags: rt.Invisible,
		Help: "Is View, and returns its argument.", Example: "view(cars)",
		Fn: func(c *rt.Call) value.Value {
			if c.Interactive {
				c.Do("View", c.Arg("x"))
			}
			return c.Arg("x")
		},
	},
	{
		Name: "rownames_to_column", Formals: `.data, var = "rowname"`,
		Help: "Moves the row names into a first column.", Example: `head(rownames_to_column(mtcars, "car"))`,
		Fn: func(c *rt.Call) value.Value {
			return withFirstColumn(c, value.Strs(frame.RowNames(Data(c, ".data"))...))
		},
	},
	{
		Name: "rowid_to_column", Formals: `.data, var = "rowid"`,
		Help: "Adds a first column that numbers the rows.", Example: "head(rowid_to_column(cars))",
		Fn: func(c *rt.Call) value.Value { return withFirstColumn(c, vec.Sequence(frame.Rows(Data(c, ".data")))) },
	},
	{
		Name: "column_to_rownames", Formals: `.data, var = "rowname"`,
		Help: "Makes a column the row names of a plain data frame.", Example: `column_to_rownames(tibble(k = c("a", "b"), v = 1:2), "k")`,
		Fn: func(c *rt.Call) value.Value {
			data := Data(c, ".data")
			rest := frame.NewWith(data.Items().Without(c.Str("var")), data.Attr("row.names"))
			return frames.SetRowNames(c, rest, frames.ColumnsNamed(data, c.Strings("var"))[0])
		},
	},
	{
		Name: "remove_rownames", Formals: ".data",
		Help: "Drops the row names.", Example: "head(remove_rownames(mtcars))",
		Fn: func(c *rt.Call) value.Value { return frame.Renumber(Data(c, ".data")) },
	},
	{
		Name: "add_column", Formals: `.data, ..., .before = NULL, .after = NULL, .name_repair = "check_unique"`, Flags: rt.Lazy, Unsupported: ".name_repair",
		Help: "Adds columns at a given place.", Example: "add_column(head(cars), id = 1:6, .before = 1)",
		Fn: func(c *rt.Call) value.Value {
			data := Data(c, ".data")
			old, added := data.Items(), inSequence(c)
			at := insertionPoint(c, old.Len(), old.Names)
			columns := value.Items{Values: slices.Insert(slices.Clone(old.Values), at, added.Values...), Names: slices.Insert(slices.Clone(old.Names), at, added.Names...)}
			CheckNames(columns.Names)
			return WithColumns(data, Recycled(c, columns))
		},
	},
	{
		Name: "enframe", Formals: `x, name = "name", value = "value"`,
		Help: "Turns a named vector into a tibble of names and values.", Example: "enframe(c(a = 1, b = 2))",
		Fn: func(c *rt.Call) value.Value {
			x, columns := c.Arg("x"), value.Items{}
			if frame.Is(x) {
				x = x.Items().List()
			} else if len(x.Dim()) > 1 {
				panic(c.Unsupported("a matrix as the argument"))
			}
			if names := x.NamesValue(); !c.Arg("name").IsNull() && names.IsNull() {
				columns.Add(c.Str("name"), vec.Sequence(x.Len()))
			} else if !c.Arg("name").IsNull() {
				columns.Add(c.Str("name"), names)
			}
			return New(columns.With(c.Str("value"), x.WithoutAttrs("names", "dimnames")))
		},
	},
	{
		Name: "deframe", Formals: "x",
		Help: "Turns a table of names and values into a named vector.", Example: `deframe(tibble(k = c("a", "b"), v = 1:2))`,
		Fn: func(c *rt.Call) value.Value {
			x := Data(c, "x")
			if x.Len() < 2 {
				return c.Do("[[", x, value.Int(1))
			}
			return x.At(1).WithNames(slices.Clone(c.AsStrings(x.At(0))))
		},
	},
	{
		Name: "has_name", Formals: "x, name", Help: "Tests for elements or columns by name.", Example: `has_name(cars, "dist")`,
		Fn: func(c *rt.Call) value.Value { return c.Do("%in%", c.Arg("name"), c.Do("names", c.At(0))) },
	},
	{
		Name: "as_tibble_col", Formals: `x, column_name = "value"`, Help: "Makes a tibble of one column.", Example: "as_tibble_col(1:2)",
		Fn: func(c *rt.Call) value.Value { return New(value.Named(c.Str("column_name"), c.At(0))) },
	},
	{
		Name: "has_rownames", Formals: ".data", Help: "Tests for a data frame with row names.", Example: "has_rownames(mtcars)",
		Fn: func(c *rt.Call) value.Value {
			return value.Bool(frame.Is(c.At(0)) && !frame.HasAutomaticRowNames(c.At(0)))
		},
	},
	{
		Name: "as_tibble_row", Formals: "x, " + repairFormal, Help: "Turns a named vector into a tibble of one row.", Example: "as_tibble_row(c(a = 1, b = 2))",
		Fn: func(c *rt.Call) value.Value {
			return c.DoWith("tibble::as_tibble", value.Of(c.Do("as.list", c.Arg("x"))).With(".name_repair", c.Arg(".name_repair")))
		},
	},
}

// AddRow is the record of add_row, which dplyr provides too.
var AddRow = []rt.Builtin{
	{
		Name: "add_row", Aliases: "add_case", Formals: ".data, ..., .before = NULL, .after = NULL", Flags: rt.Lazy,
		Help: "Adds rows at a given place.", Example: "add_row(head(cars), speed = 1, dist = 0, .before = 1)",
		Fn: func(c *rt.Call) value.Value {
			data, added := Data(c, ".data"), frame.New(inSequence(c))
			if added.Len() == 0 {
				added = frame.Blank(c, data, 1)
			}
			n, columns := frame.Rows(data), BindRows(c, []value.Value{data, added})
			if columns.Len() > data.Len() && data.Len() > 0 {
				panic(value.Errorf("New rows can't add columns.\n✖ Can't find column `%s` in `.data`.", columns.Name(data.Len())))
			}
			all := vec.Positions(n + frame.Rows(added))
			rows := slices.Insert(slices.Clone(all[:n]), insertionPoint(c, n, nil), all[n:]...)
			return Like(data, frame.TakeColumns(c, columns, rows), len(rows))
		},
	},
}

var methods = []rt.Builtin{
	{
		Name: "cbind.grouped_df", Formals: "...", Flags: rt.Method, Help: "Adds columns to a grouped tibble.",
		Fn: func(c *rt.Call) value.Value { return c.DoWith("dplyr::bind_cols", c.Dots()) },
	},
	{Name: "[.tbl_df", Formals: "x, ..., drop = FALSE", Flags: rt.Method, Help: "Picks rows and columns, always as a tibble.", Fn: subset},
	{
		Name: "$.tbl_df", Formals: "x, name", Flags: rt.Method | rt.Lazy, Help: "Picks a column by its whole name.",
		Fn: func(c *rt.Call) value.Value {
			name := c.Expr("name").Symbol()
			if name == "" {
				name = c.Str("name")
			}
			column := c.At(0).Field(name)
			if column.IsNull() {
				c.Warn("Unknown or uninitialised column: `%s`.", name)
			}
			return column
		},
	},
	{
		Name: "as.data.frame.tbl_df", Formals: "x, row.names = NULL, optional = FALSE, ...", Flags: rt.Method, Help: "Makes a tibble a plain data frame.",
		Fn: func(c *rt.Call) value.Value {
			columns := value.Items{}.Join(c.Arg("x").Items())
			for j, column := range columns.Values {
				if column.IsAtomic() {
					columns.Values[j] = column.WithoutAttrs("names")
				}
			}
			return c.Do("as.data.frame", frame.NewWith(columns, c.Arg("x").Attr("row.names")), c.Arg("row.names"))
		},
	},
	{
		Name: "names<-.grouped_df", Formals: "x, value", Flags: rt.Method, Help: "Renames columns, and the grouping with them.",
		Fn: func(c *rt.Call) value.Value {
			x := c.Arg("x")
			out := vec.SetAttr(c, x, "names", c.Arg("value"))
			return WithGroups(out, out.NamesValue().Take(vec.MatchNames(GroupNames(x), x.Names())).Strings(), KeepsEmptyGroups(x))
		},
	},
	{
		Name: "format.tbl_df", Formals: "x, ...", Flags: rt.Method, Help: "Gives the lines that print would show.",
		Fn: func(c *rt.Call) value.Value {
			return c.Eval(value.CallOf("capture.output", value.NewCall(value.Sym("print"), value.Of(c.At(0)).Join(c.Dots()))), c.Global)
		},
	},
	{
		Name: "print.tbl_df", Formals: "x, width = NULL, ..., n = NULL, max_extra_cols = NULL, max_footer_lines = NULL", Flags: rt.Method | rt.Invisible,
		Help: "Prints the first rows, and the columns that fit.", Fn: printTibble,
	},
}

// Data returns an argument that must be a data frame.
func Data(c *rt.Call, name string) value.Value {
	data := c.Arg(name)
	if !frame.Is(data) {
		panic(value.Errorf("no applicable method for '%s' applied to an object of class \"%s\"", c.Name(), data.Class()[0]).
			WithHint("%s() needs a data frame as its first argument", c.Name()))
	}
	return data
}

func withFirstColumn(c *rt.Call, column value.Value) value.Value {
	data := c.Arg(".data")
	columns := value.Named(c.Str("var"), column).Join(data.Items())
	CheckNames(columns.Names)
	return Like(data, columns, frame.Rows(data))
}

// insertionPoint returns how many of n things come before the place that .before or .after gives.
func insertionPoint(c *rt.Call, n int, names []string) int {
	for after, name := range []string{".before", ".after"} {
		switch place := c.Arg(name); {
		case place.Kind() == value.Character:
			return vec.ResolveAxis(value.Str(c.Str(name)), n, names)[0] + after
		case !place.IsNull():
			return min(max(c.Int(name)-1+after, 0), n)
		}
	}
	return n
}

func subset(c *rt.Call) value.Value {
	x, indices := c.At(0), c.Subscripts()
	drop := value.Null
	if len(indices) > 1 {
		drop = value.False
		if i, n := indices[0], frame.Rows(x); i.Kind() == value.Logical && i.Len() != 1 && i.Len() != n {
			panic(value.Errorf("Can't subset rows: a logical subscript must be size 1 or %d, not %d.", n, i.Len()))
		}
	}
	out := frames.Subset(c, x, indices, drop)
	switch {
	case !frame.Is(out):
		return out
	case out.Len() == 1 && c.Bool("drop"):
		return out.At(0)
	}
	return Like(x, out.Items(), frame.Rows(out))
}
