package aov

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"mlr/builtins/internal/dist"
	"mlr/builtins/internal/fit"
	"mlr/builtins/internal/linalg"
	"mlr/builtins/stats/linear"
	"mlr/builtins/stats/model"
	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var comparisons = []rt.Builtin{
	{
		Name: "TukeyHSD", Formals: "x, which, ordered = FALSE, conf.level = 0.95, ...", Flags: rt.Generic,
		Help:    "Compares every pair of means, with Tukey's simultaneous intervals.",
		Example: "TukeyHSD(aov(weight ~ group, PlantGrowth))",
	},
	model.Method("TukeyHSD.aov", "x, which, ordered = FALSE, conf.level = 0.95, ...", "Compares every pair of means.", tukey),
	model.Printer("TukeyHSD", "digits", func(c *rt.Call, x model.Fit) {
		c.Print("  Tukey multiple comparisons of means\n    " + model.Show(c, 2,
			100*model.Number(x.Attr("conf.level"))) + "% family-wise confidence level\n")
		if model.Number(x.Attr("ordered")) == 1 {
			c.Print("    factor levels have been ordered\n")
		}
		c.Print("\nFit: " + rt.Label(x.Attr("orig.call")) + "\n\n")
		digits := model.Digits(c, 0)
		model.Print(c, value.ListOf(value.Map(x.Elems(), func(table value.Value) value.Value {
			m := linalg.Of(table).Clone()
			copy(m.Col(m.Cols-1), model.Round(c, m.Col(m.Cols-1), digits))
			return m.Value(table.DimNames(0), table.DimNames(1))
		})...).WithNames(x.Names()), digits)
	}),
}

func tukey(c *rt.Call) value.Value {
	m := model.Of(c)
	tables, _ := factorTables(c, m, m, true)
	if len(tables) == 0 {
		panic(value.Errorf("no factors in the fitted model").WithHint("a group that is coded by numbers needs factor() in the formula"))
	}
	if c.Has("which") {
		found := vec.Resolve(c.Arg("which"), len(tables), value.Map(tables, func(t cells) string { return t.label }))
		if found = slices.DeleteFunc(found, func(i int) bool { return i < 0 || i >= len(tables) }); len(found) == 0 {
			panic(value.Errorf("'which' specified no factors"))
		}
		tables = fit.Take(tables, found)
	}
	var out value.Items
	for _, t := range tables {
		out.Add(t.label, pairs(c, t, linear.RSS(m)/m.Number("df.residual"), m.Field("df.residual")))
	}
	return out.List().WithClass("TukeyHSD", "multicomp").WithAttr("orig.call", m.Field("call")).
		WithAttr("conf.level", c.Arg("conf.level")).WithAttr("ordered", c.Arg("ordered"))
}

func (t cells) name(at int) string {
	return strings.Join(value.Map(t.levels.Values, func(levels value.Value) string {
		level := levels.Strings()[at%levels.Len()]
		at /= levels.Len()
		return format.ShowNA(level, "NA")
	}), ":")
}

// pairs uses Kramer's (1956) standard error for groups of unequal size.
func pairs(c *rt.Call, t cells, variance float64, df value.Value) value.Value {
	order := vec.Positions(len(t.means))
	if c.Bool("ordered") {
		slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(t.means[a], t.means[b]) })
	}
	var names []string
	var differences, errors []float64
	for k, a := range order {
		for _, b := range order[k+1:] {
			names, differences = append(names, t.name(b)+"-"+t.name(a)), append(differences, t.means[b]-t.means[a])
			errors = append(errors, math.Sqrt(variance/2*(1/t.counts[a]+1/t.counts[b])))
		}
	}
	// The rough method gives the digits that R prints, and its far tails do not show in seven decimals.
	critical := criticalRange(c, len(order), df)
	p := value.Map(model.Ratio(differences, errors), func(q float64) float64 {
		if value.IsNA(q) { // a cell is empty
			return q
		}
		return 1 - dist.RoughTukey(math.Abs(q), float64(len(order)), model.Number(df), 1)
	})
	data := slices.Concat(differences, fit.Difference(differences, model.Scaled(errors, critical)),
		fit.Difference(differences, model.Scaled(errors, -critical)), p)
	return linalg.Matrix{Rows: len(names), Cols: 4, Data: data}.Value(names, []string{"diff", "lwr", "upr", "p adj"})
}

// latestRange keeps a critical value, which a simulation needs again and again.
type latestRange struct {
	of       [3]float64 // level, means and degrees of freedom
	critical float64
}

func criticalRange(c *rt.Call, means int, df value.Value) float64 {
	latest, of := rt.State[latestRange](c.Interp), [3]float64{c.Float("conf.level"), float64(means), model.Number(df)}
	if latest.of == of {
		return latest.critical
	}
	critical, _ := dist.RoughQTukey(of[0], of[1], of[2], 1)
	if math.IsNaN(critical) {
		return model.Number(c.Do("qtukey", c.Arg("conf.level"), value.Int(means), df))
	}
	*latest = latestRange{of, critical}
	return critical
}
