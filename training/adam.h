/* Rows of weights in floating point, and the Adam optimiser, for every network that is trained.
 *
 * It only adds, multiplies, divides and takes square roots, in a fixed order. */
#ifndef TRAINING_ADAM_H
#define TRAINING_ADAM_H

#include <math.h>

#include "games/common/network.h"

#define EACH_UNIT(unit) for (int unit = 0; unit < NETWORK_WIDTH; unit++)

enum { GROUP = 16 };

typedef float units[NETWORK_WIDTH];
typedef float group __attribute__((vector_size(GROUP * sizeof(float)), aligned(4), may_alias));

/* The gradient points the way that the weights should move. */
typedef struct {
    _Alignas(64) units weights, gradient, mean, variance;
} adam_row;

static inline float limited(float value, float low, float high) {
    value = value < low ? low : value;
    return value > high ? high : value;
}

/* e to a power that is not above 0. The C library's differs from machine to machine. */
static inline float exponential(float power) {
    float result = 1 + limited(power, -20, 0) / 1024;
    GG_UNROLL for (int i = 0; i < 10; i++) result *= result;
    return result;
}

/* Left to itself, GCC turns a loop round this inside out, and adds one number at a time. */
static inline void add_units(float *to, const float *more) {
    for (int u = 0; u < NETWORK_WIDTH; u += GROUP) *(group *)(to + u) += *(const group *)(more + u);
}

static inline int rounded_within(float value, int low, int high) {
    return (int)lrintf(limited(value, (float)low, (float)high));
}

/* Carries the delta of a weighted sum of `inputs` back to the row's gradient, and to `back`. */
static inline void backpropagate_row(adam_row *restrict row, const float *restrict inputs,
                                     float delta, float *restrict back) {
    EACH_UNIT(u) {
        back[u] += delta * row->weights[u];
        row->gradient[u] += delta * inputs[u];
    }
}

/* `variance_rate` is Adam's 1 - beta2. No weight passes `limit`. */
static inline void take_adam_step(adam_row *row, float rate, float variance_rate, float limit) {
    EACH_UNIT(u) {
        /* The small term keeps the averages from sinking into the slow subnormal numbers. */
        float gradient = row->gradient[u] + 1e-9f;
        row->mean[u] += (gradient - row->mean[u]) / 10;
        row->variance[u] += (gradient * gradient - row->variance[u]) * variance_rate;
        float step = rate * row->mean[u] / (sqrtf(row->variance[u]) + 1e-5f);
        row->weights[u] = limited(row->weights[u] + step, -limit, limit);
        row->gradient[u] = 0;
    }
}

#endif
