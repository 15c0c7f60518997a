package rmath

import "math"

// A mask holds 0, 1, and the least integer for NA.

// Tally returns the number of ones in a mask, and whether it has an NA.
func Tally(mask []int32) (ones int, hasNA bool) {
	var lanes [2][8]int32
	sum, union := int32(0), int32(0)
	done := tallyKernel(&lanes, mask)
	for lane := 0; done > 0 && lane < len(lanes[0]); lane++ {
		sum, union = sum+lanes[0][lane], union|lanes[1][lane]
	}
	for _, flag := range mask[done:] {
		sum, union = sum+flag, union|flag
	}
	return int(sum & math.MaxInt32), union < 0
}

// CompressSlack is how much longer than its result the room for Compress must be.
const CompressSlack = 4

// Compress stores in dst the elements of x at which a mask is 1.
func Compress[T any](dst, x []T, mask []int32) {
	done, next := compressKernel(dst, x, mask)
	// Every element is written and only those kept are passed, which avoids a branch.
	for i, element := range x[done:len(mask)] {
		dst[next] = element
		next += int(mask[done+i] & 1)
	}
}
