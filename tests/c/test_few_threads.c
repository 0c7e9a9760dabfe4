/* A run that gets fewer threads than it asks for, or no memory for some of them, plays the same
 * games. The linker sends the library's calls of pthread_create and malloc here. */
#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>

#include "check.h"

enum { PLENTY = 1000 };
static atomic_int threads_left = PLENTY, allocations_to_refuse;

int __real_pthread_create(pthread_t *, const pthread_attr_t *, void *(*)(void *), void *);
void *__real_malloc(size_t);

int __wrap_pthread_create(pthread_t *thread, const pthread_attr_t *attributes,
                          void *(*work)(void *), void *context) {
    return threads_left-- > 0 ? __real_pthread_create(thread, attributes, work, context) : EAGAIN;
}

void *__wrap_malloc(size_t size) {
    return allocations_to_refuse-- > 0 ? NULL : __real_malloc(size);
}

static int go_on(void *context, uint64_t games) { return (void)context, (void)games, 0; }
static int stop_now(void *context, uint64_t games) { return (void)context, (void)games, 1; }

/* A `bot` of -1 is a simulation, and any other a match. */
static gg_status play(const gg_maze *start, int bot, int (*progress)(void *, uint64_t),
                      gg_tally *tally) {
    gg_run_options options = {sizeof options, .threads = 4,
                              .games = bot == GG_BOT_GREEDY ? 20 : 1500, .progress = progress};
    if (bot < 0) return gg_maze_simulate(start, &options, tally);
    gg_bot_options player = {sizeof player, .kind = bot};
    gg_lineup lineup = {sizeof lineup, .bots = {&player}};
    return gg_maze_match(start, &lineup, &options, tally, NULL);
}

static void test_the_games_stay_the_same(const gg_maze *start, int bot) {
    gg_tally wanted, got;
    threads_left = PLENTY;
    allocations_to_refuse = 0;
    CHECK_EQUAL(play(start, bot, go_on, &wanted), GG_OK);
    for (int threads = 0; threads < 3; threads++)
        for (int refused = 0; refused <= threads; refused++) {
            DESCRIBE("bot %d on %d threads, %d without memory", bot, threads, refused);
            threads_left = threads;
            allocations_to_refuse = refused;
            CHECK_EQUAL(play(start, bot, go_on, &got), GG_OK);
            CHECK_SAME(got, wanted);
        }
    allocations_to_refuse = PLENTY;
    CHECK_EQUAL(play(start, bot, go_on, &got), GG_NO_MEMORY);
}

static void test_the_callers_thread_still_stops(const gg_maze *start, int bot) {
    gg_tally tally;
    threads_left = allocations_to_refuse = 0;
    CHECK_EQUAL(play(start, bot, stop_now, &tally), GG_STOPPED);
    CHECK_EQUAL(tally.games, 0);
}

int main(void) {
    gg_maze start;
    gg_maze_init(&start, NULL);
    for (int bot = -1; bot <= GG_BOT_GREEDY; bot++) {
        test_the_games_stay_the_same(&start, bot);
        test_the_callers_thread_still_stops(&start, bot);
    }
}
