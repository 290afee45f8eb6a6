package gen_test

import (
	"fmt"
	"log"
	"strings"
	"testing"

	"github.com/spf13/pflag"
	"github.com/stretchr/testify/require"

	"github.com/rnggen/rnggen/gen"
	"github.com/rnggen/rnggen/spec"
)

func ExampleRender() {
	g, err := spec.Lookup("philox4x32-10")
	if err != nil {
		log.Fatal(err)
	}
	files, err := gen.Render(g, gen.Options{Targets: []string{"cuda", "metal"}, Draws: []string{"f32"}})
	if err != nil {
		log.Fatal(err)
	}
	for _, file := range files {
		fmt.Println(file.Name)
	}
	// Output:
	// philox4x32_10.cuh
	// philox4x32_10.metal
}

func TestTheCommandInAFileWritesThatFile(t *testing.T) {
	g, err := spec.Lookup("rocrand/philox4x32-10")
	require.NoError(t, err)
	for _, options := range []gen.Options{
		{},
		{Draws: []string{"f64", "u32", "F64"}, Name: "dice", Prefix: "my_", Package: "game", NoAsm: true},
		{Draws: []string{"f64"}},
		{Draws: []string{"u32", "u32x4", "f32", "f32x2", "f32x4"}},
	} {
		files, err := gen.Render(g, options)
		require.NoError(t, err)
		for _, file := range files {
			var again gen.Options
			flags := pflag.NewFlagSet("", pflag.ContinueOnError)
			flags.StringSliceVarP(&again.Targets, "targets", "t", nil, "")
			flags.StringSliceVar(&again.Draws, "draws", nil, "")
			flags.StringVar(&again.Name, "name", "", "")
			flags.StringVar(&again.Prefix, "prefix", "", "")
			flags.StringVar(&again.Package, "package", "", "")
			flags.BoolVar(&again.NoAsm, "no-asm", false, "")
			require.NoError(t, flags.Parse(strings.Fields(strings.SplitN(string(file.Content), "\n", 3)[1])))
			require.Equal(t, []string{"//", "rnggen", "gen", g.Name()}, flags.Args())

			rendered, err := gen.Render(g, again)
			require.NoError(t, err)
			require.Contains(t, rendered, file, file.Name)
		}
	}
}

func TestTheZeroGeneratorIsAnError(t *testing.T) {
	_, err := gen.Render(spec.Generator{}, gen.Options{})
	require.ErrorContains(t, err, "spec.Lookup")
}
