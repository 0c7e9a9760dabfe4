/* Joins the library to JavaScript, so that the module needs no WASI. */
#define _POSIX_C_SOURCE 200809L
#include "module.h"

#include <stdlib.h>
#include <time.h>

__attribute__((import_name("milliseconds"))) double host_milliseconds(void);
__attribute__((import_name("progress"))) int host_progress(void *context, uint64_t games);

void gg_report_to_host(gg_run_options *options) { options->progress = host_progress; }

char *getenv(const char *name) {
    (void)name;
    return NULL;
}

int clock_gettime(clockid_t clock, struct timespec *now) {
    (void)clock;
    int64_t nanoseconds = (int64_t)(host_milliseconds() * 1e6);
    *now = (struct timespec){nanoseconds / 1000000000, nanoseconds % 1000000000};
    return 0;
}
