/* Maze batches: dealing, checking and moving. Built per kernel. */
#include "games/maze/kernels/quick_lanes.h"
#include "games/maze/planes.h"

typedef maze_lanes lane_block;
enum { LANES = BYTE_LANES };

#include "games/common/batch_tasks.h"

#include "games/maze/kernels/batch_views.h"

static void clear(void *block) {
    *(maze_lanes *)block = (maze_lanes){.phase = b_all(GG_PHASE_OVER)};
}

static void get(const gg_batch *batch, size_t index, void *game) {
    *(gg_maze *)game = batch->new_game.maze;
    maze_lane_get(block_of(batch, index), index % LANES, game);
}

static void set(const gg_batch *batch, size_t index, const void *game) {
    maze_lane_put(block_of(batch, index), index % LANES, game);
}

static void deal(batch_job *job, size_t first, size_t stop) {
    EACH_SPAN(here, job, first, stop)
        EACH_BIT(lane, picked_lanes(job, here)) {
            job->batch->deals[here.first + lane]++;
            maze_lane_put(here.lanes, lane, &job->batch->new_game.maze);
        }
}

/* Defines a task that calls `name`_span on each block. The usual games, of two or four players
 * without guard, get code of their own. */
#define UNGUARDED(name, players)                                                                   \
    EACH_SPAN(here, job, first, stop)                                                              \
    name##_span(job, here, (maze_rules){players, rules.round_limit, rules.one_step_at_most, false})
#define BLOCK_TASK(name)                                                                           \
    GG_OUT_OF_LINE void name(batch_job *job, size_t first, size_t stop) {                          \
        maze_rules rules = maze_rules_of(&job->batch->new_game.maze);                              \
        switch (rules.guard ? 0 : rules.players) {                                                 \
        case 2: UNGUARDED(name, 2); break;                                                         \
        case 4: UNGUARDED(name, 4); break;                                                         \
        default: EACH_SPAN(here, job, first, stop) name##_span(job, here, rules);                  \
        }                                                                                          \
    }

typedef struct {
    bytes actions[GG_MAZE_MAX_PLAYERS];
    bytes legal[GG_MAZE_MAX_PLAYERS]; /* 0 or 1 */
    bytes lowest_legal[GG_MAZE_MAX_PLAYERS];
} checked_actions;

GG_INLINE checked_actions check_actions(const batch_job *job, span here, maze_rules rules) {
    const maze_lanes *lanes = here.lanes;
    int players = rules.players;
    checked_actions checked;
    prefetch_ahead(lanes, offsetof(maze_lanes, clicked));
    b_load_columns(checked.actions, job->input + here.first * players, here.count, players);
    byte_mask clicking = b_is(lanes->phase, GG_PHASE_CLICK);
    byte_mask pushing = b_is(lanes->phase, GG_PHASE_PUSH);
    maze_steps steps = maze_find_steps(lanes);
    for (int p = 0; p < players; p++) {
        bytes dx, dy;
        maze_reach reach = maze_reach_of(lanes, &steps, p);
        maze_aim(lanes, p, checked.actions[p], &dx, &dy);
        byte_mask is_click = b_less(checked.actions[p], b_all(GG_MAZE_CLICKS));
        byte_mask legal =
            (clicking & is_click) | (pushing & ~is_click & maze_within(reach, dx, dy));
        bytes lowest_click = {0};
        if (rules.guard) {
            maze_guarded guarded = maze_guarded_for(lanes, players, p);
            legal &= ~(clicking & maze_is_guarded(&guarded, checked.actions[p]));
            lowest_click = b_keep(clicking, maze_legal_click(&guarded, b_all(0)));
        }
        checked.legal[p] = b_keep(legal, b_all(1));
        checked.lowest_legal[p] =
            b_select(pushing, maze_lowest_push(lanes, p, reach), lowest_click);
    }
    return checked;
}

/* Each lane's phase; one that the step's mask leaves out seems to be over. */
GG_INLINE bytes phases_to_play(const batch_job *job, span here) {
    if (!job->step.mask) return here.lanes->phase;
    bytes mask = {0};
    copy_lanes(&mask, job->step.mask + here.first, here.count, LANES);
    return b_select(b_is(mask, 0), b_all(GG_PHASE_OVER), here.lanes->phase);
}

/* Finds illegal actions, and reports or replaces them. A job with an output only validates. */
GG_INLINE void find_illegal_span(batch_job *job, span here, maze_rules rules) {
    checked_actions checked = check_actions(job, here, rules);
    if (job->output) {
        b_store_columns(OUTPUT(uint8_t, job, here.first, rules.players), checked.legal, here.count,
                        rules.players);
        return;
    }
    bytes replaced[GG_MAZE_MAX_PLAYERS];
    byte_mask playing = ~b_is(phases_to_play(job, here), GG_PHASE_OVER);
    uint64_t faulty = 0;
    for (int p = 0; p < rules.players; p++) {
        byte_mask wrong = b_is(checked.legal[p], 0) & playing;
        checked.actions[p] = b_select(wrong, checked.lowest_legal[p], checked.actions[p]);
        replaced[p] = b_keep(wrong, b_all(1));
        faulty |= b_bits(wrong);
    }
    size_t at = here.first * rules.players;
    if (job->step.played)
        b_store_columns(job->step.played + at, checked.actions, here.count, rules.players);
    else if (faulty)
        job_report_illegal(job, here.first + (size_t)__builtin_ctzll(faulty));
    if (job->step.replaced)
        b_store_columns(job->step.replaced + at, replaced, here.count, rules.players);
}

GG_INLINE void move_span(batch_job *job, span here, maze_rules rules) {
    maze_lanes *lanes = here.lanes;
    const gg_step_options *step = &job->step;
    bytes actions[GG_MAZE_MAX_PLAYERS], dx[GG_MAZE_MAX_PLAYERS], dy[GG_MAZE_MAX_PLAYERS];
    prefetch_ahead(lanes, offsetof(maze_lanes, clicked));
    b_load_columns(actions, job->input + here.first * rules.players, here.count, rules.players);
    bytes phases = phases_to_play(job, here);
    byte_mask clicking = b_is(phases, GG_PHASE_CLICK), pushing = b_is(phases, GG_PHASE_PUSH);
    if (b_bits(clicking)) maze_click(lanes, rules, actions, clicking);
    for (int p = 0; p < rules.players; p++) maze_aim(lanes, p, actions[p], &dx[p], &dy[p]);
    uint64_t ended = maze_push(lanes, rules, dx, dy, pushing);

    bytes over = b_keep(b_is(lanes->phase, GG_PHASE_OVER), b_all(1));
    bytes won = b_keep(maze_on_centre(lanes, rules.players), over);
    if (step->terminated) b_store(step->terminated + here.first, won, here.count);
    if (step->truncated) b_store(step->truncated + here.first, over - won, here.count);
    EACH_BIT(lane, step->rewards ? ended : 0) {
        float *rewards = step->rewards + (here.first + lane) * rules.players;
        unsigned winners = maze_lane_winners(lanes, rules.players, lane);
        if (step->reward == GG_REWARD_OUTCOME)
            write_outcome(rewards, winners, rules.players);
        else
            for (int p = 0; p < rules.players; p++) rewards[p] = (float)(winners >> p & 1);
    }
}

BLOCK_TASK(find_illegal)
BLOCK_TASK(move)

static void validate(batch_job *job, size_t first, size_t stop) { find_illegal(job, first, stop); }

/* Bit s: the cube in this lane can be pushed to square s. */
GG_INLINE uint32_t push_targets(const maze_reach *reach, int cube, size_t lane) {

    uint32_t in_row =
        (2u << (cube + B_LANE(reach->right, lane))) - (1u << (cube - B_LANE(reach->left, lane)));
    uint32_t between = (2u << (cube + GG_MAZE_SIDE * B_LANE(reach->up, lane))) -
                       (1u << (cube - GG_MAZE_SIDE * B_LANE(reach->down, lane)));
    return in_row | (between & MAZE_LEFT_EDGE << cube % GG_MAZE_SIDE);
}

static void unmark_guarded(uint8_t *masks, span here, int players) {
    for (int p = 0; p < players; p++) {
        maze_guarded guarded = maze_guarded_for(here.lanes, players, p);
        for (size_t lane = 0; lane < here.count; lane++)
            for (int i = 0; i < guarded.length; i++) {
                int column = B_LANE(guarded.columns[i], lane);
                if (column != NO_COLUMN)
                    __builtin_memset(masks + (lane * players + p) * GG_MAZE_ACTIONS + 2 * column, 0,
                                     2);
            }
    }
}

static void legal_mask(batch_job *job, size_t first, size_t stop) {
    int players = job->batch->players;
    EACH_SPAN(here, job, first, stop) {
        maze_steps steps = maze_find_steps(here.lanes);
        maze_reach reach[GG_MAZE_MAX_PLAYERS];
        for (int p = 0; p < players; p++) reach[p] = maze_reach_of(here.lanes, &steps, p);
        uint8_t *masks = OUTPUT(uint8_t, job, here.first, players *GG_MAZE_ACTIONS);
        uint8_t *mask = masks;
        for (size_t lane = 0; lane < here.count; lane++)
            for (int p = 0; p < players; p++, mask += GG_MAZE_ACTIONS) {
                int phase = B_LANE(here.lanes->phase, lane);
                uint32_t if_pushing = -(uint32_t)(phase == GG_PHASE_PUSH);
                int cube = maze_lane_cube(here.lanes, p, lane);
                uint32_t targets = push_targets(&reach[p], cube, lane) & if_pushing;
                __builtin_memset(mask, phase == GG_PHASE_CLICK, GG_MAZE_CLICKS);
                for (int s = 0; s < 24; s += 8)
                    spread_bits(mask + GG_MAZE_CLICKS + s, targets >> s);
                mask[GG_MAZE_ACTIONS - 1] = (uint8_t)(targets >> 24);
            }
        if (job->batch->new_game.maze.guard) unmark_guarded(masks, here, players);
    }
}

static void choose(batch_job *job, size_t first, size_t stop) {
    maze_rules rules = maze_rules_of(&job->batch->new_game.maze);
    size_t players = (size_t)rules.players;
    words slips[2] = {w_all(job->choice), w_all(job->choice)};
    EACH_SPAN(here, job, first, stop) {
        stream_lanes streams[2] = {0};
        bytes picked = {0};
        EACH_BIT(lane, b_bits(~b_is(here.lanes->phase, GG_PHASE_OVER))) {
            size_t game = here.first + lane;
            streams_put(&streams[lane % 2], lane / 2,
                        stream_for_key(seed_key(job->seeds[game]), 0));
            B_LANE(picked, lane) = (uint8_t)picked_actions(job->input, game, players);
        }
        for (int phase = GG_PHASE_CLICK; phase <= GG_PHASE_PUSH; phase++)
            for (int p = 0; p < rules.players; p++) {
                bytes asking = b_keep(b_is(here.lanes->phase, phase), picked >> p & 1);
                uint64_t asked = b_bits(b_is(asking, 1));
                if (!asked) continue;
                bytes actions = PER_KERNEL(gg_maze_quick_lanes)(here.lanes, &rules, phase, p, slips,
                                                                streams, asking);
                EACH_BIT(lane, asked)
                    OUTPUT(uint8_t, job, here.first + lane, players)[p] = B_LANE(actions, lane);
            }
    }
}

gg_playout PER_KERNEL(gg_maze_playout);

const gg_game_kernel PER_KERNEL(gg_maze_kernel) = GAME_KERNEL(PER_KERNEL(gg_maze_playout));
