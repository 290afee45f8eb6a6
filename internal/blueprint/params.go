package blueprint

import (
	"fmt"
	"strings"

	"github.com/rnggen/rnggen/internal/number"
	"github.com/rnggen/rnggen/internal/suggest"
)

// ParseParams reads parameters as users write them, a list with commas. It
// returns those of an address of g, and those of its draw d in order.
func (g *Generator) ParseParams(d *Draw, given map[string]string) (address map[string][]uint64, draw []uint64, err error) {
	var names []string
	for _, p := range d.Params {
		names = append(names, p.Name)
	}
	for _, p := range g.AddressParams {
		names = append(names, p.Name)
	}
	if err := suggest.UnknownParams(given, names, d.Name+" of "+g.Name, ""); err != nil {
		return nil, nil, err
	}
	address = map[string][]uint64{}
	for _, p := range g.AddressParams {
		address[p.Name] = p.Default
		if text, ok := given[p.Name]; ok {
			if address[p.Name], err = p.parse(text); err != nil {
				return nil, nil, fmt.Errorf("parameter %s=%q: %w", p.Name, text, err)
			}
		}
	}
	draw, err = d.parseParams(given)
	return address, draw, err
}

func (p AddressParam) parse(text string) ([]uint64, error) {
	items := strings.Split(text, ",")
	if len(items) != len(p.Default) {
		return nil, fmt.Errorf("that is a list of %d; give %d, with commas between", len(items), len(p.Default))
	}
	words := make([]uint64, len(items))
	for i, item := range items {
		var err error
		if words[i], err = number.Bits(item); err != nil {
			return nil, err
		}
		if words[i] > p.Max {
			return nil, fmt.Errorf("%s does not fit; use a number from 0 to %d", strings.TrimSpace(item), p.Max)
		}
	}
	return words, nil
}

func (d *Draw) parseParams(given map[string]string) ([]uint64, error) {
	var values []uint64
	for _, p := range d.Params {
		text, ok := given[p.Name]
		if !ok {
			return nil, fmt.Errorf("%s lacks a parameter; give %s=VALUE", d.Name, p.Name)
		}
		n, err := number.Signed(text)
		if err != nil {
			return nil, fmt.Errorf("parameter %s=%q: %w", p.Name, text, err)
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
