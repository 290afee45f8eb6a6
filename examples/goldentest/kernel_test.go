package goldentest

import (
	"math"
	"testing"

	"github.com/rnggen/rnggen/interp"
	"github.com/rnggen/rnggen/spec"
)

// For a kernel on a GPU, copy its buffer back and compare that in the same way.
func TestKernelGivesTheReferenceBits(t *testing.T) {
	philox, err := spec.Lookup("philox4x32-10")
	if err != nil {
		t.Fatal(err)
	}
	// High bits catch a seed or a stream that was cut to 32.
	for _, at := range []struct{ seed, stream uint64 }{{0, 0}, {42, 7}, {1<<63 + 1, 1<<40 + 3}} {
		reference, err := interp.New(philox, interp.Options{Seed: at.seed, Stream: at.stream, Draw: "f32"})
		if err != nil {
			t.Fatal(err)
		}
		out := make([]float32, 1001)
		Uniforms(out, at.seed, at.stream)
		for i, got := range out {
			if want := uint32(reference.Next()); math.Float32bits(got) != want {
				t.Fatalf("%+v: element %d is %v, want %v", at, i, got, math.Float32frombits(want))
			}
		}
	}
}
