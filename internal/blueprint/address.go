package blueprint

import "errors"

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
}

// Start is how to make the state at an address.
type Start struct {
	// Init and Load name functions. Load takes the saved words, and then LoadArgs.
	Init, Load         string
	InitArgs, LoadArgs []uint64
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
