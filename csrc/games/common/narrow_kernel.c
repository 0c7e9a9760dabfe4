/* Narrows a caller's actions to bytes. Built per kernel: with baseline instructions, reading 64-bit
 * actions is a quarter of a Maze step. */
#include "games/common/batch.h"

/* Read as unsigned, a negative number is a large one. */
#define NARROW(type)                                                                               \
    do {                                                                                           \
        const type *restrict from = wide;                                                          \
        type all_bits = 0;                                                                         \
        for (size_t i = 0; i < count; i++) {                                                       \
            all_bits |= from[i];                                                                   \
            actions[i] = (uint8_t)from[i];                                                         \
        }                                                                                          \
        return !(all_bits >> 7);                                                                   \
    } while (0)

bool PER_KERNEL(gg_narrow)(const void *wide, size_t width, size_t count,
                           uint8_t *restrict actions) {
    switch (width) {
    case 1: NARROW(uint8_t);
    case 2: NARROW(uint16_t);
    case 4: NARROW(uint32_t);
    default: NARROW(uint64_t);
    }
}
