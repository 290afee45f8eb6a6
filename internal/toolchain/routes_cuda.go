package toolchain

import (
	"path/filepath"

	"github.com/rnggen/rnggen/internal/target"
)

var cudaRoutes = []Route{
	{Name: "cuda-device-shim", Target: target.CUDA, Needs: []Need{GCC, Clang}, run: runCUDAShim},
	{Name: "cuda-nvcc-host", Target: target.CUDA, Needs: []Need{GCC, NVCC}, run: runNVCC},
	{Name: "cuda-nvrtc", Target: target.CUDA, Needs: []Need{GCC, nvrtc}, CompileOnly: true, run: compileNVRTC},
}

func runCUDAShim(w *workspace) ([]byte, error) {
	w.rewrite(`asm\("(\w+)\.(\w+)\.(\w+) %0, %1, %2;" : "=l"\((\w+)\) : "r"\((\w+)\), "r"\((\w+)\)\)`, "ptx_${1}_${2}_${3}($4, $5, $6)")
	return runOverShim(w, "-include cuda_shim.h")
}

// runOverShim executes the device branch of a header on the CPU.
func runOverShim(w *workspace, flags string) ([]byte, error) {
	w.writeCSources("driver.cpp")
	w.command(ClangCommand, w.warnings(), words(flags), words(sanitize), words("-std=c++17 -I. -O1 -fno-strict-aliasing -c driver.cpp"))
	return w.linkAndRun(ClangCommand, words(sanitize)...)
}

// runNVCC compiles the device branch for the oldest and the newest
// architecture, and executes the host branch.
func runNVCC(w *workspace) ([]byte, error) {
	w.writeCSources("driver.cu")
	warnings := "-Werror all-warnings -Xcompiler -Wall,-Wextra,-Werror"
	if w.AllowWarnings {
		warnings = "-w"
	}
	w.command(CUDATool("nvcc"), words(warnings), words("-O1 -Xptxas -O0 -Xcompiler -fno-strict-aliasing -c driver.cu"),
		words("--gpu-architecture=compute_75 --gpu-code=sm_75,sm_120"))
	return w.linkAndRun(CUDATool("nvcc"))
}

func compileNVRTC(w *workspace) ([]byte, error) {
	options := words("--gpu-architecture=compute_90 --use_fast_math")
	return compileAtRunTime(w, cudaLibraries(), "-lnvrtc", options)
}

func compileAtRunTime(w *workspace, toolkit, flags string, options []string) ([]byte, error) {
	w.writeCSources("driver.cpp")
	libraries := filepath.Join(toolkit, "lib")
	w.command("gcc", words("-o compile rtc_host.c "+flags),
		[]string{"-I", filepath.Join(toolkit, "include"), "-L", libraries, "-Wl,-rpath," + libraries})
	if w.AllowWarnings {
		options = append(options, "-w")
	}
	return w.execute("./compile", options...)
}
