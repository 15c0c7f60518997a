package linear

import (
	"math"
	"slices"
	"strings"

	"mlr/builtins/internal/dist"
	"mlr/builtins/internal/fit"
	"mlr/builtins/internal/linalg"
	"mlr/builtins/stats/formula"
	"mlr/builtins/stats/model"
	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var influence = slices.Concat(
	measure("hatvalues", "infl, ", "Returns the leverage of each observation.",
		func(_ *rt.Call, d *Deletion) value.Value { return d.padWith(d.Hat, 0) }),
	measure("rstandard", "infl, sd, type, ", "Returns residuals scaled to unit variance.", func(c *rt.Call, d *Deletion) value.Value {
		return d.vector(d.Standardised(rt.MatchChoice(c.Opt("type"), d.residualTypes())))
	}),
	measure("rstudent", "infl, res, ", "Returns residuals scaled by the variance estimated without each.",
		func(_ *rt.Call, d *Deletion) value.Value { return d.vector(d.Studentised()) }),
	measure("cooks.distance", "infl, res, sd, hat, ", "Returns Cook's distance for each observation.",
		func(_ *rt.Call, d *Deletion) value.Value { return d.vector(d.Cook()) }),
	measure("dfbeta", "infl, ", "Returns the change in each coefficient when an observation is left out.",
		func(_ *rt.Call, d *Deletion) value.Value {
			return d.matrix(d.changes(), d.m.KeptNames(), 0)
		}),
	measure("dfbetas", "infl, ", "Returns dfbeta in units of standard errors.", func(_ *rt.Call, d *Deletion) value.Value {
		return d.matrix(d.scaledChanges(), d.m.KeptNames(), 0)
	}),
	measure("influence", "do.coef = TRUE, ", "Returns what regression diagnostics are made from.",
		func(c *rt.Call, d *Deletion) value.Value {
			if d.m.Inherits("glm") {
				return d.parts(c).With("dev.res", d.vector(d.residuals)).With("pear.res", d.vector(d.pearson)).List()
			}
			return d.parts(c).With("wt.res", d.vector(d.residuals)).List()
		}),
	[]rt.Builtin{
		diagnostic("lm.influence", ", do.coef = TRUE", "Returns what regression diagnostics are made from.",
			func(c *rt.Call, d *Deletion) value.Value {
				return d.parts(c).With("wt.res", d.vector(d.residuals)).List()
			}),
		diagnostic("dffits", "", "Returns the scaled change in each fitted value when its observation is left out.",
			func(_ *rt.Call, d *Deletion) value.Value {
				return d.vector(d.dffits())
			}),
		diagnostic("covratio", "", "Returns how leaving out each observation changes the volume of the covariance.",
			func(_ *rt.Call, d *Deletion) value.Value {
				return d.vector(d.covarianceRatios())
			}),
		diagnostic("influence.measures", "", "Tabulates the deletion diagnostics and marks the large ones.", measures),
		{
			Name: "hat", Formals: "x, intercept = TRUE",
			Help:    "Returns the leverages of a matrix of predictors.",
			Example: "hat(1:5)",
			Fn: func(c *rt.Call) value.Value {
				if c.Arg("x").Inherits("qr") {
					return value.Floats(fit.QROf(c.Arg("x")).Leverages())
				}
				x := linalg.Of(c.Do("as.matrix", c.Arg("x"))).Clone()
				if c.Bool("intercept") {
					x = linalg.Column(fit.Repeat(1, x.Rows)).Beside(x)
				}
				return value.Floats(fit.Decompose(x, fit.Tolerance).Leverages())
			},
		},
		model.Printer("infl", "digits", printMeasures),
		{Name: "summary.infl", Formals: "object, digits, ...", Flags: rt.Method,
			Help: "Shows the influential observations.", Fn: summariseMeasures},
	},
)

func diagnostic(name, formals, help string, f func(*rt.Call, *Deletion) value.Value) rt.Builtin {
	return rt.Builtin{
		Name: name, Formals: "model" + formals, Help: help, Example: name + "(lm(mpg ~ wt, mtcars))",
		Fn: func(c *rt.Call) value.Value {
			m := model.Of(c)
			if !m.Inherits("mlm") || !slices.Contains([]string{"hatvalues.lm", "rstandard.lm", "rstudent.lm", "cooks.distance.lm"}, name) {
				return f(c, NewDeletion(c, m))
			}
			each := value.Map(Responses(c, m), func(one model.Fit) value.Value { return f(c, NewDeletion(c, one)) })
			if name == "hatvalues.lm" {
				return each[0].Bare()
			}
			return c.Do("cbind", each...).WithDimNames(each[0].Names(), m.Field("residuals").DimNames(1))
		},
	}
}

// measure returns a generic and its method for linear and generalised linear models. The argument
// infl would only save work, so it is not read.
func measure(name, formals, help string, f func(*rt.Call, *Deletion) value.Value) []rt.Builtin {
	method := diagnostic(name+".lm", ", "+formals+"...", help, f)
	method.Flags, method.Example = rt.Method, ""
	for _, override := range []string{"res", "sd", "hat"} {
		if strings.Contains(formals, " "+override+",") {
			method.Unsupported = strings.TrimSpace(method.Unsupported + " " + override)
		}
	}
	return []rt.Builtin{model.Generic(name, "model, ...", help, nil), method}
}

// Deletion holds what happens to a fit when each observation with weight is left out in turn
// (Belsley, Kuh and Welsch 1980; Williams 1987 for generalised linear models).
type Deletion struct {
	Hat, Sigma []float64
	Names      []string

	m                  model.Fit
	q                  linalg.Matrix
	residuals, pearson []float64 // weighted, or deviance and Pearson residuals
	dispersion         float64
}

// NewDeletion works out the leverages and the leave-one-out standard deviations.
func NewDeletion(c *rt.Call, m model.Fit) *Deletion {
	used, q := Used(m), m.QR()
	if len(used) != q.Rows {
		panic(value.Errorf("non-NA residual length does not match cases used in fitting"))
	}
	unpadded := m.WithField("na.action", value.Null).Share()
	residuals := func(kind string) []float64 {
		return fit.Take(c.DoWith("residuals", value.Of(unpadded).With("type", value.Str(kind))).Floats(), used)
	}
	d := &Deletion{m: m, q: q.Q(q.Rank), residuals: residuals("deviance"), pearson: residuals("pearson"),
		Names: m.Field("residuals").Names()}
	if d.dispersion = RSS(m) / m.Number("df.residual"); m.Inherits("glm") {
		d.dispersion = model.Number(c.Do("summary", m.Value).Field("dispersion"))
	}
	if m.Inherits("glm") && m.Number("df.residual") == 0 { // as its deviance residuals have none
		d.Names = nil
	}
	if d.Names != nil && len(used) < len(d.Names) {
		d.Names = fit.Take(d.Names, used)
	}
	d.Hat = value.Map(d.q.RowSquares(), func(h float64) float64 {
		if h > 1-10*fit.Epsilon {
			return 1
		}
		return h
	})
	total := fit.SumSquares(d.residuals, nil)
	d.Sigma = fit.Fill(len(used), func(i int) float64 {
		return math.Sqrt((total - d.residuals[i]*d.predictive(d.residuals, i)) / float64(q.Rows-q.Rank-1))
	})
	return d
}

func (d *Deletion) predictive(residuals []float64, i int) float64 {
	if d.Hat[i] == 1 {
		return 0
	}
	return residuals[i] / (1 - d.Hat[i])
}

// each returns f of every observation, with NaN where a leverage of 1 leaves it undefined.
func (d *Deletion) each(f func(i int, hat float64) float64) []float64 {
	return fit.Fill(len(d.Hat), func(i int) float64 {
		if x := f(i, d.Hat[i]); !math.IsInf(x, 0) {
			return x
		}
		return math.NaN()
	})
}

// vector returns a measure in the form of the residuals, which may be a time series.
func (d *Deletion) vector(x []float64) value.Value {
	if residuals := d.m.Field("residuals"); residuals.Len() == len(x) && d.Names != nil && !d.m.Inherits("glm") {
		return d.m.Pad(value.Nums(x...).WithAttrsOf(residuals))
	}
	return d.padWith(x, value.NAFloat)
}

func (d *Deletion) padWith(x []float64, fill float64) value.Value {
	return filled(d.m.Pad(value.Nums(x...).WithNames(d.Names)), fill)
}

func (d *Deletion) matrix(x linalg.Matrix, heads []string, fill float64) value.Value {
	return filled(d.m.Pad(x.Value(d.Names, heads)), fill)
}

func filled(x value.Value, fill float64) value.Value {
	return value.Floats(value.Map(x.Floats(), func(a float64) float64 {
		if value.IsNA(a) {
			return fill
		}
		return a
	})).WithAttrsOf(x)
}

func (d *Deletion) parts(c *rt.Call) value.Items {
	out := value.Named("hat", d.padWith(d.Hat, 0))
	if c.Bool("do.coef") {
		out.Add("coefficients", d.matrix(d.changes(), d.m.KeptNames(), 0))
	}
	return out.With("sigma", d.padWith(d.Sigma, math.Sqrt(fit.SumSquares(d.residuals, nil)/d.m.Number("df.residual"))))
}

func (d *Deletion) residualTypes() []string {
	if d.m.Inherits("glm") {
		return []string{"deviance", "pearson"}
	}
	return []string{"sd.1", "predictive"}
}

// Standardised returns the residuals of a kind, "deviance", "pearson" or "predictive", scaled.
func (d *Deletion) Standardised(kind string) []float64 {
	residuals := d.residuals
	if kind == "pearson" {
		residuals = d.pearson
	}
	return d.each(func(i int, hat float64) float64 {
		if kind == "predictive" {
			return residuals[i] / (1 - hat)
		}
		return residuals[i] / math.Sqrt(d.dispersion*(1-hat))
	})
}

// Studentised returns the residuals that test each observation as an outlier.
func (d *Deletion) Studentised() []float64 {
	family := model.Fit{Value: d.m.Field("family")}.Text("family")
	return d.each(func(i int, hat float64) float64 {
		r := math.Copysign(math.Sqrt(d.residuals[i]*d.residuals[i]+hat*d.pearson[i]*d.pearson[i]/(1-hat)), d.residuals[i])
		if family == "binomial" || family == "poisson" {
			return r
		}
		return r / d.Sigma[i]
	})
}

// Cook returns Cook's distances.
func (d *Deletion) Cook() []float64 {
	return d.each(func(i int, hat float64) float64 {
		r := d.pearson[i] / (1 - hat)
		return r * r * hat / (d.dispersion * float64(d.q.Cols))
	})
}

func (d *Deletion) dffits() []float64 {
	return d.each(func(i int, hat float64) float64 { return d.residuals[i] * math.Sqrt(hat) / (d.Sigma[i] * (1 - hat)) })
}

func (d *Deletion) covarianceRatios() []float64 {
	df := float64(d.q.Rows - d.q.Cols)
	return d.each(func(i int, hat float64) float64 {
		t := d.residuals[i] / (d.Sigma[i] * math.Sqrt(1-hat))
		return 1 / ((1 - hat) * math.Pow((df-1+t*t)/df, float64(d.q.Cols)))
	})
}

// mostSolvedRows is the size up to which each row is solved for, so that a residue of zero is R's.
const mostSolvedRows = 500

func (d *Deletion) changes() linalg.Matrix {
	qr, solved := d.m.QR(), d.q.T()
	if d.q.Rows > mostSolvedRows {
		solved = qr.RInverse().Times(solved)
	} else {
		for i := range solved.Cols {
			copy(solved.Col(i), qr.BackSolve(solved.Col(i)))
		}
	}
	return solved.T().ScaledRows(fit.Fill(len(d.Hat), func(i int) float64 { return d.predictive(d.residuals, i) }))
}

func (d *Deletion) scaledChanges() linalg.Matrix {
	out := d.changes()
	for j, se := range model.StandardErrors(d.m.QR().Unscaled()) {
		for i, sigma := range d.Sigma {
			out.Col(j)[i] /= sigma * se
		}
	}
	return out
}

func measures(c *rt.Call, d *Deletion) value.Value {
	names := value.Map(d.m.KeptNames(), func(name string) string {
		if name == formula.Intercept {
			return "1_"
		}
		return name
	})
	heads := value.Map(c.Do("abbreviate", value.Strings(names)).Strings(), func(s string) string { return "dfb." + s })
	heads = append(heads, "dffit", "cov.r", "cook.d", "hat")
	table := d.scaledChanges()
	for _, column := range [][]float64{d.dffits(), d.covarianceRatios(), d.Cook(), d.Hat} {
		table = table.Beside(linalg.Column(column))
	}
	n, k := float64(len(fit.Where(len(d.Hat), func(i int) bool { return d.Hat[i] > 0 }))), float64(len(names))
	large := fit.Fill(len(table.Data), func(i int) bool {
		switch x := table.Data[i]; heads[i/table.Rows] {
		case "dffit":
			return math.Abs(x) > 3*math.Sqrt(k/(n-k))
		case "cov.r":
			return math.Abs(1-x) > 3*k/(n-k)
		case "cook.d":
			return dist.PF(x, k, n-k, dist.Lower) > 0.5
		case "hat":
			return x > 3*k/n
		default:
			return math.Abs(x) > 1
		}
	})
	numbers := table.Value(d.Names, heads)
	flags := d.m.Pad(value.FromBools(large).WithAttrsOf(numbers))
	return value.Named("infmat", d.withUnchangedRows(numbers)).With("is.inf", flags).Join(d.m.Pick("call")).List().
		WithClass("infl")
}

// withUnchangedRows gives the rows that na.exclude left out the measures of a row with no influence.
func (d *Deletion) withUnchangedRows(numbers value.Value) value.Value {
	omitted := d.m.Field("na.action")
	if !omitted.Inherits("exclude") {
		return numbers
	}
	padded := d.m.Pad(numbers)
	table := linalg.Of(padded).Clone()
	for j, x := range append(make([]float64, table.Cols-4), value.NAFloat, 1, value.NAFloat, 0) {
		for _, i := range omitted.Ints() {
			table.Set(int(i)-1, j, x)
		}
	}
	return value.Floats(table.Data).WithAttrsOf(padded)
}

func flaggedRows(x model.Fit) []int {
	flags := linalg.Of(x.Field("is.inf"))
	return fit.Where(flags.Rows, func(i int) bool { return slices.Contains(flags.Row(i), 1) })
}

func printMeasures(c *rt.Call, x model.Fit) {
	c.Print("Influence measures of\n\t " + model.Deparse(x.Field("call"), " ") + " :\n\n")
	marks := slices.Repeat([]string{" "}, linalg.Of(x.Field("infmat")).Rows)
	for _, i := range flaggedRows(x) {
		marks[i] = "*"
	}
	model.Print(c, c.DoWith("data.frame", value.Of(x.Field("infmat")).With("inf", value.Strings(marks))), model.Digits(c, 4))
}

func summariseMeasures(c *rt.Call) value.Value {
	x, digits := model.Of(c), max(2, c.Style().Digits-5)
	if c.Has("digits") {
		digits = c.Count("digits")
	}
	c.Print("Potentially influential observations of\n\t " + model.Deparse(x.Field("call"), " ") + " :\n")
	rows := flaggedRows(x)
	if len(rows) == 0 {
		c.Print("NONE\n")
		return value.Floats(nil)
	}
	axes := [][]int{rows, vec.Positions(x.Field("infmat").Dim()[1])}
	table, flags := vec.SubsetArray(x.Field("infmat"), axes), vec.SubsetArray(x.Field("is.inf"), axes).Ints()
	text := c.Style().Floats(model.Round(c, table.Floats(), digits))
	for i := range text {
		text[i] = format.PadLeft(text[i], len(text[len(text)-1])) + []string{"", "_*"}[max(0, flags[i])]
	}
	c.Print("\n")
	model.PrintText(c, text, table, 1)
	return c.Invisible(table)
}
