package ir

import (
	"math"
	"math/bits"
	"slices"
)

// Op is a pure operation on scalars.
//
// Integer ops wrap. Float ops round once, to nearest even, and are portable
// only while their operands and results are zero or normal numbers.
type Op uint8

// The ops. The op table gives their types and meanings.
const (
	Add Op = iota
	Sub
	Mul
	MulWide
	Quo
	MulHigh
	And
	Or
	Xor
	Not
	Shl
	Shr
	Rotl
	Clz
	Eq
	Ne
	Less
	LessEq
	Select
	Convert
	Bitcast
	Neg
	FAdd
	FMul
	FMA
	Scale
	ScaleAdd
	opCount
)

// Meaning computes one result of an op from its operands' bit patterns. t is
// the type that the op works on, and to the type of the result.
type Meaning func(t, to Type, a, b, c uint64) uint64

// In a signature, same stands for the type that the op works on, and chosen
// for a result type that the author names.
const (
	same Type = 0xfe + iota
	chosen
)

type opRow struct {
	name     string
	on       []Type
	operands []Type
	result   Type
	meanings []Meaning
}

var (
	unsigned = []Type{U32, U64}
	logical  = []Type{Bool, U32, U64}
	floats   = []Type{F32, F64}
	numbers  = []Type{U32, U64, I64, F32, F64}
	stored   = []Type{U16, U32, U64, I64, F32, F64}

	one, two, three = []Type{same}, []Type{same, same}, []Type{same, same, same}
	valueAndCount   = []Type{same, U32}
)

var opTable = [opCount]opRow{
	Add: {"add", unsigned, two, same, integer(func(a, b uint64) uint64 { return a + b })},
	Sub: {"sub", unsigned, two, same, integer(func(a, b uint64) uint64 { return a - b })},
	Mul: {"mul", unsigned, two, same, []Meaning{mulLow}},
	// The high and the low half of the double-width product.
	MulWide: {"mul_wide", unsigned, two, same, []Meaning{mulHigh, mulLow}},
	// The quotient, rounded down. The divisor must not be 0.
	Quo: {"quo", unsigned, two, same, integer(func(a, b uint64) uint64 { return a / b })},
	// The high half alone, which is one instruction on a GPU.
	MulHigh: {"mul_high", []Type{U32}, two, same, []Meaning{mulHigh}},

	And: {"and", logical, two, same, integer(func(a, b uint64) uint64 { return a & b })},
	Or:  {"or", logical, two, same, integer(func(a, b uint64) uint64 { return a | b })},
	Xor: {"xor", unsigned, two, same, integer(func(a, b uint64) uint64 { return a ^ b })},
	Not: {"not", logical, one, same, integer(func(a, _ uint64) uint64 { return ^a })},

	// Counts are taken modulo the width.
	Shl:  {"shl", unsigned, valueAndCount, same, shift(func(a, n, _ uint64) uint64 { return a << n })},
	Shr:  {"shr", unsigned, valueAndCount, same, shift(func(a, n, _ uint64) uint64 { return a >> n })},
	Rotl: {"rotl", unsigned, valueAndCount, same, shift(func(a, n, w uint64) uint64 { return a<<n | a>>(w-n) })},
	// The number of leading zeros; the width for zero.
	Clz: {"clz", unsigned, one, U32, []Meaning{leadingZeros}},

	Eq:     {"eq", unsigned, two, Bool, compare(func(a, b uint64) bool { return a == b })},
	Ne:     {"ne", unsigned, two, Bool, compare(func(a, b uint64) bool { return a != b })},
	Less:   {"less", unsigned, two, Bool, compare(func(a, b uint64) bool { return a < b })},
	LessEq: {"less_eq", unsigned, two, Bool, compare(func(a, b uint64) bool { return a <= b })},
	// The second operand if the first holds, else the third.
	Select: {"select", numbers, []Type{Bool, same, same}, same, []Meaning{selectOne}},

	// Integers wrap to integers and round to floats. A float truncates to an
	// integer, which must hold it. A 64-bit integer does not convert to f32,
	// which Go on 386 and Oclgrind both round wrongly.
	Convert: {"convert", stored, one, chosen, []Meaning{convert}},
	// The same bits, between a float and the unsigned type of its width.
	Bitcast: {"bitcast", []Type{U32, U64, F32, F64}, one, chosen, []Meaning{keepBits}},

	// The other sign, also for zero.
	Neg: {"neg", floats, one, same, []Meaning{negate}},
	// Never fused with, or reordered around, a neighbour.
	FAdd: {"add", floats, two, same, float(func(a, b float64) float64 { return a + b })},
	FMul: {"mul", floats, two, same, float(func(a, b float64) float64 { return a * b })},
	// a*b + c, rounded once.
	FMA: {"fma", floats, three, same, []Meaning{fusedMultiplyAdd}},
	// FMul and FMA where b is a constant power of two. The product is exact,
	// so a target needs neither a guard for it nor a fused instruction.
	Scale:    {"scale", floats, two, same, float(func(a, b float64) float64 { return a * b })},
	ScaleAdd: {"scale_add", floats, three, same, []Meaning{fusedMultiplyAdd}},
}

// Ops lists every op.
func Ops() []Op {
	ops := make([]Op, opCount)
	for i := range ops {
		ops[i] = Op(i)
	}
	return ops
}

func (op Op) String() string { return opTable[op].name }

// On lists the types that op works on.
func (op Op) On() []Type { return opTable[op].on }

// Meanings gives the meaning of each result of op.
func (op Op) Meanings() []Meaning { return opTable[op].meanings }

// OperandTypes gives the operands of op when it works on t.
func (op Op) OperandTypes(t Type) []Type {
	types := slices.Clone(opTable[op].operands)
	for i := range types {
		if types[i] == same {
			types[i] = t
		}
	}
	return types
}

// ResultTypes lists the types that op can give when it works on t.
func (op Op) ResultTypes(t Type) []Type {
	switch result := opTable[op].result; {
	case result == same:
		return []Type{t}
	case result != chosen:
		return []Type{result}
	}
	return slices.DeleteFunc(slices.Clone(op.On()), func(to Type) bool {
		return to == t || op == Bitcast && to.Bits() != t.Bits() || (t == U64 || t == I64) && to == F32
	})
}

// IsShift reports whether the second operand of op is a count of bits.
func (op Op) IsShift() bool { return op == Shl || op == Shr || op == Rotl }

func integer(f func(a, b uint64) uint64) []Meaning {
	return []Meaning{func(t, _ Type, a, b, _ uint64) uint64 { return f(a, b) & t.Mask() }}
}

func shift(f func(a, n, width uint64) uint64) []Meaning {
	return []Meaning{func(t, _ Type, a, n, _ uint64) uint64 {
		width := uint64(t.Bits())
		return f(a, n&(width-1), width) & t.Mask()
	}}
}

func compare(f func(a, b uint64) bool) []Meaning {
	return []Meaning{func(_, _ Type, a, b, _ uint64) uint64 {
		if f(a, b) {
			return 1
		}
		return 0
	}}
}

// float computes in f64, which is wide enough that rounding a sum or product
// of two f32 a second time does no harm.
func float(f func(a, b float64) float64) []Meaning {
	return []Meaning{func(t, _ Type, a, b, _ uint64) uint64 { return t.FloatBits(f(t.Float(a), t.Float(b))) }}
}

func mulLow(t, _ Type, a, b, _ uint64) uint64 { return a * b & t.Mask() }

func mulHigh(t, _ Type, a, b, _ uint64) uint64 {
	if t == U32 {
		return a * b >> 32
	}
	hi, _ := bits.Mul64(a, b)
	return hi
}

func leadingZeros(t, _ Type, a, _, _ uint64) uint64 { return uint64(t.Bits() - bits.Len64(a)) }

func keepBits(_, _ Type, a, _, _ uint64) uint64 { return a }

func negate(t, _ Type, a, _, _ uint64) uint64 { return a ^ 1<<(t.Bits()-1) }

func selectOne(_, _ Type, cond, a, b uint64) uint64 {
	if cond != 0 {
		return a
	}
	return b
}

func convert(t, to Type, a, _, _ uint64) uint64 {
	switch {
	case t.IsFloat() && to.IsFloat():
		return to.FloatBits(t.Float(a))
	case t.IsFloat():
		return truncate(t.Float(a), to)
	case to.IsFloat() && t == I64:
		return to.FloatBits(float64(int64(a)))
	case to.IsFloat():
		return to.FloatBits(float64(a))
	}
	return a & to.Mask()
}

func truncate(x float64, to Type) uint64 {
	switch x = math.Trunc(x); {
	case to == I64 && x >= -0x1p63 && x < 0x1p63:
		return uint64(int64(x))
	case to != I64 && x >= 0 && x < math.Ldexp(1, to.Bits()):
		return uint64(x)
	}
	panic("ir: a float does not fit the " + to.String() + " that it is converted to")
}

func fusedMultiplyAdd(t, _ Type, a, b, c uint64) uint64 {
	x, y, z := t.Float(a), t.Float(b), t.Float(c)
	if t == F64 {
		return t.FloatBits(math.FMA(x, y, z))
	}
	// The product is exact in f64. Rounding the sum to odd keeps the second
	// rounding, to f32, from seeing a tie that is not there.
	product := x * y
	sum := product + z
	zPart := sum - product
	lost := (product - (sum - zPart)) + (z - zPart)
	if lost != 0 && math.Float64bits(sum)&1 == 0 {
		sum = math.Nextafter(sum, math.Copysign(math.Inf(1), lost))
	}
	return t.FloatBits(sum)
}
