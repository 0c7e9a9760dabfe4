/* Making, dealing, copying and freeing batches. */
#include <stdlib.h>
#include <string.h>

#include "engine/batch/batch.h"
#include "platform/os.h"

static const gg_batch_options DEFAULTS = {.struct_size = sizeof DEFAULTS};

void gg_batch_defaults(gg_batch_options *options, size_t struct_size) {
    write_defaults(options, struct_size, &DEFAULTS, sizeof DEFAULTS);
}

/* A batch is one allocation: the struct, the deals, and the blocks on the next cache line. */
static uint64_t allocation_size(const gg_batch *batch) {
    return sizeof *batch + (uint64_t)batch->games * sizeof *batch->deals + GG_CACHE_LINE +
           (uint64_t)batch_blocks(batch) * batch->kernel->block_bytes;
}

gg_status gg_batch_allocate(const gg_batch *model, size_t games, gg_batch **made) {
    if (games > GG_MAX_BATCH) return GG_TOO_MANY_GAMES;
    gg_batch sized = *model;
    sized.games = games;
    uint64_t size = allocation_size(&sized);
    gg_batch *batch = size <= PTRDIFF_MAX ? calloc(1, (size_t)size) : NULL;
    if (!batch) return GG_NO_MEMORY;
    /* A step touches a little of every block, so small pages would keep missing the TLB. */
    gg_prefer_huge_pages(batch, (size_t)size);
    *batch = sized;
    batch->deals = (uint64_t *)(batch + 1);
    uint8_t *after_deals = (uint8_t *)(batch->deals + games);
    batch->blocks = after_deals + padding_after(after_deals, GG_CACHE_LINE);
    if (games)
        batch->kernel->clear(batch->blocks +
                             (batch_blocks(batch) - 1) * batch->kernel->block_bytes);
    *made = batch;
    return GG_OK;
}

gg_status gg_batch_new(const gg_game_type *type, size_t games, const void *rules,
                       const gg_batch_options *given, gg_batch **batch) {
    gg_batch model = {.type = type};
    gg_status status = type->init(&model.new_game, rules);
    if (status) return status;
    gg_batch_options options = DEFAULTS;
    if (!read_options(&options, sizeof options, given) ||
        !within(options.threads, 0, GG_MAX_THREADS))
        return GG_BAD_ARGUMENT;
    status = gg_kernel_find(options.kernel, &model.kernel_number);
    if (status) return status;
    model.kernel = type->kernels[model.kernel_number];
    model.players = type->summary(&model.new_game).players;
    model.threads = options.threads;
    model.seed = options.seed;
    status = gg_batch_allocate(&model, games, batch);
    if (!status) gg_batch_reset(*batch, NULL);
    return status;
}

void gg_batch_free(gg_batch *batch) { free(batch); }

size_t gg_batch_size(const gg_batch *batch) { return batch->games; }

uint64_t gg_batch_seed(const gg_batch *batch) { return batch->seed; }

size_t gg_batch_bytes(const gg_batch *batch) { return (size_t)allocation_size(batch); }

void gg_batch_deal(gg_batch *batch, const uint8_t *mask, const uint64_t *seeds) {
    size_t dealt = mask ? 0 : batch->games;
    for (size_t i = 0; mask && i < batch->games; i += UINT16_MAX) {
        uint16_t picked = 0; /* narrow, so that the count vectorises well */
        size_t stop = batch->games - i < UINT16_MAX ? batch->games : i + UINT16_MAX;
        for (size_t j = i; j < stop; j++) picked += mask[j] != 0;
        dealt += picked;
    }
    if (!dealt) return;
    unsigned cost = (unsigned)((uint64_t)dealt * batch->type->costs.deal / batch->games);
    batch_job job = {.batch = batch, .input = mask, .seeds = seeds};
    gg_batch_run(&job, batch->kernel->deal, cost);
}

void gg_batch_reset(gg_batch *batch, const uint8_t *mask) { gg_batch_deal(batch, mask, NULL); }

void gg_batch_reseed(gg_batch *batch, uint64_t seed, const uint64_t *deals) {
    batch->seed = seed;
    for (size_t i = 0; i < batch->games; i++) batch->deals[i] = deals ? deals[i] : 0;
}

gg_status gg_batch_copy(const gg_batch *batch, gg_batch **copy) {
    gg_status status = gg_batch_allocate(batch, batch->games, copy);
    if (status) return status;
    gg_batch_reseed(*copy, batch->seed, batch->deals);
    memcpy((*copy)->blocks, batch->blocks, batch_blocks(batch) * batch->kernel->block_bytes);
    return GG_OK;
}
