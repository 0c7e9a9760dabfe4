/* The vector vocabulary that the lane kernels are written in.
 *
 * Arithmetic, logic and constant shifts are the compiler's own operators on `words` (16-bit lanes)
 * and `bytes`. The build defines GG_KERNEL_<name>, and that header supplies the rest:
 *
 *   word_mask, byte_mask       one truth value per lane; combine them with &, | and ~
 *   w_equal(a, b)              a == b
 *   w_less(a, b)               a < b, signed
 *   w_shares(a, b)             a & b is not 0
 *   w_select(mask, yes, no)
 *   w_keep(mask, a)            a, or 0 outside the mask
 *   w_drop(mask, a)            a, or 0 inside the mask
 *   w_increment(mask, a)       a, plus 1 inside the mask
 *   w_any(mask)
 *   w_bits(mask)               bit i: lane i is in the mask
 *   w_mask_of_bits(bits)       the reverse
 *   w_min, w_max, w_abs        signed
 *   w_mulhi(a, b)              the top half of the unsigned product
 *   w_one_hot(n)               1 << n; n is 0 to 15
 *   w_bit_length(a)            the place of the highest bit plus one
 *   w_count_bits(a)
 *   w_widen(values)            a vector's worth of signed bytes from memory
 *   w_zip_low(a, b)            in each 16 bytes, the first four lanes of a and of b by turns
 *   w_zip_high(a, b)           the same for the last four
 *   w_ring(place)              RING[place / 256 % 16] in both bytes; place is not negative. Two of
 *                              these differ in the bits between their places, counted modulo 8.
 *   w_pick(from, lanes)        those lanes of the vector at `from`; only with over 16 bytes
 *   l_dot_pairs(a, b)          `longs` (32-bit lanes): the signed products, added two by two
 *
 * and for bytes b_equal, b_less, b_select, b_keep, b_any, b_bits, b_min, b_max and b_abs, which
 * mean the same, and:
 *
 *   b_add_in(mask, a, b)       a, plus b inside the mask
 *   b_min_unsigned, b_max_unsigned
 *   b_zip_low, b_zip_high      as for words, with eight lanes of each
 *   b_store_pieces(to, step, a) each 16 bytes of a, `step` bytes after those before
 *   b_lookup(table, index)     16 entries
 *   b_from_bits(bits)          lane i is bit i
 *   b_nibble(masks)            bit 4 + i is mask i of four; the low bits mean nothing */
#ifndef GG_SIMD_SIMD_H
#define GG_SIMD_SIMD_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "platform/compiler.h"
#include "simd/kernels.h"

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "the lane kernels need a little-endian CPU"
#endif

#if defined(GG_KERNEL_avx512)
#define VECTOR_BYTES 64
#define KERNEL_HEADER "simd/avx512.h"
#elif defined(GG_KERNEL_avx2)
#define VECTOR_BYTES 32
#define KERNEL_HEADER "simd/avx2.h"
#elif defined(GG_KERNEL_neon)
#define VECTOR_BYTES 16
#define KERNEL_HEADER "simd/neon.h"
#else
#define VECTOR_BYTES 16
#define KERNEL_HEADER "simd/portable.h"
#endif

enum { LONG_LANES = VECTOR_BYTES / 4, WORD_LANES = VECTOR_BYTES / 2, BYTE_LANES = VECTOR_BYTES };

typedef uint32_t longs __attribute__((vector_size(VECTOR_BYTES)));
typedef uint16_t words __attribute__((vector_size(VECTOR_BYTES)));
typedef int16_t signed_words __attribute__((vector_size(VECTOR_BYTES)));
typedef uint8_t bytes __attribute__((vector_size(VECTOR_BYTES)));
typedef int8_t signed_bytes __attribute__((vector_size(VECTOR_BYTES)));

/* One lane of a vector in memory. A plain subscript makes Clang copy the whole vector. */
typedef uint16_t lane_word __attribute__((may_alias));
#define W_LANE(vector, lane) (((lane_word *)&(vector))[lane])
#define B_LANE(vector, lane) (((uint8_t *)&(vector))[lane])

GG_INLINE words w_all(int value) { return (words){0} + (uint16_t)value; }
GG_INLINE bytes b_all(int value) { return (bytes){0} + (uint8_t)value; }

GG_INLINE words w_lane_numbers(void) {
    words numbers = {0};
    GG_UNROLL for (int lane = 0; lane < WORD_LANES; lane++) numbers[lane] = (uint16_t)lane;
    return numbers;
}

/* These two need no alignment. */
GG_INLINE words w_load(const uint16_t *from) {
    words loaded;
    __builtin_memcpy(&loaded, from, sizeof loaded);
    return loaded;
}

GG_INLINE void w_store(uint16_t *to, words a) { __builtin_memcpy(to, &a, sizeof a); }

/* Eight bits are set one by one, and then cleared in the same order. */
static const uint8_t RING[16] = {0,   1,   3,   7,   15,  31,  63,  127,
                                 255, 254, 252, 248, 240, 224, 192, 128};

#include KERNEL_HEADER

GG_INLINE word_mask w_is(words a, int value) { return w_equal(a, w_all(value)); }
GG_INLINE word_mask w_negative(words a) { return w_less(a, w_all(0)); }
GG_INLINE word_mask w_has(words a, int bits) { return w_shares(a, w_all(bits)); }

GG_INLINE words w_clamp(words a, int low, int high) {
    return w_min(w_max(a, w_all(low)), w_all(high));
}

GG_INLINE words w_lowest_bit(words a) { return a & -a; }
GG_INLINE words w_shift_signed(words a, int right) { return (words)((signed_words)a >> right); }

GG_INLINE int w_largest(words a) {
    int16_t largest = INT16_MIN;
    GG_ROLLED for (int lane = 0; lane < WORD_LANES; lane++) {
        int16_t value = (int16_t)W_LANE(a, lane);
        largest = value > largest ? value : largest;
    }
    return largest;
}

/* It wraps round at 16 bits. */
GG_INLINE int w_sum(words a) {
    uint16_t sum = 0;
    GG_ROLLED for (int lane = 0; lane < WORD_LANES; lane++) sum += W_LANE(a, lane);
    return sum;
}

GG_INLINE byte_mask b_is(bytes a, int value) { return b_equal(a, b_all(value)); }
GG_INLINE bytes b_clamp(bytes a, bytes low, bytes high) { return b_min(b_max(a, low), high); }

/* Byte lanes in and out of two vectors of words, for what has no byte instruction. */
GG_INLINE words b_even(bytes a) { return (words)a & 255; }
GG_INLINE words b_odd(bytes a) { return (words)a >> 8; }
GG_INLINE bytes b_weave(words even, words odd) { return (bytes)(even | odd << 8); }
GG_INLINE bytes b_twice(words low) { return b_weave(low & 255, low); }

#endif
