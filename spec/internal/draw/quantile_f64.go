package draw

import (
	"sync"

	"github.com/rnggen/rnggen/internal/ir"
)

// These are functions of q = (word + 1/2) / 2^64.

// exactParts gives two f64 whose sum is (n + 1/2) * 2^e. Halves convert exactly, where 64 bits would round.
func exactParts(n *ir.Value, e int) (high, low *ir.Value) {
	halves := n.Split(ir.U32)
	return halves[1].To(ir.F64).Scale(e + 32).Named("high"), halves[0].To(ir.F64).FMA(power(e), power(e-1)).Named("low")
}

func expF64(b *ir.Builder, in []*ir.Value) *ir.Value {
	high, low := exactParts(in[0], -64)
	return NegLogOfSum(b, high, low)
}

func normalF64(b *ir.Builder, in []*ir.Value) *ir.Value {
	word := in[0]
	high, low := exactParts(word.Less(signBit(ir.F64)).Select(word, word.Not()).Named("folded"), -63)
	size := NormalSizeF64(b, high, low).Bitcast().Named("size")
	return size.Or(word.Not().And(signBit(ir.F64))).Bitcast()
}

// NormalSizeF64 is the size that a normal exceeds with probability high + low,
// which is from 2^-64 to below 1. 1 - high must be exact.
func NormalSizeF64(b *ir.Builder, high, low *ir.Value) *ir.Value {
	return b.Call(normalSize(), high, low)
}

var normalSize = sync.OnceValue(func() *ir.Func {
	terms := newLongPolynomials("normal_terms", "two polynomials for a normal f64, highest power first.", normalMiddle, normalTail)
	return ir.Define("normal_size", "returns the size that a normal exceeds with probability high + low.", func(b *ir.Builder) {
		high, low := b.Param("high", ir.F64), b.Param("low", ir.F64)
		outside := high.Add(low).Named("outside")
		inside := high.Neg().Add(ir.Real(1)).Add(low.Neg()).Named("inside")
		w := NegLog(b, outside.FMA(inside, outside)).Named("w")
		ratio := b.Local("ratio", b.Float(ir.F64, 0))
		b.IfElse(Magnitude(w).Less(ir.Lit(ir.F64.FloatBits(6))),
			func() { ratio.Set(terms.evaluate(b, 0, w)) },
			func() { ratio.Set(terms.evaluate(b, 1, NegLog(b, w.Scale(-6)))) })
		b.Return(inside.Mul(ratio.Get()))
	})
})
