package aov

import (
	"math"
	"slices"

	"mlr/builtins/internal/fit"
	"mlr/builtins/stats/formula"
	"mlr/builtins/stats/linear"
	"mlr/builtins/stats/model"
	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/value"
)

var reports = []rt.Builtin{
	model.Printer("aov", "intercept = FALSE", func(c *rt.Call, m model.Fit) {
		if m.Inherits("maov") {
			panic(c.Unsupported("several responses"))
		}
		if !m.Field("call").IsNull() {
			c.Print("Call:\n   " + m.Call() + "\n")
		}
		printTerms(c, m, c.Bool("intercept"))
	}),
	model.Printer("aovlist", "", func(c *rt.Call, x model.Fit) {
		c.Print("\nCall:\n" + model.Deparse(x.Attr("call"), "\n") + "\n")
		number := 0
		for i, name := range x.Names() {
			if m := (model.Fit{Value: x.At(i)}); name == formula.Intercept {
				c.Print("\nGrand Mean: " + model.Cat(c, m.Number("coefficients")) + "\n")
			} else {
				number++
				c.Printf("\nStratum %d: %s\n", number, name)
				printTerms(c, m, false)
			}
		}
	}),
	model.Method("summary.aov", "object, intercept = FALSE, split, ...", "Returns the table of an analysis of variance.",
		func(c *rt.Call) value.Value {
			return summarise(c, model.Of(c), c.Bool("intercept"), c.Opt("split"))
		}),
	model.Method("summary.aovlist", "object, split, ...", "Returns the table of each stratum.", func(c *rt.Call) value.Value {
		var out value.Items
		strata := c.Arg("object").Items().Without(formula.Intercept)
		for i, m := range strata.Values {
			out.Add("Error: "+strata.Name(i), summarise(c, model.Fit{Value: m}, false, c.Opt("split")))
		}
		return out.List().WithClass("summary.aovlist")
	}),
	model.Refusing("symbolic.cor", model.Printer("summary.aov", "digits, symbolic.cor = FALSE, signif.stars", printSummary)),
	model.Printer("summary.aovlist", "digits, signif.stars", func(c *rt.Call, x model.Fit) {
		for i, name := range x.Names() {
			c.Print("\n" + name + "\n")
			printSummary(c, model.Fit{Value: x.At(i)})
		}
	}),
}

func sums(m model.Fit, intercept bool, split value.Value) *linear.Sums {
	whole, s := linear.Sequential(m, intercept), &linear.Sums{}
	first := int(value.BoolToInt(!intercept && m.Rank() > 0 && m.Field("assign").IntAt(0) == 0))
	for i, label := range whole.Labels {
		s.Add(label, whole.DF[i], whole.Squares[i])
		effects := m.Numbers("effects")[first : first+int(whole.DF[i])]
		for k, name := range split.Field(label).Names() {
			part := value.Nums(effects...).Take(value.Map(split.Field(label).At(k).Ints(),
				func(j int32) int { return int(j) - 1 })).Floats()
			s.Add("  "+label+": "+name, float64(len(part)), fit.SumSquares(part, nil))
		}
		first += len(effects)
	}
	if df := m.Number("df.residual"); df > 0 {
		s.Add("Residuals", df, linear.RSS(m))
	}
	return s
}

func summarise(c *rt.Call, m model.Fit, intercept bool, split value.Value) value.Value {
	if t := m.Terms(); slices.ContainsFunc(split.Names(), func(name string) bool {
		return !slices.Contains(t.Labels, name) || len(t.Relatives(slices.Index(t.Labels, name))) > 0
	}) {
		panic(c.Unsupported("a 'split' of anything but terms that are in no interaction"))
	}
	table := func(m model.Fit) value.Value {
		s := sums(m, intercept, split)
		width := max(len(formula.Intercept)*int(value.BoolToInt(m.Rank() > 0 && m.Field("assign").IntAt(0) == 0)),
			format.MaxWidth(s.Labels))
		s.Labels = value.Map(s.Labels, func(label string) string { return format.PadRight(label, width) })
		t := s.Table(m.Number("df.residual") > 0)
		t.Columns.Values[0] = value.Floats(s.DF)
		return t.Value()
	}
	var tables value.Items
	if !m.Inherits("mlm") {
		tables.Add("", table(m))
	} else {
		for _, one := range linear.Responses(c, m) {
			tables.Add(" Response "+one.Response(), table(one))
		}
	}
	return tables.List().WithClass("summary.aov", "listof").WithAttr("na.action", m.Field("na.action"))
}

func printSummary(c *rt.Call, x model.Fit) {
	for i, table := range x.Elems() {
		if x.Len() == 1 {
			model.AnovaLayout(c, table, model.Digits(c, 3)).Print(c)
			continue
		}
		c.Print(x.Items().Name(i) + " :\n")
		model.AnovaLayout(c, table, model.Digits(c, 2)).Print(c)
		c.Print("\n")
	}
	if text := formula.DescribeOmitted(x.Attr("na.action")); text != "" {
		c.Print(text + "\n")
	}
}

func printTerms(c *rt.Call, m model.Fit, intercept bool) {
	s, digits := sums(m, intercept, value.Null), c.Style().Digits
	var cells []string
	for i, squares := range model.Format(c, digits, model.Zap(c, s.Squares, digits)...) {
		cells = append(cells, squares, model.Cat(c, s.DF[i]))
	}
	c.Print("\nTerms:\n" + model.Grid([]string{"Sum of Squares", "Deg. of Freedom"}, s.Labels, 2, cells).Text(c.Width()) + "\n")
	df := m.Number("df.residual")
	if df > 0 {
		c.Print("Residual standard error: " + model.Cat(c, math.Sqrt(linear.RSS(m)/df)) + "\n")
	}
	if q := m.QR(); len(s.Labels) > int(value.BoolToInt(df > 0)) {
		if q.Rank < q.Cols {
			c.Printf("%d out of %d effects not estimable\n", q.Cols-q.Rank, q.Cols)
		}
		if isOrthogonal(q) {
			c.Print("Estimated effects are balanced\n")
		} else {
			c.Print("Estimated effects may be unbalanced\n")
		}
	}
	m.PrintOmitted(c, "", "\n")
}

func isOrthogonal(q *fit.QR) bool {
	r := q.R(min(q.Rows, q.Cols))
	size := func(x []float64) float64 { return fit.Total(len(x), func(i int) float64 { return math.Abs(x[i]) }) }
	return size(r.Data)-size(r.Diagonal()) <= math.Sqrt(fit.Epsilon)*size(r.Diagonal())
}
