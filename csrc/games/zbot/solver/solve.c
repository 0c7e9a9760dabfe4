/* Chooses between proofs and whole tables, and keeps to the caller's time and memory.
 *
 * What tables cost is known beforehand, and what a proof costs is not. So a proof gets up to the
 * tables' cost to finish in, and the tables follow if it does not. */
#include "games/zbot/solver/solve.h"

#include <stdlib.h>

#include "games/zbot/solver/analysis.h"
#include "games/zbot/solver/tables.h"
#include "platform/threads.h"
#include "simd/kernels.h"

enum { LEAST_MEMORY = 8 << 20 };

/* Tables answer for every pair of starts at once, so before the race a proof gets less of a try. */
enum { PLACING_DIVISOR = 8 };

/* Clearing huge pages takes longer than a small board does, so it asks for them only after this. */
#define HUGE_PAGES_AFTER_SECONDS 0.002

/* Roughly the values that a thread sweeps while a proof searches one position. */
static const int VALUES_PER_POSITION[KERNELS] = {
    [KERNEL_avx512] = 20000, [KERNEL_avx2] = 18000, [KERNEL_neon] = 8000, [KERNEL_portable] = 8000};

typedef struct {
    const gg_zbot *game;
    const gg_solve_options *options;
    gg_zbot_solution *solution;
    gg_history *line;
    prover proof;
    arena memory;
    bool has_huge_pages;
    double began, next_report;
    double most_positions;
    gg_status status; /* why it must stop for good, if it must */
} solver;

static bool must_stop(solver *own) {
    const gg_solve_options *options = own->options;
    double elapsed = gg_now() - own->began;
    if (!own->has_huge_pages && elapsed >= HUGE_PAGES_AFTER_SECONDS) {
        gg_prefer_huge_pages(own->memory.next, arena_left(&own->memory));
        own->has_huge_pages = true;
    }
    if (options->microseconds && elapsed * 1e6 >= (double)options->microseconds)
        own->status = GG_OUT_OF_TIME;
    if (!own->status && options->progress && elapsed >= own->next_report) {
        own->next_report = elapsed + WATCH_SECONDS;
        own->solution->positions = own->proof.positions;
        if (options->progress(options->context, own->solution)) own->status = GG_STOPPED;
    }
    return own->status;
}

static bool proof_must_stop(prover *proof) {
    solver *own = proof->context;
    return must_stop(own) || (double)proof->positions >= own->most_positions;
}

static bool tables_must_stop(void *context, int done) {
    solver *own = context;
    own->solution->tables_done = (uint16_t)done;
    return must_stop(own);
}

/* Returns whether it finished. */
static bool prove(solver *own, double most_positions) {
    prover *proof = &own->proof;
    own->most_positions = most_positions;
    proof->stopped = proof->too_deep = false;
    gg_solve_lead(proof, own->game, ANY_LEAD, own->solution);
    if (!proof->stopped) gg_solve_line(proof, own->game, own->solution->lead.least, own->line);
    gg_solve_actions(proof, own->game, ANY_LEAD, own->solution);
    return !proof->stopped;
}

/* Judged by the pace of the proof so far, which stands for that of the machine. */
static bool has_time_for(const solver *own, double positions, double proof_began) {
    double now = gg_now();
    double left = (double)own->options->microseconds * 1e-6 - (now - own->began);
    return !own->options->microseconds ||
           (now - proof_began) * positions < left * (double)(own->proof.positions + 1);
}

static void solve_in_memory(solver *own, solve_method method, int kernel) {
    arena memory = own->memory;
    prover *proof = &own->proof;
    if (!gg_prover_begin(proof, own->game, kernel, &memory) || !gg_prover_use(proof, memory)) {
        own->status = GG_NO_MEMORY;
        return;
    }
    proof->must_stop = proof_must_stop;
    proof->context = own;

    arena for_tables = memory;
    arena for_proofs = arena_split(&for_tables, arena_left(&memory) / 16);
    if (method != PROOFS_ONLY &&
        gg_tables_bytes(&proof->graph) <= (double)arena_left(&for_tables)) {
        int threads = gg_threads_to_use(own->options->threads);
        double cost = gg_tables_work(&proof->graph) / VALUES_PER_POSITION[kernel] /
                      smaller(threads, gg_default_threads());
        double began = gg_now();
        double allowed = own->game->phase == GG_PHASE_RACE ? cost : cost / PLACING_DIVISOR;
        if (method == ANY_METHOD && (prove(own, allowed) || own->status)) return;
        if (method == TABLES_FIRST || has_time_for(own, cost, began)) {
            table_options options = {&proof->graph, proof->idle_limit, kernel,
                                     threads,       tables_must_stop,  own};
            proof->solved = gg_tables_solve(&options, for_tables);
            if (!proof->solved) return;
            own->solution->tables_done = GG_CERTAIN;
            gg_prover_use(proof, for_proofs);
        }
    }
    if (!prove(own, __builtin_inf()) && !own->status) own->status = GG_TOO_HARD;
}

/* Untouched pages cost nothing, so it asks for all that it may use, or else for what it can get. */
static arena allocate(uint64_t wanted) {
    uint64_t usual =
        gg_usable_memory() / 2 < GG_SOLVE_MEMORY ? gg_usable_memory() / 2 : GG_SOLVE_MEMORY;
    uint64_t size = wanted ? wanted : usual;
    for (size = size < SIZE_MAX / 2 ? size : SIZE_MAX / 2; size >= LEAST_MEMORY; size /= 2) {
        uint8_t *memory = malloc((size_t)size);
        if (memory) return (arena){memory, memory + size};
    }
    return (arena){NULL, NULL};
}

gg_status gg_solve_by(solve_method method, int kernel, const gg_zbot *given,
                      const gg_solve_options *options, gg_zbot_solution *solution,
                      gg_history *line) {
    gg_zbot game = *given; /* a callback may touch the caller's */
    gg_status status = gg_check_solvable(&game);
    if (status) return status;
    if (!within(options->threads, 0, GG_MAX_THREADS) ||
        (options->memory && options->memory < LEAST_MEMORY))
        return GG_BAD_ARGUMENT;

    gg_history no_line = {0};
    solver own = {.game = &game,
                  .options = options,
                  .solution = solution,
                  .line = line ? line : &no_line,
                  .began = gg_now()};
    own.line->count = 0;
    gg_solution_begin(solution, &game);
    if (game.end) return GG_OK;
    if (bb_count(game.points) > GG_MAX_SOLVED_POINTS) return GG_TOO_HARD;
    own.memory = allocate(options->memory);
    if (!own.memory.next) return GG_NO_MEMORY;
    solve_in_memory(&own, method, kernel);
    free(own.memory.next);
    solution->positions = own.proof.positions;
    return own.status;
}
