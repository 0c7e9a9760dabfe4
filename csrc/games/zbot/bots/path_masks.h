/* The board as a route search wants it: all nine steers of a bot in a few instructions, and a
 * quick bound on what it can reach. Bots are left out. */
#ifndef GG_GAMES_ZBOT_BOTS_PATH_MASKS_H
#define GG_GAMES_ZBOT_BOTS_PATH_MASKS_H

#include "games/zbot/rules.h"

enum {
    SPEEDS = 2 * GG_ZBOT_MAX_SPEED + 1,
    VELOCITIES = SPEEDS * SPEEDS,
    MARGIN = GG_ZBOT_MAX_SPEED + 1,
    STRIPS = MARGIN + 16,
    STRIP_LENGTH = 32,
    MOVES_ACROSS = 6 /* with so many, every square of the board may be within reach */
};

/* All nine paths from one velocity fit an 8x8 window on the board, so each is a 64-bit mask. */
typedef struct {
    uint64_t any_path;
    uint64_t paths[GG_ZBOT_STEERS];
    uint64_t needs[2][GG_ZBOT_STEERS]; /* what must be open, with open and with solid corners */
} steer_masks;

/* Byte y of strip x holds eight squares from (x, y) - MARGIN, so that a window is one load. */
typedef struct {
    gg_bitboard squares;
    uint8_t strips[STRIPS][STRIP_LENGTH];
} strip_board;

typedef struct {
    steer_masks by_velocity[VELOCITIES];
    strip_board open, points;
    /* Span s is the coordinates from s % 16, to s / 16 past that. These are by the moves after a
     * step, its start and its speed. */
    uint8_t spans[MOVES_ACROSS][16][SPEEDS + 2];
    uint16_t columns_in[256]; /* by span */
    uint16_t points_in[256];  /* by span of rows: the columns that have a point in them */
    int corners;
} path_masks;

void gg_path_masks_prepare(path_masks *board);

/* Quick if the points and walls are as before. */
void gg_path_masks_update(path_masks *board, const gg_zbot *game);

typedef struct {
    int x, y, vx, vy;
} motion;

GG_INLINE int velocity_number(int vx, int vy) {
    return (vy + GG_ZBOT_MAX_SPEED) * SPEEDS + vx + GG_ZBOT_MAX_SPEED;
}

/* Where a bot stands in its window, on one axis. */
GG_INLINE int place_in_window(int speed) { return speed < 0 ? MARGIN : 1; }

GG_INLINE uint64_t window(const strip_board *cut, motion bot) {
    const uint8_t *rows = &cut->strips[bot.x + MARGIN - place_in_window(bot.vx)]
                                      [bot.y + MARGIN - place_in_window(bot.vy)];
    uint64_t squares;
    __builtin_memcpy(&squares, rows, sizeof squares);
    return squares;
}

/* Changes a square in the strips alone, so flip it back before the next update. */
GG_INLINE void flip_square(strip_board *cut, int x, int y) {
    GG_UNROLL for (int bit = 0; bit < 8; bit++) {
        if (bit <= x + MARGIN) cut->strips[x + MARGIN - bit][y + MARGIN] ^= (uint8_t)(1 << bit);
    }
}

/* ---- What is within reach ---- */

/* Holds every coordinate that the moves can cover. A crash may stop the bot in the first. */
GG_INLINE int span_in_reach(int at, int speed, int moves) {
    int from_rest = moves * (moves + 1) / 2;
    int turning = from_rest - moves;
    int low = larger(at + (speed > 0 ? -turning : speed * moves - from_rest), 0);
    int high = smaller(at + (speed < 0 ? turning : speed * moves + from_rest), 15);
    return 16 * (high - low) + low;
}

GG_INLINE bool may_score(const path_masks *board, motion bot, int moves) {
    return board->points_in[span_in_reach(bot.y, bot.vy, moves)] &
           board->columns_in[span_in_reach(bot.x, bot.vx, moves)];
}

/* Bit s: if steer s does not crash, a point may be within `moves` further moves. */
GG_INLINE unsigned steers_in_reach(const path_masks *board, motion bot, int moves) {
    int further = smaller(moves, MOVES_ACROSS) - 1;
    const uint8_t *across = &board->spans[further][bot.x][bot.vx + GG_ZBOT_MAX_SPEED];
    const uint8_t *up = &board->spans[further][bot.y][bot.vy + GG_ZBOT_MAX_SPEED];
    unsigned steers = 0;
    GG_UNROLL for (int steer = 0; steer < GG_ZBOT_STEERS; steer++) {
        bool is_in_reach = board->points_in[up[steer / 3]] & board->columns_in[across[steer % 3]];
        steers |= (unsigned)is_in_reach << steer;
    }
    return steers;
}

/* ---- One move ---- */

GG_INLINE const steer_masks *masks_of(const path_masks *board, motion bot) {
    return &board->by_velocity[velocity_number(bot.vx, bot.vy)];
}

GG_INLINE unsigned steers_meeting(const uint64_t masks[GG_ZBOT_STEERS], uint64_t squares) {
    unsigned steers = 0;
    GG_UNROLL for (int s = 0; s < GG_ZBOT_STEERS; s++) {
        steers |= (unsigned)((masks[s] & squares) != 0) << s;
    }
    return steers;
}

GG_INLINE unsigned crashing_steers(const path_masks *board, motion bot) {
    return steers_meeting(masks_of(board, bot)->needs[board->corners], ~window(&board->open, bot));
}

GG_INLINE motion after_steer(motion bot, int steer) {
    int vx = steered_vx(bot.vx, steer), vy = steered_vy(bot.vy, steer);
    return (motion){bot.x + vx, bot.y + vy, vx, vy};
}

/* These take a set that is not empty. */
GG_INLINE int highest_place(uint64_t bits) { return 63 - __builtin_clzll(bits); }
GG_INLINE uint64_t above_highest(uint64_t bits) { return -(UINT64_C(2) << highest_place(bits)); }
GG_INLINE uint64_t below_lowest(uint64_t bits) { return (bits & -bits) - 1; }

/* The squares that a crashing steer follows, and where it stops. With rows that run the same way
 * as the columns, the order of the bits is that of the path, or its reverse. */
GG_INLINE uint64_t before_crash(const path_masks *board, motion bot, int steer, motion *rest) {
    const steer_masks *masks = masks_of(board, bot);
    uint64_t path = masks->paths[steer];
    uint64_t blocks = masks->needs[board->corners][steer] & ~window(&board->open, bot);
    motion aim = after_steer(bot, steer);
    bool backward = aim.vx < 0;
    bool flipped = backward != (aim.vy < 0);
    if (flipped) {
        path = __builtin_bswap64(path);
        blocks = __builtin_bswap64(blocks);
    }
    path &= backward ? above_highest(blocks) : below_lowest(blocks);
    *rest = (motion){bot.x, bot.y, 0, 0};
    if (!path) return 0;
    int last = backward ? __builtin_ctzll(path) : highest_place(path);
    last ^= flipped ? 7 * 8 : 0; /* flips its row back */
    rest->x += last % 8 - place_in_window(bot.vx);
    rest->y += last / 8 - place_in_window(bot.vy);
    return flipped ? __builtin_bswap64(path) : path;
}

#endif
