/* Measures how deep the stack has been. */
#ifndef STACK_H
#define STACK_H

#include "../check.h"

enum { PAINTED_BYTES = 1 << 16, PAINT = 0xa5 };

static size_t peak_stack;

/* Both use the same unused stretch of stack, just below their caller's frame. */
__attribute__((noinline)) static uintptr_t paint_stack(void) {
    volatile uint8_t stack[PAINTED_BYTES];
    for (size_t i = 0; i < sizeof stack; i++) stack[i] = PAINT;
    return (uintptr_t)stack;
}

static inline void note_stack(uintptr_t painted) {
    size_t untouched = 0;
    while (untouched < PAINTED_BYTES && ((volatile uint8_t *)painted)[untouched] == PAINT)
        untouched++;
    CHECK(untouched);
    if (PAINTED_BYTES - untouched > peak_stack) peak_stack = PAINTED_BYTES - untouched;
}

#endif
