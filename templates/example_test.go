package templates_test

import (
	"fmt"
	"io/fs"
	"log"

	"github.com/rnggen/rnggen/templates"
)

// Each target has a template of its own name.
func Example() {
	for _, target := range []string{"cuda", "metal"} {
		info, err := fs.Stat(templates.FS, target+".tmpl")
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(info.Name())
	}
	// Output:
	// cuda.tmpl
	// metal.tmpl
}
