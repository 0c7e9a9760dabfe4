/* What a position seems to be worth, from how far each cube has to go. */
#include "games/maze/bots/deep.h"

/* Distances count in sixteenths of a round, and each click or slide on the way adds one. A cube
 * that lags by QUARTERING_LAG has a quarter of the leader's odds. */
enum { ROUND = 16, QUARTERING_LAG = 16 };

/* Odds count for DECISIVE sixteenths, and for less with each further round to go. */
enum { DECISIVE = 14, FADE = 2 };

/* Blocking and advancing are often worth the same, and two searches would block for ever. So each
 * round until the end costs some 1,024ths, the more the longer the game has lasted. */
enum { ROUND_COST_STEP = 6, MOST_ROUND_COST = 60, MOST_WAITED = 12 };

static shares final_shares(const gg_maze *game, unsigned winners) {
    if (!winners) winners = (1u << game->players) - 1;
    shares value = {{0}};
    EACH_BIT(p, winners) value.of[p] = (uint16_t)(SURE / __builtin_popcount(winners));
    return value;
}

typedef struct {
    int estimates[GG_MAZE_MAX_PLAYERS], distances[GG_MAZE_MAX_PLAYERS];
    int least_distance, fewest_rounds;
    unsigned arriving; /* bits: with this push */
} race;

static race measure_race(const maze_search *search, const gg_maze *game) {
    race cubes = {.least_distance = INT32_MAX, .fewest_rounds = INT32_MAX};
    for (int p = 0; p < game->players; p++) {
        int estimate =
            is_guided(search) ? gg_maze_lone_estimate(game, p) : gg_maze_estimate(game, p);
        int rounds = estimate / ROUND_WEIGHT;
        cubes.estimates[p] = estimate;
        cubes.distances[p] = ROUND * rounds + estimate % ROUND_WEIGHT;
        cubes.arriving |= (unsigned)!rounds << p;
        cubes.least_distance = smaller(cubes.least_distance, cubes.distances[p]);
        cubes.fewest_rounds = smaller(cubes.fewest_rounds, rounds);
    }
    return cubes;
}

static shares likely_shares(const race *cubes, int players) {
    int odds[GG_MAZE_MAX_PLAYERS];
    int all_odds = 0;
    int even = SURE / players;
    for (int p = 0; p < players; p++) {
        int root_of_odds =
            256 * QUARTERING_LAG / (QUARTERING_LAG + cubes->distances[p] - cubes->least_distance);
        odds[p] = root_of_odds * root_of_odds / 16;
        all_odds += odds[p];
    }
    shares value = {{0}};
    for (int p = 0; p < players; p++)
        value.of[p] = (uint16_t)(even + (SURE * odds[p] / all_odds - even) * DECISIVE /
                                            (16 + FADE * (cubes->fewest_rounds - 1)));
    return value;
}

static int round_cost_at(uint32_t round) {
    return round < MOST_ROUND_COST / ROUND_COST_STEP ? ROUND_COST_STEP * (int)round
                                                     : MOST_ROUND_COST;
}

shares gg_maze_evaluate(maze_search *search, const gg_maze *game) {
    race cubes = {.arriving = gg_maze_winners(game)};
    if (!game->end) cubes = measure_race(search, game);
    uint32_t ends_at = game->round + (game->phase == GG_PHASE_PUSH) + (uint32_t)cubes.fewest_rounds;
    bool is_decided =
        game->end || cubes.arriving || (game->round_limit && ends_at > game->round_limit);
    shares value;
    if (is_decided)
        value = final_shares(game, cubes.arriving);
    else if (DEEP_IS_BUILT && is_guided(search))
        value = gg_maze_deep_shares(search->guide, game, cubes.estimates);
    else
        value = likely_shares(&cubes, game->players);
    int wait =
        search->is_ending ? 0 : larger(0, smaller((int)(ends_at - search->round - 1), MOST_WAITED));
    int cost = is_guided(search) ? search->guide->round_cost : round_cost_at(search->round);
    for (int p = 0; p < game->players; p++) value.of[p] -= value.of[p] * cost * wait / 1024;
    return value;
}
