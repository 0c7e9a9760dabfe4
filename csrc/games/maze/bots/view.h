/* What the networks of quick and deep see of a field.
 *
 * A player turns the field so that its cube is on one of five squares. That square and the step
 * pick a page of rows, on which it reads one row for each column, each run of three columns, each
 * rival, and the options. */
#ifndef GG_GAMES_MAZE_BOTS_VIEW_H
#define GG_GAMES_MAZE_BOTS_VIEW_H

#include "games/common/network.h"
#include "games/maze/rules.h"

enum {
    MOST_RISE = 2, /* a greater difference in height counts as this */
    RISES = 2 * MOST_RISE + 1,
    RUNS = 4 * GG_MAZE_SIDE, /* each row and column is two runs, which share its middle */

    /* Where each kind of row begins on a page. */
    COLUMN_ROWS = 0, /* by square, and height against the cube's and the centre's */
    RUN_ROWS = COLUMN_ROWS + GG_MAZE_SQUARES * RISES * RISES, /* by run, and its two steps */
    RIVAL_ROWS = RUN_ROWS + RUNS * RISES * RISES, /* by square, and height against the centre's */
    OPTION_ROWS = RIVAL_ROWS + GG_MAZE_SQUARES * RISES, /* by players, guard and clicks */
    ROWS_PER_PAGE = OPTION_ROWS + 4 * (GG_MAZE_MAX_PLAYERS - 1),

    PAGES_PER_STEP = 5,
    MAZE_ROWS = 2 * PAGES_PER_STEP * ROWS_PER_PAGE,
    MOST_READ_ROWS = GG_MAZE_SQUARES + RUNS + GG_MAZE_MAX_PLAYERS
};

/* The middle square of a run, and how far off its other two are. */
GG_INLINE int run_stride(int run) { return run % 2 ? GG_MAZE_SIDE : 1; }

GG_INLINE int run_middle(int run) {
    int line = run / 4;
    int along = 1 + (run & 2);
    return run % 2 ? GG_MAZE_SIDE * along + line : GG_MAZE_SIDE * line + along;
}

GG_INLINE int option_row(int players, bool guard, bool one_step_at_most) {
    return OPTION_ROWS + 4 * (players - 2) + 2 * guard + one_step_at_most;
}

typedef struct {
    uint16_t rows[MOST_READ_ROWS];
    int count;
    unsigned turning;
    int cube;         /* as it is seen */
    uint64_t allowed; /* the set of the network's clicks or pushes that are legal */
} maze_view;

GG_INLINE int square_of(gg_cell from_centre) {
    return GG_MAZE_CENTRE + GG_MAZE_SIDE * from_centre.y + from_centre.x;
}

GG_INLINE int turned_square(unsigned turning, int square) {
    return square_of(turned_vector(turning, square % GG_MAZE_SIDE - 2, square / GG_MAZE_SIDE - 2));
}

GG_INLINE int rise(int height, int from) {
    return clamped(height - from, -MOST_RISE, MOST_RISE) + MOST_RISE;
}

/* No cube is on the centre, which would be number 0. */
GG_INLINE int page_of(const gg_maze *game, const maze_view *view) {
    int square = octant_number(view->cube % GG_MAZE_SIDE - 2, view->cube / GG_MAZE_SIDE - 2) - 1;
    return square + PAGES_PER_STEP * (game->phase == GG_PHASE_PUSH);
}

/* Writes all but `allowed`. `draw` settles how the field is turned, where several ways fit. */
GG_INLINE void maze_read_view(const gg_maze *game, int player, unsigned draw, maze_view *view) {
    int own = game->cubes[player];
    unsigned turning = turning_for(own % GG_MAZE_SIDE - 2, own / GG_MAZE_SIDE - 2, draw);
    view->turning = turning;
    int cube = turned_square(turning, own);
    view->cube = cube;
    uint8_t heights[GG_MAZE_SQUARES];
    gg_cell stride = unturned_vector(turning, 1, GG_MAZE_SIDE);
    GG_UNROLL for (int s = 0; s < GG_MAZE_SQUARES; s++) {
        int x = s % GG_MAZE_SIDE - 2, y = s / GG_MAZE_SIDE - 2;
        heights[GG_MAZE_CENTRE + x * stride.x + y * stride.y] = game->heights[s];
    }

    int first = ROWS_PER_PAGE * page_of(game, view);
    uint16_t *row = view->rows;
    for (int s = 0; s < GG_MAZE_SQUARES; s++)
        *row++ = (uint16_t)(first + COLUMN_ROWS + RISES * RISES * s +
                            RISES * rise(heights[s], heights[cube]) +
                            rise(heights[s], heights[GG_MAZE_CENTRE]));
    GG_UNROLL for (int run = 0; run < RUNS; run++) {
        const uint8_t *middle = heights + run_middle(run);
        *row++ = (uint16_t)(first + RUN_ROWS + RISES * RISES * run +
                            RISES * rise(middle[-run_stride(run)], *middle) +
                            rise(middle[run_stride(run)], *middle));
    }
    for (int p = 0; p < game->players; p++) {
        int s = turned_square(turning, game->cubes[p]);
        if (p != player)
            *row++ = (uint16_t)(first + RIVAL_ROWS + RISES * s +
                                rise(heights[s], heights[GG_MAZE_CENTRE]));
    }
    *row++ =
        (uint16_t)(first + option_row(game->players, game->guard, game->clicks == GG_CLICKS_ONCE));
    view->count = (int)(row - view->rows);
}

#endif
