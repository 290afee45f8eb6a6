package stream

import (
	"fmt"

	"github.com/rnggen/rnggen/internal/blueprint"
	"github.com/rnggen/rnggen/internal/ir"
	"github.com/rnggen/rnggen/internal/target"
	"github.com/rnggen/rnggen/spec/internal/draw"
)

// fill is a stateless fill function under construction.
type fill struct {
	*counterProgram
	b     *ir.Builder
	draw  draw.Draw
	style target.FillStyle
	// perBlock is the number of elements in a block.
	perBlock int

	out                        ir.Ref
	count, seed, stream, first *ir.Value
	worker, workers            *ir.Value
	params                     []*ir.Value
}

func (p *counterProgram) defineFills(d draw.Draw, described *blueprint.Draw) {
	for _, style := range []target.FillStyle{target.Serial, target.Workers, target.WideWorkers} {
		doc := fmt.Sprintf("writes elements first to first+count-1 of %s to out.", d.Name)
		if style != target.Serial {
			doc += " Call it once for every worker < workers."
		}
		fn := ir.Define("fill_"+d.Emitted(), doc, func(b *ir.Builder) {
			f := &fill{counterProgram: p, b: b, draw: d, style: style, perBlock: p.size / d.Words()}
			f.declareParams()
			if f.perBlock == 1 {
				f.oneElementPerBlock()
			} else {
				f.severalElementsPerBlock()
			}
		})
		p.list = append(p.list, blueprint.Export{Role: blueprint.Fill, Func: fn, Draw: described, Only: target.Filling(style)})
	}
}

func (f *fill) declareParams() {
	b := f.b
	f.out, f.count = b.BufferParam("out", f.draw.Type), b.Param("count", ir.U64)
	f.seed, f.stream, f.first = b.Param("seed", ir.U64), b.Param("stream", ir.U64), b.Param("first", ir.U64)
	f.worker, f.workers = b.Const(ir.U64, 0), b.Const(ir.U64, 1)
	if f.style != target.Serial {
		f.worker, f.workers = b.Param(blueprint.Worker, ir.U64), b.Param("workers", ir.U64)
	}
	f.params = drawParams(b, f.draw)
}

// share runs this worker's part of n jobs.
func (f *fill) share(name string, n *ir.Value, job func(*ir.Value)) {
	f.b.For(name, f.worker, n, f.workers, job)
}

func (f *fill) oneElementPerBlock() {
	b := f.b
	f.share("i", f.count, func(i *ir.Value) {
		counter := b.Array("counter", f.counterAt(b, f.stream, f.first)...)
		b.Call(f.advance, counter, i)
		words := b.CallAs("words", f.block, counter, b.Array("key", f.Key(b, f.seed)...))
		f.out.At(i).Set(f.convertAll(b, f.draw, words.Elements(), f.params)[0])
	})
}

// severalElementsPerBlock has a main loop that tests nothing per element, and a
// careful one for the first and the last block. Block b begins at element
// b*perBlock - first, which is right even where the product wraps.
func (f *fill) severalElementsPerBlock() {
	b := f.b
	begin := f.first.Div(f.perBlock).Named("begin")
	blocks := f.first.Mod(f.perBlock).Add(f.count).Add(ir.Lit(f.perBlock - 1)).Div(f.perBlock).Named("blocks")
	hasInner := b.Const(ir.U64, 2).Less(blocks)
	if f.isWide() {
		address := f.out.Misalignment().Sub(f.first.Mul(ir.Lit(f.draw.Type.Bytes())))
		hasInner = hasInner.And(address.Mod(ir.WideBytes).Eq(ir.Lit(0)).Named("aligned"))
	}
	inner := hasInner.Select(blocks.Sub(ir.Lit(2)), ir.Lit(0)).Named("inner")
	b.Comment("The blocks between the first and the last.")
	b.For("b", begin.Add(ir.Lit(1)).Add(f.worker), begin.Add(ir.Lit(1)).Add(inner), f.workers, f.wholeBlock)
	b.Comment("The others, with a test for each element. Before out[0], i wraps round.")
	f.share("n", blocks.Sub(inner), func(n *ir.Value) {
		f.partOfBlock(n.Eq(ir.Lit(0)).Select(begin, begin.Add(inner).Add(n)).Named("b"))
	})
}

// isWide reports whether a block is written in aligned 16-byte stores.
func (f *fill) isWide() bool {
	size := f.draw.Type.Bytes()
	return f.style == target.WideWorkers && size >= 4 && f.perBlock*size%ir.WideBytes == 0
}

func (f *fill) wholeBlock(block *ir.Value) {
	words := f.b.CallAs("words", f.blockAt, f.seed, f.stream, block)
	i := block.Mul(ir.Lit(f.perBlock)).Sub(f.first)
	values := f.convertAll(f.b, f.draw, words.Elements(), f.params)
	if !f.isWide() {
		for lane, v := range values {
			f.out.At(i.Named("i").Add(ir.Lit(lane))).Set(v)
		}
		return
	}
	perStore := ir.WideBytes / f.draw.Type.Bytes()
	for lane := 0; lane < f.perBlock; lane += perStore {
		f.out.At(i.Add(ir.Lit(lane))).SetWide(values[lane : lane+perStore]...)
	}
}

func (f *fill) partOfBlock(block *ir.Value) {
	b := f.b
	words := b.CallAs("words", f.blockAt, f.seed, f.stream, block)
	b.For("lane", ir.Lit(0), b.Const(ir.U64, uint64(f.perBlock)), ir.Lit(1), func(lane *ir.Value) {
		i := block.Mul(ir.Lit(f.perBlock)).Add(lane).Sub(f.first).Named("i")
		b.If(i.Less(f.count), func() {
			in, at := make([]*ir.Value, f.draw.Stride), lane.Div(f.draw.Yield()).Mul(ir.Lit(f.draw.WordsAtOnce()))
			for w := range in {
				in[w] = words.At(at.Add(ir.Lit(w))).Get()
			}
			values := f.convert(b, f.draw, "pair", in, f.params)
			if f.draw.Caches() {
				values[0] = lane.Mod(2).Eq(ir.Lit(0)).Select(values[0], values[1])
			}
			f.out.At(i).Set(values[0])
		})
	})
}
