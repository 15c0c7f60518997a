package multivariate

import (
	"math"
	"slices"

	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/linalg"
	"mlr/builtins/stats/formula"
	rt "mlr/runtime"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var components = []rt.Builtin{
	{
		Name: "prcomp", Formals: "x, retx = TRUE, center = TRUE, scale. = FALSE, tol = NULL, rank. = NULL, ...", Flags: rt.Generic,
		Help:    "Finds principal components by the singular value decomposition.",
		Example: "prcomp(cbind(a = 1:5, b = c(2, 1, 4, 3, 7)))",
		Fn:      prcomp,
	},
	{
		Name: "prcomp.formula", Formals: "formula, data = NULL, subset, na.action, ...", Flags: rt.Method | rt.Lazy,
		Help: "Finds the principal components of the variables in a formula.",
		Fn:   func(c *rt.Call) value.Value { return byFormula(c, "prcomp") },
	},
	{
		Name: "print.prcomp", Formals: "x, print.x = FALSE, ...", Flags: rt.Method | rt.Invisible,
		Help: "Prints principal components.",
		Fn: func(c *rt.Call) value.Value {
			x := c.Arg("x")
			rotation := linalg.Of(x.Field("rotation"))
			c.Printf("Standard deviations (1, .., p=%d):\n", x.Field("sdev").Len())
			printPart(c, "", x.Field("sdev"))
			c.Printf("\nRotation (n x k) = (%d x %d):\n", rotation.Rows, rotation.Cols)
			if printPart(c, "", x.Field("rotation")); c.Bool("print.x") {
				printPart(c, "\nRotated variables:\n", x.Field("x"))
			}
			return x
		},
	},
	{
		Name: "summary.prcomp", Formals: "object, ...", Flags: rt.Method,
		Help: "Gives the share of the variance in each principal component.",
		Fn: func(c *rt.Call) value.Value {
			x := c.Arg("object")
			round := func(share value.Value) value.Value { return c.Do("round", share, value.Int(5)) }
			names := numbered("PC", x.Field("sdev").Len())
			clear(names[min(len(names), linalg.Of(x.Field("rotation")).Cols):])
			return x.WithField("importance", importance(c, x.Field("sdev").WithNames(names), round)).WithClass("summary.prcomp")
		},
	},
	{
		Name: "print.summary.prcomp", Formals: `x, digits = max(3L, getOption("digits") - 3L), ...`, Flags: rt.Method | rt.Invisible,
		Help: "Prints the share of the variance in each principal component.",
		Fn: func(c *rt.Call) value.Value {
			x := c.Arg("x")
			kept, all := linalg.Of(x.Field("rotation")).Cols, x.Field("sdev").Len()
			if kept < all {
				c.Printf("Importance of first k=%d (out of %d) components:\n", kept, all)
			} else {
				c.Print("Importance of components:\n")
			}
			c.DoWith("print", value.Of(firstColumns(x.Field("importance"), kept)).With("digits", c.Arg("digits")))
			return x
		},
	},
	{
		Name: "predict.prcomp", Formals: "object, newdata, ...", Flags: rt.Method,
		Help: "Gives the scores of new rows on principal components.",
		Fn:   func(c *rt.Call) value.Value { return predictScores(c, "x", "rotation") },
	},
}

func firstColumns(m value.Value, count int) value.Value {
	return vec.SubsetArray(m, [][]int{vec.Positions(m.Dim()[0]), vec.Positions(count)})
}

func importance(c *rt.Call, sdev value.Value, finish func(value.Value) value.Value) value.Value {
	variances := vec.Binary(c, vec.Mul, sdev.Share(), sdev).Share()
	shares := vec.Binary(c, vec.Div, variances, value.Float(rmath.Sum(variances.Floats()))).Share()
	return c.DoWith("rbind", value.Named("Standard deviation", sdev).With("Proportion of Variance", finish(shares)).
		With("Cumulative Proportion", finish(c.Do("cumsum", shares))))
}

func prcomp(c *rt.Call) value.Value {
	x := c.Do("scale", readMatrix(c, "x"), c.Arg("center"), c.Arg("scale.")).Share()
	data := linalg.Of(x)
	switch {
	case slices.Contains(x.Attr("scaled:scale").Floats(), 0):
		panic(value.Errorf("cannot rescale a constant/zero column to unit variance"))
	case !data.IsFinite() || x.Len() == 0:
		panic(value.Errorf("infinite or missing values in 'x'"))
	}
	kept := min(data.Rows, data.Cols)
	singular, _, vectors := linalg.SVD(data, 0, kept)
	if !c.Arg("rank.").IsNull() {
		kept = min(kept, c.Count("rank."))
	}
	for !c.Arg("tol").IsNull() && kept > 0 && singular[kept-1] <= singular[0]*c.Float("tol") {
		kept--
	}
	sdev := value.Map(singular, func(d float64) float64 { return d / math.Sqrt(float64(max(1, data.Rows-1))) })
	rotation := firstColumns(vectors.Value(nil, nil), kept).WithDimNames(x.DimNames(1), numbered("PC", kept)).Share()
	out := value.Named("sdev", value.Floats(sdev)).With("rotation", rotation)
	for _, name := range []string{"center", "scale"} {
		if used := x.Attr("scaled:" + name); used.IsNull() {
			out.Add(name, value.False)
		} else {
			out.Add(name, used)
		}
	}
	if c.Bool("retx") {
		out.Add("x", c.Do("%*%", x, rotation))
	}
	return out.List().WithClass("prcomp")
}

func byFormula(c *rt.Call, analysis string) value.Value {
	built := formula.Build(c, formula.SpecOf(c))
	if built.Terms.Response {
		panic(value.Errorf("response not allowed in formula"))
	}
	data := c.DoWith("as.matrix", value.Of(frame.NewWith(built.Columns, built.RowNames)).With("rownames.force", value.True))
	if !data.IsNumber() {
		panic(value.Errorf("PCA applies only to numerical variables"))
	}
	out := c.DoWith(analysis, value.Of(data).Join(c.Dots())).WithField("call", unqualifiedCall(c))
	if built.Omitted.IsNull() {
		return out
	}
	for _, field := range []string{"x", "scores"} {
		if scores := out.Field(field); !scores.IsNull() {
			out = out.WithField(field, formula.Pad(scores, built.Omitted))
		}
	}
	return out.WithField("na.action", built.Omitted)
}

func predictScores(c *rt.Call, scoresField, axesField string) value.Value {
	fit := c.Arg("object")
	if !c.Has("newdata") {
		return fit.Field(scoresField)
	}
	x, axes := c.Arg("newdata"), fit.Field(axesField).WithoutAttrs("class").Share()
	if !x.IsMatrix() && !frame.Is(x) {
		panic(value.Errorf("'newdata' must be a matrix or data frame"))
	}
	if names := axes.DimNames(0); names != nil {
		if slices.Contains(vec.MatchNames(names, c.Do("colnames", x).Strings()), vec.NAPosition) {
			panic(value.Errorf("'newdata' does not have named columns matching one or more of the original columns"))
		}
		x = c.DoWith("[", value.Of(x, value.Missing, value.Strs(names...)).With("drop", value.False))
	}
	return c.Do("%*%", c.Do("scale", x, fit.Field("center"), fit.Field("scale")), axes)
}

// unqualifiedCall returns the matched call under the generic's own name.
func unqualifiedCall(c *rt.Call) value.Value {
	return value.NewCall(value.Sym(c.Generic()), c.MatchedCall().Call().Arguments())
}
