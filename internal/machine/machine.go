// Package machine executes the IR. It shares nothing with the printers but the
// IR itself, so that it can be the reference for what they emit.
package machine

import (
	"encoding/binary"
	"slices"

	"github.com/rnggen/rnggen/internal/ir"
)

// Machine holds one generator state, which every record parameter and result
// of its functions stands for. It is one thread, so a barrier does nothing, and
// it is not safe for concurrent use.
type Machine struct {
	// Functions do not recurse, so every value and variable has a fixed cell.
	cells  []uint64
	states map[*ir.Record]int
	tables map[*ir.Var]int
	buffer Buffer
}

// Buffer is the global memory that a call may write.
type Buffer struct {
	Bytes []byte
	// Misalignment is the address of Bytes, as the program sees it, modulo ir.WideBytes.
	Misalignment int
}

// New returns a machine whose state is all zeros.
func New() *Machine { return &Machine{states: map[*ir.Record]int{}, tables: map[*ir.Var]int{}} }

// Function is a function that is ready to run on its machine.
type Function struct {
	m             *Machine
	steps         []step
	inputs        []int
	result, width int
}

// Compile prepares a function of a verified module.
func (m *Machine) Compile(fn *ir.Func) *Function {
	f := &Function{m: m}
	c := newCompiler(m)
	for _, p := range fn.Params {
		c.vars[p] = m.cellsOf(p)
		if p.Record == nil && p.Mode != ir.Buffer {
			for i := range p.Size() {
				f.inputs = append(f.inputs, c.vars[p]+i)
			}
		}
	}
	if fn.Result != nil {
		f.result = m.cellsOf(fn.Result)
		if fn.Result.Record == nil {
			f.width = fn.Result.Size()
		}
	}
	f.steps = c.apart(func() { c.function(fn, f.result) })
	return f
}

// Call runs f on the bit patterns of its scalar and array parameters. The
// result is valid until the next call. What the IR leaves undefined, such as
// an index out of range, panics.
func (f *Function) Call(args ...uint64) []uint64 {
	cells := f.m.cells
	for i, cell := range f.inputs {
		cells[cell] = args[i]
	}
	run(f.steps, cells)
	return cells[f.result : f.result+f.width]
}

// SetBuffer gives the buffer parameter of later calls.
func (m *Machine) SetBuffer(b Buffer) { m.buffer = b }

func (m *Machine) allocate(n int) int {
	m.cells = append(m.cells, make([]uint64, n)...)
	return len(m.cells) - n
}

func (m *Machine) cellsOf(v *ir.Var) int {
	if v.Record == nil || v.Mode == ir.Buffer {
		return m.allocate(v.Size())
	}
	if _, ok := m.states[v.Record]; !ok {
		m.states[v.Record] = m.allocate(v.Size())
	}
	return m.states[v.Record]
}

func (m *Machine) cellsOfTable(table *ir.Var) int {
	if _, ok := m.tables[table]; !ok {
		m.tables[table] = len(m.cells)
		m.cells = append(m.cells, table.Data...)
	}
	return m.tables[table]
}

func (b Buffer) put(t ir.Type, index, bits uint64) {
	if index >= uint64(len(b.Bytes)/t.Bytes()) {
		panic("machine: a store is outside its buffer")
	}
	var encoded [8]byte
	binary.LittleEndian.PutUint64(encoded[:], bits)
	copy(b.Bytes[int(index)*t.Bytes():], encoded[:t.Bytes()])
}

func fieldOffset(record *ir.Record, field *ir.Var) int {
	offset := 0
	for _, before := range record.Fields[:slices.Index(record.Fields, field)] {
		offset += before.Size()
	}
	return offset
}
