// Package golden holds known answers that come from outside rnggen, and the
// tests that hold the interpreter and every target to them.
package golden

import "embed"

// Vectors has one JSON file for each generator. The files are never edited or
// regenerated: the "source" in each says how its values were made.
//
//go:embed vectors
var Vectors embed.FS

// Digests has a line for the SHA-256 of each draw's values. They come from our
// own interpreter, and so prove only that a stream has not changed.
//
//go:embed digests.txt
var Digests string
