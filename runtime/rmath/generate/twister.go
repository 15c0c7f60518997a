package main

import (
	"math"

	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// words returns the place of eight copies of a word.
func words(word uint32) operand.Mem { return bits(uint64(word)<<32 | uint64(word)) }

func twist() {
	function("twistAVX2", "func(state, lagged *int32, n int)", "does n/8 groups of eight.")
	state, lagged := pointer("state"), pointer("lagged")
	loop(integer("n"), 8, func() {
		y := apply(asm.VORPD, apply(asm.VANDPD, load(state), words(0x80000000)), apply(asm.VANDPD, load(state.Offset(4)), words(0x7fffffff)))
		ifOdd := apply(asm.VANDPD, shifted(asm.VPSRAD, shifted(asm.VPSLLD, y, 31), 31), words(0x9908b0df))
		asm.VMOVUPD(apply(asm.VXORPD, apply(asm.VXORPD, shifted(asm.VPSRLD, y, 1), ifOdd), lagged), state)
		advance(32, state, lagged)
	})
	finish()
}

func temper() {
	function("uniformsAVX2", "func(dst *float64, state *int32, n int)", "does n/8 groups of eight.")
	dst, state := pointer("dst"), pointer("state")
	loop(integer("n"), 8, func() {
		y := load(state)
		y = apply(asm.VXORPD, y, shifted(asm.VPSRLD, y, 11))
		y = apply(asm.VXORPD, y, apply(asm.VANDPD, shifted(asm.VPSLLD, y, 7), words(0x9d2c5680)))
		y = apply(asm.VXORPD, y, apply(asm.VANDPD, shifted(asm.VPSLLD, y, 15), words(0xefc60000)))
		y = apply(asm.VXORPD, y, shifted(asm.VPSRLD, y, 18))
		signed, upper := apply(asm.VXORPD, y, words(1<<31)), asm.XMM() // only signed words can be converted
		asm.VEXTRACTI128(operand.U8(1), signed, upper)
		for i, half := range []reg.Register{signed.AsX(), upper} {
			wide := asm.YMM()
			asm.VCVTDQ2PD(half, wide)
			asm.VMOVUPD(apply(asm.VMAXPD, fused(wide, number(0x1p-32), number(0.5)), number(0.5/math.MaxUint32)), dst.Offset(32*i))
		}
		advance(32, state)
		advance(64, dst)
	})
	finish()
}
