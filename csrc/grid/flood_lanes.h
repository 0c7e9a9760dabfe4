/* A flood fill with a board in each 16-bit lane, as a vector for each row. */
#ifndef GG_GRID_FLOOD_LANES_H
#define GG_GRID_FLOOD_LANES_H

#include "simd/simd.h"

GG_INLINE words widened(words row) { return row | row << 1 | row >> 1; }

/* A row's squares and their neighbours, given those of the rows above and below it. */
GG_INLINE words spread_row(words row, words beside, bool diagonally) {
    return diagonally ? widened(row | beside) : widened(row) | beside;
}

/* Adds each square's neighbours, and keeps what is `open`, or with NULL, everything. */
GG_INLINE void spread_rows(words rows[16], const words *open, bool diagonally) {
    words below = {0};
    GG_UNROLL for (int y = 0; y < 16; y++) {
        words row = rows[y];
        rows[y] = spread_row(row, y < 15 ? below | rows[y + 1] : below, diagonally);
        if (open) rows[y] &= open[y];
        below = row;
    }
}

GG_INLINE word_mask rows_meet(const words a[16], const words b[16]) {
    words met = {0};
    GG_UNROLL for (int y = 0; y < 16; y++) met |= a[y] & b[y];
    return ~w_is(met, 0);
}

/* The lanes where at most so many steps over `open` squares lead to a goal from the square in the
 * low byte. */
GG_INLINE word_mask flood_meets_within(words square, const words open[16], const words goals[16],
                                       bool diagonally, words steps) {
    words reached[16];
    words column = w_one_hot(square & 15);
    GG_UNROLL for (int y = 0; y < 16; y++) reached[y] = w_keep(w_is(square >> 4 & 15, y), column);
    for (word_mask met = {0};; steps -= 1) {
        word_mask going = ~met & w_less(w_all(0), steps);
        if (!w_any(going)) return met;
        if (diagonally)
            spread_rows(reached, open, true);
        else
            spread_rows(reached, open, false);
        met |= going & rows_meet(reached, goals);
    }
}

/* Adds to a row what its neighbour reaches. A carry takes that along each run to the right. */
GG_INLINE words flood_row(words reached, words neighbour, words open, bool diagonally) {
    reached |= (diagonally ? widened(neighbour) : neighbour) & open;
    return (reached | reached >> 1 | ((open + reached) ^ open)) & open;
}

/* The lanes where `board` without `holes` is one piece, and each hole is a neighbour of it. A board
 * whose first row is all holes counts as broken. */
GG_INLINE word_mask flood_is_whole(const words board[16], const words holes[16], bool diagonally) {
    words padded[18] = {{0}};
    words *reached = padded + 1;
    words missed, grown;
    reached[0] = w_lowest_bit(board[0] & ~holes[0]);
    int y = 0, step = 1;
    do { /* sweeps up and down by turns */
        missed = w_all(0);
        grown = w_all(0);
        for (; y >= 0 && y < 16; y += step) {
            words open = board[y] & ~holes[y];
            words row = flood_row(reached[y], reached[y - step], open, diagonally);
            missed |= row ^ open;
            grown |= row ^ reached[y];
            reached[y] = row;
        }
        step = -step;
        y += step;
    } while (w_any(~w_is(missed, 0) & ~w_is(grown, 0)));
    for (y = 0; y < 16; y++) {
        words beside = reached[y - 1] | reached[y + 1];
        missed |= holes[y] & ~spread_row(reached[y], beside, diagonally);
    }
    return w_is(missed, 0);
}

#endif
