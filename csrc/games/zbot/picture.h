/* What Z-Bot's painter and its cursor offer beyond the public header. */
#ifndef GG_GAMES_ZBOT_PICTURE_H
#define GG_GAMES_ZBOT_PICTURE_H

#include "draw/view.h"
#include "games/zbot/rules.h"

/* Where the squares are on a panel that holds the board. */
square_grid gg_zbot_grid(const gg_zbot *game, int width, int height);

/* In a race, the best of the steers that aim at a square, or GG_NONE. Only edges have several. */
int gg_zbot_steer_to(const gg_zbot *game, int square);

/* gg_zbot_press, but it returns an illegal action as it does a legal one. */
int gg_zbot_work_cursor(gg_view *view, const gg_zbot *game, int press);

/* Whether a view may select or advise this action, legal or not. */
static inline bool zbot_may_mark(const gg_zbot *game, int action) {
    if (!within(action, 0, GG_ZBOT_ACTIONS - 1)) return action == GG_NONE;
    if (action < GG_ZBOT_STEERS) return game->phase >= GG_PHASE_RACE;
    int square = action - GG_ZBOT_STEERS;
    return zbot_on_board(game, square_x(square), square_y(square));
}

#endif
