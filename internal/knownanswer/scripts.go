package knownanswer

import (
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/rnggen/rnggen/internal/blueprint"
	"github.com/rnggen/rnggen/internal/script"
)

// ErrUnsupported is returned for a case whose draw the target cannot compute.
var ErrUnsupported = errors.New("the target lacks the draw's type")

// AddScripts makes p reach the answers of c by every way that its API has.
func AddScripts(p *script.Program, label string, c Case) error {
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
	for _, param := range d.Params {
		var value Word
		if err := value.UnmarshalJSON(c.Params[param.Name]); err != nil {
			return fmt.Errorf("parameter %s: %w", param.Name, err)
		}
		run.Params = append(run.Params, uint64(value))
	}
	addStateful(p, label, c, run)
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

func addStateful(p *script.Program, label string, c Case, run script.Elements) {
	start, next := p.Export(blueprint.Init, nil), p.Export(blueprint.Next, run.Draw)
	offset := uint64(c.Offset)

	s := p.NewScript("%s, from init", label)
	s.Add(start, run.Seed, run.Stream, offset)
	s.Add(next, run.Params...).Times(run.Count).Gives(c.Values...)

	s = p.NewScript("%s, after skips", label)
	s.Add(start, run.Seed, run.Stream/3, offset/3)
	if skipStreams, ok := p.API.Find(blueprint.SkipStreams, nil); ok {
		s.Add(skipStreams, run.Stream-run.Stream/3)
	}
	s.Add(p.Export(blueprint.Skip, nil), offset-offset/3)
	s.Add(next, run.Params...).Times(run.Count).Gives(c.Values...)

	// The words come from the interpreter, so this is a restart on another target.
	s = p.NewScript("%s, after save and load", label)
	s.Add(start, run.Seed, run.Stream, offset)
	s.Add(next, run.Params...)
	s.Add(p.Export(blueprint.Save, nil))
	saved := s.Evaluate()
	s.Add(start, 0, 0, 0)
	s.Add(p.Export(blueprint.Load, nil), saved...)
	s.Add(next, run.Params...).Times(run.Count - 1).Gives(c.Values[run.Draw.Lanes:]...)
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
