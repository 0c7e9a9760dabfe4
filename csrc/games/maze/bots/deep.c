/* What the search takes from deep's network: positions' values, and the clicks to consider. */
#include "games/maze/bots/deep.h"

enum {
    STRENGTH_PER_HALVING = MAZE_UNIT_SCALE * MAZE_STRENGTH_SCALE,
    SCORE_PER_HALVING = MAZE_UNIT_SCALE * MAZE_WEIGHT_SCALE
};

/* Shares out SURE, by odds that halve for each `per_halving` that a score is below the best. */
GG_INLINE void softmax(const int32_t *scores, int count, uint32_t per_halving, uint16_t *parts) {
    int32_t best = INT32_MIN;
    uint32_t odds[GG_MAZE_CLICKS], total = 0;
    for (int i = 0; i < count; i++) best = larger(best, scores[i]);
    for (int i = 0; i < count; i++) {
        odds[i] = halved_odds((uint32_t)(best - scores[i]) / 16, per_halving / 16);
        total += odds[i];
    }
    for (int i = 0; i < count; i++) parts[i] = (uint16_t)(odds[i] * SURE / total);
}

shares gg_maze_deep_shares(const maze_guide *guide, const gg_maze *game, const int *estimates) {
    int32_t strengths[GG_MAZE_MAX_PLAYERS];
    guide->network(guide->tables, game, estimates, strengths, NULL);
    for (int p = 0; p < game->players; p++)
        strengths[p] -=
            estimates[p] / ROUND_WEIGHT * STRENGTH_PER_HALVING / MAZE_ROUNDS_PER_HALVING;
    shares value = {{0}};
    softmax(strengths, game->players, STRENGTH_PER_HALVING, value.of);
    return value;
}

static int best_scored(const uint16_t *clicks, int first, int count, const int32_t *scores) {
    int best = first;
    for (int i = first + 1; i < count; i++)
        if (scores[clicks[i]] > scores[clicks[best]]) best = i;
    return best;
}

/* Drops clicks at random, above all those far from the player's cube. Returns how many are left. */
static int overlook(maze_search *search, int cube, uint16_t *clicks, int count) {
    int kept = 0;
    int sight = search->guide->sight;
    for (int i = 0; i < count; i++) {
        int column = clicks[i] / 2;
        int distance = __builtin_abs(column % GG_MAZE_SIDE - cube % GG_MAZE_SIDE) +
                       __builtin_abs(column / GG_MAZE_SIDE - cube / GG_MAZE_SIDE);
        if (stream_below(search->stream, (unsigned)(sight + 1 + distance)) < sight)
            clicks[kept++] = clicks[i];
    }
    return kept ? kept : count;
}

static int list_clicks(maze_search *search, const gg_maze *game, int player, int width,
                       const int32_t *scores, maze_option *options) {
    uint16_t clicks[GG_MAZE_CLICKS], probabilities[GG_MAZE_CLICKS];
    int32_t listed_scores[GG_MAZE_CLICKS];
    int legal = gg_maze_legal_actions(game, player, clicks);
    if (search->guide->sight) legal = overlook(search, game->cubes[player], clicks, legal);
    int count = smaller(legal, width + search->guide->spares);
    for (int i = 0; i < count; i++) {
        int picked = i < width ? best_scored(clicks, i, legal, scores)
                               : i + stream_below(search->stream, (unsigned)(legal - i));
        options[i] = (maze_option){.action = clicks[picked]};
        listed_scores[i] = scores[clicks[picked]];
        clicks[picked] = clicks[i];
    }
    softmax(listed_scores, count, SCORE_PER_HALVING, probabilities);
    for (int i = 0; i < count; i++) options[i].probability = probabilities[i];
    return count;
}

void gg_maze_deep_clicks(maze_search *search, maze_node *node) {
    const maze_guide *guide = search->guide;
    const gg_maze *game = &node->game;
    int estimates[GG_MAZE_MAX_PLAYERS];
    int32_t strengths[GG_MAZE_MAX_PLAYERS], scores[GG_MAZE_MAX_PLAYERS][GG_MAZE_CLICKS];
    for (int p = 0; p < game->players; p++) estimates[p] = gg_maze_lone_estimate(game, p);
    guide->network(guide->tables, game, estimates, strengths, scores);
    int width = search->outcomes ? guide->width : guide->root_width;
    for (int p = 0, total = 0; p < game->players; p++) {
        node->first[p] = (uint8_t)total;
        node->count[p] =
            (uint8_t)list_clicks(search, game, p, width, scores[p], options_of(node, p));
        total += node->count[p];
    }
}
