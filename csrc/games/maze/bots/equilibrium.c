/* Solves one step by predictive regret matching+, with later iterations counting for more. */
#include "games/maze/bots/deep.h"

/* Many strategies are equally safe, so players are expected to be greedy now and then, in percent.
 * That fades, or two searches would wait for ever for each other's slip. */
enum { GREEDY_PERCENT = 15, GREEDY_ROUNDS = 10 };
enum { SAMPLES = 3, FEWEST_ITERATIONS = 3, LOOKS_PER_TICK = 2, NEGLIGIBLE = SURE / 500 };
/* Deep drops a lower probability. It is less than an even share of the clicks, so some are left. */
enum { LEAST_PROBABILITY = SURE / 64 };

typedef struct {
    int32_t regret;
    uint16_t probability, value;
    uint64_t probability_sum, value_sum;
} tally;

typedef struct {
    maze_search *search;
    maze_node *node;
    int prior_weight; /* the share of SURE with which players are expected to follow their priors */
    int values[GG_MAZE_MAX_PLAYERS];
    uint64_t weights, value_sums[GG_MAZE_MAX_PLAYERS];
    tally tallies[GG_MAZE_MAX_PLAYERS][GG_MAZE_CLICKS];
} solver;

static int expected_probability(const solver *solving, int player, int i) {
    return (solving->tallies[player][i].probability * (SURE - solving->prior_weight) +
            options_of(solving->node, player)[i].prior * solving->prior_weight) /
           SURE;
}

static void add_values(const solver *solving, int player, joint_choice others, int weight,
                       int32_t *values) {
    for (int i = 0; i < solving->node->count[player]; i++) {
        joint_choice choice = others | (joint_choice)i << 8 * player;
        values[i] +=
            weight * gg_maze_outcome(solving->search, solving->node, choice)->value.of[player];
    }
    budget_spend(&solving->search->budget, 1 + solving->node->count[player] / LOOKS_PER_TICK);
}

static joint_choice draw_others(const solver *solving, int player) {
    joint_choice others = 0;
    for (int p = 0; p < solving->node->game.players; p++) {
        if (p == player) continue;
        int draw = stream_below(solving->search->stream, SURE);
        int last = 0;
        for (int i = 0; i < solving->node->count[p] && draw >= 0; i++) {
            int probability = expected_probability(solving, p, i);
            if (probability) {
                last = i;
                draw -= probability;
            }
        }
        others |= (joint_choice)last << 8 * p;
    }
    return others;
}

/* Against one opponent this is exact. Several have too many combinations, so those are sampled. */
static void value_options(const solver *solving, int player, int32_t *values) {
    int total = 0;
    if (solving->node->game.players == 2) {
        for (int i = 0, other = 1 - player; i < solving->node->count[other]; i++) {
            int weight = expected_probability(solving, other, i);
            if (weight) add_values(solving, player, (joint_choice)i << 8 * other, weight, values);
            total += weight;
        }
    } else {
        for (; total < SAMPLES; total++)
            add_values(solving, player, draw_others(solving, player), 1, values);
    }
    for (int i = 0; i < solving->node->count[player]; i++) values[i] /= total;
}

static void match_regrets(tally *tallies, int count, int value, bool predicts) {
    int32_t positive_regrets[GG_MAZE_CLICKS];
    int64_t total_regret = 0;
    for (int i = 0; i < count; i++) {
        int32_t instant_regret = tallies[i].value - value;
        tallies[i].regret = larger(0, tallies[i].regret + instant_regret);
        positive_regrets[i] = larger(0, tallies[i].regret + (predicts ? instant_regret : 0));
        total_regret += positive_regrets[i];
    }
    for (int i = 0; i < count && total_regret; i++)
        tallies[i].probability = (uint16_t)((int64_t)positive_regrets[i] * SURE / total_regret);
}

/* Counting a player's own prior too keeps the values' sum at SURE, as the network's is. */
static int value_with_prior(const solver *solving, int player, int value) {
    const maze_option *options = options_of(solving->node, player);
    int by_prior = 0;
    for (int i = 0; i < solving->node->count[player]; i++)
        by_prior += options[i].prior * solving->tallies[player][i].value;
    return value + (by_prior / SURE - value) * solving->prior_weight / SURE;
}

/* Returns whether the player's strategy was already a best response, and so was kept. */
static bool update(solver *solving, int player) {
    tally *tallies = solving->tallies[player];
    int32_t values[GG_MAZE_CLICKS] = {0}, value = 0, total = 0, best = 0;
    int count = solving->node->count[player];
    value_options(solving, player, values);
    for (int i = 0; i < count; i++) {
        value += values[i] * tallies[i].probability;
        total += tallies[i].probability;
        tallies[i].value = (uint16_t)values[i];
        best = larger(best, values[i]);
    }
    value /= total;
    solving->values[player] =
        is_guided(solving->search) ? value_with_prior(solving, player, value) : value;
    if (solving->search->is_exact && best - value <= NEGLIGIBLE) return true;
    /* A sampled regret predicts little about the next. */
    match_regrets(tallies, count, value, solving->node->game.players == 2);
    return false;
}

/* With `restarts`, the iterations before this one no longer count. */
static void add_iteration(solver *solving, uint64_t weight, bool restarts) {
    solving->weights = solving->weights * !restarts + weight;
    for (int p = 0; p < solving->node->game.players; p++) {
        solving->value_sums[p] =
            solving->value_sums[p] * !restarts + weight * (uint64_t)solving->values[p];
        for (tally *each = solving->tallies[p];
             each < solving->tallies[p] + solving->node->count[p]; each++) {
            each->probability_sum = each->probability_sum * !restarts + weight * each->probability;
            each->value_sum = each->value_sum * !restarts + weight * each->value;
        }
    }
}

static void write_solution(const solver *solving, maze_node *node) {
    node->is_solved = true;
    for (int p = 0; p < node->game.players; p++) {
        node->value.of[p] = (uint16_t)(solving->value_sums[p] / solving->weights);
        for (int i = 0; i < node->count[p]; i++) {
            maze_option *option = &options_of(node, p)[i];
            option->probability =
                (uint16_t)(solving->tallies[p][i].probability_sum / solving->weights);
            option->value = (uint16_t)(solving->tallies[p][i].value_sum / solving->weights);
        }
    }
}

static int prior_weight_at(const maze_search *search, const gg_maze *game) {
    if (search->is_ending) return 0;
    if (is_guided(search))
        return search->guide->greedy_weight +
               (game->phase == GG_PHASE_CLICK ? search->guide->policy_weight : 0);
    if (game->round >= (unsigned)GREEDY_ROUNDS) return 0;
    return SURE * GREEDY_PERCENT / 100 * (GREEDY_ROUNDS - (int)game->round) / GREEDY_ROUNDS;
}

/* The search bot starts from the priors, and deep from its policy or its last solution. */
static tally first_tally(const maze_search *search, const maze_option *option) {
    if (!is_guided(search)) return (tally){.probability = option->prior};
    int probability = option->probability < LEAST_PROBABILITY ? 0 : option->probability;
    return (tally){.probability = (uint16_t)probability,
                   .regret = probability * search->guide->first_regret / SURE};
}

void gg_maze_solve_step(maze_search *search, maze_node *node, int iterations, int most_iterations) {
    solver solving; /* too large to clear */
    solving.search = search;
    solving.node = node;
    solving.prior_weight = prior_weight_at(search, &node->game);
    solving.weights = 0;
    for (int p = 0; p < node->game.players; p++) {
        solving.value_sums[p] = 0;
        for (int i = 0; i < node->count[p]; i++)
            solving.tallies[p][i] = first_tally(search, &options_of(node, p)[i]);
    }
    int iteration = 0;
    int fewest = node->is_solved ? 0 : FEWEST_ITERATIONS;
    bool converged = false;
    while (!converged &&
           (iteration < fewest || (iteration < most_iterations && search_lasts(search)))) {
        iteration++;
        converged = true;
        for (int i = 0; i < node->game.players; i++)
            converged &= update(&solving, search->order[i]);
        add_iteration(&solving, (uint64_t)iteration * (uint64_t)iteration, converged);
    }
    if (!node->is_solved || iteration >= iterations) write_solution(&solving, node);
}

int gg_maze_draw_option(maze_node *node, int player, gg_stream *stream) {
    const maze_option *options = options_of(node, player);
    unsigned total = 0;
    for (int i = 0; i < node->count[player]; i++) total += options[i].probability;
    int draw = stream_below(stream, total);
    for (int i = 0;; i++) {
        draw -= options[i].probability;
        if (draw < 0) return i;
    }
}
