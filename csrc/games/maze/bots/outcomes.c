/* The table of outcomes, which all nodes share. */
#include "games/maze/bots/tree.h"

enum { MOST_OUTCOMES = 1 << 20 };

void gg_maze_tree_begin(maze_search *search) {
    uint32_t size = power_of_two_within(search->arena_bytes / 2 / sizeof(maze_outcome));
    search->table_size = size < MOST_OUTCOMES ? size : MOST_OUTCOMES;
    search->used_bytes = search->table_size * sizeof(maze_outcome);
    search->outcomes = 0;
    __builtin_memset(search->arena, 0, search->used_bytes);
}

gg_maze gg_maze_after(maze_node *node, joint_choice choice) {
    gg_maze next = node->game;
    int actions[GG_MAZE_MAX_PLAYERS];
    for (int p = 0; p < next.players; p++)
        actions[p] = options_of(node, p)[choice_of(choice, p)].action;
    gg_maze_apply(&next, actions);
    return next;
}

GG_INLINE maze_outcome *find(maze_search *search, uint32_t parent, joint_choice choice,
                             bool *is_new) {
    maze_outcome *table = (maze_outcome *)search->arena;
    maze_outcome *found;
    uint32_t slot = (parent * UINT32_C(0x85ebca6b) ^ choice) * UINT32_C(0x9e3779b1) >> 12;
    *is_new = false;
    for (;; slot++) {
        found = &table[slot & (search->table_size - 1)];
        if (!found->parent) break;
        if (found->parent == parent && found->choice == choice) return found;
    }
    if (search->outcomes < search->table_size / 4 * 3)
        search->outcomes++;
    else
        found = &search->spare;
    *found = (maze_outcome){.parent = parent, .choice = choice};
    *is_new = true;
    return found;
}

maze_outcome *gg_maze_outcome_of_hash(maze_search *search, uint64_t hash, bool *is_new) {
    return find(search, (uint32_t)hash | 1, (uint32_t)(hash >> 32), is_new); /* no node is odd */
}

maze_outcome *gg_maze_outcome(maze_search *search, maze_node *node, joint_choice choice) {
    bool is_new;
    maze_outcome *found =
        find(search, (uint32_t)((uint8_t *)node - search->arena), choice, &is_new);
    if (!is_new) return found;
    gg_maze next = gg_maze_after(node, choice);
    found->value =
        search->is_exact ? gg_maze_exact_value(search, &next) : gg_maze_evaluate(search, &next);
    budget_spend(&search->budget, search->is_exact ? TICKS_PER_NODE / 8 : TICKS_PER_NODE);
    return found;
}
