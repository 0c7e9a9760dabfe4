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

#endif
