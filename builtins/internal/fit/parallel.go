package fit

import "mlr/runtime/rmath"

// blockRows is the number of rows that are worked on together. It is fixed, so that sums do not
// depend on the number of cores.
const blockRows = 2048

func blockCount(rows int) int { return (rows + blockRows - 1) / blockRows }

// eachBlock calls f on each block of rows. width is the work in a row; 0 keeps to one core.
func eachBlock(rows, width int, f func(block, from, to int)) {
	rmath.Each(blockCount(rows), blockRows*width, func(block int) { f(block, block*blockRows, min(rows, (block+1)*blockRows)) })
}
