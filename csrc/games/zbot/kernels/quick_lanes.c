/* Built per kernel. Where it can, it works on x and y together, in the two bytes of a lane. */
#include "games/zbot/kernels/quick_lanes.h"

#include "games/common/network_lanes.h"
#include "games/zbot/bots/quick.h"
#include "games/zbot/bots/quick_detour.h"
#include "games/zbot/kernels/plan_lanes.h"
#include "grid/flood_lanes.h"

/* ---- What the network sees ---- */

/* Where racers would be after coasting so many moves. */
GG_INLINE bytes after_coasting(words racer, int moves) {
    words x = (racer & 15) + (uint16_t)moves * racer_vx(racer);
    words y = (racer >> 4 & 15) + (uint16_t)moves * racer_vy(racer);
    return (bytes)((x & 255) | y << 8);
}

/* The larger of the two bytes, in the low one. */
GG_INLINE bytes larger_byte(bytes pair) { return b_max(pair, (bytes)((words)pair >> 8)); }

/* In the low byte. */
GG_INLINE bytes travel_times(bytes from, bytes to) {
    return b_lookup(TRAVEL_TIME, b_min(larger_byte(b_abs(to - from)), b_all(15)));
}

typedef struct {
    bytes from;
    words first_row;                 /* for the offset (-SIGHT, -SIGHT) */
    words rows_per_pair, rows_per_y; /* a pair's row is a sum of two products */
} viewpoints;

GG_INLINE viewpoints viewpoints_of(words racer, turning_lanes turning) {
    words vx = racer_vx(racer), vy = racer_vy(racer), per_x = w_all(1), per_y = w_all(SIGHT_SIDE);
    turn_vectors(turning, &vx, &vy), unturn_vectors(turning, &per_x, &per_y);
    words velocity =
        octant_numbers(w_min(vx, w_all(MOST_SEEN_SPEED)), w_min(vy, w_all(MOST_SEEN_SPEED)));
    return (viewpoints){after_coasting(racer, 1),
                        velocity * ROWS_PER_VELOCITY + ROWS_PER_VELOCITY / 2 -
                            SIGHT * (per_x + per_y),
                        per_x, per_y - (per_x << 8)};
}

/* Within one kind. */
GG_INLINE words rows_for(const viewpoints *view, bytes offsets) {
    words pair = (words)b_clamp(offsets + SIGHT, b_all(0), b_all(2 * SIGHT));
    return view->first_row + pair * view->rows_per_pair + (pair >> 8) * view->rows_per_y;
}

/* Writes SEEN_CORNERS + shaded->count rows. */
GG_INLINE void find_rows(row_offsets *restrict rows, const zbot_lanes *lanes,
                         const shaded_lanes *shaded, const gg_zbot *options, int players,
                         words racer, turning_lanes turning) {
    viewpoints view = viewpoints_of(racer, turning);
    words last_x = w_all(options->width - 1), last_y = w_all((options->height - 1) << 8);
    words behind = w_keep(turning.mirror_x, last_x) | w_keep(turning.mirror_y, last_y);
    *rows++ = offsets_of(KIND_CORNER * ROWS_PER_KIND +
                         rows_for(&view, (bytes)(behind ^ last_x ^ last_y) - view.from));
    *rows++ = offsets_of(KIND_CORNER * ROWS_PER_KIND + rows_for(&view, (bytes)behind - view.from));
    bytes own = after_coasting(racer, 2), rivals[GG_MAX_PLAYERS], delays[GG_MAX_PLAYERS];
    for (int after = 1; after < players; after++) {
        words seat = lanes->turn + (uint16_t)after;
        seat -= w_keep(w_less(w_all(players - 1), seat), w_all(players));
        rivals[after] = after_coasting(zbot_by_seat(lanes->racers, players, seat), 2);
        delays[after] = (bytes)w_keep(w_has(lanes->stuns, 1 << after), w_all(STUN_TIME));
    }
    int wall = options->corners == GG_CORNERS_SOLID ? KIND_SOLID_WALL : KIND_WALL;
    for (int i = 0; i < shaded->count; i++) {
        bytes place = (bytes)(shaded->entries[i] & (LISTED_WALL - 1)), offsets = place - view.from;
        bytes soonest = travel_times(rivals[1], place) + delays[1];
        for (int after = 2; after < players; after++)
            soonest = b_min(soonest, travel_times(rivals[after], place) + delays[after]);
        words lead = (words)(soonest - travel_times(own, place)) << 8;
        words point =
            w_select(w_less(lead, w_all(LEAST_EARLY_LEAD * 256)), w_all(KIND_CLOSE * ROWS_PER_KIND),
                     w_all(KIND_EARLY * ROWS_PER_KIND));
        point = w_select(w_less(lead, w_all(LEAST_CLOSE_LEAD * 256)),
                         w_all(KIND_LATE * ROWS_PER_KIND), point);
        word_mask is_wall = w_negative(shaded->entries[i]);
        word_mask is_far =
            ~w_is((words)b_max(b_abs(offsets), b_all(WALL_SIGHT)), WALL_SIGHT * 0x0101);
        words row =
            w_select(is_wall, w_all(wall * ROWS_PER_KIND), point) + rows_for(&view, offsets);
        rows[i] = offsets_of(w_select(is_wall & is_far, w_all(BLANK_ROW), row));
    }
}

/* The steers that aim at a bot, as the mover sees them. */
GG_INLINE void bar_steers(word_mask *barred, const zbot_lanes *lanes, int players, words racer,
                          turning_lanes turning) {
    words aimed = {0};
    for (int p = 0; p < players; p++) {
        words x = (lanes->racers[p] & 15) - (racer & 15) - racer_vx(racer);
        words y = (lanes->racers[p] >> 4 & 15) - (racer >> 4 & 15) - racer_vy(racer);
        word_mask in_reach = w_less(w_max(w_abs(x), w_abs(y)), w_all(2)) & ~w_is(lanes->turn, p);
        turn_vectors(turning, &x, &y);
        aimed |= w_keep(in_reach, w_one_hot((3 * y + x + 4) & 15));
    }
    GG_UNROLL for (int steer = 0; steer < GG_ZBOT_STEERS; steer++) barred[steer] =
        w_has(aimed, 1 << steer);
}

GG_INLINE words network_steers(const zbot_lanes *lanes, const shaded_lanes *shaded,
                               const gg_zbot *options, int players, stream_lanes *streams,
                               word_mask asking) {
    words racer = zbot_movers(lanes, players);
    row_offsets rows[MOST_SEEN_ROWS];
    turning_lanes turning =
        turnings_for(racer_vx(racer), racer_vy(racer), streams_next_in(streams, asking));
    find_rows(rows, lanes, shaded, options, players, racer, turning);
    word_mask barred[GG_ZBOT_STEERS];
    bar_steers(barred, lanes, players, racer, turning);
    hidden_lanes hidden;
    network_hidden_lanes(&hidden, gg_zbot_quick.tables.rows, 1, rows, SEEN_CORNERS + shaded->count,
                         w_bits(asking));
    words seen = network_draw_lanes(&hidden, gg_zbot_quick.tables.steers, GG_ZBOT_STEERS,
                                    GG_ZBOT_STEERS, barred, streams, asking);
    words y = w_mulhi(seen, w_all(65536 / 3 + 1)) - 1, x = seen - 3 * y - 4;
    unturn_vectors(turning, &x, &y);
    return 3 * y + x + 4;
}

/* ---- Detours ---- */

GG_INLINE word_mask rows_meet(const words a[16], const words b[16]) {
    words met = {0};
    GG_UNROLL for (int y = 0; y < 16; y++) met |= a[y] & b[y];
    return ~w_is(met, 0);
}

/* As its namesake in detour.c. */
GG_OUT_OF_LINE word_mask walls_hide_nearest_point(const zbot_lanes *lanes, const gg_zbot *options,
                                                  word_mask asking) {
    bool diagonally = options->corners == GG_CORNERS_OPEN;
    words racer = zbot_movers(lanes, options->players), straight[16], winding[16];
    for (int y = 0; y < 16; y++)
        straight[y] = winding[y] = w_keep(w_is(racer >> 4 & 15, y), w_one_hot(racer & 15));
    word_mask hidden = {0};
    for (int steps = -DETOUR_SLACK; w_any(asking); steps++) {
        spread_rows(winding, lanes->open, diagonally);
        if (steps < 0) continue;
        spread_rows(straight, NULL, diagonally);
        word_mask arrived = asking & rows_meet(straight, lanes->points);
        hidden |= arrived & ~rows_meet(winding, lanes->points);
        asking &= ~arrived;
    }
    return hidden;
}

GG_OUT_OF_LINE words detour_steers(const zbot_lanes *lanes, const gg_zbot *options,
                                   stream_lanes *streams, words steers, uint64_t detouring) {
    EACH_BIT(lane, detouring) {
        gg_zbot game = *options;
        zbot_lane_get(lanes, lane, &game);
        gg_stream stream = streams_get(streams, lane);
        W_LANE(steers, lane) = (uint16_t)gg_zbot_detour_steer(&game, &stream);
        streams_put(streams, lane, stream);
    }
    return steers;
}

words PER_KERNEL(gg_zbot_quick_lanes)(const zbot_lanes *lanes, const shaded_lanes *shaded,
                                      const gg_zbot *options, stream_lanes *streams,
                                      word_mask asking) {
    int players = options->players;
    word_mask detouring = asking & ~w_less(lanes->idle, w_all(IDLE_TURNS_BEFORE_DETOUR * players));
    word_mask walled = asking & w_less(w_all(0), shaded->given_walls);
    if (w_any(walled)) detouring |= walls_hide_nearest_point(lanes, options, walled);
    /* With the count a constant, the loops over players unroll. */
    words steers =
        players == 2
            ? network_steers(lanes, shaded, options, 2, streams, asking & ~detouring)
            : network_steers(lanes, shaded, options, players, streams, asking & ~detouring);
    return w_any(detouring) ? detour_steers(lanes, options, streams, steers, w_bits(detouring))
                            : steers;
}
