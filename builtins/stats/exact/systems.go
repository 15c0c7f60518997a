package exact

import (
	"math"
	"slices"

	"mlr/builtins/internal/linalg"
	"mlr/builtins/internal/tape"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// This file has the rules that rest on solving linear systems.

// order returns the number of rows of a square matrix.
func order(a *tape.Node) int { return int(math.Sqrt(float64(a.Len()))) }

func identityLike(a *tape.Node) *tape.Node {
	return tape.Constant(linalg.Identity(order(a), order(a)).Data...)
}

func (t *tracer) joined(parts ...*tape.Node) *tape.Node {
	var all tape.Selection
	for _, part := range parts {
		if part.Len() > 0 {
			all.Add(tape.Element{Node: part}, part.Len())
		}
	}
	return t.Gather(&all)
}

// eliminate records Gauss-Jordan elimination with row pivoting, and returns the solution of
// a x = b and the determinant of a.
func (t *tracer) eliminate(a, b *tape.Node) (x, determinant *tape.Node) {
	n, both := order(a), t.joined(a, b)
	width := both.Len() / n
	rows := value.Map(vec.Positions(n), func(i int) *tape.Node {
		return t.Take(both, value.Map(vec.Positions(width), func(j int) int { return i + j*n }))
	})
	determinant = number(1)
	for k := range n {
		for i := k + 1; i < n; i++ {
			if math.Abs(rows[i].Values()[k]) > math.Abs(rows[k].Values()[k]) {
				rows[i], rows[k], determinant = rows[k], rows[i], t.Sub(number(0), determinant)
			}
		}
		pivot := t.Take(rows[k], []int{k})
		determinant, rows[k] = t.Mul(determinant, pivot), t.Div(rows[k], pivot)
		for i, row := range rows {
			if i != k {
				rows[i] = t.Sub(row, t.Mul(t.Take(row, []int{k}), rows[k]))
			}
		}
	}
	var cells tape.Selection
	for cell := range b.Len() {
		cells.Add(tape.Element{Node: rows[cell%n], Index: n + cell/n}, 1)
	}
	return t.Gather(&cells), determinant
}

func solution(t *tracer, _ []float64) *tape.Node {
	a := t.arg("a")
	b := identityLike(a)
	if !t.c.Opt("b").IsNull() {
		b = t.arg("b")
	}
	x, _ := t.eliminate(a, b)
	return x
}

func determinant(t *tracer, _ []float64) *tape.Node {
	_, product := t.eliminate(t.arg("x"), tape.Constant())
	return product
}

func modulus(t *tracer, _ []float64) *tape.Node {
	size := t.apply("abs", determinant(t, nil))
	if t.c.Bool("logarithm") {
		return t.log(size)
	}
	return size
}

// triangle returns a square matrix with zeros on one side of its diagonal.
func (t *tracer) triangle(a *tape.Node, upper bool) *tape.Node {
	n := order(a)
	return t.Choose(value.Map(vec.Positions(n*n), func(i int) float64 { return indicator(i%n == i/n || i%n < i/n == upper) }), a, number(0))
}

func triangularSolution(t *tracer, _ []float64) *tape.Node {
	given := t.c.At(0)
	if t.c.Has("k") || !given.IsMatrix() || given.Dim()[0] != given.Dim()[1] || linalg.Of(t.c.Arg("x")).Rows != given.Dim()[0] {
		return nil
	}
	transpose := t.c.Bool("transpose")
	x, _ := t.eliminate(t.triangle(t.transposed(given, transpose), t.c.Bool("upper.tri") != transpose), t.arg("x"))
	return x
}

// cholesky finds the factor a row at a time, from the upper triangle.
func cholesky(t *tracer, _ []float64) *tape.Node {
	if t.c.Bool("pivot") {
		return nil
	}
	rest := t.transposed(t.c.Arg("x"), true)
	n := order(rest)
	rows := make([]*tape.Node, n)
	for k := range rows {
		row := t.Slice(rest, k*n, k*n+n)
		for _, above := range rows[:k] {
			row = t.Sub(row, t.Mul(t.Slice(above, k, k+1), above))
		}
		rows[k] = t.Div(row, t.apply("sqrt", t.Slice(row, k, k+1)))
	}
	return t.triangle(t.Take(t.joined(rows...), linalg.Transpose(vec.Positions(n*n), n, n)), true)
}

// distances returns the quadratic form in a square matrix of each row of x less the centre.
func (t *tracer) distances(x, centre, form *tape.Node) *tape.Node {
	p := order(form)
	n := x.Len() / p
	x = t.Sub(x, t.Take(centre, value.Map(vec.Positions(n*p), func(i int) int { return i / n % centre.Len() })))
	return t.Multiply(t.Mul(t.Multiply(x, form, n, p, p), x), tape.Constant(slices.Repeat([]float64{1}, p)...), n, p, 1)
}

func mahalanobis(t *tracer, _ []float64) *tape.Node {
	if t.c.Arg("x").IsList() {
		return nil
	}
	form := t.arg("cov")
	if !t.c.Bool("inverted") {
		form, _ = t.eliminate(form, identityLike(form))
	}
	return t.distances(t.arg("x"), t.arg("center"), form)
}

func multivariateNormal(t *tracer, _ []float64) *tape.Node {
	if t.c.Arg("x").IsList() || !t.c.Has("sigma") {
		return nil
	}
	sigma, mean := t.arg("sigma"), number(0)
	if t.c.Has("mean") {
		mean = t.arg("mean")
	}
	inverse, product := t.eliminate(sigma, identityLike(sigma))
	return t.fromLog(t.times(-0.5, t.Add(t.distances(t.arg("x"), mean, inverse), t.log(product))))
}
