/* A batch that is large enough for threads gives what one thread gives. */
#include "check.h"

enum { GAMES = 200011, PLAYERS = 2, PLANE_BYTES = 300 };

static uint8_t actions[GAMES * PLAYERS], output[GAMES * PLANE_BYTES];
static uint64_t hashes[GAMES];
static size_t backwards[GAMES];
static float rewards[GAMES * PLAYERS];

static uint64_t fold(uint64_t sum, const void *data, size_t size) {
    for (size_t i = 0; i + 8 <= size; i += 8) {
        uint64_t word;
        memcpy(&word, (const uint8_t *)data + i, 8);
        sum = sum * 31 + word;
    }
    return sum;
}

static uint64_t exercise(bool is_zbot, int threads) {
    gg_batch_options options;
    gg_batch_defaults(&options, sizeof options);
    options.threads = threads;
    gg_zbot_options zbot = {sizeof zbot, PLAYERS, 5, 5, 2, GG_CORNERS_OPEN, 2};
    gg_maze_options maze = {sizeof maze, PLAYERS, GG_CLICKS_ADD, 1, 0};
    gg_batch *batch, *taken, *turned;
    CHECK_EQUAL(is_zbot ? gg_zbot_batch_new(GAMES, &zbot, &options, &batch)
                        : gg_maze_batch_new(GAMES, &maze, &options, &batch),
                GG_OK);
    gg_step_options step;
    gg_step_defaults(&step, sizeof step);
    step.rewards = rewards, step.truncated = output;
    uint64_t sum = 0;
    for (size_t round = 0; round < 3; round++) {
        size_t culprit;
        for (size_t i = 0; i < sizeof actions; i++)
            actions[i] = (uint8_t)(split_mix(3 * i + round) % (is_zbot ? 9 : 75));
        step.played = NULL;
        CHECK_EQUAL(gg_batch_step(batch, actions, &step, &culprit), GG_ILLEGAL_ACTION);
        step.played = actions;
        CHECK_EQUAL(gg_batch_step(batch, actions, &step, NULL), GG_OK);
        gg_batch_reset(batch, step.truncated);
        sum = fold(sum + culprit, rewards, sizeof rewards);
    }
    gg_batch_legal_mask(batch, output);
    sum = fold(sum, output, GAMES * 9);
    if (is_zbot) gg_zbot_batch_validate(batch, NULL, NULL, NULL, NULL, output);
    sum = fold(sum, output, GAMES * 9);
    CHECK_EQUAL(gg_batch_observe(batch, 1, -1, GG_PLANES_UINT8, output), GG_OK);
    sum = fold(sum, output, GAMES * (is_zbot ? 275 : 300));
    CHECK(!gg_batch_take(batch, backwards, GAMES, &taken) &&
          !gg_batch_transform(taken, 3, &turned));
    gg_batch_hash(turned, hashes);
    gg_batch_free(batch), gg_batch_free(taken), gg_batch_free(turned);
    return fold(sum, hashes, sizeof hashes);
}

int main(void) {
    for (size_t i = 0; i < GAMES; i++) backwards[i] = GAMES - 1 - i;
    for (int is_zbot = 0; is_zbot < 2; is_zbot++) {
        uint64_t on_one = exercise(is_zbot, 1);
        CHECK_EQUAL(exercise(is_zbot, 5), on_one);
    }
}
