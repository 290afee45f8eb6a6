package toolchain

import "github.com/rnggen/rnggen/internal/target"

var hipRoutes = []Route{
	{Name: "hip-device-shim", Target: target.HIP, Needs: []Need{GCC, Clang, amd64}, run: func(w *workspace) ([]byte, error) {
		return runOverShim(w, "")
	}},
	{Name: "hip-clang-host", Target: target.HIP, Needs: []Need{GCC, Clang, hip, hipDevice}, run: runHIPHost},
	{Name: "hip-clang-amdgcn", Target: target.HIP, Needs: []Need{Clang, hip, hipDevice}, CompileOnly: true, run: compileForAMD},
	{Name: "hip-hiprtc", Target: target.HIP, Needs: []Need{GCC, hip, hipRTC}, CompileOnly: true, run: func(w *workspace) ([]byte, error) {
		return compileAtRunTime(w, rocm(), "-D__HIP_PLATFORM_AMD__ -lhiprtc", words("--offload-arch=gfx942"))
	}},
}

// hipFlags make clang use the real hip_runtime.h.
func hipFlags() []string {
	return append(words("-x hip -O1 -fno-strict-aliasing --rocm-path=/usr"), "--rocm-device-lib-path="+rocmBitcode())
}

// compileForAMD stops at assembly: Debian's headers are older than the device
// libraries, which no longer have their barrier. hipRTC links too.
func compileForAMD(w *workspace) ([]byte, error) {
	w.writeCSources("driver.cpp")
	w.command(ClangCommand, hipFlags(), w.warnings(),
		words("--offload-arch=gfx1100 --cuda-device-only --no-gpu-bundle-output -S driver.cpp"))
	return nil, w.err
}

func runHIPHost(w *workspace) ([]byte, error) {
	w.writeCSources("driver.cpp")
	w.command(ClangCommand, hipFlags(), w.warnings(), words("-DDRIVER_NO_KERNEL --cuda-host-only -c driver.cpp"))
	return w.linkAndRun("gcc")
}
