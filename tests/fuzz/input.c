#include "input.h"

#include <limits.h>

enum { FILLING = 0xa5, MOST_BLOCKS = 256 };

static const uint8_t *next, *end;
static uint64_t noise_state;
static void *blocks[MOST_BLOCKS];
static int block_count;

void begin_input(const uint8_t *data, size_t size) {
    next = data, end = data + size;
    noise_state = 0;
}

bool input_remains(void) { return next < end; }

static unsigned next_byte(void) {
    unsigned byte = input_remains() ? *next++ : 0;
    noise_state = 257 * noise_state + byte;
    return byte;
}

int pick(int low, int high) {
    unsigned span = (unsigned)(high - low), number = next_byte();
    for (unsigned rest = span >> 8; rest; rest >>= 8) number = number << 8 | next_byte();
    return low + (int)(number % (span + 1));
}

bool one_in(int times) { return pick(1, times) == times; }

int pick_or_stray(int low, int high) {
    if (!one_in(32)) return pick(low, high);
    int strays[] = {low - 1, high + 1, low + 256, low + 65536, -1, INT_MIN, INT_MAX};
    return strays[pick(0, 6)];
}

uint64_t pick_wide(void) {
    uint64_t near[] = {0, UINT32_MAX, INT64_MAX, UINT64_MAX - 255, split_mix(noise_state)};
    uint64_t base = near[pick(0, 4)];
    return base + (uint64_t)pick(0, 255);
}

int noise(int bound) { return (int)(split_mix(noise_state++) % (uint64_t)bound); }

void *block(size_t size) {
    CHECK(block_count < MOST_BLOCKS);
    void *memory = blocks[block_count++] = malloc(size);
    CHECK(memory);
    return memset(memory, FILLING, size);
}

void sweep(void) {
    while (block_count) free(blocks[--block_count]);
}

bool is_untouched(const void *memory, size_t size) {
    for (size_t i = 0; i < size; i++)
        if (((const uint8_t *)memory)[i] != FILLING) return false;
    return true;
}
