/* Trains the deep bot's Z-Bot network by TD(lambda), in self-play that looks one move ahead. */
#include <stdlib.h>

#include "adam.h"
#include "games.h"
#include "zbot_deep_learner.h"
#include "zbot_races.h"
#include "zbot_times.h"

enum { RACES = 6000000, RACES_PER_STEP = 48, MOST_MOVES = 1024, EXPLORING_PERCENT = 12 };
static const float LAMBDA = 0.7f;
static const float DISCOUNT = 0.999f; /* so that a sure point is not put off for ever */
static const race_mix MIX = {
    .solid_corners = 20, .more_players = 8, .other_size = 20, .other_shade = 10, .given_walls = 12};

typedef struct {
    deep_trace trace;
    deep_move move;
    int player, best_value;
    bool is_best;
} turn;

static int best_steer(const int16_t *values) {
    int best = 0;
    for (int steer = 1; steer < GG_ZBOT_STEERS; steer++)
        if (values[steer] > values[best]) best = steer;
    return best;
}

/* A search also asks about bad moves, but mostly about those that are nearly the best. */
static int other_steer(const int16_t *values, int best, generator *rng) {
    float odds[GG_ZBOT_STEERS], total = 0;
    for (int steer = 0; steer < GG_ZBOT_STEERS; steer++) {
        float lag = (float)(values[best] - values[steer]) / DEEP_POINT;
        odds[steer] = values[steer] == NO_VALUE || steer == best ? 0 : 1 / (0.3f + lag);
        total += odds[steer];
    }
    float left = total * random_fraction(rng);
    for (int steer = 0; steer < GG_ZBOT_STEERS; steer++) {
        left -= odds[steer];
        if (left < 0) return steer;
    }
    return best;
}

static void take_turn(deep_sight *sight, deep_race *race, generator *rng, turn *made) {
    int16_t values[GG_ZBOT_STEERS];
    appraise(sight, race, values);
    int best = best_steer(values);
    int steer = random_percent(rng, EXPLORING_PERCENT) ? other_steer(values, best, rng) : best;
    made->player = race->turn;
    made->best_value = values[best];
    made->is_best = steer == best;
    made->trace.points = 0;

    rival_outlook rivals;
    look_at_rivals(sight, race, &rivals);
    deep_plan(sight, race, steer, &made->move);
    appraise_move(sight, race, &rivals, &made->move, sight->game.players == 2, &made->trace);
    *race = deep_after(sight, race, &made->move);
    deep_flip_walls(sight, &made->move);
}

/* Goes back through the race with what each player can expect from there on. A move that explored
 * cuts the return short at the value of the best one. */
static void learn_from(value_learner *net, deep_sight *sight, const turn *turns, int count) {
    float returns[GG_MAX_PLAYERS] = {0};
    for (int i = count - 1; i >= 0; i--) {
        const turn *made = &turns[i];
        float *own = &returns[made->player];
        float outcome = DISCOUNT * *own;
        float best_value = (float)made->best_value / DEEP_POINT;
        if (made->trace.points)
            value_learner_learn(net, sight, &made->trace,
                                outcome - (float)made->trace.value / DEEP_POINT);
        outcome += (float)deep_gain(&made->move) / DEEP_POINT;
        *own = best_value + (made->is_best ? LAMBDA * (outcome - best_value) : 0);
        if (sight->game.players == 2) returns[!made->player] = -*own;
        deep_flip_walls(sight, &made->move);
    }
    value_learner_end_race(net, sight);
}

static void play_and_learn(value_learner *net, const zbot_deep_tables *tables, path_masks *board,
                           generator *rng) {
    static deep_sight sight;
    static turn turns[MOST_MOVES];
    gg_stream stream;
    gg_zbot game = any_race(&MIX, rng, &stream);
    if (game.end || bb_count(game.points) > MOST_SEEN_POINTS) return;
    gg_deep_look(&sight, tables, board, &game, MOST_SEEN_POINTS);
    deep_race race = deep_race_of(&sight, &game);
    int count = 0;
    while (count < MOST_MOVES && !deep_is_over(&sight, race.points, race.idle))
        take_turn(&sight, &race, rng, &turns[count++]);
    learn_from(net, &sight, turns, count);
}

void train_deep_zbot(void *memory, generator *rng, double effort) {
    static path_masks board;
    gg_path_masks_prepare(&board);
    zbot_deep_tables *tables = memory;
    write_times(tables->times);
    value_learner *net = value_learner_new(tables, rng);
    for (long steps = (long)(RACES * effort) / RACES_PER_STEP, left = steps; left > 0; left--) {
        for (int i = 0; i < RACES_PER_STEP; i++) play_and_learn(net, tables, &board, rng);
        value_learner_step(net, (float)left / (float)steps);
    }
    free(net);
}
