// Package ir is the language that every engine and draw is written in.
//
// Values are typed and assigned once, memory is explicit, and control flow is
// structured. Every op has one meaning, which its row in the op table states.
package ir

import "math"

// Type is the type of a scalar.
type Type uint8

// The scalar types. U16 and I64 only convert; arithmetic is done on U32 and U64.
const (
	Bool Type = iota + 1
	U16
	U32
	U64
	I64
	F32
	F64
)

// Types lists every type.
var Types = []Type{Bool, U16, U32, U64, I64, F32, F64}

var typeTable = [...]struct {
	name string
	bits int
}{
	0:    {"no type", 0},
	Bool: {"bool", 1},
	U16:  {"u16", 16},
	U32:  {"u32", 32},
	U64:  {"u64", 64},
	I64:  {"i64", 64},
	F32:  {"f32", 32},
	F64:  {"f64", 64},
}

func (t Type) String() string { return typeTable[t].name }

// Bits is the width of t.
func (t Type) Bits() int { return typeTable[t].bits }

// Bytes is the size of t in memory.
func (t Type) Bytes() int { return (t.Bits() + 7) / 8 }

// Mask has the low Bits set.
func (t Type) Mask() uint64 { return math.MaxUint64 >> (64 - t.Bits()) }

// IsFloat reports whether t is F32 or F64.
func (t Type) IsFloat() bool { return t == F32 || t == F64 }

// Unsigned is the unsigned type that is as wide as the float type t.
func (t Type) Unsigned() Type { return map[Type]Type{F32: U32, F64: U64}[t] }

// Digits is the precision of the float type t, in bits.
func (t Type) Digits() int { return map[Type]int{F32: 24, F64: 53}[t] }

// Float reads a bit pattern of the float type t.
func (t Type) Float(bits uint64) float64 {
	if t == F32 {
		return float64(math.Float32frombits(uint32(bits)))
	}
	return math.Float64frombits(bits)
}

// FloatBits rounds x to the float type t and returns its bit pattern.
func (t Type) FloatBits(x float64) uint64 {
	if t == F32 {
		return uint64(math.Float32bits(float32(x)))
	}
	return math.Float64bits(x)
}

// PowerOfTwo returns e if bits is 2^e in the float type t.
func (t Type) PowerOfTwo(bits uint64) (e int, ok bool) {
	fraction, exponent := math.Frexp(t.Float(bits))
	return exponent - 1, fraction == 0.5
}
