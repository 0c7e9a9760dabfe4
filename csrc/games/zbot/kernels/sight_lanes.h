/* The rows that the quick bot reads for squares of the board, with two squares in each 16-bit lane.
 * The lanes may hold a race each, or all the same one. */
#ifndef GG_GAMES_ZBOT_KERNELS_SIGHT_LANES_H
#define GG_GAMES_ZBOT_KERNELS_SIGHT_LANES_H

#include "games/common/network_lanes.h"
#include "games/zbot/bots/quick.h"
#include "games/zbot/kernels/lane_state.h"

/* A place in each byte. It may be off the board. */
typedef struct {
    bytes x, y;
} place_pairs;

/* Those of the low bytes, and of the high ones. */
typedef struct {
    words low, high;
} row_pairs;

typedef struct {
    words x, y; /* where the bot looks from */
    words centre_row, rows_per_x, rows_per_y;
    int players;
    /* The bot itself, and then its rivals: */
    place_pairs coasted_twice[GG_MAX_PLAYERS];
    bytes stunned[GG_MAX_PLAYERS]; /* all ones if so */
} sight_lanes;

GG_INLINE words coasted_x(words racer, int moves) {
    return racer_x(racer) + (uint16_t)moves * racer_vx(racer);
}

GG_INLINE words coasted_y(words racer, int moves) {
    return racer_y(racer) + (uint16_t)moves * racer_vy(racer);
}

/* `racers` begin with the bot's own, and bit i of `stuns` is set if the i-th is stunned. */
GG_INLINE void take_sight(sight_lanes *sight, int players, const words *racers, words stuns,
                          turning_lanes turning) {
    words vx = racer_vx(racers[0]);
    words vy = racer_vy(racers[0]);
    words most = w_all(MOST_SEEN_SPEED);
    turn_vectors(turning, &vx, &vy);
    words velocity = octant_numbers(w_min(vx, most), w_min(vy, most));
    sight->x = coasted_x(racers[0], 1);
    sight->y = coasted_y(racers[0], 1);
    sight->centre_row = velocity * ROWS_PER_VELOCITY + ROWS_PER_VELOCITY / 2;
    sight->rows_per_x = w_all(1);
    sight->rows_per_y = w_all(SIGHT_SIDE);
    unturn_vectors(turning, &sight->rows_per_x, &sight->rows_per_y);
    sight->players = players;
    for (int p = 0; p < players; p++) {
        sight->coasted_twice[p].x = b_twice(coasted_x(racers[p], 2));
        sight->coasted_twice[p].y = b_twice(coasted_y(racers[p], 2));
        sight->stunned[p] = (bytes)w_keep(w_has(stuns, 1 << p), w_all(-1));
    }
}

/* In a king's moves. */
GG_INLINE bytes distances(place_pairs from, place_pairs to) {
    return b_max_unsigned(b_abs(to.x - from.x), b_abs(to.y - from.y));
}

GG_INLINE bytes travel_times(bytes distance) {
    distance = b_min_unsigned(distance, b_all(FARTHEST_TIMED));
    return distance + b_lookup(TRAVEL_TIME_OVER_DISTANCE, distance);
}

GG_INLINE bytes arrival_times(const sight_lanes *sight, int player, place_pairs places) {
    return travel_times(distances(sight->coasted_twice[player], places)) +
           (sight->stunned[player] & STUN_TIME);
}

/* Time grows with distance, so only two rivals matter: the nearest, and the nearest unstunned. */
GG_INLINE bytes soonest_rival_times(const sight_lanes *sight, place_pairs places) {
    if (sight->players == 2) return arrival_times(sight, 1, places);
    bytes nearest = b_all(UINT8_MAX);
    bytes nearest_unstunned = nearest;
    for (int p = 1; p < sight->players; p++) {
        bytes distance = distances(sight->coasted_twice[p], places);
        nearest = b_min_unsigned(nearest, distance);
        nearest_unstunned = b_min_unsigned(nearest_unstunned, distance | sight->stunned[p]);
    }
    bytes never = nearest_unstunned & 128;
    return b_min_unsigned(travel_times(nearest) + STUN_TIME,
                          travel_times(nearest_unstunned) | never);
}

GG_INLINE bytes kinds_of_points(const sight_lanes *sight, place_pairs places) {
    bytes lead = soonest_rival_times(sight, places) - arrival_times(sight, 0, places);
    bytes kinds = b_add_in(b_less(b_all(LEAST_CLOSE_LEAD - 1), lead), b_all(KIND_LATE), b_all(1));
    return b_add_in(b_less(b_all(LEAST_EARLY_LEAD - 1), lead), kinds, b_all(1));
}

/* Offsets count from this, as every CPU can clamp unsigned bytes. */
enum { NO_OFFSET = 128 };

GG_INLINE bytes seen_offsets(bytes places, words from) {
    bytes offsets = places - b_twice(from - NO_OFFSET);
    return b_min_unsigned(b_max_unsigned(offsets, b_all(NO_OFFSET - SIGHT)),
                          b_all(NO_OFFSET + SIGHT));
}

GG_INLINE words rows_apart(const sight_lanes *sight, words kinds, words x, words y) {
    return kinds * ROWS_PER_KIND + x * sight->rows_per_x + y * sight->rows_per_y;
}

/* The sum is linear, so that of whole lanes less that of their high bytes gives the low ones'. */
GG_INLINE row_pairs rows_for(const sight_lanes *sight, bytes kinds, place_pairs places) {
    bytes x = seen_offsets(places.x, sight->x), y = seen_offsets(places.y, sight->y);
    words first =
        sight->centre_row - rows_apart(sight, w_all(0), w_all(NO_OFFSET), w_all(NO_OFFSET));
    words whole = rows_apart(sight, (words)kinds, (words)x, (words)y);
    words high = rows_apart(sight, b_odd(kinds), b_odd(x), b_odd(y));
    return (row_pairs){first + whole - (high << 8), first + high};
}

#endif
