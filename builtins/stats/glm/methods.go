package glm

import (
	"math"
	"slices"
	"strings"

	"mlr/builtins/internal/fit"
	"mlr/builtins/stats/linear"
	"mlr/builtins/stats/model"
	rt "mlr/runtime"
	"mlr/runtime/value"
)

var methods = []rt.Builtin{
	model.Method("residuals.glm", `object, type = c("deviance", "pearson", "working", "response", "partial"), ...`,
		"Returns residuals of a generalised linear model.",
		func(c *rt.Call) value.Value {
			m, kind := model.Of(c), c.Choice("type")
			return linear.Partial(c, m, residualVector(c, m, kind), kind == "partial")
		}),
	model.Method("predict.glm", `object, newdata = NULL, type = c("link", "response", "terms"), se.fit = FALSE, dispersion = NULL, terms = NULL, na.action = na.pass, ...`,
		"Predicts from a generalised linear model.", predict),
	model.Method("deviance.glm", "object, ...", "Returns the residual deviance.",
		func(c *rt.Call) value.Value { return c.Arg("object").Field("deviance") }),
	model.Method("weights.glm", `object, type = c("prior", "working"), ...`, "Returns the prior or working weights.",
		func(c *rt.Call) value.Value {
			m := model.Of(c)
			if c.Choice("type") == "prior" {
				return m.Pad(m.Field("prior.weights"))
			}
			return m.Pad(m.Field("weights"))
		}),
	model.Method("nobs.glm", "object, ...", "Counts the observations that have weight.", func(c *rt.Call) value.Value {
		return value.Int(int(model.Of(c).Number("df.residual")) + model.Of(c).Rank())
	}),
	model.Method("logLik.glm", "object, ...", "Returns the log-likelihood of a generalised linear model.", func(c *rt.Call) value.Value {
		m := model.Of(c)
		df := m.Rank()
		if family := (model.Fit{Value: m.Field("family")}).Text("family"); strings.HasPrefix(family, "quasi") ||
			slices.Contains([]string{"gaussian", "Gamma", "inverse.gaussian"}, family) {
			df++
		}
		return model.LogLik(float64(df)-m.Number("aic")/2, value.Int(df), value.Int(m.Field("residuals").Len()))
	}),
	model.Method("extractAIC.glm", "fit, scale = 0, k = 2, ...",
		"Returns the degrees of freedom and AIC of a generalised linear model.", func(c *rt.Call) value.Value {
			m := model.Of(c)
			edf := float64(m.Field("residuals").Len()) - m.Number("df.residual") // as in R, rows without weight count too
			return value.Nums(edf, m.Number("aic")+(c.Float("k")-2)*edf)
		}),
	model.Method("vcov.glm", "object, complete = TRUE, dispersion = NULL, ...", "Returns the covariance of the coefficients.",
		func(c *rt.Call) value.Value {
			dispersion, _ := Dispersion(c, model.Of(c))
			return linear.Covariance(model.Of(c), dispersion, c.Bool("complete"))
		}),
}

// Dispersion returns the builtin's argument dispersion, or else the family's fixed one, or else
// Pearson's estimate, with its degrees of freedom, which are infinite unless it is estimated.
func Dispersion(c *rt.Call, m model.Fit) (dispersion, df float64) {
	if c.HasFormal("dispersion") && !c.Arg("dispersion").IsNull() {
		return c.Float("dispersion"), math.Inf(1)
	}
	if m.Inherits("negbin") {
		return 1, math.Inf(1)
	}
	if fixed := (&Family{Fit: model.Fit{Value: m.Field("family")}}).FixedDispersion(); !math.IsNaN(fixed) {
		return fixed, math.Inf(1)
	}
	if df = m.Number("df.residual"); df == 0 {
		return math.NaN(), 0
	}
	used := linear.Used(m)
	if len(used) < m.Field("residuals").Len() {
		c.Warn("observations with zero weight not used for calculating dispersion")
	}
	return fit.SumSquares(fit.Take(m.Numbers("residuals"), used), fit.Take(m.Numbers("weights"), used)) / df, df
}

// Residuals returns the "deviance", "pearson", "response" or else the working residuals.
func Residuals(c *rt.Call, m model.Fit, kind string) []float64 {
	family, y, mu, weights := FamilyOf(c, m.Field("family")), m.Numbers("y"), m.Numbers("fitted.values"), m.Numbers("prior.weights")
	if y == nil {
		y, _ = ProblemOf(c, m).Response()
	}
	switch kind {
	case "deviance":
		out := family.Deviances(y, mu, weights)
		if m.Number("df.residual") == 0 {
			return make([]float64, len(out))
		}
		for i, part := range out {
			out[i] = math.Copysign(math.Sqrt(max(part, 0)), y[i]-mu[i])
		}
		return out
	case "pearson":
		variances := family.Variance.Of.Of(mu)
		return fit.Fill(len(y), func(i int) float64 { return (y[i] - mu[i]) * math.Sqrt(weights[i]) / math.Sqrt(variances[i]) })
	case "response":
		return fit.Difference(y, mu)
	}
	return slices.Clone(m.Numbers("residuals"))
}

func residualVector(c *rt.Call, m model.Fit, kind string) value.Value {
	if kind == "deviance" && m.Number("df.residual") == 0 { // R gives these zeros no names
		return m.Pad(value.Floats(Residuals(c, m, kind)))
	}
	return m.PerRow(Residuals(c, m, kind))
}

func predict(c *rt.Call) value.Value {
	m, kind, wantErrors := model.Of(c), c.Choice("type"), c.Bool("se.fit")
	rows := m.Rows(c)
	if rows == nil && !wantErrors && kind == "link" {
		return m.Pad(m.Field("linear.predictors"))
	}
	if rows == nil && !wantErrors && kind == "response" {
		return m.Pad(m.Field("fitted.values"))
	}
	p, dispersion := linear.NewPredictor(c, m, rows), 1.0
	if wantErrors {
		dispersion, _ = Dispersion(c, m)
	}
	var estimates, errors value.Value
	if kind == "terms" {
		estimates, errors = p.Terms(c.Arg("terms"), dispersion)
	} else {
		eta := p.Linear()
		var spread []float64
		if wantErrors {
			spread = linear.Roots(p.Variances(), dispersion)
		}
		if kind == "response" {
			link := FamilyOf(c, m.Field("family")).Link
			for i, slope := range link.Slope.Of(eta[:len(spread)]) {
				spread[i] *= math.Abs(slope)
			}
			eta = keepNA(link.Inverse.Of(eta), eta)
		}
		if estimates = p.Vector(eta); wantErrors {
			errors = p.Vector(spread)
			// The slope of a curved link brings names of its own.
			if p.HasBareErrors() && (kind == "link" || model.Fit{Value: m.Field("family")}.Text("link") == "identity") {
				errors = errors.Bare()
			}
		}
	}
	if rows != nil {
		estimates = p.Flag(estimates)
	}
	if !wantErrors {
		return estimates
	}
	return value.Named("fit", estimates).With("se.fit", errors).With("residual.scale", value.Float(math.Sqrt(dispersion))).List()
}

func keepNA(result, source []float64) []float64 {
	for i, x := range source {
		if value.IsNA(x) {
			result[i] = x
		}
	}
	return result
}
