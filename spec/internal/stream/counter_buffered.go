package stream

import (
	"github.com/rnggen/rnggen/internal/ir"
	"github.com/rnggen/rnggen/spec/internal/draw"
)

// defineBufferedState defines a state that draws from a buffer of words. The IR puts
// one block there at a time; a target with SIMD may lengthen it, and put in more.
func (p *counterProgram) defineBufferedState() {
	p.counter.Doc = "of the block that words begins with"
	p.held = &ir.Var{Name: "words", Type: p.Word, Len: p.size}
	p.index = &ir.Var{Name: "index", Type: ir.U32, Doc: "of the next word"}
	p.buffer.Words, p.buffer.Index = p.held, p.index
	p.buffer.Count = &ir.Var{Name: "count", Type: ir.U32, Doc: "of the words that are computed"}
	p.state.Fields = append(p.state.Fields, p.index, p.buffer.Count, p.held)

	p.buffer.Settle = ir.Define("settle", "moves the counter to the next word's block, and empties the buffer.", func(b *ir.Builder) {
		s := b.StateParam(ir.InOut, p.state)
		s.Dot(p.index).Set(p.settle(b, s.Dot(p.counter), s.Dot(p.index).Get()))
		p.refresh(b, s)
	})
	p.buffer.Refill = ir.Define("refill", "computes the next word's block.", func(b *ir.Builder) {
		s := b.StateParam(ir.InOut, p.state)
		b.Call(p.buffer.Settle, s)
		p.compute(b, s)
		s.Dot(p.buffer.Count).Set(ir.Lit(p.size))
	})
	p.nextWord = ir.Define("next_word", "takes the next word of the stream.", func(b *ir.Builder) {
		s := b.StateParam(ir.InOut, p.state)
		index := s.Dot(p.index)
		b.If(s.Dot(p.buffer.Count).Get().LessEq(index.Get()), func() { b.Call(p.buffer.Refill, s) })
		index.Set(index.Get().Add(ir.Lit(1)))
		b.Return(s.Dot(p.held).At(index.Get().Sub(ir.Lit(1))).Get())
	})
}

// settle moves counter to the block that index lies in, and returns the index in that block.
func (p *counterProgram) settle(b *ir.Builder, counter ir.Ref, index *ir.Value) *ir.Value {
	b.Call(p.advance, counter, index.Div(p.size).To(ir.U64))
	return index.Mod(p.size)
}

// bufferedPosition gives the counter and the index that are saved.
func (p *counterProgram) bufferedPosition(b *ir.Builder, s ir.Ref) []*ir.Value {
	counter := b.Array("counter", s.Dot(p.counter).Elements()...)
	index := p.settle(b, counter, s.Dot(p.index).Get())
	return append(counter.Elements(), index)
}

// defineBufferedPair defines the raw draw of two words, which tests the buffer once.
func (p *counterProgram) defineBufferedPair(d draw.Draw) *ir.Func {
	return ir.Define(d.Emitted(), nextDoc(d), func(b *ir.Builder) {
		s := b.StateParam(ir.InOut, p.state)
		pair, i := b.Local("pair", b.Const(ir.U64, 0)), s.Dot(p.index).Get().Named("i")
		b.IfElse(i.Add(ir.Lit(1)).Less(s.Dot(p.buffer.Count).Get()), func() {
			pair.Set(ir.Join(s.Dot(p.held).At(i).Get(), s.Dot(p.held).At(i.Add(ir.Lit(1))).Get()))
			s.Dot(p.index).Set(i.Add(ir.Lit(2)))
		}, func() { pair.Set(ir.Join(takeOneByOne(b, p.nextWord, s, 2)...)) })
		b.Return(pair.Get())
	})
}

// defineInPlace gives d as a function of the stream's bytes, or nil unless an element is as large as its words.
func (p *counterProgram) defineInPlace(d draw.Draw) *ir.Func {
	if d.Words()*p.Word.Bits() != d.Type.Bits() || d.Caches() || d.Halves || d.Params != nil {
		return nil
	}
	return ir.Define(d.Emitted()+"_in_place", "converts the bytes of an element.", func(b *ir.Builder) {
		words := []*ir.Value{b.Param("bytes", map[int]ir.Type{32: ir.U32, 64: ir.U64}[d.Type.Bits()])}
		if d.Inputs[0].Type != words[0].Type {
			words = words[0].Split(p.Word)
		}
		b.Return(p.convert(b, d, "", words, nil)[0])
	})
}
