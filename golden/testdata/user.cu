// Our header beside the vendor's, in a user's kernel and on the host.
#define QUALIFIERS static __forceinline__ __host__ __device__
#include <curand_kernel.h>

#include "numba_xoroshiro128p.cuh"
#include "philox4x32_10.cuh"
#include "rocrand_mrg32k3a.cuh"
#include "rocrand_mtgp32.cuh"
#include "rocrand_philox4x32_10.cuh"
#include "rocrand_xorwow.cuh"

__global__ void fill(uint64_t *out, uint64_t count, uint64_t seed) {
  rng_philox4x32_10_fill_u64(out, count, seed, 0, 0, blockIdx.x * blockDim.x + threadIdx.x, gridDim.x * blockDim.x);
}

__global__ void draw(float *out, int count, uint64_t offset) {
  rng_rocrand_philox4x32_10_state s = rng_rocrand_philox4x32_10_init(1, threadIdx.x, offset);
  for (int i = 0; i < count; i++) {
    float four[4];
    rng_rocrand_philox4x32_10_f32x4(&s, four);
    out[threadIdx.x] += rng_rocrand_philox4x32_10_f32(&s) + four[0] * four[1] + four[2] * four[3];
  }
}

__global__ void jump(float *out, uint64_t seed, uint64_t offset) {
  rng_rocrand_xorwow_state xorwow = rng_rocrand_xorwow_init(seed, threadIdx.x, offset);
  rng_rocrand_mrg32k3a_state mrg = rng_rocrand_mrg32k3a_init(seed, threadIdx.x, offset);
  out[threadIdx.x] = rng_rocrand_xorwow_f32(&xorwow) + rng_rocrand_mrg32k3a_f32(&mrg);
}

__global__ void set_up(rng_numba_xoroshiro128p_state *states, uint64_t count, uint64_t seed) {
  rng_numba_xoroshiro128p_init_states(states, count, seed, 0, blockIdx.x * blockDim.x + threadIdx.x, gridDim.x * blockDim.x);
}

__global__ void share(float *out, const uint32_t *params, uint64_t seed) {
  __shared__ rng_rocrand_mtgp32_state s;
  rng_rocrand_mtgp32_init(&s, params, seed, blockIdx.x, 0, threadIdx.x, blockDim.x);
  out[threadIdx.x] = rng_rocrand_mtgp32_f32(&s, threadIdx.x, blockDim.x);
}

int main() {
  for (uint64_t n = 1; n <= 1000; n++) {
    const uint64_t seed = n * 0x9E3779B97F4A7C15, stream = seed * seed, offset = stream * seed;
    curandStatePhilox4_32_10_t theirs;
    curand_init(seed, stream, offset, &theirs);
    rng_philox4x32_10_state ours = rng_philox4x32_10_init(seed, stream, offset);
    for (int i = 0; i < 9; i++) {
      if (curand(&theirs) != rng_philox4x32_10_u32(&ours)) return 1;
    }
  }
}
