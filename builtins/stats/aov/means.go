package aov

import (
	"math"
	"slices"
	"strings"

	"mlr/builtins/internal/fit"
	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/linalg"
	"mlr/builtins/internal/moments"
	"mlr/builtins/stats/formula"
	"mlr/builtins/stats/linear"
	"mlr/builtins/stats/model"
	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var means = []rt.Builtin{
	{
		Name: "model.tables", Formals: `x, type = "effects", se = FALSE, cterms, ...`, Flags: rt.Generic,
		Help:    "Returns the tables of effects or means of an analysis of variance.",
		Example: `model.tables(aov(breaks ~ wool * tension, warpbreaks), "means")`,
		Fn:      modelTables,
	},
	{
		Name: "se.contrast", Formals: "object, contrast.obj, coef = c(-1, 1), data = NULL, ...", Flags: rt.Generic, Unsupported: "data",
		Help:    "Gives the standard error of a contrast between groups of observations.",
		Example: `se.contrast(aov(yield ~ block + N, npk), list(npk$N == "0", npk$N == "1"))`,
		Fn:      contrastErrors,
	},
	model.Printer("tables_aov", "digits = 4L", printTables),
}

// cells is a term with a mean and a count for each combination of levels.
type cells struct {
	label         string
	levels        value.Items // of each factor
	means, counts []float64
	hasNumbers    bool // a covariate, whose distinct values stand as levels
}

// factorTables averages each term's projection over its cells. For means, the intercept and the
// terms that it contains are added in. If m stands for a fit with strata, the projections are theirs.
func factorTables(c *rt.Call, m, strata model.Fit, wantMeans bool) (tables []cells, grandMean float64) {
	if !m.Inherits("aov") || m.Inherits("mlm") || !m.Field("weights").IsNull() {
		panic(value.Errorf("mlr's %s() takes only an unweighted aov fit with one response and one stratum", c.Generic()))
	}
	f, t, parts := m.Frame(c), m.Terms(), linear.Projections(m)
	stratified := strata.Inherits("aovlist")
	if stratified {
		projectStrata(parts, strata)
	}
	grandMean = rmath.Mean(parts.Col(0))
	for j, term := range t.List {
		factors := value.Map(fit.Take(f.Columns.Values, term), func(x value.Value) value.Value {
			if x.Kind() == value.Logical { // R counts it among the numbers here
				return x
			}
			return formula.AsFactor(c, x)
		})
		hasNumbers := slices.ContainsFunc(factors, func(x value.Value) bool { return !x.IsFactor() })
		if hasNumbers {
			c.Warn("non-factors ignored: %s", strings.Join(fit.Take(t.Names, term), ", "))
			if c.Generic() == "TukeyHSD" || slices.ContainsFunc(factors, value.Value.IsMatrix) {
				continue
			}
			factors = value.Map(factors, func(x value.Value) value.Value { return frame.AsFactor(c, x) })
		}
		if !slices.Contains(fit.Take(m.Field("assign").Ints(), m.QR().Kept()), int32(j+1)) {
			continue
		}
		values := linear.ColumnTotal(parts.Columns(fit.Where(parts.Cols, func(k int) bool {
			return k == j+1 || wantMeans && (k == 0 && !stratified || k > 0 && t.List[k-1].Within(term))
		})))
		table := average(t.Labels[j], value.Items{Values: factors, Names: fit.Take(t.Names, term)}, values)
		if table.hasNumbers = hasNumbers; wantMeans && stratified {
			table.means = moments.Shifted(table.means, -grandMean)
		}
		tables = append(tables, table)
	}
	return tables, grandMean
}

// projectStrata replaces each term's projection by that in its stratum, rotated back to the observations.
func projectStrata(parts linalg.Matrix, strata model.Fit) {
	rotation, first := model.Fit{Value: value.Named("qr", strata.Attr("error.qr")).List()}.QR(), 0
	for _, stratum := range strata.Elems() {
		m := model.Fit{Value: stratum}
		if m.Number("rank") > 0 {
			within := linear.Projections(m)
			for _, term := range slices.Compact(fit.Take(m.Field("assign").Ints(), m.QR().Kept())) {
				rotated := make([]float64, parts.Rows)
				copy(rotated[first:], within.Col(int(term)))
				copy(parts.Col(int(term)), rotation.Qy(rotated))
			}
		}
		first += m.Field("residuals").Len()
	}
}

func average(label string, factors value.Items, x []float64) cells {
	out, cell, size := cells{label: label}, make([]int, len(x)), 1
	for k, factor := range factors.Values {
		for i, code := range factor.Ints() {
			cell[i] += size * int(code-1)
		}
		size *= len(frame.Levels(factor))
		out.levels.Add(factors.Name(k), factor.Attr("levels"))
	}
	sums := value.Alloc[rmath.Accumulator](size)
	out.counts = make([]float64, size)
	for i, at := range cell {
		sums[at].Add(x[i])
		out.counts[at]++
	}
	out.means = fit.Fill(size, func(at int) float64 {
		if out.counts[at] == 0 {
			return value.NAFloat
		}
		return sums[at].Over(out.counts[at])
	})
	return out
}

func (t cells) array(x value.Value) value.Value {
	return x.WithDim(value.Map(t.levels.Values, value.Value.Len)...).WithAttr("dimnames", t.levels.List())
}

func (t cells) isBalanced() bool { return slices.Min(t.counts) == slices.Max(t.counts) }

// withoutStrata fits the treatments of a design alone. In a balanced design their effects are those of the
// strata. It also returns the residual mean square of each term's stratum.
func withoutStrata(c *rt.Call, strata model.Fit) (model.Fit, map[string]float64) {
	variances := map[string]float64{}
	for _, stratum := range strata.Elems() {
		m := model.Fit{Value: stratum}
		for _, label := range linear.Sequential(m, false).Labels {
			if _, seen := variances[label]; seen {
				panic(c.Unsupported("a term in more than one stratum"))
			}
			variances[label] = meanSquare(m)
		}
	}
	if strata.Len() == 0 {
		panic(rt.Invalid("x"))
	}
	treatments := c.Do("formula", strata.At(0).Field("terms"))
	return model.Fit{Value: c.Eval(formula.WithArgument(strata.Attr("call"), "formula", treatments), formula.Env(c, strata.Attr("terms"))).Share()}, variances
}

func meanSquare(m model.Fit) float64 { return linear.RSS(m) / m.Number("df.residual") }

func modelTables(c *rt.Call) value.Value {
	m, kind := model.Of(c), c.Choice("type", "effects", "means")
	wantErrors, variances := c.Bool("se"), map[string]float64(nil)
	if m.Inherits("aovlist") {
		if m, variances = withoutStrata(c, m); wantErrors && kind == "means" {
			c.Warn("SEs for type 'means' are not yet implemented")
			wantErrors = false
		}
	}
	all, grandMean := factorTables(c, m, model.Of(c), kind == "means")
	if c.Has("cterms") && variances == nil { // R shows every table of a fit with strata
		all = slices.DeleteFunc(all, func(t cells) bool { return !slices.Contains(c.Strings("cterms"), t.label) })
	}
	var tables, counts, errors value.Items
	if kind == "means" && m.Terms().Intercept {
		tables.Add("Grand mean", value.Float(grandMean))
	}
	for _, t := range all {
		tables.Add(t.label, t.array(value.Floats(t.means)).WithClass("mtable"))
		if t.hasNumbers {
			continue
		}
		if t.isBalanced() {
			counts.Add(t.label, value.Int(int(t.counts[0])))
		} else {
			counts.Add(t.label, t.array(value.Floats(t.counts)))
		}
		variance, inStratum := variances[t.label]
		if !inStratum {
			variance = meanSquare(m) * float64(1+value.BoolToInt(kind == "means"))
		}
		errors.Add(t.label, value.Float(math.Sqrt(variance/t.counts[0])))
	}
	out := value.Named("tables", tables.List())
	if slices.ContainsFunc(all, func(t cells) bool { return !t.hasNumbers && !t.isBalanced() }) {
		if out.Add("n", counts.List()); wantErrors {
			c.Message("Design is unbalanced - use se.contrast() for se's\n")
		}
	} else if out.Add("n", vec.Combine(c, counts, false, true)); wantErrors {
		out.Add("se", errors.List().WithAttr("type", value.Str(kind)))
	}
	return out.List().WithAttr("type", value.Str(kind)).WithClass("tables_aov", "list.of")
}

func printTables(c *rt.Call, x model.Fit) {
	digits, tables, counts := c.Count("digits"), x.Field("tables"), x.Field("n")
	kind := model.Fit{Value: value.Named("type", x.Attr("type")).List()}.Text("type")
	c.Print("Tables of " + kind + "\n")
	for i, name := range tables.Names() {
		table := tables.At(i).WithoutAttrs("class")
		if name == "Grand mean" {
			c.Print("Grand mean\n")
			c.Do("print", table.WithNames([]string{""}))
			continue
		}
		if c.Print("\n " + name + " \n"); counts.IsList() && !counts.Field(name).IsNull() {
			printTable(c, withCounts(c, table, counts.Field(name)), digits)
		} else {
			printTable(c, table, digits)
		}
	}
	if errors := x.Field("se"); !errors.IsNull() {
		c.Print("\nStandard errors " + map[string]string{"effects": "of effects", "means": "for differences of means"}[kind] + "\n")
		var cells []string
		for i, text := range model.Format(c, digits, vec.Floats(c, errors)...) {
			cells = append(cells, text, format.Int(counts.IntAt(i)))
		}
		c.Print(model.Grid([]string{"", "replic."}, errors.Names(), 2, cells).Text(c.Width()))
	}
}

// withCounts puts a row of counts under each row of a table.
func withCounts(c *rt.Call, table, counts value.Value) value.Value {
	x, n := table.Floats(), vec.Floats(c, vec.Recycle(counts, table.Len()))
	both := value.Floats(fit.Fill(2*len(x), func(i int) float64 { return [][]float64{x, n}[i%2][i/2] }))
	dim, names := table.Dim(), table.Attr("dimnames").Clone()
	if len(dim) == 1 {
		return both.WithDim(2, len(x)).WithDimNames([]string{"", "rep"}, table.Names())
	}
	dim[0] *= 2
	names.SetElem(0, value.Strings(fit.Fill(dim[0], func(i int) string { return []string{table.DimNames(0)[i/2], "rep"}[i%2] })))
	return both.WithDim(dim...).WithAttr("dimnames", names)
}

func printTable(c *rt.Call, table value.Value, digits int) {
	x := table.Floats()
	if table.Attr("dimnames").Names() == nil {
		model.Print(c, table, digits)
		return
	}
	text := c.Style().Floats(model.Zap(c, x, digits))
	for i, a := range x {
		if value.IsNA(a) {
			text[i] = ""
		}
	}
	model.PrintText(c, text, table, 1)
}

func contrastErrors(c *rt.Call) value.Value {
	m, given := model.Of(c), c.Arg("contrast.obj")
	if !m.Inherits("lm") || m.Inherits("mlm") {
		panic(c.Unsupported("anything but a fit with one response and one stratum"))
	}
	q, contrasts := m.QR(), given
	if given.IsList() {
		if len(c.Floats("coef")) != given.Len() {
			panic(value.Errorf("'coef' must have same length as 'contrast.obj'"))
		}
		contrasts = c.Do("%*%", c.Do("proportions", c.Do("cbind", given.Elems()...), value.Int(2)), c.Arg("coef"))
	}
	weights := linalg.Of(contrasts)
	if weights.Rows != q.Rows || !weights.IsFinite() {
		panic(value.Errorf("the contrast defined is empty (has no TRUE elements) or has the wrong length"))
	}
	return value.Floats(fit.Fill(weights.Cols, func(j int) float64 {
		return math.Sqrt(meanSquare(m) * fit.SumSquares(q.Qty(weights.Col(j))[:q.Rank], nil))
	})).WithNames(given.DimNames(1))
}
