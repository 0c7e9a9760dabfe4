/* Decisions read from the fuzzer's bytes. Past their end, each is the lowest choice. */
#ifndef INPUT_H
#define INPUT_H

#include "../c/check.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

void begin_input(const uint8_t *data, size_t size);
bool input_remains(void);

int pick(int low, int high);
bool one_in(int times);

/* Like pick, but now and then out of range. */
int pick_or_stray(int low, int high);

uint64_t pick_wide(void);

/* A number below `bound` that costs no input, for filling arrays. Every pick changes it. */
int noise(int bound);

/* A filled block of exactly this size, so that ASan sees any overrun. It lasts until `sweep`. */
void *block(size_t size);
void sweep(void);
#define BLOCK(type, count) ((type *)block((size_t)(count) * sizeof(type)))

/* Whether nothing has written to a block. */
bool is_untouched(const void *memory, size_t size);

static inline bool in_range(int value, int low, int high) { return low <= value && value <= high; }

#endif
