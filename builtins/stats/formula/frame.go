package formula

import (
	"slices"
	"strconv"
	"strings"

	"mlr/builtins/internal/fit"
	"mlr/builtins/internal/frame"
	rt "mlr/runtime"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// Spec says how to build a model frame.
type Spec struct {
	Formula    value.Value
	Data       value.Value // a data frame, list, environment or NULL
	Subset     value.Value // an expression, or NULL
	Extras     value.Items // expressions such as weights, each giving a column named "(weights)"
	NAAction   value.Value // a function or its name; NULL stands for the option
	DropLevels bool
	Levels     value.Value // a list of the levels that each named factor must have
}

// Frame is a model frame: the variables of a formula, on the rows that are used.
type Frame struct {
	Terms    *Terms
	Columns  value.Items // the variables in the order of Terms, then the extras
	Rows     int
	RowNames value.Value // as a data frame stores them
	Omitted  value.Value // the rows left out for missing values, or NULL
	Times    value.Value // the response's tsp, if it is a time series and the rows were never selected
}

// SpecOf reads a Lazy builtin's formula, which is its first argument, whichever of data, subset
// and na.action it has, and the named extras.
func SpecOf(c *rt.Call, extras ...string) Spec {
	spec := Spec{Formula: c.At(0)}
	if c.HasFormal("data") {
		spec.Data = c.Opt("data")
	}
	if c.HasFormal("subset") && c.Has("subset") {
		spec.Subset = c.Expr("subset")
	}
	if c.HasFormal("na.action") && c.Has("na.action") {
		if spec.NAAction = c.Arg("na.action"); spec.NAAction.IsNull() {
			spec.NAAction = value.Str("na.pass")
		}
	}
	for _, name := range extras {
		if c.Has(name) {
			spec.Extras.Add(name, c.Expr(name))
		}
	}
	return spec
}

// Build evaluates the variables of a formula and selects their rows.
func Build(c *rt.Call, spec Spec) *Frame {
	if spec.Formula.Inherits("data.frame") && spec.Data.IsNull() {
		spec.Data = spec.Formula
	}
	if stored := spec.Formula.Field("model"); frame.Is(stored) && spec.Data.IsNull() && spec.Subset.IsNull() && spec.Extras.Len() == 0 {
		return FrameOf(stored) // a fitted model stands for its formula and its data
	}
	data := AsData(c, spec.Data)
	f := &Frame{Terms: Expand(c, As(c, spec.Formula), Options{Data: data})}
	env := Scope(data, Env(c, f.Terms.Formula))
	f.evaluate(c, env)
	for i, expr := range spec.Extras.Values {
		if column := c.Eval(expr, env); !column.IsNull() {
			f.Columns.Add("("+spec.Extras.Name(i)+")", column.Share())
		}
	}
	f.measure(data)
	if !spec.Subset.IsNull() {
		if subset := c.Eval(spec.Subset, env); !subset.IsNull() {
			f.subset(c, subset)
			f.Times = value.Null
		}
	}
	f.HandleMissing(c, spec.NAAction)
	f.setLevels(c, spec)
	classes := value.Strings(value.Map(f.Columns.Values, DataClass)).WithNames(slices.Clone(f.Columns.Names))
	f.Terms.Value = f.Terms.Value.WithAttr("dataClasses", classes)
	return f
}

// AsData checks a data argument, and turns a table or other object into a data frame.
func AsData(c *rt.Call, data value.Value) value.Value {
	switch {
	case data.IsNull() || data.Inherits("data.frame") || data.Kind() == value.Environment:
		return data
	case data.IsObject():
		return c.Do("as.data.frame", data)
	case data.Dim() != nil:
		panic(value.Errorf("'data' must be a data.frame, not a matrix or an array").WithHint("convert it with as.data.frame()"))
	case !data.IsList():
		panic(value.Errorf("'data' must be a data.frame, environment, or list"))
	}
	return data
}

// Scope returns the environment in which the variables of data come before those of parent.
func Scope(data value.Value, parent *rt.Env) *rt.Env {
	if env := rt.AsEnv(data); env != nil {
		return env
	}
	if data.IsNull() {
		return parent
	}
	return rt.NewEnvOf(data.Items(), parent)
}

// evaluate computes the variables, and records how to compute them again for new data.
func (f *Frame) evaluate(c *rt.Call, env *rt.Env) {
	t := f.Terms
	recorded, exprs := t.Value.Attr("predvars").Call(), slices.Clone(t.Variables)
	if recorded != nil && len(recorded.Args) == len(exprs) {
		copy(exprs, recorded.Args)
	}
	for v, expr := range exprs {
		column := c.Eval(expr, env).Share()
		if recorded == nil && expr.Call() != nil && column.HasAttrs() && !column.IsFactor() {
			exprs[v] = c.Do("makepredictcall", column, expr)
		}
		if v == 0 && t.Response {
			f.Times = column.Attr("tsp")
		}
		f.Columns.Add(t.ColumnName(v), withoutTimes(column))
	}
	t.Value = t.Value.WithAttr("predvars", value.CallOf("list", exprs...))
}

func withoutTimes(column value.Value) value.Value {
	if column.Inherits("ts") {
		return column.WithoutAttrs("tsp", "class").Share()
	}
	return column
}

// measure checks that the columns make a data frame, and finds its row names.
func (f *Frame) measure(data value.Value) {
	for i, column := range f.Columns.Values {
		if !column.IsAtomic() {
			fault := value.Errorf("invalid type (%s) for variable '%s'",
				strings.Replace(column.Kind().String(), "builtin", "closure", 1), f.Columns.Name(i))
			if column.IsFunction() {
				fault = fault.WithHint("no variable has this name, so the function was found; check the spelling and the data argument")
			}
			panic(fault)
		}
		if i == 0 {
			f.Rows = frame.Height(column)
		} else if frame.Height(column) != f.Rows {
			panic(value.Errorf("variable lengths differ (found for '%s')", f.Columns.Name(i)).
				WithHint("'%s' has %d values and '%s' has %d", f.Columns.Name(0), f.Rows, f.Columns.Name(i), frame.Height(column)))
		}
	}
	if f.RowNames = data.Attr("row.names"); f.Columns.Len() == 0 {
		f.Rows = rowCount(f.RowNames)
	} else if f.RowNames.IsNull() && f.Terms.Response {
		if response := f.Columns.Values[0]; response.IsMatrix() {
			f.RowNames = value.StringsOrNull(response.DimNames(0))
		} else {
			f.RowNames = response.NamesValue()
		}
	}
	if f.RowNames.IsNull() || rowCount(f.RowNames) != f.Rows {
		f.RowNames = vec.CompactRowNames(f.Rows)
	}
}

func rowCount(rowNames value.Value) int {
	if vec.IsCompactRowNames(rowNames) && rowNames.Len() == 2 {
		n := int(rowNames.IntAt(1))
		return max(n, -n)
	}
	return rowNames.Len()
}

func (f *Frame) subset(c *rt.Call, index value.Value) {
	var names []string
	if index.Kind() == value.Character {
		names = f.Names(c)
	}
	rows := vec.Resolve(index, f.Rows, names)
	f.Take(rows)
	if index.Kind() != value.Logical || slices.Contains(rows, vec.NAPosition) {
		labels := value.Map(f.Names(c), func(s string) string { return strings.Replace(s, value.NAString, "NA", 1) })
		if unique := frame.MakeUnique(labels, "."); !slices.Equal(unique, f.Names(c)) {
			f.RowNames = value.Strings(unique)
		}
	}
}

// Take keeps only some rows.
func (f *Frame) Take(rows []int) {
	f.Columns.Values = value.Map(f.Columns.Values, func(column value.Value) value.Value { return TakeRows(column, rows).Share() })
	if vec.IsCompactRowNames(f.RowNames) {
		f.RowNames = vec.Sequence(f.Rows)
	}
	f.RowNames, f.Rows = f.RowNames.Take(rows), len(rows)
}

// TakeRows returns some rows of a vector or matrix with its attributes. A position outside gives NA.
func TakeRows(column value.Value, rows []int) value.Value {
	var taken value.Value
	if column.IsMatrix() {
		n := frame.Height(column)
		inside := value.Map(rows, func(i int) int {
			if i >= n {
				return vec.NAPosition
			}
			return i
		})
		taken = vec.SubsetArray(column, [][]int{inside, vec.Positions(column.Dim()[1])})
	} else {
		taken = vec.Select(column, rows)
	}
	for _, attr := range column.Attrs() {
		if attr.Name != "names" && attr.Name != "dim" && attr.Name != "dimnames" {
			taken = taken.WithAttr(attr.Name, attr.Value)
		}
	}
	return taken
}

// numbering holds "1", "2" and so on, the row names of most fits, so that they are built once.
type numbering struct{ labels []string }

// Numbers returns the labels "1" to n, which must not be changed.
func Numbers(c *rt.Call, n int) []string {
	known := rt.State[numbering](c.Interp)
	if have := len(known.labels); have < n {
		var text strings.Builder
		var digits [20]byte
		text.Grow((n - have) * len(strconv.Itoa(n)))
		known.labels = slices.Grow(known.labels, n-have)
		for i := have + 1; i <= n; i++ {
			start := text.Len()
			text.Write(strconv.AppendInt(digits[:0], int64(i), 10))
			known.labels = append(known.labels, text.String()[start:])
		}
	}
	return known.labels[:n:n]
}

// Names returns the row names as text.
func (f *Frame) Names(c *rt.Call) []string {
	if f.Rows == 0 {
		return nil
	}
	if vec.IsCompactRowNames(f.RowNames) {
		return Numbers(c, f.Rows)
	}
	if f.RowNames.Kind() == value.Integer && slices.Min(f.RowNames.Ints()) > 0 {
		if last := int(slices.Max(f.RowNames.Ints())); last <= 4*f.Rows {
			labels := Numbers(c, last)
			return value.Map(f.RowNames.Ints(), func(row int32) string { return labels[row-1] })
		}
	}
	return vec.Strings(c, f.RowNames.Share())
}

// Value returns the frame as R's model.frame does.
func (f *Frame) Value() value.Value {
	return f.Columns.List().WithAttr("terms", f.Terms.Value).WithAttr("row.names", f.RowNames).
		WithClass("data.frame").WithAttr("na.action", f.Omitted)
}

// FrameOf reads R's model frame.
func FrameOf(v value.Value) *Frame {
	rowNames := v.Attr("row.names")
	return &Frame{TermsOf(v.Attr("terms")), v.Items(), rowCount(rowNames), rowNames, v.Attr("na.action"), value.Null}
}

// For returns the frame arranged for other terms, whose variables it must hold.
func (f *Frame) For(t *Terms) *Frame {
	out := &Frame{Terms: t, Rows: f.Rows, RowNames: f.RowNames, Omitted: f.Omitted}
	for _, i := range vec.MatchNames(fit.Fill(len(t.Variables), t.ColumnName), f.Columns.Names) {
		if i < 0 {
			panic(value.Errorf("model frame and formula mismatch in model.matrix()"))
		}
		out.Columns.Add(f.Columns.Names[i], f.Columns.Values[i])
	}
	for i := len(f.Terms.Variables); i < f.Columns.Len(); i++ {
		out.Columns.Add(f.Columns.Names[i], f.Columns.Values[i])
	}
	return out
}

// Response returns the response, or NULL.
func (f *Frame) Response() value.Value {
	if !f.Terms.Response || f.Columns.Len() == 0 {
		return value.Null
	}
	return f.Columns.Values[0]
}

// Extra returns the column that an extra argument gave, or NULL.
func (f *Frame) Extra(name string) value.Value {
	column, _ := f.Columns.Get("(" + name + ")")
	return column
}

// Weights returns the weights, which must not be changed, or nil.
func (f *Frame) Weights() []float64 {
	w := f.Extra("weights")
	if w.IsNull() {
		return nil
	}
	if !w.IsNumber() || w.IsFactor() || w.Len() != f.Rows {
		panic(value.Errorf("'weights' must be a numeric vector"))
	}
	return w.Floats()
}

// Offset returns the sum of the offsets, or nil.
func (f *Frame) Offset() []float64 {
	var total []float64
	for _, part := range append(fit.Take(f.Columns.Values, f.Terms.Offsets), f.Extra("offset")) {
		if part.IsNull() {
			continue
		}
		if !part.IsNumber() || part.IsFactor() || part.Len() != f.Rows {
			panic(value.Errorf("'offset' must be numeric"))
		}
		if total == nil {
			total = make([]float64, f.Rows)
		}
		rmath.Axpy(1, part.Floats(), total)
	}
	return total
}
