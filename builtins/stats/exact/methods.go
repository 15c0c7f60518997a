package exact

import (
	"math"
	"slices"
	"strings"

	"mlr/builtins/internal/linalg"
	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var fitMethods = []rt.Builtin{
	{
		Name: "coef.mlfit", Formals: "object, ...", Flags: rt.Method, Help: "Gives the estimates of an mlfit.",
		Fn: func(c *rt.Call) value.Value { return c.At(0).Field("par") },
	},
	{
		Name: "vcov.mlfit", Formals: "object, ...", Flags: rt.Method, Help: "Gives the inverse of the observed information.",
		Fn: func(c *rt.Call) value.Value { return c.At(0).Field("vcov") },
	},
	{
		Name: "logLik.mlfit", Formals: "object, ...", Flags: rt.Method, Help: "Gives the maximised log-likelihood.",
		Fn: func(c *rt.Call) value.Value {
			f := asFit(c.At(0))
			return value.Float(f.logLik()).WithAttr("df", value.Int(f.df())).WithClass("logLik")
		},
	},
	{
		Name: "print.mlfit", Formals: `x, digits = max(3L, getOption("digits") - 3L), ...`, Flags: rt.Method | rt.Invisible, Help: "Prints an mlfit.",
		Fn: func(c *rt.Call) value.Value {
			f := asFit(c.At(0))
			return f.print(c, func() {
				c.DoWith("print", value.Of(value.Nums(f.estimates()...).WithNames(f.labels())).With("digits", c.Arg("digits")))
			})
		},
	},
	{
		Name: "summary.mlfit", Formals: "object, ...", Flags: rt.Method, Help: "Tabulates estimates, standard errors and Wald tests.",
		Fn: func(c *rt.Call) value.Value {
			return c.At(0).WithField("coefficients", asFit(c.At(0)).table(c)).WithClass("summary.mlfit")
		},
	},
	{
		Name: "print.summary.mlfit", Formals: `x, digits = max(3L, getOption("digits") - 3L), ...`, Flags: rt.Method | rt.Invisible,
		Help: "Prints the summary of an mlfit.",
		Fn: func(c *rt.Call) value.Value {
			return asFit(c.At(0)).print(c, func() {
				c.DoWith("printCoefmat", value.Of(c.At(0).Field("coefficients")).With("digits", c.Arg("digits")).Join(c.Dots()))
			})
		},
	},
	{
		Name: "confint.mlfit", Formals: "object, parm, level = 0.95, ...", Flags: rt.Method, Help: "Gives profile-likelihood intervals.",
		Fn: intervals,
	},
	{
		Name: "anova.mlfit", Formals: "object, ...", Flags: rt.Method, Help: "Compares nested fits by likelihood-ratio tests.",
		Fn: likelihoodRatios,
	},
	{
		Name: "plot.mlfit", Formals: "x, parm, level = 0.95, ...", Flags: rt.Method | rt.Invisible, Help: "Draws each parameter's profile log-likelihood.",
		Fn: plotProfiles,
	},
}

// fit is the list that mlfit returns.
type fit struct{ value.Value }

func asFit(v value.Value) fit {
	n := v.Field("par").Len()
	if n == 0 || v.Field("vcov").Len() != n*n || v.Field("value").Len() != 1 || v.Field("lower").Len() != n || v.Field("upper").Len() != n {
		panic(value.Errorf("this is not the result of mlfit()"))
	}
	return fit{v}
}

func (f fit) estimates() []float64 { return f.Field("par").Floats() }
func (f fit) labels() []string     { return labels(f.Field("par")) }
func (f fit) error(i int) float64  { return math.Sqrt(linalg.Of(f.Field("vcov")).At(i, i)) }

func (f fit) sign() float64 {
	if f.Field("maximize") == value.True {
		return -1
	}
	return 1
}

func (f fit) logLik() float64 { return -f.sign() * f.Field("value").FloatAt(0) }

// df counts the parameters that their bounds do not fix.
func (f fit) df() (count int) {
	for i, lower := range f.Field("lower").Floats() {
		count += int(value.BoolToInt(lower < f.Field("upper").FloatAt(i)))
	}
	return count
}

func (f fit) print(c *rt.Call, coefficients func()) value.Value {
	c.Print("\nCall:\n" + strings.Join(format.Deparse(f.Field("call")), "\n") + "\n\nCoefficients:\n")
	coefficients()
	style := c.Style().WithDigits(max(5, c.Int("digits")+1))
	c.Printf("\nLog-likelihood: %s on %d parameter%s,  AIC: %s\n",
		style.Float(f.logLik()), f.df(), format.Plural(f.df()), style.Float(2*float64(f.df())-2*f.logLik()))
	if obstacle := rt.NameOf(f.Field("obstacle")); obstacle != "" {
		c.Printf("Derivatives are by Richardson-extrapolated differences: there is no rule for %s\n", obstacle)
	}
	if f.Field("convergence") != value.Int(converged) {
		c.Printf("Not converged: %s\n", rt.NameOf(f.Field("message")))
	}
	return f.Value
}

func (f fit) table(c *rt.Call) value.Value {
	all := vec.Positions(len(f.estimates()))
	z := value.Map(all, func(i int) float64 { return f.estimates()[i] / f.error(i) })
	tails := c.Do("pnorm", value.Floats(value.Map(z, func(x float64) float64 { return -math.Abs(x) }))).Floats()
	cells := slices.Concat(f.estimates(), value.Map(all, f.error), z, value.Map(tails, func(p float64) float64 { return 2 * p }))
	return value.Floats(cells).WithDim(len(all), 4).WithDimNames(f.labels(), []string{"Estimate", "Std. Error", "z value", "Pr(>|z|)"})
}

func likelihoodRatios(c *rt.Call) value.Value {
	fits := value.Map(append([]value.Value{c.At(0)}, c.Dots().Without("test").Values...), asFit)
	if len(fits) < 2 {
		panic(value.Errorf("anova() needs two or more nested fits to compare"))
	}
	var sizes, logLiks, dfs, statistics, pValues []float64
	for i, f := range fits {
		sizes, logLiks = append(sizes, float64(f.df())), append(logLiks, f.logLik())
		df, statistic, p := value.NAFloat, value.NAFloat, value.NAFloat
		if i > 0 {
			df, statistic = sizes[i]-sizes[i-1], 2*(logLiks[i]-logLiks[i-1])
		}
		if math.Abs(df) > 0 && statistic*df >= 0 {
			p = c.DoWith("pchisq", value.Of(value.Float(math.Abs(statistic)), value.Float(math.Abs(df))).With("lower.tail", value.False)).FloatAt(0)
		}
		dfs, statistics, pValues = append(dfs, df), append(statistics, statistic), append(pValues, p)
	}
	table := value.Named("Parameters", value.Floats(sizes)).With("logLik", value.Floats(logLiks)).With("Df", value.Floats(dfs)).
		With("Chisq", value.Floats(statistics)).With("Pr(>Chisq)", value.Floats(pValues)).List()
	return table.WithAttr("row.names", vec.Sequence(len(fits))).
		WithAttr("heading", value.Str("Likelihood-ratio tests\n")).WithClass("anova", "data.frame")
}
