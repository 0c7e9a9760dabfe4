/* Views as a firmware uses them. tests/draw looks at the pictures themselves. */
#include "check.h"

enum { SIDE = 16, COAST = 4, EAST = 5, NORTH = 7, NORTH_EAST = 8 };

typedef struct {
    uint8_t rgb[SIDE * SIDE * 3];
    int32_t wait;
} frame;

static frame race_frame(const gg_zbot *game, const gg_view *view) {
    frame drawn;
    gg_panel panel = {drawn.rgb, SIDE, SIDE, GG_PALETTE_STANDARD};
    CHECK_EQUAL(gg_zbot_draw(game, view, &panel, &drawn.wait), GG_OK);
    return drawn;
}

static frame maze_frame(const gg_maze *game, const gg_view *view) {
    frame drawn;
    gg_panel panel = {drawn.rgb, SIDE, SIDE, GG_PALETTE_STANDARD};
    CHECK_EQUAL(gg_maze_draw(game, view, &panel, &drawn.wait), GG_OK);
    return drawn;
}

static bool look_alike(frame one, frame other) {
    return !memcmp(one.rgb, other.rgb, sizeof one.rgb);
}

static bool is_sign(frame drawn, const char *name, int player) {
    frame sign;
    gg_panel panel = {sign.rgb, SIDE, SIDE, GG_PALETTE_STANDARD};
    CHECK_EQUAL(gg_sign_draw(name, player, 0, 0, &panel), GG_OK);
    return look_alike(drawn, sign);
}

/* Red is on a1, with a point to its east. */
static gg_zbot race(int side) {
    gg_zbot_options options;
    gg_zbot_defaults(&options, sizeof options);
    options.width = options.height = side;
    options.shade = 1;
    gg_zbot game;
    CHECK_EQUAL(gg_zbot_init(&game, &options), GG_OK);
    game.points.words[0] = UINT64_C(1) << 1 | UINT64_C(1) << 51;
    game.racers[1].square = 16;
    CHECK_EQUAL(gg_zbot_start_race(&game, NULL), GG_OK);
    return game;
}

static void test_a_move_is_animated_from_the_next_tick(uint32_t start) {
    gg_zbot game = race(SIDE);
    gg_view view, scores;
    gg_view_init(&view);
    gg_view_init(&scores);
    scores.card = GG_CARD_SCORES;
    CHECK(!gg_view_tick(&view, start - 60000));
    CHECK_EQUAL(race_frame(&game, &view).wait, GG_NONE);
    CHECK_EQUAL(gg_zbot_follow(&view, &game, EAST), GG_OK);
    CHECK(gg_view_tick(&view, start));
    frame leaving = race_frame(&game, &view);
    CHECK_EQUAL(leaving.wait, 16);
    CHECK(gg_view_tick(&view, start + 345));
    CHECK(!look_alike(race_frame(&game, &view), leaving));
    CHECK_EQUAL(race_frame(&game, &view).wait, 5);
    CHECK(gg_view_tick(&view, start + 450));
    CHECK(look_alike(race_frame(&game, &view), race_frame(&game, &scores)));
    CHECK_EQUAL(race_frame(&game, &view).wait, 700);
    CHECK(!gg_view_tick(&view, start + 1150));
}

static void test_a_press_ends_the_animation_and_counts(void) {
    gg_zbot game = race(SIDE);
    gg_view view;
    gg_view_init(&view);
    CHECK_EQUAL(gg_zbot_press(&view, &game, GG_PRESS_MAIN), GG_NONE);
    CHECK_EQUAL(gg_zbot_follow(&view, &game, NORTH_EAST), GG_OK);
    CHECK_EQUAL(gg_zbot_ask(&view, &game), GG_OK);
    CHECK_EQUAL(gg_zbot_press(&view, &game, GG_NONE), GG_NONE);
    CHECK(gg_view_tick(&view, 0));
    for (int i = 0; i < 2; i++) CHECK_EQUAL(gg_zbot_press(&view, &game, GG_PRESS_UP), GG_NONE);
    CHECK(!gg_view_tick(&view, 1));
    CHECK_EQUAL(gg_zbot_press(&view, &game, GG_PRESS_MAIN), NORTH);
    CHECK_EQUAL(gg_zbot_press(&view, &game, GG_PRESS_TAP + 16), COAST);
    CHECK_EQUAL(gg_zbot_press(&view, &game, GG_PRESS_TAP + 17), GG_REFUSED); /* red is there */
    CHECK(gg_view_tick(&view, 2) && is_sign(race_frame(&game, &view), "refused", GG_NONE));
    CHECK_EQUAL(gg_zbot_press(&view, &game, GG_PRESS_TAP + 100), GG_REFUSED);
}

static void test_a_hint_marks_the_movers_own_route(void) {
    gg_zbot game = race(SIDE);
    gg_view view;
    gg_view_init(&view);
    gg_zbot_advice advice = {
        .action = EAST,
        .line_length = 9,
        .line = {EAST, NORTH, COAST, COAST, COAST, COAST, COAST, COAST, COAST}};
    gg_zbot_mark_hint(&view, &game, &advice);
    CHECK_EQUAL(view.hint, EAST);
    CHECK_EQUAL(view.route.words[0], 0x1e); /* b1 to e1 */
}

/* What the next to choose sees, from their call to their cursor, after red's presses. */
static void watch_after(const int *presses, int wanted, frame seen[2]) {
    gg_maze game;
    gg_view view;
    gg_maze_init(&game, NULL);
    gg_view_init(&view);
    CHECK_EQUAL(gg_maze_ask(&view, &game, 0), GG_OK);
    view.hint = (int16_t)wanted;
    int action = GG_NONE;
    while (action == GG_NONE) action = gg_maze_press(&view, &game, *presses++);
    CHECK_EQUAL(action, wanted);
    CHECK_EQUAL(view.ready, 1);
    CHECK_EQUAL(gg_maze_press(&view, &game, GG_PRESS_TAP), GG_NONE);
    CHECK_EQUAL(gg_maze_ask(&view, &game, 1), GG_OK);
    for (int i = 0; i < 2; i++) {
        CHECK_EQUAL(gg_view_tick(&view, 500 * (uint32_t)i), i == 0);
        seen[i] = maze_frame(&game, &view);
    }
    CHECK(is_sign(seen[0], "click", 1));
}

static void test_a_maze_choice_stays_secret(void) {
    frame one[2], other[2];
    watch_after((int[]){GG_PRESS_UP, GG_PRESS_MAIN, GG_PRESS_DOWN}, gg_maze_action_number("a2-"),
                one);
    watch_after((int[]){GG_PRESS_HOLD + 24}, gg_maze_action_number("e5-"), other);
    CHECK_SAME(one, other);
}

/* Touching a bot's or a cube's light gives its square, on any panel. */
static void test_pixels_give_their_squares(int width, int height) {
    static uint8_t rgb[70 * 70 * 3];
    DESCRIBE("on %dx%d", width, height);
    gg_panel panel = {rgb, width, height, GG_PALETTE_COLOUR_BLIND};
    gg_zbot game = race(5);
    gg_maze maze;
    gg_maze_init(&maze, NULL);
    gg_view view;
    gg_view_init(&view);
    for (int is_maze = 0; is_maze < 2; is_maze++) {
        CHECK(!(is_maze ? gg_maze_draw(&maze, &view, &panel, NULL)
                        : gg_zbot_draw(&game, &view, &panel, NULL)));
        int found = 0;
        for (int i = 0; i < width * height; i++) {
            uint32_t colour = (uint32_t)rgb[3 * i] << 16 | rgb[3 * i + 1] << 8 | rgb[3 * i + 2];
            int square = is_maze ? gg_maze_square_at(&maze, &panel, i % width, i / width)
                                 : gg_zbot_square_at(&game, &panel, i % width, i / width);
            if (colour != gg_player_colour(panel.palette, 1) || square == GG_NONE) continue;
            CHECK_EQUAL(square, is_maze ? 24 : 16);
            found++;
        }
        CHECK(found);
    }
}

static void test_mistakes_are_refused(void) {
    gg_zbot game = race(SIDE);
    gg_view view;
    gg_view_init(&view);
    gg_panel panel = {NULL, SIDE - 1, SIDE, GG_PALETTE_STANDARD};
    CHECK_EQUAL(gg_zbot_draw(&game, &view, &panel, NULL), GG_BAD_PANEL);
    CHECK_EQUAL(gg_zbot_square_at(&game, &panel, 0, 0), GG_NONE);
    CHECK_EQUAL(gg_sign_draw("bars", GG_NONE, 0, 0, &panel), GG_BAD_ARGUMENT);
    panel.width = SIDE;
    view.player = 2;
    CHECK_EQUAL(gg_zbot_draw(&game, &view, &panel, NULL), GG_BAD_VIEW);
    panel.palette = 2;
    CHECK_EQUAL(gg_zbot_draw(&game, &view, &panel, NULL), GG_BAD_PANEL);
}

int main(void) {
    test_a_move_is_animated_from_the_next_tick(1000);
    test_a_move_is_animated_from_the_next_tick(UINT32_MAX - 100);
    test_a_press_ends_the_animation_and_counts();
    test_a_hint_marks_the_movers_own_route();
    test_a_maze_choice_stays_secret();
    for (int width = 5; width < 70; width += 3)
        for (int height = 5; height < 70; height += 7)
            test_pixels_give_their_squares(width, height);
    test_mistakes_are_refused();
}
