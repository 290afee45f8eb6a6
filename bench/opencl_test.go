package bench_test

import (
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/rnggen/rnggen/internal/benchmark"
	"github.com/rnggen/rnggen/internal/blueprint"
	"github.com/rnggen/rnggen/internal/target"
	"github.com/rnggen/rnggen/internal/testenv"
	"github.com/rnggen/rnggen/internal/toolchain"
	"github.com/rnggen/rnggen/spec"
)

// BenchmarkOpenCLFill races our fills against Random123 kernels that must write the same bytes, on PoCL.
func BenchmarkOpenCLFill(b *testing.B) {
	testenv.Require(b, toolchain.PoCL, toolchain.Random123)
	b.Setenv("OCL_ICD_VENDORS", "/etc/OpenCL/vendors/pocl.icd")
	routes, err := toolchain.Discover(b.Context(), target.OpenCL, toolchain.Settings{Flags: []string{"-I/usr/include"}})
	require.NoError(b, err)
	route, grid := routes[0], benchmark.NewGrid(routes[0].Executor, 0)
	g, err := spec.Lookup("philox4x32-10")
	require.NoError(b, err)
	definition, err := blueprint.Open(blueprint.Handle(g))
	require.NoError(b, err)

	source, ours, err := benchmark.Prepare(definition, []string{"u32", "f32"}, route, grid)
	require.NoError(b, err)
	peers, err := os.ReadFile("testdata/opencl_peer.cl")
	require.NoError(b, err)
	source.Driver = append(source.Driver, peers...)
	program, err := route.Build(b.Context(), source)
	require.NoError(b, err)
	defer program.Remove()

	const firstPeer = 100
	var contenders []benchmark.Contender
	for i, fill := range ours[:2] {
		peer := fill
		peer.Kernel, peer.Groups = uint64(firstPeer+i), grid.Bytes/16/grid.Threads
		contenders = append(contenders, fill, peer)
	}
	var times []benchmark.Measurement
	for b.Loop() {
		times, err = benchmark.Race(program, contenders)
		require.NoError(b, err)
	}
	b.ReportMetric(0, "ns/op")
	for pair := range slices.Chunk(times, 2) {
		fill, peer := pair[0], pair[1]
		b.ReportMetric(float64(fill.Bytes)/fill.Median/1e9, fill.Draw+"-rnggen-GB/s")
		b.ReportMetric(float64(peer.Bytes)/peer.Median/1e9, fill.Draw+"-Random123-GB/s")
		b.ReportMetric(peer.Median/fill.Median, fill.Draw+"/peer")
	}
}
