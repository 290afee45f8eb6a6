// Package goldentest stands for a project that has a kernel of its own, and
// wants its tests to prove that it still gives rnggen's stream.
package goldentest

import "math/bits"

// Uniforms fills out with the f32 values of philox4x32-10, from the start of a stream.
func Uniforms(out []float32, seed, stream uint64) {
	var words [4]uint32
	for i := range out {
		if i%4 == 0 {
			words = philox(seed, stream, uint64(i/4))
		}
		out[i] = float32(words[i%4]>>8) / (1 << 24)
	}
}

func philox(seed, stream, block uint64) [4]uint32 {
	x := [4]uint32{uint32(block), uint32(block >> 32), uint32(stream), uint32(stream >> 32)}
	k0, k1 := uint32(seed), uint32(seed>>32)
	for range 10 {
		hi0, lo0 := bits.Mul32(x[0], 0xD2511F53)
		hi1, lo1 := bits.Mul32(x[2], 0xCD9E8D57)
		x = [4]uint32{hi1 ^ x[1] ^ k0, lo1, hi0 ^ x[3] ^ k1, lo0}
		k0, k1 = k0+0x9E3779B9, k1+0xBB67AE85
	}
	return x
}
