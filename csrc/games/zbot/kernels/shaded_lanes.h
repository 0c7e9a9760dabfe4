/* The points and walls of each lane as a list. They never move in a race, so a list is made once,
 * and the quick bot then reads the same two entries of every lane at once. */
#ifndef GG_GAMES_ZBOT_KERNELS_SHADED_LANES_H
#define GG_GAMES_ZBOT_KERNELS_SHADED_LANES_H

#include "games/common/slots.h"
#include "games/zbot/kernels/plan_lanes.h"

enum {
    /* Few walls are near a bot, so where a board came with more, it is faster to look round. */
    MOST_LISTED_GIVEN_WALLS = 16,
    UNSEEN_X = 64 /* a short list is filled up with walls here */
};

/* An entry in each byte. */
typedef struct {
    bytes x, y;
    bytes point_bit; /* bit x % 8 for a point, and 0 for a wall */
} shaded_pair;

typedef struct {
    int count;
    bool omits_walls;
    words given_walls;       /* above 0 where zbot_has_given_walls */
    words omitted_walls[16]; /* with omits_walls, those that stood when the list was made */
    shaded_pair pairs[128];
} shaded_lanes;

GG_INLINE int shaded_pair_count(const shaded_lanes *shaded) { return (shaded->count + 1) / 2; }

GG_INLINE words fold_to_byte(words row) { return (row | row >> 8) & 255; }

/* Takes the lowest square out of `left`, and gives its entry in the low bytes. */
GG_INLINE shaded_pair take_entry(words left[16], const words points[16]) {
    words row = {0}, points_in_row = {0}, lowest_y = {0};
    GG_UNROLL for (int y = 15; y >= 0; y--) {
        word_mask empty = w_is(left[y], 0);
        row = w_select(empty, row, left[y]);
        points_in_row = w_select(empty, points_in_row, points[y]);
        lowest_y = w_select(empty, lowest_y, w_all(y));
    }
    words square = w_lowest_bit(row);
    GG_UNROLL for (int y = 0; y < 16; y++) left[y] ^= w_keep(w_is(lowest_y, y), square);
    words x = w_select(w_is(row, 0), w_all(UNSEEN_X), w_bit_length(square) - 1);
    return (shaded_pair){(bytes)x, (bytes)lowest_y, (bytes)fold_to_byte(square & points_in_row)};
}

/* Lists the lanes of `wanted`. `options` is any game with the lanes' options. */
GG_OUT_OF_LINE void shaded_list(shaded_lanes *shaded, const zbot_lanes *lanes,
                                const gg_zbot *options, word_mask wanted) {
    words *walls = shaded->omitted_walls;
    words wall_count = {0};
    for (int y = 0; y < 16; y++) {
        int in_row = y < options->height ? (1 << options->width) - 1 : 0;
        walls[y] = w_keep(wanted, w_all(in_row) & ~lanes->open[y]);
        wall_count += w_count_bits(walls[y]);
    }
    shaded->given_walls = wall_count;
    for (int p = 0; p < options->players; p++) shaded->given_walls -= lanes->scores[p];
    shaded->omits_walls =
        w_any(wanted & w_less(w_all(MOST_LISTED_GIVEN_WALLS), shaded->given_walls));

    words left[16];
    words counts = w_keep(wanted, lanes->points_left);
    for (int y = 0; y < 16; y++) left[y] = w_keep(wanted, lanes->points[y]);
    if (!shaded->omits_walls) {
        for (int y = 0; y < 16; y++) left[y] |= walls[y];
        counts += wall_count;
    }
    shaded->count = w_largest(counts);
    for (int i = 0; i < shaded_pair_count(shaded); i++) {
        shaded_pair pair = {0};
        GG_ROLLED for (int half = 0; half < 2; half++) {
            shaded_pair next = take_entry(left, lanes->points);
            pair.x = b_weave(b_odd(pair.x), (words)next.x);
            pair.y = b_weave(b_odd(pair.y), (words)next.y);
            pair.point_bit = b_weave(b_odd(pair.point_bit), (words)next.point_bit);
        }
        shaded->pairs[i] = pair;
    }
}

/* All the lanes of `to` must come from games with as many shaded squares and given walls. */
GG_INLINE void shaded_copy_lane(shaded_lanes *restrict to, unsigned to_lane,
                                const shaded_lanes *restrict from, unsigned lane) {
    int pairs = shaded_pair_count(from);
    to->count = from->count;
    to->omits_walls = from->omits_walls;
    W_LANE(to->given_walls, to_lane) = W_LANE(from->given_walls, lane);
    if (from->omits_walls)
        copy_lane(&W_LANE(to->omitted_walls, to_lane), &W_LANE(from->omitted_walls, lane), 2,
                  sizeof to->omitted_walls);
    for (int i = 0; i < pairs; i++)
        copy_lane(&W_LANE(to->pairs[i], to_lane), &W_LANE(from->pairs[i], lane), 2,
                  sizeof(shaded_pair));
}

GG_INLINE byte_mask b_lacks(bytes a, int bits) { return b_is(a & (uint8_t)bits, 0); }

/* Makes walls of the points that a plan takes, in the lanes of `moving`. A path lies within eight
 * columns, so each of its rows folds into a byte. */
GG_INLINE void shaded_collect(shaded_lanes *restrict shaded, const zbot_plan *restrict plan,
                              word_mask moving) {
    const line_axis *across = &plan->line.x;
    bytes leftmost = b_twice(across->from + w_min(across->speed, w_all(0)));
    shaded_pair *end = shaded->pairs + shaded_pair_count(shaded);
    for (int band = 0; band < plan->bands; band++) {
        if (band && !zbot_scores_in_band(plan, band)) break;
        bytes lowest = b_twice(band_lowest(&plan->line, band));
        bytes taken[BAND_ROWS];
        EACH_ROW(r) {
            words row = w_keep(moving, plan->taken[band][r]);
            taken[r] = (bytes)(row | row >> 8 | row << 8);
        }
        for (shaded_pair *pair = shaded->pairs; pair < end; pair++) {
            byte_mask even = b_lacks(pair->y, 1);
            bytes row = b_select(b_lacks(pair->y, 2), b_select(even, taken[0], taken[1]),
                                 b_select(even, taken[2], taken[3]));
            bytes outside =
                ((pair->x - leftmost) & (uint8_t)-8) | ((pair->y - lowest) & (uint8_t)-BAND_ROWS);
            pair->point_bit &= ~b_keep(b_is(outside, 0), row);
        }
    }
}

#endif
