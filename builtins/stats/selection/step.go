package selection

import (
	"cmp"
	"math"
	"slices"

	"mlr/builtins/internal/fit"
	"mlr/builtins/internal/frame"
	"mlr/builtins/stats/formula"
	"mlr/builtins/stats/model"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// search is a stepwise search, at its current model.
type search struct {
	trial
	lower, upper      *formula.Terms
	backward, forward bool

	changes                  []string // the path so far
	deviance, df, criterions []float64
}

// Step is R's step.
func (s Style) Step(c *rt.Call) value.Value {
	if !c.Arg("keep").IsNull() {
		panic(c.Unsupported("the argument 'keep'"))
	}
	start, direction := termsOf(c, c.Arg("object")), c.Choice("direction")
	if !c.Has("direction") && !c.Has("scope") {
		direction = "backward"
	}
	test, _ := c.Dots().Get("test")
	walk := &search{
		trial: trial{Style: s, c: c, test: rt.MatchChoice(test, []string{"none", "Rao", "LRT", "Chisq", "F"}),
			scale: c.Float("scale"), k: c.Float("k"), tracing: c.Float("trace") > 0},
		backward: direction != "forward", forward: direction != "backward", upper: start,
	}
	walk.setScope(start, c.Opt("scope"))
	object := c.Arg("object")
	if object.Field("call").Call() == nil {
		panic(value.Errorf("need an object with call component"))
	}
	if !object.Inherits("loglm") { // whose terms have no response
		object = object.WithField("formula", start.Value) // it shows if no step is taken
	}
	walk.moveTo("", object.WithField("call", formula.WithArgument(object.Field("call"), "formula", formula.Plain(start.Value))).Share())
	for range c.Count("steps") {
		change := walk.best()
		if change == "" {
			break
		}
		before := walk.criterions[len(walk.criterions)-1]
		if walk.moveTo(change, walk.refit(value.Str("~ . "+change), value.Items{}, c.Env())) >= before+1e-7 {
			walk.forgetLast()
			break
		}
	}
	if walk.m.Inherits("loglm") && len(walk.changes) > 1 { // R's refitted call shows this argument
		walk.m.Value = walk.m.WithField("call", formula.WithArgument(walk.m.Field("call"), "evaluate", value.False))
	}
	return walk.m.WithField("anova", walk.path(start))
}

func (s *search) setScope(start *formula.Terms, scope value.Value) {
	if scope.Kind() == value.List {
		if lower := rt.Dollar(scope, "lower"); !lower.IsNull() {
			s.lower = changed(s.c, start, lower)
		}
		scope = rt.Dollar(scope, "upper")
		s.forward = s.forward && !scope.IsNull()
	}
	if !scope.IsNull() {
		s.upper = changed(s.c, start, scope)
	}
	missing := func(from, in *formula.Terms) bool {
		return from != nil && slices.ContainsFunc(keys(from), func(key string) bool { return !slices.Contains(keys(in), key) })
	}
	if missing(s.lower, start) {
		panic(value.Errorf("lower scope has terms not included in model"))
	}
	if missing(start, s.upper) {
		panic(value.Errorf("upper scope has terms not included in model"))
	}
}

// moveTo makes m the current model, and returns its criterion.
func (s *search) moveTo(change string, m value.Value) float64 {
	c, both := s.c, s.aic(m)
	if change == "" && math.IsNaN(both[1]) {
		panic(value.Errorf("AIC is not defined for this model, so '%s' cannot proceed", c.Name()))
	} else if change == "" && math.IsInf(both[1], -1) {
		panic(value.Errorf("AIC is -infinity for this model, so '%s' cannot proceed", c.Name()))
	}
	s.m, s.changes, s.criterions = model.Fit{Value: m}, append(s.changes, change), append(s.criterions, both[1])
	s.deviance, s.df = append(s.deviance, model.Number(c.Do("deviance", m))), append(s.df, model.Number(c.Do("nobs", m))-both[0])
	if lead := "\nStep:"; s.tracing {
		if change == "" {
			lead = "Start:"
		}
		c.Printf("%s  AIC=%s\n%s\n\n", lead, model.Cat(c, model.Round(c, both[1:], 2)[0]), model.Deparse(c.Do("formula", m), "\n"))
	}
	return both[1]
}

// forgetLast takes off the path a move that raised the criterion, as one can when the dispersion is
// estimated again. R keeps its model all the same.
func (s *search) forgetLast() {
	n := len(s.changes) - 1
	s.changes, s.deviance, s.df, s.criterions = s.changes[:n], s.deviance[:n], s.df[:n], s.criterions[:n]
}

// try returns the table for adding or dropping each label, with signs in the row names.
func (s *search) try(labels []string, adding bool) *model.Table {
	s.labels, s.adding = labels, adding
	table := s.table()
	for i, label := range labels {
		table.Rows[i+1] = s.sign() + label
	}
	return table
}

// best returns the change that lowers the criterion most, or "" if none does.
func (s *search) best() string {
	var table *model.Table
	current := termsOf(s.c, s.m.Value)
	if labels := droppable(current, s.lower); s.backward && len(labels) > 0 {
		table = s.try(labels, false)
		if idle := fit.Where(len(table.Rows), func(i int) bool { return table.Get("Df")[i] == 0 }); len(idle) > 0 {
			return table.Rows[idle[len(idle)-1]]
		}
	}
	if labels := addable(current, s.upper); s.forward && len(labels) > 0 {
		table = stack(table, s.try(labels, true))
	}
	if table == nil {
		return ""
	}
	table = byCriterion(rows(table, fit.Where(len(table.Rows), func(i int) bool { return table.Get("Df")[i] != 0 })))
	if s.tracing {
		s.c.Do("print", s.value(table))
	}
	if table.Rows[0] == "<none>" {
		return ""
	}
	return table.Rows[0]
}

func rows(t *model.Table, positions []int) *model.Table {
	columns := value.Map(t.Columns.Values, func(column value.Value) value.Value { return column.Take(positions) })
	return &model.Table{Rows: fit.Take(t.Rows, positions), Columns: value.Items{Values: columns, Names: t.Columns.Names}}
}

// stack puts more, less its row for the model itself, under a table that may be nil.
func stack(t, more *model.Table) *model.Table {
	if t == nil {
		return more
	}
	out := &model.Table{Rows: slices.Concat(t.Rows, more.Rows[1:])}
	for _, head := range t.Columns.Names {
		out.Add(head, slices.Concat(t.Get(head), more.Get(head)[1:]))
	}
	return out
}

func byCriterion(t *model.Table) *model.Table {
	criterion, order := append(slices.Clip(t.Get("AIC")), t.Get("Cp")...), vec.Positions(len(t.Rows))
	if len(criterion) == len(order) {
		slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(criterion[a], criterion[b]) })
	}
	return rows(t, order)
}

func (s *search) path(start *formula.Terms) value.Value {
	changes, head := value.Strings(s.changes), "AIC"
	if s.scale > 0 && !s.m.Inherits("glm") {
		head = "Cp"
	}
	dfChanges := model.Drops(model.Scaled(s.df, -1))
	classes := []string{frame.Class}
	if s.IsMASS {
		dfChanges, classes = fit.Magnitudes(dfChanges), []string{"Anova", frame.Class}
	} else {
		changes = changes.WithClass("AsIs")
	}
	t := (&model.Table{Columns: value.Named("Step", changes)}).Add("Df", dfChanges).
		Add("Deviance", value.Map(model.Drops(s.deviance), math.Abs)).Add("Resid. Df", s.df).Add("Resid. Dev", s.deviance).
		Add(head, s.criterions)
	heading := value.Strs("Stepwise Model Path \nAnalysis of Deviance Table", "\nInitial Model:",
		model.Deparse(formula.Plain(start.Value), "\n"),
		"\nFinal Model:", model.Deparse(s.c.Do("formula", s.m.Value), "\n"), "\n")
	return frame.New(t.Columns).WithClass(classes...).WithAttr("heading", heading)
}
