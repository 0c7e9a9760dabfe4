/* The Maze search: a tree of simultaneous steps, each a table of outcomes that is filled in as
 * far as it is needed. */
#ifndef GG_GAMES_MAZE_BOTS_TREE_H
#define GG_GAMES_MAZE_BOTS_TREE_H

#include "games/common/game.h"
#include "games/maze/bots/routes.h"
#include "grid/stream.h"

enum { SURE = 1 << 14 }; /* a probability of one, and the value of winning alone */

typedef struct {
    uint16_t of[GG_MAZE_MAX_PLAYERS];
} shares;

typedef struct {
    uint16_t action;
    uint16_t prior;       /* how likely a greedy player, or deep's policy, is to pick it */
    uint16_t probability; /* in the solution */
    uint16_t value;       /* against the others' solutions */
    uint32_t visits;
} maze_option;

typedef struct {
    gg_maze game;
    shares value;
    uint32_t visits;
    bool is_solved;
    uint8_t first[GG_MAZE_MAX_PLAYERS], count[GG_MAZE_MAX_PLAYERS]; /* each player's options */
    maze_option options[];
} maze_node;

/* A choice for everybody: byte p is the number of one of player p's options. */
typedef uint32_t joint_choice;

typedef struct {
    uint32_t parent; /* places of nodes in the arena; 0 is none */
    joint_choice choice;
    uint32_t child;
    shares value;
} maze_outcome;

typedef struct maze_guide maze_guide; /* deep's network and settings */

typedef struct {
    const maze_guide *guide; /* NULL for the bot search */
    gg_stream *stream;
    bot_budget budget;
    uint8_t order[GG_MAZE_MAX_PLAYERS]; /* in which the players' strategies are updated */
    uint32_t round;                     /* at the root */
    bool is_ending; /* the round limit is in sight, so it plays for the exact result alone */
    bool is_exact;  /* every new outcome is solved to the end */
    unsigned until; /* the part of the budget at which work stops */
    uint8_t *arena; /* a hash table of outcomes, and then the nodes */
    uint32_t arena_bytes, used_bytes, table_size, outcomes;
    maze_outcome spare; /* stands in once the table is full */
} maze_search;

/* A push to the centre wins, so no other action is worth a thought. */
enum { PUSH_TO_CENTRE = GG_MAZE_CLICKS + GG_MAZE_CENTRE };

GG_INLINE bool can_push_to_centre(const gg_maze *game, int player) {
    return gg_maze_validate(game, player, PUSH_TO_CENTRE) == GG_OK;
}

/* An exact ending needs no network. */
GG_INLINE bool is_guided(const maze_search *search) {
    return DEEP_IS_BUILT && search->guide && !search->is_exact;
}

GG_INLINE bool search_lasts(const maze_search *search) {
    return search->budget.used < search->until;
}

GG_INLINE maze_option *options_of(maze_node *node, int player) {
    return node->options + node->first[player];
}

GG_INLINE int choice_of(joint_choice choice, int player) { return choice >> 8 * player & 255; }

/* ---- evaluate.c ---- */

/* Exact where a cube arrives with the next push, or in the last push step. */
shares gg_maze_evaluate(maze_search *search, const gg_maze *game);

/* ---- endings.c ---- */

/* The columns on which a click can still change the result. */
uint32_t gg_maze_ending_columns(const gg_maze *game);

/* Once search_lasts is false, values may be guesses. It becomes so if the arena runs out. */
shares gg_maze_exact_value(maze_search *search, const gg_maze *game);

/* ---- options.c ---- */

/* A node that is still to be solved, or NULL if there is no room. */
maze_node *gg_maze_new_node(maze_search *search, const gg_maze *game);

/* ---- outcomes.c ---- */

void gg_maze_tree_begin(maze_search *search);

gg_maze gg_maze_after(maze_node *node, joint_choice choice);

/* Finds an outcome, or adds and values it. */
maze_outcome *gg_maze_outcome(maze_search *search, maze_node *node, joint_choice choice);

/* An entry that belongs to no node. The caller values a new one. */
maze_outcome *gg_maze_outcome_of_hash(maze_search *search, uint64_t hash, bool *is_new);

/* ---- equilibrium.c ---- */

/* Sets the node's value, and each option's probability and value. It goes on while the budget
 * lasts, and keeps an earlier solution unless it gets through `iterations`. */
void gg_maze_solve_step(maze_search *search, maze_node *node, int iterations, int most_iterations);

/* The number of one of the player's options, drawn by their probabilities. */
int gg_maze_draw_option(maze_node *node, int player, gg_stream *stream);

/* ---- tree.c ---- */

/* Spends the bot's budget, and returns the solved root, which lies in the bot's memory. `player`
 * is the one whose strategy matters, or -1 for all. */
maze_node *gg_maze_search(gg_bot *bot, const gg_maze *game, int player, gg_stream *stream,
                          gg_status *status);

#endif
