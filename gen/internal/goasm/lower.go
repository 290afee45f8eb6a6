package goasm

import (
	"slices"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/rnggen/rnggen/internal/ir"
)

// lowering chooses instructions for a flattened function of a counter and a key.
type lowering struct {
	*program
	vectors map[*ir.Value]*vector
	users   map[*ir.Value][]ir.Stmt
}

// lower returns the function's results, or false if it has an op with no vector form here.
func (p *program) lower(flat *ir.Func, lowWord int) ([]*vector, bool) {
	l := lowering{p, map[*ir.Value]*vector{}, map[*ir.Value][]ir.Stmt{}}
	for _, s := range flat.Body {
		for _, v := range ir.PartsOf(s).Operands {
			l.users[v] = append(l.users[v], s)
		}
	}
	var results []*vector
	for _, s := range flat.Body {
		parts := ir.PartsOf(s)
		if slices.ContainsFunc(slices.Concat(parts.Operands, parts.Results), func(v *ir.Value) bool { return v.Type.Bits() > 32 }) {
			return nil, false
		}
		switch s := s.(type) {
		case *ir.Load:
			l.vectors[s.Result] = l.input(s.From.Var == flat.Params[0], int(s.From.Index.Const.Bits), lowWord)
		case *ir.Compute:
			if !l.compute(s) {
				return nil, false
			}
		case *ir.Return:
			results = l.all(s.Values)
		}
	}
	return results, true
}

func (l lowering) input(isCounter bool, word, lowWord int) *vector {
	switch {
	case !isCounter:
		return l.broadcast(operand.Mem{Base: keyPointer, Disp: 4 * word})
	case word != lowWord:
		return l.broadcast(operand.Mem{Base: counterPointer, Disp: 4 * word})
	}
	next := func(c *build.Context, o ...operand.Op) {
		move(c, l.blockNumbers(), o[1])
		c.VPADDD(o[0], l.blockNumbers(), l.blockNumbers())
	}
	return l.inLoop(next, false, l.constant(uint32(l.lanes())))
}

func (l lowering) vector(v *ir.Value) *vector {
	if v.Const != nil {
		return l.constant(uint32(v.Const.Bits))
	}
	return l.vectors[v]
}

func (l lowering) all(values []*ir.Value) []*vector {
	vectors := make([]*vector, len(values))
	for i, v := range values {
		vectors[i] = l.vector(v)
	}
	return vectors
}

func (l lowering) compute(s *ir.Compute) bool {
	var result *vector
	switch {
	case s.Type == ir.Bool, s.Op == ir.Select && s.Args[0].Const != nil:
	case s.Results[0].Type == ir.Bool, s.Op == ir.Xor && l.isInnerXor(s.Results[0]):
		// Its user takes it in.
		return true
	case s.Op == ir.MulWide:
		result, l.vectors[s.Results[1]] = l.mulWide(l.vector(s.Args[0]), l.vector(s.Args[1]))
	case s.Op.IsShift():
		if n := s.Args[1].Const; n != nil {
			result = l.shift(s.Op, l.vector(s.Args[0]), n.Bits)
		}
	case s.Op == ir.Xor:
		result = l.xorAll(l.xorTerms(s))
	case s.Op == ir.Select:
		result = l.choose(s.Args[0].Def.(*ir.Compute), l.vector(s.Args[1]), l.vector(s.Args[2]))
	default:
		result = l.arithmetic(s, l.all(s.Args))
	}
	l.vectors[s.Results[0]] = result
	return result != nil
}

func (l lowering) arithmetic(s *ir.Compute, in []*vector) *vector {
	commutative := map[ir.Op]opcode{
		ir.Add: (*build.Context).VPADDD, ir.Mul: (*build.Context).VPMULLD, ir.And: l.and(), ir.Or: l.or(),
		ir.FAdd: (*build.Context).VADDPS, ir.FMul: (*build.Context).VMULPS, ir.Scale: (*build.Context).VMULPS,
	}
	switch {
	case commutative[s.Op] != nil:
		return l.commute(commutative[s.Op], in[0], in[1])
	case s.Op == ir.Sub:
		return l.apply((*build.Context).VPSUBD, in[1], in[0])
	case s.Op == ir.ScaleAdd:
		return l.commute(commutative[ir.FAdd], l.commute(commutative[ir.Scale], in[0], in[1]), in[2])
	case s.Op == ir.Bitcast:
		return in[0]
	case s.Op == ir.Convert && s.Type == ir.U32 && s.Results[0].Type == ir.F32:
		return l.toFloat(in[0], s.Args[0].MostBits() < 32)
	}
	return nil
}

func (l lowering) shift(op ir.Op, x *vector, n uint64) *vector {
	by := func(shift opcode) *vector { return l.apply(immediate(shift, n), x) }
	switch {
	case op == ir.Shl:
		return by((*build.Context).VPSLLD)
	case op == ir.Shr:
		return by((*build.Context).VPSRLD)
	case l.evex:
		return by((*build.Context).VPROLD)
	}
	return l.apply(l.or(), l.shift(ir.Shl, x, n), l.shift(ir.Shr, x, 32-n))
}

// mulWide multiplies the even and the odd lanes apart, and sorts the halves.
func (l lowering) mulWide(a, b *vector) (hi, lo *vector) {
	const oddToEven, highHalves, lowHalves = 0b11_11_01_01, 0b11_01_11_01, 0b10_00_10_00
	if !a.uniform && !b.uniform {
		b = l.inOrder(b, a.shuffled)
	}
	down := immediate((*build.Context).VPSHUFD, oddToEven)
	if l.evex {
		// Shuffles and shifts have one port each there, and the shuffles below fill theirs.
		down = immediate((*build.Context).VPSRLQ, 32)
	}
	oddLanes := func(v *vector) *vector {
		if v.uniform {
			return v
		}
		return l.apply(down, v)
	}
	odd := l.commute((*build.Context).VPMULUDQ, oddLanes(a), oddLanes(b))
	even := l.commute((*build.Context).VPMULUDQ, a, b)
	hi = l.apply(immediate((*build.Context).VSHUFPS, highHalves), odd, even)
	lo = l.apply(immediate((*build.Context).VSHUFPS, lowHalves), odd, even)
	hi.shuffled, lo.shuffled = !even.shuffled, !even.shuffled
	return hi, lo
}

func (l lowering) isInnerXor(v *ir.Value) bool {
	isXor := func(s ir.Stmt) bool {
		compute, ok := s.(*ir.Compute)
		return ok && compute.Op == ir.Xor
	}
	return isXor(v.Def) && len(l.users[v]) == 1 && isXor(l.users[v][0])
}

func (l lowering) xorTerms(s *ir.Compute) []*vector {
	var terms []*vector
	for _, arg := range s.Args {
		if l.isInnerXor(arg) {
			terms = append(terms, l.xorTerms(arg.Def.(*ir.Compute))...)
		} else {
			terms = append(terms, l.vector(arg))
		}
	}
	return terms
}

// xorAll takes the uniform terms first, so that they are joined before the
// loop, and the newest last, so that it waits for one instruction only.
func (l lowering) xorAll(terms []*vector) *vector {
	rank := func(v *vector) int {
		if v.uniform {
			return -1
		}
		return v.age
	}
	slices.SortStableFunc(terms, func(a, b *vector) int { return rank(a) - rank(b) })
	sum := terms[0]
	for rest := terms[1:]; len(rest) > 0; rest = rest[1:] {
		if l.evex && len(rest) > 1 && !rest[0].uniform {
			sum, rest = l.apply(xor3, sum, rest[0], rest[1]), rest[1:]
		} else {
			sum = l.apply(l.xor(), sum, rest[0])
		}
	}
	return sum
}

// xor3 works in place, so its destination must first be one of its sources.
func xor3(c *build.Context, o ...operand.Op) {
	const parity = 0x96
	sources, to := slices.Clone(o[:3]), o[3]
	i := slices.Index(sources, to)
	if i < 0 {
		i = 2
		move(c, sources[i], to)
	}
	sources = slices.Delete(sources, i, i+1)
	c.VPTERNLOGD(operand.U8(parity), sources[0], sources[1], to)
}

func (l lowering) choose(compare *ir.Compute, yes, no *vector) *vector {
	a, b := l.vector(compare.Args[0]), l.vector(compare.Args[1])
	if compare.Op == ir.Ne || compare.Op == ir.Less {
		a, b, yes, no = b, a, no, yes
	}
	isEquality := compare.Op == ir.Eq || compare.Op == ir.Ne
	if l.evex {
		predicate := map[bool]operand.U8{true: 0 /* equal */, false: 2 /* at most */}[isEquality]
		return l.apply(func(c *build.Context, o ...operand.Op) {
			c.VPCMPUD(predicate, o[0], o[1], reg.K1)
			c.VPBLENDMD(o[2], o[3], reg.K1, o[4])
		}, b, a, yes, no)
	}
	if !isEquality {
		b = l.commute((*build.Context).VPMINUD, a, b)
	}
	blend := func(c *build.Context, o ...operand.Op) { c.VBLENDVPS(o[2], o[0], o[1], o[3]) }
	return l.apply(blend, yes, no, l.commute((*build.Context).VPCMPEQD, a, b))
}

func (l lowering) toFloat(x *vector, fits31Bits bool) *vector {
	switch {
	case fits31Bits:
		return l.apply((*build.Context).VCVTDQ2PS, x)
	case l.evex:
		return l.apply((*build.Context).VCVTUDQ2PS, x)
	}
	// Both halves convert exactly, so only their sum rounds.
	scale := l.constant(uint32(ir.F32.FloatBits(1 << 16)))
	high := l.commute((*build.Context).VMULPS, l.toFloat(l.shift(ir.Shr, x, 16), true), scale)
	low := l.toFloat(l.commute(l.and(), x, l.constant(1<<16-1)), true)
	return l.commute((*build.Context).VADDPS, high, low)
}
