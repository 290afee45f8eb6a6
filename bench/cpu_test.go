//go:build linux && amd64 && !purego

package bench_test

import (
	"math"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
	"unsafe"

	"github.com/ebitengine/purego"
	"github.com/stretchr/testify/require"

	"github.com/rnggen/rnggen/internal/testenv"
	"github.com/rnggen/rnggen/internal/toolchain"
	rng "github.com/rnggen/rnggen/out/go"
)

// vectorBits chooses the kernels of the default generator.
//
//go:linkname vectorBits github.com/rnggen/rnggen/out/go.philox4x32_10VectorBits
var vectorBits int

const (
	bufferBytes  = 64 << 10
	seed, stream = 42, 7
)

type contender struct {
	name string
	fill func()
	best time.Duration
}

func BenchmarkFillUint32(b *testing.B) { race(b, "fill_u32", (*rng.Philox4x32_10).FillUint32) }

func BenchmarkFillFloat32(b *testing.B) { race(b, "fill_f32", (*rng.Philox4x32_10).FillFloat32) }

// race lets all contenders take turns on one buffer, so that they see the same
// machine, and reports each one's best turn.
func race[T uint32 | float32](b *testing.B, function string, fill func(*rng.Philox4x32_10, []T)) {
	testenv.Require(b, toolchain.GCC, toolchain.Clang, toolchain.Random123)
	buffer := make([]T, bufferBytes/4)
	var peers, ours []*contender
	// The ratios are to the first two. On Intel, -march=native stops at 256 bits; the third does not.
	for _, peer := range [][2]string{
		{"gcc", "gcc"}, {"clang", toolchain.ClangCommand}, {"clang512", toolchain.ClangCommand + " -mprefer-vector-width=512"},
	} {
		address := compilePeer(b, peer[1], function)
		peers = append(peers, &contender{name: "Random123-" + peer[0], fill: func() {
			purego.SyscallN(address, uintptr(unsafe.Pointer(&buffer[0])), uintptr(len(buffer)/4), seed, stream)
		}})
	}
	detected := vectorBits
	b.Cleanup(func() { vectorBits = detected })
	for name, bits := range map[string]int{"AVX-512": 512, "AVX2": 256, "scalar": 0} {
		if bits <= detected {
			ours = append(ours, &contender{name: name, fill: func() {
				vectorBits = bits
				fill(rng.NewPhilox4x32_10(seed, stream, 0), buffer)
			}})
		}
	}
	all := slices.Concat(peers, ours)
	requireSameOutput(b, all, buffer)

	for b.Loop() {
		for _, c := range all {
			c.takeTurn()
		}
	}
	b.ReportMetric(0, "ns/op")
	for _, c := range all {
		b.ReportMetric(bufferBytes/float64(c.best.Nanoseconds()), c.name+"-GB/s")
	}
	for _, c := range ours {
		b.ReportMetric(float64(min(peers[0].best, peers[1].best))/float64(c.best), c.name+"/peer")
	}
}

// takeTurn is long enough for the clock to settle after a change of vector width.
func (c *contender) takeTurn() {
	const fills = 200
	start := time.Now()
	for range fills {
		c.fill()
	}
	c.best = min(c.best, time.Since(start)/fills)
}

func requireSameOutput[T any](b *testing.B, all []*contender, buffer []T) {
	all[0].fill()
	want := slices.Clone(buffer)
	for _, c := range all {
		clear(buffer)
		c.fill()
		require.Equal(b, want, buffer, c.name)
		c.best = math.MaxInt64
	}
}

func compilePeer(b *testing.B, compiler, function string) uintptr {
	library := filepath.Join(b.TempDir(), "peer.so")
	command := strings.Fields(compiler + " -O3 -march=native -shared -fPIC testdata/random123.c -o")
	output, err := exec.Command(command[0], append(command[1:], library)...).CombinedOutput()
	require.NoError(b, err, "%s", output)
	handle, err := purego.Dlopen(library, purego.RTLD_NOW)
	require.NoError(b, err)
	address, err := purego.Dlsym(handle, function)
	require.NoError(b, err)
	return address
}
