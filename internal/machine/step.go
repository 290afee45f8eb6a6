package machine

import (
	"math/bits"

	"github.com/rnggen/rnggen/internal/ir"
)

// step is one statement, or one result of it, over the numbers of its cells.
type step struct {
	code      code
	out, x, y int32
	// mask has the bits of the type that it works on.
	mask uint64
	do   func(cells []uint64)
}

// code says what a step does. All but the first are short cuts for the commonest
// steps, since a call costs several times as much as they do.
type code uint8

const (
	callsDo code = iota
	moves
	adds
	subtracts
	multiplies
	multipliesHigh32
	ands
	ors
	xors
	shiftsLeft
	shiftsRight
	rotates32
	rotates64
	narrows
)

func move(to, from int) step { return step{code: moves, out: int32(to), x: int32(from)} }

var shortCuts = map[ir.Op]code{
	ir.Add: adds, ir.Sub: subtracts, ir.Mul: multiplies,
	ir.And: ands, ir.Or: ors, ir.Xor: xors, ir.Shl: shiftsLeft, ir.Shr: shiftsRight, ir.Bitcast: moves,
}

// codeOf chooses the step for one result of s. The op table has the meaning that it must keep.
func codeOf(s *ir.Compute, result int) code {
	switch {
	case s.Op == ir.MulWide && result == 1:
		return multiplies
	case (s.Op == ir.MulWide || s.Op == ir.MulHigh) && s.Type == ir.U32:
		return multipliesHigh32
	case s.Op == ir.Rotl && s.Type == ir.U32:
		return rotates32
	case s.Op == ir.Rotl:
		return rotates64
	case s.Op == ir.Convert && !s.Type.IsFloat() && !s.Results[0].Type.IsFloat():
		return narrows
	}
	return shortCuts[s.Op]
}

func run(steps []step, cells []uint64) {
	for i := range steps {
		switch s := &steps[i]; s.code {
		case callsDo:
			s.do(cells)
		case moves:
			cells[s.out] = cells[s.x]
		case adds:
			cells[s.out] = (cells[s.x] + cells[s.y]) & s.mask
		case subtracts:
			cells[s.out] = (cells[s.x] - cells[s.y]) & s.mask
		case multiplies:
			cells[s.out] = cells[s.x] * cells[s.y] & s.mask
		case multipliesHigh32:
			cells[s.out] = cells[s.x] * cells[s.y] >> 32
		case ands:
			cells[s.out] = cells[s.x] & cells[s.y]
		case ors:
			cells[s.out] = cells[s.x] | cells[s.y]
		case xors:
			cells[s.out] = cells[s.x] ^ cells[s.y]
		case shiftsLeft:
			cells[s.out] = cells[s.x] << (cells[s.y] & s.countMask()) & s.mask
		case shiftsRight:
			cells[s.out] = cells[s.x] >> (cells[s.y] & s.countMask())
		case rotates32:
			cells[s.out] = uint64(bits.RotateLeft32(uint32(cells[s.x]), int(cells[s.y]&31)))
		case rotates64:
			cells[s.out] = bits.RotateLeft64(cells[s.x], int(cells[s.y]&63))
		case narrows:
			cells[s.out] = cells[s.x] & s.mask
		}
	}
}

// countMask is 31 or 63, by the width of the type.
func (s *step) countMask() uint64 { return s.mask>>58&32 | 31 }
