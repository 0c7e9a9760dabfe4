/* A tree search in each game of a batch, whose leaves the caller evaluates together. */
#include <stdlib.h>
#include <string.h>

#include "engine/batch/batch.h"
#include "platform/threads.h"

enum { GAMES_PER_PIECE = 64, TREES_BY_TURNS = 16, STEP_NANOSECONDS = 400 };

static const gg_mcts_options DEFAULTS = {.struct_size = sizeof DEFAULTS, .simulations = 64};

typedef struct {
    uint32_t simulations_left;
    bool has_moved;
    mcts_tree tree;
} slot;

struct gg_mcts {
    batch_job job; /* first, so that a task can find the rest */
    gg_batch *leaves;
    uint32_t simulations;
    const float *logits, *values;
    /* Fresh pages are slow to get, so trees begin side by side in `dense`, with their usual bytes.
     * If they can need more, `reserve` has room for each, of which only the used pages exist. */
    uint8_t *dense, *reserve;
    uint32_t usual_bytes, most_bytes;
    bool is_waiting; /* for gg_mcts_back_up */
    slot slots[];
};

void gg_mcts_defaults(gg_mcts_options *options, size_t struct_size) {
    write_defaults(options, struct_size, &DEFAULTS, sizeof DEFAULTS);
}

gg_status gg_mcts_new(const gg_batch *batch, const gg_mcts_options *given, gg_mcts **made) {
    gg_mcts_options options = DEFAULTS;
    if (!read_options(&options, sizeof options, given) || !within(options.explores, 0, 1) ||
        !options.simulations || options.simulations > GG_MAX_SIMULATIONS)
        return GG_BAD_ARGUMENT;
    const mcts_rules *rules = batch->type->mcts;
    uint32_t most_bytes = gg_tree_bytes(rules, batch->players, options.simulations);
    uint32_t usual_bytes = gg_tree_usual_bytes(rules, batch->players, options.simulations);
    uint64_t bytes = (uint64_t)most_bytes * batch->games;
    if (bytes > GG_MAX_MCTS_BYTES) return GG_TOO_LARGE;
    if (bytes > PTRDIFF_MAX) return GG_NO_MEMORY;
    gg_mcts *search = calloc(1, sizeof *search + batch->games * sizeof(slot));
    if (!search) return GG_NO_MEMORY;
    size_t dense_bytes = usual_bytes * batch->games;
    bool needs_reserve = usual_bytes < most_bytes;
    search->dense = malloc(dense_bytes + 1);
    if (needs_reserve) search->reserve = malloc((size_t)bytes + 1);
    if (!search->dense || (needs_reserve && !search->reserve) ||
        gg_batch_copy(batch, &search->leaves)) {
        gg_mcts_free(search);
        return GG_NO_MEMORY;
    }
    gg_prefer_huge_pages(search->dense, dense_bytes);
    search->job.batch = search->leaves;
    search->simulations = options.simulations;
    search->usual_bytes = usual_bytes;
    search->most_bytes = most_bytes;
    for (size_t i = 0; i < batch->games; i++) {
        slot *own = &search->slots[i];
        any_game game;
        batch->kernel->get(batch, i, &game);
        gg_tree_plant(&own->tree, rules, batch->kernel_number, &game, batch->players,
                      search->dense + i * usual_bytes, usual_bytes, gg_stream_for(options.seed, i));
        if (options.explores) gg_tree_add_noise(&own->tree);
        own->simulations_left = own->tree.leaf ? options.simulations : 0;
    }
    *made = search;
    return GG_OK;
}

void gg_mcts_free(gg_mcts *search) {
    if (!search) return;
    free(search->dense);
    free(search->reserve);
    gg_batch_free(search->leaves);
    free(search);
}

static bool is_done(const gg_mcts *search) {
    for (size_t i = 0; i < search->leaves->games; i++)
        if (search->slots[i].tree.leaf || search->slots[i].simulations_left) return false;
    return true;
}

const gg_batch *gg_mcts_select(gg_mcts *search) {
    search->is_waiting = !is_done(search);
    return search->is_waiting ? search->leaves : NULL;
}

GG_INLINE size_t logits_per_game(const gg_batch *batch) {
    return actions_per_game(batch) * (size_t)batch->type->play_actions;
}

/* NaN fails every comparison. Rounding may take a value a little out of its range. */
static gg_status check_evaluation(const gg_mcts *search, size_t game) {
    size_t count = logits_per_game(search->leaves);
    size_t players = (size_t)search->leaves->players;
    const float *logits = search->logits + game * count, *values = search->values + game * players;
    int bad_logits = 0, bad_values = 0;
    for (size_t i = 0; i < count; i++) bad_logits |= !(logits[i] < __builtin_inff());
    for (size_t p = 0; p < players; p++) bad_values |= !(values[p] >= -0.01f && values[p] <= 1.01f);
    return bad_logits ? GG_BAD_LOGIT : bad_values ? GG_BAD_VALUE : GG_OK;
}

GG_INLINE int32_t rounded_within(float value, float low, float high) {
    value = value > low ? value : low;
    return (int32_t)(value < high ? value : high);
}

static const float PER_NAT = DOUBLING * 1.442695f;

/* A logit further behind the best is a mask, as minus infinity is. Its odds underflow a float. */
static const float MASKING_GAP = 100;

/* Converts the logits of the options that are not masked, and returns those options. */
static uint64_t read_masked_logits(const float *given, uint64_t options, int32_t *logits) {
    float best = -__builtin_inff();
    EACH_BIT(k, options) best = given[k] > best ? given[k] : best;
    uint64_t unmasked = 0;
    EACH_BIT(k, options) {
        float gap = given[k] == best ? 0 : best - given[k]; /* all may be minus infinity */
        if (gap > MASKING_GAP) continue;
        logits[k] = (int32_t)(-gap * PER_NAT);
        unmasked |= UINT64_C(1) << k;
    }
    return unmasked;
}

/* The same, but quicker where all `count` logits are near 0. */
GG_INLINE uint64_t read_logits(const float *given, int count, uint64_t options, int32_t *logits) {
    int may_mask = 0;
    for (int k = 0; k < count; k++) may_mask |= __builtin_fabsf(given[k]) > MASKING_GAP / 2;
    if (may_mask) return read_masked_logits(given, options, logits);
    for (int k = 0; k < count; k++) logits[k] = (int32_t)(given[k] * PER_NAT);
    return options;
}

static void back_up(const gg_mcts *search, size_t game, mcts_tree *tree) {
    mcts_choices *choices = &tree->leaf->choices;
    const float *logits = search->logits + game * logits_per_game(search->leaves);
    const float *values = search->values + game * (size_t)tree->players;
    int actions = search->leaves->type->play_actions;
    int first = choices->first_action;
    int count = smaller((int)tree->rules->most_options, actions - first);
    mcts_evaluation evaluation;
    for (int a = 0; a < choices->actors; a++, logits += actions)
        choices->options[a] =
            read_logits(logits + first, count, choices->options[a], evaluation.logits[a]);
    for (int p = 0; p < tree->players; p++)
        evaluation.values[p] = rounded_within(values[p] * WHOLE_SHARE, 0, WHOLE_SHARE);
    gg_tree_back_up(tree, &evaluation);
}

/* A tree that may outgrow its part of the dense memory moves to its part of the reserve. */
static void begin_simulation(const gg_mcts *search, size_t game, slot *own) {
    mcts_tree *tree = &own->tree;
    if (GG_RARELY(tree->used > tree->full_at && search->reserve && !own->has_moved)) {
        tree->memory =
            memcpy(search->reserve + game * search->most_bytes, tree->memory, tree->used);
        tree->full_at += search->most_bytes - search->usual_bytes;
        own->has_moved = true;
    }
    own->simulations_left--;
    tree_begin_simulation(tree);
}

/* Finds each tree's next leaf. The trees take their steps by turns, so that one's next node comes
 * into the cache while the others step. Simulations that end at a known result need no evaluator,
 * so it goes on past some of those. */
static void find_leaves(gg_mcts *search, size_t first, int trees) {
    enum { MOST_AT_ONCE = 256 };
    slot *slots = search->slots + first;
    for (int run = 0; run < MOST_AT_ONCE; run++) {
        unsigned descending = 0;
        for (int i = 0; i < trees; i++) {
            if (slots[i].tree.leaf || !slots[i].simulations_left) continue;
            begin_simulation(search, first + (size_t)i, &slots[i]);
            descending |= 1u << i;
        }
        if (!descending) return;
        while (descending) {
            EACH_BIT(i, descending) {
                bool has_arrived = !gg_tree_step_down(&slots[i].tree, search->simulations);
                descending ^= (unsigned)has_arrived << i;
            }
            EACH_BIT(i, descending) gg_tree_prefetch_arms(&slots[i].tree);
        }
    }
}

static void step_task(batch_job *job, size_t first, size_t stop) {
    gg_mcts *search = (gg_mcts *)job;
    for (size_t end; first < stop; first = end) {
        end = stop - first < TREES_BY_TURNS ? stop : first + TREES_BY_TURNS;
        for (size_t i = first; i < end; i++) {
            slot *own = &search->slots[i];
            if (i + 1 < stop) gg_tree_prefetch(&own[1].tree);
            if (own->tree.leaf) back_up(search, i, &own->tree);
        }
        find_leaves(search, first, (int)(end - first));
        for (size_t i = first; i < end; i++) {
            const mcts_node *leaf = search->slots[i].tree.leaf;
            if (leaf) job->batch->kernel->set(job->batch, i, game_of(leaf));
        }
    }
}

gg_status gg_mcts_back_up(gg_mcts *search, const float *logits, const float *values,
                          size_t *culprit) {
    if (!search->is_waiting) return GG_WRONG_PHASE;
    search->logits = logits;
    search->values = values;
    for (size_t i = 0; i < search->leaves->games; i++) {
        gg_status status = search->slots[i].tree.leaf ? check_evaluation(search, i) : GG_OK;
        if (status && culprit) *culprit = i;
        if (status) return status;
    }
    gg_batch_run_in_pieces(&search->job, step_task, STEP_NANOSECONDS, GAMES_PER_PIECE);
    search->is_waiting = false;
    return GG_OK;
}

void gg_mcts_report(const gg_batch *batch, size_t game, mcts_tree *tree, const mcts_outputs *out) {
    const mcts_node *root = node_at(tree, ROOT);
    size_t actors = actions_per_game(batch);
    size_t actions = (size_t)batch->type->play_actions;
    mcts_verdict verdict = {.values = root->values};
    if (root->choices.actors) gg_tree_conclude(tree, &verdict);
    for (size_t a = 0, row = game * actors; a < actors; a++, row++) {
        uint32_t total = 0;
        for (int k = 0; k < MOST_OPTIONS; k++) total += verdict.policy[a][k];
        if (out->actions) out->actions[row] = (uint8_t)verdict.actions[a];
        for (size_t action = 0; action < actions; action++) {
            size_t k = action - root->choices.first_action;
            size_t at = row * actions + action;
            bool is_known = k < MOST_OPTIONS && total;
            if (out->policy) out->policy[at] = is_known ? (float)verdict.policy[a][k] / total : 0;
            if (out->visits) out->visits[at] = is_known ? verdict.visits[a][k] : 0;
        }
    }
    for (int p = 0; out->values && p < batch->players; p++)
        out->values[game * batch->players + p] = (float)verdict.values[p] / WHOLE_SHARE;
}

gg_status gg_mcts_results(const gg_mcts *search, uint8_t *actions, float *policy, float *values,
                          uint32_t *visits) {
    if (!is_done(search)) return GG_WRONG_PHASE;
    for (size_t i = 0; i < search->leaves->games; i++) {
        /* A copy, so that the draws are the same each time. */
        mcts_tree tree = search->slots[i].tree;
        gg_mcts_report(search->leaves, i, &tree, &(mcts_outputs){actions, policy, values, visits});
    }
    return GG_OK;
}
