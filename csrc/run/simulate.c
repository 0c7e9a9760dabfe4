/* Runs random games in waves, on any number of threads. */
#include <pthread.h>

#include "base/options.h"
#include "maze/rules.h"
#include "run/kernel.h"
#include "run/tally.h"
#include "run/threads.h"
#include "zbot/rules.h"

_Static_assert(sizeof(gg_tally) == 384 && sizeof(gg_result) == 32, "these sizes are public");

/* A stop loses the wave in hand, and lanes stand empty for about 0.5 ms as each one drains. */
static const double WAVE_SECONDS = 0.2;
enum { FIRST_WAVE_GAMES_PER_THREAD = 1024, MAX_WAVE_GROWTH = 64 };

static const gg_run_options DEFAULTS = {.struct_size = sizeof DEFAULTS, .games = 1000000};

typedef struct {
    gg_run_options options;
    gg_playout *playout;
    gg_wave wave;
    atomic_int abandoned;
    pthread_mutex_t lock; /* guards `in_wave` */
    gg_tally in_wave, total;
} simulation;

void gg_run_defaults(gg_run_options *options, size_t struct_size) {
    write_defaults(options, struct_size, &DEFAULTS, sizeof DEFAULTS);
}

bool gg_read_run_options(gg_run_options *options, const gg_run_options *given) {
    *options = DEFAULTS;
    if (!read_options(options, sizeof *options, given) ||
        !within(options->threads, 0, GG_MAX_THREADS) ||
        (options->games && options->games - 1 > UINT64_MAX - options->first_game))
        return false;
    options->threads = gg_threads_to_use(options->threads);
    return true;
}

static void play_share(void *context) {
    simulation *run = context;
    gg_tally share = EMPTY_TALLY;
    run->playout(&run->wave, &share);
    pthread_mutex_lock(&run->lock);
    tally_merge(&run->in_wave, &share);
    pthread_mutex_unlock(&run->lock);
}

static void report_progress(void *context) {
    simulation *run = context;
    if (!run->options.progress || wave_is_abandoned(&run->wave)) return;
    if (run->options.progress(run->options.context, run->total.games))
        atomic_store(&run->abandoned, true);
}

static gg_status play_wave(simulation *run, uint32_t games) {
    run->wave.first_game = run->options.first_game + run->total.games;
    run->wave.games = games;
    atomic_store(&run->wave.claimed, 0);
    run->in_wave = EMPTY_TALLY;
    int claims = (int)((games + GAMES_PER_CLAIM - 1) / GAMES_PER_CLAIM);
    gg_status status =
        gg_run_threads(claims < run->options.threads ? claims : run->options.threads, play_share,
                       run->options.progress ? report_progress : NULL, run);
    if (status) return status;
    if (run->in_wave.games < games) return GG_STOPPED;
    tally_merge(&run->total, &run->in_wave);
    return GG_OK;
}

static gg_status play_waves(simulation *run) {
    double smallest = FIRST_WAVE_GAMES_PER_THREAD * run->options.threads, size = smallest;
    while (run->total.games < run->options.games) {
        uint64_t left = run->options.games - run->total.games;
        double began = gg_now();
        gg_status status = play_wave(run, left < (uint32_t)size ? (uint32_t)left : (uint32_t)size);
        if (status) return status;
        report_progress(run); /* a wave may end before the watch has had a turn */
        size *= WAVE_SECONDS / (gg_now() - began + WAVE_SECONDS / MAX_WAVE_GROWTH);
        size = size < smallest ? smallest : size > MAX_WAVE_GAMES ? MAX_WAVE_GAMES : size;
    }
    return GG_OK;
}

static gg_status simulate(const void *start, bool is_zbot, const gg_run_options *given,
                          gg_tally *tally) {
    simulation run = {.lock = PTHREAD_MUTEX_INITIALIZER, .total = EMPTY_TALLY};
    gg_run_options *options = &run.options;
    if (!gg_read_run_options(options, given)) return GG_BAD_ARGUMENT;
    const gg_kernel *kernel;
    gg_status status = gg_kernel_find(options->kernel, &kernel);
    if (status) return status;
    run.playout = is_zbot ? kernel->zbot_playout : kernel->maze_playout;
    run.wave.start = start;
    run.wave.abandoned = &run.abandoned;
    run.wave.seed_key = seed_key(options->seed);
    run.wave.list = (result_list){options->results, options->first_game};

    status = play_waves(&run);
    pthread_mutex_destroy(&run.lock);
    if (!run.total.games) run.total.shortest = 0;
    if (status == GG_OK || status == GG_STOPPED) *tally = run.total;
    return status;
}

gg_status gg_zbot_simulate(const gg_zbot *start, const gg_run_options *options, gg_tally *tally) {
    gg_zbot own = *start; /* the progress callback may touch the caller's */
    gg_status status = zbot_check_unfinished(&own);
    return status ? status : simulate(&own, true, options, tally);
}

gg_status gg_maze_simulate(const gg_maze *start, const gg_run_options *options, gg_tally *tally) {
    gg_maze own = *start;
    gg_status status = maze_check_unfinished(&own);
    return status ? status : simulate(&own, false, options, tally);
}
