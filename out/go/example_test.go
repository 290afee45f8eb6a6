package rng_test

import (
	"fmt"

	rng "github.com/rnggen/rnggen/out/go"
)

// An element of a stream is the same whether it is filled or reached by its index.
func Example() {
	const seed, stream = 42, 0
	noise := make([]float32, 3)
	rng.NewPhilox4x32_10(seed, stream, 0).FillNormFloat32(noise)
	fmt.Println(noise)
	fmt.Println(rng.Philox4x32_10NormFloat32At(seed, stream, 2))
	// Output:
	// [0.2870419 -0.07882347 -1.4521371]
	// -1.4521371
}
