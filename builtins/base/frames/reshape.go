package frames

import (
	"slices"
	"strings"
	"unicode"

	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/group"
	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var reshaping = []rt.Builtin{
	{
		Name: "reshape", Unsupported: "split",
		Formals: `data, varying = NULL, v.names = NULL, timevar = "time", idvar = "id", ids = 1L:NROW(data), ` +
			`times = seq_along(varying[[1L]]), drop = NULL, direction, new.row.names = NULL, sep = ".", split = NULL`,
		Help:    "Turns repeated measurements from one row each to one column each, or back.",
		Example: `reshape(sleep, idvar = "ID", timevar = "group", direction = "wide")`,
		Fn:      reshape,
	},
}

// layoutPlan says how the long and the wide form of a table correspond.
type layoutPlan struct {
	measures []string   // the long form's columns
	varying  [][]string // for each of them, the wide form's columns
	times    value.Value
	timeName string
	idNames  []string
}

func reshape(c *rt.Call) value.Value {
	data := c.Arg("data")
	if !frame.Is(data) {
		data = AsFrame(c, data)
	}
	plan, direction := recordedPlan(c, data)
	if direction == "" {
		plan = layoutPlan{measures: c.Arg("v.names").Strings(), timeName: c.Str("timevar"), idNames: c.Strings("idvar")}
		plan.varying, direction = varyingColumns(c, data, len(plan.measures)), c.Choice("direction", "wide", "long")
	}
	data = vec.Delete(data, vec.Resolve(c.Arg("drop"), data.Len(), data.Names()))
	var out value.Value
	if direction == "wide" {
		out = plan.widen(c, data)
	} else {
		out = plan.lengthen(c, data)
	}
	if names := c.Arg("new.row.names"); !names.IsNull() {
		return SetRowNames(c, out, names)
	}
	return out
}

// recordedPlan returns the plan that undoes an earlier reshape, if the call gives none of its own.
func recordedPlan(c *rt.Call, data value.Value) (layoutPlan, string) {
	record, direction := data.Attr("reshapeWide"), "long"
	if record.IsNull() {
		record, direction = data.Attr("reshapeLong"), "wide"
	}
	if record.IsNull() || c.Has("varying") || c.Has("v.names") || c.Has("timevar") || c.Has("idvar") ||
		c.Has("direction") && c.Choice("direction", "wide", "long") != direction {
		return layoutPlan{}, ""
	}
	plan := layoutPlan{
		measures: record.Field("v.names").Strings(), times: record.Field("times"),
		timeName: record.Field("timevar").Strings()[0], idNames: record.Field("idvar").Strings(),
	}
	plan.varying = nameSets(record.Field("varying"), data, 0)
	return plan, direction
}

func varyingColumns(c *rt.Call, data value.Value, measures int) [][]string {
	if c.Arg("varying").IsNull() {
		return nil
	}
	return nameSets(c.Arg("varying"), data, max(measures, 1))
}

// nameSets reads a list of sets of columns, or deals a matrix or vector of columns out into sets.
func nameSets(varying, data value.Value, count int) [][]string {
	namesOf := func(v value.Value) []string {
		if v.Kind() == value.Character {
			return v.Strings()
		}
		return vec.Subset(data.Attr("names"), []value.Value{v.Bare()}, true).Strings()
	}
	if varying.IsList() {
		return value.Map(varying.Elems(), namesOf)
	}
	if varying.IsMatrix() {
		count = varying.Dim()[0]
	}
	sets := make([][]string, count)
	for k, name := range namesOf(varying) {
		sets[k%count] = append(sets[k%count], name)
	}
	return sets
}

func (p layoutPlan) widen(c *rt.Call, data value.Value) value.Value {
	n, given := frame.Rows(data), p.measures
	time := ColumnsNamed(data, []string{p.timeName})[0]
	units, moments := group.By(ColumnsNamed(data, p.idNames), n), group.By([]value.Value{time}, n)
	p.times = frame.Take(c, time, moments.Firsts()).Share()
	if p.measures == nil {
		p.measures = data.Items().Without(append([]string{p.timeName}, p.idNames...)...).Names
	}
	out := KeepRows(c, frame.WithColumns(data, data.Items().Without(append([]string{p.timeName}, p.measures...)...)), units.Firsts())
	columns, labels := out.Items(), c.AsStrings(p.times)
	var names []string
	for t, rows := range moments.Rows() {
		sources, repeats := slices.Repeat([]int{-1}, units.Count), false
		for _, row := range slices.Backward(rows) {
			repeats = repeats || sources[units.IDs[row]] >= 0
			sources[units.IDs[row]] = row
		}
		if repeats {
			c.Warn("multiple rows match for %s=%s: first taken", p.timeName, labels[t])
		}
		for m, column := range ColumnsNamed(data, p.measures) {
			name := p.measures[m] + c.Str("sep") + format.ShowNA(labels[t], "NA")
			if m < len(p.varying) && t < len(p.varying[m]) {
				name = p.varying[m][t]
			}
			names = append(names, name)
			columns.Add(name, frame.Take(c, column, sources))
		}
	}
	record := value.Named("v.names", value.StringsOrNull(slices.Clone(given))).With("timevar", value.Str(p.timeName)).With("idvar", value.Strs(p.idNames...)).
		With("times", p.times.Clone()).With("varying", value.Strings(names).WithDim(len(p.measures), len(labels)))
	return frame.WithColumns(out, columns).WithoutAttrs("reshapeLong").WithAttr("reshapeWide", record.List())
}

// guess reads the measures and times from names such as x.1, x.2, y.1 and y.2.
func (p *layoutPlan) guess(c *rt.Call) {
	var times []string
	names, sep := p.varying[0], c.Str("sep")
	p.varying = nil
	for _, name := range names {
		measure, time, found := strings.Cut(name, sep)
		if at := strings.IndexFunc(name, unicode.IsDigit); sep == "" {
			measure, time, found = name[:max(at, 0)], name[max(at, 0):], at > 0
		}
		if !found || sep != "" && strings.Contains(time, sep) {
			panic(value.Errorf("failed to guess time-varying variables from their names").WithHint("name the measured variable with v.names"))
		}
		if !slices.Contains(p.measures, measure) {
			p.measures, p.varying = append(p.measures, measure), append(p.varying, nil)
		}
		m := slices.Index(p.measures, measure)
		if p.varying[m] = append(p.varying[m], name); !slices.Contains(times, time) {
			times = append(times, time)
		}
	}
	p.times = value.Strings(times)
	if !slices.ContainsFunc(times, func(time string) bool { _, isNumber := vec.ParseFloat(time); return !isNumber }) {
		p.times = vec.As(c, p.times, value.Double)
	}
}

// complete fills in what the call left to be worked out for the long form.
func (p *layoutPlan) complete(c *rt.Call, isGuessed bool) {
	switch {
	case p.varying == nil:
		panic(value.Errorf("no 'reshapeWide' attribute, must specify 'varying'"))
	case p.measures != nil:
	case isGuessed:
		p.guess(c)
	default:
		p.measures = value.Map(p.varying, func(names []string) string { return names[0] })
	}
	if c.Has("times") {
		p.times = c.Arg("times")
	} else if p.times.IsNull() {
		p.times = vec.Sequence(len(p.varying[0]))
	}
	if len(p.measures) != len(p.varying) {
		panic(value.Errorf("length of 'v.names' does not evenly divide length of 'varying'"))
	}
	for _, names := range p.varying {
		if len(names) != len(p.varying[0]) {
			panic(value.Errorf("'varying' arguments must be the same length"))
		} else if len(names) != p.times.Len() {
			panic(value.Errorf("'lengths(varying)' must all match 'length(times)'"))
		}
	}
}

func (p layoutPlan) lengthen(c *rt.Call, data value.Value) value.Value {
	isGuessed := p.measures == nil && c.Has("varying") && !c.Arg("varying").IsList() && !c.Arg("varying").IsMatrix()
	p.complete(c, isGuessed)
	grid := Grid(c, []value.Value{vec.Sequence(frame.Rows(data)), p.times})
	rows := vec.Resolve(grid[0], frame.Rows(data), nil)
	columns := frame.TakeColumns(c, data.Items().Without(slices.Concat(p.varying...)...).Without(p.timeName), rows).With(p.timeName, grid[1])
	for m, names := range p.varying {
		columns.Add(p.measures[m], frame.Stack(c, ColumnsNamed(data, names)))
	}
	if len(p.idNames) == 1 && !slices.Contains(data.Names(), p.idNames[0]) {
		ids := grid[0]
		if c.Has("ids") {
			ids = frame.Take(c, c.Arg("ids"), rows)
		}
		columns.Add(p.idNames[0], ids)
	}
	out := frame.New(columns)
	if c.Arg("new.row.names").IsNull() {
		labels := value.Of(ColumnsNamed(out, append(slices.Clone(p.idNames), p.timeName))...)
		out = SetRowNames(c, out, c.DoWith("paste", labels.With("sep", value.Str("."))))
	}
	varying := value.ListOf(value.Map(p.varying, func(names []string) value.Value { return value.Strs(names...) })...)
	if c.Has("varying") && !c.Arg("varying").IsList() && !c.Arg("varying").IsMatrix() {
		varying = varying.WithNames(slices.Clone(p.measures)).WithAttr("v.names", value.Strs(p.measures...)).WithAttr("times", p.times)
	}
	record := value.Named("varying", varying).With("v.names", value.Strs(p.measures...)).
		With("idvar", value.Strs(p.idNames...)).With("timevar", value.Str(p.timeName))
	return out.WithAttr("reshapeLong", record.List())
}
