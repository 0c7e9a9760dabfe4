/* How a game is described to the engine and to Python, which know it by this alone. Each game fills
 * in a gg_game_type in its description.c. */
#ifndef GG_GAMES_COMMON_GAME_H
#define GG_GAMES_COMMON_GAME_H

#include "games/common/mcts.h"
#include "games/common/options.h"
#include "simd/kernels.h"

/* The list of games. */
#define EACH_GAME(DO) DO(zbot) DO(maze)

#define STATE_MEMBER(game) gg_##game game;
#define OPTIONS_MEMBER(game) gg_##game##_options game;
#define DECLARE_TYPE(game)                                                                         \
    extern const gg_game_type gg_##game##_type;                                                    \
    extern const mcts_rules gg_##game##_mcts_rules;                                                \
    extern const struct record_form gg_##game##_record_form;                                       \
    mcts_grower gg_##game##_grow_mcts;

typedef union {
    EACH_GAME(STATE_MEMBER)
} any_game;

typedef union {
    EACH_GAME(OPTIONS_MEMBER)
} any_options;

/* What every game has in any position. It is small enough to come back in a register. */
typedef struct {
    uint8_t players, phase, end;
    uint8_t acting; /* bit p: player p must choose an action now */
    uint8_t width, height;
    bool in_setup;
} game_summary;

enum { PLANES_VERSIONS = 2, MOST_PLANES = GG_ZBOT_SHARED_PLANES + GG_MAX_PLAYERS };

/* One observer's planes in some version, and the highest value that each can hold. */
typedef struct {
    uint8_t planes, height, width;
    uint8_t highest[MOST_PLANES];
} plane_layout;

/* Rough nanoseconds for one game of a batch, from which a call picks its number of threads. */
typedef struct {
    unsigned deal, step, validate, legal_mask, observe, transform, random_choice;
    unsigned bot_factor; /* how many times longer than usual its greedy and search bots take */
} batch_costs;

struct plain_game;     /* plain_game.h */
struct gg_game_kernel; /* batch.h */
struct record_form;    /* record.h */

/* `game` is the game's own struct. `actions` has one for each player if they act simultaneously,
 * and otherwise just the mover's. Operations with a public namesake behave as it does. */
typedef struct {
    const char *name;
    size_t state_size;
    const gg_option_list *options;
    bool simultaneous;
    int actions, play_actions; /* the count of all action numbers, and of those after the set-up */
    int row_stride;            /* a square's number is y times this, plus x */
    const char *heat_layers;   /* the names of its heat maps, separated by spaces */

    gg_status (*init)(void *game, const void *options);
    void (*options_of)(const void *game, void *options); /* those that would start it afresh */
    gg_status (*check)(const void *game);
    game_summary (*summary)(const void *game);
    unsigned (*winners)(const void *game);
    int (*points)(const void *game, int player); /* the sum of GG_REWARD_POINTS so far */
    gg_status (*play)(void *game, const int *actions);
    int (*random_action)(const void *game, int player, gg_stream *stream);
    size_t (*pack)(const void *game, uint8_t *bytes);
    gg_status (*unpack)(void *game, const uint8_t *bytes, size_t length);
    const struct record_form *record;
    int (*transform_action)(int action, int symmetry); /* for those after the set-up */

    /* These take a game that is known to be possible, and the last two an unfinished one. */
    void (*transform)(void *game, int symmetry);
    plane_layout (*layout)(const void *game, int version);
    /* The planes come as zeros. Version 2 needs a game that is past its set-up. */
    void (*observe)(const void *game, int version, int observer, uint8_t *planes);
    gg_status (*choose)(gg_bot *bot, const void *game, int player, gg_stream *stream, int *action);
    gg_status (*play_match_game)(struct plain_game *game);
    mcts_grower *grow_mcts;
    const mcts_rules *mcts;

    const struct gg_game_kernel *kernels[KERNELS];
    unsigned batch_fields; /* bit f: it has GG_FIELD f, beside those that every game has */
    bool has_previews;     /* validating says what an action does, and not just if it is legal */
    batch_costs costs;
} gg_game_type;

EACH_GAME(DECLARE_TYPE)

/* Every game, and then NULL. */
extern const gg_game_type *const gg_game_types[];

/* For a description's `kernels`, with EACH_BUILT_KERNEL. */
#define DECLARE_KERNEL(name, kernel) extern const struct gg_game_kernel name##_##kernel;

/* Whether a limit ended the game, and not its rules. */
GG_INLINE bool end_is_cut_short(int end) {
    return (1u << GG_END_IDLE | 1u << GG_END_ROUNDS) >> end & 1;
}

/* GG_REWARD_OUTCOME. Bit p of `winners` is set if player p wins. */
GG_INLINE int outcome_reward(unsigned winners, int player) {
    unsigned own = 1u << player;
    return winners == own ? 1 : winners && !(winners & own) ? -1 : 0;
}

/* The seat of a lineup whose bot plays a player in game `index` of a match. */
GG_INLINE int rotated_seat(uint64_t index, int player, int players, bool rotate) {
    return rotate ? ((int)(index % (unsigned)players) + player) % players : player;
}

/* Planes list the players from the observer on, in turn order. */
GG_INLINE int place_from_observer(int player, int observer, int players) {
    return player - observer + (player < observer ? players : 0);
}

#endif
