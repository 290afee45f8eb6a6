// Package stream joins an engine, a way of seeding it and a list of draws into
// the functions of the emitted API.
package stream

import (
	"fmt"
	"math/bits"
	"slices"
	"sync"

	"github.com/rnggen/rnggen/internal/blueprint"
	"github.com/rnggen/rnggen/internal/ir"
	"github.com/rnggen/rnggen/spec/internal/draw"
	"github.com/rnggen/rnggen/spec/internal/engine"
)

// Counter is the stream of a counter-based engine: the words of one block
// after another.
type Counter struct {
	Engine engine.Block
	Key    func(b *ir.Builder, seed *ir.Value) []*ir.Value
	Layout Layout
	// OffsetInBlocks makes offset and skip count blocks, not words.
	OffsetInBlocks bool
	// ExportBlockAt adds the block at (seed, stream, index) to the API.
	ExportBlockAt bool
	Draws         []draw.Draw
	Constants     []*ir.Constant
}

// Generator completes the description g with what follows from c.
func (c Counter) Generator(g blueprint.Generator) *blueprint.Generator {
	for _, d := range c.Draws {
		g.Draws = append(g.Draws, d.Describe())
	}
	g.OffsetUnit, g.OffsetWords = c.offsetUnit(), 1
	if c.OffsetInBlocks {
		g.OffsetWords = c.Engine.Words
	}
	if len(c.Layout.Stream) == 0 {
		g.StreamSpacing = "none; there is one stream to a seed"
		g.Warn = func(_, stream uint64) []string {
			if stream == 0 {
				return nil
			}
			return []string{fmt.Sprintf("%s has no streams, so stream %d gives the values of stream 0", g.Name, stream)}
		}
	} else {
		blockBits := c.Layout.Stream[0] * c.Engine.Word.Bits()
		g.StreamSpacing = fmt.Sprintf("2^%d words", blockBits+bits.TrailingZeros(uint(c.Engine.Words)))
	}
	g.Program = sync.OnceValue(func() *blueprint.Program { return c.program(g.Draws) })
	return &g
}

func (c Counter) offsetUnit() string {
	if c.OffsetInBlocks {
		return fmt.Sprintf("blocks of %d words", c.Engine.Words)
	}
	return fmt.Sprintf("%d-bit words", c.Engine.Word.Bits())
}

// takesWholeBlocks reports whether a state can never stand inside a block.
func (c Counter) takesWholeBlocks() bool {
	return c.OffsetInBlocks && !slices.ContainsFunc(c.Draws, func(d draw.Draw) bool { return d.Words()%c.Engine.Words != 0 })
}

// counterProgram holds the functions of a Counter while they are being defined.
type counterProgram struct {
	Counter
	*exports
	// word and size are the type and the number of a block's words.
	word ir.Type
	size int

	state                     *ir.Record
	key, counter, held, index *ir.Var

	block, blockAt, bump, advance *ir.Func
	init, nextWord, nextBlock     *ir.Func
}

func (c Counter) program(described []*blueprint.Draw) *blueprint.Program {
	p := &counterProgram{Counter: c, exports: &exports{}, word: c.Engine.Word, size: c.Engine.Words}
	p.defineBlocks()
	p.defineState()
	for i, d := range c.Draws {
		p.defineDraw(d, described[i])
	}
	p.defineSource(p.state)
	return &blueprint.Program{
		State:     p.state,
		Constants: append(slices.Clone(c.Constants), saveWords(p.savedWords())),
		Exports:   p.list,
		Counter: &blueprint.Counter{
			Key: p.key, Counter: p.counter, Index: p.index,
			LowWord: c.Layout.Position[0], Bump: p.bump, Advance: p.advance,
		},
	}
}

func (p *counterProgram) defineBlocks() {
	p.block = p.export(blueprint.Plain, nil, p.Engine.Define())
	p.blockAt = ir.Define("block_at", "gives the words of the block with the given index in a stream.", func(b *ir.Builder) {
		seed, stream, index := b.Param("seed", ir.U64), b.Param("stream", ir.U64), b.Param("index", ir.U64)
		counter := b.Array("counter", p.Layout.counterAt(b, p.word, p.size, stream, index)...)
		b.ReturnCall(p.block, counter, b.Array("key", p.Key(b, seed)...))
	})
	if p.ExportBlockAt {
		p.export(blueprint.Plain, nil, p.blockAt)
	}
	p.bump = ir.Define("bump_counter", "moves a counter to the next block.", func(b *ir.Builder) {
		increment(b, b.ArrayParam("counter", ir.InOut, p.word, p.size), p.Layout.Position)
	})
	p.advance = ir.Define("advance_counter", "moves a counter n blocks on.", func(b *ir.Builder) {
		add(b, b.ArrayParam("counter", ir.InOut, p.word, p.size), p.Layout.Position, b.Param("n", ir.U64))
	})
}
