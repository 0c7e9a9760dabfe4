/* Picks a kernel at run time. */
#include <stdlib.h>
#include <string.h>

#include "run/kernel.h"

#define DEFINE_KERNEL(name)                                                                        \
    gg_playout gg_zbot_playout_##name, gg_maze_playout_##name;                                     \
    extern const gg_batch_kernel gg_zbot_batch_##name, gg_maze_batch_##name;                       \
    static const gg_kernel KERNEL_##name = {#name, gg_zbot_playout_##name, gg_maze_playout_##name, \
                                            &gg_zbot_batch_##name, &gg_maze_batch_##name}

DEFINE_KERNEL(portable);
#if defined(__x86_64__)
DEFINE_KERNEL(avx2);
DEFINE_KERNEL(avx512);
#elif defined(__aarch64__)
DEFINE_KERNEL(neon);
#endif

static const char *const ALL_NAMES[] = {"avx512", "avx2", "neon", "portable"};

enum { KINDS = sizeof ALL_NAMES / sizeof *ALL_NAMES };

/* Lists the kernels that this CPU can run, best first, and returns their number. */
static int list_runnable(const gg_kernel *kernels[KINDS]) {
    int count = 0;
#if defined(__x86_64__)
    /* These also ask whether the operating system saves the wide registers. */
    __builtin_cpu_init();
    bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
    bool avx512 = avx2 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
                  __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq");
#ifdef GG_EMULATE_AVX512
    avx512 = true;
#endif
    if (avx512) kernels[count++] = &KERNEL_avx512;
    if (avx2) kernels[count++] = &KERNEL_avx2;
#elif defined(__aarch64__)
    kernels[count++] = &KERNEL_neon;
#endif
    kernels[count++] = &KERNEL_portable;
    return count;
}

gg_status gg_kernel_find(const char *wanted, const gg_kernel **kernel) {
    const gg_kernel *kernels[KINDS];
    int count = list_runnable(kernels);
    if (!wanted) wanted = getenv("GLOWGRID_KERNEL");
    if (!wanted || !*wanted) wanted = kernels[0]->name;
    for (int i = 0; i < count; i++)
        if (!strcmp(wanted, kernels[i]->name)) return *kernel = kernels[i], GG_OK;
    for (int i = 0; i < KINDS; i++)
        if (!strcmp(wanted, ALL_NAMES[i])) return GG_UNSUPPORTED_KERNEL;
    return GG_UNKNOWN_KERNEL;
}

const char *gg_kernel_name(int index) {
    const gg_kernel *kernels[KINDS];
    return index >= 0 && index < list_runnable(kernels) ? kernels[index]->name : NULL;
}

gg_status gg_kernel_choose(const char *wanted, const char **name) {
    const gg_kernel *kernel;
    gg_status status = gg_kernel_find(wanted, &kernel);
    if (!status) *name = kernel->name;
    return status;
}
