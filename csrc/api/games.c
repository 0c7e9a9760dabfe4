/* The table of games, and the public calls that hand one of them to the engine. */
#include "engine/engine.h"

#define LIST_TYPE(game) &gg_##game##_type,

const gg_game_type *const gg_game_types[] = {EACH_GAME(LIST_TYPE) NULL};

#define DEFINE_CALLS(game)                                                                         \
    gg_status gg_##game##_simulate(const gg_##game *start, const gg_run_options *options,          \
                                   gg_tally *tally) {                                              \
        return gg_simulate(&gg_##game##_type, start, options, tally);                              \
    }                                                                                              \
    gg_status gg_##game##_match(const gg_##game *start, const gg_lineup *lineup,                   \
                                const gg_run_options *options, gg_tally *tally,                    \
                                gg_standings *standings) {                                         \
        return gg_match(&gg_##game##_type, start, lineup, options, tally, standings,               \
                        &(match_extras){0});                                                       \
    }                                                                                              \
    gg_status gg_##game##_batch_new(size_t games, const gg_##game##_options *rules,                \
                                    const gg_batch_options *options, gg_batch **batch) {           \
        return gg_batch_new(&gg_##game##_type, games, rules, options, batch);                      \
    }                                                                                              \
    gg_status gg_##game##_batch_get(const gg_batch *batch, size_t index, gg_##game *state) {       \
        return gg_batch_get(&gg_##game##_type, batch, index, state);                               \
    }                                                                                              \
    gg_status gg_##game##_batch_set(gg_batch *batch, size_t index, const gg_##game *state) {       \
        return gg_batch_set(&gg_##game##_type, batch, index, state);                               \
    }

EACH_GAME(DEFINE_CALLS)

gg_status gg_zbot_batch_validate(const gg_batch *batch, const uint8_t *steers, uint8_t *legal,
                                 uint8_t *crashed, uint8_t *points, uint8_t *square) {
    return gg_batch_validate(&gg_zbot_type, batch, steers, legal, crashed, points, square);
}

gg_status gg_maze_batch_validate(const gg_batch *batch, const uint8_t *actions, uint8_t *legal) {
    return gg_batch_validate(&gg_maze_type, batch, actions, legal, NULL, NULL, NULL);
}
