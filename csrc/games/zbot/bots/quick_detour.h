/* How the quick bot gets round walls. Its network sees where a point lies but not the way there, so
 * where that way is long, or nobody has scored for a while, it follows a flood fill instead. */
#ifndef GG_GAMES_ZBOT_BOTS_QUICK_DETOUR_H
#define GG_GAMES_ZBOT_BOTS_QUICK_DETOUR_H

#include "games/zbot/rules.h"

enum {
    IDLE_TURNS_BEFORE_DETOUR = 10,
    DETOUR_SLACK = 1 /* the steps that walls may add to the way to the nearest point */
};

/* What a steer costs, besides the steps that it leaves to go. Later moves are those of braking. */
enum { CRASH_COST = 6, LATER_CRASH_COST = 5, POINT_WORTH = 24, LATER_POINT_WORTH = 6 };

/* Whether the board came with walls. Those that bots build are too scattered to hide a point. */
GG_INLINE bool zbot_has_given_walls(const gg_zbot *game) {
    int built = 0;
    for (int p = 0; p < game->players; p++) built += game->racers[p].score;
    return bb_count(game->walls) > built;
}

/* Whether no point is within DETOUR_SLACK steps of the straight way to the nearest. */
bool gg_walls_hide_nearest_point(const gg_zbot *game);

GG_INLINE bool zbot_needs_detour(const gg_zbot *game) {
    return game->idle >= IDLE_TURNS_BEFORE_DETOUR * game->players ||
           (zbot_has_given_walls(game) && gg_walls_hide_nearest_point(game));
}

/* A steer along the shortest way to a point, no faster than it can brake. It takes one draw. */
int gg_zbot_detour_steer(const gg_zbot *game, gg_stream *stream);

#endif
