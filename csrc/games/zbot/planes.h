/* The layout of Z-Bot's planes, which glowgrid.h documents, for one game and for batches. */
#ifndef GG_GAMES_ZBOT_PLANES_H
#define GG_GAMES_ZBOT_PLANES_H

#include "games/zbot/rules.h"

enum { POINTS, WALLS, VX, VY, SCORE, STUNNED, TO_MOVE, IDLE_LOW, IDLE_HIGH, FIRST_BOT };
_Static_assert((int)FIRST_BOT == GG_ZBOT_SHARED_PLANES, "callers size their arrays by this");

GG_INLINE size_t cell_of(int square, size_t width) {
    return square_y(square) * width + square_x(square);
}

/* `place` counts from the observer. */
GG_INLINE void mark_racer(uint8_t *planes, size_t width, size_t area, gg_racer racer, bool to_move,
                          int place) {
    uint8_t *cell = planes + cell_of(racer.square, width);
    cell[VX * area] = (uint8_t)(racer.vx + 6);
    cell[VY * area] = (uint8_t)(racer.vy + 6);
    cell[SCORE * area] = racer.score < 255 ? (uint8_t)racer.score : 255;
    cell[STUNNED * area] = racer.stunned;
    cell[TO_MOVE * area] = to_move;
    cell[(FIRST_BOT + place) * area] = 1;
}

/* ---- Version 2: a view that is centred on the observer ---- */

enum { SEEN_POINTS, SEEN_BLOCKS, OWN_COASTING, WAITS, OTHERS_COASTING, LEADS, VIEW_PLANES };
enum {
    VIEW_SIDE = GG_ZBOT_VIEW_SIDE,
    VIEW_REACH = VIEW_SIDE / 2,
    VIEW_AREA = VIEW_SIDE * VIEW_SIDE
};
enum { MOST_SEEN_LEAD = 7 };
_Static_assert((int)VIEW_PLANES == GG_ZBOT_VIEW_PLANES, "callers size their arrays by this");

/* Bots that are out of sight can share a square on the edge. */
GG_INLINE void raise_cell(uint8_t *cell, int value) { *cell = (uint8_t)larger(*cell, value); }

#endif
