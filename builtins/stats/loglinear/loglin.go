// Package loglinear fits hierarchical log-linear models to contingency tables.
package loglinear

import (
	"math"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"mlr/builtins/internal/fit"
	"mlr/builtins/stats/model"
	rt "mlr/runtime"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// Module is this part of R's stats package.
var Module = rt.Module{Package: "stats", Builtins: [][]rt.Builtin{{{
	Name: "loglin", Formals: "table, margin, start = rep(1, length(table)), fit = FALSE, eps = 0.1, iter = 20L, param = FALSE, print = TRUE",
	Help:    "Fits a log-linear model to a table by iterative proportional fitting.",
	Example: "loglin(HairEyeColor, list(1:2, 3))",
	Fn:      loglin,
}}}}

// A margin is a set of a table's dimensions, one to a bit.
type margin uint

func (m margin) axes() []int {
	return fit.Where(bits.Len(uint(m)), func(k int) bool { return m>>k&1 == 1 })
}

// places returns the cell of the margin in which each cell of the table falls, and their number.
func (m margin) places(table value.Value) (places []int, size int) {
	places, size = make([]int, table.Len()), 1
	stride := 1
	for k, extent := range table.Dim() {
		if m>>k&1 == 1 {
			for i := range places {
				places[i] += size * (i / stride % extent)
			}
			size *= extent
		}
		stride *= extent
	}
	return places, size
}

func totals(x []float64, places []int, size int) []float64 {
	sums := make([]float64, size)
	for i, at := range places {
		sums[at] += x[i]
	}
	return sums
}

func readMargin(c *rt.Call, table, given value.Value) (m margin) {
	axes := value.Map(vec.MatchNames(vec.Strings(c, given), table.Attr("dimnames").Names()), func(k int) float64 { return float64(k + 1) })
	if given.IsNumber() {
		axes = given.Floats()
	}
	for _, k := range axes {
		if !(k >= 1 && k <= float64(len(table.Dim()))) {
			panic(value.Errorf("'margin' must contain names or numbers corresponding to 'table'"))
		}
		m |= 1 << int(k-1)
	}
	return m
}

// implied returns every term that the margins contain, lower orders first.
func implied(margins []margin) []margin {
	terms := []margin{0}
	for _, m := range margins {
		for part := m; part > 0; part = (part - 1) & m {
			terms = append(terms, part)
		}
	}
	slices.Sort(terms)
	terms = slices.Compact(terms)
	slices.SortStableFunc(terms, func(a, b margin) int { return len(a.axes()) - len(b.axes()) })
	return terms
}

// scale matches each margin of fitted to the table's in turn (Haberman 1972), and returns the largest gap met.
func scale(table value.Value, fitted []float64, margins []margin) (gap float64) {
	for _, m := range margins {
		places, size := m.places(table)
		wanted, found := totals(table.Floats(), places, size), totals(fitted, places, size)
		gap = max(gap, slices.Max(fit.Magnitudes(fit.Difference(wanted, found))))
		for i, at := range places {
			if found[at] > 0 {
				fitted[i] = fitted[i] * wanted[at] / found[at]
			}
		}
	}
	return gap
}

// parameters sweeps each term's means out of the logs of the fitted values.
func parameters(table value.Value, fitted []float64, terms []margin) (out value.Items) {
	rest, levels := value.Map(fitted, rmath.Log), table.Attr("dimnames")
	for _, term := range terms {
		places, size := term.places(table)
		means, axes := model.Scaled(totals(rest, places, size), float64(size)/float64(len(rest))), term.axes()
		rest = fit.Difference(rest, fit.Take(means, places))
		effects, names := value.Floats(means), value.Map(axes, func(k int) string { return strconv.Itoa(k + 1) })
		if levels.Names() != nil {
			names = fit.Take(levels.Names(), axes)
		}
		switch len(axes) {
		case 0:
			names = []string{"(Intercept)"}
		case 1:
			effects = effects.WithNames(table.DimNames(axes[0]))
		default:
			if effects = effects.WithDim(fit.Take(table.Dim(), axes)...); !levels.IsNull() {
				effects = effects.WithAttr("dimnames", vec.Select(levels, axes))
			}
		}
		out.Add(strings.Join(names, "."), effects)
	}
	return out
}

func statistics(observed, fitted, start []float64) (ratio, pearson float64) {
	for i, o := range observed {
		if o*fitted[i] > 0 {
			ratio += 2 * o * rmath.Log(o/fitted[i])
		}
		if start[i] > 0 {
			pearson += (o - fitted[i]) * (o - fitted[i]) / fitted[i]
		}
	}
	return ratio, pearson
}

func loglin(c *rt.Call) value.Value {
	table := c.Arg("table")
	if !table.IsNumber() || table.Len() == 0 || table.Dim() == nil || len(table.Dim()) > 20 || !fit.AllFinite(table.Floats()) {
		panic(value.Errorf("'table' must be an array of counts"))
	}
	margins := value.Map(vec.Elements(c.Arg("margin")), func(v value.Value) margin { return readMargin(c, table, v) })
	start, fitting := c.Floats("start"), margins
	if len(start) != table.Len() {
		panic(value.Errorf("'start' and 'table' must be same length"))
	}
	if len(margins) == 0 {
		fitting = []margin{0}
	}
	fitted, gap, rounds := slices.Clone(start), math.Inf(1), 0
	if !c.Has("start") { // R's rounding shows that it starts from the mean
		fitted = fit.Repeat(rmath.Sum(table.Floats())/float64(len(start)), len(start))
	}
	for ; rounds < c.Count("iter") && gap >= c.Float("eps"); rounds++ {
		c.Poll()
		gap = scale(table, fitted, fitting)
	}
	if gap >= c.Float("eps") {
		c.Warn("algorithm did not converge")
	}
	if c.Bool("print") {
		c.Printf("%d iterations: deviation %s \n", rounds, model.Cat(c, gap))
	}
	terms, df := implied(margins), table.Len()
	for _, term := range terms {
		free := 1
		for _, k := range term.axes() {
			free *= table.Dim()[k] - 1
		}
		df -= free
	}
	ratio, pearson := statistics(table.Floats(), fitted, start)
	shown := c.Arg("margin")
	if names := table.Attr("dimnames").Names(); names != nil {
		shown = value.ListOf(value.Map(margins, func(m margin) value.Value { return value.Strings(fit.Take(names, m.axes())) })...)
	}
	out := value.Named("lrt", value.Float(ratio)).With("pearson", value.Float(pearson)).With("df", value.Float(float64(df))).With("margin", shown)
	if c.Bool("fit") {
		out.Add("fit", value.Nums(fitted...).WithAttrsOf(table))
	}
	if c.Bool("param") {
		out.Add("param", parameters(table, fitted, terms).List())
	}
	return out.List()
}
