package nest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rnggen/rnggen/internal/ir"
)

// Small is the bound below which an integer reads better in decimal than in hex.
const Small = 1 << 16

// Digits spells an integer as C and Go both do.
func Digits(c *ir.Constant) string {
	if c.Bits < Small || c.Decimal {
		return fmt.Sprint(c.Bits)
	}
	return fmt.Sprintf("0x%X", c.Bits)
}

// Rows spells the content of a table, a line for each row.
func Rows(table *ir.Var) []string {
	const shortestLine = 8
	perLine := table.RowLen
	if perLine == 1 {
		perLine = shortestLine
	}
	var lines []string
	for row := range slices.Chunk(table.Data, perLine) {
		numbers := make([]string, len(row))
		for i, n := range row {
			numbers[i] = Digits(&ir.Constant{Bits: n})
		}
		lines = append(lines, strings.Join(numbers, ", ")+",")
	}
	return lines
}

// Notice is the licence of a table as comment lines, after an empty one; or nothing.
func Notice(table *ir.Var) string {
	if table.Notice == "" {
		return ""
	}
	var text strings.Builder
	for line := range strings.Lines("\n" + table.Notice) {
		text.WriteString(strings.TrimRight("// "+line, " \n") + "\n")
	}
	return text.String()
}
