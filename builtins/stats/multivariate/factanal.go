package multivariate

import (
	"cmp"
	"math"
	"slices"

	"mlr/builtins/internal/fit"
	"mlr/builtins/internal/linalg"
	"mlr/builtins/stats/formula"
	"mlr/builtins/stats/model"
	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var factorAnalysis = []rt.Builtin{
	{
		Name: "factanal", Flags: rt.Lazy, Unsupported: "subset start",
		Formals: `x, factors, data = NULL, covmat = NULL, n.obs = NA, subset, na.action, start = NULL, ` +
			`scores = c("none", "regression", "Bartlett"), rotation = "varimax", control = NULL, ...`,
		Help:    "Fits a factor analysis by maximum likelihood.",
		Example: "factanal(mtcars[1:6], 2)",
		Fn:      factanal,
	},
	model.Printer("factanal", "digits = 3", printFactors),
	{
		Name: "varimax", Formals: "x, normalize = TRUE, eps = 1e-05",
		Help:    "Rotates loadings so that each factor has a few large ones.",
		Example: "varimax(prcomp(USArrests)$rotation[, 1:2])",
		Fn: func(c *rt.Call) value.Value {
			return rotated(c, func(x linalg.Matrix) linalg.Matrix { return varimax(x, c.Bool("normalize"), c.Float("eps")) })
		},
	},
	{
		Name: "promax", Formals: "x, m = 4",
		Help:    "Rotates loadings obliquely, so that the factors may correlate.",
		Example: "promax(prcomp(USArrests)$rotation[, 1:2])",
		Fn: func(c *rt.Call) value.Value {
			return rotated(c, func(x linalg.Matrix) linalg.Matrix { return promax(x, c.Float("m")) })
		},
	},
	{
		Name: "cancor", Formals: "x, y, xcenter = TRUE, ycenter = TRUE", Unsupported: "xcenter ycenter",
		Help:    "Finds the canonical correlations between two sets of variables.",
		Example: "cancor(mtcars[1:2], mtcars[3:4])$cor",
		Fn:      canonicalCorrelations,
	},
}

func rotated(c *rt.Call, rotation func(linalg.Matrix) linalg.Matrix) value.Value {
	x := readMatrix(c, "x")
	if x.Dim()[1] < 2 {
		return x
	}
	turn := rotation(linalg.Of(x))
	return value.Named("loadings", linalg.Of(x).Times(turn).Value(x.DimNames(0), x.DimNames(1)).WithClass("loadings")).
		With("rotmat", turn.Value(nil, nil)).List()
}

// promax returns the oblique map that brings varimax loadings nearest to a power of themselves
// (Hendrickson and White 1964).
func promax(x linalg.Matrix, power float64) linalg.Matrix {
	turn := varimax(x, true, 1e-5)
	x = x.Times(turn)
	q, toTarget := fit.Decompose(x.Clone(), fit.Tolerance), linalg.Matrix{}
	for j := range x.Cols {
		toTarget = toTarget.Beside(linalg.Column(q.Coef(value.Map(x.Col(j), func(l float64) float64 { return l * math.Pow(math.Abs(l), power-1) }))))
	}
	return turn.Times(toTarget.T().ScaledRows(model.StandardErrors(fit.Inverse(toTarget.Cross(toTarget)))).T())
}

// varimax returns the rotation that maximises the variance of the squared loadings (Kaiser 1958).
func varimax(x linalg.Matrix, normalise bool, tolerance float64) linalg.Matrix {
	if normalise {
		x = x.ScaledRows(value.Map(x.RowSquares(), func(s float64) float64 { return 1 / math.Sqrt(s) }))
	}
	if !x.IsFinite() {
		panic(value.Errorf("infinite or missing values in 'x'"))
	}
	turn, before := linalg.Identity(x.Cols, x.Cols), 0.0
	for range 1000 {
		z := x.Times(turn)
		for j := range z.Cols {
			mean := fit.SumSquares(z.Col(j), nil) / float64(z.Rows)
			copy(z.Col(j), value.Map(z.Col(j), func(l float64) float64 { return l * (l*l - mean) }))
		}
		d, u, v := linalg.SVD(x.Cross(z), x.Cols, x.Cols)
		if turn = linalg.TCrossProduct(u, v); rmath.Sum(d) < before*(1+tolerance) {
			break
		}
		before = rmath.Sum(d)
	}
	return turn
}

// bestLoadings returns the loadings of k factors that suit the uniquenesses, and the misfit (Lawley and Maxwell 1971).
func bestLoadings(r linalg.Matrix, unique []float64, k int) (loadings linalg.Matrix, misfit float64) {
	roots := value.Map(unique, math.Sqrt)
	inverse := model.Ratio(fit.Repeat(1, len(roots)), roots)
	values, vectors, _ := linalg.SVD(r.ScaledRows(inverse).T().ScaledRows(inverse), r.Rows, 0)
	for j, e := range values {
		if j < k {
			loadings = loadings.Beside(linalg.Column(model.Scaled(vectors.Col(j), math.Sqrt(max(e-1, 0)))))
		} else {
			misfit += e - math.Log(e) - 1
		}
	}
	return loadings.ScaledRows(roots), misfit
}

// arrangement returns the signed permutation that puts the largest factor first, and makes the sum of
// each one's loadings positive.
func arrangement(l linalg.Matrix) linalg.Matrix {
	order, sizes, out := vec.Positions(l.Cols), l.T().RowSquares(), linalg.New(l.Cols, l.Cols)
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(sizes[b], sizes[a]) })
	for to, from := range order {
		out.Set(from, to, math.Copysign(1, rmath.Sum(l.Col(from))))
	}
	return out
}

// readRotation returns the map that the argument rotation asks for.
func readRotation(c *rt.Call, l linalg.Matrix) linalg.Matrix {
	turn := linalg.Identity(l.Cols, l.Cols)
	switch kind := c.Str("rotation"); {
	case kind == "none" || l.Cols == 1:
	case kind == "varimax":
		turn = varimax(l, true, 1e-5)
	case kind == "promax":
		turn = promax(l, 4)
	default:
		panic(c.Unsupported("a rotation other than varimax or promax"))
	}
	return turn.Times(arrangement(l.Times(turn)))
}

func searchUniquenesses(c *rt.Call, r value.Value, k int) model.Fit {
	m := linalg.Of(r)
	function := func(f func(unique []float64, l linalg.Matrix, misfit float64) value.Value) value.Value {
		return c.NewFunction(rt.Builtin{Name: "fn", Formals: "p", Fn: func(c *rt.Call) value.Value {
			l, misfit := bestLoadings(m, c.Floats("p"), k)
			return f(c.Floats("p"), l, misfit)
		}})
	}
	lower := value.Float(0.005)
	if settings := c.Arg("control").Items().Join(c.Dots()); settings.Without("lower").Len() > 0 {
		panic(c.Unsupported("any setting but 'lower'"))
	} else if settings.Len() > 0 {
		lower = settings.Values[0]
	}
	start := model.Ratio(fit.Repeat(1-0.5*float64(k)/float64(m.Rows), m.Rows), linalg.Of(c.Do("solve", r)).Diagonal())
	found := c.DoWith("optim", value.Of(value.Floats(start),
		function(func(_ []float64, _ linalg.Matrix, misfit float64) value.Value { return value.Float(misfit) }),
		function(func(unique []float64, l linalg.Matrix, _ float64) value.Value {
			shared := l.RowSquares()
			return value.Floats(fit.Fill(m.Rows, func(i int) float64 { return (shared[i] + unique[i] - 1) / (unique[i] * unique[i]) }))
		})).With("method", value.Str("L-BFGS-B")).With("lower", lower).With("upper", value.Float(1)).
		With("control", value.Named("parscale", value.Floats(fit.Repeat(0.01, m.Rows))).List())).Share()
	if found.Field("convergence").IntAt(0) != 0 {
		panic(value.Errorf("unable to optimize from this starting value"))
	}
	return model.Fit{Value: found}
}

// readCorrelations returns the correlations to analyse, the number of observations and the data, if given.
func readCorrelations(c *rt.Call) (r, n, data value.Value) {
	if given := c.Arg("covmat"); given.IsList() {
		return c.Do("cov2cor", given.Field("cov")).Share(), given.Field("n.obs"), value.Null
	} else if !given.IsNull() {
		return c.Do("cov2cor", given).Share(), c.Arg("n.obs"), value.Null
	}
	var omitted value.Value
	if data = c.Arg("x"); data.Inherits("formula") {
		f := formula.Build(c, formula.Spec{Formula: data, Data: c.Arg("data"), NAAction: c.Opt("na.action")})
		data, omitted = f.Value(), f.Omitted
	}
	if data = c.Do("as.matrix", data).WithAttr("na.action", omitted).Share(); !data.IsNumber() || !fit.AllFinite(data.Floats()) {
		panic(value.Errorf("factor analysis applies only to finite numerical variables"))
	}
	return c.Do("cor", data).Share(), value.Int(data.Dim()[0]), data
}

func factanal(c *rt.Call) value.Value {
	r, n, data := readCorrelations(c)
	k, p, names := c.Count("factors"), r.Dim()[0], r.DimNames(1)
	df := float64((p-k)*(p-k)-p-k) / 2
	if k < 1 || k >= p || df < 0 {
		panic(value.Errorf("%d factors are too many for %d variables", k, p))
	}
	found := searchUniquenesses(c, r, k)
	unique, factors := found.Numbers("par"), numbered("Factor", k)
	l, _ := bestLoadings(linalg.Of(r), unique, k)
	l = l.Times(arrangement(l))
	turn := readRotation(c, l)
	l = l.Times(turn)
	out := value.Named("converged", value.True).With("loadings", l.Value(names, factors).WithClass("loadings")).
		With("uniquenesses", value.Nums(unique...).WithNames(names)).With("correlation", r).
		With("criteria", vec.Combine(c, value.Named("objective", found.Field("value")).With("counts", found.Field("counts")), false, true)).
		With("factors", c.Arg("factors")).With("dof", value.Float(df)).With("method", value.Str("mle"))
	if k > 1 && c.Str("rotation") != "none" {
		out.Add("rotmat", turn.Value(nil, nil))
	}
	if kind := c.Choice("scores"); kind != "none" {
		if data.IsNull() {
			panic(value.Errorf("requested scores without an 'x' matrix"))
		}
		weights := l.ScaledRows(model.Ratio(fit.Repeat(1, p), unique))
		if weights = weights.Times(fit.Inverse(weights.Cross(l))); kind == "regression" {
			weights = fit.Inverse(linalg.Of(r)).Times(l)
		}
		out.Add("scores", formula.Pad(linalg.Of(c.Do("scale", data)).Times(weights).Value(data.DimNames(0), factors), data.Attr("na.action")))
	}
	if statistic := (model.Number(n) - 1 - float64(2*p+5)/6 - float64(2*k)/3) * found.Number("value"); df > 0 && !math.IsNaN(statistic) {
		objective := []string{"objective"}
		out = out.With("STATISTIC", value.Float(statistic).WithNames(objective)).
			With("PVAL", value.Floats(model.ChisqTails([]float64{statistic}, []float64{df})).WithNames(objective))
	}
	return out.With("n.obs", n).With("call", c.MatchedCall()).List().WithClass("factanal")
}

func printFactors(c *rt.Call, m model.Fit) {
	c.Print("\nCall:\n" + m.Call() + "\n\nUniquenesses:\n")
	c.Do("print", c.Do("round", m.Field("uniquenesses"), c.Arg("digits")))
	c.DoWith("print", value.Of(m.Field("loadings")).With("digits", c.Arg("digits")).Join(c.Dots()))
	if turn := linalg.Of(m.Field("rotmat")); turn.Rows > 1 && turn.Rows == turn.Cols {
		correlations, names := fit.Inverse(turn.Cross(turn)), numbered("Factor", turn.Cols)
		if slices.Max(fit.Magnitudes(fit.Difference(correlations.Data, linalg.Identity(turn.Rows, turn.Rows).Data))) > 1e-8 {
			c.Print("\nFactor Correlations:\n")
			model.Print(c, correlations.Value(names, names), c.Count("digits"))
		}
	}
	k, df := int(m.Number("factors")), int(m.Number("dof"))
	if m.Field("STATISTIC").IsNull() {
		c.Printf("\nThe degrees of freedom for the model is %d and the fit was %s \n", df, model.Cat(c, rmath.Round(m.Number("criteria"), 4)))
		return
	}
	c.Printf("\nTest of the hypothesis that %d %s sufficient.\n", k, map[bool]string{true: "factor is", false: "factors are"}[k == 1])
	c.Printf("The chi square statistic is %s on %d degree%s of freedom.\nThe p-value is %s \n",
		model.Cat(c, rmath.Round(m.Number("STATISTIC"), 2)), df, format.Plural(df), model.Signif(c, 3, m.Number("PVAL")))
}

// canonicalCorrelations takes the singular values of the product of two orthonormal bases (Björck and Golub 1973).
func canonicalCorrelations(c *rt.Call) value.Value {
	basis := func(formal string) (*fit.QR, value.Value) {
		x := c.DoWith("scale", value.Of(readMatrix(c, formal)).With("scale", value.False)).Share()
		if !fit.AllFinite(x.Floats()) {
			panic(value.Errorf("infinite or missing values in '%s'", formal))
		}
		q := fit.Decompose(linalg.Of(x).Clone(), fit.Tolerance)
		if q.Rank == 0 {
			panic(value.Errorf("'%s' has rank 0", formal))
		}
		return q, x
	}
	qx, x := basis("x")
	qy, y := basis("y")
	if qx.Rows != qy.Rows {
		panic(value.Errorf("unequal number of rows in 'cancor'"))
	}
	d, u, v := linalg.SVD(qx.Q(qx.Rank).Cross(qy.Q(qy.Rank)), qx.Rank, qy.Rank)
	weights := func(q *fit.QR, directions linalg.Matrix, names []string) value.Value {
		if names != nil {
			names = fit.Take(names, q.Kept())
		}
		return q.RInverse().Times(directions).Value(names, nil)
	}
	return value.Named("cor", value.Floats(d)).With("xcoef", weights(qx, u, x.DimNames(1))).With("ycoef", weights(qy, v, y.DimNames(1))).
		With("xcenter", x.Attr("scaled:center")).With("ycenter", y.Attr("scaled:center")).List()
}
