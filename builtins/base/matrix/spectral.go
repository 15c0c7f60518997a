package matrix

import (
	"math"
	"slices"

	"mlr/builtins/internal/linalg"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var spectral = []rt.Builtin{
	{
		Name: "eigen", Formals: "x, symmetric, only.values = FALSE, EISPACK = FALSE",
		Help: "Gives the eigenvalues and eigenvectors of a square matrix.", Example: "eigen(matrix(c(2, 1, 1, 2), 2))",
		Fn: eigen,
	},
	{
		Name: "print.eigen", Formals: "x, ...", Flags: rt.Method | rt.Invisible, Help: "Prints eigenvalues and eigenvectors.",
		Fn: func(c *rt.Call) value.Value {
			c.Print("eigen() decomposition\n")
			c.DoWith("print", value.Of(c.At(0).WithoutAttrs("class")).Join(c.Dots()))
			return c.At(0)
		},
	},
	{
		Name: "svd", Formals: "x, nu = min(n, p), nv = min(n, p), LINPACK = FALSE",
		Help: "Gives the singular value decomposition.", Example: "svd(matrix(1:6, 3))$d",
		Fn: svd,
	},
	{
		Name: "kappa", Formals: `z, exact = FALSE, norm = NULL, method = c("qr", "direct"), ...`, Flags: rt.Generic, Unsupported: "norm method",
		Help: "Estimates the condition number of a matrix, or computes it exactly.", Example: "kappa(diag(1:2), exact = TRUE)",
		Fn: func(c *rt.Call) value.Value {
			if !c.Bool("exact") {
				return roughCondition(c)
			}
			d := slices.DeleteFunc(singularValues(c), func(x float64) bool { return x == 0 })
			if len(d) == 0 {
				return value.Float(math.Inf(1))
			}
			return value.Float(d[0] / d[len(d)-1])
		},
	},
}

// finiteMatrix returns the first argument, which a decomposition needs to be whole.
func finiteMatrix(c *rt.Call) linalg.Matrix {
	name := "x"
	if c.HasFormal("z") {
		name = "z"
	}
	m := linalg.Of(numericMatrix(c, name))
	if !m.IsFinite() {
		panic(value.Errorf("infinite or missing values in 'x'"))
	} else if len(m.Data) == 0 {
		panic(value.Errorf("a dimension is zero"))
	}
	return m
}

// sweeps is about how many times an iterative decomposition does the work of a direct one.
const sweeps = 10

func decompose(c *rt.Call, m linalg.Matrix, nu, nv int) (d []float64, u, v linalg.Matrix) {
	c.Await(sweeps*cubic(m), func() { d, u, v = linalg.SVD(m, nu, nv) })
	return d, u, v
}

func singularValues(c *rt.Call) []float64 {
	d, _, _ := decompose(c, finiteMatrix(c), 0, 0)
	return d
}

func isSymmetric(m linalg.Matrix) bool {
	var gap, size float64
	for i, x := range m.T().Data {
		if x != m.Data[i] {
			gap, size = gap+math.Abs(x-m.Data[i]), size+math.Abs(x)
		}
	}
	return gap <= 100*0x1p-52*max(size, 1)
}

func eigen(c *rt.Call) value.Value {
	m, wantVectors := finiteMatrix(c), !c.Bool("only.values")
	if m.Rows != m.Cols {
		panic(value.Errorf("non-square matrix in 'eigen'"))
	}
	var values, vectors value.Value
	if c.Has("symmetric") && c.Bool("symmetric") || !c.Has("symmetric") && isSymmetric(m) {
		c.Await(sweeps*cubic(m), func() {
			numbers, basis := linalg.SymmetricEigen(m, wantVectors)
			values, vectors = value.Floats(numbers), value.Floats(basis.Data)
		})
	} else {
		var numbers, basis []complex128
		c.Await(sweeps*cubic(m), func() { numbers, basis = linalg.Eigen(m, wantVectors) })
		values, vectors = value.Complexes(numbers), value.Complexes(basis)
		if !slices.ContainsFunc(numbers, func(z complex128) bool { return math.Abs(imag(z)) > 10*0x1p-52*math.Abs(real(z)) }) {
			values, vectors = vec.As(vec.Quiet{}, values, value.Double), vec.As(vec.Quiet{}, vectors, value.Double)
		}
	}
	if !wantVectors {
		return value.Named("values", values).With("vectors", value.Null).List()
	}
	return value.Named("values", values).With("vectors", vectors.WithDim(m.Rows, m.Rows)).List().WithClass("eigen")
}

func svd(c *rt.Call) value.Value {
	m := finiteMatrix(c)
	count := func(name string, most int) int {
		if c.Has(name) {
			return min(c.Count(name), most)
		}
		return min(m.Rows, m.Cols)
	}
	d, u, v := decompose(c, m, count("nu", m.Rows), count("nv", m.Cols))
	result := value.Named("d", value.Floats(d))
	if u.Cols > 0 {
		result.Add("u", u.Value(nil, nil))
	}
	if v.Cols > 0 {
		result.Add("v", v.Value(nil, nil))
	}
	return result.List()
}

func roughCondition(c *rt.Call) value.Value {
	m := finiteMatrix(c)
	if m.Rows < m.Cols {
		m = m.T()
	}
	return value.Float(linalg.TriangularCondition(linalg.Of(c.Do("qr.R", c.Do("qr", m.Clone().Value(nil, nil))))))
}
