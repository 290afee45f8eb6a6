// Package profile says how each library seeds an engine, counts its offset and
// converts its words, one file to a library.
package profile

import (
	"slices"

	"github.com/rnggen/rnggen/internal/ir"
	"github.com/rnggen/rnggen/spec/internal/engine"
	"github.com/rnggen/rnggen/spec/internal/stream"
)

// seedAsKey makes the seed the key, low word first, padded with zeros.
func seedAsKey(e engine.Block) func(*ir.Builder, *ir.Value) []*ir.Value {
	return func(b *ir.Builder, seed *ir.Value) []*ir.Value {
		return append(seed.Split(e.Word), b.Zeros(e.Word, e.KeyWords)...)[:e.KeyWords]
	}
}

// oneInteger treats the counter as one wrapping integer, low word first, whose
// high half starts as the stream.
func oneInteger(e engine.Block) stream.Layout {
	words := make([]int, e.Words)
	for i := range words {
		words[i] = i
	}
	return stream.Layout{Position: words, Stream: words[e.Words/2:]}
}

func warnIf(condition bool, warning string) []string {
	if condition {
		return []string{warning}
	}
	return nil
}

func allZero(words []uint64) bool { return slices.Max(words) == 0 }
