#include "philox4x32_10.cl"

// Fills out with standard normals. The numbers are the same for any number of work items.
__kernel void noise(__global float *out, ulong count, ulong seed) {
  rng_philox4x32_10_fill_normal_f32(out, count, seed, /* stream */ 0, /* first */ 0,
      get_global_id(0), get_global_size(0));
}
