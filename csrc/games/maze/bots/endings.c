/* The last two rounds between two players, solved to the end. */
#include "games/maze/bots/tree.h"

enum { CROSS = 0x427c84 }; /* the centre's row and column */
enum { LAST_CLICK_ITERATIONS = 128, PUSH_ITERATIONS = 48 };

GG_INLINE bool is_last_round(const gg_maze *game) { return game->round + 1 == game->round_limit; }

/* Both players together click twice a round. In the last, only one straight slide is left. */
uint32_t gg_maze_ending_columns(const gg_maze *game) {
    uint32_t columns = 0;
    for (int p = 0; p < 2; p++)
        if (!is_last_round(game))
            columns |= gg_maze_route_squares(game, p, 4);
        else if (CROSS >> game->cubes[p] & 1)
            columns |= gg_maze_route_squares(game, p, 2) & CROSS;
    return columns;
}

static shares solve(maze_search *search, const gg_maze *game, int iterations) {
    maze_node *node = search_lasts(search) ? gg_maze_new_node(search, game) : NULL;
    if (!node || search->spare.parent) {
        search->until = 0;
        return gg_maze_evaluate(search, game);
    }
    gg_maze_solve_step(search, node, iterations, iterations);
    return node->value;
}

/* Most last rounds differ only in columns that no longer matter. */
static shares solve_last_round(maze_search *search, const gg_maze *game) {
    uint32_t columns = gg_maze_ending_columns(game);
    if (!columns) return (shares){{SURE / 2, SURE / 2}};
    uint64_t hash = columns;
    for (int p = 0; p < 2; p++) {
        bool cube_matters = columns >> game->cubes[p] & 1;
        bool click_matters = (uint64_t)columns << 1 >> game->clicked[p] & 1; /* it counts from 1 */
        hash = hash << 8 | (cube_matters ? game->cubes[p] : GG_MAZE_SQUARES);
        hash = hash << 8 | (click_matters ? game->clicked[p] : 0);
    }
    EACH_BIT(square, columns) hash = mix64(hash) ^ game->heights[square];
    bool is_new;
    maze_outcome *known = gg_maze_outcome_of_hash(search, mix64(hash), &is_new);
    if (is_new) known->value = solve(search, game, LAST_CLICK_ITERATIONS);
    return known->value;
}

shares gg_maze_exact_value(maze_search *search, const gg_maze *game) {
    if (!game->end && game->phase == GG_PHASE_CLICK) return solve_last_round(search, game);
    bool is_decided = game->end || is_last_round(game);
    for (int p = 0; p < 2 && !is_decided; p++) is_decided = can_push_to_centre(game, p);
    return is_decided ? gg_maze_evaluate(search, game) : solve(search, game, PUSH_ITERATIONS);
}
