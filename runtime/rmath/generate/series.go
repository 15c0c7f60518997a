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

func quarterTurns(name string, extra uint64) {
	elementary(name, "[2][8]float64", -reduceUpTo, reduceUpTo, func(x reg.VecVirtual, table, _ operand.Mem) reg.VecVirtual {
		leaveUnless(times(x, x), 0, math.Inf(1))
		rounded := plus(times(x, number(1/halfPi)), number(roundingShift))
		turns := minus(load(number(roundingShift)), rounded)
		rough := fused(turns, number(halfPi), x)
		rest := fused(turns, number(halfPiLow), fused(turns, number(halfPiMid), rough))
		lost := fused(turns, number(halfPiMid), minus(rough, rest))
		square, one := times(rest, rest), load(number(1))
		head := minus(one, times(square, number(0.5)))
		sine := plus(rest, fused(times(rest, square), horner(square, table, 8), times(lost, head)))
		small := fused(negated(rest), lost, fused(times(rest, number(-0.5)), rest, minus(one, head)))
		cosine := plus(head, fused(times(square, square), horner(square, table.Offset(64), 8), small))
		quadrant, chosen := apply(asm.VPADDQ, rounded, bits(extra)), asm.YMM()
		asm.VBLENDVPD(shifted(asm.VPSLLQ, quadrant, 63), cosine, sine, chosen)
		return apply(asm.VXORPD, chosen, shifted(asm.VPSLLQ, shifted(asm.VPSRLQ, quadrant, 1), 63))
	})
}

func logOnePlus() {
	elementary("log1pAVX2", "[11]float64", -1, 0x1p53, func(x reg.VecVirtual, table, _ operand.Mem) reg.VecVirtual {
		leaveUnless(times(x, x), 0, math.Inf(1))
		sum := plus(x, number(1))
		k, fraction := splitPower(sum, rootHalfBits)
		isNear, f := asm.YMM(), asm.YMM()
		asm.VCMPPD(operand.U8(0), number(0), k, isNear)
		asm.VBLENDVPD(isNear, x, minus(fraction, number(1)), f)
		lost := apply(asm.VANDNPD, isNear, apply(asm.VDIVPD, minus(x, minus(sum, number(1))), sum))
		s, half := apply(asm.VDIVPD, f, plus(f, number(2))), times(times(f, number(0.5)), f)
		z := times(s, s)
		rest := plus(times(s, plus(half, times(z, horner(z, table, 11)))), plus(times(k, number(ln2Low)), lost))
		return minus(times(k, number(ln2High)), minus(minus(half, rest), f))
	})
}
