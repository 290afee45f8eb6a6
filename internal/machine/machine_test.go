package machine_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/rnggen/rnggen/internal/ir"
	"github.com/rnggen/rnggen/internal/machine"
)

func TestIntegerOpsKeepTheMeaningsOfTheOpTable(t *testing.T) {
	for _, op := range ir.Ops() {
		for _, on := range op.On() {
			for _, to := range op.ResultTypes(on) {
				if !on.IsFloat() {
					requireMeanings(t, op, on, to)
				}
			}
		}
	}
}

func requireMeanings(t *testing.T, op ir.Op, on, to ir.Type) {
	types := op.OperandTypes(on)
	compiled := machine.New().Compile(ir.Define("subject", "", func(b *ir.Builder) {
		var operands []ir.Operand
		for i, operandType := range types {
			operands = append(operands, b.Param(string(rune('a'+i)), operandType))
		}
		b.ReturnArray("out", b.Apply(op, on, to, operands...)...)
	}))
	edges := []uint64{0, 1, 31, 32, 33, 63, 64, 1 << 31, math.MaxUint32, 1 << 32, 1 << 63, 0x0123456789abcdef, math.MaxUint64}
	for _, x := range edges {
		for _, y := range edges {
			in := [3]uint64{x, y, ^y}
			for i, operandType := range types {
				in[i] &= operandType.Mask()
			}
			if op == ir.Quo && in[1] == 0 {
				continue
			}
			for i, got := range compiled.Call(in[:]...) {
				require.Equal(t, op.Meanings()[i](on, to, in[0], in[1], in[2]), got, "%s on %s of %#x", op, on, in)
			}
		}
	}
}

func TestAnUnrolledIndexOutOfRangePanicsWhenItIsReached(t *testing.T) {
	compiled := machine.New().Compile(ir.Define("subject", "", func(b *ir.Builder) {
		reached, words := b.Param("reached", ir.Bool), b.Array("words", b.Const(ir.U32, 1), b.Const(ir.U32, 2))
		b.If(reached, func() {
			b.For("i", ir.Lit(0), b.Const(ir.U32, 3), ir.Lit(1), func(i *ir.Value) { words.At(i).Set(i) })
		})
		b.ReturnArray("out", words.Elements()...)
	}))
	require.Equal(t, []uint64{1, 2}, compiled.Call(0))
	require.Panics(t, func() { compiled.Call(1) })
}
