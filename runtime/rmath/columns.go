package rmath

import "math"

// Dot and Axpy fuse whole groups of sixteen and not the rest, and Dot folds its lanes in this
// order, because then a QR decomposition has the same bits as under the reference R.

// Dot returns the inner product of x and the first len(x) elements of y.
func Dot(x, y []float64) float64 {
	if y = y[:len(x)]; hasKernels && len(x) >= 16 {
		return dotAVX2(&x[0], &y[0], len(x))
	}
	return dotPortable(x, y)
}

func dotPortable(x, y []float64) (sum float64) {
	whole := len(x) &^ 15
	if whole > 0 {
		var l [16]float64
		for i, v := range x[:whole] {
			l[i%16] = math.FMA(v, y[i], l[i%16])
		}
		sum = (((l[0] + l[2]) + (l[4] + l[6])) + ((l[8] + l[10]) + (l[12] + l[14]))) +
			(((l[1] + l[3]) + (l[5] + l[7])) + ((l[9] + l[11]) + (l[13] + l[15])))
	}
	for i := whole; i < len(x); i++ {
		sum += float64(x[i] * y[i])
	}
	return sum
}

// Axpy adds a times x to the first len(x) elements of y.
func Axpy(a float64, x, y []float64) {
	if y = y[:len(x)]; useKernel(len(x)) {
		axpyAVX2(a, &x[0], &y[0], len(x))
	} else {
		axpyPortable(a, x, y)
	}
}

func axpyPortable(a float64, x, y []float64) {
	for i, v := range x {
		if i < len(x)&^15 {
			y[i] = math.FMA(a, v, y[i])
		} else {
			y[i] += float64(a * v)
		}
	}
}

// AddMultiples adds each of count columns of x to y in turn, times alpha times its weight, with every
// step fused. The columns lie stride apart, and the weights step apart.
func AddMultiples(y []float64, alpha float64, x []float64, stride int, weights []float64, step, count int) {
	if !hasKernels {
		addMultiplesPortable(y, alpha, x, stride, weights, step, count)
		return
	}
	const together = 16 // more columns than this are too many for the processor to fetch ahead
	for j := 0; j < count && len(y) > 0; j += together {
		last := min(count, j+together) - 1
		_, _ = x[last*stride+len(y)-1], weights[last*step]
		addMultiplesAVX2(alpha, &x[j*stride], &y[0], len(y), 8*stride, &weights[j*step], 8*step, last+1-j)
	}
}

func addMultiplesPortable(y []float64, alpha float64, x []float64, stride int, weights []float64, step, count int) {
	for j := 0; j < count && len(y) > 0; j++ {
		factor := alpha * weights[j*step]
		for i, v := range x[j*stride:][:len(y)] {
			y[i] = math.FMA(factor, v, y[i])
		}
	}
}

// AddInFours adds alpha times x times the weights to y, whose length is a multiple of four. It takes
// four columns at a time, in the order in which the reference R multiplies a matrix by a vector.
func AddInFours(y []float64, alpha float64, x []float64, stride int, weights []float64) {
	if len(y) == 0 || len(weights) == 0 {
		return
	}
	if !hasKernels {
		addInFoursPortable(y, alpha, x, stride, weights)
		return
	}
	_ = x[(len(weights)-1)*stride+len(y)-1]
	j := 0
	for ; j+4 <= len(weights); j += 4 {
		addFourAVX2(alpha, &x[j*stride], &y[0], len(y), 8*stride, &weights[j])
	}
	if j+2 <= len(weights) {
		addTwoAVX2(alpha, &x[j*stride], &y[0], len(y), 8*stride, &weights[j])
		j += 2
	}
	if j < len(weights) {
		addOneAVX2(alpha, &x[j*stride], &y[0], len(y), 8*stride, &weights[j])
	}
}

func addInFoursPortable(y []float64, alpha float64, x []float64, stride int, weights []float64) {
	column := func(j int) []float64 { return x[j*stride:][:len(y)] }
	j := 0
	for ; j+4 <= len(weights); j += 4 {
		p, q, r, s := column(j), column(j+1), column(j+2), column(j+3)
		wp, wq, wr, ws := alpha*weights[j], alpha*weights[j+1], alpha*weights[j+2], alpha*weights[j+3]
		for i := range y {
			y[i] += math.FMA(r[i], wr, float64(p[i]*wp)) + math.FMA(s[i], ws, float64(q[i]*wq))
		}
	}
	if j+2 <= len(weights) {
		p, q, wp, wq := column(j), column(j+1), alpha*weights[j], alpha*weights[j+1]
		for i := range y {
			y[i] += float64(p[i]*wp) + float64(q[i]*wq)
		}
		j += 2
	}
	if j < len(weights) {
		p, wp := column(j), alpha*weights[j]
		for i := range y {
			y[i] += float64(p[i] * wp)
		}
	}
}

// Rotate applies plane rotations, each a cosine and a sine, to the first rows of x. Rotation j turns
// columns j and j + 1, which lie stride apart.
func Rotate(x []float64, rows, stride int, turns [][2]float64) {
	if !useKernel(rows) || len(turns) == 0 {
		rotatePortable(x, rows, stride, turns)
		return
	}
	_ = x[len(turns)*stride+rows-1]
	rotateAVX2(&x[0], rows, 8*stride, &turns[0], len(turns))
}

func rotatePortable(x []float64, rows, stride int, turns [][2]float64) {
	for j, turn := range turns {
		left, right, cos, sin := x[j*stride:][:rows], x[(j+1)*stride:][:rows], turn[0], turn[1]
		for i, a := range left {
			left[i], right[i] = math.FMA(cos, a, sin*right[i]), math.FMA(-sin, a, cos*right[i])
		}
	}
}

// TransposeFour stores the first rows of four columns of x as the starts of columns of dst. It returns
// how many rows it did, and leaves the others to the caller.
func TransposeFour(dst []float64, dstStride int, x []float64, stride, rows int) int {
	if !useKernel(rows) {
		return 0
	}
	_, _ = dst[(rows-1)*dstStride+3], x[3*stride+rows-1]
	transposeAVX2(&dst[0], 8*dstStride, &x[0], 8*stride, rows)
	return rows &^ 3
}
