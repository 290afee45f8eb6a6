//go:build linux && amd64 && !purego

package bench_test

import (
	"testing"
	_ "unsafe" // for go:linkname
)

// Each of these chooses the kernels of a generator.
var (
	//go:linkname philox4x32Bits github.com/rnggen/rnggen/out/go.philox4x32_10VectorBits
	philox4x32Bits int
	//go:linkname philox4x32ShortBits github.com/rnggen/rnggen/out/go.philox4x32_7VectorBits
	philox4x32ShortBits int
	//go:linkname philox4x64Bits github.com/rnggen/rnggen/out/go.philox4x64_10VectorBits
	philox4x64Bits int
	//go:linkname threefry4x32Bits github.com/rnggen/rnggen/out/go.threefry4x32_20VectorBits
	threefry4x32Bits int
	//go:linkname threefry2x64Bits github.com/rnggen/rnggen/out/go.threefry2x64_20VectorBits
	threefry2x64Bits int
	//go:linkname threefry4x64Bits github.com/rnggen/rnggen/out/go.threefry4x64_20VectorBits
	threefry4x64Bits int
)

// onEveryPath makes a contender of run for each of a generator's paths that this processor has, the widest first.
func onEveryPath(b *testing.B, vectorBits *int, run func()) []*contender {
	detected := *vectorBits
	b.Cleanup(func() { *vectorBits = detected })
	var all []*contender
	for _, path := range []struct {
		name string
		bits int
	}{{"AVX-512", 512}, {"AVX2", 256}, {"scalar", 0}} {
		if path.bits <= detected {
			all = append(all, &contender{name: path.name, run: func() {
				*vectorBits = path.bits
				run()
			}})
		}
	}
	return all
}
