/* The quick bot in Maze: how it chooses by its network. kernels/quick.c does that for one game, and
 * kernels/quick_lanes.c for a vector of games. It always pushes to the centre when it can. */
#ifndef GG_GAMES_MAZE_BOTS_QUICK_H
#define GG_GAMES_MAZE_BOTS_QUICK_H

#include "games/maze/bots/view.h"
#include "simd/kernels.h"

enum {
    MAZE_ROWS_PER_BYTE = 4, /* training keeps the rows so small that this many add up in a byte */

    /* The network's pushes are the five squares of the cube's row, and then those of its column. */
    SEEN_PUSHES = 2 * GG_MAZE_SIDE,
    MAZE_STAGES = 2 * (GG_MAZE_MAX_PLAYERS - 1) /* by players and step; each has its own estimate */
};

/* Good players can block each other for ever. So in a long game, a click is now and then random. */
enum { FIRST_LATE_ROUND = 8, LATE_SLIP = GG_CERTAIN / 8 };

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

/* The action that needs no thought, which is a push to the centre or the only push, or else -1. */
int gg_maze_forced_action(const gg_maze *game, int player);

/* maze_read_view, with the actions that are allowed. */
void gg_maze_quick_view(const gg_maze *game, int player, unsigned draw, maze_view *view);

/* The action that one of the network's clicks or pushes stands for. */
GG_INLINE int maze_action_of(const gg_maze *game, const maze_view *view, int drawn) {
    enum { SIDE = GG_MAZE_SIDE };
    bool clicking = game->phase == GG_PHASE_CLICK;
    int x = clicking ? drawn / 2 % SIDE : drawn < SIDE ? drawn : view->cube % SIDE;
    int y = clicking ? drawn / 2 / SIDE : drawn < SIDE ? view->cube / SIDE : drawn - SIDE;
    int square = square_of(unturned_vector(view->turning, x - 2, y - 2));
    return clicking ? 2 * square + drawn % 2 : GG_MAZE_CLICKS + square;
}

/* Each kernel has these, which work like their Z-Bot namesakes. */

typedef int maze_chooser(const maze_quick_tables *tables, const gg_maze *game, int player,
                         gg_stream *stream);
DECLARE_KERNELS(maze_chooser, gg_maze_quick_action);

/* It also writes each player's view, which allows nothing if they are about to arrive. */
typedef int maze_outlook_finder(const maze_quick_tables *tables, const gg_maze *game, unsigned draw,
                                player_outlook *outlooks, maze_view *views);
DECLARE_KERNELS(maze_outlook_finder, gg_maze_quick_outlooks);

/* The scores are by player, and by click or by the square of a push. An action that a view does not
 * allow gets 0. A game that nobody wins is shared by all. */
typedef void maze_estimator(const maze_quick_tables *tables, const gg_maze *game, unsigned draw,
                            int scores[][GG_MAZE_CLICKS], uint16_t *shares);
DECLARE_KERNELS(maze_estimator, gg_maze_quick_estimate);

#endif
