#include EXAMPLE

__kernel void kernel0(__global const ulong *input, __global float *output) { noise(output, input[0], input[1]); }
