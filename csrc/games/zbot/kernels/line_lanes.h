/* A Z-Bot path in each lane, laid over the board without walking it.
 *
 * In each row a path is one run of squares, so a mask finds the walls or points that it meets
 * there. A band of four rows holds nearly every path, and two hold all. A band has one row of each
 * remainder by four, and taking them in that order saves sorting them.
 *
 * Where a bot stops is worked out as a time. A path never turns back on either axis, so the first
 * wall on it is in the nearest column, and the nearest row, that have one. */
#ifndef GG_GAMES_ZBOT_KERNELS_LINE_LANES_H
#define GG_GAMES_ZBOT_KERNELS_LINE_LANES_H

#include "glowgrid.h"
#include "simd/simd.h"

enum {
    BAND_ROWS = 4,
    /* A move takes a little under 1 << TIME_BITS, so that at the time of a crossing the bot is
     * still just short of it. 120 divides by twice every speed. */
    TIME_BITS = 11,
    TICK = 17,
    ARRIVAL = 120 * TICK,
    /* Places across are in 256ths of a square. A line misses a corner by a tenth or more, or not
     * at all, and this margin tells the two apart in spite of rounding. */
    SQUARE = 256,
    GRAZE = 12,
    NO_DEPTH = GG_ZBOT_MAX_SPEED + 1 /* past the end of any path */
};

#define EACH_ROW(r) GG_UNROLL for (int r = 0; r < BAND_ROWS; r++)

/* One coordinate of a move. */
typedef struct {
    words from, speed;
    words half_step; /* the time that half a square takes */
} line_axis;

/* The path leaves out the square that it starts on, and stops at the edge. A row's depth is counted
 * from the path's first row, the way that it goes. */
typedef struct {
    line_axis x, y;
    words end_time;    /* when it leaves the board, or ARRIVAL */
    words columns;     /* a set */
    words skipped;     /* 1 if its first row is not the start's */
    words last_depth;  /* -1 for no rows at all */
    words lowest;      /* the bottom row of the first band, which may be off the board */
    words depths[2];   /* of the rows with remainders 0 and 1 */
    words left, width; /* where it crosses its first row */
    words slope;       /* how far that place moves in each row */
} line_lanes;

/* The walls on a path. */
typedef struct {
    words columns;      /* all that have one */
    words depth;        /* of the first */
    words corner_depth; /* of the first that is behind a solid corner */
} line_walls;

GG_INLINE line_axis axis_from(words from, words speed) {
    /* 60 / speed; at rest, longer than the move. */
    static const uint8_t TICKS[16] = {128, 60, 30, 20, 15, 12, 10, 10,
                                      10,  10, 10, 10, 10, 10, 10, 10};
    return (line_axis){from, speed, ((words)b_lookup(TICKS, (bytes)w_abs(speed)) & 255) * TICK};
}

/* The times at which a bot enters and leaves the square so many steps along an axis. */
GG_INLINE words entry_time(const line_axis *axis, words steps) {
    return (steps + steps - 1) * axis->half_step;
}

GG_INLINE words exit_time(const line_axis *axis, words steps) {
    return (steps + steps + 1) * axis->half_step;
}

/* How far a bot has got just before `time`: negative to the left or down. */
GG_INLINE words steps_before(const line_axis *axis, words time) {
    return w_shift_signed(axis->speed * time + (1 << (TIME_BITS - 1)), TIME_BITS);
}

/* The columns after `from`, as far as `to`. */
GG_INLINE words columns_towards(words from, words to) {
    words start = w_one_hot(from);
    words end = w_one_hot(to);
    words rightward = end - start;
    return w_select(w_less(to, from), start - end, rightward + rightward);
}

GG_INLINE line_lanes lines_from(words x, words y, words vx, words vy) {
    line_lanes line = {.x = axis_from(x, vx), .y = axis_from(y, vy)};
    /* Going down is going up a board that is turned over, where row y is row ~y. */
    words flip = w_shift_signed(vy, 15);
    words rows = w_min(w_abs(vy), ~(y ^ flip) & 15);
    words end_x = w_clamp(x + vx, 0, 15);
    line.end_time = w_min(exit_time(&line.x, w_abs(end_x - x)), exit_time(&line.y, rows));
    line.end_time = w_min(line.end_time, w_all(ARRIVAL));

    /* A steep path leaves its row first, and any other its column. */
    word_mask steep = w_less(w_abs(vx), w_abs(vy));
    line.columns = columns_towards(x, end_x) | w_keep(steep, w_one_hot(x));
    line.skipped = w_keep(steep, w_all(1));
    line.last_depth = rows - line.skipped;

    words first = (y ^ flip) + line.skipped;
    line.lowest = (first ^ flip) + (flip & (uint16_t)(1 - BAND_ROWS));
    for (int r = 0; r < 2; r++) line.depths[r] = (((uint16_t)r ^ flip) - first) & (BAND_ROWS - 1);

    /* A level path counts as very shallow. Places start 16 squares out, to stay above 0. */
    line.slope = w_shift_signed(vx * line.y.half_step, 2);
    words middle = x * SQUARE + 16 * SQUARE + SQUARE / 2 + w_keep(steep, line.slope);
    line.left = middle + GRAZE - (w_abs(line.slope) >> 1);
    line.width = w_min(w_abs(line.slope) + (SQUARE - 2 * GRAZE), w_all(8 * SQUARE));
    return line;
}

GG_INLINE words band_lowest(const line_lanes *line, int band) {
    if (!band) return line->lowest;
    return line->lowest + w_select(w_negative(line->y.speed), w_all(-BAND_ROWS), w_all(BAND_ROWS));
}

/* The depth of the band's row with remainder `r`. */
GG_INLINE words band_depth(const line_lanes *line, int band, int r) {
    return line->depths[r % 2] ^ (uint16_t)((r & 2) + BAND_ROWS * band);
}

/* That row of a board. */
GG_INLINE words band_row(const words board[16], const line_lanes *line, int band, int r) {
    words row = board[r];
    GG_UNROLL for (int y = r; y + BAND_ROWS < 16; y += BAND_ROWS) {
        row = w_select(w_less(w_all(y), band_lowest(line, band)), board[y + BAND_ROWS], row);
    }
    return row;
}

/* The line's squares in a row, which repeat every eight columns and go on past its ends. */
typedef struct {
    words crossed;
    words ahead, behind; /* those that it only touches at a corner, as it leaves and enters */
} row_run;

GG_INLINE row_run run_at(const line_lanes *line, words depth) {
    words left = line->left + depth * line->slope;
    words right = left + line->width;
    words reach = w_drop(w_is(line->y.speed, 0), w_all(2 * GRAZE));
    words at_left = w_ring(left - reach) ^ w_ring(left);
    words at_right = w_ring(right) ^ w_ring(right + reach);
    word_mask past_end = w_less(line->last_depth, depth);
    word_mask leftward = w_negative(line->x.speed);
    word_mask at_start = w_is(depth + line->skipped, 0);
    return (row_run){w_drop(past_end, w_ring(left) ^ w_ring(right)),
                     w_drop(past_end, w_select(leftward, at_left, at_right)),
                     w_drop(past_end | at_start, w_select(leftward, at_right, at_left))};
}

GG_INLINE words nearer(words known, words depth, words found) {
    return w_select(w_is(found, 0), known, w_min(known, depth));
}

/* A wall ahead of a corner is met when the square past the corner would be, so it can count as on
 * the path. One behind could make the path seem to turn back. */
GG_INLINE void find_walls(line_walls *found, const line_lanes *line, words walls, words depth,
                          bool solid_corners) {
    row_run run = run_at(line, depth);
    words met = walls & (line->columns & (solid_corners ? run.crossed | run.ahead : run.crossed));
    found->columns |= met;
    found->depth = nearer(found->depth, depth, met);
    if (!solid_corners) return;
    words beside = walls & run.behind & (line->columns | w_one_hot(line->x.from));
    found->corner_depth = nearer(found->corner_depth, depth, beside);
}

/* When a bot would meet the first wall; later than ARRIVAL if there is none. */
GG_INLINE words wall_time(const line_lanes *line, const line_walls *walls, bool solid_corners) {
    words columns = walls->columns;
    columns = w_select(w_negative(line->x.speed), columns, w_lowest_bit(columns));
    words steps = w_abs(w_bit_length(columns) + ~line->x.from);
    words time =
        w_max(entry_time(&line->x, steps), entry_time(&line->y, walls->depth + line->skipped));
    if (!solid_corners) return time;
    return w_min(time, entry_time(&line->y, walls->corner_depth + line->skipped));
}

#endif
