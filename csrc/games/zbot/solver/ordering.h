/* Which move a proof should try first. Only its speed depends on that. */
#ifndef GG_GAMES_ZBOT_SOLVER_ORDERING_H
#define GG_GAMES_ZBOT_SOLVER_ORDERING_H

#include "games/zbot/solver/graph.h"

/* What a move gains if there is already a row for its result: a proof that reuses rows is small. */
enum { KNOWN_ROW_SCORE = 144 };

typedef struct {
    const state_graph *graph;
    gg_zbot board;     /* with every point a wall */
    uint8_t *arrivals; /* [state][lanes]: the turns that a bot needs to take each point */
    int lanes, kernel;
} move_orderer;

bool gg_ordering_begin(move_orderer *orderer, const state_graph *graph, const gg_zbot *game,
                       int kernel, arena *memory);

/* Writes the score that the quick bot gives each steer. */
void gg_score_steers(const move_orderer *orderer, position at, int *scores);

/* How good a position looks for the bot that has just moved there, and taken so many points. Before
 * that move it `needed` so many, and nobody had scored for `idle` moves. */
int gg_score_arrivals(const move_orderer *orderer, position after, int taken, int needed, int idle);

#endif
