#define _GNU_SOURCE
#include "run/threads.h"

#include <pthread.h>
#include <sched.h>
#include <time.h>
#include <unistd.h>

enum { WATCH_NANOSECONDS = 50000000, WORKER_STACK_BYTES = 1 << 20 };

typedef struct {
    gg_task *work;
    void *context;
    pthread_mutex_t lock;
    pthread_cond_t one_finished;
    int finished;
} crew;

static long usable_cores(void) {
#ifdef __linux__
    cpu_set_t allowed[8]; /* room for 8,192 cores; the call fails if the set is too small */
    if (!sched_getaffinity(0, sizeof allowed, allowed)) return CPU_COUNT_S(sizeof allowed, allowed);
#endif
    return sysconf(_SC_NPROCESSORS_ONLN);
}

int gg_default_threads(void) {
    long cores = usable_cores();
    return cores < 1 ? 1 : cores > GG_MAX_THREADS ? GG_MAX_THREADS : (int)cores;
}

int gg_threads_to_use(int wanted) {
    int cores = gg_default_threads(), most = GG_MAX_THREADS_PER_CORE * cores;
    return !wanted ? cores : wanted < most ? wanted : most;
}

double gg_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static void *run_worker(void *argument) {
    crew *team = argument;
    team->work(team->context);
    pthread_mutex_lock(&team->lock);
    team->finished++;
    pthread_cond_signal(&team->one_finished);
    pthread_mutex_unlock(&team->lock);
    return NULL;
}

static int start_workers(crew *team, pthread_t *workers, int wanted) {
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes)) return 0;
    pthread_attr_setstacksize(&attributes, WORKER_STACK_BYTES);
    int started = 0;
    while (started < wanted && !pthread_create(&workers[started], &attributes, run_worker, team))
        started++;
    pthread_attr_destroy(&attributes);
    return started;
}

/* Waits one interval at most, and returns how many workers have finished. */
static int wait_briefly(crew *team, int workers) {
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    until.tv_nsec += WATCH_NANOSECONDS;
    until.tv_sec += until.tv_nsec / 1000000000;
    until.tv_nsec %= 1000000000;
    pthread_mutex_lock(&team->lock);
    while (team->finished < workers)
        if (pthread_cond_timedwait(&team->one_finished, &team->lock, &until)) break;
    int finished = team->finished;
    pthread_mutex_unlock(&team->lock);
    return finished;
}

int gg_run_with_helpers(int helpers, gg_task *help, gg_task *own, gg_task *watch, void *context) {
    crew team = {help, context, PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER, 0};
    pthread_t workers[GG_MAX_THREADS];
    int started = helpers > 0 ? start_workers(&team, workers, helpers) : 0;
    if (own) own(context);
    while (watch && started && wait_briefly(&team, started) < started) watch(context);
    for (int i = 0; i < started; i++) pthread_join(workers[i], NULL);
    pthread_cond_destroy(&team.one_finished);
    pthread_mutex_destroy(&team.lock);
    return started;
}

gg_status gg_run_threads(int threads, gg_task *work, gg_task *watch, void *context) {
    if (watch)
        return gg_run_with_helpers(threads, work, NULL, watch, context) ? GG_OK : GG_NO_THREAD;
    gg_run_with_helpers(threads - 1, work, work, NULL, context);
    return GG_OK;
}
