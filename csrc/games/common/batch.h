/* What a batch is, and what each game's build for each kernel offers the engine.
 *
 * Games lie in blocks. A block is a row of vectors with one game in each lane, in the same order on
 * every kernel. Lanes past the last game hold a finished one. */
#ifndef GG_GAMES_COMMON_BATCH_H
#define GG_GAMES_COMMON_BATCH_H

#include <stdatomic.h>

#include "games/common/wave.h"

/* One call's arguments; each task uses a few. */
typedef struct {
    const gg_batch *batch;
    const uint8_t *input; /* actions, a mask, or observers */
    void *output;
    uint8_t *crashed, *points, *square;
    const uint64_t *seeds;
    gg_step_options step;
    int choice;  /* a field, an observer, a symmetry, or the chance that the quick bot slips */
    int version; /* of the planes */
    const float *scales;   /* for planes of floats, what each is multiplied by */
    atomic_size_t culprit; /* the first game with an illegal action */
} batch_job;

/* Does the job for games `first` to `stop` - 1; `first` begins a block. */
typedef void batch_task(batch_job *job, size_t first, size_t stop);

/* Copies integers of `width` bytes to bytes, and returns whether all were 0 to 127. */
typedef bool action_narrower(const void *wide, size_t width, size_t count, uint8_t *actions);

typedef struct gg_game_kernel {
    gg_playout *playout;
    size_t lanes, lane_bytes, block_bytes;
    void (*clear)(void *block); /* finishes every lane */
    void (*get)(const gg_batch *batch, size_t index, void *game);
    void (*set)(const gg_batch *batch, size_t index, const void *game);
    action_narrower *narrow;
    batch_task *deal, *find_illegal, *move, *validate, *legal_mask, *choose;
    batch_task *read, *observe, *hash;
} gg_game_kernel;

struct gg_batch {
    const gg_game_type *type;
    const gg_game_kernel *kernel;
    any_game new_game; /* holds the options */
    int kernel_number, players, threads;
    size_t games;
    uint64_t seed;
    uint64_t *deals;
    uint8_t *blocks;
};

GG_INLINE size_t batch_blocks(const gg_batch *batch) {
    return (batch->games + batch->kernel->lanes - 1) / batch->kernel->lanes;
}

GG_INLINE size_t actions_per_game(const gg_batch *batch) {
    return batch->type->simultaneous ? (size_t)batch->players : 1;
}

/* Bit i: the mask, which is shaped like the actions, picks action i of this game. */
GG_INLINE unsigned picked_actions(const uint8_t *mask, size_t game, size_t per_game) {
    if (!mask) return (1u << per_game) - 1;
    unsigned picked = 0;
    for (size_t i = 0; i < per_game; i++) picked |= (unsigned)(mask[game * per_game + i] != 0) << i;
    return picked;
}

GG_INLINE void job_report_illegal(batch_job *job, size_t game) {
    size_t known = atomic_load(&job->culprit);
    while (game < known && !atomic_compare_exchange_weak(&job->culprit, &known, game)) continue;
}

#endif
