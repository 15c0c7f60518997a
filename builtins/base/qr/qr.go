// Package qr has R's QR decomposition and the functions that use one.
package qr

import (
	"slices"

	"mlr/builtins/internal/fit"
	"mlr/builtins/internal/linalg"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// Module is this part of R's base package.
var Module = rt.Module{Package: "base", Builtins: [][]rt.Builtin{functions}}

var functions = []rt.Builtin{
	{
		Name: "qr", Formals: "x, tol = 1e-07, LAPACK = FALSE, ...", Unsupported: "LAPACK", Flags: rt.Generic,
		Help:    "Computes the QR decomposition of a matrix.",
		Example: "qr(cbind(1, 1:4))$rank",
		Fn:      func(c *rt.Call) value.Value { return decompose(c, c.Arg("x")) },
	},
	{
		Name: "is.qr", Formals: "x",
		Help:    "Tests whether an object is a QR decomposition.",
		Example: "is.qr(qr(diag(2)))",
		Fn:      func(c *rt.Call) value.Value { return value.Bool(c.Arg("x").Inherits("qr")) },
	},
	{
		Name: "qr.Q", Formals: "qr, complete = FALSE, Dvec", Unsupported: "Dvec",
		Help:    "Returns the orthogonal factor of a QR decomposition.",
		Example: "qr.Q(qr(cbind(1, 1:4)))",
		Fn: func(c *rt.Call) value.Value {
			q := fit.QROf(c.Arg("qr"))
			return q.Q(extent(c, q)).Value(nil, nil)
		},
	},
	{
		Name: "qr.R", Formals: "qr, complete = FALSE, ...",
		Help:    "Returns the triangular factor of a QR decomposition.",
		Example: "qr.R(qr(cbind(1, 1:4)))",
		Fn: func(c *rt.Call) value.Value {
			q, packed := fit.QROf(c.Arg("qr")), c.Arg("qr").Field("qr")
			rows, names := extent(c, q), packed.DimNames(0)
			return q.R(rows).Value(names[:min(rows, len(names))], packed.DimNames(1))
		},
	},
	{
		Name: "qr.X", Formals: "qr, complete = FALSE, ncol", Unsupported: "complete ncol",
		Help:    "Rebuilds a matrix from its QR decomposition.",
		Example: "qr.X(qr(cbind(1, 1:4)))",
		Fn: func(c *rt.Call) value.Value {
			q := fit.QROf(c.Arg("qr"))
			r, x := q.R(q.Rows), linalg.New(q.Rows, q.Cols)
			for j, original := range q.Pivot {
				copy(x.Col(original), q.Qy(r.Col(j)))
			}
			return x.Value(c.Arg("qr").Field("qr").DimNames(0), columnNames(c.Arg("qr")))
		},
	},
	{
		Name: "qr.coef", Formals: "qr, y",
		Help:    "Returns least-squares coefficients from a QR decomposition.",
		Example: "qr.coef(qr(cbind(1, 1:4)), c(2, 3, 5, 6))",
		Fn:      func(c *rt.Call) value.Value { return coefficients(c, c.Arg("qr"), c.Arg("y")) },
	},
	{
		Name: "qr.solve", Formals: "a, b, tol = 1e-07",
		Help:    "Solves a linear system, by least squares if it has more equations than unknowns.",
		Example: "qr.solve(cbind(1, 1:4), c(2, 3, 5, 6))",
		Fn:      solve,
	},
	{Name: "solve.qr", Formals: "a, b, ...", Flags: rt.Method, Help: "Solves a linear system from its QR decomposition.", Fn: solve},
	transform("qr.qy", "Multiplies by the orthogonal factor of a QR decomposition.", (*fit.QR).Qy),
	transform("qr.qty", "Multiplies by the transposed orthogonal factor of a QR decomposition.", (*fit.QR).Qty),
	transform("qr.resid", "Returns least-squares residuals from a QR decomposition.", (*fit.QR).Resid),
	transform("qr.fitted", "Returns least-squares fitted values from a QR decomposition.", (*fit.QR).Fitted),
}

func transform(name, help string, f func(*fit.QR, []float64) []float64) rt.Builtin {
	return rt.Builtin{
		Name: name, Formals: "qr, y", Help: help, Example: name + "(qr(cbind(1, 1:4)), c(2, 3, 5, 6))",
		Fn: func(c *rt.Call) value.Value {
			q, y := fit.QROf(c.Arg("qr")), c.Arg("y")
			return value.Floats(eachColumn(c, q, y, q.Rows, f).Data).WithAttrsOf(y)
		},
	}
}

func extent(c *rt.Call, q *fit.QR) int {
	if c.Bool("complete") {
		return q.Rows
	}
	return min(q.Rows, q.Cols)
}

func decompose(c *rt.Call, x value.Value) value.Value {
	if !x.IsMatrix() {
		x = c.Do("as.matrix", x)
	}
	if x.Kind() == value.Complex {
		panic(c.Unsupported("complex matrices"))
	}
	m := linalg.Of(vec.As(c, x, value.Double)).Clone()
	if !fit.AllFinite(m.Data) {
		panic(value.Errorf("NA/NaN/Inf in foreign function call (arg 1)"))
	}
	tolerance, rows, cols, result := c.Float("tol"), x.DimNames(0), x.DimNames(1), value.Null
	c.Await(float64(len(m.Data))*float64(min(m.Rows, m.Cols)), func() { result = fit.Decompose(m, tolerance).Value(rows, cols) })
	return result
}

func eachColumn(c *rt.Call, q *fit.QR, y value.Value, rows int, f func(*fit.QR, []float64) []float64) linalg.Matrix {
	m := linalg.Of(vec.As(c, y, value.Double))
	if m.Rows != q.Rows {
		panic(value.Errorf("'qr' and 'y' must have the same number of rows"))
	}
	out := linalg.New(rows, m.Cols)
	for j := range m.Cols {
		copy(out.Col(j), f(q, m.Col(j)))
	}
	return out
}

// columnNames returns the names of the decomposed columns in their original order.
func columnNames(qr value.Value) []string {
	pivoted := qr.Field("qr").DimNames(1)
	names := slices.Clone(pivoted)
	for j, name := range pivoted {
		names[qr.Field("pivot").IntAt(j)-1] = name
	}
	return names
}

func coefficients(c *rt.Call, qr, y value.Value) value.Value {
	q := fit.QROf(qr)
	b := eachColumn(c, q, y, q.Cols, (*fit.QR).Coef)
	if y.IsMatrix() {
		return b.Value(columnNames(qr), y.DimNames(1))
	}
	return value.Floats(b.Data).WithNames(columnNames(qr))
}

func solve(c *rt.Call) value.Value {
	a, b := c.Arg("a"), c.Opt("b")
	if !a.Inherits("qr") && c.HasFormal("tol") {
		a = decompose(c, a)
	}
	q := fit.QROf(a)
	if q.Rank < min(q.Rows, q.Cols) {
		panic(value.Errorf("singular matrix 'a' in solve"))
	}
	if b.IsNull() {
		if q.Rows != q.Cols {
			panic(value.Errorf("only square matrices can be inverted"))
		}
		b = linalg.Identity(q.Rows, q.Rows).Value(nil, a.Field("qr").DimNames(0))
	}
	solution := coefficients(c, a, b)
	return value.Floats(value.Map(solution.Floats(), func(x float64) float64 {
		if value.IsNA(x) {
			return 0
		}
		return x
	})).WithAttrsOf(solution)
}
