/* Option structs begin with their size, so a caller built for a shorter one keeps working. */
#ifndef GG_PLATFORM_STRUCT_SIZE_H
#define GG_PLATFORM_STRUCT_SIZE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

static inline void write_defaults(void *options, size_t their_size, const void *defaults,
                                  size_t our_size) {
    uint32_t size = (uint32_t)(their_size < our_size ? their_size : our_size);
    if (size < sizeof size) return;
    __builtin_memcpy(options, defaults, size);
    __builtin_memcpy(options, &size, sizeof size);
}

/* Lays the caller's fields, if any, over `ours`, which holds the defaults. */
static inline bool read_options(void *ours, size_t our_size, const void *theirs) {
    if (!theirs) return true;
    uint32_t size;
    __builtin_memcpy(&size, theirs, sizeof size);
    if (size < sizeof size || size > our_size) return false;
    __builtin_memcpy(ours, theirs, size);
    return true;
}

static inline bool within(int value, int low, int high) { return low <= value && value <= high; }

#endif
