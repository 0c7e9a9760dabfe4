#include "games/maze/messages.h"

gg_status gg_maze_put_illegal(const gg_maze *game, int player, int action, text_writer *why) {
    gg_status status = gg_maze_validate(game, player, action);
    if (!status) return GG_OK;
    const char *name = gg_maze_action_name(action);
    if (!name || !within(player, 0, game->players - 1)) {
        gg_put_text(why, gg_status_message(status));
        return status;
    }
    const char *cube = gg_maze_action_name(GG_MAZE_CLICKS + game->cubes[player]);
    gg_put_format(why, "%p's %s ", player, name);
    if (status == GG_WRONG_PHASE && game->phase == GG_PHASE_CLICK)
        gg_put_text(why, "is a push, but in this step every player clicks, as in b2+ or b2-");
    else if (status == GG_WRONG_PHASE)
        gg_put_format(why, "is a click, but in this step every player pushes (%s stays put)", cube);
    else if (status == GG_NOT_IN_LINE)
        gg_put_format(why, "is not in the row or column of its cube on %s", cube);
    else if (status == GG_NOT_LEVEL)
        gg_put_format(why, "is out of reach: the way from %s is not all at height %d", cube,
                      game->heights[game->cubes[player]]);
    else
        gg_put_format(why, "cannot be played: %s", gg_status_message(status));
    return status;
}

gg_status gg_maze_explain_action(const gg_maze *game, int player, int action, char *message) {
    text_writer why = gg_begin_message(message);
    gg_status status = gg_maze_check(game);
    if (!status) return gg_maze_put_illegal(game, player, action, &why);
    gg_put_text(&why, gg_status_message(status));
    return status;
}
