/* The engine's calls for a game of any type. Those with a namesake for each game in glowgrid.h
 * behave as it does. The Python package calls these too. */
#ifndef GG_ENGINE_ENGINE_H
#define GG_ENGINE_ENGINE_H

#include "games/common/game.h"
#include "games/common/heat.h"

/* So many games of a match wait together for its batched bots. */
enum { BATCHED_GAMES = 4096 };

/* The fingerprints of a match's different games, until it is full. The same moves from another
 * place in the rotation are another game. It is empty if the games were not compared. */
enum { GAME_SET_SIZE = 33 };
typedef struct {
    int count;
    uint64_t fingerprints[GAME_SET_SIZE];
} game_set;

/* What a match found out beyond its tally and standings. */
typedef struct {
    const char *kernel; /* that played it, or NULL for the plain rules */
    game_set different;
} match_report;

/* Consecutive games of a run. */
typedef struct {
    uint64_t first_game;
    uint32_t games;
    gg_result *results;
    /* The rest is there if the run keeps moves. Every game's set-up is as long. */
    uint32_t setup_length;
    int16_t *setup_actions;
    int8_t *actions;  /* those after the set-up, each simultaneous step in player order */
    int32_t *offsets; /* where each game's begin, and then their count */
} game_block;

/* What a match can do beyond the public lineup. */
typedef struct {
    heat_maps *heat;       /* optional. The games are added to it; any status but GG_OK spoils it */
    unsigned batched_bots; /* bit b: the lineup's bot b is NULL, and chooses through the next two */
    const gg_batch *model; /* any batch with the match's options */
    /* Gets the lineup's context, and a batch to free. It writes the action of players[i] in game i,
     * and returns nonzero to stop the run. It is called on the caller's thread. */
    int (*choose)(void *context, int bot, gg_batch *batch, const uint8_t *players,
                  uint8_t *actions);
    match_report *report; /* optional. It is written with the tally */
    /* Optional, in place of the options' results. Gets the lineup's context, and every game that
     * the tally is to count, in order. It is called on any of the run's threads, one at a time, and
     * returns nonzero to stop the run before that block. */
    int (*keep)(void *context, const game_block *block);
    bool keeps_moves;
} match_extras;

/* Plays every run. With no lineup, it is a simulation. */
gg_status gg_match(const gg_game_type *type, const void *start, const gg_lineup *lineup,
                   const gg_run_options *options, gg_tally *tally, gg_standings *standings,
                   const match_extras *extras);

gg_status gg_batch_new(const gg_game_type *type, size_t games, const void *rules,
                       const gg_batch_options *options, gg_batch **batch);

gg_status gg_batch_get(const gg_game_type *type, const gg_batch *batch, size_t index, void *game);
gg_status gg_batch_set(const gg_game_type *type, gg_batch *batch, size_t index, const void *game);

/* A game without previews needs `actions`, and writes only `legal`. */
gg_status gg_batch_validate(const gg_game_type *type, const gg_batch *batch, const uint8_t *actions,
                            uint8_t *legal, uint8_t *crashed, uint8_t *points, uint8_t *square);

/* As gg_mcts_results writes them. */
typedef struct {
    uint8_t *actions;
    float *policy, *values;
    uint32_t *visits;
} mcts_outputs;

/* What a whole gg_mcts would give, from an mcts bot's own searches. It stops as gg_batch_choose
 * does. The options' simulations are not used. */
gg_status gg_batch_consult(const gg_batch *batch, gg_bot *bot, const gg_mcts_options *options,
                           const mcts_outputs *out);

/* Writes a new game with the batch's options. */
void gg_batch_new_game(const gg_batch *batch, void *game);

/* Clears each flag whose truth value in `mask` is not `kept`, and returns how many are left. It is
 * here because the Python package is built without vectorisation. */
size_t gg_keep_flags(uint8_t *flags, const uint8_t *mask, bool kept, size_t count);

#endif
