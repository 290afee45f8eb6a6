#include "cuda_grid.h"
#include EXAMPLE

RUN_KERNEL {
  ON_GRID(3, 32) noise(output, input[0], input[1]);
}
