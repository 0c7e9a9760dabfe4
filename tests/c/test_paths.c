/* The kernels find Z-Bot paths by rounded arithmetic, so this tries every velocity with a wall on
 * every square that it could meet, against the plain rules. */
#include "samples.h"

enum { TOP = GG_ZBOT_MAX_SPEED, MOST_WALLS = (TOP + 3) * (TOP + 3) };

/* A coordinate with the run-up that the speed needs: the least, or else any. */
static int place_for(int speed, bool least) {
    int run_up = abs(speed) * (abs(speed) + 1) / 2;
    if (!least) run_up = any_between(run_up, 15);
    return speed < 0 ? 15 - run_up : run_up;
}

/* Player 1 among points, with one wall. Its rival is far off. */
static gg_zbot race_with(int corners, int x, int y, int vx, int vy, int wall) {
    gg_zbot game;
    gg_zbot_init(&game, NULL);
    game.corners = (uint8_t)corners;
    game.racers[0] =
        (gg_racer){.square = (uint8_t)(16 * y + x), .vx = (int8_t)vx, .vy = (int8_t)vy};
    game.racers[1].square = game.racers[0].square ^ 0x88;
    for (int square = 0; square < 256; square++)
        if (square == wall)
            add_square(&game.walls, square);
        else if (square != game.racers[0].square && square != game.racers[1].square)
            add_square(&game.points, square);
    CHECK_EQUAL(gg_zbot_start_race(&game, NULL), GG_OK);
    return game;
}

static void compare(const char *kernel, const gg_zbot *games, size_t count) {
    gg_zbot_options rules;
    gg_batch_options options;
    gg_zbot_defaults(&rules, sizeof rules), gg_batch_defaults(&options, sizeof options);
    rules.corners = games[0].corners, rules.shade = 1, options.kernel = kernel;
    gg_batch *batch;
    CHECK_EQUAL(gg_zbot_batch_new(count, &rules, &options, &batch), GG_OK);
    for (size_t i = 0; i < count; i++) CHECK_EQUAL(gg_zbot_batch_set(batch, i, &games[i]), GG_OK);

    static uint8_t crashed[MOST_WALLS * GG_ZBOT_STEERS], points[sizeof crashed],
        square[sizeof crashed];
    CHECK_EQUAL(gg_zbot_batch_validate(batch, NULL, NULL, crashed, points, square), GG_OK);
    for (size_t at = 0; at < count * GG_ZBOT_STEERS; at++) {
        gg_zbot_move move;
        CHECK_EQUAL(gg_zbot_preview(&games[at / GG_ZBOT_STEERS], at % GG_ZBOT_STEERS, &move),
                    GG_OK);
        CHECK_EQUAL(crashed[at], move.crashed);
        CHECK_EQUAL(points[at], move.points);
        CHECK_EQUAL(square[at], move.square);
    }

    uint8_t steers[MOST_WALLS];
    for (size_t i = 0; i < count; i++) steers[i] = (uint8_t)any_between(0, GG_ZBOT_STEERS - 1);
    CHECK_EQUAL(gg_batch_step(batch, steers, NULL, NULL), GG_OK);
    for (size_t i = 0; i < count; i++) {
        gg_zbot plain = games[i], in_lane;
        gg_zbot_play(&plain, steers[i]), gg_zbot_batch_get(batch, i, &in_lane);
        CHECK_SAME(in_lane, plain);
    }
    gg_batch_free(batch);
}

static bool is_near(int coordinate, int from, int speed) {
    return coordinate >= from + (speed < 0 ? speed : 0) - 1 &&
           coordinate <= from + (speed > 0 ? speed : 0) + 1;
}

static void try_walls(int corners, int vx, int vy, bool least_run_up) {
    static gg_zbot games[MOST_WALLS];
    int x = place_for(vx, least_run_up);
    int y = place_for(vy, least_run_up);
    size_t count = 0;
    for (int wall = 0; wall < 256; wall++)
        if (is_near(wall % 16, x, vx) && is_near(wall / 16, y, vy))
            games[count++] = race_with(corners, x, y, vx, vy, wall);
    for (int k = 0; gg_kernel_name(k); k++) {
        DESCRIBE("at (%d, %d) going (%d, %d), corners %d, on %s", x, y, vx, vy, corners,
                 gg_kernel_name(k));
        compare(gg_kernel_name(k), games, count);
    }
}

int main(void) {
    for (int corners = GG_CORNERS_OPEN; corners <= GG_CORNERS_SOLID; corners++)
        for (int vy = -TOP; vy <= TOP; vy++)
            for (int vx = -TOP; vx <= TOP; vx++)
                for (int round = 0; round < 3; round++) try_walls(corners, vx, vy, round == 0);
}
