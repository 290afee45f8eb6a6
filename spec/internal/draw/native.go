package draw

import "github.com/rnggen/rnggen/internal/ir"

// The native draws. They use integer ops and exact conversions only.
var (
	U32 = New("u32", ir.U32, "a uniform 32-bit integer", "[0, 2^32)", OneWord, nil)
	U64 = New("u64", ir.U64, "a uniform 64-bit integer", "[0, 2^64)", WideWord, nil)
	F32 = Uniform(ir.F32, "[0, 1)", OneWord, topBits(ir.F32, 24))
	F64 = Uniform(ir.F64, "[0, 1)", WideWord, topBits(ir.F64, 53))
)

// topBits reads the n highest bits of a word as a fraction.
func topBits(t ir.Type, n int) func(*ir.Builder, []*ir.Value) *ir.Value {
	return func(_ *ir.Builder, in []*ir.Value) *ir.Value {
		return in[0].Shr(ir.Lit(in[0].Type.Bits() - n)).To(t).Scale(-n)
	}
}
