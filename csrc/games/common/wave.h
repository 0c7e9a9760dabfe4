/* A wave is a stretch of a run's games, which one thread plays in a kernel's lanes. It counts only
 * if all of it is played, so a stopped run is never biased towards short games. */
#ifndef GG_GAMES_COMMON_WAVE_H
#define GG_GAMES_COMMON_WAVE_H

#include "games/common/heat.h"
#include "games/common/tally.h"
#include "games/common/transcript.h"

enum {
    /* How often a playout looks for a stop. */
    RANDOM_STEPS_BETWEEN_LOOKS = 1024,
    POLICY_STEPS_BETWEEN_LOOKS = 32,
    ASKS_BOT = GG_CERTAIN + 1 /* in place of a seat's slip */
};

/* Asks whether a run is to stop. Once it says so, it keeps saying so. */
typedef struct {
    int (*ask)(void *context);
    void *context;
} stop_check;

GG_INLINE bool should_stop(stop_check stop) { return stop.ask(stop.context); }

/* Who plays. The lanes play the quick bot with a chance to slip, which for the random bot is
 * certain. For any other bot they ask the plain one. The slips are listed by seat. */
typedef struct {
    uint16_t slips[GG_MAX_PLAYERS];
    bool asks_bots;      /* for any seat */
    unsigned group;      /* with rotation the number of players, or else 1 */
    uint64_t set_up_key; /* with rotation, game i is set up from stream i / group of this */
    int setup;           /* a GG_SETUP */
} wave_policy;

typedef struct {
    const gg_game_type *type;
    const void *start; /* the game's own struct */
    int players;
    const wave_policy *policy;
    gg_bot *bots[GG_MAX_PLAYERS]; /* by seat, for those with ASKS_BOT */
    uint64_t seed_key, first_game;
    uint32_t games;
    result_list list;
    heat_maps *heat;                 /* optional */
    const transcript_reader *reader; /* optional */
    stop_check stop;                 /* the games in hand are then dropped */

    /* These begin as 0. */
    uint32_t dealt;
    gg_status status; /* why the reader or the asking of a bot first failed */
} gg_wave;

/* Plays the wave's games, adds them to the tally, and returns the wave's status. After a stop, the
 * tally has fewer games. */
typedef gg_status gg_playout(gg_wave *wave, gg_tally *tally);

/* Gives the index and stream of another game, or false once the wave has none left. */
GG_INLINE bool wave_deal(gg_wave *wave, uint64_t *index, gg_stream *stream) {
    if (wave->dealt == wave->games) return false;
    *index = wave->first_game + wave->dealt;
    wave->dealt++;
    *stream = stream_for_key(wave->seed_key, *index);
    return true;
}

GG_INLINE int wave_seat_of(const gg_wave *wave, uint64_t index, int player) {
    return rotated_seat(index, player, wave->players, wave->policy->group > 1);
}

/* Writes the chance that each player of a game slips, `stride` values apart. */
GG_INLINE void wave_write_slips(const gg_wave *wave, uint64_t index, void *slips, int stride) {
    int seat = wave_seat_of(wave, index, 0);
    for (int p = 0; p < wave->players; p++) {
        __builtin_memcpy((uint16_t *)slips + p * stride, &wave->policy->slips[seat],
                         sizeof(uint16_t));
        seat = seat + 1 < wave->players ? seat + 1 : 0;
    }
}

/* False for random bots alone, which have a faster way to draw the same actions. That way counts no
 * heat maps. */
GG_INLINE bool wave_follows_policy(const gg_wave *wave) {
    for (int seat = 0; seat < wave->players; seat++)
        if (wave->policy->slips[seat] != GG_CERTAIN) return true;
    return wave->heat;
}

GG_INLINE bool wave_goes_on(const gg_wave *wave) {
    return !wave->status && !should_stop(wave->stop);
}

/* The action of a player whose seat has ASKS_BOT. It is legal even if the bot fails. */
GG_INLINE int wave_ask_bot(gg_wave *wave, const void *game, uint64_t index, int player,
                           gg_stream *stream) {
    gg_bot *bot = wave->bots[wave_seat_of(wave, index, player)];
    int action = 0;
    /* A step's questions can take long, so each looks for a stop. */
    if (!wave->status && should_stop(wave->stop)) wave->status = GG_STOPPED;
    if (!wave->status) wave->status = wave->type->choose(bot, game, player, stream, &action);
    return wave->status ? wave->type->random_action(game, player, stream) : action;
}

/* These three are for a wave with a reader. */
GG_INLINE void wave_begin_transcript(const gg_wave *wave, transcript *game, uint64_t index) {
    transcript_begin(game, index % wave->policy->group);
}

GG_INLINE void wave_transcribe(gg_wave *wave, transcript *game, int action) {
    gg_status status = transcript_add(game, action, wave->reader->wants_actions);
    if (GG_RARELY(status) && !wave->status) wave->status = status;
}

GG_INLINE void wave_hand_over(gg_wave *wave, const transcript *game, uint64_t index) {
    if (!wave->status) wave->status = wave->reader->take(wave->reader->context, index, game);
}

#endif
