// Package linear has linear models: fitting, summaries, prediction, analysis of variance and
// measures of influence.
package linear

import (
	"math"
	"slices"

	"mlr/builtins/internal/fit"
	"mlr/builtins/internal/linalg"
	"mlr/builtins/stats/formula"
	"mlr/builtins/stats/model"
	rt "mlr/runtime"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// Module is this part of R's stats package.
var Module = rt.Module{Package: "stats", Builtins: [][]rt.Builtin{fitting, extractors, summaries, prediction, variance, influence,
	structure}}

var fitting = []rt.Builtin{
	{
		Name: "lm", Flags: rt.Lazy,
		Formals: `formula, data, subset, weights, na.action, method = "qr", model = TRUE, x = FALSE, y = FALSE, qr = TRUE, singular.ok = TRUE, contrasts = NULL, offset, ...`,
		Help:    "Fits a linear model by least squares.",
		Example: "summary(lm(mpg ~ wt + hp, data = mtcars))",
		Fn:      lm,
	},
	{
		Name: ".lm.fit", Formals: "x, y, tol = 1e-07",
		Help:    "Is the bare least-squares fit under lm.fit.",
		Example: ".lm.fit(cbind(1, cars$speed), cars$dist)$coefficients",
		Fn:      bareFit,
	},
	{
		Name: "lm.fit", Formals: `x, y, offset = NULL, method = "qr", tol = 1e-07, singular.ok = TRUE, ...`,
		Help:    "Fits a response to the columns of a matrix by least squares.",
		Example: "lm.fit(cbind(1, cars$speed), cars$dist)$coefficients",
		Fn:      func(c *rt.Call) value.Value { return fitMatrix(c, nil) },
	},
	{
		Name: "lm.wfit", Formals: `x, y, w, offset = NULL, method = "qr", tol = 1e-07, singular.ok = TRUE, ...`,
		Help:    "Fits a response to the columns of a matrix by weighted least squares.",
		Example: "lm.wfit(cbind(1, cars$speed), cars$dist, 1 / cars$speed)$coefficients",
		Fn:      func(c *rt.Call) value.Value { return fitMatrix(c, c.Floats("w")) },
	},
	model.Printer("lm", "digits", func(c *rt.Call, x model.Fit) {
		c.Print("\nCall:\n" + x.Call() + "\n\n")
		if coef := c.Do("coef", x.Value); coef.Len() == 0 {
			c.Print("No coefficients\n")
		} else {
			c.Print("Coefficients:\n")
			model.PrintEstimates(c, coef, model.Digits(c, 3))
		}
		c.Print("\n")
	}),
}

// Problem is a least-squares fit to be made.
type Problem struct {
	X               *formula.Design // overwritten by the fit
	Y               value.Value     // a vector, or a matrix of several responses
	Rows            []string
	Weights, Offset []float64 // either may be nil
	Tolerance       float64
}

// NewProblem returns the least-squares problem of a model frame.
func NewProblem(c *rt.Call, f *formula.Frame, contrasts value.Value) *Problem {
	y := f.Response()
	switch {
	case y.IsNull():
		panic(value.Errorf("incompatible dimensions").WithHint("the formula needs a response on the left of ~"))
	case y.IsFactor():
		c.Warn("using type = \"numeric\" with a factor response will be ignored")
		c.Warn("‘-’ not meaningful for factors")
	}
	return &Problem{f.Design(c, contrasts), vec.As(c, y, value.Double), f.Names(c), f.Weights(), f.Offset(), fit.Tolerance}
}

// NotFinite returns R's error for a matrix or response that cannot be fitted.
func NotFinite(name string) *value.Fault {
	return value.Errorf("NA/NaN/Inf in '%s'", name).WithHint("look for the logarithm of 0, a division by 0, or text where numbers belong")
}

func (p *Problem) check(y linalg.Matrix) {
	switch {
	case p.X.Rows == 0:
		panic(value.Errorf("0 (non-NA) cases"))
	case y.Rows != p.X.Rows || p.Weights != nil && len(p.Weights) != y.Rows || p.Offset != nil && len(p.Offset) != y.Rows:
		panic(value.Errorf("incompatible dimensions"))
	case slices.ContainsFunc(p.Weights, func(w float64) bool { return w < 0 || math.IsNaN(w) }):
		panic(value.Errorf("missing or negative weights not allowed"))
	case !p.X.IsFinite() || !fit.AllFinite(p.Weights):
		panic(NotFinite("x"))
	case !fit.AllFinite(y.Data) || !fit.AllFinite(p.Offset):
		panic(NotFinite("y"))
	}
}

// EffectNames returns the names of the kept columns, followed by empty ones.
func EffectNames(q *fit.QR, names []string) []string {
	out := make([]string, q.Rows)
	if names != nil {
		copy(out, fit.Take(names, q.Kept()))
	}
	return out
}

// Solve returns the components of the fit, as lm.fit does.
func (p *Problem) Solve() value.Items {
	y := linalg.Of(p.Y)
	p.check(y)
	r := fit.NewRegression(p.X.Matrix, p.Weights, p.Tolerance)
	var coef, effects, residuals, fitted []float64
	for j := range y.Cols {
		response := fit.Difference(y.Col(j), p.Offset)
		s := r.Solve(response)
		rmath.Axpy(-1, s.Residuals, response)
		rmath.Axpy(1, p.Offset, response)
		coef, effects, residuals, fitted = join(coef, s.Coef), join(effects, s.Effects), join(residuals, s.Residuals), join(fitted,
			response)
	}
	shaped := func(x []float64, names []string) value.Value {
		if y.Cols == 1 {
			return value.Floats(x).WithNames(names)
		}
		return linalg.Matrix{Rows: len(x) / y.Cols, Cols: y.Cols, Data: x}.Value(names, p.Y.DimNames(1))
	}
	out := value.Named("coefficients", shaped(coef, p.X.Names)).With("residuals", shaped(residuals, p.Rows))
	fittedValue, rank, df := shaped(fitted, p.Rows), value.Int(r.Rank), value.Int(r.Rows-r.Rank)
	if p.X.Cols == 0 {
		return out.With("fitted.values", fittedValue).With("weights", copied(p.Weights)).With("rank", rank).With("df.residual", df)
	}
	effectsValue := shaped(effects, EffectNames(r.QR, p.X.Names))
	if p.Weights == nil {
		out = out.With("effects", effectsValue).With("rank", rank).With("fitted.values", fittedValue)
	} else {
		out = out.With("fitted.values", fittedValue).With("effects", effectsValue).With("weights", copied(p.Weights)).With("rank", rank)
	}
	var assign value.Value
	if p.X.Assign != nil {
		assign = value.FromInts(p.X.Assign, 0)
	}
	return out.With("assign", assign).With("qr", p.decomposition(r, assign)).With("df.residual", df)
}

// join appends, without copying when there is only one response.
func join(sofar, more []float64) []float64 {
	if sofar == nil {
		return more
	}
	return append(sofar, more...)
}

func copied(x []float64) value.Value { return formula.FloatsOrNull(slices.Clone(x)) }

func (p *Problem) decomposition(r *fit.Regression, assign value.Value) value.Value {
	rows := p.Rows
	if r.Used != nil && rows != nil {
		rows = fit.Take(rows, r.Used)
	}
	qr := model.Fit{Value: r.Value(rows, p.X.Names)}
	packed := qr.Field("qr")
	if r.Used == nil {
		packed = packed.WithAttr("assign", assign).WithAttr("contrasts", p.X.Contrasts)
	}
	return value.Named("qr", packed).Join(qr.Pick("qraux", "pivot")).With("tol", value.Float(p.Tolerance)).Join(qr.Pick("rank")).List().
		WithClass("qr")
}

// AddKnown appends a component unless it is NULL.
func AddKnown(items *value.Items, name string, v value.Value) {
	if !v.IsNull() {
		items.Add(name, v)
	}
}

// inherit gives the parts of the response its notes, such as a label or the centre that scale left, which R prints.
func inherit(fitted value.Items, y value.Value) {
	for _, note := range y.WithoutAttrs("names", "dim", "dimnames", "tsp").Attrs() {
		for i, name := range fitted.Names {
			if name == "residuals" || name == "effects" || name == "fitted.values" {
				fitted.Values[i] = fitted.Values[i].WithAttr(note.Name, note.Value)
			}
		}
	}
}

// FitFrame returns the components of a linear model up to its terms.
func (p *Problem) FitFrame(c *rt.Call, f *formula.Frame) value.Items {
	out := p.Solve()
	if y := f.Response(); y.HasAttrs() && !y.IsObject() && y.Len() == f.Rows {
		inherit(out, y)
	}
	if !f.Times.IsNull() && p.Y.Len() == f.Rows {
		asSeries := func(x value.Value) value.Value { return x.WithAttr("tsp", f.Times).WithClass("ts") }
		residuals, fitted := slices.Index(out.Names, "residuals"), slices.Index(out.Names, "fitted.values")
		out.Values[residuals], out.Values[fitted] = asSeries(out.Values[residuals]), asSeries(out.Values[fitted].Bare())
	}
	AddKnown(&out, "na.action", f.Omitted)
	AddKnown(&out, "offset", copied(p.Offset))
	AddKnown(&out, "contrasts", p.X.Contrasts)
	AddKnown(&out, "xlevels", f.XLevels(c))
	return out.With("call", c.MatchedCall()).With("terms", f.Terms.Value)
}

// FrameOfCall builds the frame of a model function, without the levels that do not occur.
func FrameOfCall(c *rt.Call, extras ...string) *formula.Frame {
	spec := formula.SpecOf(c, extras...)
	spec.DropLevels = true
	return formula.Build(c, spec)
}

func lm(c *rt.Call) value.Value {
	f := FrameOfCall(c, "weights", "offset")
	if c.Str("method") == "model.frame" {
		return f.Value()
	}
	p := NewProblem(c, f, c.Arg("contrasts"))
	for i, name := range c.DotExprs().Names {
		if name == "tol" {
			p.Tolerance = model.Number(c.Dot(i))
		} else {
			c.Warn("In lm.fit(x, y, offset = offset, singular.ok = singular.ok, ...) :\n extra argument ‘%s’ will be disregarded", name)
		}
	}
	out := p.FitFrame(c, f)
	RequireFullRank(c, out)
	if c.Bool("model") {
		out.Add("model", f.Value())
	}
	if c.Bool("x") {
		out.Add("x", f.Design(c, c.Arg("contrasts")).Value(p.Rows))
	}
	if c.Bool("y") {
		out.Add("y", c.Do("model.response", f.Value(), value.Str("numeric")))
	}
	if !c.Bool("qr") {
		out = out.Without("qr")
	}
	if linalg.Of(p.Y).Cols > 1 {
		return out.List().WithClass("mlm", "lm")
	}
	return out.List().WithClass("lm")
}

// RequireFullRank stops if a coefficient is aliased and the argument singular.ok forbids that.
func RequireFullRank(c *rt.Call, components value.Items) {
	if coef, _ := components.Get("coefficients"); !c.Bool("singular.ok") && slices.ContainsFunc(coef.Floats(), value.IsNA) {
		panic(value.Errorf("singular fit encountered"))
	}
}

func fitMatrix(c *rt.Call, weights []float64) value.Value {
	x, y := c.Arg("x"), c.Arg("y")
	if !x.IsMatrix() || !x.IsNumber() {
		panic(value.Errorf("'x' must be a matrix"))
	}
	d := &formula.Design{Matrix: linalg.Of(x).Clone(), Names: x.DimNames(1)}
	if d.Names == nil {
		d.Names = value.Map(formula.Numbers(c, d.Cols), func(s string) string { return "x" + s })
	}
	out := (&Problem{d, vec.As(c, y, value.Double), y.Names(), weights, c.Floats("offset"), c.Float("tol")}).Solve()
	RequireFullRank(c, out)
	return out.List()
}

// bareFit leaves the coefficients in pivoted order, with 0 for those that are aliased.
func bareFit(c *rt.Call) value.Value {
	m := model.Fit{Value: c.DoWith("lm.fit", value.Of(c.Arg("x"), c.Arg("y")).With("tol", c.Arg("tol")))}
	if m.Field("coefficients").IsMatrix() {
		panic(c.Unsupported("several responses"))
	}
	q, qr := m.QR(), model.Fit{Value: m.Field("qr")}
	coef := make([]float64, q.Cols)
	copy(coef, fit.Take(m.Numbers("coefficients"), q.Kept()))
	return value.Named("qr", qr.Field("qr").WithAttrsOf(c.Arg("x"))).With("coefficients", value.Floats(coef)).Join(m.Pick("residuals")).
		With("effects", m.Field("effects").Bare()).Join(qr.Pick("rank", "pivot", "qraux", "tol")).
		With("pivoted", value.Bool(!slices.IsSorted(q.Pivot))).List()
}
