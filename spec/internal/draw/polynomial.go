package draw

import (
	"slices"

	"github.com/rnggen/rnggen/internal/ir"
)

//go:generate go run ./fit coefficients.go

// polynomial has terms in rising powers of x - centre.
type polynomial struct {
	centre float64
	terms  []float64
}

// Horner evaluates a polynomial whose terms are in rising powers, one statement to a term.
func Horner(b *ir.Builder, name string, x *ir.Value, terms []float64) *ir.Value {
	last := len(terms) - 1
	sum := b.Local(name, x.FMA(ir.Real(terms[last]), ir.Real(terms[last-1])))
	for _, c := range slices.Backward(terms[:last-1]) {
		sum.Set(sum.Get().FMA(x, ir.Real(c)))
	}
	return sum.Get()
}

// longPolynomials evaluates any of several polynomials from one table. Even and
// odd powers are summed apart, which halves the latency.
type longPolynomials struct {
	table *ir.Var
	all   []polynomial
}

func newLongPolynomials(name, doc string, all ...polynomial) longPolynomials {
	var terms []float64
	for _, p := range all {
		falling := slices.Clone(p.terms)
		slices.Reverse(falling)
		terms = append(terms, falling...)
	}
	return longPolynomials{ir.NewFloatTable(name, doc, ir.F64, terms), all}
}

// evaluate computes polynomial n, which must have an even number of terms.
func (l longPolynomials) evaluate(b *ir.Builder, n int, x *ir.Value) *ir.Value {
	first := 0
	for _, p := range l.all[:n] {
		first += len(p.terms)
	}
	p := l.all[n]
	x = x.Add(ir.Real(-p.centre)).Named("x")
	square := x.Mul(x).Named("square")
	odd, even := b.Local("odd", b.Lookup(l.table, b.Const(ir.U32, uint64(first)))), b.Local("even", b.Lookup(l.table, b.Const(ir.U32, uint64(first+1))))
	b.For("i", ir.Lit(first+2), b.Const(ir.U32, uint64(first+len(p.terms))), ir.Lit(2), func(i *ir.Value) {
		odd.Set(odd.Get().FMA(square, b.Lookup(l.table, i)))
		even.Set(even.Get().FMA(square, b.Lookup(l.table, i.Add(ir.Lit(1)))))
	})
	return odd.Get().FMA(x, even.Get())
}

// cubicRow evaluates a row of unsigned coefficients, in rising powers, at x / 2^32.
func cubicRow(c []*ir.Value, x *ir.Value) *ir.Value {
	return c[0].Add(x.MulHigh(c[1].Add(x.MulHigh(c[2].Add(x.MulHigh(c[3])).Named("inner"))).Named("slope")))
}

func cubicTable(name, doc string, rows [][]uint64) *ir.Var {
	table := ir.NewTable(name, doc, ir.U32, rows)
	table.Compact = true
	return table
}
