/* What the scores of a race say about its result, for the bots and the solver. */
#ifndef GG_GAMES_ZBOT_LEAD_H
#define GG_GAMES_ZBOT_LEAD_H

#include "games/zbot/rules.h"

enum { LOSS, TIE, WIN };

/* A player's score less the best of the others'. */
GG_INLINE int lead_of(const gg_zbot *game, int player) {
    int best = 0;
    for (int p = 0; p < game->players; p++)
        if (p != player && game->racers[p].score > best) best = game->racers[p].score;
    return game->racers[player].score - best;
}

GG_INLINE int points_at_stake(const gg_zbot *game) {
    return game->end ? 0 : bb_count(game->points);
}

GG_INLINE int result_of_lead(int lead) { return TIE + (lead > 0) - (lead < 0); }

/* As advice has it, from 0 to GG_CERTAIN. */
GG_INLINE int value_of_result(int result) { return result * (GG_CERTAIN / WIN); }

#endif
