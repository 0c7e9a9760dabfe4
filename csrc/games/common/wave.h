/* A wave is a stretch of a run's games that the threads share out. It counts only if all of it is
 * played, so a stopped run is never biased towards short games. */
#ifndef GG_GAMES_COMMON_WAVE_H
#define GG_GAMES_COMMON_WAVE_H

#include <stdatomic.h>

#include "games/common/heat.h"
#include "games/common/tally.h"
#include "games/common/transcript.h"

enum {
    MAX_WAVE_GAMES = 1 << 30, /* leaves `claimed` room to overshoot */
    GAMES_PER_CLAIM = 256,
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
    unsigned group;      /* with rotation the number of players, or else 1 */
    uint64_t set_up_key; /* with rotation, game i is set up from stream i / group of this */
    int setup;           /* a GG_SETUP */
} wave_policy;

typedef struct {
    const void *start;         /* the game's own struct */
    const wave_policy *policy; /* NULL for random bots that do not rotate */
    uint64_t seed_key, first_game;
    result_list list;
    heat_maps *heat; /* optional, for a wave that has a policy and only one thread */
    const transcript_reader *reader; /* optional, likewise */
    gg_bot *bots[GG_MAX_PLAYERS];    /* likewise, for the seats with ASKS_BOT */
    gg_status status;                /* the first failure of the reader or of those bots */
    uint32_t games;
    atomic_uint claimed;
    stop_check stop; /* the games in hand are then dropped */
} gg_wave;

/* Plays games from the wave, with its policy, until none is left, and adds them to the tally. It
 * fails only with a reader or bots. After a stop it gives GG_OK, and the tally has fewer games. */
typedef gg_status gg_playout(gg_wave *wave, gg_tally *tally);

/* Writes the chance that each player of a game slips, `stride` values apart. */
GG_INLINE void policy_seat(const wave_policy *policy, int players, uint64_t index, void *slips,
                           int stride) {
    int seat = rotated_seat(index, 0, players, policy->group > 1);
    for (int p = 0; p < players; p++, seat = seat + 1 < players ? seat + 1 : 0)
        __builtin_memcpy((uint16_t *)slips + p * stride, &policy->slips[seat], sizeof(uint16_t));
}

/* NULL for a policy of random bots alone, which have a faster way to draw the same actions. That
 * way counts no heat maps. */
GG_INLINE const wave_policy *policy_to_follow(const gg_wave *wave, int players) {
    for (int p = 0; wave->policy && p < players; p++)
        if (wave->heat || wave->policy->slips[p] != GG_CERTAIN) return wave->policy;
    return NULL;
}

GG_INLINE bool wave_goes_on(const gg_wave *wave) {
    return !wave->status && !should_stop(wave->stop);
}

GG_INLINE void wave_check(gg_wave *wave, gg_status status) {
    if (GG_RARELY(status) && !wave->status) wave->status = status;
}

/* The action of a player whose seat has ASKS_BOT. It is legal even if the bot fails. */
GG_INLINE int wave_ask_bot(gg_wave *wave, const gg_game_type *type, const void *game, int players,
                           uint64_t index, int player, gg_stream *stream) {
    gg_bot *bot = wave->bots[rotated_seat(index, player, players, wave->policy->group > 1)];
    int action = 0;
    if (!wave->status) wave->status = type->choose(bot, game, player, stream, &action);
    return wave->status ? type->random_action(game, player, stream) : action;
}

/* These three are for a wave with a reader. */
GG_INLINE void wave_begin_transcript(const gg_wave *wave, transcript *game, uint64_t index) {
    transcript_begin(game, index % wave->policy->group);
}

GG_INLINE void wave_transcribe(gg_wave *wave, transcript *game, int action) {
    wave_check(wave, transcript_add(game, action, wave->reader->wants_actions));
}

GG_INLINE void wave_hand_over(gg_wave *wave, const transcript *game, uint64_t index) {
    if (!wave->status) wave->status = wave->reader->take(wave->reader->context, index, game);
}

/* One thread's supply of games. */
typedef struct {
    gg_wave *wave;
    uint32_t next, end;
} wave_feed;

/* Gives the index and stream of another game, or false once the wave has none left. */
GG_INLINE bool feed_next(wave_feed *feed, uint64_t *index, gg_stream *stream) {
    gg_wave *wave = feed->wave;
    if (GG_RARELY(feed->next == feed->end)) {
        if (should_stop(wave->stop)) return false;
        feed->next = atomic_fetch_add(&wave->claimed, GAMES_PER_CLAIM);
        feed->end = feed->next + GAMES_PER_CLAIM;
    }
    if (feed->next >= wave->games) return false;
    *index = wave->first_game + feed->next++;
    *stream = stream_for_key(wave->seed_key, *index);
    return true;
}

#endif
