/* How long a bot needs to reach a square of an empty board with no edges. */
#include "zbot_times.h"

#include <stdlib.h>
#include <string.h>

#include "games/zbot/bots/deep_sight.h"
#include "grid/walk.h"
#include "learner.h"

/* A bot may drive well past a square before it has turned round. */
enum { REACH = 2 * GG_ZBOT_MAX_SIDE, NEVER = TIMES / TIME_PER_MOVE + 2 };

/* The fewest moves to cross the square (0, 0), by velocity and place. */
typedef uint8_t move_counts[VELOCITIES][2 * REACH + 1][2 * REACH + 1];

static uint8_t *count_for(move_counts counts, motion bot) {
    return &counts[velocity_number(bot.vx, bot.vy)][bot.y + REACH][bot.x + REACH];
}

static int moves_by_steer(move_counts counts, motion bot, int steer) {
    motion next = after_steer(bot, steer);
    bool is_near = abs(bot.x) <= MARGIN && abs(bot.y) <= MARGIN;
    for (line_walk walk = walk_from(bot.x, bot.y, next.vx, next.vy); is_near && walk.remaining;) {
        walk_step(&walk);
        if (!walk.x && !walk.y) return 1;
    }
    bool is_known = larger(abs(next.vx), abs(next.vy)) <= GG_ZBOT_MAX_SPEED &&
                    larger(abs(next.x), abs(next.y)) <= REACH;
    return is_known ? 1 + *count_for(counts, next) : NEVER;
}

static void sweep(move_counts counts, int vx, int vy) {
    for (int y = -REACH; y <= REACH; y++)
        for (int x = -REACH; x <= REACH; x++) {
            motion bot = {x, y, vx, vy};
            uint8_t *count = count_for(counts, bot);
            for (int steer = 0; steer < GG_ZBOT_STEERS; steer++)
                *count = (uint8_t)smaller(*count, moves_by_steer(counts, bot, steer));
        }
}

/* Among equal numbers of moves, the time is shorter the more steers keep to that number. */
static int time_for(move_counts counts, motion bot) {
    int moves = *count_for(counts, bot);
    int ways = 0;
    for (int steer = 0; steer < GG_ZBOT_STEERS; steer++)
        ways += moves_by_steer(counts, bot, steer) == moves;
    return smaller(TIME_PER_MOVE * (moves - 1) + (ways < 5) + (ways < 3), TIMES - 1);
}

void write_times(uint8_t *times) {
    move_counts *counts = zeroed_memory(sizeof *counts);
    memset(counts, NEVER, sizeof *counts);
    for (int round = 0; round < NEVER; round++)
        for (int vy = -GG_ZBOT_MAX_SPEED; vy <= GG_ZBOT_MAX_SPEED; vy++)
            for (int vx = -GG_ZBOT_MAX_SPEED; vx <= GG_ZBOT_MAX_SPEED; vx++) sweep(*counts, vx, vy);
    for (int vx = 0; vx <= GG_ZBOT_MAX_SPEED; vx++)
        for (int vy = 0; vy <= vx; vy++)
            for (int offset = 0; offset < OFFSETS; offset++) {
                int x = offset % OFFSET_SIDE - OFFSET_SIDE / 2;
                int y = offset / OFFSET_SIDE - OFFSET_SIDE / 2;
                *times++ = (uint8_t)time_for(*counts, (motion){-x, -y, vx, vy});
            }
    free(counts);
}
