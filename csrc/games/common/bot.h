/* What the bots of both games share: their memory and their budget.
 *
 * Bots count in whole numbers only, so that they choose alike on every CPU. */
#ifndef GG_GAMES_COMMON_BOT_H
#define GG_GAMES_COMMON_BOT_H

#include <stdbool.h>

#include "glowgrid.h"
#include "platform/compiler.h"

/* A bot's tables, which outlast a call, and then the arena in which a search grows. */
enum { BOT_TABLE_BYTES = 116 << 10, BOT_LEAST_ARENA = 72 << 10 };

struct gg_bot {
    gg_bot_options options;
    bool tables_are_ready, has_callers_clock;
    bool shuns_solver; /* only a benchmark sets this, to measure deep against the solver */
    int kernel;        /* for the networks of quick and deep */
    void *tables, *arena;
    uint32_t arena_bytes, likely_nodes;
};

/* Checks a caller's options, and fills in what they lack. */
bool gg_read_bot_options(gg_bot_options *options, const gg_bot_options *given);

/* The build defines GG_WITHOUT_QUICK where it leaves out the quick bot and its tables. */
#ifdef GG_WITHOUT_QUICK
#define QUICK_IS_BUILT false
#else
#define QUICK_IS_BUILT true
#endif

/* The same for the deep bot. Test these right at a call, or an unoptimised build will not link. */
#ifdef GG_WITHOUT_DEEP
#define DEEP_IS_BUILT false
#else
#define DEEP_IS_BUILT true
#endif

/* The bots that the kernels can play. They have no memory of their own, and favour no direction. */
GG_INLINE bool bot_fits_lanes(const gg_bot_options *options) {
    return options->kind == GG_BOT_RANDOM || options->kind == GG_BOT_QUICK;
}

GG_INLINE bool is_deep(const gg_bot *bot) { return bot->options.kind == GG_BOT_DEEP; }

GG_INLINE bool bot_gives_hints(const gg_bot_options *options) {
    return options->kind == GG_BOT_SEARCH || options->kind == GG_BOT_DEEP;
}

GG_INLINE bool bot_has_budget(const gg_bot_options *options) {
    return bot_gives_hints(options) || options->kind == GG_BOT_MCTS;
}

/* The random bot is one that always slips, so this tells apart all the bots that fit lanes. */
GG_INLINE int bot_slip(const gg_bot_options *options) {
    return options->kind == GG_BOT_RANDOM ? GG_CERTAIN : options->slip;
}

GG_INLINE bool bot_sees_turned(const gg_bot_options *options) {
    return options->kind == GG_BOT_DEEP || (options->turned && !bot_fits_lanes(options));
}

/* A node is a position that a search adds to its tree and evaluates. Smaller jobs cost ticks. */
enum { TICKS_PER_NODE = 64, WHOLE_BUDGET = 1 << 16 };

typedef struct {
    const gg_bot_options *options;
    uint64_t ticks, next_look, began;
    unsigned used; /* of WHOLE_BUDGET, at the last look */
    bool stopped;
} bot_budget;

bot_budget gg_budget_begin(const gg_bot_options *options);
void gg_budget_look(bot_budget *budget);

GG_INLINE void budget_spend(bot_budget *budget, unsigned ticks) {
    budget->ticks += ticks;
    if (budget->ticks >= budget->next_look) gg_budget_look(budget);
}

GG_INLINE bool budget_lasts(const bot_budget *budget) { return budget->used < WHOLE_BUDGET; }

GG_INLINE uint32_t square_root(uint32_t value) {
    uint32_t root = 0;
    for (uint32_t bit = UINT32_C(1) << floor_log2(value | 1) / 2; bit; bit >>= 1)
        if ((root | bit) * (root | bit) <= value) root |= bit;
    return root;
}

/* 65,536, halved so many times. `behind` counts in parts of `per_halving`, a power of two. */
GG_INLINE uint32_t halved_odds(uint32_t behind, uint32_t per_halving) {
    uint32_t part = behind % per_halving * (65536 / per_halving);
    uint32_t fall = part * (44032 - (part * 11264 >> 16)) >> 16; /* a parabola, within 0.3% */
    return (65536 - fall) >> smaller((int)(behind / per_halving), 31);
}

/* The largest power of two that is at most `count`, which is not 0. */
GG_INLINE uint32_t power_of_two_within(uint32_t count) { return UINT32_C(1) << floor_log2(count); }

#endif
