/* Shares a run's games out among threads. A game may take nanoseconds or minutes, so each thread
 * sizes its own chunks of games. They count in order, so a stopped run has no gaps. */
#include <stdatomic.h>
#include <stdlib.h>

#include "engine/match_worker.h"
#include "platform/threads.h"

_Static_assert(sizeof(gg_tally) == 384 && sizeof(gg_result) == 32, "these sizes are public");

static const gg_run_options RUN_DEFAULTS = {.struct_size = sizeof RUN_DEFAULTS, .games = 1000000};
static const gg_lineup LINEUP_DEFAULTS = {.struct_size = sizeof LINEUP_DEFAULTS};

/* How a thread sizes its chunks. */
typedef struct {
    double first_games, fewest_games;
    double seconds;     /* that a chunk should take */
    double most_growth; /* from one chunk to the next */
    uint64_t ahead;     /* the chunks by which each other thread may pass a slow one */
} chunk_pace;

static const chunk_pace PLAIN_PACE = {1, 1, 0.01, 2, 64};
/* A kernel's lanes stand empty as each chunk drains, so its chunks are longer. */
static const chunk_pace LANE_PACE = {1024, 256, 0.1, 64, 4};
/* Where they hold their moves, a few long games may be all that fits. */
static const chunk_pace LANE_PACE_WITH_MOVES = {32, 16, 0.1, 64, 3};
/* Where the lanes ask plain bots, one game may take a second. */
static const chunk_pace LANE_PACE_WITH_BOTS = {8, 1, 0.1, 16, 16};

enum { BLOCK_ACTIONS = 1000000 }; /* about as many as a chunk may hold */

typedef struct {
    match_totals totals;
    game_block block;
    bool is_over;
} chunk;

typedef struct {
    any_game start; /* a copy, because a callback may touch the caller's */
    gg_run_options options;
    match_plan plan;
    const chunk_pace *pace;
    uint64_t threads;
    atomic_int status; /* not GG_OK once the run is to stop */
    /* Whether the games are played on the caller's thread although it has progress to report, so
     * that they must make time for that themselves. */
    bool reports_between_moves;
    double next_report;

    gg_monitor monitor; /* guards the rest */
    chunk *ring;
    uint64_t ring_size, claimed, counted; /* in chunks */
    uint64_t games_claimed;
    bool is_counting; /* a thread is, or the caller has refused a block and none may again */
    match_totals totals;
} match;

void gg_run_defaults(gg_run_options *options, size_t struct_size) {
    write_defaults(options, struct_size, &RUN_DEFAULTS, sizeof RUN_DEFAULTS);
}

void gg_lineup_defaults(gg_lineup *lineup, size_t struct_size) {
    write_defaults(lineup, struct_size, &LINEUP_DEFAULTS, sizeof LINEUP_DEFAULTS);
}

static gg_status status_of(match *run) {
    return atomic_load_explicit(&run->status, memory_order_relaxed);
}

static void stop(match *run, gg_status why) {
    gg_lock(&run->monitor);
    if (!status_of(run)) atomic_store(&run->status, why);
    gg_wake_all(&run->monitor);
    gg_unlock(&run->monitor);
}

static void report_progress(void *context) {
    match *run = context;
    gg_lock(&run->monitor);
    uint64_t games = run->totals.tally.games;
    gg_unlock(&run->monitor);
    if (!status_of(run) && run->options.progress(run->options.context, games))
        stop(run, GG_STOPPED);
}

static int has_stopped(void *context) {
    match *run = context;
    if (run->reports_between_moves && gg_now() >= run->next_report) {
        run->next_report = gg_now() + WATCH_SECONDS;
        report_progress(run);
    }
    return status_of(run);
}

static double lesser(double a, double b) { return a < b ? a : b; }
static double greater(double a, double b) { return a > b ? a : b; }

static uint64_t divide_up(uint64_t total, uint64_t parts) {
    return total / parts + (total % parts != 0);
}

/* The size of the next chunk of a thread that has `played` so many games. Threads end together if
 * each keeps to its even share, and then helps with a part of what slower ones have left. */
static uint64_t chunk_games(const match *run, double wanted, uint64_t played) {
    if (run->plan.extras.batched_bots) /* their calls must not depend on the clock */
        return BATCHED_GAMES - BATCHED_GAMES % group_size(&run->plan);
    double share = (double)divide_up(run->options.games, run->threads) - (double)played;
    double part = (double)divide_up(run->options.games - run->games_claimed, run->threads);
    return (uint64_t)greater(lesser(wanted, greater(share, part)), run->pace->fewest_games);
}

/* Claims whole groups, as far as the run has them. Returns NULL once there is nothing to play. */
static chunk *claim(match *run, double wanted, uint64_t played, uint64_t *first, uint64_t *games) {
    uint64_t group = group_size(&run->plan);
    gg_lock(&run->monitor);
    while (run->claimed - run->counted == run->ring_size && !status_of(run)) gg_wait(&run->monitor);
    uint64_t left = status_of(run) ? 0 : run->options.games - run->games_claimed;
    *first = run->options.first_game + run->games_claimed;
    *games = divide_up(chunk_games(run, wanted, played), group) * group - *first % group;
    if (*games > left) *games = left;
    run->games_claimed += *games;
    chunk *claimed = left ? &run->ring[run->claimed % run->ring_size] : NULL;
    if (left) run->claimed++;
    gg_unlock(&run->monitor);
    return claimed;
}

static void merge_totals(match_totals *total, const match_totals *part) {
    tally_merge(&total->tally, &part->tally);
    gg_standings_merge(&total->standings, &part->standings);
    for (int i = 0; i < part->different.count; i++)
        game_set_add(&total->different, part->different.fingerprints[i]);
}

/* Gives the caller a block, while other threads go on. Returns whether it was accepted. */
static bool hand_over(match *run, game_block *block) {
    gg_unlock(&run->monitor);
    bool is_refused = run->plan.extras.keep(run->plan.lineup.context, block);
    gg_block_free(block);
    if (is_refused) stop(run, GG_STOPPED);
    gg_lock(&run->monitor);
    return !is_refused;
}

/* Counts the chunks that are over and have none missing before them. */
static void count_chunks(match *run) {
    run->is_counting = true;
    for (;; run->counted++) {
        chunk *next = &run->ring[run->counted % run->ring_size];
        if (!next->is_over) break;
        if (run->plan.extras.keep && !hand_over(run, &next->block)) return;
        merge_totals(&run->totals, &next->totals);
        next->is_over = false;
        gg_wake_all(&run->monitor);
    }
    run->is_counting = false;
}

static void hand_in(match *run, chunk *played, const match_totals *totals) {
    gg_lock(&run->monitor);
    played->totals = *totals;
    played->is_over = true;
    if (!run->is_counting) count_chunks(run);
    gg_unlock(&run->monitor);
}

/* The games that would suit a thread after it has played a chunk in so many seconds. */
static double games_to_want(const match *run, const game_block *block, double games,
                            double seconds) {
    const chunk_pace *pace = run->pace;
    double growth = pace->seconds / (seconds + pace->seconds / pace->most_growth);
    double wanted = lesser((games + 1) * growth, MAX_CHUNK_GAMES - GG_MAX_PLAYERS);
    if (!block->offsets) return wanted;
    double per_game = block->setup_length + block->offsets[block->games] / games;
    return lesser(wanted, BLOCK_ACTIONS / per_game);
}

static gg_status play_chunks(match *run, match_worker *worker) {
    double wanted = run->pace->first_games;
    uint64_t played = 0;
    for (;;) {
        uint64_t first, games;
        chunk *own = claim(run, wanted, played, &first, &games);
        if (!own) return GG_OK;
        double began = gg_now();
        gg_status status = gg_match_worker_play(worker, first, (uint32_t)games, &own->block);
        if (status) return status;
        wanted = games_to_want(run, &own->block, (double)games, gg_now() - began);
        hand_in(run, own, &worker->totals);
        played += games;
    }
}

static void hand_in_heat(match *run, const heat_maps *own) {
    gg_lock(&run->monitor);
    for (int p = 0; p < run->plan.players; p++)
        for (int layer = 0; layer < HEAT_LAYERS; layer++)
            for (int s = 0; s < HEAT_SQUARES; s++)
                heat_add(&run->plan.extras.heat->counts[p][layer][s], own->counts[p][layer][s]);
    gg_unlock(&run->monitor);
}

/* Returns false, and leaves the games to other threads, if there is no memory for this one. */
static bool try_to_work(match *run) {
    match_worker worker;
    gg_status status = gg_match_worker_init(&worker, &run->plan);
    bool has_memory = status != GG_NO_MEMORY;
    if (!status) status = play_chunks(run, &worker);
    if (!status && worker.plain.heat) hand_in_heat(run, worker.plain.heat);
    if (status && has_memory) stop(run, status);
    gg_match_worker_free(&worker);
    return has_memory;
}

static void work(void *run) { try_to_work(run); }

static bool needs_callers_thread(const match_plan *plan) {
    return plan->lineup.choose || plan->lineup.played || plan->extras.batched_bots;
}

/* The caller's thread plays alone if the lineup needs that, or if no other thread could. */
static void play_on_threads(match *run) {
    const gg_run_options *options = &run->options;
    if (!needs_callers_thread(&run->plan)) {
        gg_run_threads((int)run->threads, work, options->progress ? report_progress : NULL, run);
        if (status_of(run) || run->games_claimed == options->games) return;
    }
    run->reports_between_moves = options->progress;
    if (!try_to_work(run)) stop(run, GG_NO_MEMORY);
}

static bool read_run_options(gg_run_options *options, const gg_run_options *given) {
    *options = RUN_DEFAULTS;
    if (!read_options(options, sizeof *options, given)) return false;
    return within(options->threads, 0, GG_MAX_THREADS) &&
           (!options->games || options->games - 1 <= UINT64_MAX - options->first_game);
}

static bool read_lineup(gg_lineup *lineup, const gg_lineup *given, int players) {
    *lineup = LINEUP_DEFAULTS;
    if (!read_options(lineup, sizeof *lineup, given)) return false;
    for (int p = 0; p < players; p++)
        if (!within(lineup->seats[p], 0, GG_MAX_PLAYERS - 1)) return false;
    return within(lineup->setup, GG_SETUP_RANDOM, GG_SETUP_BOTS) && within(lineup->rotate, 0, 1);
}

/* Checks what the caller gave, and settles how it is to be played. */
static gg_status plan_run(match *run, const gg_game_type *type, const gg_lineup *lineup,
                          const gg_run_options *given, const match_extras *extras) {
    gg_status status = type->check(&run->start);
    if (status) return status;
    game_summary start = type->summary(&run->start);
    if (start.end) return GG_GAME_OVER;
    const gg_run_options *options = &run->options;
    if (!read_run_options(&run->options, given)) return GG_BAD_ARGUMENT;
    run->plan = (match_plan){.type = type,
                             .start = &run->start,
                             .players = start.players,
                             .seed_key = seed_key(options->seed),
                             .options = options,
                             .extras = *extras,
                             .stop = {has_stopped, run}};
    if (!read_lineup(&run->plan.lineup, lineup, start.players)) return GG_BAD_ARGUMENT;
    run->plan.keeps_actions = run->plan.lineup.finished || extras->keeps_moves;
    status = gg_match_choose_playout(&run->plan);
    if (status) return status;

    run->pace = !run->plan.playout           ? &PLAIN_PACE
                : run->plan.policy.asks_bots ? &LANE_PACE_WITH_BOTS
                : extras->keeps_moves        ? &LANE_PACE_WITH_MOVES
                                             : &LANE_PACE;
    uint64_t most_chunks = divide_up(options->games, (uint64_t)run->pace->fewest_games);
    run->threads = (uint64_t)gg_threads_to_use(options->threads);
    if (run->threads > most_chunks) run->threads = most_chunks;
    if (!run->threads || needs_callers_thread(&run->plan)) run->threads = 1;
    run->ring_size = 1 + (run->threads - 1) * run->pace->ahead;
    if (run->ring_size > most_chunks) run->ring_size = most_chunks + 1;
    return GG_OK;
}

gg_status gg_match(const gg_game_type *type, const void *start, const gg_lineup *lineup,
                   const gg_run_options *options, gg_tally *tally, gg_standings *standings,
                   const match_extras *extras) {
    match run = {.monitor = GG_NEW_MONITOR, .totals = EMPTY_TOTALS};
    __builtin_memcpy(&run.start, start, type->state_size);
    gg_status status = plan_run(&run, type, lineup, options, extras);
    if (status) return status;
    if (standings && run.options.games > GG_MAX_MATCH_GAMES) return GG_BAD_ARGUMENT;
    run.ring = calloc((size_t)run.ring_size, sizeof *run.ring);
    if (!run.ring) return GG_NO_MEMORY;

    play_on_threads(&run);
    status = status_of(&run);
    for (uint64_t i = 0; i < run.ring_size; i++) gg_block_free(&run.ring[i].block);
    free(run.ring);
    gg_monitor_destroy(&run.monitor);
    if (status != GG_OK && status != GG_STOPPED) return status;
    *tally = run.totals.tally;
    if (!tally->games) tally->shortest = 0;
    if (standings) *standings = run.totals.standings;
    if (extras->report) *extras->report = (match_report){run.plan.kernel, run.totals.different};
    return tally->games == run.options.games ? GG_OK : status;
}
