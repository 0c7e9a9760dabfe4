/* Random Z-Bot games in lanes, each lane dealt again as soon as its game ends. Built per kernel. */
#include "grid/stream_lanes.h"
#include "run/kernel.h"
#include "run/tally.h"
#include "zbot/lanes.h"

/* Enough blocks to fill a 64-bit set of lanes, so that one loop settles them all. */
enum { BLOCKS = 64 / WORD_LANES, SLOTS = 64 };

typedef struct {
    zbot_lanes lanes;
    stream_lanes streams;
    zbot_aftermath after;
    words recent_moves; /* carried into `earlier_moves` before they can wrap */
} block;

typedef struct {
    block blocks[BLOCKS];
    uint64_t indices[SLOTS], earlier_moves[SLOTS];
    uint64_t playing; /* a bit per slot */
    const gg_zbot *start;
    wave_feed feed;
    gg_tally *tally;
} playout;

static void record(playout *run, uint64_t index, uint64_t moves, int end, const uint16_t *scores) {
    int players = run->start->players;
    for (int p = 0; p < players; p++) run->tally->points += scores[p] - run->start->racers[p].score;
    tally_game(run->tally, index, moves, end, zbot_leaders(scores, players), scores, players);
}

/* Starts the next game in a slot, if there is one. A set-up has no walls, so it never ends a game.
 */
static void deal(playout *run, uint64_t slot) {
    block *home = &run->blocks[slot / WORD_LANES];
    uint64_t lane = slot % WORD_LANES;
    gg_stream stream;
    if (feed_next(&run->feed, &run->indices[slot], &stream)) {
        gg_zbot game = *run->start;
        gg_zbot_random_setup(&game, &stream);
        zbot_lane_put(&home->lanes, lane, &game);
        streams_put(&home->streams, lane, stream);
        run->earlier_moves[slot] = W_LANE(home->recent_moves, lane) = 0;
        return;
    }
    W_LANE(home->lanes.flags, lane) = ZBOT_END_BITS;
    run->playing &= ~(UINT64_C(1) << slot);
}

GG_OUT_OF_LINE void finish(playout *run, uint64_t slot, int end) {
    block *home = &run->blocks[slot / WORD_LANES];
    uint64_t lane = slot % WORD_LANES;
    uint16_t scores[GG_MAX_PLAYERS];
    for (int p = 0; p < run->start->players; p++) scores[p] = W_LANE(home->lanes.scores[p], lane);
    record(run, run->indices[slot], run->earlier_moves[slot] + W_LANE(home->recent_moves, lane),
           end, scores);
    deal(run, slot);
}

/* A lane that draws an illegal steer just waits, and draws again in the next step. */
GG_INLINE void step(playout *run, zbot_rules rules) {
    uint64_t eventful = 0, crashed = 0;
    for (int b = 0; b < BLOCKS; b++) {
        block *here = &run->blocks[b];
        words steers = streams_below(&here->streams, w_all(GG_ZBOT_STEERS));
        zbot_plan plan = zbot_plan_move(&here->lanes, rules, steers);
        word_mask moving = plan.legal & zbot_racing(&here->lanes);
        here->recent_moves += w_keep(moving, w_all(1));
        crashed |= w_bits(moving & plan.crashed) << b * WORD_LANES;
        eventful |= zbot_advance(&here->lanes, rules, &plan, moving, &here->after)
                    << b * WORD_LANES;
    }
    run->tally->crashes += (uint64_t)__builtin_popcountll(crashed);
    EACH_LANE(slot, eventful) {
        block *home = &run->blocks[slot / WORD_LANES];
        zbot_collect(&home->lanes, &home->after, slot % WORD_LANES);
        int end = zbot_check_ends(&home->lanes, rules, &home->after, slot % WORD_LANES);
        if (GG_RARELY(end)) finish(run, slot, end);
    }
}

static void carry_moves(playout *run) {
    for (int slot = 0; slot < SLOTS; slot++)
        run->earlier_moves[slot] +=
            W_LANE(run->blocks[slot / WORD_LANES].recent_moves, slot % WORD_LANES);
    for (int b = 0; b < BLOCKS; b++) run->blocks[b].recent_moves = w_all(0);
}

GG_INLINE void play(playout *run, zbot_rules rules) {
    while (run->playing && !wave_is_abandoned(run->feed.wave)) {
        for (int i = 0; i < STEPS_BETWEEN_LOOKS && run->playing; i++) step(run, rules);
        carry_moves(run);
    }
}

void PER_KERNEL(gg_zbot_playout)(gg_wave *wave, gg_tally *tally) {
    playout run = {
        .playing = UINT64_MAX, .start = wave->start, .feed = {.wave = wave}, .tally = tally};
    for (uint64_t slot = 0; slot < SLOTS; slot++) deal(&run, slot);
    zbot_rules rules = zbot_rules_of(run.start);
    /* With the count a constant, the loops over players unroll. */
    if (rules.players == 2)
        play(&run, (zbot_rules){2, rules.idle_limit, rules.solid_corners});
    else
        play(&run, rules);
}
