/* A user's program, written by hand, and so a check of the emitted names and
   argument orders. It is compiled twice, and the two objects are linked. */
#include <Random123/philox.h>

#include "nvfuser_philox4x32_10.h"
#include "other/philox4x32_10.h"
#include "philox4x32_10.h"
#include "philox4x32_10.h"
#include "rocrand_philox4x32_10.h"
#include "torch_mps_2_10_philox4x32.h"

#define CHECK(condition) \
  if (!(condition)) return __LINE__

int FUNCTION(void) {
  const philox4x32_ctr_t counter = {{1, 0, 7, 0}};
  const philox4x32_key_t key = {{42, 0}};
  const philox4x32_ctr_t want = philox4x32(counter, key);
  uint32_t words[4], saved[rng_philox4x32_10_SAVE_WORDS];
  float floats[4];
  int64_t dice[2];

  rng_philox4x32_10_block(counter.v, key.v, words);
  CHECK(words[3] == want.v[3]);
  rng_philox4x32_10_state s = rng_philox4x32_10_init(42, 2, 1);
  rng_philox4x32_10_skip(&s, 3);
  rng_philox4x32_10_skip_streams(&s, 5);
  CHECK(rng_philox4x32_10_u32(&s) == want.v[0]);
  rng_philox4x32_10_save(&s, saved);
  my_philox4x32_10_state t = my_philox4x32_10_load(saved);
  CHECK(my_philox4x32_10_f32(&t) == rng_philox4x32_10_f32_from(want.v[1]));
  CHECK(rng_philox4x32_10_u64_at(42, 7, 3) == (want.v[2] | (uint64_t)want.v[3] << 32));
  rng_philox4x32_10_fill_u32(words, 3, 42, 7, 5);
  CHECK(words[0] == want.v[1]);

  rng_rocrand_philox4x32_10_state r = rng_rocrand_philox4x32_10_init(42, 7, 4);
  rng_rocrand_philox4x32_10_f32x4(&r, floats);
  CHECK(floats[2] == rng_rocrand_philox4x32_10_f32_from(want.v[2]));
  CHECK(rng_rocrand_philox4x32_10_DEFAULT_SEED == 0xdeadbeefdeadbeefull);

  rng_nvfuser_philox4x32_10_block_at(42, 7, 1, words);
  CHECK(words[1] == want.v[1]);
  CHECK(rng_nvfuser_philox4x32_10_f64_at(42, 7, 2) == rng_nvfuser_philox4x32_10_f64_from(want.v[0], want.v[1]));

  rng_torch_mps_2_10_philox4x32_fill_randint(dice, 2, 42, 0, 8, 1, 7);
  CHECK(dice[1] == rng_torch_mps_2_10_philox4x32_randint_at(42, 0, 9, 1, 7));
  return 0;
}
