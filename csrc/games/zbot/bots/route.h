/* The greedy steer: the start of a route to a point in the fewest moves. */
#ifndef GG_GAMES_ZBOT_BOTS_ROUTE_H
#define GG_GAMES_ZBOT_BOTS_ROUTE_H

#include "games/zbot/bots/path_masks.h"

enum { ANY_MOVES = 1000 };

typedef struct {
    path_masks board;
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
