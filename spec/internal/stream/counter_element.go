package stream

import (
	"github.com/rnggen/rnggen/internal/ir"
	"github.com/rnggen/rnggen/spec/internal/draw"
)

// element gives the scalars of result first + i of d, a sum that may pass 2^64. d must take at most a block.
func (p *counterProgram) element(b *ir.Builder, d draw.Draw, seed, stream, first, i *ir.Value, params []*ir.Value) []*ir.Value {
	if input := d.Inputs[0].Type; input.Bits() == d.WordsAtOnce()*p.Word.Bits() && d.Words() < p.size {
		return p.convert(b, d, "pair", []*ir.Value{b.Call(p.inputAt(input), seed, stream, first, i)}, params)
	}
	words, place := p.wordsAt(b, d, seed, stream, first, i)
	values := p.convertAll(b, d, words, params)
	if d.Caches() {
		return []*ir.Value{place.Mod(2).Eq(ir.Lit(0)).Select(values[0], values[1])}
	}
	return values
}

// wordsAt gives the words that result first + i of d is made from, and a number that is congruent to that sum in a block.
func (p *counterProgram) wordsAt(b *ir.Builder, d draw.Draw, seed, stream, first, i *ir.Value) (words []*ir.Value, place *ir.Value) {
	perBlock, n := p.size/d.Words(), d.WordsAtOnce()
	place = first.Mod(perBlock).Add(i).Named("n")
	block := b.CallAs("w", p.blockAt, seed, stream, first.Div(perBlock).Add(place.Div(perBlock)))
	at := place.Div(n / d.Words()).Mod(p.size / n).To(ir.U32).Mul(ir.Lit(n))
	if n > 1 {
		at.Named("at")
	}
	for w := range n {
		words = append(words, block.Pick(at.Add(ir.Lit(w))))
	}
	return words, place
}

// inputAt is the function that gives one word of type t, which most draws share.
func (p *counterProgram) inputAt(t ir.Type) *ir.Func {
	if p.inputsAt[t] == nil {
		name, raw := "word_at", draw.Draw{Lanes: 1, Stride: t.Bits() / p.Word.Bits()}
		if t != p.Word {
			name = "wide_word_at"
		}
		p.inputsAt[t] = ir.Define(p.stem+name, "gives "+t.String()+" first + i, even past 2^64.", func(b *ir.Builder) {
			words, _ := p.wordsAt(b, raw, b.Param("seed", ir.U64), b.Param("stream", ir.U64), b.Param("first", ir.U64), b.Param("i", ir.U64))
			b.Return(ir.Join(words...))
		})
	}
	return p.inputsAt[t]
}
