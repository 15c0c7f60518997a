package aov

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"mlr/builtins/internal/fit"
	"mlr/builtins/stats/formula"
	"mlr/builtins/stats/linear"
	"mlr/builtins/stats/model"
	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var reports = []rt.Builtin{
	model.Printer("aov", "intercept = FALSE", func(c *rt.Call, m model.Fit) {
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
	model.Method("summary.aov", "object, intercept = FALSE, split, expand.split = TRUE, ...", "Returns the table of an analysis of variance.",
		func(c *rt.Call) value.Value {
			return summarise(c, model.Of(c), c.Bool("intercept"), c.Opt("split"))
		}),
	model.Method("summary.aovlist", "object, split, expand.split = TRUE, ...", "Returns the table of each stratum.", func(c *rt.Call) value.Value {
		var out value.Items
		strata := c.Arg("object").Items().Without(formula.Intercept)
		for i, m := range strata.Values {
			out.Add("Error: "+strata.Name(i), summarise(c, model.Fit{Value: m.WithField("xlevels", c.Arg("object").Attr("xlevels"))}, false, c.Opt("split")))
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

func sums(m model.Fit, intercept bool, split value.Value, expand bool) *linear.Sums {
	whole, s := linear.Sequential(m, intercept), &linear.Sums{}
	first := int(value.BoolToInt(!intercept && m.Rank() > 0 && m.Field("assign").IntAt(0) == 0))
	for i, label := range whole.Labels {
		s.Add(label, whole.DF[i], whole.Squares[i])
		effects := m.Numbers("effects")[first : first+int(whole.DF[i])]
		parts := split.Field(label)
		if expand {
			parts = partsOf(m, split, label)
		}
		for k := range parts.Len() {
			name := cmp.Or(parts.Items().Name(k), "C"+strconv.Itoa(k+1))
			part := value.Nums(effects...).Take(value.Map(parts.At(k).Ints(),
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

// partsOf returns the columns of a term that make each part of its split. An interaction that has no
// split of its own crosses those of its factors.
func partsOf(m model.Fit, split value.Value, label string) value.Value {
	t := m.Terms()
	j := slices.Index(t.Labels, label)
	if own := split.Field(label); !own.IsNull() || j < 0 || split.IsNull() {
		return own
	}
	parts, stride := value.Named("", value.Int(1)), 1
	for _, name := range fit.Take(t.Names, t.List[j]) {
		assign, main := m.Field("assign").Ints(), int32(slices.Index(t.Labels, name)+1)
		width, own := len(fit.Where(len(assign), func(k int) bool { return assign[k] == main })), split.Field(name).Items()
		if width == 0 { // the factor itself is in another stratum
			width = max(1, m.Field("xlevels").Field(name).Len()-1)
		}
		if own.Len() == 0 {
			own = value.Of(vec.Sequence(width))
		}
		var crossed value.Items
		for k, columns := range own.Values {
			for i, before := range parts.Values {
				var at []int32
				for _, column := range columns.Ints() {
					at = append(at, value.Map(before.Ints(), func(b int32) int32 { return b + int32(stride)*(column-1) })...)
				}
				crossed.Add(strings.Trim(parts.Name(i)+"."+own.Name(k), "."), value.Ints(at))
			}
		}
		parts, stride = crossed, stride*width
	}
	return parts.Without("").List()
}

func summarise(c *rt.Call, m model.Fit, intercept bool, split value.Value) value.Value {
	if t := m.Terms(); slices.ContainsFunc(split.Names(), func(name string) bool {
		return !slices.Contains(t.Labels, name)
	}) {
		panic(value.Errorf("unknown name(s) in the 'split' list"))
	}
	table := func(m model.Fit) value.Value {
		s := sums(m, intercept, split, c.Bool("expand.split"))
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
		names := value.Items{Names: m.Field("coefficients").DimNames(1)}
		for j, one := range linear.Responses(c, m) {
			tables.Add(" Response "+cmp.Or(names.Name(j), strconv.Itoa(j+1)), table(one))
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
	responses, rows, df := []model.Fit{m}, []string{"Sum of Squares"}, m.Number("df.residual")
	if m.Inherits("mlm") {
		responses = linear.Responses(c, m)
		if rows = m.Field("coefficients").DimNames(1); rows == nil || slices.Contains(rows, "") {
			rows = value.Map(formula.Numbers(c, len(responses)), func(j string) string { return "resp " + j })
		}
	}
	all, digits := value.Map(responses, func(one model.Fit) *linear.Sums { return sums(one, intercept, value.Null, false) }), c.Style().Digits
	s := all[0]
	squares := model.Format(c, digits, model.Zap(c, slices.Concat(value.Map(all, func(s *linear.Sums) []float64 { return s.Squares })...), digits)...)
	var cells []string
	for i, n := range s.DF {
		cells = append(append(cells, fit.Fill(len(all), func(k int) string { return squares[k*len(s.DF)+i] })...), model.Cat(c, n))
	}
	c.Print("\nTerms:\n" + model.Grid(append(slices.Clone(rows), "Deg. of Freedom"), s.Labels, len(rows)+1, cells).Text(c.Width()) + "\n")
	if df > 0 {
		errors := value.Map(responses, func(one model.Fit) string { return model.Cat(c, math.Sqrt(linear.RSS(one)/df)) })
		c.Print("Residual standard error" + format.Plural(len(errors)) + ": " + strings.Join(errors, " ") + "\n")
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
	r := q.R(q.Rank)
	r.Cols, r.Data = q.Rank, r.Data[:q.Rank*q.Rank]
	size := func(x []float64) float64 { return fit.Total(len(x), func(i int) float64 { return math.Abs(x[i]) }) }
	return size(r.Data)-size(r.Diagonal()) <= math.Sqrt(fit.Epsilon)*size(r.Diagonal())
}
