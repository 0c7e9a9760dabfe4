/* The nodes of a search in which players act in turn. Below the root, moves are picked by PUCT. A
 * node holds every player's value, so it makes no difference who moves next. */
#include "games/common/mcts_turns.h"

/* Below the root, values are coarser, so that they fit 16 bits. */
enum { COARSENESS = 64, WHOLE = WHOLE_SHARE / COARSENESS, UNTRIED = -1, ABSENT = -WHOLE };

/* These were tuned in games against the search bot. */
enum { C_PUCT = WHOLE * 7 / 32, UNTRIED_PENALTY = WHOLE / 64, LEAST_PRIOR = BEST_ODDS / 128 };

static const int16_t NUMBERS[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};

GG_INLINE int first_of_the_best(const mcts_tree *tree, const int16_t merits[MOST_TURN_OPTIONS]) {
    int16_t best = INT16_MIN, first = TIE_RANKS;
    GG_ROLLED for (int i = 0; i < MOST_TURN_OPTIONS; i++) {
        best = merits[i] > best ? merits[i] : best;
    }
    GG_ROLLED for (int i = 0; i < MOST_TURN_OPTIONS; i++) {
        int16_t rank = (int16_t)(tree->tie_ranks[i] | (merits[i] != best) * TIE_RANKS);
        first = rank < first ? rank : first;
    }
    return first & (MOST_TURN_OPTIONS - 1);
}

static void open(mcts_tree *tree, mcts_node *node) {
    arm_table *arms = arms_of(tree, node);
    uint32_t priors[MOST_TURN_OPTIONS];
    int count = node->counts[0];
    int at = 0, last_of_the_likeliest = 0;
    if (!node->parent) gg_root_open(tree);
    const uint16_t *logit_gaps = logit_gaps_of(tree, node);
    for (int i = 0; i < count; i++) priors[i] = odds_behind(logit_gaps[i]);
    normalise_odds(priors, count);
    for (int i = 0; i < MOST_TURN_OPTIONS; i++) {
        arms->values[i] = ABSENT;
        arms->bonuses[i] = 0;
    }
    arms->inexact = (uint16_t)((1u << count) - 1);
    arms->best = MOST_TURN_OPTIONS;
    EACH_BIT(option, node->choices.options[0]) {
        uint16_t prior = (uint16_t)smaller((int)priors[at] + LEAST_PRIOR, UINT16_MAX);
        arms->each[at] = (arm){0, 0, prior, (uint8_t)(node->choices.first_action + option)};
        arms->values[at] = UNTRIED;
        arms->bonuses[at] = prior;
        last_of_the_likeliest =
            larger(last_of_the_likeliest, tree->tie_ranks[at] - logit_gaps[at] * TIE_RANKS);
        at++;
    }
    arms->next = last_of_the_likeliest & (MOST_TURN_OPTIONS - 1);
}

static uint32_t *pick(mcts_tree *tree, mcts_node *node, uint32_t simulations, uint32_t *path,
                      int *actions) {
    arm_table *arms = arms_of(tree, node);
    *path = node->parent ? arms->next : (uint32_t)gg_root_pick(tree, simulations);
    actions[0] = arms->each[*path].action;
    return &arms->each[*path].child;
}

/* Exploration bonuses grow with the square root of the node's visits. They hold its whole powers of
 * two. */
GG_INLINE int doublings_of(const mcts_node *node) { return floor_log2(node->visits) / 2; }

GG_INLINE uint16_t exploration_bonus(const arm_table *arms, int i, int doublings) {
    uint32_t bonus = ((uint32_t)arms->each[i].prior << doublings) / (arms->each[i].visits + 1);
    return (uint16_t)(arms->inexact >> i & 1 ? smaller((int)bonus, UINT16_MAX) : 0);
}

GG_INLINE int pick_by_puct(const mcts_tree *tree, const mcts_node *node, const arm_table *arms) {
    int value = node->values[node->choices.first_player];
    uint32_t sixteenths = (uint32_t)((uint64_t)node->visits << 4 >> 2 * doublings_of(node));
    uint16_t growth = (uint16_t)(16 + (sixteenths - 16) / 3); /* to 32 */
    uint16_t c_puct = (uint16_t)(C_PUCT / 16 * growth);
    int16_t untried = (int16_t)(value / COARSENESS - UNTRIED_PENALTY);
    int16_t scores[MOST_TURN_OPTIONS];
    GG_ROLLED for (int i = 0; i < MOST_TURN_OPTIONS; i++) {
        scores[i] = (int16_t)((arms->values[i] == UNTRIED ? untried : arms->values[i]) +
                              (arms->bonuses[i] * (uint32_t)c_puct >> 16));
    }
    return first_of_the_best(tree, scores);
}

GG_INLINE void move_halfway(int32_t *restrict values, const int32_t *restrict targets) {
    GG_ROLLED for (int p = 0; p < GG_MAX_PLAYERS; p++) values[p] = (values[p] + targets[p]) >> 1;
}

/* A node's values move halfway to those of its best child, and are exact once no move can beat it.
 */
static void update(mcts_tree *tree, mcts_node *node, const mcts_node *child) {
    arm_table *arms = arms_of(tree, node);
    int own = (int)child->path;
    int doublings = doublings_of(node);
    arms->each[own].visits++;
    arms->inexact &= (uint16_t)~((unsigned)child->is_exact << own);
    if (!node->parent) return; /* the root asks its children when it needs their values */
    int16_t value = (int16_t)(child->values[node->choices.first_player] / COARSENESS);
    uint16_t bonus = exploration_bonus(arms, own, doublings);
    /* Whole rows are written, as reading one would stall after a write to a part of it. */
    GG_ROLLED for (int i = 0; i < MOST_TURN_OPTIONS; i++) {
        int16_t is_own = -(int16_t)(NUMBERS[i] == (int16_t)own);
        arms->values[i] ^= (arms->values[i] ^ value) & is_own;
        arms->bonuses[i] ^= (arms->bonuses[i] ^ bonus) & is_own;
    }
    if (GG_RARELY(node->visits == 1u << 2 * doublings && doublings))
        for (int i = 0; i < node->counts[0]; i++)
            arms->bonuses[i] = exploration_bonus(arms, i, doublings);

    bool wins = child->is_exact && value == WHOLE;
    if (GG_RARELY(child->is_exact)) /* a winner ends the game, and anyone else draws it out */
        node->moves_left = (uint16_t)larger(child->moves_left + 1, wins ? 0 : node->moves_left);

    int best = wins ? own : first_of_the_best(tree, arms->values);
    if (best == own || best != arms->best)
        __builtin_memcpy(arms->best_values, node_at(tree, arms->each[best].child)->values,
                         sizeof node->values);
    arms->best = (uint8_t)best;
    node->is_exact =
        !arms->inexact || (arms->values[best] == WHOLE && !(arms->inexact >> best & 1));
    if (GG_RARELY(node->is_exact)) {
        __builtin_memcpy(node->values, arms->best_values, sizeof node->values);
        return;
    }
    move_halfway(node->values, arms->best_values);
    arms->next = (uint8_t)pick_by_puct(tree, node, arms);
}

const mcts_method gg_mcts_in_turns = {sizeof(arm_table), sizeof(arm), open, pick, update,
                                      gg_root_conclude};
