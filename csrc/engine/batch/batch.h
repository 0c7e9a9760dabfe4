/* What the engine's files on batches share. */
#ifndef GG_ENGINE_BATCH_BATCH_H
#define GG_ENGINE_BATCH_BATCH_H

#include "engine/engine.h"
#include "games/common/batch.h"

/* Runs a task over the whole batch, on as many threads as its cost per game repays. */
void gg_batch_run(batch_job *job, batch_task *task, unsigned nanoseconds_per_game);

/* A batch like `model`, of another size. Its games and deals are still to be filled in. */
gg_status gg_batch_allocate(const gg_batch *model, size_t games, gg_batch **batch);

#endif
