// The peer: Random123's Philox4x32-10 in the two shapes that PoCL vectorises, one block to a
// work item and a run of 256. Keep restrict and the scalar stores: with a uint4 store, the first
// is ten times slower. Both take the input of our fill, and are spared its edges and its 64-bit counter.
#include <Random123/philox.h>

#define PEER_BLOCK(b, convert)                                           \
  philox4x32_ctr_t x = {{(uint)b, 0, (uint)stream, (uint)(stream >> 32)}}; \
  x = philox4x32(x, key);                                                \
  out[4 * b] = convert(x.v[0]);                                          \
  out[4 * b + 1] = convert(x.v[1]);                                      \
  out[4 * b + 2] = convert(x.v[2]);                                      \
  out[4 * b + 3] = convert(x.v[3]);

#define PEER_START                                 \
  const ulong seed = input[3], stream = input[4];  \
  const size_t item = get_global_id(0);            \
  const philox4x32_key_t key = {{(uint)seed, (uint)(seed >> 32)}};

#define DEFINE_PEERS(one_block, run, type, convert)                                            \
  __kernel void one_block(__global const ulong *restrict input, __global type *restrict out) { \
    PEER_START                                                                                 \
    PEER_BLOCK(item, convert)                                                                  \
  }                                                                                            \
  __kernel void run(__global const ulong *restrict input, __global type *restrict out) {       \
    PEER_START                                                                                 \
    for (size_t b = item * 256, end = b + 256; b < end; b++) {                                 \
      PEER_BLOCK(b, convert)                                                                   \
    }                                                                                          \
  }

#define PEER_F32(word) ((float)(int)((word) >> 8) * 0x1p-24f)

DEFINE_PEERS(kernel100, kernel101, uint, )
DEFINE_PEERS(kernel102, kernel103, float, PEER_F32)
