/* The layout of Maze's planes, which glowgrid.h documents, for one game and for batches. */
#ifndef GG_GAMES_MAZE_PLANES_H
#define GG_GAMES_MAZE_PLANES_H

#include "games/maze/rules.h"

enum { HEIGHTS, PUSH_IS_NEXT, ROUND_LOW, ROUND_HIGH, FIRST_CUBE };
_Static_assert((int)FIRST_CUBE == GG_MAZE_SHARED_PLANES, "callers size their arrays by this");
enum { AREA = GG_MAZE_SQUARES };

GG_INLINE int count_planes(int players, bool guard) { return FIRST_CUBE + (players << guard); }

GG_INLINE void fill_step_planes(uint8_t *planes, int phase, uint8_t round_low, uint8_t round_high) {
    __builtin_memset(planes + PUSH_IS_NEXT * AREA, phase == GG_PHASE_PUSH, AREA);
    __builtin_memset(planes + ROUND_LOW * AREA, round_low, AREA);
    __builtin_memset(planes + ROUND_HIGH * AREA, round_high, AREA);
}

/* Version 2 has these in place of the heights and the round. */
enum { RISES_FROM_CUBE = HEIGHTS, LEVEL_WITH_CUBE = ROUND_LOW, AT_FLOOR = ROUND_HIGH };
enum { MOST_SEEN_RISE = 4 };

/* Turns version 1 into version 2, for an observer on this square. */
GG_INLINE void centre_heights(uint8_t *planes, int cube) {
    int level = planes[HEIGHTS * AREA + cube];
    for (int s = 0; s < AREA; s++) {
        int8_t height = (int8_t)planes[HEIGHTS * AREA + s];
        int8_t rise = (int8_t)(height - level);
        planes[RISES_FROM_CUBE * AREA + s] =
            (uint8_t)(MOST_SEEN_RISE + clamped(rise, -MOST_SEEN_RISE, MOST_SEEN_RISE));
        planes[LEVEL_WITH_CUBE * AREA + s] = !rise;
        planes[AT_FLOOR * AREA + s] = !height;
    }
}

/* `place` counts from the observer, and `clicked` is as in gg_maze. */
GG_INLINE void fill_player_planes(uint8_t *planes, int players, bool guard, int place, int cube,
                                  int clicked) {
    uint8_t *plane = planes + (FIRST_CUBE + place) * AREA;
    __builtin_memset(plane, 0, AREA);
    plane[cube] = 1;
    if (!guard) return;
    plane += players * AREA;
    __builtin_memset(plane, 0, AREA);
    if (clicked) plane[clicked - 1] = 1;
}

#endif
