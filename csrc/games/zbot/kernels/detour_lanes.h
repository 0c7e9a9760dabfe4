/* The detours of quick_detour.h, with a Z-Bot race in each 16-bit lane. */
#ifndef GG_GAMES_ZBOT_KERNELS_DETOUR_LANES_H
#define GG_GAMES_ZBOT_KERNELS_DETOUR_LANES_H

#include "games/common/network_lanes.h"
#include "games/zbot/bots/quick_detour.h"
#include "games/zbot/kernels/shaded_lanes.h"
#include "grid/flood_lanes.h"
#include "grid/step_lanes.h"

/* The steps to the nearest point, if there were no walls. */
GG_INLINE words straight_steps(const shaded_lanes *shaded, words racer, bool diagonally) {
    bytes x = b_twice(racer_x(racer));
    bytes y = b_twice(racer_y(racer));
    bytes nearest = b_all(UINT8_MAX);
    for (int i = 0; i < shaded_pair_count(shaded); i++) {
        const shaded_pair *pair = &shaded->pairs[i];
        bytes across = b_abs(pair->x - x), up = b_abs(pair->y - y);
        bytes steps = diagonally ? b_max_unsigned(across, up) : across + up;
        nearest = b_select(b_is(pair->point_bit, 0), nearest, b_min_unsigned(nearest, steps));
    }
    return w_min(b_even(nearest), b_odd(nearest));
}

GG_OUT_OF_LINE word_mask walls_hide_nearest_point(const zbot_lanes *lanes,
                                                  const shaded_lanes *shaded,
                                                  const gg_zbot *options, word_mask asking) {
    bool diagonally = options->corners == GG_CORNERS_OPEN;
    words racer = zbot_movers(lanes, options->players);
    words most_steps = w_keep(asking, straight_steps(shaded, racer, diagonally) + DETOUR_SLACK);
    return asking & ~flood_meets_within(racer, lanes->open, lanes->points, diagonally, most_steps);
}

GG_INLINE word_mask need_detours(const zbot_lanes *lanes, const shaded_lanes *shaded,
                                 const gg_zbot *options, word_mask asking) {
    word_mask idle = ~w_less(lanes->idle, w_all(IDLE_TURNS_BEFORE_DETOUR * options->players));
    word_mask walled = asking & w_less(w_all(0), shaded->given_walls);
    if (!w_any(walled)) return asking & idle;
    return (asking & idle) | walls_hide_nearest_point(lanes, shaded, options, walled);
}

#if VECTOR_BYTES > 16
/* Few races need a detour at once, so each is copied to nine lanes of a trial, which try a steer
 * each. This copies what a plan reads. */
GG_INLINE void copy_races(zbot_lanes *restrict trial, const zbot_lanes *restrict lanes, int players,
                          words sources) {
    GG_UNROLL for (int y = 0; y < 16; y++) {
        trial->open[y] = w_pick(&lanes->open[y], sources);
        trial->points[y] = w_pick(&lanes->points[y], sources);
    }
    for (int p = 0; p < players; p++) trial->racers[p] = w_pick(&lanes->racers[p], sources);
    trial->turn = w_pick(&lanes->turn, sources);
}

GG_OUT_OF_LINE void plan_trial(const zbot_lanes *trial, zbot_rules rules, words steers,
                               zbot_plan *plan) {
    zbot_plan_move(trial, rules, steers, plan);
}

GG_INLINE words move_costs(const zbot_plan *plan, int crash_cost, int point_worth) {
    return w_keep(plan->crashed, w_all(crash_cost)) -
           (uint16_t)point_worth * zbot_count_points(plan);
}

/* Follows `plan` with those that bring the movers to rest, and returns what they cost. */
GG_INLINE words brake(zbot_lanes *trial, zbot_rules rules, zbot_plan *plan) {
    for (words costs = {0};;) {
        words vx = racer_vx(plan->racer), vy = racer_vy(plan->racer);
        if (!w_any(w_less(w_all(1), w_max(w_abs(vx), w_abs(vy))))) return costs;
        for (int p = 0; p < rules.players; p++)
            trial->racers[p] = w_select(w_is(trial->turn, p), plan->racer, trial->racers[p]);
        plan_trial(trial, rules, steers_for(-w_clamp(vx, -1, 1), -w_clamp(vy, -1, 1)), plan);
        costs += move_costs(plan, LATER_CRASH_COST, LATER_POINT_WORTH);
    }
}

/* What each steer costs in the race of the lane that `sources` names. */
GG_INLINE words steer_costs(const zbot_lanes *lanes, zbot_rules rules, step_counts *to_points,
                            words sources, words steers) {
    zbot_lanes trial;
    zbot_plan plan;
    copy_races(&trial, lanes, rules.players, sources);
    plan_trial(&trial, rules, steers, &plan);
    word_mask illegal = plan.illegal;
    words lands_on = plan.racer;
    words costs = move_costs(&plan, CRASH_COST, POINT_WORTH);
    costs += brake(&trial, rules, &plan);
    words steps[2];
    look_up_steps(to_points, sources, (words[2]){lands_on, plan.racer}, steps);
    return w_select(illegal, w_all(INT16_MAX), costs + 2 * steps[0] + steps[1]);
}

/* The draws settle ties. */
GG_INLINE words cheapest_steers(const words costs[GG_ZBOT_STEERS], words draws) {
    words least = costs[0];
    words ties = {0};
    words ties_so_far[GG_ZBOT_STEERS];
    for (int steer = 1; steer < GG_ZBOT_STEERS; steer++) least = w_min(least, costs[steer]);
    for (int steer = 0; steer < GG_ZBOT_STEERS; steer++) {
        ties = w_increment(w_equal(costs[steer], least), ties);
        ties_so_far[steer] = ties;
    }
    return first_above(ties_so_far, GG_ZBOT_STEERS, w_mulhi(draws, ties));
}

/* The steers of the lanes in `detouring`. */
GG_OUT_OF_LINE words detour_steers(const zbot_lanes *lanes, const gg_zbot *options,
                                   stream_lanes *streams, word_mask detouring) {
    zbot_rules rules = zbot_rules_of(options);
    step_counts to_points;
    begin_counting_steps(&to_points, lanes->points, lanes->open, !rules.solid_corners, detouring);
    words races = {0}, tried[GG_ZBOT_STEERS], costs[GG_ZBOT_STEERS] = {0};
    int count = 0;
    EACH_BIT(lane, w_bits(detouring)) {
        W_LANE(races, count) = (uint16_t)lane;
        count++;
    }
    for (int i = 0, tries = count * GG_ZBOT_STEERS; i * WORD_LANES < tries; i++) {
        words numbers = w_min(w_lane_numbers() + (uint16_t)(i * WORD_LANES), w_all(tries - 1));
        words sources = w_pick(&races, numbers / GG_ZBOT_STEERS);
        tried[i] = steer_costs(lanes, rules, &to_points, sources, numbers % GG_ZBOT_STEERS);
    }
    for (int i = 0; i < count; i++) {
        GG_UNROLL for (int steer = 0; steer < GG_ZBOT_STEERS; steer++) {
            W_LANE(costs[steer], W_LANE(races, i)) = W_LANE(tried, i * GG_ZBOT_STEERS + steer);
        }
    }
    return cheapest_steers(costs, streams_next_in(streams, detouring));
}
#else
/* With so few lanes, the plain rules are faster. */
GG_OUT_OF_LINE words detour_steers(const zbot_lanes *lanes, const gg_zbot *options,
                                   stream_lanes *streams, word_mask detouring) {
    words steers = {0};
    EACH_BIT(lane, w_bits(detouring)) {
        gg_zbot game = *options;
        zbot_lane_get(lanes, lane, &game);
        gg_stream stream = streams_get(streams, lane);
        W_LANE(steers, lane) = (uint16_t)gg_zbot_detour_steer(&game, &stream);
        streams_put(streams, lane, stream);
    }
    return steers;
}
#endif

#endif
