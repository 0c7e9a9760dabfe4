/* One thread's part in a match: it seats the bots, plays their games and counts them. */
#ifndef GG_RUN_REFEREE_H
#define GG_RUN_REFEREE_H

#include "run/kernel.h"

typedef struct {
    gg_tally tally;
    gg_standings standings;
} match_totals;

#define EMPTY_TOTALS ((match_totals){.tally = EMPTY_TALLY})

typedef struct {
    const void *start; /* a gg_zbot or a gg_maze */
    bool is_zbot;
    int players;
    uint64_t seed_key;
    gg_lineup lineup;
    result_list list;
    int (*should_stop)(void *context); /* asked between moves, and while a bot thinks */
    void *context;
    const atomic_int *stopped; /* the same answer, for the kernels */
    gg_playout *playout;       /* NULL for the plain rules */
    wave_policy policy;
} match_rules;

typedef struct {
    const match_rules *rules;
    gg_bot *bots[GG_MAX_PLAYERS];
    void *memory[GG_MAX_PLAYERS];
    uint16_t *kept; /* the actions of the game in hand, if the lineup wants them */
    size_t kept_count;
    gg_result *results; /* where a kernel lists its games, if the caller keeps no list */
} referee;

/* The most games that a referee plays in one call. */
enum { MAX_STRETCH_GAMES = 1 << 14 };

GG_INLINE uint64_t group_size(const match_rules *rules) {
    return rules->lineup.rotate ? (uint64_t)rules->players : 1;
}

/* Sets the rules' playout and policy, if a kernel can play the lineup. */
void gg_match_choose_playout(match_rules *rules, const char *kernel_name);

/* Call gg_referee_leave afterwards, whatever this returns. */
gg_status gg_referee_arrive(referee *ref, const match_rules *rules);
void gg_referee_leave(referee *ref);

/* Plays `games` games from `first` on, and adds them to `totals`, which a failure spoils. */
gg_status gg_referee_play(referee *ref, uint64_t first, uint32_t games, match_totals *totals);

#endif
