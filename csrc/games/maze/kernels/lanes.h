/* Maze with a game in each byte lane. rules.c holds the same rules for one game.
 *
 * Nothing here draws random numbers or starts a game. */
#ifndef GG_GAMES_MAZE_KERNELS_LANES_H
#define GG_GAMES_MAZE_KERNELS_LANES_H

#include "games/maze/kernels/lane_state.h"

#define EACH_OF_FIVE(i) GG_UNROLL for (int i = 0; i < GG_MAZE_SIDE; i++)

/* Bit 4 + i of a row or column is clear at a step: its squares i and i + 1 differ in height. */
typedef struct {
    bytes in_row[GG_MAZE_SIDE], in_column[GG_MAZE_SIDE];
} maze_steps;

/* How many squares a cube can slide each way. */
typedef struct {
    bytes left, right, down, up;
} maze_reach;

GG_INLINE bytes times_five(bytes a) { return (bytes)((words)a << 2) + a; }

/* What is left of a number below five times `unit`, after taking out whole units. */
GG_INLINE bytes remainder_by(bytes number, int unit) {
    number = b_min_unsigned(number, number - (uint8_t)(2 * unit));
    number = b_min_unsigned(number, number - (uint8_t)(2 * unit));
    return b_min_unsigned(number, number - (uint8_t)unit);
}

/* Squares are below 25. */
GG_INLINE void maze_split(bytes square, bytes *x, bytes *y) {
    words fifth = w_all(65536 / 5 + 1);
    *y = (bytes)(w_mulhi(b_even(square), fifth) | (w_mulhi((words)square, fifth) & 0xff00));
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

/* Leaves the first of the clicks on each column the majority's one step, and the others none. */
GG_INLINE void maze_take_majorities(bytes *votes, const bytes *clicks, int players) {
    for (int p = 0; p < players; p++) {
        for (int later = p + 1; later < players; later++) {
            bytes joined = b_keep(b_equal(clicks[p] | 1, clicks[later] | 1), votes[later]);
            votes[p] += joined;
            votes[later] -= joined;
        }
        votes[p] = b_clamp(votes[p], b_all(-1), b_all(1));
    }
}

/* Plays one click per player in the lanes of `clicking`. */
GG_INLINE void maze_click(maze_lanes *restrict lanes, maze_rules rules,
                          const bytes *restrict clicks, byte_mask clicking) {
    enum { IN_ROW = 2 * GG_MAZE_SIDE };
    bytes votes[GG_MAZE_MAX_PLAYERS], rows[GG_MAZE_MAX_PLAYERS];
    bytes by_column[GG_MAZE_MAX_PLAYERS][GG_MAZE_SIDE];
    for (int p = 0; p < rules.players; p++) {
        votes[p] = b_keep(clicking, 1 - (clicks[p] & 1) - (clicks[p] & 1));
        if (rules.guard)
            lanes->clicked[p] =
                b_select(clicking, maze_column_of(clicks[p]) + 1, lanes->clicked[p]);
    }
    if (rules.one_step_at_most) maze_take_majorities(votes, clicks, rules.players);
    for (int p = 0; p < rules.players; p++) {
        bytes raise = clicks[p] & 62;
        bytes in_row = remainder_by(raise, IN_ROW);
        rows[p] = raise - in_row;
        EACH_OF_FIVE(x) by_column[p][x] = b_keep(b_is(in_row, 2 * x), votes[p]);
    }
    EACH_OF_FIVE(y)
        EACH_OF_FIVE(x) {
            bytes height = lanes->heights[y][x];
            for (int p = 0; p < rules.players; p++)
                height = b_add_in(b_is(rows[p], IN_ROW * y), height, by_column[p][x]);
            lanes->heights[y][x] = b_clamp(height, b_all(0), b_all(GG_MAZE_MAX_HEIGHT));
        }
    lanes->phase = b_select(clicking, b_all(GG_PHASE_PUSH), lanes->phase);
}

GG_INLINE maze_steps maze_find_steps(const maze_lanes *lanes) {
    const bytes(*heights)[GG_MAZE_SIDE] = lanes->heights;
    maze_steps steps;
    EACH_OF_FIVE(line) {
        byte_mask in_row[4], in_column[4];
        GG_UNROLL for (int i = 0; i < 4; i++) {
            in_row[i] = b_equal(heights[line][i], heights[line][i + 1]);
            in_column[i] = b_equal(heights[i][line], heights[i + 1][line]);
        }
        steps.in_row[line] = b_nibble(in_row);
        steps.in_column[line] = b_nibble(in_column);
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
    own = (bytes) ~((words)own >> 4) & 15;
    bytes behind = own & b_lookup(BEHIND, at);
    bytes ahead = own ^ behind;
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

GG_INLINE bytes maze_count_pushes(maze_reach reach) {
    return reach.down + reach.left + 1 + reach.right + reach.up;
}

/* Legal push number `rank`. In rising order of action, a cube's pushes run up its column, along its
 * row, and on up. */
GG_INLINE void maze_legal_push(maze_reach reach, bytes rank, bytes *dx, bytes *dy) {
    bytes offset = rank - (reach.down + reach.left);
    *dx = b_clamp(offset, -reach.left, reach.right);
    *dy = offset - *dx;
    *dx = b_keep(b_is(*dy, 0), *dx);
}

/* How far a push action moves a player's cube. */
GG_INLINE void maze_aim(const maze_lanes *lanes, int player, bytes action, bytes *dx, bytes *dy) {
    maze_split(action - GG_MAZE_CLICKS, dx, dy);
    *dx -= lanes->cube_x[player];
    *dy -= lanes->cube_y[player];
}

GG_INLINE byte_mask maze_within(maze_reach reach, bytes dx, bytes dy) {
    return (b_is(dx, 0) | b_is(dy, 0)) & b_equal(dx, b_clamp(dx, -reach.left, reach.right)) &
           b_equal(dy, b_clamp(dy, -reach.down, reach.up));
}

GG_INLINE bytes maze_lowest_push(const maze_lanes *lanes, int player, maze_reach reach) {
    bytes x = lanes->cube_x[player] - b_keep(b_is(reach.down, 0), reach.left);
    return GG_MAZE_CLICKS + times_five(lanes->cube_y[player] - reach.down) + x;
}

/* The count stops at its top. */
GG_INLINE void maze_count_round(maze_lanes *lanes, byte_mask pushing) {
    bytes *round = lanes->round;
    if (!GG_RARELY(b_any(b_is(round[0], 255)))) {
        round[0] = b_add_in(pushing, round[0], b_all(1));
        return;
    }
    byte_mask carry = pushing & ~b_is(round[0] & round[1] & round[2] & round[3], 255);
    for (int i = 0; i < 4; i++) {
        round[i] = b_add_in(carry, round[i], b_all(1));
        carry &= b_is(round[i], 0);
    }
}

/* Slides each cube by a legal (dx, dy) in the lanes of `pushing`; returns those that ended. */
GG_INLINE uint64_t maze_push(maze_lanes *lanes, maze_rules rules, const bytes *dx, const bytes *dy,
                             byte_mask pushing) {
    for (int p = 0; p < rules.players; p++) {
        lanes->cube_x[p] = b_add_in(pushing, lanes->cube_x[p], dx[p]);
        lanes->cube_y[p] = b_add_in(pushing, lanes->cube_y[p], dy[p]);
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
