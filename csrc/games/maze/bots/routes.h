/* How many rounds a cube needs to reach the centre if nobody interferes. */
#ifndef GG_GAMES_MAZE_BOTS_ROUTES_H
#define GG_GAMES_MAZE_BOTS_ROUTES_H

#include "games/maze/rules.h"

/* An estimate is ROUND_WEIGHT * rounds + the clicks and slides on the way. Its rounds never
 * exceed the truth, and are nearly always equal to it. In the push step they leave out this one. */
enum { ROUND_WEIGHT = 512 };

int gg_maze_estimate(const gg_maze *game, int player);

/* For a player whom nobody disturbs. It heeds the columns under others' cubes and counts squares
 * too, so within two rounds some action always lowers it. */
int gg_maze_lone_estimate(const gg_maze *game, int player);

/* Bit s: square s is on a route whose estimate is at most `rounds`. */
uint32_t gg_maze_route_squares(const gg_maze *game, int player, int rounds);

#endif
