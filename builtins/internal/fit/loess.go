package fit

import (
	"math"
	"slices"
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

	atVertices []Matrix
}

// Interpolate chooses the vertices by halving the points until a cell has at most the share
// cell of a neighbourhood.
func (l *Loess) Interpolate(cell float64) {
	x := slices.Sorted(slices.Values(l.X.Data))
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
	centred := l.X.Clone()
	for i := range centred.Data {
		centred.Data[i] -= at[i/n]
	}
	squares := centred.RowSquares()
	count := min(n, int(float64(n)*l.Span+1e-5))
	if count < 1 {
		panic(value.Errorf("span is too small"))
	}
	reach := slices.Sorted(slices.Values(squares))[count-1] * max(1, l.Span)
	near := Where(n, func(i int) bool { return squares[i] < reach })
	roots := value.Map(near, func(i int) float64 { return math.Sqrt(l.Weights[i] * tricube(math.Sqrt(squares[i]/reach))) })
	inverse, out := pseudoInverse(l.monomials(centred.TakeRows(near)).ScaledRows(roots)), NewMatrix(n, 2)
	for k, i := range near {
		for j := range min(2, inverse.Rows) {
			out.Set(i, j, inverse.At(j, k)*roots[k])
		}
	}
	return out
}

func (l *Loess) monomials(x Matrix) Matrix {
	out := Column(Repeat(1, x.Rows))
	if l.Degree > 0 {
		out = out.Beside(x)
	}
	for j := 0; l.Degree > 1 && j < x.Cols; j++ {
		out = out.Beside(Matrix{x.Rows, j + 1, x.Data[:(j+1)*x.Rows]}.ScaledRows(x.Col(j)))
	}
	return out
}

// pseudoInverse inverts x after scaling its columns to unit length, so that a neighbourhood with
// too few distinct points still has a fit.
func pseudoInverse(x Matrix) Matrix {
	if x.Rows == 0 {
		return NewMatrix(x.Cols, 0)
	}
	scales := Fill(x.Cols, func(j int) float64 { return 1 / max(Norm(x.Col(j)), 1e-300) })
	return GeneralisedInverse(x.T().ScaledRows(scales).T(), 100*Epsilon).ScaledRows(scales)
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
	if l.atVertices == nil {
		l.atVertices = value.Map(l.Vertices, func(v float64) Matrix { return l.local([]float64{v}) })
	}
	if !(x >= l.Vertices[0] && x <= l.Vertices[len(l.Vertices)-1]) {
		return -1, [4]float64{}
	}
	k := max(0, sort.SearchFloat64s(l.Vertices, x)-1)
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
	var ends []float64 // the height and slope at each vertex
	return Fill(points.Rows, func(i int) float64 {
		if l.Vertices == nil {
			if row := l.Operator(points.Row(i)); row != nil {
				return rmath.Dot(row, y)
			}
		} else if k, shares := l.blend(points.Data[i]); k >= 0 {
			for _, operator := range l.atVertices[len(ends)/2:] {
				ends = append(ends, operator.Cross(Column(y)).Data...)
			}
			return rmath.Dot(shares[:], ends[2*k:])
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
		return rmath.Dot(shares[:], append(l.atVertices[k].Row(i), l.atVertices[k+1].Row(i)...))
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
