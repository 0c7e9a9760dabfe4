/* The eight symmetries of a board, numbered as in glowgrid.h. */
#ifndef GG_GRID_SYMMETRY_H
#define GG_GRID_SYMMETRY_H

#include "glowgrid.h"
#include "platform/compiler.h"

/* Where a square goes. On a board of one square, this turns a vector. */
GG_INLINE gg_cell transform_cell(int symmetry, int x, int y, int width, int height) {
    if (symmetry >= 4) x = width - 1 - x;
    switch (symmetry % 4) {
    case 0: return (gg_cell){x, y};
    case 1: return (gg_cell){height - 1 - y, x};
    case 2: return (gg_cell){width - 1 - x, height - 1 - y};
    default: return (gg_cell){y, width - 1 - x};
    }
}

/* A mirroring undoes itself. */
GG_INLINE int inverse_symmetry(int symmetry) { return symmetry >= 4 ? symmetry : -symmetry & 3; }

#endif
