/* Between vectors and a caller's arrays, which may end before a vector does. */
#ifndef GG_SIMD_TRANSFER_H
#define GG_SIMD_TRANSFER_H

#include <stddef.h>

#include "simd/simd.h"

typedef uint8_t narrow_words __attribute__((vector_size(WORD_LANES)));

/* The usual, whole copy has a constant size, so it needs no call. */
GG_INLINE void copy_lanes(void *to, const void *from, size_t count, size_t lanes) {
    if (GG_RARELY(count < lanes))
        __builtin_memcpy(to, from, count);
    else
        __builtin_memcpy(to, from, lanes);
}

/* Lanes past `count` are 0. */
GG_INLINE words w_load_bytes(const uint8_t *from, size_t count) {
    narrow_words narrow = {0};
    copy_lanes(&narrow, from, count, WORD_LANES);
    return __builtin_convertvector(narrow, words);
}

GG_INLINE void w_store_bytes(uint8_t *to, words values, size_t count) {
    narrow_words narrow = __builtin_convertvector(values, narrow_words);
    copy_lanes(to, &narrow, count, WORD_LANES);
}

GG_INLINE void b_store(uint8_t *to, bytes values, size_t count) {
    copy_lanes(to, &values, count, BYTE_LANES);
}

/* An array of [count][columns] to and from a vector per column. Columns are constants where it
 * matters, and then compilers turn these loops into shuffles. */
GG_INLINE void b_load_columns(bytes *restrict vectors, const uint8_t *from, size_t count,
                              int columns) {
    uint8_t rows[4 * BYTE_LANES];
    if (columns > 4) __builtin_unreachable();
    if (GG_RARELY(count < BYTE_LANES)) {
        __builtin_memset(rows, 0, sizeof rows);
        from = __builtin_memcpy(rows, from, count * columns);
    }
    for (int lane = 0; lane < BYTE_LANES; lane++)
        for (int c = 0; c < columns; c++) B_LANE(vectors[c], lane) = from[lane * columns + c];
}

GG_INLINE void b_store_columns(uint8_t *to, const bytes *vectors, size_t count, int columns) {
    uint8_t rows[4 * BYTE_LANES];
    for (int lane = 0; lane < BYTE_LANES; lane++)
        for (int c = 0; c < columns; c++) rows[lane * columns + c] = B_LANE(vectors[c], lane);
    copy_lanes(to, rows, count * columns, BYTE_LANES * columns);
}

/* Writes eight bytes, one for each of the low bits. */
GG_INLINE void spread_bits(uint8_t *to, unsigned bits) {
    uint64_t own_bit = (bits & 255) * UINT64_C(0x0101010101010101) & UINT64_C(0x8040201008040201);
    uint64_t spread = (own_bit + UINT64_C(0x7f7f7f7f7f7f7f7f)) >> 7 & UINT64_C(0x0101010101010101);
    __builtin_memcpy(to, &spread, sizeof spread);
}

#endif
