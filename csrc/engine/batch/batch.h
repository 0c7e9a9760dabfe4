/* What the engine's files on batches share. */
#ifndef GG_ENGINE_BATCH_BATCH_H
#define GG_ENGINE_BATCH_BATCH_H

#include "engine/engine.h"
#include "games/common/batch.h"

/* Runs a task over the whole batch, on as many threads as its cost per game repays. */
void gg_batch_run(batch_job *job, batch_task *task, unsigned nanoseconds_per_game);

/* The same for costly tasks. A thread takes `piece` games at least, which is whole blocks. */
void gg_batch_run_in_pieces(batch_job *job, batch_task *task, unsigned nanoseconds_per_game,
                            size_t piece);

/* Writes the result of one game's search. */
void gg_mcts_report(const gg_batch *batch, size_t game, mcts_tree *tree, const mcts_outputs *out);

/* A batch like `model`, of another size. Its games and deals are still to be filled in. */
gg_status gg_batch_allocate(const gg_batch *model, size_t games, gg_batch **batch);

#endif
