/* Hints for GCC and Clang. */
#ifndef GG_BASE_COMPILER_H
#define GG_BASE_COMPILER_H

#define GG_INLINE static inline __attribute__((always_inline))
#define GG_OUT_OF_LINE static __attribute__((noinline, unused))
#define GG_RARELY(condition) __builtin_expect(!!(condition), 0)
#define GG_CACHE_LINE 64
#define GG_UNROLL _Pragma("GCC unroll 32")

#endif
