package knownanswer

import (
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/rnggen/rnggen/internal/blueprint"
	"github.com/rnggen/rnggen/internal/script"
	"github.com/rnggen/rnggen/internal/target"
)

// ErrUnsupported is returned for a case whose draw the target cannot compute.
var ErrUnsupported = errors.New("the target lacks the draw's type")

// AddScripts makes p reach the answers of c by every way that its API has.
func AddScripts(p *script.Program, label string, c Case) error {
	before := len(p.Scripts)
	err := addScripts(p, label, c)
	for _, s := range p.Scripts[before:] {
		s.Near = c.Near()
	}
	return err
}

func addScripts(p *script.Program, label string, c Case) error {
	switch {
	case c.Function != "":
		return addCall(p, label, c.Function, c.Input, c.Output)
	case c.Draw == "block":
		return addCall(p, label, c.Draw, slices.Concat(c.Counter, c.Key), c.Values)
	}
	d, err := p.Generator.Draw(c.Draw)
	if err != nil {
		return err
	}
	if !p.Generator.Supports(p.API.Target, d) {
		return ErrUnsupported
	}
	run := script.Elements{Draw: d, Seed: uint64(c.Seed), Stream: uint64(c.Stream), Count: len(c.Values) / d.Lanes}
	address := c.Address()
	if address.Params, run.Params, err = p.Generator.ParseParams(d, c.TextParams()); err != nil {
		return err
	}
	if err := addStateful(p, label, address, run, c.Values); err != nil {
		return err
	}
	addStateless(p, label, c, run)
	return nil
}

func addCall(p *script.Program, label, function string, args, want []uint64) error {
	if e, ok := p.API.Named(function); ok {
		p.NewScript("%s", label).Add(e, args...).Gives(want...)
		return nil
	}
	if slices.ContainsFunc(p.API.Program.Exports, func(e blueprint.Export) bool { return e.Func.Name == function }) {
		return ErrUnsupported
	}
	return fmt.Errorf("%s has no function %s", p.Generator.Name, function)
}

func addStateful(p *script.Program, label string, address blueprint.Address, run script.Elements, want []uint64) error {
	start, err := p.Generator.Start(address)
	if err != nil {
		return err
	}
	initialise, next := p.Named(start.Init), p.Export(blueprint.Next, run.Draw)

	s := p.NewScript("%s, from init", label)
	s.Add(initialise, start.InitArgs...)
	s.Add(next, run.Params...).Times(run.Count).Gives(want...)

	if fill, ok := p.API.Find(blueprint.Fill, run.Draw); ok && p.API.Target.Fill == target.Stateful {
		s.Add(initialise, start.InitArgs...)
		c := s.Add(fill, append([]uint64{uint64(run.Count)}, run.Params...)...)
		c.Elements, c.Want = run.Count, want
	}

	s = p.NewScript("%s, after skips", label)
	partWay := address
	partWay.Offset /= 3
	skipStreams, hasStreams := p.API.Find(blueprint.SkipStreams, nil)
	if hasStreams {
		partWay.Stream /= 3
	}
	earlier, err := p.Generator.Start(partWay)
	if err != nil {
		return err
	}
	s.Add(initialise, earlier.InitArgs...)
	if hasStreams {
		s.Add(skipStreams, address.Stream-partWay.Stream)
	}
	s.Add(p.Export(blueprint.Skip, nil), address.Offset-partWay.Offset)
	s.Add(next, run.Params...).Times(run.Count).Gives(want...)

	// The words come from the interpreter, so this is a restart on another target.
	s = p.NewScript("%s, after save and load", label)
	s.Add(initialise, start.InitArgs...)
	s.Add(next, run.Params...)
	p.Save(s)
	saved := s.Evaluate()
	s.Add(next, run.Params...)
	s.Add(p.Named(start.Load), append(saved, start.LoadArgs...)...)
	s.Add(next, run.Params...).Times(run.Count - 1).Gives(want[run.Draw.Lanes:]...)
	return nil
}

func addStateless(p *script.Program, label string, c Case, run script.Elements) {
	if blockAt, ok := p.API.Named("block_at"); ok && run.Draw.Name == "u32" {
		want := c.Values[:blockAt.Func.Result.Len]
		p.NewScript("%s, as a block", label).Add(blockAt, run.Seed, run.Stream, uint64(c.Offset)).Gives(want...)
	}
	at, ok := p.API.Find(blueprint.At, run.Draw)
	first := new(big.Int).SetUint64(uint64(c.Offset))
	first.Mul(first, big.NewInt(int64(p.Generator.OffsetWords)))
	_, wordsOver := first.DivMod(first, big.NewInt(int64(run.Draw.Words)), new(big.Int))
	if !ok || wordsOver.Sign() != 0 || !first.IsUint64() {
		return // No element starts at this offset.
	}
	run.First = first.Uint64()

	s := p.NewScript("%s, by index", label)
	for i := 0; i < run.Count && run.First+uint64(i) >= run.First; i++ {
		want := c.Values[i*run.Draw.Lanes:][:run.Draw.Lanes]
		s.Add(at, append([]uint64{run.Seed, run.Stream, run.First + uint64(i)}, run.Params...)...).Gives(want...)
	}
	if run.Draw.Lanes == 1 {
		s = p.NewScript("%s, filled", label)
		p.Fill(s, run, 1, 0).Gives(c.Values...)
		p.Fill(s, run, 2, int(run.First%4)).Gives(c.Values...)
	}
}
