// Answers from cuRAND's device API, compiled for the host. The input and output
// are those of oracle.py. For Sobol, N is the dimension. MTGP32 also has the
// action "params", which gives the stream's parameter set.
#include <cmath>
#include <cstdint>
#include <cstring>
#include <iostream>
#include <sstream>
#include <string>

// The host's library has no inverse, so this one halves an interval.
static double erfcinv(double y) {
  long double low = -7, high = 7;
  for (int i = 0; i < 72; i++) (erfcl((low + high) / 2) > y ? low : high) = (low + high) / 2;
  return low;
}
static float erfcinvf(float y) { return erfcinv(y); }
#define HOST_HAVE_ERFCINVF
#define QUALIFIERS static inline
#include <cuda_runtime.h>
#include <curand_kernel.h>
#include <curand_mtgp32_host.h>
#include <curand_mtgp32dc_p_11213.h>

// MTGP32 is run by one thread.
const dim3 blockDim;
const uint3 threadIdx = {};

template <class T> static void print_bits(T value) {
  uint64_t bits = 0;
  memcpy(&bits, &value, sizeof value);
  std::cout << std::hex << bits << ' ';
}

template <class State> static void print_draw(State *state, const std::string &draw) {
  if (draw == "f32") print_bits(curand_uniform(state));
  else if (draw == "f64") print_bits(curand_uniform_double(state));
  else if (draw == "normal_f32") print_bits(curand_normal(state));
  else if (draw == "normal_f64") print_bits(curand_normal_double(state));
  else print_bits(curand(state));
}

template <class Act> static void for_each_action(std::istream &line, Act act) {
  std::string action;
  for (uint64_t number; line >> action >> number; std::cout << '\n') act(action, number);
}

template <class State> static void draw_and_skip(State *state, std::istream &line) {
  for_each_action(line, [&](const std::string &action, uint64_t number) {
    if (action == "skip") skipahead(number, state);
    else while (number--) print_draw(state, action);
  });
}

struct Address { uint64_t seed, stream, offset, n; };

template <class State> static void seeded(Address a, std::istream &line) {
  State state;
  curand_init(a.seed, a.stream, a.offset, &state);
  draw_and_skip(&state, line);
}

template <class State, class Directions>
static void sobol(Address a, std::istream &line, curandStatus_t get(Directions **, curandDirectionVectorSet_t), curandDirectionVectorSet_t set) {
  Directions *directions;
  get(&directions, set);
  State state;
  curand_init(directions[a.n], a.offset, &state);
  draw_and_skip(&state, line);
}

static void mtgp32(Address a, std::istream &line) {
  const mtgp32_params_fast_t &set = mtgp32dc_params_fast_11213[a.stream];
  static mtgp32_kernel_params_t params;
  params.pos_tbl[0] = set.pos;
  params.sh1_tbl[0] = set.sh1;
  params.sh2_tbl[0] = set.sh2;
  params.mask[0] = set.mask;
  memcpy(params.param_tbl[0], set.tbl, sizeof set.tbl);
  memcpy(params.temper_tbl[0], set.tmp_tbl, sizeof set.tmp_tbl);
  // curandMakeMTGP32KernelState does this, and then needs a device to copy to.
  curandStateMtgp32_t state = {};
  state.k = &params;
  mtgp32_init_state(state.s, &set, (unsigned)(a.seed ^ a.seed >> 32) + a.stream + 1);
  while (a.offset--) curand(&state);
  for_each_action(line, [&](const std::string &action, uint64_t count) {
    if (action == "params") {
      for (unsigned word : {(unsigned)set.pos, (unsigned)set.sh1, (unsigned)set.sh2, set.mask}) print_bits(word);
      for (unsigned word : set.tbl) print_bits(word);
      for (unsigned word : set.tmp_tbl) print_bits(word);
    }
    while (count--) print_draw(&state, action);
  });
}

int main() {
  for (std::string text, name; std::getline(std::cin, text);) {
    std::istringstream line(text);
    Address a;
    line >> name >> std::hex >> a.seed >> a.stream >> a.offset >> a.n;
    if (name == "curand/philox4x32-10") seeded<curandStatePhilox4_32_10_t>(a, line);
    else if (name == "curand/xorwow") seeded<curandStateXORWOW_t>(a, line);
    else if (name == "curand/mrg32k3a") seeded<curandStateMRG32k3a_t>(a, line);
    else if (name == "curand/sobol32") sobol<curandStateSobol32_t>(a, line, curandGetDirectionVectors32, CURAND_DIRECTION_VECTORS_32_JOEKUO6);
    else if (name == "curand/sobol64") sobol<curandStateSobol64_t>(a, line, curandGetDirectionVectors64, CURAND_DIRECTION_VECTORS_64_JOEKUO6);
    else if (name == "curand/mtgp32") mtgp32(a, line);
    else return 1;
  }
}
