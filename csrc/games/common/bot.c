/* Lays a bot out in its caller's memory, and keeps its budget. */
#include "games/common/bot.h"

#include "games/common/mcts.h"
#include "platform/struct_size.h"
#include "simd/kernels.h"

#if __STDC_HOSTED__
#include "platform/os.h"

static uint64_t system_clock(void *context) {
    (void)context;
    return (uint64_t)(gg_now() * 1e6);
}

static gg_status find_kernel(int *kernel) { return gg_kernel_find(NULL, kernel); }
#else
#define system_clock NULL

static gg_status find_kernel(int *kernel) {
    *kernel = KERNEL_portable;
    return GG_OK;
}
#endif

enum {
    HEAD_BYTES = 2 * GG_CACHE_LINE,
    MICROSECONDS_PER_NODE = 4, /* roughly; it only sizes the work */
    MOST_ARENA = 64 << 20,
    ARENA_PER_NODE = 256,
    ARENA_PER_SIMULATION = 8 << 10, /* the most, in Maze; pages that it never uses cost nothing */
    TICKS_BETWEEN_LOOKS = 2 * TICKS_PER_NODE
};
_Static_assert(sizeof(gg_bot) <= HEAD_BYTES, "the tables follow the struct");

static const gg_bot_options DEFAULTS = {
    .struct_size = sizeof DEFAULTS, .kind = GG_BOT_SEARCH, .nodes = 5000};

void gg_bot_defaults(gg_bot_options *options, size_t struct_size) {
    write_defaults(options, struct_size, &DEFAULTS, sizeof DEFAULTS);
}

static bool has_revision(int kind, int revision) {
    return kind == GG_BOT_MCTS && (revision == 1 || revision == GG_MCTS_REVISION);
}

bool gg_read_bot_options(gg_bot_options *options, const gg_bot_options *given) {
    *options = DEFAULTS;
    if (!read_options(options, sizeof *options, given)) return false;
    options->struct_size = sizeof *options;
    if (!within(options->turned, 0, 1) || !within(options->slip, 0, GG_CERTAIN)) return false;
    if (options->revision && !has_revision(options->kind, options->revision)) return false;
    if (options->kind == GG_BOT_QUICK) return QUICK_IS_BUILT;
    if (!bot_has_budget(options)) return within(options->kind, GG_BOT_RANDOM, GG_BOT_GREEDY);
    if (options->kind == GG_BOT_MCTS && (!QUICK_IS_BUILT || options->nodes > GG_MAX_SIMULATIONS))
        return false;
    if (options->kind == GG_BOT_DEEP && !DEEP_IS_BUILT) return false;
    if (!options->clock) options->clock = system_clock;
    return options->nodes <= GG_MAX_NODES && options->microseconds <= GG_MAX_MICROSECONDS &&
           (options->microseconds ? options->clock != NULL : options->nodes != 0);
}

static uint32_t likely_nodes(const gg_bot_options *options) {
    return options->nodes ? options->nodes : options->microseconds / MICROSECONDS_PER_NODE;
}

static uint32_t arena_bytes(const gg_bot_options *options) {
    if (!bot_has_budget(options)) return 0;
    uint64_t nodes = (uint64_t)likely_nodes(options) * (options->nodes ? 1 : 4); /* for fast CPUs */
    bool is_mcts = options->kind == GG_BOT_MCTS;
    uint64_t wanted =
        BOT_LEAST_ARENA + (is_mcts ? (nodes + 2) * ARENA_PER_SIMULATION : nodes * ARENA_PER_NODE);
    uint32_t most = is_mcts ? MOST_TREE_BYTES : MOST_ARENA;
    return wanted < most ? (uint32_t)wanted : most;
}

size_t gg_bot_size(const gg_bot_options *given) {
    gg_bot_options options;
    if (!gg_read_bot_options(&options, given)) return 0;
    return GG_CACHE_LINE + HEAD_BYTES + (bot_fits_lanes(&options) ? 0 : BOT_TABLE_BYTES) +
           arena_bytes(&options);
}

gg_status gg_bot_init(void *memory, size_t size, const gg_bot_options *given, gg_bot **made) {
    gg_bot bot = {.tables_are_ready = false};
    if (!gg_read_bot_options(&bot.options, given)) return GG_BAD_ARGUMENT;
    if (!memory || size < gg_bot_size(given)) return GG_NO_MEMORY;
    bool needs_kernel = bot.options.kind == GG_BOT_QUICK || bot_has_budget(&bot.options);
    gg_status status = needs_kernel ? find_kernel(&bot.kernel) : GG_OK;
    if (status) return status;
    uint8_t *aligned = (uint8_t *)memory + padding_after(memory, GG_CACHE_LINE);
    bot.has_callers_clock = bot.options.microseconds && bot.options.clock != system_clock;
    bot.tables = aligned + HEAD_BYTES;
    bot.arena_bytes = arena_bytes(&bot.options);
    bot.likely_nodes = likely_nodes(&bot.options);
    bot.arena = bot.arena_bytes ? aligned + HEAD_BYTES + BOT_TABLE_BYTES : NULL;
    *made = (gg_bot *)aligned;
    **made = bot;
    return GG_OK;
}

bot_budget gg_budget_begin(const gg_bot_options *options) {
    return (bot_budget){.options = options,
                        .began = options->microseconds ? options->clock(options->context) : 0};
}

static unsigned share_used(uint64_t spent, uint64_t limit) {
    return spent >= limit ? WHOLE_BUDGET : (unsigned)(spent * WHOLE_BUDGET / limit);
}

void gg_budget_look(bot_budget *budget) {
    const gg_bot_options *options = budget->options;
    budget->next_look = budget->ticks + TICKS_BETWEEN_LOOKS;
    if (options->nodes)
        budget->used = share_used(budget->ticks, (uint64_t)options->nodes * TICKS_PER_NODE);
    if (options->microseconds) {
        unsigned used =
            share_used(options->clock(options->context) - budget->began, options->microseconds);
        if (used > budget->used) budget->used = used;
    }
    budget->stopped = budget->stopped || (options->stop && options->stop(options->context));
    if (budget->stopped) budget->used = WHOLE_BUDGET;
}
