#ifndef GG_MAZE_BOTS_CHOOSE_H
#define GG_MAZE_BOTS_CHOOSE_H

#include "glowgrid.h"

/* gg_maze_choose for a player of a game that is known to be possible and unfinished. */
gg_status gg_maze_choose_unchecked(gg_bot *bot, const gg_maze *game, int player, gg_stream *stream,
                                   int *action);

#endif
