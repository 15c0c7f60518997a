package car

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"mlr/builtins/internal/fit"
	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/linalg"
	"mlr/builtins/internal/moments"
	"mlr/builtins/stats/formula"
	"mlr/builtins/stats/linear"
	"mlr/builtins/stats/model"
	rt "mlr/runtime"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var bootstraps = []rt.Builtin{
	{
		Name: "Boot", Formals: `object, f = coef, labels, R = 999, method = c("case", "residual"), ncores = 1`,
		Help:    "Bootstraps a statistic of a fitted model, by resampling its rows or its residuals.",
		Example: "summary(car::Boot(lm(dist ~ speed, cars), R = 99))",
		Fn:      bootModel,
	},
	model.Method("summary.boot", "object", "Returns the bias, standard error and median of each bootstrapped statistic.",
		func(c *rt.Call) value.Value {
			// In R this method is unknown until car is loaded.
			if !slices.Contains(c.Do("search").Strings(), "package:car") && !strings.Contains(rt.Label(model.Of(c).Field("call")), "Boot(") {
				return c.Next()
			}
			return summariseBoot(c)
		}),
	model.Printer("summary.boot", "digits", func(c *rt.Call, x model.Fit) {
		if counts := x.Numbers("R"); len(counts) < 2 || slices.Min(counts) != slices.Max(counts) {
			model.Print(c, x.WithClass("data.frame"), model.Digits(c, 2))
			return
		}
		c.Printf("\nNumber of bootstrap replications R = %s \n", model.Cat(c, x.Number("R")))
		model.Print(c, c.Do("[", x.WithClass("data.frame"), value.Int(-1)), model.Digits(c, 2))
	}),
	model.Method("vcov.boot", "object, ...", "Returns the covariance of the bootstrapped statistics.", func(c *rt.Call) value.Value {
		return c.DoWith("cov", value.Of(c.Arg("object").Field("t")).With("use", value.Str("complete.obs")))
	}),
	model.Method("confint.boot", `object, parm, level = 0.95, type = c("bca", "norm", "basic", "perc"), ...`,
		"Returns an interval for each bootstrapped statistic.", bootIntervals),
	model.Printer("confint.boot", "", func(c *rt.Call, x model.Fit) {
		c.Printf("Bootstrap %s confidence intervals\n\n", c.AsStrings(x.Attr("type"))[0])
		c.Do("print", c.Do("as.data.frame", x.WithAttr("class", value.Null)))
	}),
	model.Method("hist.boot", "x, ...", "Draws a histogram of each bootstrapped statistic.", func(c *rt.Call) value.Value {
		t, names := replicates(model.Of(c))
		return c.Invisible(panels(c, vec.Positions(t.Cols), func(j int) {
			c.DoWith("hist", value.Of(value.Nums(t.Col(j)...)).With("freq", value.False).With("main", value.Str("")).With("xlab", value.Str(names[j])))
		}))
	}),
}

func replicates(b model.Fit) (linalg.Matrix, []string) {
	t, names := linalg.Of(b.Field("t")), b.Field("t0").Names()
	if names == nil {
		names = fit.Fill(t.Cols, func(j int) string { return "V" + strconv.Itoa(j+1) })
	}
	return t, names
}

// refitter returns the number of rows, and a function that fits the model to a resample of them.
func refitter(c *rt.Call, m model.Fit) (int, func(rows []int) value.Value) {
	env, n := formula.Env(c, m.Field("terms")), c.Do("residuals", m.WithField("na.action", value.Null)).Len()
	refit := func(change value.Value, args value.Items) value.Value {
		return c.Eval(c.DoWith("update", value.Of(m.Value, change).Join(args).With("evaluate", value.False)), env)
	}
	same := formula.As(c, value.Str(". ~ ."))
	if !m.Field("na.action").IsNull() || !m.Field("call").Field("subset").IsNull() {
		panic(value.Errorf("Boot needs a model without missing values or a subset").WithHint("Fit the model to the rows that it uses, as na.omit(data) gives."))
	}
	if c.Choice("method") == "case" {
		return n, func(rows []int) value.Value { return refit(same, value.Named("subset", value.FromInts(rows, 1))) }
	}
	if !m.Inherits("lm") || m.Inherits("glm") || !m.Field("weights").IsNull() {
		panic(c.Unsupported("resampling the residuals of anything but an unweighted linear model"))
	}
	hat := linear.NewDeletion(c, m).Hat
	errors := fit.Fill(n, func(i int) float64 { return m.Numbers("residuals")[i] / math.Sqrt(1-hat[i]) })
	errors = model.Scaled(moments.Shifted(errors, rmath.Mean(errors)), -1)
	return n, func(rows []int) value.Value {
		y := value.Floats(fit.Difference(m.Numbers("fitted.values"), fit.Take(errors, rows)))
		return refit(formula.Join(value.CallOf("I", y), value.Sym("."), m.Field("terms").Attr(".Environment")), value.Items{})
	}
}

func bootModel(c *rt.Call) value.Value {
	m, f := model.Of(c), c.Function("f").Share()
	n, refit := refitter(c, m)
	original := c.Invoke(f, m.Value).Share()
	statistic := c.NewFunction(rt.Builtin{Name: "boot.f", Formals: "data, indices", Fn: func(inner *rt.Call) value.Value {
		rows := vec.ResolveAxis(inner.Arg("indices"), n, nil)
		if slices.Equal(rows, vec.Positions(n)) {
			return original
		}
		if result := inner.Invoke(f, refit(rows)); result.Len() == original.Len() {
			return result
		}
		return value.Floats(fit.Repeat(value.NAFloat, original.Len()))
	}})
	b := c.Invoke(fromPackage(c, "boot", "boot"), vec.Sequence(n), statistic, c.Arg("R")).Share()
	labels := c.AsStrings(c.Opt("labels"))
	if len(labels) != original.Len() {
		_, labels = replicates(model.Fit{Value: b})
	}
	return b.WithField("t", b.Field("t").WithDimNames(nil, labels)).WithField("t0", original.WithNames(labels)).WithField("call", c.MatchedCall())
}

func summariseBoot(c *rt.Call) value.Value {
	b := model.Of(c)
	t, names := replicates(b)
	column := func(f func(original float64, known []float64) float64) []float64 {
		return fit.Fill(t.Cols, func(j int) float64 { return f(b.Numbers("t0")[j], moments.Known(t.Col(j))) })
	}
	table := (&model.Table{}).Add("R", column(func(_ float64, x []float64) float64 { return float64(len(x)) })).Add("original", slices.Clone(b.Numbers("t0"))).
		Add("bootBias", column(func(original float64, x []float64) float64 { return rmath.Mean(x) - original })).
		Add("bootSE", column(func(_ float64, x []float64) float64 { return math.Sqrt(moments.Variance(x)) })).
		Add("bootMed", column(func(_ float64, x []float64) float64 { return fit.Median(x) }))
	if b.Field("t").DimNames(1) == nil {
		names = formula.Numbers(c, t.Cols)
	}
	return frame.NewWith(table.Columns, value.Strings(names)).WithClass("summary.boot", "data.frame")
}

func bootIntervals(c *rt.Call) value.Value {
	b, kind := model.Of(c), c.Choice("type")
	if kind == "bca" && b.Text("sim") == "parametric" {
		c.Warn("BCa method fails for this problem.  Using 'perc' instead")
		kind = "perc"
	}
	_, names := replicates(b)
	chosen, field := model.Chosen(c, names), map[string]string{"bca": "bca", "norm": "normal", "basic": "basic", "perc": "percent"}[kind]
	var table linalg.Matrix
	for _, j := range vec.MatchNames(chosen, names) {
		row := model.Fit{Value: c.InvokeWith(fromPackage(c, "boot", "boot.ci"), value.Of(b.Value, value.Float(c.Float("level")), value.Str(kind), value.Int(j+1)))}.Numbers(field)
		if len(row) < 2 {
			row = fit.Repeat(value.NAFloat, 2)
		}
		table = table.Beside(linalg.Column(row[len(row)-2:]))
	}
	_, heads := model.Limits(c.Float("level"))
	if b.Field("t").DimNames(1) == nil {
		chosen = nil
	}
	return table.T().Value(chosen, heads).WithAttr("type", value.Str(field)).WithClass("confint.boot", "matrix", "array")
}
