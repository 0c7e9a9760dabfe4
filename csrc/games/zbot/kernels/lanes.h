/* The Z-Bot race with a game in each 16-bit lane. rules.c holds the same rules for one game.
 *
 * A move is planned (plan_lanes.h) and advanced in all lanes together. The few lanes that scored or
 * may have ended are then settled one by one, or where many score, points are collected together.
 * Nothing here draws random numbers or starts a game.
 */
#ifndef GG_GAMES_ZBOT_KERNELS_LANES_H
#define GG_GAMES_ZBOT_KERNELS_LANES_H

#include "games/zbot/kernels/plan_lanes.h"
#include "grid/flood_lanes.h"

/* A move, with what settling it needs to know. */
typedef struct {
    zbot_plan plan;
    words mover, stuns; /* as they were before the turn passed */
} zbot_move;

/* Passes one seat, and then those of stunned players: at most once round the table. */
GG_INLINE void zbot_pass_turn(zbot_lanes *lanes, int players, words stuns, word_mask passing) {
    words turn = lanes->turn;
    for (int seat = 0; seat <= players; seat++) {
        turn = w_increment(passing, turn);
        stuns = w_select(passing, stuns >> 1, stuns);
        passing &= w_is(stuns & 1, 1);
    }
    turn -= w_keep(w_less(w_all(players - 1), turn), w_all(players));
    lanes->turn = w_drop(w_is(turn, players), turn);
    lanes->stuns = stuns;
}

/* Driving off a wall can cut a bot off from the far side of it. */
GG_OUT_OF_LINE word_mask leaves_wall(const zbot_lanes *lanes, const zbot_plan *plan) {
    words x = plan->line.x.from;
    words y = plan->line.y.from;
    words row = lanes->open[0];
    GG_UNROLL for (int i = 1; i < 16; i++) row = w_select(w_is(y, i), lanes->open[i], row);
    return ~w_shares(row, w_one_hot(x)) & ~w_equal(racer_square(plan->racer), 16 * y + x);
}

/* Makes the planned move in the lanes of `moving`, which must be racing and legal. Returns the
 * lanes that need zbot_collect and then zbot_check_ends before anything else reads them. */
GG_INLINE uint64_t zbot_advance(zbot_lanes *restrict lanes, zbot_rules rules,
                                zbot_move *restrict move, word_mask moving) {
    const zbot_plan *plan = &move->plan;
    for (int p = 0; p < rules.players; p++)
        lanes->racers[p] = w_select(moving & w_is(lanes->turn, p), plan->racer, lanes->racers[p]);
    move->mover = lanes->turn;
    move->stuns = lanes->stuns | w_keep(moving & plan->crashed, w_all(1 << rules.players));
    zbot_pass_turn(lanes, rules.players, move->stuns, moving);

    lanes->idle = w_min(w_increment(moving, lanes->idle), w_all(GG_MAX_LIMIT));
    word_mask eventful = ~w_is(plan->taken_columns, 0) | w_is(lanes->idle, rules.idle_limit);
    word_mask fragile = w_is(lanes->flags, ZBOT_FRAGILE);
    if (GG_RARELY(w_any(fragile))) eventful |= fragile & leaves_wall(lanes, plan);
    return w_bits(moving & eventful);
}

GG_OUT_OF_LINE bool zbot_lane_is_sealed(const zbot_lanes *lanes, zbot_rules rules, uint64_t lane) {
    gg_bitboard bots = {{0}};
    for (int p = 0; p < rules.players; p++) bb_add(&bots, (uint8_t)W_LANE(lanes->racers[p], lane));
    return !gg_flood_meets(bots, lane_bitboard(lanes->open, lane),
                           lane_bitboard(lanes->points, lane), !rules.solid_corners);
}

/* Turns the points that the mover took in one band into walls, and returns their number. */
GG_INLINE int collect_band(zbot_lanes *lanes, const zbot_move *move, uint64_t lane, int band) {
    const line_lanes *line = &move->plan.line;
    uint64_t taken = 0;
    uint64_t bottom = W_LANE(line->lowest, lane);
    uint64_t mover = W_LANE(move->mover, lane);
    if (band) bottom += (int16_t)W_LANE(line->y.speed, lane) < 0 ? -BAND_ROWS : BAND_ROWS;
    EACH_ROW(r) taken |= (uint64_t)W_LANE(move->plan.taken[band][r], lane) << 16 * r;
    int scored = 0;
    EACH_BIT(bit, taken) {
        uint64_t y = (bottom + (((unsigned)bit / 16 - bottom) & (BAND_ROWS - 1))) & 15;
        W_LANE(lanes->points[y], lane) ^= (uint16_t)(1u << square_x(bit));
        W_LANE(lanes->open[y], lane) ^= (uint16_t)(1u << square_x(bit));
        W_LANE(lanes->scores[mover], lane)++;
        W_LANE(lanes->points_left, lane)--;
        W_LANE(lanes->idle, lane) = 0;
        scored++;
    }
    return scored;
}

/* Returns the points that the mover scored. */
GG_INLINE int zbot_collect(zbot_lanes *lanes, const zbot_move *move, uint64_t lane) {
    int scored = collect_band(lanes, move, lane, 0);
    return scored + (GG_RARELY(move->plan.bands > 1) ? collect_band(lanes, move, lane, 1) : 0);
}

/* The `fragile` lanes, less those where the mover has a short way to a point. A flood fill in lanes
 * pays only if it serves several. */
GG_OUT_OF_LINE word_mask may_be_sealed(const zbot_lanes *lanes, zbot_rules rules, words mover,
                                       word_mask fragile) {
    enum { SEVERAL = 4, NEAR = 8 };
    if (__builtin_popcountll(w_bits(fragile)) < SEVERAL) return fragile;
    words steps = w_keep(fragile & ~w_is(lanes->points_left, 0), w_all(NEAR));
    return fragile &
           ~flood_meets_within(mover, lanes->open, lanes->points, !rules.solid_corners, steps);
}

/* Does what zbot_collect does, in all the lanes of `moving`. That is the faster way where many
 * score. Returns the lanes that may still need zbot_check_ends. */
GG_INLINE word_mask zbot_collect_all(zbot_lanes *restrict lanes, zbot_rules rules,
                                     const zbot_move *restrict move, word_mask moving) {
    const zbot_plan *plan = &move->plan;
    for (int band = 0; band < plan->bands; band++) {
        if (band && !zbot_scores_in_band(plan, band)) break;
        words lowest = band_lowest(&plan->line, band);
        GG_UNROLL for (int y = 0; y < 16; y++) {
            word_mask in_band = moving & w_is(((uint16_t)y - lowest) / BAND_ROWS, 0);
            words taken = w_keep(in_band, plan->taken[band][y % BAND_ROWS]);
            lanes->points[y] ^= taken;
            lanes->open[y] ^= taken;
        }
    }
    words scored = w_keep(moving, zbot_count_points(plan));
    for (int p = 0; p < rules.players; p++)
        lanes->scores[p] += w_keep(w_is(move->mover, p), scored);
    lanes->points_left -= scored;
    lanes->idle = w_keep(w_is(scored, 0), lanes->idle);
    word_mask fragile = moving & w_has(lanes->flags, ZBOT_FRAGILE);
    if (GG_RARELY(w_any(fragile))) fragile = may_be_sealed(lanes, rules, plan->racer, fragile);
    return w_is(lanes->points_left, 0) | w_is(lanes->idle, rules.idle_limit) | fragile;
}

/* Ends the lane's game if one of the ends holds, and returns that end. */
GG_INLINE int zbot_check_ends(zbot_lanes *lanes, zbot_rules rules, const zbot_move *move,
                              uint64_t lane) {
    int end = GG_END_NONE;
    if (!W_LANE(lanes->points_left, lane))
        end = GG_END_COLLECTED;
    else if (W_LANE(lanes->flags, lane) & ZBOT_FRAGILE && zbot_lane_is_sealed(lanes, rules, lane))
        end = GG_END_SEALED;
    else if (W_LANE(lanes->idle, lane) == rules.idle_limit)
        end = GG_END_IDLE;
    if (!end) return end;
    W_LANE(lanes->flags, lane) |= (uint16_t)end;
    /* The last move passes no turn, so nobody's stun is cleared. */
    W_LANE(lanes->turn, lane) = 0;
    W_LANE(lanes->stuns, lane) = (uint16_t)stuns_by_player(
        W_LANE(move->stuns, lane), W_LANE(move->mover, lane), rules.players);
    return end;
}

#endif
