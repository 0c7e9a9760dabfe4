/* Hints for GCC and Clang, and what the language lacks. */
#ifndef GG_PLATFORM_COMPILER_H
#define GG_PLATFORM_COMPILER_H

#if !defined(__GNUC__) && !defined(__clang__)
#error "glowgrid needs the vector extensions of GCC or Clang. On Windows, use MinGW-w64's gcc."
#endif

#include <stdbool.h>
#include <stdint.h>

#define GG_INLINE static inline __attribute__((always_inline))
#define GG_OUT_OF_LINE static __attribute__((noinline, unused))
#define GG_RARELY(condition) __builtin_expect(!!(condition), 0)
#define GG_CACHE_LINE 64
#define GG_UNROLL _Pragma("GCC unroll 64")

/* Without this, GCC unrolls a short loop before it can vectorise it. */
#define GG_ROLLED _Pragma("GCC unroll 1")

GG_INLINE int smaller(int a, int b) { return a < b ? a : b; }
GG_INLINE int larger(int a, int b) { return a > b ? a : b; }
GG_INLINE int clamped(int value, int low, int high) { return smaller(larger(value, low), high); }

GG_INLINE bool has_several_bits(uint32_t set) { return set & (set - 1); }

/* The place of the highest bit of a value that is not 0. */
GG_INLINE int floor_log2(uint32_t value) { return 31 - __builtin_clz(value); }

/* The bytes from an address to the next multiple of `alignment`. */
GG_INLINE uintptr_t padding_after(const void *address, uintptr_t alignment) {
    return -(uintptr_t)address % alignment;
}

/* Runs the statement with `bit` set to the place of each bit of `bits`, lowest first. */
#define EACH_BIT(bit, bits)                                                                        \
    for (uint64_t bit##_todo = (bits); bit##_todo; bit##_todo = 0)                                 \
        for (int bit; bit##_todo && (bit = __builtin_ctzll(bit##_todo), 1);                        \
             bit##_todo &= bit##_todo - 1)

#endif
