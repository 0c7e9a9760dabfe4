/* A single game, a hint, a batch and a simulation.
 *
 *   cc race.c $(pkg-config --cflags --libs glowgrid) -o race */
#include <glowgrid.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { GAMES = 1000 };

static void must(gg_status status) {
    if (status == GG_OK) return;
    fprintf(stderr, "race: %s\n", gg_status_message(status));
    exit(1);
}

static void play_one_game(void) {
    gg_zbot game;
    gg_stream stream = gg_stream_for(1, 0);
    must(gg_zbot_init(&game, NULL));
    while (!game.end) must(gg_zbot_play(&game, gg_zbot_random_action(&game, &stream)));
    printf("one game ended %d to %d\n", game.racers[0].score, game.racers[1].score);
}

static void ask_for_a_hint(void) {
    size_t size = gg_bot_size(NULL);
    void *memory = malloc(size);
    gg_bot *bot;
    must(gg_bot_init(memory, size, NULL, &bot));
    gg_zbot game;
    gg_zbot_advice advice;
    gg_stream stream = gg_stream_for(1, 0);
    must(gg_zbot_init(&game, NULL));
    gg_zbot_random_setup(&game, &stream);
    must(gg_zbot_hint(bot, &game, &stream, &advice));
    printf("steer %d is worth %d of %d\n", advice.action, advice.value, GG_CERTAIN);
    free(memory);
}

/* Each bot takes the steer that scores most without crashing. */
static void play_a_batch(void) {
    static uint8_t legal[GAMES][9], crashed[GAMES][9], points[GAMES][9];
    static uint8_t steers[GAMES], over[GAMES];
    gg_batch *batch;
    long finished = 0;
    must(gg_zbot_batch_new(GAMES, NULL, NULL, &batch));
    for (int move = 0; move < 1000; move++) {
        must(gg_zbot_batch_validate(batch, NULL, *legal, *crashed, *points, NULL));
        for (int i = 0; i < GAMES; i++)
            for (int steer = 0, best = -1; steer < 9; steer++) {
                int worth = 32 * points[i][steer] + 16 * !crashed[i][steer] + rand() % 16;
                if (legal[i][steer] && worth > best) best = worth, steers[i] = (uint8_t)steer;
            }
        must(gg_batch_step(batch, steers, NULL, NULL));
        must(gg_batch_read(batch, GG_FIELD_OVER, over));
        gg_batch_reset(batch, over);
        for (int i = 0; i < GAMES; i++) finished += over[i];
    }
    printf("the batch finished %ld games\n", finished);
    gg_batch_free(batch);
}

static void simulate(void) {
    gg_run_options options;
    gg_run_defaults(&options, sizeof options);
    options.games = 10000, options.seed = 1;
    gg_zbot start;
    gg_tally tally;
    must(gg_zbot_init(&start, NULL));
    must(gg_zbot_simulate(&start, &options, &tally));
    printf("red won %" PRIu64 " random games, digest %" PRIu64 "\n", tally.wins[0], tally.digest);
}

int main(void) {
    play_one_game();
    ask_for_a_hint();
    play_a_batch();
    simulate();
    return 0;
}
