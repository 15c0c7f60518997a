package runtime

import (
	"math"
	"slices"

	"mlr/runtime/rmath"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// These do for a block of rounds what subscripts and branches do for one.

// cells is a vector that a batch reads or stores by position.
type cells struct {
	kind       value.Kind
	isMatrix   bool
	vector     value.Value
	rows, cols uint
}

func (c *cells) meet(x value.Value) bool {
	isPlain := x.IsBoxedVector() && x.Kind() == c.kind && !x.IsObject()
	if isPlain {
		c.vector, c.rows = x, uint(x.Len())
		if c.isMatrix {
			c.rows, c.cols = extents(x)
		}
	}
	return isPlain
}

// positions turns subscripts into 0-based positions, or NaN.
func (c *cells) positions(dst []float64, x Operands) {
	rows, height := x[0], float64(c.rows)
	rowStep := rmath.StepMask(rows)
	if !c.isMatrix {
		for k := range dst {
			dst[k] = offset(rows[k&rowStep], height)
		}
		return
	}
	cols, width := x[1], float64(c.cols)
	colStep := rmath.StepMask(cols)
	for k := range dst {
		dst[k] = offset(rows[k&rowStep], height) + height*offset(cols[k&colStep], width)
	}
}

func offset(subscript, extent float64) float64 {
	if subscript >= 1 && subscript <= extent {
		return float64(int(subscript) - 1)
	}
	return giveUp
}

// take gives the elements at those positions.
func (c *cells) take(dst []float64, x Operands) {
	if c.kind == value.Double {
		data := value.Data[float64](c.vector)
		for k, at := range x[0] {
			if dst[k] = at; at >= 0 {
				dst[k] = data[int(at)]
			}
		}
		return
	}
	data := value.Data[int32](c.vector)
	for k, at := range x[0] {
		if dst[k] = at; at >= 0 {
			dst[k] = value.IntToFloat(data[int(at)])
		}
	}
}

// choosing is if and else in each round. A NaN in the branch that is not taken does no harm.
var choosing = &Kernel{Block: func(dst []float64, x Operands) {
	test, yes, no := x[0], x[1], x[2]
	testStep, yesStep, noStep := rmath.StepMask(test), rmath.StepMask(yes), rmath.StepMask(no)
	for i := range dst {
		taken := yes[i&yesStep]
		outcomes := [4]float64{math.NaN(), taken, taken, no[i&noStep]}
		dst[i] = outcomes[vec.Order(test[i&testStep], 0)]
	}
}}

// sieve applies a kernel only to the rounds that reach it, if those are few, since it may be slow.
type sieve struct {
	rounds   []int
	operands Operands
	results  []float64
}

func (s *sieve) apply(t *term, b *stretch, dst []float64) {
	last := len(t.operands) - 1
	rounds := s.reached(b.of(t.operands[last]), len(dst))
	var x Operands
	for i, operand := range t.operands[:last] {
		x[i] = b.of(operand)
	}
	if 3*len(rounds) > len(dst) {
		t.kernel.apply(dst, x)
		return
	}
	if clear(dst); len(rounds) == 0 {
		return
	}
	for i, operand := range t.operands[:last] {
		if operand.varies {
			s.operands[i] = gather(s.operands[i], x[i], rounds)
			x[i] = s.operands[i]
		}
	}
	s.results = slices.Grow(s.results[:0], len(rounds))[:len(rounds)]
	t.kernel.apply(s.results, x)
	for i, round := range rounds {
		dst[round] = s.results[i]
	}
}

// reached returns which of n rounds the mask is true in.
func (s *sieve) reached(mask []float64, n int) []int {
	s.rounds = slices.Grow(s.rounds[:0], n)[:n]
	rounds, count, step := s.rounds, 0, rmath.StepMask(mask)
	for i := range n {
		rounds[count] = i
		count += int(value.BoolToInt(mask[i&step] != 0))
	}
	return rounds[:count]
}

// gather returns the elements of x at some positions, in dst if they fit.
func gather(dst, x []float64, positions []int) []float64 {
	dst = slices.Grow(dst[:0], len(positions))[:len(positions)]
	for i, at := range positions {
		dst[i] = x[at]
	}
	return dst
}
