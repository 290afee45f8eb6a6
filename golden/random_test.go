package golden_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/rnggen/rnggen/internal/blueprint"
	"github.com/rnggen/rnggen/internal/ir"
	"github.com/rnggen/rnggen/internal/script"
	"github.com/rnggen/rnggen/internal/target"
	"github.com/rnggen/rnggen/internal/toolchain"
)

var programSeed = flag.Uint64("programs", 1, "the seed of the random IR programs")

func randomFunctions(r *rand.Rand, withF64 bool) []*ir.Func {
	a := author{Rand: r, ops: ir.Ops(), types: slices.DeleteFunc(slices.Clone(ir.Types), func(t ir.Type) bool {
		return t == ir.F64 && !withF64
	})}
	var funcs []*ir.Func
	for i := range 20 {
		funcs = append(funcs, a.function(fmt.Sprint("random", i)))
	}
	return funcs
}

func TestRandomPrograms(t *testing.T) {
	t.Parallel()
	suite{
		allowWarnings: true,
		only:          func(r toolchain.Route) bool { return !r.CompileOnly },
		plan: func(t *testing.T, to target.Target) script.Batch {
			r := rand.New(rand.NewPCG(*programSeed, 0))
			p := newProgram(t, madeUp("random", randomFunctions(r, to.HasF64)), to)
			for _, e := range p.API.Exports {
				s := p.NewScript("-programs %d", *programSeed)
				for range 40 {
					s.Add(e, randomArguments(r, e.Func)...)
				}
			}
			return script.Batch{p}
		},
	}.run(t)
}

func TestRandomProgramsHaveEveryOp(t *testing.T) {
	seen := map[ir.Op]bool{}
	for _, fn := range ir.Reachable(randomFunctions(rand.New(rand.NewPCG(1, 0)), true)...) {
		fn.Body.Walk(func(s ir.Stmt) {
			if compute, ok := s.(*ir.Compute); ok {
				seen[compute.Op] = true
			}
		})
	}
	require.Len(t, seen, len(ir.Ops()))
}

// withRandomDraws is a generator whose draws are random functions of a block.
// It borrows its state from one whose draws take whole blocks.
func withRandomDraws(t *testing.T, r *rand.Rand) *blueprint.Generator {
	g := *generator(t, "torch-mps-2.10/philox4x32")
	program := *g.Program()
	program.Exports = slices.DeleteFunc(slices.Clone(program.Exports), func(e blueprint.Export) bool { return e.Draw != nil })
	g.Name, g.Draws, g.Program = "random", nil, func() *blueprint.Program { return &program }

	hasNoVectorForm := func(op ir.Op) bool {
		return op == ir.Quo || op == ir.Clz || op == ir.Neg || op == ir.MulHigh || op == ir.Not || op == ir.FMA
	}
	a := author{Rand: r, ops: slices.DeleteFunc(ir.Ops(), hasNoVectorForm), types: []ir.Type{ir.U32, ir.F32}, fixedShifts: true}
	for i := range 60 {
		d := &blueprint.Draw{Name: fmt.Sprint("d", i), GoName: fmt.Sprint("D", i), Type: ir.U32, Lanes: 1, Words: 4}
		block := a.wholeBlock(d.Name+"_block", 1+i%2*3)
		fill := ir.Define("fill_"+d.Name, "fills whole blocks.", func(b *ir.Builder) {
			s, out := b.StateParam(ir.InOut, program.State), b.BufferParam("out", ir.U32)
			b.For("i", ir.Lit(0), b.Param("count", ir.U64), ir.Lit(block.Result.Len), func(i *ir.Value) {
				counter := s.Dot(program.Counter.Counter)
				for lane, v := range b.CallAs("x", block, counter, s.Dot(program.Counter.Key)).Elements() {
					out.At(i.Add(ir.Lit(lane))).Set(v)
				}
				b.Call(program.Counter.Bump, counter)
			})
		})
		unused := ir.Define(d.Name, "is never called.", func(b *ir.Builder) {
			b.StateParam(ir.InOut, program.State)
			b.Return(b.Const(ir.U32, 0))
		})
		g.Draws = append(g.Draws, d)
		program.Exports = append(program.Exports,
			blueprint.Export{Role: blueprint.Next, Func: unused, Draw: d},
			blueprint.Export{Role: blueprint.Fill, Func: fill, Draw: d, WholeBlock: block})
	}
	return &g
}

func TestRandomKernels(t *testing.T) {
	t.Parallel()
	r := rand.New(rand.NewPCG(*programSeed, 1))
	p := newProgram(t, withRandomDraws(t, r), target.Go)
	for _, d := range p.Generator.Draws {
		for range 10 {
			e := script.Elements{Draw: d, Seed: randomBits(r, ir.U64), First: randomBits(r, ir.U64), Count: 400}
			p.Fill(p.NewScript("-programs %d", *programSeed), e, 1, 0)
		}
	}
	batch := script.Batch{p}
	job, err := toolchain.NewJob(batch)
	require.NoError(t, err)
	kernels := strings.Count(string(job.Files[len(job.Files)-1].Content), "AVX2(SB)")
	require.Greater(t, kernels, len(p.Generator.Draws)*3/4, "most of the draws must get kernels")

	reference := batch.Interpret()
	for _, name := range []string{"go-avx512", "go-avx2"} {
		t.Run(name, func(t *testing.T) { require.NoError(t, runAndCheck(t, routeNamed(name), job, reference)) })
	}
}
