package blueprint

import (
	"errors"
	"slices"
)

// ErrBeyondTable is the error for an address that needs a row which a Setting left out, or which does not exist.
var ErrBeyondTable = errors.New("the table does not go that far")

// Address is a place in a generator's output.
type Address struct {
	Seed, Stream, Offset uint64
	// Params has a value for each of the generator's AddressParams.
	Params map[string][]uint64
}

// AddressParam is a part of an address that few generators have.
type AddressParam struct {
	Name, Doc string
	// Default also gives the number of words.
	Default []uint64
	Max     uint64
	Part    Part
	// IsRequired is set if no value would suit most users. Default is then only an example.
	IsRequired bool
}

// Part is what an AddressParam does, where that matters outside its generator.
type Part uint8

// The parts.
const (
	// Series picks one of many sequences, as a stream does.
	Series Part = iota + 1
	// Length is that of the array which the library fills.
	Length
	// Cursor is what skip moves. The offset then picks one call of the library.
	Cursor
)

// AddressParam finds the parameter that plays a part.
func (g *Generator) AddressParam(part Part) (AddressParam, bool) {
	if i := slices.IndexFunc(g.AddressParams, func(p AddressParam) bool { return p.Part == part }); i >= 0 {
		return g.AddressParams[i], true
	}
	return AddressParam{}, false
}

// Start is how to make the state at an address.
type Start struct {
	// Init and Load name functions. Load takes the saved words, and then LoadArgs.
	Init, Load         string
	InitArgs, LoadArgs []uint64
	// Left, unless 0, is the number of elements before the library's array ends.
	Left uint64
}

// Start finds the state at a, or says why g has none there.
func (g *Generator) Start(a Address) (Start, error) {
	if g.Locate != nil {
		return g.Locate(a)
	}
	return Start{Init: "init", InitArgs: []uint64{a.Seed, a.Stream, a.Offset}, Load: "load"}, nil
}

// Setting is the number of rows of a table that are emitted, from 1 to Max.
type Setting struct {
	Name, Doc  string
	Value, Max int
	// With returns the generator that has n rows.
	With func(n int) *Generator
}

// Whole returns g with all the rows of its table.
func (g *Generator) Whole() *Generator {
	if g.Setting == nil || g.Setting.Value == g.Setting.Max {
		return g
	}
	return g.Setting.With(g.Setting.Max)
}
