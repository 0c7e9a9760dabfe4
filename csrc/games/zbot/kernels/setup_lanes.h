/* Z-Bot set-ups with a game in each 16-bit lane, draw for draw those of random_bot.c and of
 * gg_greedy_pick. All lanes are at the same pick, and `stage` is the first one's game. */
#ifndef GG_GAMES_ZBOT_KERNELS_SETUP_LANES_H
#define GG_GAMES_ZBOT_KERNELS_SETUP_LANES_H

#include "games/zbot/kernels/lane_state.h"
#include "grid/flood_lanes.h"
#include "grid/stream_lanes.h"

/* Only the streams in `drawing` move on. */
GG_INLINE words draw_squares(stream_lanes *streams, const gg_zbot *stage, word_mask drawing) {
    words draws = streams_fair_draw_in(streams, w_all(stage->width * stage->height), drawing);
    words height = w_all(stage->height);
    return 16 * w_mulhi(draws, height) + w_mulhi(draws * height, w_all(stage->width));
}

/* Returns the lanes where the square was shaded already, and shades it in those of `shading`. */
GG_INLINE word_mask try_squares(zbot_lanes *lanes, words square, word_mask shading) {
    words column = w_one_hot(square & 15);
    words fresh = w_keep(shading, column);
    words row = {0};
    GG_UNROLL for (int y = 0; y < 16; y++) {
        word_mask here = w_is(square >> 4, y);
        row = w_select(here, lanes->points[y], row);
        lanes->points[y] |= w_keep(here, fresh);
    }
    return w_shares(row, column);
}

/* Does the rest of the shading. That is faster than a pick at a time, as no lane waits while
 * another draws again. */
GG_INLINE void shade_at_random(zbot_lanes *lanes, stream_lanes *streams, gg_zbot *stage) {
    if (stage->phase != GG_PHASE_SHADE) return;
    words left = w_all(stage->to_shade);
    for (;;) {
        word_mask shading = w_less(w_all(0), left);
        if (!w_any(shading)) break;
        word_mask taken = try_squares(lanes, draw_squares(streams, stage, shading), shading);
        left -= w_keep(shading & ~taken, w_all(1));
    }
    stage->points = lane_bitboard(lanes->points, 0);
    stage->to_shade = 0;
    stage->turn = 0;
    stage->phase = GG_PHASE_PLACE;
}

/* Player 0 is placed last, so the bots from 1 to this one are on the board. */
GG_INLINE int placed_bots(const gg_zbot *stage) {
    return stage->phase == GG_PHASE_PLACE ? stage->turn : 0;
}

GG_INLINE words random_picks(zbot_lanes *lanes, stream_lanes *streams, const gg_zbot *stage,
                             word_mask picking) {
    words picks = {0};
    while (w_any(picking)) {
        picks = w_select(picking, draw_squares(streams, stage, picking), picks);
        word_mask taken = try_squares(lanes, picks, (word_mask){0});
        for (int p = 1; p <= placed_bots(stage); p++)
            taken |= w_equal(racer_square(lanes->racers[p]), picks);
        picking &= taken;
    }
    return picks;
}

/* Keeps those of `squares` that are farthest from every point. */
GG_INLINE void keep_most_remote(words squares[16], const words points[16]) {
    words near[16];
    __builtin_memcpy(near, points, sizeof near);
    for (;;) {
        spread_rows(near, NULL, true);
        words any_near = {0}, any_farther = {0};
        for (int y = 0; y < 16; y++) {
            any_near |= near[y];
            any_farther |= squares[y] & ~near[y];
        }
        word_mask narrowing = ~w_is(any_near, 0) & ~w_is(any_farther, 0);
        if (!w_any(narrowing)) return;
        for (int y = 0; y < 16; y++) squares[y] &= ~w_keep(narrowing, near[y]);
    }
}

/* One of each lane's squares, as gg_random_square draws it. */
GG_INLINE words random_members(const words squares[16], stream_lanes *streams, word_mask drawing) {
    words before[17] = {{0}}; /* how many lie below each row */
    for (int y = 0; y < 16; y++) before[y + 1] = before[y] + w_count_bits(squares[y]);
    words rank = streams_below_in(streams, before[16], drawing);
    words row = squares[0];
    words rank_in_row = rank;
    words found_y = {0};
    for (int y = 1; y < 16; y++) {
        word_mask reached = ~w_less(rank, before[y]);
        row = w_select(reached, squares[y], row);
        rank_in_row = w_select(reached, rank - before[y], rank_in_row);
        found_y = w_increment(reached, found_y);
    }
    for (;; rank_in_row -= 1) {
        word_mask passing = w_less(w_all(0), rank_in_row);
        if (!w_any(passing)) break;
        row = w_select(passing, row & (row - 1), row);
    }
    return 16 * found_y + w_bit_length(w_lowest_bit(row)) - 1;
}

GG_INLINE words greedy_picks(const zbot_lanes *lanes, stream_lanes *streams, const gg_zbot *stage,
                             word_mask picking) {
    words squares[16];
    for (int y = 0; y < 16; y++) squares[y] = lanes->open[y] & ~lanes->points[y];
    for (int p = 1; p <= placed_bots(stage); p++) {
        words square = racer_square(lanes->racers[p]);
        words column = w_one_hot(square & 15);
        for (int y = 0; y < 16; y++) squares[y] &= ~w_keep(w_is(square >> 4, y), column);
    }
    keep_most_remote(squares, lanes->points);
    return random_members(squares, streams, picking);
}

GG_INLINE void play_picks(zbot_lanes *lanes, gg_zbot *stage, words picks) {
    if (stage->phase == GG_PHASE_SHADE)
        try_squares(lanes, picks, ~(word_mask){0});
    else
        lanes->racers[zbot_next_player(stage, stage->turn)] = picks | RACER_AT_REST;
    gg_zbot_play(stage, GG_ZBOT_STEERS + W_LANE(picks, 0));
}

/* There are no walls yet, so no race ends at once. */
GG_INLINE void open_races(zbot_lanes *lanes, const gg_zbot *stage) {
    lanes->turn = w_all(0);
    word_mask whole = flood_is_whole(lanes->open, lanes->points, stage->corners == GG_CORNERS_OPEN);
    lanes->flags = w_drop(whole, w_all(ZBOT_FRAGILE));
}

#endif
