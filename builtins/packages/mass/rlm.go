package mass

import (
	"math"
	"slices"

	"mlr/builtins/internal/dist"
	"mlr/builtins/internal/fit"
	"mlr/builtins/internal/linalg"
	"mlr/builtins/internal/moments"
	"mlr/builtins/stats/formula"
	"mlr/builtins/stats/linear"
	"mlr/builtins/stats/model"
	rt "mlr/runtime"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
)

const robustFormals = `method = c("M", "MM"), psi = MASS::psi.huber, init = "ls", scale.est = c("MAD", "Huber", "proposal 2"), k2 = 1.345, ` +
	`maxit = 20, acc = 1e-04, wt.method = "inv.var"`

var robust = []rt.Builtin{
	{
		Name: "rlm", Formals: "x, ...", Flags: rt.Generic,
		Help:    "Fits a linear model that resists outliers, by M-estimation.",
		Example: "summary(MASS::rlm(stack.loss ~ ., stackloss))",
	},
	{
		Name: "rlm.formula", Flags: rt.Lazy | rt.Method, Unsupported: "wt.method",
		Formals: "formula, data, weights, ..., subset, na.action, contrasts = NULL, model, x.ret, y.ret, " + robustFormals,
		Help:    "Fits a robust linear model given by a formula.",
		Fn: func(c *rt.Call) value.Value {
			f := linear.FrameOfCall(c, "weights")
			return rlm(c, f, linear.NewProblem(c, f, c.Arg("contrasts")), "formula data weights ... subset na.action method wt.method model x.ret y.ret contrasts")
		},
	},
	{
		Name: "rlm.default", Formals: "x, y, weights = NULL, ..., " + robustFormals, Flags: rt.Method, Unsupported: "wt.method",
		Help: "Fits a response robustly to the columns of a matrix.",
		Fn:   rlmOnMatrix,
	},
	{
		Name: "huber", Formals: "y, k = 1.5, tol = 1e-06",
		Help:    "Estimates a location that resists outliers, with the MAD for scale.",
		Example: "MASS::huber(MASS::chem)",
		Fn:      huberLocation,
	},
	psi("huber", "k = 1.345", func(u float64, k []float64) (float64, float64) {
		return min(1, k[0]/u), float64(value.BoolToInt(u <= k[0]))
	}),
	psi("bisquare", "c = 4.685", func(u float64, k []float64) (float64, float64) {
		t := min(1, u*u/(k[0]*k[0]))
		return (1 - t) * (1 - t), (1 - t) * (1 - 5*t)
	}),
	psi("hampel", "a = 2, b = 4, c = 8", func(u float64, k []float64) (float64, float64) {
		switch {
		case u <= k[0]:
			return 1, 1
		case u <= k[1]:
			return k[0] / u, 0
		case u <= k[2]:
			return k[0] * (k[2] - u) / (k[2] - k[1]) / u, -k[0] / (k[2] - k[1])
		}
		return 0, 0
	}),
	model.Printer("rlm", "digits", func(c *rt.Call, m model.Fit) {
		if c.Print("Call:\n" + m.Call() + "\n"); m.Number("converged") == 1 {
			c.Printf("Converged in %d iterations\n", m.Field("conv").Len())
		} else {
			c.Printf("Ran %d iterations without convergence\n", m.Field("conv").Len())
		}
		c.Print("\nCoefficients:\n")
		model.Print(c, m.Field("coefficients"), model.Digits(c, 0))
		n := m.Field("residuals").Len()
		c.Printf("\nDegrees of freedom: %d total; %d residual\n", n, n-m.Rank())
		m.PrintOmitted(c, "  (", ")\n")
		c.Printf("Scale estimate: %s \n", model.Signif(c, 3, m.Number("s")))
	}),
	model.Method("predict.rlm", "object, newdata = NULL, scale = NULL, ...", "Predicts from a robust fit.", func(c *rt.Call) value.Value {
		m := model.Of(c)
		plain := m.WithField("qr", priorFactor(c, m).Value(nil, m.CoefNames())).WithClass("lm")
		return c.DoWith("predict", value.Of(plain, c.Arg("newdata")).With("scale", m.Field("s")).Join(c.Dots()))
	}),
	model.Method("vcov.rlm", "object, ...", "Returns the covariance of a robust fit's coefficients.", func(c *rt.Call) value.Value {
		names := model.Of(c).CoefNames()
		return robustCovariance(c, model.Of(c)).Value(names, names)
	}),
	model.Refusing("method correlation", model.Method("summary.rlm", `object, method = "XtX", correlation = FALSE, ...`, "Returns a robust fit's estimates with their standard errors.",
		func(c *rt.Call) value.Value {
			m := model.Of(c)
			return m.Pick("call").With("residuals", m.Field("wresid")).With("coefficients",
				valueTable(m.CoefNames(), m.Numbers("coefficients"), robustCovariance(c, m))).With("sigma", m.Field("s")).
				With("df", value.FromInts([]int{m.Rank(), m.Field("residuals").Len() - m.Rank(), m.Rank()}, 0)).Join(m.Pick("na.action")).
				List().WithClass("summary.rlm")
		})),
	model.Printer("summary.rlm", "digits", func(c *rt.Call, s model.Fit) {
		digits, table := model.Digits(c, 3), s.Field("coefficients")
		df := s.Field("residuals").Len() - table.Len()/3
		c.Print("\nCall: " + s.Call() + "\nResiduals:\n")
		model.Print(c, model.Spread(c, s.Field("residuals"), float64(df), 15), digits)
		c.Print("\nCoefficients:\n")
		model.PrintText(c, c.Style().Floats(model.Round(c, table.Floats(), digits)), table, 1)
		c.Printf("\nResidual standard error: %s on %d degrees of freedom\n", model.Signif(c, digits, s.Number("sigma")), df)
		s.PrintOmitted(c, "  (", ")\n")
	}),
}

// psi returns a function that gives a scaled residual's weight, or the slope of its influence.
func psi(name, constants string, f func(size float64, k []float64) (weight, slope float64)) rt.Builtin {
	return rt.Builtin{
		Name: "psi." + name, Formals: "u, " + constants + ", deriv = 0",
		Help: "Returns the " + name + " weights of scaled residuals.", Example: "MASS::psi." + name + "(0:5)",
		Fn: func(c *rt.Call) value.Value {
			var k []float64
			for _, constant := range []string{"k", "a", "b", "c"} {
				if c.HasFormal(constant) {
					k = append(k, c.Float(constant))
				}
			}
			wantSlope := c.Bool("deriv")
			return value.Floats(value.Map(c.Floats("u"), func(u float64) float64 {
				weight, slope := f(math.Abs(u), k)
				if wantSlope {
					return slope
				}
				return weight
			}))
		},
	}
}

// robustStart returns the coefficients that reweighting starts from, or nil for least squares, and for
// Yohai's (1987) MM-estimate the scale that it keeps.
func robustStart(c *rt.Call, x linalg.Matrix, y []float64) (coef []float64, scale float64) {
	switch init := c.Arg("init"); {
	case c.Choice("method") == "MM":
		s := sEstimate{x, y}
		return s.refine(s.search(c, value.Str("best")))
	case init.Kind() != value.Character:
		if !init.IsNumber() {
			init = c.Do("coef", init)
		}
		if init.Len() != x.Cols {
			panic(rt.Invalid("init"))
		}
		return init.Floats(), 0
	case c.Choice("init", "ls", "lts") == "lts":
		coef, _ = trimmedFit{x, y, x.Rows/2 + (x.Cols+1)/2, true, false}.search(c, value.Int(200))
	}
	return coef, 0
}

// nextScale returns the median absolute residual made consistent, or a step of Huber's proposal 2.
func nextScale(c *rt.Call, residuals []float64, scale float64, rank int) float64 {
	if c.Choice("scale.est") == "MAD" {
		return fit.Median(fit.Magnitudes(residuals)) / 0.6745
	}
	if scale == 0 {
		scale = 1.4826 * fit.Median(fit.Magnitudes(residuals))
	}
	k := c.Float("k2")
	clipped := fit.SumSquares(value.Map(residuals, func(r float64) float64 { return min(math.Abs(r), k*scale) }), nil)
	return math.Sqrt(clipped / float64(len(residuals)-rank) / clippedVariance(k))
}

// clippedVariance is that of a standard normal variable held within k of 0.
func clippedVariance(k float64) float64 {
	inside := math.Erf(k / math.Sqrt2)
	return inside + k*k*(1-inside) - 2*k*dist.DNorm(k, 0, 1, false)
}

func rlmOnMatrix(c *rt.Call) value.Value {
	x := c.Do("as.matrix", c.Arg("x")).Share()
	f := formula.Build(c, formula.Spec{Formula: value.Str("y ~ 0 + x"), Data: value.Named("x", x).With("y", c.Arg("y")).List(),
		Extras: value.Named("weights", c.Arg("weights")), NAAction: value.Str("na.fail")})
	p := linear.NewProblem(c, f, value.Null)
	if p.X.Names = x.DimNames(1); c.Arg("x").Dim() == nil && !c.Arg("x").IsList() {
		p.X.Names = []string{c.Label("x")}
	} else if p.X.Names == nil {
		p.X.Names = value.Map(formula.Numbers(c, p.X.Cols), func(number string) string { return "X" + number })
	}
	return rlm(c, f, p, "x y weights ... init psi scale.est k2 method wt.method maxit acc")
}

// rlm reweights least squares by Huber's (1981) method.
func rlm(c *rt.Call, f *formula.Frame, p *linear.Problem, formals string) value.Value {
	x, prior, weights := p.X.Matrix, f.Weights(), []float64(nil)
	if prior == nil {
		prior = fit.Repeat(1, x.Rows)
	}
	if p.Y.Len() != x.Rows {
		panic(value.Errorf("'rlm' takes one response"))
	}
	roots := value.Map(prior, math.Sqrt)
	solve := func(all []float64) model.Fit {
		p.X.Matrix, p.Weights = x.Clone(), all
		m := model.Fit{Value: p.FitFrame(c, f).List().Share()}
		scaled := linalg.Column(m.Numbers("residuals")).ScaledRows(roots).Data
		return model.Fit{Value: m.WithField("wresid", value.Floats(scaled).WithNames(m.Field("residuals").Names()))}
	}
	m := solve(f.Weights())
	if m.Rank() < x.Cols {
		panic(value.Errorf("'x' is singular: singular fits are not implemented in 'rlm'"))
	}
	before, influence, fixedScale := m.Numbers("wresid"), c.Function("psi"), c.Choice("method") == "MM"
	y := linalg.Column(fit.Difference(p.Y.Floats(), p.Offset)).ScaledRows(roots).Data
	weighted := x.ScaledRows(roots)
	start, scale := robustStart(c, weighted, y)
	if start != nil {
		before = fit.Difference(y, weighted.Apply(start))
	}
	if fixedScale {
		influence = c.Provided("MASS::psi.bisquare")
	}
	weigh := rt.NewClosure(value.Named("u", value.Missing).With("deriv", value.Float(0)),
		value.NewCall(influence, value.Of(value.Sym("u")).With("deriv", value.Sym("deriv")).Join(c.Dots())), c.Global)
	var changes []float64
	converged := false
	for len(changes) < c.Count("maxit") && !converged {
		if !fixedScale {
			scale = nextScale(c, before, scale, x.Cols)
		}
		if converged = scale == 0; converged {
			break
		}
		weights = c.Invoke(weigh, value.Floats(model.Scaled(before, 1/scale))).Share().Floats()
		m = solve(linalg.Column(prior).ScaledRows(weights).Data)
		changes = append(changes, math.Sqrt(fit.SumSquares(fit.Difference(before, m.Numbers("wresid")), nil)/max(1e-20,
			fit.SumSquares(before, nil))))
		before, converged = m.Numbers("wresid"), changes[len(changes)-1] <= c.Float("acc")
	}
	if !converged {
		c.Warn("'rlm' failed to converge in %d steps", len(changes))
	}
	fitted := x.Apply(m.Numbers("coefficients")) // unlike a projection, this keeps equal rows equal
	rmath.Axpy(1, p.Offset, fitted)
	m.Value = m.WithField("fitted.values", value.Floats(fitted).WithAttrsOf(m.Field("fitted.values")))
	return m.Pick("coefficients", "residuals", "wresid", "effects", "rank", "fitted.values", "assign", "qr").With("df.residual", value.NA).
		With("w", value.Nums(weights...)).With("weights", value.Nums(prior...)).
		With("s", value.Float(scale)).With("psi", weigh).With("conv", value.Floats(changes)).With("converged", value.Bool(converged)).
		With("call", value.NewCall(value.Sym("rlm"), model.CallOver(c, formals).Call().Arguments())).
		Join(m.Pick("terms", "contrasts", "xlevels", "na.action")).With("model", f.Value()).List().WithClass("rlm", "lm")
}

// priorFactor decomposes the model matrix under the prior weights alone.
func priorFactor(c *rt.Call, m model.Fit) *fit.QR {
	return fit.Decompose(m.Design(c).ScaledRows(value.Map(m.Numbers("weights"), math.Sqrt)), fit.Tolerance)
}

// robustCovariance is Huber's (1981, section 7.6) estimate with his small-sample correction.
func robustCovariance(c *rt.Call, m model.Fit) linalg.Matrix {
	r := m.Numbers("wresid")
	n, p, scaled := float64(len(r)), m.Number("rank"), value.Floats(model.Scaled(r, 1/m.Number("s"))).Share()
	weights, slopes := c.Invoke(m.Field("psi"), scaled).Floats(), c.Invoke(m.Field("psi"), scaled, value.Float(1)).Floats()
	mean := rmath.Mean(slopes)
	kappa := 1 + p*fit.SumSquares(fit.Difference(slopes, slices.Repeat([]float64{mean}, len(r))), nil)/(n-1)/(n*mean*mean)
	spread := fit.SumSquares(linalg.Column(r).ScaledRows(weights).Data, nil) / (n - p)
	return priorFactor(c, m).Unscaled().Scaled(spread * kappa * kappa / (mean * mean))
}

// huberLocation repeats the mean of the Winsorised values (Huber 1981, section 6.7).
func huberLocation(c *rt.Call) value.Value {
	y := moments.Known(c.Floats("y"))
	scale := model.Number(c.Do("mad", value.Nums(y...)))
	if !(scale > 0 && value.IsFinite(scale)) {
		panic(value.Errorf("cannot estimate scale: MAD is zero for this sample"))
	}
	centre, reach := fit.Median(y), c.Float("k")*scale
	for range 10000 {
		next := rmath.Mean(value.Map(y, func(v float64) float64 { return min(max(v, centre-reach), centre+reach) }))
		if !(math.Abs(next-centre) >= c.Float("tol")*scale) {
			break
		}
		centre = next
	}
	return value.Named("mu", value.Float(centre)).With("s", value.Float(scale)).List()
}
