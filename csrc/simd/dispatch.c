/* Picks a kernel at run time. */
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "platform/compiler.h"
#include "simd/kernels.h"

static const char *const NAMES[KERNELS] = {[KERNEL_avx512] = "avx512",
                                           [KERNEL_avx2] = "avx2",
                                           [KERNEL_neon] = "neon",
                                           [KERNEL_portable] = "portable"};

/* Bit k: this CPU can run kernel k. */
static unsigned runnable_kernels(void) {
    unsigned kernels = 1u << KERNEL_portable;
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
    kernels |= (unsigned)avx512 << KERNEL_avx512 | (unsigned)avx2 << KERNEL_avx2;
#elif defined(__aarch64__)
    kernels |= 1u << KERNEL_neon;
#endif
    return kernels;
}

const char *gg_kernel_name(int index) {
    EACH_BIT(kernel, index >= 0 ? runnable_kernels() : 0) {
        if (index == 0) return NAMES[kernel];
        index--;
    }
    return NULL;
}

gg_status gg_kernel_find(const char *wanted, int *found) {
    if (!wanted) wanted = getenv("GLOWGRID_KERNEL");
    if (!wanted || !*wanted) wanted = gg_kernel_name(0);
    for (int kernel = 0; kernel < KERNELS; kernel++) {
        if (strcmp(wanted, NAMES[kernel])) continue;
        *found = kernel;
        return runnable_kernels() >> kernel & 1 ? GG_OK : GG_UNSUPPORTED_KERNEL;
    }
    return GG_UNKNOWN_KERNEL;
}

gg_status gg_kernel_choose(const char *wanted, const char **name) {
    int kernel;
    gg_status status = gg_kernel_find(wanted, &kernel);
    if (!status) *name = NAMES[kernel];
    return status;
}
