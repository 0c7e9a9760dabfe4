/* The engine's calls for a game of any type. Those with a namesake for each game in glowgrid.h
 * behave as it does. The Python package calls these too. */
#ifndef GG_ENGINE_ENGINE_H
#define GG_ENGINE_ENGINE_H

#include "games/common/game.h"
#include "games/common/heat.h"

/* Gives a KERNEL number. `wanted` is as for gg_kernel_choose. */
gg_status gg_kernel_find(const char *wanted, int *kernel);

gg_status gg_simulate(const gg_game_type *type, const void *start, const gg_run_options *options,
                      gg_tally *tally);

/* The games are added to `heat`, which may be NULL. Any status but GG_OK spoils it. */
gg_status gg_match(const gg_game_type *type, const void *start, const gg_lineup *lineup,
                   const gg_run_options *options, gg_tally *tally, gg_standings *standings,
                   heat_maps *heat);

/* Whether a match with this lineup, which must be valid, is played on a kernel. */
bool gg_match_runs_on_kernel(const gg_game_type *type, const void *start, const gg_lineup *lineup);

gg_status gg_batch_new(const gg_game_type *type, size_t games, const void *rules,
                       const gg_batch_options *options, gg_batch **batch);

gg_status gg_batch_get(const gg_game_type *type, const gg_batch *batch, size_t index, void *game);
gg_status gg_batch_set(const gg_game_type *type, gg_batch *batch, size_t index, const void *game);

/* A game without previews needs `actions`, and writes only `legal`. */
gg_status gg_batch_validate(const gg_game_type *type, const gg_batch *batch, const uint8_t *actions,
                            uint8_t *legal, uint8_t *crashed, uint8_t *points, uint8_t *square);

/* Writes a new game with the batch's options. */
void gg_batch_new_game(const gg_batch *batch, void *game);

/* Clears each flag whose truth value in `mask` is not `kept`, and returns how many are left. It is
 * here because the Python package is built without vectorisation. */
size_t gg_keep_flags(uint8_t *flags, const uint8_t *mask, bool kept, size_t count);

#endif
