/* A wave is a stretch of a run's games that the threads share out. It counts only if all of it is
 * played, so a stopped run is never biased towards short games. */
#ifndef GG_RUN_WAVE_H
#define GG_RUN_WAVE_H

#include <stdatomic.h>

#include "run/tally.h"

enum {
    MAX_WAVE_GAMES = 1 << 30, /* leaves `claimed` room to overshoot */
    GAMES_PER_CLAIM = 256,
    STEPS_BETWEEN_LOOKS = 1024 /* at `abandoned` */
};

typedef struct {
    const void *start; /* a gg_zbot or a gg_maze */
    uint64_t seed_key, first_game;
    result_list list;
    uint32_t games;
    atomic_uint claimed;
    atomic_bool abandoned;
} gg_wave;

/* Checks a caller's options, and settles the number of threads. */
bool gg_read_run_options(gg_run_options *options, const gg_run_options *given);

/* One thread's supply of games. */
typedef struct {
    gg_wave *wave;
    uint32_t next, stop;
} wave_feed;

GG_INLINE bool wave_is_abandoned(gg_wave *wave) {
    return atomic_load_explicit(&wave->abandoned, memory_order_relaxed);
}

/* Gives the index and stream of another game, or false once the wave has none left. */
GG_INLINE bool feed_next(wave_feed *feed, uint64_t *index, gg_stream *stream) {
    gg_wave *wave = feed->wave;
    if (GG_RARELY(feed->next == feed->stop)) {
        if (wave_is_abandoned(wave)) return false;
        feed->next = atomic_fetch_add(&wave->claimed, GAMES_PER_CLAIM);
        feed->stop = feed->next + GAMES_PER_CLAIM;
    }
    if (feed->next >= wave->games) return false;
    *index = wave->first_game + feed->next++;
    *stream = stream_for_key(wave->seed_key, *index);
    return true;
}

#endif
