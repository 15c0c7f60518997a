package linear

import (
	"math"

	"mlr/builtins/internal/fit"
	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/linalg"
	"mlr/builtins/stats/formula"
	"mlr/builtins/stats/model"
	rt "mlr/runtime"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var extractors = []rt.Builtin{
	model.Method("residuals.lm", `object, type = c("working", "response", "deviance", "pearson", "partial"), ...`,
		"Returns the residuals of a linear model.", func(c *rt.Call) value.Value {
			m, kind := model.Of(c), c.Choice("type")
			if kind == "deviance" || kind == "pearson" {
				return m.Pad(Weighted(m))
			}
			return Partial(c, m, m.Pad(m.Field("residuals")), kind == "partial")
		}),
	{
		Name: "weighted.residuals", Formals: "obj, drop0 = TRUE",
		Help:    "Returns the residuals of a model times the roots of its weights.",
		Example: "weighted.residuals(lm(dist ~ speed, cars, weights = 1 / speed))",
		Fn: func(c *rt.Call) value.Value {
			r, w := c.DoWith("residuals", value.Of(c.Arg("obj")).With("type", value.Str("deviance"))), c.Do("weights",
				c.Arg("obj")).Floats()
			if w == nil || !c.Bool("drop0") {
				return r
			}
			return formula.TakeRows(r, fit.Where(len(w), func(i int) bool { return w[i] != 0 }))
		},
	},
	model.Method("deviance.lm", "object, ...", "Returns the residual sum of squares.", func(c *rt.Call) value.Value {
		m := model.Of(c)
		r := linalg.Of(m.Field("residuals"))
		return value.Floats(fit.Fill(r.Cols, func(j int) float64 { return fit.SumSquares(r.Col(j), m.Numbers("weights")) })).WithNames(m.Field("residuals").DimNames(1))
	}),
	model.Method("nobs.lm", "object, ...", "Counts the observations that have weight.",
		func(c *rt.Call) value.Value { return value.Int(len(Used(model.Of(c)))) }),
	model.Method("logLik.lm", "object, REML = FALSE, ...", "Returns the normal log-likelihood of a linear model.", logLik),
	model.Method("extractAIC.lm", "fit, scale = 0, k = 2, ...", "Returns the degrees of freedom and AIC of a linear model.",
		func(c *rt.Call) value.Value {
			m := model.Of(c)
			n := float64(m.Field("residuals").Len())
			edf := n - m.Number("df.residual")
			return value.Nums(edf, Criterion(RSS(m), n, c.Float("scale"))+c.Float("k")*edf)
		}),
	model.Method("vcov.lm", "object, complete = TRUE, ...", "Returns the covariance of a linear model's coefficients.",
		func(c *rt.Call) value.Value {
			m := model.Of(c)
			sigma := math.Sqrt(residualVariance(c, m)) // squared again as in R, since mvrnorm's draws follow the last bits
			return Covariance(m, sigma*sigma, c.Bool("complete"))
		}),
	model.Method("vcov.mlm", "object, complete = TRUE, ...", "Returns the covariance of the coefficients of several responses.",
		jointCovariance),
	model.Method("confint.lm", "object, parm, level = 0.95, ...", "Returns t intervals for the coefficients.",
		func(c *rt.Call) value.Value {
			m := model.Of(c)
			covariance, coef := c.Do("vcov", m.Value), c.Do("coef", m.Value)
			if coef.IsMatrix() {
				coef = coef.Bare().WithNames(covariance.DimNames(0))
			}
			return model.WaldIntervals(c, coef, covariance, m.Number("df.residual"))
		}),
	model.Method("formula.lm", "x, ...", "Returns a model's formula, with any dot expanded.",
		func(c *rt.Call) value.Value { return formula.Plain(c.Arg("x").Field("terms")) }),
	model.Method("family.lm", "object, ...", "Returns the Gaussian family.", func(c *rt.Call) value.Value { return c.Do("gaussian") }),
	model.Method("model.matrix.lm", "object, ...", "Returns a model's matrix of predictors.", func(c *rt.Call) value.Value {
		m := model.Of(c)
		f := m.Frame(c)
		if data, ok := c.Dots().Get("data"); ok {
			f = formula.Build(c, formula.Spec{Formula: m.Field("terms"), Data: data, Levels: m.Field("xlevels")})
		}
		return f.Design(c, m.Field("contrasts")).Value(f.Names(c))
	}),
	model.Method("qr.lm", "x, ...", "Returns a model's QR decomposition.", func(c *rt.Call) value.Value { return c.Arg("x").Field("qr") }),
	model.Method("labels.lm", "object, ...", "Returns the labels of a model's terms.",
		func(c *rt.Call) value.Value { return model.Of(c).Field("terms").Attr("term.labels") }),
	model.Method("variable.names.lm", "object, full = FALSE, ...", "Returns the names of the coefficients that are not aliased.",
		func(c *rt.Call) value.Value {
			if c.Bool("full") {
				return value.Strings(fit.Take(model.Of(c).CoefNames(), model.Of(c).QR().Pivot))
			}
			return value.Strings(model.Of(c).KeptNames())
		}),
	model.Method("case.names.lm", "object, full = FALSE, ...", "Returns the names of the observations that have weight.", func(c *rt.Call) value.Value {
		if c.Bool("full") {
			return model.Of(c).Field("residuals").NamesValue()
		}
		return model.Of(c).Field("residuals").NamesValue().Take(Used(model.Of(c)))
	}),
	model.Refusing("set.sign", model.Method("effects.lm", "object, set.sign = FALSE, ...", "Returns the orthogonal effects.", func(c *rt.Call) value.Value {
		m := model.Of(c)
		if m.Inherits("glm") {
			return m.Field("effects")
		}
		return m.Field("effects").WithAttr("assign", m.Field("assign")).WithClass("coef")
	})),
	model.Method("simulate.lm", "object, nsim = 1, seed = NULL, ...", "Draws new responses from a linear or generalised linear model.",
		simulate),
}

// RSS returns the weighted residual sum of squares.
func RSS(m model.Fit) float64 { return fit.SumSquares(m.Numbers("residuals"), singleWeights(m)) }

func singleWeights(m model.Fit) []float64 {
	if m.Inherits("mlm") {
		panic(value.Errorf("mlr does not support this for a model with several responses"))
	}
	return m.Numbers("weights")
}

// Criterion returns the part of the AIC that measures fit, or of Mallows's Cp if the scale is known.
func Criterion(rss, n, scale float64) float64 {
	if scale > 0 {
		return rss/scale - n
	}
	return n * rmath.Log(rss/n)
}

// Used returns the rows that have weight.
func Used(m model.Fit) []int {
	w := m.Numbers("weights")
	return fit.Where(frame.Height(m.Field("residuals")), func(i int) bool { return w == nil || w[i] != 0 })
}

// Weighted returns the residuals times the roots of the weights.
func Weighted(m model.Fit) value.Value {
	r, w := m.Field("residuals"), m.Numbers("weights")
	if w == nil {
		return r
	}
	return value.Floats(linalg.Of(r).ScaledRows(value.Map(w, math.Sqrt)).Data).WithAttrsOf(r)
}

// Partial adds each term's contribution to the residuals, if wanted.
func Partial(c *rt.Call, m model.Fit, residuals value.Value, wanted bool) value.Value {
	if !wanted {
		return residuals
	}
	return vec.Binary(c, vec.Add, residuals, c.DoWith("predict", value.Of(m.Value).With("type", value.Str("terms"))))
}

// Covariance returns the covariance of the coefficients for a given dispersion.
func Covariance(m model.Fit, dispersion float64, complete bool) value.Value {
	names := m.KeptNames()
	kept := m.QR().Unscaled().Scaled(dispersion).Value(names, names)
	if complete {
		return model.Complete(kept, m.Aliased())
	}
	return kept
}

func jointCovariance(c *rt.Call) value.Value {
	m := model.Of(c)
	r, unscaled, names := linalg.Of(Weighted(m)), m.QR().Unscaled(), m.KeptNames()
	between, responses, p := r.Cross(r).Scaled(1/m.Number("df.residual")), m.Field("residuals").DimNames(1), unscaled.Rows
	if responses == nil {
		responses = make([]string, r.Cols)
	}
	out := linalg.New(p*r.Cols, p*r.Cols)
	for i := range out.Rows {
		for j := range out.Cols {
			out.Set(i, j, between.At(i/p, j/p)*unscaled.At(i%p, j%p))
		}
	}
	labels := fit.Fill(out.Rows, func(i int) string { return responses[i/p] + ":" + names[i%p] })
	return out.Value(labels, labels)
}

func logLik(c *rt.Call) value.Value {
	m := model.Of(c)
	used, w := Used(m), singleWeights(m)
	n, adjustment := float64(len(used)), 0.0
	if w != nil {
		adjustment = fit.Total(len(used), func(i int) float64 { return rmath.Log(w[used[i]]) }) / 2
	}
	if c.Bool("REML") {
		n -= m.Number("rank")
		adjustment -= fit.Total(m.Rank(), func(j int) float64 { return rmath.Log(math.Abs(m.QR().At(j, j))) })
	}
	return value.Float(adjustment-n/2*(rmath.Log(2*math.Pi)+1-rmath.Log(n)+rmath.Log(RSS(m)))).WithAttr("nall", value.Int(len(used))).
		WithAttr("nobs", value.Float(n)).WithAttr("df", value.Float(m.Number("rank")+1)).WithClass("logLik")
}

func simulate(c *rt.Call) value.Value {
	m, times := model.Of(c), c.Count("nsim")
	if _, seeded := c.Global.Get(".Random.seed"); !seeded {
		c.Do("runif", value.Int(1))
	}
	state, _ := c.Global.Get(".Random.seed")
	if state = state.Clone().Share(); !c.Arg("seed").IsNull() {
		defer c.Global.Set(".Random.seed", state)
		c.Do("set.seed", c.Arg("seed"))
		state = c.Arg("seed")
	}
	rows, draws := m.Pad(m.Field("residuals")).Share(), drawResponses(c, m, times)
	var columns value.Items
	for j, number := range formula.Numbers(c, times) {
		column := draws.At(j)
		if n := draws.Len() / times; !draws.IsList() {
			column = draws.Slice(j*n, (j+1)*n)
		}
		if frame.Height(column) < frame.Height(rows) {
			column = m.Pad(column)
		}
		columns.Add("sim_"+number, column)
	}
	return frame.NewWith(columns, rows.NamesValue()).WithAttr("seed", state)
}

func drawResponses(c *rt.Call, m model.Fit, times int) value.Value {
	family := model.Fit{Value: m.Field("family")}
	if name := family.Text("family"); name != "" && name != "gaussian" {
		if !family.Field("simulate").IsFunction() {
			panic(value.Errorf("family '%s' not implemented", name))
		}
		return c.Invoke(family.Field("simulate"), m.Value, value.Int(times))
	}
	variance, weights := model.Number(c.Do("deviance", m.Value))/m.Number("df.residual"), rt.Dollar(m.Value, "prior.weights").Floats()
	if weights == nil {
		weights = singleWeights(m)
	}
	spread := []float64{math.Sqrt(variance)}
	if weights != nil {
		spread = value.Map(weights, func(w float64) float64 { return math.Sqrt(variance / w) })
	}
	fitted := m.Pad(m.Field("fitted.values")).Bare().Share() // an excluded row uses up a draw
	if weights != nil {
		spread = filled(m.Pad(value.Floats(spread)), 1).Floats()
	}
	return c.Do("+", fitted, c.Do("rnorm", value.Int(times*fitted.Len()), value.Float(0), value.Floats(spread)))
}
