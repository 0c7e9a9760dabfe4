#include "firmware.h"

#include <glowgrid.h>
#include <stdbool.h>

enum { PERSON, BOT };
enum { RESULT_MILLISECONDS = 1500 }; /* a press this soon after the end was meant for the game */

/* The library needs GLOWGRID_QUICK for this bot. GG_BOT_GREEDY takes less flash and more RAM. */
static const gg_bot_options BOT_OPTIONS = {.struct_size = sizeof BOT_OPTIONS, .kind = GG_BOT_QUICK};
static uint8_t bot_memory[256];
static gg_bot *bot;

_Static_assert(WIDTH >= 5 && HEIGHT >= 5, "Maze needs an LED for each column");
static uint8_t pixels[HEIGHT * WIDTH * 3];
static const gg_panel PANEL = {pixels, WIDTH, HEIGHT, GG_PALETTE_STANDARD};
static gg_view view;
static uint32_t now;

/* Shows the pixels for a frame. Returns a button that has gone down, or GG_NONE. */
static int next_press(void) {
    static unsigned held;
    show_pixels(pixels);
    unsigned down = read_buttons(), fresh = down & ~held;
    held = down;
    now += FRAME_MILLISECONDS;
    return fresh ? __builtin_ctz(fresh) : GG_NONE;
}

static int show_zbot(const gg_zbot *game) {
    gg_view_tick(&view, now);
    gg_zbot_draw(game, &view, &PANEL, NULL);
    return next_press();
}

static int show_maze(const gg_maze *game) {
    gg_view_tick(&view, now);
    gg_maze_draw(game, &view, &PANEL, NULL);
    return next_press();
}

static bool leaves_result(int press, uint32_t ended) {
    return press == GG_PRESS_MAIN && now - ended > RESULT_MILLISECONDS;
}

static void play_zbot(uint64_t seed) {
    gg_zbot_options options;
    gg_zbot_defaults(&options, sizeof options);
    gg_zbot_fit(&options, &PANEL);
    gg_zbot game;
    gg_zbot_init(&game, &options);
    gg_stream dealer = gg_stream_for(seed, 0), stream = dealer;
    gg_zbot_random_setup(&game, &dealer); /* without this, the players shade and place */
    while (!game.end) {
        int action = GG_NONE;
        if (game.turn == PERSON) {
            gg_zbot_ask(&view, &game);
            while (action < 0) action = gg_zbot_press(&view, &game, show_zbot(&game));
        } else {
            while (gg_view_tick(&view, now)) show_zbot(&game);
            gg_zbot_choose(bot, &game, &stream, &action);
        }
        gg_zbot_follow(&view, &game, action);
    }
    for (uint32_t ended = now; !leaves_result(show_zbot(&game), ended);) continue;
}

static void play_maze(uint64_t seed) {
    gg_maze_options options;
    gg_maze_defaults(&options, sizeof options);
    options.players = 2;
    options.guard = true; /* or either player could force a draw */
    gg_maze game;
    gg_maze_init(&game, &options);
    gg_stream stream = gg_stream_for(seed, 0);
    while (!game.end) {
        int actions[] = {[PERSON] = GG_NONE, [BOT] = GG_NONE};
        gg_maze_ask(&view, &game, PERSON);
        while (actions[PERSON] < 0) actions[PERSON] = gg_maze_press(&view, &game, show_maze(&game));
        gg_maze_choose(bot, &game, BOT, &stream, &actions[BOT]);
        gg_maze_follow(&view, &game, actions);
    }
    for (uint32_t ended = now; !leaves_result(show_maze(&game), ended);) continue;
}

void play_games(void) {
    if (gg_bot_init(bot_memory, sizeof bot_memory, &BOT_OPTIONS, &bot) != GG_OK) return;
    for (bool is_maze = false;;) {
        gg_sign_draw(is_maze ? "maze" : "zbot", GG_NONE, is_maze, 2, &PANEL);
        int press = next_press();
        if (press == GG_PRESS_MAIN) {
            gg_view_init(&view);
            (is_maze ? play_maze : play_zbot)(now); /* the time of the press is the seed */
        } else if (press != GG_NONE) {
            is_maze = !is_maze;
        }
    }
}
