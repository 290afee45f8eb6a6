package goasm

import (
	"slices"

	"github.com/mmcloughlin/avo/operand"
)

// placed is an instruction with its operands chosen.
type placed struct {
	emit     opcode
	operands []operand.Op
}

// blockNumbers is the register that has the counter word of the next group.
func (p *program) blockNumbers() operand.Op { return p.register(p.registers - 1) }

// lastUses gives the index of the last instruction that reads each vector.
func lastUses(list []instruction) map[*vector]int {
	last := map[*vector]int{}
	for i, in := range list {
		for _, v := range in.sources {
			last[v] = i
		}
	}
	return last
}

// turns cuts the body where no more than narrow vectors are live. Groups take
// turns at those points, so only one of them needs temporaries at a time.
func (p *program) turns(narrow int) []int {
	last, live := lastUses(p.body), map[*vector]bool{}
	var ends []int
	for i, in := range p.body {
		for _, v := range in.sources {
			if last[v] == i {
				delete(live, v)
			}
		}
		if in.result != nil {
			live[in.result] = true
		}
		if len(live) <= narrow {
			ends = append(ends, i+1)
		}
	}
	return ends
}

// allocator gives registers to copies of a list of instructions.
type allocator struct {
	*program
	list []instruction
	last map[*vector]int
	// inMemory is set in the loop, where uniform vectors are in their slots.
	inMemory bool
	// outputs is the number of vectors that a group stores.
	outputs int

	free     []int
	assigned map[copyOf]int
	code     []placed
}

type copyOf struct {
	v     *vector
	group int
}

func (p *program) newAllocator(list []instruction) *allocator {
	a := &allocator{program: p, list: list, last: lastUses(list), assigned: map[copyOf]int{}}
	for n := p.registers - 2; n >= 0; n-- {
		a.free = append(a.free, n)
	}
	return a
}

// place allocates list[from:to] for one group, or reports that registers ran out.
func (a *allocator) place(from, to, group int) bool {
	for i := from; i < to; i++ {
		in := a.list[i]
		var operands []operand.Op
		for _, v := range in.sources {
			if v.uniform && a.inMemory {
				operands = append(operands, *v.slot)
			} else {
				operands = append(operands, a.register(a.assigned[copyOf{v, group}]))
			}
		}
		a.release(i, group)
		switch {
		case in.output >= 0:
			operands = append(operands, operand.Mem{Base: dstPointer, Disp: (group*a.outputs + in.output) * a.bytes})
		case in.result != nil && len(a.free) == 0:
			return false
		case in.result != nil:
			n := a.free[len(a.free)-1]
			a.free, a.assigned[copyOf{in.result, group}] = a.free[:len(a.free)-1], n
			operands = append(operands, a.register(n))
		}
		a.code = append(a.code, placed{in.emit, operands})
	}
	return true
}

func (a *allocator) release(i, group int) {
	for _, v := range a.list[i].sources {
		if n, ok := a.assigned[copyOf{v, group}]; ok && a.last[v] == i && !slices.Contains(a.free, n) {
			a.free = append(a.free, n)
		}
	}
}

func (p *program) allocateSetup() ([]placed, bool) {
	a := p.newAllocator(p.setup)
	ok := a.place(0, len(p.setup), 0)
	return a.code, ok
}

// allocateLoop interleaves as many groups as the registers hold, and returns
// their number, which is 0 if not even one fits.
func (p *program) allocateLoop(narrow, outputs int) (code []placed, groups int) {
	for groups = p.groups; groups > 0; groups-- {
		a := p.newAllocator(p.body)
		a.inMemory, a.outputs = true, outputs
		if a.placeInTurns(p.turns(narrow), groups) {
			return a.code, groups
		}
	}
	return nil, 0
}

func (a *allocator) placeInTurns(ends []int, groups int) bool {
	from := 0
	for _, to := range ends {
		for group := range groups {
			if !a.place(from, to, group) {
				return false
			}
		}
		from = to
	}
	return true
}
