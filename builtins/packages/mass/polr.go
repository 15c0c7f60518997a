package mass

import (
	"math"
	"slices"

	"mlr/builtins/internal/dist"
	"mlr/builtins/internal/fit"
	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/linalg"
	"mlr/builtins/internal/minimize"
	"mlr/builtins/stats/formula"
	"mlr/builtins/stats/glm"
	"mlr/builtins/stats/linear"
	"mlr/builtins/stats/model"
	rt "mlr/runtime"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// cumulative is the cumulative link model of McCullagh (1980). Its parameters are the slopes, the
// first threshold, and the logarithms of the gaps between thresholds.
type cumulative struct {
	x               linalg.Matrix // without an intercept
	names           []string
	y               []int32
	weights, offset []float64
	thresholds      int
	cdf, density    func(float64) float64
}

func latent(method string) (cdf, density func(float64) float64) {
	standard := func(p func(x, a, b float64, t dist.Tail) float64, d func(x, a, b float64, log bool) float64) {
		cdf, density = func(x float64) float64 { return p(x, 0, 1, dist.Lower) }, func(x float64) float64 { return d(x, 0, 1, false) }
	}
	gumbel := func(x float64) float64 { return rmath.Exp(-x - rmath.Exp(-x)) }
	switch method {
	case "probit":
		standard(dist.PNorm, dist.DNorm)
	case "cauchit":
		standard(dist.PCauchy, dist.DCauchy)
	case "loglog":
		return func(x float64) float64 { return rmath.Exp(-rmath.Exp(-x)) }, gumbel
	case "cloglog":
		return func(x float64) float64 { return 1 - rmath.Exp(-rmath.Exp(x)) }, func(x float64) float64 { return gumbel(-x) }
	default:
		standard(dist.PLogis, dist.DLogis)
	}
	return cdf, density
}

func newCumulative(c *rt.Call, f *formula.Frame, contrasts value.Value, method string) *cumulative {
	d := f.Design(c, contrasts)
	slopes := d.ColumnsWhere(func(term int) bool { return term > 0 })
	m := &cumulative{x: d.Columns(slopes), names: fit.Take(d.Names, slopes), weights: fit.Repeat(1, f.Rows),
		offset: make([]float64, f.Rows)}
	copy(m.weights, f.Weights())
	copy(m.offset, f.Offset())
	if y := f.Response(); y.IsFactor() {
		m.y, m.thresholds = y.Ints(), len(frame.Levels(y))-1
	}
	m.cdf, m.density = latent(method)
	return m
}

// keep drops all but the named columns.
func (m *cumulative) keep(names []string) {
	columns := vec.MatchNames(names, m.names)
	if slices.Contains(columns, -1) {
		panic(value.Errorf("non-conformable arguments"))
	}
	m.x, m.names = m.x.Columns(columns), names
}

func (m *cumulative) cuts(parameters []float64) []float64 {
	cuts := slices.Clone(parameters[m.x.Cols:])
	for k := 1; k < len(cuts); k++ {
		cuts[k] = cuts[k-1] + rmath.Exp(cuts[k])
	}
	return cuts
}

func packed(slopes, cuts []float64) []float64 {
	return slices.Concat(slopes, cuts[:1], fit.Mapping(rmath.LogTo).Of(fit.Difference(cuts[1:], cuts[:len(cuts)-1])))
}

func (m *cumulative) linear(slopes []float64) []float64 {
	eta := m.x.Apply(slopes)
	rmath.Axpy(1, m.offset, eta)
	return eta
}

// eachInterval gives the ends of each observation's interval on the latent scale.
func (m *cumulative) eachInterval(parameters []float64, visit func(i int, low, high float64)) {
	const far = 100
	cuts := slices.Concat([]float64{math.Inf(-1)}, m.cuts(parameters), []float64{math.Inf(1)})
	for i, eta := range m.linear(parameters[:m.x.Cols]) {
		visit(i, max(-far, cuts[m.y[i]-1]-eta), min(far, cuts[m.y[i]]-eta))
	}
}

func (m *cumulative) loss(parameters []float64) float64 {
	var sum rmath.Accumulator
	m.eachInterval(parameters, func(i int, low, high float64) { sum.Add(-m.weights[i] * rmath.Log(m.cdf(high)-m.cdf(low))) })
	return sum.Value()
}

// jacobian returns the derivatives of the slopes and thresholds, one in each row, by the parameters.
func (m *cumulative) jacobian(parameters []float64) linalg.Matrix {
	out := linalg.Identity(len(parameters), len(parameters))
	for j := m.x.Cols; j < out.Cols; j++ {
		slope := 1.0
		if j > m.x.Cols {
			slope = rmath.Exp(parameters[j])
		}
		copy(out.Col(j)[j:], fit.Repeat(slope, out.Cols-j))
	}
	return out
}

func (m *cumulative) gradient(g, parameters []float64) {
	byRow, byCut := make([]float64, len(m.y)), make([]float64, m.thresholds+2)
	m.eachInterval(parameters, func(i int, low, high float64) {
		scale := m.weights[i] / (m.cdf(high) - m.cdf(low))
		below, above := scale*m.density(low), scale*m.density(high)
		byRow[i] = above - below
		byCut[m.y[i]] -= above
		byCut[m.y[i]-1] += below
	})
	copy(g, m.jacobian(parameters).Cross(linalg.Column(append(m.x.Cross(linalg.Column(byRow)).Data, byCut[1:m.thresholds+1]...))).Data)
}

// hessian takes central differences of the gradient, with optim's step.
func (m *cumulative) hessian(parameters []float64) linalg.Matrix {
	const step = 1e-3
	h, below := linalg.New(len(parameters), len(parameters)), make([]float64, len(parameters))
	for j := range parameters {
		moved := slices.Clone(parameters)
		moved[j] += step
		m.gradient(h.Col(j), moved)
		moved[j] -= 2 * step
		m.gradient(below, moved)
		rmath.Axpy(-1, below, h.Col(j))
	}
	rmath.Axpy(1, h.T().Data, h.Data)
	return h.Scaled(1 / (4 * step))
}

func (m *cumulative) minimise(start []float64, control model.Fit) minimize.Result {
	settings := minimize.DefaultSettings()
	if settings.MaxIterations = 100; control.Number("maxit") > 0 {
		settings.MaxIterations = int(control.Number("maxit"))
	}
	if control.Number("reltol") >= 0 {
		settings.RelTol = control.Number("reltol")
	}
	r := minimize.BFGS(minimize.Problem{F: m.loss, Gradient: m.gradient}, start, settings)
	if r.Status == minimize.BadStart {
		panic(value.Errorf("initial value in 'vmmin' is not finite"))
	}
	return r
}

// start fits a binary regression at the middle threshold, and spaces the others around it.
func (m *cumulative) start(c *rt.Call, method string) []float64 {
	link, spread, middle := "probit", 1.7, (m.thresholds+1)/2
	switch method {
	case "logistic":
		link, spread = "logit", 1
	case "cauchit":
		link = method
	}
	p := &glm.Problem{
		Family: glm.FamilyOf(c, c.Do("binomial", c.Do("make.link", value.Str(link)))), Offset: m.offset,
		Control: glm.ControlOf(c, value.Items{}),
		X:       &formula.Design{Matrix: linalg.Column(fit.Repeat(1, m.x.Rows)).Beside(m.x)},
	}
	p.SetResponse(value.FromBools(value.Map(m.y, func(level int32) bool { return int(level) > middle })), m.weights)
	f := p.Solve(nil, nil, nil)
	if !f.Converged {
		panic(value.Errorf("attempt to find suitable starting values failed"))
	}
	q, _ := f.Decomposition()
	if q.Rank < q.Cols {
		c.Warn("design appears to be rank-deficient, so dropping some coefs")
		m.keep(fit.Take(append([]string{""}, m.names...), q.Kept()[1:]))
	}
	spacing := func(k int) float64 { return rmath.Log(float64(k)/float64(m.thresholds+1-k)) / spread }
	return packed(fit.Take(f.Coef, q.Kept()[1:]),
		fit.Fill(m.thresholds, func(k int) float64 { return spacing(k+1) - spacing(middle) - f.Coef[0] }))
}

func (m *cumulative) probabilities(slopes, cuts []float64) linalg.Matrix {
	out := linalg.New(m.x.Rows, len(cuts)+1)
	for i, eta := range m.linear(slopes) {
		below := 0.0
		for k, cut := range cuts {
			upTo := m.cdf(cut - eta)
			out.Set(i, k, upTo-below)
			below = upTo
		}
		out.Set(i, len(cuts), 1-below)
	}
	return out
}

func polr(c *rt.Call) value.Value {
	f, method := formula.Build(c, formula.SpecOf(c, "weights")), c.Choice("method")
	if !f.Response().IsFactor() {
		panic(value.Errorf("response must be a factor"))
	}
	m, levels := newCumulative(c, f, c.Arg("contrasts"), method), frame.Levels(f.Response())
	if len(levels) <= 2 {
		panic(value.Errorf("response must have 3 or more levels"))
	}
	start := c.Opt("start").Floats()
	if start == nil {
		start = m.start(c, method)
	} else if len(start) != m.x.Cols+m.thresholds {
		panic(value.Errorf("'start' is not of the correct length"))
	} else {
		start = packed(start[:m.x.Cols], start[m.x.Cols:])
	}
	control, _ := c.Dots().Get("control")
	r := m.minimise(start, model.Fit{Value: control})
	slopes, cuts, n := r.X[:m.x.Cols], m.cuts(r.X), value.Float(rmath.Sum(m.weights))
	cutNames := fit.Fill(len(cuts), func(k int) string { return levels[k] + "|" + levels[k+1] })
	out := value.Named("coefficients", value.Nums(slopes...).WithNames(m.names)).With("zeta", value.Nums(cuts...).WithNames(cutNames)).
		With("deviance", value.Float(2*r.F)).With("fitted.values", m.probabilities(slopes, cuts).Value(f.Names(c), levels)).
		With("lev", value.Strs(levels...)).
		With("terms", f.Terms.Value).With("df.residual", value.Float(n.FloatAt(0)-float64(len(r.X)))).
		With("edf", value.Int(len(r.X))).
		With("n", n).With("nobs", n).With("call", c.MatchedCall()).With("method", value.Str(method)).
		With("convergence", value.Int32(value.BoolToInt(r.Status != minimize.Converged))).
		With("niter", value.FromInts([]int{r.Evaluations, r.Gradients}, 0).WithNames([]string{"f.evals.function", "g.evals.gradient"})).
		With("lp", value.Floats(m.linear(slopes)).WithNames(f.Names(c)))
	if names := slices.Concat(m.names, cutNames); c.Bool("Hess") {
		out.Add("Hessian", m.hessian(r.X).Value(names, names))
	}
	out.Add("model", f.Value())
	linear.AddKnown(&out, "na.action", f.Omitted)
	linear.AddKnown(&out, "contrasts", f.Design(c, c.Arg("contrasts")).Contrasts)
	return out.With("xlevels", f.XLevels(c)).List().WithClass("polr")
}
