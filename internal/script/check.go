package script

import (
	"bytes"
	"encoding/binary"
	"fmt"
)

func (c placedCall) results(output []byte) []uint64 {
	out, size, count := output[c.from:c.to], wordBytes, c.serialTurns()*c.resultsPerTurn()
	if buffer := c.buffer(); buffer != nil {
		size, count = buffer.Type.Bytes(), c.Elements
		out = out[c.bufferStart()*size:]
	}
	results := make([]uint64, count)
	for i := range results {
		var word [wordBytes]byte
		copy(word[:], out[i*size:][:size])
		results[i] = binary.LittleEndian.Uint64(word[:])
	}
	return results
}

// Mismatch is a call whose output is wrong.
type Mismatch struct {
	Generator, Script, Function, Problem string
}

func (m Mismatch) Error() string {
	return fmt.Sprintf("%s: %s: %s: %s", m.Generator, m.Script, m.Function, m.Problem)
}

// Check returns the first call whose results in output are not the wanted
// ones, or whose bytes are not those of reference, as a Mismatch.
func (b Batch) Check(output, reference []byte) error {
	if len(output) != len(reference) {
		return fmt.Errorf("the output has %d bytes, not %d", len(output), len(reference))
	}
	for c := range b.calls() {
		if problem := c.problem(output, reference); problem != "" {
			call := fmt.Sprintf("%s%#x", c.Export.Func.Name, c.Args[:min(len(c.Args), 8)])
			return Mismatch{b[c.program].Generator.Name, c.script.Label, call, problem}
		}
	}
	return nil
}

func (c placedCall) problem(output, reference []byte) string {
	got := c.results(output)
	if problem := c.firstDifference(got, c.Want, c.script.Near, "want"); c.Want != nil && problem != "" {
		return problem
	}
	if bytes.Equal(output[c.from:c.to], reference[c.from:c.to]) {
		return ""
	}
	if problem := c.firstDifference(got, c.results(reference), Near{}, "the interpreter gives"); problem != "" {
		return problem
	}
	return "it wrote outside its buffer"
}

func (c *Call) firstDifference(got, want []uint64, near Near, source string) string {
	if len(got) != len(want) {
		return fmt.Sprintf("there are %d results, %s %d", len(got), source, len(want))
	}
	for i := range got {
		if !near.Accepts(c.resultType(), got[i], want[i]) {
			return fmt.Sprintf("result %d is %#x, %s %#x", i, got[i], source, want[i])
		}
	}
	return ""
}
