/* Lines, against their definitions. */
#include "games.h"

enum { MOST_LINES = 1500, MOST_CELLS = 30000 };

static int sign(int64_t value) { return (value > 0) - (value < 0); }

static void check_line(int kind, gg_cell from, gg_cell to, const gg_cell *cells, int64_t count) {
    int64_t dx = (int64_t)to.x - from.x, dy = (int64_t)to.y - from.y;
    int64_t nx = llabs(dx), ny = llabs(dy), n = nx > ny ? nx : ny;
    CHECK_SAME(cells[0], from);
    CHECK_SAME(cells[count - 1], to);
    CHECK(kind == GG_LINE_BRESENHAM ? count == n + 1 : count > n);
    for (int64_t i = 1; i < count; i++) {
        int64_t x = (int64_t)cells[i].x - from.x, y = (int64_t)cells[i].y - from.y;
        CHECK(abs(cells[i].x - cells[i - 1].x) <= 1 && abs(cells[i].y - cells[i - 1].y) <= 1);
        if (kind == GG_LINE_BRESENHAM)
            CHECK(x == sign(dx) * ((2 * i * nx + n) / (2 * n)) &&
                  y == sign(dy) * ((2 * i * ny + n) / (2 * n)));
        else
            CHECK(2 * llabs(x * dy - y * dx) < nx + ny + (kind == GG_LINE_SUPERCOVER));
    }
}

static int32_t pick_origin(void) {
    int32_t origins[] = {0, 0, GG_MAX_COORDINATE - 20, -GG_MAX_COORDINATE, INT32_MIN};
    return origins[pick(0, 4)];
}

static bool is_allowed(gg_cell cell) {
    return llabs(cell.x) <= GG_MAX_COORDINATE && llabs(cell.y) <= GG_MAX_COORDINATE;
}

void try_lines(void) {
    int kind = pick_or_stray(GG_LINE_CROSSED, GG_LINE_BRESENHAM), spread = pick(1, 40);
    int count = pick(0, one_in(16) ? MOST_LINES : 4);
    int most = one_in(4) ? pick(-1, 100) : MOST_CELLS;
    int32_t origin = pick_origin(), other_origin = one_in(16) ? pick_origin() : origin;
    gg_cell *starts = BLOCK(gg_cell, count), *ends = BLOCK(gg_cell, count);
    bool allowed = true;
    for (int i = 0; i < count; i++) {
        starts[i].x = origin + noise(spread), starts[i].y = origin + noise(spread);
        ends[i].x = other_origin + noise(spread), ends[i].y = other_origin + noise(spread);
        allowed = allowed && is_allowed(starts[i]) && is_allowed(ends[i]);
    }
    int64_t *offsets = BLOCK(int64_t, count + 1);
    gg_status status = gg_lines_measure(kind, starts, ends, (size_t)count, most, offsets);
    CHECK_EQUAL(status == GG_BAD_ARGUMENT, !in_range(kind, 0, 2) || most < 0);
    CHECK(allowed ? status != GG_BAD_COORDINATE : status != GG_OK);
    if (status) return;
    CHECK(offsets[count] <= most);
    gg_cell *cells = BLOCK(gg_cell, offsets[count]);
    gg_lines_trace(kind, starts, ends, (size_t)count, offsets, cells);
    for (int i = 0; i < count; i++)
        check_line(kind, starts[i], ends[i], cells + offsets[i], offsets[i + 1] - offsets[i]);
}
