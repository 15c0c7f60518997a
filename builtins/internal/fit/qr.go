package fit

import (
	"math"
	"slices"

	"mlr/builtins/internal/linalg"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// Tolerance is the usual limit below which a column counts as aliased.
const Tolerance = 1e-7

// QR is a Householder decomposition in LINPACK's compact form (Dongarra, Bunch, Moler and Stewart
// 1979, chapter 9): R on and above the diagonal, the reflections below it and in Aux.
type QR struct {
	linalg.Matrix
	Aux   []float64
	Pivot []int // the original position of each column, from 0
	Rank  int
}

// Decompose factors x, which it overwrites. Columns keep their order, except that one whose length
// has shrunk below tol times its original length moves to the end, as R's ?qr describes.
func Decompose(x linalg.Matrix, tol float64) *QR {
	q := &QR{Matrix: x, Aux: make([]float64, x.Cols), Pivot: vec.Positions(x.Cols), Rank: x.Cols}
	if isTall(x) && q.decomposeTall(tol) {
		return q
	}
	limits, norm := make([]float64, x.Cols), linalg.Norm
	if x.Rows > x.Cols { // these lengths then only decide which columns are aliased
		norm = linalg.RoughNorm
	}
	for j := range limits {
		if q.Aux[j] = norm(x.Col(j)); q.Aux[j] == 0 {
			limits[j] = tol
		} else {
			limits[j] = tol * q.Aux[j]
		}
	}
	steps := min(x.Rows, x.Cols)
	diagonal, applied := make([]float64, steps), make([]int, x.Cols) // applied is by original position
	catchUp := func(j, upTo int) {
		for done := &applied[q.Pivot[j]]; *done < upTo; *done++ {
			if diagonal[*done] != 0 {
				q.reflect(*done, j)
			}
		}
	}
	for l := range steps {
		for catchUp(l, l); l < q.Rank && q.Aux[l] < limits[q.Pivot[l]]; catchUp(l, l) {
			q.retire(l)
		}
		if l < x.Rows-1 {
			diagonal[l] = q.makeReflection(l)
		}
		if (l+1)%panel == 0 || l == steps-1 {
			rmath.Each(x.Cols-l-1, x.Rows-l, func(k int) { catchUp(l+1+k, l+1) })
		}
	}
	for l, r := range diagonal {
		if r != 0 {
			q.Aux[l] = q.At(l, l)
			q.Set(l, l, r)
		}
	}
	q.Rank = min(q.Rank, x.Rows)
	return q
}

// panel is how many reflections wait to be applied together, while a column is in the cache.
const panel = 16

// retire moves column l to the end.
func (q *QR) retire(l int) {
	rotate(q.Data[l*q.Rows:], q.Rows)
	rotate(q.Aux[l:], 1)
	rotate(q.Pivot[l:], 1)
	q.Rank--
}

func rotate[T any](x []T, by int) {
	first := slices.Clone(x[:by])
	copy(x[copy(x, x[by:]):], first)
}

// makeReflection turns column l into the reflection that clears it, and returns R's diagonal
// element, which is 0 if there is nothing to clear.
func (q *QR) makeReflection(l int) float64 {
	v := q.Col(l)[l:]
	length := linalg.Norm(v)
	if length == 0 {
		return 0
	}
	if v[0] < 0 {
		length = -length
	}
	rmath.Scale(v, 1/length)
	v[0]++
	return -length
}

// reflect applies reflection l to column j, whose remaining length it keeps in Aux.
func (q *QR) reflect(l, j int) {
	v, col := q.Col(l)[l:], q.Col(j)[l:]
	rmath.Axpy(-rmath.Dot(v, col)/v[0], v, col)
	if q.Aux[j] == 0 {
		return
	}
	ratio := col[0] / q.Aux[j]
	if left := 1 - float64(ratio*ratio); left >= 1e-6 {
		q.Aux[j] *= math.Sqrt(left)
	} else { // too much cancellation to trust the update
		q.Aux[j] = linalg.Norm(col[1:])
	}
}

// reflector applies the reflections of a QR, which it never writes to, since R code may share it.
type reflector struct {
	*QR
	scratch []float64
}

// shortColumn is the length up to which a reflection is copied whole, so that it is summed in the
// same order as during the decomposition.
const shortColumn = 4096

func (r *reflector) apply(j int, y []float64) {
	if r.Aux[j] == 0 {
		return
	}
	v, y := r.Col(j)[j:], y[j:]
	if len(v) <= shortColumn {
		r.scratch = append(r.scratch[:0], v...)
		r.scratch[0] = r.Aux[j]
		rmath.Axpy(-rmath.Dot(r.scratch, y)/r.Aux[j], r.scratch, y)
		return
	}
	t := -(rmath.Dot(v[1:], y[1:]) + float64(r.Aux[j]*y[0])) / r.Aux[j]
	y[0] += float64(t * r.Aux[j])
	rmath.Axpy(t, v[1:], y[1:])
}

// Qty returns Q'y.
func (q *QR) Qty(y []float64) []float64 {
	out, r := slices.Clone(y), reflector{QR: q}
	r.applyAll(out)
	return out
}

func (r *reflector) applyAll(y []float64) {
	for j := range min(r.Rank, r.Rows-1) {
		r.apply(j, y)
	}
}

// RotateRows returns mQ.
func (q *QR) RotateRows(m linalg.Matrix) linalg.Matrix {
	rows, r := m.T(), reflector{QR: q}
	for i := range rows.Cols {
		r.applyAll(rows.Col(i))
	}
	return rows.T()
}

// Qy returns Qy.
func (q *QR) Qy(y []float64) []float64 { return q.qyInPlace(slices.Clone(y)) }

func (q *QR) qyInPlace(y []float64) []float64 {
	r := reflector{QR: q}
	for j := min(q.Rank, q.Rows-1) - 1; j >= 0; j-- {
		r.apply(j, y)
	}
	return y
}

// Q returns the first columns of Q.
func (q *QR) Q(cols int) linalg.Matrix {
	out := linalg.Identity(q.Rows, cols)
	rmath.Each(cols, q.Rows*q.Rank/4, func(j int) {
		// The later reflections leave this column of the identity as it is.
		earlier := QR{Matrix: q.Matrix, Aux: q.Aux, Rank: min(q.Rank, j+1)}
		earlier.qyInPlace(out.Col(j))
	})
	return out
}

// R returns the first rows of the triangular factor.
func (q *QR) R(rows int) linalg.Matrix {
	out := linalg.New(rows, q.Cols)
	for j := range q.Cols {
		copy(out.Col(j), q.Col(j)[:min(j+1, q.Rows)])
	}
	return out
}

// Kept returns the original positions of the columns that are not aliased.
func (q *QR) Kept() []int { return q.Pivot[:q.Rank] }

// BackSolve returns the solution of Rb = effects over the columns that are not aliased.
func (q *QR) BackSolve(effects []float64) []float64 {
	b := slices.Clone(effects[:q.Rank])
	for j := q.Rank - 1; j >= 0; j-- {
		b[j] /= q.At(j, j)
		rmath.Axpy(-b[j], q.Col(j)[:j], b)
	}
	return b
}

// Unpivot spreads one number for each kept column over the original columns, with fill elsewhere.
func (q *QR) Unpivot(kept []float64, fill float64) []float64 {
	out := Repeat(fill, q.Cols)
	for j, x := range kept {
		out[q.Pivot[j]] = x
	}
	return out
}

// Coef returns the least-squares coefficients in the original order, with NA for aliased columns.
func (q *QR) Coef(y []float64) []float64 { return q.Unpivot(q.BackSolve(q.Qty(y)), value.NAFloat) }

// Resid returns the least-squares residuals.
func (q *QR) Resid(y []float64) []float64 { return q.ResidOfEffects(q.Qty(y)) }

// ResidOfEffects returns the residuals, given Q'y.
func (q *QR) ResidOfEffects(effects []float64) []float64 {
	out := slices.Clone(effects)
	clear(out[:q.Rank])
	return q.qyInPlace(out)
}

// Fitted returns the projection of y on the columns.
func (q *QR) Fitted(y []float64) []float64 {
	effects := q.Qty(y)
	clear(effects[q.Rank:])
	return q.qyInPlace(effects)
}

// RInverse returns the inverse of the triangular factor of the kept columns.
func (q *QR) RInverse() linalg.Matrix {
	out := linalg.Identity(q.Rank, q.Rank)
	for j := range q.Rank {
		copy(out.Col(j), q.BackSolve(out.Col(j)))
	}
	return out
}

// Unscaled returns the inverse of X'X for the kept columns.
func (q *QR) Unscaled() linalg.Matrix {
	return linalg.InverseFromCholesky(q.Matrix, q.Rank)
}

// Leverages returns the diagonal of the projection on the columns.
func (q *QR) Leverages() []float64 { return q.Q(q.Rank).RowSquares() }

// Value returns R's "qr" object, which takes over q's storage. The names are in the original order.
func (q *QR) Value(rowNames, colNames []string) value.Value {
	if colNames != nil {
		colNames = Take(colNames, q.Pivot)
	}
	return value.Named("qr", q.Matrix.Value(rowNames, colNames)).With("rank", value.Int(q.Rank)).
		With("qraux", value.Floats(q.Aux)).With("pivot", value.FromInts(q.Pivot, 1)).List().WithClass("qr")
}

// QROf returns a read-only view of R's "qr" object.
func QROf(v value.Value) *QR {
	packed, aux, pivot, rank := v.Field("qr"), v.Field("qraux"), v.Field("pivot"), v.Field("rank")
	if packed.IsMatrix() && packed.IsNumber() && aux.IsNumber() && pivot.IsNumber() && rank.IsNumber() && rank.Len() == 1 {
		q := &QR{linalg.Of(packed), aux.Floats(), value.Map(pivot.Ints(), func(i int32) int { return int(i) - 1 }), int(rank.IntAt(0))}
		outside := func(i int) bool { return i < 0 || i >= q.Cols }
		if q.Rank >= 0 && q.Rank <= min(q.Rows, q.Cols, len(q.Aux)) && len(q.Pivot) == q.Cols && !slices.ContainsFunc(q.Pivot, outside) {
			return q
		}
	}
	panic(value.Errorf("argument is not a QR decomposition"))
}

// Solve returns the solution of a square system, or false if it is singular to working precision.
func Solve(a, b linalg.Matrix) (linalg.Matrix, bool) {
	q, out := Decompose(a.Clone(), 1e-14), linalg.New(a.Cols, b.Cols)
	for j := range b.Cols {
		copy(out.Col(j), q.Coef(b.Col(j)))
	}
	return out, q.Rank == a.Cols
}

// Inverse returns the inverse of a square matrix, or raises an error if it has none.
func Inverse(a linalg.Matrix) linalg.Matrix {
	inverse, ok := Solve(a, linalg.Identity(a.Rows, a.Rows))
	if !ok {
		panic(value.Errorf("system is computationally singular"))
	}
	return inverse
}

// InverseForm returns x' A^-1 x.
func InverseForm(a linalg.Matrix, x []float64) float64 { return rmath.Dot(x, Inverse(a).Apply(x)) }
