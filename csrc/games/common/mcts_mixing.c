/* The nodes of a search in which all players act at once.
 *
 * Each draws from a strategy of its own, so none sees another's choice. That strategy begins as
 * the evaluator's, and shifts by exponential weights towards what has done well against the others,
 * as in the bandit algorithm Exp3. Between two players its average tends to an equilibrium.
 *
 * It is built for each kernel, as compilers vectorise its loops over up to 50 options. */
#include "games/common/mcts.h"

/* These were tuned in games against the search bot, and against solved endings. */
enum {
    /* The doublings of its odds that an option gets for gaining a whole share: at first, and then
     * for each two of the square root of the visits. */
    FIRST_LEARNING_RATE = 12,
    LEARNING_RATE_GROWTH = 3,
    EXPLORING = GG_CERTAIN / 2, /* the visits in which one actor tries something out */
    LEAST_EXPLORING_ODDS = BEST_ODDS / 256,
    SMOOTHING = BEST_ODDS / 4, /* keeps one lucky visit to a rare option from counting for long */
    LEAST_GAIN_OF_A_WIN = WHOLE_SHARE / 4, /* or a player who is sure to win would dawdle */
    RARE = 8 /* how many times less likely than the best an option may be, after few visits */
};

typedef struct {
    int64_t weighted_gains, weights;
} gain_sums;

typedef struct {
    int32_t gain; /* over the node's value, on average */
    uint32_t visits;
} arm;

/* An actor's arms lie in three rows, because a new strategy reads only a little of each arm. */
typedef struct {
    arm *each;
    uint64_t *chance_sums;
    gain_sums *sums;
} arm_rows;

enum { ARM_BYTES = sizeof(arm) + sizeof(uint64_t) + sizeof(gain_sums) };

/* One actor's part of a node. All the actors come first, and then all their arms. */
typedef struct {
    uint16_t chances[MOST_OPTIONS], exploring_chances[MOST_OPTIONS]; /* both as running totals */
    uint8_t actions[MOST_OPTIONS];
    uint8_t count, first_arm;
    uint32_t due; /* the visit at which its strategy is next worked out */
} actor;
_Static_assert(sizeof(actor) % 8 == 0, "the arms are aligned");

GG_INLINE arm_rows arms_of_actor(const mcts_tree *tree, const mcts_node *node, const actor *own) {
    uint8_t *all_arms = (uint8_t *)((actor *)arms_of(tree, node) + node->choices.actors);
    arm *each = (arm *)(all_arms + own->first_arm * ARM_BYTES);
    uint64_t *chance_sums = (uint64_t *)(each + own->count);
    return (arm_rows){each, chance_sums, (gain_sums *)(chance_sums + own->count)};
}

static void write_running_totals(uint16_t *totals, uint32_t *odds, int count) {
    normalise_odds(odds, count);
    uint32_t total = 0;
    for (int i = 0; i < count; i++) {
        total += odds[i];
        totals[i] = (uint16_t)total;
    }
}

GG_INLINE int part_of(const uint16_t *totals, int i) { return totals[i] - (i ? totals[i - 1] : 0); }

static int draw_from(const uint16_t *totals, int count, gg_stream *stream) {
    uint32_t threshold = stream_next(stream) * (uint32_t)totals[count - 1] >> 16;
    int drawn = 0;
    while (count > 1) {
        int half = count / 2;
        drawn += half * (totals[drawn + half - 1] <= threshold);
        count -= half;
    }
    return drawn;
}

static void open(mcts_tree *tree, mcts_node *node) {
    actor *own = arms_of(tree, node);
    int first_arm = 0;
    for (int a = 0; a < node->choices.actors; a++, own++) {
        uint32_t odds[MOST_OPTIONS];
        own->count = 0;
        own->first_arm = (uint8_t)first_arm;
        own->due = 0;
        EACH_BIT(option, node->choices.options[a]) {
            odds[own->count] = odds_behind(logit_gaps_of(tree, node)[first_arm + own->count] / 2u) +
                               LEAST_EXPLORING_ODDS;
            own->actions[own->count++] = (uint8_t)(node->choices.first_action + option);
        }
        write_running_totals(own->exploring_chances, odds, own->count);
        __builtin_memset(arms_of_actor(tree, node, own).each, 0, own->count * ARM_BYTES);
        first_arm += own->count;
    }
}

static void work_out_odds(const mcts_tree *tree, const mcts_node *node, const actor *own,
                          uint32_t *odds) {
    const arm *arms = arms_of_actor(tree, node, own).each;
    const uint16_t *logit_gaps = logit_gaps_of(tree, node) + own->first_arm;
    int learning_rate =
            FIRST_LEARNING_RATE + LEARNING_RATE_GROWTH * (int)rough_root(node->visits) / 2,
        best = INT32_MIN;
    int logits[MOST_OPTIONS];
    for (int i = 0; i < own->count; i++) {
        logits[i] =
            (int)((int64_t)arms[i].gain * learning_rate / (WHOLE_SHARE / DOUBLING)) - logit_gaps[i];
        best = larger(best, logits[i]);
    }
    for (int i = 0; i < own->count; i++) odds[i] = odds_behind((uint32_t)(best - logits[i]));
}

/* A strategy with many options is costly, and shifts little at each visit, so it stands for a few.
 */
static void renew_strategy(const mcts_tree *tree, const mcts_node *node, actor *own) {
    uint32_t odds[MOST_OPTIONS];
    work_out_odds(tree, node, own, odds);
    write_running_totals(own->chances, odds, own->count);
    own->due = node->visits + 1 + own->count / 8u;
    if (node->parent) return;
    uint64_t *chance_sums = arms_of_actor(tree, node, own).chance_sums;
    uint32_t weight = node->visits + 1;
    for (int i = 0; i < own->count; i++) chance_sums[i] += (uint64_t)odds[i] * weight;
}

static uint32_t *pick(mcts_tree *tree, mcts_node *node, uint32_t simulations, uint32_t *path,
                      int *actions) {
    actor *actors = arms_of(tree, node);
    int count = node->choices.actors;
    bool explores = stream_chance(&tree->stream, EXPLORING);
    node->explorer = (int8_t)(explores ? stream_below(&tree->stream, (unsigned)count) : -1);
    if (explores && actors[node->explorer].count == 1) node->explorer = -1;
    (void)simulations;
    *path = 0;
    for (int a = 0; a < count; a++) {
        actor *own = &actors[a];
        if (node->visits >= own->due) renew_strategy(tree, node, own);
        int drawn = draw_from(a == node->explorer ? own->exploring_chances : own->chances,
                              own->count, &tree->stream);
        *path |= (uint32_t)drawn << 8 * a;
        actions[a] = own->actions[drawn];
        arm_rows arms = arms_of_actor(tree, node, own);
        tree->picked_arms[2 * a] = (uint32_t)((uint8_t *)&arms.each[drawn] - tree->memory);
        tree->picked_arms[2 * a + 1] = (uint32_t)((uint8_t *)&arms.sums[drawn] - tree->memory);
    }
    uint32_t hash = *path * 0x9e3779b1u;
    uint32_t *child =
        node->parent ? &node->children : &tree->root_children[hash >> (32 - ROOT_BUCKET_BITS)];
    for (uint32_t turns = hash << ROOT_BUCKET_BITS; *child; turns <<= 1) {
        mcts_node *known = node_at(tree, *child);
        if (known->path == *path) break;
        child = &known->siblings[turns >> 31];
    }
    return child;
}

GG_INLINE int gain_of(const mcts_tree *tree, const mcts_node *node, const mcts_node *child,
                      int actor) {
    int gain = child->values[actor] - node->values[actor];
    bool wins = child->is_exact && child->values[actor] == WHOLE_SHARE;
    return wins && !tree->is_first_revision ? larger(gain, LEAST_GAIN_OF_A_WIN) : gain;
}

/* What one player only tries out says nothing of the others' options, or of the node's value. */
static void update(mcts_tree *tree, mcts_node *node, const mcts_node *child) {
    actor *own = arms_of(tree, node);
    int actors = node->choices.actors;
    for (int a = 0; a < actors; a++, own++) {
        int i = child->path >> 8 * a & 255;
        arm_rows arms = arms_of_actor(tree, node, own);
        gain_sums *picked = &arms.sums[i];
        arms.each[i].visits++;
        if (node->explorer >= 0 && node->explorer != a) continue;
        /* An option that is seldom drawn stands for all the visits in which it was not. */
        int chance = (part_of(own->chances, i) * (GG_CERTAIN - EXPLORING) +
                      part_of(own->exploring_chances, i) * EXPLORING / actors) /
                     GG_CERTAIN;
        int64_t weight = 16 * BEST_ODDS / (chance + SMOOTHING);
        picked->weights += weight;
        picked->weighted_gains += weight * gain_of(tree, node, child, a);
        arms.each[i].gain = (int32_t)(picked->weighted_gains / (picked->weights + weight));
    }
    if (node->explorer >= 0) return;
    for (int p = 0; p < tree->players; p++)
        node->values[p] += (child->values[p] - node->values[p]) * 2 / (int)(node->visits + 3);
}

/* The average strategy. Options that are far less likely than the best mostly stem from its first,
 * rough strategies, and are left out. */
static void conclude(mcts_tree *tree, mcts_verdict *verdict) {
    const mcts_node *root = node_at(tree, ROOT);
    actor *own = arms_of(tree, root);
    verdict->values = root->values;
    for (int a = 0; a < root->choices.actors; a++, own++) {
        arm_rows arms = arms_of_actor(tree, root, own);
        uint32_t odds[MOST_OPTIONS];
        uint64_t sums[MOST_OPTIONS], most = 0;
        work_out_odds(tree, root, own, odds);
        normalise_odds(odds, own->count);
        for (int i = 0; i < own->count; i++) {
            sums[i] = arms.chance_sums[i] + (uint64_t)odds[i] * (root->visits + 1);
            if (sums[i] > most) most = sums[i];
        }
        for (int i = 0; i < own->count; i++)
            odds[i] = sums[i] < most / (RARE + rough_root(root->visits) / 8)
                          ? 0
                          : (uint32_t)(sums[i] / (most / BEST_ODDS + 1));
        uint16_t totals[MOST_OPTIONS];
        write_running_totals(totals, odds, own->count);
        for (int i = 0; i < own->count; i++) {
            int option = own->actions[i] - root->choices.first_action;
            verdict->policy[a][option] = odds[i];
            verdict->visits[a][option] = arms.each[i].visits;
        }
        verdict->actions[a] = own->actions[draw_from(totals, own->count, &tree->stream)];
    }
}

const mcts_method PER_KERNEL(gg_mcts_mixing) = {sizeof(actor), ARM_BYTES, open,
                                                pick,          update,    conclude};
