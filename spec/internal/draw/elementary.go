package draw

import (
	"math"
	"sync"

	"github.com/rnggen/rnggen/internal/ir"
)

// No two platforms agree on a logarithm or a sine, and some round a quotient or
// a root wrongly. These functions need only ops that round once, and so give
// the same bits everywhere. Each takes an f32 or an f64, which must be zero or normal.

// byFloat is a function that is defined once for each float type.
type byFloat map[ir.Type]func() *ir.Func

func defineForFloats(name, doc string, body func(b *ir.Builder, t ir.Type)) byFloat {
	funcs := byFloat{}
	for _, t := range []ir.Type{ir.F32, ir.F64} {
		funcs[t] = sync.OnceValue(func() *ir.Func {
			return ir.Define(name+"_"+t.String(), doc, func(b *ir.Builder) { body(b, t) })
		})
	}
	return funcs
}

func (f byFloat) call(b *ir.Builder, args ...*ir.Value) *ir.Value {
	return b.Call(f[args[0].Type](), ir.Arguments(args)...)
}

func by[T any](t ir.Type, forF32, forF64 T) T {
	if t == ir.F32 {
		return forF32
	}
	return forF64
}

func power(e int) ir.Real { return ir.Real(math.Ldexp(1, e)) }

func signBit(t ir.Type) ir.Lit { return 1 << (t.Bits() - 1) }

// Magnitude is the bit pattern of x without its sign. Magnitudes compare as the numbers do.
func Magnitude(x *ir.Value) *ir.Value { return x.Bitcast().And(signBit(x.Type) - 1) }

// Sign is the sign bit of x, in its place.
func Sign(x *ir.Value) *ir.Value { return x.Bitcast().And(signBit(x.Type)) }

// Divide is n / d, for a positive d. With sizes from 2^-50 to 2^50
// it is the nearest float 999 times in 1,000, and otherwise its neighbour.
func Divide(b *ir.Builder, n, d *ir.Value) *ir.Value { return divide.call(b, n, d) }

var divide = defineForFloats("divide", "returns n / d for d > 0, by Newton's method.", func(b *ir.Builder, t ir.Type) {
	n, d := b.Param("n", t), b.Param("d", t)
	// The guess is within 5.1%.
	y := b.Local("y", b.Const(t.Unsigned(), by[uint64](t, 0x7EF311C7, 0x7FDE623822FC16E6)).Sub(d.Bitcast()).Bitcast())
	b.Times("i", by(t, 2, 3), func(*ir.Value) { y.Set(y.Get().FMA(d.Neg().FMA(y.Get(), ir.Real(1)), y.Get())) })
	q := n.Mul(y.Get()).Named("q")
	b.Return(d.Neg().FMA(q, n).FMA(y.Get(), q))
})

// Sqrt is the square root of the size of x. From 2^-100 up it is the nearest
// f32, or within one step of the nearest f64.
func Sqrt(b *ir.Builder, x *ir.Value) *ir.Value { return sqrt.call(b, x) }

var sqrt = defineForFloats("sqrt", "returns the square root of |x|, by Goldschmidt's method.", func(b *ir.Builder, t ir.Type) {
	pattern := Magnitude(b.Param("x", t)).Named("pattern")
	size := pattern.Bitcast().Named("size")
	// Lomont's guess at 1 / sqrt, which is within 3.5%.
	guess := b.Const(t.Unsigned(), by[uint64](t, 0x5F375A86, 0x5FE6EB50C7B537A9)).Sub(pattern.Shr(ir.Lit(1))).Bitcast().Named("guess")
	root, inverse := b.Local("root", size.Mul(guess)), b.Local("half_inverse", guess.Scale(-1))
	b.Times("i", by(t, 3, 4), func(*ir.Value) {
		miss := root.Get().Neg().FMA(inverse.Get(), ir.Real(0.5)).Named("miss")
		root.Set(root.Get().FMA(miss, root.Get()))
		inverse.Set(inverse.Get().FMA(miss, inverse.Get()))
	})
	b.Return(root.Get().Neg().FMA(root.Get(), size).FMA(inverse.Get(), root.Get()))
})

// NegLog is -ln x, for x above 0 and up to 1.4, within 2 ulp.
func NegLog(b *ir.Builder, x *ir.Value) *ir.Value { return NegLogOfSum(b, x, b.Float(x.Type, 0)) }

// NegLogOfSum is -ln(high + low), as if the sum were not rounded. So with a high
// of 1 it is -log1p(low). The sum must be above 0 and up to 1.4.
func NegLogOfSum(b *ir.Builder, high, low *ir.Value) *ir.Value { return negLog.call(b, high, low) }

var negLog = defineForFloats("neg_log", "returns -ln(high + low), for a sum above 0 and up to 1.4.", func(b *ir.Builder, t ir.Type) {
	high, low := b.Param("high", t), b.Param("low", t)
	fractionBits := ir.Lit(t.Digits() - 1)
	b.Comment("The sum is (1 - d) / 2^k, with 1 - d between 0.707 and 1.415.")
	k := b.Const(t.Unsigned(), t.FloatBits(math.Sqrt2)).Sub(high.Add(low).Bitcast()).Shr(fractionBits).Named("k")
	scale := k.Shl(fractionBits).Add(ir.Lit(t.FloatBits(-1))).Bitcast().Named("scale")
	d := low.FMA(scale, high.FMA(scale, ir.Real(1))).Named("d")
	s := Divide(b, d, d.Neg().Add(ir.Real(2))).Named("s")
	z := s.Mul(s).Named("z")
	rest := Horner(b, "p", z, by(t, logF32, logF64).terms).FMA(z, d).Named("rest")
	b.Return(k.To(ir.U32).To(t).FMA(ir.Real(math.Ln2), s.FMA(rest, d)))
})

// SinCos is the sine and the cosine of an angle from 0 to 8, within 2 ulp; or
// for an f32 next to a zero, within 2^-44.
func SinCos(b *ir.Builder, angle *ir.Value) (sin, cos *ir.Value) {
	both := b.CallAs("trig", sinCos[angle.Type](), angle).Elements()
	return both[0], both[1]
}

var sinCos = defineForFloats("sin_cos", "gives the sine and the cosine of an angle from 0 to 8.", func(b *ir.Builder, t ir.Type) {
	const quarter = math.Pi / 2
	angle := b.Param("angle", t)
	quarters := angle.FMA(ir.Real(1/quarter), ir.Real(0.5)).To(ir.U32).Named("quarters")
	k := quarters.To(t).Named("k")
	// What rounding takes from pi / 2.
	lost := by[float64](t, quarter-0x1.921fb6p0, quarter-0x1.921fb54442d18p0)
	x := k.FMA(ir.Real(-lost), k.FMA(ir.Real(-quarter), angle)).Named("x")
	z := x.Mul(x).Named("z")
	sin := Horner(b, "p", z, by(t, sineF32, sineF64).terms).Mul(z).FMA(x, x).Bitcast().Named("sine")
	cos := Horner(b, "q", z, by(t, cosineF32, cosineF64).terms).FMA(z, ir.Real(1)).Bitcast().Named("cosine")
	exchanged := quarters.Mod(2).Ne(ir.Lit(0)).Named("exchanged")
	signed := func(pattern, quarters *ir.Value) *ir.Value {
		return pattern.Xor(quarters.And(ir.Lit(2)).To(t.Unsigned()).Shl(ir.Lit(t.Bits() - 2))).Bitcast()
	}
	b.ReturnArray("out", signed(exchanged.Select(cos, sin), quarters), signed(exchanged.Select(sin, cos), quarters.Add(ir.Lit(1))))
})
