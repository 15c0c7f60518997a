package tables

import (
	"math"
	"slices"

	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
)

var independence = []rt.Builtin{
	{Name: "summary.table", Formals: "object, ...", Flags: rt.Method, Help: "Tests whether all factors of a table are independent.", Fn: summarise},
	{
		Name: "print.summary.table", Formals: `x, digits = max(1L, getOption("digits") - 3L), ...`, Flags: rt.Method | rt.Invisible,
		Help: "Prints the size of a table and its chi-squared test.", Fn: printSummary,
	},
}

func summarise(c *rt.Call) value.Value {
	x := c.Arg("object")
	dim, total := x.Dim(), c.Do("sum", x.Bare())
	out := value.Named("n.vars", value.Int(len(dim))).With("n.cases", total)
	if len(dim) < 2 {
		return out.List().WithClass("summary.table")
	}
	n, degrees := total.FloatAt(0), float64(x.Len()-1)
	expected := slices.Repeat([]float64{n}, x.Len())
	for axis, extent := range dim {
		cells := marginCells(x, []int{axis})
		totals := sums(x, cells).Floats()
		for i, id := range cells.IDs {
			expected[i] *= totals[id] / n
		}
		degrees -= float64(extent - 1)
	}
	terms := make([]float64, len(expected))
	for i, count := range x.Floats() {
		terms[i] = (count - expected[i]) * (count - expected[i]) / expected[i]
	}
	statistic := value.Float(rmath.Sum(terms))
	p := c.DoWith("pchisq", value.Of(statistic, value.Float(degrees)).With("lower.tail", value.False))
	return out.With("statistic", statistic).With("parameter", value.Float(degrees)).
		With("approx.ok", value.Bool(!slices.ContainsFunc(expected, func(e float64) bool { return !(e >= 5) }))).
		With("p.value", p).With("call", x.Attr("call")).List().WithClass("summary.table")
}

func printSummary(c *rt.Call) value.Value {
	x, digits := c.Arg("x"), c.Int("digits")
	if call := x.Field("call"); !call.IsNull() {
		c.Print("Call: ")
		c.Do("print", call)
	}
	c.Printf("Number of cases in table: %s \n", c.Style().Element(x.Field("n.cases"), 0))
	c.Printf("Number of factors: %s \n", format.Int(x.Field("n.vars").IntAt(0)))
	if x.Field("statistic").IsNull() {
		return x
	}
	statistic := x.Field("statistic").FloatAt(0)
	if value.IsFinite(statistic) && statistic > 0 {
		statistic = c.Do("round", x.Field("statistic"), value.Float(max(0, float64(digits)-math.Log10(statistic)))).FloatAt(0)
	}
	p := c.DoWith("format.pval", value.Of(x.Field("p.value")).With("digits", value.Int(digits)).With("eps", value.Float(0)))
	c.Printf("Test for independence of all factors:\n\tChisq = %s, df = %s, p-value = %s\n",
		c.Style().Float(statistic), c.Style().Element(x.Field("parameter"), 0), p.Strings()[0])
	if !c.IsTrue(x.Field("approx.ok")) {
		c.Print("\tChi-squared approximation may be incorrect\n")
	}
	return x
}
