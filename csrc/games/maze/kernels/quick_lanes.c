/* Built per kernel. Rows and scores need 16 bits, so it takes the even lanes and then the odd. */
#include "games/maze/kernels/quick_lanes.h"

#include "games/common/network_lanes.h"
#include "games/maze/bots/quick.h"

enum { SIDE = GG_MAZE_SIDE, CENTRE = GG_MAZE_CENTRE };

/* One player's step in half of the lanes. Places count from the centre. */
typedef struct {
    const maze_lanes *lanes;
    const maze_rules *rules;
    int player;
    bool odd, pushing;
    words x, y;
    words left, right, down, up; /* the farthest places that a push reaches */
    maze_guarded guarded;
} half_step;

GG_INLINE words half_of(const half_step *step, bytes values) {
    return (words)values >> 8 * step->odd & 255;
}

GG_INLINE words squares_at(words x, words y) { return CENTRE + SIDE * y + x; }
GG_INLINE words fifths(words number) { return w_mulhi(number, w_all(65536 / SIDE + 1)); }

GG_INLINE words turned_squares(turning_lanes turning, words x, words y) {
    turn_vectors(turning, &x, &y);
    return squares_at(x, y);
}

static void turn_heights(words *heights, const half_step *step, turning_lanes turning) {
    EACH_OF_FIVE(y)
        EACH_OF_FIVE(x) heights[SIDE * y + x] = half_of(step, step->lanes->heights[y][x]);
    EACH_OF_FIVE(y) {
        GG_UNROLL for (int x = 0; x < 2; x++) {
            swap_in(turning.mirror_x, &heights[SIDE * y + x], &heights[SIDE * y + 4 - x]);
        }
    }
    EACH_OF_FIVE(x) {
        GG_UNROLL for (int y = 0; y < 2; y++) {
            swap_in(turning.mirror_y, &heights[SIDE * y + x], &heights[SIDE * (4 - y) + x]);
        }
    }
    EACH_OF_FIVE(y) {
        GG_UNROLL for (int x = 0; x < y; x++) {
            swap_in(turning.swap, &heights[SIDE * y + x], &heights[SIDE * x + y]);
        }
    }
}

/* From -MOST_RISE, where quick.c counts from 0. */
GG_INLINE words rises(words height, words from) {
    return w_clamp(height - from, -MOST_RISE, MOST_RISE);
}

GG_OUT_OF_LINE words heights_at(const words *heights, words square) {
    words height = heights[0];
    GG_UNROLL for (int s = 1; s < GG_MAZE_SQUARES; s++) {
        height = w_select(w_is(square, s), heights[s], height);
    }
    return height;
}

/* Returns the number of rows. The cube is seen at (x, y). */
static int find_rows(row_offsets *restrict rows, const half_step *step, turning_lanes turning,
                     words x, words y) {
    enum { PAIRS = RISES * RISES };
    const maze_rules *rules = step->rules;
    words heights[GG_MAZE_SQUARES];
    row_offsets *row = rows;
    turn_heights(heights, step, turning);
    words own = heights_at(heights, squares_at(x, y));
    words centre = heights[CENTRE];
    words first =
        ROWS_PER_PAGE * (octant_numbers(x, y) - 1 + (uint16_t)(PAGES_PER_STEP * step->pushing));
    words level = first + COLUMN_ROWS + PAIRS / 2;
    for (int s = 0; s < GG_MAZE_SQUARES; s++, level += PAIRS)
        *row++ = offsets_of(level + RISES * rises(heights[s], own) + rises(heights[s], centre));
    level = first + RUN_ROWS + PAIRS / 2;
    GG_UNROLL for (int run = 0; run < RUNS; run++, level += PAIRS) {
        const words *middle = heights + run_middle(run);
        *row++ = offsets_of(level + RISES * rises(middle[-run_stride(run)], *middle) +
                            rises(middle[run_stride(run)], *middle));
    }
    for (int p = 0; p < rules->players; p++) {
        if (p == step->player) continue;
        words square = turned_squares(turning, half_of(step, step->lanes->cube_x[p]) - 2,
                                      half_of(step, step->lanes->cube_y[p]) - 2);
        *row++ = offsets_of(first + RIVAL_ROWS + MOST_RISE + RISES * square +
                            rises(heights_at(heights, square), centre));
    }
    *row++ = offsets_of(
        first + (uint16_t)option_row(rules->players, rules->guard, rules->one_step_at_most));
    return (int)(row - rows);
}

static void bar_clicks(word_mask *barred, const half_step *step, turning_lanes turning) {
    for (int click = 0; click < GG_MAZE_CLICKS; click++) barred[click] = (word_mask){0};
    for (int i = 0; i < step->guarded.length; i++) {
        words column = half_of(step, step->guarded.columns[i]);
        words y = fifths(column);
        words seen = turned_squares(turning, column - SIDE * y - 2, y - 2);
        seen = w_select(w_is(column, NO_COLUMN), column, seen);
        for (int s = 0; s < GG_MAZE_SQUARES; s++) {
            barred[2 * s] |= w_is(seen, s);
            barred[2 * s + 1] = barred[2 * s];
        }
    }
}

/* Staying put counts as a push along the row. */
static void bar_pushes(word_mask *barred, const half_step *step, turning_lanes turning, words y) {
    words x0 = step->left, y0 = step->down, x1 = step->right, y1 = step->up;
    turn_vectors(turning, &x0, &y0);
    turn_vectors(turning, &x1, &y1);
    EACH_OF_FIVE(i) {
        words place = w_all(i - 2);
        barred[i] = w_less(place, w_min(x0, x1)) | w_less(w_max(x0, x1), place);
        barred[SIDE + i] =
            w_less(place, w_min(y0, y1)) | w_less(w_max(y0, y1), place) | w_equal(place, y);
    }
}

static words network_actions(const half_step *step, stream_lanes *streams, word_mask asking) {
    const maze_quick_tables *tables = &gg_maze_quick.tables;
    words x = step->x, y = step->y;
    row_offsets rows[MOST_READ_ROWS];
    turning_lanes turning = turnings_for(x, y, streams_next_in(streams, asking));
    turn_vectors(turning, &x, &y);
    hidden_lanes hidden;
    network_hidden_lanes(&hidden, tables->rows, MAZE_ROWS_PER_BYTE, rows,
                         find_rows(rows, step, turning, x, y), w_bits(asking));
    word_mask barred[GG_MAZE_CLICKS];
    if (step->pushing)
        bar_pushes(barred, step, turning, y);
    else
        bar_clicks(barred, step, turning);
    words drawn = network_draw_lanes(&hidden, tables->actions + GG_MAZE_CLICKS * step->pushing,
                                     step->pushing ? SEEN_PUSHES : GG_MAZE_CLICKS, SEEN_PUSHES,
                                     barred, streams, asking);
    if (step->pushing) {
        word_mask along_row = w_less(drawn, w_all(SIDE));
        x = w_select(along_row, drawn - 2, x);
        y = w_select(along_row, y, drawn - SIDE - 2);
    } else {
        y = fifths(drawn >> 1) - 2;
        x = (drawn >> 1) - SIDE * y - CENTRE;
    }
    unturn_vectors(turning, &x, &y);
    return step->pushing ? GG_MAZE_CLICKS + squares_at(x, y) : 2 * squares_at(x, y) + (drawn & 1);
}

GG_INLINE word_mask is_late(const half_step *step) {
    const bytes *round = step->lanes->round;
    return ~w_less(half_of(step, round[0]), w_all(FIRST_LATE_ROUND)) |
           ~w_is(half_of(step, round[1] | round[2] | round[3]), 0);
}

GG_INLINE word_mask spans_centre(words low, words high) {
    return w_less(low, w_all(1)) & ~w_negative(high);
}

/* Takes the lanes of gg_maze_forced_action out of `asking`, and gives their pushes. */
GG_INLINE words forced_pushes(const half_step *step, word_mask *asking) {
    word_mask arrives = (w_is(step->y, 0) & spans_centre(step->left, step->right)) |
                        (w_is(step->x, 0) & spans_centre(step->down, step->up));
    *asking &= ~(arrives | (w_equal(step->left, step->right) & w_equal(step->down, step->up)));
    return GG_MAZE_CLICKS + w_select(arrives, w_all(CENTRE), squares_at(step->x, step->y));
}

bytes PER_KERNEL(gg_maze_quick_lanes)(const maze_lanes *lanes, const maze_rules *rules, int phase,
                                      int player, const words slips[2], stream_lanes streams[2],
                                      bytes asking) {
    half_step step = {lanes, rules, player, .pushing = phase == GG_PHASE_PUSH};
    maze_reach reach = {0};
    bytes choices = b_all(GG_MAZE_CLICKS);
    if (step.pushing) {
        maze_steps steps = maze_find_steps(lanes);
        reach = maze_reach_of(lanes, &steps, player);
        choices = maze_count_pushes(reach);
    } else if (rules->guard) {
        step.guarded = maze_guarded_for(lanes, rules->players, player);
        choices = maze_count_clicks(&step.guarded);
    }

    words actions[2] = {0}, ranks[2] = {0}, slipped[2] = {0};
    for (int half = 0; half < 2; half++) {
        step.odd = half;
        word_mask thinking = w_is(half_of(&step, asking), 1);
        word_mask slipping = streams_chance(&streams[half], slips[half], thinking);
        if (!step.pushing)
            slipping |= streams_chance(&streams[half], w_all(LATE_SLIP),
                                       thinking & ~slipping & is_late(&step));
        if (w_any(slipping))
            ranks[half] = streams_below_in(&streams[half], half_of(&step, choices), slipping);
        slipped[half] = w_keep(slipping, w_all(1));
        thinking &= ~slipping;

        step.x = half_of(&step, lanes->cube_x[player]) - 2;
        step.y = half_of(&step, lanes->cube_y[player]) - 2;
        step.left = step.x - half_of(&step, reach.left);
        step.right = step.x + half_of(&step, reach.right);
        step.down = step.y - half_of(&step, reach.down);
        step.up = step.y + half_of(&step, reach.up);
        if (step.pushing) actions[half] = forced_pushes(&step, &thinking);
        if (w_any(thinking))
            actions[half] =
                w_select(thinking, network_actions(&step, &streams[half], thinking), actions[half]);
    }

    bytes at_random = b_weave(ranks[0], ranks[1]);
    bytes dx, dy;
    if (step.pushing) {
        maze_legal_push(reach, at_random, &dx, &dy);
        at_random =
            GG_MAZE_CLICKS + times_five(lanes->cube_y[player] + dy) + lanes->cube_x[player] + dx;
    } else if (rules->guard) {
        at_random = maze_legal_click(&step.guarded, at_random);
    }
    return b_select(b_is(b_weave(slipped[0], slipped[1]), 1), at_random,
                    b_weave(actions[0], actions[1]));
}
