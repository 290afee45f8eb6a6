package stream

import (
	"fmt"
	"slices"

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
		doc := fmt.Sprintf("writes count draws of %s to out, from draw first of a stream on.", d.Name)
		if style != target.Serial {
			doc += " Every worker from 0 to workers - 1 calls it; their number does not change the result."
		}
		fn := ir.Define("fill_"+d.Name, doc, func(b *ir.Builder) {
			f := &fill{counterProgram: p, b: b, draw: d, style: style, perBlock: p.size / d.Words()}
			f.declareParams()
			if f.perBlock == 1 {
				f.oneElementPerBlock()
			} else {
				f.partialBlocks(f.wholeBlocks())
			}
		})
		p.list = append(p.list, blueprint.Export{Role: blueprint.Fill, Func: fn, Draw: described, Style: style})
	}
}

func (f *fill) declareParams() {
	b := f.b
	f.out, f.count = b.BufferParam("out", f.draw.Type), b.Param("count", ir.U64)
	f.seed, f.stream, f.first = b.Param("seed", ir.U64), b.Param("stream", ir.U64), b.Param("first", ir.U64)
	f.worker, f.workers = b.Const(ir.U64, 0), b.Const(ir.U64, 1)
	if f.style != target.Serial {
		f.worker, f.workers = b.Param("worker", ir.U64), b.Param("workers", ir.U64)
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
		counter := b.Array("counter", f.Layout.counterAt(b, f.word, f.size, f.stream, f.first)...)
		b.Call(f.advance, counter, i)
		words := b.CallAs("words", f.block, counter, b.Array("key", f.Key(b, f.seed)...))
		f.out.At(i).Set(f.convert(b, f.draw, words.Elements(), f.params))
	})
}

// wholeBlocks is the main loop, which tests nothing per element. It returns
// the number of elements of the first block that lie before first, and the
// number of blocks that it wrote.
func (f *fill) wholeBlocks() (lead, whole *ir.Value) {
	b, t := f.b, f.draw.Type
	perStore := ir.WideBytes / t.Bytes()
	wide := f.style == target.WideWorkers && f.perBlock%perStore == 0

	lead = f.first.Mod(f.perBlock).Named("lead")
	head := b.Const(ir.U64, uint64(f.perBlock)).Sub(lead).Mod(f.perBlock).Named("head")
	start := f.first.Div(f.perBlock).Add(lead.Add(head).Div(f.perBlock)).Named("start")
	possible := head.Less(f.count)
	if wide {
		address := f.out.Misalignment().Add(head.Mul(ir.Lit(t.Bytes())))
		possible = possible.And(address.Mod(ir.WideBytes).Eq(ir.Lit(0)).Named("aligned"))
		b.Comment("Whole blocks, if they can go out 16 bytes at a time.")
	} else {
		b.Comment("Whole blocks.")
	}
	whole = possible.Select(f.count.Sub(head).Div(f.perBlock), ir.Lit(0)).Named("whole")
	f.share("b", whole, func(block *ir.Value) {
		words := b.CallAs("words", f.blockAt, f.seed, f.stream, start.Add(block))
		i := head.Add(block.Mul(ir.Lit(f.perBlock)))
		values := f.convertAll(b, f.draw, words.Elements(), f.params)
		if !wide {
			i.Named("i")
			for lane, v := range values {
				f.out.At(i.Add(ir.Lit(lane))).Set(v)
			}
			return
		}
		for n, run := range slices.Collect(slices.Chunk(values, perStore)) {
			f.out.At(i.Add(ir.Lit(n * perStore))).SetWide(run...)
		}
	})
	return lead, whole
}

// partialBlocks writes what wholeBlocks left: a block at each end, or them all.
func (f *fill) partialBlocks(lead, whole *ir.Value) {
	b := f.b
	b.Comment("The other blocks, an element at a time. Before out[0], i wraps round.")
	others := lead.Add(f.count).Add(ir.Lit(f.perBlock - 1)).Div(f.perBlock).Sub(whole).Named("others")
	f.share("n", others, func(n *ir.Value) {
		block := n.Eq(ir.Lit(0)).And(lead.Ne(ir.Lit(0))).Select(b.Const(ir.U64, 0), n.Add(whole)).Named("b")
		words := b.CallAs("words", f.blockAt, f.seed, f.stream, f.first.Div(f.perBlock).Add(block))
		b.For("lane", ir.Lit(0), b.Const(ir.U32, uint64(f.perBlock)), ir.Lit(1), func(lane *ir.Value) {
			i := block.Mul(ir.Lit(f.perBlock)).Add(lane.To(ir.U64)).Sub(lead).Named("i")
			b.If(i.Less(f.count), func() {
				in := make([]*ir.Value, f.draw.Stride)
				for w := range in {
					in[w] = words.At(lane.Mul(ir.Lit(f.draw.Words())).Add(ir.Lit(w))).Get()
				}
				f.out.At(i).Set(f.convert(b, f.draw, in, f.params))
			})
		})
	})
}
