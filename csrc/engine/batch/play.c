/* The calls that check, play and read a batch, and how they share its games out among threads. */
#include <string.h>

#include "engine/batch/batch.h"
#include "platform/threads.h"

enum {
    GAMES_PER_PIECE = 1024, /* whole blocks on every kernel, and few enough to stay cached */
    NANOSECONDS_PER_THREAD = 100000, /* the least work that repays starting one */
    CLAIMS_PER_THREAD = 8,           /* claims are long, so that prefetching pays, but even out */
};

typedef struct {
    batch_job *job;
    batch_task *task;
    size_t piece, games_per_claim;
    atomic_size_t claimed;
} shared_job;

static void run_pieces(const shared_job *shared, size_t first, size_t stop) {
    for (; first < stop; first += shared->piece)
        shared->task(shared->job, first,
                     stop - first < shared->piece ? stop : first + shared->piece);
}

static void claim_and_run(void *context) {
    shared_job *shared = context;
    size_t games = shared->job->batch->games;
    size_t size = shared->games_per_claim;
    for (;;) {
        size_t first = atomic_fetch_add(&shared->claimed, size);
        if (first >= games) return;
        run_pieces(shared, first, games - first < size ? games : first + size);
    }
}

void gg_batch_run(batch_job *job, batch_task *task, unsigned nanoseconds_per_game) {
    gg_batch_run_in_pieces(job, task, nanoseconds_per_game, GAMES_PER_PIECE);
}

void gg_batch_run_in_pieces(batch_job *job, batch_task *task, unsigned nanoseconds_per_game,
                            size_t piece) {
    const gg_batch *batch = job->batch;
    shared_job shared = {.job = job, .task = task, .piece = piece};
    size_t pieces = (batch->games + piece - 1) / piece;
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
    shared.games_per_claim = piece * (pieces / (size_t)threads / CLAIMS_PER_THREAD + 1);
    gg_run_threads((int)threads, claim_and_run, NULL, &shared);
}

static const gg_step_options DEFAULTS = {.struct_size = sizeof DEFAULTS,
                                         .reward = GG_REWARD_POINTS};

void gg_step_defaults(gg_step_options *options, size_t struct_size) {
    write_defaults(options, struct_size, &DEFAULTS, sizeof DEFAULTS);
}

static uint8_t highest_of(const uint8_t *values, size_t count) {
    uint8_t highest = 0;
    for (size_t i = 0; i < count; i++) highest = values[i] > highest ? values[i] : highest;
    return highest;
}

/* The first game with an action number out of range, or SIZE_MAX. */
static size_t first_unknown(const gg_batch *batch, const uint8_t *actions) {
    size_t per_game = actions_per_game(batch);
    size_t at = 0;
    uint8_t known = (uint8_t)batch->type->play_actions;
    if (highest_of(actions, batch->games * per_game) < known) return SIZE_MAX;
    while (actions[at] < known) at++;
    return at / per_game;
}

gg_status gg_batch_narrow_actions(const gg_batch *batch, const void *wide, size_t width,
                                  uint8_t *actions) {
    if (width != 1 && width != 2 && width != 4 && width != 8) return GG_BAD_ARGUMENT;
    size_t count = batch->games * actions_per_game(batch);
    bool fit = batch->kernel->narrow(wide, width, count, actions);
    return fit && first_unknown(batch, actions) == SIZE_MAX ? GG_OK : GG_UNKNOWN_ACTION;
}

static void move_task(batch_job *job, size_t first, size_t stop) {
    size_t players = (size_t)job->batch->players;
    float *rewards = job->step.rewards;
    if (rewards) memset(rewards + first * players, 0, (stop - first) * players * sizeof *rewards);
    job->batch->kernel->move(job, first, stop);
}

/* Nothing can be refused, so one pass through memory does both. */
static void replace_and_move_task(batch_job *job, size_t first, size_t stop) {
    job->batch->kernel->find_illegal(job, first, stop);
    move_task(&(batch_job){.batch = job->batch, .input = job->step.played, .step = job->step},
              first, stop);
}

static gg_status refuse(gg_status status, size_t game, size_t *culprit) {
    if (culprit) *culprit = game;
    return status;
}

gg_status gg_batch_step(gg_batch *batch, const uint8_t *actions, const gg_step_options *options,
                        size_t *culprit) {
    batch_job job = {.batch = batch, .input = actions, .step = DEFAULTS, .culprit = SIZE_MAX};
    if (!read_options(&job.step, sizeof job.step, options) ||
        !within(job.step.reward, GG_REWARD_POINTS, GG_REWARD_OUTCOME) ||
        (job.step.replaced && !job.step.played))
        return GG_BAD_ARGUMENT;
    size_t unknown = first_unknown(batch, actions);
    if (unknown != SIZE_MAX) return refuse(GG_UNKNOWN_ACTION, unknown, culprit);
    if (!job.step.played) gg_batch_run(&job, batch->kernel->find_illegal, 1);
    if (job.culprit != SIZE_MAX) return refuse(GG_ILLEGAL_ACTION, job.culprit, culprit);
    gg_batch_run(&job, job.step.played ? replace_and_move_task : move_task,
                 batch->type->costs.step);
    return GG_OK;
}

gg_status gg_batch_validate(const gg_game_type *type, const gg_batch *batch, const uint8_t *actions,
                            uint8_t *legal, uint8_t *crashed, uint8_t *points, uint8_t *square) {
    if (batch->type != type) return GG_OTHER_GAME;
    if (actions && first_unknown(batch, actions) != SIZE_MAX) return GG_UNKNOWN_ACTION;
    batch_job job = {batch, actions, legal, .crashed = crashed, .points = points, .square = square};
    unsigned checked = actions ? 1 : (unsigned)type->play_actions;
    gg_batch_run(&job, batch->kernel->validate, checked * type->costs.validate);
    return GG_OK;
}

void gg_batch_legal_mask(const gg_batch *batch, uint8_t *legal) {
    gg_batch_run(&(batch_job){.batch = batch, .output = legal}, batch->kernel->legal_mask,
                 batch->type->costs.legal_mask);
}

void gg_batch_hash(const gg_batch *batch, uint64_t *hashes) {
    gg_batch_run(&(batch_job){.batch = batch, .output = hashes}, batch->kernel->hash, 8);
}

gg_status gg_batch_read(const gg_batch *batch, int field, void *values) {
    if (!within(field, GG_FIELD_OVER, GG_FIELD_CLICKED)) return GG_BAD_ARGUMENT;
    if (field > GG_FIELD_DEALS && !(batch->type->batch_fields >> field & 1)) return GG_OTHER_GAME;
    if (field != GG_FIELD_DEALS)
        gg_batch_run(&(batch_job){.batch = batch, .output = values, .choice = field},
                     batch->kernel->read, 1);
    else if (batch->games)
        memcpy(values, batch->deals, batch->games * sizeof *batch->deals);
    return GG_OK;
}

static gg_status observe(const gg_batch *batch, int version, int observer, const uint8_t *observers,
                         int type, void *planes) {
    if (!within(version, 1, PLANES_VERSIONS) || !within(observer, -1, batch->players - 1) ||
        !within(type, GG_PLANES_UINT8, GG_PLANES_SCALED))
        return GG_BAD_ARGUMENT;
    plane_layout layout = batch->type->layout(&batch->new_game, version);
    float scales[MOST_PLANES];
    for (int p = 0; p < layout.planes; p++)
        scales[p] = type == GG_PLANES_SCALED ? 1.0f / layout.highest[p] : 1;
    batch_job job = {.batch = batch,
                     .input = observers,
                     .output = planes,
                     .choice = observer,
                     .version = version,
                     .scales = type == GG_PLANES_UINT8 ? NULL : scales};
    gg_batch_run(&job, batch->kernel->observe, batch->type->costs.observe * (job.scales ? 4 : 1));
    return GG_OK;
}

gg_status gg_batch_observe(const gg_batch *batch, int version, int observer, int type,
                           void *planes) {
    return observe(batch, version, observer, NULL, type, planes);
}

gg_status gg_batch_observe_each(const gg_batch *batch, int version, const uint8_t *observers,
                                int type, void *planes) {
    if (highest_of(observers, batch->games) >= batch->players) return GG_BAD_ARGUMENT;
    return observe(batch, version, 0, observers, type, planes);
}

size_t gg_keep_flags(uint8_t *restrict flags, const uint8_t *restrict mask, bool kept,
                     size_t count) {
    enum { PART = 240 }; /* whole vectors, and few enough to count in a byte */
    size_t left = 0;
    for (size_t first = 0; first < count; first += PART) {
        uint8_t in_part = 0;
        size_t stop = count - first < PART ? count : first + PART;
        for (size_t i = first; i < stop; i++) {
            flags[i] &= (mask[i] != 0) == kept;
            in_part += flags[i];
        }
        left += in_part;
    }
    return left;
}
