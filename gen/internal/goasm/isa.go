package goasm

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// isa is a vector instruction set.
type isa struct {
	name string
	// extensions are those that its instructions may come from, as avo names them.
	extensions []string
	// bytes is the size of a register.
	bytes, registers int
	// groups is the most vectors of blocks that are worth having in flight.
	groups int
	// evex is set for AVX-512, which has three-way logic, rotates, masks and
	// unsigned conversions.
	evex bool
}

var (
	avx512 = isa{name: "AVX512", extensions: []string{"AVX", "AVX512F"}, bytes: 64, registers: 32, groups: 3, evex: true}
	avx2   = isa{name: "AVX2", extensions: []string{"AVX", "AVX2"}, bytes: 32, registers: 16, groups: 3}
)

// lanes is the number of 32-bit words in a register.
func (i isa) lanes() int { return i.bytes / 4 }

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
type opcode func(c *build.Context, operands ...operand.Op)

// logic chooses between the two encodings of a bitwise instruction.
func (i isa) logic(vex func(c *build.Context, a, b, to operand.Op), evex opcode) opcode {
	if i.evex {
		return evex
	}
	return func(c *build.Context, o ...operand.Op) { vex(c, o[0], o[1], o[2]) }
}

func (i isa) and() opcode { return i.logic((*build.Context).VPAND, (*build.Context).VPANDD) }
func (i isa) or() opcode  { return i.logic((*build.Context).VPOR, (*build.Context).VPORD) }
func (i isa) xor() opcode { return i.logic((*build.Context).VPXOR, (*build.Context).VPXORD) }

// immediate gives op a first operand.
func immediate(op opcode, n uint64) opcode {
	return func(c *build.Context, o ...operand.Op) { op(c, append([]operand.Op{operand.U8(n)}, o...)...) }
}

// move copies a register to or from memory or another register.
var move opcode = (*build.Context).VMOVUPS
