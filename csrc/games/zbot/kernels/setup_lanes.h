/* Random Z-Bot set-ups with a game in each 16-bit lane, draw for draw those of random_bot.c. */
#ifndef GG_GAMES_ZBOT_KERNELS_SETUP_LANES_H
#define GG_GAMES_ZBOT_KERNELS_SETUP_LANES_H

#include "games/zbot/kernels/lane_state.h"
#include "grid/flood_lanes.h"
#include "grid/stream_lanes.h"

/* Only the streams in `drawing` move on. */
GG_INLINE words draw_squares(stream_lanes *streams, const gg_zbot *start, word_mask drawing) {
    words draws = streams_fair_draw_in(streams, w_all(start->width * start->height), drawing);
    words height = w_all(start->height);
    return 16 * w_mulhi(draws, height) + w_mulhi(draws * height, w_all(start->width));
}

/* Returns the lanes where the square was shaded already, and shades it in those of `shading`. */
GG_INLINE word_mask try_squares(zbot_lanes *lanes, words square, word_mask shading) {
    words column = w_one_hot(square & 15), fresh = w_keep(shading, column), row = {0};
    GG_UNROLL for (int y = 0; y < 16; y++) {
        word_mask here = w_is(square >> 4, y);
        row = w_select(here, lanes->points[y], row);
        lanes->points[y] |= w_keep(here, fresh);
    }
    return w_shares(row, column);
}

GG_INLINE void shade_lanes(zbot_lanes *lanes, stream_lanes *streams, const gg_zbot *start) {
    lanes->points_left += start->to_shade;
    words left = w_all(start->to_shade);
    for (word_mask shading; w_any(shading = w_less(w_all(0), left));) {
        word_mask taken = try_squares(lanes, draw_squares(streams, start, shading), shading);
        left -= w_keep(shading & ~taken, w_all(1));
    }
}

/* Player 1 is placed last, so the bots from 1 up to this one are on the board. */
GG_INLINE void place_lanes(zbot_lanes *lanes, stream_lanes *streams, const gg_zbot *start,
                           int nth) {
    words *racer = &lanes->racers[nth % start->players];
    for (word_mask placing = ~(word_mask){0}; w_any(placing);) {
        words square = draw_squares(streams, start, placing);
        *racer = w_select(placing, square | RACER_AT_REST, *racer);
        word_mask taken = try_squares(lanes, square, (word_mask){0});
        for (int p = 1; p < nth; p++) taken |= w_equal(racer_square(lanes->racers[p]), square);
        placing &= taken;
    }
}

/* Finishes the set-up of `start`, which every lane holds. There are no walls yet, so no race ends
 * at once. */
GG_INLINE void zbot_set_up(zbot_lanes *lanes, stream_lanes *streams, const gg_zbot *start) {
    if (start->phase == GG_PHASE_RACE) return;
    shade_lanes(lanes, streams, start);
    for (int nth = 1; nth <= start->players; nth++)
        if (!start->racers[nth % start->players].placed) place_lanes(lanes, streams, start, nth);
    lanes->turn = w_all(0);
    word_mask whole = flood_is_whole(lanes->open, lanes->points, start->corners == GG_CORNERS_OPEN);
    lanes->flags = w_drop(whole, w_all(ZBOT_FRAGILE));
}

#endif
