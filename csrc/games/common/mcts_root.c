/* The root of a search in which players act in turn. It shares its simulations out by sequential
 * halving, and its policy adds the values found to the logits, as in Gumbel MuZero (Danihelka and
 * others, 2022). */
#include "games/common/mcts_turns.h"

/* The best value is worth so much more than the worst, as a logit. Values that all lie close
 * together are not stretched that far. */
enum { FIRST_WEIGHT = 6 * DOUBLING, WEIGHT_PER_VISIT = DOUBLING, LEAST_RANGE = WHOLE_SHARE / 16 };

/* A logit that leaves an arm no odds, whatever its noise. */
enum { RULED_OUT = -(1 << 20) };

/* In parts of DOUBLING, to within a hundredth. */
static int logarithm(uint32_t value) {
    int whole = floor_log2(value);
    int top_nine_bits = (int)(value << (31 - whole) >> 23);
    int part = top_nine_bits - DOUBLING;
    return whole * DOUBLING + part + part * (DOUBLING - part) * 11 / 32 / DOUBLING;
}

void gg_tree_add_noise(mcts_tree *tree) {
    for (int i = 0; i < MOST_TURN_OPTIONS; i++) {
        int exponential = 17 * DOUBLING - logarithm(2u * stream_next(&tree->stream) + 1);
        tree->noise[i] = (uint16_t)(13 * DOUBLING - logarithm((uint32_t)larger(exponential, 1)));
    }
}

GG_INLINE const mcts_node *root_of(const mcts_tree *tree) { return node_at(tree, ROOT); }

GG_INLINE const arm_table *root_arms(const mcts_tree *tree) { return arms_of(tree, root_of(tree)); }

GG_INLINE const mcts_node *child_of(const mcts_tree *tree, int i) {
    return node_at(tree, root_arms(tree)->each[i].child);
}

GG_INLINE int movers_value(const mcts_tree *tree, const mcts_node *node) {
    return node->values[root_of(tree)->choices.first_player];
}

/* The draws depend on the game's counters too. Otherwise a caller with one seed for all moves could
 * repeat the same moves for ever. */
void gg_root_open(mcts_tree *tree) {
    const uint8_t *game = game_of(root_of(tree));
    uint32_t checksum = 0;
    for (unsigned i = 0; i < tree->rules->state_size; i++) checksum += game[i];
    for (unsigned i = 0; i < tree->rules->most_options; i++) {
        uint64_t draw =
            tree->is_first_revision ? 0 : mix64(checksum << 16 | stream_next(&tree->stream));
        tree->tie_ranks[i] = (int16_t)((draw * MOST_TURN_OPTIONS + i) % TIE_RANKS);
    }
}

/* What an arm with no visits is taken to be worth: the root's own value counts as one visit, and
 * the mean of the visited arms, weighted by their priors, as all the others. */
static int mixed_value(const mcts_tree *tree) {
    const mcts_node *root = root_of(tree);
    int own = movers_value(tree, root);
    bool only_some_are_visited = root->visits && root->visits < root->counts[0];
    if (tree->is_first_revision || !only_some_are_visited) return own;
    int64_t sum = 0, weights = 0;
    for (int i = 0; i < root->counts[0]; i++) {
        if (!root_arms(tree)->each[i].visits) continue;
        int64_t odds = odds_behind(logit_gaps_of(tree, root)[i]);
        sum += odds * movers_value(tree, child_of(tree, i));
        weights += odds;
    }
    return (int)((own + sum / weights * root->visits) / (root->visits + 1));
}

/* The logits of the improved policy. The more visits, the more the values count. */
static void improve_logits(const mcts_tree *tree, int *logits) {
    const mcts_node *root = root_of(tree);
    const arm *arms = root_arms(tree)->each;
    int low = WHOLE_SHARE, high = 0, most_visits = 0;
    int unvisited = mixed_value(tree);
    for (int i = 0; i < root->counts[0]; i++) {
        logits[i] = arms[i].visits ? movers_value(tree, child_of(tree, i)) : unvisited;
        low = smaller(low, logits[i]);
        high = larger(high, logits[i]);
        most_visits = larger(most_visits, (int)arms[i].visits);
    }
    int64_t weight = FIRST_WEIGHT + WEIGHT_PER_VISIT * smaller(most_visits, 1 << 18);
    for (int i = 0; i < root->counts[0]; i++)
        logits[i] = (int)((logits[i] - low) * weight / larger(high - low, LEAST_RANGE)) -
                    logit_gaps_of(tree, root)[i];
}

/* Puts the arms in order, by their logits and their noise. */
static void rank_arms(const mcts_tree *tree, const int *logits, uint8_t *order) {
    int64_t merits[MOST_TURN_OPTIONS];
    for (int own = 0; own < root_of(tree)->counts[0]; own++) {
        int at = own;
        merits[own] = (int64_t)(logits[own] + tree->noise[own]) * TIE_RANKS - tree->tie_ranks[own];
        for (; at && merits[order[at - 1]] < merits[own]; at--) order[at] = order[at - 1];
        order[at] = (uint8_t)own;
    }
}

static unsigned candidate_set(const mcts_tree *tree) {
    unsigned set = 0;
    for (int i = 0; i < tree->candidate_count; i++) set |= 1u << tree->candidates[i];
    return set;
}

/* The best arms that are not yet solved. Those outside `favoured` only fill the places left. */
static void choose_candidates(mcts_tree *tree, unsigned favoured) {
    int options = root_of(tree)->counts[0];
    int wanted = larger(2, options >> tree->halvings);
    int logits[MOST_TURN_OPTIONS], count = 0;
    uint8_t order[MOST_TURN_OPTIONS];
    improve_logits(tree, logits);
    rank_arms(tree, logits, order);
    unsigned unsolved = root_arms(tree)->inexact;
    const unsigned pools[] = {unsolved & favoured, unsolved & ~favoured};
    for (int pool = 0; pool < 2; pool++)
        for (int i = 0; i < options && count < wanted; i++)
            if (pools[pool] >> order[i] & 1) tree->candidates[count++] = order[i];
    if (!count) tree->candidates[count++] = order[0];
    tree->candidate_count = (uint8_t)count;
    tree->turn = 0;
}

/* Whether one of these arms is solved, while some arm could still use its visits. */
static bool wastes_visits(const mcts_tree *tree, unsigned arms) {
    unsigned unsolved = root_arms(tree)->inexact;
    return unsolved && arms & ~unsolved;
}

/* Revision 1 halves by the budget alone, even in the middle of a round. */
static int pick_as_first_revision(mcts_tree *tree, uint32_t simulations) {
    const mcts_node *root = root_of(tree);
    int phases = 1 + larger(1, floor_log2(root->counts[0]));
    int progress = (int)((uint64_t)root->visits * WHOLE_BUDGET / simulations);
    bool halves = progress * phases >= (tree->halvings + 1) * WHOLE_BUDGET;
    if (tree->turn == tree->candidate_count) tree->turn = 0;
    tree->halvings += halves;
    if (!root->visits || halves || wastes_visits(tree, 1u << tree->candidates[tree->turn]))
        choose_candidates(tree, ~0u);
    return tree->candidates[tree->turn++];
}

/* Each round visits every candidate. A phase has as many rounds as fit its share of the
 * simulations, and at least one. The candidates are then halved, down to two. */
int gg_root_pick(mcts_tree *tree, uint32_t simulations) {
    if (tree->is_first_revision) return pick_as_first_revision(tree, simulations);
    if (tree->turn == tree->candidate_count) {
        const mcts_node *root = root_of(tree);
        uint32_t phases = 1 + (uint32_t)floor_log2((root->counts[0] - 1u) | 1);
        uint32_t after_round = root->visits - tree->halved_at + tree->candidate_count;
        bool halves = tree->candidate_count > 2 && after_round > simulations / phases;
        if (halves) {
            tree->halvings++;
            tree->halved_at = root->visits;
        }
        unsigned candidates = candidate_set(tree);
        tree->turn = 0;
        if (!root->visits || halves || wastes_visits(tree, candidates))
            choose_candidates(tree, candidates);
    }
    return tree->candidates[tree->turn++];
}

/* The arms that are proven to win in the fewest moves. */
static unsigned shortest_wins(const mcts_tree *tree) {
    unsigned wins = 0, fewest = UINT16_MAX;
    for (int i = 0; i < root_of(tree)->counts[0]; i++) {
        if (root_arms(tree)->inexact >> i & 1) continue;
        const mcts_node *child = child_of(tree, i);
        if (movers_value(tree, child) != WHOLE_SHARE || child->moves_left > fewest) continue;
        wins = (child->moves_left == fewest ? wins : 0) | 1u << i;
        fewest = child->moves_left;
    }
    return wins;
}

/* The action is the shortest proven win, or else the best arm that is solved or still a candidate.
 * DeepMind's mctx picks only among the most visited, which plays worse when the last round is cut
 * short. The values ignore the noise. */
void gg_root_conclude(mcts_tree *tree, mcts_verdict *verdict) {
    const mcts_node *root = root_of(tree);
    const arm_table *arms = root_arms(tree);
    int logits[MOST_TURN_OPTIONS], best = INT32_MIN, best_trusted = INT32_MIN;
    uint8_t order[MOST_TURN_OPTIONS];
    improve_logits(tree, logits);
    unsigned wins = tree->is_first_revision ? 0 : shortest_wins(tree);
    for (int i = 0; wins && i < root->counts[0]; i++)
        if (!(wins >> i & 1)) logits[i] = RULED_OUT;
    rank_arms(tree, logits, order);
    unsigned trusted = ~(unsigned)arms->inexact | candidate_set(tree);
    for (int place = root->counts[0]; place--;) {
        int i = order[place];
        best = larger(best, logits[i]);
        if (!(trusted >> i & 1 && arms->each[i].visits)) continue;
        verdict->actions[0] = arms->each[i].action;
        if (logits[i] >= best_trusted) {
            best_trusted = logits[i];
            verdict->values = child_of(tree, i)->values;
        }
    }
    for (int i = 0; i < root->counts[0]; i++) {
        int option = arms->each[i].action - root->choices.first_action;
        verdict->policy[0][option] = odds_behind((uint32_t)(best - logits[i]));
        verdict->visits[0][option] = arms->each[i].visits;
    }
    normalise_odds(verdict->policy[0], MOST_TURN_OPTIONS);
}
