package goasm

import (
	"slices"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

// vector is a virtual register, with one 32-bit word of each of a group of blocks.
type vector struct {
	// uniform is set if all lanes are equal throughout a call. Such a vector is
	// computed before the loop, which reads it from slot.
	uniform bool
	slot    *operand.Mem
	// shuffled is set if lanes 1 and 2 of every four have changed places. A
	// widening multiply is cheapest that way, and the next one changes them back.
	shuffled bool
	// age orders vectors by when they are ready.
	age int
}

// instruction is a machine instruction on vectors, or a few that stay together.
type instruction struct {
	emit opcode
	// Only the first source may be in memory.
	sources []*vector
	// result is nil for a store.
	result *vector
	// output, unless negative, is the vector of the group's output that is stored.
	output int
}

// program is a kernel before registers are chosen.
type program struct {
	isa
	// setup runs once, and body for each group of blocks.
	setup, body []instruction
	slots       int
	// data is the kernel's table: lane numbers, then constants.
	data      []uint32
	table     operand.Mem
	constants map[uint32]*vector
}

func isVarying(v *vector) bool { return !v.uniform }

// apply adds an instruction, to the setup if it can be there.
func (p *program) apply(emit opcode, sources ...*vector) *vector {
	first := slices.IndexFunc(sources, isVarying)
	if first < 0 {
		result := &vector{uniform: true}
		p.setup = append(p.setup, instruction{emit, sources, result, -1})
		return result
	}
	sources = slices.Clone(sources)
	shuffled := sources[first].shuffled
	for i, v := range sources {
		switch {
		case !v.uniform:
			sources[i] = p.inOrder(v, shuffled)
		case i > 0:
			sources[i] = p.inRegister(v)
		}
	}
	return p.inLoop(emit, shuffled, sources...)
}

// inLoop adds an instruction to the body as it is.
func (p *program) inLoop(emit opcode, shuffled bool, sources ...*vector) *vector {
	result := &vector{shuffled: shuffled, age: len(p.body)}
	p.addToBody(instruction{emit, sources, result, -1})
	return result
}

func (p *program) addToBody(in instruction) {
	for _, v := range in.sources {
		if v.uniform {
			p.giveSlot(v)
		}
	}
	p.body = append(p.body, in)
}

func (p *program) giveSlot(v *vector) {
	if v.slot != nil {
		return
	}
	v.slot = &operand.Mem{Base: slotPointer, Disp: p.slots * p.bytes}
	p.slots++
	store := func(c *build.Context, o ...operand.Op) { move(c, o[0], *v.slot) }
	p.setup = append(p.setup, instruction{store, []*vector{v}, nil, -1})
}

// commute is apply for operands that may change places.
func (p *program) commute(emit opcode, a, b *vector) *vector {
	if b.uniform {
		a, b = b, a
	}
	return p.apply(emit, a, b)
}

func (p *program) inRegister(v *vector) *vector {
	if !v.uniform {
		return v
	}
	return p.inLoop(move, false, v)
}

const exchangeMiddleLanes = 0b11_01_10_00

func (p *program) inOrder(v *vector, shuffled bool) *vector {
	if v.shuffled == shuffled {
		return v
	}
	return p.inLoop(immediate((*build.Context).VPSHUFD, exchangeMiddleLanes), shuffled, v)
}

func (p *program) broadcast(word operand.Mem) *vector {
	return p.apply(func(c *build.Context, o ...operand.Op) { c.VPBROADCASTD(word, o[0]) })
}

func (p *program) constant(bits uint32) *vector {
	if p.constants[bits] == nil {
		p.constants[bits] = p.broadcast(p.table.Offset(4 * len(p.data)))
		p.data = append(p.data, bits)
	}
	return p.constants[bits]
}

// prune drops the instructions that no output depends on.
func (p *program) prune() {
	needed := map[*vector]bool{}
	keep := func(list []instruction) []instruction {
		var kept []instruction
		for _, in := range slices.Backward(list) {
			isSlotStore := in.result == nil && in.output < 0
			if in.output >= 0 || needed[in.result] || isSlotStore {
				kept = append(kept, in)
				for _, v := range in.sources {
					needed[v] = true
				}
			}
		}
		slices.Reverse(kept)
		return kept
	}
	p.body = keep(p.body)
	p.setup = keep(p.setup)
}
