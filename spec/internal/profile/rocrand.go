package profile

import (
	"github.com/rnggen/rnggen/internal/blueprint"
	"github.com/rnggen/rnggen/internal/ir"
	"github.com/rnggen/rnggen/spec/internal/draw"
	"github.com/rnggen/rnggen/spec/internal/engine"
	"github.com/rnggen/rnggen/spec/internal/stream"
)

var (
	rocrandF32 = draw.Uniform(ir.F32, "[2^-32, 1]", draw.OneWord, func(_ *ir.Builder, in []*ir.Value) *ir.Value {
		return in[0].To(ir.F32).ScaleAdd(-32, -32)
	})
	rocrandF64 = draw.Uniform(ir.F64, "[2^-53, 1]", draw.TwoWords, func(_ *ir.Builder, in []*ir.Value) *ir.Value {
		return ir.Join(in[0], in[1].Shr(ir.Lit(11))).Add(ir.Lit(1)).To(ir.F64).Scale(-53)
	})
)

// RocrandPhilox is rocrand_state_philox4x32_10.
func RocrandPhilox() *blueprint.Generator {
	e := engine.Philox4x32(10).Block()
	return stream.Counter{
		Engine: e,
		Key:    seedAsKey(e),
		Layout: oneInteger(e),
		Draws: []draw.Draw{
			draw.U32, draw.U32.Times(4),
			rocrandF32, rocrandF32.Times(2), rocrandF32.Times(4),
			rocrandF64, rocrandF64.Times(2), rocrandF64.Times(4),
		},
		Constants: []*ir.Constant{
			{Name: "DEFAULT_SEED", Doc: "rocRAND's default seed.", Type: ir.U64, Bits: 0xdeadbeefdeadbeef},
		},
	}.Generator(blueprint.Generator{
		Name:    "rocrand/philox4x32-10",
		Summary: "Philox4x32-10 as rocRAND's device API gives it",
		Account: "Seed, stream and offset are the seed, subsequence and offset of rocrand_init. " +
			"A vector draw takes the next words of the same sequence, from any place in a block.",
		Limits: []string{"rocRAND's host API interleaves many states, and gives another order."},
		Quirks: []string{
			"Floats are never 0 and can be 1: f32 is 1 for every word from 0xffffff80 up.",
			"f64x4 has the order that clang and hipcc give rocRAND's; g++ exchanges its halves.",
		},
	})
}
