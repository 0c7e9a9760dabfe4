/* The quick bot in one game of Maze. Built per kernel. */
#include "games/maze/bots/quick.h"

#include "games/common/network_vectors.h"

/* Of the network's clicks, or of its pushes. */
GG_INLINE int actions_in_step(const gg_maze *game) {
    return game->phase == GG_PHASE_PUSH ? SEEN_PUSHES : GG_MAZE_CLICKS;
}

static void score_seen_actions(action_scores *seen, const maze_quick_tables *tables,
                               const gg_maze *game, const hidden_layer *hidden) {
    if (game->phase == GG_PHASE_PUSH)
        network_score(seen, hidden, tables->actions + GG_MAZE_CLICKS, SEEN_PUSHES);
    else
        network_score(seen, hidden, tables->actions, GG_MAZE_CLICKS);
}

int PER_KERNEL(gg_maze_quick_action)(const maze_quick_tables *tables, const gg_maze *game,
                                     int player, gg_stream *stream) {
    int forced = gg_maze_forced_action(game, player);
    if (forced >= 0) return forced;
    if (game->phase == GG_PHASE_CLICK && game->round >= FIRST_LATE_ROUND &&
        stream_chance(stream, LATE_SLIP))
        return gg_maze_random_action(game, player, stream);
    maze_view view;
    hidden_layer hidden;
    action_scores seen;
    gg_maze_quick_view(game, player, stream_next(stream), &view);
    network_hidden(&hidden, tables->rows, view.rows, view.count);
    score_seen_actions(&seen, tables, game, &hidden);
    int drawn = network_draw(&seen, actions_in_step(game), view.allowed, stream);
    return maze_action_of(game, &view, drawn);
}

int PER_KERNEL(gg_maze_quick_outlooks)(const maze_quick_tables *tables, const gg_maze *game,
                                       unsigned draw, player_outlook *outlooks, maze_view *views) {
    enum { UNIT = 256 }; /* brings the facts to the size of the hidden units */
    for (int p = 0; p < game->players; p++) {
        /* A player who is about to arrive is sure to, so that nothing else about it counts. */
        if (gg_maze_forced_action(game, p) == GG_MAZE_CLICKS + GG_MAZE_CENTRE) {
            outlooks[p] = (player_outlook){.facts = {8 * UNIT}};
            views[p].allowed = 0;
            continue;
        }
        maze_view *view = &views[p];
        gg_maze_quick_view(game, p, draw, view);
        int x = view->cube % GG_MAZE_SIDE - 2, y = view->cube / GG_MAZE_SIDE - 2;
        outlooks[p] =
            (player_outlook){.facts = {0, (int16_t)(UNIT * x), (int16_t)(UNIT * y), UNIT * !y}};
        network_hidden(&outlooks[p].hidden, tables->rows, view->rows, view->count);
    }
    return 2 * (game->players - 2) + (game->phase == GG_PHASE_PUSH);
}

void PER_KERNEL(gg_maze_quick_estimate)(const maze_quick_tables *tables, const gg_maze *game,
                                        unsigned draw, int scores[][GG_MAZE_CLICKS],
                                        uint16_t *shares) {
    player_outlook outlooks[GG_MAZE_MAX_PLAYERS];
    maze_view views[GG_MAZE_MAX_PLAYERS];
    int stage = PER_KERNEL(gg_maze_quick_outlooks)(tables, game, draw, outlooks, views);
    int first_action = game->phase == GG_PHASE_PUSH ? GG_MAZE_CLICKS : 0;
    for (int p = 0; p < game->players; p++) {
        action_scores seen;
        score_seen_actions(&seen, tables, game, &outlooks[p].hidden);
        __builtin_memset(scores[p], 0, sizeof scores[p]);
        EACH_BIT(action, views[p].allowed)
            scores[p][maze_action_of(game, &views[p], action) - first_action] =
                W_LANE(seen, action);
    }
    gg_network_estimate(tables->estimates[stage], outlooks, game->players, shares);
}
