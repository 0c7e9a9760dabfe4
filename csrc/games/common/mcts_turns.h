/* Between the root of a search in turns (mcts_root.c) and its other nodes (mcts_turns.c). */
#ifndef GG_GAMES_COMMON_MCTS_TURNS_H
#define GG_GAMES_COMMON_MCTS_TURNS_H

#include "games/common/mcts.h"

typedef struct {
    uint32_t child, visits;
    uint16_t prior;
    uint8_t action;
} arm;

/* What each visit reads of all arms is in rows of a fixed length, which compilers vectorise. */
typedef struct {
    int16_t values[MOST_TURN_OPTIONS];   /* the children's, for the mover, of WHOLE */
    uint16_t bonuses[MOST_TURN_OPTIONS]; /* for exploring: the prior, waning with the visits */
    uint16_t inexact;                    /* the set of arms whose values may still change */
    uint8_t next;                        /* the arm that the next visit takes */
    uint8_t best;
    int32_t best_values[GG_MAX_PLAYERS]; /* a copy, as that child is seldom in the cache */
    arm each[];
} arm_table;

/* Draws the order in which equal arms are taken, so that no direction is favoured. */
void gg_root_open(mcts_tree *tree);

/* The arm that gets the next simulation, of so many in all. */
int gg_root_pick(mcts_tree *tree, uint32_t simulations);

void gg_root_conclude(mcts_tree *tree, mcts_verdict *verdict);

#endif
