package broom

import (
	"mlr/builtins/internal/fit"
	"mlr/builtins/internal/linalg"
	"mlr/builtins/stats/model"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var unsupervised = []rt.Builtin{
	method("tidy", "kmeans", "", func(c *rt.Call, m model.Fit) value.Items {
		centres := m.Field("centers")
		return c.Do("as.data.frame", centres).Items().Join(m.Pick("size", "withinss")).
			With("cluster", c.Do("factor", vec.Sequence(linalg.Of(centres).Rows)))
	}),
	method("glance", "kmeans", "", func(_ *rt.Call, m model.Fit) value.Items { return m.Pick("totss", "tot.withinss", "betweenss", "iter") }),
	method("augment", "kmeans", "data, ", func(c *rt.Call, m model.Fit) value.Items {
		return withRowNames(c, c.Arg("data")).With(".cluster", c.Do("factor", m.Field("cluster").Bare()))
	}),
	method("augment", "prcomp", "data = NULL, newdata, ", func(c *rt.Call, m model.Fit) value.Items {
		data, scores := c.Arg("data"), m.Field("x")
		if c.Has("newdata") {
			data, scores = c.Arg("newdata"), c.Do("predict", m.Value, c.Arg("newdata"))
		}
		out := value.Named(".rownames", c.Do("row.names", c.Do("as.data.frame", scores.Share())))
		heads := value.Map(scores.DimNames(1), func(name string) string { return ".fitted" + name })
		return out.Join(c.Do("as.data.frame", data).Items()).Join(columnsOf(linalg.Of(scores), heads...))
	}),
	method("tidy", "prcomp", `matrix = "u", `, func(c *rt.Call, m model.Fit) value.Items {
		switch c.Choice("matrix", "u", "samples", "scores", "x", "v", "rotation", "loadings", "variables", "d", "pcs", "eigenvalues") {
		case "u", "samples", "scores", "x":
			return byComponent("row", m.Field("x"))
		case "v", "rotation", "loadings", "variables":
			return byComponent("column", m.Field("rotation"))
		}
		table := linalg.Of(c.Do("summary", m.Value).Field("importance")).T()
		return value.Named("PC", vec.As(c, vec.Sequence(table.Rows), value.Double)).Join(columnsOf(table, "std.dev", "percent", "cumulative"))
	}),
}

func withRowNames(c *rt.Call, data value.Value) (columns value.Items) {
	data = c.Do("as.data.frame", data).Share()
	if names := data.Attr("row.names"); names.Kind() == value.Character {
		columns.Add(".rownames", names)
	}
	return columns.Join(data.Items())
}

// byComponent lists a matrix of scores or loadings row by row.
func byComponent(head string, x value.Value) value.Items {
	m := linalg.Of(x)
	labels := vec.Sequence(m.Rows)
	if names := x.DimNames(0); names != nil {
		labels = value.Strs(names...)
	}
	return value.Named(head, vec.Select(labels, fit.Fill(len(m.Data), func(k int) int { return k / m.Cols }))).
		With("PC", value.Floats(fit.Fill(len(m.Data), func(k int) float64 { return float64(k%m.Cols + 1) }))).With("value", value.Floats(m.T().Data))
}
