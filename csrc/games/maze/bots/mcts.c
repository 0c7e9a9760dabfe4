/* Maze for the tree search, and the evaluator of the mcts bot, which asks quick's tables. Quick
 * never met a player who blocks, so the values rest more on each cube's way to the centre. */
#include "games/maze/bots/quick.h"
#include "games/maze/bots/tree.h"

enum { LOGIT_PER_SCORE = 5 }; /* as in Z-Bot */

/* A push to the centre wins, so no other is worth a thought. */
static uint32_t pushes_worth_trying(const gg_maze *game, int player) {
    uint32_t targets = gg_maze_push_targets(game, game->cubes[player]);
    return targets >> GG_MAZE_CENTRE & 1 ? 1u << GG_MAZE_CENTRE : targets;
}

static mcts_choices choices(const void *state) {
    const gg_maze *game = state;
    if (game->end) return (mcts_choices){.winners = (uint8_t)gg_maze_winners(game)};
    bool pushing = game->phase == GG_PHASE_PUSH;
    mcts_choices step = {.first_action = pushing * GG_MAZE_CLICKS, .actors = game->players};
    for (int p = 0; p < game->players; p++) {
        step.options[p] =
            pushing ? pushes_worth_trying(game, p) : (UINT64_C(1) << GG_MAZE_CLICKS) - 1;
        EACH_BIT(column, pushing ? 0 : gg_maze_guarded(game, p))
            step.options[p] ^= UINT64_C(3) << 2 * column;
    }
    return step;
}

/* The pushes are played too if a cube will arrive, or if they are the game's last. */
static void play(const void *before, const int *actions, void *next) {
    gg_maze *game = next;
    *game = *(const gg_maze *)before;
    gg_maze_apply(game, actions);
    if (game->phase != GG_PHASE_PUSH) return;
    int pushes[GG_MAZE_MAX_PLAYERS];
    bool is_decided = game->round_limit && game->round + 1 == game->round_limit;
    for (int p = 0; p < game->players; p++) {
        pushes[p] = GG_MAZE_CLICKS + __builtin_ctz(pushes_worth_trying(game, p));
        is_decided |= pushes[p] == PUSH_TO_CENTRE;
    }
    if (is_decided) gg_maze_apply(game, pushes);
}

const mcts_rules gg_maze_mcts_rules = {sizeof(gg_maze), GG_MAZE_CLICKS, true, choices, play};

static void evaluate(int kernel, const void *state, gg_stream *stream,
                     mcts_evaluation *evaluation) {
    const gg_maze *game = state;
    int scores[GG_MAZE_MAX_PLAYERS][GG_MAZE_CLICKS];
    uint16_t estimates[GG_MAZE_MAX_PLAYERS];
    KERNEL_FUNCTION(gg_maze_quick_estimate, kernel)(&gg_maze_quick.tables, game,
                                                    stream_next(stream), scores, estimates);
    for (int p = 0; p < game->players; p++)
        for (int option = 0; option < GG_MAZE_CLICKS; option++)
            evaluation->logits[p][option] = scores[p][option] * LOGIT_PER_SCORE;
    shares by_routes = gg_maze_evaluate(&(maze_search){.is_ending = true}, game);
    for (int p = 0; p < game->players; p++)
        evaluation->values[p] =
            (whole_shares(estimates[p]) + 3 * by_routes.of[p] * (WHOLE_SHARE / SURE)) / 4;
}

gg_status gg_maze_grow_mcts(gg_bot *bot, const void *state, gg_stream stream, bool explores,
                            mcts_tree *tree) {
    const gg_maze *game = state;
    bot_budget budget = gg_budget_begin(&bot->options);
    (void)explores; /* its choices are always drawn */
    gg_tree_plant(tree, &gg_maze_mcts_rules, bot->kernel, game, game->players, bot->arena,
                  bot->arena_bytes, stream);
    tree->is_first_revision = bot->options.revision == 1;
    gg_tree_grow(tree, &budget, evaluate, bot->kernel);
    return budget.stopped ? GG_STOPPED : GG_OK;
}
