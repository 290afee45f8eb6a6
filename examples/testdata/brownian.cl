#include EXAMPLE

// The input is the steps and the seed.
__kernel void kernel0(__global const ulong *input, __global particle *output) {
  start(output, input[1]);
  advance(output, input[0]);
}

// The input is the steps and a checkpoint.
__kernel void kernel1(__global const ulong *input, __global particle *output) {
  output[get_global_id(0)] = ((__global const particle *)(input + 1))[get_global_id(0)];
  advance(output, input[0]);
}
