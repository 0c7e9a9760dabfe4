/* Hands over a chunk's games as columns, in game order, although they end in any order. */
#ifndef GG_ENGINE_BLOCK_H
#define GG_ENGINE_BLOCK_H

#include "engine/engine.h"
#include "games/common/transcript.h"

typedef struct {
    uint32_t first, count;
} action_span;

/* The actions of a chunk's games, as they ended. The memory serves one chunk after another. */
typedef struct {
    kept_actions all;
    action_span *spans; /* for each game of the chunk */
} action_pile;

gg_status gg_pile_add(action_pile *pile, uint32_t place, const kept_actions *game);

/* Moves the actions of all the block's games into it. Those from `play_actions` up are set-up. */
gg_status gg_block_take_actions(game_block *block, action_pile *pile, int play_actions);

/* Leaves it empty. */
void gg_block_free(game_block *block);

#endif
