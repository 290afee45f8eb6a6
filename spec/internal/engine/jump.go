package engine

import (
	"strings"

	"github.com/rnggen/rnggen/internal/ir"
)

// A linear step satisfies a polynomial P, so n steps are the same as the
// polynomial x^n mod P of the step. A jump applies one such polynomial, from a
// table, for each digit of n.

// jumpTable is such a table, for polynomials of type P.
type jumpTable[P any] struct {
	digitBits int
	x         P
	multiply  func(a, b P) P
	rows      []P
}

// addDigits adds the rows for n·2^shift steps, where n has the given number of
// bits. It returns the number of the first, named after what n counts.
func (t *jumpTable[P]) addDigits(counted string, shift, bits int) *ir.Constant {
	first, unit := len(t.rows), t.x
	for range shift {
		unit = t.multiply(unit, unit)
	}
	for range bits / t.digitBits {
		power := unit
		for range t.rowsPerDigit() {
			t.rows = append(t.rows, power)
			power = t.multiply(power, unit)
		}
		unit = power
	}
	return &ir.Constant{
		Name: strings.ToUpper(counted) + "_ROW", Doc: "the first row of the jump table for " + counted + "s.",
		Type: ir.U32, Bits: uint64(first),
	}
}

func (t *jumpTable[P]) rowsPerDigit() int { return 1<<t.digitBits - 1 }

// define builds apply_digits(s, first, n), given a way to apply one row to a state.
func (t *jumpTable[P]) define(state *ir.Record, apply func(b *ir.Builder, s ir.Ref, row *ir.Value)) *ir.Func {
	return ir.Define("apply_digits", "applies a row of the jump table for each digit of n, from row first on.", func(b *ir.Builder) {
		s := b.StateParam(ir.InOut, state)
		row, rest := b.Local("row", b.Param("first", ir.U32)), b.Local("rest", b.Param("n", ir.U64))
		b.Repeat(func() *ir.Value {
			digit := rest.Get().Mod(1 << t.digitBits).To(ir.U32).Named("digit")
			b.If(digit.Ne(ir.Lit(0)), func() { apply(b, s, row.Get().Add(digit).Sub(ir.Lit(1))) })
			row.Set(row.Get().Add(ir.Lit(t.rowsPerDigit())))
			rest.Set(rest.Get().Shr(ir.Lit(t.digitBits)))
			return rest.Get().Eq(ir.Lit(0))
		})
	})
}
