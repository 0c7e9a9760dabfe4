/* The deep bot in Maze: the search of tree.h, guided by a network.
 *
 * Each player's rows are added up and cut to a range, which gives its first layer. That feeds its
 * own second layer and those of its rivals. From both layers come its strength, which sets its
 * share of the win, and scores for the clicks: one set for its own, and one for its rivals'. */
#ifndef GG_GAMES_MAZE_BOTS_DEEP_H
#define GG_GAMES_MAZE_BOTS_DEEP_H

#include "games/maze/bots/tree.h"
#include "games/maze/bots/view.h"
#include "simd/kernels.h"

enum {
    MAZE_FIRST_UNITS = 64,
    MAZE_SECOND_UNITS = 32,
    MAZE_UNITS = MAZE_FIRST_UNITS + MAZE_SECOND_UNITS,

    /* What stands for 1 in rows and units, in weights, and in the weights of a strength. */
    MAZE_UNIT_SCALE = 128,
    MAZE_WEIGHT_SCALE = 64,
    MAZE_STRENGTH_SCALE = 1024,
    MAZE_MOST_UNIT = 8 * MAZE_UNIT_SCALE,

    /* Strengths and scores count in doublings of the odds. Each round to go costs a part of one. */
    MAZE_ROUNDS_PER_HALVING = 4
};

/* The rows that follow those of view.h. */
enum {
    /* By page, and the latest click of the player or of a rival. */
    CLICKED_ROWS = MAZE_ROWS,
    CLICKED_ROWS_PER_PAGE = 2 * GG_MAZE_SQUARES,

    /* By step and guard. The first kind is by the player's estimate, and the others by its rounds
     * together with its lag behind a rival, or with the gap between its cube and the centre. */
    RACE_ROWS = CLICKED_ROWS + 2 * PAGES_PER_STEP * CLICKED_ROWS_PER_PAGE,
    ROUND_CLASSES = 8,
    WORK_CLASSES = 12,
    MOST_LAG = 6,
    GAP_CLASSES = 4,
    LAG_ROWS = ROUND_CLASSES * WORK_CLASSES,
    GAP_ROWS = LAG_ROWS + ROUND_CLASSES * (2 * MOST_LAG + 1),
    ROWS_PER_RACE = GAP_ROWS + ROUND_CLASSES * GAP_CLASSES,

    MAZE_DEEP_ROWS = RACE_ROWS + 4 * ROWS_PER_RACE,
    MOST_RACE_ROWS = 2 * GG_MAZE_MAX_PLAYERS + 1,
    MAZE_DEEP_STAGES = 8 /* by step, guard, and whether there are more than two players */
};

enum { FOR_ITSELF, FOR_RIVALS, SIDES };

typedef struct {
    /* By pairs of first units, as vectors multiply them. */
    int8_t second[MAZE_FIRST_UNITS / 2][SIDES * MAZE_SECOND_UNITS][2];
    int16_t strength[MAZE_UNITS];
} maze_stage_weights;

typedef struct {
    int8_t rows[MAZE_DEEP_ROWS][MAZE_FIRST_UNITS];
    maze_stage_weights stages[MAZE_DEEP_STAGES];
    int8_t clicks[PAGES_PER_STEP][SIDES][GG_MAZE_CLICKS][MAZE_UNITS];
} maze_deep_tables;

/* The file deep.tables, which holds that struct. */
extern const union maze_deep_file {
    unsigned char bytes[sizeof(maze_deep_tables) + 1];
    maze_deep_tables tables;
} gg_maze_deep;

/* What one player's network reads. */
typedef struct {
    maze_view view;
    uint16_t race_rows[MOST_RACE_ROWS];
    int race_count;
} maze_deep_view;

GG_INLINE int maze_deep_stage(const gg_maze *game) {
    return (game->phase == GG_PHASE_PUSH) + 2 * game->guard + 4 * (game->players > 2);
}

/* `estimates` are the players' gg_maze_lone_estimate, of a round or more. */
GG_INLINE void maze_read_deep_view(const gg_maze *game, int player, const int *estimates,
                                   unsigned draw, maze_deep_view *seen) {
    maze_read_view(game, player, draw, &seen->view);
    int rounds = estimates[player] / ROUND_WEIGHT;
    int round_class = smaller(rounds, ROUND_CLASSES) - 1;
    int work = clamped(estimates[player] % ROUND_WEIGHT - rounds - 1, 0, WORK_CLASSES - 1);
    int gap = __builtin_abs(game->heights[game->cubes[player]] - game->heights[GG_MAZE_CENTRE]);
    int race = RACE_ROWS + ROWS_PER_RACE * (maze_deep_stage(game) % 4);
    int clicked = CLICKED_ROWS + CLICKED_ROWS_PER_PAGE * page_of(game, &seen->view);
    uint16_t *row = seen->race_rows;
    *row++ = (uint16_t)(race + ROUND_CLASSES * work + round_class);
    *row++ = (uint16_t)(race + GAP_ROWS +
                        ROUND_CLASSES * clamped(rounds - gap, 0, GAP_CLASSES - 1) + round_class);
    for (int p = 0; p < game->players; p++) {
        int lag = clamped(rounds - estimates[p] / ROUND_WEIGHT, -MOST_LAG, MOST_LAG) + MOST_LAG;
        if (p != player) *row++ = (uint16_t)(race + LAG_ROWS + ROUND_CLASSES * lag + round_class);
        if (game->clicked[p])
            *row++ = (uint16_t)(clicked + GG_MAZE_SQUARES * (p != player) +
                                turned_square(seen->view.turning, game->clicked[p] - 1));
    }
    seen->race_count = (int)(row - seen->race_rows);
}

/* The number that a click has on the turned field. */
GG_INLINE int turned_click(const maze_view *view, int click) {
    return 2 * turned_square(view->turning, click / 2) + click % 2;
}

/* ---- kernels/deep.c ---- */

/* Writes the players' strengths, in parts of MAZE_UNIT_SCALE * MAZE_STRENGTH_SCALE. Unless `scores`
 * is NULL it also scores their clicks, in parts of MAZE_UNIT_SCALE * MAZE_WEIGHT_SCALE. */
typedef void maze_network(const maze_deep_tables *tables, const gg_maze *game, const int *estimates,
                          int32_t *strengths, int32_t (*scores)[GG_MAZE_CLICKS]);

DECLARE_KERNELS(maze_network, gg_maze_network);

/* ---- deep.c ---- */

struct maze_guide {
    const maze_deep_tables *tables;
    maze_network *network;
    int root_width, width; /* how many of each player's best-scored clicks a node considers */
    int spares;            /* and how many more, which are drawn at random */
    int sight;             /* the less, the more clicks it overlooks; with 0 it sees them all */
    int iterations;        /* of regret matching, for a click */
    int first_regret;      /* the regret with which a strategy starts, in parts of SURE */
    int greedy_weight;     /* the share of SURE with which players are expected to be greedy */
    int policy_weight;     /* and that with which they follow the network's policy */
    int round_cost;        /* what each round until the end costs, in 1,024ths */
};

/* For a game in which no cube arrives with the next push. */
shares gg_maze_deep_shares(const maze_guide *guide, const gg_maze *game, const int *estimates);

/* Lists a new node's clicks, with the network's probabilities. */
void gg_maze_deep_clicks(maze_search *search, maze_node *node);

/* ---- deep_settings.c ---- */

maze_guide gg_maze_deep_guide(const gg_bot *bot, const gg_maze *game);

/* ---- deep_hint.c ---- */

/* The root's solution over all legal actions, with equal ones equally likely. It lies in the bot's
 * memory, where it spoils the rest of the tree. */
maze_node *gg_maze_spread(gg_bot *bot, maze_node *root, gg_stream *stream);

#endif
