/* Moving games into, out of and between batches. */
#include <string.h>

#include "grid/stream.h"
#include "maze/rules.h"
#include "run/batch/batch.h"
#include "zbot/rules.h"

static bool fits_options(const gg_batch *batch, const void *game) {
    if (batch->is_zbot) {
        const gg_zbot *ours = &batch->new_game.zbot, *theirs = game;
        return ours->players == theirs->players && ours->width == theirs->width &&
               ours->height == theirs->height && ours->corners == theirs->corners &&
               ours->idle_limit == theirs->idle_limit;
    }
    const gg_maze *ours = &batch->new_game.maze, *theirs = game;
    return ours->players == theirs->players && ours->clicks == theirs->clicks &&
           ours->round_limit == theirs->round_limit && ours->guard == theirs->guard;
}

static gg_status check_slot(const gg_batch *batch, bool is_zbot, size_t index) {
    return batch->is_zbot != is_zbot ? GG_OTHER_GAME : index >= batch->games ? GG_BAD_INDEX : GG_OK;
}

static gg_status get(const gg_batch *batch, bool is_zbot, size_t index, void *game) {
    gg_status status = check_slot(batch, is_zbot, index);
    if (!status) batch->kernel->get(batch, index, game);
    return status;
}

static gg_status set(gg_batch *batch, bool is_zbot, size_t index, const void *game) {
    gg_status status = check_slot(batch, is_zbot, index);
    if (status) return status;
    if (!fits_options(batch, game)) return GG_OTHER_OPTIONS;
    batch->kernel->set(batch, index, game);
    return GG_OK;
}

gg_status gg_zbot_batch_get(const gg_batch *batch, size_t index, gg_zbot *game) {
    return get(batch, true, index, game);
}

gg_status gg_maze_batch_get(const gg_batch *batch, size_t index, gg_maze *game) {
    return get(batch, false, index, game);
}

gg_status gg_zbot_batch_set(gg_batch *batch, size_t index, const gg_zbot *game) {
    gg_status status = game->phase < GG_PHASE_RACE ? GG_WRONG_PHASE : gg_zbot_check(game);
    return status ? status : set(batch, true, index, game);
}

gg_status gg_maze_batch_set(gg_batch *batch, size_t index, const gg_maze *game) {
    gg_status status = gg_maze_check(game);
    return status ? status : set(batch, false, index, game);
}

/* ---- Between batches, which may be on different kernels ---- */

GG_INLINE uint8_t *lane_of(const gg_batch *batch, size_t index) {
    const gg_batch_kernel *kernel = batch->kernel;
    size_t block = index >> __builtin_ctz((unsigned)kernel->lanes),
           lane = index & (kernel->lanes - 1);
    return batch->blocks + block * kernel->block_bytes + lane * kernel->lane_bytes;
}

GG_INLINE void copy_lane(const gg_batch *to, size_t slot, const gg_batch *from, size_t index) {
    size_t lane_bytes = to->kernel->lane_bytes;
    size_t to_stride = to->kernel->lanes * lane_bytes,
           from_stride = from->kernel->lanes * lane_bytes;
    uint8_t *target = lane_of(to, slot), *stop = target + to->kernel->block_bytes - to_stride;
    const uint8_t *source = lane_of(from, index);
    for (;; target += to_stride, source += from_stride) {
        if (lane_bytes == 2)
            memcpy(target, source, 2);
        else
            *target = *source;
        if (target == stop) return;
    }
}

static bool all_within(const gg_batch *batch, const size_t *indices, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (indices[i] >= batch->games) return false;
    return true;
}

typedef struct {
    batch_job job; /* first, so that a task can find the rest */
    const gg_batch *source;
    const size_t *indices;
} gathering;

static void take_task(batch_job *job, size_t first, size_t stop) {
    const gathering *from = (const gathering *)job;
    for (size_t i = first; i < stop; i++) {
        copy_lane(job->batch, i, from->source, from->indices[i]);
        job->batch->deals[i] = 1;
    }
}

gg_status gg_batch_take(const gg_batch *batch, const size_t *indices, size_t count,
                        gg_batch **taken) {
    if (count <= GG_MAX_BATCH && !all_within(batch, indices, count)) return GG_BAD_INDEX;
    gg_status status = gg_batch_allocate(batch, count, taken);
    if (status) return status;
    uint64_t key = 0;
    for (size_t i = 0; i < count; i++)
        key =
            key * UINT64_C(0x9e3779b97f4a7c15) + mix64(indices[i] ^ batch->deals[indices[i]] << 32);
    (*taken)->seed = mix64(seed_key(batch->seed) ^ key);
    gathering from = {{.batch = *taken}, batch, indices};
    gg_batch_run(&from.job, take_task, 30);
    return GG_OK;
}

gg_status gg_batch_put(gg_batch *batch, const size_t *indices, const gg_batch *source) {
    if (batch == source) return GG_BAD_ARGUMENT;
    if (batch->is_zbot != source->is_zbot) return GG_OTHER_GAME;
    if (!fits_options(batch, &source->new_game)) return GG_OTHER_OPTIONS;
    if (!all_within(batch, indices, source->games)) return GG_BAD_INDEX;
    for (size_t i = 0; i < source->games; i++) copy_lane(batch, indices[i], source, i);
    return GG_OK;
}

static void transform_task(batch_job *job, size_t first, size_t stop) {
    const gg_batch *source = ((const gathering *)job)->source;
    for (size_t i = first; i < stop; i++) {
        any_game game;
        source->kernel->get(source, i, &game);
        if (source->is_zbot)
            gg_zbot_apply_symmetry(&game.zbot, job->choice);
        else
            gg_maze_apply_symmetry(&game.maze, job->choice);
        source->kernel->set(job->batch, i, &game);
    }
}

gg_status gg_batch_transform(const gg_batch *batch, int symmetry, gg_batch **transformed) {
    if (!within(symmetry, 0, GG_SYMMETRIES - 1)) return GG_BAD_ARGUMENT;
    gg_batch model = *batch;
    /* Only the size changes: Maze's cubes are still dealt to their own corners. */
    if (model.is_zbot) gg_zbot_apply_symmetry(&model.new_game.zbot, symmetry);
    gg_status status = gg_batch_allocate(&model, batch->games, transformed);
    if (status) return status;
    gg_batch_reseed(*transformed, batch->seed, batch->deals);
    gathering from = {{.batch = *transformed, .choice = symmetry}, batch, NULL};
    gg_batch_run(&from.job, transform_task, batch->is_zbot ? 200 : 60);
    return GG_OK;
}
