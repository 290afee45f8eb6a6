package main

import (
	_ "embed"
	"fmt"
	"math"
	"regexp"
	"strings"
	"text/template"
)

//go:embed chart.svg.tmpl
var frameText string

var frame = template.Must(template.New("").Parse(frameText))

// In pixels.
const (
	top, bottom         = 48, 32
	rowHeight, groupGap = 18, 8
	barsLeft, barsWidth = 190, 480
)

// picture is what the template draws.
type picture struct {
	Processor string
	Headings  []row
	Bars      []row
	Ticks     []tick
	// Left is where the bars start, and Rule where a ratio of 1 ends.
	Left, Rule          int
	Top, Bottom, Height int
}

type row struct {
	Label, Ratio string
	Y, Width     int
	// RatioX keeps the figure clear of the rule.
	RatioX int
	Slower bool
}

type tick struct{ Ratio, X int }

func layOut(r results) picture {
	longest := 2.0
	for _, c := range r.contests {
		longest = max(longest, math.Ceil(c.ratio))
	}
	width := func(ratio float64) int { return int(math.Round(ratio / longest * barsWidth)) }

	p, y := picture{Processor: r.processor, Left: barsLeft, Rule: barsLeft + width(1), Top: top}, top
	for i, c := range r.contests {
		if i == 0 || c.benchmark != r.contests[i-1].benchmark {
			y += groupGap
			p.Headings = append(p.Headings, row{Label: heading(c.benchmark), Y: y})
			y += rowHeight
		}
		// Rounded down, so that a loss never reads as a draw.
		ratio := fmt.Sprintf("%.2f", math.Floor(c.ratio*100+1e-9)/100)
		p.Bars = append(p.Bars, row{
			Label: c.name, Ratio: ratio, Y: y, Width: width(c.ratio), RatioX: width(max(c.ratio, 1)), Slower: c.ratio < 1,
		})
		y += rowHeight
	}
	const mostTicks = 8
	for ratio := 0.0; ratio <= longest; ratio += math.Ceil(longest / mostTicks) {
		p.Ticks = append(p.Ticks, tick{int(ratio), barsLeft + width(ratio)})
	}
	p.Bottom, p.Height = y, y+bottom
	return p
}

var laterWord = regexp.MustCompile(`\B[A-Z][a-z]+`)

// heading turns "OpenCLFill" into "OpenCL fill".
func heading(benchmark string) string {
	return laterWord.ReplaceAllStringFunc(benchmark, func(word string) string { return " " + strings.ToLower(word) })
}
