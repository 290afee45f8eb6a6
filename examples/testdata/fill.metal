// To the stand-in, a kernel is a function, and its attributes mean nothing.
#pragma clang diagnostic ignored "-Wunknown-attributes"
#define kernel
#include EXAMPLE

extern "C" void run_kernel(ulong, ulong, constant ulong *input, device float *output, threadgroup ulong *, uint) {
  const uint workers = 96;
  for (uint worker = 0; worker < workers; worker++) noise(output, input[0], input[1], worker, workers);
}
