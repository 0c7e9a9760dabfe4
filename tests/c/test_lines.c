/* The line traversals against their definitions, at the origin and at the edge of the range. */
#include "check.h"

enum { REACH = 20, ROOM = 4 * REACH };

static int trace(int kind, gg_cell from, gg_cell to, gg_cell *cells) {
    int64_t offsets[2];
    CHECK_EQUAL(gg_lines_measure(kind, &from, &to, 1, ROOM, offsets), GG_OK);
    gg_lines_trace(kind, &from, &to, 1, offsets, cells);
    return (int)offsets[1];
}

static bool belongs(int kind, int x, int y, int dx, int dy) {
    int nx = abs(dx), ny = abs(dy), n = nx > ny ? nx : ny, off = 2 * abs(x * dy - y * dx);
    if (!n) return true;
    if (kind != GG_LINE_BRESENHAM) return kind == GG_LINE_CROSSED ? off < nx + ny : off <= nx + ny;
    int i = nx > ny ? abs(x) : abs(y);
    return abs(x) == (2 * i * nx + n) / (2 * n) && abs(y) == (2 * i * ny + n) / (2 * n);
}

static void check_line(int kind, gg_cell to, int dx, int dy) {
    DESCRIBE("for kind %d, by %d, %d", kind, dx, dy);
    gg_cell from = {to.x - dx, to.y - dy}, cells[ROOM];
    int count = trace(kind, from, to, cells), wanted = 0;
    for (int x = 0; x <= abs(dx); x++)
        for (int y = 0; y <= abs(dy); y++) wanted += belongs(kind, x, y, abs(dx), abs(dy));
    CHECK_EQUAL(count, wanted);
    CHECK_SAME(cells[0], from);
    CHECK_SAME(cells[count - 1], to);
    for (int i = 1; i < count; i++) {
        CHECK(belongs(kind, cells[i].x - from.x, cells[i].y - from.y, dx, dy));
        CHECK(abs(cells[i].x - cells[i - 1].x) <= 1 && abs(cells[i].y - cells[i - 1].y) <= 1);
    }
}

static void lines_match_their_definitions(int kind) {
    for (int dx = -REACH; dx <= REACH; dx++)
        for (int dy = -REACH; dy <= REACH; dy++) {
            check_line(kind, (gg_cell){0, 0}, dx, dy);
            gg_cell corner = {dx < 0 ? -GG_MAX_COORDINATE : GG_MAX_COORDINATE,
                              dy < 0 ? -GG_MAX_COORDINATE : GG_MAX_COORDINATE};
            check_line(kind, corner, dx, dy);
        }
}

static void the_longest_lines_are_measured_without_overflow(void) {
    DESCRIBE("for the longest line");
    gg_cell from = {-GG_MAX_COORDINATE, -GG_MAX_COORDINATE};
    gg_cell to = {GG_MAX_COORDINATE, GG_MAX_COORDINATE};
    int64_t offsets[2], steps = INT64_C(1) << 31;
    CHECK_EQUAL(gg_lines_measure(GG_LINE_SUPERCOVER, &from, &to, 1, INT64_MAX, offsets), GG_OK);
    CHECK_EQUAL(offsets[1], 3 * steps + 1);
    CHECK_EQUAL(gg_lines_measure(GG_LINE_CROSSED, &from, &to, 1, steps + 1, offsets), GG_OK);
    CHECK_EQUAL(gg_lines_measure(GG_LINE_CROSSED, &from, &to, 1, steps, offsets),
                GG_TOO_MANY_CELLS);
    to.y++;
    CHECK_EQUAL(gg_lines_measure(GG_LINE_CROSSED, &from, &to, 1, steps, offsets),
                GG_BAD_COORDINATE);
}

static void a_large_call_equals_its_lines_one_by_one(int kind) {
    enum { COUNT = 4000 };
    static gg_cell starts[COUNT], ends[COUNT];
    static int64_t offsets[COUNT + 1];
    for (int i = 0; i < COUNT; i++) {
        int low = i % 3 == 0 ? 0 : i % 3 == 1 ? -GG_MAX_COORDINATE : GG_MAX_COORDINATE - 17;
        int32_t *coordinates[] = {&starts[i].x, &starts[i].y, &ends[i].x, &ends[i].y};
        for (int k = 0; k < 4; k++) *coordinates[k] = any_between(low, low + 17);
    }
    CHECK_EQUAL(gg_lines_measure(kind, starts, ends, COUNT, INT64_MAX, offsets), GG_OK);
    gg_cell *cells = malloc((size_t)offsets[COUNT] * sizeof *cells), alone[ROOM];
    gg_lines_trace(kind, starts, ends, COUNT, offsets, cells);
    for (int i = 0; i < COUNT; i++) {
        DESCRIBE("for kind %d, line %d", kind, i);
        int count = trace(kind, starts[i], ends[i], alone);
        CHECK_EQUAL(offsets[i + 1] - offsets[i], count);
        CHECK(!memcmp(cells + offsets[i], alone, (size_t)count * sizeof *cells));
    }
    free(cells);
}

int main(void) {
    for (int kind = GG_LINE_CROSSED; kind <= GG_LINE_BRESENHAM; kind++) {
        lines_match_their_definitions(kind);
        a_large_call_equals_its_lines_one_by_one(kind);
    }
    the_longest_lines_are_measured_without_overflow();
}
