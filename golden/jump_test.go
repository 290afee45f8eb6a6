package golden_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/rnggen/rnggen/internal/blueprint"
	"github.com/rnggen/rnggen/internal/script"
	"github.com/rnggen/rnggen/internal/target"
	"github.com/rnggen/rnggen/spec"
)

// forEachStream runs a property on the interpreter for every generator that has a state.
func forEachStream(t *testing.T, property func(t *rapid.T, p *script.Program, start func() *script.Script)) {
	for _, name := range spec.Names() {
		p := newProgram(t, generator(t, name), target.C)
		if p.API.State == nil {
			continue
		}
		t.Run(name, rapid.MakeCheck(func(t *rapid.T) {
			// The offset is not 0, since rocRAND's MRG32k3a may start with a term that only a skip reduces.
			a := blueprint.Address{Seed: rapid.Uint64().Draw(t, "seed"), Stream: rapid.Uint64Max(255).Draw(t, "stream"), Offset: 1}
			if p.Generator.AddressParams != nil {
				a.Params = map[string][]uint64{
					"dimension":  {a.Stream},
					"seed_words": rapid.SliceOfN(rapid.Uint64Max(1<<32-1), 4, 4).Draw(t, "seed words"),
				}
			}
			property(t, p, func() *script.Script {
				s := &script.Script{}
				startAt(t, p, s, a)
				return s
			})
		}))
	}
}

func requireSameState(t require.TestingT, p *script.Program, a, b *script.Script) {
	p.Save(a)
	p.Save(b)
	require.Equal(t, a.Evaluate(), b.Evaluate())
}

func TestEverySkipEqualsStepping(t *testing.T) {
	t.Parallel()
	forEachStream(t, func(t *rapid.T, p *script.Program, start func() *script.Script) {
		n, word := rapid.IntRange(0, 1500).Draw(t, "n"), p.Generator.Draws[0]
		stepped, skipped := start(), start()
		stepped.Add(p.Export(blueprint.Next, word)).Times(n * p.Generator.OffsetWords / word.Words)
		skipped.Add(p.Export(blueprint.Skip, nil), uint64(n))
		requireSameState(t, p, stepped, skipped)
	})
}

// With stepping as the base case, this reaches every row of a jump table.
func TestSkipsAddUp(t *testing.T) {
	t.Parallel()
	forEachStream(t, func(t *rapid.T, p *script.Program, start func() *script.Script) {
		limit := uint64(1<<63 - 1)
		if p.Generator.Name == "rocrand/mtgp32" {
			limit = 500
		}
		role := rapid.SampledFrom([]blueprint.Role{blueprint.Skip, blueprint.SkipStreams}).Draw(t, "role")
		skip, ok := p.API.Find(role, nil)
		if !ok {
			skip = p.Export(blueprint.Skip, nil)
		}
		a, b := rapid.Uint64Max(limit).Draw(t, "a"), rapid.Uint64Max(limit).Draw(t, "b")
		twice, once := start(), start()
		twice.Add(skip, a)
		twice.Add(skip, b)
		once.Add(skip, a+b)
		requireSameState(t, p, twice, once)
	})
}

func TestAStreamIsAsLongAsDescribed(t *testing.T) {
	t.Parallel()
	for _, name := range spec.Names() {
		p := newProgram(t, generator(t, name), target.C)
		var exponent uint
		if _, err := fmt.Sscanf(p.Generator.StreamSpacing, "2^%d words", &exponent); err != nil || exponent > 72 || p.Generator.OffsetWords > 1 {
			continue
		}
		var far, next script.Script
		startAt(t, p, &far, blueprint.Address{Seed: someSeed})
		far.Add(p.Export(blueprint.Skip, nil), 1<<min(exponent, 63)).Times(1 << (max(exponent, 63) - 63))
		startAt(t, p, &next, blueprint.Address{Seed: someSeed, Stream: 1})
		requireSameState(t, p, &far, &next)
	}
}

func TestJumpTablesAreSmall(t *testing.T) {
	found := 0
	for _, name := range spec.Names() {
		for _, table := range newProgram(t, generator(t, name), target.CUDA).API.Module.Tables {
			if table.Name == "jump_table" {
				found++
				require.LessOrEqual(t, table.Len*table.Type.Bytes(), 32_000, name)
			}
		}
	}
	require.Equal(t, 5, found)
}
