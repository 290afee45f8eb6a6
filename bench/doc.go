// Package bench measures emitted code beside its peers, in one run. It holds
// only benchmarks; docs/performance.md gives the commands and the figures.
package bench
