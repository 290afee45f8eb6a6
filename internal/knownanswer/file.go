// Package knownanswer reads vector files, and turns their cases into scripts.
package knownanswer

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/rnggen/rnggen/internal/blueprint"
	"github.com/rnggen/rnggen/internal/number"
	"github.com/rnggen/rnggen/internal/script"
)

// File is the known answers for one generator.
type File struct {
	Path      string `json:"-"`
	Generator string `json:"generator"`
	// Source says how the values were made.
	Source string `json:"source"`
	Cases  []Case `json:"cases"`
}

// Case is consecutive draws from an address, one block, or one conversion.
type Case struct {
	Seed   Word                       `json:"seed"`
	Stream Word                       `json:"stream"`
	Offset Word                       `json:"offset"`
	Draw   string                     `json:"draw"`
	Params map[string]json.RawMessage `json:"params"`
	Values Words                      `json:"values"`

	Counter Words `json:"counter"`
	Key     Words `json:"key"`

	Function string `json:"function"`
	Input    Words  `json:"input"`
	Output   Words  `json:"output"`

	// Tolerance and ULPs say how near an approximation must come.
	Tolerance float64 `json:"tolerance"`
	ULPs      int     `json:"ulps"`
}

// Address is where c starts, but for its parameters.
func (c Case) Address() blueprint.Address {
	return blueprint.Address{Seed: uint64(c.Seed), Stream: uint64(c.Stream), Offset: uint64(c.Offset)}
}

// Near is how close a result must come to the values of c.
func (c Case) Near() script.Near { return script.Near{Tolerance: c.Tolerance, ULPs: c.ULPs} }

// TextParams gives the parameters of c as they are written on the command line.
func (c Case) TextParams() map[string]string {
	params := map[string]string{}
	for name, value := range c.Params {
		params[name] = strings.NewReplacer(`"`, "", "[", "", "]", "").Replace(string(value))
	}
	return params
}

// Word is a bit pattern, written as a JSON string or integer.
type Word uint64

// UnmarshalJSON implements [json.Unmarshaler].
func (w *Word) UnmarshalJSON(text []byte) error {
	bits, err := number.Bits(string(bytes.Trim(text, `"`)))
	if err != nil {
		return fmt.Errorf("%s: %w", text, err)
	}
	*w = Word(bits)
	return nil
}

// Words is a list of bit patterns.
type Words []uint64

// UnmarshalJSON implements [json.Unmarshaler].
func (ws *Words) UnmarshalJSON(text []byte) error {
	var words []Word
	err := json.Unmarshal(text, &words)
	for _, w := range words {
		*ws = append(*ws, uint64(w))
	}
	return err
}

// ReadAll reads every JSON file in files.
func ReadAll(files fs.FS) ([]File, error) {
	var all []File
	err := fs.WalkDir(files, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || path.Ext(name) != ".json" {
			return err
		}
		text, err := fs.ReadFile(files, name)
		if err != nil {
			return err
		}
		file := File{Path: name}
		decoder := json.NewDecoder(bytes.NewReader(text))
		decoder.DisallowUnknownFields()
		if err := decoder.Decode(&file); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		all = append(all, file)
		return nil
	})
	return all, err
}
