package main

import (
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func tally() {
	function("tallyAVX2", "func(lanes *[2][8]int32, x *int32, n int)", "keeps eight sums and eight unions of bits over n/8 groups of eight.")
	x, sums, unions := pointer("x"), zeroed(asm.YMM()), zeroed(asm.YMM())
	loop(integer("n"), 8, func() {
		v := load(x)
		asm.VPADDD(v, sums, sums)
		asm.VPOR(v, unions, unions)
		advance(32, x)
	})
	lanes := pointer("lanes")
	asm.VMOVDQU(sums, lanes)
	asm.VMOVDQU(unions, lanes.Offset(32))
	finish()
}

// packings returns a table with a row for each mask of four bits: the 32-bit words that bring the
// chosen elements to the front.
func packings(name string, words int) operand.Mem {
	table := asm.GLOBL(name, asm.RODATA|asm.NOPTR)
	for mask := range 16 {
		var row []int
		for word := range 4 * words {
			if mask>>(word/words)&1 == 1 {
				row = append(row, word)
			}
		}
		row = append(row, make([]int, 8-len(row))...)
		for i := 0; i < len(row); i += 2 {
			asm.DATA(32*mask+4*i, operand.U64(row[i]|row[i+1]<<32))
		}
	}
	return table
}

// compress writes a kernel for elements that take this many 32-bit words.
func compress(name string, words int) {
	rows := packings(name+"Rows", words)
	function(name, "func(dst, x, mask *int32, n int) (kept int)", "does n/4 groups of four. It may write four elements past those kept.")
	dst, x, mask, table, kept := pointer("dst"), pointer("x"), pointer("mask"), operand.Mem{Base: asm.GP64()}, asm.GP64()
	asm.LEAQ(rows, table.Base)
	asm.XORQ(kept, kept)
	loop(integer("n"), 4, func() {
		flags, chosen, count, packed := asm.XMM(), asm.GP64(), asm.GP64(), asm.YMM()
		asm.VMOVDQU(mask, flags)
		asm.VPSLLD(operand.U8(31), flags, flags)
		asm.VMOVMSKPS(flags, chosen.As32())
		asm.POPCNTL(chosen.As32(), count.As32())
		asm.SHLQ(operand.U8(5), chosen)
		part := reg.Register(packed)
		if words == 1 {
			part = packed.AsX()
		}
		asm.VMOVUPS(x, part)
		asm.VPERMPS(packed, load(table.Idx(chosen, 1)), packed)
		asm.VMOVUPS(part, dst.Idx(kept, uint8(4*words)))
		asm.ADDQ(count, kept)
		advance(16, mask)
		advance(uint32(16*words), x)
	})
	asm.Store(kept, asm.ReturnIndex(0))
	finish()
}
