package main

import (
	"math"

	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// Each function here follows the one of the same name in rmath, step by step.

const signBit = 1 << 63

func flipped(v reg.VecVirtual, mask operand.Op) reg.VecVirtual {
	return apply(asm.VXORPD, v, apply(asm.VANDPD, mask, bits(signBit)))
}

func size(v reg.VecVirtual) reg.VecVirtual { return apply(asm.VANDPD, v, bits(signBit-1)) }

func reduceAngle(x reg.VecVirtual) (rest, lost, quadrant reg.VecVirtual) {
	leaveUnless(times(x, x), 0, math.Inf(1))
	rounded := plus(times(x, number(1/halfPi)), number(roundingShift))
	turns := minus(load(number(roundingShift)), rounded)
	rough := fused(turns, number(halfPi), x)
	rest = fused(turns, number(halfPiLow), fused(turns, number(halfPiMid), rough))
	return rest, fused(turns, number(halfPiMid), minus(rough, rest)), rounded
}

func quarterTurns(name string, extra uint64) {
	elementary(name, "[2][8]float64", -reduceUpTo, reduceUpTo, func(x reg.VecVirtual, table, _ operand.Mem) reg.VecVirtual {
		rest, lost, quadrant := reduceAngle(x)
		square, one := times(rest, rest), load(number(1))
		head := minus(one, times(square, number(0.5)))
		sine := plus(rest, fused(times(rest, square), horner(square, table, 8), times(lost, head)))
		small := fused(negated(rest), lost, fused(times(rest, number(-0.5)), rest, minus(one, head)))
		cosine := plus(head, fused(times(square, square), horner(square, table.Offset(64), 8), small))
		quadrant = apply(asm.VPADDQ, quadrant, bits(extra))
		return flipped(choose(shifted(asm.VPSLLQ, quadrant, 63), cosine, sine), shifted(asm.VPSLLQ, quadrant, 62))
	})
}

func tangent() {
	elementary("tangentAVX2", "[2][8]float64", -reduceUpTo, reduceUpTo, func(x reg.VecVirtual, table, _ operand.Mem) reg.VecVirtual {
		rest, lost, quadrant := reduceAngle(x)
		square := times(rest, rest)
		squareLost := fused(times(rest, number(2)), lost, fused(rest, rest, negated(square)))
		fourth, triple := times(times(square, square), number(6)), times(square, number(3))
		fromSix := func(lead, small reg.VecVirtual, series reg.VecVirtual) (high, low reg.VecVirtual) {
			high, low = exactSum(load(number(6)), negated(lead), fused(fourth, series, negated(small)))
			return exactSum(high, low, number(0))
		}
		ratio, ratioLost := fromSix(square, squareLost, horner(square, table, 7))
		sine := times(rest, ratio)
		sineLost := fused(lost, ratio, fused(rest, ratioLost, fused(rest, ratio, negated(sine))))
		cosine, cosineLost := fromSix(triple, fused(squareLost, number(3), fused(square, number(3), negated(triple))), horner(square, table.Offset(64), 8))
		isOdd := shifted(asm.VPSLLQ, quadrant, 63)
		top, bottom := choose(isOdd, cosine, sine), choose(isOdd, sine, cosine)
		ratio = over(top, bottom)
		left := plus(fused(negated(ratio), bottom, top), choose(isOdd, cosineLost, sineLost))
		return flipped(plus(ratio, over(fused(negated(ratio), choose(isOdd, sineLost, cosineLost), left), bottom)), isOdd)
	})
}

type precise struct{ high, low reg.VecVirtual }

func plain(x reg.VecVirtual) precise { return precise{x, zeroed(asm.YMM())} }

func inverseTrigonometry() {
	const tableType = "[65][10]float64"
	elementary("atanAVX2", tableType, -1e140, 1e140, func(x reg.VecVirtual, table, spill operand.Mem) reg.VecVirtual {
		return flipped(angle(plain(size(x)), plain(load(number(1))), zeroed(asm.YMM()), table, spill), x)
	})
	elementary("asinAVX2", tableType, -1, 1, func(x reg.VecVirtual, table, spill operand.Mem) reg.VecVirtual {
		return flipped(angle(plain(size(x)), otherSide(x), zeroed(asm.YMM()), table, spill), x)
	})
	elementary("acosAVX2", tableType, -1, 1, func(x reg.VecVirtual, table, spill operand.Mem) reg.VecVirtual {
		return angle(otherSide(x), plain(size(x)), compared(less, x, number(0)), table, spill)
	})
}

func otherSide(x reg.VecVirtual) precise {
	square, root := times(x, x), asm.YMM()
	high, low := exactSum(load(number(1)), negated(square), fused(negated(x), x, square))
	asm.VSQRTPD(plus(high, low), root)
	return precise{root, over(plus(fused(negated(root), root, high), low), times(root, number(2)))}
}

func angle(rise, run precise, isLeft reg.VecVirtual, table, spill operand.Mem) reg.VecVirtual {
	isSteep := compared(greater, rise.high, run.high)
	rise, run = precise{choose(isSteep, run.high, rise.high), choose(isSteep, run.low, rise.low)},
		precise{choose(isSteep, rise.high, run.high), choose(isSteep, rise.low, run.low)}
	quarters, side := choose(isSteep, number(1), apply(asm.VANDPD, isLeft, number(2))), apply(asm.VXORPD, isSteep, isLeft)
	inverse := over(load(number(1)), run.high)
	slope := times(rise.high, inverse)
	slopeLost := times(plus(fused(negated(slope), run.high, rise.high), minus(rise.low, times(slope, run.low))), inverse)
	rounded := plus(times(slope, number(angleSteps)), number(roundingShift))
	beyond, row := minus(slope, times(minus(rounded, number(roundingShift)), number(1.0/angleSteps))), apply(asm.VANDPD, rounded, bits(0xff))
	places := rows(table, apply(asm.VPMULUDQ, row, bits(80)), spill)
	sum, last := columns(places, 0)
	sum = plus(times(sum, beyond), last)
	for offset := 16; offset < 64; offset += 16 {
		var next reg.VecVirtual
		next, last = columns(places, offset)
		sum = plus(times(plus(times(sum, beyond), next), beyond), last)
	}
	rowHigh, rowLow := columns(places, 64)
	rest := plus(plus(times(beyond, sum), times(slopeLost, plus(last, number(1)))), rowLow)
	high, low := exactSum(times(quarters, number(halfPi)), flipped(rowHigh, side), times(quarters, number(halfPiMid)))
	high, low = exactSum(high, flipped(beyond, side), low)
	return plus(high, plus(low, flipped(rest, side)))
}
