package frames

import (
	"slices"
	"strconv"
	"strings"

	"mlr/builtins/internal/frame"
	rt "mlr/runtime"
	"mlr/runtime/advice"
	"mlr/runtime/format"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var conversions = []rt.Builtin{
	{
		Name: "as.data.frame", Formals: "x, row.names = NULL, optional = FALSE, ...", Flags: rt.Generic,
		Help: "Turns a vector, matrix, list or table into a data frame.", Example: "as.data.frame(matrix(1:4, 2))",
		Fn: asDataFrame,
	},
	{
		Name: "as.data.frame.vector", Formals: "x, row.names = NULL, optional = FALSE, ...", Flags: rt.Method, Help: "Makes one column of a vector of any class.",
		Fn: func(c *rt.Call) value.Value {
			out := frame.New(value.Named(c.Label("x"), c.At(0)))
			if c.Bool("optional") {
				return out.WithNames(nil)
			}
			return out
		},
	},
	{
		Name: "as.data.frame.matrix", Formals: "x, row.names = NULL, optional = FALSE, make.names = TRUE, ..., stringsAsFactors = FALSE",
		Flags: rt.Method, Help: "Makes a column of each column of a matrix or two-way table.", Unsupported: "make.names",
		Fn: func(c *rt.Call) value.Value {
			if !c.Arg("x").IsMatrix() {
				panic(value.Errorf("'x' must have two dimensions"))
			}
			return converted(c, builder{factors: c.Bool("stringsAsFactors")}.matrixBlock(c, c.Arg("x")))
		},
	},
	{
		Name: "as.data.frame.list", Flags: rt.Method, Help: "Makes a column of each element of a list.",
		Formals: "x, row.names = NULL, optional = FALSE, ..., cut.names = FALSE, col.names = names(x), fix.empty.names = TRUE, " +
			"check.names = !optional, stringsAsFactors = FALSE",
		Fn: func(c *rt.Call) value.Value {
			args := vec.As(c, c.Arg("x"), value.List).Items()
			if c.Has("col.names") {
				args.Names = c.Arg("col.names").Take(vec.Positions(args.Len())).Strings()
			}
			b := builder{checkNames: !c.Bool("optional"), factors: c.Bool("stringsAsFactors")}
			if c.Has("check.names") {
				b.checkNames = c.Bool("check.names")
			}
			if c.Bool("fix.empty.names") {
				b.label = valueLabels(args)
			}
			return b.build(c, args, c.Has("row.names"), c.Opt("row.names"))
		},
	},
	{
		Name: "as.data.frame.data.frame", Formals: "x, row.names = NULL, ...", Flags: rt.Method, Help: "Makes a data frame a plain one.",
		Fn: func(c *rt.Call) value.Value {
			x := c.Arg("x")
			if classes := x.Class(); classes[0] != frame.Class {
				x = x.WithClass(classes[max(0, slices.Index(classes, frame.Class)):]...)
			}
			if names := c.Opt("row.names"); !names.IsNull() {
				return SetRowNames(c, x, names)
			}
			return x
		},
	},
	{
		Name: "as.list.data.frame", Formals: "x, ...", Flags: rt.Method, Help: "Gives the columns as a list.",
		Fn: func(c *rt.Call) value.Value { return c.Arg("x").WithoutAttrs("class", "row.names") },
	},
	{
		Name: "as.vector.data.frame", Formals: `x, mode = "any"`, Flags: rt.Method, Help: "Gives the columns as a list.",
		Fn: func(c *rt.Call) value.Value { return c.Do("as.vector", c.Arg("x").Items().List(), c.Arg("mode")) },
	},
	{
		Name: "as.matrix.data.frame", Formals: "x, rownames.force = NA, ...", Flags: rt.Method,
		Help: "Makes a matrix of a data frame, as text if any column is not numeric.",
		Fn:   func(c *rt.Call) value.Value { return forceRowNames(c, c.Arg("x"), AsMatrix(c, c.Arg("x"))) },
	},
	{
		Name: "data.matrix", Formals: "frame, rownames.force = NA",
		Help: "Makes a numeric matrix of a data frame, with codes for factors and text.", Example: "data.matrix(head(iris))",
		Fn: dataMatrix,
	},
}

// block is some columns on their way into a data frame.
type block struct {
	columns  value.Items
	rows     int
	rowNames value.Value // NULL if automatic
}

func (b block) frame() value.Value {
	if b.rowNames.IsNull() {
		return frame.NewWith(b.columns, vec.CompactRowNames(b.rows))
	}
	return frame.NewWith(b.columns, b.rowNames)
}

func frameBlock(x value.Value) block {
	if frame.HasAutomaticRowNames(x) {
		return block{columns: x.Items(), rows: frame.Rows(x)}
	}
	return block{x.Items(), frame.Rows(x), vec.GetAttr(x, "row.names")}
}

// blockOf converts one argument of data.frame, by its own method if it has one.
func (b builder) blockOf(c *rt.Call, x value.Value) block {
	if x.IsObject() && !frame.Is(x) && !frame.IsPlain(x) {
		if method := c.FindMethod("as.data.frame", x.Class()); !method.IsNull() {
			args := value.Of(x).With("optional", value.True)
			if b.factors {
				args.Add("stringsAsFactors", value.True)
			}
			return frameBlock(c.InvokeWith(method, args))
		}
	}
	return b.defaultBlock(c, x)
}

func (b builder) defaultBlock(c *rt.Call, x value.Value) block {
	switch rank := x.Attr("dim").Len(); {
	case x.IsNull():
		return block{}
	case frame.Is(x):
		return frameBlock(x)
	case x.Inherits("AsIs") || x.Inherits("model.matrix") || x.Inherits("Surv"):
		return block{columns: value.Of(x), rows: frame.Height(x), rowNames: usableNames(x.Names())}
	case x.Inherits("POSIXlt"):
		return b.vectorBlock(c, c.Do("as.POSIXct", x))
	case rank == 2:
		return b.matrixBlock(c, x)
	case rank > 2:
		return b.matrixBlock(c, flattenArray(x))
	case x.IsAtomic():
		return b.vectorBlock(c, x)
	case x.IsList() && (!x.IsObject() || x.Inherits("list")):
		b.label = valueLabels(x.Items())
		return b.join(c, x.Items())
	}
	fault := value.Errorf("cannot coerce class ‘%s’ to a data.frame", format.Code(value.Strs(x.Class()...)))
	if x.Inherits("formula") {
		fault.Hint = advice.FormulaFirst
	}
	panic(fault)
}

func usableNames(names []string) value.Value {
	if v := value.Strs(names...); len(names) > 0 && len(repeated(v)) == 0 && !hasMissing(v) {
		return v
	}
	return value.Null
}

func (b builder) vectorBlock(c *rt.Call, x value.Value) block {
	rowNames := usableNames(x.Names())
	return block{value.Of(b.column(c, x.WithoutAttrs("names", "dim", "dimnames"))), x.Len(), rowNames}
}

func (b builder) column(c *rt.Call, x value.Value) value.Value {
	if b.factors && x.Kind() == value.Character {
		return frame.AsFactor(c, x)
	}
	return x
}

func (b builder) matrixBlock(c *rt.Call, x value.Value) block {
	dim := x.Dim()
	out := block{rows: dim[0], rowNames: usableNames(x.DimNames(0))}
	if names := x.DimNames(0); out.rowNames.IsNull() && len(names) > 0 {
		out.rowNames = value.Strings(SyntacticNames(c, names, true))
	}
	for j := range dim[1] {
		column := x.Slice(j*dim[0], (j+1)*dim[0])
		if x.IsFactor() {
			column = frame.LikeColumn(column, x)
		}
		out.columns.Values = append(out.columns.Values, b.column(c, column))
	}
	if names := x.DimNames(1); names != nil {
		out.columns.Names = filledNames(names, dim[1])
	}
	return out
}

// filledNames returns n names, with V and the position for each that is lacking.
func filledNames(names []string, n int) []string {
	filled := make([]string, n)
	copy(filled, names)
	for j, name := range filled {
		if name == "" {
			filled[j] = "V" + strconv.Itoa(j+1)
		}
	}
	return filled
}

// flattenArray makes all axes of an array but the first into columns.
func flattenArray(x value.Value) value.Value {
	dim, names := x.Dim(), []string{""}
	for axis := 1; axis < len(dim); axis++ {
		labels := x.DimNames(axis)
		if labels == nil {
			labels = vec.Strings(vec.Quiet{}, vec.Sequence(dim[axis]))
		}
		var longer []string
		for _, label := range labels {
			for _, name := range names {
				longer = append(longer, strings.TrimPrefix(name+"."+label, "."))
			}
		}
		names = longer
	}
	flat := x.Bare().WithDim(dim[0], len(names))
	if x.Attr("dimnames").IsNull() {
		return flat
	}
	return flat.WithDimNames(x.DimNames(0), names)
}

func asDataFrame(c *rt.Call) value.Value {
	x, b := c.Arg("x"), builder{}
	if asFactors, given := c.Dots().Get("stringsAsFactors"); given {
		b.factors = c.IsTrue(asFactors)
	}
	part := b.defaultBlock(c, x)
	if name, given := c.Dots().Get("nm"); given {
		part.columns.Names = c.AsStrings(name)
	} else if part.columns.Len() == 1 && part.columns.Names == nil && !x.IsMatrix() && !c.Bool("optional") {
		part.columns.Names = []string{c.Label("x")}
	}
	return converted(c, part)
}

// converted finishes a method of as.data.frame.
func converted(c *rt.Call, part block) value.Value {
	if !c.Bool("optional") {
		part.columns.Names = filledNames(part.columns.Names, part.columns.Len())
	}
	if names := c.Opt("row.names"); !names.IsNull() && names.Len() == part.rows {
		return SetRowNames(c, part.frame(), names)
	}
	return part.frame()
}

// AsFrame is as.data.frame, for a value that is likely to be one already.
func AsFrame(c *rt.Call, x value.Value) value.Value { return asFrameNamed(c, x, "x") }

// asFrameNamed is AsFrame with the name of the column that a vector becomes.
func asFrameNamed(c *rt.Call, x value.Value, name string) value.Value {
	if frame.Is(x) {
		return x
	}
	return c.Apply(c.Provided("as.data.frame"), value.CallOf("as.data.frame", value.Sym(name)), value.Of(x), c.Peek())
}

// Flatten returns the columns of a data frame with matrices and inner data frames taken apart.
func Flatten(c *rt.Call, columns value.Items) value.Items {
	var flat value.Items
	for j, column := range columns.Values {
		var inner value.Items
		switch {
		case frame.Is(column):
			inner = Flatten(c, column.Items())
		case column.IsMatrix():
			inner = builder{}.matrixBlock(c, column).columns
		default:
			inner = value.Of(column)
		}
		for k, part := range inner.Values {
			if inner.Len() == 1 {
				flat.Add(columns.Name(j), part)
			} else {
				flat.Add(builder{}.columnName(columns.Name(j), inner, j, k), part)
			}
		}
	}
	return flat
}

// IsNumeric reports whether a column holds plain numbers or logicals.
func IsNumeric(column value.Value) bool {
	return (column.IsNumber() || column.Kind() == value.Complex) && (!column.IsObject() || !frame.IsPlain(column))
}

// AsMatrix is as.matrix of a data frame.
func AsMatrix(c *rt.Call, x value.Value) value.Value {
	columns := Flatten(c, x.Items())
	if frame.Rows(x) == 0 || columns.Len() == 0 {
		return matrixLike(x, value.NewNA(value.Logical, 0), columns)
	}
	parts := columns.Values
	if slices.ContainsFunc(parts, func(column value.Value) bool { return column.IsList() && !column.Inherits("POSIXlt") }) {
		parts = value.Map(parts, frame.Unfactor)
	} else if slices.ContainsFunc(parts, func(column value.Value) bool { return !IsNumeric(column) }) {
		parts = nil
		for _, column := range x.Elems() { // a matrix is formatted as a whole
			whole := []value.Value{column}
			if frame.Is(column) {
				whole = Flatten(c, column.Items()).Values
			}
			parts = append(parts, value.Map(whole, func(part value.Value) value.Value { return columnText(c, part) })...)
		}
	}
	return matrixLike(x, vec.Concat(c, parts), columns)
}

func columnText(c *rt.Call, column value.Value) value.Value {
	if column.Kind() == value.Character || column.Kind() == value.Logical || column.IsFactor() {
		return frame.Unfactor(column)
	}
	texts := slices.Clone(c.Do("format", column.Share()).Strings())
	for i, complete := range frame.Complete([]value.Value{column}, len(texts)) {
		if !complete {
			texts[i] = value.NAString
		}
	}
	return value.Strings(texts)
}

// matrixLike shapes cells as a matrix with the row names of a data frame and the names of columns.
func matrixLike(x, cells value.Value, columns value.Items) value.Value {
	var rowNames []string
	if !frame.HasAutomaticRowNames(x) {
		rowNames = frame.RowNames(x)
	}
	return cells.WithDim(frame.Rows(x), columns.Len()).WithDimNames(rowNames, columns.Names)
}

func forceRowNames(c *rt.Call, x, matrix value.Value) value.Value {
	switch force := c.Arg("rownames.force"); {
	case force.Len() == 1 && force.IsNAAt(0):
		return matrix
	case c.IsTrue(force):
		return matrix.WithDimNames(frame.RowNames(x), matrix.DimNames(1))
	}
	return matrix.WithDimNames(nil, matrix.DimNames(1))
}

func dataMatrix(c *rt.Call) value.Value {
	x := c.Arg("frame")
	if !frame.Is(x) {
		return c.Do("as.matrix", x)
	}
	columns := Flatten(c, x.Items())
	parts := value.Map(columns.Values, func(column value.Value) value.Value {
		if column.Kind() == value.Character {
			return frame.AsFactor(c, column)
		}
		return vec.As(c, column, min(max(column.Kind(), value.Integer), value.Double))
	})
	return forceRowNames(c, x, matrixLike(x, vec.Concat(c, append(parts, value.Ints(nil))), columns))
}
