/* The points and walls of each lane as a list. They never move in a
 * race, so a list is made once, and the quick bot then reads entry i of every lane at once.
 *
 * An entry has x in its low byte and y in its high one. LISTED_WALL marks a wall, and a lane with
 * fewer entries than others is filled up with NOT_LISTED, which is a wall that no bot can see. */
#ifndef GG_GAMES_ZBOT_KERNELS_SHADED_LANES_H
#define GG_GAMES_ZBOT_KERNELS_SHADED_LANES_H

#include "games/zbot/kernels/plan_lanes.h"

typedef struct {
    int count;
    words given_walls; /* above 0 where zbot_has_given_walls */
    words entries[256];
} shaded_lanes;

enum { LISTED_WALL = 0x8000, NOT_LISTED = LISTED_WALL | 64 };

/* Lists the lanes of `wanted`. `options` is any game with the lanes' options. */
GG_OUT_OF_LINE void shaded_list(shaded_lanes *shaded, const zbot_lanes *lanes,
                                const gg_zbot *options, word_mask wanted) {
    words left[16], walls_less_scores = {0},
                    board = w_keep(wanted, w_all((1 << options->width) - 1));
    for (int y = 0; y < 16; y++)
        left[y] = y < options->height ? board & (lanes->points[y] | ~lanes->open[y]) : w_all(0);
    for (shaded->count = 0;; shaded->count++) {
        words row = {0}, open = {0}, lowest_y = {0};
        GG_UNROLL for (int y = 15; y >= 0; y--) {
            word_mask empty = w_is(left[y], 0);
            row = w_select(empty, row, left[y]), open = w_select(empty, open, lanes->open[y]);
            lowest_y = w_select(empty, lowest_y, w_all(y << 8));
        }
        if (!w_any(~w_is(row, 0))) break;
        words square = row & -row;
        GG_UNROLL for (int y = 0; y < 16; y++) left[y] ^= w_keep(w_is(lowest_y, y << 8), square);
        word_mask is_wall = w_shares(square, ~open);
        walls_less_scores = w_increment(is_wall, walls_less_scores);
        words entry = lowest_y | (w_bit_length(square) - 1) | w_keep(is_wall, w_all(LISTED_WALL));
        shaded->entries[shaded->count] = w_select(w_is(row, 0), w_all(NOT_LISTED), entry);
    }
    for (int p = 0; p < options->players; p++) walls_less_scores -= lanes->scores[p];
    shaded->given_walls = walls_less_scores;
}

/* Into a list of the same length. */
GG_INLINE void shaded_copy_lane(shaded_lanes *to, unsigned to_lane, const shaded_lanes *from,
                                unsigned lane) {
    W_LANE(to->given_walls, to_lane) = W_LANE(from->given_walls, lane);
    for (int i = 0; i < from->count; i++)
        W_LANE(to->entries[i], to_lane) = W_LANE(from->entries[i], lane);
}

/* Marks as walls the points that a plan takes, in the lanes of `moving`. */
GG_INLINE void shaded_collect(shaded_lanes *restrict shaded, const zbot_plan *restrict plan,
                              word_mask moving) {
    for (int band = 0; band < plan->bands; band++) {
        if (band && !zbot_scores_in_band(plan, band)) break;
        words lowest = band_lowest(&plan->line, band) << 8, taken[BAND_ROWS];
        EACH_ROW(r) taken[r] = w_keep(moving, plan->taken[band][r]);
        for (words *entry = shaded->entries; entry < shaded->entries + shaded->count; entry++) {
            word_mask odd = w_has(*entry, 1 << 8);
            words row = w_select(w_has(*entry, 2 << 8), w_select(odd, taken[3], taken[2]),
                                 w_select(odd, taken[1], taken[0]));
            row = w_drop(w_has(*entry - lowest, -BAND_ROWS * 256), row);
            *entry |= w_keep(w_shares(row, w_one_hot(*entry & 15)), w_all(LISTED_WALL));
        }
    }
}

#endif
