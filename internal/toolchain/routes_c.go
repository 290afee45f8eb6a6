package toolchain

import "github.com/rnggen/rnggen/internal/target"

const (
	sanitize = "-fsanitize=undefined,float-cast-overflow -fno-sanitize-recover=all"
	fastMath = "-O3 -ffast-math -march=native"
)

var cRoutes = []Route{
	cRoute("c-gcc-ubsan", GCC, "-std=c99 -pedantic -O1", sanitize),
	cRoute("c-gcc-fast-math", GCC, fastMath, ""),
	cRoute("c-clang-fast-math", Clang, "-std=c99 -pedantic "+fastMath, ""),
	cRoute("c-as-c++11", GPlusPlus, "-x c++ -std=c++11 -pedantic -O0", ""),
	// As a compiler sees the header that is neither gcc nor clang.
	cRoute("c-no-extensions", Clang, "-std=c99 -O1 -fgnuc-version=0 -U__clang__ -U__SIZEOF_INT128__", ""),
}

func cRoute(name string, compiler Need, flags, sanitizer string) Route {
	return Route{Name: name, Target: target.C, Needs: []Need{GCC, compiler}, run: func(w *workspace) ([]byte, error) {
		w.writeCSources("driver.c")
		w.command(compiler.Name, w.warnings(), words(flags), words(sanitizer), words("-fno-strict-aliasing -c driver.c"))
		return w.linkAndRun(compiler.Name, words(sanitizer)...)
	}}
}
