package linalg

import (
	"mlr/runtime/heap"
	"mlr/runtime/rmath"
)

// transposeBlock is the side of a square that stays in the cache along with its transpose.
const transposeBlock = 64

// Transpose returns the elements of a column-major matrix row by row.
func Transpose[T any](data []T, rows, cols int) []T {
	if min(rows, cols) <= 1 {
		return heap.Clone(data)
	}
	out := heap.Unset[T](len(data))
	if len(data) < rmath.LongSweep {
		if cols > 8 {
			clear(out) // brings it into the cache in order, which scattered writes would do slowly
		}
		transposeStrided(out, cols, data, rows, rows, cols)
		return out
	}
	height := min(rows, max(transposeBlock, transposeBlock*transposeBlock/cols))
	width := transposeBlock * transposeBlock / min(height, transposeBlock)
	across := (cols + width - 1) / width
	blocks := across * ((rows + height - 1) / height)
	const tasks = 16
	rmath.Each(tasks, rows*cols/tasks, func(task int) {
		for block := blocks * task / tasks; block < blocks*(task+1)/tasks; block++ {
			i, j := block/across*height, block%across*width
			transposeStrided(out[j+i*cols:], cols, data[i+j*rows:], rows, min(height, rows-i), min(width, cols-j))
		}
	})
	return out
}

// transposeInto stores the transpose of a block. The columns of both are contiguous.
func transposeInto(to, from view, rows, cols int) {
	transposeStrided(to.data, to.right, from.data, from.right, rows, cols)
}

func transposeStrided[T any](to []T, toStride int, from []T, fromStride, rows, cols int) {
	for ; rows > transposeBlock; rows -= transposeBlock {
		transposeStrided(to, toStride, from, fromStride, transposeBlock, cols)
		to, from = to[transposeBlock*toStride:], from[transposeBlock:]
	}
	j := 0
	for ; j+4 <= cols; j += 4 {
		p, q, r, s := from[j*fromStride:][:rows], from[(j+1)*fromStride:][:rows], from[(j+2)*fromStride:][:rows], from[(j+3)*fromStride:][:rows]
		done := 0
		if numbers, ok := any(&from).(*[]float64); ok {
			out, _ := any(&to).(*[]float64)
			done = rmath.TransposeFour((*out)[j:], toStride, (*numbers)[j*fromStride:], fromStride, rows)
		}
		for i, at := done, j+done*toStride; i < len(p); i, at = i+1, at+toStride {
			four := to[at : at+4 : at+4]
			four[0], four[1], four[2], four[3] = p[i], q[i], r[i], s[i]
		}
	}
	for ; j < cols; j++ {
		for i, x := range from[j*fromStride:][:rows] {
			to[j+i*toStride] = x
		}
	}
}

// MirrorLower copies a square matrix's lower triangle over the upper.
func (m Matrix) MirrorLower() {
	n := m.Rows
	rmath.Each((n+transposeBlock-1)/transposeBlock, n*transposeBlock, func(task int) {
		first := task * transposeBlock
		width := min(transposeBlock, n-first)
		for i := 0; i < first; i += transposeBlock {
			transposeInto(m.view().from(i, first), m.view().from(first, i), width, transposeBlock)
		}
		for j := first; j < first+width; j++ {
			for i := first; i < j; i++ {
				m.Data[i+j*n] = m.Data[j+i*n]
			}
		}
	})
}
