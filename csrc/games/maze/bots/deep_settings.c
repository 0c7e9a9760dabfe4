/* How deep fits its search to its budget, and to the game. */
#include "games/maze/bots/deep.h"

/* Below so many nodes it overlooks clicks, so that a small budget errs by short sight. */
enum { FULL_SIGHT = 256, NODES_PER_SIGHT = 12 };

/* Two good players can block each other for ever, so a long game makes each round cost more. */
enum { FREE_ROUNDS = 20, ROUND_COST_STEP = 2, MOST_ROUND_COST = 80 };

static int round_cost_at(uint32_t round) {
    if (round >= FREE_ROUNDS + MOST_ROUND_COST / ROUND_COST_STEP) return MOST_ROUND_COST;
    return ROUND_COST_STEP * larger(0, (int)round - FREE_ROUNDS);
}

maze_guide gg_maze_deep_guide(const gg_bot *bot, const gg_maze *game) {
    /* A desktop makes several times the likely nodes of a budget of time. */
    uint32_t nodes = bot->options.nodes ? bot->options.nodes : 4 * bot->likely_nodes + 1;
    int doublings = floor_log2(nodes);
    maze_guide guide = {.tables = &gg_maze_deep.tables,
                        .network = KERNEL_FUNCTION(gg_maze_network, bot->kernel),
                        .sight = nodes < FULL_SIGHT ? 1 + (int)nodes / NODES_PER_SIGHT : 0,
                        .round_cost = round_cost_at(game->round)};
    if (game->players == 2) {
        guide.root_width = larger(2, 2 * doublings - 6);
        guide.width = smaller(guide.root_width, 8);
        guide.iterations = 16;
        guide.first_regret = SURE / 16;
        guide.greedy_weight = SURE * 5 / 100;
    } else {
        guide.root_width = larger(2, doublings - 2);
        guide.width = smaller(guide.root_width, 4);
        guide.iterations = 256; /* each samples the others' choices, so it takes many */
        guide.first_regret = SURE / 8;
        /* With more than two, rivals seldom play the same equilibrium. So it mostly answers what
         * the network expects of them. With guard they have little to block with, and often run. */
        guide.policy_weight = SURE * 70 / 100;
        guide.greedy_weight = SURE * (game->guard ? 20 : 5) / 100;
    }
    return guide;
}
