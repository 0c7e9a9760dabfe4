/* One thread's part in a match: it seats the bots, plays their games and counts them. */
#ifndef GG_ENGINE_MATCH_WORKER_H
#define GG_ENGINE_MATCH_WORKER_H

#include "engine/block.h"
#include "games/common/plain_game.h"

typedef struct {
    gg_tally tally;
    gg_standings standings;
    game_set different;
} match_totals;

#define EMPTY_TOTALS ((match_totals){.tally = EMPTY_TALLY})

typedef struct {
    const gg_game_type *type;
    const void *start;
    int players;
    uint64_t seed_key;
    gg_lineup lineup;
    const gg_run_options *options;
    match_extras extras;
    stop_check stop;     /* asked between moves, and while a bot thinks */
    gg_playout *playout; /* NULL for the plain rules */
    const char *kernel;  /* whose playout that is */
    wave_policy policy;
    bool keeps_actions;  /* for the lineup's `finished`, or for blocks */
    bool compares_games; /* to fill in `different` */
} match_plan;

typedef struct {
    const match_plan *plan;
    plain_match plain;
    void *memory[GG_MAX_PLAYERS]; /* of its bots */
    plain_game *games;            /* those in hand: one, or with batched bots BATCHED_GAMES */
    uint8_t *marks;               /* theirs */
    transcript_reader reader;
    bool has_filled_set; /* of different games, so that its later chunks need not be compared */
    /* These are for the chunk in hand. */
    result_list list;
    action_pile pile;
    match_totals totals;
} match_worker;

/* The most games that a worker plays in one call. */
enum { MAX_CHUNK_GAMES = 1 << 16 };

GG_INLINE uint64_t group_size(const match_plan *plan) {
    return plan->lineup.rotate ? (uint64_t)plan->players : 1;
}

/* Sets the plan's playout, kernel and policy, if a kernel can play the lineup. */
gg_status gg_match_choose_playout(match_plan *plan);

/* Call gg_match_worker_free afterwards, whatever this returns. */
gg_status gg_match_worker_init(match_worker *worker, const match_plan *plan);
void gg_match_worker_free(match_worker *worker);

/* Plays `games` games from `first` on. Unless it fails, it writes the worker's totals, and the
 * block if the run keeps those. The block comes empty, and is the caller's to free either way. */
gg_status gg_match_worker_play(match_worker *worker, uint64_t first, uint32_t games,
                               game_block *block);

/* Adds games `first` on, given the winners of each. A group ends with its rotation or with them. */
void gg_standings_count(gg_standings *standings, const gg_lineup *lineup, int players,
                        uint64_t first, const uint8_t *winners, uint32_t games);

void gg_standings_merge(gg_standings *total, const gg_standings *part);

GG_INLINE void game_set_add(game_set *set, uint64_t fingerprint) {
    if (set->count == GAME_SET_SIZE) return;
    for (int i = 0; i < set->count; i++)
        if (set->fingerprints[i] == fingerprint) return;
    set->fingerprints[set->count++] = fingerprint;
}

#endif
