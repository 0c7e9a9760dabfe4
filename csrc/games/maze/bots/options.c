/* Which actions a node considers. */
#include "games/maze/bots/deep.h"
#include "games/maze/bots/greedy.h"

enum { SLACK = 1 }; /* routes this many rounds longer than a player's best still count */

/* Columns on anybody's better routes. */
static uint32_t columns_of_interest(const gg_maze *game) {
    uint32_t columns = 0;
    for (int p = 0; p < game->players; p++)
        columns |= gg_maze_route_squares(game, p, gg_maze_estimate(game, p) / ROUND_WEIGHT + SLACK);
    return columns;
}

/* Of the clicks elsewhere, one that is drawn at random stands for all. */
static int list_actions(const gg_maze *game, int player, uint32_t columns, gg_stream *stream,
                        uint16_t *actions) {
    if (can_push_to_centre(game, player)) {
        actions[0] = PUSH_TO_CENTRE;
        return 1;
    }
    uint16_t spares[GG_MAZE_CLICKS];
    int legal = gg_maze_legal_actions(game, player, actions);
    int count = 0, spare_count = 0;
    for (int i = 0; i < legal; i++) {
        if (actions[i] < GG_MAZE_CLICKS && !(columns >> actions[i] / 2 & 1))
            spares[spare_count++] = actions[i];
        else
            actions[count++] = actions[i];
    }
    if (spare_count) actions[count++] = spares[stream_below(stream, (unsigned)spare_count)];
    return count;
}

/* As the greedy bot would choose, by the estimates alone. */
static void set_greedy_priors(maze_node *node, int player) {
    maze_option *options = options_of(node, player);
    gg_maze own = maze_seen_by(&node->game, player);
    int rounds[GG_MAZE_CLICKS];
    int least = INT32_MAX, equals = 0;
    for (int i = 0; i < node->count[player]; i++) {
        gg_maze next = maze_after_own(&own, options[i].action);
        rounds[i] = gg_maze_estimate(&next, 0) / ROUND_WEIGHT;
        if (rounds[i] < least) {
            least = rounds[i];
            equals = 0;
        }
        equals += rounds[i] == least;
    }
    for (int i = 0; i < node->count[player]; i++)
        options[i].prior = rounds[i] == least ? SURE / equals : 0;
}

static void mix_policy_into_priors(const maze_guide *guide, maze_node *node, int player) {
    maze_option *options = options_of(node, player);
    for (int i = 0; i < node->count[player]; i++) {
        int sum =
            options[i].prior * guide->greedy_weight + options[i].probability * guide->policy_weight;
        options[i].prior = (uint16_t)(sum / (guide->greedy_weight + guide->policy_weight));
    }
}

static void list_options(maze_search *search, maze_node *node) {
    const gg_maze *game = &node->game;
    uint32_t columns = game->phase == GG_PHASE_PUSH ? 0
                       : search->is_exact           ? gg_maze_ending_columns(game)
                                                    : columns_of_interest(game);
    for (int p = 0, total = 0; p < game->players; p++) {
        uint16_t actions[GG_MAZE_CLICKS];
        int count = list_actions(game, p, columns, search->stream, actions);
        node->first[p] = (uint8_t)total;
        node->count[p] = (uint8_t)count;
        uint16_t even = (uint16_t)(SURE / count);
        for (int i = 0; i < count; i++)
            node->options[total++] =
                (maze_option){.action = actions[i], .prior = even, .probability = even};
    }
}

maze_node *gg_maze_new_node(maze_search *search, const gg_maze *game) {
    size_t most_bytes = sizeof(maze_node) + game->players * GG_MAZE_CLICKS * sizeof(maze_option);
    if (search->arena_bytes - search->used_bytes < most_bytes) return NULL;
    maze_node *node = (maze_node *)(search->arena + search->used_bytes);
    *node = (maze_node){.game = *game};
    bool is_by_network = is_guided(search) && game->phase == GG_PHASE_CLICK;
    if (DEEP_IS_BUILT && is_by_network)
        gg_maze_deep_clicks(search, node);
    else
        list_options(search, node);
    int total = 0;
    for (int p = 0; p < game->players; p++) {
        set_greedy_priors(node, p);
        if (is_by_network) mix_policy_into_priors(search->guide, node, p);
        total += node->count[p];
    }
    budget_spend(&search->budget, total * TICKS_PER_NODE / game->players);
    search->used_bytes += sizeof *node + total * sizeof *node->options;
    return node;
}
