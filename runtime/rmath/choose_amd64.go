package rmath

import (
	"unsafe"

	"golang.org/x/sys/cpu"
)

// GODEBUG=cpu.avx2=off selects the portable twins.
var hasKernels = cpu.X86.HasAVX2 && cpu.X86.HasFMA

// useKernel reports whether a kernel can do anything for n elements. The functions named for a
// kernel return how many elements it did.
func useKernel(n int) bool { return hasKernels && n >= 4 }

func sqrtKernel(dst, x []float64) int {
	if !useKernel(len(x)) {
		return 0
	}
	sqrtAVX2(&dst[0], &x[0], len(x))
	return len(x) &^ 3
}

func polynomialKernel(dst, x, coefficients []float64) int {
	if !useKernel(len(x)) {
		return 0
	}
	polynomialAVX2(&dst[0], &x[0], len(x), &coefficients[0], len(coefficients)-1)
	return len(x) &^ 15
}

// withTable makes a kernel of assembly that reads a table, and that stops at a special case.
func withTable[T any](run func(dst, x *float64, n int, table *T) (left int), table *T, dst, x []float64) int {
	if !useKernel(len(x)) {
		return 0
	}
	return len(x) - run(&dst[0], &x[0], len(x), table)
}

func expKernel(dst, x []float64) int     { return withTable(expAVX2, &expTable, dst, x) }
func logKernel(dst, x []float64) int     { return withTable(logAVX2, &logTable, dst, x) }
func log1pKernel(dst, x []float64) int   { return withTable(log1pAVX2, &artanhSeries, dst, x) }
func sineKernel(dst, x []float64) int    { return withTable(sineAVX2, &series, dst, x) }
func cosineKernel(dst, x []float64) int  { return withTable(cosineAVX2, &series, dst, x) }
func tangentKernel(dst, x []float64) int { return withTable(tangentAVX2, &series, dst, x) }
func atanKernel(dst, x []float64) int    { return withTable(atanAVX2, &angleTable, dst, x) }
func asinKernel(dst, x []float64) int    { return withTable(asinAVX2, &angleTable, dst, x) }
func acosKernel(dst, x []float64) int    { return withTable(acosAVX2, &angleTable, dst, x) }

func (r Rounding) kernel(dst, x []float64) int {
	if !useKernel(len(x)) {
		return 0
	}
	[...]func(dst, x *float64, n int){nearestAVX2, floorAVX2, ceilingAVX2, truncateAVX2}[r](&dst[0], &x[0], len(x))
	return len(x) &^ 3
}

// stepped returns where an operand starts and how far to move for each group of four.
func stepped(operand []float64, n int, room *[4]float64) (start *float64, step int) {
	if len(operand) >= n {
		return &operand[0], 32
	}
	*room = [4]float64{operand[0], operand[0], operand[0], operand[0]}
	return &room[0], 0
}

func (op Basic) kernel(dst, x, y []float64) int {
	n := len(dst)
	if !useKernel(n) {
		return 0
	}
	left, leftStep := stepped(x, n, new([4]float64))
	right, rightStep := stepped(y, n, new([4]float64))
	switch op {
	case Add:
		addAVX2(&dst[0], left, right, n, leftStep, rightStep)
	case Sub:
		subAVX2(&dst[0], left, right, n, leftStep, rightStep)
	case Mul:
		mulAVX2(&dst[0], left, right, n, leftStep, rightStep)
	default:
		divAVX2(&dst[0], left, right, n, leftStep, rightStep)
	}
	return n &^ 3
}

func powKernel(dst, x, y []float64) int {
	n := len(dst)
	if !useKernel(n) {
		return 0
	}
	var signs [2][4]uint64
	if whole := int64(y[0]); len(y) == 1 && float64(whole) == y[0] { // then x may be negative
		odd := uint64(whole) << 63
		signs = [2][4]uint64{{1 << 63, 1 << 63, 1 << 63, 1 << 63}, {odd, odd, odd, odd}}
	}
	base, baseStep := stepped(x, n, new([4]float64))
	exponent, exponentStep := stepped(y, n, new([4]float64))
	return n - powAVX2(&dst[0], base, exponent, n, baseStep, exponentStep, &signs, &logTable, &expTable)
}

func classifyKernel[T int32 | float64](dst []T, x, y []float64, answers *[4]T) int {
	n := len(dst)
	if !useKernel(n) {
		return 0
	}
	left, leftStep := stepped(x, n, new([4]float64))
	right, rightStep := stepped(y, n, new([4]float64))
	if out, table := unsafe.Pointer(&dst[0]), unsafe.Pointer(answers); unsafe.Sizeof(dst[0]) == 4 {
		classifyAVX2((*int32)(out), left, right, n, leftStep, rightStep, (*[4]int32)(table))
	} else {
		classifyWideAVX2((*float64)(out), left, right, n, leftStep, rightStep, (*[4]float64)(table))
	}
	return n &^ 3
}

func widenKernel(dst []float64, x []int32, missing float64) int {
	if !useKernel(len(x)) {
		return 0
	}
	widenAVX2(&dst[0], &x[0], len(x), missing)
	return len(x) &^ 3
}

func narrowKernel(dst []int32, x []float64) int {
	if !useKernel(len(x)) {
		return 0
	}
	narrowAVX2(&dst[0], &x[0], len(x))
	return len(x) &^ 3
}

func twistKernel(state, lagged []int32) int {
	if !useKernel(len(lagged)) {
		return 0
	}
	twistAVX2(&state[0], &lagged[0], len(lagged))
	return len(lagged) &^ 7
}

func uniformsKernel(dst []float64, state []int32) int {
	if !useKernel(len(state)) {
		return 0
	}
	uniformsAVX2(&dst[0], &state[0], len(state))
	return len(state) &^ 7
}

func twoSumsKernel(t *Totals, x []float64) int {
	if !useKernel(len(x)) {
		return 0
	}
	twoSumsAVX2(&t.sums[:len(x)][0], &t.losses[0], &x[0], len(x))
	return len(x) &^ 3
}

func tallyKernel(lanes *[2][8]int32, mask []int32) int {
	if !useKernel(len(mask) / 8) {
		return 0
	}
	tallyAVX2(lanes, &mask[0], len(mask))
	return len(mask) &^ 7
}

func compressKernel[T any](dst, x []T, mask []int32) (done, kept int) {
	if !useKernel(len(mask)) {
		return 0, 0
	}
	to, from := (*int32)(unsafe.Pointer(&dst[0])), (*int32)(unsafe.Pointer(&x[:len(mask)][0]))
	switch any((*T)(nil)).(type) {
	case *int32:
		return len(mask) &^ 3, compressAVX2(to, from, &mask[0], len(mask))
	case *float64:
		return len(mask) &^ 3, compressWideAVX2(to, from, &mask[0], len(mask))
	}
	return 0, 0
}

func sumLanes(sums, losses *[8]float64, x []float64) {
	if hasKernels {
		sumAVX2(sums, losses, &x[0], len(x))
	} else {
		sumLanesPortable(sums, losses, x)
	}
}

// kernelTiles returns the Tiles that this processor can run, narrowest first.
func kernelTiles() (all []Tile) {
	if hasKernels {
		all = append(all, Tile{4, 4, addNarrowTileAVX2}, Tile{12, 4, addTileAVX2})
	}
	if hasKernels && cpu.X86.HasAVX512DQ {
		all = append(all, Tile{24, 8, addTileAVX512})
	}
	return all
}
