/* Runs a tape on the CPU, with a real thread for each of a group's. */
#include <pthread.h>
#include <stdint.h>
#include <stdlib.h>

enum { MOST_THREADS = 256, SHARED_WORDS = 1024 };

void run_thread(const uint64_t *tape, uint64_t *output, uint64_t *shared, uint32_t thread_id);

static const uint64_t *the_tape;
static uint64_t *the_output, shared[SHARED_WORDS];
static pthread_barrier_t barrier;

/* What the shims and the stand-in call for a barrier. */
void host_barrier(void) {
  if (the_tape[2] > 1) pthread_barrier_wait(&barrier);
}

static void *start(void *thread_id) {
  run_thread(the_tape, the_output, shared, (uint32_t)(uintptr_t)thread_id);
  return NULL;
}

void run_tape(const uint64_t *tape, uint64_t *output) {
  pthread_t threads[MOST_THREADS];
  const uintptr_t count = tape[2];
  the_tape = tape;
  the_output = output;
  if (count > MOST_THREADS || pthread_barrier_init(&barrier, NULL, (unsigned)count)) exit(1);
  for (uintptr_t i = 0; i < count; i++) {
    if (pthread_create(&threads[i], NULL, start, (void *)i)) exit(1);
  }
  for (uintptr_t i = 0; i < count; i++) pthread_join(threads[i], NULL);
}
