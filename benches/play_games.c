/* Plays two-player games and prints the number of moves. bench_instructions.py builds this,
 * with PLAYOUT(game) naming a kernel's playout, or else for the plain rules.
 *
 *   play_games zbot|maze GAMES random|quick
 */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "games/common/wave.h"
#include "games/maze/bots/quick.h"
#include "games/zbot/bots/quick.h"

enum { SEED = 1 };
static bool is_quick;

#ifdef PLAYOUT
gg_playout PLAYOUT(zbot), PLAYOUT(maze);

static int never_stop(void *context) {
    (void)context;
    return 0;
}

/* One wave: a simulation sizes its waves by the clock, and would not count the same twice. */
static uint64_t play(gg_playout *playout, const void *start, uint32_t games) {
    gg_tally tally = EMPTY_TALLY;
    uint16_t slip = is_quick ? 0 : GG_CERTAIN;
    uint8_t *winners = malloc(games);
    gg_wave wave = {.start = start,
                    .players = 2,
                    .policy = &(wave_policy){.slips = {slip, slip}, .group = 1},
                    .seed_key = seed_key(SEED),
                    .games = games,
                    .list = {.winners = winners},
                    .stop = {never_stop, NULL}};
    playout(&wave, &tally);
    free(winners);
    return tally.moves;
}

#define play_zbot(start, games) play(PLAYOUT(zbot), start, games)
#define play_maze(start, games) play(PLAYOUT(maze), start, games)
#else
static uint64_t play_zbot(const gg_zbot *start, uint32_t games) {
    uint64_t moves = 0;
    for (uint32_t index = 0; index < games; index++) {
        gg_zbot game = *start;
        gg_stream stream = gg_stream_for(SEED, index);
        gg_zbot_random_setup(&game, &stream);
        for (; !game.end; moves++)
            gg_zbot_play(&game, is_quick ? PER_KERNEL(gg_zbot_quick_steer)(&gg_zbot_quick.tables,
                                                                           &game, &stream)
                                         : gg_zbot_random_action(&game, &stream));
    }
    return moves;
}

static uint64_t play_maze(const gg_maze *start, uint32_t games) {
    uint64_t rounds = 0;
    for (uint32_t index = 0; index < games; index++) {
        gg_maze game = *start;
        gg_stream stream = gg_stream_for(SEED, index);
        while (!game.end) {
            int actions[GG_MAZE_MAX_PLAYERS];
            for (int p = 0; p < game.players; p++)
                actions[p] = is_quick ? PER_KERNEL(gg_maze_quick_action)(&gg_maze_quick.tables,
                                                                         &game, p, &stream)
                                      : gg_maze_random_action(&game, p, &stream);
            gg_maze_play(&game, actions);
        }
        rounds += game.round;
    }
    return rounds;
}
#endif

int main(int count, char **arguments) {
    gg_zbot zbot;
    gg_maze maze;
    gg_maze_options options;
    gg_maze_defaults(&options, sizeof options);
    options.players = 2;
    if (count != 4 || gg_zbot_init(&zbot, NULL) || gg_maze_init(&maze, &options)) return 2;
    uint32_t games = (uint32_t)atoi(arguments[2]);
    is_quick = !strcmp(arguments[3], "quick");
    bool is_zbot = !strcmp(arguments[1], "zbot");
    printf("%" PRIu64 "\n", is_zbot ? play_zbot(&zbot, games) : play_maze(&maze, games));
}
