package goasm

import "github.com/mmcloughlin/avo/build"

// laneBlocks says which of a group's blocks each lane computes, chosen so that
// storeResults never has to move a word out of its 128 bits.
func (i isa) laneBlocks(perBlock int) []uint32 {
	blocks := make([]uint32, i.lanes())
	for lane := range blocks {
		blocks[lane] = uint32(lane)
		if perBlock == 4 {
			blocks[lane] = uint32(lane%4*i.lanes()/4 + lane/4)
		}
	}
	return blocks
}

// storeResults writes the results in the order of the stream.
func (p *program) storeResults(results []*vector) {
	if len(results) == 1 {
		p.store(0, p.inOrder(p.inRegister(results[0]), false))
		return
	}
	front, back := p.interleave(results[0], results[1]), p.interleave(results[2], results[3])
	for block := range 4 {
		first, firstHalf := front.find(block)
		second, secondHalf := back.find(block)
		halves := uint64(firstHalf|secondHalf<<1) * 0b01010101
		p.store(block, p.inLoop(immediate((*build.Context).VSHUFPD, halves), false, second, first))
	}
}

func (p *program) store(output int, v *vector) {
	p.addToBody(instruction{emit: move, sources: []*vector{v}, output: output})
}

// pairs holds two words of each of four blocks, in every 128 bits of two vectors.
type pairs [2]*vector

func (p *program) interleave(a, b *vector) pairs {
	a, b = p.inRegister(a), p.inRegister(b)
	b = p.inOrder(b, a.shuffled)
	return pairs{p.apply((*build.Context).VPUNPCKLDQ, b, a), p.apply((*build.Context).VPUNPCKHDQ, b, a)}
}

// find gives the vector that has a block's pair, and which 64 bits it is in.
func (ps pairs) find(block int) (v *vector, half int) {
	if ps[0].shuffled {
		return ps[block%2], block / 2
	}
	return ps[block/2], block % 2
}
