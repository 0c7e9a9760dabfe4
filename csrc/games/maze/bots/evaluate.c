/* What a position seems to be worth, from how far each cube has to go. */
#include "games/maze/bots/tree.h"

/* Distances count in sixteenths of a round, and each click or slide on the way adds one. A cube
 * that lags by HANDICAP has a quarter of the leader's odds. */
enum { ROUND = 16, HANDICAP = 16 };

/* Odds count for DECISIVE sixteenths, and for less with each further round to go. */
enum { DECISIVE = 14, FADE = 2 };

/* Blocking and advancing are often worth the same, and two searches would block for ever. So each
 * round until the end costs some 1,024ths, the more the longer the game has lasted. */
enum { IMPATIENCE = 6, MOST_IMPATIENCE = 60, MOST_WAITED = 12 };

static shares final_shares(const maze_search *search, const gg_maze *game, unsigned winners) {
    unsigned everybody = (1u << game->players) - 1, blockers = search->aims.blockers;
    if (blockers) winners = winners & ~blockers ? everybody & ~blockers : blockers;
    if (!winners) winners = everybody;
    shares value = {{0}};
    EACH_BIT(p, winners) value.of[p] = (uint16_t)(SURE / __builtin_popcount(winners));
    return value;
}

typedef struct {
    int distances[GG_MAZE_MAX_PLAYERS], least_distance, fewest_rounds;
    unsigned arriving; /* bits: with this push */
} race;

static race measure_race(const gg_maze *game) {
    race cubes = {.least_distance = INT32_MAX, .fewest_rounds = INT32_MAX};
    for (int p = 0; p < game->players; p++) {
        int estimate = gg_maze_estimate(game, p), rounds = estimate / ROUND_WEIGHT;
        cubes.distances[p] = ROUND * rounds + estimate % ROUND_WEIGHT;
        cubes.arriving |= (unsigned)!rounds << p;
        cubes.least_distance = smaller(cubes.least_distance, cubes.distances[p]);
        cubes.fewest_rounds = smaller(cubes.fewest_rounds, rounds);
    }
    return cubes;
}

static shares likely_shares(const race *cubes, int players) {
    int odds[GG_MAZE_MAX_PLAYERS], all_odds = 0, even = SURE / players;
    for (int p = 0; p < players; p++) {
        int root = 256 * HANDICAP / (HANDICAP + cubes->distances[p] - cubes->least_distance);
        all_odds += odds[p] = root * root / 16;
    }
    shares value = {{0}};
    for (int p = 0; p < players; p++)
        value.of[p] = (uint16_t)(even + (SURE * odds[p] / all_odds - even) * DECISIVE /
                                            (16 + FADE * (cubes->fewest_rounds - 1)));
    return value;
}

/* For two players. */
static shares shares_with_blocker(const race *cubes, int blocker) {
    shares value = {{0}};
    value.of[!blocker] = (uint16_t)(SURE * ROUND / (ROUND + cubes->distances[!blocker]));
    value.of[blocker] = SURE - value.of[!blocker];
    return value;
}

shares gg_maze_evaluate(maze_search *search, const gg_maze *game) {
    race cubes = {.arriving = gg_maze_winners(game)};
    if (!game->end) cubes = measure_race(game);
    uint32_t ends_at = game->round + (game->phase == GG_PHASE_PUSH) + (uint32_t)cubes.fewest_rounds;
    bool is_decided =
        game->end || cubes.arriving || (game->round_limit && ends_at > game->round_limit);
    if (search->aims.blockers)
        return is_decided ? final_shares(search, game, cubes.arriving)
                          : shares_with_blocker(&cubes, __builtin_ctz(search->aims.blockers));
    shares value = is_decided ? final_shares(search, game, cubes.arriving)
                              : likely_shares(&cubes, game->players);
    int wait =
        search->is_ending ? 0 : larger(0, smaller((int)(ends_at - search->round - 1), MOST_WAITED));
    int cost = search->round < MOST_IMPATIENCE / IMPATIENCE ? IMPATIENCE * (int)search->round
                                                            : MOST_IMPATIENCE;
    for (int p = 0; p < game->players; p++) value.of[p] -= value.of[p] * cost * wait / 1024;
    return value;
}
