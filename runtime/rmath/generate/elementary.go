package main

import (
	"math"

	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// fused returns a new register with a*b + c.
func fused(a reg.VecVirtual, b, c operand.Op) reg.VecVirtual {
	v := load(c)
	asm.VFMADD231PD(b, a, v)
	return v
}

func shifted(op func(...operand.Op), v reg.VecVirtual, by uint8) reg.VecVirtual {
	return apply(op, v, operand.U8(by))
}

// leaveUnless ends the loop unless every lane of v is above low and below high.
func leaveUnless(v reg.VecVirtual, low, high float64) {
	lanes := asm.GP32()
	asm.VMOVMSKPD(apply(asm.VANDPD, compared(greater, v, number(low)), compared(less, v, number(high))), lanes)
	asm.CMPL(lanes, operand.U8(15))
	asm.JNE(operand.LabelRef("done"))
}

// alignedSpill returns room for one vector within a cache line. A store that straddles two is slow to read back.
func alignedSpill() operand.Mem {
	start := asm.GP64()
	asm.LEAQ(asm.AllocLocal(64).Offset(31), start)
	asm.ANDQ(operand.I8(-32), start)
	return operand.Mem{Base: start}
}

// rows returns the table rows at four byte offsets. Loading rows and transposing them is quicker
// than gathering each column.
func rows(table operand.Mem, offsets reg.VecVirtual, spill operand.Mem) (places [4]operand.Mem) {
	asm.VMOVUPD(offsets, spill)
	for lane := range places {
		offset := asm.GP64()
		asm.MOVQ(spill.Offset(8*lane), offset)
		places[lane] = table.Idx(offset, 1)
	}
	return places
}

// columns returns two neighbouring columns of four rows, starting at a byte offset.
func columns(places [4]operand.Mem, offset int) (first, second reg.VecVirtual) {
	var pairs [2]reg.VecVirtual
	for i := range pairs {
		pairs[i] = asm.YMM()
		asm.VBROADCASTF128(places[i].Offset(offset), pairs[i])
		asm.VINSERTF128(operand.U8(1), places[i+2].Offset(offset), pairs[i], pairs[i])
	}
	return apply(asm.VUNPCKLPD, pairs[0], pairs[1]), apply(asm.VUNPCKHPD, pairs[0], pairs[1])
}

// elementary writes a kernel that stops at the first group of four outside (low, high).
func elementary(name, tableType string, low, high float64, result func(x reg.VecVirtual, table, spill operand.Mem) reg.VecVirtual) {
	function(name, "func(dst, x *float64, n int, table *"+tableType+") (left int)",
		"works four at a time until it meets a special case, and returns how many are left.")
	dst, x, table, n, spill := pointer("dst"), pointer("x"), pointer("table"), integer("n"), alignedSpill()
	loop(n, 4, func() {
		v := load(x)
		leaveUnless(v, low, high)
		asm.VMOVUPD(result(v, table, spill), dst)
		advance(32, dst, x)
	})
	asm.Store(n, asm.ReturnIndex(0))
	finish()
}

// exponentialOf returns exp(x + low). low may be nil.
func exponentialOf(x, low reg.VecVirtual, table, spill operand.Mem) reg.VecVirtual {
	rounded := fused(x, number(tableSize/math.Ln2), number(roundingShift))
	k := apply(asm.VSUBPD, rounded, number(roundingShift))
	r := fused(k, number(-ln2Low/tableSize), fused(k, number(-ln2High/tableSize), x))
	if low != nil {
		r = apply(asm.VADDPD, r, low)
	}
	offsets := shifted(asm.VPSLLQ, apply(asm.VANDPD, rounded, bits(tableSize-1)), 4)
	power, tail := columns(rows(table, offsets, spill), 0)
	scale := asm.YMM()
	asm.VPADDQ(shifted(asm.VPSLLQ, rounded, 45), power, scale)
	r2 := apply(asm.VMULPD, r, r)
	cubic := fused(r2, fused(r, number(exp3), number(exp2)), apply(asm.VADDPD, tail, r))
	return fused(scale, fused(apply(asm.VMULPD, r2, r2), fused(r, number(exp5), number(exp4)), cubic), scale)
}

func exponential() {
	elementary("expAVX2", "[128][2]uint64", -expLimit, expLimit, func(x reg.VecVirtual, table, spill operand.Mem) reg.VecVirtual {
		return exponentialOf(x, nil, table, spill)
	})
}

// splitPower returns x as 2^k z, where z lies in the octave above the number with these bits.
func splitPower(x reg.VecVirtual, start uint64) (k, z reg.VecVirtual) {
	const bias = 1024 // keeps the exponent positive, since AVX2 has no signed 64-bit shift
	above := apply(asm.VPSUBQ, x, bits(start))
	biased := shifted(asm.VPSRLQ, apply(asm.VPADDQ, above, bits(bias<<52)), 52)
	return apply(asm.VSUBPD, apply(asm.VORPD, biased, number(0x1p52)), number(0x1p52+bias)),
		apply(asm.VPSUBQ, x, apply(asm.VANDPD, above, bits(0xfff<<52)))
}

func logParts(x reg.VecVirtual, table, spill operand.Mem) (high, low, r reg.VecVirtual) {
	above := apply(asm.VPSUBQ, x, bits(logStart))
	k, z := splitPower(x, logStart)
	places := rows(table, apply(asm.VANDPD, shifted(asm.VPSRLQ, above, 40), bits((tableSize-1)<<5)), spill)
	inverse, logHigh := columns(places, 0)
	logLow, _ := columns(places, 16)
	r = fused(z, inverse, number(-1))
	base := fused(k, number(ln2High), logHigh)
	high = apply(asm.VADDPD, base, r)
	low = apply(asm.VADDPD, apply(asm.VADDPD, apply(asm.VSUBPD, base, high), r), fused(k, number(ln2Low), logLow))
	return high, low, r
}

func logarithm() {
	elementary("logAVX2", "[128][4]float64", 0x1p-1022, math.Inf(1), func(x reg.VecVirtual, table, spill operand.Mem) reg.VecVirtual {
		high, low, r := logParts(x, table, spill)
		r2 := apply(asm.VMULPD, r, r)
		pair := func(i float64) reg.VecVirtual { return fused(r, number(1/(i+1)), number(-1/i)) }
		series := fused(apply(asm.VMULPD, r2, r2), fused(r2, pair(8), pair(6)), fused(r2, pair(4), pair(2)))
		return apply(asm.VADDPD, high, fused(r2, series, low))
	})
}

func power() {
	function("powAVX2", "func(dst, x, y *float64, n, xStep, yStep int, signs *[2][4]uint64, logs *[128][4]float64, exps *[128][2]uint64) (left int)",
		"is like expAVX2 with addAVX2's steps. It ignores x's bits in signs[0], and gives the result those in signs[1].")
	dst, x, y, signs, n, spill := pointer("dst"), pointer("x"), pointer("y"), pointer("signs"), integer("n"), alignedSpill()
	loop(n, 4, func() {
		size, exponent := apply(asm.VANDNPD, load(signs), x), load(y)
		leaveUnless(size, 0x1p-1022, math.Inf(1))
		usual := apply(asm.VMULPD, apply(asm.VSUBPD, exponent, number(1)), apply(asm.VSUBPD, exponent, number(2)))
		leaveUnless(apply(asm.VMULPD, usual, usual), 0, math.Inf(1))
		high, low := preciseLog(size, pointer("logs"), spill)
		product := apply(asm.VMULPD, exponent, high)
		leaveUnless(product, -expLimit, expLimit)
		result := exponentialOf(product, fused(exponent, low, fused(exponent, high, negated(product))), pointer("exps"), spill)
		asm.VMOVUPD(apply(asm.VORPD, result, apply(asm.VANDPD, load(x), signs.Offset(32))), dst)
		advance(32, dst)
		asm.ADDQ(integer("xStep"), x.Base)
		asm.ADDQ(integer("yStep"), y.Base)
	})
	asm.Store(n, asm.ReturnIndex(0))
	finish()
}

func negated(v reg.VecVirtual) reg.VecVirtual { return apply(asm.VXORPD, v, bits(1<<63)) }

// preciseLog returns a logarithm in two doubles.
func preciseLog(x reg.VecVirtual, table, spill operand.Mem) (high, low reg.VecVirtual) {
	high, low, r := logParts(x, table, spill)
	r2 := apply(asm.VMULPD, r, r)
	half := apply(asm.VMULPD, r2, number(-0.5))
	pair := func(i float64) reg.VecVirtual { return fused(r, number(-1/(i+1)), number(1/i)) }
	series := fused(apply(asm.VMULPD, r2, r2), fused(r2, pair(9), pair(7)), fused(r2, pair(5), pair(3)))
	sum := apply(asm.VADDPD, high, half)
	low = apply(asm.VADDPD, low, apply(asm.VADDPD, apply(asm.VSUBPD, high, sum), half))
	low = apply(asm.VADDPD, low, fused(apply(asm.VMULPD, r, number(-0.5)), r, negated(half)))
	low = fused(apply(asm.VMULPD, r2, r), series, low)
	high = apply(asm.VADDPD, sum, low)
	return high, apply(asm.VADDPD, apply(asm.VSUBPD, sum, high), low)
}
