// One of two translation units of a CUDA or HIP program. Both use the same functions and tables.
#include HEADER

__global__ void KERNEL(float *out) { out[0] = rng_philox4x32_10_normal_f32_at(1, 2, 3); }

float FUNCTION(uint32_t word) { return rng_philox4x32_10_normal_f32_from(word); }

#ifdef IS_one
float two(uint32_t word);
int main() { return !(one(0) < -6 && two(~0u) == -one(0)); }
#endif
