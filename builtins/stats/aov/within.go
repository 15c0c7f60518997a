package aov

import (
	"math"
	"slices"
	"strings"

	"mlr/builtins/internal/dist"
	"mlr/builtins/internal/fit"
	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/linalg"
	"mlr/builtins/stats/model"
	rt "mlr/runtime"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

const withinFormals = "Sigma, T, M, X, idata"

// Repeated measures as several responses, with tests on contrasts among them (Dalgaard 2007).
var repeatedMeasures = []rt.Builtin{
	{
		Name: "mauchly.test", Formals: "object, ..., " + withinFormals, Flags: rt.Generic, Unsupported: "Sigma T",
		Help:    "Tests whether contrasts among several responses have equal variances and no correlation.",
		Example: "mauchly.test(lm(as.matrix(iris[1:4]) ~ 1), X = ~1)",
		Fn:      mauchly,
	},
	{
		Name: "estVar", Formals: "object, ...", Flags: rt.Generic,
		Help:    "Estimates the covariance of the errors of several responses.",
		Example: "estVar(lm(cbind(mpg, hp) ~ wt, mtcars))",
		Fn: func(c *rt.Call) value.Value {
			return c.Do("/", c.Do("crossprod", c.Do("weighted.residuals", c.Arg("object"))), c.Arg("object").Field("df.residual"))
		},
	},
}

// withinDesign returns the columns that the argument M or X stands for, given p responses.
func withinDesign(c *rt.Call, formal string, p int) linalg.Matrix {
	design := c.Arg(formal)
	if design.Inherits("formula") {
		data := c.Opt("idata")
		if data.IsNull() {
			data = frame.New(value.Named("index", vec.Sequence(p)))
		}
		design = c.Do("model.matrix", design, data)
	}
	if frame.Height(design) != p {
		panic(value.Errorf("'%s' must have a row for each response", formal))
	}
	return linalg.Of(design).Clone()
}

// onContrasts turns a model's responses into orthonormal contrasts within M and orthogonal to X.
func onContrasts(c *rt.Call, m model.Fit) model.Fit {
	if !c.Has("M") && !c.Has("X") {
		return m
	}
	p := residualFactor(c, m, 0).Cols
	inner, outer := linalg.New(p, 0), linalg.Identity(p, p)
	if c.Has("X") {
		inner = withinDesign(c, "X", p)
	}
	if c.Has("M") {
		outer = withinDesign(c, "M", p)
	}
	q := fit.Decompose(inner.Beside(outer), fit.Tolerance)
	own := fit.Where(q.Rank, func(j int) bool { return q.Pivot[j] >= inner.Cols })
	if len(own) == 0 {
		panic(value.Errorf("'X' leaves no contrasts to test"))
	}
	basis := q.Q(q.Rank).Columns(own)
	for _, part := range []string{"coefficients", "residuals", "fitted.values", "effects"} {
		m.Value = m.WithField(part, linalg.Of(m.Field(part)).Times(basis).Value(m.Field(part).DimNames(0), nil))
	}
	// R measures the generalised variance on the first independent rows of the projection.
	rows := fit.Decompose(basis.T(), fit.Tolerance)
	return model.Fit{Value: m.WithField("log.scale", value.Float(logDeterminant(rows.R(basis.Cols))/float64(basis.Cols))).Share()}
}

// logDeterminant returns that of R'R, for a triangular R.
func logDeterminant(r linalg.Matrix) float64 {
	return 2 * rmath.Sum(value.Map(fit.Magnitudes(r.Diagonal()), math.Log))
}

// describeContrasts returns the lines that name X and M.
func describeContrasts(c *rt.Call) (lines []string) {
	for _, part := range [][2]string{{"X", "orthogonal to"}, {"M", "spanned by"}} {
		if c.Has(part[0]) {
			lines = append(lines, "Contrasts "+part[1], rt.Label(c.Arg(part[0])), "")
		}
	}
	return lines
}

// mauchly uses the second-order expansion of Anderson (1958, section 10.7).
func mauchly(c *rt.Call) value.Value {
	whole := model.Of(c)
	q := residualFactor(c, onContrasts(c, whole), fit.Tolerance)
	root, n, p, all := q.R(q.Cols), whole.Number("df.residual"), float64(q.Cols), float64(linalg.Of(whole.Field("residuals")).Cols)
	logW := logDeterminant(root) - p*math.Log(fit.SumSquares(root.Data, nil)/p)
	scale, df := n-(2*p*p+p+2)/(6*p), p*(p+1)/2-1
	second := (p + 2) * (p - 1) * (p - 2) * (2*p*p*p + 6*p*p + 3*all + 2) / (288 * p * p * scale * scale)
	first := dist.PChisq(-scale*logW, df, dist.Upper)
	return value.Named("statistic", value.Float(math.Exp(logW)).WithNames([]string{"W"})).
		With("p.value", value.Float(first+second*(dist.PChisq(-scale*logW, df+4, dist.Upper)-first))).
		With("method", value.Strs(append([]string{"Mauchly's test of sphericity"}, describeContrasts(c)...)...)).
		With("data.name", value.Str("SSD matrix from "+rt.Label(whole.Field("call")))).List().WithClass("htest")
}

// Epsilons returns the corrections of Greenhouse and Geisser (1959) and of Huynh and Feldt (1976).
func Epsilons(m model.Fit) (gg, hf float64) {
	r := linalg.Of(m.Field("residuals"))
	p, df, total := float64(r.Cols), m.Number("df.residual"), fit.SumSquares(r.Data, nil)
	gg = total * total / (p * fit.SumSquares(r.Cross(r).Data, nil))
	return gg, ((df+1)*p*gg - 2) / (p * (df - p*gg))
}

// sphericalTest returns the univariate F, its degrees of freedom, and its plain and corrected p-values.
func sphericalTest(m model.Fit, hypothesis linalg.Matrix, q float64) []float64 {
	p, df := float64(hypothesis.Cols), m.Number("df.residual")
	f := rmath.Sum(hypothesis.Diagonal()) / q / (fit.SumSquares(m.Numbers("residuals"), nil) / df)
	gg, hf := Epsilons(m)
	return append([]float64{f, p * q, p * df}, value.Map([]float64{1, gg, min(1, hf)}, func(e float64) float64 {
		return dist.PF(f, e*p*q, e*p*df, dist.Upper)
	})...)
}

// withinNotes returns the lines above a table of tests whose errors are those of m.
func withinNotes(c *rt.Call, m model.Fit) (notes []string) {
	for part := range slices.Chunk(describeContrasts(c), 3) {
		notes = append(notes, "\n"+strings.Join(part, "\n"))
	}
	if c.Choice("test") == "Spherical" {
		gg, hf := Epsilons(m)
		text := model.Format(c, 4, gg, hf)
		notes = append(notes, "Greenhouse-Geisser epsilon: "+text[0], "Huynh-Feldt epsilon:        "+text[1], "")
	}
	return notes
}
