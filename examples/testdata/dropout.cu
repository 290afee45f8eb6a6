#include "cuda_grid.h"
#include EXAMPLE

// The input is the count, the seed, the step, x and grad_y. The output is y and grad_x.
RUN_KERNEL {
  const uint64_t count = input[0];
  const Mask mask = {input[1], input[2], 0.75f};
  const float *x = (const float *)(input + 3), *grad_y = x + count;
  ON_GRID(3, 32) dropout_forward(output, x, count, mask);
  ON_GRID(7, 5) dropout_backward(output + count, grad_y, count, mask);
}
