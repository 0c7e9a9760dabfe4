#ifndef GG_GAMES_MAZE_BOTS_GREEDY_H
#define GG_GAMES_MAZE_BOTS_GREEDY_H

#include "games/maze/bots/routes.h"

/* The game with this player as player 0, and no round limit. */
GG_INLINE gg_maze maze_seen_by(const gg_maze *game, int player) {
    gg_maze own = *game;
    own.round_limit = 0;
    own.cubes[0] = game->cubes[player];
    own.cubes[player] = game->cubes[0];
    own.clicked[0] = game->clicked[player];
    return own;
}

/* Writes the actions that begin a shortest way to the centre, and returns their number. The others
 * are taken to do nothing. */
int gg_maze_greedy_actions(const gg_maze *game, int player, uint16_t *actions);

#endif
