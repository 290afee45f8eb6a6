// Package interp draws values by executing a generator's definition. It is the
// reference that every emitted target equals, bit for bit, so a golden test can
// hold a kernel's output against it.
package interp

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/rnggen/rnggen/internal/blueprint"
	"github.com/rnggen/rnggen/internal/machine"
	"github.com/rnggen/rnggen/internal/number"
	"github.com/rnggen/rnggen/internal/suggest"
	"github.com/rnggen/rnggen/internal/target"
	"github.com/rnggen/rnggen/spec"
)

// Options say where a [Sampler] starts and what it draws.
type Options struct {
	Seed, Stream, Offset uint64
	// Draw is the name of the draw. The default is the generator's first, its raw word.
	Draw string
	// Params are the draw's parameters, written as on the command line.
	Params map[string]string
}

// Sampler gives consecutive results of one draw. It is not safe for concurrent use.
type Sampler struct {
	draw     *blueprint.Draw
	next     *machine.Function
	params   []uint64
	pending  []uint64
	warnings []string
}

// New returns a sampler of g.
func New(g spec.Generator, options Options) (*Sampler, error) {
	row, err := blueprint.Open(blueprint.Handle(g))
	if err != nil {
		return nil, err
	}
	s := &Sampler{draw: row.Draws[0]}
	if options.Draw != "" {
		if s.draw, err = row.Draw(options.Draw); err != nil {
			return nil, err
		}
	}
	if s.params, err = parseParams(s.draw, options.Params); err != nil {
		return nil, err
	}
	api, err := row.API(target.C, []*blueprint.Draw{s.draw})
	if err != nil {
		return nil, err
	}
	start, _ := api.Find(blueprint.Init, nil)
	next, _ := api.Find(blueprint.Next, s.draw)
	m := machine.New()
	m.Compile(start.Func).Call(options.Seed, options.Stream, options.Offset)
	s.next = m.Compile(next.Func)
	if row.Warn != nil {
		s.warnings = row.Warn(options.Seed, options.Stream)
	}
	return s, nil
}

// Next returns the bit pattern of the next scalar; a vector draw gives its
// lanes one by one. Read a float with [math.Float32frombits] or
// [math.Float64frombits], and an i64 with a conversion.
func (s *Sampler) Next() uint64 {
	if len(s.pending) == 0 {
		s.pending = s.next.Call(s.params...)
	}
	bits := s.pending[0]
	s.pending = s.pending[1:]
	return bits
}

// Type is the type of the scalars, as in [spec.Draw].
func (s *Sampler) Type() string { return s.draw.Type.String() }

// Warnings name the parts of the options that the generator ignores, because
// the library that it reproduces does.
func (s *Sampler) Warnings() []string { return s.warnings }

func parseParams(d *blueprint.Draw, given map[string]string) ([]uint64, error) {
	var names []string
	for _, p := range d.Params {
		names = append(names, p.Name)
	}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		if !slices.Contains(names, name) {
			takes := cmp.Or(strings.Join(names, " and "), "none; leave it out")
			return nil, suggest.Unknown("parameter", name, names, fmt.Sprintf("%s takes %s", d.Name, takes))
		}
	}
	var values []uint64
	for _, name := range names {
		text, ok := given[name]
		if !ok {
			return nil, fmt.Errorf("%s lacks a parameter; give %s=VALUE", d.Name, name)
		}
		n, err := number.Signed(text)
		if err != nil {
			return nil, fmt.Errorf("parameter %s=%q: %w", name, text, err)
		}
		values = append(values, uint64(n))
	}
	if d.Check != nil {
		if err := d.Check(values); err != nil {
			return nil, fmt.Errorf("%s: %w", d.Name, err)
		}
	}
	return values, nil
}
