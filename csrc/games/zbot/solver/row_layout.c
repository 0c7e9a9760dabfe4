#include "games/zbot/solver/row_layout.h"

enum { MOST_PIECES = 8192 };

/* ---- Words and bits ---- */

GG_INLINE int run_up(int speed) { return __builtin_abs(speed) * (__builtin_abs(speed) + 1) / 2; }
GG_INLINE int lowest_at(int speed) { return speed > 0 ? run_up(speed) : 0; }

static int top_speed(int side) {
    int speed = 1;
    while (run_up(speed + 1) < side) speed++;
    return speed;
}

GG_INLINE int whole_vectors(int words) { return (words + ROW_LANES - 1) / ROW_LANES * ROW_LANES; }

/* The word of (vy, y) in a column is `origins[vy]` + y. */
static void lay_out_columns(row_layout *layout, int height, int *origins) {
    int words = 0;
    int top = layout->top_vy;
    for (int vy = -top; vy <= top; vy++) {
        origins[vy] = words - lowest_at(vy);
        for (int y = lowest_at(vy); y < lowest_at(vy) + height - run_up(vy); y++)
            layout->y_of[words++] = (uint16_t)y;
    }
    layout->column_words = whole_vectors(words);
    layout->moving_words = (2 * layout->top_vx + 1) * layout->column_words;
    layout->words = layout->moving_words + ROW_LANES;
    layout->rest_word = layout->top_vx * layout->column_words + origins[0];

    for (int vy = -top; vy <= top; vy++) {
        vertical_step *step = &layout->steps[vy + top];
        *step = (vertical_step){.to = origins[vy] + lowest_at(vy)};
        for (int steer = 0; steer < 3; steer++) {
            int aim = vy + steer - 1;
            if (__builtin_abs(aim) > top) continue;
            step->from[steer] = origins[aim] + lowest_at(vy) + aim;
            for (int lane = 0; lane < height - run_up(vy); lane++) {
                int place = lowest_at(vy) + lane + aim - lowest_at(aim);
                if (within(place, 0, height - run_up(aim) - 1)) step->exists[steer][lane] = 0xffff;
            }
        }
    }
}

static void number_bits(row_layout *layout, const int *origins, uint16_t *state_at) {
    const state_graph *graph = layout->graph;
    for (int square = 0; square < square_at(0, graph->height); square++) {
        for (int velocity = 0; velocity <= VELOCITIES; velocity++) {
            int state = graph->numbers[square][velocity];
            if (state == NO_STATE) continue;
            int vx = velocity % SPEEDS - GG_ZBOT_MAX_SPEED;
            int vy = velocity / SPEEDS - GG_ZBOT_MAX_SPEED;
            int origin = velocity == VELOCITIES
                             ? layout->moving_words
                             : (vx + layout->top_vx) * layout->column_words + origins[vy];
            layout->bit_of[state] = (uint16_t)(16 * (origin + square_y(square)) + square_x(square));
            state_at[layout->bit_of[state]] = (uint16_t)state;
        }
    }
}

/* ---- Pieces ---- */

typedef struct {
    row_layout *layout;
    /* The first piece on each square, from 1. For now, `next` chains the others. */
    uint16_t on_square[NO_CRASH + 1];
} piece_finder;

/* Counts a bit's group in its piece, or once there is room for the groups, adds the bit. */
static bool add_bit(piece_finder *finder, piece kind, unsigned bit) {
    row_layout *layout = finder->layout;
    uint16_t *link = &finder->on_square[kind.crash_square];
    piece *own = NULL;
    for (; *link; link = &own->next) {
        own = &layout->pieces[*link - 1];
        if (own->taken == kind.taken && own->wall == kind.wall) break;
    }
    if (!*link) {
        if (layout->piece_count == MOST_PIECES) return false;
        own = &layout->pieces[layout->piece_count++];
        *own = kind;
        *link = (uint16_t)layout->piece_count;
    }
    if (!layout->groups) { /* `first` holds the last group's place, from 1 */
        own->end += own->first != bit / 64 + 1;
        own->first = bit / 64 + 1;
        return true;
    }
    if (own->end == own->first || layout->groups[own->end - 1].at != bit / 64)
        layout->groups[own->end++] = (bit_group){0, bit / 64};
    layout->groups[own->end - 1].bits |= UINT64_C(1) << bit % 64;
    return true;
}

static bool add_bits(piece_finder *finder, const uint16_t *state_at) {
    row_layout *layout = finder->layout;
    const state_graph *graph = layout->graph;
    bool fits = true;
    for (unsigned bit = 0; bit < 16u * layout->moving_words; bit++) {
        int state = state_at[bit];
        if (state == NO_STATE) continue;
        if (graph->scored[state])
            fits &= add_bit(finder,
                            (piece){.taken = graph->scored[state], .crash_square = NO_CRASH}, bit);
        else
            layout->arrivals[bit / 16] |= (uint16_t)(1 << bit % 16);
        for (int m = 0; m < graph->states[state].move_count; m++) {
            for (const outcome *each = &graph->outcomes[graph->states[state].moves[m]];; each++) {
                if (each->state < graph->stunned) {
                    piece crash = {.taken = each->taken,
                                   .wall = each->wall,
                                   .crash_square = graph->states[each->state].square};
                    fits &= add_bit(finder, crash, bit);
                }
                if (!each->wall) break;
            }
        }
    }
    return fits;
}

static void sort_pieces(piece *pieces, int count) {
    for (int i = 1; i < count; i++) {
        piece moved = pieces[i];
        int at = i;
        for (; at && pieces[at - 1].taken > moved.taken; at--) pieces[at] = pieces[at - 1];
        pieces[at] = moved;
    }
    for (int i = count - 1; i >= 0; i--) {
        bool is_last = i == count - 1 || pieces[i + 1].taken != pieces[i].taken;
        pieces[i].next = is_last ? (uint16_t)(i + 1) : pieces[i + 1].next;
    }
}

static bool find_pieces(row_layout *layout, const uint16_t *state_at, arena *memory) {
    piece_finder finder = {.layout = layout};
    arena trial = *memory;
    layout->pieces = arena_take(&trial, MOST_PIECES * sizeof(piece));
    if (!layout->pieces || !add_bits(&finder, state_at)) return false;
    arena_take(memory, layout->piece_count * sizeof(piece));
    uint32_t groups = 0;
    for (piece *each = layout->pieces; each < layout->pieces + layout->piece_count; each++) {
        uint32_t count = each->end;
        each->first = groups;
        each->end = groups;
        groups += count;
    }
    layout->groups = arena_take(memory, groups * sizeof(bit_group));
    if (!layout->groups) return false;
    add_bits(&finder, state_at);
    sort_pieces(layout->pieces, layout->piece_count);
    return true;
}

bool gg_row_layout_build(row_layout *layout, const state_graph *graph, arena *memory) {
    *layout = (row_layout){
        .graph = graph, .top_vx = top_speed(graph->width), .top_vy = top_speed(graph->height)};
    int origins[SPEEDS] = {0};
    layout->y_of = arena_take_filled(memory, SPEEDS * 16 * sizeof(uint16_t), 0);
    if (!layout->y_of) return false;
    lay_out_columns(layout, graph->height, origins + GG_ZBOT_MAX_SPEED);

    size_t bytes = layout->words * sizeof(uint16_t);
    layout->arrivals = arena_take_filled(memory, bytes, 0);
    layout->bit_of = arena_take_filled(memory, graph->count * sizeof(uint16_t), 0);
    uint16_t *state_at = arena_take_filled(memory, 16 * bytes, 0xff);
    if (!layout->arrivals || !layout->bit_of || !state_at) return false;
    number_bits(layout, origins + GG_ZBOT_MAX_SPEED, state_at);
    return find_pieces(layout, state_at, memory);
}
