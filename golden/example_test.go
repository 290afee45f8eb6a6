package golden_test

import (
	"encoding/json"
	"fmt"
	"log"

	"github.com/rnggen/rnggen/golden"
)

// The known answers can also test an implementation of your own.
func Example() {
	text, err := golden.Vectors.ReadFile("vectors/random123/philox4x32-10.json")
	if err != nil {
		log.Fatal(err)
	}
	var file struct {
		Source string
		Cases  []struct{ Counter, Key, Values []string }
	}
	if err := json.Unmarshal(text, &file); err != nil {
		log.Fatal(err)
	}
	fmt.Println(file.Source)
	fmt.Println(file.Cases[0].Values)
	// Output:
	// Random123 1.14.0, run on x86-64
	// [0x6627e8d5 0xe169c58d 0xbc57ac4c 0x9b00dbd8]
}
