package mass

import (
	"math"
	"slices"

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

var discriminant = slices.Concat(
	[]rt.Builtin{model.Method("coef.lda", "object, ...", "Returns the coefficients of the discriminants.",
		func(c *rt.Call) value.Value { return c.Arg("object").Field("scaling") })},
	classifier("lda", "Classifies by linear discriminant analysis.", (*groups).linear, linearScores),
	classifier("qda", "Classifies by quadratic discriminant analysis.", (*groups).quadratic, quadraticScores),
)

// groups is the training data of a discriminant analysis.
type groups struct {
	x, means            linalg.Matrix // the means have a row for each group
	rows, names, levels []string
	allLevels           []string // with the empty ones
	group               []int
	counts, prior       []float64
}

// scorer returns, for each row of x and each group, the log density up to a constant, and any
// further results.
type scorer func(c *rt.Call, m model.Fit, x linalg.Matrix, prior []float64, rows []string) (linalg.Matrix, value.Items)

func classifier(name, help string, train func(*groups, *rt.Call) value.Items, score scorer) []rt.Builtin {
	return []rt.Builtin{
		{
			Name: name, Formals: `x, grouping, data, prior, subset, na.action, tol = 1e-04, method = c("moment", "mle"), CV = FALSE, formula`,
			Flags: rt.Lazy,
			Help:  help, Example: "MASS::" + name + "(Species ~ ., data = iris)",
			Fn: func(c *rt.Call) value.Value {
				g, source := readGroups(c)
				if c.Bool("CV") {
					return crossValidate(c, g, train, score).Join(source.Without("x")).List()
				}
				return g.components().Join(train(g, c)).With("lev", value.Strs(g.allLevels...)).With("N", value.Int(g.x.Rows)).
					Join(source).List().WithClass(name)
			},
		},
		model.Printer(name, "digits", printClassifier),
		model.Refusing("method", model.Method("predict."+name, `object, newdata, prior, `+map[string]string{"lda": "dimen, "}[name]+`method = "plug-in", ...`,
			"Classifies observations and gives the probability of each group.", func(c *rt.Call) value.Value {
				return classify(c, model.Of(c), score)
			})),
	}
}

func slopesOf(c *rt.Call, f *formula.Frame) value.Value {
	d := f.Design(c, value.Null)
	columns := d.ColumnsWhere(func(term int) bool { return term > 0 })
	return d.Columns(columns).Value(f.Names(c), fit.Take(d.Names, columns))
}

// readGroups takes a formula with its data, or a matrix and a grouping. It also returns the
// components that say where the data came from.
func readGroups(c *rt.Call) (*groups, value.Items) {
	x, grouping, call := c.Opt("formula"), c.Opt("grouping"), c.MatchedCall().Call()
	if x.IsNull() {
		x = c.Arg("x")
	}
	names := slices.Clone(call.Names)
	if at := slices.Index(names, "x"); at >= 0 && x.Inherits("formula") {
		names[at] = "formula"
	}
	if at := slices.Index(names, "grouping"); at >= 0 && frame.Is(x) && !slices.Contains(c.Syntax().Call().Names, "grouping") {
		names[at] = ""
	}
	var source value.Items
	if x.Inherits("formula") {
		spec := formula.SpecOf(c)
		if spec.Formula = x; c.Has("grouping") {
			spec.Data, names[slices.Index(names, "grouping")] = grouping, "data"
		}
		f := formula.Build(c, spec)
		x, grouping, source = slopesOf(c, f), f.Response(), value.Named("terms", f.Terms.Value).With("xlevels", f.XLevels(c))
	} else {
		x = c.Do("as.matrix", x)
	}
	source = value.Named("call", value.NewCall(value.Sym(c.Name()), value.Items{Values: call.Args, Names: names})).Join(source).With("x", x)
	g := newGroups(c, x, model.Occupied(c, grouping.Share(), "%s"))
	g.allLevels = frame.Levels(frame.AsFactor(c, grouping).Share())
	return g, source
}

func newGroups(c *rt.Call, x, factor value.Value) *groups {
	g := &groups{x: linalg.Of(x), rows: x.DimNames(0), names: x.DimNames(1), levels: frame.Levels(factor),
		group: value.Map(factor.Ints(), func(code int32) int { return int(code) - 1 })}
	if len(g.group) != g.x.Rows {
		panic(value.Errorf("nrow(x) and length(grouping) are different"))
	}
	if !g.x.IsFinite() {
		panic(value.Errorf("infinite, NA or NaN values in 'x'"))
	}
	if len(g.levels) < 2 || slices.Min(g.group) < 0 {
		panic(value.Errorf("need two or more groups, and a group for each row"))
	}
	g.average()
	g.prior = priorOf(c, model.Scaled(g.counts, 1/float64(g.x.Rows)))
	return g
}

func (g *groups) average() {
	g.means, g.counts = linalg.New(len(g.levels), g.x.Cols), nil
	for k := range g.levels {
		own := g.x.TakeRows(g.members(k))
		g.counts = append(g.counts, float64(own.Rows))
		for j := range own.Cols {
			g.means.Set(k, j, rmath.Mean(own.Col(j)))
		}
	}
}

func (g *groups) components() value.Items {
	return value.Named("prior", value.Nums(g.prior...).WithNames(g.levels)).
		With("counts", value.Ints(value.Map(g.counts, value.FloatToInt)).WithNames(g.levels)).
		With("means", g.means.Clone().Value(g.levels, g.names))
}

// crossValidate classifies each observation by the rule that the others give.
func crossValidate(c *rt.Call, g *groups, train func(*groups, *rt.Call) value.Items, score scorer) value.Items {
	if slices.Min(g.counts) < 2 {
		panic(value.Errorf("some group is too small for cross-validation"))
	}
	scores := linalg.New(len(g.levels), g.x.Rows)
	for i := range g.x.Rows {
		c.Poll()
		rest, others := *g, slices.Delete(vec.Positions(g.x.Rows), i, i+1)
		rest.x, rest.group = g.x.TakeRows(others), fit.Take(g.group, others)
		rest.average()
		own, _ := score(c, model.Fit{Value: rest.components().Join(train(&rest, c)).List()}, g.x.TakeRows([]int{i}), g.prior, nil)
		copy(scores.Col(i), own.Data)
	}
	return decide(c, scores.T(), g.prior, g.rows, g.levels, g.allLevels)
}

// decide applies Bayes's rule to log densities.
func decide(c *rt.Call, scores linalg.Matrix, prior []float64, rows, levels, allLevels []string) value.Items {
	posterior := fit.Softmax(centred(scores, value.Map(prior, func(p float64) float64 { return -rmath.Log(p) })))
	return value.Named("class", c.Do("factor", model.Classify(c, posterior, levels), value.Strs(allLevels...))).With("posterior", posterior.Value(rows, levels))
}

func priorOf(c *rt.Call, usual []float64) []float64 {
	if !c.Has("prior") {
		return usual
	}
	if prior := c.Floats("prior"); len(prior) == len(usual) && math.Abs(rmath.Sum(prior)-1) < 1e-5 && slices.Min(prior) >= 0 {
		return prior
	}
	panic(value.Errorf("invalid 'prior'"))
}

func (g *groups) members(k int) []int {
	return fit.Where(len(g.group), func(i int) bool { return g.group[i] == k })
}

func (g *groups) within() linalg.Matrix {
	return linalg.Matrix{Rows: g.x.Rows, Cols: g.x.Cols, Data: fit.Difference(g.x.Data, g.means.TakeRows(g.group).Data)}
}

func centred(x linalg.Matrix, centre []float64) linalg.Matrix {
	return linalg.Matrix{Rows: x.Rows, Cols: x.Cols, Data: fit.Fill(len(x.Data), func(i int) float64 { return x.Data[i] - centre[i/x.Rows] })}
}

// leading returns the singular values of x above a limit, and their right vectors.
func leading(x linalg.Matrix, limit func(largest float64) float64) ([]float64, linalg.Matrix) {
	d, _, v := linalg.SVD(x, 0, min(x.Rows, x.Cols))
	kept := fit.Where(len(d), func(j int) bool { return d[j] > limit(d[0]) })
	return d[:len(kept)], v.Columns(kept)
}

func reciprocals(x []float64) []float64 { return model.Ratio(fit.Repeat(1, len(x)), x) }

// unbiasing returns the degrees of freedom that each mean costs: none by maximum likelihood.
func unbiasing(c *rt.Call) float64 { return float64(value.BoolToInt(c.Choice("method") == "moment")) }

// linear spheres the groups and then rotates to the spread of their means (Venables and Ripley
// 2002, section 12.1).
func (g *groups) linear(c *rt.Call) value.Items {
	within, tol, n, k := g.within(), c.Float("tol"), float64(g.x.Rows), float64(len(g.levels))
	lost := unbiasing(c)
	spreads := fit.Fill(within.Cols, func(j int) float64 { return linalg.Norm(within.Col(j)) / math.Sqrt(n-1) })
	if j := slices.IndexFunc(spreads, func(s float64) bool { return s < tol }); j >= 0 {
		panic(value.Errorf("variable %d appears to be constant within groups", j+1))
	}
	d, v := leading(within.T().ScaledRows(reciprocals(spreads)).T().Scaled(1/math.Sqrt(n-k*lost)), func(float64) float64 { return tol })
	if len(d) < within.Cols {
		c.Warn("variables are collinear")
	}
	scaling := v.ScaledRows(reciprocals(spreads)).T().ScaledRows(reciprocals(d)).T()
	roots := value.Map(g.prior, func(p float64) float64 { return math.Sqrt(n * p / (k - lost)) })
	d, v = leading(centred(g.means, g.means.T().Apply(g.prior)).ScaledRows(roots).Times(scaling),
		func(largest float64) float64 { return tol * largest })
	heads := value.Map(formula.Numbers(c, len(d)), func(number string) string { return "LD" + number })
	return value.Named("scaling", scaling.Times(v).Value(g.names, heads)).With("svd", value.Floats(d))
}

func (g *groups) quadratic(c *rt.Call) value.Items {
	var scaling, logDeterminants []float64
	for k, level := range g.levels {
		if int(g.counts[k]) <= g.x.Cols {
			panic(value.Errorf("some group is too small for 'qda'"))
		}
		q := fit.Decompose(g.within().TakeRows(g.members(k)).Scaled(1/math.Sqrt(g.counts[k]-unbiasing(c))), fit.Tolerance)
		if q.Rank < q.Cols {
			panic(value.Errorf("rank deficiency in group %s", level))
		}
		scaling = append(scaling, q.RInverse().Data...)
		logDeterminants = append(logDeterminants, 2*fit.Total(q.Cols, func(j int) float64 { return rmath.Log(math.Abs(q.At(j, j))) }))
	}
	return value.Named("scaling", value.Floats(scaling).WithDim(g.x.Cols, g.x.Cols, len(g.levels))).
		With("ldet", value.Floats(logDeterminants))
}

func linearScores(c *rt.Call, m model.Fit, x linalg.Matrix, prior []float64, rows []string) (linalg.Matrix, value.Items) {
	means, scaling := linalg.Of(m.Field("means")), linalg.Of(m.Field("scaling"))
	if c.HasFormal("dimen") && c.Has("dimen") {
		scaling = scaling.Columns(vec.Positions(min(scaling.Cols, c.Count("dimen"))))
	}
	centre := means.T().Apply(prior)
	z, centres := centred(x, centre).Times(scaling), centred(means, centre).Times(scaling)
	return centred(z.Times(centres.T()), model.Scaled(centres.RowSquares(), 0.5)), value.Named("x",
		z.Value(rows, slices.Clone(m.Field("scaling").DimNames(1)[:z.Cols])))
}

func quadraticScores(_ *rt.Call, m model.Fit, x linalg.Matrix, _ []float64, _ []string) (scores linalg.Matrix, _ value.Items) {
	means, size := linalg.Of(m.Field("means")), x.Cols*x.Cols
	for k, logDeterminant := range m.Numbers("ldet") {
		distances := centred(x, means.Row(k)).Times(linalg.Matrix{Rows: x.Cols, Cols: x.Cols,
			Data: m.Numbers("scaling")[k*size : (k+1)*size]}).RowSquares()
		scores = scores.Beside(linalg.Column(value.Map(distances, func(d float64) float64 { return -(d + logDeterminant) / 2 })))
	}
	return scores, value.Items{}
}

func classify(c *rt.Call, m model.Fit, score scorer) value.Value {
	x := m.Field("x")
	if data := c.Opt("newdata"); !data.IsNull() && !m.Field("terms").IsNull() {
		x = slopesOf(c, m.NewFrame(c, data, value.Null))
	} else if data.IsAtomic() && !data.IsMatrix() {
		x = data.Bare().WithDim(1, data.Len())
	} else if !data.IsNull() {
		x = c.Do("as.matrix", data)
	}
	if linalg.Of(x).Cols != linalg.Of(m.Field("means")).Cols {
		panic(value.Errorf("wrong number of variables"))
	}
	prior, levels := priorOf(c, m.Numbers("prior")), m.Field("counts").Share().Names()
	scores, more := score(c, m, linalg.Of(x), prior, x.DimNames(0))
	return decide(c, scores, prior, x.DimNames(0), levels, m.Labels("lev")).Join(more).List()
}

func printClassifier(c *rt.Call, m model.Fit) {
	show := func(title string, x value.Value) {
		c.Print("\n" + title + ":\n")
		model.Print(c, x, model.Digits(c, 0))
	}
	if call := m.Field("call").Call(); call != nil && len(call.Names) > 0 { // the first argument is shown without its name
		unnamed := value.Items{Values: call.Args, Names: append([]string{""}, call.Names[1:]...)}
		c.Print("Call:\n" + model.Deparse(value.NewCall(call.Fn, unnamed), "\n") + "\n")
	}
	show("Prior probabilities of groups", m.Field("prior"))
	if show("Group means", m.Field("means")); m.Inherits("lda") {
		show("Coefficients of linear discriminants", m.Field("scaling"))
	}
	if d := m.Field("svd"); d.Len() > 1 {
		shares := vec.Binary(c, vec.Mul, d, d).Floats()
		show("Proportion of trace", value.Nums(model.Round(c, model.Scaled(shares, 1/rmath.Sum(shares)), 4)...).
			WithNames(m.Field("scaling").DimNames(1)))
	}
}
