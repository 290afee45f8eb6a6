// Brownian motion, one work item to a particle. The buffer of particles is the
// checkpoint: write its bytes to a file, and main.go can go on from there.
#include "philox4x32_10.cl"

// Our own arithmetic must round as Go's does, too.
#pragma OPENCL FP_CONTRACT OFF

#define STEP_SIZE 0.1f

typedef struct {
  float position;
  uint noise[rng_philox4x32_10_SAVE_WORDS];
} particle;

// Puts each particle at the origin, with a stream of its own.
__kernel void start(__global particle *particles, ulong seed) {
  rng_philox4x32_10_state noise = rng_philox4x32_10_init(seed, get_global_id(0), 0);
  particle p = {0};
  rng_philox4x32_10_save(&noise, p.noise);
  particles[get_global_id(0)] = p;
}

__kernel void advance(__global particle *particles, ulong steps) {
  particle p = particles[get_global_id(0)];
  rng_philox4x32_10_state noise = rng_philox4x32_10_load(p.noise);
  for (ulong step = 0; step < steps; step++) {
    p.position += STEP_SIZE * rng_philox4x32_10_normal_f32(&noise);
  }
  rng_philox4x32_10_save(&noise, p.noise);
  particles[get_global_id(0)] = p;
}
