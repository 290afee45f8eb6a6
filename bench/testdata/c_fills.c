/* Our fills, with the signature of the peer's in random123.c. As in a user's
   program, they share a file, and the compiler does not know their first element. */
#include <Random123/philox.h>

#include "../../out/c/philox4x32_10.h"

uint64_t first_element;

void rnggen_u32(uint32_t *out, size_t bytes, uint64_t seed, uint64_t stream) {
  rng_philox4x32_10_fill_u32(out, bytes / sizeof *out, seed, stream, first_element);
}

void rnggen_f32(float *out, size_t bytes, uint64_t seed, uint64_t stream) {
  rng_philox4x32_10_fill_f32(out, bytes / sizeof *out, seed, stream, first_element);
}

/* One more shape of the peer: for this engine, clang's fastest with AVX-512. */
#define DEFINE_WORD_LOOP(draw, type, convert)                                                \
  void word_loop_##draw(type *restrict out, size_t bytes, uint64_t seed, uint64_t stream) {  \
    philox4x32_key_t key = {{(uint32_t)seed, (uint32_t)(seed >> 32)}};                       \
    for (size_t b = 0; b < bytes / 16; b++) {                                                \
      philox4x32_ctr_t x = {{(uint32_t)b, 0, (uint32_t)stream, (uint32_t)(stream >> 32)}};   \
      x = philox4x32(x, key);                                                                \
      for (int i = 0; i < 4; i++) out[4 * b + i] = convert(x.v[i]);                          \
    }                                                                                        \
  }

#define F32(word) ((float)(int32_t)((word) >> 8) * 0x1p-24f)

DEFINE_WORD_LOOP(u32, uint32_t, )
DEFINE_WORD_LOOP(f32, float, F32)
