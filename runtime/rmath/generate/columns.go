package main

import (
	"strconv"

	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A band is a number of neighbouring rows, which a kernel holds in registers.
type band int

func (b band) vectors() int { return max(1, int(b)/4) }

// sized returns the part of a register that holds one of the band's vectors.
func (b band) sized(v reg.VecVirtual) operand.Op {
	if b < 4 {
		return v.AsX()
	}
	return v
}

func (b band) move(from, to operand.Op) {
	if b == 1 {
		asm.VMOVSD(from, to)
	} else {
		asm.VMOVUPD(from, to)
	}
}

func (b band) load(from operand.Mem) (vectors []operand.Op) {
	for i := range b.vectors() {
		vectors = append(vectors, b.sized(asm.YMM()))
		b.move(from.Offset(32*i), vectors[i])
	}
	return vectors
}

func (b band) store(vectors []operand.Op, to operand.Mem) {
	for i, v := range vectors {
		b.move(v, to.Offset(32*i))
	}
}

// inBands covers n rows with as many of the widest band as fit, and then with ever narrower ones.
func inBands(n reg.Register, widest band, pointers []operand.Mem, body func(b band, name string)) {
	for b := widest; b > 0; b /= 2 {
		name := "band" + strconv.Itoa(int(b))
		asm.Label(name)
		asm.CMPQ(n, operand.U8(b))
		asm.JL(operand.LabelRef(name + "Done"))
		body(b, name)
		advance(uint32(8*b), pointers...)
		if asm.SUBQ(operand.U8(b), n); b == widest {
			asm.JMP(operand.LabelRef(name))
		}
		asm.Label(name + "Done")
	}
	finish()
}

// repeat runs body count times, which is at least once.
func repeat(name string, count reg.Register, body func()) {
	left := copyOf(count)
	asm.Label(name + "Next")
	body()
	asm.DECQ(left)
	asm.JNZ(operand.LabelRef(name + "Next"))
}

func copyOf(r reg.Register) reg.Register {
	c := asm.GP64()
	asm.MOVQ(r, c)
	return c
}

func cursor(p operand.Mem) operand.Mem { return operand.Mem{Base: copyOf(p.Base)} }

func broadcast(from operand.Op) reg.VecVirtual {
	v := asm.YMM()
	asm.VBROADCASTSD(from, v)
	return v
}

func axpy() {
	function("axpyAVX2", "func(a float64, x, y *float64, n int)", "is Axpy.")
	x, y, a := pointer("x"), pointer("y"), broadcast(operand.NewParamAddr("a", 0))
	inBands(integer("n"), 16, []operand.Mem{x, y}, func(b band, _ string) {
		sums := b.load(y)
		for i, v := range b.load(x) {
			if b == 16 {
				asm.VFMADD231PD(v, a, sums[i])
				continue
			}
			asm.VMULPD(b.sized(a), v, v)
			asm.VADDPD(v, sums[i], sums[i])
		}
		b.store(sums, y)
	})
}

func addMultiples() {
	function("addMultiplesAVX2", "func(alpha float64, x, y *float64, n, stride int, weights *float64, step, count int)",
		"is AddMultiples, with steps in bytes.")
	x, y, alpha := pointer("x"), pointer("y"), broadcast(operand.NewParamAddr("alpha", 0))
	stride, weights, step, count := integer("stride"), pointer("weights"), integer("step"), integer("count")
	inBands(integer("n"), 32, []operand.Mem{x, y}, func(b band, name string) {
		sums, column, weight := b.load(y), cursor(x), cursor(weights)
		repeat(name, count, func() {
			factor := apply(asm.VMULPD, alpha, broadcast(weight))
			for i := range sums {
				asm.VFMADD231PD(min(b, 4).load(column.Offset(32 * i))[0], b.sized(factor), sums[i])
			}
			asm.ADDQ(stride, column.Base)
			asm.ADDQ(step, weight.Base)
		})
		b.store(sums, y)
	})
}

// addColumns writes the kernel that adds a group of one, two or four columns.
func addColumns(name string, count int) {
	function(name, "func(alpha float64, x, y *float64, n, stride int, weights *float64)", "is a step of AddInFours, with the stride in bytes.")
	x, columns := spreadRow(pointer("x"), integer("stride"), count)
	y, weights, alpha := pointer("y"), pointer("weights"), broadcast(operand.NewParamAddr("alpha", 0))
	factors := make([]reg.VecVirtual, count)
	for j := range factors {
		factors[j] = apply(asm.VMULPD, alpha, broadcast(weights.Offset(8*j)))
	}
	loop(integer("n"), 4, func() {
		var sums []reg.VecVirtual
		for j, factor := range factors {
			if j < 2 {
				sums = append(sums, apply(asm.VMULPD, factor, columns[j]))
			} else {
				asm.VFMADD231PD(columns[j], factor, sums[j-2])
			}
		}
		if count > 1 {
			asm.VADDPD(sums[1], sums[0], sums[0])
		}
		asm.VMOVUPD(apply(asm.VADDPD, sums[0], y), y)
		advance(32, y, operand.Mem{Base: x[0]})
	})
	finish()
}

func rotate() {
	function("rotateAVX2", "func(x *float64, n, stride int, turns *[2]float64, count int)", "is Rotate, with the stride in bytes.")
	x, stride, turns, count := pointer("x"), integer("stride"), pointer("turns"), integer("count")
	inBands(integer("n"), 32, []operand.Mem{x}, func(b band, name string) {
		carried, column, turn := b.load(x), cursor(x), cursor(turns)
		repeat(name, count, func() {
			cos, sin := b.sized(broadcast(turn)), b.sized(broadcast(turn.Offset(8)))
			for i, left := range carried {
				right, done := min(b, 4).load(column.Idx(stride, 1).Offset(32 * i))[0], b.sized(asm.YMM())
				asm.VMULPD(sin, right, done)
				asm.VFMADD231PD(cos, left, done)
				b.move(done, column.Offset(32*i))
				asm.VMULPD(cos, right, right)
				asm.VFNMADD213PD(right, sin, left)
			}
			asm.ADDQ(stride, column.Base)
			advance(16, turn)
		})
		b.store(carried, column)
	})
}

func dot() {
	function("dotAVX2", "func(x, y *float64, n int) float64", "is Dot.")
	x, y, n := pointer("x"), pointer("y"), integer("n")
	sums := []reg.VecVirtual{zeroed(asm.YMM()), zeroed(asm.YMM()), zeroed(asm.YMM()), zeroed(asm.YMM())}
	loop(n, 16, func() {
		for i := range sums {
			asm.VFMADD231PD(y.Offset(32*i), load(x.Offset(32*i)), sums[i])
		}
		advance(128, x, y)
	})
	total, part := sums[0].AsX(), asm.XMM()
	for _, sum := range sums {
		asm.VEXTRACTF128(operand.U8(1), sum, part)
		asm.VADDPD(part, sum.AsX(), sum.AsX())
	}
	asm.VADDPD(sums[1].AsX(), total, total)
	asm.VADDPD(sums[3].AsX(), sums[2].AsX(), part)
	asm.VADDPD(part, total, total)
	asm.VUNPCKHPD(total, total, part)
	asm.VADDSD(part, total, total)
	asm.TESTQ(n, n)
	asm.JZ(operand.LabelRef("summed"))
	repeat("rest", n, func() {
		asm.VMOVSD(x, part)
		asm.VMULSD(y, part, part)
		asm.VADDSD(part, total, total)
		advance(8, x, y)
	})
	asm.Label("summed")
	asm.VZEROUPPER()
	asm.Store(total, asm.ReturnIndex(0))
	asm.RET()
}

func transpose() {
	function("transposeAVX2", "func(dst *float64, dstStride int, x *float64, stride, n int)",
		"turns n/4 groups of four rows of four columns, with strides in bytes.")
	dstStride := integer("dstStride")
	dst, rows := spreadRow(pointer("dst"), dstStride, 4)
	x, columns := spreadRow(pointer("x"), integer("stride"), 4)
	loop(integer("n"), 4, func() {
		for half := range 2 {
			even, odd := asm.YMM(), asm.YMM()
			for j, v := range []reg.VecVirtual{even, odd} {
				asm.VMOVUPD(columns[j].Offset(16*half), v.AsX())
				asm.VINSERTF128(operand.U8(1), columns[j+2].Offset(16*half), v, v)
			}
			asm.VMOVUPD(apply(asm.VUNPCKLPD, even, odd), rows[2*half])
			asm.VMOVUPD(apply(asm.VUNPCKHPD, even, odd), rows[2*half+1])
		}
		asm.ADDQ(operand.U8(32), x[0])
		asm.LEAQ(rows[0].Idx(dstStride, 4), dst[0])
	})
	finish()
}
