/* Matches: the plain rules against the kernels, threads against one, and the caller's own bots. */
#include "samples.h"

static gg_run_options run_of(uint64_t games, int threads) {
    gg_run_options options;
    gg_run_defaults(&options, sizeof options);
    options.games = games, options.threads = threads, options.seed = 5, options.first_game = 3;
    return options;
}

static void random_bots_play_the_kernels_games(void) {
    for (int trial = 0; trial < 24; trial++) {
        DESCRIBE("in trial %d", trial);
        gg_run_options options = run_of(30, 1 + trial % 3);
        gg_zbot zbot = any_new_zbot(2 + trial % 7);
        gg_maze maze = any_new_maze(2 + trial % 3);
        if (trial % 2) zbot = any_race_like(&zbot), maze = any_maze_like(&maze);
        gg_tally plain, lanes;
        CHECK(!gg_zbot_match(&zbot, NULL, &options, &plain, NULL));
        CHECK(!gg_zbot_simulate(&zbot, &options, &lanes));
        CHECK_SAME(plain, lanes);
        CHECK(!gg_maze_match(&maze, NULL, &options, &plain, NULL));
        CHECK(!gg_maze_simulate(&maze, &options, &lanes));
        CHECK_SAME(plain, lanes);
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

int main(void) {
    random_bots_play_the_kernels_games();
    a_stopped_match_equals_a_short_one_on_one_thread();
    a_callers_bot_may_stop_but_not_cheat();
}
