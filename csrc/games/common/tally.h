/* Adds games to a tally, and tallies to each other. */
#ifndef GG_GAMES_COMMON_TALLY_H
#define GG_GAMES_COMMON_TALLY_H

#include "games/common/game.h"
#include "grid/stream.h"

/* While games are being added, `shortest` starts from the top. */
#define EMPTY_TALLY ((gg_tally){.shortest = UINT64_MAX})

/* Where a stretch of games is listed. */
typedef struct {
    uint64_t first_game;
    uint8_t *winners;
    gg_result *results; /* optional */
} result_list;

/* What a game adds to the digest. It is a stored format: docs/simulation.md states it. */
GG_INLINE uint64_t game_hash(uint64_t index, uint64_t moves, int end, unsigned winners,
                             const uint16_t *scores, int scored) {
    uint64_t hash = mix64(mix64(mix64(index) ^ moves) ^ ((unsigned)end | winners << 8));
    for (int p = 0; p < scored; p++) hash = mix64(hash ^ scores[p]);
    return hash;
}

/* `scores` is NULL in a game without scores. */
GG_INLINE void tally_game(gg_tally *tally, const result_list *list, uint64_t index, uint64_t moves,
                          int end, unsigned winners, const uint16_t *scores, int players) {
    int scored = scores ? players : 0;
    list->winners[index - list->first_game] = (uint8_t)winners;
    if (list->results) {
        gg_result *own = &list->results[index - list->first_game];
        *own = (gg_result){.moves = moves, .end = (uint8_t)end, .winners = (uint8_t)winners};
        for (int p = 0; p < scored; p++) own->scores[p] = scores[p];
    }
    tally->digest += game_hash(index, moves, end, winners, scores, scored);
    tally->games++;
    tally->moves += moves;
    tally->shortest = moves < tally->shortest ? moves : tally->shortest;
    tally->longest = moves > tally->longest ? moves : tally->longest;
    tally->ends[end]++;

    bool shared = has_several_bits(winners);
    bool outright = (winners != 0) & !shared;
    int winner = __builtin_ctz(winners | 1u << (GG_MAX_PLAYERS - 1));
    tally->ties += shared;
    tally->wins[winner] += outright;
    tally->wins_cut_short[winner] += outright & end_is_cut_short(end);
    if (GG_RARELY(shared & (winners != (1u << players) - 1))) {
        unsigned share = GG_SCORE_OF_GAME / (unsigned)__builtin_popcount(winners);
        EACH_BIT(p, winners) tally->shared_wins[p] += share;
    }
}

GG_INLINE void tally_merge(gg_tally *total, const gg_tally *part) {
    total->games += part->games;
    total->moves += part->moves;
    if (part->shortest < total->shortest) total->shortest = part->shortest;
    if (part->longest > total->longest) total->longest = part->longest;
    for (int p = 0; p < GG_MAX_PLAYERS; p++) {
        total->wins[p] += part->wins[p];
        total->wins_cut_short[p] += part->wins_cut_short[p];
        total->shared_wins[p] += part->shared_wins[p];
    }
    total->ties += part->ties;
    for (int end = 0; end < GG_END_KINDS; end++) total->ends[end] += part->ends[end];
    total->crashes += part->crashes;
    total->points += part->points;
    total->digest += part->digest;
}

#endif
