package golden_test

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/rnggen/rnggen/golden"
	"github.com/rnggen/rnggen/internal/blueprint"
	"github.com/rnggen/rnggen/internal/knownanswer"
	"github.com/rnggen/rnggen/internal/script"
	"github.com/rnggen/rnggen/internal/target"
	"github.com/rnggen/rnggen/spec"
)

// testedBy names the generators that a vector file applies to, besides its own.
var testedBy = map[string][]string{
	"nvfuser/conversions":       {"nvfuser/philox4x32-10"},
	"random123/philox4x32-10":   {"philox4x32-10", "rocrand/philox4x32-10", "nvfuser/philox4x32-10"},
	"random123/philox4x32-7":    {"philox4x32-7"},
	"random123/philox4x64-10":   {"philox4x64-10"},
	"random123/threefry2x32-20": {"rocrand/threefry2x32-20"},
	"random123/threefry2x64-20": {"threefry2x64-20", "rocrand/threefry2x64-20"},
	"random123/threefry4x32-20": {"threefry4x32-20"},
	"random123/threefry4x64-20": {"threefry4x64-20"},
}

// ourNames are those of the functions that the vectors call by their library's.
var ourNames = map[string]string{
	"f16_from":  "f16_bits_from",
	"bf16_from": "bf16_bits_from",

	"uniformf": "f32_from",
	"uniform":  "f64_from",

	"uniform_distribution(uint)":                "f32_from_u32",
	"uniform_distribution(ulonglong)":           "f32_from_u64",
	"uniform_distribution4(uint4)":              "f32x4_from_u32x4",
	"uniform_distribution4(ulonglong4)":         "f32x4_from_u64x4",
	"uniform_distribution_double(uint)":         "f64_from_u32",
	"uniform_distribution_double(uint,uint)":    "f64_from_u32x2",
	"uniform_distribution_double(ulonglong)":    "f64_from_u64",
	"uniform_distribution_double2(uint4)":       "f64x2_from_u32x4",
	"uniform_distribution_double2(ulonglong2)":  "f64x2_from_u64x2",
	"uniform_distribution_double2(ulonglong4)":  "f64x2_from_u64x4",
	"uniform_distribution_double4(uint4,uint4)": "f64x4_from_u32x8",
	"uniform_distribution_double4(ulonglong4)":  "f64x4_from_u64x4",
	"uniform_distribution_half(ushort)":         "f16_bits_from_u16",

	"mrg_uniform_distribution_uint<mrg31k3p>(uint)":   "u32_from_mrg31k3p",
	"mrg_uniform_distribution<mrg31k3p>(uint)":        "f32_from_mrg31k3p",
	"mrg_uniform_distribution_double<mrg31k3p>(uint)": "f64_from_mrg31k3p",
	"mrg_uniform_distribution_uint<mrg32k3a>(uint)":   "u32_from_mrg32k3a",
	"mrg_uniform_distribution<mrg32k3a>(uint)":        "f32_from_mrg32k3a",
	"mrg_uniform_distribution_double<mrg32k3a>(uint)": "f64_from_mrg32k3a",
}

var vectorFiles = sync.OnceValues(func() ([]knownanswer.File, error) { return knownanswer.ReadAll(golden.Vectors) })

// notOffered are the draws that the vector files have and rnggen does not.
var notOffered = []string{"normal_f32", "normal_f64", "exp_f32", "exp_f64", "gumbel_f32"}

type labelledCase struct {
	knownanswer.Case
	label string
}

// casesOf returns the outside cases for a generator, and counts those of draws that are not offered.
func casesOf(t testing.TB, name string) (cases []labelledCase, leftOut map[string]int) {
	files, err := vectorFiles()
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
		addCase(t, p, c)
	}
	return p
}

func addCase(t testing.TB, p *script.Program, c labelledCase) {
	switch err := knownanswer.AddScripts(p, c.label, c.Case); {
	case errors.Is(err, knownanswer.ErrUnsupported):
		require.False(t, p.API.Target.HasF64, c.label)
		require.Contains(t, c.Draw+c.Function, "f64", c.label)
		return
	case errors.Is(err, blueprint.ErrBeyondTable):
		// It runs with the user's tables here, and with ours in TestWholeTables.
		require.NotNil(t, p.Generator.Setting)
	default:
		require.NoError(t, err, c.label)
	}
	if p.Generator.Setting != nil {
		addOwnTableScripts(t, p, c)
	}
	addBlockScripts(p, c)
}

// addBlockScripts reaches a known block from before it, which tests carries
// that no 64-bit offset comes near.
func addBlockScripts(p *script.Program, c labelledCase) {
	if c.Draw != "block" || p.Generator.OffsetWords != 1 {
		return
	}
	word := p.Generator.Draws[0]
	next, width := p.Export(blueprint.Next, word), p.API.Counter.Counter.Type.Bits()
	want := cut(c.Values, width, word.Type.Bits())
	loadBefore := func(s *script.Script, blocks uint64) {
		counter := joined(c.Counter, width)
		counter.Sub(counter, new(big.Int).SetUint64(blocks))
		load := p.Export(blueprint.Load, nil)
		words := slices.Concat(cut(c.Key, width, 32), pieces(counter, len(c.Counter)*width, 32))
		s.Add(load, append(words, make([]uint64, load.Func.Params[0].Len-len(words))...)...)
	}
	s := p.NewScript("%s, by stepping into it", c.label)
	loadBefore(s, 1)
	s.Add(next).Times(len(want))
	s.Add(next).Times(len(want)).Gives(want...)

	s = p.NewScript("%s, by skipping into it", c.label)
	loadBefore(s, 1<<63)
	s.Add(p.Export(blueprint.Skip, nil), 1<<63).Times(len(want))
	s.Add(next).Times(len(want)).Gives(want...)
}

func joined(words []uint64, width int) *big.Int {
	n := new(big.Int)
	for _, word := range slices.Backward(words) {
		n.Lsh(n, uint(width)).Add(n, new(big.Int).SetUint64(word))
	}
	return n
}

// pieces cuts the low bits of n, in two's complement, into words.
func pieces(n *big.Int, bits, width int) []uint64 {
	var words []uint64
	for shift := 0; shift < bits; shift += width {
		word := new(big.Int).Rsh(n, uint(shift))
		words = append(words, word.And(word, new(big.Int).SetUint64(math.MaxUint64>>(64-width))).Uint64())
	}
	return words
}

func cut(words []uint64, from, to int) []uint64 {
	return pieces(joined(words, from), len(words)*from, to)
}

// TestCatalogue runs every known answer, and the edge cases of fills, on the
// interpreter and on the compiled output of every target.
func TestCatalogue(t *testing.T) {
	t.Parallel()
	suite{thin: thin, plan: func(t *testing.T, to target.Target) script.Batch {
		var batch script.Batch
		for _, name := range chosenNames() {
			p := knownAnswers(t, name, to)
			addFillScripts(p)
			addSourceScript(t, p)
			addInitStatesScripts(t, p)
			batch = append(batch, p)
		}
		return batch
	}}.run(t)
}

// thin keeps the first scripts of every generator, and a share of the others where they are cheap.
func thin(batch script.Batch) script.Batch {
	var thinned script.Batch
	for _, p := range batch {
		kept := *p
		kept.Scripts = nil
		for i, s := range p.Scripts {
			if i < 8 || p.API.Counter != nil && i%11 == 0 {
				kept.Scripts = append(kept.Scripts, s)
			}
		}
		thinned = append(thinned, &kept)
	}
	return thinned
}

// addSourceScript checks Go's Uint64 against the raw words.
func addSourceScript(t testing.TB, p *script.Program) {
	source, ok := p.API.Find(blueprint.Source, nil)
	if !ok {
		require.True(t, p.API.Target != target.Go || p.API.State == nil || strings.Contains(p.Generator.Name, "sobol"))
		return
	}
	word := p.Generator.Draws[0]
	s := p.NewScript("rand.Source")
	startAt(t, p, s, blueprint.Address{Seed: 7, Offset: 3})
	s.Add(p.Export(blueprint.Next, word)).Times(64 / word.Type.Bits())
	want := joined(s.Evaluate(), word.Type.Bits()).Uint64()
	startAt(t, p, s, blueprint.Address{Seed: 7, Offset: 3})
	s.Add(source).Gives(want)
}

// startAt adds a call of init, with the default parameters if a has none.
func startAt(t require.TestingT, p *script.Program, s *script.Script, a blueprint.Address) {
	var err error
	if a.Params == nil {
		a.Params, _, err = p.Generator.ParseParams(p.Generator.Draws[0], nil)
		require.NoError(t, err)
	}
	start, err := p.Generator.Start(a)
	require.NoError(t, err)
	s.Add(p.Named(start.Init), start.InitArgs...)
}

func TestEveryVectorFileIsUsed(t *testing.T) {
	files, err := vectorFiles()
	require.NoError(t, err)
	for _, file := range files {
		require.True(t, slices.Contains(spec.Names(), file.Generator) || testedBy[file.Generator] != nil, file.Path)
	}
}

func TestEveryDrawHasKnownAnswers(t *testing.T) {
	for _, name := range spec.Names() {
		cases, leftOut := casesOf(t, name)
		require.NotEmpty(t, cases, name)
		for _, d := range generator(t, name).Draws {
			require.True(t, slices.ContainsFunc(cases, func(c labelledCase) bool { return c.Draw+c.Function == d.Name }), "%s %s", name, d.Name)
		}
		t.Logf("%s: %d cases run; not run, since the draws are not offered: %v", name, len(cases), leftOut)
	}
}
