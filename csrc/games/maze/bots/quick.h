/* The quick bot in Maze: what its network sees, and how it chooses. quick_lanes.c does the same for
 * a vector of games.
 *
 * It turns the field so that its cube is on one of five squares. That square and the step pick a
 * page of rows, on which it reads one row for each column, each run of three columns, each rival,
 * and the options. It always pushes to the centre when it can. */
#ifndef GG_GAMES_MAZE_BOTS_QUICK_H
#define GG_GAMES_MAZE_BOTS_QUICK_H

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
    MOST_READ_ROWS = GG_MAZE_SQUARES + RUNS + GG_MAZE_MAX_PLAYERS,
    MAZE_ROWS_PER_BYTE = 4, /* training keeps the rows so small that this many add up in a byte */

    /* The network's pushes are the five squares of the cube's row, and then those of its column. */
    SEEN_PUSHES = 2 * GG_MAZE_SIDE,
    MAZE_STAGES = 2 * (GG_MAZE_MAX_PLAYERS - 1) /* by players and step; each has its own estimate */
};

/* Good players can block each other for ever. So in a long game, a click is now and then random. */
enum { PATIENT_ROUNDS = 8, LATE_SLIP = GG_CERTAIN / 8 };

typedef struct {
    network_row rows[MAZE_ROWS];
    action_weights actions[GG_MAZE_CLICKS + SEEN_PUSHES];
    estimate_weights estimates[MAZE_STAGES];
} maze_quick_tables;

/* The file quick.tables, which holds that struct. */
extern const union maze_quick_file {
    unsigned char bytes[sizeof(maze_quick_tables) + 1];
    maze_quick_tables tables;
} gg_maze_quick;

/* The middle square of a run, and how far off its other two are. */
GG_INLINE int run_stride(int run) { return run % 2 ? GG_MAZE_SIDE : 1; }

GG_INLINE int run_middle(int run) {
    int line = run / 4, along = 1 + (run & 2);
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

/* The action that needs no thought, which is a push to the centre or the only push, or else -1. */
int gg_maze_forced_action(const gg_maze *game, int player);

/* What a player sees. `draw` settles how it turns the field, where several ways fit. */
void gg_maze_quick_view(const gg_maze *game, int player, unsigned draw, maze_view *view);

/* The action that one of the network's clicks or pushes stands for. */
int gg_maze_action_of(const gg_maze *game, const maze_view *view, int drawn);

int gg_maze_quick_action(const maze_quick_tables *tables, const gg_maze *game, int player,
                         gg_stream *stream);

/* These two work like their Z-Bot namesakes. A game that nobody wins is shared by all. The first
 * also writes each player's view, which allows nothing if they are about to arrive. */
int gg_maze_quick_outlooks(const maze_quick_tables *tables, const gg_maze *game, unsigned draw,
                           player_outlook *outlooks, maze_view *views);
void gg_maze_quick_estimate(const maze_quick_tables *tables, const gg_maze *game, gg_stream *stream,
                            uint16_t *shares);

#endif
