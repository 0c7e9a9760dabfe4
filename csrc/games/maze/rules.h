/* What the Maze files share beyond the public header. */
#ifndef GG_GAMES_MAZE_RULES_H
#define GG_GAMES_MAZE_RULES_H

#include "games/common/options.h"

extern const gg_option_list gg_maze_option_list;

/* Sets of squares have bit s for square s. These are all of them, and those with x = 0. */
enum { MAZE_FIELD = (1 << GG_MAZE_SQUARES) - 1, MAZE_LEFT_EDGE = 0x108421 };

/* Enough to keep every index in bounds, whatever a caller wrote into the struct. */
GG_INLINE bool maze_is_addressable(const gg_maze *game) {
    bool on_field = true;
    for (int p = 0; p < GG_MAZE_MAX_PLAYERS; p++) on_field &= game->cubes[p] < GG_MAZE_SQUARES;
    return on_field && within(game->players, 2, GG_MAZE_MAX_PLAYERS);
}

/* Bit s: the option guard forbids the player to click column s. */
uint32_t gg_maze_guarded(const gg_maze *game, int player);

/* Bit s: a cube on `from` may be pushed to square s. */
uint32_t gg_maze_push_targets(const gg_maze *game, int from);

/* gg_maze_play without its checks. */
void gg_maze_apply(gg_maze *game, const int *actions);

/* A step in which only player 0 acts. */
GG_INLINE gg_maze maze_after_own(const gg_maze *game, int action) {
    gg_maze next = *game;
    next.players = 1;
    gg_maze_apply(&next, &action);
    next.players = game->players;
    return next;
}

/* Ends the game if one of the ends holds. */
void gg_maze_check_ends(gg_maze *game);

static inline gg_status maze_check_unfinished(const gg_maze *game) {
    gg_status status = gg_maze_check(game);
    return status ? status : game->end ? GG_GAME_OVER : GG_OK;
}

/* gg_maze_transform without its checks. */
void gg_maze_apply_symmetry(gg_maze *game, int symmetry);

/* gg_maze_choose for a player of a game that is known to be possible and unfinished. */
gg_status gg_maze_choose_unchecked(gg_bot *bot, const gg_maze *game, int player, gg_stream *stream,
                                   int *action);

#endif
