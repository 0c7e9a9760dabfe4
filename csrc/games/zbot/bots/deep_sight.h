/* What the deep bot's network sees of a board. It is made once for a search, which then only says
 * which points are left. */
#ifndef GG_GAMES_ZBOT_BOTS_DEEP_SIGHT_H
#define GG_GAMES_ZBOT_BOTS_DEEP_SIGHT_H

#include "games/zbot/bots/deep.h"
#include "games/zbot/bots/path_masks.h"

/* A frame mirrors the board on either axis, and then swaps the axes. */
enum { FRAME_MIRROR_X = 1, FRAME_MIRROR_Y = 2, FRAME_SWAP = 4, FRAMES = 8 };

/* The points that it sees are numbered from 0, and a set of them has a bit for each. */
typedef struct {
    /* Each frame's contexts are brought up to date only when they are needed. */
    _Alignas(GG_CACHE_LINE) int16_t contexts[FRAMES][MOST_SEEN_POINTS][NETWORK_WIDTH];
    uint64_t points_in_contexts[FRAMES];
    unsigned frames_with_contexts;

    const zbot_deep_tables *tables;
    path_masks *board; /* its open squares follow the search, and its points stay */
    gg_zbot game;
    uint64_t points;
    uint64_t near[MOST_SEEN_POINTS], beside[MOST_SEEN_POINTS]; /* by POINT_REACH and WALL_REACH */
    int16_t codes[FRAMES][MOST_SEEN_POINTS];
    uint8_t squares[MOST_SEEN_POINTS];
    uint8_t numbers[256]; /* by square; MOST_SEEN_POINTS where it sees no point */
    uint64_t board_columns[STRIPS], board_rows[STRIPS]; /* what a window holds of the board */

    /* The time that walls add to the way from a square to a point. With few walls the mask is 0,
     * and the first square's zeros serve for all. */
    uint8_t detour_mask, detours[256][MOST_SEEN_POINTS];
} deep_sight;

/* Looks at a race, and sees the `most_points` that are nearest to the bots, MOST_SEEN_POINTS at
 * most. It leaves out those that nobody can reach. */
void gg_deep_look(deep_sight *sight, const zbot_deep_tables *tables, path_masks *board,
                  const gg_zbot *game, int most_points);

enum { MOST_CONTEXT_ROWS = 2 + MOST_SEEN_POINTS + (2 * WALL_REACH + 1) * (2 * WALL_REACH + 1) };

/* Lists the rows of a point's context while no point is taken, and returns their number. */
int gg_deep_context_rows(const deep_sight *sight, int frame, int point, uint16_t *rows);

GG_INLINE int frame_of(motion bot) {
    bool is_upright = __builtin_abs(bot.vy) > __builtin_abs(bot.vx);
    return (bot.vx < 0) * FRAME_MIRROR_X | (bot.vy < 0) * FRAME_MIRROR_Y | is_upright * FRAME_SWAP;
}

GG_INLINE int framed_velocity(motion bot) {
    int across = __builtin_abs(bot.vx), up = __builtin_abs(bot.vy);
    return octant_number(larger(across, up), smaller(across, up));
}

GG_INLINE int offset_code(int frame, int x, int y) {
    enum { ROW = OFFSET_SIDE };
    static const int8_t STRIDES[FRAMES][2] = {{1, ROW}, {-1, ROW}, {1, -ROW}, {-1, -ROW},
                                              {ROW, 1}, {-ROW, 1}, {ROW, -1}, {-ROW, -1}};
    return x * STRIDES[frame][0] + y * STRIDES[frame][1];
}

/* A square's distances from the two edges that lie ahead in a frame, in one byte. */
GG_INLINE int edges_ahead(const gg_zbot *game, int frame, int x, int y) {
    int across = frame & FRAME_MIRROR_X ? x : game->width - 1 - x;
    int up = frame & FRAME_MIRROR_Y ? y : game->height - 1 - y;
    return frame & FRAME_SWAP ? square_at(up, across) : square_at(across, up);
}

GG_INLINE int edges_behind(const gg_zbot *game, int frame, int x, int y) {
    return edges_ahead(game, frame ^ (FRAME_MIRROR_X | FRAME_MIRROR_Y), x, y);
}

/* The row that a point, or a wall, at an offset adds to a context. */
GG_INLINE int neighbour_point_row(int code) { return NEIGHBOUR_ROWS + NEIGHBOUR_CODES / 2 + code; }

GG_INLINE int neighbour_wall_row(const deep_sight *sight, int code) {
    return neighbour_point_row(code) + (1 + sight->game.corners) * NEIGHBOUR_CODES;
}

#endif
