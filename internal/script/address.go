package script

import (
	"slices"

	"github.com/rnggen/rnggen/internal/blueprint"
	"github.com/rnggen/rnggen/internal/ir"
	"github.com/rnggen/rnggen/internal/target"
)

// Elements is a run of one draw's results, counted from offset 0 of a stream.
type Elements struct {
	Draw         *blueprint.Draw
	Params       []uint64
	Seed, Stream uint64
	First        uint64
	Count        int
}

// Export returns the function that p must have in a role.
func (p *Program) Export(role blueprint.Role, d *blueprint.Draw) blueprint.Export {
	e, ok := p.API.Find(role, d)
	if !ok {
		panic("script: " + p.Generator.Name + " lacks a function of its API")
	}
	return e
}

// Named returns a function that p must have.
func (p *Program) Named(name string) blueprint.Export {
	e, ok := p.API.Named(name)
	if !ok {
		panic("script: " + p.Generator.Name + " lacks " + name)
	}
	return e
}

// Start adds the call that puts the state at a, with the default parameters if a has none.
func (p *Program) Start(s *Script, a blueprint.Address) error {
	if a.Params == nil {
		a.Params = map[string][]uint64{}
		for _, param := range p.Generator.AddressParams {
			a.Params[param.Name] = param.Default
		}
	}
	start, err := p.Generator.Start(a)
	if err == nil {
		s.Add(p.Named(start.Init), start.InitArgs...)
	}
	return err
}

// Save adds a call of save, which gives an array or writes a buffer.
func (p *Program) Save(s *Script) *Call {
	c := s.Add(p.Export(blueprint.Save, nil))
	if c.buffer() != nil {
		load := p.Export(blueprint.Load, nil).Func.Params
		c.Elements = load[slices.IndexFunc(load, func(v *ir.Var) bool { return v.Name == blueprint.SavedWords })].Len
	}
	return c
}

// Seek adds the calls that put the state before the first of the elements,
// which may be more than 2^64 words away.
func (p *Program) Seek(s *Script, e Elements) {
	s.Add(p.Export(blueprint.Init, nil), e.Seed, e.Stream, 0)
	skip, unit := p.Export(blueprint.Skip, nil), p.Generator.OffsetWords
	if e.Draw.Caches {
		s.Add(skip, e.First&^1).Times(e.Draw.Words)
		s.Add(p.Export(blueprint.Next, e.Draw), e.Params...).Times(int(e.First % 2))
		return
	}
	if e.Draw.Words >= unit {
		s.Add(skip, e.First).Times(e.Draw.Words / unit)
		return
	}
	perUnit := uint64(unit / e.Draw.Words)
	s.Add(skip, e.First/perUnit)
	s.Add(p.Export(blueprint.Next, e.Draw), e.Params...).Times(int(e.First % perUnit))
}

// Fill adds the calls that fill a buffer with the elements, in whichever style
// the target has, and returns the one that writes them.
func (p *Program) Fill(s *Script, e Elements, workers, skew int) *Call {
	fill := p.Export(blueprint.Fill, e.Draw)
	args := []uint64{uint64(e.Count), e.Seed, e.Stream, e.First}
	switch p.API.Target.Fill {
	case target.Stateful:
		p.Seek(s, e)
		args, workers = args[:1], 1
	case target.Serial:
		workers = 1
	default:
		args = append(args, uint64(workers))
	}
	c := s.Add(fill, append(args, e.Params...)...).Times(workers)
	c.Elements, c.Skew = e.Count, skew
	return c
}
