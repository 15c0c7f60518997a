package mass

import (
	"math"
	"slices"
	"strings"

	"mlr/builtins/internal/dist"
	"mlr/builtins/internal/fit"
	"mlr/builtins/internal/linalg"
	"mlr/builtins/stats/linear"
	"mlr/builtins/stats/model"
	rt "mlr/runtime"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var densities = []rt.Builtin{
	{
		Name: "fitdistr", Formals: "x, densfun, start, ...",
		Help:    "Fits a distribution to a sample by maximum likelihood.",
		Example: `MASS::fitdistr(precip, "normal")`,
		Fn:      fitDistribution,
	},
	model.Printer("fitdistr", "digits", func(c *rt.Call, m model.Fit) {
		estimate := m.Field("estimate")
		text := model.Format(c, model.Digits(c, 0), slices.Concat(estimate.Floats(), m.Numbers("sd"))...)
		n, cells := estimate.Len(), []string{}
		heads := fit.Fill(n, func(j int) string {
			cells = append(cells, " "+text[j], "("+text[n+j]+")")
			return strings.Repeat(" ", max(2, len(text[j])+4-len(estimate.Names()[j]))/2) + estimate.Names()[j] + " "
		})
		model.PrintText(c, cells, linalg.New(2, n).Value([]string{"", ""}, heads), 1)
	}),
	model.Method("coef.fitdistr", "object, ...", "Returns the estimates.",
		func(c *rt.Call) value.Value { return c.Arg("object").Field("estimate") }),
	model.Method("vcov.fitdistr", "object, ...", "Returns the covariance of the estimates.",
		func(c *rt.Call) value.Value { return c.Arg("object").Field("vcov") }),
	model.Method("logLik.fitdistr", "object, ...", "Returns the log-likelihood.", func(c *rt.Call) value.Value {
		m := model.Of(c)
		return model.LogLik(m.Number("loglik"), value.Int(m.Field("estimate").Len()), m.Field("n"))
	}),
	{
		Name: "bandwidth.nrd", Formals: "x", Help: "Returns the normal reference width for kde2d.", Example: "MASS::bandwidth.nrd(precip)",
		Fn: func(c *rt.Call) value.Value { return value.Float(4 * model.Number(c.Do("bw.nrd", c.Arg("x")))) },
	},
	{
		Name: "kde2d", Formals: "x, y, h, n = 25, lims = c(range(x), range(y))",
		Help:    "Estimates a density in two dimensions on a grid.",
		Example: "MASS::kde2d(faithful$eruptions, faithful$waiting, n = 3)",
		Fn:      kde2d,
	},
	{
		Name: "truehist", Formals: `data, nbins = "Scott", h, x0, breaks, prob = TRUE, xlim, ymax, col = "cyan", xlab, ...`,
		Unsupported: "x0", Flags: rt.Invisible,
		Help:    "Draws a histogram whose area is 1.",
		Example: "MASS::truehist(precip)",
		Fn: func(c *rt.Call) value.Value {
			breaks, label := c.Opt("breaks"), c.Opt("xlab")
			if x := model.WithoutNA(c.Arg("data")).Floats(); breaks.IsNull() && c.Has("h") && len(x) > 0 {
				h := c.Float("h")
				breaks = c.Do("seq", value.Float(h*math.Floor(slices.Min(x)/h)), value.Float(slices.Max(x)+h), value.Float(h))
			} else if breaks.IsNull() {
				breaks = c.Arg("nbins")
			}
			if label.IsNull() {
				label = value.Str(c.Label("data"))
			}
			args := value.Of(c.Arg("data"))
			linear.AddKnown(&args, "xlim", c.Opt("xlim"))
			if c.Has("ymax") {
				args.Add("ylim", value.Nums(0, c.Float("ymax")))
			}
			c.DoWith("hist", args.With("breaks", breaks).With("freq", value.Bool(!c.Bool("prob"))).With("col", c.Arg("col")).
				With("xlab", label).Join(c.Dots()))
			return value.Null
		},
	},
}

func kde2d(c *rt.Call) value.Value {
	limits, sizes := c.Floats("lims"), vec.Recycle(c.Arg("n"), 2)
	if c.Arg("x").Len() != c.Arg("y").Len() {
		panic(value.Errorf("data vectors must be the same length"))
	}
	if !fit.AllFinite(c.Floats("x")) || !fit.AllFinite(c.Floats("y")) || len(limits) != 4 || !fit.AllFinite(limits) {
		panic(value.Errorf("missing or infinite values in the data are not allowed"))
	}
	var out value.Items
	var kernels [2]linalg.Matrix
	for axis, name := range []string{"x", "y"} {
		data, sd := c.Floats(name), model.Number(c.Do("bw.nrd", c.Arg(name)))
		if c.Has("h") {
			sd = vec.Recycle(c.Arg("h"), 2).FloatAt(axis) / 4
		}
		if !(sd > 0) {
			panic(value.Errorf("bandwidths must be strictly positive"))
		}
		grid := c.DoWith("seq", value.Of(value.Float(limits[2*axis]), value.Float(limits[2*axis+1])).With("length.out", sizes.At(axis)))
		points := grid.Floats()
		out.Add(name, grid)
		kernels[axis] = linalg.Matrix{Rows: len(data), Cols: len(points), Data: fit.Fill(len(data)*len(points), func(i int) float64 {
			return dist.DNorm(points[i/len(data)], data[i%len(data)], sd, false)
		})}
	}
	return out.With("z", kernels[0].Cross(kernels[1]).Scaled(1/float64(kernels[0].Rows)).Value(nil, nil)).List()
}

// meanAndVariance returns the mean, and the variance with divisor n less lost.
func meanAndVariance(x []float64, lost int) (mean, variance float64) {
	mean = rmath.Mean(x)
	return mean, fit.SumSquares(fit.Difference(x, fit.Repeat(mean, len(x))), nil) / float64(len(x)-lost)
}

func parameters(names string, values ...float64) value.Value {
	return value.Floats(values).WithNames(strings.Fields(names))
}

// closedForm returns the density's name, the estimates and their variances times n, where these are explicit.
func closedForm(name string, x []float64) (density string, estimate value.Value, variances []float64) {
	mean, variance := meanAndVariance(x, 0)
	switch name {
	case "normal":
		return "dnorm", parameters("mean sd", mean, math.Sqrt(variance)), []float64{variance, variance / 2}
	case "lognormal", "log-normal":
		if slices.Min(x) <= 0 {
			panic(value.Errorf("need positive values to fit a log-Normal"))
		}
		mean, variance = meanAndVariance(fit.Mapping(rmath.LogTo).Of(x), 0)
		return "dlnorm", parameters("meanlog sdlog", mean, math.Sqrt(variance)), []float64{variance, variance / 2}
	case "poisson":
		return "dpois", parameters("lambda", mean), []float64{mean}
	case "exponential":
		return "dexp", parameters("rate", 1/mean), []float64{1 / (mean * mean)}
	case "geometric":
		p := 1 / (1 + mean)
		return "dgeom", parameters("prob", p), []float64{p * p * (1 - p)}
	}
	return "", value.Null, nil
}

// numerical returns a density and, where there is a rule for one, a start.
func numerical(c *rt.Call, name string, x []float64) (density, start value.Value) {
	mean, variance := meanAndVariance(x, 1)
	median, halfRange := fit.Median(x), model.Number(c.Do("IQR", value.Nums(x...)))/2
	switch name {
	case "gamma":
		if slices.Min(x) < 0 {
			panic(value.Errorf("gamma values must be >= 0"))
		}
		return c.Provided("dgamma"), parameters("shape rate", mean*mean/variance, mean/variance)
	case "weibull":
		if slices.Min(x) <= 0 {
			panic(value.Errorf("Weibull values must be > 0"))
		}
		mean, variance = meanAndVariance(fit.Mapping(rmath.LogTo).Of(x), 1)
		shape := 1.2 / math.Sqrt(variance)
		return c.Provided("dweibull"), parameters("shape scale", shape, rmath.Exp(mean+0.572/shape))
	case "negative binomial":
		size := 100.0
		if variance > mean {
			size = mean * mean / (variance - mean)
		}
		return c.Provided("dnbinom"), parameters("size mu", size, mean)
	case "cauchy", "logistic":
		return c.Provided("d" + strings.TrimSuffix(name, "tic")), parameters("location scale", median, halfRange)
	case "t":
		return c.NewFunction(rt.Builtin{Name: "dt", Formals: "x, m, s, df, log", Fn: func(c *rt.Call) value.Value {
			m, s, df := c.Float("m"), c.Float("s"), c.Float("df")
			return value.Floats(value.Map(c.Floats("x"), func(x float64) float64 { return dist.DT((x-m)/s, df, true) - rmath.Log(s) }))
		}}), parameters("m s df", median, halfRange, 10)
	case "beta", "f", "chi-squared":
		return c.Provided("d" + strings.Replace(name, "-squared", "sq", 1)), value.Null
	}
	panic(value.Errorf("unsupported distribution"))
}

func fitDistribution(c *rt.Call) value.Value {
	if !c.Arg("x").IsNumber() || c.Arg("x").Len() == 0 {
		panic(value.Errorf("'x' must be a non-empty numeric vector"))
	}
	x, density := c.Floats("x"), c.Arg("densfun")
	if !fit.AllFinite(x) {
		panic(value.Errorf("'x' contains missing or infinite values"))
	}
	var start value.Value
	if !density.IsFunction() {
		name := strings.ToLower(c.Str("densfun"))
		if function, estimate, variances := closedForm(name, x); function != "" {
			covariance := linalg.Identity(len(variances), len(variances)).ScaledRows(model.Scaled(variances, 1/float64(len(x))))
			logLik := logLikelihood(c, c.Provided(function), estimate, value.Items{})
			return fitted(estimate, covariance, value.Named("n", value.Int(len(x))).With("loglik", value.Float(logLik)))
		}
		density, start = numerical(c, name, x)
	}
	return maximise(c, density.Share(), start)
}

func logLikelihood(c *rt.Call, density, estimate value.Value, fixed value.Items) float64 {
	args := value.Of(c.Arg("x")).Join(value.Items{Values: vec.Elements(estimate), Names: estimate.Names()}).Join(fixed)
	if slices.Contains(density.Function().Formals().Names, "log") || density.Kind() == value.Builtin {
		return rmath.Sum(c.InvokeWith(density, args.With("log", value.True)).Floats())
	}
	return rmath.Sum(fit.Mapping(rmath.LogTo).Of(c.InvokeWith(density, args).Floats()))
}

func maximise(c *rt.Call, density, start value.Value) value.Value {
	fixed, settings := c.Dots().Without("lower", "upper", "method", "control"), model.Fit{Value: c.Dots().List()}.Pick("lower",
		"upper", "method", "control")
	if c.Has("start") {
		start = vec.Combine(c, value.Of(c.Arg("start")), true, true)
	} else {
		start = vec.Combine(c, value.Items{Values: vec.Elements(start), Names: start.Names()}.Without(fixed.Names...), false, true)
		if settings.Len() == 0 && slices.Equal(start.Names(), []string{"shape", "rate"}) {
			settings.Add("control", value.Named("parscale", value.Nums(1, start.FloatAt(1))).List())
		}
	}
	if start.Share().Names() == nil {
		panic(value.Errorf("'start' must be a named list"))
	}
	if !slices.Contains(settings.Names, "method") {
		method := "BFGS"
		if slices.Contains(settings.Names, "lower") || slices.Contains(settings.Names, "upper") {
			method = "L-BFGS-B"
		} else if start.Len() == 1 {
			method = "Nelder-Mead"
		}
		settings.Add("method", value.Str(method))
	}
	loss := c.NewFunction(rt.Builtin{Name: "fn", Formals: "parameters", Fn: func(inner *rt.Call) value.Value {
		return value.Float(-logLikelihood(c, density, inner.Arg("parameters").Share().WithNames(start.Names()), fixed))
	}})
	r := model.Fit{Value: c.DoWith("optim", value.Of(start, loss).With("hessian", value.True).Join(settings))}
	if r.Number("convergence") > 0 {
		panic(value.Errorf("optimization failed"))
	}
	return fitted(r.Field("par").WithNames(start.Names()), fit.Inverse(linalg.Of(r.Field("hessian"))),
		value.Named("loglik", value.Float(-r.Number("value"))).With("n", value.Int(c.Arg("x").Len())))
}

func fitted(estimate value.Value, covariance linalg.Matrix, rest value.Items) value.Value {
	names := estimate.Names()
	return value.Named("estimate", estimate).With("sd", value.Floats(model.StandardErrors(covariance)).WithNames(names)).
		With("vcov", covariance.Value(names, names)).Join(rest).List().WithClass("fitdistr")
}
