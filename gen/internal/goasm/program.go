package goasm

import (
	"slices"

	"github.com/mmcloughlin/avo/operand"

	"github.com/rnggen/rnggen/internal/ir"
)

// vector is a virtual register, with a value in each lane.
type vector struct {
	// uniform is set if all lanes are equal throughout a call. Such a vector is
	// computed before the loop, which reads it from slot.
	uniform bool
	slot    *operand.Mem
	// shuffled is set if lanes 1 and 2 of every four have changed places. A
	// widening multiply is cheapest that way, and the next one changes them back.
	shuffled bool
	// apart is set if it may not share a register with one of its sources.
	apart bool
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
	// memory, unless nil, gives one more operand, which each group has its own of.
	memory func(group int) operand.Mem
}

// program is a kernel before registers are chosen.
type program struct {
	isa
	name string
	// lane is the unsigned type that fills one.
	lane ir.Type
	// tableName gives the Go variable of one of the IR's tables.
	tableName func(*ir.Var) string
	// setup runs once, and body for each group of items.
	setup, body []instruction
	slots       int
	// data is the kernel's own table, of constants and lane numbers.
	data      []operand.Constant
	table     operand.Mem
	constants map[constantKey]*vector
}

type constantKey struct {
	width int
	bits  uint64
}

func newProgram(set isa, name string, lane ir.Type, tableName func(*ir.Var) string) *program {
	name += set.name
	return &program{
		isa: set, name: name, lane: lane, tableName: tableName, constants: map[constantKey]*vector{},
		table: operand.NewDataAddr(operand.NewStaticSymbol(name+"Table"), 0),
	}
}

func (p *program) lanes() int { return p.bytes / p.lane.Bytes() }

func isVarying(v *vector) bool { return !v.uniform }

// apply adds an instruction, to the setup if it can be there.
func (p *program) apply(emit opcode, sources ...*vector) *vector {
	first := slices.IndexFunc(sources, isVarying)
	if first < 0 {
		result := &vector{uniform: true}
		p.setup = append(p.setup, instruction{emit: emit, sources: sources, result: result})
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
	p.addToBody(instruction{emit: emit, sources: sources, result: result})
	return result
}

// withMemory is inLoop for an instruction whose last operand is in each group's own memory.
func (p *program) withMemory(emit opcode, memory func(group int) operand.Mem, sources ...*vector) *vector {
	result := p.inLoop(emit, false, sources...)
	p.body[len(p.body)-1].memory = memory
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
	v.slot = new(p.newSlots(1))
	store := func(c *asm, o ...operand.Op) { move(c, o[0], *v.slot) }
	p.setup = append(p.setup, instruction{emit: store, sources: []*vector{v}})
}

func (p *program) newSlots(n int) operand.Mem {
	p.slots += n
	return operand.Mem{Base: slotPointer, Disp: (p.slots - n) * p.bytes}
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
	return p.inLoop(immediate((*asm).VPSHUFD, exchangeMiddleLanes), shuffled, v)
}

func (p *program) broadcast(t ir.Type, word operand.Mem) *vector {
	return p.apply(func(c *asm, o ...operand.Op) { broadcast.on(t)(c, word, o[0]) })
}

func (p *program) constant(t ir.Type, bits uint64) *vector {
	key := constantKey{t.Bits(), bits}
	if p.constants[key] == nil {
		p.constants[key] = p.broadcast(t, p.addData(t, bits))
	}
	return p.constants[key]
}

// addData appends to the kernel's table, and returns where.
func (p *program) addData(t ir.Type, values ...uint64) operand.Mem {
	offset := 0
	for _, datum := range p.data {
		offset += datum.Bytes()
	}
	for _, bits := range values {
		if t.Bits() == 64 {
			p.data = append(p.data, operand.U64(bits))
		} else {
			p.data = append(p.data, operand.U32(bits))
		}
	}
	return p.table.Offset(offset)
}

// prune drops the instructions that no output depends on.
func (p *program) prune() {
	needed := map[*vector]bool{}
	keep := func(list []instruction) []instruction {
		var kept []instruction
		for _, in := range slices.Backward(list) {
			if in.result == nil || needed[in.result] {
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
