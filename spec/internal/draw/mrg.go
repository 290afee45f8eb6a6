package draw

import (
	"math"

	"github.com/rnggen/rnggen/internal/ir"
)

// The vendors scale an MRG's word by one f64 multiplication. These functions
// give the same bits with integers, which Metal needs and no compiler flag can
// change. The factor must be a power of two times a number below 1 + 2^-20.

const fractionBits = 52

// splitFactor writes factor as (1 + excess·2^-52)·2^exponent.
func splitFactor(factor float64) (excess uint64, exponent int) {
	fraction, exponent := math.Frexp(factor)
	return uint64((2*fraction - 1) * (1 << fractionBits)), exponent - 1
}

// TruncatedProduct is the integer part of the f64 product of n and a factor of at least 1.
func TruncatedProduct(b *ir.Builder, n *ir.Value, factor float64) *ir.Value {
	excess, exponent := splitFactor(factor)
	whole := n.Shl(ir.Lit(exponent)).Named("whole")
	fraction := n.To(ir.U64).Mul(ir.Lit(excess << exponent)).Named("fraction")
	exact := whole.Add(fraction.Shr(ir.Lit(fractionBits)).To(ir.U32)).Named("exact")
	b.Comment("An f64 would round up to the next integer from half an ulp below it.")
	halfULP := b.Const(ir.U32, 1<<30).Shr(exact.Clz()).Named("half_ulp")
	return whole.Add(fraction.Add(halfULP.To(ir.U64)).Shr(ir.Lit(fractionBits)).To(ir.U32))
}

// RoundedProduct is the f64 product of n and factor, rounded again to an f32.
func RoundedProduct(b *ir.Builder, n *ir.Value, factor float64) *ir.Value {
	excess, exponent := splitFactor(factor)
	zeros := n.Clz().Named("zeros")
	top := n.Shl(zeros).To(ir.U64).Named("top")
	fraction := top.Mul(ir.Lit(excess)).Named("fraction")
	product := top.Shl(ir.Lit(31)).Add(shiftSticky(fraction, fractionBits-31)).Named("product")
	b.Comment("Round to 53 bits first, as the f64 does.")
	drop := product.Shr(ir.Lit(63)).To(ir.U32).Add(ir.Lit(10)).Named("drop")
	almostHalf := b.Const(ir.U64, 1).Shl(drop.Sub(ir.Lit(1))).Sub(ir.Lit(1)).Named("almost_half")
	digits := product.Add(almostHalf).Add(product.Shr(drop).Mod(2)).Shr(drop).Named("digits")
	const cut = 22
	scale := drop.Sub(zeros).Add(ir.Lit(127 + cut - 31 + exponent)).Shl(ir.Lit(23)).Bitcast().Named("scale")
	return shiftSticky(digits, cut).To(ir.U32).To(ir.F32).Mul(scale)
}

// shiftSticky is x >> n, made odd if any bit is lost. That keeps a later rounding right.
func shiftSticky(x *ir.Value, n ir.Lit) *ir.Value {
	mask := ir.Lit(1)<<n - 1
	return x.Or(x.And(mask).Add(mask)).Shr(n)
}
