/* Walks the squares that a straight line from centre to centre passes through. */
#ifndef GG_GRID_WALK_H
#define GG_GRID_WALK_H

#include <stdbool.h>
#include <stdint.h>

#include "platform/compiler.h"

typedef struct {
    int32_t x, y, x_step, y_step;
    int64_t across, up; /* twice the line's extent on each axis */
    int64_t error;      /* negative: the line leaves this square sideways; zero: by its corner */
    int64_t remaining;  /* steps in x plus steps in y */
} line_walk;

GG_INLINE line_walk walk_from(int32_t x, int32_t y, int64_t dx, int64_t dy) {
    int64_t nx = dx < 0 ? -dx : dx, ny = dy < 0 ? -dy : dy;
    return (line_walk){x, y, dx < 0 ? -1 : 1, dy < 0 ? -1 : 1, 2 * nx, 2 * ny, ny - nx, nx + ny};
}

GG_INLINE bool walk_turns_corner(const line_walk *walk) { return walk->error == 0; }

/* Masks instead of branches: which way a line goes next is hard to predict. */
GG_INLINE void walk_step(line_walk *walk) {
    int64_t in_x = -(int64_t)(walk->error <= 0), in_y = -(int64_t)(walk->error >= 0);
    walk->x += walk->x_step & (int32_t)in_x;
    walk->y += walk->y_step & (int32_t)in_y;
    walk->error += (walk->up & in_x) - (walk->across & in_y);
    walk->remaining += in_x + in_y;
}

#endif
