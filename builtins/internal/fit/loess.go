package fit

import (
	"math"
	"sort"

	"mlr/builtins/internal/linalg"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
)

// Loess is the local regression of Cleveland, Grosse and Shyu (1992).
type Loess struct {
	X       linalg.Matrix // one column for each predictor, already on a common scale
	Weights []float64     // prior weights, times any for robustness
	Span    float64
	Degree  int
	// The last Parametric predictors play no part in distances.
	Parametric int
	NoSquare   [maxPredictors]bool // for each predictor, whether a quadratic leaves out its square

	tree       *kdTree // if there is one, the surface is fitted at its vertices alone
	atVertices []linalg.Matrix
	sorted     []float64 // the one predictor
	shares     []share
}

// Interpolate chooses the vertices by halving the points until a cell has at most the share
// cell of a neighbourhood.
func (l *Loess) Interpolate(cell float64) {
	x := l.X
	if x.Cols == 1 {
		l.sorted = sortedCopy(x.Data)
		x = linalg.Column(l.sorted)
	}
	l.tree = newKDTree(x, l.X.Cols-l.Parametric, int(float64(l.X.Rows)*l.Span*cell))
	l.atVertices = make([]linalg.Matrix, len(l.tree.vertices))
}

// Terms returns the number of coefficients in a local fit.
func (l *Loess) Terms() int {
	d := l.X.Cols
	return []int{1, 1 + d, (d+1)*(d+2)/2 - len(Where(d, func(j int) bool { return l.NoSquare[j] }))}[l.Degree]
}

// local returns the weights of the observations in the fit at a point: a column for the height,
// and one for the slope along each predictor.
func (l *Loess) local(at []float64) linalg.Matrix {
	n := l.X.Rows
	centred := linalg.New(n, l.X.Cols)
	for j := range at {
		rmath.Sub.To(centred.Col(j), l.X.Col(j), at[j:j+1])
	}
	count := min(n, int(float64(n)*l.Span+1e-5))
	if count < 1 {
		panic(value.Errorf("span is too small"))
	}
	roots := linalg.Matrix{Rows: n, Cols: len(at) - l.Parametric, Data: centred.Data[:n*(len(at)-l.Parametric)]}.RowSquares()
	if reach := l.reach(at, roots, count) * max(1, l.Span); reach > 0 {
		rmath.Scale(roots, 1/reach)
		rmath.SqrtTo(roots, roots)
		for i, distance := range roots {
			roots[i] = l.Weights[i] * tricube(min(distance, 1))
		}
		rmath.SqrtTo(roots, roots)
	} else {
		clear(roots)
	}
	return leadingRows(l.monomials(centred), roots, 1+len(at))
}

// reach returns the count-th smallest of the squared distances from a point.
func (l *Loess) reach(at, squares []float64, count int) float64 {
	if x := l.sorted; x != nil {
		first := sort.Search(len(x)-count, func(i int) bool { return at[0]-x[i] <= x[i+count]-at[0] })
		return max(square(at[0]-x[first]), square(at[0]-x[first+count-1]))
	}
	return sortedCopy(squares)[count-1]
}

func (l *Loess) monomials(x linalg.Matrix) linalg.Matrix {
	out, next := linalg.New(x.Rows, l.Terms()), 1+x.Cols
	rmath.Add.To(out.Col(0), out.Col(0), []float64{1})
	copy(out.Data[x.Rows:], x.Data)
	for j := 0; l.Degree > 1 && j < x.Cols; j++ {
		for k := range j + 1 {
			if k < j || !l.NoSquare[j] {
				rmath.Mul.To(out.Col(next), x.Col(j), x.Col(k))
				next++
			}
		}
	}
	return out
}

// leadingRows returns, as columns, the weights of the observations in the first count coefficients of
// a weighted regression on x, which it overwrites. If the neighbourhood has too few distinct points,
// they come from the pseudo-inverse of the columns scaled to unit length.
func leadingRows(x linalg.Matrix, roots []float64, count int) linalg.Matrix {
	for j := range x.Cols {
		rmath.Mul.To(x.Col(j), x.Col(j), roots)
	}
	var weights linalg.Matrix
	if q := safeFactor(x.Cross(x), x.Cols); q != nil {
		weights = x.Times(q.Unscaled())
	} else {
		scales := Fill(x.Cols, func(j int) float64 { return 1 / max(linalg.Norm(x.Col(j)), 1e-300) })
		weights = GeneralisedInverse(x.T().ScaledRows(scales).T(), 100*Epsilon).ScaledRows(scales).T()
	}
	out := linalg.New(x.Rows, count)
	for j := range min(count, x.Cols) {
		rmath.Mul.To(out.Col(j), weights.Col(j), roots)
	}
	return out
}

// GeneralisedInverse returns the Moore-Penrose inverse, counting as zero the singular values under
// tol times the largest.
func GeneralisedInverse(x linalg.Matrix, tol float64) linalg.Matrix {
	k := min(x.Rows, x.Cols)
	d, u, v := linalg.SVD(x, k, k)
	inverse := mapping(func(s float64) float64 {
		if s <= tol*d[0] {
			return 0
		}
		return 1 / s
	}).Of(d)
	return v.Times(u.T().ScaledRows(inverse))
}

// blend returns the shares of the vertices in the surface at a point, which last until the next call.
func (l *Loess) blend(at []float64) []share {
	l.shares = l.tree.blend(l.shares[:0], at)
	for _, s := range l.shares {
		if l.atVertices[s.vertex].Data == nil {
			l.atVertices[s.vertex] = l.local(l.tree.vertices[s.vertex][:len(at)])
		}
	}
	return l.shares
}

// Operator returns the weight of each observation in the fit at a point, or nil where there is no fit.
func (l *Loess) Operator(at []float64) []float64 {
	if !AllFinite(at) {
		return nil
	}
	if l.tree == nil {
		return l.local(at).Col(0)
	}
	if len(l.blend(at)) == 0 {
		return nil
	}
	row := make([]float64, l.X.Rows)
	for _, s := range l.shares {
		rmath.Axpy(s.weight, l.atVertices[s.vertex].Col(s.part), row)
	}
	return row
}

// Predict returns the smooth of y at each row of points, or NA.
func (l *Loess) Predict(points linalg.Matrix, y []float64) []float64 {
	fits, rows := make([][]float64, len(l.atVertices)), points.T() // fits has the height and slopes at each vertex
	return Fill(points.Rows, func(i int) (sum float64) {
		if l.tree == nil {
			if row := l.Operator(rows.Col(i)); row != nil {
				return rmath.Dot(row, y)
			}
		}
		if l.tree == nil || len(l.blend(rows.Col(i))) == 0 {
			return value.NAFloat
		}
		for _, s := range l.shares {
			if fits[s.vertex] == nil {
				fits[s.vertex] = l.atVertices[s.vertex].Cross(linalg.Column(y)).Data
			}
			sum += float64(s.weight * fits[s.vertex][s.part])
		}
		return sum
	})
}

// Trace returns the sum of each observation's weight in its own fit.
func (l *Loess) Trace() float64 {
	rows := l.X.T()
	return Total(l.X.Rows, func(i int) (sum float64) {
		if l.tree == nil {
			return l.Operator(rows.Col(i))[i]
		}
		for _, s := range l.blend(rows.Col(i)) {
			sum += float64(s.weight * l.atVertices[s.vertex].At(i, s.part))
		}
		return sum
	})
}

// ExactDeltas returns the traces of R = (I-L)(I-L)' and of R squared, for the smoother L.
func (l *Loess) ExactDeltas() (one, two float64) {
	residual := linalg.Identity(l.X.Rows, l.X.Rows)
	for i := range l.X.Rows {
		rmath.Axpy(-1, l.Operator(l.X.Row(i)), residual.Col(i))
	}
	return SumSquares(residual.Data, nil), SumSquares(residual.Cross(residual).Data, nil)
}

// Deltas approximates, from the trace of the smoother L, the traces of R = (I-L)'(I-L) and of R
// squared, by the interpolation formula of Cleveland and Grosse (1991). It has constants for linear
// and quadratic fits; one that drops a square is placed between them.
func (l *Loess) Deltas(trace float64) (one, two float64) {
	n, d := float64(l.X.Rows), l.X.Cols
	terms := [2]float64{float64(1 + d), float64((d + 1) * (d + 2) / 2)}
	quadratic := max(0, float64(l.Terms())-terms[0]) / (terms[1] - terms[0])
	delta := func(which int) float64 {
		return (1-quadratic)*approximateDelta(n, terms[0], trace, deltaShapes[d-1][0][which]) +
			quadratic*approximateDelta(n, terms[1], trace, deltaShapes[d-1][1][which])
	}
	return delta(0), delta(1)
}

func approximateDelta(n, terms, trace float64, shape [3]float64) float64 {
	z := (math.Sqrt(terms/trace) - math.Sqrt(terms/n)) / (1 - math.Sqrt(terms/n))
	if !(z > 0 && z < 1) {
		return n - trace
	}
	k := sort.Search(len(deltaCurve), func(k int) bool { return deltaCurve[k].z >= z })
	left, right := deltaCurve[k-1], deltaCurve[k]
	heights, slopes := hermite(z, left.z, right.z)
	curve := heights[0]*left.height + slopes[0]*left.slope + heights[1]*right.height + slopes[1]*right.slope
	return n - trace*math.Exp(math.Exp(shape[0]+shape[1]*math.Log(z)+shape[2]*math.Log(1-z)+curve))
}

// The knots and constants of that formula were fitted by least squares to the deltas that R reports on
// random designs, and reproduce them to about nine digits: a piecewise cubic in z, and a shape for
// each number of predictors, degree and delta.
var deltaCurve = [...]struct{ z, height, slope float64 }{
	{0, -1.2823622246, 4.1917791054},
	{0.1204, -1.1176708343, -0.7978},
	{0.2017, -1.1873258343, -0.7286},
	{0.2815, -1.2454038343, -0.4457},
	{0.3705, -1.2671958343, -0.3495},
	{0.4536, -1.2776478343, 0.032813},
	{0.5591, -1.2718648343, 0.1611},
	{0.7132, -1.2341138343, 0.335},
	{0.8751, -1.1733058343, -0.041032},
	{1, -1.2205444796, -0.7421848381},
}

var deltaShapes = [maxPredictors][2][2][3]float64{
	{{{0, 0.380266, 0.5886043}, {-0.042382125, 0.2254512, 0.2914126}},
		{{-0.611779889, 0.3091323, 0.4401023}, {-0.358823266, 0.2822574, 0.2369957}}},
	{{{0.361045549, 0.3346498, 0.6271053}, {0.596110257, 0.251723, 0.389897}},
		{{-0.010830679, 0.3580278, 0.5555741}, {0.274830547, 0.2981154, 0.3623232}}},
	{{{0.56744284, 0.3484836, 0.6687687}, {0.93946603, 0.2969113, 0.474013}},
		{{0.29026067, 0.4171278, 0.6293196}, {0.61725208, 0.3501989, 0.4371032}}},
	{{{0.757581429, 0.4076457, 0.7207693}, {1.179399301, 0.3629838, 0.5348889}},
		{{0.453158909, 0.469907, 0.6674802}, {0.857183818, 0.4291632, 0.493037}}},
}
