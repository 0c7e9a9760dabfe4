/* How a view follows a race, and how presses choose its actions. */
#include "games/zbot/picture.h"

enum { DRIVE_TIME = 350, CRASH_TIME = 600, SCORES_TIME = 800 };
enum { SQUARES = GG_ZBOT_ACTIONS - GG_ZBOT_STEERS };
enum { MOVES_OF_ROUTE = 4 }; /* a longer one crosses itself, and depends too much on the others */

/* Puts a drive first, in place of its player's last. */
static void remember(view_memory *memory, zbot_drive drive) {
    int place = 0;
    int held = smaller(memory->moves, GG_MAX_PLAYERS - 1);
    while (place < held && memory->drives[place].player != drive.player) place++;
    memory->moves = (uint8_t)larger(memory->moves, place + 1);
    for (; place > 0; place--) memory->drives[place] = memory->drives[place - 1];
    memory->drives[0] = drive;
}

gg_status gg_zbot_follow(gg_view *view, gg_zbot *game, int action) {
    if (!zbot_is_addressable(game)) return GG_BAD_STATE;
    zbot_drive drive = {.player = game->turn, .start = game->racers[game->turn].square};
    gg_status status = gg_zbot_play_and_describe(game, action, &drive.move);
    if (status) return status;
    gg_view_clear(view);
    view_memory *memory = memory_of(view);
    if (action >= GG_ZBOT_STEERS) {
        memory->has_pick = true;
        memory->pick = (uint8_t)(action - GG_ZBOT_STEERS);
        return GG_OK;
    }
    remember(memory, drive);
    gg_view_add_clip(view, GG_CARD_NONE, drive.move.crashed ? CRASH_TIME : DRIVE_TIME);
    if (drive.move.points && !game->end) gg_view_add_clip(view, CARD_SCORED, SCORES_TIME);
    return GG_OK;
}

/* In the set-up the cursor starts on the last square that was picked. */
gg_status gg_zbot_ask(gg_view *view, const gg_zbot *game) {
    gg_status status = zbot_check_unfinished(game);
    if (status) return status;
    const view_memory *memory = memory_of(view);
    int square = memory->has_pick ? memory->pick : square_at(game->width / 2, game->height / 2);
    view->cursor = (int16_t)(game->phase == GG_PHASE_RACE ? COAST : GG_ZBOT_STEERS + square);
    return GG_OK;
}

int gg_zbot_steer_to(const gg_zbot *game, int square) {
    /* Among equals: coast, W, SW, SE, S, NW, NE, N, E. */
    static const uint8_t PREFERRED[GG_ZBOT_STEERS] = {4, 3, 0, 2, 1, 6, 8, 7, 5};
    int best = GG_NONE, best_merit = -1;
    for (int i = 0; i < GG_ZBOT_STEERS; i++) {
        if (gg_zbot_aimed_square(game, PREFERRED[i]) != square) continue;
        gg_zbot_move move;
        bool is_legal = gg_zbot_preview(game, PREFERRED[i], &move) == GG_OK;
        int merit = (2 * is_legal + !move.crashed) * (GG_ZBOT_MAX_PATH + 1) + move.points;
        if (merit <= best_merit) continue;
        best = PREFERRED[i];
        best_merit = merit;
    }
    return best;
}

/* It stops at the edges of the keypad of steers, and wraps round the board. */
static int moved_cursor(const gg_zbot *game, int cursor, int dx, int dy) {
    if (cursor < GG_ZBOT_STEERS)
        return 3 * clamped(cursor / 3 + dy, 0, 2) + clamped(cursor % 3 + dx, 0, 2);
    int square = cursor - GG_ZBOT_STEERS;
    return GG_ZBOT_STEERS + square_at((square_x(square) + dx + game->width) % game->width,
                                      (square_y(square) + dy + game->height) % game->height);
}

static int touched_action(const gg_zbot *game, int square) {
    int steer = game->phase == GG_PHASE_RACE ? gg_zbot_steer_to(game, square) : GG_NONE;
    return steer == GG_NONE ? GG_ZBOT_STEERS + square : steer;
}

int gg_zbot_work_cursor(gg_view *view, const gg_zbot *game, int press) {
    if (!gg_view_take_press(view, press, SQUARES) || view->cursor == GG_NONE) return GG_NONE;
    if (zbot_check_unfinished(game) || !zbot_may_mark(game, view->cursor)) return GG_NONE;
    if (press == GG_PRESS_MAIN) return view->cursor;
    if (press >= GG_PRESS_TAP) return touched_action(game, pressed_square(press));
    view->cursor = (int16_t)moved_cursor(game, view->cursor, press_dx(press), press_dy(press));
    return GG_NONE;
}

int gg_zbot_press(gg_view *view, const gg_zbot *game, int press) {
    int action = gg_zbot_work_cursor(view, game, press);
    if (action == GG_NONE) return GG_NONE;
    gg_zbot trial = *game;
    return gg_zbot_play(&trial, action) == GG_OK ? action : gg_view_refuse(view);
}

void gg_zbot_mark_hint(gg_view *view, const gg_zbot *game, const gg_zbot_advice *advice) {
    view->hint = (int16_t)advice->action;
    view->route = (gg_bitboard){{0}};
    gg_zbot played = *game;
    int length = smaller(advice->line_length, GG_ZBOT_MAX_LINE);
    for (int i = 0, own_moves = 0; i < length && own_moves < MOVES_OF_ROUTE; i++) {
        bool is_own = played.turn == game->turn;
        gg_zbot_move move = {0};
        if (gg_zbot_play_and_describe(&played, advice->line[i], &move)) return;
        own_moves += is_own;
        for (int step = 0; is_own && step < move.length; step++)
            bb_add(&view->route, move.path[step]);
    }
}
