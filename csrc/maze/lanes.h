/* Maze with a game in each byte lane. rules.c holds the same rules for one game.
 *
 * Nothing here draws random numbers or starts a game. */
#ifndef GG_MAZE_LANES_H
#define GG_MAZE_LANES_H

#include "maze/lane_state.h"

#define EACH_OF_FIVE(i) GG_UNROLL for (int i = 0; i < GG_MAZE_SIDE; i++)

/* Bit i of a row or column: its squares i and i + 1 differ in height. */
typedef struct {
    bytes in_row[GG_MAZE_SIDE], in_column[GG_MAZE_SIDE];
} maze_steps;

/* How many squares a cube can slide each way. */
typedef struct {
    bytes left, right, down, up;
} maze_reach;

GG_INLINE bytes times_five(bytes a) { return (bytes)((words)a << 2) + a; }

/* Squares are below 25. */
GG_INLINE void maze_split(bytes square, bytes *x, bytes *y) {
    *y = b_weave(b_even(square) * 13 >> 6, b_odd(square) * 13 >> 6);
    *x = square - times_five(*y);
}

GG_INLINE bytes maze_column_of(bytes click) { return (bytes)((words)(click & 62) >> 1); }

/* The columns that guard forbids a player, in any order and each once; NO_COLUMN fills the rest. */
enum { NO_COLUMN = 127 };
typedef struct {
    bytes columns[GG_MAZE_MAX_PLAYERS + 1];
    int length;
} maze_guarded;

GG_INLINE void maze_guard_column(maze_guarded *guarded, bytes column, byte_mask exempt) {
    for (int i = 1; i < guarded->length; i++) exempt |= b_equal(column, guarded->columns[i]);
    guarded->columns[guarded->length++] = b_select(exempt, b_all(NO_COLUMN), column);
}

GG_INLINE maze_guarded maze_guarded_for(const maze_lanes *lanes, int players, int player) {
    maze_guarded guarded = {{b_all(GG_MAZE_CENTRE)}, 1}; /* no cube or click is ever there */
    bytes own = times_five(lanes->cube_y[player]) + lanes->cube_x[player];
    maze_guard_column(&guarded, lanes->clicked[player] - 1, b_is(lanes->clicked[player], 0));
    for (int p = 0; p < players; p++) {
        bytes cube = times_five(lanes->cube_y[p]) + lanes->cube_x[p];
        if (p != player) maze_guard_column(&guarded, cube, b_equal(cube, own));
    }
    return guarded;
}

GG_INLINE byte_mask maze_is_guarded(const maze_guarded *guarded, bytes click) {
    byte_mask found = {0};
    for (int i = 0; i < guarded->length; i++)
        found |= b_equal(guarded->columns[i], maze_column_of(click));
    return found;
}

GG_INLINE bytes maze_guarded_below(const maze_guarded *guarded, bytes column) {
    bytes count = {0};
    for (int i = 0; i < guarded->length; i++)
        count += b_keep(b_less(guarded->columns[i], column), b_all(1));
    return count;
}

GG_INLINE bytes maze_count_clicks(const maze_guarded *guarded) {
    bytes columns = GG_MAZE_SQUARES - maze_guarded_below(guarded, b_all(GG_MAZE_SQUARES));
    return columns + columns;
}

/* Legal click number `rank`, counted from 0. Each pass steps over at least one more column. */
GG_INLINE bytes maze_legal_click(const maze_guarded *guarded, bytes rank) {
    bytes skipped = {0};
    for (int i = 0; i < guarded->length; i++)
        skipped = maze_guarded_below(guarded, maze_column_of(rank) + skipped + 1);
    return rank + skipped + skipped;
}

/* Plays one click per player in the lanes of `clicking`. */
GG_INLINE void maze_click(maze_lanes *lanes, maze_rules rules, const bytes *clicks,
                          byte_mask clicking) {
    bytes rows[GG_MAZE_MAX_PLAYERS], votes[GG_MAZE_MAX_PLAYERS][GG_MAZE_SIDE];
    for (int p = 0; p < rules.players; p++) {
        bytes lowers = clicks[p] & 1, vote = b_keep(clicking, 1 - lowers - lowers), column;
        maze_split(maze_column_of(clicks[p]), &column, &rows[p]);
        if (rules.guard)
            lanes->clicked[p] =
                b_select(clicking, maze_column_of(clicks[p]) + 1, lanes->clicked[p]);
        EACH_OF_FIVE(x) votes[p][x] = b_keep(b_is(column, x), vote);
    }
    EACH_OF_FIVE(y) {
        bytes changes[GG_MAZE_SIDE] = {{0}};
        for (int p = 0; p < rules.players; p++) {
            byte_mask here = b_is(rows[p], y);
            EACH_OF_FIVE(x) changes[x] += b_keep(here, votes[p][x]);
        }
        if (rules.one_step_at_most) {
            EACH_OF_FIVE(x) changes[x] = b_clamp(changes[x], b_all(-1), b_all(1));
        }
        EACH_OF_FIVE(x) {
            lanes->heights[y][x] =
                b_clamp(lanes->heights[y][x] + changes[x], b_all(0), b_all(GG_MAZE_MAX_HEIGHT));
        }
    }
    lanes->phase = b_select(clicking, b_all(GG_PHASE_PUSH), lanes->phase);
}

GG_INLINE maze_steps maze_find_steps(const maze_lanes *lanes) {
    maze_steps steps;
    EACH_OF_FIVE(line) {
        bytes in_row = b_all(15), in_column = b_all(15);
        GG_UNROLL for (int i = 0; i < GG_MAZE_SIDE - 1; i++) {
            const bytes(*heights)[GG_MAZE_SIDE] = lanes->heights;
            in_row -= b_keep(b_equal(heights[line][i], heights[line][i + 1]), b_all(1 << i));
            in_column -= b_keep(b_equal(heights[i][line], heights[i + 1][line]), b_all(1 << i));
        }
        steps.in_row[line] = in_row, steps.in_column[line] = in_column;
    }
    return steps;
}

/* The level run around place `at` of line number `line`. */
GG_INLINE void maze_level_run(const bytes steps[GG_MAZE_SIDE], bytes line, bytes at, bytes *back,
                              bytes *forward) {
    static const uint8_t BEHIND[16] = {0, 1, 3, 7, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15};
    static const uint8_t BIT_LENGTH[16] = {0, 1, 2, 2, 3, 3, 3, 3, 4, 4, 4, 4, 4, 4, 4, 4};
    static const uint8_t ONES[16] = {0, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3, 3, 3, 3, 3, 4};
    bytes own = steps[0];
    GG_UNROLL for (int i = 1; i < GG_MAZE_SIDE; i++) own = b_select(b_is(line, i), steps[i], own);
    bytes behind = own & b_lookup(BEHIND, at), ahead = own ^ behind;
    *back = at - b_lookup(BIT_LENGTH, behind);
    *forward = b_lookup(ONES, (ahead - 1) & ~ahead & 15) - at;
}

GG_INLINE maze_reach maze_reach_of(const maze_lanes *lanes, const maze_steps *steps, int player) {
    maze_reach reach;
    bytes x = lanes->cube_x[player], y = lanes->cube_y[player];
    maze_level_run(steps->in_row, y, x, &reach.left, &reach.right);
    maze_level_run(steps->in_column, x, y, &reach.down, &reach.up);
    return reach;
}

/* How far a push action moves a player's cube. */
GG_INLINE void maze_aim(const maze_lanes *lanes, int player, bytes action, bytes *dx, bytes *dy) {
    maze_split(action - GG_MAZE_CLICKS, dx, dy);
    *dx -= lanes->cube_x[player], *dy -= lanes->cube_y[player];
}

GG_INLINE byte_mask maze_within(maze_reach reach, bytes dx, bytes dy) {
    return (b_is(dx, 0) | b_is(dy, 0)) & b_equal(dx, b_clamp(dx, -reach.left, reach.right)) &
           b_equal(dy, b_clamp(dy, -reach.down, reach.up));
}

GG_INLINE bytes maze_lowest_push(const maze_lanes *lanes, int player, maze_reach reach) {
    bytes x = lanes->cube_x[player] - b_keep(b_is(reach.down, 0), reach.left);
    return GG_MAZE_CLICKS + times_five(lanes->cube_y[player] - reach.down) + x;
}

GG_INLINE void maze_count_round(maze_lanes *lanes, byte_mask pushing) {
    bytes *round = lanes->round;
    byte_mask carry = pushing & ~b_is(round[0] & round[1] & round[2] & round[3], 255);
    GG_UNROLL for (int i = 0; i < 4; i++) {
        round[i] += b_keep(carry, b_all(1));
        carry &= b_is(round[i], 0);
    }
}

/* Slides each cube by a legal (dx, dy) in the lanes of `pushing`; returns those that ended. */
GG_INLINE uint64_t maze_push(maze_lanes *lanes, maze_rules rules, const bytes *dx, const bytes *dy,
                             byte_mask pushing) {
    for (int p = 0; p < rules.players; p++) {
        lanes->cube_x[p] += b_keep(pushing, dx[p]);
        lanes->cube_y[p] += b_keep(pushing, dy[p]);
    }
    maze_count_round(lanes, pushing);
    byte_mask ended = maze_on_centre(lanes, rules.players);
    if (rules.round_limit)
        ended |= b_is(lanes->round[0], rules.round_limit & 255) &
                 b_is(lanes->round[1], rules.round_limit >> 8);
    bytes phase = b_select(ended, b_all(GG_PHASE_OVER), b_all(GG_PHASE_CLICK));
    lanes->phase = b_select(pushing, phase, lanes->phase);
    return b_bits(pushing & ended);
}

#endif
