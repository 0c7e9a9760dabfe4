/* Counts how each seat and each bot of a match does. */
#include "engine/match_worker.h"

/* What one seat or bot got in one group of games. */
typedef struct {
    uint16_t wins, ties, score;
} group_share;

typedef struct {
    group_share seats[GG_MAX_PLAYERS], bots[GG_MAX_PLAYERS];
    unsigned scoring_seats, scoring_bots; /* sets */
} group_totals;

/* `bots` holds each player's. */
static void count_game(group_totals *group, const int *bots, int players, unsigned winners) {
    unsigned sharers = score_sharers(winners, players);
    unsigned winning_bots = 0;
    unsigned share = GG_SCORE_OF_GAME / (unsigned)__builtin_popcount(sharers);
    bool alone = !has_several_bits(sharers);
    group->scoring_seats |= sharers;
    EACH_BIT(p, sharers) {
        group->seats[p].score += share;
        group->bots[bots[p]].score += share;
        group->scoring_bots |= 1u << bots[p];
        if (!winners) continue;
        group->seats[p].wins += alone;
        group->seats[p].ties += !alone;
        winning_bots |= 1u << bots[p];
    }
    EACH_BIT(bot, winning_bots) {
        group->bots[bot].wins += alone;
        group->bots[bot].ties += !alone;
    }
}

static void add_share(gg_standing *total, group_share share, uint64_t times) {
    total->wins += times * share.wins;
    total->ties += times * share.ties;
    total->score += times * share.score;
    total->wins_squared += times * share.wins * share.wins;
    total->score_squared += times * share.score * share.score;
}

static void add_group(gg_standings *standings, const group_totals *group, uint64_t times) {
    EACH_BIT(p, group->scoring_seats) add_share(&standings->seats[p], group->seats[p], times);
    EACH_BIT(bot, group->scoring_bots) add_share(&standings->bots[bot], group->bots[bot], times);
    standings->groups += times;
}

/* Games with the same winners count together, as a random game may take only nanoseconds. */
static void count_unrotated(gg_standings *standings, const int *bots, int players,
                            const uint8_t *winners, uint32_t games) {
    uint32_t games_won_by[1 << GG_MAX_PLAYERS] = {0};
    for (uint32_t i = 0; i < games; i++) games_won_by[winners[i]]++;
    for (unsigned set = 0; set < 1u << players; set++) {
        if (!games_won_by[set]) continue;
        group_totals group = {0};
        count_game(&group, bots, players, set);
        add_group(standings, &group, games_won_by[set]);
    }
}

void gg_standings_count(gg_standings *standings, const gg_lineup *lineup, int players,
                        uint64_t first, const uint8_t *winners, uint32_t games) {
    int twice_round[2 * GG_MAX_PLAYERS];
    for (int i = 0; i < 2 * players; i++) twice_round[i] = lineup->seats[i % players];
    if (!lineup->rotate) {
        count_unrotated(standings, twice_round, players, winners, games);
        return;
    }
    int rotation = (int)(first % (unsigned)players);
    for (uint32_t done = 0; done < games; rotation = 0) {
        group_totals group = {0};
        for (; done < games && rotation < players; rotation++)
            count_game(&group, twice_round + rotation, players, winners[done++]);
        add_group(standings, &group, 1);
    }
}

static void merge_standing(gg_standing *total, const gg_standing *part) {
    total->wins += part->wins;
    total->ties += part->ties;
    total->score += part->score;
    total->wins_squared += part->wins_squared;
    total->score_squared += part->score_squared;
}

void gg_standings_merge(gg_standings *total, const gg_standings *part) {
    total->groups += part->groups;
    for (int i = 0; i < GG_MAX_PLAYERS; i++) {
        merge_standing(&total->seats[i], &part->seats[i]);
        merge_standing(&total->bots[i], &part->bots[i]);
    }
}
