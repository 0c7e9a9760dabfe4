/* What the batch tasks of all games share. Built per kernel, after LANES and lane_block are
 * defined. */
#ifndef GG_GAMES_COMMON_BATCH_TASKS_H
#define GG_GAMES_COMMON_BATCH_TASKS_H

#include "games/common/batch.h"
#include "grid/stream.h"
#include "simd/transfer.h"

enum { LANE_BYTES = VECTOR_BYTES / LANES };

action_narrower PER_KERNEL(gg_narrow);

/* One block, and which games it holds. */
typedef struct {
    lane_block *lanes;
    size_t first, count;
} span;

GG_INLINE lane_block *block_of(const gg_batch *batch, size_t index) {
    return (lane_block *)batch->blocks + index / LANES;
}

GG_INLINE span span_at(const gg_batch *batch, size_t first, size_t stop) {
    return (span){block_of(batch, first), first, stop - first < LANES ? stop - first : LANES};
}

#define EACH_SPAN(here, job, first, stop)                                                          \
    for (span here = span_at((job)->batch, first, stop); here.first < (stop);                      \
         here = span_at((job)->batch, here.first + here.count, stop))

/* Bit i: the job's mask picks lane i. */
GG_INLINE uint64_t picked_lanes(const batch_job *job, span here) {
    if (!job->input) return UINT64_MAX >> (64 - here.count);
    bytes mask = {0};
    copy_lanes(&mask, job->input + here.first, here.count, LANES);
    return b_bits(~b_is(mask, 0));
}

/* Starts to fetch a later block, which the CPU would not guess: few tasks read all of one. */
GG_INLINE void prefetch_ahead(const void *part, size_t size) {
    uintptr_t ahead = (uintptr_t)part + (4096 / sizeof(lane_block) + 1) * sizeof(lane_block);
    GG_UNROLL for (size_t i = 0; i < size; i += GG_CACHE_LINE) {
        __builtin_prefetch((const void *)(ahead + i));
    }
}

GG_INLINE void write_outcome(float *rewards, unsigned winners, int players) {
    for (int p = 0; p < players; p++) rewards[p] = (float)outcome_reward(winners, p);
}

GG_INLINE int observer_of(const batch_job *job, size_t game) {
    return job->input ? job->input[game] : job->choice;
}

/* Writes an element of the job's output, which holds `per_game` of them for each game. */
#define OUTPUT(type, job, game, per_game) ((type *)(job)->output + (game) * (size_t)(per_game))

GG_INLINE void write_bits(uint8_t *to, unsigned bits, int count) {
    for (int i = 0; i < count; i++) to[i] = bits >> i & 1;
}

/* Hands over one observer's planes that were drawn aside, as bytes. */
GG_INLINE void write_planes(const batch_job *job, size_t view, size_t count, size_t area,
                            const uint8_t *restrict drawn) {
    if (!job->scales) {
        __builtin_memcpy(OUTPUT(uint8_t, job, view, count *area), drawn, count * area);
        return;
    }
    float *restrict plane = OUTPUT(float, job, view, count *area);
    for (size_t p = 0; p < count; p++) {
        float scale = job->scales[p];
        for (size_t i = 0; i < area; i++) plane[i] = drawn[i] * scale;
        plane += area;
        drawn += area;
    }
}

/* Hashes each lane's values, 64 bits at a time. */
GG_OUT_OF_LINE void hash_task(batch_job *job, size_t first, size_t stop) {
    enum { VECTORS = sizeof(lane_block) / VECTOR_BYTES, GROUP = 8 / LANE_BYTES };
    EACH_SPAN(here, job, first, stop) {
        const bytes *vectors = (const bytes *)here.lanes;
        uint64_t hashes[LANES] = {0};
        for (int v = 0; v < VECTORS; v += GROUP)
            for (int lane = 0; lane < LANES; lane++) {
                uint64_t group = 0;
                GG_UNROLL for (int i = 0; i < GROUP; i++) {
                    if (v + i >= VECTORS) break;
                    uint64_t value = LANE_BYTES == 1 ? B_LANE(vectors[v + i], lane)
                                                     : W_LANE(vectors[v + i], lane);
                    group |= value << 8 * LANE_BYTES * i;
                }
                hashes[lane] = mix64(hashes[lane] ^ group);
            }
        __builtin_memcpy(OUTPUT(uint64_t, job, here.first, 1), hashes, here.count * sizeof *hashes);
    }
}

/* A game's gg_game_kernel, from its playout and the functions that its file defines under these
 * names. The JavaScript package has no batches, and is a fifth smaller without their tasks. */
#ifdef GG_WITHOUT_BATCHES
#define GAME_KERNEL(its_playout) {.playout = its_playout}
#else
#define GAME_KERNEL(its_playout)                                                                   \
    {.playout = its_playout,                                                                       \
     .lanes = LANES,                                                                               \
     .lane_bytes = LANE_BYTES,                                                                     \
     .block_bytes = sizeof(lane_block),                                                            \
     .clear = clear,                                                                               \
     .get = get,                                                                                   \
     .set = set,                                                                                   \
     .narrow = PER_KERNEL(gg_narrow),                                                              \
     .deal = deal,                                                                                 \
     .find_illegal = find_illegal,                                                                 \
     .move = move,                                                                                 \
     .validate = validate,                                                                         \
     .legal_mask = legal_mask,                                                                     \
     .choose = choose,                                                                             \
     .read = read_field,                                                                           \
     .observe = observe,                                                                           \
     .hash = hash_task}
#endif

#endif
