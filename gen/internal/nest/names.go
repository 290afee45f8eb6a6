package nest

import (
	"cmp"
	"fmt"
	"maps"

	"github.com/rnggen/rnggen/internal/ir"
)

func (p *Plan) nameValues(fn *ir.Func) {
	taken := map[string]bool{}
	for _, param := range fn.Params {
		taken[param.Name] = true
	}
	if fn.Result != nil {
		taken[fn.Result.Name] = true
	}
	for v := range p.touched {
		taken[v.Name] = true
	}
	p.nameBlock(fn.Body, taken)
}

func (p *Plan) nameBlock(b ir.Block, taken map[string]bool) {
	for _, s := range p.Statements(b) {
		parts := ir.PartsOf(s)
		for _, v := range parts.Results {
			p.name(v, taken)
		}
		for _, inner := range parts.Blocks {
			innerTaken := maps.Clone(taken)
			if loop, ok := s.(*ir.For); ok {
				p.name(loop.Index, innerTaken)
			}
			p.nameBlock(inner, innerTaken)
		}
	}
}

func (p *Plan) name(v *ir.Value, taken map[string]bool) {
	stem := cmp.Or(v.Name, "t")
	name := stem
	for n := 2; taken[name]; n++ {
		name = fmt.Sprint(stem, n)
	}
	taken[name] = true
	p.names[v] = name
}
