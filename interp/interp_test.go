package interp_test

import (
	"fmt"
	"log"
	"math"

	"github.com/rnggen/rnggen/interp"
	"github.com/rnggen/rnggen/spec"
)

func Example() {
	g, err := spec.Lookup("philox4x32-10")
	if err != nil {
		log.Fatal(err)
	}
	sampler, err := interp.New(g, interp.Options{Seed: 0, Draw: "f32"})
	if err != nil {
		log.Fatal(err)
	}
	for range 3 {
		fmt.Printf("%.4f\n", math.Float32frombits(uint32(sampler.Next())))
	}
	// Output:
	// 0.3990
	// 0.8805
	// 0.7357
}
