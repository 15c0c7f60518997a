// Command generate writes rmath's tables and its amd64 kernels. It is a module of its own so that
// mlr does not depend on avo. Each kernel has a portable twin in rmath that gives the same bits.
package main

import (
	"log"
	"math"

	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func main() {
	if err := writeTables("../tables.go"); err != nil {
		log.Fatal(err)
	}
	arithmetic("add", asm.VADDPD)
	arithmetic("sub", asm.VSUBPD)
	arithmetic("mul", asm.VMULPD)
	arithmetic("div", asm.VDIVPD)
	single("sqrt", func(x, result operand.Op) { asm.VSQRTPD(x, result) })
	for mode, name := range []string{"nearest", "floor", "ceiling", "truncate"} {
		single(name, func(x, result operand.Op) { asm.VROUNDPD(operand.U8(mode), x, result) })
	}
	compensatedSum()
	twoSums()
	tally()
	compress("compressAVX2", 1)
	compress("compressWideAVX2", 2)
	dot()
	axpy()
	addMultiples()
	addColumns("addFourAVX2", 4)
	addColumns("addTwoAVX2", 2)
	addColumns("addOneAVX2", 1)
	rotate()
	transpose()
	polynomial()
	exponential()
	logarithm()
	power()
	quarterTurns("sineAVX2", 0)
	quarterTurns("cosineAVX2", 1)
	tangent()
	inverseTrigonometry()
	logOnePlus()
	classify("classifyAVX2", "int32", 1)
	classify("classifyWideAVX2", "float64", 2)
	widen()
	narrow()
	twist()
	temper()
	productTile("addNarrowTileAVX2", 4, 1, 4, asm.YMM)
	productTile("addTileAVX2", 4, 3, 4, asm.YMM)
	productTile("addTileAVX512", 8, 3, 8, asm.ZMM)
	asm.Generate()
}

func function(name, signature, doc string) {
	asm.TEXT(name, asm.NOSPLIT, signature)
	asm.Doc(name + " " + doc)
	asm.Pragma("noescape")
}

func integer(name string) reg.Register { return asm.Load(asm.Param(name), asm.GP64()) }

func pointer(name string) operand.Mem { return operand.Mem{Base: integer(name)} }

func load(from operand.Op) reg.VecVirtual {
	v := asm.YMM()
	asm.VMOVUPD(from, v)
	return v
}

// apply returns a new register with the result of a op b.
func apply(op func(...operand.Op), a, b operand.Op) reg.VecVirtual {
	v := asm.YMM()
	op(b, a, v)
	return v
}

func zeroed(v reg.VecVirtual) reg.VecVirtual {
	asm.VXORPD(v, v, v)
	return v
}

// loop repeats body, taking step off n each time, until n is used up. It leaves the label "done".
func loop(n reg.Register, step uint8, body func()) {
	asm.Label("loop")
	asm.CMPQ(n, operand.U8(step))
	asm.JL(operand.LabelRef("done"))
	body()
	asm.SUBQ(operand.U8(step), n)
	asm.JMP(operand.LabelRef("loop"))
	asm.Label("done")
}

func advance(bytes uint32, pointers ...operand.Mem) {
	for _, p := range pointers {
		asm.ADDQ(operand.U32(bytes), p.Base)
	}
}

func finish() {
	asm.VZEROUPPER()
	asm.RET()
}

var pool = struct {
	base    operand.Mem
	offsets map[uint64]int
}{offsets: map[uint64]int{}}

// bits returns the place of four copies of a bit pattern.
func bits(pattern uint64) operand.Mem {
	if len(pool.offsets) == 0 {
		pool.base = asm.GLOBL("constants", asm.RODATA|asm.NOPTR)
	}
	offset, known := pool.offsets[pattern]
	if !known {
		offset = 32 * len(pool.offsets)
		pool.offsets[pattern] = offset
		for lane := range 4 {
			asm.DATA(offset+8*lane, operand.U64(pattern))
		}
	}
	return pool.base.Offset(offset)
}

func number(x float64) operand.Mem { return bits(math.Float64bits(x)) }
