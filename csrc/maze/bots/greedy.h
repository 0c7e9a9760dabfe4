#ifndef GG_MAZE_BOTS_GREEDY_H
#define GG_MAZE_BOTS_GREEDY_H

#include "maze/bots/routes.h"

/* Writes the actions that begin a shortest way to the centre, and returns their number. The others
 * are taken to do nothing. */
int gg_maze_greedy_actions(const gg_maze *game, int player, uint16_t *actions);

#endif
