// Times rnggen's fills and set-up beside cuRAND's and cudaMemset. Each line has
// the work, the contender, its median in milliseconds, and its spread.
#include "device.cuh"
//
#include <curand_kernel.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <string>

#include "curand_xorwow.cuh"
#include "philox4x32_10.cuh"

constexpr uint64_t kSeed = 42;
constexpr unsigned kThreads = 256;
// These are 1 GiB, and 2^20.
static const uint64_t kCount = rehearsal ? 1 << 14 : 1 << 28, kStates = rehearsal ? 1 << 8 : 1 << 20;

enum Draw { kU32, kF32, kNormalF32 };

template <Draw draw> struct OurFill {
  void *out;
  uint64_t count, seed;
  __host__ __device__ void operator()(uint64_t worker, uint64_t workers) const {
    if (draw == kU32) rng_philox4x32_10_fill_u32((uint32_t *)out, count, seed, 0, 0, worker, workers);
    if (draw == kF32) rng_philox4x32_10_fill_f32((float *)out, count, seed, 0, 0, worker, workers);
    if (draw == kNormalF32) rng_philox4x32_10_fill_normal_f32((float *)out, count, seed, 0, 0, worker, workers);
  }
};

// At offset 0, which is cuRAND's best case.
template <Draw draw> struct DeviceApiFill {
  void *out;
  uint64_t count, seed;
  __host__ __device__ void operator()(uint64_t worker, uint64_t workers) const {
    curandStatePhilox4_32_10_t s;
    curand_init(seed, worker, 0, &s);
    for (uint64_t b = worker; b < count / 4; b += workers) {
      if (draw == kU32) ((uint4 *)out)[b] = curand4(&s);
      if (draw == kF32) ((float4 *)out)[b] = curand_uniform4(&s);
      if (draw == kNormalF32) ((float4 *)out)[b] = curand_normal4(&s);
    }
  }
};

struct OurSetUp {
  rng_curand_xorwow_state *states;
  uint64_t seed;
  __host__ __device__ void operator()(uint64_t i, uint64_t) const { states[i] = rng_curand_xorwow_init(seed, i, 0); }
};

struct CurandSetUp {
  curandStateXORWOW_t *states;
  uint64_t seed;
  __host__ __device__ void operator()(uint64_t i, uint64_t) const { curand_init(seed, i, 0, &states[i]); }
};

struct Contender {
  std::string work, name;
  std::function<void()> run;
  std::vector<float> times;
};

static std::vector<Contender> contenders;
static uint32_t *buffer;

// Runs a fill over a poisoned buffer, and gives the values at its end.
std::vector<uint32_t> tail(const std::function<void()> &run) {
  constexpr uint64_t kChecked = 1 << 14;
  set_bytes(buffer, 0xFF, kCount * sizeof *buffer);
  run();
  return download(buffer + kCount - kChecked, kChecked);
}

// Ours must be the values that the host gives. The peers have other streams, and so need only the right mean.
void check_fill(Draw draw, bool is_ours, const std::function<void()> &run) {
  const std::vector<uint32_t> values = tail(run);
  double sum = 0;
  for (uint64_t i = 0; i < values.size(); i++) {
    const uint64_t at = kCount - values.size() + i;
    float x;
    memcpy(&x, &values[i], sizeof x);
    sum += draw == kU32 ? values[i] * 0x1p-32 : x;
    const bool right = draw == kU32   ? values[i] == rng_philox4x32_10_u32_at(kSeed, 0, at)
                       : draw == kF32 ? x == rng_philox4x32_10_f32_at(kSeed, 0, at)
                                      : x == rng_philox4x32_10_normal_f32_at(kSeed, 0, at);
    CHECK(is_ours && !right);
  }
  CHECK(!(std::fabs(sum / values.size() - (draw == kNormalF32 ? 0 : 0.5)) < 0.05));
}

// Each kernel gets the grid that suits it best.
template <class Fill> std::function<void()> on_best_grid(Fill fill) {
  std::function<void()> best;
  float least = INFINITY;
  for (unsigned groups : {4, 8, 16, 32, 128}) {
    const auto run = [fill, groups = groups * multiprocessors()] { launch(groups, kThreads, fill); };
    const float time = std::min({milliseconds(run), milliseconds(run), milliseconds(run)});
    if (time < least) best = run, least = time;
  }
  return best;
}

template <Draw draw> void add_fills(const char *work, std::function<void()> host_api) {
  const Contender all[] = {
      {work, "rnggen", on_best_grid(OurFill<draw>{buffer, kCount, kSeed})},
      {work, "cuRAND host API", host_api},
      {work, "cuRAND device API", on_best_grid(DeviceApiFill<draw>{buffer, kCount, kSeed})},
  };
  for (const Contender &c : all) {
    check_fill(draw, c.name == "rnggen", c.run);
    contenders.push_back(c);
  }
}

// The two arrays of states must go on to give the same words.
void add_set_up() {
  const OurSetUp ours{allocate<rng_curand_xorwow_state>(kStates), kSeed};
  const CurandSetUp theirs{allocate<curandStateXORWOW_t>(kStates), kSeed};
  contenders.push_back({"xorwow set-up", "rnggen", [=] { launch(kStates / kThreads, kThreads, ours); }});
  contenders.back().run();
  contenders.push_back({"xorwow set-up", "curand_init", [=] { launch(kStates / kThreads, kThreads, theirs); }});
  contenders.back().run();
  auto our_states = download(ours.states, kStates);
  auto their_states = download(theirs.states, kStates);
  for (uint64_t i = 0; i < 5 * kStates; i++) CHECK(rng_curand_xorwow_u32(&our_states[i / 5]) != curand(&their_states[i / 5]));
}

int main() {
  buffer = allocate<uint32_t>(kCount);
  curandGenerator_t g;
  CHECK((rehearsal ? curandCreateGeneratorHost : curandCreateGenerator)(&g, CURAND_RNG_PSEUDO_PHILOX4_32_10));
  CHECK(curandSetPseudoRandomGeneratorSeed(g, kSeed));

  contenders.push_back({"memset", "cudaMemset", [] { set_bytes(buffer, 0xA5, kCount * sizeof *buffer); }});
  add_fills<kU32>("u32", [=] { CHECK(curandGenerate(g, buffer, kCount)); });
  add_fills<kF32>("f32", [=] { CHECK(curandGenerateUniform(g, (float *)buffer, kCount)); });
  add_fills<kNormalF32>("normal_f32", [=] { CHECK(curandGenerateNormal(g, (float *)buffer, kCount, 0, 1)); });
  add_set_up();

  // They take turns, so that all see the same clocks. Several runs in a sample hide the time to launch.
  constexpr int kRuns = 4;
  const int warm_ups = rehearsal ? 1 : 5, samples = rehearsal ? 3 : 21;
  for (int round = 0; round < warm_ups + samples; round++) {
    for (Contender &c : contenders) {
      const float time = milliseconds([&] {
        for (int i = 0; i < kRuns; i++) c.run();
      });
      if (round >= warm_ups) c.times.push_back(time / kRuns);
    }
  }
  for (Contender &c : contenders) {
    std::sort(c.times.begin(), c.times.end());
    const auto quartile = [&](int n) { return c.times[n * (samples - 1) / 4]; };
    printf("%s\t%s\t%.6g\t%.4f\n", c.work.c_str(), c.name.c_str(), quartile(2), (quartile(3) - quartile(1)) / quartile(2));
  }
}
