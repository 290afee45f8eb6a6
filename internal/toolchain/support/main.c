/* Reads a tape from standard input, runs it, and writes the output. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { GUARD = 0xA5, ALIGNMENT = 16 };

void run_tape(const uint64_t *tape, uint64_t *output);

/* For a run_tape that must copy the tape to a device. */
size_t tape_bytes;

int main(void) {
  uint64_t *tape = NULL;
  for (size_t room = 1 << 20; !feof(stdin); room *= 2) {
    if (!(tape = realloc(tape, room)) || ferror(stdin)) return 1;
    tape_bytes += fread((char *)tape + tape_bytes, 1, room - tape_bytes, stdin);
  }
  const size_t output_bytes = tape[1] * sizeof *tape;
  uint64_t *output = aligned_alloc(ALIGNMENT, output_bytes);
  if (!output) return 1;
  run_tape(tape, memset(output, GUARD, output_bytes));
  return fwrite(output, 1, output_bytes, stdout) != output_bytes || fflush(stdout) != 0;
}
