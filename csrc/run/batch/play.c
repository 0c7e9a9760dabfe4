/* The calls that check, play and read a batch. The numbers are rough nanoseconds per game. */
#include <string.h>

#include "base/options.h"
#include "run/batch/batch.h"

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
    size_t per_game = actions_per_game(batch), at = 0;
    uint8_t known = batch->is_zbot ? GG_ZBOT_STEERS : GG_MAZE_ACTIONS;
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
    job->batch->kernel->screen(job, first, stop);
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
    if (!job.step.played) gg_batch_run(&job, batch->kernel->screen, 1);
    if (job.culprit != SIZE_MAX) return refuse(GG_ILLEGAL_ACTION, job.culprit, culprit);
    gg_batch_run(&job, job.step.played ? replace_and_move_task : move_task, batch->is_zbot ? 4 : 2);
    return GG_OK;
}

gg_status gg_zbot_batch_validate(const gg_batch *batch, const uint8_t *steers, uint8_t *legal,
                                 uint8_t *crashed, uint8_t *points, uint8_t *square) {
    if (!batch->is_zbot) return GG_OTHER_GAME;
    if (steers && first_unknown(batch, steers) != SIZE_MAX) return GG_UNKNOWN_ACTION;
    batch_job job = {batch, steers, legal, .crashed = crashed, .points = points, .square = square};
    gg_batch_run(&job, batch->kernel->validate, steers ? 2 : 18);
    return GG_OK;
}

gg_status gg_maze_batch_validate(const gg_batch *batch, const uint8_t *actions, uint8_t *legal) {
    if (batch->is_zbot) return GG_OTHER_GAME;
    if (first_unknown(batch, actions) != SIZE_MAX) return GG_UNKNOWN_ACTION;
    gg_batch_run(&(batch_job){.batch = batch, .input = actions, .output = legal},
                 batch->kernel->validate, 1);
    return GG_OK;
}

void gg_batch_legal_mask(const gg_batch *batch, uint8_t *legal) {
    gg_batch_run(&(batch_job){.batch = batch, .output = legal}, batch->kernel->legal_mask,
                 batch->is_zbot ? 2 : 10);
}

void gg_batch_hash(const gg_batch *batch, uint64_t *hashes) {
    gg_batch_run(&(batch_job){.batch = batch, .output = hashes}, batch->kernel->hash, 8);
}

gg_status gg_batch_read(const gg_batch *batch, int field, void *values) {
    if (!within(field, GG_FIELD_OVER, GG_FIELD_CLICKED)) return GG_BAD_ARGUMENT;
    if (field > GG_FIELD_DEALS && batch->is_zbot != (field <= GG_FIELD_WALLS)) return GG_OTHER_GAME;
    if (field != GG_FIELD_DEALS)
        gg_batch_run(&(batch_job){.batch = batch, .output = values, .choice = field},
                     batch->kernel->read, 1);
    else if (batch->games)
        memcpy(values, batch->deals, batch->games * sizeof *batch->deals);
    return GG_OK;
}

static gg_status observe(const gg_batch *batch, int version, int observer, const uint8_t *observers,
                         int type, void *planes) {
    if (version != 1 || !within(observer, -1, batch->players - 1) ||
        !within(type, GG_PLANES_UINT8, GG_PLANES_FLOAT32))
        return GG_BAD_ARGUMENT;
    batch_job job = {.batch = batch,
                     .input = observers,
                     .output = planes,
                     .choice = observer,
                     .as_floats = type == GG_PLANES_FLOAT32};
    gg_batch_run(&job, batch->kernel->observe,
                 (batch->is_zbot ? 60 : 15) * (job.as_floats ? 4 : 1));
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
