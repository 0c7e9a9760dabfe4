#define _GNU_SOURCE
#include "platform/system.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

enum { WORKER_STACK_BYTES = 1 << 20 };

typedef struct {
    gg_task *work;
    void *context;
    pthread_mutex_t lock;
    pthread_cond_t one_finished;
    int finished;
} thread_group;

static long usable_cores(void) {
#ifdef __linux__
    cpu_set_t allowed[8]; /* room for 8,192 cores; the call fails if the set is too small */
    if (!sched_getaffinity(0, sizeof allowed, allowed)) return CPU_COUNT_S(sizeof allowed, allowed);
#endif
    return sysconf(_SC_NPROCESSORS_ONLN);
}

/* Read only once, because every large step of a batch asks. */
static int cpu_quota(void) {
    static atomic_int quota;
    if (!quota) quota = gg_cpu_quota("");
    return quota;
}

int gg_default_threads(void) {
    return clamped(smaller((int)usable_cores(), cpu_quota()), 1, GG_MAX_THREADS);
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

void gg_prefer_huge_pages(void *memory, size_t size) {
#ifdef MADV_HUGEPAGE
    enum { HUGE_PAGE = 1 << 21 };
    size_t before = -(uintptr_t)memory % HUGE_PAGE;
    if (size >= 2 * HUGE_PAGE)
        madvise((char *)memory + before, (size - before) & -(size_t)HUGE_PAGE, MADV_HUGEPAGE);
#else
    (void)memory, (void)size;
#endif
}

static void *run_worker(void *argument) {
    thread_group *group = argument;
    group->work(group->context);
    pthread_mutex_lock(&group->lock);
    group->finished++;
    pthread_cond_signal(&group->one_finished);
    pthread_mutex_unlock(&group->lock);
    return NULL;
}

static int start_workers(thread_group *group, pthread_t *workers, int wanted) {
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes)) return 0;
    pthread_attr_setstacksize(&attributes, WORKER_STACK_BYTES);
    int started = 0;
    while (started < wanted && !pthread_create(&workers[started], &attributes, run_worker, group))
        started++;
    pthread_attr_destroy(&attributes);
    return started;
}

/* Waits one interval at most, and returns how many workers have finished. */
static int wait_briefly(thread_group *group, int workers) {
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    until.tv_nsec += (long)(WATCH_SECONDS * 1e9);
    until.tv_sec += until.tv_nsec / 1000000000;
    until.tv_nsec %= 1000000000;
    pthread_mutex_lock(&group->lock);
    while (group->finished < workers)
        if (pthread_cond_timedwait(&group->one_finished, &group->lock, &until)) break;
    int finished = group->finished;
    pthread_mutex_unlock(&group->lock);
    return finished;
}

int gg_run_with_helpers(int helpers, gg_task *help, gg_task *own, gg_task *watch, void *context) {
    thread_group group = {help, context, PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER, 0};
    pthread_t workers[GG_MAX_THREADS];
    int started = helpers > 0 ? start_workers(&group, workers, helpers) : 0;
    if (own) own(context);
    while (watch && started && wait_briefly(&group, started) < started) watch(context);
    for (int i = 0; i < started; i++) pthread_join(workers[i], NULL);
    pthread_cond_destroy(&group.one_finished);
    pthread_mutex_destroy(&group.lock);
    return started;
}

bool gg_run_threads(int threads, gg_task *work, gg_task *watch, void *context) {
    if (watch) return gg_run_with_helpers(threads, work, NULL, watch, context);
    gg_run_with_helpers(threads - 1, work, work, NULL, context);
    return true;
}
