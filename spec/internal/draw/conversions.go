package draw

import "github.com/rnggen/rnggen/internal/ir"

// OneToZero turns a uniform in (0, 1] into one in [0, 1) by replacing 1 with 0.
func OneToZero(b *ir.Builder, u *ir.Value) *ir.Value {
	isOne := u.Named("u").Bitcast().Eq(ir.Lit(u.Type.FloatBits(1)))
	return isOne.Select(b.Float(u.Type, 0), u)
}

// CurandF64 is cuRAND's f64 of two words, in (0, 1].
func CurandF64(x, y *ir.Value) *ir.Value {
	return x.To(ir.U64).Xor(y.To(ir.U64).Shl(ir.Lit(21))).To(ir.F64).ScaleAdd(-53, -54)
}

var belowOne = &ir.Constant{
	Name: "SCALE", Doc: "2^-31 - 2^-55, which keeps 2^31 below 1.", Type: ir.F32, Bits: 0x2fffffff,
}

// Low31F32 scales the low 31 bits of a word into [0, 1).
func Low31F32(word *ir.Value) *ir.Value {
	return word.And(ir.Lit(1<<31 - 1)).To(ir.F32).Mul(belowOne)
}
