#include "engine/block.h"

#include <string.h>

gg_status gg_pile_add(action_pile *pile, uint32_t place, const kept_actions *game) {
    kept_actions *all = &pile->all;
    if (all->count + game->count > INT32_MAX) return GG_TOO_LONG; /* for the block's offsets */
    if (!make_room(all, game->count)) return GG_NO_MEMORY;
    pile->spans[place] = (action_span){(uint32_t)all->count, (uint32_t)game->count};
    memcpy(all->actions + all->count, game->actions, game->count * sizeof *game->actions);
    all->count += game->count;
    return GG_OK;
}

static uint32_t count_setup(const uint16_t *actions, uint32_t count, int play_actions) {
    uint32_t length = 0;
    while (length < count && actions[length] >= play_actions) length++;
    return length;
}

static void narrow(int8_t *restrict to, const uint16_t *restrict from, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) to[i] = (int8_t)from[i];
}

gg_status gg_block_take_actions(game_block *block, action_pile *pile, int play_actions) {
    const uint16_t *all = pile->all.actions;
    uint32_t setup = count_setup(all + pile->spans[0].first, pile->spans[0].count, play_actions);
    size_t in_setups = (size_t)block->games * setup;
    block->setup_length = setup;
    /* Either may be empty, for which malloc may give NULL. */
    block->setup_actions = malloc((in_setups + 1) * sizeof *block->setup_actions);
    block->actions = malloc(pile->all.count - in_setups + 1);
    block->offsets = malloc((block->games + 1) * sizeof *block->offsets);
    if (!block->setup_actions || !block->actions || !block->offsets) return GG_NO_MEMORY;
    block->offsets[0] = 0;
    for (size_t game = 0; game < block->games; game++) {
        const uint16_t *own = all + pile->spans[game].first;
        uint32_t count = pile->spans[game].count - setup;
        memcpy(block->setup_actions + game * setup, own, setup * sizeof *own);
        narrow(block->actions + block->offsets[game], own + setup, count);
        block->offsets[game + 1] = block->offsets[game] + (int32_t)count;
    }
    pile->all.count = 0;
    return GG_OK;
}

void gg_block_free(game_block *block) {
    free(block->results);
    free(block->setup_actions);
    free(block->actions);
    free(block->offsets);
    *block = (game_block){0};
}
