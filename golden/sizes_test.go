package golden_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/rnggen/rnggen/gen"
	"github.com/rnggen/rnggen/spec"
)

func TestTheDefaultHeadersAreSmall(t *testing.T) {
	t.Parallel()
	targets := []string{"cuda", "hip", "metal", "opencl", "c"}
	for limit, draws := range map[int][]string{64_000: nil, 10_000: {"u32", "f32"}} {
		files, err := gen.Render(must(spec.Lookup("philox4x32-10")), gen.Options{Targets: targets, Draws: draws})
		require.NoError(t, err)
		require.Len(t, files, len(targets))
		for _, file := range files {
			require.Less(t, len(file.Content), limit, "%s with draws %v", file.Name, draws)
		}
	}
}
