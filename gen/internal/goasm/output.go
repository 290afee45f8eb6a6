package goasm

import (
	"github.com/mmcloughlin/avo/operand"

	"github.com/rnggen/rnggen/internal/ir"
)

// laneBlocks says which of a group's blocks each lane computes, chosen so that
// inStreamOrder moves words out of their chunk only if a block is larger than that.
func (p *program) laneBlocks(words int) []uint64 {
	perChunk := chunkBytes / p.lane.Bytes()
	together := max(1, perChunk/words)
	blocks := make([]uint64, p.lanes())
	for lane := range blocks {
		chunk, i := lane/perChunk, lane%perChunk
		blocks[lane] = uint64((i/together*p.chunks()+chunk)*together + i%together)
	}
	return blocks
}

// inStreamOrder turns a vector for each word of a block into vectors of whole blocks.
func (p *program) inStreamOrder(words []*vector) []*vector {
	switch {
	case len(words) == 2:
		both := p.interleave(p.inOrder(words[0], false), words[1])
		return both[:]
	case p.lane == ir.U32:
		return p.transpose(words)
	}
	front, back := p.interleave(words[0], words[1]), p.interleave(words[2], words[3])
	var ordered []*vector
	for i := range 4 {
		ordered = append(ordered, p.interleaveChunks(front[i/2], back[i/2], i%2))
	}
	return ordered
}

// transpose exchanges the rows and columns of the 32-bit words in each chunk of four vectors.
func (p *program) transpose(rows []*vector) []*vector {
	front, back := p.interleave(rows[0], rows[1]), p.interleave(rows[2], rows[3])
	columns := make([]*vector, len(rows))
	for i := range columns {
		first, firstHalf := front.find(i)
		second, secondHalf := back.find(i)
		halves := uint64(firstHalf|secondHalf<<1) * 0b01010101
		columns[i] = p.inLoop(immediate((*asm).VSHUFPD, halves), false, second, first)
	}
	return columns
}

// pairs holds the lanes of two vectors in turn: those from the low half of each chunk, then the others.
type pairs [2]*vector

func (p *program) interleave(a, b *vector) pairs {
	a, b = p.inRegister(a), p.inRegister(b)
	b = p.inOrder(b, a.shuffled)
	return pairs{p.apply(unpackLow.on(p.lane), b, a), p.apply(unpackHigh.on(p.lane), b, a)}
}

// find gives the vector that has the pair of a 32-bit lane, and which 64 bits it is in.
func (ps pairs) find(lane int) (v *vector, half int) {
	if ps[0].shuffled {
		return ps[lane%2], lane / 2
	}
	return ps[lane/2], lane % 2
}

// interleaveChunks takes the chunks of a and b in turn, from one half of each.
func (p *program) interleaveChunks(a, b *vector, half int) *vector {
	if !p.evex {
		return p.apply(func(c *asm, o ...operand.Op) { c.VPERM2I128(operand.U8(0x20+0x11*half), o[0], o[1], o[2]) }, b, a)
	}
	lanes := []uint64{0, 1, 8, 9, 2, 3, 10, 11}
	for i := range lanes {
		lanes[i] += uint64(4 * half)
	}
	pattern := p.addData(ir.U64, lanes...)
	result := p.apply(func(c *asm, o ...operand.Op) {
		move(c, pattern, o[2])
		c.VPERMI2Q(o...)
	}, b, a)
	result.apart = true
	return result
}
