// The peer: Random123's Philox4x32-10 as its own examples use it, one block to a
// work item. It takes the input of our fill, and is spared its loop, its edges and its 64-bit counter.
#include <Random123/philox.h>

static uint4 peer_block(__global const ulong *input) {
  const ulong seed = input[3], stream = input[4];
  const philox4x32_key_t key = {{(uint)seed, (uint)(seed >> 32)}};
  const philox4x32_ctr_t counter = {{(uint)get_global_id(0), 0, (uint)stream, (uint)(stream >> 32)}};
  const philox4x32_ctr_t x = philox4x32(counter, key);
  return (uint4)(x.v[0], x.v[1], x.v[2], x.v[3]);
}

__kernel void kernel100(__global const ulong *input, __global uint4 *out) { out[get_global_id(0)] = peer_block(input); }

__kernel void kernel101(__global const ulong *input, __global float4 *out) {
  out[get_global_id(0)] = convert_float4(peer_block(input) >> 8) * 0x1p-24f;
}
