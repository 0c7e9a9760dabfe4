/* gg_flood_steps with a board in each 16-bit lane. The flood goes only as far as look-ups need. */
#ifndef GG_GRID_STEP_LANES_H
#define GG_GRID_STEP_LANES_H

#include "grid/flood_lanes.h"

#if VECTOR_BYTES > 16
enum { STEP_BITS = 8, STEPS_BETWEEN_CHECKS = 4 };

/* The counts are boards of one bit each. In Gray code, a step changes only one of them. */
typedef struct {
    words seen[16], bits[STEP_BITS][16];
    const words *open;
    unsigned steps;
    bool diagonally, is_complete;
} step_counts;

GG_INLINE void begin_counting_steps(step_counts *counts, const words goals[16],
                                    const words open[16], bool diagonally, word_mask wanted) {
    GG_UNROLL for (int y = 0; y < 16; y++) counts->seen[y] = w_keep(wanted, goals[y]);
    counts->open = open;
    counts->steps = 0;
    counts->diagonally = diagonally;
    counts->is_complete = false;
}

GG_INLINE void count_step(step_counts *counts, bool diagonally) {
    counts->steps++;
    unsigned step = counts->steps;
    words *restrict changing = counts->bits[__builtin_ctz(step)];
    words *restrict seen = counts->seen;
    bool is_new_bit = !has_several_bits(step);
    if (is_new_bit) {
        GG_UNROLL for (int y = 0; y < 16; y++) changing[y] = w_all(0);
    }
    words below = {0};
    words row = seen[0] & counts->open[0];
    words grown = {0};
    GG_UNROLL for (int y = 0; y < 16; y++) {
        words above = y < 15 ? seen[y + 1] & counts->open[y + 1] : w_all(0);
        words fresh = ~seen[y] & spread_row(row, below | above, diagonally);
        changing[y] ^= ~seen[y];
        seen[y] |= fresh;
        grown |= fresh;
        below = row;
        row = above;
    }
    counts->is_complete = !w_any(~w_is(grown, 0));
}

GG_OUT_OF_LINE void count_further(step_counts *counts) {
    for (int i = 0; i < STEPS_BETWEEN_CHECKS && !counts->is_complete; i++) {
        if (counts->diagonally)
            count_step(counts, true);
        else
            count_step(counts, false);
    }
}

/* Whether the board in lane `sources` has each of two squares, which are in the low bytes. */
GG_INLINE void find_squares(const words board[16], words sources, const words squares[2],
                            word_mask has[2]) {
    words rows[2] = {0};
    GG_UNROLL for (int y = 0; y < 16; y++) {
        words row = w_pick(&board[y], sources);
        GG_UNROLL for (int i = 0; i < 2; i++) {
            rows[i] = w_select(w_is(squares[i] >> 4 & 15, y), row, rows[i]);
        }
    }
    for (int i = 0; i < 2; i++) has[i] = w_shares(rows[i], w_one_hot(squares[i] & 15));
}

/* Writes the steps from two squares of the board in lane `sources`, or 255. */
GG_INLINE void look_up_steps(step_counts *counts, words sources, const words squares[2],
                             words steps[2]) {
    word_mask seen[2], has_bit[2];
    for (;; count_further(counts)) {
        find_squares(counts->seen, sources, squares, seen);
        if (counts->is_complete || !w_any(~(seen[0] & seen[1]))) break;
    }
    for (int i = 0; i < 2; i++) steps[i] = w_all(0);
    for (int bit = 0; counts->steps >> bit; bit++) {
        find_squares(counts->bits[bit], sources, squares, has_bit);
        /* This bit of a Gray code flips that bit of the number, and all below it. */
        for (int i = 0; i < 2; i++) steps[i] ^= w_keep(has_bit[i], w_all((2 << bit) - 1));
    }
    for (int i = 0; i < 2; i++) steps[i] = w_select(seen[i], steps[i], w_all(UINT8_MAX));
}
#endif

#endif
