package golden_test

import (
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/rnggen/rnggen/internal/blueprint"
	"github.com/rnggen/rnggen/internal/script"
	"github.com/rnggen/rnggen/internal/target"
	"github.com/rnggen/rnggen/internal/toolchain"
)

var wholePrograms sync.Map

// whole is the C program of g with all the rows of its table.
func whole(t testing.TB, g *blueprint.Generator) *script.Program {
	p, ok := wholePrograms.Load(g.Name)
	if !ok {
		p, _ = wholePrograms.LoadOrStore(g.Name, newProgram(t, g.Whole(), target.C))
	}
	return p.(*script.Program)
}

func evaluate(p *script.Program, function string, args ...uint64) []uint64 {
	var s script.Script
	s.Add(p.Named(function), args...)
	return s.Evaluate()
}

// addOwnTableScripts passes the tables of a case as a user passes their own.
func addOwnTableScripts(t testing.TB, p *script.Program, c labelledCase) {
	d, err := p.Generator.Draw(c.Draw)
	require.NoError(t, err)
	params, _, err := p.Generator.ParseParams(d, c.TextParams())
	require.NoError(t, err)

	source, address := whole(t, p.Generator), []uint64{uint64(c.Offset)}
	var tables []uint64
	if dimension, isSobol := params["dimension"]; isSobol {
		tables = evaluate(source, "directions", dimension...)
		if _, scrambled := source.API.Named("scramble"); scrambled {
			tables = append(tables, evaluate(source, "scramble", dimension...)...)
		}
	} else {
		tables, address = evaluate(source, "parameter_set", uint64(c.Stream)), []uint64{uint64(c.Seed), uint64(c.Stream), uint64(c.Offset)}
	}
	next := p.Export(blueprint.Next, d)
	s := p.NewScript("%s, with the user's tables", c.label)
	s.Add(p.Named("init"), slices.Concat(tables, address)...)
	p.Save(s)
	saved := s.Evaluate()
	s.Add(next).Times(len(c.Values)).Gives(c.Values...)
	s.Add(p.Named("load"), slices.Concat(saved, tables)...)
	s.Add(next).Times(len(c.Values)).Gives(c.Values...)
}

// TestWholeTables runs the known answers of the high dimensions on files that have all 20,000.
func TestWholeTables(t *testing.T) {
	t.Parallel()
	suite{
		only: func(r toolchain.Route) bool { return slices.Contains(deviceRoutes, r.Name) },
		plan: func(t *testing.T, to target.Target) script.Batch {
			const name = "rocrand/scrambled-sobol64"
			p := newProgram(t, generator(t, name).Whole(), to)
			cases, _ := casesOf(t, name)
			for _, c := range cases {
				addCase(t, p, c)
			}
			return script.Batch{p}
		},
	}.run(t)
}
