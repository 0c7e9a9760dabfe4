/* Random Maze games in lanes, each lane dealt again as soon as its game ends. Built per kernel. */
#include "grid/stream_lanes.h"
#include "maze/lanes.h"
#include "run/kernel.h"
#include "run/tally.h"

/* Enough blocks to fill a 64-bit set of lanes, so that one loop deals to them all. */
enum { BLOCKS = 64 / BYTE_LANES, SLOTS = 64 };

typedef struct {
    maze_lanes lanes;
    stream_lanes streams[2]; /* for the even and the odd lanes */
} block;

typedef struct {
    block blocks[BLOCKS];
    uint64_t indices[SLOTS], dealt_at[SLOTS];
    uint64_t rounds;  /* every lane plays one per step, so this clock times them all */
    uint64_t playing; /* a bit per slot */
    const gg_maze *start;
    wave_feed feed;
    gg_tally *tally;
} playout;

static void record(playout *run, uint64_t slot, unsigned winners) {
    tally_game(run->tally, run->indices[slot], run->rounds - run->dealt_at[slot],
               winners ? GG_END_CENTRE : GG_END_ROUNDS, winners, NULL, 0);
}

GG_OUT_OF_LINE void finish_round(gg_maze *game, gg_stream *stream) {
    int pushes[GG_MAZE_MAX_PLAYERS];
    for (int p = 0; p < game->players; p++) pushes[p] = gg_maze_random_action(game, p, stream);
    gg_maze_play(game, pushes);
}

/* Starts the next game in a slot, if there is one. */
static void deal(playout *run, uint64_t slot) {
    block *home = &run->blocks[slot / BYTE_LANES];
    uint64_t lane = slot % BYTE_LANES;
    gg_stream stream;
    while (feed_next(&run->feed, &run->indices[slot], &stream)) {
        gg_maze game = *run->start;
        run->dealt_at[slot] = run->rounds;
        if (GG_RARELY(game.phase == GG_PHASE_PUSH)) {
            finish_round(&game, &stream);
            run->dealt_at[slot]--;
        }
        if (GG_RARELY(game.end)) {
            record(run, slot, gg_maze_winners(&game));
            continue;
        }
        maze_lane_put(&home->lanes, lane, &game);
        streams_put(&home->streams[lane % 2], lane / 2, stream);
        return;
    }
    B_LANE(home->lanes.phase, lane) = GG_PHASE_OVER;
    run->playing &= ~(UINT64_C(1) << slot);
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

/* In rising order of action, a cube's pushes run up its column, along its row, and on up. */
GG_INLINE void draw_push(block *here, maze_reach reach, bytes *dx, bytes *dy) {
    bytes before = reach.down + reach.left;
    bytes offset = draw_below(here, before + 1 + reach.right + reach.up) - before;
    *dx = b_clamp(offset, -reach.left, reach.right);
    *dy = offset - *dx;
    *dx = b_keep(b_is(*dy, 0), *dx);
}

/* Returns the lanes whose games ended. */
GG_INLINE uint64_t play_round(block *here, maze_rules rules) {
    bytes clicks[GG_MAZE_MAX_PLAYERS], dx[GG_MAZE_MAX_PLAYERS], dy[GG_MAZE_MAX_PLAYERS];
    byte_mask playing = b_is(here->lanes.phase, GG_PHASE_CLICK);
    for (int p = 0; p < rules.players; p++) clicks[p] = draw_click(here, rules, p);
    maze_click(&here->lanes, rules, clicks, playing);
    maze_steps steps = maze_find_steps(&here->lanes);
    for (int p = 0; p < rules.players; p++)
        draw_push(here, maze_reach_of(&here->lanes, &steps, p), &dx[p], &dy[p]);
    return maze_push(&here->lanes, rules, dx, dy, playing);
}

GG_INLINE void play(playout *run, maze_rules rules) {
    while (run->playing) {
        uint64_t ended = 0;
        for (int b = 0; b < BLOCKS; b++)
            ended |= play_round(&run->blocks[b], rules) << b * BYTE_LANES;
        run->rounds++;
        EACH_LANE(slot, ended) {
            const maze_lanes *lanes = &run->blocks[slot / BYTE_LANES].lanes;
            record(run, slot, maze_lane_winners(lanes, rules.players, slot % BYTE_LANES));
            deal(run, slot);
        }
        if (run->rounds % STEPS_BETWEEN_LOOKS == 0 && wave_is_abandoned(run->feed.wave)) return;
    }
}

void PER_KERNEL(gg_maze_playout)(gg_wave *wave, gg_tally *tally) {
    playout run = {
        .playing = UINT64_MAX, .start = wave->start, .feed = {.wave = wave}, .tally = tally};
    for (uint64_t slot = 0; slot < SLOTS; slot++) deal(&run, slot);
    maze_rules rules = maze_rules_of(run.start);
    switch (rules.players) {
    case 2: play(&run, maze_rules_for(rules, 2)); break;
    case 3: play(&run, maze_rules_for(rules, 3)); break;
    default: play(&run, maze_rules_for(rules, 4));
    }
}
