package gen

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mitchellh/go-wordwrap"

	"github.com/rnggen/rnggen/internal/blueprint"
	"github.com/rnggen/rnggen/internal/naming"
	"github.com/rnggen/rnggen/internal/target"
)

// shortBanner says where a file comes from.
func (r *request) shortBanner(t target.Target) string {
	return fmt.Sprintf("%s\n// %s\n// SPDX-License-Identifier: 0BSD\n", naming.GeneratedMark, r.command(t))
}

// banner also gives an account of the stream.
func (r *request) banner(t target.Target) string {
	g := r.generator
	paragraphs := []string{
		fmt.Sprintf("%s: %s.", g.Name, g.Summary),
		fmt.Sprintf("%s Offsets count %s. Stream spacing: %s.", g.Account, g.OffsetUnit, g.StreamSpacing),
		strings.Join(slices.Concat(g.Limits, []string{blueprint.NotCryptographic}), " "),
	}
	for _, quirk := range g.Quirks {
		paragraphs = append(paragraphs, "Quirk: "+quirk)
	}
	if lacking := r.unsupported(t, g.Draws); len(lacking) > 0 {
		paragraphs = append(paragraphs, fmt.Sprintf("Left out, since %s has no 64-bit floats: %s.",
			t.Title, strings.Join(blueprint.DrawNames(lacking), ", ")))
	}
	text := r.shortBanner(t)
	for _, paragraph := range paragraphs {
		text += "//\n// " + strings.ReplaceAll(wordwrap.WrapString(paragraph, 96), "\n", "\n// ") + "\n"
	}
	return text
}

// command is the shortest one that writes the same file.
func (r *request) command(t target.Target) string {
	words := []string{"rnggen", "gen", r.generator.Name}
	add := func(differs bool, flag ...string) {
		if differs {
			words = append(words, flag...)
		}
	}
	draws := slices.DeleteFunc(slices.Clone(r.draws), func(d *blueprint.Draw) bool { return !r.generator.Supports(t, d) })
	hasAll := len(draws)+len(r.unsupported(t, r.generator.Draws)) == len(r.generator.Draws)
	// Naming a target beside draws that it lacks is an error.
	add(len(draws) > 0, "-t", t.Name)
	if len(draws) == 0 {
		draws = r.draws
	}
	add(!hasAll, "--draws", strings.Join(blueprint.DrawNames(draws), ","))
	add(r.Name != naming.Stem(r.generator.Name), "--name", r.Name)
	add(t != target.Go && r.Prefix != naming.DefaultPrefix, "--prefix", r.Prefix)
	add(t == target.Go, "--package", r.Package)
	add(t == target.Go && r.NoAsm, "--no-asm")
	return strings.Join(words, " ")
}
