/* A set bit is a state against which the claim is unproven. */
#include "games/zbot/solver/rows.h"

enum { FIRST_CHAINS = 1024 };

typedef uint16_t word_vector __attribute__((vector_size(2 * ROW_LANES), aligned(2), may_alias));
typedef uint64_t long_word __attribute__((may_alias));

/* These are macros because a function may not return a vector that is wider than the CPU's. */
#define VECTOR_AT(words) (*(word_vector *)(words))

/* The states on a square, in the vector from word `at` of any column. */
#define SQUARE_BITS(table, at, square)                                                             \
    ((word_vector)(VECTOR_AT((table)->layout.y_of + (at)) == (uint16_t)square_y(square)) &         \
     (uint16_t)(1 << square_x(square)))

/* ---- The store ---- */

GG_INLINE uint64_t key_of(claim own) {
    return (uint64_t)own.points << 32 | (uint32_t)own.state << 16 | (uint16_t)own.target;
}

GG_INLINE uint32_t *chain_for(const row_table *table, claim own) {
    return &table->chains[spread_key(key_of(own), table->chain_count)];
}

static void link_row(row_table *table, row *own) {
    uint32_t *chain = chain_for(table, own->claim);
    own->next = *chain;
    *chain = (uint32_t)(own - table->rows) + 1;
}

/* The chains grow with the rows, so that a small proof touches little memory. */
static void spread_chains(row_table *table, uint32_t wanted) {
    table->chain_count = wanted < 2 * table->room ? wanted : 2 * table->room;
    __builtin_memset(table->chains, 0, table->chain_count * sizeof *table->chains);
    for (row *each = table->rows; each < table->rows + table->used; each++) link_row(table, each);
}

bool gg_rows_begin(row_table *table, const state_graph *graph, arena *memory) {
    *table = (row_table){0};
    if (!gg_row_layout_build(&table->layout, graph, memory)) return false;
    size_t bytes = table->layout.words * sizeof(uint16_t);
    size_t margin = 2 * ROW_LANES * sizeof(uint16_t);
    for (int i = 0; i < 3; i++) { /* a shifted vector may reach past either end */
        uint16_t *padded = arena_take_filled(memory, margin + bytes + margin, 0);
        if (!padded) return false;
        table->scratch[i] = padded + 2 * ROW_LANES;
    }
    return true;
}

bool gg_rows_use(row_table *table, arena memory) {
    size_t bytes = table->layout.words * sizeof(uint16_t);
    size_t padding = 3 * GG_CACHE_LINE;
    if (arena_left(&memory) < padding) return false;
    size_t room = (arena_left(&memory) - padding) / (bytes + sizeof(row) + 2 * sizeof(uint32_t));
    table->room = (uint32_t)(room < INT32_MAX / 4 ? room : INT32_MAX / 4);
    table->used = table->next_replaced = 0;
    table->chains = arena_take(&memory, 2 * sizeof(uint32_t) * table->room);
    table->rows = arena_take(&memory, sizeof(row) * table->room);
    table->store = arena_take(&memory, bytes * table->room);
    spread_chains(table, FIRST_CHAINS);
    return table->room;
}

row *gg_rows_find(const row_table *table, claim wanted) {
    for (uint32_t at = *chain_for(table, wanted); at; at = table->rows[at - 1].next)
        if (key_of(table->rows[at - 1].claim) == key_of(wanted)) return &table->rows[at - 1];
    return NULL;
}

/* Goes round the rows, and halves their effort, until one has none left. */
static row *drop_a_row(row_table *table) {
    row *oldest;
    do {
        oldest = &table->rows[table->next_replaced];
        table->next_replaced = (table->next_replaced + 1) % table->room;
        oldest->effort /= 2;
    } while (oldest->effort);
    uint32_t *link = chain_for(table, oldest->claim);
    while (&table->rows[*link - 1] != oldest) link = &table->rows[*link - 1].next;
    *link = oldest->next;
    return oldest;
}

static row *row_for(row_table *table, claim own) {
    row *found = gg_rows_find(table, own);
    if (found) return found;
    if (table->used < table->room && 2 * table->used >= table->chain_count)
        spread_chains(table, 4 * table->chain_count);
    found = table->used < table->room ? &table->rows[table->used++] : drop_a_row(table);
    *found = (row){.claim = own};
    link_row(table, found);
    __builtin_memset(row_bits(table, found), 0xff, table->layout.words * sizeof(uint16_t));
    return found;
}

void gg_rows_add(row_table *table, claim proven, int other, int moves) {
    row *own = row_for(table, proven);
    uint16_t bit = table->layout.bit_of[other];
    row_bits(table, own)[bit / 16] &= (uint16_t)~(1 << bit % 16);
    if (proven.target > 0) own->moves = (uint16_t)larger(own->moves, moves);
    own->effort = (uint16_t)smaller(own->effort + 1 + count_points(proven.points), UINT16_MAX);
}

/* ---- One step of a proof ---- */

/* The row that proves most of a claim. That of the whole target above it counts too. */
static const row *best_row(const row_table *table, claim wanted) {
    row *own = gg_rows_find(table, wanted);
    if (whole_target(wanted.points, wanted.target) == wanted.target) return own;
    wanted.target++;
    const row *stronger = gg_rows_find(table, wanted);
    if (!own || !stronger) return own ? own : stronger;
    for (int at = 0; at < table->layout.words; at += ROW_LANES)
        VECTOR_AT(row_bits(table, own) + at) &= VECTOR_AT(row_bits(table, stronger) + at);
    if (own->claim.target > 0) own->moves = (uint16_t)larger(own->moves, stronger->moves);
    return own;
}

/* Whether a crash on this square may leave the claim unproven. A bot that would stop on the
 * claimant backs off to one of the squares around. */
GG_INLINE bool crash_is_unproven(const uint16_t *stunned, int square, int claimant) {
    int x = square_x(square), y = square_y(square);
    if (!GG_RARELY(square == claimant)) return stunned[y] >> x & 1;
    unsigned around = 7u << x >> 1; /* the columns x - 1 to x + 1 */
    unsigned unproven = stunned[y] & ~(1u << x);
    if (y > 0) unproven |= stunned[y - 1];
    if (y < 15) unproven |= stunned[y + 1];
    return unproven & around;
}

/* Adds the unproven ends of the moves that take these points, or for crashes their starts. */
GG_INLINE void add_pieces(const row_table *table, const piece *first, const piece *end, claim after,
                          const uint16_t *unproven, uint16_t *landings, uint16_t *crashes) {
    int claimant = table->layout.graph->states[after.state].square;
    point_set points = after.points | first->taken;
    for (const piece *each = first; each < end; each++) {
        const bit_group *group = table->layout.groups + each->first;
        const bit_group *last = table->layout.groups + each->end;
        if (each->crash_square == NO_CRASH) {
            for (; group < last; group++)
                ((long_word *)landings)[group->at] |=
                    group->bits &
                    (unproven ? ((const long_word *)unproven)[group->at] : ~UINT64_C(0));
        } else if (!(each->wall & points) &&
                   (!unproven || crash_is_unproven(unproven + table->layout.moving_words,
                                                   each->crash_square, claimant))) {
            for (; group < last; group++) ((long_word *)crashes)[group->at] |= group->bits;
        }
    }
}

/* From the states in which moves land, to those that have such a move. */
GG_INLINE void step_back(const row_table *table, uint16_t *words, uint16_t *sideways,
                         int claimant) {
    int column = table->layout.column_words, top = table->layout.top_vx;
    for (int at = 0; at < column; at += ROW_LANES) {
        word_vector taken = SQUARE_BITS(table, at, claimant);
        word_vector before = {0}, here = {0};
        for (int vx = -top; vx <= top; vx++) {
            word_vector landing = VECTOR_AT(words + (vx + top) * column + at) & ~taken;
            word_vector start = vx < 0 ? landing << -vx : landing >> vx;
            if (vx > -top)
                VECTOR_AT(sideways + (vx + top - 1) * column + at) = before | here | start;
            before = here;
            here = start;
        }
        VECTOR_AT(sideways + 2 * top * column + at) = before | here;
    }
    for (int at = 0; at < table->layout.moving_words; at += column) {
        for (const vertical_step *step = table->layout.steps;
             step <= table->layout.steps + 2 * table->layout.top_vy; step++) {
            word_vector starts = {0};
            GG_UNROLL for (int steer = 0; steer < 3; steer++) {
                starts |=
                    VECTOR_AT(sideways + at + step->from[steer]) & VECTOR_AT(step->exists[steer]);
            }
            VECTOR_AT(words + at + step->to) = starts; /* the next store replaces its spare lanes */
        }
    }
}

/* Finds the other's states that have a reply after which the claim is unproven. `replies` gets
 * those that land or lose their turn, and those that crash are added to `crashes`. */
static void find_replies(const row_table *table, claim after, const uint16_t *unproven,
                         uint16_t *replies, uint16_t *crashes) {
    const row_layout *layout = &table->layout;
    for (int at = 0; at < layout->moving_words; at += ROW_LANES)
        VECTOR_AT(replies + at) = VECTOR_AT(unproven + at) & VECTOR_AT(layout->arrivals + at);
    for (int first = 0; first < layout->piece_count; first = layout->pieces[first].next) {
        const piece *own = &layout->pieces[first];
        if (own->taken & ~after.points) continue;
        claim reply = {after.points ^ own->taken, after.state,
                       (int16_t)(after.target + count_points(own->taken))};
        const row *known = best_row(table, reply);
        add_pieces(table, own, layout->pieces + own->next, reply,
                   known ? row_bits(table, known) : NULL, replies, crashes);
    }
    step_back(table, replies, table->scratch[2], layout->graph->states[after.state].square);
    VECTOR_AT(replies + layout->moving_words) = VECTOR_AT(unproven + layout->rest_word);
}

void gg_rows_widen(row_table *table, claim proven, const outcome *move, int most_moves) {
    const row_layout *layout = &table->layout;
    int taken = count_points(move->taken);
    int moves = 1;
    claim after = {proven.points ^ move->taken, move->state, (int16_t)(proven.target - taken)};
    uint16_t *replies = table->scratch[0], *crashes = table->scratch[1];
    __builtin_memset(crashes, 0, layout->words * sizeof *crashes);
    if (after.target <= -count_points(after.points)) {
        __builtin_memset(replies, 0, layout->words * sizeof *replies);
    } else {
        const row *next = best_row(table, after);
        if (!next || (after.target > 0 && next->moves + 2 > most_moves)) return;
        if (!taken) moves = next->moves + 2;
        find_replies(table, after, row_bits(table, next), replies, crashes);
    }

    /* The move proves nothing against a bot that stands where it ends. */
    int square = layout->graph->states[move->state].square;
    row *own = row_for(table, proven);
    uint16_t *bits = row_bits(table, own);
    if (proven.target > 0) own->moves = (uint16_t)larger(own->moves, moves);
    for (int at = 0; at < layout->column_words; at += ROW_LANES) {
        word_vector blocking = SQUARE_BITS(table, at, square);
        for (int word = at; word < layout->moving_words; word += layout->column_words)
            VECTOR_AT(bits + word) &=
                VECTOR_AT(replies + word) | VECTOR_AT(crashes + word) | blocking;
    }
    replies[layout->moving_words + square_y(square)] |= (uint16_t)(1 << square_x(square));
    VECTOR_AT(bits + layout->moving_words) &= VECTOR_AT(replies + layout->moving_words);
}
