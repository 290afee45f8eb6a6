/* The peer: one of Random123's engines, in the forms that compilers vectorise
   best. Define ENGINE, ROUNDS, WORDS and BITS. It counts blocks in one word, and
   so is spared the carry. Keep the shapes: which is fastest depends on the engine,
   the compiler and the processor, and others are up to four times slower. */
#include <Random123/philox.h>
#include <Random123/threefry.h>
#include <stddef.h>
#include <string.h>

#define PASTE(a, b) a##b
#define JOIN(a, b) PASTE(a, b)
#define BLOCK_BYTES (WORDS * BITS / 8)

#if BITS == 32
#define KEY {{(uint32_t)seed, (uint32_t)(seed >> 32)}}
#define COUNTER(b) {{(uint32_t)(b), 0, (uint32_t)stream, (uint32_t)(stream >> 32)}}
#define WORD_32(i) x.v[i]
#define WORD_64(i) (x.v[2 * i] | (uint64_t)x.v[2 * i + 1] << 32)
#define EACH_32(put) put(0, x.v[0]) put(1, x.v[1]) put(2, x.v[2]) put(3, x.v[3])
#define EACH_64(put) put(0, x.v[0] | (uint64_t)x.v[1] << 32) put(1, x.v[2] | (uint64_t)x.v[3] << 32)
#else
#define KEY {{seed}}
#define WORD_32(i) (uint32_t)(x.v[i / 2] >> i % 2 * 32)
#define WORD_64(i) x.v[i]
#define HALVES(put, i) put(2 * i, (uint32_t)x.v[i]) put(2 * i + 1, (uint32_t)(x.v[i] >> 32))
#if WORDS == 2
#define COUNTER(b) {{b, stream}}
#define EACH_32(put) HALVES(put, 0) HALVES(put, 1)
#define EACH_64(put) put(0, x.v[0]) put(1, x.v[1])
#else
#define COUNTER(b) {{b, 0, stream, 0}}
#define EACH_32(put) HALVES(put, 0) HALVES(put, 1) HALVES(put, 2) HALVES(put, 3)
#define EACH_64(put) put(0, x.v[0]) put(1, x.v[1]) put(2, x.v[2]) put(3, x.v[3])
#endif
#endif

#define F32(word) ((float)(int32_t)((word) >> 8) * 0x1p-24f)
#define F64(word) ((double)(int64_t)((word) >> 11) * 0x1p-53)
#define AT(i) out[BLOCK_BYTES / sizeof *out * b + i]
#define PUT(i, word) AT(i) = (word);
#define PUT_F32(i, word) AT(i) = F32(word);
#define PUT_F64(i, word) AT(i) = F64(word);

#define DEFINE_BLOCKS(name, type, each, put)                                                            \
  static void name(type *restrict out, size_t first, size_t blocks, uint64_t seed, uint64_t stream) {   \
    JOIN(ENGINE, _key_t) key = KEY;                                                                     \
    for (size_t b = 0; b < blocks; b++) {                                                               \
      JOIN(ENGINE, _ctr_t) x = COUNTER((JOIN(JOIN(uint, BITS), _t))first + (JOIN(JOIN(uint, BITS), _t))b); \
      x = JOIN(ENGINE, _R)(ROUNDS, x, key);                                                             \
      each(put)                                                                                         \
    }                                                                                                   \
  }

DEFINE_BLOCKS(blocks_u32, uint32_t, EACH_32, PUT)
DEFINE_BLOCKS(blocks_u64, uint64_t, EACH_64, PUT)
DEFINE_BLOCKS(blocks_f32, float, EACH_32, PUT_F32)
DEFINE_BLOCKS(blocks_f64, double, EACH_64, PUT_F64)

/* Each draw comes in one pass; in one with a loop over a block's words; and in
   two, the engine's own words and then the conversion. */
#define PART_BYTES 8192
#define DEFINE_FILLS(draw, type, bits, convert)                                              \
  void one_pass_##draw(type *out, size_t bytes, uint64_t seed, uint64_t stream) {            \
    blocks_##draw(out, 0, bytes / BLOCK_BYTES, seed, stream);                                \
  }                                                                                          \
  void word_loop_##draw(type *restrict out, size_t bytes, uint64_t seed, uint64_t stream) {  \
    JOIN(ENGINE, _key_t) key = KEY;                                                          \
    for (size_t b = 0; b < bytes / BLOCK_BYTES; b++) {                                       \
      JOIN(ENGINE, _ctr_t) x = COUNTER(b);                                                   \
      x = JOIN(ENGINE, _R)(ROUNDS, x, key);                                                  \
      for (int i = 0; i < BLOCK_BYTES / (bits / 8); i++) AT(i) = convert(WORD_##bits(i));    \
    }                                                                                        \
  }                                                                                          \
  void two_pass_##draw(char *out, size_t bytes, uint64_t seed, uint64_t stream) {            \
    for (size_t at = 0; at < bytes; at += PART_BYTES) {                                      \
      char *part = out + at;                                                                 \
      JOIN(blocks_u, BITS)((void *)part, at / BLOCK_BYTES, PART_BYTES / BLOCK_BYTES, seed, stream); \
      for (size_t i = 0; i < PART_BYTES; i += sizeof(type)) {                                \
        uint##bits##_t word;                                                                 \
        memcpy(&word, part + i, sizeof word);                                                \
        type value = convert(word);                                                          \
        memcpy(part + i, &value, sizeof value);                                              \
      }                                                                                      \
    }                                                                                        \
  }

DEFINE_FILLS(u32, uint32_t, 32, )
DEFINE_FILLS(u64, uint64_t, 64, )
DEFINE_FILLS(f32, float, 32, F32)
DEFINE_FILLS(f64, double, 64, F64)
