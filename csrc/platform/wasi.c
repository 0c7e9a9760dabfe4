/* os.h for WebAssembly. No thread is ever granted, so the caller's does all the work, and has
 * nobody to lock out or wait for. */
#define _POSIX_C_SOURCE 200809L
#include "platform/os.h"

#include <time.h>

void gg_lock(gg_monitor *monitor) { (void)monitor; }
void gg_unlock(gg_monitor *monitor) { (void)monitor; }
void gg_wake_all(gg_monitor *monitor) { (void)monitor; }
void gg_monitor_destroy(gg_monitor *monitor) { (void)monitor; }
void gg_wait(gg_monitor *monitor) { (void)monitor; }
void gg_wait_at_most(gg_monitor *monitor, double seconds) {
    (void)monitor;
    (void)seconds;
}

bool gg_thread_start(gg_thread_handle *thread, gg_call *call) {
    (void)thread;
    (void)call;
    return false;
}

void gg_thread_join(gg_thread_handle thread) { (void)thread; }

int gg_usable_cores(void) { return 1; }

/* A module cannot ask, and never gives memory back, so this is what a phone can spare. */
uint64_t gg_usable_memory(void) { return 512 << 20; }

double gg_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

void gg_prefer_huge_pages(void *memory, size_t size) {
    (void)memory;
    (void)size;
}
