/* Maze games turned and mirrored. */
#include "grid/symmetry.h"

#include "maze/rules.h"

enum { SIDE = GG_MAZE_SIDE };

GG_INLINE int moved_square(int symmetry, int square) {
    gg_cell to = transform_cell(symmetry, square % SIDE, square / SIDE, SIDE, SIDE);
    return SIDE * to.y + to.x;
}

void gg_maze_apply_symmetry(gg_maze *game, int symmetry) {
    gg_maze before = *game;
    for (int s = 0; s < GG_MAZE_SQUARES; s++)
        game->heights[moved_square(symmetry, s)] = before.heights[s];
    for (int p = 0; p < game->players; p++)
        game->cubes[p] = (uint8_t)moved_square(symmetry, before.cubes[p]);
    for (int p = 0; p < game->players; p++)
        if (before.clicked[p])
            game->clicked[p] = (uint8_t)(1 + moved_square(symmetry, before.clicked[p] - 1));
}

gg_status gg_maze_transform(gg_maze *game, int symmetry) {
    if (!within(symmetry, 0, GG_SYMMETRIES - 1)) return GG_BAD_ARGUMENT;
    gg_status status = gg_maze_check(game);
    if (!status) gg_maze_apply_symmetry(game, symmetry);
    return status;
}

int gg_maze_transform_action(int action, int symmetry) {
    if (!within(action, 0, GG_MAZE_ACTIONS - 1) || !within(symmetry, 0, GG_SYMMETRIES - 1))
        return -1;
    if (action < GG_MAZE_CLICKS) return 2 * moved_square(symmetry, action / 2) + action % 2;
    return GG_MAZE_CLICKS + moved_square(symmetry, action - GG_MAZE_CLICKS);
}
