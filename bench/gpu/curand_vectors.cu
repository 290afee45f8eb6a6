// Prints a vector file of what cuRAND's device API gives, for the engine that the argument names.
#include "device.cuh"
// The helpers for MTGP32 copy to the device themselves.
#define cudaMemcpy copy
#include <curand_kernel.h>
#include <curand_mtgp32_host.h>
#include <curand_mtgp32dc_p_11213.h>
#undef cudaMemcpy

#include <random>
#include <string>

#ifndef __CUDA_ARCH__
// MTGP32's host form reads these.
extern const dim3 blockDim(1, 1, 1);
extern const uint3 threadIdx{0, 0, 0};
#endif

constexpr int kValues = 12, kCases = 200;
constexpr uint64_t kMtgpSeed = 0x0123456789abcdef;

enum Draw { kWord, kF32, kF64, kNormalF32, kNormalF64, kDraws };

struct Case {
  uint64_t seed, stream, offset;
  Draw draw;
  uint64_t values[kValues];
};

template <class T> __host__ __device__ uint64_t bits(T x) {
  uint64_t pattern = 0;
  memcpy(&pattern, &x, sizeof x);
  return pattern;
}

template <class State> __host__ __device__ void draw(State *s, Case &c) {
  for (uint64_t &value : c.values) {
    switch (c.draw) {
      case kWord: value = curand(s); break;
      case kF32: value = bits(curand_uniform(s)); break;
      case kF64: value = bits(curand_uniform_double(s)); break;
      case kNormalF32: value = bits(curand_normal(s)); break;
      default: value = bits(curand_normal_double(s));
    }
  }
}

template <class State> struct Seeded {
  Case *cases;
  __host__ __device__ void operator()(uint64_t i, uint64_t) const {
    State s;
    curand_init(cases[i].seed, cases[i].stream, cases[i].offset, &s);
    draw(&s, cases[i]);
  }
};

// The stream stands for the dimension.
template <class State, class Word> struct Sobol {
  Case *cases;
  Word *directions;
  __host__ __device__ void operator()(uint64_t i, uint64_t) const {
    State s;
    curand_init(directions + cases[i].stream * 8 * sizeof(Word), (Word)cases[i].offset, &s);
    draw(&s, cases[i]);
  }
};

struct Mtgp {
  Case *cases;
  curandStateMtgp32_t *states;
  __host__ __device__ void operator()(uint64_t i, uint64_t) const {
    for (uint64_t n = 0; n < cases[i].offset; n++) curand(&states[i]);
    draw(&states[i], cases[i]);
  }
};

// The addresses have every size, within what the engine defines.
std::vector<Case> choose(const std::string &engine) {
  std::mt19937_64 random(1);
  const auto any = [&] {
    const uint64_t word = random();
    return word >> random() % 64;
  };
  std::vector<Case> cases(kCases);
  for (uint64_t i = 0; i < kCases; i++) {
    Case &c = cases[i] = {any(), any(), any(), Draw(i % kDraws), {}};
    if (engine == "mrg32k3a") c.stream >>= 13;
    if (engine == "mtgp32") c = {kMtgpSeed, i, c.offset % 1500, c.draw, {}};
    if (engine == "sobol32") c = {0, c.stream % 20000, c.offset >> 33, c.draw, {}};
    if (engine == "sobol64") c = {0, c.stream % 20000, c.offset >> 1, c.draw, {}};
  }
  return cases;
}

// Each case has a group to itself, as MTGP32 needs.
void run(const std::string &engine, Case *cases) {
  if (engine == "philox4x32-10") {
    launch(kCases, 1, Seeded<curandStatePhilox4_32_10_t>{cases});
  } else if (engine == "xorwow") {
    launch(kCases, 1, Seeded<curandStateXORWOW_t>{cases});
  } else if (engine == "mrg32k3a") {
    launch(kCases, 1, Seeded<curandStateMRG32k3a_t>{cases});
  } else if (engine == "sobol32") {
    curandDirectionVectors32_t *all;
    CHECK(curandGetDirectionVectors32(&all, CURAND_DIRECTION_VECTORS_32_JOEKUO6));
    launch(kCases, 1, Sobol<curandStateSobol32_t, unsigned>{cases, upload(&all[0][0], 20000 * 32)});
  } else if (engine == "sobol64") {
    curandDirectionVectors64_t *all;
    CHECK(curandGetDirectionVectors64(&all, CURAND_DIRECTION_VECTORS_64_JOEKUO6));
    launch(kCases, 1, Sobol<curandStateSobol64_t, unsigned long long>{cases, upload(&all[0][0], 20000 * 64)});
  } else {
    CHECK(engine != "mtgp32");
    auto *constants = allocate<mtgp32_kernel_params_t>(1);
    auto *states = allocate<curandStateMtgp32_t>(kCases);
    CHECK(curandMakeMTGP32Constants(mtgp32dc_params_fast_11213, constants));
    CHECK(curandMakeMTGP32KernelState(states, mtgp32dc_params_fast_11213, constants, kCases, kMtgpSeed));
    launch(kCases, 1, Mtgp{cases, states});
  }
}

void print_params(const std::string &engine, const Case &c) {
  if (engine.rfind("sobol", 0) == 0) {
    printf(R"("params":{"dimension":%lu},)", c.stream);
    return;
  }
  printf(R"("seed":"%#lx","stream":"%#lx",)", c.seed, c.stream);
  if (engine != "mtgp32") return;
  const mtgp32_params_fast_t &p = mtgp32dc_params_fast_11213[c.stream];
  printf(R"("params":{"pos":%d,"sh1":%d,"sh2":%d,"mask":%u,"rec_basis":[%u,%u,%u,%u],"temper_basis":[%u,%u,%u,%u]},)", p.pos, p.sh1, p.sh2,
         p.mask, p.tbl[1], p.tbl[2], p.tbl[4], p.tbl[8], p.tmp_tbl[1], p.tmp_tbl[2], p.tmp_tbl[4], p.tmp_tbl[8]);
}

int main(int argc, char **argv) {
  CHECK(argc != 2);
  const std::string engine = argv[1];
  Case *cases = upload(choose(engine).data(), kCases);
  run(engine, cases);

  printf(R"({"generator":"curand/%s","source":"cuRAND %d device API, run on %s","cases":[)", argv[1], CURAND_VERSION, rehearsal ? "the host" : "a GPU");
  const char *draws[] = {engine == "sobol64" ? "u64" : "u32", "f32", "f64", "normal_f32", "normal_f64"}, *comma = "";
  for (const Case &c : download(cases, kCases)) {
    printf("%s\n{\"draw\":\"%s\",\"offset\":\"%#lx\",", comma, draws[c.draw], c.offset);
    print_params(engine, c);
    if (c.draw >= kNormalF32) printf(R"("tolerance":%s,)", c.draw == kNormalF32 ? "1e-5" : "1e-12");
    for (int i = 0; i < kValues; i++) printf(R"(%s"%#lx")", i ? "," : R"("values":[)", c.values[i]);
    printf("]}");
    comma = ",";
  }
  printf("\n]}\n");
}
