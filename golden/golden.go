// Package golden holds known answers that come from outside rnggen, and the
// tests that hold the interpreter and every target to them.
package golden

import "embed"

// Vectors has one JSON file for each generator. The files are never edited or
// regenerated: the "source" in each says how its values were made.
//
//go:embed vectors
var Vectors embed.FS
