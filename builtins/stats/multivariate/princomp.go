package multivariate

import (
	"math"
	"slices"

	"mlr/builtins/internal/linalg"
	"mlr/builtins/stats/model"
	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var loadings = []rt.Builtin{
	{
		Name: "princomp", Flags: rt.Generic, Unsupported: "subset",
		Formals: "x, cor = FALSE, scores = TRUE, covmat = NULL, subset = rep_len(TRUE, nrow(as.matrix(x))), fix_sign = TRUE, ...",
		Help:    "Finds principal components from the eigenvectors of the covariance matrix.",
		Example: "princomp(cbind(a = 1:5, b = c(2, 1, 4, 3, 7)))",
		Fn:      princomp,
	},
	{
		Name: "princomp.formula", Formals: "formula, data = NULL, subset, na.action, ...", Flags: rt.Method | rt.Lazy,
		Help: "Finds the principal components of the variables in a formula.",
		Fn:   func(c *rt.Call) value.Value { return byFormula(c, "princomp") },
	},
	{
		Name: "print.princomp", Formals: "x, ...", Flags: rt.Method | rt.Invisible,
		Help: "Prints principal components.",
		Fn: func(c *rt.Call) value.Value {
			x := c.Arg("x")
			printPart(c, "Call:\n"+callText(x)+"\n\nStandard deviations:\n", x.Field("sdev"))
			c.Printf("\n %d  variables and  %s observations.\n", x.Field("scale").Len(), model.Cat(c, model.Number(x.Field("n.obs"))))
			return x
		},
	},
	{
		Name: "summary.princomp", Formals: "object, loadings = FALSE, cutoff = 0.1, ...", Flags: rt.Method,
		Help: "Gives the share of the variance in each principal component.",
		Fn: func(c *rt.Call) value.Value {
			return c.Arg("object").WithField("cutoff", c.Arg("cutoff")).WithField("print.loadings", c.Arg("loadings")).WithClass("summary.princomp")
		},
	},
	{
		Name: "print.summary.princomp", Formals: "x, digits = 3L, loadings = x$print.loadings, cutoff = x$cutoff, ...", Flags: rt.Method | rt.Invisible,
		Help: "Prints the share of the variance in each principal component.",
		Fn: func(c *rt.Call) value.Value {
			x := c.Arg("x")
			printPart(c, "Importance of components:\n", importance(c, x.Field("sdev"), func(share value.Value) value.Value { return share }))
			if c.Bool("loadings") {
				printLargeLoadings(c, x.Field("loadings"))
			}
			return x
		},
	},
	{
		Name: "predict.princomp", Formals: "object, newdata, ...", Flags: rt.Method,
		Help: "Gives the scores of new rows on principal components.",
		Fn:   func(c *rt.Call) value.Value { return predictScores(c, "scores", "loadings") },
	},
	{
		Name: "loadings", Formals: "x, ...",
		Help:    "Gives the loadings of a principal components analysis.",
		Example: "loadings(princomp(cbind(a = 1:5, b = c(2, 1, 4, 3, 7))))",
		Fn:      func(c *rt.Call) value.Value { return rt.Dollar(c.Arg("x"), "loadings") },
	},
	{
		Name: "print.loadings", Formals: "x, digits = 3L, cutoff = 0.1, sort = FALSE, ...", Flags: rt.Method | rt.Invisible,
		Help: "Prints loadings, leaving the small ones blank.",
		Fn: func(c *rt.Call) value.Value {
			x := c.Arg("x")
			if c.Bool("sort") {
				printLargeLoadings(c, byLeadingFactor(c, x))
			} else {
				printLargeLoadings(c, x)
			}
			squares := c.Do("colSums", c.Do("^", x.WithoutAttrs("class"), value.Float(2))).Share()
			shares := c.Do("/", squares, value.Int(linalg.Of(x).Rows)).Share()
			table := value.Named("SS loadings", squares).With("Proportion Var", shares)
			if shares.Len() > 1 {
				table.Add("Cumulative Var", c.Do("cumsum", shares))
			}
			printPart(c, "\n", c.Do("round", c.DoWith("rbind", table), c.Arg("digits")))
			return x
		},
	},
}

// byLeadingFactor groups the variables by the factor on which they load most, and puts last those
// that load under a half on all.
func byLeadingFactor(c *rt.Call, x value.Value) value.Value {
	rows := linalg.Of(x).T()
	leading := value.Map(vec.Positions(rows.Cols), func(i int) float64 {
		sizes := value.Map(rows.Col(i), math.Abs)
		if len(sizes) == 0 || slices.Max(sizes) < 0.5 {
			return math.Inf(1)
		}
		return float64(slices.Index(sizes, slices.Max(sizes)))
	})
	return vec.Subset(x.WithoutAttrs("class"), []value.Value{c.Do("order", value.Floats(leading)), value.Missing}, false)
}

// momentsOf returns the data, if any, and its moments as cov.wt gives them.
func momentsOf(c *rt.Call) (x, moments value.Value) {
	if given := c.Arg("covmat"); given.IsList() {
		return value.Null, given
	} else if !given.IsNull() {
		return value.Null, value.Named("cov", given).With("n.obs", value.NA).List()
	}
	if x = readMatrix(c, "x"); x.Dim()[0] < x.Dim()[1] {
		panic(value.Errorf("'princomp' can only be used with more units than variables"))
	}
	return x, c.DoWith("cov.wt", value.Of(x).With("method", value.Str("ML")))
}

func princomp(c *rt.Call) value.Value {
	x, moments := momentsOf(c)
	covariance := moments.Field("cov")
	if !covariance.IsMatrix() || !covariance.IsNumber() || covariance.Dim()[0] != covariance.Dim()[1] || !linalg.Of(covariance).IsFinite() {
		panic(value.Errorf("'covmat' is not a valid covariance list"))
	}
	spread, scales := linalg.Of(covariance), slices.Repeat([]float64{1}, covariance.Dim()[1])
	if c.Bool("cor") {
		for j := range scales {
			if scales[j] = math.Sqrt(spread.At(j, j)); scales[j] == 0 {
				panic(value.Errorf("cannot use 'cor = TRUE' with a constant variable"))
			}
		}
		spread = linalg.New(len(scales), len(scales))
		for k, v := range covariance.Floats() {
			spread.Data[k] = v / (scales[k%len(scales)] * scales[k/len(scales)])
		}
	}
	variances, vectors := linalg.SymmetricEigen(spread, true)
	for j := range vectors.Cols {
		if column := vectors.Col(j); column[0] < 0 && c.Bool("fix_sign") {
			copy(column, value.Map(column, func(v float64) float64 { return -v }))
		}
	}
	names := numbered("Comp.", len(scales))
	axes, scale, scores := vectors.Value(nil, nil).WithDimNames(covariance.DimNames(1), names).Share(), value.Floats(scales).WithNames(covariance.DimNames(1)).Share(), value.Null
	if c.Bool("scores") && !x.IsNull() {
		scores = c.Do("%*%", c.Do("scale", x, moments.Field("center"), scale), axes)
	}
	return value.Named("sdev", value.Floats(value.Map(variances, func(v float64) float64 { return math.Sqrt(max(v, 0)) })).WithNames(names)).
		With("loadings", axes.WithClass("loadings")).With("center", moments.Field("center")).With("scale", scale).
		With("n.obs", moments.Field("n.obs")).With("scores", scores).With("call", unqualifiedCall(c)).List().WithClass("princomp")
}

func printLargeLoadings(c *rt.Call, x value.Value) {
	cells := c.Do("format", c.Do("round", x.WithoutAttrs("class"), c.Arg("digits"))).Clone()
	for k, loading := range x.Floats() {
		if math.Abs(loading) < c.Float("cutoff") {
			cells.Strings()[k] = format.Spaces(len(cells.Strings()[k]))
		}
	}
	c.Print("\nLoadings:\n")
	c.DoWith("print", value.Of(cells).With("quote", value.False))
}
