package toolchain

import (
	"fmt"
	"path/filepath"

	"github.com/rnggen/rnggen/internal/target"
)

var openCLRoutes = []Route{
	openCLRoute("opencl-pocl", pocl, "/etc/OpenCL/vendors/pocl.icd", ""),
	openCLRoute("opencl-pocl-fast-math", pocl, "/etc/OpenCL/vendors/pocl.icd", "-cl-fast-relaxed-math"),
	// Oclgrind does not know an intrinsic that the inliner leaves behind.
	openCLRoute("opencl-oclgrind", oclgrind, oclgrindLibrary, "-cl-opt-disable"),
}

func openCLRoute(name string, platform Need, vendor, options string) Route {
	run := func(w *workspace) ([]byte, error) {
		w.writeCSources("driver.cl")
		warnings := "-Werror"
		if w.AllowWarnings {
			warnings = "-w"
		}
		w.env = []string{
			"OCL_ICD_VENDORS=" + vendor, "OCLGRIND_DATA_RACES=1", "POCL_CACHE_DIR=" + filepath.Join(w.dir, "cache"),
			// PoCL's method for groups of one aborts on the barriers in the driver's switch.
			"POCL_WORK_GROUP_METHOD=loops",
		}
		define := fmt.Sprintf(`-DBUILD_OPTIONS="-cl-std=CL1.2 %s %s"`, warnings, options)
		w.command("gcc", []string{define}, words("-o driver main.c opencl_host.c -lOpenCL"))
		return w.execute("./driver")
	}
	return Route{Name: name, Target: target.OpenCL, Needs: []Need{GCC, openCL, platform}, run: run}
}
