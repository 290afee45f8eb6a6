package toolchain

import (
	"fmt"
	"regexp"

	"github.com/rnggen/rnggen/internal/target"
)

var metalRoutes = []Route{
	{Name: "metal-stand-in", Target: target.Metal, Needs: []Need{GCC, Clang, amd64}, run: runMetalStandIn},
}

// Apple's compiler runs only on its systems. C++ for OpenCL is the nearest
// language, and fast math is Metal's default.
const metalFlags = "-x clcpp -cl-std=clc++2021 -cl-no-stdinc -nostdinc -isystem . -D__METAL_VERSION__=320 " +
	"-Xclang -cl-ext=-all,+cl_khr_fp16,+__opencl_c_generic_address_space " + fastMath

// notMetal finds what the stand-in accepts and Metal does not, in a dump of the syntax tree.
var notMetal = regexp.MustCompile(`(?m)^.*(VarDecl.*__generic [^']*\*|'(unsigned )?long long').*$`)

func runMetalStandIn(w *workspace) ([]byte, error) {
	w.rewrite(`#pragma METAL fp math_mode\(safe\)`, "#pragma float_control(precise, on)")
	w.rewrite(`#pragma METAL fp contract\(off\)`, "#pragma clang fp contract(off)")
	w.writeCSources("driver.txt")
	tree := w.command(ClangCommand, words(metalFlags), words("-w -fsyntax-only -Xclang -ast-dump -Xclang -ast-dump-filter=rng_ whole.txt"))
	if line := notMetal.Find(tree); line != nil {
		return nil, fmt.Errorf("a pointer has no address space, or a type is long long: %s", line)
	}
	w.command(ClangCommand, words(metalFlags), w.warnings(),
		words("-ffp-contract=fast-honor-pragmas -fno-strict-aliasing -fPIC -c whole.txt -o driver.o"))
	return w.linkAndRun("gcc")
}
