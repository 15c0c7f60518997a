package model

import (
	"math"
	"slices"
	"strings"

	"mlr/builtins/internal/fit"
	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/linalg"
	"mlr/builtins/stats/formula"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// Fit reads a fitted model or its summary, which is a list that the user may have changed.
type Fit struct{ value.Value }

// Of returns a builtin's first argument as a fit.
//
//go:noinline
func Of(c *rt.Call) Fit { return Fit{c.At(0)} }

// Number returns the first element of a numeric vector, or NA if it has none.
func Number(v value.Value) float64 {
	if !v.IsNumber() || v.Len() == 0 {
		return value.NAFloat
	}
	return v.FloatAt(0)
}

// Number returns a component that is one number, or NA.
func (m Fit) Number(name string) float64 { return Number(m.Field(name)) }

// Numbers returns a numeric component, or nil. It must not be changed.
func (m Fit) Numbers(name string) []float64 { return m.Field(name).Floats() }

// Text returns a component that is one string, or "".
func (m Fit) Text(name string) string {
	if v := m.Field(name); v.Kind() == value.Character && v.Len() > 0 {
		return v.Strings()[0]
	}
	return ""
}

// Labels returns a character component in a form that may serve as names.
func (m Fit) Labels(name string) []string { return m.Field(name).Share().Strings() }

// Pick returns those of the named components that the fit has.
func (m Fit) Pick(names ...string) value.Items {
	var picked value.Items
	for _, name := range names {
		if v, ok := m.Items().Get(name); ok {
			picked.Add(name, v)
		}
	}
	return picked
}

// Rank returns the number of coefficients that are not aliased.
func (m Fit) Rank() int { return int(m.Number("rank")) }

// Terms returns the model's terms.
func (m Fit) Terms() *formula.Terms { return formula.TermsOf(m.Field("terms")) }

// Response returns the left side of the formula as text.
func (m Fit) Response() string {
	left, _ := formula.Sides(m.Field("terms"))
	return rt.Label(left)
}

// QR returns the decomposition of the weighted model matrix.
func (m Fit) QR() *fit.QR {
	switch {
	case !m.Field("qr").IsNull():
		return fit.QROf(m.Field("qr"))
	case m.Number("rank") == 0:
		return &fit.QR{Matrix: linalg.Matrix{Rows: m.Field("residuals").Len()}}
	}
	panic(value.Errorf("lm object does not have a proper 'qr' component.\n Rank zero or should not have used lm(.., qr=FALSE)."))
}

// KeptNames returns the names of the coefficients that are not aliased.
func (m Fit) KeptNames() []string { return fit.Take(m.CoefNames(), m.QR().Kept()) }

// CoefNames returns the names of the columns of the model matrix.
func (m Fit) CoefNames() []string {
	coef := m.Field("coefficients")
	if coef.IsMatrix() {
		return coef.DimNames(0)
	}
	if coef.Names() == nil {
		return make([]string, coef.Len())
	}
	return coef.Names()
}

// Frame returns the model frame, built again if the fit did not keep it.
func (m Fit) Frame(c *rt.Call) *formula.Frame {
	if stored := m.Field("model"); frame.Is(stored) {
		return formula.FrameOf(stored)
	}
	return formula.Build(c, formula.SpecOfFit(c, m.Value))
}

// Design returns a fresh copy of the model matrix.
func (m Fit) Design(c *rt.Call) *formula.Design { return m.Frame(c).Design(c, m.Field("contrasts")) }

// Pad puts NA in the rows of a result that na.exclude left out.
func (m Fit) Pad(x value.Value) value.Value { return formula.Pad(x, m.Field("na.action")) }

// PerRow returns one number for each observation, named and padded as residuals are.
func (m Fit) PerRow(x []float64) value.Value {
	return m.Pad(value.Floats(x).WithNames(m.Field("residuals").Names()))
}

// Aliased returns which coefficients are missing.
func (m Fit) Aliased() value.Value {
	coef := m.Field("coefficients")
	return value.FromBools(fit.Fill(coef.Len(), coef.IsNAAt)).WithNames(coef.Names())
}

// Complete spreads a covariance matrix of the kept coefficients over all, with NA for the aliased.
func Complete(kept, aliased value.Value) value.Value {
	if kept.Len() == aliased.Len()*aliased.Len() {
		return kept
	}
	positions := vec.MatchNames(aliased.Names(), kept.DimNames(0))
	return vec.SubsetArray(kept, [][]int{positions, positions}).WithDimNames(aliased.Names(), aliased.Names())
}

// StandardErrors returns the roots of the diagonal of a covariance matrix.
func StandardErrors(covariance linalg.Matrix) []float64 {
	return value.Map(covariance.Diagonal(), func(v float64) float64 {
		if math.IsNaN(v) {
			return v
		}
		return math.Sqrt(v)
	})
}

// Correlations returns the correlations that a covariance matrix implies.
func Correlations(covariance linalg.Matrix) linalg.Matrix {
	inverse := value.Map(StandardErrors(covariance), func(se float64) float64 { return 1 / se })
	return covariance.ScaledRows(inverse).T().ScaledRows(inverse)
}

// NewFrame evaluates the predictors on new data. It stops where they would silently come from the
// fitted data instead.
func (m Fit) NewFrame(c *rt.Call, data, naAction value.Value) *formula.Frame {
	if naAction.IsNull() {
		naAction = value.Str("na.pass")
	}
	if data.IsAtomic() && data.Dim() == nil {
		panic(value.Errorf("'data' must be a data.frame, environment, or list").
			WithHint("newdata must be a data frame whose columns are named as in the formula"))
	}
	spec := formula.Spec{Formula: m.Terms().WithoutResponse().Value, Data: data, Levels: m.Field("xlevels"), NAAction: value.Str("na.pass")}
	if call := m.Field("call").Call(); call != nil {
		if offset, ok := call.Arguments().Get("offset"); ok {
			spec.Extras.Add("offset", offset)
		}
	}
	f := formula.Build(c, spec)
	if frame.Is(data) {
		requireUse(c, f, data)
	}
	f.HandleMissing(c, naAction)
	f.CheckClasses(m.Field("terms").Attr("dataClasses"))
	return f
}

// requireUse stops if the frame does not describe the rows of data.
func requireUse(c *rt.Call, f *formula.Frame, data value.Value) {
	var inspect func(expr value.Value)
	inspect = func(expr value.Value) {
		if expr.Callee() == "$" && expr.Len() == 3 && data.Field(expr.Call().Args[0].Symbol()).IsNull() {
			column := data.Field(expr.Call().Args[1].Symbol())
			if f.Rows != frame.Rows(data) || !column.IsNull() && !sameValues(c, column, c.Eval(expr, formula.Env(c, f.Terms.Value))) {
				panic(value.Errorf("'newdata' cannot be used, because the formula takes %s from the fitted data", rt.Label(expr)).
					WithHint("fit the model with plain column names and a data argument, as in lm(y ~ x, data = d)"))
			}
		} else if call := expr.Call(); call != nil {
			for _, arg := range call.Args {
				inspect(arg)
			}
		}
	}
	inspect(f.Terms.Value)
	if f.Rows != frame.Rows(data) {
		panic(value.Errorf("'newdata' had %d rows but variables found have %d rows", frame.Rows(data), f.Rows).
			WithHint("newdata needs a column for each of: %s", strings.Join(formula.Variables(f.Terms.Value), ", ")))
	}
}

func sameValues(c *rt.Call, a, b value.Value) bool {
	if a.IsNumber() && b.IsNumber() && !a.IsFactor() && !b.IsFactor() {
		return slices.EqualFunc(a.Floats(), b.Floats(),
			func(x, y float64) bool { return vec.SameFloat(x, y) || math.Abs(x-y) <= 1e-8*(1+math.Abs(x)) })
	}
	return slices.Equal(vec.Strings(c, a), vec.Strings(c, b))
}

// Rows returns the frame that a predict method is asked about: that of newdata, or nil for the
// fitted rows. An argument named data, which predict does not have, must be those rows.
func (m Fit) Rows(c *rt.Call) *formula.Frame {
	var naAction value.Value
	if c.HasFormal("na.action") {
		naAction = c.Opt("na.action")
	}
	if data := c.Opt("newdata"); !data.IsNull() {
		return m.NewFrame(c, data, naAction)
	}
	if data, given := c.Dots().Get("data"); given && !data.IsNull() && !m.wasFittedTo(c, data) {
		panic(value.Errorf("predict() has no argument 'data': new rows are given as 'newdata'"))
	}
	return nil
}

func (m Fit) wasFittedTo(c *rt.Call, data value.Value) (same bool) {
	c.Try(func() {
		spec := formula.SpecOfFit(c, m.Value)
		spec.Data = data
		fitted, given := m.Frame(c), formula.Build(c, spec)
		same = slices.EqualFunc(fitted.Columns.Values, given.Columns.Values, func(a, b value.Value) bool { return sameValues(c, a, b) })
	})
	return same
}

// CallOver matches the call to R's own formals. It is for a builtin that names arguments which R takes
// through its dots, and so keeps in the order written.
func CallOver(c *rt.Call, formals string) value.Value {
	var own value.Items
	for name := range strings.FieldsSeq(formals) {
		own.Add(name, value.Missing)
	}
	return rt.MatchCall(rt.NewClosure(own, value.Null, c.Global), c.Syntax(), c.Env(), true)
}

// OnSameRows fits a model again with a changed formula, and keeps to its rows if the new variables are known in more.
func (m Fit) OnSameRows(c *rt.Call, change value.Value, args value.Items, env *rt.Env) Fit {
	next := Fit{c.Eval(Updated(c, m.Value, change.Share(), args), env).Share()}
	if next.Field("na.action").Len() < m.Field("na.action").Len() {
		next.Value = c.Eval(Updated(c, m.Value, change, args.With("subset", value.Strings(m.Frame(c).Names(c)))), env).Share()
	}
	return next
}

// DesignOnRows returns the model matrix of other variables, for those of the model's rows in which they are known.
func (m Fit) DesignOnRows(c *rt.Call, spec formula.Spec) linalg.Matrix {
	other := formula.Build(c, spec)
	rows := slices.DeleteFunc(vec.MatchNames(m.Frame(c).Names(c), other.Names(c)), func(i int) bool { return i < 0 })
	return other.Design(c, value.Null).TakeRows(rows)
}
