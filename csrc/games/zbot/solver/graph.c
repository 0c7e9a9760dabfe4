/* Finds the states that a bot can reach and the outcomes of their moves, and numbers them. */
#include "games/zbot/solver/graph.h"

enum {
    MOST_SQUARES = 256, /* each has an outcome for the lost turn */
    COLUMNS = VELOCITIES + 1,
    AIMS = 2 * GG_ZBOT_MAX_SPEED + 3, /* a steer may aim one past the top speed, and crash */
    MOST_OUTCOMES = UINT16_MAX
};

/* Until states have their numbers, a state goes by its key: its place in `numbers`. */
typedef struct {
    uint16_t key;
    point_set scored;
    bot_state state;
} found_state;

typedef struct {
    uint16_t by_aim[AIMS][AIMS]; /* or NO_STATE */
    uint16_t crashes[AIMS * AIMS];
    int crash_count;
} square_moves;

typedef struct {
    state_graph *graph;
    gg_zbot board; /* with player 0 alone on it, to move */
    uint8_t point_numbers[256];
    found_state *found;
    int found_count, outcome_room;
    square_moves *moves; /* per square */
} builder;

GG_INLINE uint16_t key_of(const gg_racer *racer) {
    return (uint16_t)(racer->square * COLUMNS + velocity_column(racer));
}

GG_INLINE uint16_t *number_at(const state_graph *graph, int key) {
    return &graph->numbers[key / COLUMNS][key % COLUMNS];
}

static uint16_t key_after(const gg_zbot_move *move) {
    gg_racer racer = {
        .square = move->square, .vx = move->vx, .vy = move->vy, .stunned = move->crashed};
    return key_of(&racer);
}

static void discover(builder *build, uint16_t key, point_set scored) {
    uint16_t *number = number_at(build->graph, key);
    if (*number == NO_STATE) {
        *number = (uint16_t)build->found_count;
        build->found_count++;
        build->found[*number] = (found_state){.key = key};
    }
    build->found[*number].scored = scored;
}

/* ---- Outcomes ---- */

/* What coasting does on the builder's board. Returns the length of the path. */
static int coast(builder *build, outcome *result) {
    gg_zbot_move move;
    gg_zbot_preview(&build->board, COAST, &move);
    *result = (outcome){.state = key_after(&move), .backed_off = NO_STATE};
    EACH_BIT(step, move.scoring)
        result->taken |= (point_set)1 << build->point_numbers[move.path[step]];
    if (move.crashed) {
        gg_zbot_move blocked;
        build->board.racers[1] = (gg_racer){.placed = true, .square = move.square};
        gg_zbot_preview(&build->board, COAST, &blocked);
        build->board.racers[1].placed = false;
        result->backed_off = key_after(&blocked);
    }
    return move.length;
}

GG_INLINE bool is_between(int value, int from, int extent) {
    return (value - from) * (value - from - extent) <= 0;
}

/* Lists the crashes that each point would cause as a wall, nearest first, and then the outcome with
 * none. Returns their number. */
static int list_outcomes(builder *build, outcome *outcomes) {
    const gg_racer *racer = &build->board.racers[0];
    outcome free_run;
    int free_length = coast(build, &free_run);
    int lengths[GG_MAX_SOLVED_POINTS];
    int count = 0;
    for (int point = 0; point < build->graph->points; point++) {
        int square = build->graph->point_squares[point];
        if (!is_between(square_x(square), square_x(racer->square), racer->vx) ||
            !is_between(square_y(square), square_y(racer->square), racer->vy))
            continue;
        outcome crash;
        bb_add(&build->board.walls, square);
        int length = coast(build, &crash);
        bb_remove(&build->board.walls, square);
        if (length == free_length) continue;
        crash.wall = (point_set)1 << point;
        int at = count++;
        for (; at && lengths[at - 1] > length; at--) {
            outcomes[at] = outcomes[at - 1];
            lengths[at] = lengths[at - 1];
        }
        outcomes[at] = crash;
        lengths[at] = length;
    }
    outcomes[count] = free_run;
    return count + 1;
}

/* An earlier crash from this square with just these outcomes, or NO_STATE. Many aims end alike. */
static int equal_crash(const builder *build, const square_moves *known, const outcome *outcomes,
                       int count) {
    for (int i = 0; i < known->crash_count; i++) {
        const outcome *earlier = &build->graph->outcomes[known->crashes[i]];
        int same = 0;
        while (same < count && !__builtin_memcmp(earlier + same, outcomes + same, sizeof *earlier))
            same++;
        if (same == count) return known->crashes[i];
    }
    return NO_STATE;
}

/* The move from a square by a new velocity, or NO_STATE if there is no room for it. */
static int find_move(builder *build, int square, int vx, int vy) {
    state_graph *graph = build->graph;
    square_moves *known = &build->moves[square];
    uint16_t *move = &known->by_aim[vy + AIMS / 2][vx + AIMS / 2];
    if (*move != NO_STATE) return *move;
    if (graph->outcome_count + graph->points + 1 + MOST_SQUARES > build->outcome_room)
        return NO_STATE;

    build->board.racers[0] =
        (gg_racer){.square = (uint8_t)square, .vx = (int8_t)vx, .vy = (int8_t)vy};
    outcome *outcomes = &graph->outcomes[graph->outcome_count];
    int count = list_outcomes(build, outcomes);
    const outcome *free_run = &outcomes[count - 1];
    if (free_run->backed_off == NO_STATE) {
        discover(build, free_run->state, free_run->taken);
    } else {
        *move = (uint16_t)equal_crash(build, known, outcomes, count);
        if (*move != NO_STATE) return *move;
        known->crashes[known->crash_count++] = (uint16_t)graph->outcome_count;
    }
    *move = (uint16_t)graph->outcome_count;
    graph->outcome_count += count;
    return *move;
}

static bool list_moves(builder *build, found_state *found) {
    bot_state *state = &found->state;
    int velocity = found->key % COLUMNS;
    state->square = (uint8_t)(found->key / COLUMNS);
    state->vx = (int8_t)(velocity % SPEEDS - GG_ZBOT_MAX_SPEED);
    state->vy = (int8_t)(velocity / SPEEDS - GG_ZBOT_MAX_SPEED);
    for (int steer = 0; steer < GG_ZBOT_STEERS; steer++) {
        int vx = steered_vx(state->vx, steer), vy = steered_vy(state->vy, steer);
        int move = find_move(build, state->square, vx, vy);
        int at = 0;
        if (move == NO_STATE) return false;
        while (at < state->move_count && state->moves[at] != move) at++;
        if (at < state->move_count) continue;
        state->moves[at] = (uint16_t)move;
        state->steers[at] = (uint8_t)steer;
        state->move_count++;
    }
    return true;
}

/* ---- Numbers ---- */

static int whole_blocks(int states) {
    return (states + STATE_BLOCK - 1) / STATE_BLOCK * STATE_BLOCK;
}

static void number_state(builder *build, const found_state *found) {
    state_graph *graph = build->graph;
    *number_at(graph, found->key) = (uint16_t)graph->count;
    graph->states[graph->count] = found->state;
    graph->scored[graph->count] = found->scored;
    graph->count++;
}

/* Numbers one run of moving states, by their counts of moves, which the sweeps take in groups. The
 * padding repeats the last state. */
static void number_run(builder *build, int at_rest, bool scoring) {
    state_graph *graph = build->graph;
    for (int moves = GG_ZBOT_STEERS; moves; moves--) {
        for (const found_state *found = build->found + at_rest;
             found < build->found + build->found_count; found++)
            if (found->state.move_count == moves && (found->scored != 0) == scoring)
                number_state(build, found);
    }
    for (; graph->count % STATE_BLOCK; graph->count++) {
        graph->states[graph->count] = graph->states[graph->count - 1];
        graph->scored[graph->count] = graph->scored[graph->count - 1];
    }
}

static void number_states(builder *build, int at_rest) {
    state_graph *graph = build->graph;
    graph->stunned = whole_blocks(at_rest);
    graph->count = graph->stunned;
    for (int i = 0; i < at_rest; i++) {
        number_state(build, &build->found[i]);
        graph->numbers[build->found[i].state.square][VELOCITIES] = (uint16_t)i;
    }
    number_run(build, at_rest, false);
    graph->recurring_end = graph->count;
    number_run(build, at_rest, true);
    for (outcome *each = graph->outcomes; each < graph->outcomes + graph->outcome_count; each++) {
        each->state = *number_at(graph, each->state);
        if (each->backed_off != NO_STATE) each->backed_off = *number_at(graph, each->backed_off);
    }
    for (int state = 0; state < graph->stunned; state++) {
        uint16_t recovered = (uint16_t)(graph->stunned + state);
        graph->states[state] = (bot_state){.moves = {(uint16_t)graph->outcome_count},
                                           .move_count = 1,
                                           .square = graph->states[recovered].square};
        graph->scored[state] = 0;
        graph->outcomes[graph->outcome_count++] = (outcome){0, 0, recovered, NO_STATE};
    }
}

/* ---- The whole graph ---- */

/* The pairs of a coordinate and a speed that has its run-up. */
static int states_on_axis(int side) {
    int states = side;
    for (int speed = 1; speed * (speed + 1) / 2 < side; speed++)
        states += 2 * (side - speed * (speed + 1) / 2);
    return states;
}

int gg_most_states(const gg_zbot *game) {
    int padded_stunned = whole_blocks(game->width * game->height);
    int padding = 2 * STATE_BLOCK;
    return states_on_axis(game->width) * states_on_axis(game->height) + padded_stunned + padding;
}

static bool reserve(builder *build, const gg_zbot *game, arena *memory) {
    state_graph *graph = build->graph;
    size_t squares = (size_t)square_at(0, game->height);
    size_t states = (size_t)gg_most_states(game);
    graph->states = arena_take(memory, states * sizeof *graph->states);
    graph->scored = arena_take(memory, states * sizeof *graph->scored);
    graph->numbers = arena_take(memory, squares * sizeof *graph->numbers);
    /* The outcomes take what room they need, and what only the builder uses lies beyond it. */
    graph->outcomes = arena_take(memory, 0);
    size_t scratch = states * sizeof *build->found + squares * sizeof *build->moves;
    size_t left = arena_left(memory);
    if (!graph->states || !graph->scored || !graph->numbers || !graph->outcomes || left < scratch)
        return false;
    size_t room = (left - scratch) / sizeof(outcome);
    build->outcome_room = room < MOST_OUTCOMES ? (int)room : MOST_OUTCOMES;
    build->found = (found_state *)(graph->outcomes + build->outcome_room);
    build->moves = (void *)(build->found + states);
    __builtin_memset(graph->numbers, 0xff, squares * sizeof *graph->numbers);
    for (square_moves *known = build->moves; known < build->moves + squares; known++) {
        __builtin_memset(known->by_aim, 0xff, sizeof known->by_aim);
        known->crash_count = 0;
    }
    return true;
}

bool gg_graph_build(state_graph *graph, const gg_zbot *game, arena *memory) {
    *graph = (state_graph){.width = game->width, .height = game->height};
    builder build = {.graph = graph, .board = *game};
    if (!reserve(&build, game, memory)) return false;
    build.board.phase = GG_PHASE_RACE;
    build.board.turn = 0;
    build.board.racers[1].placed = false;
    EACH_SQUARE(square, game->points) {
        build.point_numbers[square] = (uint8_t)graph->points;
        graph->point_squares[graph->points++] = (uint8_t)square;
    }

    gg_bitboard resting_places = zbot_open_squares(game);
    for (int p = 0; p < 2; p++) bb_add(&resting_places, game->racers[p].square);
    EACH_SQUARE(square, resting_places)
        discover(&build, key_of(&(gg_racer){.square = (uint8_t)square}), 0);
    int at_rest = build.found_count;
    for (int p = 0; p < 2; p++)
        if (!game->racers[p].stunned) discover(&build, key_of(&game->racers[p]), 0);
    for (int i = 0; i < build.found_count; i++)
        if (!list_moves(&build, &build.found[i])) return false;
    number_states(&build, at_rest);
    memory->next = (uint8_t *)(graph->outcomes + graph->outcome_count);
    return true;
}
