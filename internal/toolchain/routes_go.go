package toolchain

import (
	"fmt"
	"strings"

	"github.com/rnggen/rnggen/internal/naming"
	"github.com/rnggen/rnggen/internal/target"
)

var goRoutes = []Route{
	goBuild{}.route("go"),
	goBuild{vectorBits: 512}.route("go-avx512", AVX512),
	goBuild{vectorBits: 256}.route("go-avx2", AVX2),
	goBuild{tags: "purego"}.route("go-purego"),
	goBuild{env: "GOAMD64=v3"}.route("go-amd64-v3", AVX2),
	// Older processors, where a wrong choice of kernel is an illegal instruction.
	goBuild{env: "GOARCH=amd64", emulator: "qemu-x86_64 -cpu Nehalem"}.route("go-without-avx", qemu),
	goBuild{env: "GOARCH=amd64", emulator: "qemu-x86_64 -cpu max"}.route("go-without-avx512", qemu),
	goBuild{env: "GOARCH=arm64", emulator: "qemu-aarch64"}.route("go-arm64", qemu),
	goBuild{env: "GOARCH=386"}.route("go-386", runs386),
}

// goBuild is one way to build and run the Go driver.
type goBuild struct {
	env, tags, emulator string
	// vectorBits, unless 0, overrides the choice of kernels.
	vectorBits int
}

func (g goBuild) route(name string, needs ...Need) Route {
	return Route{Name: name, Target: target.Go, Needs: append(needs, goCommand), run: g.run}
}

func (g goBuild) run(w *workspace) ([]byte, error) {
	w.write("go.mod", []byte("module driver\n\ngo 1.22\n"))
	for _, file := range w.Files {
		w.write(file.Name, file.Content)
		if stem, ok := strings.CutSuffix(file.Name, target.GoSIMD); ok && g.vectorBits != 0 {
			w.driver = fmt.Appendf(w.driver, "\nfunc init() { %sVectorBits = %d }\n", naming.LowerCamel(stem), g.vectorBits)
		}
	}
	w.write("driver.go", w.driver)
	w.env = words("CGO_ENABLED=0 GOWORK=off GOFLAGS=-buildvcs=false " + g.env)
	w.command("go", words("build -trimpath -o driver.exe -tags="+g.tags))
	command := words(g.emulator + " ./driver.exe")
	return w.execute(command[0], command[1:]...)
}
