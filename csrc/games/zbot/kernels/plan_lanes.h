/* What a steer would do, with a Z-Bot race in each 16-bit lane.
 *
 * A plan is made in three stages: aim, scan and stop. Each waits on its own results for much of
 * the time, so a caller with several vectors should take them all through one stage at a time. */
#ifndef GG_GAMES_ZBOT_KERNELS_PLAN_LANES_H
#define GG_GAMES_ZBOT_KERNELS_PLAN_LANES_H

#include "games/zbot/kernels/lane_state.h"
#include "games/zbot/kernels/line_lanes.h"

typedef struct {
    line_lanes line;
    line_walls walls;
    words racer;               /* the mover: steered, and after the last stage moved */
    words taken_columns;       /* not 0 if it scores */
    words taken[2][BAND_ROWS]; /* the points that it scores, by band and row */
    word_mask illegal, crashed;
    int bands;
} zbot_plan;

/* From a vector for each player, that of the player in `seat`. */
GG_INLINE words zbot_by_seat(const words *of_players, int players, words seat) {
    words found = of_players[0];
    for (int p = 1; p < players; p++) found = w_select(w_is(seat, p), of_players[p], found);
    return found;
}

GG_INLINE words zbot_movers(const zbot_lanes *lanes, int players) {
    return zbot_by_seat(lanes->racers, players, lanes->turn);
}

/* Whether a bot other than the mover is on the square in the low byte. */
GG_INLINE word_mask zbot_holds_rival(const zbot_lanes *lanes, int players, words square) {
    word_mask held = {0};
    for (int p = 1; p < players; p++) {
        words rival = w_select(w_is(lanes->turn, p), lanes->racers[0], lanes->racers[p]);
        held |= w_is(racer_square(rival ^ square), 0);
    }
    return held;
}

/* The steers that add -1, 0 or 1 to the velocity on each axis. */
GG_INLINE words steers_for(words x, words y) { return 3 * (y + 1) + x + 1; }

/* The movers after a steer. Steers come three to a row, and packed velocities sixteen. */
GG_INLINE words zbot_steer(words racer, words steers) {
    static const uint8_t ROW_GAP[16] = {0,  0,  0,  13, 13, 13, 26, 26,
                                        26, 26, 26, 26, 26, 26, 26, 26};
    return racer - 0x1100 + (steers << 8) + (words)b_lookup(ROW_GAP, (bytes)(steers << 8));
}

GG_INLINE void zbot_aim(const zbot_lanes *lanes, zbot_rules rules, words steers, zbot_plan *plan) {
    words racer = zbot_steer(zbot_movers(lanes, rules.players), steers);
    plan->racer = racer;
    plan->line = lines_from(racer_x(racer), racer_y(racer), racer_vx(racer), racer_vy(racer));
}

GG_INLINE void scan_band(const zbot_lanes *restrict lanes, zbot_plan *restrict plan, int band,
                         bool solid_corners) {
    const line_lanes *line = &plan->line;
    EACH_ROW(r) {
        words depth = band_depth(line, band, r);
        words path = line->columns & run_at(line, depth).crossed;
        find_walls(&plan->walls, line, ~band_row(lanes->open, line, band, r), depth, solid_corners);
        plan->taken[band][r] = path & band_row(lanes->points, line, band, r);
        plan->taken_columns |= plan->taken[band][r];
    }
    plan->bands = band + 1;
}

/* Out of line, the other cases leave the usual one its registers. */
GG_OUT_OF_LINE void scan_any_band(const zbot_lanes *lanes, zbot_plan *plan, int band,
                                  bool solid_corners) {
    if (!band) plan->walls.corner_depth = w_all(NO_DEPTH);
    scan_band(lanes, plan, band, solid_corners);
}

/* Finds the walls and points on the path. */
GG_INLINE void zbot_scan(const zbot_lanes *lanes, zbot_rules rules, zbot_plan *plan) {
    plan->walls.columns = w_all(0);
    plan->taken_columns = w_all(0);
    plan->walls.depth = w_all(NO_DEPTH);
    if (rules.solid_corners)
        scan_any_band(lanes, plan, 0, true);
    else
        scan_band(lanes, plan, 0, false);
    if (GG_RARELY(w_any(w_less(w_all(BAND_ROWS - 1), plan->line.last_depth))))
        scan_any_band(lanes, plan, 1, rules.solid_corners);
}

GG_OUT_OF_LINE void drop_points_after(zbot_plan *plan, words time) {
    const line_lanes *line = &plan->line;
    words x = line->x.from;
    words last_depth = w_abs(steps_before(&line->y, time)) - line->skipped;
    words columns = columns_towards(x, x + steps_before(&line->x, time)) | w_one_hot(x);
    plan->taken_columns = w_all(0);
    for (int band = 0; band < plan->bands; band++) {
        EACH_ROW(r) {
            plan->taken[band][r] &= w_drop(w_less(last_depth, band_depth(line, band, r)), columns);
            plan->taken_columns |= plan->taken[band][r];
        }
    }
}

/* The movers, where they are just before `time`. */
GG_INLINE words racers_before(const zbot_plan *plan, words time) {
    return plan->racer + steps_before(&plan->line.x, time) + 16 * steps_before(&plan->line.y, time);
}

/* Takes the movers that crashed back along their paths, a square for each rival in the way. */
GG_OUT_OF_LINE words back_off(const zbot_lanes *lanes, int players, const zbot_plan *plan,
                              words time) {
    const line_lanes *line = &plan->line;
    for (int rivals = players - 1;; rivals--) {
        words racer = racers_before(plan, time);
        word_mask stuck = plan->crashed & zbot_holds_rival(lanes, players, racer);
        if (!rivals || !w_any(stuck)) return racer;
        words entered = w_max(entry_time(&line->x, w_abs(steps_before(&line->x, time))),
                              entry_time(&line->y, w_abs(steps_before(&line->y, time))));
        time = w_select(stuck, entered, time);
    }
}

/* Finds where the mover rests. */
GG_INLINE void zbot_stop(const zbot_lanes *lanes, zbot_rules rules, zbot_plan *plan) {
    words time =
        w_min(plan->line.end_time, wall_time(&plan->line, &plan->walls, rules.solid_corners));
    word_mask crashed = w_less(time, w_all(ARRIVAL));
    plan->crashed = crashed;
    words racer = racers_before(plan, time);
    word_mask on_rival = zbot_holds_rival(lanes, rules.players, racer);
    plan->illegal = on_rival & ~crashed;
    word_mask cut_short = w_less(time, plan->line.end_time) & ~w_is(plan->taken_columns, 0);
    if (GG_RARELY(w_any(cut_short | (on_rival & crashed)))) {
        drop_points_after(plan, time);
        racer = back_off(lanes, rules.players, plan, time);
    }
    plan->racer = w_select(plan->crashed, racer_square(racer) | RACER_AT_REST, racer);
}

GG_INLINE void zbot_plan_move(const zbot_lanes *lanes, zbot_rules rules, words steers,
                              zbot_plan *plan) {
    zbot_aim(lanes, rules, steers, plan);
    zbot_scan(lanes, rules, plan);
    zbot_stop(lanes, rules, plan);
}

GG_INLINE bool zbot_scores_in_band(const zbot_plan *plan, int band) {
    const words *taken = plan->taken[band];
    return w_any(~w_is(taken[0] | taken[1] | taken[2] | taken[3], 0));
}

GG_INLINE words zbot_count_points(const zbot_plan *plan) {
    words count = {0};
    for (int band = 0; band < plan->bands; band++)
        EACH_ROW(r) count += w_count_bits(plan->taken[band][r]);
    return count;
}

/* Bit s: steer s is illegal. Only a steer that is aimed at another bot can be, so few are tried. */
GG_INLINE words zbot_illegal_steers(const zbot_lanes *lanes, zbot_rules rules) {
    words racer = zbot_movers(lanes, rules.players);
    words from = racer_square(racer);
    words illegal = {0};
    words left = (from & 15) + racer_vx(racer) - 1, low = (from >> 4) + racer_vy(racer) - 1;
    for (int other = 1; other < rules.players; other++) {
        words square = racer_square(w_select(w_less(lanes->turn, w_all(other)),
                                             lanes->racers[other], lanes->racers[other - 1]));
        words column = (square & 15) - left, row = (square >> 4) - low;
        word_mask aimed = w_less(w_max(w_abs(column - 1), w_abs(row - 1)), w_all(2));
        if (!w_any(aimed)) continue;
        words steers = w_keep(aimed, 3 * row + column);
        zbot_plan plan;
        zbot_plan_move(lanes, rules, steers, &plan);
        illegal |= w_keep(plan.illegal, w_one_hot(steers));
    }
    return illegal;
}

/* The lanes whose steer might be illegal: it is aimed at another bot, perhaps round the edge. */
GG_INLINE word_mask zbot_aims_at_bot(const zbot_lanes *lanes, int players, words steers) {
    words racer = zbot_steer(zbot_movers(lanes, players), steers);
    return zbot_holds_rival(lanes, players, racer + (racer >> 8) - (RACER_AT_REST >> 8));
}

#endif
