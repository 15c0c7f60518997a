package formula

import (
	"slices"

	"mlr/builtins/internal/fit"
	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/linalg"
	rt "mlr/runtime"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
)

// Intercept is the name of the column of ones.
const Intercept = "(Intercept)"

// Design is a model matrix.
type Design struct {
	linalg.Matrix
	Names     []string
	Assign    []int       // each column's term, counted from 1; 0 is the intercept
	Contrasts value.Value // how each factor was coded, or NULL
}

var designFunctions = []rt.Builtin{{
	Name: "model.matrix", Formals: "object, data, contrasts.arg = NULL, xlev = NULL, ...", Flags: rt.Generic,
	Help:    "Builds the matrix of predictors for a formula or a fitted model.",
	Example: "head(model.matrix(~ wt + factor(cyl), mtcars))",
	Fn: func(c *rt.Call) value.Value {
		object, data := c.Arg("object"), c.Opt("data")
		if terms := object.Field("terms"); !terms.IsNull() {
			if !c.Has("data") && !object.Field("call").IsNull() {
				data = c.Do("model.frame", object)
			}
			object = terms
		}
		var f *Frame
		if data.Attr("terms").IsNull() {
			f = Build(c, Spec{Formula: object, Data: data, Levels: c.Arg("xlev")})
		} else {
			f = FrameOf(data).For(Expand(c, As(c, object), Options{Data: data}))
		}
		return f.Design(c, c.Arg("contrasts.arg")).Value(f.Names(c))
	},
}}

// Value returns R's model matrix, which takes over d's storage.
func (d *Design) Value(rowNames []string) value.Value {
	return d.Matrix.Value(rowNames, d.Names).WithAttr("assign", value.FromInts(d.Assign, 0)).WithAttr("contrasts", d.Contrasts)
}

// ColumnsWhere returns the positions of the columns whose term, counted from 1, passes a test.
func (d *Design) ColumnsWhere(test func(term int) bool) []int {
	return fit.Where(d.Cols, func(j int) bool { return test(d.Assign[j]) })
}

// coding is the columns that one variable brings to a term.
type coding struct {
	names  []string
	values linalg.Matrix // a row for each observation, or for each level of a factor
	codes  []int32       // of a factor
}

// scale multiplies dst by column j, or stores that column if dst is fresh.
func (k coding) scale(dst []float64, j int, fresh bool) {
	col := k.values.Col(j)
	switch {
	case k.codes == nil && fresh:
		copy(dst, col)
	case k.codes == nil:
		for i, x := range col {
			dst[i] *= x
		}
	default:
		for i, code := range k.codes {
			x := value.NAFloat
			if uint32(code-1) < uint32(len(col)) {
				x = col[code-1]
			}
			if !fresh {
				x *= dst[i]
			}
			dst[i] = x
		}
	}
}

// Design builds the model matrix. contrasts is NULL, or a list of schemes named by factor.
func (f *Frame) Design(c *rt.Call, contrasts value.Value) *Design {
	d := &Design{}
	variables := f.predictors(c, contrasts, d)
	codings := f.codings(c, variables)
	if f.Terms.Intercept {
		d.Names, d.Assign = []string{Intercept}, []int{0}
	}
	for j, parts := range codings {
		for _, name := range columnNames(parts) {
			d.Names, d.Assign = append(d.Names, name), append(d.Assign, j+1)
		}
	}
	d.Matrix = linalg.New(f.Rows, len(d.Names))
	rmath.Each(d.Cols, f.Rows, func(j int) {
		if d.Assign[j] == 0 {
			for i := range f.Rows {
				d.Data[i] = 1
			}
			return
		}
		within := j - slices.Index(d.Assign, d.Assign[j])
		for k, part := range codings[d.Assign[j]-1] {
			part.scale(d.Col(j), within%part.values.Cols, k == 0)
			within /= part.values.Cols
		}
	})
	return d
}

// predictors returns the variables with every categorical one as a factor that has its contrasts
// set, and records those in d.
func (f *Frame) predictors(c *rt.Call, contrasts value.Value, d *Design) []value.Value {
	for _, name := range contrasts.Names() {
		if !slices.Contains(f.Columns.Names, name) {
			c.Warn("variable '%s' is absent, its contrast will be ignored", name)
		}
	}
	if !contrasts.IsNull() && !contrasts.IsList() {
		c.Warn("non-list contrasts argument ignored")
	}
	variables := slices.Clone(f.Columns.Values[:len(f.Terms.Variables)])
	var used value.Items
	for v := int(value.BoolToInt(f.Terms.Response)); v < len(variables); v++ {
		x, name := AsFactor(c, variables[v]), f.Columns.Name(v)
		if !x.IsFactor() {
			continue
		}
		if fault := needTwoLevels(x); fault != nil {
			panic(fault.WithHint("'%s' has fewer than two values in the rows that are used", name))
		}
		if given := contrasts.Field(name); given.IsMatrix() {
			x = setContrasts(c, x, given, value.Int(given.Dim()[1]))
		} else if !given.IsNull() {
			x = setContrasts(c, x, given, value.Null)
		}
		variables[v] = x
		used.Add(name, schemeOf(c, x))
	}
	if used.Len() > 0 {
		d.Contrasts = used.List().Share()
	}
	return variables
}

func (f *Frame) codings(c *rt.Call, variables []value.Value) [][]coding {
	t := f.Terms
	factors, needsLevel := t.Value.Attr("factors").Ints(), !t.Intercept
	codings := make([][]coding, len(t.List))
	for j, term := range t.List {
		if t.Response && slices.Equal(term, Term{0}) {
			c.Warn("the response appeared on the right-hand side and was dropped")
			c.Warn("problem with term %d in model.matrix: no columns are assigned", j+1)
			continue
		}
		for _, v := range term {
			// Without an intercept, the first factor keeps all of its levels.
			x := AsFactor(c, variables[v])
			full := factors[j*len(variables)+v] == 2 || needsLevel
			needsLevel = needsLevel && !x.IsFactor()
			codings[j] = append(codings[j], code(c, t.Names[v], x, full))
		}
	}
	return codings
}

func code(c *rt.Call, name string, x value.Value, full bool) coding {
	if !x.IsNumber() {
		panic(value.Errorf("variables of type '%s' are invalid in model matrices", x.Kind()))
	}
	var k coding
	if x.IsFactor() {
		if k.codes = x.Ints(); full {
			x = indicators(frame.Levels(x))
		} else {
			x = contrastsOf(c, x, schemeOf(c, x))
		}
	}
	k.values = linalg.Of(x)
	suffixes := x.DimNames(1)
	switch {
	case k.values.Cols == 1 && k.codes == nil:
		suffixes = []string{""}
	case suffixes == nil:
		suffixes = Numbers(c, k.values.Cols)
	}
	k.names = value.Map(suffixes, func(suffix string) string {
		if suffix == value.NAString {
			return name + "NA"
		}
		return name + suffix
	})
	return k
}

// columnNames returns the names of a term's columns; its first variable varies fastest.
func columnNames(parts []coding) []string {
	if len(parts) == 0 {
		return nil
	}
	names := parts[0].names
	for _, part := range parts[1:] {
		earlier := names
		names = fit.Fill(len(earlier)*len(part.names),
			func(i int) string { return earlier[i%len(earlier)] + ":" + part.names[i/len(earlier)] })
	}
	return names
}
