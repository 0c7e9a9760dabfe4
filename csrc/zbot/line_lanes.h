/* A Z-Bot path in each lane, read off the board without walking it.
 *
 * A line has at most one square at each taxicab distance from its left end, so everything on it
 * fits one word: bit d is the square at distance d. Where the line passes exactly through a
 * corner it skips a distance. Reading from the left end, whichever way the bot drives, means that
 * no row ever has to be mirrored. */
#ifndef GG_ZBOT_LINE_LANES_H
#define GG_ZBOT_LINE_LANES_H

#include "glowgrid.h"
#include "simd/simd.h"

enum { LINE_ROWS = GG_ZBOT_MAX_SPEED + 1 };

/* The tables hold every level line at 0, and a line of nx across and ny up at 6 * ny + nx - 5. */
#define WITH_HEIGHT(entry, ny)                                                                     \
    entry(0, ny), entry(1, ny), entry(2, ny), entry(3, ny), entry(4, ny), entry(5, ny)
#define SLANTED(entry)                                                                             \
    WITH_HEIGHT(entry, 1), WITH_HEIGHT(entry, 2), WITH_HEIGHT(entry, 3), WITH_HEIGHT(entry, 4),    \
        WITH_HEIGHT(entry, 5)
#define OVER_ROWS(bit, nx, ny)                                                                     \
    (bit(1, nx, ny) | bit(2, nx, ny) | bit(3, nx, ny) | bit(4, nx, ny) | bit(5, nx, ny))

/* The line enters row r at (2r - 1) * nx / 2ny squares across; a skipped distance counts as r's. */
#define ENTRY(r, nx, ny) ((2 * (r) - 1) * (nx) + (ny))
#define START_BIT(r, nx, ny) ((r) <= (ny) ? 1 << ((r) + (ENTRY(r, nx, ny) - 1) / (2 * (ny))) : 0)
#define CORNER_BIT(r, nx, ny) (ENTRY(r, nx, ny) % (2 * (ny)) ? 0 : START_BIT(r, nx, ny))
#define ROW_STARTS_OF(nx, ny) OVER_ROWS(START_BIT, nx, ny)
#define CORNERS_OF(nx, ny) OVER_ROWS(CORNER_BIT, nx, ny)
#define SLOPE_OF(nx, ny) (256 * (nx) / ((nx) + (ny)))

static const uint16_t ROW_STARTS[32] = {0, SLANTED(ROW_STARTS_OF)};
static const uint16_t CORNERS[32] = {0, SLANTED(CORNERS_OF)};
static const uint16_t SLOPES[32] = {256, SLANTED(SLOPE_OF)};

/* Turns a distance into a square. */
typedef struct {
    words origin; /* 16 * y + x of the left end, which may be off the board */
    words rise;   /* 16, or -16 for a line that falls to the right */
    words slope;  /* the share of the distance that is covered across, in 256ths */
} line_frame;

typedef struct {
    line_frame frame;
    words left_y, length;
    words row_starts, corners; /* sets of distances */
    slider to_left_end;
    word_mask leftward, falling;
} line_lanes;

/* Speeds are at most GG_ZBOT_MAX_SPEED. */
GG_INLINE line_lanes lines_from(words x, words y, words vx, words vy) {
    words nx = w_abs(vx), ny = w_abs(vy), shape = w_keep(~w_is(ny, 0), 6 * ny + nx - 5);
    word_mask leftward = w_negative(vx), falling = w_negative(vx ^ vy);
    words left_x = x + w_keep(leftward, vx), left_y = y + w_keep(leftward, vy);
    return (line_lanes){
        .frame = {(left_y << 4) + left_x, w_select(falling, w_all(-16), w_all(16)),
                  w_lookup(SLOPES, shape)},
        .left_y = left_y,
        .length = nx + ny,
        .row_starts = w_lookup(ROW_STARTS, shape),
        .corners = w_lookup(CORNERS, shape),
        .to_left_end = w_slider(left_x),
        .leftward = leftward,
        .falling = falling,
    };
}

GG_INLINE words squares_at(const line_frame *frame, words distance) {
    words across = (distance * frame->slope + 128) >> 8;
    return frame->origin + across + (distance - across) * frame->rise;
}

GG_INLINE int lane_square_at(const line_frame *frame, uint64_t lane, int distance) {
    int across = (distance * W_LANE(frame->slope, lane) + 128) >> 8;
    return (uint8_t)(W_LANE(frame->origin, lane) + across +
                     (distance - across) * W_LANE(frame->rise, lane));
}

/* Fetches the rows that each line meets, shifted so that bit d is at distance d. Rows wrap around
 * the top and bottom of the board; squares beyond its sides read as 0. */
GG_INLINE void fetch_rows(const words board[16], const line_lanes *line, words rows[LINE_ROWS]) {
    words lowest = line->left_y - w_keep(line->falling, w_all(LINE_ROWS - 1));
    words window[LINE_ROWS + 7];
    word_mask upper_half = w_has(lowest, 8);
    GG_UNROLL for (int r = 0; r < LINE_ROWS + 7; r++) {
        window[r] = w_select(upper_half, board[r ^ 8], board[r]);
    }
    GG_UNROLL for (int step = 4; step; step /= 2) {
        word_mask higher = w_has(lowest, step);
        GG_UNROLL for (int r = 0; r < LINE_ROWS + step - 1; r++) {
            window[r] = w_select(higher, window[r + step], window[r]);
        }
    }
    GG_UNROLL for (int r = 0; r < LINE_ROWS; r++) {
        words row = w_select(line->falling, window[LINE_ROWS - 1 - r], window[r]);
        rows[r] = w_slide(row, line->to_left_end) << r;
    }
}

/* Takes each distance from the row that the line is in there. */
GG_INLINE words merge_rows(const line_lanes *line, const words rows[LINE_ROWS]) {
    words merged = rows[0], starts = line->row_starts;
    GG_UNROLL for (int r = 1; r < LINE_ROWS; r++) {
        words earlier = starts - 1;
        merged = w_mix(earlier & ~starts, merged, rows[r]);
        starts &= earlier;
    }
    return merged;
}

/* Bit d: the line's square at distance d is in the set. */
GG_INLINE words read_along(const words set[16], const line_lanes *line) {
    words rows[LINE_ROWS];
    fetch_rows(set, line, rows);
    return merge_rows(line, rows) & ~line->corners;
}

/* Bit d: nothing stops a bot at distance d. */
GG_INLINE words clear_along(const words open[16], const line_lanes *line, bool solid_corners) {
    words rows[LINE_ROWS], square = line->left_y << 4;
    fetch_rows(open, line, rows);
    GG_UNROLL for (int r = 0; r < LINE_ROWS; r++) {
        rows[r] = w_keep(w_is(square & 256, 0), rows[r]);
        square += line->frame.rise;
    }
    if (!solid_corners) return merge_rows(line, rows) | line->corners;
    /* The two squares beside a corner are at the same distance, in neighbouring rows. */
    GG_UNROLL for (int r = LINE_ROWS - 1; r > 0; r--) rows[r] &= rows[r - 1] | ~line->corners;
    return merge_rows(line, rows);
}

#endif
