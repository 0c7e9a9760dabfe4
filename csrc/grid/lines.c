/* The three line traversals, for any coordinates. */
#include "glowgrid.h"
#include "grid/walk.h"

GG_INLINE int64_t distance(int32_t a, int32_t b) { return a < b ? (int64_t)b - a : (int64_t)a - b; }

GG_INLINE bool in_range(gg_cell cell) {
    return cell.x >= -GG_MAX_COORDINATE && cell.x <= GG_MAX_COORDINATE &&
           cell.y >= -GG_MAX_COORDINATE && cell.y <= GG_MAX_COORDINATE;
}

/* A line meets corners only if its slope in lowest terms is odd over odd: one for each repeat. */
GG_INLINE int64_t corners_met(uint32_t nx, uint32_t ny) {
    if ((nx & -nx) != (ny & -ny)) return 0;
    while (ny) {
        uint32_t rest = nx % ny;
        nx = ny, ny = rest;
    }
    return nx;
}

GG_INLINE int64_t cells_on_line(int kind, int64_t nx, int64_t ny) {
    if (kind == GG_LINE_BRESENHAM) return 1 + (nx > ny ? nx : ny);
    int64_t corners = corners_met((uint32_t)nx, (uint32_t)ny);
    return 1 + nx + ny + (kind == GG_LINE_SUPERCOVER ? corners : -corners);
}

gg_status gg_lines_measure(int kind, const gg_cell *starts, const gg_cell *ends, size_t count,
                           int64_t max_cells, int64_t *offsets) {
    if (kind < GG_LINE_CROSSED || kind > GG_LINE_BRESENHAM || max_cells < 0) return GG_BAD_ARGUMENT;
    int64_t total = offsets[0] = 0;
    for (size_t i = 0; i < count; i++) {
        gg_cell from = starts[i], to = ends[i];
        if (!in_range(from) || !in_range(to)) return GG_BAD_COORDINATE;
        int64_t cells = cells_on_line(kind, distance(from.x, to.x), distance(from.y, to.y));
        if (cells > max_cells - total) return GG_TOO_MANY_CELLS;
        offsets[i + 1] = total += cells;
    }
    return GG_OK;
}

GG_INLINE void trace_walk(gg_cell from, gg_cell to, bool with_sides, gg_cell *cell, gg_cell *stop) {
    line_walk walk = walk_from(from.x, from.y, (int64_t)to.x - from.x, (int64_t)to.y - from.y);
    *cell++ = from;
    while (cell < stop) {
        if (with_sides && walk_turns_corner(&walk)) {
            *cell++ = (gg_cell){walk.x + walk.x_step, walk.y};
            *cell++ = (gg_cell){walk.x, walk.y + walk.y_step};
        }
        walk_step(&walk);
        *cell++ = (gg_cell){walk.x, walk.y};
    }
}

GG_INLINE void trace_bresenham(gg_cell from, gg_cell to, gg_cell *cell, gg_cell *stop) {
    int64_t nx = distance(from.x, to.x), ny = distance(from.y, to.y);
    bool steep = ny > nx;
    int64_t major = steep ? ny : nx, minor = steep ? nx : ny, error = -major;
    int32_t x_step = to.x < from.x ? -1 : 1, y_step = to.y < from.y ? -1 : 1;
    gg_cell along = {steep ? 0 : x_step, steep ? y_step : 0};
    gg_cell aside = {x_step - along.x, y_step - along.y};
    while (cell < stop) {
        *cell++ = from;
        error += 2 * minor;
        int64_t due = -(int64_t)(error >= 0);
        error -= 2 * major & due;
        from.x += along.x + (aside.x & (int32_t)due);
        from.y += along.y + (aside.y & (int32_t)due);
    }
}

void gg_lines_trace(int kind, const gg_cell *starts, const gg_cell *ends, size_t count,
                    const int64_t *offsets, gg_cell *cells) {
    for (size_t i = 0; i < count; i++) {
        gg_cell *first = cells + offsets[i], *stop = cells + offsets[i + 1];
        switch (kind) {
        case GG_LINE_CROSSED: trace_walk(starts[i], ends[i], false, first, stop); break;
        case GG_LINE_SUPERCOVER: trace_walk(starts[i], ends[i], true, first, stop); break;
        case GG_LINE_BRESENHAM: trace_bresenham(starts[i], ends[i], first, stop); break;
        }
    }
}
