package main

import (
	"math"

	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// horner evaluates count coefficients, highest power first, with no fused multiply-add.
func horner(x reg.VecVirtual, coefficients operand.Mem, count int) reg.VecVirtual {
	sum := broadcast(coefficients)
	for i := 1; i < count; i++ {
		sum = plus(times(sum, x), broadcast(coefficients.Offset(8*i)))
	}
	return sum
}

func plus(a, b operand.Op) reg.VecVirtual  { return apply(asm.VADDPD, a, b) }
func minus(a, b operand.Op) reg.VecVirtual { return apply(asm.VSUBPD, a, b) }
func times(a, b operand.Op) reg.VecVirtual { return apply(asm.VMULPD, a, b) }

func over(a, b operand.Op) reg.VecVirtual { return apply(asm.VDIVPD, a, b) }

// These are predicates of VCMPPD.
const equal, less, greater = 0, 0x11, 0x1e

func compared(predicate uint8, a, b operand.Op) reg.VecVirtual {
	mask := asm.YMM()
	asm.VCMPPD(operand.U8(predicate), b, a, mask)
	return mask
}

// choose takes yes in the lanes where the mask has its sign bit.
func choose(mask, yes, no operand.Op) reg.VecVirtual {
	v := asm.YMM()
	asm.VBLENDVPD(mask, yes, no, v)
	return v
}

// exactSum is ExactSum.
func exactSum(a, b reg.VecVirtual, rest operand.Op) (high, low reg.VecVirtual) {
	high = plus(a, b)
	kept := minus(high, a)
	return high, plus(plus(minus(a, minus(high, kept)), minus(b, kept)), rest)
}

func logOnePlus() {
	elementary("log1pAVX2", "[7]float64", -1, 0x1p53, func(x reg.VecVirtual, table, _ operand.Mem) reg.VecVirtual {
		leaveUnless(times(x, x), 0, math.Inf(1))
		sum := plus(x, number(1))
		k, fraction := splitPower(sum, rootHalfBits)
		isNear := compared(equal, k, number(0))
		f := choose(isNear, x, minus(fraction, number(1)))
		lost := apply(asm.VANDNPD, isNear, over(minus(x, minus(sum, number(1))), sum))
		s, half := over(f, plus(f, number(2))), times(times(f, number(0.5)), f)
		z := times(s, s)
		w, pair := times(z, z), func(i int) reg.VecVirtual { return horner(z, table.Offset(8*i), 2) }
		series := plus(times(times(w, w), plus(pair(1), times(broadcast(table), w))), plus(times(w, pair(3)), pair(5)))
		rest := plus(times(s, plus(half, times(z, series))), plus(times(k, number(ln2Low)), lost))
		return minus(times(k, number(ln2High)), minus(minus(half, rest), f))
	})
}
