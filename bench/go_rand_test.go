//go:build linux && amd64 && !purego

package bench_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	rng "github.com/rnggen/rnggen/out/go"
)

const valuesInARun = 1 << 14

var sink uint64

// BenchmarkGoUint64 calls a method of the generator's own type, and of a rand.Source.
func BenchmarkGoUint64(b *testing.B) {
	ours, chacha := rng.NewPhilox4x32_10(seed, stream, 0), rand.NewChaCha8([32]byte{seed})
	b.Run("direct", func(b *testing.B) {
		raceValues(b, func() {
			var sum uint64
			for range valuesInARun {
				sum += ours.Uint64()
			}
			sink = sum
		}, &contender{name: "ChaCha8", run: func() {
			var sum uint64
			for range valuesInARun {
				sum += chacha.Uint64()
			}
			sink = sum
		}})
	})
	b.Run("source", func(b *testing.B) {
		raceValues(b, func() { drawFrom(ours) }, &contender{name: "ChaCha8", run: func() { drawFrom(chacha) }})
	})
}

//go:noinline
func drawFrom(source rand.Source) {
	var sum uint64
	for range valuesInARun {
		sum += source.Uint64()
	}
	sink = sum
}

// BenchmarkGoNormal races the f32 fill against a loop over NormFloat64, with the faster of the two sources.
func BenchmarkGoNormal(b *testing.B) {
	ours, narrow, wide := rng.NewPhilox4x32_10(seed, stream, 0), make([]float32, valuesInARun), make([]float64, valuesInARun)
	loop := func(name string, source rand.Source) *contender {
		r := rand.New(source)
		return &contender{name: name, run: func() {
			for i := range wide {
				wide[i] = r.NormFloat64()
			}
		}}
	}
	raceValues(b, func() { ours.FillNormFloat32(narrow) },
		loop("PCG", rand.NewPCG(seed, stream)), loop("ChaCha8", rand.NewChaCha8([32]byte{seed})))
}

func raceValues(b *testing.B, run func(), peers ...*contender) {
	ours := onEveryPath(b, &philox4x32Bits, run)
	all := slices.Concat(peers, ours)
	takeTurns(b, all)
	reportRatios(b, ours, fastest(peers))
	for _, c := range all {
		b.ReportMetric(float64(c.best)/valuesInARun, c.name+"-ns/value")
	}
}
