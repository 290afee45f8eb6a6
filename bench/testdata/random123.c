/* The peer: Random123's Philox4x32-10 in the loop that vectorises best. It
   counts blocks in 32 bits, and so is spared the carry. */
#include <Random123/philox.h>
#include <stddef.h>

static inline philox4x32_ctr_t block(uint64_t seed, uint64_t stream, uint32_t index) {
  const philox4x32_ctr_t counter = {{index, 0, (uint32_t)stream, (uint32_t)(stream >> 32)}};
  const philox4x32_key_t key = {{(uint32_t)seed, (uint32_t)(seed >> 32)}};
  return philox4x32(counter, key);
}

void fill_u32(uint32_t *restrict out, uint32_t blocks, uint64_t seed, uint64_t stream) {
  for (uint32_t b = 0; b < blocks; b++, out += 4) {
    const philox4x32_ctr_t words = block(seed, stream, b);
    for (int i = 0; i < 4; i++) out[i] = words.v[i];
  }
}

void fill_f32(float *restrict out, uint32_t blocks, uint64_t seed, uint64_t stream) {
  for (uint32_t b = 0; b < blocks; b++, out += 4) {
    const philox4x32_ctr_t words = block(seed, stream, b);
    for (int i = 0; i < 4; i++) out[i] = (float)(int32_t)(words.v[i] >> 8) * 0x1p-24f;
  }
}
