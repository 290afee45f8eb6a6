// Dropout that stores no mask. Whether an element is kept depends only on the
// seed, the step and its index, so the backward pass computes that again, on a
// grid of any size.
#include "philox4x32_10.cuh"

// All that the backward pass needs to keep from the forward one.
struct Mask {
  uint64_t seed;
  uint64_t step;  // The stream: give each layer of each training step its own.
  float keep;     // The probability that an element is kept.
};

__device__ inline float masked(Mask mask, uint64_t i, float value) {
  return rng_philox4x32_10_bernoulli_at(mask.seed, mask.step, i, mask.keep) ? value / mask.keep : 0.0f;
}

__global__ void dropout_forward(float *y, const float *x, uint64_t count, Mask mask) {
  for (uint64_t i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x) {
    y[i] = masked(mask, i, x[i]);
  }
}

__global__ void dropout_backward(float *grad_x, const float *grad_y, uint64_t count, Mask mask) {
  for (uint64_t i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x) {
    grad_x[i] = masked(mask, i, grad_y[i]);
  }
}
