/* The Z-Bot race with a game in each 16-bit lane. rules.c holds the same rules for one game.
 *
 * A move is planned and advanced in all lanes together. The few lanes that scored or may have
 * ended are then settled one by one. Nothing here draws random numbers or starts a game. */
#ifndef GG_ZBOT_LANES_H
#define GG_ZBOT_LANES_H

#include "zbot/lane_state.h"
#include "zbot/line_lanes.h"

/* What a steer would do. */
typedef struct {
    line_frame frame;
    words racer; /* the mover afterwards */
    words taken; /* the distances along the line at which it scores */
    word_mask legal, crashed, leaves_wall;
} zbot_plan;

/* What settling needs to know about the move just made. */
typedef struct {
    line_frame frame;
    words taken;
    words mover, stuns; /* as they were before the turn passed */
} zbot_aftermath;

GG_INLINE words zbot_movers(const zbot_lanes *lanes, int players) {
    words racer = lanes->racers[0];
    for (int p = 1; p < players; p++)
        racer = w_select(w_is(lanes->turn, p), lanes->racers[p], racer);
    return racer;
}

GG_INLINE word_mask zbot_holds_bot(const zbot_lanes *lanes, int players, words square) {
    word_mask held = w_equal(racer_square(lanes->racers[0]), square);
    for (int p = 1; p < players; p++) held |= w_equal(racer_square(lanes->racers[p]), square);
    return held;
}

/* The velocity that each mover would have after a steer. */
GG_INLINE void zbot_steer(words racer, words steers, words *vx, words *vy) {
    words row = steers * 11 >> 5; /* steer / 3 */
    *vx = racer_vx(racer) + steers - 3 * row - 1;
    *vy = racer_vy(racer) + row - 1;
}

/* The distance of the last square before the first blocked one, or else of the far end. */
GG_INLINE words stopping_distance(const line_lanes *line, words blocked, words past_end) {
    words ahead = blocked | past_end;
    words place = w_bit_length(w_select(line->leftward, blocked, ahead & -ahead));
    return w_select(line->leftward, place, place - 2);
}

/* A bot cannot rest at a distance that its line skips. */
GG_INLINE words off_corners(const line_lanes *line, words distance, words backward) {
    return distance + w_keep(w_shares(w_one_hot(distance), line->corners), backward);
}

GG_INLINE zbot_plan zbot_plan_move(const zbot_lanes *lanes, zbot_rules rules, words steers) {
    words racer = zbot_movers(lanes, rules.players), from = racer_square(racer), vx, vy;
    zbot_steer(racer, steers, &vx, &vy);
    /* A bot at top speed is on the edge, so it crashes at once whether it tries 5 or 6. */
    vx = w_clamp(vx, -GG_ZBOT_MAX_SPEED, GG_ZBOT_MAX_SPEED);
    vy = w_clamp(vy, -GG_ZBOT_MAX_SPEED, GG_ZBOT_MAX_SPEED);
    line_lanes line = lines_from(from & 15, from >> 4, vx, vy);

    words right_end = w_one_hot(line.length), past_end = right_end + right_end;
    words start = w_select(line.leftward, right_end, w_all(1));
    words clear = clear_along(lanes->open, &line, rules.solid_corners);
    words blocked = (past_end - 1) & ~(clear | start);
    word_mask crashed = ~w_is(blocked, 0);

    words distance = stopping_distance(&line, blocked, past_end), last = w_one_hot(distance);
    words followed = w_select(line.leftward, past_end - last, last + last - 1);
    words backward = w_select(line.leftward, w_all(1), w_all(-1)), square;
    word_mask moved, on_bot;
    for (;;) {
        distance = off_corners(&line, distance, backward);
        square = squares_at(&line.frame, distance);
        moved = ~w_equal(square, from);
        on_bot = moved & zbot_holds_bot(lanes, rules.players, square);
        if (!GG_RARELY(w_bits(on_bot & crashed))) break;
        distance += w_keep(on_bot & crashed, backward);
    }
    return (zbot_plan){
        .frame = line.frame,
        .racer = pack_racers(square, w_keep(~crashed, vx), w_keep(~crashed, vy)),
        .taken = read_along(lanes->points, &line) & followed,
        .legal = ~on_bot,
        .crashed = crashed,
        .leaves_wall = moved & ~w_shares(clear, start),
    };
}

/* Bit s: steer s is illegal. Only a steer that is aimed at another bot can be, so few are tried. */
GG_INLINE words zbot_illegal_steers(const zbot_lanes *lanes, zbot_rules rules) {
    words racer = zbot_movers(lanes, rules.players), from = racer_square(racer), illegal = {0};
    words left = (from & 15) + racer_vx(racer) - 1, low = (from >> 4) + racer_vy(racer) - 1;
    for (int other = 1; other < rules.players; other++) {
        words square = racer_square(w_select(w_less(lanes->turn, w_all(other)),
                                             lanes->racers[other], lanes->racers[other - 1]));
        words column = (square & 15) - left, row = (square >> 4) - low;
        word_mask aimed = w_less(w_max(w_abs(column - 1), w_abs(row - 1)), w_all(2));
        if (!w_bits(aimed)) continue;
        words steers = w_keep(aimed, 3 * row + column);
        illegal |= w_keep(~zbot_plan_move(lanes, rules, steers).legal, w_one_hot(steers));
    }
    return illegal;
}

/* The lanes whose steer might be illegal: it is aimed at another bot, perhaps round the edge. */
GG_INLINE word_mask zbot_aims_at_bot(const zbot_lanes *lanes, int players, words steers) {
    words racer = zbot_movers(lanes, players), from = racer_square(racer), vx, vy;
    zbot_steer(racer, steers, &vx, &vy);
    words target = from + vx + (vy << 4);
    return ~w_equal(target, from) & zbot_holds_bot(lanes, players, target);
}

/* The next mover is at the lowest clear bit of `stuns` above bit 0. */
GG_INLINE void zbot_pass_turn(zbot_lanes *lanes, int players, words stuns, word_mask moving) {
    words waiting = stuns >> 1, seats = w_keep(moving, w_bit_length(~waiting & (waiting + 1)));
    words turn = lanes->turn + seats;
    turn -= w_keep(w_less(w_all(players - 1), turn), w_all(players));
    lanes->turn = w_keep(~w_is(turn, players), turn);
    lanes->stuns = w_slide(stuns, w_slider(seats));
}

/* Makes the planned move in the lanes of `moving`, which must be racing and legal. Returns the
 * lanes that need zbot_collect and then zbot_check_ends before anything else reads them. */
GG_INLINE uint64_t zbot_advance(zbot_lanes *lanes, zbot_rules rules, const zbot_plan *plan,
                                word_mask moving, zbot_aftermath *after) {
    for (int p = 0; p < rules.players; p++)
        lanes->racers[p] = w_select(moving & w_is(lanes->turn, p), plan->racer, lanes->racers[p]);
    words stuns = lanes->stuns | w_keep(moving & plan->crashed, w_all(1 << rules.players));
    *after = (zbot_aftermath){plan->frame, plan->taken, lanes->turn, stuns};
    zbot_pass_turn(lanes, rules.players, stuns, moving);

    lanes->idle = w_min(lanes->idle + w_keep(moving, w_all(1)), w_all(GG_MAX_LIMIT));
    word_mask eventful = ~w_is(plan->taken, 0) | w_is(lanes->idle, rules.idle_limit) |
                         (plan->leaves_wall & w_has(lanes->flags, ZBOT_FRAGILE));
    return w_bits(moving & eventful);
}

GG_OUT_OF_LINE bool zbot_lane_is_sealed(const zbot_lanes *lanes, zbot_rules rules, uint64_t lane) {
    gg_bitboard bots = {{0}};
    for (int p = 0; p < rules.players; p++) bb_add(&bots, (uint8_t)W_LANE(lanes->racers[p], lane));
    return !gg_flood_meets(bots, lane_bitboard(lanes->open, lane),
                           lane_bitboard(lanes->points, lane), !rules.solid_corners);
}

/* Returns the points that the mover scored. */
GG_INLINE int zbot_collect(zbot_lanes *lanes, const zbot_aftermath *after, uint64_t lane) {
    int scored = 0;
    for (unsigned taken = W_LANE(after->taken, lane); taken; taken &= taken - 1, scored++) {
        int square = lane_square_at(&after->frame, lane, __builtin_ctz(taken));
        uint16_t others = (uint16_t)~(1u << square_x(square));
        W_LANE(lanes->points[square_y(square)], lane) &= others;
        W_LANE(lanes->open[square_y(square)], lane) &= others;
        W_LANE(lanes->scores[W_LANE(after->mover, lane)], lane)++;
        W_LANE(lanes->points_left, lane)--;
        W_LANE(lanes->idle, lane) = 0;
    }
    return scored;
}

/* Ends the lane's game if one of the ends holds, and returns that end. */
GG_INLINE int zbot_check_ends(zbot_lanes *lanes, zbot_rules rules, const zbot_aftermath *after,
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
        W_LANE(after->stuns, lane), W_LANE(after->mover, lane), rules.players);
    return end;
}

#endif
