package main

import (
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"golang.org/x/perf/benchfmt"
)

// results are the lines of one run that have a ratio.
type results struct {
	processor string
	contests  []contest
}

type contest struct {
	// benchmark is the name of the function, and name that of the contest within it.
	benchmark, name string
	// ratio is our speed over that of the fastest peer.
	ratio float64
}

func read(input io.Reader) (results, error) {
	var r results
	reader := benchfmt.NewReader(input, "the input")
	for reader.Scan() {
		switch record := reader.Result().(type) {
		case *benchfmt.SyntaxError:
			return r, record
		case *benchfmt.Result:
			if err := r.add(record); err != nil {
				return r, err
			}
		}
	}
	if reader.Err() == nil && len(r.contests) == 0 {
		return r, errors.New(`no line of the input has a ratio; give it the output of "go test ./bench -bench ."`)
	}
	return r, reader.Err()
}

func (r *results) add(line *benchfmt.Result) error {
	ratio, ok := line.Value("ratio")
	if !ok {
		return nil
	}
	if !(ratio > 0) || math.IsInf(ratio, 0) {
		return fmt.Errorf("%s has the ratio %v, which is not a positive number", line.Name, ratio)
	}
	benchmark, parts := line.Name.Parts()
	var words []string
	for _, part := range parts {
		// The part without a slash is the number of processors.
		if word, isName := strings.CutPrefix(string(part), "/"); isName {
			words = append(words, word)
		}
	}
	c := contest{string(benchmark), strings.Join(words, " "), ratio}
	if slices.ContainsFunc(r.contests, func(old contest) bool { return old.benchmark == c.benchmark && old.name == c.name }) {
		return fmt.Errorf("%s is there twice; give the output of one run, without -count", line.Name)
	}
	r.processor, r.contests = line.GetConfig("cpu"), append(r.contests, c)
	return nil
}
