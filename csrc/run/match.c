/* Shares a match out among threads. A game may take microseconds or minutes, so each thread sizes
 * its own stretches of games. They count in order, so a stopped match has no gaps. */
#include <pthread.h>
#include <stdlib.h>

#include "base/options.h"
#include "maze/rules.h"
#include "run/referee.h"
#include "run/standings.h"
#include "run/threads.h"
#include "run/wave.h"
#include "zbot/rules.h"

/* A kernel's lanes stand empty as each stretch drains, so its stretches are longer. */
static const double PLAIN_STRETCH_SECONDS = 0.005, LANE_STRETCH_SECONDS = 0.05;
static const double REPORT_SECONDS = 0.05;
enum { STRETCHES_PER_THREAD = 64 }; /* how far the others may get ahead of one slow game */

static const gg_lineup DEFAULTS = {.struct_size = sizeof DEFAULTS};

typedef struct {
    match_totals totals;
    bool is_over;
} stretch;

typedef struct {
    match_rules rules;
    gg_run_options options;
    atomic_int status;
    double report_at;
    pthread_mutex_t lock; /* guards the rest */
    pthread_cond_t counted_more;
    stretch *ring;
    uint64_t ring_size, claimed, counted; /* in stretches */
    uint64_t games_claimed;
    match_totals totals;
} match;

void gg_lineup_defaults(gg_lineup *lineup, size_t struct_size) {
    write_defaults(lineup, struct_size, &DEFAULTS, sizeof DEFAULTS);
}

static int has_stopped(void *context) {
    return atomic_load_explicit(&((match *)context)->status, memory_order_relaxed);
}

static void stop(match *run, gg_status why) {
    pthread_mutex_lock(&run->lock);
    if (!has_stopped(run)) atomic_store(&run->status, why);
    pthread_cond_broadcast(&run->counted_more);
    pthread_mutex_unlock(&run->lock);
}

static void report_progress(void *context) {
    match *run = context;
    pthread_mutex_lock(&run->lock);
    uint64_t games = run->totals.tally.games;
    pthread_mutex_unlock(&run->lock);
    if (!has_stopped(run) && run->options.progress(run->options.context, games))
        stop(run, GG_STOPPED);
}

/* On the caller's thread, the games themselves must make time for the reports. */
static int report_when_due(void *context) {
    match *run = context;
    if (run->options.progress && gg_now() >= run->report_at) {
        report_progress(run);
        run->report_at = gg_now() + REPORT_SECONDS;
    }
    return has_stopped(run);
}

/* Claims up to the end of a group. Returns NULL once there is nothing to play. */
static stretch *claim(match *run, uint64_t groups, uint64_t *first, uint64_t *games) {
    pthread_mutex_lock(&run->lock);
    while (run->claimed - run->counted == run->ring_size && !has_stopped(run))
        pthread_cond_wait(&run->counted_more, &run->lock);
    uint64_t left = has_stopped(run) ? 0 : run->options.games - run->games_claimed;
    *first = run->options.first_game + run->games_claimed;
    *games = groups * group_size(&run->rules) - *first % group_size(&run->rules);
    if (*games > left) *games = left;
    run->games_claimed += *games;
    stretch *claimed = left ? &run->ring[run->claimed++ % run->ring_size] : NULL;
    pthread_mutex_unlock(&run->lock);
    return claimed;
}

static void hand_in(match *run, stretch *played) {
    pthread_mutex_lock(&run->lock);
    played->is_over = true;
    for (stretch *next; (next = &run->ring[run->counted % run->ring_size])->is_over;
         run->counted++) {
        tally_merge(&run->totals.tally, &next->totals.tally);
        gg_standings_merge(&run->totals.standings, &next->totals.standings);
        next->is_over = false;
    }
    pthread_cond_broadcast(&run->counted_more);
    pthread_mutex_unlock(&run->lock);
}

static void play_stretches(void *context) {
    match *run = context;
    referee ref;
    gg_status status = gg_referee_arrive(&ref, &run->rules);
    bool in_lanes = run->rules.playout;
    double seconds = in_lanes ? LANE_STRETCH_SECONDS : PLAIN_STRETCH_SECONDS;
    uint64_t most_groups = MAX_STRETCH_GAMES / group_size(&run->rules);
    uint64_t groups = in_lanes ? GAMES_PER_CLAIM : 1, first, games;
    for (stretch *own; !status && (own = claim(run, groups, &first, &games));) {
        double began = gg_now();
        own->totals = EMPTY_TOTALS;
        status = gg_referee_play(&ref, first, (uint32_t)games, &own->totals);
        if (!status) hand_in(run, own);
        groups = gg_now() - began < seconds ? 2 * groups : (groups + 1) / 2;
        if (groups > most_groups) groups = most_groups;
    }
    if (status) stop(run, status);
    gg_referee_leave(&ref);
}

static bool read_lineup(gg_lineup *lineup, const gg_lineup *given, int players) {
    *lineup = DEFAULTS;
    if (!read_options(lineup, sizeof *lineup, given)) return false;
    for (int p = 0; p < players; p++)
        if (!within(lineup->seats[p], 0, GG_MAX_PLAYERS - 1)) return false;
    return within(lineup->setup, GG_SETUP_RANDOM, GG_SETUP_BOTS) && within(lineup->rotate, 0, 1);
}

static gg_status play_match(match_rules rules, const gg_lineup *lineup,
                            const gg_run_options *options, gg_tally *tally,
                            gg_standings *standings) {
    match run = {.rules = rules,
                 .lock = PTHREAD_MUTEX_INITIALIZER,
                 .counted_more = PTHREAD_COND_INITIALIZER,
                 .totals = EMPTY_TOTALS};
    if (!gg_read_run_options(&run.options, options) || run.options.games > GG_MAX_MATCH_GAMES ||
        !read_lineup(&run.rules.lineup, lineup, rules.players))
        return GG_BAD_ARGUMENT;
    bool stays_here = run.rules.lineup.choose || run.rules.lineup.played;
    uint64_t threads = stays_here ? 1 : (uint64_t)run.options.threads;
    if (threads > run.options.games) threads = run.options.games + !run.options.games;
    run.rules.seed_key = seed_key(run.options.seed);
    run.rules.list = (result_list){run.options.results, run.options.first_game};
    run.rules.should_stop = stays_here ? report_when_due : has_stopped, run.rules.context = &run;
    run.rules.stopped = &run.status;
    gg_match_choose_playout(&run.rules, run.options.kernel);
    run.ring_size = threads * STRETCHES_PER_THREAD;
    run.ring = calloc((size_t)run.ring_size, sizeof *run.ring);
    if (!run.ring) return GG_NO_MEMORY;

    gg_task *watch = run.options.progress && !stays_here ? report_progress : NULL;
    gg_status status = gg_run_threads((int)threads, play_stretches, watch, &run);
    if (!status) status = atomic_load(&run.status);
    free(run.ring);
    pthread_cond_destroy(&run.counted_more), pthread_mutex_destroy(&run.lock);
    if (status != GG_OK && status != GG_STOPPED) return status;
    *tally = run.totals.tally;
    if (!tally->games) tally->shortest = 0;
    if (standings) *standings = run.totals.standings;
    return tally->games == run.options.games ? GG_OK : status;
}

gg_status gg_zbot_match(const gg_zbot *start, const gg_lineup *lineup,
                        const gg_run_options *options, gg_tally *tally, gg_standings *standings) {
    gg_zbot own = *start; /* a callback may touch the caller's */
    match_rules rules = {.start = &own, .is_zbot = true, .players = own.players};
    gg_status status = zbot_check_unfinished(&own);
    return status ? status : play_match(rules, lineup, options, tally, standings);
}

gg_status gg_maze_match(const gg_maze *start, const gg_lineup *lineup,
                        const gg_run_options *options, gg_tally *tally, gg_standings *standings) {
    gg_maze own = *start;
    match_rules rules = {.start = &own, .is_zbot = false, .players = own.players};
    gg_status status = maze_check_unfinished(&own);
    return status ? status : play_match(rules, lineup, options, tally, standings);
}
