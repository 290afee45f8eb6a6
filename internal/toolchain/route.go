// Package toolchain compiles emitted code with real compilers, and executes it
// on a CPU: natively where it can, and else through a shim or a stand-in.
package toolchain

import (
	"context"
	"fmt"
	"os"
	"slices"

	"github.com/rnggen/rnggen/gen"
	"github.com/rnggen/rnggen/internal/blueprint"
	"github.com/rnggen/rnggen/internal/script"
	"github.com/rnggen/rnggen/internal/target"
	"github.com/rnggen/rnggen/spec"
)

// Route is one way to compile a target, and usually to execute it.
type Route struct {
	Name   string
	Target target.Target
	Needs  []Need
	// CompileOnly is set where the result needs a GPU.
	CompileOnly bool
	// run builds the driver in w, and returns its output if it can be executed.
	run func(w *workspace) ([]byte, error)
}

// Routes lists every route.
var Routes = slices.Concat(cudaRoutes, hipRoutes, metalRoutes, openCLRoutes, cRoutes, goRoutes)

// Job is scripts and the emitted code to run them on.
type Job struct {
	Batch script.Batch
	Files []gen.File
	// AllowWarnings is for code that nobody will read. Otherwise a warning is an error.
	AllowWarnings bool
}

// NewJob renders the generators of batch.
func NewJob(batch script.Batch) (Job, error) {
	job := Job{Batch: batch}
	for _, p := range batch {
		options := gen.Options{Targets: []string{p.API.Target.Name}, Package: "main"}
		files, err := gen.Render(spec.Generator(blueprint.Seal(p.Generator)), options)
		if err != nil {
			return Job{}, err
		}
		job.Files = append(job.Files, files...)
	}
	return job, nil
}

// Run compiles job in a temporary folder and, unless r is CompileOnly, returns its output.
func (r Route) Run(ctx context.Context, job Job) ([]byte, error) {
	dir, err := os.MkdirTemp("", "rnggen-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	w := &workspace{ctx: ctx, dir: dir, Job: job, tape: job.Batch.Tape()}
	w.Files = slices.Clone(job.Files)
	if w.driver, err = driverSource(job.Batch); err != nil {
		return nil, err
	}
	output, err := r.run(w)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", r.Name, err)
	}
	return output, nil
}
