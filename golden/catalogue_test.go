package golden_test

import (
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/rnggen/rnggen/golden"
	"github.com/rnggen/rnggen/internal/blueprint"
	"github.com/rnggen/rnggen/internal/knownanswer"
	"github.com/rnggen/rnggen/internal/script"
	"github.com/rnggen/rnggen/internal/target"
	"github.com/rnggen/rnggen/spec"
)

// testedBy names the generators for a vector file that is not named after one.
var testedBy = map[string][]string{
	"nvfuser/conversions":     {"nvfuser/philox4x32-10"},
	"random123/philox4x32-10": {"philox4x32-10", "rocrand/philox4x32-10", "nvfuser/philox4x32-10"},
}

// ourNames are those of the functions that the vectors call by their library's.
var ourNames = map[string]string{"uniformf": "f32_from", "uniform": "f64_from"}

// notOffered are the draws that the vector files have and rnggen does not.
var notOffered = []string{
	"f16", "bf16", "below_u32", "below_u64", "bernoulli", "normal_f32", "normal_f64", "exp_f32", "exp_f64", "gumbel_f32",
}

type labelledCase struct {
	knownanswer.Case
	label string
}

// casesOf returns the outside cases for a generator, and counts those of draws that are not offered.
func casesOf(t testing.TB, name string) (cases []labelledCase, leftOut map[string]int) {
	files, err := knownanswer.ReadAll(golden.Vectors)
	require.NoError(t, err)
	leftOut = map[string]int{}
	for _, file := range files {
		if file.Generator != name && !slices.Contains(testedBy[file.Generator], name) {
			continue
		}
		for i, c := range file.Cases {
			if ours, ok := ourNames[c.Function]; ok {
				c.Function = ours
			}
			if draw := c.Draw + strings.TrimSuffix(c.Function, "_from"); slices.Contains(notOffered, draw) {
				leftOut[draw]++
			} else {
				cases = append(cases, labelledCase{c, fmt.Sprintf("%s case %d", file.Path, i)})
			}
		}
	}
	return cases, leftOut
}

func knownAnswers(t testing.TB, name string, to target.Target) *script.Program {
	p := newProgram(t, generator(t, name), to)
	cases, _ := casesOf(t, name)
	for _, c := range cases {
		err := knownanswer.AddScripts(p, c.label, c.Case)
		if errors.Is(err, knownanswer.ErrUnsupported) {
			require.False(t, to.HasF64, c.label)
			require.Contains(t, c.Draw+c.Function, "f64", c.label)
			continue
		}
		require.NoError(t, err, c.label)
		addBlockScripts(p, c)
	}
	return p
}

// addBlockScripts reaches a known block from before it, which tests carries
// that no 64-bit offset comes near.
func addBlockScripts(p *script.Program, c labelledCase) {
	if c.Draw != "block" || p.Generator.OffsetWords != 1 {
		return
	}
	loadBefore := func(s *script.Script, blocks uint64) {
		counter := new(big.Int)
		for _, word := range slices.Backward(c.Counter) {
			counter.Lsh(counter, 32).Add(counter, new(big.Int).SetUint64(word))
		}
		counter.Sub(counter, new(big.Int).SetUint64(blocks))
		words := slices.Clone(c.Key)
		for range c.Counter {
			words = append(words, new(big.Int).And(counter, big.NewInt(1<<32-1)).Uint64())
			counter.Rsh(counter, 32)
		}
		s.Add(p.Export(blueprint.Load, nil), append(words, 0)...)
	}
	u32 := p.Generator.Draws[0]
	next := p.Export(blueprint.Next, u32)

	s := p.NewScript("%s, by stepping into it", c.label)
	loadBefore(s, 1)
	s.Add(next).Times(4)
	s.Add(next).Times(4).Gives(c.Values...)

	s = p.NewScript("%s, by skipping into it", c.label)
	loadBefore(s, 1<<63)
	s.Add(p.Export(blueprint.Skip, nil), 1<<63).Times(4)
	s.Add(next).Times(4).Gives(c.Values...)
}

// TestCatalogue runs every known answer, and the edge cases of fills, on the
// interpreter and on the compiled output of every target.
func TestCatalogue(t *testing.T) {
	t.Parallel()
	suite{plan: func(t *testing.T, to target.Target) script.Batch {
		var batch script.Batch
		for _, name := range spec.Names() {
			p := knownAnswers(t, name, to)
			addFillScripts(p)
			addSourceScript(p)
			batch = append(batch, p)
		}
		return batch
	}}.run(t)
}

// addSourceScript checks Go's Uint64 against two 32-bit draws.
func addSourceScript(p *script.Program) {
	source, ok := p.API.Find(blueprint.Source, nil)
	if !ok {
		return
	}
	s := p.NewScript("rand.Source")
	s.Add(p.Export(blueprint.Init, nil), 7, 0, 3)
	s.Add(p.Export(blueprint.Next, p.Generator.Draws[0])).Times(2)
	words := s.Evaluate()
	s.Add(p.Export(blueprint.Init, nil), 7, 0, 3)
	s.Add(source).Gives(words[0] | words[1]<<32)
}

func TestEveryVectorFileIsUsed(t *testing.T) {
	files, err := knownanswer.ReadAll(golden.Vectors)
	require.NoError(t, err)
	for _, file := range files {
		require.True(t, slices.Contains(spec.Names(), file.Generator) || testedBy[file.Generator] != nil, file.Path)
	}
}

func TestEveryDrawHasKnownAnswers(t *testing.T) {
	for _, name := range spec.Names() {
		cases, leftOut := casesOf(t, name)
		for _, d := range generator(t, name).Draws {
			require.True(t, slices.ContainsFunc(cases, func(c labelledCase) bool { return c.Draw == d.Name }), "%s %s", name, d.Name)
		}
		t.Logf("%s: %d cases run; not run, since the draws are not offered: %v", name, len(cases), leftOut)
	}
}
