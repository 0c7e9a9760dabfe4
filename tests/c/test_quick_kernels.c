/* Every kernel against the plain rules: in matches with any bots and set-up, and quick in batches.
 */
#include "engine/engine.h"
#include "games/common/bot.h"
#include "games/maze/bots/quick.h"
#include "games/zbot/bots/quick.h"
#include "samples.h"

#ifndef KERNELS_EVERY
#define KERNELS_EVERY 1
#endif

/* The digests of the default games of seed 1. Stored runs replay by them, so they never change. */
#define ZBOT_DIGEST UINT64_C(7223625349260092104)
#define MAZE_DIGEST UINT64_C(11070339281042508158)

static gg_bot_options quick_with(int slip) {
    gg_bot_options options;
    gg_bot_defaults(&options, sizeof options);
    options.kind = GG_BOT_QUICK, options.slip = slip;
    return options;
}

enum { MOST_GAMES = 300 };

typedef struct {
    gg_tally tally;
    gg_standings standings;
    gg_result results[MOST_GAMES];
    uint64_t action_hashes[MOST_GAMES]; /* by index, round the end */
    heat_maps heat;
} outcome;

static int hash_actions(void *context, uint64_t index, const uint16_t *actions, size_t count) {
    uint64_t *hash = &((outcome *)context)->action_hashes[index % MOST_GAMES];
    CHECK(count && !*hash);
    for (size_t i = 0; i < count; i++) *hash = split_mix(*hash ^ actions[i]);
    return 0;
}

static match_report play(outcome *got, const gg_game_type *type, const void *start,
                         gg_lineup lineup, gg_run_options options) {
    match_report report;
    memset(got, 0, sizeof *got);
    lineup.context = got;
    options.results = options.first_game % 2 ? got->results : NULL;
    match_extras extras = {.heat = options.first_game > 6 ? &got->heat : NULL, .report = &report};
    CHECK(!gg_match(type, start, &lineup, &options, &got->tally, &got->standings, &extras));
    return report;
}

/* A set is in the order that its games ended, and so a full one may hold any of them. */
static uint64_t hash_of_set(const game_set *set) {
    uint64_t hash = (uint64_t)set->count;
    for (int i = 0; i < set->count && set->count < GAME_SET_SIZE; i++) hash += set->fingerprints[i];
    return hash;
}

static bool may_repeat(game_summary start, const gg_lineup *lineup) {
    for (int seat = 0; seat < start.players; seat++) {
        const gg_bot_options *bot = lineup->bots[lineup->seats[seat]];
        if (bot && bot->kind == GG_BOT_GREEDY) return true;
    }
    return start.in_setup && lineup->setup != GG_SETUP_RANDOM;
}

/* Returns the digest. */
static uint64_t check_match(const gg_game_type *type, const void *start, gg_lineup lineup,
                            int games, int first_game) {
    static outcome plain, lanes;
    gg_run_options options;
    gg_run_defaults(&options, sizeof options);
    options.seed = 1, options.games = (uint64_t)games, options.first_game = (uint64_t)first_game;
    lineup.played = watched_lineup().played;
    match_report of_plain = play(&plain, type, start, lineup, options);
    CHECK(!of_plain.kernel);
    lineup.played = NULL;
    for (int k = 0; (options.kernel = gg_kernel_name(k)); k++) {
        options.threads = 1 + (k + games) % 3;
        match_report of_lanes = play(&lanes, type, start, lineup, options);
        CHECK(of_lanes.kernel && !strcmp(of_lanes.kernel, options.kernel));
        CHECK_EQUAL(lanes.tally.digest, plain.tally.digest);
        CHECK_SAME(lanes, plain);
        if (may_repeat(type->summary(start), &lineup))
            CHECK_EQUAL(hash_of_set(&of_lanes.different), hash_of_set(&of_plain.different));
    }
    return plain.tally.digest;
}

static gg_zbot partly_set_up(gg_zbot game) {
    gg_stream stream = gg_stream_for((uint64_t)any_between(0, 999), 0);
    int stage = any_between(0, 2), picks = stage ? game.to_shade : 0;
    if (stage)
        picks = stage == 1 ? any_between(0, picks) : picks + any_between(0, game.players - 1);
    while (picks--) CHECK(!gg_zbot_play(&game, gg_zbot_random_action(&game, &stream)));
    return game;
}

static void kernels_play_the_plain_games(void) {
    gg_bot_options steady = quick_with(0), shaky = quick_with(3000), greedy = quick_with(1000);
    greedy.kind = GG_BOT_GREEDY;
    static const struct {
        int first, last;
    } CASTS[] = {{0, 0}, {2, 2}, {0, 2}, {0, 3}, {2, 3}}; /* bot 2 is random */
    for (int trial = 0; trial < 126; trial += KERNELS_EVERY * KERNELS_EVERY / 2 + 1) {
        DESCRIBE("in trial %d", trial);
        gg_lineup lineup;
        gg_lineup_defaults(&lineup, sizeof lineup);
        lineup.bots[0] = &steady, lineup.bots[1] = &shaky, lineup.rotate = any_between(0, 1);
        lineup.bots[3] = &greedy;
        greedy.turned = any_between(0, 1);
        for (int p = 0; p < GG_MAX_PLAYERS; p++)
            lineup.seats[p] = any_between(CASTS[trial % 5].first, CASTS[trial % 5].last);
        lineup.setup = any_between(GG_SETUP_RANDOM, GG_SETUP_BOTS);
        if (any_between(0, 1)) lineup.finished = hash_actions;
        int first_game = any_between(0, 9);

        gg_zbot zbot = any_new_zbot(trial % 3 ? 2 + trial % 7 : 2);
        if (!zbot.idle_limit) zbot.idle_limit = 100;
        zbot = any_between(0, 2) ? partly_set_up(zbot) : any_race_like(&zbot);
        check_match(&gg_zbot_type, &zbot, lineup, trial % 16 ? 5 : 70, first_game);

        gg_maze maze = any_new_maze(2 + trial % 3);
        maze.round_limit = (uint16_t)any_between(1, 12);
        if (any_between(0, 1)) maze = with_guard(maze);
        if (any_between(0, 1)) maze = any_maze_like(&maze);
        check_match(&gg_maze_type, &maze, lineup, trial % 16 ? 7 : 140, first_game);
    }
}

static void the_default_games_never_change(void) {
    DESCRIBE("in the default games");
    gg_bot_options quick = quick_with(0);
    gg_lineup lineup;
    gg_lineup_defaults(&lineup, sizeof lineup);
    lineup.bots[0] = &quick;
    gg_zbot zbot;
    gg_maze maze;
    gg_zbot_init(&zbot, NULL), gg_maze_init(&maze, NULL);
    CHECK_EQUAL(check_match(&gg_zbot_type, &zbot, lineup, MOST_GAMES, 0), ZBOT_DIGEST);
    CHECK_EQUAL(check_match(&gg_maze_type, &maze, lineup, MOST_GAMES, 0), MAZE_DIGEST);
}

static void long_matches_of_few_games_are_compared_throughout(void) {
    DESCRIBE("in the repeated races");
    gg_bot_options greedy = quick_with(10);
    greedy.kind = GG_BOT_GREEDY;
    gg_lineup lineup = {sizeof lineup, .rotate = 1, .bots = {&greedy}};
    gg_zbot zbot;
    gg_zbot_init(&zbot, NULL);
    gg_stream stream = gg_stream_for(1, 0);
    gg_zbot_random_setup(&zbot, &stream);
    check_match(&gg_zbot_type, &zbot, lineup, MOST_GAMES, 0);
}

static int refuse_the_third(void *calls, uint64_t index, const uint16_t *actions, size_t count) {
    return (void)index, (void)actions, (void)count, ++*(int *)calls == 3;
}

static void a_refused_game_is_the_last(void) {
    gg_zbot zbot;
    gg_maze maze;
    gg_zbot_init(&zbot, NULL);
    gg_maze_init(&maze, NULL);
    gg_run_options options = {sizeof options, .games = 1000, .threads = 1};
    for (int k = 0; (options.kernel = gg_kernel_name(k)); k++)
        for (int game = 0; game < 2; game++) {
            DESCRIBE("in the refused match on %s", options.kernel);
            int calls = 0;
            gg_lineup lineup = {sizeof lineup, .context = &calls, .finished = refuse_the_third};
            gg_tally tally;
            gg_status status = game ? gg_maze_match(&maze, &lineup, &options, &tally, NULL)
                                    : gg_zbot_match(&zbot, &lineup, &options, &tally, NULL);
            CHECK_EQUAL(status, GG_STOPPED);
            CHECK_EQUAL(calls, 3);
            CHECK_EQUAL(tally.games, 0);
        }
}

enum { BATCH = 70, LEFT_ALONE = 99 };

/* Every slot holds another position, so the lanes' lists differ in length. */
static void check_batches(const char *kernel, gg_bot *bot, int players) {
    gg_zbot new_zbot = any_new_zbot(players), zbots[BATCH];
    gg_maze new_maze = any_new_maze(2 + players % 3), mazes[BATCH];
    if (any_between(0, 1)) new_maze = with_guard(new_maze);
    gg_zbot_options zbot_rules = {sizeof zbot_rules,  players, new_zbot.width,
                                  new_zbot.height,    1,       new_zbot.corners,
                                  new_zbot.idle_limit};
    gg_maze_options maze_rules = {sizeof maze_rules, new_maze.players, new_maze.clicks,
                                  new_maze.round_limit, new_maze.guard};
    gg_batch_options options = {sizeof options, .kernel = kernel};
    gg_batch *zbot_batch, *maze_batch;
    CHECK(!gg_zbot_batch_new(BATCH, &zbot_rules, &options, &zbot_batch));
    CHECK(!gg_maze_batch_new(BATCH, &maze_rules, &options, &maze_batch));
    uint64_t seeds[BATCH];
    uint8_t mask[BATCH * GG_MAZE_MAX_PLAYERS], steers[BATCH], actions[sizeof mask];
    for (size_t i = 0; i < sizeof mask; i++) mask[i] = any_between(0, 4) > 0;
    for (size_t i = 0; i < BATCH; i++) {
        seeds[i] = (uint64_t)any_between(0, 1 << 30);
        zbots[i] = any_race_like(&new_zbot), mazes[i] = any_maze_like(&new_maze);
        CHECK(!gg_zbot_batch_set(zbot_batch, i, &zbots[i]));
        CHECK(!gg_maze_batch_set(maze_batch, i, &mazes[i]));
    }
    memset(steers, LEFT_ALONE, sizeof steers), memset(actions, LEFT_ALONE, sizeof actions);
    CHECK(!gg_batch_choose(zbot_batch, bot, seeds, mask, steers));
    CHECK(!gg_batch_choose(maze_batch, bot, seeds, mask, actions));
    for (int i = 0; i < BATCH; i++) {
        gg_stream stream = gg_stream_for(seeds[i], 0);
        int wanted = LEFT_ALONE;
        if (mask[i]) CHECK(!gg_zbot_choose(bot, &zbots[i], &stream, &wanted));
        CHECK_EQUAL(steers[i], wanted);
        stream = gg_stream_for(seeds[i], 0);
        for (int p = 0, at = i * new_maze.players; p < new_maze.players; p++, at++) {
            wanted = LEFT_ALONE;
            if (mask[at]) CHECK(!gg_maze_choose(bot, &mazes[i], p, &stream, &wanted));
            CHECK_EQUAL(actions[at], wanted);
        }
    }
    gg_batch_free(zbot_batch), gg_batch_free(maze_batch);
}

static void batches_choose_as_one_game_does(void) {
    for (int k = 0; gg_kernel_name(k); k++)
        for (int trial = 0; trial < 21; trial += KERNELS_EVERY) {
            DESCRIBE("in batch %d on %s", trial, gg_kernel_name(k));
            gg_bot_options options = quick_with(trial % 2 * 2500);
            uint8_t memory[256];
            gg_bot *bot;
            CHECK(!gg_bot_init(memory, sizeof memory, &options, &bot));
            CHECK(!gg_kernel_find(gg_kernel_name(k), &bot->kernel));
            check_batches(gg_kernel_name(k), bot, 2 + trial % 7);
        }
}

/* Many lanes take a detour at once here, and some steers lead where no point can be reached. */
static void kernels_find_the_plain_detours(void) {
    gg_bot_options quick = quick_with(0);
    gg_lineup lineup;
    gg_lineup_defaults(&lineup, sizeof lineup);
    lineup.bots[0] = &quick;
    for (int trial = 0; trial < 24; trial += KERNELS_EVERY) {
        DESCRIBE("among walls %d", trial);
        gg_zbot_options rules = {sizeof rules, 2 + trial % 3, 16, 16, 3, trial % 2, 60};
        gg_zbot game;
        do {
            gg_stream stream = gg_stream_for((uint64_t)any_between(0, 9999), 0);
            CHECK(!gg_zbot_init(&game, &rules));
            gg_zbot_random_setup(&game, &stream);
            for (int wall = 0; wall < 10 * trial; wall++) bb_add(&game.walls, any_between(0, 255));
            game.walls = bb_without(game.walls, game.points);
        } while (gg_zbot_start_race(&game, NULL) || game.end);
        check_match(&gg_zbot_type, &game, lineup, 40, 0);
    }
}

/* ---- The network, written out square by square and unit by unit ---- */

static int time_to(const gg_racer *racer, int x, int y) {
    static const int TIMES[16] = {4, 6, 7, 8, 10, 11, 12, 13, 14, 15, 16, 17, 18, 18, 19, 20};
    int dx = x - square_x(racer->square) - 2 * racer->vx;
    int dy = y - square_y(racer->square) - 2 * racer->vy;
    return TIMES[smaller(larger(abs(dx), abs(dy)), 15)] + STUN_TIME * racer->stunned;
}

static int kind_of_point(const gg_zbot *game, int player, int x, int y) {
    int soonest = INT16_MAX;
    for (int p = 0; p < game->players; p++)
        if (p != player) soonest = smaller(soonest, time_to(&game->racers[p], x, y));
    int lead = soonest - time_to(&game->racers[player], x, y);
    return KIND_LATE + (lead >= LEAST_CLOSE_LEAD) + (lead >= LEAST_EARLY_LEAD);
}

/* Adds the row of a square, unless it is a wall that is out of sight. */
static void see(zbot_view *view, const gg_racer *own, int kind, int x, int y) {
    gg_cell speed = turned_vector(view->turning, own->vx, own->vy);
    gg_cell offset = turned_vector(view->turning, x - square_x(own->square) - own->vx,
                                   y - square_y(own->square) - own->vy);
    bool is_wall = kind == KIND_WALL || kind == KIND_SOLID_WALL;
    if (is_wall && larger(abs(offset.x), abs(offset.y)) > WALL_SIGHT) return;
    int velocity =
        octant_number(smaller(speed.x, MOST_SEEN_SPEED), smaller(speed.y, MOST_SEEN_SPEED));
    int place = SIGHT_SIDE * (SIGHT + clamped(offset.y, -SIGHT, SIGHT)) + SIGHT +
                clamped(offset.x, -SIGHT, SIGHT);
    view->rows[view->count++] =
        (uint16_t)(kind * ROWS_PER_KIND + velocity * ROWS_PER_VELOCITY + place);
}

static zbot_view plain_view(const gg_zbot *game, int player, unsigned draw) {
    const gg_racer *own = &game->racers[player];
    zbot_view view = {.turning = turning_for(own->vx, own->vy, draw)};
    int x = view.turning & MIRROR_X ? 0 : game->width - 1;
    int y = view.turning & MIRROR_Y ? 0 : game->height - 1;
    see(&view, own, KIND_CORNER, x, y);
    see(&view, own, KIND_CORNER, game->width - 1 - x, game->height - 1 - y);
    EACH_SQUARE(s, game->walls) see(&view, own, kind_of_walls(game), s % 16, s / 16);
    EACH_SQUARE(s, game->points)
        see(&view, own, kind_of_point(game, player, s % 16, s / 16), s % 16, s / 16);
    return view;
}

static int plain_score(const network_row *table, const uint16_t *rows, int count,
                       const action_weights weights) {
    int score = 0;
    for (int unit = 0; unit < NETWORK_WIDTH; unit++) {
        int sum = 0;
        for (int i = 0; i < count; i++) sum += table[rows[i]][unit];
        score += clamped(sum, 0, MOST_HIDDEN) * weights[unit][0] / 256;
    }
    return score;
}

static void check_zbot_scores(int kernel, const gg_zbot *game, int player, unsigned draw) {
    const zbot_quick_tables *tables = &gg_zbot_quick.tables;
    zbot_view wanted = plain_view(game, player, draw), view;
    KERNEL_FUNCTION(gg_zbot_quick_view, kernel)(game, player, draw, &view);
    CHECK_EQUAL(view.count, wanted.count);
    for (int i = 0; i < view.count; i++) CHECK_EQUAL(view.rows[i], wanted.rows[i]);
    int scores[GG_ZBOT_STEERS];
    KERNEL_FUNCTION(gg_zbot_quick_scores, kernel)(&gg_zbot_quick.tables, game, player, draw,
                                                  scores);
    for (int seen = 0; seen < GG_ZBOT_STEERS; seen++)
        CHECK_EQUAL(scores[unturned_steer(view.turning, seen)],
                    plain_score(tables->rows, view.rows, view.count, tables->steers[seen]));
}

static void check_maze_scores(int kernel, const gg_maze *game, int player, unsigned draw) {
    if (gg_maze_forced_action(game, player) >= 0) return;
    const maze_quick_tables *tables = &gg_maze_quick.tables;
    int scores[GG_MAZE_MAX_PLAYERS][GG_MAZE_CLICKS];
    int first = game->phase == GG_PHASE_PUSH ? GG_MAZE_CLICKS : 0;
    uint16_t shares[GG_MAZE_MAX_PLAYERS];
    KERNEL_FUNCTION(gg_maze_quick_estimate, kernel)(&gg_maze_quick.tables, game, draw, scores,
                                                    shares);
    maze_view view;
    gg_maze_quick_view(game, player, draw, &view);
    EACH_BIT(seen, view.allowed)
        CHECK_EQUAL(
            scores[player][maze_action_of(game, &view, seen) - first],
            plain_score(tables->rows, view.rows, view.count, tables->actions[first + seen]));
}

static void one_game_gets_the_plain_scores(void) {
    for (int trial = 0; trial < 420; trial += KERNELS_EVERY) {
        gg_zbot zbot = any_new_zbot(2 + trial % 7);
        gg_maze maze = any_new_maze(2 + trial % 3);
        zbot = any_race_like(&zbot);
        maze = any_maze_like(&maze);
        unsigned draw = (unsigned)any_between(0, 65535);
        for (int k = 0, kernel; gg_kernel_name(k); k++) {
            DESCRIBE("in position %d on %s", trial, gg_kernel_name(k));
            CHECK(!gg_kernel_find(gg_kernel_name(k), &kernel));
            check_zbot_scores(kernel, &zbot, any_between(0, zbot.players - 1), draw);
            check_maze_scores(kernel, &maze, any_between(0, maze.players - 1), draw);
        }
    }
}

int main(void) {
    one_game_gets_the_plain_scores();
    kernels_find_the_plain_detours();
    kernels_play_the_plain_games();
    long_matches_of_few_games_are_compared_throughout();
    a_refused_game_is_the_last();
    batches_choose_as_one_game_does();
    the_default_games_never_change();
}
