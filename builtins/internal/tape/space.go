package tape

import (
	"math"
	"slices"
	"sync"

	"mlr/runtime/rmath"
)

const (
	blockLength = 512
	pieceLength = 16 * blockLength // fixed, so that sums do not depend on the number of cores
)

// IsLong reports whether vectors of this length are worked on a block at a time.
func IsLong(length int) bool { return length > blockLength }

// arena hands out short slices from a larger one.
type arena[T any] struct {
	chunk []T
	used  int
}

// take returns n elements, which may hold old values.
func (a *arena[T]) take(n int) []T {
	if a.used+n > len(a.chunk) {
		a.chunk, a.used = make([]T, max(8*n, min(2*len(a.chunk), 1<<19), 64)), 0
	}
	a.used += n
	return a.chunk[a.used-n : a.used : a.used]
}

// space is where short vectors are made. That of a block is used again for the next.
type space struct {
	numbers arena[float64]
	slices  arena[[]float64]
}

func (s *space) vector(n int) []float64 {
	if IsLong(n) {
		return make([]float64, n)
	}
	return s.numbers.take(n)
}

func (s *space) scalar(x float64) []float64 { return append(s.numbers.take(1)[:0], x) }

func (s *space) lists(n int) [][]float64 {
	lists := s.slices.take(n)
	clear(lists)
	return lists
}

func (s *space) list(vectors ...[]float64) [][]float64 {
	return append(s.slices.take(len(vectors))[:0], vectors...)
}

var spaces = sync.Pool{New: func() any { return new(space) }}

// inPieces shares rows among the cores, and returns the results in order.
func inPieces[T any](rows int, work func(s *space, from, to int) T) []T {
	results := make([]T, (rows+pieceLength-1)/pieceLength)
	rmath.Tasks(len(results), func(piece int) {
		s, _ := spaces.Get().(*space)
		results[piece] = work(s, piece*pieceLength, min(rows, (piece+1)*pieceLength))
		clear(s.slices.chunk)
		spaces.Put(s)
	})
	return results
}

func (s *space) inBlocks(from, to int, work func(from, to int)) {
	for ; from < to; from += blockLength {
		s.numbers.used, s.slices.used = 0, 0
		work(from, min(to, from+blockLength))
	}
}

func (s *space) windows(vectors [][]float64, from, to int) [][]float64 {
	out := s.lists(len(vectors))
	for i, x := range vectors {
		out[i] = rmath.Window(x, from, to)
	}
	return out
}

var one, two, minusOne = []float64{1}, []float64{2}, []float64{-1}

func at(x []float64, i int) float64 {
	switch len(x) {
	case 0:
		return 0
	case 1:
		return x[0]
	}
	return x[i]
}

func expand(x []float64, n int) []float64 {
	if len(x) == n {
		return x
	}
	return slices.Repeat([]float64{at(x, 0)}, n)
}

func total(x []float64, n int) float64 {
	if len(x) == n {
		return rmath.Sum(x)
	}
	return at(x, 0) * float64(n)
}

func (s *space) combine(op rmath.Basic, x, y []float64) []float64 {
	out := s.vector(max(len(x), len(y)))
	op.To(out, x, y)
	return out
}

func (s *space) plus(x, y []float64) []float64 {
	switch {
	case x == nil:
		return y
	case y == nil:
		return x
	case len(x) == 1 && len(y) == 1:
		return s.scalar(x[0] + y[0])
	}
	return s.combine(rmath.Add, x, y)
}

// times lets zero win over an infinity or NaN: a branch that was computed and not chosen, such as
// log(0) in ifelse, has no part in the result.
func (s *space) times(x, y []float64) []float64 {
	switch {
	case len(x) == 0 || len(y) == 0 || len(x) == 1 && x[0] == 0 || len(y) == 1 && y[0] == 0:
		return nil
	case len(x) == 1 && x[0] == 1:
		return y
	case len(y) == 1 && y[0] == 1:
		return x
	case len(x) == 1 && len(y) == 1:
		return s.scalar(x[0] * y[0])
	}
	out := s.combine(rmath.Mul, x, y)
	if !isFiniteScalar(x) && !isFiniteScalar(y) && math.IsNaN(rmath.Dot(out, out)) {
		for i := range out {
			if at(x, i) == 0 || at(y, i) == 0 {
				out[i] = 0
			}
		}
	}
	return out
}

func isFiniteScalar(x []float64) bool { return len(x) == 1 && x[0]-x[0] == 0 }

// inner returns the sum of n products, as times makes them.
func (s *space) inner(x, y []float64, n int) float64 {
	if n > 1 && len(x) == n && len(y) == n {
		if sum := rmath.Dot(x, y); !math.IsNaN(sum) {
			return sum
		}
	}
	if len(x) == 1 {
		x, y = y, x
	}
	if len(y) == 1 {
		if sum := total(x, n); sum != 0 && y[0] != 0 {
			return sum * y[0]
		}
		return 0
	}
	return total(s.times(x, y), n)
}
