package main

import (
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func arithmetic(name string, op func(...operand.Op)) {
	function(name+"AVX2", "func(dst, x, y *float64, n, xStep, yStep int)",
		"does n/4 groups of four, moving x and y on by their steps, in bytes, after each.")
	dst, x, y, xStep, yStep := pointer("dst"), pointer("x"), pointer("y"), integer("xStep"), integer("yStep")
	loop(integer("n"), 4, func() {
		asm.VMOVUPD(apply(op, load(x), y), dst)
		advance(32, dst)
		asm.ADDQ(xStep, x.Base)
		asm.ADDQ(yStep, y.Base)
	})
	finish()
}

// single writes the kernel of one instruction.
func single(name string, op func(x, result operand.Op)) {
	function(name+"AVX2", "func(dst, x *float64, n int)", "does n/4 groups of four.")
	dst, x := pointer("dst"), pointer("x")
	loop(integer("n"), 4, func() {
		result := asm.YMM()
		op(x, result)
		asm.VMOVUPD(result, dst)
		advance(32, dst, x)
	})
	finish()
}

func compensatedSum() {
	function("sumAVX2", "func(sums, losses *[8]float64, x *float64, n int)", "keeps eight two-sums over n/8 groups of eight.")
	sums, losses, x := pointer("sums"), pointer("losses"), pointer("x")
	sum := []reg.VecVirtual{zeroed(asm.YMM()), zeroed(asm.YMM())}
	lost := []reg.VecVirtual{zeroed(asm.YMM()), zeroed(asm.YMM())}
	loop(integer("n"), 8, func() {
		for half := range sum {
			twoSum(sum[half], lost[half], load(x.Offset(32*half)))
		}
		advance(64, x)
	})
	for half := range sum {
		asm.VMOVUPD(sum[half], sums.Offset(32*half))
		asm.VMOVUPD(lost[half], losses.Offset(32*half))
	}
	finish()
}

// twoSum adds v to sum, and what that rounds away to lost.
func twoSum(sum, lost, v reg.VecVirtual) {
	next := apply(asm.VADDPD, sum, v)
	kept := apply(asm.VSUBPD, next, sum)
	ofSum := apply(asm.VSUBPD, sum, apply(asm.VSUBPD, next, kept))
	asm.VADDPD(apply(asm.VADDPD, ofSum, apply(asm.VSUBPD, v, kept)), lost, lost)
	asm.VMOVAPD(next, sum)
}

func twoSums() {
	function("twoSumsAVX2", "func(sums, losses, x *float64, n int)", "adds each element to its own two-sum, for n/4 groups of four.")
	sums, losses, x := pointer("sums"), pointer("losses"), pointer("x")
	loop(integer("n"), 4, func() {
		sum, lost := load(sums), load(losses)
		twoSum(sum, lost, load(x))
		asm.VMOVUPD(sum, sums)
		asm.VMOVUPD(lost, losses)
		advance(32, sums, losses, x)
	})
	finish()
}

// polynomial works on four vectors at once, since each step of Horner's rule waits for the last.
func polynomial() {
	function("polynomialAVX2", "func(dst, x *float64, n int, coefficients *float64, degree int)", "does n/16 groups of sixteen, unfused.")
	dst, x, coefficients, degree := pointer("dst"), pointer("x"), pointer("coefficients"), integer("degree")
	loop(integer("n"), 16, func() {
		var points, sums [4]reg.VecVirtual
		for i := range sums {
			points[i], sums[i] = load(x.Offset(32*i)), asm.YMM()
			asm.VBROADCASTSD(coefficients, sums[i])
		}
		step, next := asm.GP64(), asm.YMM()
		asm.XORQ(step, step)
		asm.Label("step")
		asm.INCQ(step)
		asm.VBROADCASTSD(coefficients.Idx(step, 8), next)
		for i, sum := range sums {
			asm.VADDPD(next, apply(asm.VMULPD, sum, points[i]), sum)
		}
		asm.CMPQ(step, degree)
		asm.JL(operand.LabelRef("step"))
		for i, sum := range sums {
			asm.VMOVUPD(sum, dst.Offset(32*i))
		}
		advance(128, dst, x)
	})
	finish()
}

// classify writes a kernel that picks one of four answers of a type that takes this many 32-bit words.
func classify(name, answerType string, words uint64) {
	const atMost, atLeast = 0x12, 0x1d
	function(name, "func(dst *"+answerType+", x, y *float64, n, xStep, yStep int, answers *[4]"+answerType+")", "does n/4 groups of four, with addAVX2's steps.")
	dst, x, y, xStep, yStep := pointer("dst"), pointer("x"), pointer("y"), integer("xStep"), integer("yStep")
	answers, both := asm.YMM(), words<<32|words
	if words == 1 {
		asm.VBROADCASTF128(pointer("answers"), answers)
	} else {
		asm.VMOVUPD(pointer("answers"), answers)
	}
	loop(integer("n"), 4, func() {
		left, below, above, chosen := load(x), asm.YMM(), asm.YMM(), asm.YMM()
		asm.VCMPPD(operand.U8(atMost), y, left, below)
		asm.VCMPPD(operand.U8(atLeast), y, left, above)
		places := apply(asm.VORPD, apply(asm.VANDPD, below, bits(both)), apply(asm.VANDPD, above, bits(2*both)))
		asm.VPERMPS(answers, apply(asm.VORPD, places, bits(1<<32)), chosen)
		if upper := asm.XMM(); words == 1 {
			asm.VEXTRACTF128(operand.U8(1), chosen, upper)
			asm.VSHUFPS(operand.U8(0x88), upper, chosen.AsX(), upper)
			asm.VMOVUPS(upper, dst)
		} else {
			asm.VMOVUPD(chosen, dst)
		}
		advance(uint32(16*words), dst)
		asm.ADDQ(xStep, x.Base)
		asm.ADDQ(yStep, y.Base)
	})
	finish()
}

func widen() {
	function("widenAVX2", "func(dst *float64, x *int32, n int, missing float64)", "does n/4 groups of four.")
	dst, x, missing := pointer("dst"), pointer("x"), asm.YMM()
	asm.VBROADCASTSD(asm.Load(asm.Param("missing"), asm.XMM()), missing)
	loop(integer("n"), 4, func() {
		wide, isMissing := asm.YMM(), asm.YMM()
		asm.VCVTDQ2PD(x, wide)
		asm.VCMPPD(operand.U8(0), number(-1<<31), wide, isMissing)
		asm.VBLENDVPD(isMissing, missing, wide, wide)
		asm.VMOVUPD(wide, dst)
		advance(16, x)
		advance(32, dst)
	})
	finish()
}

func narrow() {
	function("narrowAVX2", "func(dst *int32, x *float64, n int)", "does n/4 groups of four.")
	dst, x := pointer("dst"), pointer("x")
	loop(integer("n"), 4, func() {
		whole := asm.XMM()
		asm.VCVTTPD2DQY(x, whole)
		asm.VMOVUPS(whole, dst)
		advance(32, x)
		advance(16, dst)
	})
	finish()
}
