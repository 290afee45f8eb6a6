package goasm

import "github.com/rnggen/rnggen/internal/ir"

func (l lowering) convert(from *ir.Value, to ir.Type) *vector {
	x := l.vector(from)
	switch {
	case from.Type != ir.U32 && from.Type != ir.U64:
	case to == ir.F32:
		return l.toF32(x, from.MostBits() < 32)
	case to == ir.U32:
		return x
	case to == ir.U64:
		return l.mask(ir.U64, x, ir.U32.Mask())
	case to == ir.F64 && from.Type == ir.U32:
		return l.toF64(l.mask(ir.U64, x, ir.U32.Mask()))
	case to == ir.F64:
		return l.toF64(x)
	}
	return nil
}

func (l lowering) toF32(x *vector, fits31Bits bool) *vector {
	switch {
	case fits31Bits:
		return l.apply((*asm).VCVTDQ2PS, x)
	case l.evex:
		return l.apply((*asm).VCVTUDQ2PS, x)
	}
	// Both halves convert exactly, so only their sum rounds.
	high := l.commute((*asm).VMULPS, l.toF32(l.shift(ir.Shr, ir.U32, x, 16), true), l.float(ir.F32, 1<<16))
	low := l.toF32(l.mask(ir.U32, x, 1<<16-1), true)
	return l.commute((*asm).VADDPS, high, low)
}

func (l lowering) toF64(x *vector) *vector {
	if l.evex {
		return l.apply((*asm).VCVTUQQ2PD, x)
	}
	// Each half becomes the last digits of a power of two. Taking those off is exact, so only the sum rounds.
	high := l.commute(l.or(), l.shift(ir.Shr, ir.U64, x, 32), l.float(ir.F64, 1<<84))
	low := l.commute(l.or(), l.mask(ir.U64, x, ir.U32.Mask()), l.float(ir.F64, 1<<52))
	return l.commute((*asm).VADDPD, l.commute((*asm).VADDPD, high, l.float(ir.F64, -(1<<84+1<<52))), low)
}

func (l lowering) float(t ir.Type, x float64) *vector { return l.constant(t, t.FloatBits(x)) }
