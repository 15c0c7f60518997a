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
	X       Matrix    // one column for each predictor, already on a common scale
	Weights []float64 // prior weights, times any for robustness
	Span    float64
	Degree  int
	// With Vertices, which serve one predictor, the surface is fitted there alone and is a cubic between.
	Vertices []float64

	sorted     []float64 // the one predictor
	atVertices []Matrix
}

// Interpolate chooses the vertices by halving the points until a cell has at most the share
// cell of a neighbourhood.
func (l *Loess) Interpolate(cell float64) {
	x := sortedCopy(l.X.Data)
	l.sorted = x
	low, high := x[0], x[len(x)-1]
	margin := 0.005 * max(high-low, 1e-10*max(math.Abs(low), math.Abs(high))+1e-30)
	most := int(float64(len(x)) * l.Span * cell)
	var split func(first, last int, low, high float64)
	split = func(first, last int, low, high float64) {
		if last-first < most || last == first {
			return
		}
		middle := untie(x, first, last)
		if cut := x[middle]; cut != low && cut != high {
			split(first, middle, low, cut)
			l.Vertices = append(l.Vertices, cut)
			split(middle+1, last, cut, high)
		}
	}
	l.Vertices = []float64{low - margin}
	split(0, len(x)-1, low-margin, high+margin)
	l.Vertices = append(l.Vertices, high+margin)
	l.atVertices = make([]Matrix, len(l.Vertices))
}

// untie returns the position nearest the middle of a range after which x changes, or the middle.
func untie(x []float64, first, last int) int {
	middle := (first + last) / 2
	for offset := 0; middle+offset < last && middle+offset >= first; {
		if x[middle+offset] != x[middle+offset+1] {
			return middle + offset
		}
		if offset = -offset; offset >= 0 {
			offset++
		}
	}
	return middle
}

// Terms returns the number of coefficients in a local fit.
func (l *Loess) Terms() int {
	d := l.X.Cols
	return []int{1, 1 + d, (d + 1) * (d + 2) / 2}[l.Degree]
}

// local returns the weights of the observations in the fit at a point: a column for the height,
// and one for the slope along the first predictor.
func (l *Loess) local(at []float64) Matrix {
	n := l.X.Rows
	centred := NewMatrix(n, l.X.Cols)
	for j := range at {
		rmath.Sub.To(centred.Col(j), l.X.Col(j), at[j:j+1])
	}
	count := min(n, int(float64(n)*l.Span+1e-5))
	if count < 1 {
		panic(value.Errorf("span is too small"))
	}
	roots := centred.RowSquares()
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
	return leadingRows(l.monomials(centred), roots)
}

// reach returns the count-th smallest of the squared distances from a point.
func (l *Loess) reach(at, squares []float64, count int) float64 {
	if x := l.sorted; x != nil {
		first := sort.Search(len(x)-count, func(i int) bool { return at[0]-x[i] <= x[i+count]-at[0] })
		return max(square(at[0]-x[first]), square(at[0]-x[first+count-1]))
	}
	return sortedCopy(squares)[count-1]
}

func (l *Loess) monomials(x Matrix) Matrix {
	out, next := NewMatrix(x.Rows, l.Terms()), 1+x.Cols
	rmath.Add.To(out.Col(0), out.Col(0), []float64{1})
	copy(out.Data[x.Rows:], x.Data)
	for j := 0; l.Degree > 1 && j < x.Cols; j++ {
		for k := range j + 1 {
			rmath.Mul.To(out.Col(next), x.Col(j), x.Col(k))
			next++
		}
	}
	return out
}

// leadingRows returns, as columns, the weights of the observations in the first two coefficients of
// a weighted regression on x, which it overwrites. If the neighbourhood has too few distinct points,
// they come from the pseudo-inverse of the columns scaled to unit length.
func leadingRows(x Matrix, roots []float64) Matrix {
	for j := range x.Cols {
		rmath.Mul.To(x.Col(j), x.Col(j), roots)
	}
	var weights Matrix
	if q := safeFactor(x.Cross(x), x.Cols); q != nil {
		weights = x.Times(q.Unscaled())
	} else {
		scales := Fill(x.Cols, func(j int) float64 { return 1 / max(linalg.Norm(x.Col(j)), 1e-300) })
		weights = GeneralisedInverse(x.T().ScaledRows(scales).T(), 100*Epsilon).ScaledRows(scales).T()
	}
	out := NewMatrix(x.Rows, 2)
	for j := range min(2, x.Cols) {
		rmath.Mul.To(out.Col(j), weights.Col(j), roots)
	}
	return out
}

// GeneralisedInverse returns the Moore-Penrose inverse, counting as zero the singular values under
// tol times the largest.
func GeneralisedInverse(x Matrix, tol float64) Matrix {
	k := min(x.Rows, x.Cols)
	d, u, v := linalg.SVD(linalg.Matrix(x), k, k)
	inverse := mapping(func(s float64) float64 {
		if s <= tol*d[0] {
			return 0
		}
		return 1 / s
	}).Of(d)
	return Matrix(v).Times(Matrix(u).T().ScaledRows(inverse))
}

// blend returns the vertex on the left of x and the cubic Hermite weights of the height and slope
// there and at the next vertex. The vertex is -1 outside them all.
func (l *Loess) blend(x float64) (int, [4]float64) {
	if !(x >= l.Vertices[0] && x <= l.Vertices[len(l.Vertices)-1]) {
		return -1, [4]float64{}
	}
	k := max(0, sort.SearchFloat64s(l.Vertices, x)-1)
	for _, v := range [2]int{k, k + 1} {
		if l.atVertices[v].Data == nil {
			l.atVertices[v] = l.local(l.Vertices[v : v+1])
		}
	}
	width := l.Vertices[k+1] - l.Vertices[k]
	u := (x - l.Vertices[k]) / width
	return k, [4]float64{square(1-u) * (1 + 2*u), u * square(1-u) * width, u * u * (3 - 2*u), u * u * (u - 1) * width}
}

// Operator returns the weight of each observation in the fit at a point, or nil where there is no fit.
func (l *Loess) Operator(at []float64) []float64 {
	if !AllFinite(at) {
		return nil
	}
	if l.Vertices == nil {
		return l.local(at).Col(0)
	}
	k, shares := l.blend(at[0])
	if k < 0 {
		return nil
	}
	return l.atVertices[k].Beside(l.atVertices[k+1]).Apply(shares[:])
}

// Predict returns the smooth of y at each row of points, or NA.
func (l *Loess) Predict(points Matrix, y []float64) []float64 {
	ends := make([][]float64, len(l.Vertices)) // the height and slope at each vertex
	end := func(k int) []float64 {
		if ends[k] == nil {
			ends[k] = l.atVertices[k].Cross(Column(y)).Data
		}
		return ends[k]
	}
	return Fill(points.Rows, func(i int) float64 {
		if l.Vertices == nil {
			if row := l.Operator(points.Row(i)); row != nil {
				return rmath.Dot(row, y)
			}
		} else if k, shares := l.blend(points.Data[i]); k >= 0 {
			return rmath.Dot(end(k), shares[:2]) + rmath.Dot(end(k+1), shares[2:])
		}
		return value.NAFloat
	})
}

// Trace returns the sum of each observation's weight in its own fit.
func (l *Loess) Trace() float64 {
	return Total(l.X.Rows, func(i int) float64 {
		if l.Vertices == nil {
			return l.Operator(l.X.Row(i))[i]
		}
		k, shares := l.blend(l.X.Data[i])
		left, right := l.atVertices[k], l.atVertices[k+1]
		return shares[0]*left.At(i, 0) + shares[1]*left.At(i, 1) + shares[2]*right.At(i, 0) + shares[3]*right.At(i, 1)
	})
}

// Deltas approximates, from the trace of the smoother L, the traces of R = (I-L)'(I-L) and of R
// squared, by the interpolation formula of Cleveland and Grosse (1991).
func (l *Loess) Deltas(trace float64) (one, two float64) {
	n, k := float64(l.X.Rows), float64(l.Terms())
	z := (math.Sqrt(k/trace) - math.Sqrt(k/n)) / (1 - math.Sqrt(k/n))
	if !(z > 0 && z < 1) {
		return n - trace, n - trace
	}
	first, splines := NewBSplines(0, 1, Fill(31, func(i int) float64 { return float64(i+1) / 32 }), 3).At(z, 0)
	delta := func(which int) float64 {
		shape := deltaShapes[l.X.Cols-1][max(l.Degree, 1)-1][which]
		return n - trace*math.Exp(math.Exp(shape[0]+shape[1]*math.Log(z)+shape[2]*math.Log(1-z)+rmath.Dot(splines, deltaCurve[first:])))
	}
	return delta(0), delta(1)
}

// The constants of that formula were fitted by least squares to the deltas that R reports on
// random designs, and reproduce them to about five digits: a cubic spline in z, and a shape for
// each number of predictors, degree and delta.
var deltaCurve = [...]float64{
	-5.224441, -3.488590, -2.940046, -2.563392, -2.339579, -2.208894, -2.119689, -2.049501, -1.988793, -1.943097,
	-1.898411, -1.848829, -1.798837, -1.759477, -1.722084, -1.680698, -1.639813, -1.601418, -1.564228, -1.525785,
	-1.486706, -1.448024, -1.409123, -1.369588, -1.330019, -1.286487, -1.239930, -1.194583, -1.151655, -1.115738,
	-1.084218, -1.051083, -1.010948, -0.958260, -0.783530,
}

var deltaShapes = [4][2][2][3]float64{
	{{{5e-05, -0.14995, 0.65001}, {-0.04234, -0.30476, 0.35282}}, {{-0.61316, -0.22205, 0.50097}, {-0.36021, -0.24892, 0.29786}}},
	{{{0.36086, -0.19578, 0.68843}, {0.59592, -0.2787, 0.45122}}, {{-0.01696, -0.17598, 0.61418}, {0.2687, -0.2359, 0.42093}}},
	{{{0.56756, -0.18173, 0.73023}, {0.93959, -0.2333, 0.53547}}, {{0.29016, -0.11323, 0.69068}, {0.61715, -0.18016, 0.49846}}},
	{{{0.75767, -0.12255, 0.7822}, {1.17949, -0.16722, 0.59632}}, {{0.45308, -0.06039, 0.72884}, {0.85711, -0.10114, 0.5544}}},
}
