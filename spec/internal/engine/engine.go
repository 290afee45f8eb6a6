// Package engine holds the random number engines, one file to a family.
package engine

import "github.com/rnggen/rnggen/internal/ir"

// Block is a counter-based engine: a keyed function from a counter to as many
// random words as the counter has.
type Block struct {
	Word            ir.Type
	Words, KeyWords int
	// Define builds block(counter, key).
	Define func() *ir.Func
}
