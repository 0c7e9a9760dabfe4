/* Widens each proof to all the states of the other bot that it fits, as partition search does.
 *
 * Most of a proof shows that a bot which drives off anywhere cannot stop the winner. So for a set
 * of points, a mover's state and a target, a row has a bit for every state of the other bot, and
 * one step of the proof is taken for all those bits at once. A row may leave unproven what is true,
 * and the search then proves that position by itself. */
#ifndef GG_GAMES_ZBOT_SOLVER_ROWS_H
#define GG_GAMES_ZBOT_SOLVER_ROWS_H

#include "games/zbot/solver/row_layout.h"

/* That the bot in `state`, which is to move, can get a further margin of `target`. */
typedef struct {
    point_set points;
    uint16_t state;
    int16_t target;
} claim;

/* The first margin from `target` on that is possible if every point gets taken. */
GG_INLINE int whole_target(point_set points, int target) {
    return target + ((count_points(points) - target) & 1);
}

typedef struct {
    claim claim;
    uint32_t next;   /* the row after it in its chain, from 1 */
    uint16_t moves;  /* the horizon that its proofs need */
    uint16_t effort; /* falls with age; a row with none left may be replaced */
} row;

typedef struct {
    row_layout layout;
    uint16_t *scratch[3];

    row *rows;
    uint16_t *store;
    uint32_t *chains; /* by hash: the first row, from 1 */
    uint32_t room, used, chain_count, next_replaced;
} row_table;

/* This and gg_rows_use return false if memory runs out. */
bool gg_rows_begin(row_table *table, const state_graph *graph, arena *memory);

/* Keeps the rows in this memory from now on, and forgets the earlier ones. */
bool gg_rows_use(row_table *table, arena memory);

row *gg_rows_find(const row_table *table, claim wanted);

GG_INLINE uint16_t *row_bits(const row_table *table, const row *found) {
    return table->store + (size_t)(found - table->rows) * table->layout.words;
}

GG_INLINE bool row_proves(const row_table *table, const row *found, int other) {
    uint16_t bit = table->layout.bit_of[other];
    return !(row_bits(table, found)[bit / 16] >> bit % 16 & 1);
}

/* Notes that a claim holds against one state, with a horizon of `moves`. */
void gg_rows_add(row_table *table, claim proven, int other, int moves);

/* Notes that a claim holds wherever a move with this outcome is known to make it good, unless that
 * would need a horizon of more than `most_moves`. */
void gg_rows_widen(row_table *table, claim proven, const outcome *move, int most_moves);

#endif
