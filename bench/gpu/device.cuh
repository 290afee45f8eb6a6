// Runs work on the GPU or, in a rehearsal, on the host, so that one program does both.
#pragma once
#include <cuda_runtime.h>

#include <chrono>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <vector>

// cuRAND's device API then has a host form too.
#define QUALIFIERS static __forceinline__ __host__ __device__
#define HOST_HAVE_ERFCINVF

static const bool rehearsal = getenv("RNGGEN_REHEARSAL") && *getenv("RNGGEN_REHEARSAL");

// Both CUDA and cuRAND give 0 for success.
#define CHECK(call) check((int)(call), #call)

inline void check(int status, const char *call) {
  if (status == 0) return;
  fprintf(stderr, "%s failed with %d; CUDA's last error: %s\n", call, status, cudaGetErrorString(cudaGetLastError()));
  exit(1);
}

inline cudaError_t copy(void *to, const void *from, size_t bytes, cudaMemcpyKind kind) {
  if (!rehearsal) return cudaMemcpy(to, from, bytes, kind);
  memcpy(to, from, bytes);
  return cudaSuccess;
}

inline void set_bytes(void *memory, int value, size_t bytes) {
  if (rehearsal) {
    memset(memory, value, bytes);
  } else {
    CHECK(cudaMemsetAsync(memory, value, bytes));
  }
}

// Memory is freed by the end of the process.
template <class T> T *allocate(size_t count) {
  void *memory = nullptr;
  if (rehearsal) {
    CHECK(posix_memalign(&memory, 256, count * sizeof(T)));
  } else {
    CHECK(cudaMalloc(&memory, count * sizeof(T)));
  }
  return (T *)memory;
}

template <class T> T *upload(const T *from, size_t count) {
  T *to = allocate<T>(count);
  CHECK(copy(to, from, count * sizeof(T), cudaMemcpyHostToDevice));
  return to;
}

template <class T> std::vector<T> download(const T *from, size_t count) {
  std::vector<T> to(count);
  CHECK(copy(to.data(), from, count * sizeof(T), cudaMemcpyDeviceToHost));
  return to;
}

template <class Work> __global__ void kernel(Work work) {
  work((uint64_t)blockIdx.x * blockDim.x + threadIdx.x, (uint64_t)gridDim.x * blockDim.x);
}

// Calls work(worker, workers) for each thread.
template <class Work> void launch(unsigned groups, unsigned threads, Work work) {
  if (rehearsal) {
    for (uint64_t worker = 0; worker < groups * threads; worker++) work(worker, groups * threads);
  } else {
    kernel<<<groups, threads>>>(work);
    CHECK(cudaGetLastError());
  }
}

inline unsigned multiprocessors() {
  int count = 1;
  if (!rehearsal) CHECK(cudaDeviceGetAttribute(&count, cudaDevAttrMultiProcessorCount, 0));
  return count;
}

template <class Run> float milliseconds(Run run) {
  if (rehearsal) {
    const auto start = std::chrono::steady_clock::now();
    run();
    return std::chrono::duration<float, std::milli>(std::chrono::steady_clock::now() - start).count();
  }
  cudaEvent_t start, stop;
  float elapsed;
  CHECK(cudaEventCreate(&start));
  CHECK(cudaEventCreate(&stop));
  CHECK(cudaEventRecord(start));
  run();
  CHECK(cudaEventRecord(stop));
  CHECK(cudaEventSynchronize(stop));
  CHECK(cudaEventElapsedTime(&elapsed, start, stop));
  CHECK(cudaEventDestroy(start));
  CHECK(cudaEventDestroy(stop));
  return elapsed;
}
