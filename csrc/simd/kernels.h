/* The kernels. Lane code is built once for each of those that suit the target CPU. */
#ifndef GG_SIMD_KERNELS_H
#define GG_SIMD_KERNELS_H

/* From the best to the most widely supported. */
enum { KERNEL_avx512, KERNEL_avx2, KERNEL_neon, KERNEL_portable, KERNELS };

#if defined(__x86_64__)
#define EACH_BUILT_KERNEL(DO, name) DO(name, avx512) DO(name, avx2) DO(name, portable)
#elif defined(__aarch64__)
#define EACH_BUILT_KERNEL(DO, name) DO(name, neon) DO(name, portable)
#else
#define EACH_BUILT_KERNEL(DO, name) DO(name, portable)
#endif

/* Gives a function or a table the suffix of the kernel that is being built. */
#if defined(GG_KERNEL_avx512)
#define PER_KERNEL(name) name##_avx512
#elif defined(GG_KERNEL_avx2)
#define PER_KERNEL(name) name##_avx2
#elif defined(GG_KERNEL_neon)
#define PER_KERNEL(name) name##_neon
#else
#define PER_KERNEL(name) name##_portable
#endif

#endif
