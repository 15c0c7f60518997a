package main

import (
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// productTile keeps a tile of height vectors by cols columns in registers.
func productTile(name string, lanes, height, cols int, vector func() reg.VecVirtual) {
	function(name, "func(depth int, alpha float64, a *float64, aStep int, b *float64, bDown, bRight int, c *float64, stride int)",
		"is a Tile's Add, with steps in bytes.")
	a, aStep, bDown, stride := pointer("a"), integer("aStep"), integer("bDown"), integer("stride")
	starts, factors := spreadRow(pointer("b"), integer("bRight"), cols)
	sums, c := make([]reg.VecVirtual, height*cols), pointer("c")
	for i := range sums {
		sums[i] = zeroed(vector())
		if asm.PREFETCHT0(c.Offset(8 * lanes * (i % height))); i%height == height-1 {
			asm.ADDQ(stride, c.Base)
		}
	}
	loop(integer("depth"), 1, func() {
		column := make([]reg.VecVirtual, height)
		for i := range column {
			column[i] = vector()
			asm.VMOVUPD(a.Offset(8*lanes*i), column[i])
		}
		for j, place := range factors {
			factor := vector()
			asm.VBROADCASTSD(place, factor)
			for i := range column {
				asm.VFMADD231PD(factor, column[i], sums[height*j+i])
			}
		}
		asm.ADDQ(aStep, a.Base)
		for _, start := range starts {
			asm.ADDQ(bDown, start)
		}
	})
	alpha, c := vector(), pointer("c")
	asm.VBROADCASTSD(operand.NewParamAddr("alpha", 8), alpha)
	for j := range cols {
		for i, sum := range sums[height*j:][:height] {
			asm.VMULPD(alpha, sum, sum)
			asm.VADDPD(c.Offset(8*lanes*i), sum, sum)
			asm.VMOVUPD(sum, c.Offset(8*lanes*i))
		}
		asm.ADDQ(stride, c.Base)
	}
	finish()
}

// spreadRow addresses numbers that lie a step apart, with one starting register for each four.
func spreadRow(first operand.Mem, step reg.Register, count int) (starts []reg.Register, places []operand.Mem) {
	triple := asm.GP64()
	asm.LEAQ(operand.Mem{Base: step}.Idx(step, 2), triple)
	for start := first; ; {
		starts, places = append(starts, start.Base), append(places, start, start.Idx(step, 1), start.Idx(step, 2), start.Idx(triple, 1))
		if len(places) >= count {
			return starts, places
		}
		next := asm.GP64()
		asm.LEAQ(start.Idx(step, 4), next)
		start = operand.Mem{Base: next}
	}
}
