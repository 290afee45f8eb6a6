package stream

import (
	"slices"

	"github.com/rnggen/rnggen/internal/ir"
)

// Layout says which words of a counter hold what, least significant first.
type Layout struct {
	// Position counts blocks, and wraps after its last word. It may run on
	// through the stream's words.
	Position []int
	// Stream is empty if the library has no streams.
	Stream []int
	// FirstBlock is the position at offset 0. Adding it must never carry out of 64 bits.
	FirstBlock uint64
}

// counterAt gives the counter of one block of a stream.
func (l Layout) counterAt(b *ir.Builder, word ir.Type, words int, stream, block *ir.Value) []*ir.Value {
	counter := b.Zeros(word, words)
	place := func(where []int, n *ir.Value) {
		for i, part := range n.Split(word) {
			if i < len(where) {
				counter[where[i]] = counter[where[i]].Add(part)
			}
		}
	}
	place(l.Position, block.Add(ir.Lit(l.FirstBlock)))
	place(l.Stream, stream)
	return counter
}

// unused lists the counter words that are always zero.
func (l Layout) unused(words int) []int {
	var unused []int
	for i := range words {
		if !slices.Contains(l.Position, i) && !slices.Contains(l.Stream, i) {
			unused = append(unused, i)
		}
	}
	return unused
}

// increment adds 1 to the integer in the given words of counter.
func increment(b *ir.Builder, counter ir.Ref, words []int) {
	word := counter.At(ir.Lit(words[0]))
	word.Set(word.Get().Add(ir.Lit(1)))
	if len(words) > 1 {
		b.If(word.Get().Eq(ir.Lit(0)), func() { increment(b, counter, words[1:]) })
	}
}

// add adds the 64-bit n to the integer in the given words of counter.
func add(b *ir.Builder, counter ir.Ref, words []int, n *ir.Value) {
	word := counter.Holder().Type
	split := min(64/word.Bits(), len(words))
	var low []*ir.Value
	for _, i := range words[:split] {
		low = append(low, counter.At(ir.Lit(i)).Get())
	}
	sum := ir.Join(low...).To(ir.U64).Add(n).Named("sum")
	for i, part := range sum.Split(word)[:split] {
		counter.At(ir.Lit(words[i])).Set(part)
	}
	if carryInto := words[split:]; len(carryInto) > 0 {
		b.If(sum.Less(n), func() { increment(b, counter, carryInto) })
	}
}
