/* The greedy steer: the start of a route to a point in the fewest moves. */
#ifndef GG_ZBOT_BOTS_ROUTE_H
#define GG_ZBOT_BOTS_ROUTE_H

#include "zbot/rules.h"

enum {
    SPEEDS = 2 * GG_ZBOT_MAX_SPEED + 1,
    VELOCITIES = SPEEDS * SPEEDS,
    MARGIN = GG_ZBOT_MAX_SPEED + 1,
    STRIPS = MARGIN + 16,
    STRIP_LENGTH = 32,
    ANY_MOVES = 1000
};

/* All nine paths from one velocity fit an 8x8 window on the board, so each is a 64-bit mask. */
typedef struct {
    uint64_t any_path;
    uint64_t paths[GG_ZBOT_STEERS];
    uint64_t needs[2][GG_ZBOT_STEERS]; /* what must be open, with open and with solid corners */
} steer_fan;

/* Byte y of strip x holds eight squares from (x, y) - MARGIN, so that a window is one load. */
typedef struct {
    gg_bitboard squares;
    uint8_t strips[STRIPS][STRIP_LENGTH];
} strip_board;

typedef struct {
    steer_fan fans[VELOCITIES];
    strip_board open, points;
    uint16_t points_in_rows[16][16]; /* [n][y]: the columns with a point in rows y to y + n */
    int corners;
    /* Per state: 4 * (`epoch` + the moves allowed) + the answer. Older epochs mean nothing. */
    uint16_t known[VELOCITIES][256];
    unsigned epoch;
    unsigned effort; /* the states that the last call looked beyond */
} route_finder;

void gg_route_prepare(route_finder *finder);

/* Among the mover's shortest routes, the one with the fewest crashes and then, if one move is
 * enough, the most points. Other bots count only for the first move. Gives -1 if no route takes
 * `most_moves` or fewer. */
int gg_route_steer(route_finder *finder, const gg_zbot *game, int most_moves);

/* The same with no limit; a bot that can reach nothing brakes. */
int gg_greedy_steer(route_finder *finder, const gg_zbot *game);

#endif
