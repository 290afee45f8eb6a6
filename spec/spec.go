// Package spec is the catalogue of generators.
//
// A generator is named "engine" if its stream is rnggen's own, and
// "profile/engine" if it reproduces another library's.
package spec

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rnggen/rnggen/internal/blueprint"
	"github.com/rnggen/rnggen/internal/naming"
	"github.com/rnggen/rnggen/internal/suggest"
	"github.com/rnggen/rnggen/internal/target"
)

// Generator is an entry of the catalogue, for packages gen and interp. Get one from [Lookup].
type Generator blueprint.Handle

// Names lists the generators, the default one first.
func Names() []string {
	names := make([]string, len(catalogue))
	for i, g := range catalogue {
		names[i] = g.Name
	}
	return names
}

// Lookup finds a generator by name. Case does not matter, and "_" may stand
// for "/", "-" and ".". The error for an unknown name offers the nearest one.
func Lookup(name string) (Generator, error) {
	for _, g := range catalogue {
		if strings.EqualFold(naming.Stem(g.Name), naming.Stem(strings.TrimSpace(name))) {
			return Generator(blueprint.Seal(g)), nil
		}
	}
	return Generator{}, suggest.Unknown("generator", name, Names(), `"rnggen list" names them all`)
}

// Description is what a user needs to know of a generator.
type Description struct {
	Name string `json:"name"`
	// Summary is one line, and Stream a short account of how values are addressed.
	Summary string `json:"summary"`
	Stream  string `json:"stream"`
	// OffsetUnit is what an offset or a skip counts. It and StreamSpacing are
	// empty for a generator that has no state.
	OffsetUnit string `json:"offset_unit"`
	// StreamSpacing is the distance from one stream to the next.
	StreamSpacing string `json:"stream_spacing"`
	Draws         []Draw `json:"draws"`
	// AddressParams complete a seed, a stream and an offset, in package interp.
	AddressParams []Param `json:"address_params"`
	// GenParams are fixed at generation, in package gen.
	GenParams []Param `json:"gen_params"`
	// Limits say what the generator does not cover.
	Limits []string `json:"limits"`
	// Quirks are the surprises that it keeps from the library it reproduces.
	Quirks []string `json:"quirks"`
}

// Param describes a parameter of a generator.
type Param struct {
	Name    string `json:"name"`
	Summary string `json:"summary"`
	// Default is written as on the command line. Max is the largest that each of its numbers may be.
	Default string `json:"default"`
	Max     uint64 `json:"max"`
	// Required is set if the parameter must be given. Default is then empty.
	Required bool `json:"required"`
}

// Draw describes one kind of result.
type Draw struct {
	Name string `json:"name"`
	// Type is the type of each scalar, such as "u32", "i64", "f16" or "bool".
	Type string `json:"type"`
	// Lanes is the number of scalars that one draw gives.
	Lanes int `json:"lanes"`
	// Words is the number of words that one draw takes from the stream, or 0 if that varies.
	Words    int    `json:"words"`
	Interval string `json:"interval"`
	// Params are the names of the draw's parameters, in order.
	Params []string `json:"params"`
	// Targets are the ones that can compute the draw exactly.
	Targets []string `json:"targets"`
}

// Name is the name of g as the catalogue spells it, and "" for the zero Generator.
func (g Generator) Name() string {
	row, err := blueprint.Open(blueprint.Handle(g))
	if err != nil {
		return ""
	}
	return row.Name
}

// Describe returns the description of g, which is empty for the zero Generator.
func (g Generator) Describe() Description {
	row, err := blueprint.Open(blueprint.Handle(g))
	if err != nil {
		return Description{}
	}
	description := Description{
		Name: row.Name, Summary: row.Summary, Stream: row.Account,
		OffsetUnit: row.OffsetUnit, StreamSpacing: row.StreamSpacing,
		Limits: slices.Concat([]string{blueprint.NotCryptographic}, row.Limits),
		Quirks: append([]string{}, row.Quirks...),
		Draws:  []Draw{}, AddressParams: []Param{}, GenParams: []Param{},
	}
	for _, p := range row.AddressParams {
		words := strings.Fields(strings.Trim(fmt.Sprint(p.Default), "[]"))
		if p.IsRequired {
			words = nil
		}
		description.AddressParams = append(description.AddressParams, Param{p.Name, p.Doc, strings.Join(words, ","), p.Max, p.IsRequired})
	}
	if s := row.Setting; s != nil {
		description.GenParams = []Param{{s.Name, s.Doc, fmt.Sprint(s.Value), uint64(s.Max), false}}
	}
	for _, d := range row.Draws {
		description.Draws = append(description.Draws, describeDraw(row, d))
	}
	return description
}

func describeDraw(g *blueprint.Generator, d *blueprint.Draw) Draw {
	draw := Draw{Name: d.Name, Type: d.TypeName, Lanes: d.Lanes, Words: d.Words, Interval: d.Interval, Params: []string{}}
	for _, p := range d.Params {
		draw.Params = append(draw.Params, p.Name)
	}
	for _, t := range target.All {
		if g.Supports(t, d) {
			draw.Targets = append(draw.Targets, t.Name)
		}
	}
	return draw
}
