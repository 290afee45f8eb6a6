package golden_test

import (
	"flag"
	"regexp"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/rnggen/rnggen/internal/blueprint"
	"github.com/rnggen/rnggen/internal/script"
	"github.com/rnggen/rnggen/internal/target"
	"github.com/rnggen/rnggen/internal/testenv"
	"github.com/rnggen/rnggen/internal/toolchain"
	"github.com/rnggen/rnggen/spec"
)

func TestMain(m *testing.M) {
	// The same cases on every run, unless the command line names another seed.
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	testenv.Main(m)
}

var chosen = flag.String("generators", "", "test only the generators whose names match this `regexp`")

// chosenNames is the catalogue, unless the command line narrows it.
func chosenNames() []string {
	pattern := regexp.MustCompile(*chosen)
	return slices.DeleteFunc(spec.Names(), func(name string) bool { return !pattern.MatchString(name) })
}

func generator(t testing.TB, name string) *blueprint.Generator {
	t.Helper()
	g, err := spec.Lookup(name)
	require.NoError(t, err)
	row, err := blueprint.Open(blueprint.Handle(g))
	require.NoError(t, err)
	return row
}

func newProgram(t testing.TB, g *blueprint.Generator, to target.Target) *script.Program {
	t.Helper()
	p, err := script.NewProgram(g, to)
	require.NoError(t, err)
	return p
}

// suite is scripts to run by many routes.
type suite struct {
	plan          func(t *testing.T, to target.Target) script.Batch
	allowWarnings bool
	// thin, if set, picks the scripts for Oclgrind, which is a slow simulator.
	thin func(script.Batch) script.Batch
	// only, if set, picks the routes.
	only func(toolchain.Route) bool
}

// run requires the wanted results of the interpreter, and the same bytes of every route.
func (s suite) run(t *testing.T) {
	for _, to := range target.All {
		t.Run(to.Name, func(t *testing.T) {
			t.Parallel()
			batch := s.plan(t, to)
			reference := sync.OnceValue(batch.Interpret)
			job, err := toolchain.NewJob(batch)
			require.NoError(t, err)
			job.AllowWarnings = s.allowWarnings

			t.Run("interpreter", func(t *testing.T) { require.NoError(t, batch.Check(reference(), reference())) })
			for _, route := range toolchain.Routes {
				if route.Target != to || s.only != nil && !s.only(route) {
					continue
				}
				t.Run(route.Name, func(t *testing.T) {
					t.Parallel()
					if route.Name == "opencl-oclgrind" && s.thin != nil {
						thinned := job
						thinned.Batch = s.thin(batch)
						require.NoError(t, runAndCheck(t, route, thinned, thinned.Batch.Interpret()))
						return
					}
					require.NoError(t, runAndCheck(t, route, job, reference()))
				})
			}
		})
	}
}

func runAndCheck(t *testing.T, route toolchain.Route, job toolchain.Job, reference []byte) error {
	testenv.Require(t, route.Needs...)
	output, err := route.Run(t.Context(), job)
	if err != nil || route.CompileOnly {
		return err
	}
	return job.Batch.Check(output, reference)
}

func routeNamed(name string) toolchain.Route {
	return toolchain.Routes[slices.IndexFunc(toolchain.Routes, func(r toolchain.Route) bool { return r.Name == name })]
}

// deviceRoutes has one route for each target, which executes the code that a device would.
var deviceRoutes = []string{"cuda-device-shim", "hip-device-shim", "metal-stand-in", "opencl-pocl", "c-gcc-ubsan", "go-purego"}
