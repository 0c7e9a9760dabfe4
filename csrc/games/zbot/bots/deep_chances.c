/* Turns expected scores into the chances of a win, a tie and a loss.
 *
 * Each player's final score is taken to be its expected one, plus noise that grows with the points
 * that the search left open. The chance of finishing first is then a softmax. */
#include "games/zbot/bots/deep_search.h"

/* The lead that doubles a player's odds is LEAST_SPREAD, and more for the square root of the open
 * points. These are fitted to games of deep against itself; benches/bench_deep.py checks them. */
enum { LEAST_SPREAD = 2, SPREAD_IN_DUEL = 9, SPREAD_IN_CROWD = 20 };

enum { PER_HALVING = 256, LEAST_DOUBT = GG_CERTAIN / 1000 };

/* Of being ahead of every other player by more than `margin`. */
static int chance_of_leading(const gg_zbot *game, const int *scores, int margin, int spread) {
    int own = scores[game->turn] - margin;
    int top = own;
    for (int p = 0; p < game->players; p++)
        if (p != game->turn) top = larger(top, scores[p]);
    uint32_t odds[GG_MAX_PLAYERS], total = 0;
    for (int p = 0; p < game->players; p++) {
        int behind = top - (p == game->turn ? own : scores[p]);
        odds[p] = halved_odds((uint32_t)(behind * PER_HALVING / spread), PER_HALVING);
        total += odds[p];
    }
    return clamped((int)(odds[game->turn] * GG_CERTAIN / total), LEAST_DOUBT,
                   GG_CERTAIN - LEAST_DOUBT);
}

/* How far from 0 a lead may lie and still round to a tie. Once two players have taken every point,
 * their lead has the parity of the total. */
static int half_width_of_tie(const gg_zbot *game) {
    if (game->players > 2) return DEEP_POINT / 2;
    int total = game->racers[0].score + game->racers[1].score + bb_count(game->points);
    return (total + game->to_shade) % 2 ? DEEP_POINT / 32 : DEEP_POINT;
}

static void expect_scores(const gg_zbot *game, const deep_line *line, int value, int *scores) {
    int rivals = game->players - 1;
    for (int p = 0; p < game->players; p++) {
        /* A duel's value is a margin. In a crowd, the others share the mover's shortfall. */
        int gain = rivals == 1 ? 0 : line->gains[p] + (line->gains[game->turn] - value) / rivals;
        scores[p] = DEEP_POINT * game->racers[p].score + (p == game->turn ? value : gain);
    }
}

deep_prospects gg_deep_prospects(const gg_zbot *game, const deep_line *line, int value,
                                 lead_range proven) {
    int scores[GG_MAX_PLAYERS], best_rival = INT32_MIN;
    expect_scores(game, line, value, scores);
    for (int p = 0; p < game->players; p++)
        if (p != game->turn) best_rival = larger(best_rival, scores[p]);
    int lead = clamped(scores[game->turn] - best_rival, DEEP_POINT * proven.least,
                       DEEP_POINT * proven.most);
    scores[game->turn] = best_rival + lead;

    int per_root = game->players == 2 ? SPREAD_IN_DUEL : SPREAD_IN_CROWD;
    int spread = LEAST_SPREAD + per_root * (int)square_root(256 * (uint32_t)line->open_points) / 16;
    int tie_width = half_width_of_tie(game);
    int win = chance_of_leading(game, scores, tie_width, spread);
    int no_loss = chance_of_leading(game, scores, -tie_width, spread);
    if (proven.least >= 0) no_loss = GG_CERTAIN;
    if (proven.least > 0) win = GG_CERTAIN;
    if (proven.most <= 0) win = 0;
    if (proven.most < 0) no_loss = 0;
    return (deep_prospects){lead * 100 / DEEP_POINT, win, no_loss - win, (win + no_loss) / 2};
}
