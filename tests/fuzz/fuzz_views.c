/* Views and panels with any bytes changed, given to every call that takes one. */
#include "games.h"

typedef struct {
    game g;
    gg_view view;
    bool is_tampered;
} screen;

static void tamper(screen *s) {
    bool in_game = one_in(16);
    uint8_t *bytes = in_game ? (uint8_t *)&s->g.zbot : (uint8_t *)&s->view;
    int size = in_game ? sizeof s->g.maze : sizeof s->view;
    for (int changes = pick(1, 8); changes; changes--) {
        int at = pick(0, size - 1);
        bytes[at] = (uint8_t)(one_in(2) ? pick(0, 9) : pick(0, 255));
    }
    s->is_tampered = true;
}

static gg_panel pick_panel(void) {
    int most = one_in(64) ? GG_MAX_PANEL : 70;
    gg_panel panel = {0};
    panel.width = pick_or_stray(GG_MIN_PANEL, most);
    panel.height = pick_or_stray(GG_MIN_PANEL, 70);
    panel.palette = pick_or_stray(0, 1);
    return panel;
}

static size_t bytes_of(const gg_panel *panel) {
    bool is_sound =
        in_range(panel->width, 0, GG_MAX_PANEL) && in_range(panel->height, 0, GG_MAX_PANEL);
    return is_sound ? (size_t)(3 * panel->width * panel->height) : 1;
}

static void try_drawing(screen *s) {
    gg_panel panel = pick_panel();
    uint8_t *first = panel.rgb = block(bytes_of(&panel));
    int32_t wait;
    gg_status status = EITHER(&s->g, draw, &s->view, &panel, &wait);
    CHECK(!status || status == GG_BAD_PANEL || s->is_tampered);
    if (status) {
        CHECK(is_untouched(first, bytes_of(&panel)));
        return;
    }
    CHECK(wait == GG_NONE || wait > 0);
    /* A move on its way may change sooner than its next frame is due. */
    gg_view later = s->view;
    later.clock += (uint32_t)(wait == GG_NONE ? pick(0, 60000) : wait > 16 ? pick(0, wait - 1) : 0);
    if (later.clock < s->view.clock) return;
    panel.rgb = memset(block(bytes_of(&panel)), 1, bytes_of(&panel));
    CHECK_EQUAL(EITHER(&s->g, draw, &later, &panel, NULL), GG_OK);
    CHECK(!memcmp(first, panel.rgb, bytes_of(&panel)));
}

static void try_ticking(screen *s) {
    gg_view_tick(&s->view,
                 one_in(8) ? (uint32_t)pick_wide() : s->view.clock + (uint32_t)pick(0, 900));
}

static void try_following(screen *s) {
    gg_stream stream = gg_stream_for(pick_wide(), 0);
    step chosen = {{pick_or_stray(0, GG_ZBOT_ACTIONS - 1)}};
    if (!one_in(8) && !EITHER(&s->g, check)) chosen = random_step(&s->g, &stream);
    game played = s->g;
    gg_view before = s->view;
    gg_status status = s->g.is_zbot ? gg_zbot_follow(&s->view, &s->g.zbot, chosen.actions[0])
                                    : gg_maze_follow(&s->view, &s->g.maze, chosen.actions);
    CHECK_EQUAL(status, play(&played, chosen));
    CHECK_SAME(played, s->g);
    if (status) CHECK_SAME(before, s->view);
}

static void try_asking(screen *s) {
    int player = pick_or_stray(0, GG_MAZE_MAX_PLAYERS - 1);
    gg_view before = s->view;
    if (s->g.is_zbot ? gg_zbot_ask(&s->view, &s->g.zbot)
                     : gg_maze_ask(&s->view, &s->g.maze, player))
        CHECK_SAME(before, s->view);
}

static void try_pressing(screen *s) {
    int press = one_in(4) ? pick_or_stray(GG_PRESS_TAP, GG_PRESS_HOLD + 255)
                          : pick_or_stray(0, GG_PRESS_MAIN);
    int player = s->g.is_zbot ? s->g.zbot.turn : s->view.player;
    int action = s->g.is_zbot ? gg_zbot_press(&s->view, &s->g.zbot, press)
                              : gg_maze_press(&s->view, &s->g.maze, press);
    CHECK(action == GG_NONE || action == GG_REFUSED || is_legal(&s->g, player, action));
}

static void try_touching(screen *s) {
    gg_panel panel = pick_panel();
    int x = pick_or_stray(0, 70), y = pick_or_stray(0, 70);
    int square = EITHER(&s->g, square_at, &panel, x, y);
    CHECK(in_range(square, GG_NONE, s->g.is_zbot ? 255 : GG_MAZE_SQUARES - 1));
}

static void try_hinting(screen *s) {
    if (!s->g.is_zbot) return;
    gg_zbot_advice advice = {.action = (uint16_t)pick(0, GG_ZBOT_ACTIONS)};
    advice.line_length = (uint8_t)pick(0, 255);
    for (int i = 0; i < GG_ZBOT_MAX_LINE; i++) advice.line[i] = (uint8_t)noise(GG_ZBOT_STEERS + 1);
    gg_zbot_mark_hint(&s->view, &s->g.zbot, &advice);
    s->is_tampered = true; /* the action may not suit the game */
}

static void try_sign(screen *s) {
    (void)s;
    static const char *const NAMES[] = {"continue", "continued", "bars5", "1", ""};
    gg_panel panel = pick_panel();
    panel.rgb = block(bytes_of(&panel));
    const char *name = NAMES[pick(0, 4)];
    int player = pick_or_stray(0, 7), item = pick_or_stray(0, 9), items = pick_or_stray(0, 255);
    if (gg_sign_draw(name, player, item, items, &panel))
        CHECK(is_untouched(panel.rgb, bytes_of(&panel)));
}

static void try_fitting(screen *s) {
    gg_zbot_options options;
    gg_zbot_defaults(&options, sizeof options);
    options.players = pick_or_stray(2, GG_MAX_PLAYERS);
    gg_panel panel = pick_panel();
    if (gg_zbot_fit(&options, &panel)) return;
    *s = (screen){.g.is_zbot = true};
    CHECK_EQUAL(gg_zbot_init(&s->g.zbot, &options), GG_OK);
    gg_view_init(&s->view);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static void (*const CALLS[])(screen *) = {
        try_drawing,   try_drawing, try_drawing,  try_ticking,  try_ticking,  try_following,
        try_following, try_asking,  try_pressing, try_pressing, try_pressing, try_touching};
    static void (*const RARE_CALLS[])(screen *) = {tamper,      tamper,   tamper,
                                                   try_hinting, try_sign, try_fitting};
    begin_input(data, size);
    screen s = {.g = pick_game()};
    gg_view_init(&s.view);
    for (int calls = 0; calls < 100 && input_remains(); calls++) {
        if (one_in(16))
            RARE_CALLS[pick(0, sizeof RARE_CALLS / sizeof *RARE_CALLS - 1)](&s);
        else
            CALLS[pick(0, sizeof CALLS / sizeof *CALLS - 1)](&s);
        sweep();
    }
    return 0;
}
