/* Built per kernel. */
#include "games/zbot/kernels/quick_lanes.h"

#include "games/zbot/kernels/detour_lanes.h"
#include "games/zbot/kernels/sight_lanes.h"

GG_INLINE void take_movers_sight(sight_lanes *sight, const zbot_lanes *lanes, int players,
                                 turning_lanes turning) {
    words racers[GG_MAX_PLAYERS];
    racers[0] = zbot_movers(lanes, players);
    for (int after = 1; after < players; after++) {
        words seat = lanes->turn + (uint16_t)after;
        seat -= w_keep(w_less(w_all(players - 1), seat), w_all(players));
        racers[after] = zbot_by_seat(lanes->racers, players, seat);
    }
    take_sight(sight, players, racers, lanes->stuns, turning);
}

/* Every row of the kind past the last is the blank one. */
GG_INLINE words at_most_blank(words rows) { return w_min(rows - BLANK_ROW, w_all(0)) + BLANK_ROW; }

GG_INLINE void find_listed_rows(row_offsets *restrict rows, const sight_lanes *sight,
                                const shaded_lanes *shaded, int wall_kind) {
    place_pairs from = {b_twice(sight->x), b_twice(sight->y)};
    for (int i = 0; i < shaded_pair_count(shaded); i++) {
        const shaded_pair *pair = &shaded->pairs[i];
        place_pairs places = {pair->x, pair->y};
        bytes as_walls = b_select(b_less(b_all(WALL_SIGHT), distances(from, places)),
                                  b_all(ZBOT_KINDS), b_all(wall_kind));
        bytes kinds = b_select(b_is(pair->point_bit, 0), as_walls, kinds_of_points(sight, places));
        row_pairs found = rows_for(sight, kinds, places);
        rows[2 * i] = offsets_of(at_most_blank(found.low));
        rows[2 * i + 1] = offsets_of(at_most_blank(found.high));
    }
}

enum { WINDOW_SIDE = 2 * WALL_SIGHT + 1 };

/* Cuts out the rows of a board round (x, y), with only the squares within WALL_SIGHT of it. Returns
 * the number of the first. */
GG_INLINE words cut_window(words window[16], const words board[16], words x, words y) {
    words bottom = w_clamp(y - WALL_SIGHT, 0, 16 - WINDOW_SIDE);
    GG_UNROLL for (int i = 0; i < 16; i++) window[i] = board[i];
    GG_UNROLL for (int shift = 4; shift; shift /= 2) {
        GG_UNROLL for (int i = 0; i < WINDOW_SIDE + shift - 1; i++) {
            window[i] = w_select(w_has(bottom, shift), window[i + shift], window[i]);
        }
    }
    words left = w_one_hot(w_clamp(x - WALL_SIGHT, 0, 15));
    words right = w_one_hot(w_clamp(x + WALL_SIGHT, 0, 15));
    word_mask on_board = w_less(w_all(-1 - WALL_SIGHT), x) & w_less(x, w_all(16 + WALL_SIGHT));
    words columns = w_keep(on_board, 2 * right - left);
    GG_UNROLL for (int i = 0; i < WINDOW_SIDE; i++) {
        words rows_off = w_abs(bottom + (uint16_t)i - y);
        window[i] &= w_keep(w_less(rows_off, w_all(WALL_SIGHT + 1)), columns);
    }
    return bottom;
}

/* Each lane goes through its window at its own pace, and takes a wall or a blank in each step.
 * Returns the number of rows. */
GG_OUT_OF_LINE int find_wall_rows(row_offsets *restrict rows, const sight_lanes *sight,
                                  const words walls[16], int wall_kind, word_mask asking) {
    words window[16];
    words bottom = cut_window(window, walls, sight->x, sight->y);
    words before_row = sight->centre_row +
                       rows_apart(sight, w_all(wall_kind), w_all(-1) - sight->x, bottom - sight->y);
    for (int count = 0;; count++) {
        words left = {0};
        GG_UNROLL for (int i = 0; i < WINDOW_SIDE; i++) left |= window[i];
        if (!w_any(asking & ~w_is(left, 0))) return count;
        word_mask row_is_done = w_is(window[0], 0);
        GG_UNROLL for (int i = 0; i + 1 < WINDOW_SIDE; i++) {
            window[i] = w_select(row_is_done, window[i + 1], window[i]);
        }
        window[WINDOW_SIDE - 1] = w_drop(row_is_done, window[WINDOW_SIDE - 1]);
        before_row += w_keep(row_is_done, sight->rows_per_y);
        words wall = w_lowest_bit(window[0]);
        window[0] ^= wall;
        words row = before_row + w_bit_length(wall) * sight->rows_per_x;
        rows[count] = offsets_of(w_select(w_is(wall, 0), w_all(BLANK_ROW), row));
    }
}

/* The two ends of an axis, with the one that lies ahead in the low byte. */
GG_INLINE bytes ends_of_axis(word_mask mirrored, int side) {
    return (bytes)w_select(mirrored, w_all((side - 1) << 8), w_all(side - 1));
}

/* Returns the number of rows. */
GG_INLINE int find_rows(row_offsets *restrict rows, const sight_lanes *sight,
                        const shaded_lanes *shaded, const gg_zbot *options, turning_lanes turning,
                        word_mask asking) {
    place_pairs corners = {ends_of_axis(turning.mirror_x, options->width),
                           ends_of_axis(turning.mirror_y, options->height)};
    row_pairs of_corners = rows_for(sight, b_all(KIND_CORNER), corners);
    rows[0] = offsets_of(of_corners.low);
    rows[1] = offsets_of(of_corners.high);
    int wall_kind = kind_of_walls(options);
    int count = SEEN_CORNERS + shaded->count;
    find_listed_rows(rows + SEEN_CORNERS, sight, shaded, wall_kind);
    if (!shaded->omits_walls) return count;
    return count + find_wall_rows(rows + count, sight, shaded->omitted_walls, wall_kind, asking);
}

/* The steers that aim at a bot, as the mover sees them. */
GG_INLINE void bar_steers(word_mask *barred, const zbot_lanes *lanes, int players, words racer,
                          turning_lanes turning) {
    words aimed = {0};
    for (int p = 0; p < players; p++) {
        words x = racer_x(lanes->racers[p]) - racer_x(racer) - racer_vx(racer);
        words y = racer_y(lanes->racers[p]) - racer_y(racer) - racer_vy(racer);
        word_mask in_reach = w_less(w_max(w_abs(x), w_abs(y)), w_all(2)) & ~w_is(lanes->turn, p);
        turn_vectors(turning, &x, &y);
        aimed |= w_keep(in_reach, w_one_hot(steers_for(x, y) & 15));
    }
    GG_UNROLL for (int steer = 0; steer < GG_ZBOT_STEERS; steer++) {
        barred[steer] = w_has(aimed, 1 << steer);
    }
}

GG_INLINE words network_steers(const zbot_lanes *lanes, const shaded_lanes *shaded,
                               const gg_zbot *options, int players, stream_lanes *streams,
                               word_mask asking) {
    words racer = zbot_movers(lanes, players);
    row_offsets rows[MOST_SEEN_ROWS + WINDOW_SIDE * WINDOW_SIDE]; /* the list and the window */
    turning_lanes turning =
        turnings_for(racer_vx(racer), racer_vy(racer), streams_next_in(streams, asking));
    sight_lanes sight;
    take_movers_sight(&sight, lanes, players, turning);
    int count = find_rows(rows, &sight, shaded, options, turning, asking);
    word_mask barred[GG_ZBOT_STEERS];
    bar_steers(barred, lanes, players, racer, turning);
    hidden_lanes hidden;
    network_hidden_lanes(&hidden, gg_zbot_quick.tables.rows, 1, rows, count, w_bits(asking));
    words seen = network_draw_lanes(&hidden, gg_zbot_quick.tables.steers, GG_ZBOT_STEERS,
                                    GG_ZBOT_STEERS, barred, streams, asking);
    words x = seen % 3 - 1, y = seen / 3 - 1;
    unturn_vectors(turning, &x, &y);
    return steers_for(x, y);
}

words PER_KERNEL(gg_zbot_quick_lanes)(const zbot_lanes *lanes, const shaded_lanes *shaded,
                                      const gg_zbot *options, stream_lanes *streams,
                                      word_mask asking) {
    int players = options->players;
    word_mask detouring = need_detours(lanes, shaded, options, asking);
    /* With the count a constant, the loops over players unroll. */
    words steers =
        players == 2
            ? network_steers(lanes, shaded, options, 2, streams, asking & ~detouring)
            : network_steers(lanes, shaded, options, players, streams, asking & ~detouring);
    if (!w_any(detouring)) return steers;
    return w_select(detouring, detour_steers(lanes, options, streams, detouring), steers);
}
