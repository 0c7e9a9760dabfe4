/* What a Maze player marks for the heat maps: the columns that they raise and lower, and the
 * squares that their cube slides over or to. */
#ifndef GG_GAMES_MAZE_MARKS_H
#define GG_GAMES_MAZE_MARKS_H

#include "games/common/heat.h"
#include "games/maze/rules.h"

#define MAZE_HEAT_LAYERS "raised lowered crossed"
enum { RAISED, LOWERED, CROSSED };

typedef struct {
    uint32_t squares[GG_MAZE_MAX_PLAYERS][HEAT_LAYERS];
} maze_marks;

GG_INLINE void maze_mark_click(maze_marks *marks, int player, unsigned click) {
    marks->squares[player][RAISED + click % 2] |= UINT32_C(1) << click / 2;
}

GG_INLINE void maze_mark_slide(maze_marks *marks, int player, int from, int to) {

    int low = smaller(from, to), high = larger(from, to);
    uint32_t between = (UINT32_C(2) << high) - (UINT32_C(1) << low);
    uint32_t line = high - low < GG_MAZE_SIDE ? between : (uint32_t)MAZE_LEFT_EDGE << low;
    marks->squares[player][CROSSED] |= between & line & ~(UINT32_C(1) << from);
}

/* `game` is the position before the step, which must be legal. */
GG_INLINE void maze_mark_step(maze_marks *marks, const gg_maze *game, const int *actions) {
    for (int p = 0; p < game->players; p++) {
        if (game->phase == GG_PHASE_CLICK)
            maze_mark_click(marks, p, (unsigned)actions[p]);
        else
            maze_mark_slide(marks, p, game->cubes[p], actions[p] - GG_MAZE_CLICKS);
    }
}

/* Counts a finished game, and clears its marks. */
GG_INLINE void maze_count_marks(heat_maps *heat, maze_marks *marks, int players, unsigned winners) {
    for (int p = 0; p < players; p++) {
        heat_count outcome = heat_outcome(winners, players, p);
        for (int layer = RAISED; layer <= CROSSED; layer++)
            heat_add_marks(heat->counts[p][layer], marks->squares[p][layer], outcome);
    }
    *marks = (maze_marks){0};
}

#endif
