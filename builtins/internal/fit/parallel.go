package fit

import "mlr/runtime/rmath"

// worthSharing is the number of elements from which a second core pays for itself.
const worthSharing = 1 << 17

// Each calls f for each of n jobs, on several cores if jobs of this size are worth it. The jobs
// must be independent and must not raise R errors.
func Each(n, size int, f func(job int)) {
	if n*size >= worthSharing {
		rmath.Tasks(n, f)
		return
	}
	for job := range n {
		f(job)
	}
}

// blockRows is the number of rows that are worked on together. It is fixed, so that sums do not
// depend on the number of cores.
const blockRows = 2048

func blockCount(rows int) int { return (rows + blockRows - 1) / blockRows }

// eachBlock calls f on each block of rows. width is the work in a row; 0 keeps to one core.
func eachBlock(rows, width int, f func(block, from, to int)) {
	Each(blockCount(rows), blockRows*width, func(block int) { f(block, block*blockRows, min(rows, (block+1)*blockRows)) })
}
