/* The Maze bots as callers see them. */
#include "games/maze/bots/deep.h"
#include "games/maze/bots/greedy.h"
#include "games/maze/bots/quick.h"
#include "grid/symmetry.h"

_Static_assert(sizeof(gg_maze_advice) == 640, "this size is public");

/* With no round limit, mcts bots could block each other for ever. After this they slip at times. */
enum { LONGEST_STANDOFF = 30 };

static int search_action(gg_bot *bot, const gg_maze *game, int player, gg_stream *stream,
                         gg_status *status) {
    uint16_t legal[GG_MAZE_CLICKS];
    if (can_push_to_centre(game, player)) return PUSH_TO_CENTRE;
    if (gg_maze_legal_actions(game, player, legal) == 1) return legal[0];
    maze_node *root = gg_maze_search(bot, game, player, stream, status);
    return options_of(root, player)[gg_maze_draw_option(root, player, stream)].action;
}

static gg_status choose_as_seen(gg_bot *bot, const gg_maze *game, int player, gg_stream *stream,
                                int *action) {
    gg_status status = GG_OK;
    if (bot_gives_hints(&bot->options)) {
        *action = search_action(bot, game, player, stream, &status);
    } else if (QUICK_IS_BUILT && bot->options.kind == GG_BOT_MCTS) {
        *action = gg_maze_forced_action(game, player);
        bool is_standoff = !game->round_limit && game->round >= LONGEST_STANDOFF;
        if (*action < 0 && is_standoff && stream_chance(stream, LATE_SLIP))
            *action = gg_maze_random_action(game, player, stream);
        if (*action < 0)
            status = gg_tree_choose(gg_maze_grow_mcts, bot, game, player, stream, action);
    } else if (QUICK_IS_BUILT && bot->options.kind == GG_BOT_QUICK) {
        *action = KERNEL_FUNCTION(gg_maze_quick_action, bot->kernel)(&gg_maze_quick.tables, game,
                                                                     player, stream);
    } else {
        uint16_t best[GG_MAZE_CLICKS];
        unsigned count = (unsigned)gg_maze_greedy_actions(game, player, best);
        *action = best[stream_below(stream, count)];
    }
    return status;
}

gg_status gg_maze_choose_unchecked(gg_bot *bot, const gg_maze *game, int player, gg_stream *stream,
                                   int *action) {
    if (stream_chance(stream, bot_slip(&bot->options))) {
        *action = gg_maze_random_action(game, player, stream);
        return GG_OK;
    }
    if (!bot_sees_turned(&bot->options)) return choose_as_seen(bot, game, player, stream, action);
    int symmetry = stream_below(stream, GG_SYMMETRIES);
    gg_maze turned = *game;
    gg_maze_apply_symmetry(&turned, symmetry);
    gg_status status = choose_as_seen(bot, &turned, player, stream, action);
    *action = gg_maze_transform_action(*action, inverse_symmetry(symmetry));
    return status;
}

gg_status gg_maze_choose(gg_bot *bot, const gg_maze *game, int player, gg_stream *stream,
                         int *action) {
    gg_status status = maze_check_unfinished(game);
    if (!status && !within(player, 0, game->players - 1)) status = GG_BAD_ARGUMENT;
    return status ? status : gg_maze_choose_unchecked(bot, game, player, stream, action);
}

/* Rounds the running total, so that the parts add up to exactly GG_CERTAIN. */
static void write_probabilities(maze_node *root, int player, int symmetry,
                                uint16_t *probabilities) {
    const maze_option *options = options_of(root, player);
    int total = 0, sum = 0, written = 0;
    for (int i = 0; i < root->count[player]; i++) total += options[i].probability;
    for (int i = 0; i < root->count[player]; i++) {
        sum += options[i].probability;
        int action = gg_maze_transform_action(options[i].action, inverse_symmetry(symmetry));
        probabilities[action] = (uint16_t)(sum * GG_CERTAIN / total - written);
        written += probabilities[action];
    }
}

gg_status gg_maze_hint(gg_bot *bot, const gg_maze *game, gg_stream *stream,
                       gg_maze_advice *advice) {
    gg_status status =
        bot_gives_hints(&bot->options) ? maze_check_unfinished(game) : GG_BAD_ARGUMENT;
    if (status) return status;
    int symmetry = is_deep(bot) ? stream_below(stream, GG_SYMMETRIES) : 0;
    gg_maze turned = *game;
    gg_maze_apply_symmetry(&turned, symmetry);
    maze_node *root = gg_maze_search(bot, &turned, -1, stream, &status);
    if (DEEP_IS_BUILT && is_deep(bot)) root = gg_maze_spread(bot, root, stream);
    *advice = (gg_maze_advice){0};
    for (int p = 0; p < root->game.players; p++) {
        write_probabilities(root, p, symmetry, advice->probabilities[p]);
        advice->values[p] = (uint16_t)(root->value.of[p] * GG_CERTAIN / SURE);
    }
    return status;
}
