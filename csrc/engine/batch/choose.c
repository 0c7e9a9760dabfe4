/* A bot's choice in each game of a batch. */
#include <stdlib.h>

#include "engine/batch/batch.h"
#include "games/common/bot.h"
#include "grid/stream.h"
#include "platform/threads.h"

/* Only a search looks for a stop by itself, so greedy looks before each claim of games. */
enum { GREEDY_GAMES_PER_CLAIM = 64, GREEDY_NANOSECONDS = 600, NODE_NANOSECONDS = 2000 };

/* The least work that repays starting a thread and filling its bot's tables. */
enum { NANOSECONDS_PER_THREAD = 1000000 };

typedef struct {
    batch_job job;
    gg_bot *bot;
    const gg_mcts_options *mcts_options; /* if whole searches are wanted, and not just choices */
    size_t games_per_claim;
    atomic_size_t claimed;
    atomic_bool stopped;
} choosing;

static gg_status ask_bot(const batch_job *job, size_t index, gg_bot *bot) {
    const gg_batch *batch = job->batch;
    size_t per_game = actions_per_game(batch);
    unsigned picked = picked_actions(job->input, index, per_game);
    if (!picked) return GG_OK;
    any_game game;
    batch->kernel->get(batch, index, &game);
    if (batch->type->summary(&game).end) return GG_OK;
    gg_stream stream = stream_for_key(seed_key(job->seeds[index]), 0);
    EACH_BIT(p, picked) {
        int action;
        gg_status status = batch->type->choose(bot, &game, p, &stream, &action);
        if (status) return status;
        ((uint8_t *)job->output)[index * per_game + p] = (uint8_t)action;
    }
    return GG_OK;
}

static gg_status search_whole_tree(const choosing *shared, size_t index, gg_bot *bot) {
    const gg_batch *batch = shared->job.batch;
    any_game game;
    mcts_tree tree;
    batch->kernel->get(batch, index, &game);
    gg_stream stream = gg_stream_for(shared->mcts_options->seed, index);
    gg_status status = GG_OK;
    if (batch->type->summary(&game).end)
        gg_tree_plant(&tree, batch->type->mcts, bot->kernel, &game, batch->players, bot->arena,
                      bot->arena_bytes, stream);
    else
        status = batch->type->grow_mcts(bot, &game, stream, shared->mcts_options->explores, &tree);
    gg_mcts_report(batch, index, &tree, shared->job.output);
    return status;
}

static void ask_until_done(choosing *shared, gg_bot *bot) {
    const gg_bot_options *options = &bot->options;
    size_t games = shared->job.batch->games;
    size_t size = shared->games_per_claim;
    for (;;) {
        size_t first = atomic_fetch_add(&shared->claimed, size);
        if (first >= games) return;
        bool stopped = options->stop && options->stop(options->context);
        for (size_t i = first; i < first + size && i < games && !stopped; i++) {
            gg_status status = shared->mcts_options ? search_whole_tree(shared, i, bot)
                                                    : ask_bot(&shared->job, i, bot);
            stopped = status == GG_STOPPED;
        }
        if (!stopped) continue;
        atomic_store(&shared->stopped, true);
        return;
    }
}

static int has_stopped(void *shared) { return atomic_load(&((choosing *)shared)->stopped); }

/* A thread that gets no memory leaves the games to the others. */
static void ask_a_copy(void *context) {
    choosing *shared = context;
    gg_bot_options options = shared->bot->options;
    options.stop = has_stopped;
    options.context = shared;
    size_t size = gg_bot_size(&options);
    void *memory = malloc(size);
    gg_bot *copy;
    if (!gg_bot_init(memory, size, &options, &copy)) ask_until_done(shared, copy);
    free(memory);
}

static void ask_the_original(void *shared) { ask_until_done(shared, ((choosing *)shared)->bot); }

static void look_for_stop(void *context) {
    choosing *shared = context;
    const gg_bot_options *options = &shared->bot->options;
    if (!has_stopped(shared) && options->stop && options->stop(options->context))
        atomic_store(&shared->stopped, true);
}

static int threads_worth_starting(const batch_job *job, const gg_bot *bot) {
    const gg_batch *batch = job->batch;
    if (bot->has_callers_clock) return 1;
    uint64_t choices = batch->games * actions_per_game(batch);
    size_t mask_length = job->input ? (size_t)choices : 0;
    for (size_t i = 0; i < mask_length; i++) choices -= !job->input[i];
    bool searches = bot_has_budget(&bot->options);
    double each = searches ? NODE_NANOSECONDS * (bot->likely_nodes + 10.0) : GREEDY_NANOSECONDS;
    double threads =
        (double)choices * each * batch->type->costs.bot_factor / NANOSECONDS_PER_THREAD;
    if (threads < 2 || batch->games < 2) return 1;
    int allowed = smaller(gg_threads_to_use(batch->threads), (int)batch->games);
    return threads < allowed ? (int)threads : allowed;
}

static gg_status ask_on_threads(choosing *shared) {
    shared->games_per_claim = bot_has_budget(&shared->bot->options) ? 1 : GREEDY_GAMES_PER_CLAIM;
    gg_run_with_helpers(threads_worth_starting(&shared->job, shared->bot) - 1, ask_a_copy,
                        ask_the_original, look_for_stop, shared);
    return has_stopped(shared) ? GG_STOPPED : GG_OK;
}

gg_status gg_batch_consult(const gg_batch *batch, gg_bot *bot, const gg_mcts_options *options,
                           const mcts_outputs *out) {
    if (bot->options.kind != GG_BOT_MCTS) return GG_BAD_ARGUMENT;
    return ask_on_threads(
        &(choosing){{.batch = batch, .output = (void *)out}, bot, .mcts_options = options});
}

gg_status gg_batch_choose(const gg_batch *batch, gg_bot *bot, const uint64_t *seeds,
                          const uint8_t *mask, uint8_t *actions) {
    const gg_bot_options *options = &bot->options;
    choosing shared = {{.batch = batch, .input = mask, .output = actions, .seeds = seeds},
                       .bot = bot};
    if (bot_fits_lanes(options)) {
        shared.job.choice = bot_slip(options);
        gg_batch_run(&shared.job, batch->kernel->choose,
                     batch->type->costs.random_choice * (shared.job.choice == GG_CERTAIN ? 1 : 16));
        return GG_OK;
    }
    return ask_on_threads(&shared);
}
