/* The nodes of a search in which players act in turn.
 *
 * The root shares its simulations out by sequential halving, and its policy adds the values found
 * to the logits, as in Gumbel MuZero (Danihelka and others, 2022). Below it, moves are picked by
 * PUCT. A node holds every player's value, so it makes no difference who moves next. */
#include "games/common/mcts.h"

/* Below the root, values are coarser, so that they fit 16 bits. */
enum { COARSENESS = 64, WHOLE = WHOLE_SHARE / COARSENESS, UNTRIED = -1, ABSENT = -WHOLE };

/* These were tuned in games against the search bot. The first is PUCT's constant. */
enum { CURIOSITY = WHOLE * 7 / 32, UNTRIED_COST = WHOLE / 64, LEAST_PRIOR = BEST_ODDS / 128 };

/* At the root, the best value is worth so much more than the worst, as a logit. Values that all lie
 * close together are not stretched that far. */
enum { FIRST_WEIGHT = 6 * DOUBLING, WEIGHT_PER_VISIT = DOUBLING, LEAST_RANGE = WHOLE_SHARE / 16 };

typedef struct {
    uint32_t child, visits;
    uint16_t prior;
    uint8_t action;
} arm;

/* What each visit reads of all arms is in rows of a fixed length, which compilers vectorise. */
typedef struct {
    int16_t values[MOST_TURN_OPTIONS]; /* the children's, for the mover, of WHOLE */
    uint16_t lures[MOST_TURN_OPTIONS]; /* an arm's prior wanes with its visits */
    uint16_t inexact;                  /* the set of arms whose values may still change */
    uint8_t next;                      /* the arm that the next visit takes */
    uint8_t best;
    int32_t best_values[GG_MAX_PLAYERS]; /* a copy, as that child is seldom in the cache */
    arm each[];
} arm_table;

static const int16_t NUMBERS[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};

GG_INLINE int first_of_the_best(const int16_t merits[MOST_TURN_OPTIONS]) {
    int16_t best = INT16_MIN, first = MOST_TURN_OPTIONS;
    GG_ROLLED for (int i = 0; i < MOST_TURN_OPTIONS; i++) best =
        merits[i] > best ? merits[i] : best;
    GG_ROLLED for (int i = 0; i < MOST_TURN_OPTIONS; i++) {
        int16_t number = (int16_t)(NUMBERS[i] | (merits[i] != best) * MOST_TURN_OPTIONS);
        first = number < first ? number : first;
    }
    return first;
}

/* ---- The root ---- */

/* In parts of DOUBLING, to within a hundredth. */
static int logarithm(uint32_t value) {
    int whole = 31 - __builtin_clz(value), part = (int)(value << (31 - whole) >> 23) - DOUBLING;
    return whole * DOUBLING + part + part * (DOUBLING - part) * 11 / 32 / DOUBLING;
}

void gg_tree_add_noise(mcts_tree *tree) {
    for (int i = 0; i < MOST_TURN_OPTIONS; i++) {
        int exponential = 17 * DOUBLING - logarithm(2u * stream_next(&tree->stream) + 1);
        tree->noise[i] = (uint16_t)(13 * DOUBLING - logarithm((uint32_t)larger(exponential, 1)));
    }
}

/* The logits of the improved policy. The more visits, the more the values count. */
static void improve_logits(const mcts_tree *tree, const mcts_node *root, int *logits) {
    const arm *arms = ((const arm_table *)arms_of(tree, root))->each;
    int low = WHOLE_SHARE, high = 0, most_visits = 0;
    for (int i = 0; i < root->counts[0]; i++) {
        const mcts_node *judge = arms[i].visits ? node_at(tree, arms[i].child) : root;
        logits[i] = judge->values[root->choices.first_player];
        low = smaller(low, logits[i]), high = larger(high, logits[i]);
        most_visits = larger(most_visits, (int)arms[i].visits);
    }
    int64_t weight = FIRST_WEIGHT + WEIGHT_PER_VISIT * smaller(most_visits, 1 << 18);
    for (int i = 0; i < root->counts[0]; i++)
        logits[i] = (int)((logits[i] - low) * weight / larger(high - low, LEAST_RANGE)) -
                    handicaps_of(tree, root)[i];
}

/* Puts the arms in order, by their improved logits and their noise. */
static void rank_arms(const mcts_tree *tree, const mcts_node *root, int *logits, uint8_t *order) {
    improve_logits(tree, root, logits);
    for (int own = 0; own < root->counts[0]; own++) {
        int at = own, merit = logits[own] + tree->noise[own];
        for (; at && logits[order[at - 1]] + tree->noise[order[at - 1]] < merit; at--)
            order[at] = order[at - 1];
        order[at] = (uint8_t)own;
    }
}

/* The best arms that are not yet solved. One that had dropped out may come back. */
static void choose_candidates(mcts_tree *tree, const mcts_node *root) {
    const arm_table *arms = arms_of(tree, root);
    int logits[MOST_TURN_OPTIONS], count = 0, wanted = larger(2, root->counts[0] >> tree->halvings);
    uint8_t order[MOST_TURN_OPTIONS];
    rank_arms(tree, root, logits, order);
    for (int i = 0; i < root->counts[0] && count < wanted; i++)
        if (arms->inexact >> order[i] & 1) tree->candidates[count++] = order[i];
    if (!count) tree->candidates[count++] = order[0];
    tree->candidate_count = (uint8_t)count, tree->turn = 0;
}

/* The candidates take turns. After each equal part of the budget they are halved, down to two. */
static int next_candidate(mcts_tree *tree, const mcts_node *root, unsigned progress) {
    const arm_table *arms = arms_of(tree, root);
    int parts = 1 + larger(1, 31 - __builtin_clz(root->counts[0]));
    bool halves = (int)progress * parts >= (tree->halvings + 1) * WHOLE_BUDGET;
    if (tree->turn == tree->candidate_count) tree->turn = 0;
    bool is_solved = arms->inexact && !(arms->inexact >> tree->candidates[tree->turn] & 1);
    tree->halvings += halves;
    if (!root->visits || halves || is_solved) choose_candidates(tree, root);
    return tree->candidates[tree->turn++];
}

/* The action is the best that is solved or still a candidate. The values ignore the noise. */
static void conclude(mcts_tree *tree, mcts_verdict *verdict) {
    const mcts_node *root = node_at(tree, ROOT);
    const arm_table *arms = arms_of(tree, root);
    int logits[MOST_TURN_OPTIONS], best = INT32_MIN, best_trusted = INT32_MIN;
    uint8_t order[MOST_TURN_OPTIONS];
    rank_arms(tree, root, logits, order);
    unsigned trusted = ~(unsigned)arms->inexact;
    for (int i = 0; i < tree->candidate_count; i++) trusted |= 1u << tree->candidates[i];
    for (int place = root->counts[0]; place--;) {
        int i = order[place];
        best = larger(best, logits[i]);
        if (!(trusted >> i & 1 && arms->each[i].visits)) continue;
        verdict->actions[0] = arms->each[i].action;
        if (logits[i] >= best_trusted)
            best_trusted = logits[i], verdict->values = node_at(tree, arms->each[i].child)->values;
    }
    for (int i = 0; i < root->counts[0]; i++) {
        int option = arms->each[i].action - root->choices.first_action;
        verdict->policy[0][option] = odds_behind((uint32_t)(best - logits[i]));
        verdict->visits[0][option] = arms->each[i].visits;
    }
    normalise_odds(verdict->policy[0], MOST_TURN_OPTIONS);
}

/* ---- Every node ---- */

static void open(mcts_tree *tree, mcts_node *node) {
    arm_table *arms = arms_of(tree, node);
    uint32_t priors[MOST_TURN_OPTIONS];
    int count = node->counts[0], at = 0;
    for (int i = 0; i < count; i++) priors[i] = odds_behind(handicaps_of(tree, node)[i]);
    normalise_odds(priors, count);
    for (int i = 0; i < MOST_TURN_OPTIONS; i++) arms->values[i] = ABSENT, arms->lures[i] = 0;
    arms->inexact = (uint16_t)((1u << count) - 1), arms->next = 0, arms->best = MOST_TURN_OPTIONS;
    EACH_BIT(option, node->choices.options[0]) {
        uint16_t prior = (uint16_t)smaller((int)priors[at] + LEAST_PRIOR, UINT16_MAX);
        arms->each[at] = (arm){0, 0, prior, (uint8_t)(node->choices.first_action + option)};
        arms->values[at] = UNTRIED, arms->lures[at] = prior;
        arms->next = handicaps_of(tree, node)[at] ? arms->next : (uint8_t)at;
        at++;
    }
}

static uint32_t *pick(mcts_tree *tree, mcts_node *node, unsigned progress, uint32_t *path,
                      int *actions) {
    arm_table *arms = arms_of(tree, node);
    *path = node->parent ? arms->next : (uint32_t)next_candidate(tree, node, progress);
    actions[0] = arms->each[*path].action;
    return &arms->each[*path].child;
}

/* Lures grow with the square root of the node's visits. They hold its whole powers of two. */
GG_INLINE int doublings_of(const mcts_node *node) { return (31 - __builtin_clz(node->visits)) / 2; }

GG_INLINE uint16_t lure_of(const arm_table *arms, int i, int doublings) {
    uint32_t lure = ((uint32_t)arms->each[i].prior << doublings) / (arms->each[i].visits + 1);
    return (uint16_t)(arms->inexact >> i & 1 ? smaller((int)lure, UINT16_MAX) : 0);
}

GG_INLINE int pick_by_puct(const mcts_node *node, const arm_table *arms) {
    int value = node->values[node->choices.first_player];
    uint32_t growth =
        16 + (((uint64_t)node->visits << 4 >> 2 * doublings_of(node)) - 16) / 3; /* to 32 */
    uint16_t curiosity = (uint16_t)(CURIOSITY * growth / 16);
    int16_t untried = (int16_t)(value / COARSENESS - UNTRIED_COST);
    int16_t promises[MOST_TURN_OPTIONS];
    GG_ROLLED for (int i = 0; i < MOST_TURN_OPTIONS; i++) promises[i] =
        (int16_t)((arms->values[i] == UNTRIED ? untried : arms->values[i]) +
                  (arms->lures[i] * (uint32_t)curiosity >> 16));
    return first_of_the_best(promises);
}

/* A node's values move halfway to those of its best child, and are exact once no move can beat it.
 */
static void update(mcts_tree *tree, mcts_node *node, const mcts_node *child) {
    arm_table *arms = arms_of(tree, node);
    int own = (int)child->path, doublings = doublings_of(node);
    arms->each[own].visits++;
    arms->inexact &= (uint16_t)~((unsigned)child->is_exact << own);
    if (!node->parent) return; /* the root asks its children when it needs their values */
    int16_t value = (int16_t)(child->values[node->choices.first_player] / COARSENESS);
    uint16_t lure = lure_of(arms, own, doublings);
    /* Whole rows are written, as reading one would stall after a write to a part of it. */
    GG_ROLLED for (int i = 0; i < MOST_TURN_OPTIONS; i++) {
        int16_t is_own = -(int16_t)(NUMBERS[i] == (int16_t)own);
        arms->values[i] ^= (arms->values[i] ^ value) & is_own;
        arms->lures[i] ^= (arms->lures[i] ^ lure) & is_own;
    }
    if (GG_RARELY(node->visits == 1u << 2 * doublings && doublings))
        for (int i = 0; i < node->counts[0]; i++) arms->lures[i] = lure_of(arms, i, doublings);

    int best = child->is_exact && value == WHOLE ? own : first_of_the_best(arms->values);
    if (best == own || best != arms->best)
        __builtin_memcpy(arms->best_values, node_at(tree, arms->each[best].child)->values,
                         sizeof node->values);
    arms->best = (uint8_t)best;
    node->is_exact =
        !arms->inexact || (arms->values[best] == WHOLE && !(arms->inexact >> best & 1));
    const int32_t *kept = node->is_exact ? arms->best_values : node->values;
    for (int p = 0; p < GG_MAX_PLAYERS; p++)
        node->values[p] = (kept[p] + arms->best_values[p]) >> 1;
    arms->next = (uint8_t)pick_by_puct(node, arms);
}

const mcts_method gg_mcts_in_turns = {sizeof(arm_table), sizeof(arm), open, pick, update, conclude};
