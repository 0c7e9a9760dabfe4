/* Solves one step by predictive regret matching+, with later iterations counting for more. */
#include "maze/bots/tree.h"

/* Many strategies are equally safe, so players are expected to be greedy now and then, in percent.
 * That fades, or two searches would wait for ever for each other's slip. */
enum { TRUST = 15, TRUSTED_ROUNDS = 10 };
enum { SAMPLES = 3, FEWEST_ITERATIONS = 3, LOOKS_PER_TICK = 2 };

typedef struct {
    int32_t regret;
    uint16_t probability;
    uint64_t probability_sum, value_sum;
} tally;

typedef struct {
    maze_search *search;
    maze_node *node;
    int trust; /* the share of SURE with which players are expected to be greedy */
    tally tallies[GG_MAZE_MAX_PLAYERS][GG_MAZE_CLICKS];
} mixing;

static int expected_probability(const mixing *mix, int player, int i) {
    int trust = mix->search->aims.greedy_players >> player & 1 ? SURE : mix->trust;
    return (mix->tallies[player][i].probability * (SURE - trust) +
            options_of(mix->node, player)[i].habit * trust) /
           SURE;
}

static void add_values(const mixing *mix, int player, joint_choice others, int weight,
                       int32_t *values) {
    for (int i = 0; i < mix->node->count[player]; i++) {
        joint_choice choice = others | (joint_choice)i << 8 * player;
        values[i] += weight * gg_maze_outcome(mix->search, mix->node, choice)->value.of[player];
    }
    budget_spend(&mix->search->budget, 1 + mix->node->count[player] / LOOKS_PER_TICK);
}

static joint_choice draw_others(const mixing *mix, int player) {
    joint_choice others = 0;
    for (int p = 0; p < mix->node->game.players; p++) {
        if (p == player) continue;
        int ticket = stream_below(mix->search->stream, SURE), last = 0;
        for (int i = 0; i < mix->node->count[p] && ticket >= 0; i++) {
            int probability = expected_probability(mix, p, i);
            if (probability) last = i, ticket -= probability;
        }
        others |= (joint_choice)last << 8 * p;
    }
    return others;
}

/* Against one opponent this is exact. Several have too many combinations, so those are sampled. */
static void value_options(const mixing *mix, int player, int32_t *values) {
    int total = 0;
    if (mix->node->game.players == 2) {
        for (int i = 0, other = 1 - player; i < mix->node->count[other]; i++) {
            int weight = expected_probability(mix, other, i);
            if (weight) add_values(mix, player, (joint_choice)i << 8 * other, weight, values);
            total += weight;
        }
    } else {
        for (; total < SAMPLES; total++)
            add_values(mix, player, draw_others(mix, player), 1, values);
    }
    for (int i = 0; i < mix->node->count[player]; i++) values[i] /= total;
}

/* Returns the value of the player's strategy before the update. */
static int update(mixing *mix, int player, uint64_t weight) {
    tally *tallies = mix->tallies[player];
    int32_t values[GG_MAZE_CLICKS] = {0}, wishes[GG_MAZE_CLICKS], value = 0, total = 0;
    int count = mix->node->count[player];
    value_options(mix, player, values);
    for (int i = 0; i < count; i++)
        value += values[i] * tallies[i].probability, total += tallies[i].probability;
    value /= total;
    int64_t all_wishes = 0;
    for (int i = 0; i < count; i++) {
        int32_t gain = values[i] - value, regret = tallies[i].regret + gain;
        tallies[i].regret = regret > 0 ? regret : 0;
        /* A sampled gain predicts little about the next. */
        int32_t wish = tallies[i].regret + (mix->node->game.players == 2 ? gain : 0);
        all_wishes += wishes[i] = wish > 0 ? wish : 0;
    }
    bool is_free = !(mix->search->aims.greedy_players >> player & 1);
    for (int i = 0; i < count; i++) {
        if (all_wishes && is_free)
            tallies[i].probability = (uint16_t)((int64_t)wishes[i] * SURE / all_wishes);
        tallies[i].probability_sum += weight * tallies[i].probability;
        tallies[i].value_sum += weight * (uint64_t)values[i];
    }
    return value;
}

static int trust_at(const maze_search *search, const gg_maze *game) {
    if (search->is_ending || game->round >= (unsigned)TRUSTED_ROUNDS) return 0;
    return SURE * TRUST / 100 * (TRUSTED_ROUNDS - (int)game->round) / TRUSTED_ROUNDS;
}

void gg_maze_mix(maze_search *search, maze_node *node, int iterations, int most_iterations) {
    mixing mix;
    mix.search = search, mix.node = node, mix.trust = trust_at(search, &node->game);
    int players = node->game.players;
    for (int p = 0; p < players; p++)
        for (int i = 0; i < node->count[p]; i++)
            mix.tallies[p][i] = (tally){.probability = options_of(node, p)[i].habit};
    uint64_t value_sums[GG_MAZE_MAX_PLAYERS] = {0}, all_weights = 0;
    int t = 0, fewest = node->is_solved ? 0 : FEWEST_ITERATIONS;
    while (t < fewest || (t < most_iterations && budget_lasts(&search->budget))) {
        t++;
        uint64_t weight = (uint64_t)t * (uint64_t)t;
        for (const uint8_t *p = search->order; p < search->order + players; p++)
 value_sums[*p] += weight * (uint64_t)update(&mix, *p, weight);
        all_weights += weight;
    }
    if (node->is_solved && t < iterations) return;
    node->is_solved = true;
    for (int p = 0; p < players; p++) {
        node->value.of[p] = (uint16_t)(value_sums[p] / all_weights);
        for (int i = 0; i < node->count[p]; i++) {
            maze_option *option = &options_of(node, p)[i];
            option->probability = (uint16_t)(mix.tallies[p][i].probability_sum / all_weights);
            option->value = (uint16_t)(mix.tallies[p][i].value_sum / all_weights);
        }
    }
}

int gg_maze_draw_option(maze_node *node, int player, gg_stream *stream) {
    const maze_option *options = options_of(node, player);
    unsigned total = 0;
    for (int i = 0; i < node->count[player]; i++) total += options[i].probability;
    int i = 0;
    for (int ticket = stream_below(stream, total); (ticket -= options[i].probability) >= 0;) i++;
    return i;
}
