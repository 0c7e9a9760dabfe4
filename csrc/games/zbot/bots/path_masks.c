#include "games/zbot/bots/path_masks.h"

#include "grid/walk.h"

GG_INLINE uint64_t window_bit(int x, int y) { return UINT64_C(1) << (8 * y + x); }

static void trace_steers(steer_masks *masks, int vx, int vy) {
    for (int steer = 0; steer < GG_ZBOT_STEERS; steer++) {
        line_walk walk = walk_from(place_in_window(vx), place_in_window(vy), steered_vx(vx, steer),
                                   steered_vy(vy, steer));
        uint64_t path = 0, beside = 0;
        while (walk.remaining) {
            if (walk_turns_corner(&walk))
                beside |= window_bit(walk.x + walk.x_step, walk.y) |
                          window_bit(walk.x, walk.y + walk.y_step);
            walk_step(&walk);
            path |= window_bit(walk.x, walk.y);
        }
        masks->needs[GG_CORNERS_OPEN][steer] = path;
        masks->paths[steer] = path;
        masks->any_path |= path;
        masks->needs[GG_CORNERS_SOLID][steer] = path | beside;
    }
}

/* A step off the board is a crash, and so any span will do for it. */
static void list_spans(path_masks *board) {
    for (int moves = 1; moves <= MOVES_ACROSS; moves++)
        for (int from = 0; from < 16; from++)
            for (int speed = -MARGIN; speed <= MARGIN; speed++)
                board->spans[moves - 1][from][speed + MARGIN] =
                    (uint8_t)span_in_reach(clamped(from + speed, 0, 15), speed, moves);
    for (int span = 0; span < 256; span++)
        board->columns_in[span] = (uint16_t)(((2u << span / 16) - 1) << span % 16);
}

void gg_path_masks_prepare(path_masks *board) {
    __builtin_memset(board, 0, sizeof *board);
    list_spans(board);
    for (int vy = -GG_ZBOT_MAX_SPEED; vy <= GG_ZBOT_MAX_SPEED; vy++)
        for (int vx = -GG_ZBOT_MAX_SPEED; vx <= GG_ZBOT_MAX_SPEED; vx++)
            trace_steers(&board->by_velocity[velocity_number(vx, vy)], vx, vy);
}

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "the bots need a little-endian CPU"
#endif

typedef uint16_t board_rows __attribute__((vector_size(32)));
typedef uint8_t strip_rows __attribute__((vector_size(16)));

/* Returns whether anything changed. */
GG_INLINE bool update_strips(strip_board *cut, gg_bitboard squares) {
    if (!__builtin_memcmp(&cut->squares, &squares, sizeof squares)) return false;
    cut->squares = squares;
    board_rows rows;
    __builtin_memcpy(&rows, &squares, sizeof rows);
    GG_UNROLL for (int x = 0; x < STRIPS; x++) {
        board_rows shifted = x < MARGIN ? rows << (MARGIN - x) : rows >> (x - MARGIN);
        strip_rows strip = __builtin_convertvector(shifted, strip_rows);
        __builtin_memcpy(&cut->strips[x][MARGIN], &strip, sizeof strip);
    }
    return true;
}

void gg_path_masks_update(path_masks *board, const gg_zbot *game) {
    board->corners = game->corners;
    update_strips(&board->open, zbot_open_squares(game));
    if (!update_strips(&board->points, game->points)) return;
    uint16_t rows[32] = {0};
    __builtin_memcpy(rows, &game->points, sizeof game->points);
    board_rows seen = {0}, further;
    GG_UNROLL for (int n = 0; n < 16; n++) {
        __builtin_memcpy(&further, rows + n, sizeof further);
        seen |= further;
        __builtin_memcpy(&board->points_in[16 * n], &seen, sizeof seen);
    }
}
