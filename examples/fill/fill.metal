#include "philox4x32_10.metal"

// Fills out with standard normals. The numbers are the same for a grid of any size.
kernel void noise(device float *out [[buffer(0)]], constant ulong &count [[buffer(1)]], constant ulong &seed [[buffer(2)]],
    uint worker [[thread_position_in_grid]], uint workers [[threads_per_grid]]) {
  rng_philox4x32_10_fill_normal_f32(out, count, seed, /* stream */ 0, /* first */ 0, worker, workers);
}
