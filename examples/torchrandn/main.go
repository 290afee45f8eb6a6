// Command torchrandn prints the noise that PyTorch gives on an A100, with
// neither PyTorch nor a GPU:
//
//	torch.manual_seed(0)
//	torch.randn(4, device="cuda")
//	torch.randn(4, device="cuda")
package main

import (
	"fmt"
	"log"

	rng "github.com/rnggen/rnggen/out/go"
)

// gpu has what torch.cuda.get_device_properties calls multi_processor_count
// and max_threads_per_multi_processor. Large tensors depend on them.
type gpu struct{ multiprocessors, threadsEach uint32 }

var a100 = gpu{108, 2048}

// generator is a torch.Generator on a GPU. After manual_seed, its offset is 0.
type generator struct {
	gpu
	seed, offset uint64
}

// randn is torch.randn(n).
func (g *generator) randn(n uint64) ([]float32, error) {
	launch := rng.TorchCudaPhilox4x32_10Launch{N: n, SMCount: g.multiprocessors, ThreadsPerSM: g.threadsEach}
	cursor, err := rng.NewTorchCudaPhilox4x32_10(g.seed, g.offset, launch, 0)
	if err != nil {
		return nil, err
	}
	tensor := make([]float32, n)
	cursor.FillNormFloat32(tensor)
	g.offset = rng.TorchCudaPhilox4x32_10NormFloat32NextOffset(g.offset, launch)
	return tensor, nil
}

func main() {
	g := generator{gpu: a100, seed: 0}
	for range 2 {
		tensor, err := g.randn(4)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%.4f\n", tensor)
	}
}
