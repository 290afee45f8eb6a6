package golden_test

import (
	"encoding"
	"encoding/hex"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	rng "github.com/rnggen/rnggen/out/go"
)

// These tests are written by hand, and so also pin the emitted names.

type state interface {
	rand.Source
	encoding.BinaryMarshaler
	encoding.BinaryUnmarshaler
	Skip(n uint64)
}

// storedStates were marshalled at seed 0x0807060504030201, stream 9 and offset 43.
// Every later version must read them.
var storedStates = []struct {
	name, words string
	at          func(seed, stream, offset uint64) state
}{
	{"philox4x32-10", "01020304 05060708 0a000000 00000000 09000000 00000000 03000000", constructor(rng.NewPhilox4x32_10)},
	{"rocrand/philox4x32-10", "01020304 05060708 0a000000 00000000 09000000 00000000 03000000", constructor(rng.NewRocrandPhilox4x32_10)},
	{"nvfuser/philox4x32-10", "01020304 05060708 2b000000 00000000 09000000 00000000 00000000", constructor(rng.NewNvfuserPhilox4x32_10)},
	{"torch-mps-2.10/philox4x32", "05060708 01020304 00000000 00000000 00000000 2b000000 00000000", constructor(rng.NewTorchMps2_10Philox4x32)},
}

func constructor[S state](at func(seed, stream, offset uint64) S) func(seed, stream, offset uint64) state {
	return func(seed, stream, offset uint64) state { return at(seed, stream, offset) }
}

func stored(t *testing.T, i int) []byte {
	words, err := hex.DecodeString(strings.ReplaceAll(storedStates[i].words, " ", ""))
	require.NoError(t, err)
	return append([]byte(storedStates[i].name+"\x00\x01"), words...)
}

func TestStoredStatesOpen(t *testing.T) {
	for i, s := range storedStates {
		original, restored := s.at(0x0807060504030201, 9, 43), s.at(0, 0, 0)
		data, err := original.MarshalBinary()
		require.NoError(t, err)
		require.Equal(t, stored(t, i), data, s.name)
		require.NoError(t, restored.UnmarshalBinary(data))
		for range 1000 {
			require.Equal(t, original.Uint64(), restored.Uint64(), s.name)
		}
	}
}

func TestUnmarshalRefusesAndChangesNothing(t *testing.T) {
	for i, s := range storedStates {
		good := stored(t, i)
		with := func(position int, b byte) []byte { return slices.Replace(slices.Clone(good), position, position+1, b) }
		for message, bad := range map[string][][]byte{
			"not a state of this generator": {nil, stored(t, (i+1)%len(storedStates))},
			"wrong length":                  {good[:len(good)-1], append(slices.Clone(good), 0), good[:len(s.name)+1]},
			"unknown format version":        {with(len(s.name)+1, 2)},
			"not a possible state":          {with(len(good)-4, 4)},
		} {
			for _, data := range bad {
				r := s.at(1, 2, 3)
				require.ErrorContains(t, r.UnmarshalBinary(data), message, s.name)
				require.Equal(t, s.at(1, 2, 3), r)
			}
		}
	}
}

func TestSkipEqualsStepping(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		seed, stream, offset := rapid.Uint64().Draw(t, "seed"), rapid.Uint64().Draw(t, "stream"), rapid.Uint64().Draw(t, "offset")
		stepped, skipped := rng.NewPhilox4x32_10(seed, stream, offset), rng.NewPhilox4x32_10(seed, stream, offset)
		n := rapid.Uint64Max(50).Draw(t, "n")
		for range n {
			stepped.Uint32()
		}
		skipped.Skip(n)
		require.Equal(t, stepped.Save(), skipped.Save())

		a, b := rapid.Uint64Max(1<<63).Draw(t, "a"), rapid.Uint64Max(1<<63-1).Draw(t, "b")
		stepped.Skip(a)
		stepped.Skip(b)
		skipped.Skip(a + b)
		require.Equal(t, stepped.Uint64(), skipped.Uint64())
	})
}

func TestFillsDoNotAllocate(t *testing.T) {
	words, floats := make([]uint32, 1001), make([]float32, 1001)
	require.Zero(t, testing.AllocsPerRun(10, func() {
		r := rng.NewPhilox4x32_10(1, 2, 3)
		r.FillUint32(words)
		r.FillFloat32(floats)
	}))
}

func TestGoNames(t *testing.T) {
	// Random123's first known answer.
	block := [4]uint32{0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8}
	require.Equal(t, block, rng.Philox4x32_10Block([4]uint32{}, [2]uint32{}))
	require.Equal(t, block, rng.NvfuserPhilox4x32_10BlockAt(0, 0, 0))
	require.Equal(t, block, rng.NewRocrandPhilox4x32_10(0, 0, 0).Uint32x4())
	require.Equal(t, block[0], new(rng.Philox4x32_10).Uint32())
	require.Equal(t, rng.Philox4x32_10Float32From(block[2]), rng.Philox4x32_10Float32At(0, 0, 2))
	require.Equal(t, rng.TorchMps2_10Philox4x32RandIntAt(1, 0, 3, -5, 5), rng.NewTorchMps2_10Philox4x32(1, 0, 3).RandInt(-5, 5))
	require.Equal(t, uint64(0xdeadbeefdeadbeef), rng.RocrandPhilox4x32_10DefaultSeed)
	require.Less(t, rng.Philox4x32_10Float32From(math.MaxUint32), float32(1))
	require.Less(t, rng.Philox4x32_10Float64From(math.MaxUint64), 1.0)
}
