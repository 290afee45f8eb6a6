package machine

import (
	"github.com/rnggen/rnggen/internal/ir"
)

// step is one statement, as a closure over the numbers of its cells.
type step func(cells []uint64)

func run(steps []step, cells []uint64) {
	for _, s := range steps {
		s(cells)
	}
}

// compiler turns statements into steps. It inlines every call, which binds
// arrays and records to their cells once and for all.
type compiler struct {
	m      *Machine
	values map[*ir.Value]int
	vars   map[*ir.Var]int
}

func (c compiler) cell(v *ir.Value) int {
	if _, ok := c.values[v]; !ok {
		c.values[v] = c.m.allocate(1)
		if v.Const != nil {
			c.m.cells[c.values[v]] = v.Const.Bits
		}
	}
	return c.values[v]
}

// base is the first cell of the variable or field that r is in.
func (c compiler) base(r ir.Ref) int {
	switch {
	case r.Var.Mode == ir.Table:
		return c.m.cellsOfTable(r.Var)
	case r.Field == nil:
		return c.vars[r.Var]
	}
	return c.vars[r.Var] + fieldOffset(r.Var.Record, r.Field)
}

// fixed is the cell of r, unless its index is known only at run time.
func (c compiler) fixed(r ir.Ref) (cell int, ok bool) {
	switch {
	case r.Index == nil:
		return c.base(r), true
	case r.Index.Const != nil:
		return c.base(r) + int(r.Index.Const.Bits), true
	}
	return 0, false
}

func move(to, from int) step { return func(cells []uint64) { cells[to] = cells[from] } }

func (c compiler) moves(to int, values []*ir.Value) []step {
	var steps []step
	for i, v := range values {
		steps = append(steps, move(to+i, c.cell(v)))
	}
	return steps
}

func (c compiler) function(fn *ir.Func, result int) []step {
	c.vars[fn.Result] = result
	var steps []step
	if fn.Result != nil && fn.Result.Record != nil {
		end := result + fn.Result.Size()
		steps = append(steps, func(cells []uint64) { clear(cells[result:end]) })
	}
	return append(steps, c.block(fn.Body, result)...)
}

func (c compiler) block(b ir.Block, result int) []step {
	var steps []step
	for _, s := range b {
		steps = append(steps, c.stmt(s, result)...)
	}
	return steps
}

func (c compiler) stmt(s ir.Stmt, result int) []step {
	switch s := s.(type) {
	case *ir.Compute:
		return c.compute(s)
	case *ir.Load:
		return []step{c.load(s)}
	case *ir.Store:
		return []step{c.store(s)}
	case *ir.StoreWide:
		return c.storeWide(s)
	case *ir.StoreRecord:
		return []step{c.storeRecord(s)}
	case *ir.IsAligned:
		to, isAligned := c.cell(s.Result), c.isAligned(s.Element)
		return []step{func(cells []uint64) { cells[to] = isAligned(cells) }}
	case *ir.Declare:
		c.vars[s.Var] = c.m.allocate(s.Var.Size())
		return c.moves(c.vars[s.Var], s.Values)
	case *ir.Call:
		return c.call(s)
	case *ir.Return:
		return c.moves(result, s.Values)
	case *ir.If:
		return []step{c.branch(s, result)}
	case *ir.For:
		return []step{c.count(s, result)}
	case *ir.Repeat:
		return []step{c.repeat(s, result)}
	}
	return nil
}

func (c compiler) compute(s *ir.Compute) []step {
	var in [3]int
	for i, arg := range s.Args {
		in[i] = c.cell(arg)
	}
	var steps []step
	for i, meaning := range s.Op.Meanings() {
		out, t, to, x, y, z := c.cell(s.Results[i]), s.Type, s.Results[i].Type, in[0], in[1], in[2]
		steps = append(steps, func(cells []uint64) { cells[out] = meaning(t, to, cells[x], cells[y], cells[z]) })
	}
	return steps
}

func (c compiler) load(s *ir.Load) step {
	to := c.cell(s.Result)
	if from, ok := c.fixed(s.From); ok {
		return move(to, from)
	}
	base, n, index := c.base(s.From), s.From.Holder().Len, c.cell(s.From.Index)
	return func(cells []uint64) { cells[to] = cells[base : base+n][cells[index]] }
}

func (c compiler) store(s *ir.Store) step {
	if s.To.Var.Mode == ir.Buffer {
		return c.put(s.To, 0, s.Value)
	}
	from := c.cell(s.Value)
	if to, ok := c.fixed(s.To); ok {
		return move(to, from)
	}
	base, n, index := c.base(s.To), s.To.Holder().Len, c.cell(s.To.Index)
	return func(cells []uint64) { cells[base : base+n][cells[index]] = cells[from] }
}

func (c compiler) put(to ir.Ref, lane int, v *ir.Value) step {
	index, from := c.cell(to.Index), c.cell(v)
	return func(cells []uint64) { c.m.buffer.put(v.Type, cells[index]+uint64(lane), cells[from]) }
}

func (c compiler) isAligned(element ir.Ref) func(cells []uint64) uint64 {
	index, size := c.cell(element.Index), uint64(element.Var.Type.Bytes())
	return func(cells []uint64) uint64 {
		return 1 - min(1, (uint64(c.m.buffer.Misalignment)+cells[index]*size)%ir.WideBytes)
	}
}

func (c compiler) storeWide(s *ir.StoreWide) []step {
	claimed, isAligned := c.cell(s.Aligned), c.isAligned(s.To)
	steps := []step{func(cells []uint64) {
		if cells[claimed] > isAligned(cells) {
			panic("machine: a wide store is not aligned")
		}
	}}
	for lane, v := range s.Values {
		steps = append(steps, c.put(s.To, lane, v))
	}
	return steps
}

// storeRecord takes all fields to be of one type, which leaves no padding.
func (c compiler) storeRecord(s *ir.StoreRecord) step {
	index, from, size := c.cell(s.To.Index), c.base(s.From), uint64(s.From.Var.Size())
	return func(cells []uint64) {
		for i, word := range cells[from:][:size] {
			c.m.buffer.put(s.To.Var.Type, cells[index]*size+uint64(i), word)
		}
	}
}

func (c compiler) call(s *ir.Call) []step {
	for i, param := range s.Func.Params {
		if arg := s.Args[i]; arg.Value != nil {
			c.vars[param] = c.cell(arg.Value)
		} else {
			c.vars[param] = c.base(arg.Ref)
		}
	}
	if s.Declares {
		c.vars[s.Into.Var] = c.m.allocate(s.Into.Var.Size())
	}
	result := 0
	switch {
	case s.Into != nil:
		result = c.base(*s.Into)
	case s.Result != nil:
		result = c.cell(s.Result)
	}
	return c.function(s.Func, result)
}

func (c compiler) branch(s *ir.If, result int) step {
	cond, then, otherwise := c.cell(s.Cond), c.block(s.Then, result), c.block(s.Else, result)
	return func(cells []uint64) {
		if cells[cond] != 0 {
			run(then, cells)
		} else {
			run(otherwise, cells)
		}
	}
}

func (c compiler) count(s *ir.For, result int) step {
	index, from, to, stride := c.cell(s.Index), c.cell(s.From), c.cell(s.To), c.cell(s.Step)
	body, mask := c.block(s.Body, result), s.Index.Type.Mask()
	return func(cells []uint64) {
		for i := cells[from]; i < cells[to]; i = (i + cells[stride]) & mask {
			cells[index] = i
			run(body, cells)
		}
	}
}

func (c compiler) repeat(s *ir.Repeat, result int) step {
	body, until := c.block(s.Body, result), c.cell(s.Until)
	return func(cells []uint64) {
		for run(body, cells); cells[until] == 0; {
			run(body, cells)
		}
	}
}
