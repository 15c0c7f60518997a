package quadrature

import "math"

// epsilonTable accelerates a sequence by Wynn's (1956) epsilon algorithm. It holds the two lower
// diagonals of the table, interleaved.
type epsilonTable struct {
	cells  [52]float64
	n      int
	recent []float64 // the latest limits
}

func (t *epsilonTable) add(term float64) {
	t.cells[t.n] = term
	t.n++
}

func agree(a, b float64) bool { return math.Abs(a-b) <= max(math.Abs(a), math.Abs(b))*epsilon }

// limit extends the table with the term added last, and returns the best limit and its error.
func (t *epsilonTable) limit() (best, err float64) {
	e, count, columns := &t.cells, t.n, (t.n-1)/2
	best, err = e[count-1], math.MaxFloat64
	e[count+1], e[count-1] = best, math.MaxFloat64
	for i := range columns {
		k := count - 1 - 2*i
		e0, e1, e2, e3 := e[k-2], e[k-1], e[k+2], e[k]
		if agree(e2, e1) && agree(e1, e0) {
			return e2, max(math.Abs(e2-e1)+math.Abs(e1-e0), 5*epsilon*math.Abs(e2))
		}
		e[k] = e1
		rhombus := 1/(e1-e3) + 1/(e2-e1) - 1/(e1-e0)
		if agree(e2, e1) || agree(e1, e0) || agree(e1, e3) || math.Abs(rhombus*e1) <= 1e-4 {
			t.n = 2*i + 1 // the rest of the table would be noise
			break
		}
		e[k] = e1 + 1/rhombus
		if spread := math.Abs(e2-e1) + math.Abs(e[k]-e2) + math.Abs(e1-e0); spread <= err {
			best, err = e[k], spread
		}
	}
	t.n = min(t.n, len(e)-3)
	for i := range columns + 1 {
		k := 1 - count%2 + 2*i
		e[k] = e[k+2]
	}
	copy(e[:t.n], e[count-t.n:])
	if t.recent = append(t.recent, best); len(t.recent) < 4 {
		return best, math.MaxFloat64
	}
	r := t.recent[len(t.recent)-4:]
	return best, max(math.Abs(best-r[2])+math.Abs(best-r[1])+math.Abs(best-r[0]), 5*epsilon*math.Abs(best))
}
