// Answers from the installed Random123 and rocRAND. Each line of input is
//   GENERATOR DRAW SEED STREAM OFFSET     (for Sobol, STREAM is the dimension)
//   GENERATOR block COUNTER... KEY...
// and each line of output the bit patterns of the results. Numbers are in hex.
#include <Random123/philox.h>
#include <Random123/threefry.h>
#include <hip/hip_runtime.h>

#include <cstring>
#include <functional>
#include <iostream>
#include <map>
#include <string>

// MTGP32 draws only in its device branch, which one host thread can run.
static void __syncthreads() {}
#define hipMemcpy(to, from, size, kind) (memcpy((void *)(to), from, size), hipSuccess)
#define hipGetLastError() hipSuccess
#define FQUALIFIERS inline
#include <rocrand/rocrand.h>
#include <rocrand/rocrand_common.h>
#undef hipThreadIdx_x
#undef hipBlockDim_x
#define hipThreadIdx_x 0
#define hipBlockDim_x 1
#define __HIP_DEVICE_COMPILE__ 1
#include <rocrand/rocrand_mtgp32.h>
#undef __HIP_DEVICE_COMPILE__
#include <rocrand/rocrand_kernel.h>
#include <rocrand/rocrand_mtgp32_11213.h>
#include <rocrand/rocrand_sobol32_precomputed.h>
#include <rocrand/rocrand_sobol64_precomputed.h>

static uint64_t read_number() {
  uint64_t n = 0;
  std::cin >> std::hex >> n;
  return n;
}

template <class T> static void print_bits(T value) {
  uint64_t bits = 0;
  memcpy(&bits, &value, sizeof value);
  std::cout << std::hex << bits << ' ';
}

template <class Engine> static void block(const std::string &) {
  typename Engine::ctr_type counter;
  typename Engine::key_type key;
  for (auto &word : counter) word = read_number();
  for (auto &word : key) word = read_number();
  for (auto word : Engine()(counter, key)) print_bits(word);
}

template <class State> static void print_draws(State *state, const std::string &draw) {
  for (int i = 0; i < 6; i++) {
    if (draw == "f32") print_bits(rocrand_uniform(state));
    else if (draw == "f64") print_bits(rocrand_uniform_double(state));
    else if (draw == "normal_f32") print_bits(rocrand_normal(state));
    else if (draw == "normal_f64") print_bits(rocrand_normal_double(state));
    else print_bits(rocrand(state));
  }
}

template <class State> static void seeded(const std::string &draw) {
  const uint64_t seed = read_number(), stream = read_number(), offset = read_number();
  State state;
  rocrand_init(seed, stream, offset, &state);
  const std::string prefix = "interrupted_";
  if (draw.rfind(prefix, 0) != 0) return print_draws(&state, draw);
  // Half of each kind of pair is left in the state, and then it moves.
  rocrand_normal(&state);
  rocrand_normal_double(&state);
  skipahead(offset / 2, &state);  // In 5.3, Philox's skip overflows next to 2^64.
  skipahead_subsequence(stream, &state);
  print_draws(&state, draw.substr(prefix.size()));
}

template <class State, auto &directions> static void sobol(const std::string &draw) {
  read_number();
  const uint64_t dimension = read_number(), offset = read_number();
  State state;
  rocrand_init(&directions[dimension * 8 * sizeof *directions], (unsigned)offset, &state);
  print_draws(&state, draw);
}

static void mtgp32(const std::string &draw) {
  static rocrand_state_mtgp32 states[MTGP_BN_MAX];
  const uint64_t seed = read_number(), stream = read_number(), offset = read_number();
  rocrand_make_state_mtgp32(states, mtgp32dc_params_fast_11213, (int)stream + 1, seed);
  for (uint64_t i = 0; i < offset; i++) rocrand(&states[stream]);
  print_draws(&states[stream], draw);
}

int main() {
  using namespace r123;
  const std::map<std::string, std::function<void(const std::string &)>> generators = {
      {"random123/philox2x32-10", block<Philox2x32_R<10>>},
      {"random123/philox2x64-10", block<Philox2x64_R<10>>},
      {"random123/philox4x32-7", block<Philox4x32_R<7>>},
      {"random123/philox4x32-10", block<Philox4x32_R<10>>},
      {"random123/philox4x64-10", block<Philox4x64_R<10>>},
      {"random123/threefry2x32-13", block<Threefry2x32_R<13>>},
      {"random123/threefry2x32-20", block<Threefry2x32_R<20>>},
      {"random123/threefry2x64-20", block<Threefry2x64_R<20>>},
      {"random123/threefry4x32-20", block<Threefry4x32_R<20>>},
      {"random123/threefry4x64-13", block<Threefry4x64_R<13>>},
      {"random123/threefry4x64-20", block<Threefry4x64_R<20>>},
      {"rocrand/philox4x32-10", seeded<rocrand_state_philox4x32_10>},
      {"rocrand/xorwow", seeded<rocrand_state_xorwow>},
      {"rocrand/mrg32k3a", seeded<rocrand_state_mrg32k3a>},
      {"rocrand/mtgp32", mtgp32},
      {"rocrand/sobol32", sobol<rocrand_state_sobol32, h_sobol32_direction_vectors>},
      {"rocrand/sobol64", sobol<rocrand_state_sobol64, h_sobol64_direction_vectors>},
  };
  for (std::string name, draw; std::cin >> name >> draw; std::cout << '\n') generators.at(name)(draw);
}
