/* Maze games in lanes, each lane dealt again as soon as its game ends. Built per kernel. */
#include "games/common/slots.h"
#include "games/common/wave.h"
#include "games/maze/bots/quick.h"
#include "games/maze/kernels/quick_lanes.h"
#include "games/maze/marks.h"

enum { SLOTS = MAX_SLOTS, BLOCKS = SLOTS / BYTE_LANES };

typedef struct {
    block_link link;
    maze_lanes lanes;
    stream_lanes streams[2]; /* for the even and the odd lanes */
    bytes clicks[GG_MAZE_MAX_PLAYERS];
    maze_reach reach[GG_MAZE_MAX_PLAYERS];
} block;

typedef struct {
    block blocks[BLOCKS];
    maze_lanes fresh; /* the next game, in its first lane */
    uint64_t indices[SLOTS], dealt_at[SLOTS];
    uint64_t rounds; /* every lane plays one per step, so this clock times them all */
    block_link *playing;
    const gg_maze *start;
    bool has_policy; /* or else all play at random */
    gg_wave *wave;
    gg_tally *tally;
    words slips[GG_MAZE_MAX_PLAYERS][2]; /* a policy plays in the first block alone */
    maze_marks *marks;                   /* for each of its lanes, if the wave counts heat maps */
    transcript *transcripts;             /* for each slot, if the wave has a reader */
} playout;

GG_OUT_OF_LINE void count_marks(playout *run, unsigned slot, unsigned winners) {
    maze_count_marks(run->wave->heat, &run->marks[slot], run->start->players, winners);
}

GG_INLINE void record(playout *run, unsigned slot, unsigned winners, bool has_policy) {
    static const uint8_t ENDS[2] = {GG_END_ROUNDS, GG_END_CENTRE}; /* a branch would be a toss-up */
    tally_game(run->tally, &run->wave->list, run->indices[slot], run->rounds - run->dealt_at[slot],
               ENDS[winners != 0], winners, NULL, run->start->players);
    if (has_policy && run->marks) count_marks(run, slot, winners);
    if (GG_RARELY(run->transcripts))
        wave_hand_over(run->wave, &run->transcripts[slot], run->indices[slot]);
}

/* Chooses for one player as the lanes would. */
static int plain_action(playout *run, unsigned slot, const gg_maze *game, int player,
                        gg_stream *stream) {
    int slip = run->has_policy ? W_LANE(run->slips[player][slot % 2], slot / 2) : GG_CERTAIN;
    if (slip == ASKS_BOT) return wave_ask_bot(run->wave, game, run->indices[slot], player, stream);
    return stream_chance(stream, slip)
               ? gg_maze_random_action(game, player, stream)
               : PER_KERNEL(gg_maze_quick_action)(&gg_maze_quick.tables, game, player, stream);
}

/* Lanes start with the clicks, so a start between the steps plays its pushes here. Returns whether
 * the game goes on. */
GG_OUT_OF_LINE bool finish_round(playout *run, unsigned slot, gg_stream *stream) {
    gg_maze game = *run->start;
    int pushes[GG_MAZE_MAX_PLAYERS];
    for (int p = 0; p < game.players; p++) {
        pushes[p] = plain_action(run, slot, &game, p, stream);
        if (run->transcripts) wave_transcribe(run->wave, &run->transcripts[slot], pushes[p]);
    }
    if (run->marks) maze_mark_step(&run->marks[slot], &game, pushes);
    gg_maze_play(&game, pushes);
    maze_lane_put(&run->fresh, 0, &game);
    run->dealt_at[slot]--;
    if (game.end) record(run, slot, gg_maze_winners(&game), run->has_policy);
    return !game.end;
}

/* Starts the next game in a slot, if there is one. */
GG_OUT_OF_LINE void deal(playout *run, unsigned slot) {
    block *home = &run->blocks[slot / BYTE_LANES];
    unsigned lane = slot % BYTE_LANES;
    for (gg_stream stream; wave_deal(run->wave, &run->indices[slot], &stream);) {
        run->dealt_at[slot] = run->rounds;
        if (GG_RARELY(run->has_policy))
            wave_write_slips(run->wave, run->indices[slot],
                             &W_LANE(run->slips[0][lane % 2], lane / 2), 2 * WORD_LANES);
        if (GG_RARELY(run->transcripts))
            wave_begin_transcript(run->wave, &run->transcripts[slot], run->indices[slot]);
        if (GG_RARELY(run->start->phase == GG_PHASE_PUSH) && !finish_round(run, slot, &stream))
            continue;
        streams_put(&home->streams[lane % 2], lane / 2, stream);
        copy_lane(&B_LANE(home->lanes, lane), &run->fresh, 1, sizeof run->fresh);
        return;
    }
    B_LANE(home->lanes.phase, lane) = GG_PHASE_OVER;
    vacate_slot(&run->playing, &home->link);
}

GG_INLINE void settle(playout *run, int players, const slot_set *ended, bool has_policy) {
    slot_list list;
    slots_list(&list, ended, SLOTS);
    for (int i = 0; i < list.count; i++) {
        unsigned slot = list.slots[i];
        const maze_lanes *lanes = &run->blocks[slot / BYTE_LANES].lanes;
        record(run, slot, maze_lane_winners(lanes, players, slot % BYTE_LANES), has_policy);
        deal(run, slot);
    }
}

GG_INLINE bytes draw_below(block *here, bytes bounds) {
    return b_weave(streams_below(&here->streams[0], b_even(bounds)),
                   streams_below(&here->streams[1], b_odd(bounds)));
}

GG_INLINE bytes draw_click(block *here, maze_rules rules, int player) {
    if (!rules.guard) return draw_below(here, b_all(GG_MAZE_CLICKS));
    maze_guarded guarded = maze_guarded_for(&here->lanes, rules.players, player);
    return maze_legal_click(&guarded, draw_below(here, maze_count_clicks(&guarded)));
}

GG_OUT_OF_LINE bytes ask_bots(playout *run, block *here, int player, bytes actions,
                              uint64_t asking) {
    EACH_BIT(lane, asking) {
        gg_maze game = *run->start;
        maze_lane_get(&here->lanes, lane, &game);
        gg_stream stream = streams_get(&here->streams[lane % 2], lane / 2);
        B_LANE(actions, lane) = (uint8_t)plain_action(run, lane, &game, player, &stream);
        streams_put(&here->streams[lane % 2], lane / 2, stream);
    }
    return actions;
}

GG_INLINE bytes ask_policy(playout *run, block *here, maze_rules rules, int phase, int player) {
    const words *slips = run->slips[player];
    bytes acting = b_keep(b_is(here->lanes.phase, phase), b_all(1));
    bytes asking = acting & b_weave(w_keep(w_is(slips[0], ASKS_BOT), w_all(1)),
                                    w_keep(w_is(slips[1], ASKS_BOT), w_all(1)));
    bytes actions = PER_KERNEL(gg_maze_quick_lanes)(&here->lanes, &rules, phase, player, slips,
                                                    here->streams, acting - asking);
    return ask_bots(run, here, player, actions, b_bits(b_is(asking, 1)));
}

GG_INLINE void draw_clicks(playout *run, block *here, maze_rules rules, bool has_policy) {
    for (int p = 0; p < rules.players; p++)
        here->clicks[p] = has_policy ? ask_policy(run, here, rules, GG_PHASE_CLICK, p)
                                     : draw_click(here, rules, p);
}

GG_INLINE void click(block *here, maze_rules rules) {
    maze_click(&here->lanes, rules, here->clicks, b_is(here->lanes.phase, GG_PHASE_CLICK));
}

GG_INLINE void find_reach(block *here, int players) {
    maze_steps steps = maze_find_steps(&here->lanes);
    for (int p = 0; p < players; p++) here->reach[p] = maze_reach_of(&here->lanes, &steps, p);
}

/* Marks a round's clicks, and the pushes that are about to be played. */
GG_OUT_OF_LINE void mark_round(playout *run, const block *here, const bytes *dx, const bytes *dy) {
    uint64_t playing = b_bits(b_is(here->lanes.phase, GG_PHASE_PUSH));
    for (int p = 0; p < run->start->players; p++) {
        bytes from = times_five(here->lanes.cube_y[p]) + here->lanes.cube_x[p];
        bytes to = from + dx[p] + dy[p] * GG_MAZE_SIDE;
        EACH_BIT(lane, playing) {
            maze_mark_click(&run->marks[lane], p, B_LANE(here->clicks[p], lane));
            maze_mark_slide(&run->marks[lane], p, B_LANE(from, lane), B_LANE(to, lane));
        }
    }
}

/* Returns the lanes whose games ended. */
GG_INLINE uint64_t push(playout *run, block *here, maze_rules rules, bool has_policy) {
    bytes dx[GG_MAZE_MAX_PLAYERS], dy[GG_MAZE_MAX_PLAYERS];
    for (int p = 0; p < rules.players; p++) {
        if (has_policy)
            maze_aim(&here->lanes, p, ask_policy(run, here, rules, GG_PHASE_PUSH, p), &dx[p],
                     &dy[p]);
        else
            maze_legal_push(here->reach[p], draw_below(here, maze_count_pushes(here->reach[p])),
                            &dx[p], &dy[p]);
    }
    if (has_policy && run->marks) mark_round(run, here, dx, dy);
    return maze_push(&here->lanes, rules, dx, dy, b_is(here->lanes.phase, GG_PHASE_PUSH));
}

/* Adds the round just played to a block's transcripts. A push is named by where the cube now is. */
GG_OUT_OF_LINE void transcribe(playout *run, const block *here, const slot_set *ended) {
    int players = run->start->players, first_slot = here->link.first_slot;
    uint64_t played =
        b_bits(b_is(here->lanes.phase, GG_PHASE_CLICK)) | slots_get(ended, &here->link, BYTE_LANES);
    EACH_BIT(lane, played) {
        transcript *game = &run->transcripts[first_slot + lane];
        for (int p = 0; p < players; p++)
            wave_transcribe(run->wave, game, B_LANE(here->clicks[p], lane));
        for (int p = 0; p < players; p++)
            wave_transcribe(run->wave, game,
                            GG_MAZE_CLICKS + maze_lane_cube(&here->lanes, p, lane));
    }
}

/* Each stage waits on its own results for much of the time, so all blocks take it together. */
GG_INLINE void play_round(playout *run, maze_rules rules, bool has_policy) {
    slot_set ended = {{0}};
    EACH_BLOCK(here, run->playing) draw_clicks(run, here, rules, has_policy);
    EACH_BLOCK(here, run->playing) click(here, rules);
    if (!has_policy)
        EACH_BLOCK(here, run->playing) find_reach(here, rules.players);
    EACH_BLOCK(here, run->playing)
        slots_put(&ended, &here->link, BYTE_LANES, push(run, here, rules, has_policy));
    run->rounds++;
    if (GG_RARELY(run->transcripts))
        EACH_BLOCK(here, run->playing) transcribe(run, here, &ended);
    settle(run, rules.players, &ended, has_policy);
}

GG_INLINE void play(playout *run, maze_rules rules, bool has_policy) {
    int steps = has_policy ? POLICY_STEPS_BETWEEN_LOOKS : RANDOM_STEPS_BETWEEN_LOOKS;
    while (run->playing && wave_goes_on(run->wave))
        for (int i = 0; i < steps && run->playing; i++) play_round(run, rules, has_policy);
}

/* Out of line, it leaves random play its registers. */
GG_OUT_OF_LINE void play_policy(playout *run) { play(run, maze_rules_of(run->start), true); }

gg_status PER_KERNEL(gg_maze_playout)(gg_wave *wave, gg_tally *tally) {
    playout run = {.start = wave->start, .wave = wave, .tally = tally};
    run.has_policy = wave_follows_policy(wave);
    maze_marks marks[BYTE_LANES];
    if (wave->heat) run.marks = __builtin_memset(marks, 0, sizeof marks);
    transcript transcripts[SLOTS];
    if (wave->reader) run.transcripts = __builtin_memset(transcripts, 0, sizeof transcripts);
    maze_lane_put(&run.fresh, 0, run.start);
    /* A policy keeps the core busy with one block, which drains sooner than several. */
    int blocks = run.has_policy ? 1 : blocks_for(wave->games, BYTE_LANES, BLOCKS);
    for (int b = blocks - 1; b >= 0; b--)
        chain_block(&run.playing, &run.blocks[b].link, b * BYTE_LANES, BYTE_LANES);
    for (int slot = 0; slot < blocks * BYTE_LANES; slot++) deal(&run, (unsigned)slot);
    maze_rules rules = maze_rules_of(run.start);
    /* With the count a constant, the loops over players unroll. */
    switch (run.has_policy ? 0 : rules.players) {
    case 2: play(&run, maze_rules_for(rules, 2), false); break;
    case 3: play(&run, maze_rules_for(rules, 3), false); break;
    case 4: play(&run, maze_rules_for(rules, 4), false); break;
    default: play_policy(&run);
    }
    if (wave->reader) transcripts_free(transcripts, SLOTS);
    return wave->status;
}
