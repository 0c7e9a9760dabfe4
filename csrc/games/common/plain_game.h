/* One game of a match that is played by the plain rules. The game's own loop asks for each action
 * and reports each step through this, so that no move goes through its description.
 *
 * A batched bot answers for many games at once. The loop then returns, with `waiting` set, and is
 * called again once the actions are in. */
#ifndef GG_GAMES_COMMON_PLAIN_GAME_H
#define GG_GAMES_COMMON_PLAIN_GAME_H

#include "games/common/wave.h"

/* Room for a game's marks for the heat maps. */
enum { MARK_BYTES = GG_MAX_PLAYERS * HEAT_LAYERS * sizeof(gg_bitboard) };

/* What all the games of one thread share. */
typedef struct {
    const gg_game_type *type;
    const gg_lineup *lineup;
    gg_bot *bots[GG_MAX_PLAYERS]; /* as in the lineup; NULL where the caller chooses */
    unsigned batched_bots;        /* a set of those */
    bool keeps_actions;
    stop_check stop;
    gg_tally *tally;
    const result_list *list;
    heat_maps *heat; /* optional */
} plain_match;

typedef struct plain_game {
    any_game game;
    const plain_match *match;
    uint64_t index, moves;
    gg_stream stream, group_stream;
    int bot_of_player[GG_MAX_PLAYERS];
    int actions[GG_MAX_PLAYERS]; /* by player */
    unsigned waiting;            /* the players whose batched bots are to fill those in */
    unsigned winners;
    transcript transcript;
    void *marks; /* with heat maps, MARK_BYTES that begin as zeros */
} plain_game;

typedef gg_status bot_chooser(gg_bot *bot, const void *game, int player, gg_stream *stream,
                              int *action);

/* Gets the actions of a set of players. In the set-up, a batched bot plays at random. */
GG_INLINE gg_status plain_ask(plain_game *own, bot_chooser *choose, unsigned players,
                              bool in_setup) {
    const plain_match *match = own->match;
    if (own->waiting) {
        own->waiting = 0;
        return GG_OK;
    }
    EACH_BIT(p, players) {
        int bot = own->bot_of_player[p];
        int *action = &own->actions[p];
        gg_status status = GG_OK;
        if (match->bots[bot])
            status = choose(match->bots[bot], &own->game, p, &own->stream, action);
        else if (!(match->batched_bots >> bot & 1))
            *action = match->lineup->choose(match->lineup->context, own->index, bot, &own->game, p);
        else if (in_setup)
            *action = match->type->random_action(&own->game, p, &own->stream);
        else
            own->waiting |= 1u << p;
        if (status || *action < 0) return status ? status : GG_STOPPED;
    }
    return GG_OK;
}

/* Call after each step that has been played. Any status but GG_OK ends the game's loop. */
GG_INLINE gg_status plain_report_step(plain_game *own, const int *actions, int count) {
    const gg_lineup *lineup = own->match->lineup;
    for (int i = 0; i < count; i++) {
        gg_status status = transcript_add(&own->transcript, actions[i], own->match->keeps_actions);
        if (status) return status;
    }
    if (lineup->played && lineup->played(lineup->context, own->index, actions)) return GG_STOPPED;
    if (own->match->batched_bots) return GG_OK; /* the run looks before each call of those */
    return should_stop(own->match->stop) ? GG_STOPPED : GG_OK;
}

/* The arguments are those of tally_game. */
GG_INLINE void plain_report_end(plain_game *own, int end, unsigned winners, const uint16_t *scores,
                                int players) {
    own->winners = winners;
    tally_game(own->match->tally, own->match->list, own->index, own->moves, end, winners, scores,
               players);
}

#endif
