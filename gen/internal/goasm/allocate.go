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
	// inMemory is set in the loop, where uniform vectors are in their slots, unless they are kept.
	inMemory bool
	kept     map[*vector]operand.Op

	free       []int
	fewestFree int
	assigned   map[copyOf]int
	code       []placed
}

type copyOf struct {
	v     *vector
	group int
}

func (p *program) newAllocator(list []instruction) *allocator {
	a := &allocator{program: p, list: list, last: lastUses(list), assigned: map[copyOf]int{}, kept: map[*vector]operand.Op{}}
	for n := p.registers - 2; n >= 0; n-- {
		a.free = append(a.free, n)
	}
	a.fewestFree = len(a.free)
	return a
}

// place allocates list[from:to] for one group, or reports that registers ran out.
func (a *allocator) place(from, to, group int) bool {
	for i := from; i < to; i++ {
		in := a.list[i]
		var operands []operand.Op
		for _, v := range in.sources {
			operands = append(operands, a.source(v, group))
		}
		apart := in.result != nil && in.result.apart
		if !apart {
			a.release(i, group)
		}
		switch {
		case in.result != nil && len(a.free) == 0:
			return false
		case in.result != nil:
			n := a.free[len(a.free)-1]
			a.free, a.assigned[copyOf{in.result, group}] = a.free[:len(a.free)-1], n
			a.fewestFree = min(a.fewestFree, len(a.free))
			operands = append(operands, a.register(n))
		}
		if in.memory != nil {
			operands = append(operands, in.memory(group))
		}
		if apart {
			a.release(i, group)
		}
		a.code = append(a.code, placed{in.emit, operands})
	}
	return true
}

func (a *allocator) source(v *vector, group int) operand.Op {
	switch {
	case a.kept[v] != nil:
		return a.kept[v]
	case v.uniform && a.inMemory:
		return *v.slot
	}
	return a.register(a.assigned[copyOf{v, group}])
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

// schedule has some groups take turns, wherever at most narrow vectors are live.
type schedule struct{ groups, narrow int }

// allocateLoop gives a nil loop if the registers are too few. Those that are
// left over hold the most used uniform vectors, which loads puts there.
func (p *program) allocateLoop(s schedule) (loads, loop []placed) {
	trial := p.newAllocator(p.body)
	if !trial.placeInTurns(s) {
		return nil, nil
	}
	a := p.newAllocator(p.body)
	uniforms := p.uniformsByUse()
	for i, v := range uniforms[:min(len(uniforms), trial.fewestFree)] {
		a.kept[v] = p.register(a.free[i])
		loads = append(loads, placed{move, []operand.Op{*v.slot, a.kept[v]}})
	}
	a.free = a.free[len(loads):]
	a.placeInTurns(s)
	return loads, a.code
}

func (p *program) uniformsByUse() []*vector {
	var uniforms []*vector
	uses := map[*vector]int{}
	for _, in := range p.body {
		for _, v := range in.sources {
			if uses[v]++; v.uniform && uses[v] == 1 {
				uniforms = append(uniforms, v)
			}
		}
	}
	slices.SortStableFunc(uniforms, func(a, b *vector) int { return uses[b] - uses[a] })
	return uniforms
}

func (a *allocator) placeInTurns(s schedule) bool {
	a.inMemory = true
	from := 0
	for _, to := range a.turns(s.narrow) {
		for group := range s.groups {
			if !a.place(from, to, group) {
				return false
			}
		}
		from = to
	}
	return true
}
