package matrix

import (
	"math"
	"strings"

	"mlr/builtins/internal/linalg"
	rt "mlr/runtime"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var solving = []rt.Builtin{
	{
		Name: "solve", Formals: "a, b, tol = .Machine$double.eps, ...", Flags: rt.Generic | rt.Pure,
		Help: "Solves a linear system, or inverts a matrix.", Example: "solve(matrix(c(2, 0, 1, 3), 2))",
		Fn: solve,
	},
	{
		Name: "det", Formals: "x, ...", Flags: rt.Pure,
		Help: "Gives the determinant.", Example: "det(matrix(1:4, 2))",
		Fn: func(c *rt.Call) value.Value {
			logModulus, sign := determinant(c)
			return value.Float(sign * rmath.Exp(logModulus))
		},
	},
	{
		Name: "determinant", Aliases: "determinant.matrix", Formals: "x, logarithm = TRUE, ...", Flags: rt.Generic,
		Help: "Gives the sign and the logarithm of the size of the determinant.", Example: "determinant(diag(2) * 3)",
		Fn: func(c *rt.Call) value.Value {
			modulus, sign := determinant(c)
			if !c.Bool("logarithm") {
				modulus = rmath.Exp(modulus)
			}
			return value.Named("modulus", value.Float(modulus).WithAttr("logarithm", value.Bool(c.Bool("logarithm")))).
				With("sign", value.Int(int(sign))).List().WithClass("det")
		},
	},
	{
		Name: "chol", Formals: "x, pivot = FALSE, LINPACK = FALSE, tol = -1, ...", Flags: rt.Generic | rt.Pure,
		Help: "Gives the upper triangular Cholesky factor.", Example: "chol(matrix(c(4, 2, 2, 3), 2))",
		Fn: func(c *rt.Call) value.Value {
			x := numericMatrix(c, "x")
			if x.Dim()[0] != x.Dim()[1] {
				panic(value.Errorf("'a' must be a square matrix"))
			}
			if c.Bool("pivot") {
				return pivotedCholesky(c, x)
			}
			r, failed := linalg.Of(x), 0
			c.Await(cubic(r), func() { r, failed = linalg.Cholesky(r) })
			if failed > 0 {
				panic(value.Errorf("the leading minor of order %d is not positive", failed))
			}
			return value.Floats(r.Data).WithAttrsOf(x)
		},
	},
	{
		Name: "chol2inv", Formals: "x, size = NCOL(x), LINPACK = FALSE", Flags: rt.Pure,
		Help: "Inverts a matrix given its Cholesky factor.", Example: "chol2inv(chol(diag(2) * 4))",
		Fn: func(c *rt.Call) value.Value {
			return linalg.InverseFromCholesky(triangle(c, "x", "size"), c.Count("size")).Value(nil, nil)
		},
	},
	{
		Name: "backsolve", Formals: "r, x, k = ncol(r), upper.tri = TRUE, transpose = FALSE", Flags: rt.Pure,
		Help: "Solves an upper triangular system.", Example: "backsolve(matrix(c(1, 0, 2, 4), 2), c(5, 8))",
		Fn: func(c *rt.Call) value.Value { return solveTriangular(c, "r") },
	},
	{
		Name: "forwardsolve", Formals: "l, x, k = ncol(l), upper.tri = FALSE, transpose = FALSE", Flags: rt.Pure,
		Help: "Solves a lower triangular system.", Example: "forwardsolve(matrix(c(1, 2, 0, 4), 2), c(1, 10))",
		Fn: func(c *rt.Call) value.Value { return solveTriangular(c, "l") },
	},
	{
		Name: "rcond", Formals: `x, norm = c("O", "I", "1"), triangular = FALSE, uplo = "U", ...`, Unsupported: "triangular",
		Help: "Estimates the reciprocal of a square matrix's condition number.", Example: "rcond(diag(2))",
		Fn: func(c *rt.Call) value.Value {
			a := linalg.Of(numericMatrix(c, "x"))
			if a.Rows != a.Cols {
				panic(c.Unsupported("a matrix that is not square as the argument"))
			}
			if c.Choice("norm") == "I" {
				a = a.T()
			}
			return value.Float(factorise(c, a).ReciprocalCondition())
		},
	},
	{
		Name: "norm", Formals: `x, type = c("O", "I", "F", "M", "2")`,
		Help: "Gives a matrix norm.", Example: `norm(diag(2), "F")`,
		Fn: norm,
	},
}

// numericMatrix returns an argument as a real matrix.
func numericMatrix(c *rt.Call, name string) value.Value {
	x := c.Arg(name)
	if !x.IsMatrix() {
		x = c.Do("as.matrix", x)
	}
	if x.Kind() == value.Complex {
		panic(c.Unsupported("a complex matrix as the argument"))
	} else if !x.IsNumber() {
		panic(value.Errorf("'%s' must be a numeric matrix", name))
	}
	return x
}

func pivotedCholesky(c *rt.Call, x value.Value) value.Value {
	r, pivots, rank := linalg.PivotedCholesky(linalg.Of(x), c.Float("tol"))
	if rank < r.Rows {
		c.Warn("the matrix is either rank-deficient or not positive definite")
	}
	out := r.Value(nil, nil).WithAttr("pivot", value.FromInts(pivots, 1)).WithAttr("rank", value.Int(rank))
	if x.DimNames(1) == nil {
		return out
	}
	return out.WithDimNames(nil, value.Strs(x.DimNames(1)...).Take(pivots).Strings())
}

// solveComplex solves a complex system as the real one of twice the size.
func solveComplex(c *rt.Call) value.Value {
	a, b := c.Do("as.matrix", c.Arg("a")).Share(), c.Opt("b")
	if !c.Has("b") {
		b = linalg.Identity(a.Dim()[0], a.Dim()[0]).Value(nil, nil).WithDimNames(nil, a.DimNames(0))
	}
	stacked := func(z value.Value) value.Value { return c.Do("rbind", c.Do("Re", z.Share()), c.Do("Im", z)) }
	turned := c.Do("*", a, value.Complexes([]complex128{1i}))
	x := linalg.Of(c.Do("solve", c.Do("cbind", stacked(a), stacked(turned)), stacked(c.Do("as.matrix", b.Share()))))
	n, cells := x.Rows/2, make([]complex128, len(x.Data)/2)
	for at := range cells {
		cells[at] = complex(x.At(at%n, at/n), x.At(n+at%n, at/n))
	}
	if !b.IsMatrix() {
		return value.Complexes(cells).WithNames(a.DimNames(1))
	}
	return value.Complexes(cells).WithDim(n, x.Cols).WithDimNames(a.DimNames(1), b.DimNames(1))
}

func solve(c *rt.Call) value.Value {
	if c.Arg("a").Kind() == value.Complex || c.Opt("b").Kind() == value.Complex {
		return solveComplex(c)
	}
	a := numericMatrix(c, "a")
	m := linalg.Of(a)
	if m.Rows == 0 {
		panic(value.Errorf("'a' is 0-diml"))
	} else if m.Rows != m.Cols {
		panic(value.Errorf("'a' (%d x %d) must be square", m.Rows, m.Cols))
	}
	if !c.Has("b") {
		lu := regularLU(c, m)
		c.Await(cubic(m), func() { m = lu.Inverse() })
		return m.Value(nil, nil).WithDimNames(a.DimNames(1), a.DimNames(0))
	}
	b := numericMatrix(c, "b")
	if rhs := linalg.Of(b); rhs.Rows != m.Rows {
		panic(value.Errorf("'b' (%d x %d) must be compatible with 'a' (%d x %d)", rhs.Rows, rhs.Cols, m.Rows, m.Cols))
	} else if rhs.Cols == 0 {
		panic(value.Errorf("no right-hand side in 'b'"))
	}
	x := solveRegular(c, m, linalg.Of(b))
	if len(dimOf(c, c.Arg("b"))) != 2 {
		return value.Floats(x.Data).WithNames(a.DimNames(1))
	}
	return x.Value(nil, nil).WithDimNames(a.DimNames(1), b.DimNames(1))
}

// cubic is about the number of steps in a decomposition of m.
func cubic(m linalg.Matrix) float64 { return float64(len(m.Data)) * float64(min(m.Rows, m.Cols)) }

func factorise(c *rt.Call, m linalg.Matrix) (lu linalg.LU) {
	c.Await(cubic(m), func() { lu = linalg.NewLU(m) })
	return lu
}

func solveRegular(c *rt.Call, a, b linalg.Matrix) (x linalg.Matrix) {
	lu := regularLU(c, a)
	c.Await(float64(len(a.Data))*float64(b.Cols), func() { x = lu.Solve(b) })
	return x
}

// regularLU factorises a matrix that must not be singular to within the argument tol.
func regularLU(c *rt.Call, m linalg.Matrix) linalg.LU {
	const hint = "some columns are linear combinations of the others, or nearly so"
	lu, tolerance := factorise(c, m), 0x1p-52
	if i := lu.ZeroPivot(); i > 0 {
		panic(value.Errorf("Lapack routine dgesv: system is exactly singular: U[%d,%d] = 0", i, i).WithHint(hint))
	}
	if c.Has("tol") {
		tolerance = c.Float("tol")
	}
	if lu.IsSurelyRegular(tolerance) {
		return lu
	}
	if condition := lu.ReciprocalCondition(); condition < tolerance {
		panic(value.Errorf("system is computationally singular: reciprocal condition number = %.6g", condition).WithHint(hint))
	}
	return lu
}

func determinant(c *rt.Call) (logModulus, sign float64) {
	x := c.At(0)
	if !x.IsMatrix() {
		panic(c.NoMethod("determinant", x))
	}
	m := linalg.Of(numericMatrix(c, "x"))
	if m.Rows != m.Cols {
		panic(value.Errorf("'x' must be a square matrix"))
	}
	sign = 1
	for _, pivot := range factorise(c, m).Diagonal() {
		if pivot == 0 {
			return math.Inf(-1), 1
		}
		logModulus, sign = logModulus+rmath.Log(math.Abs(pivot)), sign*math.Copysign(1, pivot)
	}
	return logModulus, sign
}

// triangle returns a matrix argument whose leading block, of the size in another, can be solved.
func triangle(c *rt.Call, name, size string) linalg.Matrix {
	r, k := linalg.Of(numericMatrix(c, name)), c.Count(size)
	if k == 0 || k > r.Rows || k > r.Cols {
		panic(rt.Invalid(size))
	}
	for i := range k {
		if r.At(i, i) == 0 {
			panic(value.Errorf("singular matrix in 'backsolve'. First zero in diagonal [%d]", i+1))
		}
	}
	return r
}

func solveTriangular(c *rt.Call, name string) value.Value {
	r, k, b := triangle(c, name, "k"), c.Count("k"), numericMatrix(c, "x")
	if k > b.Dim()[0] {
		panic(rt.Invalid("k"))
	}
	if k < b.Dim()[0] {
		b = vec.SubsetArray(b, [][]int{vec.Positions(k), vec.Positions(b.Dim()[1])})
	}
	x := linalg.SolveTriangular(r, linalg.Of(b), c.Bool("upper.tri"), c.Bool("transpose"))
	if !c.Arg("x").IsMatrix() {
		return value.Floats(x.Data)
	}
	return x.Value(nil, nil)
}

func norm(c *rt.Call) value.Value {
	kind := "O"
	if c.Has("type") {
		kind = strings.ToUpper(append(c.Strings("type"), "")[0])
	}
	if kind == "2" {
		return value.Float(singularValues(c)[0])
	} else if !c.At(0).IsMatrix() || !c.At(0).IsNumber() {
		panic(value.Errorf("'A' must be a numeric matrix"))
	}
	switch m := linalg.Of(c.At(0)); (kind + " ")[0] {
	case 'O', '1':
		return value.Float(m.Norm1())
	case 'I':
		return value.Float(m.T().Norm1())
	case 'F', 'E':
		return value.Float(math.Sqrt(rmath.Dot(m.Data, m.Data)))
	case 'M':
		return value.Float(linalg.Matrix{Rows: 1, Cols: len(m.Data), Data: m.Data}.Norm1())
	}
	panic(value.Errorf("argument type[1]='%s' must be one of 'M','1','O','I', 'F', 'E' or '2'", kind))
}
