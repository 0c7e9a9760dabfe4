/* The random bots choose uniformly, and games do not share streams. */
#include "check.h"

/* Chi-squared within five standard deviations of its mean, either way. */
static void check_uniform(const int *counts, const uint16_t *legal, int choices, int draws) {
    double expected = (double)draws / choices, chi = 0, freedom = choices - 1;
    for (int i = 0; i < choices; i++) {
        double gap = counts[legal[i]] - expected;
        chi += gap * gap / expected;
        draws -= counts[legal[i]];
    }
    CHECK_EQUAL(draws, 0);
    CHECK((chi - freedom) * (chi - freedom) < 25 * 2 * freedom);
}

enum { DRAWS = 200000 };

/* Each stream gives only four choices, so that this also tests how streams are keyed. */
static void check_zbot_choices(const gg_zbot *game, int choices) {
    int counts[GG_ZBOT_ACTIONS] = {0};
    uint16_t legal[256];
    gg_stream stream;
    for (int i = 0; i < DRAWS; i++) {
        if (i % 4 == 0) stream = gg_stream_for(7, (uint64_t)i / 4);
        counts[gg_zbot_random_action(game, &stream)]++;
    }
    CHECK_EQUAL(gg_zbot_legal_actions(game, legal), choices);
    check_uniform(counts, legal, choices, DRAWS);
}

static void zbot_choices_are_uniform(void) {
    gg_zbot_options options;
    gg_zbot_defaults(&options, sizeof options);
    options.width = 13, options.height = 15, options.shade = 1;
    gg_zbot game;
    gg_zbot_init(&game, &options);
    static const int SQUARES[] = {0x00, 0x33, 0x55, 0x56};
    for (int i = 0; i < 4; i++) {
        DESCRIBE("after %d picks", i);
        check_zbot_choices(&game, 13 * 15 - i);
        CHECK_EQUAL(gg_zbot_play(&game, GG_ZBOT_STEERS + SQUARES[i]), GG_OK);
    }
    DESCRIBE("beside another bot");
    check_zbot_choices(&game, 8);
}

static void maze_choices_are_uniform(void) {
    gg_maze game;
    gg_maze_init(&game, NULL);
    memset(game.heights, 0, sizeof game.heights);
    for (game.phase = GG_PHASE_CLICK; game.phase <= GG_PHASE_PUSH; game.phase++) {
        DESCRIBE("in Maze phase %d", game.phase);
        int counts[GG_MAZE_ACTIONS] = {0};
        uint16_t legal[GG_MAZE_CLICKS];
        gg_stream stream = gg_stream_for(7, 0);
        for (int i = 0; i < DRAWS; i++) counts[gg_maze_random_action(&game, 1, &stream)]++;
        check_uniform(counts, legal, gg_maze_legal_actions(&game, 1, legal), DRAWS);
    }
}

static int compare_streams(const void *a, const void *b) { return memcmp(a, b, sizeof(gg_stream)); }

static void neighbouring_seeds_share_no_stream(void) {
    enum { SIDE = 128 };
    static gg_stream streams[SIDE * SIDE];
    for (unsigned i = 0; i < SIDE * SIDE; i++) streams[i] = gg_stream_for(i / SIDE, i % SIDE);
    qsort(streams, SIDE * SIDE, sizeof *streams, compare_streams);
    for (int i = 1; i < SIDE * SIDE; i++) CHECK(compare_streams(&streams[i - 1], &streams[i]));
}

int main(void) {
    zbot_choices_are_uniform();
    maze_choices_are_uniform();
    neighbouring_seeds_share_no_stream();
}
