/* Matches: the plain rules against the kernels, threads against one, and the caller's own bots. */
#include "engine/engine.h"
#include "samples.h"

static gg_run_options run_of(uint64_t games, int threads) {
    gg_run_options options;
    gg_run_defaults(&options, sizeof options);
    options.games = games, options.threads = threads, options.seed = 5, options.first_game = 3;
    return options;
}

static void random_bots_play_the_kernels_games(void) {
    gg_lineup watched = watched_lineup();
    for (int trial = 0; trial < 24; trial++) {
        DESCRIBE("in trial %d", trial);
        gg_run_options options = run_of(30, 1 + trial % 3);
        gg_zbot zbot = any_new_zbot(2 + trial % 7);
        gg_maze maze = any_new_maze(2 + trial % 3);
        if (trial % 2) zbot = any_race_like(&zbot), maze = any_maze_like(&maze);
        gg_tally plain, lanes;
        CHECK(!gg_zbot_match(&zbot, &watched, &options, &plain, NULL));
        CHECK(!gg_zbot_simulate(&zbot, &options, &lanes));
        CHECK_SAME(plain, lanes);
        CHECK(!gg_maze_match(&maze, &watched, &options, &plain, NULL));
        CHECK(!gg_maze_simulate(&maze, &options, &lanes));
        CHECK_SAME(plain, lanes);
    }
}

static heat_maps heats[2];

/* The watched lineup is played by the plain rules, and the other one on a kernel. */
static void check_heat_maps(const gg_game_type *type, const void *start, int threads) {
    gg_lineup lineups[2] = {watched_lineup()};
    gg_lineup_defaults(&lineups[1], sizeof lineups[1]);
    gg_run_options options = run_of(70, threads);
    memset(heats, 0, sizeof heats);
    for (int i = 0; i < 2; i++) {
        gg_tally tally;
        match_report report;
        CHECK(!gg_match(type, start, &lineups[i], &options, &tally, NULL,
                        &(match_extras){.heat = &heats[i], .report = &report}));
        CHECK(i ? !strcmp(report.kernel, gg_kernel_name(0)) : !report.kernel);
    }
    CHECK_SAME(heats[0], heats[1]);
    uint64_t marks = 0;
    for (int layer = 0; layer < HEAT_LAYERS; layer++)
        for (int s = 0; s < HEAT_SQUARES; s++) marks += heats[0].counts[0][layer][s].games;
    CHECK(marks);
}

static void kernels_count_the_heat_maps_of_the_plain_rules(void) {
    for (int trial = 0; trial < 8; trial++) {
        DESCRIBE("in heat map %d", trial);
        gg_zbot zbot = any_new_zbot(2 + trial % 7);
        gg_maze maze = any_new_maze(2 + trial % 3);
        if (trial % 2) zbot = any_race_like(&zbot), maze = any_maze_like(&maze);
        check_heat_maps(&gg_zbot_type, &zbot, 1 + trial % 3);
        check_heat_maps(&gg_maze_type, &maze, 1 + trial % 3);
    }
}

static int lowest_legal(void *context, uint64_t index, int bot, const void *game, int player) {
    uint16_t actions[GG_MAZE_CLICKS];
    (void)context, (void)index, (void)bot;
    return gg_maze_legal_actions(game, player, actions) ? actions[0] : -1;
}

static int lowest_legal_in_batch(void *context, int bot, gg_batch *batch, const uint8_t *players,
                                 uint8_t *actions) {
    for (size_t i = 0; i < gg_batch_size(batch); i++) {
        gg_maze game;
        CHECK(!gg_maze_batch_get(batch, i, &game));
        actions[i] = (uint8_t)lowest_legal(context, 0, bot, &game, players[i]);
    }
    gg_batch_free(batch);
    return 0;
}

static int ignore_actions(void *context, uint64_t index, const uint16_t *actions, size_t count) {
    return (void)context, (void)index, !actions || !count;
}

static void a_batched_bot_plays_the_games_of_a_single_one(void) {
    DESCRIBE("with a batched bot");
    gg_maze_options rules = {sizeof rules, 4, GG_CLICKS_ADD, 2, 0};
    gg_maze start;
    gg_batch *model;
    CHECK(!gg_maze_init(&start, &rules) && !gg_maze_batch_new(0, &rules, NULL, &model));
    gg_bot_options random = {.struct_size = sizeof random, .kind = GG_BOT_RANDOM};
    gg_lineup lineup = {sizeof lineup, .rotate = 1, .seats = {1}, .bots = {NULL, &random},
                        .finished = ignore_actions};
    gg_run_options options = run_of(BATCHED_GAMES + 9, 2);
    gg_tally batched, single;
    memset(heats, 0, sizeof heats);
    match_extras extras = {&heats[0], 1, model, .choose = lowest_legal_in_batch};
    CHECK(!gg_match(&gg_maze_type, &start, &lineup, &options, &batched, NULL, &extras));
    lineup.choose = lowest_legal, extras = (match_extras){.heat = &heats[1]};
    CHECK(!gg_match(&gg_maze_type, &start, &lineup, &options, &single, NULL, &extras));
    CHECK_SAME(batched, single);
    CHECK_SAME(heats[0], heats[1]);
    gg_batch_free(model);
}

enum { LISTED = 40 };

typedef struct {
    const gg_zbot *zbot; /* one of these two is the start */
    const gg_maze *maze;
    gg_result results[LISTED];
} replays;

static int replay(void *context, uint64_t index, const uint16_t *actions, size_t count) {
    replays *all = context;
    gg_result *result = &all->results[index - 3];
    if (all->zbot) {
        gg_zbot game = *all->zbot;
        for (size_t i = 0; i < count; i++) {
            result->moves += game.phase == GG_PHASE_RACE;
            CHECK(!gg_zbot_play(&game, actions[i]));
        }
        for (int p = 0; p < game.players; p++) result->scores[p] = game.racers[p].score;
        result->end = game.end, result->winners = (uint8_t)gg_zbot_winners(&game);
        return 0;
    }
    gg_maze game = *all->maze;
    for (size_t i = 0; i < count;) {
        int step[GG_MAZE_MAX_PLAYERS];
        for (int p = 0; p < game.players; p++) step[p] = actions[i++];
        CHECK(!gg_maze_play(&game, step));
    }
    *result = (gg_result){game.round, {0}, game.end, (uint8_t)gg_maze_winners(&game), {0}};
    return 0;
}

static void each_games_actions_lead_to_its_result(void) {
    for (int trial = 0; trial < 4; trial++) {
        DESCRIBE("in listing %d", trial);
        gg_zbot zbot = any_new_zbot(2 + 3 * trial / 2);
        gg_maze maze = any_new_maze(2 + trial % 3);
        replays replayed = {.zbot = trial % 2 ? NULL : &zbot, .maze = &maze};
        gg_lineup lineup;
        gg_lineup_defaults(&lineup, sizeof lineup);
        lineup.finished = replay, lineup.context = &replayed;
        gg_run_options options = run_of(LISTED, 2);
        gg_result plain[LISTED], lanes[LISTED];
        gg_tally tally;
        options.results = plain;
        CHECK(!(replayed.zbot ? gg_zbot_match(&zbot, &lineup, &options, &tally, NULL)
                              : gg_maze_match(&maze, &lineup, &options, &tally, NULL)));
        options.results = lanes;
        CHECK(!(replayed.zbot ? gg_zbot_simulate(&zbot, &options, &tally)
                              : gg_maze_simulate(&maze, &options, &tally)));
        CHECK_SAME(plain, replayed.results), CHECK_SAME(plain, lanes);
    }
}

enum { IN_BLOCKS = 700 };

typedef struct {
    uint64_t hashes[IN_BLOCKS]; /* of each game's actions */
    gg_result results[IN_BLOCKS];
    uint64_t games, refused_from;
} kept_games;

static int hash_finished(void *context, uint64_t index, const uint16_t *actions, size_t count) {
    uint64_t *hash = &((kept_games *)context)->hashes[index - 3];
    for (size_t i = 0; i < count; i++) *hash = split_mix(*hash ^ actions[i]);
    return 0;
}

static int hash_block(void *context, const game_block *block) {
    kept_games *kept = context;
    CHECK_EQUAL(block->first_game, 3 + kept->games);
    if (kept->games >= kept->refused_from) return 1;
    for (uint32_t game = 0; game < block->games; game++) {
        uint64_t *hash = &kept->hashes[kept->games];
        for (uint32_t i = 0; i < block->setup_length; i++)
            *hash =
                split_mix(*hash ^ (uint64_t)block->setup_actions[game * block->setup_length + i]);
        for (int32_t i = block->offsets[game]; i < block->offsets[game + 1]; i++)
            *hash = split_mix(*hash ^ (uint64_t)block->actions[i]);
        kept->results[kept->games++] = block->results[game];
    }
    return 0;
}

static void check_blocks(const gg_game_type *type, const void *start, int threads) {
    static kept_games plain, kept;
    plain = (kept_games){.games = IN_BLOCKS, .refused_from = IN_BLOCKS};
    kept = (kept_games){.refused_from = IN_BLOCKS};
    gg_lineup lineup = watched_lineup();
    lineup.finished = hash_finished;
    lineup.context = &plain;
    gg_run_options options = run_of(IN_BLOCKS, threads);
    options.results = plain.results;
    gg_tally tally;
    CHECK(!gg_match(type, start, &lineup, &options, &tally, NULL, &(match_extras){0}));

    lineup = (gg_lineup){sizeof lineup, .context = &kept};
    options.results = NULL;
    match_extras extras = {.keep = hash_block, .keeps_moves = true};
    CHECK(!gg_match(type, start, &lineup, &options, &tally, NULL, &extras));
    CHECK_SAME(kept, plain);

    kept = (kept_games){.refused_from = 1};
    CHECK_EQUAL(gg_match(type, start, &lineup, &options, &tally, NULL, &extras), GG_STOPPED);
    CHECK(tally.games && tally.games == kept.games);
}

static void blocks_hold_the_counted_games_in_order(void) {
    for (int trial = 0; trial < 3; trial++) {
        DESCRIBE("in the blocks of trial %d", trial);
        gg_zbot zbot = any_new_zbot(2 + 3 * trial);
        gg_maze maze = any_new_maze(2 + trial);
        if (trial == 1) zbot = any_race_like(&zbot);
        check_blocks(&gg_zbot_type, &zbot, 1 + trial);
        check_blocks(&gg_maze_type, &maze, 1 + trial);
    }
}

static int stop_once_begun(void *context, uint64_t games) { return games && !context; }

static void a_stopped_match_equals_a_short_one_on_one_thread(void) {
    DESCRIBE("in the stopped match");
    gg_bot_options greedy;
    gg_bot_defaults(&greedy, sizeof greedy);
    greedy.kind = GG_BOT_GREEDY;
    gg_lineup lineup;
    gg_lineup_defaults(&lineup, sizeof lineup);
    lineup.rotate = 1, lineup.seats[1] = 1, lineup.bots[1] = &greedy;
    gg_zbot zbot;
    gg_zbot_init(&zbot, NULL);
    gg_run_options options = run_of(GG_MAX_MATCH_GAMES, 4);
    options.progress = stop_once_begun;
    gg_tally stopped, whole;
    gg_standings in_stopped, in_whole;
    CHECK_EQUAL(gg_zbot_match(&zbot, &lineup, &options, &stopped, &in_stopped), GG_STOPPED);
    options = run_of(stopped.games, 1);
    CHECK_EQUAL(gg_zbot_match(&zbot, &lineup, &options, &whole, &in_whole), GG_OK);
    CHECK_SAME(stopped, whole), CHECK_SAME(in_stopped, in_whole);
    CHECK_EQUAL(in_whole.bots[0].score + in_whole.bots[1].score, whole.games * GG_SCORE_OF_GAME);
    CHECK(in_whole.bots[1].wins > in_whole.bots[0].wins);

    greedy.kind = 9;
    CHECK_EQUAL(gg_zbot_match(&zbot, &lineup, &options, &whole, NULL), GG_BAD_ARGUMENT);
    lineup.bots[1] = NULL, lineup.seats[1] = GG_MAX_PLAYERS;
    CHECK_EQUAL(gg_zbot_match(&zbot, &lineup, &options, &whole, NULL), GG_BAD_ARGUMENT);
}

static int lowest_but_in_game_five(void *instead, uint64_t index, int bot, const void *game,
                                   int player) {
    uint16_t legal[GG_MAZE_CLICKS];
    CHECK(gg_maze_legal_actions(game, player, legal) && !bot);
    return index == 5 ? *(int *)instead : legal[0];
}

static void a_callers_bot_may_stop_but_not_cheat(void) {
    DESCRIBE("with the caller's bot");
    int instead = -1;
    gg_lineup lineup;
    gg_lineup_defaults(&lineup, sizeof lineup);
    lineup.choose = lowest_but_in_game_five, lineup.context = &instead;
    gg_maze maze;
    gg_maze_init(&maze, NULL);
    gg_run_options options = run_of(10, 4);
    gg_tally tally;
    CHECK_EQUAL(gg_maze_match(&maze, &lineup, &options, &tally, NULL), GG_STOPPED);
    CHECK(tally.games == 1 || tally.games == 2); /* games count in stretches */
    instead = GG_MAZE_CLICKS;
    CHECK_EQUAL(gg_maze_match(&maze, &lineup, &options, &tally, NULL), GG_ILLEGAL_ACTION);
}

static int raise_a1_and_stay(void *context, uint64_t index, int bot, const void *game, int player) {
    const gg_maze *maze = game;
    (void)context, (void)index, (void)bot;
    return maze->phase == GG_PHASE_CLICK ? 0 : GG_MAZE_CLICKS + maze->cubes[player];
}

static void a_game_without_end_is_too_long_to_keep(void) {
    DESCRIBE("in the game without end");
    gg_lineup lineup;
    gg_lineup_defaults(&lineup, sizeof lineup);
    lineup.choose = raise_a1_and_stay, lineup.finished = replay;
    gg_maze maze;
    gg_maze_init(&maze, NULL);
    maze.round_limit = 0;
    gg_run_options options = run_of(1, 1);
    gg_tally tally;
    CHECK_EQUAL(gg_maze_match(&maze, &lineup, &options, &tally, NULL), GG_TOO_LONG);
}

int main(void) {
    random_bots_play_the_kernels_games();
    a_stopped_match_equals_a_short_one_on_one_thread();
    each_games_actions_lead_to_its_result();
    blocks_hold_the_counted_games_in_order();
    a_callers_bot_may_stop_but_not_cheat();
    a_game_without_end_is_too_long_to_keep();
    kernels_count_the_heat_maps_of_the_plain_rules();
    a_batched_bot_plays_the_games_of_a_single_one();
}
