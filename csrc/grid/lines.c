/* The three line traversals, for any coordinates. */
#include "glowgrid.h"
#include "grid/walk.h"

GG_INLINE int64_t distance(int32_t a, int32_t b) { return a < b ? (int64_t)b - a : (int64_t)a - b; }

GG_INLINE bool in_range(gg_cell cell) {
    return cell.x >= -GG_MAX_COORDINATE && cell.x <= GG_MAX_COORDINATE &&
           cell.y >= -GG_MAX_COORDINATE && cell.y <= GG_MAX_COORDINATE;
}

GG_INLINE uint32_t lowest_bit(uint32_t value) { return value & -value; }

/* A line meets corners only if its slope in lowest terms is odd over odd: one for each repeat. */
GG_INLINE int64_t corners_met(uint32_t nx, uint32_t ny) {
    if (lowest_bit(nx) != lowest_bit(ny)) return 0;
    while (ny) { /* Euclid's algorithm */
        uint32_t rest = nx % ny;
        nx = ny;
        ny = rest;
    }
    return nx;
}

GG_INLINE int64_t cells_on_line(int kind, int64_t nx, int64_t ny) {
    if (kind == GG_LINE_BRESENHAM) return 1 + (nx > ny ? nx : ny);
    int64_t corners = corners_met((uint32_t)nx, (uint32_t)ny);
    return 1 + nx + ny + (kind == GG_LINE_SUPERCOVER ? corners : -corners);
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
    int64_t major = steep ? ny : nx;
    int64_t minor = steep ? nx : ny;
    int64_t error = -major;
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

GG_INLINE void trace(int kind, gg_cell from, gg_cell to, gg_cell *first, gg_cell *stop) {
    switch (kind) {
    case GG_LINE_CROSSED: trace_walk(from, to, false, first, stop); break;
    case GG_LINE_SUPERCOVER: trace_walk(from, to, true, first, stop); break;
    case GG_LINE_BRESENHAM: trace_bresenham(from, to, first, stop); break;
    }
}

/* ---- Many short lines ----
 *
 * Tracing a short line costs less than mispredicting where it ends. So a large call traces every
 * short shape once, and copies from that table in runs of a fixed length. */

enum {
    SHORT = 16,        /* a short line spans fewer squares than this on both axes */
    MANY_LINES = 1024, /* enough to repay making the table */
    RUN = 24,          /* cells; two runs hold the longest short line */
};

typedef uint8_t shape[2 * RUN][2];

/* `flip` is -1 on an axis along which the line runs backwards, which negates its steps. */
GG_INLINE void copy_run(const uint8_t (*restrict steps)[2], gg_cell from, gg_cell flip,
                        gg_cell *restrict cells) {
    for (int i = 0; i < RUN; i++) {
        cells[i].x = from.x - flip.x + (steps[i][0] ^ flip.x);
        cells[i].y = from.y - flip.y + (steps[i][1] ^ flip.y);
    }
}

/* A run may spill over the lines that follow, so this stops short of the last few. It returns
 * the number of lines done. */
GG_OUT_OF_LINE size_t trace_by_table(int kind, const gg_cell *starts, const gg_cell *ends,
                                     size_t count, const int64_t *offsets, gg_cell *cells) {
    shape shapes[SHORT][SHORT];
    for (int nx = 0; nx < SHORT; nx++)
        for (int ny = 0; ny < SHORT; ny++) {
            gg_cell line[2 * RUN] = {{0}};
            trace(kind, line[0], (gg_cell){nx, ny}, line, line + cells_on_line(kind, nx, ny));
            for (int i = 0; i < 2 * RUN; i++) {
                shapes[nx][ny][i][0] = (uint8_t)line[i].x;
                shapes[nx][ny][i][1] = (uint8_t)line[i].y;
            }
        }
    size_t i = 0;
    for (int64_t last_start = offsets[count] - 2 * RUN; offsets[i] <= last_start; i++) {
        gg_cell from = starts[i];
        gg_cell to = ends[i];
        gg_cell *first = cells + offsets[i];
        int64_t nx = distance(from.x, to.x), ny = distance(from.y, to.y);
        if ((nx | ny) >= SHORT) {
            trace(kind, from, to, first, cells + offsets[i + 1]);
            continue;
        }
        gg_cell flip = {-(to.x < from.x), -(to.y < from.y)};
        copy_run(shapes[nx][ny], from, flip, first);
        if (offsets[i + 1] - offsets[i] > RUN)
            copy_run(shapes[nx][ny] + RUN, from, flip, first + RUN);
    }
    return i;
}

/* ---- The public calls ---- */

gg_status gg_lines_measure(int kind, const gg_cell *starts, const gg_cell *ends, size_t count,
                           int64_t max_cells, int64_t *offsets) {
    if (kind < GG_LINE_CROSSED || kind > GG_LINE_BRESENHAM || max_cells < 0) return GG_BAD_ARGUMENT;
    uint8_t short_lengths[SHORT][SHORT];
    int tabled = count >= MANY_LINES ? SHORT : 0;
    for (int nx = 0; nx < tabled; nx++)
        for (int ny = 0; ny < tabled; ny++)
            short_lengths[nx][ny] = (uint8_t)cells_on_line(kind, nx, ny);
    int64_t total = 0;
    offsets[0] = 0;
    for (size_t i = 0; i < count; i++) {
        gg_cell from = starts[i], to = ends[i];
        if (!in_range(from) || !in_range(to)) return GG_BAD_COORDINATE;
        int64_t nx = distance(from.x, to.x), ny = distance(from.y, to.y);
        int64_t cells = (nx | ny) < tabled ? short_lengths[nx][ny] : cells_on_line(kind, nx, ny);
        if (cells > max_cells - total) return GG_TOO_MANY_CELLS;
        total += cells;
        offsets[i + 1] = total;
    }
    return GG_OK;
}

void gg_lines_trace(int kind, const gg_cell *starts, const gg_cell *ends, size_t count,
                    const int64_t *offsets, gg_cell *cells) {
    size_t i = 0;
#if __STDC_HOSTED__ /* the table takes more stack than a microcontroller can spare */
    if (count >= MANY_LINES) i = trace_by_table(kind, starts, ends, count, offsets, cells);
#endif
    for (; i < count; i++)
        trace(kind, starts[i], ends[i], cells + offsets[i], cells + offsets[i + 1]);
}
