/* Shares a batch's games out among threads. */
#include "run/batch/batch.h"
#include "run/threads.h"

enum {
    GAMES_PER_PIECE = 1024, /* whole blocks on every kernel, and few enough to stay cached */
    NANOSECONDS_PER_THREAD = 100000, /* the least work that repays starting one */
    CLAIMS_PER_THREAD = 8,           /* claims are long, so that prefetching pays, but even out */
};

typedef struct {
    batch_job *job;
    batch_task *task;
    size_t games_per_claim;
    atomic_size_t claimed;
} shared_job;

static void run_pieces(const shared_job *shared, size_t first, size_t stop) {
    for (; first < stop; first += GAMES_PER_PIECE)
        shared->task(shared->job, first,
                     stop - first < GAMES_PER_PIECE ? stop : first + GAMES_PER_PIECE);
}

static void claim_and_run(void *context) {
    shared_job *shared = context;
    size_t games = shared->job->batch->games, size = shared->games_per_claim;
    for (size_t first; (first = atomic_fetch_add(&shared->claimed, size)) < games;)
        run_pieces(shared, first, games - first < size ? games : first + size);
}

void gg_batch_run(batch_job *job, batch_task *task, unsigned nanoseconds_per_game) {
    const gg_batch *batch = job->batch;
    shared_job shared = {.job = job, .task = task};
    size_t pieces = (batch->games + GAMES_PER_PIECE - 1) / GAMES_PER_PIECE;
    uint64_t threads = (uint64_t)batch->games * nanoseconds_per_game / NANOSECONDS_PER_THREAD;
    if (threads > pieces) threads = pieces;
    if (threads > 1) {
        unsigned allowed = (unsigned)gg_threads_to_use(batch->threads);
        if (threads > allowed) threads = allowed;
    }
    if (threads <= 1) {
        run_pieces(&shared, 0, batch->games);
        return;
    }
    shared.games_per_claim = GAMES_PER_PIECE * (pieces / (size_t)threads / CLAIMS_PER_THREAD + 1);
    gg_run_threads((int)threads, claim_and_run, NULL, &shared);
}
