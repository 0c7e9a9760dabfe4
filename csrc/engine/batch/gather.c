/* Moving games into, out of and between batches. */
#include <string.h>

#include "engine/batch/batch.h"

static gg_status check_slot(const gg_game_type *type, const gg_batch *batch, size_t index) {
    return batch->type != type ? GG_OTHER_GAME : index >= batch->games ? GG_BAD_INDEX : GG_OK;
}

gg_status gg_batch_get(const gg_game_type *type, const gg_batch *batch, size_t index, void *game) {
    gg_status status = check_slot(type, batch, index);
    if (!status) batch->kernel->get(batch, index, game);
    return status;
}

gg_status gg_batch_set(const gg_game_type *type, gg_batch *batch, size_t index, const void *game) {
    gg_status status = type->summary(game).in_setup ? GG_WRONG_PHASE : type->check(game);
    if (!status) status = check_slot(type, batch, index);
    if (status) return status;
    if (!options_are_alike(type->options, &batch->new_game, game)) return GG_OTHER_OPTIONS;
    batch->kernel->set(batch, index, game);
    return GG_OK;
}

void gg_batch_new_game(const gg_batch *batch, void *game) {
    memcpy(game, &batch->new_game, batch->type->state_size);
}

/* ---- Between batches, which may be on different kernels ---- */

GG_INLINE uint8_t *lane_of(const gg_batch *batch, size_t index) {
    const gg_game_kernel *kernel = batch->kernel;
    size_t block = index >> __builtin_ctz((unsigned)kernel->lanes);
    size_t lane = index & (kernel->lanes - 1);
    return batch->blocks + block * kernel->block_bytes + lane * kernel->lane_bytes;
}

GG_INLINE void copy_lane(const gg_batch *to, size_t slot, const gg_batch *from, size_t index) {
    size_t lane_bytes = to->kernel->lane_bytes;
    size_t to_stride = to->kernel->lanes * lane_bytes;
    size_t from_stride = from->kernel->lanes * lane_bytes;
    uint8_t *target = lane_of(to, slot);
    uint8_t *stop = target + to->kernel->block_bytes - to_stride;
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
    if (batch->type != source->type) return GG_OTHER_GAME;
    if (!options_are_alike(batch->type->options, &batch->new_game, &source->new_game))
        return GG_OTHER_OPTIONS;
    if (!all_within(batch, indices, source->games)) return GG_BAD_INDEX;
    for (size_t i = 0; i < source->games; i++) copy_lane(batch, indices[i], source, i);
    return GG_OK;
}

static void transform_task(batch_job *job, size_t first, size_t stop) {
    const gg_batch *source = ((const gathering *)job)->source;
    for (size_t i = first; i < stop; i++) {
        any_game game;
        source->kernel->get(source, i, &game);
        source->type->transform(&game, job->choice);
        source->kernel->set(job->batch, i, &game);
    }
}

gg_status gg_batch_transform(const gg_batch *batch, int symmetry, gg_batch **transformed) {
    if (!within(symmetry, 0, GG_SYMMETRIES - 1)) return GG_BAD_ARGUMENT;
    gg_batch model = *batch;
    /* Only the options turn, such as the board's size: later deals begin as any new game does. */
    any_options options;
    batch->type->transform(&model.new_game, symmetry);
    batch->type->options_of(&model.new_game, &options);
    batch->type->init(&model.new_game, &options);
    gg_status status = gg_batch_allocate(&model, batch->games, transformed);
    if (status) return status;
    gg_batch_reseed(*transformed, batch->seed, batch->deals);
    gathering from = {{.batch = *transformed, .choice = symmetry}, batch, NULL};
    gg_batch_run(&from.job, transform_task, batch->type->costs.transform);
    return GG_OK;
}
