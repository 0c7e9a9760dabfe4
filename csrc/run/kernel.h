/* What each instruction set's build of the lane code offers. */
#ifndef GG_RUN_KERNEL_H
#define GG_RUN_KERNEL_H

#include "run/batch/batch.h"
#include "run/wave.h"

/* Plays games from the wave, with its policy, until none is left, and adds them to the tally. */
typedef void gg_playout(gg_wave *wave, gg_tally *tally);

typedef struct {
    const char *name;
    gg_playout *zbot_playout, *maze_playout;
    const gg_batch_kernel *zbot_batch, *maze_batch;
} gg_kernel;

/* `wanted` is as for gg_kernel_choose. */
gg_status gg_kernel_find(const char *wanted, const gg_kernel **kernel);

#endif
