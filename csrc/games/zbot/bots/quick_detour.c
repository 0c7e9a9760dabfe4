#include "games/zbot/bots/quick_detour.h"

#include "grid/stream.h"

bool gg_walls_hide_nearest_point(const gg_zbot *game) {
    bool diagonally = game->corners == GG_CORNERS_OPEN;
    gg_bitboard open = zbot_open_squares(game);
    gg_bitboard straight = {{0}};
    bb_add(&straight, game->racers[game->turn].square);
    gg_bitboard winding = straight;
    for (int steps = -DETOUR_SLACK; !bb_any(bb_and(straight, game->points)); steps++) {
        winding = bb_and(bb_spread(winding, diagonally), open);
        if (steps >= 0) straight = bb_spread(straight, diagonally);
    }
    return !bb_any(bb_and(winding, game->points));
}

GG_INLINE int towards_rest(int speed) { return 1 + (speed < 0) - (speed > 0); }

/* Braking from a speed of 1 stops a bot where it is. */
GG_INLINE bool stops_on_the_spot(const gg_zbot_move *move) {
    return larger(__builtin_abs(move->vx), __builtin_abs(move->vy)) <= 1;
}

/* Follows `move` with those that bring the mover to rest, and returns what they cost. */
GG_INLINE int brake(gg_zbot *trial, gg_zbot_move *move) {
    gg_racer *racer = &trial->racers[trial->turn];
    int cost = 0;
    while (!stops_on_the_spot(move)) {
        racer->square = move->square;
        racer->vx = move->vx;
        racer->vy = move->vy;
        gg_zbot_preview(trial, 3 * towards_rest(move->vy) + towards_rest(move->vx), move);
        cost += LATER_CRASH_COST * move->crashed - LATER_POINT_WORTH * move->points;
    }
    return cost;
}

/* A legal steer: where it lands, and where the bot would come to rest by braking from there. */
typedef struct {
    int steer, cost, lands_on, rests_on;
} detour_option;

/* Returns their number. The costs lack the steps to go. */
static int try_steers(const gg_zbot *game, detour_option *options) {
    gg_zbot trial = *game;
    int count = 0;
    for (int steer = 0; steer < GG_ZBOT_STEERS; steer++) {
        gg_zbot_move move;
        if (gg_zbot_preview(game, steer, &move)) continue;
        int lands_on = move.square;
        int cost = CRASH_COST * move.crashed - POINT_WORTH * move.points;
        cost += brake(&trial, &move);
        options[count++] = (detour_option){steer, cost, lands_on, move.square};
    }
    return count;
}

int gg_zbot_detour_steer(const gg_zbot *game, gg_stream *stream) {
    detour_option options[GG_ZBOT_STEERS];
    int count = try_steers(game, options);
    int least = INT32_MAX;
    gg_bitboard ends = {{0}};
    for (int i = 0; i < count; i++) {
        bb_add(&ends, options[i].lands_on);
        bb_add(&ends, options[i].rests_on);
    }
    uint8_t steps[256], best[GG_ZBOT_STEERS];
    gg_flood_steps(ends, game->points, zbot_open_squares(game), game->corners == GG_CORNERS_OPEN,
                   steps);
    for (int i = 0; i < count; i++) {
        options[i].cost += 2 * steps[options[i].lands_on] + steps[options[i].rests_on];
        least = smaller(least, options[i].cost);
    }
    unsigned ties = 0;
    for (int i = 0; i < count; i++) {
        best[ties] = (uint8_t)options[i].steer;
        ties += options[i].cost == least;
    }
    return best[stream_next(stream) * ties >> 16];
}
