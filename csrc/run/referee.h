/* One thread's part in a match: it seats the bots, plays their games and counts them. */
#ifndef GG_RUN_REFEREE_H
#define GG_RUN_REFEREE_H

#include "run/tally.h"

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
} match_rules;

typedef struct {
    const match_rules *rules;
    gg_bot *bots[GG_MAX_PLAYERS];
    void *memory[GG_MAX_PLAYERS];
    uint16_t *kept; /* the actions of the game in hand, if the lineup wants them */
    size_t kept_count;
} referee;

GG_INLINE uint64_t group_size(const match_rules *rules) {
    return rules->lineup.rotate ? (uint64_t)rules->players : 1;
}

/* Call gg_referee_leave afterwards, whatever this returns. */
gg_status gg_referee_arrive(referee *ref, const match_rules *rules);
void gg_referee_leave(referee *ref);

/* Plays `games` games from `first` on, and adds the groups that it finishes to `totals`. */
gg_status gg_referee_play(referee *ref, uint64_t first, uint64_t games, match_totals *totals);

void gg_totals_merge(match_totals *totals, const match_totals *part);

#endif
