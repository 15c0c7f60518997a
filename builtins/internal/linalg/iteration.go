package linalg

import (
	"math"
	"slices"

	"mlr/runtime/rmath"
)

// iterate finds the eigenvalues, smallest first, and the eigenvectors by implicit QR steps with
// Wilkinson's shift (Golub and Van Loan 2013, algorithm 8.3.3). It overwrites t, which must be of size near 1.
func (t tridiagonal) iterate() ([]float64, Matrix) {
	n, d := len(t.diagonal), t.diagonal
	isNegligible := func(i int) bool { return math.Abs(t.off[i]) <= epsilon/2*(math.Abs(d[i])+math.Abs(d[i+1]))+1e-100 }
	vectors := turnedMatrix{Matrix: Identity(n, n)}
	for last, steps := n-1, 0; last > 0; {
		first := last
		for first > 0 && !isNegligible(first-1) {
			first--
		}
		if first == last {
			last--
			continue
		}
		if steps++; steps > 30*n {
			panic(notConverged())
		}
		if first > 0 {
			t.off[first-1] = 0
		}
		tridiagonal{d[first : last+1], t.off[first:last]}.step(vectors.next(first, last))
	}
	vectors.catchUp()
	sortEigenpairs(d, vectors.Matrix)
	return d, vectors.Matrix
}

// normalise divides t by a power of two, so that no square overflows, and returns the exponent.
func (t tridiagonal) normalise() int {
	low, high := t.discs(0, len(t.diagonal))
	_, exponent := math.Frexp(max(-low, high))
	scaleByPower(-exponent, t.diagonal, t.off)
	return exponent
}

func scaleByPower(exponent int, vectors ...[]float64) {
	for _, x := range vectors {
		for i := range x {
			x[i] = math.Ldexp(x[i], exponent)
		}
	}
}

// step chases a bulge down the matrix, and stores the rotations that it takes.
func (t tridiagonal) step(turns [][2]float64) {
	d, e, last := t.diagonal, t.off, len(t.off)
	half := (d[last-1] - d[last]) / 2
	shift := d[last] - e[last-1]*e[last-1]/(half+math.Copysign(math.Hypot(half, e[last-1]), half))
	x, bulge := d[0]-shift, e[0]
	for k := range turns {
		cos, sin, length := rotation(x, bulge)
		if turns[k] = [2]float64{cos, sin}; k > 0 {
			e[k-1] = length
		}
		mixed := float64((d[k+1]-d[k])*sin) + float64(2*e[k]*cos)
		moved := float64(sin * mixed)
		d[k], d[k+1], e[k] = d[k]+moved, d[k+1]-moved, float64(cos*mixed)-e[k]
		if x = e[k]; k+1 < last {
			bulge, e[k+1] = sin*e[k+1], cos*e[k+1]
		}
	}
}

// rotation returns the cosine and sine that turn x and y into their length and 0.
func rotation(x, y float64) (cos, sin, length float64) {
	if length = math.Sqrt(float64(x*x) + float64(y*y)); length < 1e-140 {
		if length = math.Hypot(x, y); length == 0 {
			return 1, 0, 0
		}
	}
	return x / length, y / length, length
}

// A turnedMatrix saves up rotations of its columns, so that a band of rows takes many while it is in the cache.
type turnedMatrix struct {
	Matrix
	turns  [][2]float64
	sweeps [][2]int // the first and last column of each run of turns
}

// next returns room for the rotations of the columns from first to last.
func (m *turnedMatrix) next(first, last int) [][2]float64 {
	if len(m.sweeps) == 32 {
		m.catchUp()
	}
	from := len(m.turns)
	m.sweeps, m.turns = append(m.sweeps, [2]int{first, last}), slices.Grow(m.turns, last-first)[:from+last-first]
	return m.turns[from:]
}

func (m *turnedMatrix) catchUp() {
	const height = 64
	rmath.Tasks((m.Rows+height-1)/height, func(task int) {
		top, turns := task*height, m.turns
		for _, sweep := range m.sweeps {
			count := sweep[1] - sweep[0]
			rmath.Rotate(m.Data[top+sweep[0]*m.Rows:], min(height, m.Rows-top), m.Rows, turns[:count])
			turns = turns[count:]
		}
	})
	m.sweeps, m.turns = m.sweeps[:0], m.turns[:0]
}

// sortEigenpairs is a selection sort, which leaves ties in R's order.
func sortEigenpairs(values []float64, vectors Matrix) {
	for j := range values {
		least := j + slices.Index(values[j:], slices.Min(values[j:]))
		values[j], values[least] = values[least], values[j]
		for i, own, other := 0, vectors.Col(j), vectors.Col(least); i < len(own); i++ {
			own[i], other[i] = other[i], own[i]
		}
	}
}
