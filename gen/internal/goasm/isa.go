package goasm

import (
	"slices"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/rnggen/rnggen/internal/ir"
)

// isa is a vector instruction set.
type isa struct {
	name string
	// extensions are those that its instructions may come from, as avo names them.
	extensions []string
	// bytes is the size of a register.
	bytes, registers int
	// evex is set for AVX-512, which has three-way logic, rotates, masks and
	// unsigned conversions.
	evex bool
}

var (
	avx512 = isa{name: "AVX512", extensions: []string{"AVX", "AVX512F", "AVX512CD", "AVX512DQ"}, bytes: 64, registers: 32, evex: true}
	avx2   = isa{name: "AVX2", extensions: []string{"AVX", "AVX2"}, bytes: 32, registers: 16}
)

// chunkBytes is the part of a register that most shuffles stay within.
const chunkBytes = 16

func (i isa) chunks() int { return i.bytes / chunkBytes }

// register is a physical register. avo's own allocator would reach for Y16 and
// up in AVX2 code, where they do not exist.
func (i isa) register(n int) operand.Op {
	size := reg.S256
	if i.evex {
		size = reg.S512
	}
	return reg.Vector.Lookup(reg.Index(n), size)
}

// opcode emits one instruction. Operands are in Go's order, destination last.
type opcode func(c *asm, operands ...operand.Op)

type asm = build.Context

// sized is an instruction's forms for 32-bit and 64-bit elements.
type sized [2]opcode

func (s sized) on(t ir.Type) opcode { return s[t.Bits()/64] }

var (
	add        = sized{(*asm).VPADDD, (*asm).VPADDQ}
	subtract   = sized{(*asm).VPSUBD, (*asm).VPSUBQ}
	broadcast  = sized{(*asm).VPBROADCASTD, (*asm).VPBROADCASTQ}
	addFloats  = sized{(*asm).VADDPS, (*asm).VADDPD}
	mulFloats  = sized{(*asm).VMULPS, (*asm).VMULPD}
	unpackLow  = sized{(*asm).VPUNPCKLDQ, (*asm).VPUNPCKLQDQ}
	unpackHigh = sized{(*asm).VPUNPCKHDQ, (*asm).VPUNPCKHQDQ}
)

// move copies a register to or from memory or another register.
var move opcode = (*asm).VMOVUPS

// threeOperands adapts an instruction that has no masked form.
func threeOperands(vex func(c *asm, a, b, to operand.Op)) opcode {
	return func(c *asm, o ...operand.Op) { vex(c, o[0], o[1], o[2]) }
}

// logic chooses between the two encodings of a bitwise instruction.
func (i isa) logic(vex func(c *asm, a, b, to operand.Op), evex opcode) opcode {
	if i.evex {
		return evex
	}
	return threeOperands(vex)
}

func (i isa) and() opcode { return i.logic((*asm).VPAND, (*asm).VPANDD) }
func (i isa) or() opcode  { return i.logic((*asm).VPOR, (*asm).VPORD) }
func (i isa) xor() opcode { return i.logic((*asm).VPXOR, (*asm).VPXORD) }

// immediate gives op a first operand.
func immediate(op opcode, n uint64) opcode {
	return func(c *asm, o ...operand.Op) { op(c, append([]operand.Op{operand.U8(n)}, o...)...) }
}

// xor3 works in place, so its destination must first be one of its sources.
func xor3(c *asm, o ...operand.Op) {
	const parity = 0x96
	sources, to := slices.Clone(o[:3]), o[3]
	i := slices.Index(sources, to)
	if i < 0 {
		i = 2
		move(c, sources[i], to)
	}
	sources = slices.Delete(sources, i, i+1)
	c.VPTERNLOGD(operand.U8(parity), sources[0], sources[1], to)
}
