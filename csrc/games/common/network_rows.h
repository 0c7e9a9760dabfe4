/* Adds up one game's rows of the network of network.h, a row being a vector or two. */
#ifndef GG_GAMES_COMMON_NETWORK_ROWS_H
#define GG_GAMES_COMMON_NETWORK_ROWS_H

#include "games/common/network.h"
#include "simd/simd.h"

enum { PIECE_BYTES = VECTOR_BYTES > 16 ? NETWORK_WIDTH : 16, PIECES = NETWORK_WIDTH / PIECE_BYTES };

typedef uint8_t row_piece __attribute__((vector_size(PIECE_BYTES)));

typedef struct {
    row_piece pieces[PIECES];
} row_bytes;

#define EACH_PIECE(p) GG_UNROLL for (int p = 0; p < PIECES; p++)

GG_INLINE row_bytes row_at(const int8_t *values) {
    row_bytes row;
    EACH_PIECE(p) __builtin_memcpy(&row.pieces[p], values + p * PIECE_BYTES, PIECE_BYTES);
    return row;
}

GG_INLINE row_bytes add_as_bytes(row_bytes a, row_bytes b) {
    EACH_PIECE(p) a.pieces[p] += b.pieces[p];
    return a;
}

#if VECTOR_BYTES == 64
/* Widened to 16 bits, a row just fills a vector. */
typedef struct {
    words units;
} row_sums;

GG_INLINE void add_row(row_sums *sums, row_bytes row) {
    sums->units += w_widen((const int8_t *)&row);
}

/* The hidden layer, from the sums of so many rows. */
GG_INLINE row_bytes hidden_units(row_sums sums, int additions) {
    (void)additions;
    return (row_bytes){{__builtin_convertvector(w_clamp(sums.units, 0, MOST_HIDDEN), row_piece)}};
}
#else
/* It is cheaper to add the units two to a word, raised by 128 so that none is negative. The sums of
 * the odd ones alone then tell the two apart. */
typedef struct {
    words pairs[PIECES], odd[PIECES];
} row_sums;

GG_INLINE void add_row(row_sums *sums, row_bytes row) {
    EACH_PIECE(p) {
        words raised = (words)(row.pieces[p] ^ 128);
        sums->pairs[p] += raised;
        sums->odd[p] += raised >> 8;
    }
}

GG_INLINE row_bytes hidden_units(row_sums sums, int additions) {
    row_bytes units;
    words raise = w_all(128 * additions);
    EACH_PIECE(p) {
        words even = sums.pairs[p] - (sums.odd[p] << 8);
        units.pieces[p] = b_weave(w_clamp(even - raise, 0, MOST_HIDDEN),
                                  w_clamp(sums.odd[p] - raise, 0, MOST_HIDDEN));
    }
    return units;
}
#endif

#endif
