package nonlinear

import (
	"math"
	"slices"
	"strings"

	"mlr/builtins/internal/dist"
	"mlr/builtins/internal/fit"
	"mlr/builtins/internal/linalg"
	"mlr/builtins/stats/formula"
	"mlr/builtins/stats/linear"
	"mlr/builtins/stats/model"
	rt "mlr/runtime"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
)

// fitted reads an nls object.
type fitted struct {
	model.Fit
	c *rt.Call
}

func method(name, formals, help string, fn func(m fitted) value.Value) rt.Builtin {
	return model.Method(name+".nls", formals+", ...", help, func(c *rt.Call) value.Value { return fn(fitted{model.Of(c), c}) })
}

var methods = []rt.Builtin{
	method("coef", "object", "Returns the estimates.", func(m fitted) value.Value { return m.get("getAllPars") }),
	method("formula", "x", "Returns the formula.", func(m fitted) value.Value { return m.get("formula") }),
	method("deviance", "object", "Returns the residual sum of squares.", func(m fitted) value.Value { return m.get("deviance") }),
	method("nobs", "object", "Counts the observations that have weight.", func(m fitted) value.Value { return value.Int(m.size()) }),
	method("df.residual", "object", "Returns the residual degrees of freedom.",
		func(m fitted) value.Value { return value.Int(int(m.df())) }),
	method("vcov", "object", "Returns the covariance of the estimates.", func(m fitted) value.Value { return m.covariance(m.variance()) }),
	method("fitted", "object", "Returns the fitted values.", func(m fitted) value.Value {
		return m.Pad(value.Nums(m.get("fitted").Floats()...)).WithAttr("label", value.Str("Fitted values"))
	}),
	method("residuals", `object, type = c("response", "pearson")`, "Returns the residuals.", func(m fitted) value.Value {
		if m.c.Choice("type") == "pearson" {
			return m.Pad(value.Floats(model.Scaled(m.get("resid").Floats(), 1/math.Sqrt(m.variance())))).
				WithAttr("label", value.Str("Standardized residuals"))
		}
		return m.Pad(value.Floats(fit.Difference(m.get("lhs").Floats(), m.get("fitted").Floats()))).
			WithAttr("label", value.Str("Residuals"))
	}),
	method("predict", "object, newdata", "Evaluates the fitted curve.", func(m fitted) value.Value {
		if !m.c.Has("newdata") {
			return m.Pad(value.Nums(m.get("fitted").Floats()...))
		}
		_, right := formula.Sides(m.get("formula"))
		out := m.c.Eval(right, formula.Scope(formula.AsData(m.c, m.c.Arg("newdata")), rt.AsEnv(m.get("getEnv"))))
		if linear := m.linear(); len(linear) > 0 {
			return m.c.Do("drop", m.c.Do("%*%", m.c.Do("as.matrix", out), value.Nums(linear...)))
		}
		return out
	}),
	method("logLik", "object", "Returns the normal log-likelihood.", func(m fitted) value.Value {
		n, logWeights := float64(m.size()), 0.0
		for _, w := range m.Numbers("weights") {
			if w > 0 {
				logWeights += rmath.Log(w)
			}
		}
		logLik := (logWeights - n*(rmath.Log(2*math.Pi)+1-rmath.Log(n)+rmath.Log(model.Number(m.get("deviance"))))) / 2
		return model.LogLik(logLik, value.Int(m.get("getAllPars").Len()+1), value.Int(m.size()))
	}),
	method("summary", "object, correlation = FALSE, symbolic.cor = FALSE", "Tests the parameters of a nonlinear fit.", fitted.summary),
	method("anova", "object", "Compares nested nonlinear fits.", func(m fitted) value.Value { return compare(m.c) }),
	method("confint", "object, parm, level = 0.95", "Returns profile intervals for the parameters.", func(m fitted) value.Value {
		m.c.Message("Waiting for profiling to be done...\n")
		return tightened(model.ProfileIntervals(m.c, m.get("getAllPars").Names(), m.df(), m.tracer((1-m.c.Float("level"))/4)))
	}),
	model.Method("confint.profile.nls", "object, parm, level = 0.95, ...", "Returns intervals from a profile.", func(c *rt.Call) value.Value {
		return tightened(model.IntervalsOfProfile(c, model.ResidualDF(c, c.Arg("object").Attr("original.fit"))))
	}),
	model.Method("plot.profile", "x, ...", "Plots the profile of each parameter.", model.PlotProfiles),
	model.Refusing("maxpts", model.Method("profile.nls", "fitted, which, maxpts = 100, alphamax = 0.01",
		"Traces the profile t statistic of each parameter.", func(c *rt.Call) value.Value {
			m := fitted{model.Of(c), c}
			return model.ProfileValue(c, m.get("getAllPars").Names(), "tau", m.tracer(c.Float("alphamax"))).WithClass("profile.nls", "profile")
		})),
	model.Printer("nls", "digits", func(c *rt.Call, x model.Fit) {
		m, digits, weighted := fitted{x, c}, model.Digits(c, 3), ""
		c.Printf("Nonlinear regression model\n  model: %s\n   data: %s\n", rt.Label(m.get("formula")), rt.Label(m.Field("data")))
		model.Print(c, m.get("getAllPars"), digits)
		if w := m.Numbers("weights"); len(w) > 0 && slices.Min(w) != slices.Max(w) {
			weighted = "weighted "
		}
		c.Printf(" %sresidual sum-of-squares: %s\n", weighted, model.Show(c, digits, model.Number(m.get("deviance"))))
		printConvergence(c, x, digits)
	}),
	model.Printer("summary.nls", "digits, symbolic.cor = FALSE, signif.stars",
		func(c *rt.Call, s model.Fit) {
			digits := model.Digits(c, 3)
			c.Print("\nFormula: " + model.Deparse(s.Field("formula"), "\n") + "\n\nParameters:\n")
			model.NewCoefmat(c, s.Field("coefficients"), digits).Print(c)
			c.Printf("\nResidual standard error: %s on %d degrees of freedom\n", model.Signif(c, digits, s.Number("sigma")),
				int(slices.Concat(s.Numbers("df"), []float64{0, 0})[1]))
			s.PrintCorrelations(c, "\nCorrelation of Parameter Estimates:\n", digits, 2)
			printConvergence(c, s, digits)
			s.PrintOmitted(c, "  (", ")\n")
			c.Print("\n")
		}),
}

// tightened takes the spaces out of the labels of intervals.
func tightened(out value.Value) value.Value {
	tight := func(labels []string) []string {
		return value.Map(labels, func(s string) string { return strings.ReplaceAll(s, " ", "") })
	}
	if out.IsMatrix() {
		return out.WithDimNames(out.DimNames(0), tight(out.DimNames(1)))
	}
	return out.WithNames(tight(out.Names()))
}

func (m fitted) get(name string) value.Value { return m.c.Invoke(m.Field("m").Field(name)) }

// linear returns the coefficients of a separable model's columns.
func (m fitted) linear() []float64 {
	all := m.get("getAllPars").Floats()
	return all[min(len(all), m.get("getPars").Len()):]
}

func (m fitted) size() int {
	w := m.Numbers("weights")
	return m.get("resid").Len() - len(fit.Where(len(w), func(i int) bool { return w[i] == 0 }))
}

func (m fitted) df() float64 { return float64(m.size() - m.get("getAllPars").Len()) }

func (m fitted) variance() float64 { return model.Number(m.get("deviance")) / m.df() }

func (m fitted) covariance(variance float64) value.Value {
	r, names := linalg.Of(m.get("Rmat")), m.get("getAllPars").Names()
	return (&fit.QR{Matrix: r, Rank: min(r.Rows, r.Cols)}).Unscaled().Scaled(variance).Value(names, names)
}

func (m fitted) summary() value.Value {
	coef, covariance := m.get("getAllPars"), linalg.Of(m.covariance(m.variance()))
	table := model.CoefTable(coef.Names(), coef.Floats(), model.StandardErrors(covariance), m.df())
	out := value.Named("formula", m.get("formula")).With("residuals", m.get("resid")).With("sigma", value.Float(math.Sqrt(m.variance()))).
		With("df", value.FromInts([]int{coef.Len(), int(m.df())}, 0)).With("cov.unscaled", m.covariance(1)).
		Join(m.Pick("call", "convInfo", "control")).
		With("na.action", m.Field("na.action")).With("coefficients", table).With("parameters", table)
	if m.c.Bool("correlation") {
		linear.AddKnown(&out, "correlation", model.Correlations(covariance).Value(coef.Names(), coef.Names()))
		out.Add("symbolic.cor", m.c.Arg("symbolic.cor"))
	}
	return out.List().WithClass("summary.nls")
}

func printConvergence(c *rt.Call, x model.Fit, digits int) {
	info := model.Fit{Value: x.Field("convInfo")}
	if strings.Contains(rt.Label(x.Field("call")), `algorithm = "port"`) {
		c.Printf("\nAlgorithm \"port\", convergence message: %s\n", info.Text("stopMessage"))
		return
	}
	converged, ending := info.Number("isConv") == 1, "till stop"
	if converged {
		ending = "to convergence"
	}
	c.Printf("\nNumber of iterations %s: %d \nAchieved convergence tolerance: %s\n", ending, int(info.Number("finIter")),
		model.Show(c, digits, info.Number("finTol")))
	if !converged {
		c.Printf("Reason stopped: %s\n", info.Text("stopMessage"))
	}
}

// compare tests each model against the one before, with the variance of the larger of the two.
func compare(c *rt.Call) value.Value {
	models := value.Map(model.Models(c), func(v value.Value) model.Fit { return model.Fit{Value: v} })
	if len(models) < 2 {
		panic(value.Errorf("anova is only defined for sequences of \"nls\" objects"))
	}
	each := func(generic string) []float64 {
		return value.Map(models, func(m model.Fit) float64 { return model.Number(c.Do(generic, m.Value)) })
	}
	df, rss := each("df.residual"), each("deviance")
	change, fall := model.Drops(df), model.Drops(rss)
	f, p := fit.Repeat(value.NAFloat, len(df)), fit.Repeat(value.NAFloat, len(df))
	for i := 1; i < len(df); i++ {
		if larger := i - int(value.BoolToInt(change[i] < 0)); change[i] != 0 {
			f[i] = fall[i] / change[i] / (rss[larger] / df[larger])
			p[i] = dist.PF(f[i], math.Abs(change[i]), df[larger], dist.Upper)
		} else {
			fall[i] = 0
		}
	}
	return model.Numbered(c, len(df)).AddCounts("Res.Df", df).Add("Res.Sum Sq", rss).AddCounts("Df", change).Add("Sum Sq", fall).
		Add("F value", f).Add("Pr(>F)", p).
		Value("Analysis of Variance Table\n", model.ListModels(model.Formulas(c, models)))
}

// tracer steps each parameter so that its profile t statistic grows evenly (Bates and Watts 1988,
// appendix A3.5).
func (m fitted) tracer(alpha float64) model.Tracer {
	if len(m.linear()) > 0 {
		panic(m.c.Unsupported("a plinear fit"))
	}
	env, names := rt.AsEnv(m.get("getEnv")), m.get("parameters").Strings()
	shapes := value.Items{Values: value.Map(names, func(name string) value.Value { return m.c.Eval(value.Sym(name), env) }), Names: names}
	curve := newCurve(m.c, m.get("formula"), rt.NewEnv(env), shapes, m.Numbers("weights"), model.Fit{Value: m.Field("control")})
	best, all, variance := m.get("getAllPars").Floats(), curve.free, m.variance()
	errors, limit := model.StandardErrors(linalg.Of(m.covariance(variance))), math.Sqrt(dist.QF(1-alpha, 1, m.df(), dist.Lower))
	return func(j int) []model.ProfilePoint {
		points := []model.ProfilePoint{{Coef: best}}
		curve.free = slices.Delete(slices.Clone(all), j, j+1)
		for _, sign := range []float64{-1, 1} {
			last, guess := points[0], slices.Clone(best)
			guess[j] += sign * limit / 5 * errors[j]
			for steps := 0; steps < 100 && math.Abs(last.Root) <= limit && math.Abs(guess[j]-best[j]) <= 10*limit*errors[j]; steps++ {
				result := curve.gaussNewton(curve.at(guess))
				root := model.SignedRoot(sign, (result.deviance-variance*m.df())/variance)
				if result.code != 0 || math.Abs(root-last.Root) < 0.1 {
					break
				}
				guess = slices.Clone(result.coef)
				rmath.Axpy(limit/5/math.Abs(root-last.Root), fit.Difference(result.coef, last.Coef), guess)
				last = model.ProfilePoint{Root: root, Coef: result.coef}
				points = append(points, last)
			}
		}
		return points
	}
}
