package cfamily

import (
	"strings"

	"github.com/rnggen/rnggen/internal/ir"
)

// A CPU's vectors hold each 32-bit word in a 64-bit lane, so that a widening
// multiply is one instruction. What the upper halves hold does not matter, as
// long as the round only multiplies and xors.

// vectorBlock is a block function that has such a form.
type vectorBlock struct {
	block, round *ir.Func
	// words is the array that round changes.
	words *ir.Var
}

func findVectorBlock(batch *ir.Func) (v vectorBlock, ok bool) {
	batch.Body.Walk(func(s ir.Stmt) {
		if call, isCall := s.(*ir.Call); isCall {
			v.block = call.Func
		}
	})
	v.block.Body.Walk(func(s ir.Stmt) {
		if call, isCall := s.(*ir.Call); isCall && v.round == nil {
			v.round, v.words = call.Func, call.Args[0].Ref.Var
		}
	})
	if v.round == nil || v.words == nil {
		return v, false
	}
	ok = v.words.Type == ir.U32 && v.words.Len == 4 && v.round.Params[0].Mode == ir.InOut
	v.round.Body.Walk(func(s ir.Stmt) {
		if compute, computes := s.(*ir.Compute); computes {
			isInnerXor := compute.Op == ir.Xor && compute.Results[0].Name == ""
			ok = ok && (isInnerXor || compute.Op == ir.MulWide && compute.Args[1].Const != nil)
		}
	})
	return v, ok
}

// batch prints the function that gives many blocks, with a vector form beside its loop if there is one.
func (f *file) batch(fn *ir.Func) string {
	v, ok := findVectorBlock(fn)
	if !ok || f.templates.Lookup("lanes") == nil {
		return f.function(fn)
	}
	p := f.newFunction(fn)
	p.describe()
	p.verbatim(f.execute("before lanes", nil))
	p.begin()
	body := p.plan.Statements(fn.Body)
	p.block(body[:len(body)-1])
	p.verbatim(f.execute("lanes", struct {
		Prefix, Rounds string
		LowWord        int
	}{f.prefix, f.roundsOfLanes(v), f.api.Counter.LowWord}))
	p.verbatim("#else")
	p.block(body[len(body)-1:])
	p.verbatim("#endif")
	p.close("")
	return p.paragraph()
}

// roundsOfLanes is the block function's work on its words, for each of the groups that the template declares.
func (f *file) roundsOfLanes(v vectorBlock) string {
	p, round := f.newFunction(v.block), f.newFunction(v.round)
	p.indent = indentation + indentation
	p.instead = func(s ir.Stmt) bool {
		switch s := s.(type) {
		case *ir.Declare:
			return s.Var == v.words
		case *ir.For:
			p.verbatim(f.execute("unroll lanes", s.To.Const.Bits))
		case *ir.Call:
			if s.Func == v.round {
				p.roundOfLanes(round)
			}
			return s.Func == v.round
		}
		_, returns := s.(*ir.Return)
		return returns
	}
	p.block(v.block.Body)
	return p.String()
}

// roundOfLanes prints round in place, which its parameters allow by having the names of its arguments.
func (p *function) roundOfLanes(round *function) {
	p.open("for (int g = 0; g < 4; g++)")
	declared := []string{"*" + round.fn.Params[0].Name + " = groups[g]"}
	round.indent = p.indent
	round.instead = func(s ir.Stmt) bool {
		product, ok := s.(*ir.Compute)
		if ok {
			hi, lo := round.plan.Name(product.Results[0]), round.plan.Name(product.Results[1])
			names := struct{ High, Low, Lanes, Factor string }{hi, lo, round.loose(product.Args[0]), round.loose(product.Args[1])}
			round.line(p.execute("multiply lanes", names))
			round.line(p.execute("high halves", names))
			declared = append(declared, hi, lo)
		}
		return ok
	}
	round.block(round.fn.Body)
	p.line("lanes " + strings.Join(declared, ", ") + ";")
	p.text = append(p.text, round.text...)
	p.close("")
}
