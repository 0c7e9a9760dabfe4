#include "platform/threads.h"

typedef struct {
    gg_call work;
    gg_monitor monitor; /* guards `finished` */
    int finished;
} thread_group;

int gg_default_threads(void) { return clamped(gg_usable_cores(), 1, GG_MAX_THREADS); }

int gg_threads_to_use(int wanted) {
    int cores = gg_default_threads();
    int most = GG_MAX_THREADS_PER_CORE * cores;
    return !wanted ? cores : wanted < most ? wanted : most;
}

static void run_worker(void *context) {
    thread_group *group = context;
    group->work.task(group->work.context);
    gg_lock(&group->monitor);
    group->finished++;
    gg_wake_all(&group->monitor);
    gg_unlock(&group->monitor);
}

/* Waits one interval at most, and returns how many workers have finished. */
static int wait_briefly(thread_group *group, int workers) {
    double until = gg_now() + WATCH_SECONDS;
    gg_lock(&group->monitor);
    while (group->finished < workers) {
        double left = until - gg_now();
        if (left <= 0) break;
        gg_wait_at_most(&group->monitor, left);
    }
    int finished = group->finished;
    gg_unlock(&group->monitor);
    return finished;
}

int gg_run_with_helpers(int helpers, gg_task *help, gg_task *own, gg_task *watch, void *context) {
    thread_group group = {{help, context}, GG_NEW_MONITOR, 0};
    gg_call worker = {run_worker, &group};
    gg_thread_handle workers[GG_MAX_THREADS];
    int started = 0;
    while (started < helpers && gg_thread_start(&workers[started], &worker)) started++;
    if (own) own(context);
    while (watch && started && wait_briefly(&group, started) < started) watch(context);
    for (int i = 0; i < started; i++) gg_thread_join(workers[i]);
    gg_monitor_destroy(&group.monitor);
    return started;
}

bool gg_run_threads(int threads, gg_task *work, gg_task *watch, void *context) {
    if (watch) return gg_run_with_helpers(threads, work, NULL, watch, context);
    gg_run_with_helpers(threads - 1, work, work, NULL, context);
    return true;
}
