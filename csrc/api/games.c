/* The table of games, and the public calls that hand one of them to the engine. */
#include "engine/engine.h"
#include "games/zbot/solver/solve.h"
#include "platform/struct_size.h"

#define LIST_TYPE(game) &gg_##game##_type,

const gg_game_type *const gg_game_types[] = {EACH_GAME(LIST_TYPE) NULL};

#define DEFINE_CALLS(game)                                                                         \
    gg_status gg_##game##_simulate(const gg_##game *start, const gg_run_options *options,          \
                                   gg_tally *tally) {                                              \
        return gg_##game##_match(start, NULL, options, tally, NULL);                               \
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

static const gg_solve_options SOLVE_DEFAULTS = {.struct_size = sizeof SOLVE_DEFAULTS};

void gg_solve_defaults(gg_solve_options *options, size_t struct_size) {
    write_defaults(options, struct_size, &SOLVE_DEFAULTS, sizeof SOLVE_DEFAULTS);
}

gg_status gg_zbot_solve(const gg_zbot *game, const gg_solve_options *given,
                        gg_zbot_solution *solution, gg_history *line) {
    gg_solve_options options = SOLVE_DEFAULTS;
    if (!read_options(&options, sizeof options, given)) return GG_BAD_ARGUMENT;
    int kernel;
    gg_status status = gg_kernel_find(options.kernel, &kernel);
    return status ? status : gg_solve_by(ANY_METHOD, kernel, game, &options, solution, line);
}
