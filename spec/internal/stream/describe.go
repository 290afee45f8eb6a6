package stream

import (
	"fmt"

	"github.com/rnggen/rnggen/internal/blueprint"
	"github.com/rnggen/rnggen/internal/ir"
	"github.com/rnggen/rnggen/spec/internal/draw"
)

func describe(draws []draw.Draw) []*blueprint.Draw {
	described := make([]*blueprint.Draw, len(draws))
	for i, d := range draws {
		described[i] = d.Describe()
	}
	return described
}

func wordUnit(word ir.Type) string { return fmt.Sprintf("%d-bit words", word.Bits()) }

// Warner is a blueprint.Generator's Warn.
type Warner = func(a blueprint.Address, saved []uint64) []string

// warnOfStream warns of a stream that has more than the given number of bits.
func warnOfStream(bits int) Warner {
	return func(a blueprint.Address, _ []uint64) []string {
		switch {
		case bits >= 64 || a.Stream>>bits == 0:
			return nil
		case bits == 0:
			return []string{fmt.Sprintf("this generator has no streams, so stream %d gives the values of stream 0", a.Stream)}
		}
		return []string{fmt.Sprintf("only %d bits of the stream count, so it is the same as stream %d", bits, a.Stream&(1<<bits-1))}
	}
}

// both joins the warnings of two Warners; the second may be nil.
func both(first, second Warner) Warner {
	if second == nil {
		return first
	}
	return func(a blueprint.Address, saved []uint64) []string {
		return append(first(a, saved), second(a, saved)...)
	}
}

func countConstant(name, doc string, n int) *ir.Constant {
	return &ir.Constant{Name: name, Doc: doc, Type: ir.U32, Bits: uint64(n)}
}

// rowBelow keeps a row number inside its table, and gives the check by which Go refuses any other.
func rowBelow(rows *ir.Constant, param string, t ir.Type) (clamp func(*ir.Builder, *ir.Value) *ir.Value, check blueprint.Check) {
	clamp = func(b *ir.Builder, row *ir.Value) *ir.Value {
		return row.Less(ir.Lit(rows.Bits)).Select(row.To(ir.U32), b.Const(ir.U32, rows.Bits-1)).Named("kept")
	}
	return clamp, blueprint.Check{
		Holds: ir.Define("has_"+param, "reports whether the table has the "+param+".", func(b *ir.Builder) {
			b.Return(b.Param(param, t).Less(ir.Lit(rows.Bits)))
		}),
		Otherwise: fmt.Sprintf("the %s must be below %d", param, rows.Bits),
	}
}
