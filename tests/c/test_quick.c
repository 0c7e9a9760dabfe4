/* The quick bot by the plain rules: its memory, its fairness, its detours and its estimates. */
#include "games/maze/bots/quick.h"
#include "games/zbot/bots/quick.h"
#include "grid/stream.h"
#include "samples.h"

static gg_bot *quick;

static void it_needs_next_to_no_memory(void) {
    static uint8_t memory[192];
    gg_bot_options options;
    gg_bot_defaults(&options, sizeof options);
    options.kind = GG_BOT_QUICK;
    CHECK(!gg_bot_init(memory, sizeof memory, &options, &quick));
    CHECK(sizeof(zbot_quick_tables) + sizeof(maze_quick_tables) <= 2000000);
}

static void the_tables_keep_the_kernels_promises(void) {
    for (int unit = 0; unit < NETWORK_WIDTH; unit++) {
        CHECK(!gg_zbot_quick.tables.rows[BLANK_ROW][unit]);
        for (int row = 0; row < MAZE_ROWS; row++)
            CHECK(abs(gg_maze_quick.tables.rows[row][unit]) * MAZE_ROWS_PER_BYTE <= INT8_MAX);
    }
}

enum { DRAWS = 240 };

/* Two counts of DRAWS draws with equal odds differ by at most five standard deviations. */
static void check_alike(const int *ours, const int *theirs, int actions) {
    for (int a = 0; a < actions; a++)
        CHECK((ours[a] - theirs[a]) * (ours[a] - theirs[a]) <= 25 * (ours[a] + theirs[a]));
}

static void it_favours_no_direction(void) {
    for (int trial = 0; trial < 42; trial++) {
        DESCRIBE("in position %d", trial);
        gg_zbot zbot = any_new_zbot(2 + trial % 3);
        gg_maze maze = any_new_maze(2 + trial % 3);
        gg_stream stream = gg_stream_for(2, (uint64_t)trial);
        if (trial % 4 == 1) maze = with_guard(maze);
        if (trial % 3) zbot = any_race_like(&zbot), maze = any_maze_like(&maze);
        gg_zbot_random_setup(&zbot, &stream);
        gg_zbot turned_zbot = zbot;
        gg_maze turned_maze = maze;
        int symmetry = 1 + trial % 7, action;
        CHECK(!gg_zbot_transform(&turned_zbot, symmetry) &&
              !gg_maze_transform(&turned_maze, symmetry));
        int steers[2][GG_ZBOT_STEERS] = {{0}}, actions[2][GG_MAZE_ACTIONS] = {{0}};
        for (int draw = 0; draw < DRAWS; draw++) {
            CHECK(!gg_zbot_choose(quick, &zbot, &stream, &action));
            steers[0][gg_zbot_transform_steer(action, symmetry)]++;
            CHECK(!gg_zbot_choose(quick, &turned_zbot, &stream, &action));
            steers[1][action]++;
            CHECK(!gg_maze_choose(quick, &maze, 1, &stream, &action));
            actions[0][gg_maze_transform_action(action, symmetry)]++;
            CHECK(!gg_maze_choose(quick, &turned_maze, 1, &stream, &action));
            actions[1][action]++;
        }
        check_alike(steers[0], steers[1], GG_ZBOT_STEERS);
        check_alike(actions[0], actions[1], GG_MAZE_ACTIONS);
    }
}

static void play_move(gg_zbot *game, gg_stream *stream) {
    int steer;
    CHECK(!gg_zbot_choose(quick, game, stream, &steer));
    CHECK(!gg_zbot_play(game, steer));
}

static void play_out(gg_zbot *game, gg_stream *stream) {
    while (!game->end) play_move(game, stream);
}

static void it_finds_its_way_among_any_walls(void) {
    for (int trial = 0; trial < 200; trial++) {
        DESCRIBE("among walls %d", trial);
        gg_zbot game = any_new_zbot(2 + trial % 3);
        game.idle_limit = 200;
        game = any_race_like(&game);
        gg_stream stream = gg_stream_for(3, (uint64_t)trial);
        play_out(&game, &stream);
        CHECK(game.end != GG_END_IDLE);
    }
}

/* The games in which the first player's estimate was in each fifth of the range. */
typedef struct {
    int games[5], expected[5], got[5];
} calibration;

static void note_estimate(calibration *seen, const uint16_t *shares, int players,
                          unsigned winners) {
    int total = 0, fifth = shares[0] * 5 / (GG_CERTAIN + 1);
    for (int p = 0; p < players; p++) total += shares[p];
    CHECK_EQUAL(total, GG_CERTAIN);
    if (!winners) winners = (1u << players) - 1;
    seen->games[fifth]++, seen->expected[fifth] += shares[0];
    seen->got[fifth] += (int)(winners & 1) * GG_CERTAIN / __builtin_popcount(winners);
}

/* Estimates that told nothing would leave the outer fifths empty. */
static void check_calibration(const calibration *seen) {
    for (int fifth = 0; fifth < 5; fifth++) {
        CHECK(seen->games[fifth] >= 40);
        CHECK(abs(seen->got[fifth] - seen->expected[fifth]) < seen->games[fifth] * GG_CERTAIN / 8);
    }
}

static void its_estimates_come_true(void) {
    DESCRIBE("in the estimates");
    calibration in_zbot = {0}, in_maze = {0};
    uint16_t shares[GG_MAX_PLAYERS];
    int scores[GG_MAZE_MAX_PLAYERS][GG_MAZE_CLICKS];
    for (int trial = 0; trial < 1500; trial++) {
        gg_stream stream = gg_stream_for(4, (uint64_t)trial);
        gg_zbot zbot;
        gg_zbot_init(&zbot, NULL), gg_zbot_random_setup(&zbot, &stream);
        for (int moves = trial % 30; moves-- && !zbot.end;) play_move(&zbot, &stream);
        if (zbot.end) continue;
        gg_zbot_quick_estimate_portable(&gg_zbot_quick.tables, &zbot, stream_next(&stream),
                                        scores[0], shares);
        play_out(&zbot, &stream);
        note_estimate(&in_zbot, shares, zbot.players, gg_zbot_winners(&zbot));

        gg_maze maze = any_new_maze(2 + trial % 2);
        maze.round_limit = 100;
        for (int s = 0; s < GG_MAZE_SQUARES; s++) maze.heights[s] = (uint8_t)any_between(0, 2);
        for (int step = 0, actions[GG_MAZE_MAX_PLAYERS]; !maze.end; step++) {
            if (step <= trial % 5)
                gg_maze_quick_estimate_portable(&gg_maze_quick.tables, &maze, stream_next(&stream),
                                                scores, shares);
            for (int p = 0; p < maze.players; p++)
                CHECK(!gg_maze_choose(quick, &maze, p, &stream, &actions[p]));
            CHECK(!gg_maze_play(&maze, actions));
        }
        note_estimate(&in_maze, shares, maze.players, gg_maze_winners(&maze));
    }
    check_calibration(&in_zbot), check_calibration(&in_maze);
}

int main(void) {
    it_needs_next_to_no_memory();
    the_tables_keep_the_kernels_promises();
    it_favours_no_direction();
    it_finds_its_way_among_any_walls();
    its_estimates_come_true();
}
