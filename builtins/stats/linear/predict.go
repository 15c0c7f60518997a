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

var prediction = []rt.Builtin{
	{
		Name: "predict.lm", Flags: rt.Method, Unsupported: "rankdeficient",
		Formals: `object, newdata, se.fit = FALSE, scale = NULL, df = Inf, interval = c("none", "confidence", "prediction"), level = 0.95, ` +
			`type = c("response", "terms"), terms = NULL, na.action = na.pass, pred.var, weights = 1, rankdeficient = "warnif", ...`,
		Help: "Predicts from a linear model, with standard errors or intervals.",
		Fn:   predict,
	},
	model.Refusing("se.fit", model.Method("predict.mlm", "object, newdata, se.fit = FALSE, na.action = na.pass, ...",
		"Predicts several responses.", func(c *rt.Call) value.Value {
			m := model.Of(c)
			f := m.Rows(c)
			if f == nil {
				return m.Pad(m.Field("fitted.values"))
			}
			var out linalg.Matrix
			for _, one := range Responses(c, m) {
				out = out.Beside(linalg.Column(NewPredictor(c, one, f).Linear()))
			}
			return out.Value(f.Names(c), m.Field("coefficients").DimNames(1))
		})),
}

// Predictor works out predictions of a linear or generalised linear model for some rows.
type Predictor struct {
	c       *rt.Call
	m       model.Fit
	x       *formula.Design
	offset  []float64
	coef    []float64 // 0 where aliased
	names   []string
	omitted value.Value
}

// NewPredictor prepares to predict for the rows of f, or for the fitted rows if f is nil.
func NewPredictor(c *rt.Call, m model.Fit, f *formula.Frame) *Predictor {
	p, q := &Predictor{c: c, m: m}, m.QR()
	if f == nil {
		f, p.omitted = m.Frame(c), m.Field("na.action")
	}
	p.x, p.offset, p.names = f.Design(c, m.Field("contrasts")), f.Offset(), f.Names(c)
	if p.x.Cols != q.Cols || m.Field("coefficients").Len() != q.Cols {
		panic(value.Errorf("non-conformable arguments").WithHint("the new data gives %d columns, and the model has %d", p.x.Cols, q.Cols))
	}
	p.coef = q.Unpivot(fit.Take(m.Numbers("coefficients"), q.Kept()), 0)
	return p
}

// Linear returns the linear predictor.
func (p *Predictor) Linear() []float64 {
	out := p.x.Apply(p.coef)
	rmath.Axpy(1, p.offset, out)
	return out
}

// Variances returns the variance of each prediction, for a dispersion of 1.
func (p *Predictor) Variances() []float64 { return p.variancesOf(p.x.Matrix) }

func (p *Predictor) variancesOf(x linalg.Matrix) []float64 {
	q := p.m.QR()
	return x.Columns(q.Kept()).Times(q.RInverse()).RowSquares()
}

// Vector returns one number for each row, named and padded.
func (p *Predictor) Vector(x []float64) value.Value {
	return formula.Pad(value.Floats(x).WithNames(p.names), p.omitted)
}

// HasBareErrors reports whether R leaves the standard errors unnamed: it does for one row, or one coefficient.
func (p *Predictor) HasBareErrors() bool { return p.x.Rows == 1 || p.m.Rank() == 1 }

func (p *Predictor) matrix(x linalg.Matrix, heads []string) value.Value {
	return formula.Pad(x.Value(p.names, heads), p.omitted)
}

// Flag marks and warns of the rows that an aliased model cannot predict: those off the plane on
// which the fitted rows lie.
func (p *Predictor) Flag(result value.Value) value.Value {
	q := p.m.QR()
	if q.Rank == q.Cols {
		return result
	}
	null := linalg.New(q.Cols, q.Cols-q.Rank)
	for k := range null.Cols {
		copy(null.Col(k), q.Unpivot(q.BackSolve(q.Col(q.Rank+k)), 0))
		null.Set(q.Pivot[q.Rank+k], k, -1)
	}
	off, size := p.x.Times(fit.Decompose(null, fit.Tolerance).Q(null.Cols)).RowSquares(), p.x.RowSquares()
	doubtful := fit.Where(len(off), func(i int) bool { return off[i] > 1e-12*size[i] })
	if len(doubtful) == 0 {
		return result
	}
	p.c.Warn("prediction from rank-deficient fit; attr(*, \"non-estim\") has doubtful cases")
	return result.WithAttr("non-estim", value.FromInts(doubtful, 1).WithNames(fit.Take(p.names, doubtful)))
}

// Terms returns each term's centred contribution and its standard error, for the terms that which
// selects, or all if it is NULL.
func (p *Predictor) Terms(which value.Value, dispersion float64) (contributions, errors value.Value) {
	var constant rmath.Accumulator
	t, x := p.m.Terms(), p.x.Clone()
	if t.Intercept {
		fitted := p.m.Design(p.c)
		for j := range x.Cols {
			mean := fit.WeightedMean(fitted.Col(j), nil)
			copy(x.Col(j), value.Map(x.Col(j), func(a float64) float64 { return a - mean }))
			constant.Add(mean * p.coef[j])
		}
	}
	chosen := vec.Positions(len(t.Labels))
	if !which.IsNull() {
		chosen = vec.ResolveAxis(which, len(t.Labels), t.Labels)
	}
	values, spread := linalg.New(x.Rows, len(chosen)), linalg.New(x.Rows, len(chosen))
	for k, term := range chosen {
		only := linalg.New(x.Rows, x.Cols)
		for _, j := range p.x.ColumnsWhere(func(of int) bool { return of == term+1 }) {
			copy(only.Col(j), x.Col(j))
		}
		copy(values.Col(k), only.Apply(p.coef))
		copy(spread.Col(k), Roots(p.variancesOf(only), dispersion))
	}
	labels := fit.Take(t.Labels, chosen)
	return p.matrix(values, labels).WithAttr("constant", value.Float(constant.Value())), p.matrix(spread, labels)
}

// Roots returns the square root of each variance times a dispersion.
func Roots(variances []float64, dispersion float64) []float64 {
	return value.Map(variances, func(v float64) float64 { return math.Sqrt(v * dispersion) })
}

func predict(c *rt.Call) value.Value {
	m, interval := model.Of(c), c.Choice("interval")
	rows := m.Rows(c)
	p, wantErrors, byTerm := NewPredictor(c, m, rows), c.Bool("se.fit"), c.Choice("type") == "terms"
	flag := func(v value.Value) value.Value {
		if rows == nil {
			return v
		}
		return p.Flag(v)
	}
	if !wantErrors && interval == "none" && !byTerm {
		return flag(p.Vector(p.Linear()))
	}
	dispersion, df := RSS(m)/m.Number("df.residual"), m.Field("df.residual")
	if !c.Arg("scale").IsNull() {
		dispersion, df = c.Float("scale")*c.Float("scale"), c.Arg("df")
	}
	var estimates, errors value.Value
	var limits value.Items
	if byTerm {
		if estimates, errors = p.Terms(c.Arg("terms"), dispersion); interval == "prediction" {
			panic(c.Unsupported("prediction intervals for terms"))
		} else if interval != "none" {
			margins := c.Do("*", errors.Share(), value.Float(model.TQuantile((1-c.Float("level"))/2, model.Number(df)))).Share()
			limits = value.Named("lwr", c.Do("+", estimates.Share(), margins)).With("upr", c.Do("-", estimates, margins))
		}
	} else {
		variances := p.Variances()
		if estimates, errors = p.Vector(p.Linear()), p.Vector(Roots(variances, dispersion)); rows == nil && m.Field("weights").IsNull() || p.HasBareErrors() {
			errors = errors.Bare()
		}
		if variances = model.Scaled(variances, dispersion); interval == "prediction" {
			rmath.Axpy(1, p.futureVariances(rows == nil, dispersion), variances)
		}
		if interval != "none" {
			estimates = p.intervals(Roots(variances, 1), model.TQuantile((1-c.Float("level"))/2, model.Number(df)))
		}
	}
	if estimates = flag(estimates); !wantErrors && limits.Len() == 0 {
		return estimates
	}
	return value.Named("fit", estimates).With("se.fit", errors).Join(limits).With("df", df).
		With("residual.scale", value.Float(math.Sqrt(dispersion))).List()
}

func (p *Predictor) intervals(errors []float64, quantile float64) value.Value {
	centre := p.Linear()
	out := linalg.Matrix{Rows: len(centre), Cols: 3, Data: slices.Repeat(centre, 3)}
	reach := model.Scaled(errors, quantile)
	rmath.Add.To(out.Col(1), centre, reach)
	rmath.Sub.To(out.Col(2), centre, reach)
	return p.matrix(out, []string{"fit", "lwr", "upr"})
}

// futureVariances returns the variance of a new response in each row.
func (p *Predictor) futureVariances(fittedRows bool, dispersion float64) []float64 {
	c, weights, fitted := p.c, p.c.Arg("weights"), p.m.Field("weights")
	if fittedRows {
		c.Warn("predictions on current data refer to _future_ responses\n")
	}
	switch {
	case c.Has("pred.var"):
		return vec.Floats(c, vec.Recycle(c.Arg("pred.var"), p.x.Rows))
	case weights.Inherits("formula"):
		_, expr := formula.Sides(weights)
		weights = c.Eval(expr, formula.Scope(c.Opt("newdata"), formula.Env(c, weights)))
	case c.Has("weights") || fitted.IsNull():
	case fittedRows:
		c.Warn("assuming prediction variance inversely proportional to weights used for fitting\n")
		weights = fitted
	default:
		c.Warn("Assuming constant prediction variance even though model fit is weighted\n")
	}
	return value.Map(vec.Floats(c, vec.Recycle(weights, p.x.Rows)), func(w float64) float64 { return dispersion / w })
}
