/* Proves bounds on a two-player race by a depth-first search. It needs no heap.
 *
 * A position's value is the mover's further margin: what it will score from here on, less what the
 * other will. The score so far only adds to that. The value depends on the horizon, which is how
 * many moves may pass with no score, but in a simple way: as the horizon grows, it only moves away
 * from 0. With no idle limit, a race that never ends is worth 0. */
#ifndef GG_GAMES_ZBOT_SOLVER_PROVER_H
#define GG_GAMES_ZBOT_SOLVER_PROVER_H

#include "games/zbot/solver/ordering.h"
#include "games/zbot/solver/rows.h"

enum { FOR_EVER = UINT16_MAX };

/* The answer to a target: a lower bound if `value` reaches that, and otherwise an upper bound.
 *
 * A lower bound above 0, or an upper bound below 0, is forcing: a player can force a score. It
 * holds for every horizon of at least `moves`. Any other bound holds for every one of at most
 * `moves`. */
typedef struct {
    int16_t value;
    uint16_t moves;
} bound;

/* One set of points, solved whole, for the positions in which the other bot has just scored or been
 * placed. That bot's state has a row, with a byte for each of the mover's states. */
typedef struct {
    uint16_t *rows;  /* per state, or NO_STATE */
    uint8_t *values; /* [block of the mover's state][row][its place in the block] */
    size_t row_count;
} solved_set;

/* A byte of a solved set is the mover's value, plus this. */
enum { VALUE_BIAS = 128 };

GG_INLINE uint8_t *solved_row(const solved_set *set, int block, int other) {
    return set->values + (block * set->row_count + set->rows[other]) * STATE_BLOCK;
}

GG_INLINE bool is_solved(const solved_set *sets, position at) {
    return sets[at.points].rows[at.other] != NO_STATE;
}

GG_INLINE int solved_value(const solved_set *sets, position at) {
    const uint8_t *row = solved_row(&sets[at.points], at.mover / STATE_BLOCK, at.other);
    return row[at.mover % STATE_BLOCK] - VALUE_BIAS;
}

typedef struct prover {
    /* Called every few positions. Once it returns true, `stopped` is set, and answers mean nothing
     * until the caller clears that. */
    bool (*must_stop)(struct prover *proof);
    void *context;
    const solved_set *solved; /* optional: every set of points */
    uint64_t positions;       /* searched so far */
    bool stopped;
    bool too_deep; /* it stopped because a line outgrew its share of the stack */

    state_graph graph;
    move_orderer orderer;
    row_table rows;
    int idle_limit; /* or FOR_EVER */
    int nesting;
    struct bucket *buckets; /* for the bounds that rows cannot hold */
    uint32_t bucket_count, bucket_room;
    uint64_t bounds_stored;
    struct listed *list;
    size_t list_length, list_room;
} prover;

/* Prepares for a game as gg_graph_build takes it, and for all that may follow. The caller then sets
 * `must_stop`, and calls gg_prover_use. Both return false if memory runs out. */
bool gg_prover_begin(prover *proof, const gg_zbot *game, int kernel, arena *memory);

/* Keeps what it proves in this memory from now on, and forgets the rest. */
bool gg_prover_use(prover *proof, arena memory);

/* Whether the mover can get a further margin of at least `target`. */
bound gg_prove_target(prover *proof, position at, int target, int horizon);

#endif
