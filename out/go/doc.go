// Package rng has every generator of the catalogue, as "rnggen gen -t go" writes
// it. Import it to try them; to depend on none of rnggen, generate your own.
// Nothing here is for cryptography.
package rng
