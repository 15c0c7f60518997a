package selection

import (
	"math"
	"slices"
	"strings"

	"mlr/builtins/internal/dist"
	"mlr/builtins/internal/fit"
	"mlr/builtins/internal/linalg"
	"mlr/builtins/stats/formula"
	"mlr/builtins/stats/glm"
	"mlr/builtins/stats/linear"
	"mlr/builtins/stats/model"
	rt "mlr/runtime"
	"mlr/runtime/value"
)

// trial compares a model with those that have one term more, or one fewer.
type trial struct {
	Style
	c        *rt.Call
	m        model.Fit
	labels   []string
	adding   bool
	test     string
	scale, k float64
	tracing  bool
}

func (t *trial) table() *model.Table {
	table := &model.Table{Rows: append([]string{"<none>"}, t.labels...)}
	switch {
	case t.announces():
		t.byAnnouncing(table)
	case !t.m.Inherits("lm") || t.IsMASS && t.m.Inherits("negbin"):
		t.byRefitting(table)
	case t.m.Inherits("glm"):
		t.byDeviance(table)
	default:
		t.bySquares(table)
	}
	return table
}

// gains returns how much larger x is in the larger model of each pair; the first element, which is
// the model's own, gives NA.
func (t *trial) gains(x []float64) []float64 {
	out := value.Map(x, func(other float64) float64 {
		if t.adding {
			return other - x[0]
		}
		return x[0] - other
	})
	out[0] = value.NAFloat
	return out
}

func (t *trial) falls(x []float64) []float64 { return t.gains(model.Scaled(x, -1)) }

func atLeastZero(x []float64) []float64 {
	return value.Map(x, func(a float64) float64 {
		if a < 0 {
			return 0
		}
		return a
	})
}

// change returns the formula ~ . + a + b, or with minus signs.
func (t *trial) change(labels ...string) value.Value {
	return formula.As(t.c, value.Str("~ ."+t.sign()+strings.Join(labels, t.sign())))
}

func (t *trial) sign() string {
	if t.adding {
		return "+ "
	}
	return "- "
}

// frame returns a frame with all the variables in play, and for each row of the table which of the
// frame's terms, counted from 1, its model has.
func (t *trial) frame() (*formula.Frame, []func(term int) bool) {
	f, own := t.m.Frame(t.c), keys(t.m.Terms())
	if t.adding {
		spec, before := formula.SpecOfFit(t.c, t.m.Value), f.Rows
		spec.Formula = formula.Update(t.c, spec.Formula, t.change(t.labels...))
		if f = formula.Build(t.c, spec); f.Rows < before {
			t.c.Warn("using the %d/%d rows from a combined fit", f.Rows, before)
		}
	}
	all := keys(f.Terms)
	toggled := append([]string{""}, value.Map(t.labels, func(label string) string {
		return strings.Join(keys(formula.Expand(t.c, formula.As(t.c, value.Str("~"+label)), formula.Options{})), "+")
	})...)
	return f, value.Map(toggled, func(key string) func(int) bool {
		return func(term int) bool { return term == 0 || slices.Contains(own, all[term-1]) != (all[term-1] == key) }
	})
}

func (t *trial) bySquares(table *model.Table) {
	f, models := t.frame()
	x, y := f.Design(t.c, t.m.Field("contrasts")), fit.Difference(f.Response().Floats(), f.Offset())
	if len(y) != x.Rows {
		panic(value.Errorf("no '%s' method for \"mlm\" models", t.c.Name()))
	}
	// To drop terms R rebuilds the response from the fit, and that rounding settles printed ties.
	given, fitted, residuals := y, t.m.Numbers("fitted.values"), t.m.Numbers("residuals")
	if !t.adding && len(fitted) == len(y) && len(residuals) == len(y) {
		y = fit.Difference(fit.Fill(len(y), func(i int) float64 { return residuals[i] + fitted[i] }), f.Offset())
	}
	rss, ranks := make([]float64, len(models)), make([]float64, len(models))
	all, y, weights := fit.Condensed(x.Matrix, y, f.Weights(), len(models))
	for i, has := range models {
		t.c.Poll()
		response := y
		if i == 0 && len(y) == len(given) {
			response = given
		}
		squares, rank := fit.ResidualSquares(all.Columns(x.ColumnsWhere(has)), response, weights)
		rss[i], ranks[i] = squares, float64(rank)
	}
	misfit := value.Map(rss, func(r float64) float64 { return linear.Criterion(r, float64(x.Rows), t.scale) })
	head := "AIC"
	if t.scale > 0 {
		head = "Cp"
	}
	df := t.gains(ranks)
	table.Add("Df", df).Add("Sum of Sq", t.falls(rss)).Add("RSS", rss).Add(head, fit.Difference(misfit, model.Scaled(ranks, -t.k)))
	if t.test == "F" {
		t.addF(table, t.choose("F value", "F Value"), rss)
	} else if t.test != "none" {
		table.Add(t.choose("Pr(>Chi)", "Pr(Chi)"), model.ChisqTails(t.falls(misfit), df))
	}
}

// addF tests each change in deviance against the mean deviance of the larger model.
func (t *trial) addF(table *model.Table, head string, deviance []float64) {
	df, fall := table.Get("Df"), atLeastZero(t.falls(deviance))
	f, p := fit.Repeat(value.NAFloat, len(df)), fit.Repeat(value.NAFloat, len(df))
	for i := range df {
		residual, residualDF := deviance[0], t.m.Number("df.residual")
		if t.adding {
			residual, residualDF = deviance[i], residualDF-df[i]
		}
		if df[i] > 0 {
			f[i] = fall[i] / df[i] / (residual / residualDF)
			p[i] = dist.PF(f[i], df[i], residualDF, dist.Upper)
		}
	}
	table.Add(head, f).Add(t.choose("Pr(>F)", "Pr(F)"), p)
}

func (t *trial) byDeviance(table *model.Table) {
	f, models := t.frame()
	var p *glm.Problem
	t.c.Quietly(func() { p = glm.RefitProblem(t.c, t.m, f) })
	deviance, ranks, scores := t.deviances(p, models)
	dispersion := t.scale
	if dispersion == 0 {
		dispersion, _ = glm.Dispersion(t.c, t.m)
	}
	misfit := model.Scaled(deviance, 1/dispersion)
	if p.Family.Name() == "gaussian" {
		misfit = value.Map(deviance, func(d float64) float64 { return linear.Criterion(d, float64(f.Rows), t.scale) })
	}
	df := t.gains(ranks)
	table.Add("Df", df).Add("Deviance", deviance)
	if own := t.aic(t.m.Value)[1]; !math.IsNaN(own) {
		table.Add("AIC", fit.Fill(len(df), func(i int) float64 { return own + misfit[i] - misfit[0] + t.k*(ranks[i]-ranks[0]) }))
	}
	statistics, heads := atLeastZero(t.falls(misfit)), []string{"LRT", "scaled dev."}
	switch t.test {
	case "none":
		return
	case "F":
		if name := p.Family.Name(); name == "binomial" || name == "poisson" {
			t.c.Warn("F test assumes 'quasi%s' family", name)
		}
		t.addF(table, "F value", deviance)
		return
	case "Rao":
		statistics, heads = model.Scaled(scores, 1/dispersion), []string{"Rao score", "scaled Rao sc."}
	}
	table.Add(heads[value.BoolToInt(dispersion != 1)], statistics).Add(t.choose("Pr(>Chi)", "Pr(Chi)"), model.ChisqTails(statistics, df))
}

func (t *trial) deviances(p *glm.Problem, models []func(int) bool) (deviance, ranks, scores []float64) {
	var own *fit.GLMFit
	for i, has := range models {
		if i == 0 && !t.adding {
			deviance, ranks, scores = []float64{t.m.Number("deviance")}, []float64{t.m.Number("rank")}, []float64{value.NAFloat}
			continue
		}
		part, score := p.WithColumns(p.X.ColumnsWhere(has)), value.NAFloat
		f := part.Solve(nil, nil, nil)
		switch {
		case i == 0:
			own = f
		case t.test == "Rao" && t.adding:
			score = glm.Score(part.X.Matrix, p.WorkingResiduals(own), glm.WorkingWeights(own), true)
		case t.test == "Rao":
			score = glm.Score(p.X.Matrix, p.WorkingResiduals(f), glm.WorkingWeights(f), true)
		}
		deviance, ranks, scores = append(deviance, f.Deviance), append(ranks, float64(f.Rank())), append(scores, score)
	}
	return deviance, ranks, scores
}

// aic returns a model's degrees of freedom and criterion.
func (t *trial) aic(m value.Value) []float64 {
	both := t.c.DoWith("extractAIC", value.Of(m, value.Float(t.scale)).With("k", value.Float(t.k))).Floats()
	if len(both) != 2 {
		panic(value.Errorf("extractAIC must return two numbers"))
	}
	return both
}

// refit fits the model with a changed formula, which must leave it the same rows.
func (t *trial) refit(change value.Value, args value.Items, env *rt.Env) value.Value {
	other := t.c.Eval(model.Updated(t.c, t.m.Value, change, args), env).Share()
	if model.Number(t.c.Do("nobs", other)) != model.Number(t.c.Do("nobs", t.m.Value)) {
		panic(value.Errorf("number of rows in use has changed: remove missing values?").WithHint("fit the model to na.omit() of the data"))
	}
	return other
}

func (t *trial) byRefitting(table *model.Table) {
	own := t.aic(t.m.Value)
	df, aic := []float64{own[0]}, []float64{own[1]}
	for _, label := range t.labels {
		other := t.aic(t.refit(t.change(label), value.Items{}, formula.Env(t.c, t.m.Field("terms"))))
		df, aic = append(df, other[0]), append(aic, other[1])
	}
	table.Add("Df", t.gains(df)).Add("AIC", aic)
	if t.test != "none" {
		statistics := t.falls(fit.Difference(aic, model.Scaled(df, t.k)))
		table.Add("LRT", statistics).Add(t.choose("Pr(>Chi)", "Pr(Chi)"), model.ChisqTails(statistics, t.gains(df)))
	}
}

// announces reports whether the table is nnet's: a plain data frame of each model's own degrees of
// freedom, with each fit announced.
func (t *trial) announces() bool { return t.m.Inherits("multinom") && !t.IsMASS && t.test == "none" }

func (t *trial) byAnnouncing(table *model.Table) {
	both := linalg.Column(t.aic(t.m.Value))
	for _, label := range t.labels {
		t.c.Print("trying " + t.sign() + label + " \n")
		other := t.refit(t.change(label), value.Named("trace", value.Bool(t.tracing)), formula.Env(t.c, t.m.Field("terms")))
		both = both.Beside(linalg.Column(t.aic(other)))
	}
	table.Add("Df", both.Row(0)).Add("AIC", both.Row(1))
}

// value returns a table as R's object.
func (t *trial) value(table *model.Table, heading ...string) value.Value {
	if t.announces() {
		return table.Value().WithClass("data.frame")
	}
	return table.Value(heading...)
}
