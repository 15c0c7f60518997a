package car

import (
	"math"
	"slices"

	"mlr/builtins/internal/dist"
	"mlr/builtins/internal/fit"
	"mlr/builtins/internal/linalg"
	"mlr/builtins/stats/formula"
	"mlr/builtins/stats/model"
	rt "mlr/runtime"
	"mlr/runtime/value"
)

var scatters = []rt.Builtin{
	{
		Name: "scatterplot", Aliases: "sp", Formals: "x, y, data, xlab, ylab, smooth = TRUE, id = FALSE, ...",
		Help:    "Draws a scatter plot with a least-squares line and a smooth.",
		Example: "car::scatterplot(dist ~ speed, data = cars)",
		Fn:      scatterplot,
	},
	{
		Name: "scatterplotMatrix", Aliases: "spm", Formals: "x, data, main = NULL, ...", Flags: rt.Invisible,
		Help:    "Draws a scatter plot of each pair of variables.",
		Example: "car::scatterplotMatrix(trees)",
		Fn: func(c *rt.Call) value.Value {
			x := c.Arg("x")
			if x.Inherits("formula") {
				x = formula.Build(c, formula.Spec{Formula: ungrouped(c, x), Data: c.Opt("data")}).Value()
			}
			c.DoWith("pairs", value.Of(x).With("main", c.Arg("main")).With("panel", c.Provided("panel.smooth")))
			return value.Null
		},
	},
	{
		Name: "ellipse", Formals: `center, shape, radius, ..., segments = 51, draw = TRUE, add = draw, col = "blue", lwd = 2`, Flags: rt.Invisible,
		Help:    "Draws the points at one Mahalanobis distance from a centre.",
		Example: "car::ellipse(c(0, 0), diag(2), 1, add = FALSE)",
		Fn: func(c *rt.Call) value.Value {
			return drawEllipses(c, c.Floats("center"), linalg.Of(c.Arg("shape")), []float64{c.Float("radius")}, "", "")
		},
	},
	{
		Name: "dataEllipse", Flags: rt.Invisible, Unsupported: "groups robust weights",
		Formals: `x, y, groups, levels = c(0.5, 0.95), draw = TRUE, plot.points = draw, add = !plot.points, segments = 51, robust = FALSE, ` +
			`xlab, ylab, col = "blue", lwd = 2, ..., weights`,
		Help:    "Draws a scatter plot with the contours of a fitted bivariate normal.",
		Example: "car::dataEllipse(cars$speed, cars$dist)",
		Fn:      dataEllipse,
	},
	{
		Name: "confidenceEllipse", Flags: rt.Invisible, Unsupported: "L vcov.",
		Formals: `model, which.coef, vcov., L, levels = 0.95, Scheffe = FALSE, segments = 51, xlab, ylab, col = "blue", lwd = 2, draw = TRUE, add = !draw, ...`,
		Help:    "Draws the joint confidence region of two coefficients.",
		Example: "car::confidenceEllipse(lm(mpg ~ wt + hp, mtcars))",
		Fn:      confidenceEllipse,
	},
}

// ungrouped drops the groups after a bar in a formula.
func ungrouped(c *rt.Call, f value.Value) value.Value {
	left, right := formula.Sides(f)
	if right.Callee() == "|" {
		c.Note("mlr draws all the groups of %s() alike", c.Name())
		right = right.Call().Args[0]
	}
	return formula.Join(left, right, f.Attr(".Environment"))
}

func scatterplot(c *rt.Call) value.Value {
	spec := formula.Spec{Formula: value.Str("y ~ x"), Data: value.Named("x", c.Arg("x")).With("y", c.Opt("y")).List()}
	if c.Arg("x").Inherits("formula") {
		if spec.Formula, spec.Data = ungrouped(c, c.Arg("x")), c.Opt("data"); !c.Has("data") {
			spec.Data = c.Opt("y")
		}
	}
	f := formula.Build(c, spec)
	if f.Columns.Len() != 2 {
		panic(value.Errorf("the formula must have one variable on each side"))
	}
	xlab, ylab := labelOr(c, "xlab", f.Columns.Name(1)), labelOr(c, "ylab", f.Columns.Name(0))
	if f.Columns.Values[1].IsFactor() {
		return boxesOf(c, f, formula.Numbers(c, f.Rows), value.Named("xlab", value.Str(xlab)).With("ylab", value.Str(ylab)), true)
	}
	x, y := positions(c, f.Columns.Values[1]), positions(c, f.Response())
	scatter(c, x, y, xlab, ylab, c.Arg("smooth") != value.False)
	n := labelCount(c, len(x))
	if n == 0 {
		return c.Invisible(value.Null)
	}
	both := linalg.Column(x).Beside(linalg.Column(y)).Value(nil, nil).Share()
	far := slices.Sorted(slices.Values(largest(c.Do("mahalanobis", both, c.Do("colMeans", both), c.Do("cov", both)).Floats())[:n]))
	c.Do("text", value.Floats(fit.Take(x, far)), value.Floats(fit.Take(y, far)), value.Strings(fit.Take(f.Names(c), far)))
	return labelled(c, far, f.Names(c))
}

// outline maps a circle by the shape's Cholesky factor, starting along the wider axis.
func outline(centre []float64, shape linalg.Matrix, radius float64, segments int) linalg.Matrix {
	axes := largest(shape.Diagonal())
	root, failed := linalg.Cholesky(shape.Block(axes))
	if failed > 0 {
		panic(value.Errorf("the shape of an ellipse must be positive definite"))
	}
	out := linalg.New(segments+1, 2)
	for i := range out.Rows {
		sin, cos := math.Sincos(float64(i) * 2 * math.Pi / float64(segments))
		for k, j := range axes {
			out.Set(i, j, centre[j]+radius*(cos*root.At(0, k)+sin*root.At(1, k)))
		}
	}
	return out
}

// drawEllipses returns the outline for each radius, in a list if there are several.
func drawEllipses(c *rt.Call, centre []float64, shape linalg.Matrix, radii []float64, xlab, ylab string) value.Value {
	if len(centre) != 2 || shape.Rows != 2 || shape.Cols != 2 || len(radii) == 0 {
		panic(value.Errorf("an ellipse needs a centre of length 2, a 2 by 2 shape and a radius"))
	}
	outlines := value.Map(radii, func(radius float64) value.Value {
		return outline(centre, shape, radius, max(1, c.Count("segments"))).Value(nil, []string{"x", "y"}).Share()
	})
	if c.Bool("draw") {
		if !c.Bool("add") && !c.HasFormal("plot.points") {
			c.DoWith("plot", value.Of(c.Do("rbind", outlines...)).With("type", value.Str("n")).With("xlab", value.Str(xlab)).With("ylab", value.Str(ylab)))
		}
		colour := c.Do("tail", c.Arg("col"), value.Int(1)).Share()
		c.DoWith("points", value.Of(value.Float(centre[0]), value.Float(centre[1])).With("pch", value.Int(19)).With("col", colour))
		for _, ring := range outlines {
			c.DoWith("lines", value.Of(ring).With("col", colour).With("lwd", c.Arg("lwd")))
		}
	}
	if len(outlines) == 1 {
		return outlines[0]
	}
	return value.ListOf(outlines...).WithNames(c.Strings("levels"))
}

// radii returns the distance that holds each of the builtin's levels, by the F distribution.
func radii(c *rt.Call, dimensions, df float64) []float64 {
	return value.Map(c.Floats("levels"), func(level float64) float64 { return math.Sqrt(dimensions * dist.QF(level, dimensions, df, dist.Lower)) })
}

func dataEllipse(c *rt.Call) value.Value {
	both := c.Do("na.omit", c.Do("cbind", c.Do("as.matrix", c.Arg("x")), c.Opt("y"))).Share()
	m := linalg.Of(both)
	if m.Cols != 2 {
		panic(value.Errorf("x and y must be vectors, or x must be a 2 column matrix"))
	}
	if c.Bool("draw") && !c.Bool("add") {
		points(c, m.Col(0), m.Col(1), labelOr(c, "xlab", c.Label("x")), labelOr(c, "ylab", c.Label("y")), c.Dots())
	}
	return drawEllipses(c, c.Do("colMeans", both).Floats(), linalg.Of(c.Do("cov", both)), radii(c, 2, float64(m.Rows-1)), "", "")
}

func confidenceEllipse(c *rt.Call) value.Value {
	m := model.Of(c)
	coef, covariance := c.Do("coef", m.Value).Share(), c.Do("vcov", m.Value)
	which, dimensions, df := value.FromInts([]int{1, 2}, int(value.BoolToInt(coef.Len() > 2))), 2.0, m.Number("df.residual")
	if c.Has("which.coef") {
		which = c.Arg("which.coef")
	}
	if c.Bool("Scheffe") {
		dimensions = float64(coef.Len() - 1)
	}
	centre, shape := c.Do("[", coef, which.Share()), linalg.Of(c.Do("[", covariance, which, which))
	names := append(slices.Clone(centre.Names()), "", "")
	return drawEllipses(c, centre.Floats(), shape, radii(c, dimensions, df),
		labelOr(c, "xlab", names[0]+" coefficient"), labelOr(c, "ylab", names[1]+" coefficient"))
}
