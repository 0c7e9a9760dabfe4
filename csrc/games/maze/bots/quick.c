#include "games/maze/bots/quick.h"

enum { SIDE = GG_MAZE_SIDE, CENTRE = GG_MAZE_CENTRE };

GG_INLINE uint32_t own_targets(const gg_maze *game, int player) {
    return gg_maze_push_targets(game, game->cubes[player]);
}

int gg_maze_forced_action(const gg_maze *game, int player) {
    if (game->phase != GG_PHASE_PUSH) return -1;
    uint32_t targets = own_targets(game, player);
    if (targets >> CENTRE & 1) return GG_MAZE_CLICKS + CENTRE;
    return has_several_bits(targets) ? -1 : GG_MAZE_CLICKS + game->cubes[player];
}

static uint64_t allowed_actions(const gg_maze *game, int player, const maze_view *view) {
    uint64_t set = 0;
    if (game->phase == GG_PHASE_CLICK) {
        EACH_BIT(column, gg_maze_guarded(game, player))
            set |= UINT64_C(3) << 2 * turned_square(view->turning, column);
        return ((UINT64_C(1) << GG_MAZE_CLICKS) - 1) ^ set;
    }
    EACH_BIT(target, own_targets(game, player)) {
        int seen = turned_square(view->turning, target);
        set |= 1u << (seen / SIDE == view->cube / SIDE ? seen % SIDE : SIDE + seen / SIDE);
    }
    return set;
}

void gg_maze_quick_view(const gg_maze *game, int player, unsigned draw, maze_view *view) {
    maze_read_view(game, player, draw, view);
    view->allowed = allowed_actions(game, player, view);
}
