/* The peer: Random123's Philox4x32-10 in the form that compilers vectorise
   best. It counts blocks in 32 bits, and so is spared the carry. Keep the shape:
   with a loop over the four words, or a function that returns the block, clang's
   code is up to four times slower. */
#include <Random123/philox.h>
#include <stddef.h>

#define DEFINE_FILL(name, type, convert)                                                   \
  void name(type *restrict out, size_t blocks, uint64_t seed, uint64_t stream) {           \
    philox4x32_key_t key = {{(uint32_t)seed, (uint32_t)(seed >> 32)}};                     \
    for (size_t b = 0; b < blocks; b++) {                                                  \
      philox4x32_ctr_t x = {{(uint32_t)b, 0, (uint32_t)stream, (uint32_t)(stream >> 32)}}; \
      x = philox4x32(x, key);                                                              \
      out[4 * b] = convert(x.v[0]);                                                        \
      out[4 * b + 1] = convert(x.v[1]);                                                    \
      out[4 * b + 2] = convert(x.v[2]);                                                    \
      out[4 * b + 3] = convert(x.v[3]);                                                    \
    }                                                                                      \
  }

#define UNIFORM(word) ((float)(int32_t)((word) >> 8) * 0x1p-24f)

DEFINE_FILL(fill_u32, uint32_t, )
DEFINE_FILL(fill_f32, float, UNIFORM)
