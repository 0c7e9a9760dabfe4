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
    unsigned sharers = score_sharers(winners, players), winning_bots = 0;
    unsigned share = GG_SCORE_OF_GAME / (unsigned)__builtin_popcount(sharers);
    bool alone = !(sharers & (sharers - 1));
    group->scoring_seats |= sharers;
    EACH_BIT(p, sharers) {
        group->seats[p].score += share, group->bots[bots[p]].score += share;
        group->scoring_bots |= 1u << bots[p];
        if (!winners) continue;
        group->seats[p].wins += alone, group->seats[p].ties += !alone;
        winning_bots |= 1u << bots[p];
    }
    EACH_BIT(bot, winning_bots) group->bots[bot].wins += alone, group->bots[bot].ties += !alone;
}

static void add_share(gg_standing *total, group_share share) {
    total->wins += share.wins, total->ties += share.ties, total->score += share.score;
    total->wins_squared += (uint64_t)share.wins * share.wins;
    total->score_squared += (uint64_t)share.score * share.score;
}

void gg_standings_count(gg_standings *standings, const gg_lineup *lineup, int players,
                        uint64_t first, const uint8_t *winners, uint32_t games) {
    int twice_round[2 * GG_MAX_PLAYERS], rotations = lineup->rotate ? players : 1;
    for (int i = 0; i < 2 * players; i++) twice_round[i] = lineup->seats[i % players];
    int rotation = (int)(first % (unsigned)rotations);
    for (uint32_t done = 0; done < games; rotation = 0) {
        group_totals group = {0};
        for (; done < games && rotation < rotations; rotation++)
            count_game(&group, twice_round + rotation, players, winners[done++]);
        EACH_BIT(p, group.scoring_seats) add_share(&standings->seats[p], group.seats[p]);
        EACH_BIT(bot, group.scoring_bots) add_share(&standings->bots[bot], group.bots[bot]);
        standings->groups++;
    }
}

static void merge_standing(gg_standing *total, const gg_standing *part) {
    total->wins += part->wins, total->ties += part->ties, total->score += part->score;
    total->wins_squared += part->wins_squared, total->score_squared += part->score_squared;
}

void gg_standings_merge(gg_standings *total, const gg_standings *part) {
    total->groups += part->groups;
    for (int i = 0; i < GG_MAX_PLAYERS; i++) {
        merge_standing(&total->seats[i], &part->seats[i]);
        merge_standing(&total->bots[i], &part->bots[i]);
    }
}
