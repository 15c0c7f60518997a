package broom

import (
	"cmp"
	"slices"

	"mlr/builtins/internal/fit"
	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/linalg"
	"mlr/builtins/stats/formula"
	"mlr/builtins/stats/model"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var augmenters = []rt.Builtin{
	generic("augment", "Returns a model's data with fitted values, residuals and diagnostics."),
	method("augment", "lm", `data, newdata = NULL, se_fit = FALSE, interval = c("none", "confidence", "prediction"), conf.level = 0.95, `, func(c *rt.Call, m model.Fit) value.Items {
		return augment(c, m, value.Named("interval", value.Str(c.Choice("interval"))).With("level", c.Arg("conf.level")), "response")
	}),
	method("augment", "glm", `data, newdata = NULL, type.predict = c("link", "response"), type.residuals = c("deviance", "pearson"), se_fit = FALSE, `,
		func(c *rt.Call, m model.Fit) value.Items {
			return augment(c, m, value.Named("type", value.Str(c.Choice("type.predict"))), c.Choice("type.residuals"))
		}),
	method("augment", "loess nls", "data = NULL, newdata = NULL, ", augmentCurve),
	method("augment", "polr", `data = NULL, newdata = NULL, type.predict = "class", `, augmentClasses),
	method("augment", "htest", "", augmentCells),
}

func augmentClasses(c *rt.Call, m model.Fit) value.Items {
	c.Choice("type.predict", "class")
	data := cmp.Or(c.Arg("newdata"), c.Arg("data"))
	if data.IsNull() {
		data = m.Frame(c).Value().Share()
		return rowLabels(c, data).Join(data.Items()).With(".fitted", c.Do("predict", m.WithField("na.action", value.Null)))
	}
	return rowLabels(c, data).Join(data.Items()).With(".fitted", c.Do("predict", m.Value, data))
}

// rowLabels returns a column of the row names, unless they only count the rows.
func rowLabels(c *rt.Call, data value.Value) (out value.Items) {
	if rows := frame.RowNames(data); !slices.Equal(rows, formula.Numbers(c, len(rows))) {
		out.Add(".rownames", value.Strs(rows...))
	}
	return out
}

// augmentCells gives a row for each cell of a chi-squared test.
func augmentCells(c *rt.Call, m model.Fit) value.Items {
	if m.Field("stdres").IsNull() {
		panic(value.Errorf("augment() takes no test but a chi-squared test"))
	}
	counts := c.Do("as.table", m.Field("observed")).Share()
	out := c.DoWith("as.data.frame", value.Of(counts).With("responseName", value.Str(".observed"))).Items()
	out.Add(".prop", c.Do("proportions", counts).Bare())
	if counts.IsMatrix() {
		out = out.With(".row.prop", c.Do("proportions", counts, value.Int(1)).Bare()).With(".col.prop", c.Do("proportions", counts, value.Int(2)).Bare())
	}
	return out.With(".expected", m.Field("expected").Bare()).With(".resid", m.Field("residuals").Bare()).With(".std.resid", m.Field("stdres").Bare())
}

// newResponse returns a model's response in new data, or NULL if they lack a variable of it.
func newResponse(c *rt.Call, m model.Fit, data value.Value) value.Value {
	response, _ := formula.Sides(m.Field("terms"))
	if slices.Contains(vec.MatchNames(c.Do("all.vars", response).Strings(), data.Names()), -1) {
		return value.Null
	}
	return c.Eval(response, rt.NewEnvOf(data.Items(), formula.Env(c, m.Field("terms"))))
}

func augmentCurve(c *rt.Call, m model.Fit) (out value.Items) {
	data := c.Arg("newdata")
	if !data.IsNull() {
		return data.Items().With(".fitted", c.Do("predict", m.Value, data).Bare())
	}
	switch data = c.Arg("data"); {
	case !data.IsNull():
		out = withRowNames(c, data)
	case m.Inherits("loess"):
		out = withRowNames(c, m.Frame(c).Value())
	default:
		variables := c.Do("setdiff", c.Do("all.vars", c.Do("formula", m.Value)), c.Do("coef", m.Value).NamesValue())
		out = c.Do("mget", variables, c.Invoke(m.Field("m").Field("getEnv"))).Items()
	}
	fitted := c.Do("fitted", m.Value).Bare()
	if out.Len() == 0 || frame.Height(out.Values[0]) != fitted.Len() {
		panic(value.Errorf("'data' must have the %d rows that the model was fitted to", fitted.Len()))
	}
	return out.With(".fitted", fitted).With(".resid", c.Do("residuals", m.Value).Bare())
}

func augment(c *rt.Call, m model.Fit, settings value.Items, residualKind string) (out value.Items) {
	data, isNew := c.Arg("newdata"), !c.Arg("newdata").IsNull()
	if isNew {
		settings.Add("newdata", data)
	} else if data = c.Opt("data"); data.IsNull() {
		data, m.Value = m.Frame(c).Value(), m.WithField("na.action", value.Null).Share()
	}
	out = rowLabels(c, data)
	predicted := c.DoWith("predict", value.Of(m.Value).With("se.fit", value.True).Join(settings))
	fitted := linalg.Of(predicted.Field("fit"))
	if fitted.Rows != frame.Rows(data) {
		panic(value.Errorf("'data' must have the %d rows that the model was fitted to", fitted.Rows))
	}
	if out = out.Join(data.Items()).Join(columnsOf(fitted, ".fitted", ".lower", ".upper")); c.Bool("se_fit") {
		out.Add(".se.fit", predicted.Field("se.fit").Bare())
	}
	if isNew {
		if y := newResponse(c, m, data); y.IsNumber() && !m.Inherits("glm") {
			out.Add(".resid", value.Floats(fit.Difference(y.Floats(), fitted.Col(0))))
		}
		return out
	}
	influence, standardised := c.Do("influence", m.Value, value.False), value.Of(m.Value)
	if m.Inherits("glm") {
		standardised.Add("type", value.Str(residualKind))
	}
	// Rows of zero weight have no measures of influence.
	spread := func(x value.Value, otherwise float64) value.Value {
		if x.Len() == fitted.Rows {
			return x.Bare()
		}
		all := fit.Repeat(otherwise, fitted.Rows)
		for i, row := range vec.MatchNames(x.Names(), c.Do("fitted", m.Value).Names()) {
			if row >= 0 {
				all[row] = x.FloatAt(i)
			}
		}
		return value.Floats(all)
	}
	return out.With(".resid", c.Do("residuals", m.Value, value.Str(residualKind)).Bare()).With(".hat", spread(influence.Field("hat"), 0)).
		With(".sigma", spread(influence.Field("sigma"), 0)).With(".cooksd", spread(c.Do("cooks.distance", m.Value), 0)).
		With(".std.resid", spread(c.DoWith("rstandard", standardised), value.NAFloat))
}
