package series

import (
	"math"
	"slices"
	"strconv"

	"mlr/builtins/internal/fit"
	"mlr/builtins/internal/linalg"
	"mlr/builtins/internal/moments"
	rt "mlr/runtime"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// An arimaModel has its coefficients in five blocks: AR, MA, seasonal AR, seasonal MA and regression.
type arimaModel struct {
	orders                 [4]int
	period, plain, yearly  int // the last two count differences
	delta, x, coef, scales []float64
	regressors             linalg.Matrix
	names                  []string
	free                   []int // the coefficients that are estimated
	transformed            bool  // the AR blocks of coef are on the unconstrained scale
}

func (m *arimaModel) block(coef []float64, k int) []float64 {
	for _, n := range m.orders[:k] {
		coef = coef[n:]
	}
	if k < len(m.orders) {
		return coef[:m.orders[k]]
	}
	return coef
}

// mapped returns coef with f applied to block k and to its seasonal fellow.
func (m *arimaModel) mapped(coef []float64, k int, f func([]float64) []float64) []float64 {
	out := slices.Clone(coef)
	copy(m.block(out, k), f(m.block(coef, k)))
	copy(m.block(out, k+2), f(m.block(coef, k+2)))
	return out
}

// at returns the process that coef describes, and the series less its regression.
func (m *arimaModel) at(coef []float64) (process, []float64) {
	if m.transformed {
		coef = m.mapped(coef, 0, stationary)
	}
	x := slices.Clone(m.x)
	for j, b := range m.block(coef, 4) {
		rmath.Axpy(-b, m.regressors.Col(j), x)
	}
	return process{lagProduct(m.block(coef, 0), m.block(coef, 2), m.period, -1),
		lagProduct(m.block(coef, 1), m.block(coef, 3), m.period, 1), m.delta}, x
}

func readOrder(c *rt.Call, order value.Value, name string) []int {
	if !order.IsNumber() || order.Len() != 3 || slices.ContainsFunc(order.Floats(), func(x float64) bool { return !(x >= 0 && x <= 100) }) {
		panic(value.Errorf("'%s' must be a non-negative numeric vector of length 3", name))
	}
	return value.Map(vec.Floats(c, order), func(x float64) int { return int(x) })
}

func (m *arimaModel) readOrders(c *rt.Call) {
	seasonal, period := c.Arg("seasonal"), clockOf(c.Arg("x")).frequency
	if seasonal.IsList() {
		if given := vec.Floats(c, vec.Dollar(seasonal, "period")); len(given) == 1 && given[0] >= 1 {
			period = given[0]
		}
		seasonal = vec.Dollar(seasonal, "order")
	}
	a, b := readOrder(c, c.Arg("order"), "order"), readOrder(c, seasonal, "seasonal")
	m.orders, m.plain, m.yearly = [4]int{a[0], a[2], b[0], b[2]}, a[1], b[1]
	if m.period = int(max(1, min(period, 1e6))); m.period*slices.Max(b) > 350 {
		panic(value.Errorf("maximum supported lag is 350"))
	}
	for range m.plain {
		m.delta = lagProduct(m.delta, []float64{1}, 1, -1)
	}
	for range m.yearly {
		m.delta = lagProduct(m.delta, []float64{1}, m.period, -1)
	}
	for k, prefix := range []string{"ar", "ma", "sar", "sma"} {
		m.names = append(m.names, fit.Fill(m.orders[k], func(i int) string { return prefix + strconv.Itoa(i+1) })...)
	}
}

func (m *arimaModel) readRegressors(c *rt.Call) {
	m.regressors = linalg.New(len(m.x), 0)
	if c.Bool("include.mean") && len(m.delta) == 0 {
		m.regressors, m.names = linalg.Column(fit.Repeat(1, len(m.x))), append(m.names, "intercept")
	}
	if c.Arg("xreg").IsNull() {
		return
	}
	given := c.Do("as.matrix", c.Arg("xreg"))
	if !given.IsNumber() || given.Dim()[0] != len(m.x) {
		panic(value.Errorf("lengths of 'x' and 'xreg' do not match"))
	}
	names := given.DimNames(1)
	if n := given.Dim()[1]; names == nil && n == 1 {
		names = []string{c.Label("xreg")}
	} else if names == nil {
		names = fit.Fill(n, func(j int) string { return c.Label("xreg") + strconv.Itoa(j+1) })
	}
	m.regressors, m.names = m.regressors.Beside(linalg.Of(given)), append(m.names, names...)
}

// rotate makes the regressors orthogonal if they are all estimated, and returns the matrix that
// takes coefficients back to the original ones.
func (m *arimaModel) rotate() linalg.Matrix {
	n, k := len(m.names), m.regressors.Cols
	back := linalg.Identity(n, n)
	if k < 2 || len(m.free) < k || m.free[len(m.free)-k] != n-k {
		return back
	}
	known := m.regressors.TakeRows(fit.Where(len(m.x), func(i int) bool { return fit.AllFinite(m.regressors.Row(i)) }))
	_, _, v := linalg.SVD(linalg.Matrix{Rows: known.Rows, Cols: k, Data: known.Data}, 0, k)
	m.regressors = m.regressors.Times(linalg.Matrix{Rows: k, Cols: k, Data: v.Data})
	for j := range k {
		copy(back.Col(n - k + j)[n-k:], v.Col(j))
	}
	return back
}

// startRegression sets the regression's starting values and scales by least squares on the differences.
func (m *arimaModel) startRegression() {
	rows := fit.Where(len(m.x), func(t int) bool {
		return t >= len(m.delta) && !math.IsNaN(m.x[t]+weighPast(m.delta, m.x, t)) && fit.AllFinite(m.regressors.Row(t))
	})
	differences := func(x []float64) []float64 {
		return value.Map(rows, func(t int) float64 { return x[t] - weighPast(m.delta, x, t) })
	}
	x, y := linalg.New(len(rows), m.regressors.Cols), differences(m.x)
	for j := range x.Cols {
		copy(x.Col(j), differences(m.regressors.Col(j)))
	}
	q := fit.Decompose(x, fit.Tolerance)
	if q.Rank < x.Cols {
		panic(value.Errorf("non-finite value supplied by optim").WithHint("The regressors are collinear, or differencing removes one."))
	}
	copy(m.block(m.coef, 4), q.Coef(y))
	variance := fit.SumSquares(q.Resid(y), nil) / float64(len(y)-x.Cols)
	for j, v := range q.Unscaled().Diagonal() {
		m.block(m.scales, 4)[j] = 10 * math.Sqrt(v*variance)
	}
}

// search runs optim, or optimHess, over the free coefficients.
func (m *arimaModel) search(c *rt.Call, with string, loss func(process, []float64) float64) value.Value {
	objective := c.NewFunction(rt.Builtin{Name: "fn", Formals: "p", Fn: func(c *rt.Call) value.Value {
		return value.Float(loss(m.at(m.with(c.Floats("p")))))
	}})
	control := c.Arg("optim.control").Items()
	if _, given := control.Get("parscale"); !given {
		control = control.Join(value.Named("parscale", value.Floats(fit.Take(m.scales, m.free))))
	}
	args := value.Of(value.Floats(fit.Take(m.coef, m.free)), objective).With("control", control.List())
	if with == "optim" {
		args.Add("method", c.Arg("optim.method"))
	}
	return c.DoWith(with, args)
}

func (m *arimaModel) with(free []float64) []float64 {
	coef := slices.Clone(m.coef)
	for i, at := range m.free {
		coef[at] = free[i]
	}
	return coef
}

// estimate minimises a loss and returns optim's code. If the result is only to be a start, a failure is dropped.
func (m *arimaModel) estimate(c *rt.Call, loss func(process, []float64) float64, isStart bool) int {
	if len(m.free) == 0 {
		return 0
	}
	found := m.search(c, "optim", loss)
	code := int(found.Field("convergence").IntAt(0))
	if code == 0 || !isStart {
		m.coef = m.with(found.Field("par").Floats())
	}
	if code != 0 && !isStart {
		c.Warn("possible convergence problem: optim gave code = %d", code)
	}
	return code
}

// covariance inverts the information in n observations, and leaves the coefficients on their own scale.
func (m *arimaModel) covariance(c *rt.Call, loss func(process, []float64) float64, n float64, back linalg.Matrix) linalg.Matrix {
	if len(m.free) == 0 {
		return linalg.Matrix{}
	}
	inverse := linalg.Of(c.Do("solve", m.search(c, "optimHess", loss))).Scaled(1 / n)
	slopes := linalg.Identity(len(m.coef), len(m.coef))
	if m.transformed {
		const step = 1e-3
		natural := m.mapped(m.coef, 0, stationary)
		for j := range m.coef {
			moved := slices.Clone(m.coef)
			moved[j] += step
			copy(slopes.Col(j), linalg.Column(fit.Difference(m.mapped(moved, 0, stationary), natural)).Scaled(1/step).Data)
		}
		m.coef, m.transformed = natural, false
	}
	slopes = back.Times(slopes).Block(m.free)
	return slopes.Times(inverse).Times(slopes.T())
}

// readStart reads the arguments fixed and init, and returns the result of rotate.
func (m *arimaModel) readStart(c *rt.Call) linalg.Matrix {
	n := len(m.names)
	read := func(name string) []float64 {
		if c.Arg(name).IsNull() {
			return fit.Repeat(value.NAFloat, n)
		}
		if c.Arg(name).Len() != n {
			panic(value.Errorf("wrong length for '%s'", name))
		}
		return c.Floats(name)
	}
	fixed, initial := read("fixed"), read("init")
	m.coef, m.scales, m.free = make([]float64, n), fit.Repeat(1, n), fit.Where(n, func(j int) bool { return math.IsNaN(fixed[j]) })
	back := m.rotate()
	if m.regressors.Cols > 0 {
		m.startRegression()
	}
	for _, given := range [][]float64{initial, fixed} {
		for j, x := range given {
			if !math.IsNaN(x) {
				m.coef[j] = x
			}
		}
	}
	return back
}

// constrain moves to the scale on which every autoregression is stationary, unless part of one is fixed.
func (m *arimaModel) constrain(c *rt.Call) {
	free := m.mapped(m.coef, 0, unconstrained)
	if !fit.AllFinite(free) {
		panic(value.Errorf("non-stationary AR part from CSS").WithHint(`Difference the series, or try method = "ML".`))
	}
	if !c.Bool("transform.pars") {
		return
	}
	marks := (&arimaModel{coef: fit.Repeat(math.NaN(), len(m.coef)), free: m.free}).with(m.coef)
	if m.transformed = fit.AllFinite(m.block(marks, 0)) && fit.AllFinite(m.block(marks, 2)); !m.transformed {
		c.Warn("some AR parameters were fixed: setting transform.pars = FALSE")
		return
	}
	m.coef = free
	m.invert()
}

func (m *arimaModel) invert() {
	if m.transformed && len(m.free) == len(m.coef) {
		m.coef = m.mapped(m.coef, 1, invertible)
	}
}

func readSeries(c *rt.Call) []float64 {
	x := c.Do("as.matrix", c.Arg("x"))
	if !x.IsNumber() || x.Len() == 0 {
		panic(value.Errorf("'x' must be numeric"))
	}
	if x.Dim()[1] > 1 {
		panic(value.Errorf("only implemented for univariate time series"))
	}
	return slices.Clone(x.Floats())
}

func arima(c *rt.Call) value.Value {
	m, method, diffuse := &arimaModel{x: readSeries(c)}, c.Choice("method", "CSS-ML", "ML", "CSS"), c.Float("kappa")
	m.readOrders(c)
	m.readRegressors(c)
	used := float64(len(moments.Known(m.x)) - len(m.delta))
	if used <= float64(m.regressors.Cols) {
		panic(value.Errorf("too few non-missing observations"))
	}
	back, skip := m.readStart(c), len(m.delta)+m.orders[0]+m.period*m.orders[2]
	if c.Has("n.cond") {
		skip = max(skip, len(m.delta)+c.Count("n.cond"))
	}
	loss := func(p process, x []float64) float64 {
		_, variance := p.conditional(x, skip)
		return rmath.Log(variance) / 2
	}
	if method == "CSS-ML" && fit.AllFinite(m.x) {
		m.estimate(c, loss, true)
	}
	if method != "CSS" {
		m.constrain(c)
		skip, loss = 0, func(p process, x []float64) float64 {
			_, variance, meanLog := p.filter().run(x, diffuse)
			return (rmath.Log(variance) + meanLog) / 2
		}
	}
	code := m.estimate(c, loss, false)
	m.invert()
	deviance := used * (2*loss(m.at(m.coef)) + 1 + math.Log(2*math.Pi))
	covariance := m.covariance(c, loss, used, back)
	p, x := m.at(m.coef)
	k, aic := p.filter(), value.Float(deviance+2*float64(len(m.free)+1))
	residuals, variance, _ := k.run(x, diffuse)
	if method == "CSS" {
		residuals, variance = p.conditional(x, skip)
		aic = value.NA
	}
	freeNames := fit.Take(m.names, m.free)
	return value.Named("coef", value.Floats(back.Apply(m.coef)).WithNames(m.names)).With("sigma2", value.Float(variance)).
		With("var.coef", covariance.Value(freeNames, freeNames)).
		With("mask", value.FromBools(fit.Fill(len(m.coef), func(j int) bool { return slices.Contains(m.free, j) }))).
		With("loglik", value.Float(-deviance/2)).With("aic", aic).
		With("arma", value.FromInts(append(m.orders[:], m.period, m.plain, m.yearly), 0)).
		With("residuals", clockOf(c.Arg("x")).series(value.Floats(residuals))).With("call", c.MatchedCall()).
		With("series", value.Str(c.Label("x"))).With("code", value.Int(code)).With("n.cond", value.Int(skip)).With("nobs", value.Int(int(used))).
		With("model", value.Named("phi", value.Nums(p.phi...)).With("theta", value.Nums(k.shock[1:]...)).With("Delta", value.Nums(p.delta...)).
			With("a", value.Nums(k.state...)).With("P", k.cov.Value(nil, nil)).List()).List().WithClass("Arima")
}
