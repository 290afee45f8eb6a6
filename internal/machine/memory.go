package machine

import (
	"maps"
	"slices"

	"github.com/rnggen/rnggen/internal/ir"
)

// A store to a fixed cell makes no step at first. The compiler notes which value
// the cell should have, and gives that to later loads. So straight-line code
// only computes, and the cells catch up before anything that could see them.

func (c *compiler) write(cell int, v *ir.Value) { c.unwritten[cell] = c.cell(v) }

func (c *compiler) writeAll(cell int, values []*ir.Value) {
	for i, v := range values {
		c.write(cell+i, v)
	}
}

// read returns the cell of a value that has what cell holds now.
func (c *compiler) read(cell int) int {
	if value, ok := c.unwritten[cell]; ok {
		return value
	}
	value := c.m.allocate(1)
	c.steps = append(c.steps, move(value, cell))
	return value
}

func (c *compiler) catchUp() {
	for _, cell := range slices.Sorted(maps.Keys(c.unwritten)) {
		c.steps = append(c.steps, move(cell, c.unwritten[cell]))
	}
	clear(c.unwritten)
}

// base is the first cell of the variable or field that r is in.
func (c *compiler) base(r ir.Ref) int {
	switch {
	case r.Var.Mode == ir.Table:
		return c.m.cellsOfTable(r.Var)
	case r.Field == nil:
		return c.vars[r.Var]
	}
	return c.vars[r.Var] + fieldOffset(r.Var.Record, r.Field)
}

// fixed is the cell of r, unless its index is known only at run time, or is to panic then.
func (c *compiler) fixed(r ir.Ref) (cell int, ok bool) {
	if r.Index == nil {
		return c.base(r), true
	}
	index, ok := c.known(r.Index)
	return c.base(r) + int(index), ok && index < uint64(r.Holder().Len)
}

func (c *compiler) load(s *ir.Load) {
	from, isFixed := c.fixed(s.From)
	switch v := s.From.Var; {
	case isFixed && v.Mode == ir.Table:
		c.values[s.Result], c.constant[from] = from, true
	case v.Mode == ir.In && v.IsScalar(): // Its cell is the argument's.
		c.values[s.Result] = from
	case isFixed:
		c.values[s.Result] = c.read(from)
	default:
		if v.Mode != ir.Table {
			c.catchUp()
		}
		base, n, index, to := c.base(s.From), s.From.Holder().Len, c.cell(s.From.Index), c.define(s.Result)
		c.do(func(cells []uint64) { cells[to] = cells[base : base+n][cells[index]] })
	}
}

func (c *compiler) store(s *ir.Store) {
	if s.To.Var.Mode == ir.Buffer {
		c.put(s.To, 0, s.Value)
		return
	}
	if to, ok := c.fixed(s.To); ok {
		c.write(to, s.Value)
		return
	}
	c.catchUp()
	base, n, index, from := c.base(s.To), s.To.Holder().Len, c.cell(s.To.Index), c.cell(s.Value)
	c.do(func(cells []uint64) { cells[base : base+n][cells[index]] = cells[from] })
}

func (c *compiler) put(to ir.Ref, lane int, v *ir.Value) {
	m, index, from := c.m, c.cell(to.Index), c.cell(v)
	c.do(func(cells []uint64) { m.buffer.put(v.Type, cells[index]+uint64(lane), cells[from]) })
}

func (c *compiler) isAligned(element ir.Ref) func(cells []uint64) uint64 {
	m, index, size := c.m, c.cell(element.Index), uint64(element.Var.Type.Bytes())
	return func(cells []uint64) uint64 {
		return 1 - min(1, (uint64(m.buffer.Misalignment)+cells[index]*size)%ir.WideBytes)
	}
}

func (c *compiler) storeWide(s *ir.StoreWide) {
	claimed, isAligned := c.cell(s.Aligned), c.isAligned(s.To)
	c.do(func(cells []uint64) {
		if cells[claimed] > isAligned(cells) {
			panic("machine: a wide store is not aligned")
		}
	})
	for lane, v := range s.Values {
		c.put(s.To, lane, v)
	}
}

// storeRecord takes all fields to be of one type, which leaves no padding.
func (c *compiler) storeRecord(s *ir.StoreRecord) {
	c.catchUp()
	m, index, from, size := c.m, c.cell(s.To.Index), c.base(s.From), uint64(s.From.Var.Size())
	c.do(func(cells []uint64) {
		for i, word := range cells[from:][:size] {
			m.buffer.put(s.To.Var.Type, cells[index]*size+uint64(i), word)
		}
	})
}
