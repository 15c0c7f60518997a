package aov

import (
	"slices"

	"mlr/builtins/internal/fit"
	"mlr/builtins/internal/frame"
	"mlr/builtins/stats/formula"
	"mlr/builtins/stats/model"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var designs = []rt.Builtin{
	{
		Name: "replications", Formals: "formula, data = NULL, na.action", Unsupported: "na.action",
		Help:    "Counts the observations at each level of each term in a design.",
		Example: "replications(~ wool * tension, warpbreaks)",
		Fn:      replications,
	},
	{
		Name: "dummy.coef", Formals: "object, use.na = FALSE, ...", Flags: rt.Generic, Unsupported: "use.na",
		Help:    "Gives a model's coefficients for every level of each factor.",
		Example: "dummy.coef(lm(breaks ~ tension, warpbreaks))",
		Fn:      fullCoefficients,
	},
	model.Printer("dummy_coef", "", printFullCoefficients),
}

func replications(c *rt.Call) value.Value {
	spec := formula.Spec{Formula: c.Arg("formula"), Data: c.Arg("data")}
	if frame.Is(spec.Formula) {
		spec = formula.Spec{Formula: value.Str("~ ."), Data: spec.Formula}
	}
	f, balanced := formula.Build(c, spec), true
	var out value.Items
	for j, term := range f.Terms.List {
		factors := value.Map(fit.Take(f.Columns.Values, term), func(x value.Value) value.Value { return formula.AsFactor(c, x) })
		if slices.ContainsFunc(factors, func(x value.Value) bool { return !x.IsFactor() }) {
			c.Warn("non-factors ignored: %s", f.Terms.Labels[j])
			continue
		}
		counts := c.DoWith("table", value.Items{Values: factors, Names: fit.Take(f.Terms.Names, term)})
		if n := slices.Compact(slices.Clone(counts.Ints())); len(n) == 1 {
			counts = value.Int32(n[0])
		} else {
			balanced = false
		}
		out.Add(f.Terms.Labels[j], counts)
	}
	if balanced {
		return vec.Combine(c, out, false, true)
	}
	return out.List()
}

// levelGrid returns a copy of the frame with a row for each combination of a term's levels, in which
// numbers are 1, and the names of the rows.
func levelGrid(c *rt.Call, m model.Fit, term formula.Term) (*formula.Frame, []string) {
	f, names := m.Frame(c), []string{""}
	columns, strides := value.Map(f.Columns.Values, func(x value.Value) value.Value { return formula.AsFactor(c, x).Share() }), map[int]int{}
	for _, v := range term {
		if frame.Height(columns[v]) != columns[v].Len() {
			panic(c.Unsupported("a term that is a matrix"))
		}
		if levels := frame.Levels(columns[v]); len(levels) > 0 && f.Columns.Values[v].Kind() != value.Logical {
			before := names
			strides[v], names = len(before), fit.Fill(len(before)*len(levels), func(i int) string { return before[i%len(before)] + ":" + levels[i/len(before)] })
		}
	}
	f.Take(make([]int, len(names)))
	f.Columns.Values = slices.Clone(f.Columns.Values)
	for _, v := range term {
		if f.Columns.Values[v] = value.Floats(fit.Repeat(1, len(names))); columns[v].IsFactor() && strides[v] == 0 { // TRUE
			f.Columns.Values[v] = value.Ints(slices.Repeat([]int32{2}, len(names))).WithAttrsOf(columns[v])
		} else if strides[v] > 0 {
			count := len(frame.Levels(columns[v]))
			f.Columns.Values[v] = value.Ints(fit.Fill(len(names), func(i int) int32 { return int32(i/strides[v]%count + 1) })).WithAttrsOf(columns[v])
		}
	}
	for v, column := range columns {
		if column.IsFactor() && !slices.Contains(term, v) {
			f.Columns.Values[v] = frame.Take(c, column, make([]int, len(names)))
		}
	}
	return f, value.Map(names, func(name string) string { return name[min(1, len(name)):] })
}

func fullCoefficients(c *rt.Call) value.Value {
	m := model.Of(c)
	if !m.Inherits("lm") || m.Inherits("mlm") {
		panic(c.Unsupported("anything but a linear model with one response and one stratum"))
	}
	t, coef := m.Terms(), vec.Floats(c, c.Do("replace", m.Field("coefficients"), c.Do("is.na", m.Field("coefficients")), value.Float(0)))
	var out value.Items
	if t.Intercept {
		out.Add(formula.Intercept, value.Float(coef[0]).WithNames([]string{formula.Intercept}))
	}
	for j, term := range t.List {
		f, names := levelGrid(c, m, term)
		x := f.Design(c, m.Field("contrasts"))
		if own := x.ColumnsWhere(func(k int) bool { return k == j+1 }); len(names) == 1 {
			out.Add(t.Labels[j], value.Floats(fit.Take(coef, own)).WithNames(t.Labels[j:j+1]))
		} else {
			out.Add(t.Labels[j], value.Floats(x.Columns(own).Apply(fit.Take(coef, own))).WithNames(names))
		}
	}
	return out.List().WithClass("dummy_coef").WithAttr("matrix", value.False)
}

func printFullCoefficients(c *rt.Call, x model.Fit) {
	width := slices.Max(append(value.Map(x.Elems(), value.Value.Len), 1))
	var rows, text []string
	add := func(label string, cells []string) {
		rows, text = append(rows, label), slices.Concat(text, cells, make([]string, width-len(cells)))
	}
	for i, name := range x.Names() {
		label := name + ":   "
		if x.At(i).Len() > 1 {
			add(label, x.At(i).Names())
			label = ""
		}
		add(label, c.Style().Floats(x.At(i).Floats()))
	}
	c.Print("Full coefficients are \n")
	cells := fit.Fill(len(text), func(k int) string { return text[k%len(rows)*width+k/len(rows)] })
	c.Print(model.Grid(rows, make([]string, width), len(rows), cells).Text(c.Width()))
}
