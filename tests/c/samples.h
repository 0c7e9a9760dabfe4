/* Random options and positions for property tests. */
#ifndef SAMPLES_H
#define SAMPLES_H

#include "check.h"

static inline void add_square(gg_bitboard *set, int square) {
    set->words[square / 64] |= UINT64_C(1) << square % 64;
}

static inline int any_limit(int at_most) { return any_between(0, 7) ? any_between(1, at_most) : 0; }

static inline gg_zbot any_new_zbot(int players) {
    gg_zbot_options options;
    gg_zbot_defaults(&options, sizeof options);
    options.players = players;
    if (any_between(0, 2)) options.width = any_between(4, 16);
    if (any_between(0, 2)) options.height = any_between(4, 16);
    int most = options.width * options.height / players - 1;
    options.shade = any_between(1, any_between(0, 2) ? (most + 3) / 4 : most);
    options.corners = any_between(GG_CORNERS_OPEN, GG_CORNERS_SOLID);
    options.idle_limit = any_limit(120);
    /* Without a limit, bots hunt the last point of a large board for thousands of moves. */
    if (!options.idle_limit && options.width * options.height > 64) options.idle_limit = 200;
    gg_zbot game;
    CHECK_EQUAL(gg_zbot_init(&game, &options), GG_OK);
    return game;
}

/* A race that play would seldom reach: scattered walls, high speeds, bots on walls, stuns. */
static inline gg_zbot any_race_like(const gg_zbot *new_game) {
    for (;;) {
        gg_zbot game = *new_game;
        int walls = any_between(0, 40), points = any_between(1, 30);
        for (int y = 0; y < game.height; y++)
            for (int x = 0; x < game.width; x++) {
                int roll = any_between(0, 99);
                if (roll < walls + points)
                    add_square(roll < walls ? &game.walls : &game.points, 16 * y + x);
            }
        for (int p = 0; p < game.players; p++) {
            gg_racer *racer = &game.racers[p];
            racer->square = (uint8_t)any_between(0, game.width - 1);
            racer->square += (uint8_t)(16 * any_between(0, game.height - 1));
            game.points.words[racer->square / 64] &= ~(UINT64_C(1) << racer->square % 64);
            racer->stunned = !any_between(0, 3);
            racer->score = (uint16_t)any_between(0, 1);
        }
        game.turn = (uint8_t)any_between(0, game.players - 1);
        game.idle = (uint16_t)any_between(0, 3);
        if (gg_zbot_start_race(&game, NULL) || game.end) continue;
        for (int tries = 0; tries < 20 * game.players; tries++) {
            gg_zbot faster = game;
            gg_racer *racer = &faster.racers[tries % game.players];
            racer->vx = (int8_t)any_between(-5, 5);
            racer->vy = (int8_t)any_between(-5, 5);
            if (!gg_zbot_start_race(&faster, NULL)) game = faster;
        }
        return game;
    }
}

static inline gg_maze any_new_maze(int players) {
    gg_maze_options options;
    gg_maze_defaults(&options, sizeof options);
    options.players = players;
    options.clicks = any_between(GG_CLICKS_ADD, GG_CLICKS_ONCE);
    options.round_limit = any_limit(300);
    gg_maze game;
    CHECK_EQUAL(gg_maze_init(&game, &options), GG_OK);
    return game;
}

static inline gg_maze with_guard(gg_maze game) {
    game.guard = 1;
    CHECK_EQUAL(gg_maze_start(&game), GG_OK);
    return game;
}

/* Heights near the floor, the middle or the ceiling, cubes anywhere, and either step. */
static inline gg_maze any_maze_like(const gg_maze *new_game) {
    for (;;) {
        gg_maze game = *new_game;
        int lowest = 9 * any_between(0, 2);
        for (int s = 0; s < GG_MAZE_SQUARES; s++)
            game.heights[s] = (uint8_t)any_between(lowest, lowest + 1);
        for (int p = 0; p < game.players; p++) game.cubes[p] = (uint8_t)any_between(0, 24);
        for (int p = 0; p < game.players && game.guard; p++)
            game.clicked[p] = (uint8_t)any_between(0, 25);
        static const uint32_t ROUNDS[] = {0, 7, 250, 65530, 0xfffffa, UINT32_MAX - 3};
        game.round = ROUNDS[any_between(0, 5)];
        game.phase = (uint8_t)any_between(GG_PHASE_CLICK, GG_PHASE_PUSH);
        if (!gg_maze_start(&game) && !game.end) return game;
    }
}

static inline int go_on(void *context, uint64_t index, const int *actions) {
    return (void)context, (void)index, (void)actions, 0;
}

/* Random bots with a callback, which keeps a match to the plain rules. */
static inline gg_lineup watched_lineup(void) {
    return (gg_lineup){.struct_size = sizeof(gg_lineup), .played = go_on};
}

#endif
