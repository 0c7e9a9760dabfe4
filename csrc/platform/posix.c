/* os.h for Linux, macOS and their kin. */
#define _GNU_SOURCE
#include "platform/os.h"

#include <sched.h>
#include <stdatomic.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

#include "platform/compiler.h"

void gg_lock(gg_monitor *monitor) { pthread_mutex_lock(&monitor->lock); }
void gg_unlock(gg_monitor *monitor) { pthread_mutex_unlock(&monitor->lock); }
void gg_wake_all(gg_monitor *monitor) { pthread_cond_broadcast(&monitor->changed); }
void gg_wait(gg_monitor *monitor) { pthread_cond_wait(&monitor->changed, &monitor->lock); }

void gg_wait_at_most(gg_monitor *monitor, double seconds) {
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    int64_t nanoseconds = until.tv_nsec + (int64_t)(seconds * 1e9);
    until.tv_sec += (time_t)(nanoseconds / 1000000000);
    until.tv_nsec = (long)(nanoseconds % 1000000000);
    pthread_cond_timedwait(&monitor->changed, &monitor->lock, &until);
}

void gg_monitor_destroy(gg_monitor *monitor) {
    pthread_cond_destroy(&monitor->changed);
    pthread_mutex_destroy(&monitor->lock);
}

static void *run_call(void *argument) {
    gg_call *call = argument;
    call->task(call->context);
    return NULL;
}

bool gg_thread_start(gg_thread_handle *thread, gg_call *call) {
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes)) return false;
    pthread_attr_setstacksize(&attributes, THREAD_STACK_BYTES);
    bool started = !pthread_create(thread, &attributes, run_call, call);
    pthread_attr_destroy(&attributes);
    return started;
}

void gg_thread_join(gg_thread_handle thread) { pthread_join(thread, NULL); }

int gg_usable_cores(void) {
#ifdef __linux__
    static atomic_int quota; /* read only once, because every large step of a batch asks */
    if (!quota) quota = gg_cpu_quota("");
    cpu_set_t allowed[8]; /* room for 8,192 cores; the call fails if the set is too small */
    if (sched_getaffinity(0, sizeof allowed, allowed))
        return smaller((int)sysconf(_SC_NPROCESSORS_ONLN), quota);
    return smaller(CPU_COUNT_S(sizeof allowed, allowed), quota);
#else
    return (int)sysconf(_SC_NPROCESSORS_ONLN);
#endif
}

uint64_t gg_usable_memory(void) {
    return (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
}

double gg_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

void gg_prefer_huge_pages(void *memory, size_t size) {
#ifdef MADV_HUGEPAGE
    enum { HUGE_PAGE = 1 << 21 };
    size_t before = padding_after(memory, HUGE_PAGE);
    if (size >= 2 * HUGE_PAGE)
        madvise((char *)memory + before, (size - before) & -(size_t)HUGE_PAGE, MADV_HUGEPAGE);
#else
    (void)memory;
    (void)size;
#endif
}
