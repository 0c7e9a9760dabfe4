/* Monte Carlo tree search in one game, guided by an evaluator's logits and values. mcts.c keeps the
 * tree. What a node does depends on whether players act in turn (mcts_root.c and mcts_turns.c)
 * or all at once (mcts_mixing.c).
 *
 * It counts in whole numbers and allocates nothing. A change that alters a move needs a new
 * GG_MCTS_REVISION, and must spare revision 1, by which stored runs replay their games. */
#ifndef GG_GAMES_COMMON_MCTS_H
#define GG_GAMES_COMMON_MCTS_H

#include "games/common/bot.h"
#include "grid/stream.h"
#include "simd/kernels.h"

enum {
    WHOLE_SHARE = 1 << 20,          /* the value of winning alone */
    DOUBLING = 256,                 /* of an action's odds, in a logit */
    MOST_LOGIT_GAP = 16 * DOUBLING, /* so that a search can still find any action */
    BEST_ODDS = 1 << 16,
    MOST_ACTORS = 4,
    MOST_OPTIONS = 50,
    MOST_TURN_OPTIONS = 16,
    TIE_RANKS = 1 << 14,
    NOTED_PLACES = 4,
    ROOT_BUCKET_BITS = 6,
    ROOT = 8, /* its place in the tree's memory */
    MOST_TREE_BYTES = 256 << 20
};

/* Who chooses in a position, and among what. */
typedef struct {
    uint8_t first_action;
    uint8_t first_player, actors; /* with no actors, the game is over */
    uint8_t winners;
    uint64_t options[MOST_ACTORS]; /* bit i: the actor considers action first_action + i */
} mcts_choices;

/* A game as the search knows it. */
typedef struct {
    unsigned state_size, most_options;
    bool simultaneous;
    mcts_choices (*choices)(const void *game);
    /* Writes the game after an action of each actor. It may play on, if the result is certain. */
    void (*play)(const void *game, const int *actions, void *next);
} mcts_rules;

typedef struct {
    int32_t logits[MOST_ACTORS][MOST_OPTIONS]; /* by actor, from first_action on */
    int32_t values[GG_MAX_PLAYERS];
} mcts_evaluation;

/* Its game follows it, and then its actors' logits. Other nodes are named by their place in the
 * tree's memory, where 0 is none. */
typedef struct {
    uint32_t children, siblings[2]; /* a binary trie, by path */
    uint32_t path;                  /* byte a: the arm of actor a that leads here */
    uint32_t parent, arms;          /* it gets arms once a simulation passes through it */
    uint32_t visits;
    bool is_exact;   /* its values are those of best play */
    int8_t explorer; /* the actor who is trying something out in this simulation, or -1 */
    uint8_t counts[MOST_ACTORS]; /* of each actor's options */
    uint16_t moves_left;         /* in a game in turns, on the line that makes it exact */
    int32_t values[GG_MAX_PLAYERS];
    mcts_choices choices;
} mcts_node;

typedef struct {
    const mcts_rules *rules;
    const struct mcts_method *method;
    uint8_t *memory;
    uint32_t used, full_at;
    uint32_t at;                  /* the node that the simulation has reached */
    uint32_t noted[NOTED_PLACES]; /* the last nodes on the way to the leaf, and their arms */
    mcts_node *leaf;              /* the one that waits for its evaluation */
    gg_stream stream;
    int players;
    bool is_full, is_first_revision;
    /* In a game in turns: */
    int16_t tie_ranks[MOST_TURN_OPTIONS]; /* below TIE_RANKS, with the arm in the low bits */
    uint16_t noise[MOST_TURN_OPTIONS];
    uint8_t candidates[MOST_TURN_OPTIONS], candidate_count; /* the arms still in the running */
    uint8_t halvings, turn;
    uint32_t halved_at; /* the root's visits at the last halving */
    /* In a simultaneous game, where the root has many children: a trie for each hash of a path. */
    uint32_t root_children[1 << ROOT_BUCKET_BITS];
    uint32_t picked_arms[2 * MOST_ACTORS]; /* the places that the last pick will update */
} mcts_tree;

/* What a search has found, by actor and action number. Probabilities count in parts of BEST_ODDS.
 */
typedef struct {
    int actions[MOST_ACTORS];
    const int32_t *values; /* by player */
    uint32_t policy[MOST_ACTORS][MOST_OPTIONS], visits[MOST_ACTORS][MOST_OPTIONS];
} mcts_verdict;

/* The memory in which a tree of so many simulations cannot fill up, or else MOST_TREE_BYTES. */
uint32_t gg_tree_bytes(const mcts_rules *rules, int players, uint32_t simulations);

/* The memory that such a tree seldom outgrows. */
uint32_t gg_tree_usual_bytes(const mcts_rules *rules, int players, uint32_t simulations);

/* Makes the game the root, and also the leaf unless it is over. `memory` is aligned to 8 bytes. */
void gg_tree_plant(mcts_tree *tree, const mcts_rules *rules, int kernel, const void *game,
                   int players, void *memory, uint32_t size, gg_stream stream);

/* In a game in turns, draws Gumbel noise, which makes the action a sample of an improved policy. */
void gg_tree_add_noise(mcts_tree *tree);

GG_INLINE void tree_begin_simulation(mcts_tree *tree) {
    tree->at = ROOT;
    tree->is_full = tree->used > tree->full_at;
}

/* Takes the simulation, of so many in all, one node down, and returns whether it has further to
 * go. If it ends where the result is known, or the tree is full, it is complete and has no leaf. */
bool gg_tree_step_down(mcts_tree *tree, uint32_t simulations);

/* Completes the leaf's simulation. */
void gg_tree_back_up(mcts_tree *tree, const mcts_evaluation *evaluation);

/* For an unfinished game, after at least one simulation. It takes draws from the tree's stream.
 * `verdict` comes as zeros. */
void gg_tree_conclude(mcts_tree *tree, mcts_verdict *verdict);

/* From parts of GG_CERTAIN. */
GG_INLINE int32_t whole_shares(int parts) {
    return (int32_t)((int64_t)parts * WHOLE_SHARE / GG_CERTAIN);
}

typedef void mcts_evaluator(int kernel, const void *game, gg_stream *stream,
                            mcts_evaluation *evaluation);

/* Runs a bot's simulations: as many as it has nodes, within what is left of its time. */
void gg_tree_grow(mcts_tree *tree, bot_budget *budget, mcts_evaluator *evaluate, int kernel);

/* The search of an mcts bot in an unfinished game. The tree lies in the bot's memory. */
typedef gg_status mcts_grower(gg_bot *bot, const void *game, gg_stream stream, bool explores,
                              mcts_tree *tree);

/* What the bot then plays for one of the actors. */
gg_status gg_tree_choose(mcts_grower *grow, gg_bot *bot, const void *game, int actor,
                         gg_stream *stream, int *action);

GG_INLINE mcts_node *node_at(const mcts_tree *tree, uint32_t place) {
    return (mcts_node *)(tree->memory + place);
}

GG_INLINE const void *game_of(const mcts_node *node) { return node + 1; }

GG_INLINE void prefetch_lines(const void *from, int lines) {
    GG_UNROLL for (int i = 0; i < lines; i++)
        __builtin_prefetch((const char *)from + i * GG_CACHE_LINE);
}

/* Among many trees, each is out of the cache by its next turn. This starts to fetch what it will
 * then need: the root, the leaf, the memory after that, and what the descent noted. */
GG_INLINE void gg_tree_prefetch(const mcts_tree *tree) {
    if (!tree->leaf) return;
    prefetch_lines(tree->memory, 8);
    prefetch_lines(tree->leaf, 10);
    for (int i = 0; tree->rules->simultaneous && i < 2 * tree->players; i++) {
        prefetch_lines(tree->memory + tree->noted[1] + 2 * i * GG_CACHE_LINE, 2);
        prefetch_lines(tree->memory + tree->picked_arms[i], 1);
    }
    for (int i = 0; i < NOTED_PLACES; i++) prefetch_lines(tree->memory + tree->noted[i], 3);
}

GG_INLINE void gg_tree_prefetch_arms(const mcts_tree *tree) {
    prefetch_lines(tree->memory + node_at(tree, tree->at)->arms, 4);
}

/* ---- Between the files of the search ---- */

/* How far each option's logit lies behind its actor's best, for all actors in a row. */
GG_INLINE uint16_t *logit_gaps_of(const mcts_tree *tree, const mcts_node *node) {
    return (uint16_t *)((uint8_t *)(node + 1) + tree->rules->state_size);
}

GG_INLINE void *arms_of(const mcts_tree *tree, const mcts_node *node) {
    return tree->memory + node->arms;
}

/* The odds of an action whose logit is so far behind the best. */
GG_INLINE uint32_t odds_behind(uint32_t logit_gap) { return halved_odds(logit_gap, DOUBLING); }

/* A square root, to within 7%, with no branch. */
GG_INLINE uint32_t rough_root(uint32_t value) {
    int half = (32 - __builtin_clz(value | 1)) / 2;
    return ((UINT32_C(1) << half) + (value >> half)) / 2;
}

/* Scales odds, which are not all 0, to probabilities that add up to just under BEST_ODDS. */
GG_INLINE void normalise_odds(uint32_t *odds, int count) {
    uint64_t total = 1;
    for (int i = 0; i < count; i++) total += odds[i];
    uint64_t scale = ((uint64_t)BEST_ODDS << 32) / total;
    for (int i = 0; i < count; i++) odds[i] = (uint32_t)(odds[i] * scale >> 32);
}

typedef struct mcts_method {
    unsigned bytes_per_actor, bytes_per_option;
    void (*open)(mcts_tree *tree, mcts_node *node); /* fills in its arms */
    /* Picks a path, and writes its actions. Returns where the place of its child is kept. */
    uint32_t *(*pick)(mcts_tree *tree, mcts_node *node, uint32_t simulations, uint32_t *path,
                      int *actions);
    void (*update)(mcts_tree *tree, mcts_node *node, const mcts_node *child);
    void (*conclude)(mcts_tree *tree, mcts_verdict *verdict);
} mcts_method;

extern const mcts_method gg_mcts_in_turns;
DECLARE_KERNELS(extern const mcts_method, gg_mcts_mixing);

#endif
