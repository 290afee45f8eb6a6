// Grid-stride fills, ours and the peers', whose main loops are counted.
#include <curand_kernel.h>

// Both libraries define this function.
#define mulhilo32 random123_mulhilo32
#include <Random123/philox.h>

#include "philox4x32_10.cuh"

__device__ uint64_t worker() { return (uint64_t)blockIdx.x * blockDim.x + threadIdx.x; }
__device__ uint64_t workers() { return (uint64_t)gridDim.x * blockDim.x; }

extern "C" {

__global__ void rnggen_u32(uint32_t *out, uint64_t count, uint64_t seed, uint64_t stream, uint64_t first) {
  rng_philox4x32_10_fill_u32(out, count, seed, stream, first, worker(), workers());
}

__global__ void rnggen_f32(float *out, uint64_t count, uint64_t seed, uint64_t stream, uint64_t first) {
  rng_philox4x32_10_fill_f32(out, count, seed, stream, first, worker(), workers());
}

__global__ void rnggen_normal(float *out, uint64_t count, uint64_t seed, uint64_t stream, uint64_t first) {
  rng_philox4x32_10_fill_normal_f32(out, count, seed, stream, first, worker(), workers());
}

// At offset 0, which is cuRAND's best case.
__global__ void curand_u32(uint4 *out, uint64_t blocks, uint64_t seed) {
  curandStatePhilox4_32_10_t state;
  curand_init(seed, worker(), 0, &state);
  for (uint64_t b = worker(); b < blocks; b += workers()) out[b] = curand4(&state);
}

__global__ void curand_f32(float4 *out, uint64_t blocks, uint64_t seed) {
  curandStatePhilox4_32_10_t state;
  curand_init(seed, worker(), 0, &state);
  for (uint64_t b = worker(); b < blocks; b += workers()) out[b] = curand_uniform4(&state);
}

__global__ void curand_normals(float4 *out, uint64_t blocks, uint64_t seed) {
  curandStatePhilox4_32_10_t state;
  curand_init(seed, worker(), 0, &state);
  for (uint64_t b = worker(); b < blocks; b += workers()) out[b] = curand_normal4(&state);
}

__global__ void random123_u32(uint4 *out, uint64_t blocks, uint64_t seed, uint64_t stream) {
  const philox4x32_key_t key = {{(uint32_t)seed, (uint32_t)(seed >> 32)}};
  for (uint64_t b = worker(); b < blocks; b += workers()) {
    const philox4x32_ctr_t counter = {{(uint32_t)b, (uint32_t)(b >> 32), (uint32_t)stream, (uint32_t)(stream >> 32)}};
    const philox4x32_ctr_t words = philox4x32(counter, key);
    out[b] = make_uint4(words.v[0], words.v[1], words.v[2], words.v[3]);
  }
}
}
