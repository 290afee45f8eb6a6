package golden_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"

	"github.com/rnggen/rnggen/gen"
	"github.com/rnggen/rnggen/internal/testenv"
	"github.com/rnggen/rnggen/internal/toolchain"
	"github.com/rnggen/rnggen/spec"
)

func run(t *testing.T, program string, args ...string) string {
	output, err := exec.CommandContext(t.Context(), program, args...).CombinedOutput()
	require.NoError(t, err, "%s", output)
	return string(output)
}

func TestCHeadersCoexist(t *testing.T) {
	t.Parallel()
	testenv.Require(t, toolchain.GCC, toolchain.Random123)
	dir := t.TempDir()
	in := func(name string) string { return filepath.Join(dir, name) }
	g, err := spec.Lookup("philox4x32-10")
	require.NoError(t, err)
	files, err := gen.Render(g, gen.Options{Targets: []string{"c"}, Prefix: "my_"})
	require.NoError(t, err)
	require.NoError(t, os.CopyFS(dir, fstest.MapFS{
		"other/philox4x32_10.h": {Data: files[0].Content},
		"main.c":                {Data: []byte("int one(void), two(void);\nint main(void) { return one() | two(); }\n")},
	}))
	for _, function := range []string{"one", "two"} {
		run(t, "gcc", "-Wall", "-Werror", "-I../out/c", "-I"+dir, "-DFUNCTION="+function, "-c", "testdata/user.c", "-o", in(function+".o"))
	}
	// Without -lm: the headers need no library.
	run(t, "gcc", in("main.c"), in("one.o"), in("two.o"), "-o", in("user"))
	run(t, in("user"))
}

func TestCUDAHeaderBesideCuRAND(t *testing.T) {
	t.Parallel()
	testenv.Require(t, toolchain.NVCC)
	program := filepath.Join(t.TempDir(), "user")
	report := run(t, toolchain.CUDATool("nvcc"), "-arch=sm_90", "-Xptxas=-v", "-I../out/cuda", "testdata/user.cu", "-o", program)
	require.Equal(t, 2, strings.Count(report, " 0 bytes stack frame"), "both kernels keep their state in registers:\n%s", report)
	run(t, program)
}
