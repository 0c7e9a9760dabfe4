/* Sweep k of a set gives its values for a horizon of k moves, so the idle limit is exact. Only the
 * recurring states take part in every sweep. A scoring state lasts for one move of each bot, so the
 * last two sweeps suffice for those. */
#include "games/zbot/solver/tables.h"

#include <stdatomic.h>

#include "games/zbot/solver/sweep.h"
#include "platform/threads.h"

#define LIST_SWEEP(name, kernel) [KERNEL_##kernel] = &name##_##kernel,
static const sweep_kernel *const SWEEP_KERNELS[KERNELS] = {
    EACH_BUILT_KERNEL(LIST_SWEEP, gg_zbot_sweep)};

/* What one thread works in. */
typedef struct {
    uint8_t *strips;
    mover_group *groups[2];                   /* for reading each table */
    uint16_t *rows_of_moves;                  /* per move, as for the first table */
    derived_row *scoring;                     /* from smaller sets, so the same in every sweep */
    derived_row *crashing[2];                 /* from each table */
    uint16_t *next_crashing, *first_crashing; /* chains by the stunned state, from 1 */
    int scoring_count, crashing_count;
    size_t strip_bytes;
    bool is_callers;
} workspace;

typedef struct {
    table_options options;
    const state_graph *graph;
    const sweep_kernel *kernel;
    uint8_t *squares; /* per state */
    solved_set *sets;
    workspace *workspaces;
    int size; /* of the sets that are being solved */
    atomic_int next_workspace;
    atomic_uint next_set, sets_done;
    atomic_bool stopped;
} table_solver;

/* ---- Memory ---- */

/* Whether a set can begin with the bot that has just moved in this state. */
GG_INLINE bool enters(const state_graph *graph, point_set points, int state) {
    if (points == graph_all_points(graph))
        return within(state, graph->stunned, 2 * graph->stunned - 1);
    return state < graph->stunned ||
           (state >= graph->recurring_end && !(graph->scored[state] & points));
}

/* Crashes that score are few, but a move has no more than one derived row. */
static int most_derived_rows(const state_graph *graph) {
    int rows = 0;
    for (const outcome *each = graph->outcomes; each < graph->outcomes + graph->outcome_count;
         each++)
        rows += each->taken || each->state < graph->stunned;
    return rows;
}

static size_t most_strip_bytes(const state_graph *graph) {
    return (size_t)(2 * graph->count + most_derived_rows(graph)) * STATE_BLOCK;
}

static bool take_workspace(workspace *space, const state_graph *graph, arena *memory) {
    size_t derived = (size_t)most_derived_rows(graph);
    *space = (workspace){.strip_bytes = most_strip_bytes(graph) | STATE_BLOCK};
    space->scoring = arena_take(memory, derived * sizeof(derived_row));
    bool fits = space->scoring != NULL;
    for (int table = 0; table < 2; table++) {
        space->groups[table] = arena_take(memory, graph->count / MOVER_GROUP * sizeof(mover_group));
        space->crashing[table] = arena_take(memory, derived * sizeof(derived_row));
        fits = fits && space->groups[table] && space->crashing[table];
    }
    space->rows_of_moves =
        arena_take(memory, larger(graph->outcome_count, graph->count) * sizeof(uint16_t));
    space->next_crashing = arena_take(memory, derived * sizeof(uint16_t));
    space->first_crashing = arena_take(memory, graph->stunned * sizeof(uint16_t));
    space->strips = arena_take(memory, graph->count / STATE_BLOCK * space->strip_bytes);
    return fits && space->rows_of_moves && space->next_crashing && space->first_crashing &&
           space->strips;
}

double gg_tables_bytes(const state_graph *graph) {
    size_t strip_bytes = most_strip_bytes(graph) + STATE_BLOCK;
    if (graph->points > MOST_SWEPT_POINTS || strip_bytes / STATE_BLOCK > UINT16_MAX)
        return __builtin_inf();
    double sets = (double)(1u << graph->points);
    double rows = graph->stunned;
    for (int state = graph->recurring_end; state < graph->count; state++)
        rows += 1.0 / (1 << count_points(graph->scored[state]));
    double per_set = graph->count * (rows + sizeof(uint16_t)) + sizeof(solved_set);
    double lists =
        128.0 * (graph->count + graph->outcome_count) + GG_MAX_THREADS * sizeof(workspace);
    return sets * per_set + (double)graph->count / STATE_BLOCK * (double)strip_bytes + lists;
}

double gg_tables_work(const state_graph *graph) {
    double sweeps = 6 + graph->width + graph->height;
    double states = graph->recurring_end;
    return (double)(UINT64_C(1) << graph->points) * sweeps * states * states;
}

/* Only the memory is reserved here; each thread numbers the rows of the sets that it solves. */
static void lay_out_sets(table_solver *solver, arena *memory) {
    const state_graph *graph = solver->graph;
    solver->sets = arena_take(memory, sizeof(solved_set) << graph->points);
    for (point_set points = 0; points <= graph_all_points(graph); points++) {
        solved_set *set = &solver->sets[points];
        set->row_count = (size_t)graph->stunned;
        for (int state = graph->recurring_end; state < graph->count; state++)
            set->row_count += !(graph->scored[state] & points);
        set->rows = arena_take(memory, graph->count * sizeof *set->rows);
        set->values = arena_take(memory, graph->count * set->row_count);
    }
}

/* ---- The moves of one set ---- */

GG_INLINE uint8_t *row_in(const workspace *space, int strip, int row) {
    return space->strips + strip * space->strip_bytes + (size_t)row * STATE_BLOCK;
}

/* The derived rows begin where the tables end. Those of crashes come first, and have room for one
 * of each way to back off. */
GG_INLINE int first_crashing_row(const state_graph *graph) { return 2 * graph->count; }

static int crashing_row(const table_solver *solver, workspace *space, const outcome *crash) {
    const uint8_t *backed_off = row_in(space, 0, crash->backed_off);
    uint16_t *link = &space->first_crashing[crash->state];
    while (*link && space->crashing[0][*link - 1].backed_off != backed_off)
        link = &space->next_crashing[*link - 1];
    if (!*link) {
        for (int table = 0; table < 2; table++) {
            size_t offset = (size_t)table * solver->graph->count * STATE_BLOCK;
            space->crashing[table][space->crashing_count] =
                (derived_row){row_in(space, 0, crash->state) + offset,
                              backed_off + offset,
                              space->strip_bytes,
                              solver->squares[crash->state],
                              0,
                              true};
        }
        space->next_crashing[space->crashing_count] = 0;
        space->crashing_count++;
        *link = (uint16_t)space->crashing_count;
    }
    return first_crashing_row(solver->graph) + *link - 1;
}

static void add_scoring_row(const table_solver *solver, workspace *space, point_set points,
                            const outcome *move) {
    const solved_set *smaller_set = &solver->sets[points ^ move->taken];
    bool crashes = move->backed_off != NO_STATE;
    space->scoring[space->scoring_count++] =
        (derived_row){solved_row(smaller_set, 0, move->state),
                      crashes ? solved_row(smaller_set, 0, move->backed_off) : NULL,
                      smaller_set->row_count * STATE_BLOCK,
                      solver->squares[move->state],
                      (uint8_t)count_points(move->taken),
                      crashes};
}

/* A move's outcomes end with one that needs no wall. */
GG_INLINE int next_move(const state_graph *graph, int move) {
    while (graph->outcomes[move].wall) move++;
    return move + 1;
}

static void find_rows_of_moves(const table_solver *solver, workspace *space, point_set points) {
    const state_graph *graph = solver->graph;
    space->scoring_count = space->crashing_count = 0;
    __builtin_memset(space->first_crashing, 0, graph->stunned * sizeof *space->first_crashing);
    for (int move = 0; move < graph->outcome_count; move = next_move(graph, move)) {
        const outcome *own = graph_outcome(graph, move, points);
        bool may_back_off = own->backed_off != NO_STATE && own->backed_off != own->state;
        if (!own->taken)
            space->rows_of_moves[move] =
                may_back_off ? (uint16_t)crashing_row(solver, space, own) : own->state;
    }
    for (int move = 0; move < graph->outcome_count; move = next_move(graph, move)) {
        const outcome *own = graph_outcome(graph, move, points);
        if (!own->taken) continue;
        space->rows_of_moves[move] =
            (uint16_t)(first_crashing_row(graph) + space->crashing_count + space->scoring_count);
        add_scoring_row(solver, space, points, own);
    }
}

static void list_moves(const table_solver *solver, workspace *space, point_set points) {
    const state_graph *graph = solver->graph;
    find_rows_of_moves(solver, space, points);
    for (int first = graph->stunned; first < graph->count; first += MOVER_GROUP) {
        mover_group *group = &space->groups[0][first / MOVER_GROUP];
        mover_group *other = &space->groups[1][first / MOVER_GROUP];
        group->moves = 0;
        for (int i = 0; i < MOVER_GROUP; i++) {
            const bot_state *mover = &graph->states[first + i];
            group->moves = larger(group->moves, mover->move_count);
            for (int m = 0; m < GG_ZBOT_STEERS; m++)
                group->rows[m][i] =
                    space->rows_of_moves[mover->moves[m < mover->move_count ? m : 0]];
        }
        other->moves = group->moves;
        for (int m = 0; m < GG_ZBOT_STEERS; m++)
            for (int i = 0; i < MOVER_GROUP; i++)
                other->rows[m][i] =
                    (uint16_t)(group->rows[m][i] +
                               (group->rows[m][i] < graph->count ? graph->count : 0));
    }
}

/* ---- Sweeps ---- */

static bool must_stop(table_solver *solver, const workspace *space) {
    int done = (int)((uint64_t)solver->sets_done * GG_CERTAIN >> solver->graph->points);
    if ((!space || space->is_callers) && solver->options.must_stop(solver->options.context, done))
        solver->stopped = true;
    return solver->stopped;
}

typedef struct {
    int first, end;
} state_range;

/* Reads one table, and writes the other. Returns the sum of the values' sizes. */
static uint64_t sweep(table_solver *solver, workspace *space, int table, state_range movers,
                      state_range others) {
    const state_graph *graph = solver->graph;
    sweep_job job = {solver->squares,      space->strips,
                     space->strip_bytes,   graph->stunned / STATE_BLOCK,
                     space->groups[table], (1 - table) * graph->count};
    uint64_t total = 0;
    for (int strip = others.first / STATE_BLOCK; strip < others.end / STATE_BLOCK; strip++) {
        if (strip % 16 == 15 && must_stop(solver, space)) break;
        solver->kernel->derive(space->crashing[table], space->crashing_count, solver->squares,
                               strip, row_in(space, strip, first_crashing_row(graph)));
        total += solver->kernel->sweep(&job, strip, movers.first, movers.end);
    }
    return total;
}

/* Where both bots are stunned, both recover, and the mover moves. */
static void copy_both_stunned(const state_graph *graph, workspace *space, int table) {
    int blocks = graph->stunned / STATE_BLOCK;
    int first_row = table * graph->count;
    for (int strip = 0; strip < blocks; strip++)
        __builtin_memcpy(row_in(space, strip, first_row),
                         row_in(space, blocks + strip, first_row + graph->stunned),
                         (size_t)graph->stunned * STATE_BLOCK);
}

/* With no move left, nothing more is scored. */
static void clear_table(const table_solver *solver, workspace *space, int strips) {
    for (int strip = 0; strip < strips; strip++) {
        const uint8_t *squares = solver->squares + strip * STATE_BLOCK;
        for (int state = 0; state < solver->graph->recurring_end; state++) {
            uint8_t *restrict row = row_in(space, strip, state);
            uint8_t square = solver->squares[state];
            for (int i = 0; i < STATE_BLOCK; i++)
                row[i] = squares[i] == square ? OCCUPIED : VALUE_BIAS;
        }
    }
}

static void keep_set(const table_solver *solver, const workspace *space, int table,
                     point_set points) {
    const state_graph *graph = solver->graph;
    solved_set *set = &solver->sets[points];
    uint16_t *states = space->rows_of_moves;
    uint16_t rows = 0; /* that list is free by now */
    for (int state = 0; state < graph->count; state++) {
        set->rows[state] = enters(graph, points, state) ? rows : NO_STATE;
        if (set->rows[state] != NO_STATE) states[rows++] = (uint16_t)state;
    }
    for (int strip = 0; strip < graph->count / STATE_BLOCK; strip++) {
        uint8_t *kept = set->values + strip * set->row_count * STATE_BLOCK;
        for (int row = 0; row < rows; row++)
            __builtin_memcpy(kept + row * STATE_BLOCK,
                             row_in(space, strip, table * graph->count + states[row]), STATE_BLOCK);
    }
}

static void solve_set(table_solver *solver, workspace *space, point_set points) {
    const state_graph *graph = solver->graph;
    int strips = graph->count / STATE_BLOCK;
    int limit = solver->options.idle_limit;
    int table = 0;
    list_moves(solver, space, points);
    for (int strip = 0; strip < strips; strip++)
        solver->kernel->derive(
            space->scoring, space->scoring_count, solver->squares, strip,
            row_in(space, strip, first_crashing_row(graph) + space->crashing_count));
    clear_table(solver, space, limit > 1 ? graph->recurring_end / STATE_BLOCK : strips);

    state_range recurring = {0, graph->recurring_end};
    state_range scoring = {graph->recurring_end, graph->count};
    state_range movers = {graph->stunned, graph->recurring_end};
    uint64_t before = 0;
    for (int horizon = 1; horizon < limit && !solver->stopped; horizon++) {
        uint64_t total = sweep(solver, space, table, movers, recurring);
        table = 1 - table;
        copy_both_stunned(graph, space, table);
        if (total == before) break;
        before = total;
    }
    if (limit > 1) sweep(solver, space, 1 - table, scoring, recurring);

    movers.end = graph->count;
    sweep(solver, space, table, movers, (state_range){0, 2 * graph->stunned});
    sweep(solver, space, table, movers, scoring);
    copy_both_stunned(graph, space, 1 - table);
    keep_set(solver, space, 1 - table, points);
}

/* ---- Threads ---- */

static void solve_sets(table_solver *solver, workspace *space) {
    for (;;) {
        point_set points = atomic_fetch_add(&solver->next_set, 1);
        if (points > graph_all_points(solver->graph)) return;
        if (count_points(points) != solver->size) continue;
        if (must_stop(solver, space)) return;
        solve_set(solver, space, points);
        solver->sets_done++;
    }
}

static void help(void *context) {
    table_solver *solver = context;
    solve_sets(solver, &solver->workspaces[solver->next_workspace++]);
}

static void work(void *context) {
    table_solver *solver = context;
    solve_sets(solver, &solver->workspaces[0]);
}

static void watch(void *context) { must_stop(context, NULL); }

const solved_set *gg_tables_solve(const table_options *options, arena memory) {
    const state_graph *graph = options->graph;
    table_solver solver = {
        .options = *options, .graph = graph, .kernel = SWEEP_KERNELS[options->kernel]};
    solver.squares = arena_take(&memory, (size_t)graph->count);
    for (int state = 0; state < graph->count; state++)
        solver.squares[state] = graph->states[state].square;
    solver.workspaces = arena_take(&memory, options->threads * sizeof(workspace));
    lay_out_sets(&solver, &memory);
    int threads = 0;
    while (threads < options->threads &&
           take_workspace(&solver.workspaces[threads], graph, &memory))
        threads++;
    solver.workspaces[0].is_callers = true;

    uint64_t sets = 1; /* of this size */
    for (; solver.size <= graph->points && !solver.stopped; solver.size++) {
        solver.next_workspace = 1;
        solver.next_set = 0;
        int helpers = (int)(sets < (uint64_t)threads ? sets : (uint64_t)threads) - 1;
        gg_run_with_helpers(helpers, help, work, watch, &solver);
        sets = sets * (uint64_t)(graph->points - solver.size) / (uint64_t)(solver.size + 1);
    }
    return solver.stopped ? NULL : solver.sets;
}
