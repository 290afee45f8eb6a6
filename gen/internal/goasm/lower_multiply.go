package goasm

import "github.com/rnggen/rnggen/internal/ir"

// Patterns for the shuffles of 32-bit words.
const oddToEven, oddWords, evenWords = 0b11_11_01_01, 0b11_01_11_01, 0b10_00_10_00

func (l lowering) mul(t ir.Type, a, b *vector) *vector {
	if t == ir.U32 {
		return l.commute((*asm).VPMULLD, a, b)
	}
	_, lo := l.mulWide(t, a, b)
	return lo
}

func (l lowering) mulWide(t ir.Type, a, b *vector) (hi, lo *vector) {
	switch {
	case t == ir.U64:
		return l.mulWide64(a, b)
	case l.lane == ir.U64:
		product := l.product(a, b)
		return l.highHalf(product), product
	case !a.uniform && !b.uniform:
		b = l.inOrder(b, a.shuffled)
	}
	oddLanes := func(v *vector) *vector {
		if v.uniform {
			return v
		}
		return l.highHalf(v)
	}
	odd, even := l.product(oddLanes(a), oddLanes(b)), l.product(a, b)
	hi = l.apply(immediate((*asm).VSHUFPS, oddWords), odd, even)
	lo = l.apply(immediate((*asm).VSHUFPS, evenWords), odd, even)
	hi.shuffled, lo.shuffled = !even.shuffled, !even.shuffled
	return hi, lo
}

// mulWide64 is long multiplication, in halves. No sum can overflow.
func (l lowering) mulWide64(a, b *vector) (hi, lo *vector) {
	plus := func(x, y *vector) *vector { return l.commute(add.on(ir.U64), x, y) }
	carry := func(x *vector) *vector { return l.shift(ir.Shr, ir.U64, x, 32) }
	aHigh, bHigh := l.highHalf(a), l.highHalf(b)
	first := l.product(a, b)
	second := plus(l.product(aHigh, b), carry(first))
	third := plus(l.product(a, bHigh), l.mask(ir.U64, second, ir.U32.Mask()))
	hi = plus(plus(l.product(aHigh, bHigh), carry(second)), carry(third))
	halves := l.apply(immediate((*asm).VSHUFPS, evenWords), third, first)
	return hi, l.apply(immediate((*asm).VPSHUFD, exchangeMiddleLanes), halves)
}

// product multiplies the low halves of every 64 bits.
func (l lowering) product(a, b *vector) *vector { return l.commute((*asm).VPMULUDQ, a, b) }

// highHalf moves the high half of every 64 bits into the low one.
func (l lowering) highHalf(v *vector) *vector {
	if l.highHalves[v] == nil {
		down := immediate((*asm).VPSHUFD, oddToEven)
		if l.evex && l.lane == ir.U32 {
			// Shuffles and shifts have one port each there, and a widening multiply's shuffles fill theirs.
			down = immediate((*asm).VPSRLQ, 32)
		}
		l.highHalves[v] = l.apply(down, v)
	}
	return l.highHalves[v]
}
