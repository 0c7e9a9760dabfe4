/* One game of a match that is played by the plain rules. The game's own loop asks for each action
 * and reports each step through this, so that no move goes through its description. */
#ifndef GG_GAMES_COMMON_PLAIN_GAME_H
#define GG_GAMES_COMMON_PLAIN_GAME_H

#include "games/common/wave.h"

/* The actions of a game so far, with space for GG_MAX_KEPT_ACTIONS. */
typedef struct {
    uint16_t *actions; /* NULL if the lineup does not want them */
    size_t count;
} kept_actions;

typedef struct plain_game {
    uint64_t index;
    gg_stream stream;
    gg_stream *setup_stream; /* with rotation the group's, or else `stream` */
    const gg_lineup *lineup;
    gg_bot *const *bots;               /* as in the lineup; NULL where its `choose` stands in */
    int bot_of_player[GG_MAX_PLAYERS]; /* indices into those */
    kept_actions kept;
    stop_check stop;
    gg_tally *tally;
    const result_list *list;
    heat_maps *heat; /* optional */
    unsigned winners;
} plain_game;

typedef gg_status bot_chooser(gg_bot *bot, const void *game, int player, gg_stream *stream,
                              int *action);

GG_INLINE gg_status plain_ask(plain_game *match, bot_chooser *choose, const void *game, int player,
                              int *action) {
    int bot = match->bot_of_player[player];
    if (match->bots[bot]) return choose(match->bots[bot], game, player, &match->stream, action);
    *action = match->lineup->choose(match->lineup->context, match->index, bot, game, player);
    return *action < 0 ? GG_STOPPED : GG_OK;
}

/* Call after each step that has been played. Any status but GG_OK ends the game's loop. */
GG_INLINE gg_status plain_report_step(plain_game *match, const int *actions, int count) {
    kept_actions *kept = &match->kept;
    if (kept->actions) {
        if (kept->count + (size_t)count > GG_MAX_KEPT_ACTIONS) return GG_TOO_LONG;
        for (int i = 0; i < count; i++) kept->actions[kept->count++] = (uint16_t)actions[i];
    }
    const gg_lineup *lineup = match->lineup;
    if (lineup->played && lineup->played(lineup->context, match->index, actions)) return GG_STOPPED;
    return should_stop(match->stop) ? GG_STOPPED : GG_OK;
}

/* The arguments are those of tally_game. */
GG_INLINE void plain_report_end(plain_game *match, uint64_t moves, int end, unsigned winners,
                                const uint16_t *scores, int scored) {
    match->winners = winners;
    tally_game(match->tally, match->list, match->index, moves, end, winners, scores, scored);
}

#endif
