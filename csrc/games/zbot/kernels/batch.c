/* Z-Bot batches: dealing, checking and moving. Built per kernel. */
#include "games/zbot/bots/quick.h"
#include "games/zbot/kernels/lanes.h"
#include "games/zbot/kernels/quick_lanes.h"
#include "games/zbot/planes.h"

typedef zbot_lanes lane_block;
enum { LANES = WORD_LANES };

#include "games/common/batch_tasks.h"

#include "games/zbot/kernels/batch_views.h"

static void clear(void *block) { *(zbot_lanes *)block = (zbot_lanes){.flags = w_all(GG_END_IDLE)}; }

static void get(const gg_batch *batch, size_t index, void *game) {
    *(gg_zbot *)game = batch->new_game.zbot;
    zbot_lane_get(block_of(batch, index), index % LANES, game);
}

static void set(const gg_batch *batch, size_t index, const void *game) {
    zbot_lane_put(block_of(batch, index), index % LANES, game);
}

static void deal(batch_job *job, size_t first, size_t stop) {
    const gg_batch *batch = job->batch;
    uint64_t key = seed_key(batch->seed);
    EACH_SPAN(here, job, first, stop)
        EACH_BIT(lane, picked_lanes(job, here)) {
            size_t slot = here.first + (size_t)lane;
            uint64_t index = batch->deals[slot] * batch->games + slot;
            batch->deals[slot]++;
            gg_stream stream =
                job->seeds ? gg_stream_for(job->seeds[slot], 0) : stream_for_key(key, index);
            gg_zbot game = batch->new_game.zbot;
            gg_zbot_random_setup(&game, &stream);
            set(batch, slot, &game);
        }
}

/* Defines a task that calls `name`_span on each block. With the count of players a constant, the
 * loops over them unroll. */
#define BLOCK_TASK(name)                                                                           \
    static void name(batch_job *job, size_t first, size_t stop) {                                  \
        zbot_rules rules = zbot_rules_of(&job->batch->new_game.zbot);                              \
        zbot_rules duel = {2, rules.idle_limit, rules.solid_corners};                              \
        if (rules.players == 2)                                                                    \
            EACH_SPAN(here, job, first, stop) name##_span(job, here, duel);                        \
        else                                                                                       \
            EACH_SPAN(here, job, first, stop) name##_span(job, here, rules);                       \
    }

GG_OUT_OF_LINE words illegal_steers(const zbot_lanes *lanes, zbot_rules rules) {
    return zbot_illegal_steers(lanes, rules);
}

/* The lanes that are racing, and that the step's mask picks. */
GG_INLINE word_mask lanes_to_move(const batch_job *job, span here) {
    word_mask racing = zbot_racing(here.lanes);
    if (!job->step.mask) return racing;
    return racing & ~w_is(w_load_bytes(job->step.mask + here.first, here.count), 0);
}

GG_INLINE words lowest_legal_steers(words illegal) {
    return w_bit_length(~illegal & (illegal + 1)) - 1;
}

/* Finds illegal steers, and reports or replaces them. */
GG_INLINE void find_illegal_span(batch_job *job, span here, zbot_rules rules) {
    prefetch_ahead(here.lanes->racers, rules.players * sizeof(words));
    prefetch_ahead(&here.lanes->turn, sizeof(words));
    prefetch_ahead(&here.lanes->flags, sizeof(words));
    words steers = w_load_bytes(job->input + here.first, here.count);
    words replaced = {0};
    word_mask doubtful =
        lanes_to_move(job, here) & zbot_aims_at_bot(here.lanes, rules.players, steers);
    if (GG_RARELY(w_bits(doubtful))) {
        words illegal = illegal_steers(here.lanes, rules);
        word_mask wrong = doubtful & w_shares(illegal, w_one_hot(steers));
        if (!job->step.played && w_bits(wrong))
            job_report_illegal(job, here.first + (size_t)__builtin_ctzll(w_bits(wrong)));
        steers = w_select(wrong, lowest_legal_steers(illegal), steers);
        replaced = w_keep(wrong, w_all(1));
    }
    if (job->step.played) w_store_bytes(job->step.played + here.first, steers, here.count);
    if (job->step.replaced) w_store_bytes(job->step.replaced + here.first, replaced, here.count);
}

GG_INLINE void advance_span(batch_job *job, span here, zbot_rules rules) {
    zbot_lanes *lanes = here.lanes;
    const gg_step_options *step = &job->step;
    prefetch_ahead(lanes, offsetof(zbot_lanes, racers) + rules.players * sizeof(words));
    prefetch_ahead(lanes->scores, rules.players * sizeof(words));
    prefetch_ahead(&lanes->turn, sizeof *lanes - offsetof(zbot_lanes, turn));
    word_mask moving = lanes_to_move(job, here);
    if (!w_bits(moving)) return;
    zbot_move move;
    zbot_plan_move(lanes, rules, w_load_bytes(job->input + here.first, here.count), &move.plan);
    EACH_BIT(lane, zbot_advance(lanes, rules, &move, moving & ~move.plan.illegal)) {
        int scored = zbot_collect(lanes, &move, lane);
        int end = zbot_check_ends(lanes, rules, &move, lane);
        if (!step->rewards) continue;
        float *rewards = step->rewards + (here.first + lane) * rules.players;
        if (step->reward == GG_REWARD_POINTS)
            rewards[W_LANE(move.mover, lane)] = (float)scored;
        else if (end)
            write_outcome(rewards, zbot_lane_winners(lanes, rules.players, lane), rules.players);
    }
}

BLOCK_TASK(find_illegal)
BLOCK_TASK(advance)

static void report_ends(batch_job *job, size_t first, size_t stop) {
    uint8_t *terminated = job->step.terminated, *truncated = job->step.truncated;
    EACH_SPAN(here, job, first, stop) {
        words over = w_keep(~zbot_racing(here.lanes), w_all(1));
        words cut = w_keep(w_is(here.lanes->flags & ZBOT_END_BITS, GG_END_IDLE), over);
        if (terminated) w_store_bytes(terminated + here.first, over - cut, here.count);
        if (truncated) w_store_bytes(truncated + here.first, cut, here.count);
    }
}

/* The ends are read afterwards: a vector load would stall on the lanes just settled. */
static void move(batch_job *job, size_t first, size_t stop) {
    advance(job, first, stop);
    report_ends(job, first, stop);
}

/* A preview has its square in the low byte. Its other parts begin at these bits. */
enum { POINTS_BIT = 8, CRASHED_BIT = 12, LEGAL_BIT = 13 };

GG_INLINE words preview_lanes(const zbot_lanes *lanes, zbot_rules rules, words steers) {
    zbot_plan plan;
    zbot_plan_move(lanes, rules, steers, &plan);
    words previews = racer_square(plan.racer) | zbot_count_points(&plan) << POINTS_BIT |
                     w_keep(plan.crashed, w_all(1 << CRASHED_BIT)) |
                     w_drop(plan.illegal, w_all(1 << LEGAL_BIT));
    return w_keep(zbot_racing(lanes), previews);
}

GG_INLINE void write_previews(const batch_job *job, size_t at, words previews, size_t count) {
    if (job->output) w_store_bytes((uint8_t *)job->output + at, previews >> LEGAL_BIT, count);
    if (job->crashed) w_store_bytes(job->crashed + at, previews >> CRASHED_BIT & 1, count);
    if (job->points) w_store_bytes(job->points + at, previews >> POINTS_BIT & 15, count);
    if (job->square) w_store_bytes(job->square + at, previews, count);
}

GG_INLINE void validate_span(batch_job *job, span here, zbot_rules rules) {
    words by_steer[GG_ZBOT_STEERS], by_game[GG_ZBOT_STEERS];
    words steers = job->input ? w_load_bytes(job->input + here.first, here.count) : w_all(0);
    for (int steer = 0; steer < (job->input ? 1 : GG_ZBOT_STEERS); steer++, steers += 1)
        by_steer[steer] = preview_lanes(here.lanes, rules, steers);
    if (job->input) {
        write_previews(job, here.first, by_steer[0], here.count);
        return;
    }
    for (int lane = 0; lane < LANES; lane++) {
        GG_UNROLL for (int s = 0; s < GG_ZBOT_STEERS; s++) {
            W_LANE(by_game, GG_ZBOT_STEERS * lane + s) = W_LANE(by_steer[s], lane);
        }
    }
    size_t count = GG_ZBOT_STEERS * here.count;
    for (size_t done = 0; done < count; done += LANES)
        write_previews(job, GG_ZBOT_STEERS * here.first + done, by_game[done / LANES],
                       count - done);
}

BLOCK_TASK(validate)

static void legal_mask(batch_job *job, size_t first, size_t stop) {
    zbot_rules rules = zbot_rules_of(&job->batch->new_game.zbot);
    EACH_SPAN(here, job, first, stop) {
        words legal = w_keep(zbot_racing(here.lanes), ~illegal_steers(here.lanes, rules));
        uint8_t *mask = OUTPUT(uint8_t, job, here.first, GG_ZBOT_STEERS);
        for (size_t lane = 0; lane < here.count; lane++, mask += GG_ZBOT_STEERS) {
            spread_bits(mask, W_LANE(legal, lane));
            mask[8] = W_LANE(legal, lane) >> 8 & 1;
        }
    }
}

/* The draws of gg_zbot_random_action. */
GG_INLINE int draw_steer(gg_stream *stream, unsigned illegal) {
    for (;;) {
        int steer = stream_below(stream, GG_ZBOT_STEERS);
        if (!(illegal >> steer & 1)) return steer;
    }
}

/* The quick bot takes about as long for so many games, one by one, as for a whole vector. */
enum { FEW_LANES = 4 };

static int quick_steer_alone(const gg_batch *batch, size_t index, gg_stream *stream) {
    gg_zbot game;
    get(batch, index, &game);
    return PER_KERNEL(gg_zbot_quick_steer)(&gg_zbot_quick.tables, &game, stream);
}

/* Lanes that slip draw one by one, and the others then ask the quick bot together. */
GG_INLINE void choose_span(batch_job *job, span here, int slip) {
    const gg_zbot *options = &job->batch->new_game.zbot;
    uint64_t picked = picked_lanes(job, here) & w_bits(zbot_racing(here.lanes));
    if (!picked) return;
    uint8_t *actions = OUTPUT(uint8_t, job, here.first, 1);
    words illegal = slip ? illegal_steers(here.lanes, zbot_rules_of(options)) : w_all(0);
    bool are_few = __builtin_popcountll(picked) <= FEW_LANES;
    words thinking = {0};
    stream_lanes streams = {0};
    EACH_BIT(lane, picked) {
        gg_stream stream = stream_for_key(seed_key(job->seeds[here.first + lane]), 0);
        if (stream_chance(&stream, slip)) {
            actions[lane] = (uint8_t)draw_steer(&stream, W_LANE(illegal, lane));
        } else if (are_few) {
            actions[lane] = (uint8_t)quick_steer_alone(job->batch, here.first + lane, &stream);
        } else {
            W_LANE(thinking, lane) = 1;
            streams_put(&streams, lane, stream);
        }
    }
    if (slip == GG_CERTAIN || are_few) return;
    word_mask asking = w_is(thinking, 1);
    shaded_lanes shaded;
    shaded_list(&shaded, here.lanes, options, asking);
    words steers = PER_KERNEL(gg_zbot_quick_lanes)(here.lanes, &shaded, options, &streams, asking);
    EACH_BIT(lane, w_bits(asking)) actions[lane] = (uint8_t)W_LANE(steers, lane);
}

/* With its chance a constant, the random bot gets code without the rest. */
static void choose(batch_job *job, size_t first, size_t stop) {
    if (job->choice == GG_CERTAIN)
        EACH_SPAN(here, job, first, stop) choose_span(job, here, GG_CERTAIN);
    else
        EACH_SPAN(here, job, first, stop) choose_span(job, here, job->choice);
}

gg_playout PER_KERNEL(gg_zbot_playout);

const gg_game_kernel PER_KERNEL(gg_zbot_kernel) = GAME_KERNEL(PER_KERNEL(gg_zbot_playout));
