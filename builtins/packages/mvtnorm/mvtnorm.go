// Package mvtnorm has the multivariate normal distribution of R's mvtnorm package.
package mvtnorm

import (
	"math"
	"slices"

	"mlr/builtins/internal/linalg"
	"mlr/builtins/internal/rng"
	rt "mlr/runtime"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// Module is the mvtnorm package.
var Module = rt.Module{Package: "mvtnorm", Builtins: [][]rt.Builtin{{
	{
		Name: "rmvnorm", First: "sigma mean", Unsupported: "rnorm",
		Formals: `n, mean = rep(0, nrow(sigma)), sigma = diag(length(mean)), method = c("eigen", "svd", "chol"), ` +
			"pre0.9_9994 = FALSE, checkSymmetry = TRUE, rnorm = stats::rnorm",
		Help:    "Draws rows from a multivariate normal distribution.",
		Example: "rmvnorm(3, c(0, 10), matrix(c(1, 0.5, 0.5, 2), 2))",
		Fn:      rmvnorm,
	},
	{
		Name: "dmvnorm", Formals: "x, mean = rep(0, p), sigma = diag(p), log = FALSE, checkSymmetry = TRUE",
		Help:    "Gives the multivariate normal density of each row.",
		Example: "dmvnorm(c(0, 0), c(1, 1))",
		Fn:      dmvnorm,
	},
	{
		Name: "dmvt", Formals: `x, delta, sigma, df = 1, log = TRUE, type = "shifted", checkSymmetry = TRUE`, Unsupported: "type",
		Help:    "Gives the log of the multivariate t density of each row.",
		Example: "dmvt(c(0, 0), df = 3)",
		Fn:      dmvt,
	},
	{
		Name: "rmvt", Formals: `n, sigma = diag(2), df = 1, delta = rep(0, nrow(sigma)), type = "shifted", ...`, Unsupported: "type",
		Help:    "Draws rows from a multivariate t distribution.",
		Example: "rmvt(3, df = 5)",
		Fn:      rmvt,
	},
	{
		Name: "pmvnorm", Formals: "lower = -Inf, upper = Inf, mean = rep(0, length(lower)), corr = NULL, sigma = NULL, algorithm, keepAttr = TRUE, seed",
		Help:    "Gives the normal probability of a rectangle, in one or two dimensions or for independent variables.",
		Example: "pmvnorm(upper = c(1, 1), corr = matrix(c(1, 0.5, 0.5, 1), 2))",
		Fn:      pmvnorm,
	},
}}}

// readParameters returns the mean and the covariance, of size p unless they say otherwise.
func readParameters(c *rt.Call, p int) ([]float64, linalg.Matrix) {
	mean, sigma := make([]float64, p), linalg.Identity(p, p)
	if c.Has("mean") {
		mean = c.Floats("mean")
	}
	if c.Has("sigma") {
		given := c.Do("as.matrix", c.Arg("sigma"))
		if !given.IsNumber() {
			panic(value.Errorf("sigma must be a symmetric matrix"))
		}
		sigma = linalg.Of(given)
	}
	if sigma.Rows != sigma.Cols || c.Bool("checkSymmetry") && !isSymmetric(sigma) {
		panic(value.Errorf("sigma must be a symmetric matrix"))
	}
	if !sigma.IsFinite() {
		panic(value.Errorf("infinite or missing values in 'sigma'"))
	}
	return mean, sigma
}

func isSymmetric(m linalg.Matrix) bool {
	limit := 0x1p-26 * m.Norm1()
	return slices.EqualFunc(m.Data, m.T().Data, func(a, b float64) bool { return !(math.Abs(a-b) > limit) })
}

// symmetricRoot returns the matrix whose square is sigma.
func symmetricRoot(c *rt.Call, sigma linalg.Matrix) linalg.Matrix {
	values, vectors := linalg.SymmetricEigen(sigma, true)
	if values[len(values)-1] < -0x1p-26*math.Abs(values[0]) {
		c.Warn("sigma is numerically not positive semidefinite")
	}
	scaled := linalg.New(sigma.Rows, sigma.Cols)
	for j, v := range values {
		rmath.Axpy(math.Sqrt(max(v, 0)), vectors.Col(j), scaled.Col(j))
	}
	return linalg.TCrossProduct(vectors, scaled)
}

// pivotedRoot returns the Cholesky factor with the largest remaining variance first, in sigma's column order.
func pivotedRoot(sigma linalg.Matrix) linalg.Matrix {
	left, factor, waiting := sigma.Clone(), linalg.New(sigma.Rows, sigma.Cols), vec.Positions(sigma.Rows)
	for step := range waiting {
		best := step
		for k := step; k < len(waiting); k++ {
			if left.At(waiting[k], waiting[k]) > left.At(waiting[best], waiting[best]) {
				best = k
			}
		}
		waiting[step], waiting[best] = waiting[best], waiting[step]
		pivot, row := waiting[step], factor.Col(step)
		if left.At(pivot, pivot) <= 0x1p-52*sigma.Norm1() {
			break
		}
		rmath.Axpy(1/math.Sqrt(left.At(pivot, pivot)), left.Col(pivot), row)
		for j, r := range row {
			rmath.Axpy(-r, row, left.Col(j))
		}
	}
	return factor.T()
}

func rmvnorm(c *rt.Call) value.Value {
	n, p := c.Count("n"), c.Opt("mean").Len()
	if !c.Has("mean") {
		p = int(c.Do("NROW", c.Arg("sigma")).IntAt(0))
	}
	mean, sigma := readParameters(c, p)
	if sigma.Rows != p || p == 0 {
		panic(value.Errorf("mean and sigma have non-conforming size"))
	}
	var root linalg.Matrix
	if c.Choice("method") == "chol" {
		root = pivotedRoot(sigma)
	} else {
		root = symmetricRoot(c, sigma)
	}
	normals := linalg.New(p, n)
	rng.Of(c.Interp).Normals(normals.Data)
	if c.Bool("pre0.9_9994") {
		normals = linalg.Matrix{Rows: n, Cols: p, Data: normals.Data}.T()
	}
	draws := linalg.CrossProduct(normals, root)
	for k := range draws.Data {
		draws.Data[k] += mean[k/n]
	}
	return draws.Value(nil, nil).WithDimNames(nil, c.Opt("mean").Names())
}

func dmvnorm(c *rt.Call) value.Value {
	x := c.Arg("x")
	if x.IsList() {
		x = c.Do("as.matrix", x)
	}
	deviations := linalg.Of(vec.As(c, x, value.Double)).Clone() // a column for each point
	if x.IsMatrix() {
		deviations = deviations.T()
	}
	p := deviations.Rows
	mean, sigma := readParameters(c, p)
	switch {
	case len(mean) != p:
		panic(value.Errorf("x and mean have non-conforming size"))
	case sigma.Rows != p:
		panic(value.Errorf("x and sigma have non-conforming size"))
	}
	for k := range deviations.Data {
		deviations.Data[k] -= mean[k%p]
	}
	out := logDensities(deviations, sigma)
	if !c.Bool("log") {
		rmath.ExpTo(out, out)
	}
	if x.IsMatrix() {
		return value.Floats(out).WithNames(x.DimNames(0))
	}
	return value.Floats(out)
}

// logDensities treats a singular distribution as all at its mean.
func logDensities(deviations, sigma linalg.Matrix) []float64 {
	root, failed := linalg.Cholesky(sigma)
	if failed > 0 {
		return value.Map(vec.Positions(deviations.Cols), func(i int) float64 {
			return math.Inf(int(value.BoolToInt(rmath.Dot(deviations.Col(i), deviations.Col(i)) == 0)) - 1)
		})
	}
	constant, z := -0.5*float64(sigma.Rows)*rmath.Log(2*math.Pi), linalg.SolveTriangular(root, deviations, true, true)
	for i := range sigma.Rows {
		constant -= rmath.Log(root.At(i, i))
	}
	return value.Map(vec.Positions(z.Cols), func(i int) float64 { return constant - 0.5*rmath.Dot(z.Col(i), z.Col(i)) })
}

// dmvt recovers each point's squared distance from its normal density.
func dmvt(c *rt.Call) value.Value {
	x, df := c.Arg("x"), c.Float("df")
	p := x.Len()
	if x.IsMatrix() {
		p = x.Dim()[1]
	}
	centre, args := value.Floats(make([]float64, p)).Share(), value.Named("log", value.True).With("checkSymmetry", c.Arg("checkSymmetry"))
	if c.Has("delta") {
		centre = c.Arg("delta")
	}
	if c.Has("sigma") {
		args.Add("sigma", c.Arg("sigma"))
	}
	normal := func(at value.Value) value.Value {
		return c.DoWith("mvtnorm::dmvnorm", value.Of(at, centre).Join(args)).Share()
	}
	logs, peak, half := normal(x), normal(centre).FloatAt(0), float64(p)/2
	top, bottom := rmath.LogGamma(df/2+half), rmath.LogGamma(df/2)
	out := value.Map(logs.Floats(), func(l float64) float64 {
		if df == 0 || math.IsInf(df, 1) {
			return l
		}
		return peak + top - bottom - half*rmath.Log(df/2) - (df/2+half)*math.Log1p(2*(peak-l)/df)
	})
	if !c.Bool("log") {
		rmath.ExpTo(out, out)
	}
	return value.Floats(out).WithNames(logs.Names())
}

func rmvt(c *rt.Call) value.Value {
	n, df := c.Count("n"), c.Float("df")
	draws := c.DoWith("mvtnorm::rmvnorm", value.Of(value.Int(n)).With("sigma", c.Arg("sigma")).Join(c.Dots()))
	if df > 0 && value.IsFinite(df) {
		draws = c.Do("/", draws, c.Do("sqrt", c.Do("/", c.Do("rchisq", value.Int(n), value.Float(df)), value.Float(df))))
	}
	if c.Arg("delta").Len() != linalg.Of(draws).Cols {
		panic(value.Errorf("delta and sigma have non-conforming size"))
	}
	return c.Do("sweep", draws, value.Int(2), c.Arg("delta"), value.Str("+"))
}
