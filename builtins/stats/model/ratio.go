package model

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"mlr/builtins/internal/dist"
	"mlr/builtins/internal/fit"
	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/linalg"
	"mlr/builtins/stats/formula"
	rt "mlr/runtime"
	"mlr/runtime/value"
)

// RatioTests orders a builtin's models from the smallest and tests each against the one before, in
// the layout of MASS and nnet. The function describe gives the columns that describe the models,
// and their deviances.
func RatioTests(c *rt.Call, title string, df func(Fit) float64, describe func([]Fit, *Table) (deviances []float64)) value.Value {
	models := value.Map(Models(c), func(v value.Value) Fit { return Fit{v} })
	if len(models) < 2 {
		panic(value.Errorf("anova is not implemented for a single \"%s\" object", models[0].Class()[0]))
	}
	slices.SortStableFunc(models, func(a, b Fit) int { return cmp.Compare(df(b), df(a)) })
	t := &Table{Columns: value.Named("Model", value.Strings(value.Map(models, func(m Fit) string {
		if !m.Inherits(models[0].Class()[0]) {
			panic(value.Errorf("not all objects are of class \"%s\"", models[0].Class()[0]))
		}
		if m.Field("fitted.values").Len() != models[0].Field("fitted.values").Len() {
			panic(value.Errorf("models were not all fitted to the same size of dataset"))
		}
		_, right := formula.Sides(m.Field("terms"))
		return rt.Label(right)
	})))}
	statistics, change := Drops(describe(models, t)), Drops(value.Map(models, df))
	pairs := fit.Fill(len(models), func(i int) string { return fmt.Sprintf("%d vs %d", i, i+1) })
	pairs[0] = ""
	t.Columns.Add("Test", value.Strings(pairs))
	head := "   Df"
	if models[0].Inherits("negbin") {
		head = "   df"
	}
	t.Add(head, change).Add("LR stat.", statistics).Add("Pr(Chi)", fit.Fill(len(models), func(i int) float64 {
		if i == 0 {
			return value.NAFloat
		}
		return 1 - dist.PChisq(statistics[i], change[i], dist.Lower)
	}))
	return frame.New(t.Columns).WithClass("Anova", frame.Class).
		WithAttr("heading", value.Strs("Likelihood ratio tests of "+title+"\n", "Response: "+models[0].Response()))
}

// Each returns a numeric component of each model.
func Each(models []Fit, name string) []float64 {
	return value.Map(models, func(m Fit) float64 { return m.Number(name) })
}

// PrintDeviance prints the residual deviance and the AIC to at least two decimals.
func PrintDeviance(c *rt.Call, deviance, edf float64) {
	show := func(x float64) string {
		return c.DoWith("format", value.Of(value.Float(x)).With("nsmall", value.Int(2))).Strings()[0]
	}
	c.Printf("\nResidual Deviance: %s \nAIC: %s \n", show(deviance), show(deviance+2*edf))
}

// Classify returns a factor of the most probable level in each row.
func Classify(c *rt.Call, probabilities linalg.Matrix, levels []string) value.Value {
	return frame.NewFactor(slices.Clone(c.Do("max.col", probabilities.Clone().Value(nil, nil)).Ints()), levels)
}

// Occupied returns the groups as a factor without its empty levels, and warns of those, written in a given layout.
func Occupied(c *rt.Call, groups value.Value, layout string) value.Value {
	all := frame.AsFactor(c, groups).Share()
	used := frame.DropLevels(all).Share()
	empty := slices.DeleteFunc(slices.Clone(frame.Levels(all)), func(level string) bool { return slices.Contains(frame.Levels(used), level) })
	listed := strings.Join(value.Map(empty, func(level string) string { return fmt.Sprintf(layout, level) }), " ")
	if len(empty) == 1 {
		c.Warn("group %s is empty", listed)
	} else if len(empty) > 1 {
		c.Warn("groups %s are empty", listed)
	}
	return used
}
