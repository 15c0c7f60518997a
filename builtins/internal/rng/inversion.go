package rng

import "mlr/runtime/rmath"

const inversionCells = 256

// searchSteps is how far a search goes between branches on whether it is over, which are seldom predicted.
const searchSteps = 4

// invert tries search on one uniform number for each element of out, and returns the part of out that
// is left because search gave -1. search must otherwise never decrease, so that most answers can be
// read from a table.
func (s *Stream) invert(out []float64, search func(u float64) float64) (rest []float64) {
	var table [inversionCells]float64 // 1 + the answer for a whole cell of the unit interval, or 0
	for cell, low := 0, search(0); cell < inversionCells && len(out) >= 2*inversionCells; cell++ {
		high := search(float64(cell+1) / inversionCells)
		if low == high {
			table[cell] = 1 + low
		}
		low = high
	}
	s.Uniforms(out)
	made := 0
	for _, u := range out {
		x := table[uint8(int(u*inversionCells))] - 1
		if x < 0 {
			x = search(u)
		}
		out[made] = x
		made += rmath.Bit(x >= 0)
	}
	return out[made:]
}
