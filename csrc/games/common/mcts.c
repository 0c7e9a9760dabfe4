/* Grows a search's tree in its memory, and carries each simulation down and up again. */
#include "games/common/mcts.h"

#include "games/common/heat.h"

GG_INLINE const mcts_method *method_of(const mcts_rules *rules, int kernel) {
    return rules->simultaneous ? KERNEL_FUNCTION(gg_mcts_mixing, kernel) : &gg_mcts_in_turns;
}

GG_INLINE uint32_t aligned(size_t bytes) { return (uint32_t)(bytes + 7) & ~UINT32_C(7); }

static uint32_t node_bytes(const mcts_rules *rules, unsigned options) {
    return aligned(sizeof(mcts_node) + rules->state_size + options * sizeof(uint16_t));
}

static uint32_t arm_bytes(const mcts_rules *rules, unsigned actors, unsigned options) {
    const mcts_method *method = method_of(rules, KERNEL_portable);
    return aligned(actors * method->bytes_per_actor + options * method->bytes_per_option);
}

/* A simulation adds one node, and gives arms to at most one other. */
static uint32_t simulation_bytes(const mcts_rules *rules, int players) {
    unsigned actors = rules->simultaneous ? (unsigned)players : 1;
    unsigned options = actors * rules->most_options;
    return node_bytes(rules, options) + arm_bytes(rules, actors, options);
}

uint32_t gg_tree_bytes(const mcts_rules *rules, int players, uint32_t simulations) {
    uint64_t bytes = ROOT + (simulations + UINT64_C(1)) * simulation_bytes(rules, players);
    return bytes < MOST_TREE_BYTES ? (uint32_t)bytes : MOST_TREE_BYTES;
}

uint32_t gg_tree_usual_bytes(const mcts_rules *rules, int players, uint32_t simulations) {
    uint32_t most = gg_tree_bytes(rules, players, simulations);
    /* Few nodes of a simultaneous game get arms, which are most of a simulation's bytes. */
    uint32_t usual = aligned(most / 8) + 2 * simulation_bytes(rules, players);
    return rules->simultaneous && usual < most ? usual : most;
}

GG_INLINE unsigned count_options(const mcts_node *node) {
    return (unsigned)node->counts[0] + node->counts[1] + node->counts[2] + node->counts[3];
}

/* Its game already stands behind it. A leaf takes up its memory once it has its logits. */
static void settle_node(mcts_tree *tree, mcts_node *node) {
    node->choices = tree->rules->choices(game_of(node));
    node->is_exact = !node->choices.actors;
    tree->leaf = node->is_exact ? NULL : node;
    if (!node->is_exact) return;
    tree->used += node_bytes(tree->rules, 0);
    unsigned sharers = score_sharers(node->choices.winners, tree->players);
    EACH_BIT(p, sharers) node->values[p] = WHOLE_SHARE / __builtin_popcount(sharers);
}

static mcts_node *begin_node(mcts_tree *tree) {
    mcts_node *node = node_at(tree, tree->used);
    /* In one piece, GCC would clear it with an instruction that is slow for so little. */
    __builtin_memset(node, 0, offsetof(mcts_node, values));
    __builtin_memset(node->values, 0, sizeof node->values);
    return node;
}

void gg_tree_plant(mcts_tree *tree, const mcts_rules *rules, int kernel, const void *game,
                   int players, void *memory, uint32_t size, gg_stream stream) {
    *tree = (mcts_tree){.rules = rules,
                        .method = method_of(rules, kernel),
                        .memory = memory,
                        .full_at = size - simulation_bytes(rules, players),
                        .used = ROOT,
                        .stream = stream,
                        .players = players};
    mcts_node *root = begin_node(tree);
    __builtin_memcpy(root + 1, game, rules->state_size);
    settle_node(tree, root);
}

static void update_above(mcts_tree *tree, const mcts_node *node) {
    for (mcts_node *parent; node->parent; node = parent) {
        parent = node_at(tree, node->parent);
        parent->visits++;
        tree->method->update(tree, parent, node);
    }
}

/* Ends the simulation at a node that needs no evaluation. */
static bool turn_back(mcts_tree *tree, const mcts_node *node) {
    update_above(tree, node);
    return false;
}

static bool expand(mcts_tree *tree, const mcts_node *parent, uint32_t path, const int *actions) {
    mcts_node *node = begin_node(tree);
    node->parent = tree->at;
    node->path = path;
    tree->rules->play(game_of(parent), actions, node + 1);
    settle_node(tree, node);
    return tree->leaf ? false : turn_back(tree, node);
}

bool gg_tree_step_down(mcts_tree *tree, uint32_t simulations) {
    mcts_node *node = node_at(tree, tree->at);
    if (node->is_exact && node->parent) return turn_back(tree, node);
    if (!node->arms) {
        if (tree->is_full) return turn_back(tree, node);
        node->arms = tree->used;
        tree->used += arm_bytes(tree->rules, node->choices.actors, count_options(node));
        tree->method->open(tree, node);
    }
    int actions[MOST_ACTORS];
    uint32_t path;
    uint32_t *child = tree->method->pick(tree, node, simulations, &path, actions);
    tree->noted[2] = tree->noted[0];
    tree->noted[3] = tree->noted[1];
    tree->noted[0] = tree->at;
    tree->noted[1] = node->arms;
    if (*child) {
        tree->at = *child;
        prefetch_lines(node_at(tree, *child), 5);
        return true;
    }
    if (tree->is_full) return turn_back(tree, node);
    *child = tree->used;
    return expand(tree, node, path, actions);
}

/* Whether a set is other than the lowest few bits. */
GG_INLINE bool has_gaps(uint64_t set) { return set & (set + 1); }

void gg_tree_back_up(mcts_tree *tree, const mcts_evaluation *evaluation) {
    mcts_node *leaf = tree->leaf;
    uint16_t *logit_gap = logit_gaps_of(tree, leaf);
    for (int a = 0; a < leaf->choices.actors; a++) {
        const int32_t *logits = evaluation->logits[a];
        uint64_t options = leaf->choices.options[a];
        int32_t gathered[MOST_OPTIONS];
        int best = INT32_MIN, count = 0;
        if (has_gaps(options)) { /* seldom */
            EACH_BIT(i, options) gathered[count++] = logits[i];
            logits = gathered;
        } else {
            count = __builtin_ctzll(options + 1);
        }
        for (int i = 0; i < count; i++) best = larger(best, logits[i]);
        for (int i = 0; i < count; i++)
            logit_gap[i] = (uint16_t)smaller(best - logits[i], MOST_LOGIT_GAP);
        leaf->counts[a] = (uint8_t)count;
        logit_gap += count;
    }
    for (int p = 0; p < tree->players; p++) leaf->values[p] = evaluation->values[p];
    tree->used += node_bytes(tree->rules, count_options(leaf));
    tree->leaf = NULL;
    update_above(tree, leaf);
}

void gg_tree_conclude(mcts_tree *tree, mcts_verdict *verdict) {
    tree->method->conclude(tree, verdict);
}

/* How many will fit in all, if `done` took from one share of the time to another. */
static uint64_t simulations_in_time(uint64_t done, unsigned began, unsigned now) {
    return now > began ? 1 + done * (WHOLE_BUDGET - began) / (now - began) : UINT64_MAX;
}

void gg_tree_grow(mcts_tree *tree, bot_budget *budget, mcts_evaluator *evaluate, int kernel) {
    gg_bot_options timed = *budget->options;
    uint32_t simulations = timed.nodes ? timed.nodes : UINT32_MAX;
    timed.nodes = 0;
    bot_budget clock = {.options = &timed, .began = budget->began};
    for (uint32_t done = 0;; done++) {
        if (tree->leaf) {
            mcts_evaluation evaluation;
            evaluate(kernel, game_of(tree->leaf), &tree->stream, &evaluation);
            gg_tree_back_up(tree, &evaluation);
        }
        if (done && (done == simulations || !budget_lasts(&clock))) break;
        uint64_t in_time = simulations_in_time(done, budget->used, clock.used);
        uint32_t expected = in_time < simulations ? (uint32_t)in_time : simulations;
        tree_begin_simulation(tree);
        while (gg_tree_step_down(tree, expected)) continue;
        budget_spend(&clock, TICKS_PER_NODE / 4);
    }
    budget->stopped |= clock.stopped;
}

gg_status gg_tree_choose(mcts_grower *grow, gg_bot *bot, const void *game, int actor,
                         gg_stream *stream, int *action) {
    mcts_tree tree;
    mcts_verdict verdict = {0};
    gg_status status = grow(bot, game, *stream, false, &tree);
    gg_tree_conclude(&tree, &verdict);
    *stream = tree.stream;
    *action = verdict.actions[actor];
    return status;
}
