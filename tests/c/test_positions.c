/* Play keeps a game possible, a refusal changes nothing, and no struct can crash the rules. */
#include "samples.h"

static void check_zbot_actions(const gg_zbot *game) {
    uint16_t legal[256];
    int count = gg_zbot_legal_actions(game, legal), seen = 0;
    for (int action = -1; action <= GG_ZBOT_ACTIONS; action++) {
        gg_zbot tried = *game;
        bool listed = seen < count && legal[seen] == action;
        CHECK_EQUAL(gg_zbot_play(&tried, action) == GG_OK, listed);
        if (!listed) CHECK_SAME(tried, *game);
        seen += listed;
    }
    CHECK_EQUAL(seen, count);
    CHECK(game->phase != GG_PHASE_RACE || count >= 2);
}

static void zbot_play_stays_possible(void) {
    for (int trial = 0; trial < 60; trial++) {
        DESCRIBE("in Z-Bot game %d", trial);
        gg_zbot game = any_new_zbot(2 + trial % 7);
        if (trial % 2) game = any_race_like(&game);
        gg_stream stream = gg_stream_for(3, (uint64_t)trial);
        for (int moves = 0; !game.end && moves < 400; moves++) {
            check_zbot_actions(&game);
            CHECK_EQUAL(gg_zbot_play(&game, gg_zbot_random_action(&game, &stream)), GG_OK);
            CHECK_EQUAL(gg_zbot_check(&game), GG_OK);
        }
    }
}

static void maze_play_stays_possible(void) {
    for (int trial = 0; trial < 60; trial++) {
        DESCRIBE("in Maze game %d", trial);
        gg_maze game = any_new_maze(2 + trial % 3);
        if (trial % 4 > 1) game = with_guard(game);
        if (trial % 2) game = any_maze_like(&game);
        gg_stream stream = gg_stream_for(3, (uint64_t)trial);
        for (int steps = 0; !game.end && steps < 400; steps++) {
            int actions[GG_MAZE_MAX_PLAYERS], last = game.players - 1;
            for (int p = 0; p < last; p++) actions[p] = gg_maze_random_action(&game, p, &stream);
            actions[last] = any_between(-1, GG_MAZE_ACTIONS);
            gg_maze before = game;
            gg_status status = gg_maze_play(&game, actions);
            CHECK_EQUAL(status, gg_maze_validate(&before, last, actions[last]));
            if (status) CHECK_SAME(game, before);
            CHECK_EQUAL(gg_maze_check(&game), GG_OK);
        }
    }
}

static void damage(void *game, int size) {
    for (int i = any_between(1, 4); i; i--) {
        int at = any_between(0, size - 1);
        ((uint8_t *)game)[at] = (uint8_t)any_between(0, any_between(0, 1) ? 255 : 8);
    }
}

/* The sanitizers judge these calls; the count shows that the damage is real. */
static void damaged_structs_are_survived(void) {
    int refused = 0;
    for (int trial = 0; trial < 3000; trial++) {
        gg_stream stream = gg_stream_for(5, (uint64_t)trial);
        uint16_t legal[256];
        gg_zbot zbot = any_new_zbot(2 + trial % 7);
        if (trial % 2) gg_zbot_random_setup(&zbot, &stream);
        damage(&zbot, sizeof zbot);
        refused += gg_zbot_check(&zbot) != GG_OK;
        gg_maze maze = any_new_maze(2 + trial % 3);
        damage(&maze, sizeof maze);
        refused += gg_maze_check(&maze) != GG_OK;
        for (int i = 0; i < 8; i++) {
            CHECK(gg_zbot_legal_actions(&zbot, legal) <= 256 && gg_zbot_winners(&zbot) < 256);
            gg_zbot_play(&zbot, gg_zbot_random_action(&zbot, &stream));
            int actions[GG_MAZE_MAX_PLAYERS];
            for (int p = 0; p < GG_MAZE_MAX_PLAYERS; p++)
                actions[p] = gg_maze_random_action(&maze, p, &stream);
            gg_maze_play(&maze, actions);
            CHECK(gg_maze_winners(&maze) < 16);
        }
    }
    CHECK(refused > 3000);
}

static void shorter_option_structs_get_defaults(void) {
    gg_zbot_options options;
    memset(&options, 0xff, sizeof options);
    gg_zbot_defaults(&options, offsetof(gg_zbot_options, width));
    CHECK_EQUAL(options.width, -1);
    options.players = 3;
    gg_zbot game;
    CHECK_EQUAL(gg_zbot_init(&game, &options), GG_OK);
    CHECK(game.players == 3 && game.width == 16 && game.idle_limit == 200);
    options.struct_size = sizeof options + 4;
    CHECK_EQUAL(gg_zbot_init(&game, &options), GG_BAD_ARGUMENT);
}

int main(void) {
    zbot_play_stays_possible();
    maze_play_stays_possible();
    damaged_structs_are_survived();
    shorter_option_structs_get_defaults();
}
