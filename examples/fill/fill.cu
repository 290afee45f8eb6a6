#include "philox4x32_10.cuh"

// Fills out with standard normals. The numbers are the same for a grid of any size.
__global__ void noise(float *out, uint64_t count, uint64_t seed) {
  rng_philox4x32_10_fill_normal_f32(out, count, seed, /* stream */ 0, /* first */ 0,
      blockIdx.x * blockDim.x + threadIdx.x, gridDim.x * blockDim.x);
}
