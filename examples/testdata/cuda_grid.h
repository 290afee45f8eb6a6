// A grid of CUDA or HIP on the CPU, whose threads run one after another.
#include <stdint.h>

#define __global__

static struct { unsigned x; } gridDim, blockDim, blockIdx, threadIdx;

#define ON_GRID(blocks, threads)                                                                  \
  for (gridDim.x = blocks, blockDim.x = threads, blockIdx.x = 0; blockIdx.x < blocks; blockIdx.x++) \
    for (threadIdx.x = 0; threadIdx.x < threads; threadIdx.x++)

#define RUN_KERNEL extern "C" void run_kernel(uint64_t, uint64_t, const uint64_t *input, float *output, uint64_t *, uint32_t)
