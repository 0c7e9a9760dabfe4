/* Z-Bot games in lanes, each lane dealt again as soon as its game ends. Built per kernel. */
#include "games/common/slots.h"
#include "games/zbot/kernels/lanes.h"
#include "games/zbot/kernels/prepared_games.h"
#include "games/zbot/kernels/quick_lanes.h"

/* More slots mean fewer mispredicted ends of loops, until they outgrow the first-level cache. */
enum { SLOTS = 128, BLOCKS = SLOTS / WORD_LANES };

/* A policy keeps the core busy with fewer, and its tables need the cache. */
enum { POLICY_BLOCKS = 2 };

typedef struct {
    block_link link;
    lane_games games;
    words steers;
    zbot_move move;
    words recent_moves, recent_crashes; /* carried away before they can wrap */
} block;

/* What a policy needs besides. Every game of a run has as many shaded squares. */
typedef struct {
    words slips[POLICY_BLOCKS][GG_MAX_PLAYERS];
    shaded_lanes in_block[POLICY_BLOCKS], in_prepared;
} policy_state;

/* A block's marks for the heat maps, as rows of the board. */
typedef struct {
    words rows[GG_MAX_PLAYERS][ZBOT_LAYERS][16];
} lane_marks;

typedef struct {
    block blocks[BLOCKS];
    prepared_games prepared;
    uint64_t indices[SLOTS], earlier_moves[SLOTS];
    block_link *playing;
    const gg_zbot *start;
    bool has_policy; /* or else all play at random */
    policy_state *for_policy;
    lane_marks *marks;       /* for each block, if the wave counts heat maps */
    transcript *transcripts; /* for each slot, if the wave has a reader */
    gg_wave *wave;
    gg_tally *tally;
} playout;

GG_OUT_OF_LINE void prepare(playout *run) {
    prepare_games(&run->prepared, run->wave, run->has_policy);
    if (run->has_policy && run->prepared.count)
        shaded_list(&run->for_policy->in_prepared, &run->prepared.games.lanes, run->start,
                    ~(word_mask){0});
}

/* Starts the next game in a slot, if there is one. */
static void deal(playout *run, unsigned slot) {
    block *home = &run->blocks[slot / WORD_LANES];
    unsigned lane = slot % WORD_LANES;
    if (run->prepared.dealt == run->prepared.count) prepare(run);
    if (!run->prepared.count) {
        W_LANE(home->games.lanes.flags, lane) = ZBOT_END_BITS;
        vacate_slot(&run->playing, &home->link);
        return;
    }
    int next = run->prepared.dealt;
    run->prepared.dealt++;
    copy_lane(&W_LANE(home->games, lane), &W_LANE(run->prepared.games, next), 2,
              sizeof(lane_games));
    run->indices[slot] = run->prepared.indices[next];
    W_LANE(home->recent_moves, lane) = 0;
    run->earlier_moves[slot] = 0;
    if (GG_RARELY(run->transcripts)) {
        transcript spare = run->transcripts[slot];
        run->transcripts[slot] = run->prepared.transcripts[next];
        run->prepared.transcripts[next] = spare;
    }
    if (!run->has_policy) return;
    policy_state *state = run->for_policy;
    for (int p = 0; p < run->start->players; p++)
        W_LANE(state->slips[slot / WORD_LANES][p], lane) = W_LANE(run->prepared.slips[p], next);
    shaded_copy_lane(&state->in_block[slot / WORD_LANES], lane, &state->in_prepared,
                     (unsigned)next);
}

/* Counts a finished game's marks, and clears them. */
GG_OUT_OF_LINE void count_marks(playout *run, unsigned slot, unsigned winners) {
    unsigned lane = slot % WORD_LANES;
    for (int p = 0; p < run->start->players; p++) {
        heat_count outcome = heat_outcome(winners, run->start->players, p);
        for (int layer = 0; layer < ZBOT_LAYERS; layer++) {
            words *rows = run->marks[slot / WORD_LANES].rows[p][layer];
            heat_add_board(run->wave->heat->counts[p][layer], lane_bitboard(rows, lane), outcome);
            for (int y = 0; y < 16; y++) W_LANE(rows[y], lane) = 0;
        }
    }
}

GG_OUT_OF_LINE void finish(playout *run, unsigned slot, int end) {
    block *home = &run->blocks[slot / WORD_LANES];
    int lane = slot % WORD_LANES;
    int players = run->start->players;
    uint16_t scores[GG_MAX_PLAYERS];
    for (int p = 0; p < players; p++) {
        scores[p] = W_LANE(home->games.lanes.scores[p], lane);
        run->tally->points += scores[p] - run->start->racers[p].score;
    }
    unsigned winners = zbot_leaders(scores, players);
    tally_game(run->tally, &run->wave->list, run->indices[slot],
               run->earlier_moves[slot] + W_LANE(home->recent_moves, lane), end, winners, scores,
               players);
    if (GG_RARELY(run->marks)) count_marks(run, slot, winners);
    if (GG_RARELY(run->transcripts))
        wave_hand_over(run->wave, &run->transcripts[slot], run->indices[slot]);
    deal(run, slot);
}

GG_OUT_OF_LINE void settle(playout *run, zbot_rules rules, const slot_set *eventful) {
    slot_list list;
    slots_list(&list, eventful, SLOTS);
    for (int i = 0; i < list.count; i++) {
        unsigned slot = list.slots[i];
        unsigned lane = slot % WORD_LANES;
        block *home = &run->blocks[slot / WORD_LANES];
        __asm__("" : "+r"(home)); /* or GCC works out each field's address from the start */
        if (!run->has_policy) zbot_collect(&home->games.lanes, &home->move, lane);
        int end = zbot_check_ends(&home->games.lanes, rules, &home->move, lane);
        if (GG_RARELY(end)) finish(run, slot, end);
    }
}

/* `before` holds the points as they were before the move. */
GG_OUT_OF_LINE void mark_move(playout *run, const block *here, const words *before,
                              word_mask moving) {
    lane_marks *marks = &run->marks[here - run->blocks];
    const zbot_move *move = &here->move;
    for (int p = 0; p < run->start->players; p++)
        for (int y = 0; y < 16; y++)
            marks->rows[p][HEAT_TAKEN][y] |=
                w_keep(w_is(move->mover, p), before[y] ^ here->games.lanes.points[y]);
    EACH_BIT(lane, w_bits(moving & move->plan.crashed)) {
        int square = (uint8_t)W_LANE(move->plan.racer, lane);
        words *rows = marks->rows[W_LANE(move->mover, lane)][HEAT_CRASHED];
        W_LANE(rows[square_y(square)], lane) |= (uint16_t)(1u << square_x(square));
    }
}

/* Nearly half of a sensible player's moves score, against 3% of a random one's. */
GG_OUT_OF_LINE uint64_t collect_all(playout *run, block *here, word_mask moving) {
    shaded_collect(&run->for_policy->in_block[here - run->blocks], &here->move.plan, moving);
    words before[16];
    if (run->marks) __builtin_memcpy(before, here->games.lanes.points, sizeof before);
    word_mask may_end =
        zbot_collect_all(&here->games.lanes, zbot_rules_of(run->start), &here->move, moving);
    if (run->marks) mark_move(run, here, before, moving);
    return w_bits(may_end);
}

/* A lane that drew an illegal steer just waits, and draws again in the next step. */
GG_INLINE word_mask moving_lanes(const block *here) {
    return zbot_racing(&here->games.lanes) & ~here->move.plan.illegal;
}

GG_INLINE uint64_t advance(playout *run, block *here, zbot_rules rules) {
    word_mask moving = moving_lanes(here);
    here->recent_moves = w_increment(moving, here->recent_moves);
    here->recent_crashes = w_increment(moving & here->move.plan.crashed, here->recent_crashes);
    uint64_t eventful = zbot_advance(&here->games.lanes, rules, &here->move, moving);
    return run->has_policy ? eventful & collect_all(run, here, moving) : eventful;
}

GG_OUT_OF_LINE words ask_bots(playout *run, block *here, words steers, uint64_t asking) {
    gg_zbot game = *run->start;
    EACH_BIT(lane, asking) {
        zbot_lane_get(&here->games.lanes, lane, &game);
        W_LANE(steers, lane) = ask_bot(run->wave, &game, run->indices[here->link.first_slot + lane],
                                       &here->games.streams, lane);
    }
    return steers;
}

GG_OUT_OF_LINE words ask_policy(playout *run, block *here) {
    const zbot_lanes *lanes = &here->games.lanes;
    stream_lanes *streams = &here->games.streams;
    const shaded_lanes *shaded = &run->for_policy->in_block[here - run->blocks];
    words slips =
        zbot_by_seat(run->for_policy->slips[here - run->blocks], run->start->players, lanes->turn);
    word_mask asking = zbot_racing(lanes) & w_is(slips, ASKS_BOT);
    /* No bot draws an illegal steer, so a lane that waited had slipped. */
    word_mask own = zbot_racing(lanes) & ~asking;
    word_mask slipping = own & here->move.plan.illegal;
    slipping |= streams_chance(streams, slips, own & ~slipping);
    words steers = {0};
    if (w_any(own & ~slipping))
        steers =
            PER_KERNEL(gg_zbot_quick_lanes)(lanes, shaded, run->start, streams, own & ~slipping);
    if (w_any(slipping))
        steers =
            w_select(slipping, streams_below_in(streams, w_all(GG_ZBOT_STEERS), slipping), steers);
    return w_any(asking) ? ask_bots(run, here, steers, w_bits(asking)) : steers;
}

/* Each stage waits on its own results for much of the time, so all blocks take it together. */
GG_INLINE void step(playout *run, zbot_rules rules) {
    slot_set eventful = {{0}};
    EACH_BLOCK(here, run->playing) {
        here->steers = run->has_policy ? ask_policy(run, here)
                                       : streams_below(&here->games.streams, w_all(GG_ZBOT_STEERS));
        zbot_aim(&here->games.lanes, rules, here->steers, &here->move.plan);
    }
    EACH_BLOCK(here, run->playing) zbot_scan(&here->games.lanes, rules, &here->move.plan);
    EACH_BLOCK(here, run->playing) zbot_stop(&here->games.lanes, rules, &here->move.plan);
    if (GG_RARELY(run->transcripts))
        EACH_BLOCK(here, run->playing)
            transcribe(run->wave, run->transcripts + here->link.first_slot, &here->steers,
                       w_bits(moving_lanes(here)));
    EACH_BLOCK(here, run->playing)
        slots_put(&eventful, &here->link, WORD_LANES, advance(run, here, rules));
    settle(run, rules, &eventful);
}

static void carry_counts(playout *run) {
    uint64_t *earlier_moves = run->earlier_moves;
    for (block *here = run->blocks; here < run->blocks + BLOCKS; here++) {
        for (int lane = 0; lane < WORD_LANES; lane++) {
            *earlier_moves += W_LANE(here->recent_moves, lane);
            earlier_moves++;
            run->tally->crashes += W_LANE(here->recent_crashes, lane);
        }
        here->recent_crashes = w_all(0);
        here->recent_moves = w_all(0);
    }
}

GG_INLINE void play(playout *run, zbot_rules rules) {
    int steps = run->has_policy ? POLICY_STEPS_BETWEEN_LOOKS : RANDOM_STEPS_BETWEEN_LOOKS;
    while (run->playing && wave_goes_on(run->wave)) {
        for (int i = 0; i < steps && run->playing; i++) step(run, rules);
        carry_counts(run);
    }
}

gg_status PER_KERNEL(gg_zbot_playout)(gg_wave *wave, gg_tally *tally) {
    policy_state for_policy; /* random play has no use for it, and it is large to clear */
    playout run = {.start = wave->start, .for_policy = &for_policy, .wave = wave, .tally = tally};
    lane_marks marks[POLICY_BLOCKS];
    if (wave->heat) run.marks = __builtin_memset(marks, 0, sizeof marks);
    transcript transcripts[SLOTS + WORD_LANES];
    if (wave->reader) {
        run.transcripts = __builtin_memset(transcripts, 0, sizeof transcripts);
        run.prepared.transcripts = transcripts + SLOTS;
    }
    run.has_policy = wave_follows_policy(wave);
    if (run.has_policy) __builtin_memset(&for_policy, 0, sizeof for_policy);
    for (int lane = 0; lane < WORD_LANES; lane++)
        zbot_lane_put(&run.prepared.at_start, lane, run.start);
    int blocks = blocks_for(wave->games, WORD_LANES, run.has_policy ? POLICY_BLOCKS : BLOCKS);
    for (int b = blocks - 1; b >= 0; b--)
        chain_block(&run.playing, &run.blocks[b].link, b * WORD_LANES, WORD_LANES);
    for (int slot = 0; slot < blocks * WORD_LANES; slot++) deal(&run, (unsigned)slot);
    zbot_rules rules = zbot_rules_of(run.start);
    /* With the count a constant, the loops over players unroll. */
    if (rules.players == 2)
        play(&run, (zbot_rules){2, rules.idle_limit, rules.solid_corners});
    else
        play(&run, rules);
    if (wave->reader) transcripts_free(transcripts, SLOTS + WORD_LANES);
    return wave->status;
}
